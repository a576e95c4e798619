//! `plainly simplify` and `plainly standalone`.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use plainly::{Engine, Options, Pipeline, Simplified};
use serde_json::Value;

use crate::arguments::{Format, Simplify, Standalone};
use crate::input::Input;
use crate::job::{each_input, each_record};
use crate::progress::Progress;
use crate::views;

pub(crate) fn run(arguments: &Simplify) -> Result<()> {
    rewrite(arguments, Job::Simplify, options(arguments))
}

pub(crate) fn standalone(arguments: &Standalone) -> Result<()> {
    let Standalone { simplify, min_confidence } = arguments;
    let options =
        min_confidence.iter().fold(options(simplify), |own, &least| own.min_confidence(least));
    rewrite(simplify, Job::Standalone, options)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Job {
    Simplify,
    Standalone,
}

fn options(arguments: &Simplify) -> Options {
    let options = arguments.rewriting.options(&arguments.threads);
    arguments.resolving.options(options.engine(arguments.engine))
}

fn rewrite(arguments: &Simplify, job: Job, options: Options) -> Result<()> {
    let (pipeline, files) = (Pipeline::new(options)?, &arguments.files);
    each_input(files, arguments.in_place, None, |input, out| match input.format(files)? {
        _ if arguments.engine == Engine::Orcl => tagged(arguments, job, &pipeline, input, out),
        Format::Penn | Format::Signs => Err(super::signs::only_for_orcl(input)),
        Format::Text => document(arguments, job, &pipeline, input, out),
        Format::Jsonl => records(arguments, job, &pipeline, input, out),
        Format::Conllu => bail!("{}: only `plainly parse` reads CoNLL-U; give text", input.name()),
    })
}

fn document(
    arguments: &Simplify,
    job: Job,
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
    let result = match job {
        Job::Simplify => pipeline.simplify_with_progress(&text, |bytes| progress.advance(bytes)),
        Job::Standalone => {
            pipeline.standalone_with_progress(&text, |bytes| progress.advance(bytes))
        }
    };
    drop(progress);
    write_result(arguments, input, (&text, result), out)
}

/// Orcl reads trees or tagged signs, and writes plain text.
fn tagged(
    arguments: &Simplify,
    job: Job,
    pipeline: &Pipeline,
    input: Input,
    out: &mut dyn Write,
) -> Result<()> {
    ensure!(
        !arguments.in_place,
        "{}: --in-place would replace the tags with text; use -o",
        input.name()
    );
    let tagged = super::signs::read_given(input, input.format(&arguments.files)?)?;
    let result = match job {
        Job::Simplify => pipeline.simplify_tagged(&tagged),
        Job::Standalone => pipeline.standalone_tagged(&tagged),
    };
    write_result(arguments, input, (tagged.text(), result), out)
}

fn write_result(
    arguments: &Simplify,
    input: Input,
    (text, result): (&str, Simplified),
    out: &mut dyn Write,
) -> Result<()> {
    let written = match view(arguments, &input.name(), text, &result) {
        Some(view) => view,
        None if arguments.json => result.to_json() + "\n",
        None => result.text,
    };
    Ok(out.write_all(written.as_bytes())?)
}

fn records(
    arguments: &Simplify,
    job: Job,
    pipeline: &Pipeline,
    input: Input,
    out: &mut dyn Write,
) -> Result<()> {
    let command = if job == Job::Simplify { "simplify" } else { "standalone" };
    let into = arguments.files.into.as_deref().unwrap_or(command);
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
        let results = match job {
            Job::Simplify => pipeline.simplify_many(texts),
            Job::Standalone => pipeline.standalone_many(texts),
        };
        texts.iter().zip(results).map(write).collect()
    })
}

fn view(arguments: &Simplify, name: &str, text: &str, result: &Simplified) -> Option<String> {
    let colour = || views::wants_colour(&arguments.files);
    if arguments.explain {
        Some(views::explain(name, text, result, colour()))
    } else {
        arguments.diff.then(|| views::diff(text, result, colour()))
    }
}
