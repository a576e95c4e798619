//! `plainly simplify`.

use std::io::Write;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, bail, ensure};
use plainly::{Pipeline, Simplified};
use serde_json::Value;

use crate::arguments::{Engine, Format, Simplify};
use crate::input::Input;
use crate::job::{each_input, each_record};
use crate::progress::Progress;
use crate::views;

pub(crate) fn run(arguments: &Simplify) -> Result<()> {
    let pipeline = match arguments.engine {
        Engine::Default => Pipeline::new(arguments.rewriting.options(&arguments.threads))?,
    };
    let files = &arguments.files;
    each_input(files, arguments.in_place, None, |input, out| match input.format(files)? {
        Format::Text => document(arguments, &pipeline, input, out),
        Format::Jsonl => records(arguments, &pipeline, input, out),
        Format::Conllu => bail!("{}: only `plainly parse` reads CoNLL-U; give text", input.name()),
    })
}

fn document(
    arguments: &Simplify,
    pipeline: &Pipeline,
    input: Input,
    out: &mut dyn Write,
) -> Result<()> {
    ensure!(
        !(arguments.in_place && arguments.json),
        "{}: --in-place with --json would replace the text with JSON; use -o",
        input.name()
    );
    let text = input.read_text()?;
    let progress = Progress::new(Some(text.len() as u64));
    let result = pipeline.simplify_with_progress(&text, |bytes| progress.advance(bytes));
    drop(progress);
    let written = match view(arguments, &input.name(), &text, &result) {
        Some(view) => view,
        None if arguments.json => result.to_json() + "\n",
        None => result.text,
    };
    Ok(out.write_all(written.as_bytes())?)
}

fn records(
    arguments: &Simplify,
    pipeline: &Pipeline,
    input: Input,
    out: &mut dyn Write,
) -> Result<()> {
    let into = arguments.files.into.as_deref().unwrap_or("simplify");
    let into = (!arguments.explain && !arguments.diff).then_some(into);
    let count = std::cell::Cell::new(0);
    each_record(input, (&arguments.files, into), out, |texts| {
        let write = |(text, result): (&String, Simplified)| {
            count.set(count.get() + 1);
            let name = format!("{} record {}", input.name(), count.get());
            match view(arguments, &name, text, &result) {
                Some(view) => view + "\n",
                None if arguments.json => result.to_json(),
                None => Value::from(result.text).to_string(),
            }
        };
        texts.iter().zip(pipeline.simplify_many(texts)).map(write).collect()
    })
}

fn view(arguments: &Simplify, name: &str, text: &str, result: &Simplified) -> Option<String> {
    let colour = || {
        arguments.files.output.is_none()
            && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
    };
    if arguments.explain {
        Some(views::explain(name, text, result, colour()))
    } else {
        arguments.diff.then(|| views::diff(text, result, colour()))
    }
}
