//! `plainly resolve`.

use std::cell::Cell;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use plainly::{Options, Pipeline, Resolved};

use crate::arguments::{Format, Resolve};
use crate::input::Input;
use crate::job::{each_input, each_record};
use crate::progress::Progress;
use crate::views::{referents, wants_colour};

pub(crate) fn run(arguments: &Resolve) -> Result<()> {
    let options = Options::default().threads(arguments.threads.count()).explain(arguments.explain);
    let pipeline = Pipeline::new(arguments.resolving.options(options))?;
    let files = &arguments.files;
    let extension = arguments.conllu.then_some("conllu");
    each_input(files, false, extension, |input, out| match input.format(files)? {
        Format::Text => document(arguments, &pipeline, input, out),
        Format::Jsonl => records(arguments, &pipeline, input, out),
        Format::Conllu => bail!("{}: only `plainly parse` reads CoNLL-U; give text", input.name()),
        Format::Penn | Format::Signs => Err(super::signs::only_for_orcl(input)),
    })
}

fn document(
    arguments: &Resolve,
    pipeline: &Pipeline,
    input: Input,
    out: &mut dyn Write,
) -> Result<()> {
    let text = input.read_text()?;
    let progress = Progress::new(Some(text.len() as u64));
    let result = pipeline.resolve_with_progress(&text, |bytes| progress.advance(bytes));
    drop(progress);
    let written = match view(arguments, &input.name(), &text, &result) {
        Some(view) => view,
        None if arguments.json => result.to_json() + "\n",
        None => referents::annotated(&text, &result, wants_colour(&arguments.files)),
    };
    Ok(out.write_all(written.as_bytes())?)
}

fn records(
    arguments: &Resolve,
    pipeline: &Pipeline,
    input: Input,
    out: &mut dyn Write,
) -> Result<()> {
    let into = arguments.files.into.as_deref().unwrap_or("resolve");
    let into = (!arguments.explain && !arguments.conllu).then_some(into);
    let count = Cell::new(0);
    each_record(input, (&arguments.files, into), out, |texts| {
        let write = |(text, result): (&String, Resolved)| {
            count.set(count.get() + 1);
            let name = format!("{} record {}", input.name(), count.get());
            view(arguments, &name, text, &result).unwrap_or_else(|| result.to_json())
        };
        texts.iter().zip(pipeline.resolve_many(texts)).map(write).collect()
    })
}

fn view(arguments: &Resolve, name: &str, text: &str, result: &Resolved) -> Option<String> {
    if arguments.explain {
        return Some(referents::explain(name, text, result, wants_colour(&arguments.files)));
    }
    let short = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
    arguments.conllu.then(|| result.to_conllu(&short.replace(['<', '>'], "")))
}
