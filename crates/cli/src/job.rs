//! Carries documents from the inputs, through a command, to where their results belong.

use std::collections::HashSet;
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plainly_formats::jsonl::{Record, RecordError};

use crate::arguments::Files;
use crate::input::Input;
use crate::output::write_to;
use crate::progress::Progress;

/// Records are read this many bytes at a time, which bounds memory and still fills every core.
const BATCH_BYTES: usize = 1 << 17;

/// Calls `convert` on each input. One that fails is reported, and the rest go on.
pub(crate) fn each_input(
    files: &Files,
    in_place: bool,
    new_extension: Option<&str>,
    convert: impl Fn(Input, &mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut inputs: Vec<Input> = files.paths.iter().map(|path| Input::new(path)).collect();
    if inputs.is_empty() {
        inputs.push(Input { path: None });
    }
    let targets = targets(files, &inputs, in_place, new_extension)?;
    let mut failures = 0;
    for (&input, target) in inputs.iter().zip(targets) {
        match write_to(target.as_deref(), |out| convert(input, out)) {
            Err(error) if inputs.len() > 1 && !crate::is_closed_pipe(&error) => {
                crate::report(&error);
                failures += 1;
            }
            outcome => outcome?,
        }
    }
    ensure!(failures == 0, "{failures} of {} files failed", inputs.len());
    Ok(())
}

/// The file for each input's result; `None` is standard output.
fn targets(
    files: &Files,
    inputs: &[Input],
    in_place: bool,
    new_extension: Option<&str>,
) -> Result<Vec<Option<PathBuf>>> {
    if in_place {
        ensure!(
            inputs.iter().all(|input| input.path.is_some()),
            "--in-place needs files to replace"
        );
        return Ok(inputs.iter().map(|input| input.path.map(Path::to_owned)).collect());
    }
    let output = files.output.as_ref().filter(|path| path.as_os_str() != "-");
    let Some(output) = output else { return Ok(vec![None; inputs.len()]) };
    let names_folder = output.to_string_lossy().ends_with(std::path::is_separator);
    if inputs.len() == 1 && !names_folder && !output.is_dir() {
        return Ok(vec![Some(output.clone())]);
    }
    let mut targets = Vec::new();
    let mut taken = HashSet::new();
    for input in inputs {
        let Some(name) = input.path.and_then(Path::file_name) else {
            bail!("{}: it has no file name to use in a folder; give -o a file", input.name());
        };
        let mut target = output.join(name);
        if let Some(extension) = new_extension {
            target.add_extension(extension);
        }
        let clash = format!("{}: two inputs have this name; run them apart", target.display());
        ensure!(taken.insert(target.clone()), clash);
        targets.push(Some(target));
    }
    let cannot_make = || format!("{}: cannot make it a folder for the results", output.display());
    std::fs::create_dir_all(output).with_context(cannot_make)?;
    Ok(targets)
}

/// Streams JSONL. `convert` turns a batch of texts into what to write for each: JSON for the field
/// `into`, or with no field, text that stands in place of the record.
pub(crate) fn each_record(
    input: Input,
    (files, into): (&Files, Option<&str>),
    out: &mut dyn Write,
    convert: impl Fn(&[String]) -> Vec<String>,
) -> Result<()> {
    let mut reader = input.open()?;
    let progress = Progress::new(input.size());
    let mut lines_done = 0;
    loop {
        let lines = read_batch(&mut reader).map_err(|fault| input.unreadable(&fault))?;
        if lines.is_empty() {
            return Ok(());
        }
        let (mut records, mut texts) = (Vec::new(), Vec::new());
        // The records before a bad one are still written.
        let outcome = lines.iter().try_for_each(|bytes| {
            lines_done += 1;
            let line = plainly_formats::decode(bytes).map_err(|f| input.error(lines_done, f))?;
            let record = read_record(line, files, into).map_err(|f| input.error(lines_done, f))?;
            let (record, text) = record.unzip();
            records.push((line, record));
            texts.extend(text);
            anyhow::Ok(())
        });
        let mut results = convert(&texts).into_iter();
        let mut written = String::new();
        for (line, record) in records {
            match (record.and_then(|record| Some((record, results.next()?))), into) {
                (Some((record, json)), Some(into)) => written += &record.with(into, &json),
                (Some((_, text)), None) => written += &text,
                (None, Some(_)) => written += line,
                (None, None) => {}
            }
        }
        if !written.is_empty() && !written.ends_with('\n') {
            written.push('\n');
        }
        progress.suspend(|| out.write_all(written.as_bytes()).and_then(|()| out.flush()))?;
        progress.advance(lines.iter().map(Vec::len).sum());
        outcome?;
    }
}

fn read_batch(reader: &mut dyn BufRead) -> std::io::Result<Vec<Vec<u8>>> {
    let (mut lines, mut size) = (Vec::new(), 0);
    while size < BATCH_BYTES {
        let mut line = Vec::new();
        if reader.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        size += line.len();
        lines.push(line);
    }
    Ok(lines)
}

fn read_record<'a>(
    line: &'a str,
    files: &Files,
    into: Option<&str>,
) -> Result<Option<(Record<'a>, String)>> {
    let Some(record) = Record::read(line)? else { return Ok(None) };
    if let Some(into) = into.filter(|into| files.into.is_none() && record.has(into)) {
        bail!("the record already has a field {into:?}; name the field to write with --into");
    }
    match record.text(files.field.as_deref().unwrap_or("text")) {
        Err(fault @ RecordError::MissingField { .. }) => bail!("{fault}; choose one with --field"),
        text => Ok(Some((record, text?))),
    }
}
