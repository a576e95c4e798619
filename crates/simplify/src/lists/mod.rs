//! Sets out a long series as a list under its stem. Nothing leaves the sentence, so a condition or
//! a negation still covers every item, and the guard has nothing to judge.
//!
//! before: Ring us if you have a fever, a rash that spreads, swollen lips, or trouble breathing.
//! after:  Ring us if you have:
//!         - a fever,
//!         - a rash that spreads,
//!         - swollen lips, or
//!         - trouble breathing.

mod coordinated;
mod marked;
mod sharing;

use std::ops::Range;

use plainly_text::list::{BULLET, Obstacle, Site};
use plainly_text::{AtomKind, Declined, Output, Piece, PieceKind, Prose, Relation, Rule, Sentence};

use crate::context::Context;
use crate::draft::{Build, Draft, Node, Source, Word};
use crate::plan::Plan;
use crate::reason::{Reason, refuse};
use crate::{Outcome, Settings};

const CONJUNCTIONS: &str = "and or nor and/or";
/// A series gains by being set out if it has this many words, or this many items.
const FEWEST_WORDS: usize = 9;
const MANY_ITEMS: usize = 5;
const FEWEST_WORDS_IN_A_PAIR: usize = 20;

/// A run of items, which may yet prove unfit to set out.
struct Series {
    /// Each item's words, with its label but not the comma or conjunction beside it.
    items: Vec<Range<usize>>,
    verdict: Result<(), Reason>,
}

/// The pass over one source sentence, after the rules that split.
pub(crate) struct Lists<'a> {
    /// Nothing, if the rule is off.
    site: Option<Site<'a>>,
    context: &'a Context,
}

impl<'a> Lists<'a> {
    pub fn new(
        prose: &'a Prose,
        sentence: &Sentence,
        context: &'a Context,
        settings: &Settings,
    ) -> Self {
        let is_on = settings.rules.contains(&Rule::Lists);
        Self { site: is_on.then(|| Site::of(prose, sentence.span)).flatten(), context }
    }

    /// Drops the plans that would break up a fit series, or part a marked one from its stem.
    pub fn spare_series(&self, source: &Source, draft: &Draft, plans: &mut Vec<Plan>) {
        let Some(site) = self.site.filter(|_| !plans.is_empty()) else { return };
        let is_fit = |series: &Series| {
            self.check_place(site, source, true).and_then(|()| check(draft, series)).is_ok()
        };
        let Some(series) = find(draft).filter(is_fit).map(|own| own.extent()) else { return };
        let first = draft.get(series.start);
        let is_marked = first.is_some_and(|own| own.is("(") || own.before(|last| last.is(":")));
        plans.retain(|plan| {
            let moves_whole = plan.extent.start <= series.start && series.end <= plan.extent.end;
            let keeps_stem = !is_marked || plan.extent.start + 1 < series.start;
            plan.extent.end <= series.start || moves_whole && keeps_stem
        });
    }

    /// Marks the items of each draft that ends in a fit series. Gives the rule, if any did.
    pub fn set_out(
        &self,
        source: &Source,
        drafts: &mut [Draft],
        declined: &mut Vec<Declined>,
    ) -> Option<Rule> {
        let (site, count, mut applied) = (self.site?, drafts.len(), None);
        for (index, draft) in drafts.iter_mut().enumerate() {
            let Some(series) = find(draft) else {
                continue;
            };
            let place = self.check_place(site, source, index + 1 == count);
            match place.and_then(|()| check(draft, &series)) {
                Ok(()) => {
                    *draft = with_bullets(draft, &series.items);
                    applied = Some(Rule::Lists);
                }
                Err(reason) => {
                    let (rule, reason) = (Rule::Lists, reason.message());
                    let span = draft.source_span(series.extent());
                    declined.extend(span.map(|span| Declined { rule, span, reason }));
                }
            }
        }
        applied
    }

    /// No rule changes a heading, but a user who sees a series in one may ask why.
    pub fn in_heading(&self, text: &str, sentence: &Sentence) -> Outcome {
        let mut outcome = Outcome::default();
        if self.site.is_some() && sentence.tokens.len() <= crate::MOST_TOKENS {
            let source = Source::new(text, sentence, self.context);
            self.set_out(&source, &mut [source.body.clone()], &mut outcome.declined);
        }
        outcome
    }

    /// Gives each list the text's own indent and line ending, and a blank line before what follows.
    pub fn lay_out(&self, mut outputs: Vec<Output>) -> Vec<Output> {
        let (Some(site), count) = (self.site, outputs.len()) else { return outputs };
        let lists = outputs.iter_mut().enumerate();
        for (index, list) in lists.filter(|(_, own)| own.rules.contains(&Rule::Lists)) {
            let layout = site.layout();
            for piece in list.pieces.iter_mut().filter(|own| own.kind == PieceKind::Inserted) {
                piece.text = piece.text.replace(&format!("\n{BULLET}"), &layout.item());
            }
            if index + 1 < count || site.gap().is_some() {
                list.pieces.push(Piece::new(PieceKind::Inserted, layout.end(), None));
            }
        }
        outputs
    }

