//! `plainly parse`.

use std::cell::Cell;

use anyhow::Result;
use plainly_analysis::{Parser, segment};
use plainly_text::conllu::{self, Layers};
use plainly_text::{Document, Prose};
use rayon::ThreadPool;
use rayon::prelude::*;
use serde_json::Value;

use crate::arguments::{Format, Parse};
use crate::input::Input;
use crate::job::{each_input, each_record};
use crate::progress::Progress;

pub(crate) fn run(arguments: &Parse) -> Result<()> {
    let (files, pool) = (&arguments.files, arguments.threads.pool()?);
    let parser = Parser::embedded()?;
    let sentences_written = Cell::new(0);
    each_input(files, false, Some("conllu"), |input, out| {
        let written = match input.format(files)? {
            Format::Text => {
                let text = input.read_text()?;
                let document = parse(&pool, &text, sentences_of(&text))?;
                let before =
                    sentences_written.replace(sentences_written.get() + document.sentences.len());
                conllu::write(&text, &document, before + 1)
            }
            Format::Conllu => {
                let source = input.read_text()?;
                let (prose, words) = read_conllu(input, &source, Layers::Words)?;
                conllu::write_over(&source, &parse(&pool, &prose.text, words)?)
            }
            Format::Penn | Format::Signs => return Err(super::signs::only_for_orcl(input)),
            Format::Jsonl => {
                let convert = |text: &String| {
                    let mut document = sentences_of(text);
                    parser.parse(text, &mut document.sentences, &|_| {});
                    Value::from(conllu::write(text, &document, 1)).to_string()
                };
                let into = files.into.as_deref().unwrap_or("parse");
                return each_record(input, (files, Some(into)), out, |texts| {
                    pool.install(|| texts.par_iter().map(convert).collect())
                });
            }
        };
        Ok(out.write_all(written.as_bytes())?)
    })
}

pub(super) fn sentences_of(text: &str) -> Document {
    segment(&plainly_formats::plain::read(text))
}

pub(super) fn read_conllu(input: Input, source: &str, layers: Layers) -> Result<(Prose, Document)> {
    conllu::read(source, layers).map_err(|fault| input.error(fault.line, fault))
}

pub(super) fn parse(pool: &ThreadPool, text: &str, mut document: Document) -> Result<Document> {
    let parser = Parser::embedded()?;
    let progress = Progress::new(Some(text.len() as u64));
    pool.install(|| parser.parse(text, &mut document.sentences, &|bytes| progress.advance(bytes)));
    Ok(document)
}
