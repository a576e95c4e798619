//! Reads coreference corpora as raw text with labelled spans. The format is told from the content.

use std::collections::BTreeMap;

use plainly_text::Span;
use plainly_text::conllu::{self, Layers};
use serde::Deserialize;

use super::matching::is_third_person;
use super::{Key, Question};

#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct ReadError {
    pub line: usize,
    pub problem: String,
}

type Lines<'s> = [(usize, &'s str)];

pub fn read(source: &str) -> Result<Vec<Key>, ReadError> {
    let lines: Vec<_> = (1..).zip(source.trim_start_matches('\u{feff}').lines()).collect();
    let filled = || lines.iter().copied().filter(|own| !own.1.trim().is_empty());
    let each = |skipped: usize, read: &dyn Fn(&str) -> Result<Key, String>| {
        filled()
            .skip(skipped)
            .map(|(line, own)| read(own).map_err(|problem| ReadError { line, problem }))
            .collect()
    };
    let documents = |opening: &str, read: fn(&Lines) -> Result<Key, ReadError>| {
        let keys: Result<Vec<_>, _> =
            lines.chunk_by(|_, next| !next.1.starts_with(opening)).map(read).collect();
        Ok(keys?.into_iter().filter(|key| !key.text.is_empty()).collect())
    };
    let Some((line, first)) = filled().next() else { return Ok(Vec::new()) };
    match first.trim_start() {
        own if own.starts_with('{') => each(0, &labelled_spans),
        own if own.starts_with("#begin document") => documents("#begin document", conll_2012),
        own if own.starts_with("ID\tText\tPronoun") => each(1, &gap),
        own if own.starts_with('#') || own.split('\t').count() == 10 => {
            documents("# newdoc", conllu)
        }
        own if own.contains('[') => each(0, &winobias),
        _ => {
            let problem =
                "this is not CoNLL-U, CoNLL-2012, GAP, WinoBias or JSONL with labelled spans"
                    .into();
            Err(ReadError { line, problem })
        }
    }
}

/// Collects mentions from marks such as `(3`, `(e3-person)` and `3)`.
#[derive(Default)]
struct Chains {
    open: BTreeMap<String, Vec<usize>>,
    spans: BTreeMap<String, Vec<Span>>,
}

impl Chains {
    fn mark(&mut self, marks: &str, word: Span) -> Result<(), String> {
        for mark in marks.split('|').flat_map(|own| own.split_inclusive(')')) {
            let mut parts = mark
                .trim_end_matches(')')
                .split('(')
                .enumerate()
                .filter(|own| !own.1.is_empty())
                .peekable();
            while let Some((place, part)) = parts.next() {
                let name = part.split(['-', '[']).next().unwrap_or_default();
                if place > 0 {
                    self.open.entry(name.to_owned()).or_default().push(word.start);
                }
                if mark.ends_with(')') && parts.peek().is_none() {
                    let start = self.open.get_mut(name).and_then(Vec::pop);
                    let start = start.ok_or_else(|| {
                        format!("a mention of entity {name} closes here, but none is open")
                    })?;
                    self.spans.entry(name.to_owned()).or_default().push(Span::new(start, word.end));
                }
            }
        }
        Ok(())
    }

    fn finish(self, line: usize) -> Result<Vec<Vec<Span>>, ReadError> {
        if let Some((name, _)) = self.open.iter().find(|own| !own.1.is_empty()) {
            return Err(ReadError {
                line,
                problem: format!("a mention of entity {name} never closes"),
            });
        }
        Ok(self.spans.into_values().collect())
    }
}

fn conllu(lines: &Lines) -> Result<Key, ReadError> {
    let source: String = lines.iter().flat_map(|own| [own.1, "\n"]).collect();
    let (prose, document) = conllu::read(&source, Layers::Words)
        .map_err(|fault| ReadError { line: lines[0].0 + fault.line - 1, problem: fault.problem })?;
    let rows = lines.iter().map(|&(line, own)| (line, own.split('\t').collect::<Vec<_>>()));
    let words =
        rows.filter(|(_, columns)| columns.len() == 10 && columns[0].parse::<usize>().is_ok());
    let (mut chains, mut expletives, mut has_relations) = (Chains::default(), Vec::new(), false);
    for ((line, columns), token) in words.zip(document.sentences.iter().flat_map(|own| &own.tokens))
    {
        let marks = columns[9].split('|').find_map(|note| note.strip_prefix("Entity="));
        chains
            .mark(marks.unwrap_or_default(), token.span)
            .map_err(|problem| ReadError { line, problem })?;
        has_relations |= columns[7] != "_";
        expletives.extend(columns[7].starts_with("expl").then_some(token.span));
    }
    let entities = chains.finish(lines[lines.len() - 1].0)?;
    Ok(Key {
        text: prose.text,
        has_chains: !entities.is_empty(),
        entities,
        expletives: has_relations.then_some(expletives),
        question: None,
    })
}

