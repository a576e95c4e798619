//! Turns a change into the fewest deletions and insertions, and gives each new word its formatting.

use plainly_text::{Prose, Span, listed};

use super::{ChildKind, Docx, Run};
use crate::align::align;
use crate::change::{Change, Part, Role, is_names_own, tokens};

pub(super) enum Step {
    Delete { run: usize, prose: Span },
    Insert { at: Position, text: Insertion },
}

#[derive(Clone, Copy)]
pub(super) enum Position {
    InRun {
        run: usize,
        prose: usize,
    },
    /// Inside a run of a link, which is closed for it.
    AcrossLink {
        run: usize,
        prose: usize,
    },
    /// An offset into the XML, just outside a link or a field.
    Beside(usize),
}

pub(super) struct Insertion {
    pub text: String,
    pub properties: Span,
    /// The wrapper, if these words take a link with them.
    pub link: Option<usize>,
}

/// Nothing, if the change would move or alter a footnote mark, a picture or a field.
pub(super) fn steps(docx: &Docx, prose: &Prose, change: &Change) -> Option<Vec<Step>> {
    let reviser = Reviser { docx, text: &prose.text, change };
    let (old, parts) = (tokens(prose, change.span), &change.parts);
    let worth: Vec<u32> = old.iter().map(|&word| reviser.worth(word)).collect();
    let is_same = |from: usize, to: usize| {
        old.get(from)
            .zip(parts.get(to))
            .is_some_and(|(word, part)| word.of(&prose.text) == part.text)
    };
    let mut pairs = align(old.len(), parts.len(), |from, to| match parts[to].role {
        _ if !is_same(from, to) => 0,
        Role::Own(word) | Role::Echo(word) if word == old[from] => 3 * worth[from],
        _ if parts[to].is_space() => SPACE + u32::from(is_same(from + 1, to + 1)),
        Role::New if worth[from] <= WORD => worth[from],
        _ => 0,
    });
    // A lone space between two changes only makes them harder to read.
    let all = pairs.clone();
    pairs.retain(|&(from, to)| {
        let has = |from: usize, to: usize| all.binary_search(&(from, to)).is_ok();
        worth[from] > SPACE
            || has(from.wrapping_sub(1), to.wrapping_sub(1))
            || has(from + 1, to + 1)
    });
    let mut steps = Vec::new();
    let (mut start, mut first) = (change.span.start, 0);
    let kept = pairs.iter().map(|&(from, to)| (old[from], to));
    for (word, part) in kept.chain([(Span::new(change.span.end, change.span.end), parts.len())]) {
        let mut insertions = Vec::new();
        for index in first..part {
            insertions.extend(reviser.insertions(index)?);
        }
        reviser.replace(Span::new(start, word.start), insertions, &mut steps)?;
        (start, first) = (word.end, part + 1);
    }
    Some(steps)
}

const SPACE: u32 = 1;
const MARK: u32 = 3;
const WORD: u32 = 8;

struct Reviser<'d> {
    docx: &'d Docx,
    text: &'d str,
    change: &'d Change,
}

