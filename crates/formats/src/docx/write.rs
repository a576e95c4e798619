//! Writes deletions and insertions into the XML, as tracked changes or outright.

use std::collections::BTreeMap;

use plainly_text::Span;
use quick_xml::escape::partial_escape;

use super::revise::{Insertion, Position, Step};
use super::{ChildKind, Docx, Run};
use crate::Revisions;
use crate::change::splice;

/// Other parts, such as the footnotes, number their own revisions from near 0.
const FIRST_ID: u64 = 100_000;

pub(super) fn write(docx: &Docx, text: &str, steps: Vec<Step>, revisions: Revisions) -> String {
    let mut by_place: BTreeMap<Span, (Option<&Run>, Vec<Step>)> = BTreeMap::new();
    for step in steps {
        let (place, run) = match step {
            Step::Delete { run, .. }
            | Step::Insert {
                at: Position::InRun { run, .. } | Position::AcrossLink { run, .. },
                ..
            } => (docx.body.runs[run].source, Some(&docx.body.runs[run])),
            Step::Insert { at: Position::Beside(at), .. } => (Span::new(at, at), None),
        };
        by_place.entry(place).or_insert((run, Vec::new())).1.push(step);
    }
    let mut writer = Writer {
        docx,
        text,
        revisions,
        id: docx.body.last_id.max(FIRST_ID),
        stretches: Vec::new(),
    };
    let patches = by_place.into_iter().map(|(place, (run, steps))| {
        writer.revise(run, steps);
        (place, writer.take_xml())
    });
    splice(&docx.xml, patches)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Kept,
    Deleted,
    Inserted,
}

/// What will be one new run.
struct Stretch<'d> {
    fate: Fate,
    properties: &'d str,
    links: Links,
    content: Vec<Content<'d>>,
}

/// The link that a stretch brings with it, and the one that it interrupts.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Links {
    own: Option<usize>,
    leaves: Option<usize>,
}

enum Content<'d> {
    Text(String),
    Element(&'d str),
}

struct Writer<'d> {
    docx: &'d Docx,
    text: &'d str,
    revisions: Revisions,
    id: u64,
    stretches: Vec<Stretch<'d>>,
}

impl<'d> Writer<'d> {
    fn revise(&mut self, run: Option<&Run>, steps: Vec<Step>) {
        let mut rest = Rest { child: 0, at: run.map_or(0, |run| run.prose.start) };
        for step in steps {
            match (step, run) {
                (Step::Delete { prose, .. }, Some(run)) => {
                    self.copy(run, &mut rest, prose.start, Fate::Kept);
                    self.copy(run, &mut rest, prose.end, Fate::Deleted);
                }
                (Step::Insert { at, text: Insertion { text, properties, link } }, _) => {
                    if let (
                        Position::InRun { prose, .. } | Position::AcrossLink { prose, .. },
                        Some(run),
                    ) = (at, run)
                    {
                        self.copy(run, &mut rest, prose, Fate::Kept);
                    }
                    let leaves = run
                        .and_then(|own| own.wrapper)
                        .filter(|_| matches!(at, Position::AcrossLink { .. }));
                    self.push(
                        Fate::Inserted,
                        properties,
                        Links { own: link, leaves },
                        Content::Text(text),
                    );
                }
                (Step::Delete { .. }, None) => {}
            }
        }
        if let Some(run) = run {
            self.copy(run, &mut rest, usize::MAX, Fate::Kept);
        }
    }

    /// Passes on a run's children up to a place in the prose. One with no prose is always kept.
    fn copy(&mut self, run: &Run, rest: &mut Rest, end: usize, fate: Fate) {
        while let Some(child) = run.children.get(rest.child).filter(|_| rest.at < end) {
            let part = Span::new(rest.at, child.prose.end.min(end));
            let element = Content::Element(child.source.of(&self.docx.xml));
            match child.kind {
                _ if child.prose.range().is_empty() => {
                    self.push(Fate::Kept, run.properties, Links::default(), element)
                }
                ChildKind::Text => {
                    self.push(
                        fate,
                        run.properties,
                        Links::default(),
                        Content::Text(part.of(self.text).to_owned()),
                    );
                }
                _ if part.start == child.prose.start => {
                    self.push(fate, run.properties, Links::default(), element)
                }
                _ => {}
            }
            rest.at = part.end;
            rest.child += usize::from(part.end == child.prose.end);
        }
    }

    fn push(&mut self, fate: Fate, properties: Span, links: Links, content: Content<'d>) {
        let properties = properties.of(&self.docx.xml);
        let fate = match (self.revisions, fate) {
            (Revisions::Tracked, _) => fate,
            (Revisions::Outright, Fate::Deleted) => return,
            (Revisions::Outright, _) => Fate::Kept,
        };
        let same = |last: &&mut Stretch| {
            (last.fate, last.properties, last.links) == (fate, properties, links)
        };
        let Some(last) = self.stretches.last_mut().filter(same) else {
            return self.stretches.push(Stretch {
                fate,
                properties,
                links,
                content: vec![content],
            });
        };
        match (last.content.last_mut(), content) {
            (Some(Content::Text(text)), Content::Text(more)) => text.push_str(&more),
            (_, content) => last.content.push(content),
        }
    }

    fn take_xml(&mut self) -> String {
        let (w, mut xml) = (self.docx.body.prefix.as_str(), String::new());
        let stretches = std::mem::take(&mut self.stretches);
        let opening =
            |link: usize| self.docx.body.wrappers[link].link.unwrap_or_default().of(&self.docx.xml);
        let (closing, mut left) = (format!("</{w}:hyperlink>"), None);
        for group in stretches.chunk_by(|a, b| (a.fate, a.links) == (b.fate, b.links)) {
            let mut runs: String = group.iter().map(|own| run_xml(w, own)).collect();
            if group[0].fate != Fate::Kept {
                self.id += 1;
                let (name, id) =
                    (if group[0].fate == Fate::Deleted { "del" } else { "ins" }, self.id);
                runs = format!(
                    r#"<{w}:{name} {w}:id="{id}" {w}:author="plainly">{runs}</{w}:{name}>"#
                );
            }
            let Links { own, leaves } = group[0].links;
            xml += match (std::mem::replace(&mut left, leaves), leaves) {
                (None, Some(_)) => &closing,
                (Some(link), None) => opening(link),
                _ => "",
            };
            xml += &own.map_or(runs.clone(), |link| format!("{}{runs}{closing}", opening(link)));
        }
        xml + left.map_or("", opening)
    }
}

/// The part of a run that is still to be written.
struct Rest {
    child: usize,
    at: usize,
}

fn run_xml(w: &str, stretch: &Stretch) -> String {
    let name = if stretch.fate == Fate::Deleted { "delText" } else { "t" };
    let mut xml = format!("<{w}:r>{}", stretch.properties);
    for content in &stretch.content {
        let text = match content {
            Content::Text(text) => text,
            Content::Element(element) => {
                xml += element;
                continue;
            }
        };
        let is_element = |own: char| stretch.fate == Fate::Inserted && matches!(own, '\t' | '\n');
        for part in text.split_inclusive(is_element) {
            let words = part.strip_suffix(is_element).unwrap_or(part);
            if !words.is_empty() {
                let words = partial_escape(words);
                xml += &format!(r#"<{w}:{name} xml:space="preserve">{words}</{w}:{name}>"#);
            }
            match &part[words.len()..] {
                "" => {}
                "\t" => xml += &format!("<{w}:tab/>"),
                _ => xml += &format!("<{w}:br/>"),
            }
        }
    }
    xml + &format!("</{w}:r>")
}