/// The format has no spacing, so punctuation is closed up as a writer would.
fn conll_2012(lines: &Lines) -> Result<Key, ReadError> {
    let (mut text, mut chains) = (String::new(), Chains::default());
    let (mut is_glued, mut is_quoted) = (true, false);
    for &(line, row) in
        lines.iter().filter(|own| !own.1.trim().is_empty() && !own.1.starts_with('#'))
    {
        let columns: Vec<&str> = row.split_whitespace().collect();
        let Some(&word) = columns.get(3) else {
            return Err(ReadError {
                line,
                problem: "CoNLL-2012 has its word in the fourth column".into(),
            });
        };
        let word = match word {
            "-LRB-" => "(",
            "-RRB-" => ")",
            "``" => "“",
            "''" => "”",
            word => word,
        };
        is_quoted ^= word == "\"";
        let is_clitic = plainly_text::listed("n't 's 'd 'll 'm 're 've", &word.replace('’', "'"));
        let closes = is_clitic
            || word.chars().all(|mark| ".,;:!?)”’".contains(mark))
            || word == "\"" && !is_quoted;
        text += if is_glued || closes { "" } else { " " };
        let span = Span::new(text.len(), text.len() + word.len());
        text += word;
        is_glued = matches!(word, "(" | "“" | "‘") || word == "\"" && is_quoted;
        let marks = columns[4..]
            .last()
            .filter(|own| own.contains(|c: char| c.is_ascii_digit()) && own.contains(['(', ')']));
        chains.mark(marks.unwrap_or(&""), span).map_err(|problem| ReadError { line, problem })?;
    }
    Ok(Key {
        text,
        entities: chains.finish(lines[lines.len() - 1].0)?,
        has_chains: true,
        ..Key::default()
    })
}

/// The bytes of the code points from `start` to `end`.
fn bytes(points: &[usize], start: usize, end: usize) -> Result<Span, String> {
    let span = points.get(start).zip(points.get(end)).filter(|_| start < end);
    span.map(|(&start, &end)| Span::new(start, end))
        .ok_or_else(|| format!("{start} to {end} is no part of the text"))
}

fn points(text: &str) -> Vec<usize> {
    text.char_indices().map(|own| own.0).chain([text.len()]).collect()
}

fn gap(row: &str) -> Result<Key, String> {
    let &[_, text, pronoun, at, a, a_at, is_a, b, b_at, is_b, ..] =
        row.split('\t').collect::<Vec<_>>().as_slice()
    else {
        return Err("GAP has at least 10 columns separated by tabs".into());
    };
    let points = points(text);
    let span = |words: &str, at: &str| {
        let start: usize = at.parse().map_err(|_| format!("expected an offset, found {at:?}"))?;
        let span = bytes(&points, start, start.saturating_add(words.chars().count()))?;
        let is_there = span.of(text) == words;
        if is_there {
            Ok(span)
        } else {
            Err(format!("{words:?} is not at offset {start}; was the text altered?"))
        }
    };
    let name = |words, at, is_meant: &str| match is_meant.to_lowercase().parse() {
        Ok(is_meant) => Ok((span(words, at)?, is_meant)),
        Err(_) => Err(format!("expected TRUE or FALSE, found {is_meant:?}")),
    };
    let question = Question {
        pronoun: span(pronoun, at)?,
        names: [name(a, a_at, is_a)?, name(b, b_at, is_b)?],
    };
    Ok(Key { text: text.to_owned(), question: Some(question), ..Key::default() })
}

/// A numbered sentence whose coreferring phrases are in square brackets.
fn winobias(row: &str) -> Result<Key, String> {
    let (mut text, mut entity) = (String::new(), Vec::new());
    for (index, part) in
        row.trim_start_matches(|c: char| c.is_ascii_digit()).trim().split(['[', ']']).enumerate()
    {
        entity.extend((index % 2 == 1).then(|| Span::new(text.len(), text.len() + part.len())));
        text += part;
    }
    if !entity.iter().any(|span| is_third_person(span.of(&text))) {
        return Err("WinoBias marks a pronoun and its antecedent in square brackets".into());
    }
    Ok(Key { text, entities: vec![entity], ..Key::default() })
}

fn labelled_spans(row: &str) -> Result<Key, String> {
    #[derive(Deserialize)]
    struct Row {
        text: String,
        mentions: Vec<(usize, usize, serde_json::Value)>,
        expletive: Option<Vec<(usize, usize)>>,
    }
    let row: Row = serde_json::from_str(row).map_err(|fault| {
        let problem = fault.to_string();
        let problem = problem.split(" at line ").next().unwrap_or_default();
        format!("{problem}; a line must look like {{\"text\": \"...\", \"mentions\": [[0, 3, 1]]}}")
    })?;
    let points = points(&row.text);
    let mut entities: BTreeMap<String, Vec<Span>> = BTreeMap::new();
    for (start, end, entity) in row.mentions {
        let span = bytes(&points, start, end)?;
        let words = span.of(&row.text);
        if words.trim() != words {
            return Err(format!(
                "{start} to {end} is {words:?}, which is no mention; was the text altered?"
            ));
        }
        entities.entry(entity.to_string()).or_default().push(span);
    }
    let expletives = row
        .expletive
        .map(|own| own.into_iter().map(|(start, end)| bytes(&points, start, end)).collect());
    Ok(Key {
        entities: entities.into_values().collect(),
        expletives: expletives.transpose()?,
        text: row.text,
        ..Key::default()
    })
}