impl Reviser<'_> {
    /// Each run that holds part of a span, with its index and that part.
    fn runs_in(&self, span: Span) -> impl Iterator<Item = (usize, &Run, Span)> {
        let runs = &self.docx.body.runs;
        let first = runs.partition_point(|run| run.prose.end <= span.start);
        (first..).zip(&runs[first..]).map_while(move |(index, run)| {
            let part = Span::new(run.prose.start.max(span.start), run.prose.end.min(span.end));
            (part.start < part.end).then_some((index, run, part))
        })
    }

    fn run_at(&self, at: usize) -> Option<(usize, &Run)> {
        self.runs_in(Span::new(at, at + 1)).next().map(|(index, run, _)| (index, run))
    }

    fn has_anchor(&self, span: Span) -> bool {
        self.runs_in(span).any(|(_, run, part)| {
            let later =
                &run.children[run.children.partition_point(|own| own.prose.end <= part.start)..];
            let mut inside = later.iter().take_while(|own| own.prose.start < part.end);
            inside.any(|own| own.kind == ChildKind::Anchor && own.prose.start < own.prose.end)
        })
    }

    fn must_stay(&self, span: Span) -> bool {
        self.has_anchor(span) || self.runs_in(span).any(|(_, run, _)| run.is_fixed)
    }

    /// How much is gained by leaving a word where it is.
    fn worth(&self, word: Span) -> u32 {
        if self.must_stay(word) {
            10_000
        } else if self.runs_in(word).any(|(_, run, _)| run.wrapper.is_some()) {
            4 * WORD
        } else if word.of(self.text).contains(char::is_alphanumeric) {
            WORD
        } else if word.of(self.text).trim().is_empty() {
            SPACE
        } else {
            MARK
        }
    }

    fn link_of(&self, run: &Run) -> Option<usize> {
        run.wrapper.filter(|&own| self.docx.body.wrappers[own].link.is_some())
    }

    fn insertions(&self, index: usize) -> Option<Vec<Insertion>> {
        let part = &self.change.parts[index];
        if part.origin().is_some_and(|word| self.has_anchor(word)) {
            return None;
        }
        let styled = |text: &str, run: Option<&Run>, takes_link: bool| {
            let own = run.filter(|run| takes_link && !run.is_fixed || run.wrapper.is_none());
            let properties = own.map_or_else(|| self.plain_properties(index), |run| run.properties);
            Insertion {
                text: text.to_owned(),
                properties,
                link: own.and_then(|run| self.link_of(run)),
            }
        };
        let Some((model, is_first)) = part.model() else {
            return Some(vec![styled(&part.text, None, false)]);
        };
        if model.of(self.text) == part.text {
            let each = self
                .runs_in(model)
                .map(|(_, run, own)| styled(own.of(self.text), Some(run), is_first));
            return Some(each.collect());
        }
        let mut insertion = styled(&part.text, self.run_at(model.start).map(|own| own.1), is_first);
        if let Some(own) =
            self.emphasis_of_name(part).filter(|_| insertion.properties.range().is_empty())
        {
            insertion.properties = own;
        }
        Some(vec![insertion])
    }

    /// The properties of a name's word, if they are emphasis or code and nothing else.
    fn emphasis_of_name(&self, part: &Part) -> Option<Span> {
        let Role::Name { word, mention, .. } = part.role else { return None };
        let (_, run) = self.run_at(word.start)?;
        let names =
            run.properties.of(&self.docx.xml).split(['<', '>']).filter_map(|tag| {
                tag.split([' ', '/']).next()?.split_once(':').map(|(_, name)| name)
            });
        let is_simple = names.into_iter().all(|name| listed("rPr b bCs i iCs rStyle lang", name));
        (is_simple && run.wrapper.is_none() && is_names_own(run.prose, mention))
            .then_some(run.properties)
    }

    /// For a new word: what its neighbours share, or else the plainest formatting near them.
    fn plain_properties(&self, index: usize) -> Span {
        let (parts, span) = (&self.change.parts, self.change.span);
        let place = |part: &Part| part.model().map(|own| own.0).filter(|_| !part.is_space());
        let before = parts[..index].iter().rev().take(8).find_map(place);
        let after = parts[index + 1..].iter().take(8).find_map(place);
        let properties = |at: usize| {
            let (_, run) = self.run_at(at).filter(|_| span.range().contains(&at))?;
            (run.wrapper.is_none() && !self.has_anchor(Span::new(at, at + 1)))
                .then_some(run.properties)
        };
        let xml = self.docx.xml.as_str();
        let inner = [before.map(|own| own.end - 1), after.map(|own| own.start)];
        let inner = inner.map(|at| at.and_then(properties));
        if let [Some(first), Some(second)] = inner
            && first.of(xml) == second.of(xml)
        {
            return first;
        }
        let outer = [before.map(|own| own.end), after.and_then(|own| own.start.checked_sub(1))];
        let near = inner.into_iter().chain(outer.map(|at| at.and_then(properties))).flatten();
        let anywhere = || self.runs_in(span).find_map(|(_, _, part)| properties(part.start));
        near.min_by_key(|own| own.range().len()).or_else(anywhere).unwrap_or_default()
    }

    fn replace(&self, old: Span, new: Vec<Insertion>, steps: &mut Vec<Step>) -> Option<()> {
        if self.must_stay(old) {
            return None;
        }
        // The new words follow the old, unless that would put words with no link inside one.
        let link = self.link_round(old.end).filter(|&own| self.link_round(old.start) != Some(own));
        let early =
            link.map_or(0, |own| new.iter().take_while(|text| text.link != Some(own)).count());
        let mut new = new.into_iter();
        self.insert(old.start, new.by_ref().take(early), steps)?;
        steps.extend(self.runs_in(old).map(|(run, _, prose)| Step::Delete { run, prose }));
        self.insert(old.end, new, steps)
    }

    /// The wrapper that has prose on both sides of a place.
    fn link_round(&self, at: usize) -> Option<usize> {
        let wrapper = self.run_at(at)?.1.wrapper?;
        (self.docx.body.wrappers[wrapper].prose.start < at).then_some(wrapper)
    }

    fn insert(
        &self,
        at: usize,
        new: impl Iterator<Item = Insertion>,
        steps: &mut Vec<Step>,
    ) -> Option<()> {
        let is_first = at == self.change.span.start;
        let mut may_enter = !is_first;
        let new: Vec<Insertion> = new.collect();
        let has_other_link =
            new.iter().any(|text| text.link.is_some() && text.link != self.link_round(at));
        for mut text in new {
            let (index, run) = self.run_at(at - usize::from(!is_first))?;
            let inside = Position::InRun { run: index, prose: at };
            let position = match run.wrapper.map(|own| &self.docx.body.wrappers[own]) {
                None => inside,
                Some(wrapper) => {
                    may_enter &= text.link == run.wrapper && !run.is_fixed;
                    if wrapper.prose.start == at {
                        Position::Beside(wrapper.source.start)
                    } else if wrapper.prose.end == at && !may_enter {
                        Position::Beside(wrapper.source.end)
                    } else if run.is_fixed || has_other_link && !may_enter && !run.is_links_child {
                        return None;
                    } else if has_other_link && !may_enter {
                        Position::AcrossLink { run: index, prose: at }
                    } else {
                        (text.link, text.properties) = (None, run.properties);
                        inside
                    }
                }
            };
            steps.push(Step::Insert { at: position, text });
        }
        Some(())
    }
}