    fn check_place(&self, site: Site, source: &Source, is_last: bool) -> Result<(), Reason> {
        match site.obstacle() {
            Some(Obstacle::Heading) => return Err(Reason::Heading),
            Some(Obstacle::Cell) => return Err(Reason::Cell),
            Some(Obstacle::Markup) => return Err(Reason::NoRoomForList),
            Some(Obstacle::NextList) if is_last => return Err(Reason::NextList),
            _ => {}
        }
        let opener = source.prefix.iter().find(|node| node.atom != Some(AtomKind::Marker));
        refuse(opener.is_some_and(|node| &*node.form == "("), Reason::Bracketed)?;
        refuse(opener.is_some() || self.context.open_quotes > 0, Reason::Quotation)?;
        refuse(source.suffix.iter().any(Node::closes), Reason::Quotation)?;
        refuse(self.context.continues_stem, Reason::ListItem)?;
        refuse(source.is_question(), Reason::Question)?;
        let runs_on = source.has_fixed_end() || source.suffix.iter().any(Node::is_separator);
        refuse(is_last && runs_on, Reason::RunsOn)
    }
}

impl Series {
    fn extent(&self) -> Range<usize> {
        self.items[0].start..self.items[self.items.len() - 1].end
    }
}

fn find(draft: &Draft) -> Option<Series> {
    marked::find(draft).or_else(|| coordinated::find(draft))
}

/// What must hold however the series was found.
fn check(draft: &Draft, series: &Series) -> Result<(), Reason> {
    let (items, extent) = (&series.items, series.extent());
    let openings = || items.iter().filter_map(|item| draft.get(item.start));
    refuse(openings().any(|word| word.quoted > 0), Reason::Quotation)?;
    refuse(openings().any(|word| word.bracket_depth() > 0), Reason::Bracketed)?;
    let words = draft.count(extent.clone());
    let fewest = if items.len() == 2 { FEWEST_WORDS_IN_A_PAIR } else { FEWEST_WORDS };
    refuse(words < fewest && items.len() < MANY_ITEMS, Reason::ShortSeries)?;
    series.verdict?;
    let is_paired = |range: Range<usize>| draft.unpaired(range) == (0, 0);
    refuse(!items.iter().cloned().all(is_paired), Reason::Punctuation)?;
    refuse(draft.count(0..extent.start) == 0, Reason::NoStem)?;
    refuse(draft.within(extent).any(|word| word.is("respectively")), Reason::Pairing)
}

/// Every comma, semicolon and conjunction stays, at the end of the item before it.
fn with_bullets(draft: &Draft, items: &[Range<usize>]) -> Draft {
    let mut build = Build::new(draft);
    match draft.get(items[0].start - 1) {
        Some(mark) if mark.is(":") => build.copy(0..items[0].start),
        Some(mark) if mark.is_separator() => build.copy(0..mark.at).insert(":", Relation::Punct),
        _ => build.copy(0..items[0].start).insert(":", Relation::Punct),
    };
    let is_semicolon = |item: &Range<usize>| draft.get(item.end).is_some_and(|own| own.is(";"));
    let separator = if items.iter().any(is_semicolon) { ";" } else { "," };
    for (index, item) in items.iter().enumerate() {
        build.insert(BULLET.trim_end(), Relation::Punct).copy(item.clone());
        if draft.get(item.end).is_some_and(|next| next.is(CONJUNCTIONS)) {
            build.insert(separator, Relation::Punct);
        }
        build.copy(item.end..items.get(index + 1).map_or(draft.len(), |next| next.start));
    }
    let mut list = build.finish(draft.root());
    list.rules.push(Rule::Lists);
    list
}

/// The words of `range` that are in no bracket or quotation.
fn outer(draft: &Draft, range: Range<usize>) -> impl DoubleEndedIterator<Item = Word<'_>> + Clone {
    draft.within(range).filter(|word| word.bracket_depth() == 0 && word.quoted == 0)
}

/// Whether the word is part of a conjunction; "and/or" may be three.
fn is_link(word: Word) -> bool {
    word.is(CONJUNCTIONS) || word.is("/") && word.before(|last| last.is("and"))
}

/// Where an item ends, if the next starts at `next`: before the comma and the conjunction.
fn end_before(draft: &Draft, next: usize) -> usize {
    let link = next - draft.within(0..next).rev().take_while(|&word| is_link(word)).count();
    link - usize::from(draft.within(0..link).next_back().is_some_and(|mark| mark.is(", ;")))
}

/// The items that start at these places. The last runs to `end`.
fn items_from(draft: &Draft, starts: &[usize], end: usize) -> Vec<Range<usize>> {
    let ends = starts[1..].iter().map(|&next| end_before(draft, next)).chain([end]);
    starts.iter().zip(ends).map(|(&start, end)| start..end.max(start)).collect()
}
