//! Series that only the tree shows: noun phrases, or verb phrases that share a stem.

use std::ops::Range;

use plainly_text::{AtomKind, Penn, Relation, Upos};

use super::{Series, is_link, items_from, outer, sharing};
use crate::draft::{Draft, Word};
use crate::reason::{Reason, refuse};

const LEAST_CONFIDENCE: f32 = 0.8;
/// In "signs of A, B and C", the series may as well begin at "signs".
const LEAST_CONFIDENCE_UNDER_A_NOUN: f32 = 0.95;
/// Once a long series has begun, an item after a simple one can belong to nothing else.
const LEAST_CONFIDENCE_IN_A_RUN: f32 = 0.5;
const EXAMPLES: &str = "such including like especially particularly";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Nouns,
    Verbs,
}

/// The series that reaches furthest, and of those the outermost.
pub(super) fn find(draft: &Draft) -> Option<Series> {
    let all = draft.words().filter_map(members);
    let heads = all.min_by_key(|own| (usize::MAX - own[own.len() - 1].extent().end, own[0].at))?;
    let first = heads[0];
    let is_verbal = first.upos == Upos::Verb && !is_gerund(first);
    let kind = if is_verbal { Kind::Verbs } else { Kind::Nouns };
    let mut starts: Vec<usize> = heads.iter().map(|&head| own_start(head)).collect();
    starts[0] = first_start(&heads, kind);
    let end = heads[heads.len() - 1].extent().end;
    let is_last = !outer(draft, end..draft.len()).any(|word| word.is_word());
    let items = items_from(draft, &starts, if is_last { draft.len() } else { end });
    let verdict = refuse(!is_last, Reason::NotAtEnd)
        .and_then(|()| check_kinds(&heads, kind))
        .and_then(|()| check_boundaries(&heads, &items))
        .and_then(|()| check_stem(first, items[0].start, kind))
        .and_then(|()| check_confidence(&heads, &items))
        .and_then(|()| sharing::check(&heads, &items, kind));
    Some(Series { items, verdict })
}

/// The head of each item, if `first` begins three or more that are not whole clauses. Where
/// semicolons part the items, commas lie within them.
fn members(first: Word) -> Option<Vec<Word>> {
    let follows_semicolon = |word: &Word| word.opener().is_some_and(|mark| mark.is(";"));
    let has_semicolons = first.conjuncts().any(|own| follows_semicolon(&own));
    let later = first.conjuncts().filter(|own| !has_semicolons || follows_semicolon(own));
    let heads: Vec<Word> = [first].into_iter().chain(later).collect();
    let is_phrase = heads[1..].iter().all(|head| head.subject().is_none());
    let is_modifier = matches!(first.relation, Relation::Amod | Relation::Compound);
    (heads.len() >= 3 && is_phrase && !is_modifier).then_some(heads)
}

fn is_gerund(word: Word) -> bool {
    word.penn == Penn::Vbg && !word.has_child(Relation::Aux)
}

/// Where a later item starts, after its conjunction.
fn own_start(head: Word) -> usize {
    let start = head.extent().start;
    start + head.draft.within(start..head.at).take_while(|&word| is_link(word)).count()
}

/// The preposition or "to" before an item.
fn marker(head: Word) -> Option<Word> {
    head.children_before().rfind(|own| matches!(own.relation, Relation::Case | Relation::Mark))
}

/// The first item takes the words that describe it, and a preposition that the others have too.
fn first_start(heads: &[Word], kind: Kind) -> usize {
    let first = heads[0];
    if let Some(own) = marker(first).filter(|_| marker(heads[1]).is_some()) {
        return own.at;
    }
    let describes = |child: &Word| {
        kind == Kind::Nouns
            && matches!(
                child.relation,
                Relation::Det
                    | Relation::DetPredet
                    | Relation::Amod
                    | Relation::Compound
                    | Relation::Nummod
                    | Relation::NmodPoss
                    | Relation::NmodDesc
            )
    };
    let own = first.children_before().rev().take_while(describes).last();
    let start = own.map_or(first.at, |child| child.extent().start);
    start - first.draft.within(0..start).rev().take_while(|word| word.opens()).count()
}

/// Each item must follow on from the stem as the first does.
fn check_kinds(heads: &[Word], kind: Kind) -> Result<(), Reason> {
    let (first, later) = (heads[0], &heads[1..]);
    let form = |verb: Word| if verb.penn == Penn::Vbp { Penn::Vb } else { verb.penn };
    let fits = |&head: &Word| match kind {
        Kind::Nouns => {
            head.is_noun() || is_gerund(head) || head.upos == Upos::Pron || head.is("both")
        }
        Kind::Verbs => head.upos == Upos::Verb && form(head) == form(first),
    };
    let has_verb = later.iter().any(|head| head.children().any(Word::is_auxiliary));
    let marked = later.iter().filter(|&&head| marker(head).is_some()).count();
    let is_even = marked == 0 || marked == later.len() && marker(first).is_some();
    refuse(!heads.iter().all(fits) || has_verb || !is_even, Reason::UnlikeItems)
}

fn check_boundaries(heads: &[Word], items: &[Range<usize>]) -> Result<(), Reason> {
    let draft = heads[0].draft;
    let between = |pair: &[Range<usize>]| draft.within(pair[0].end..pair[1].start);
    let (earlier, last_pair) = (&items[..items.len() - 1], &items[items.len() - 2..]);
    let is_bare = |pair: &[Range<usize>]| between(pair).map(|own| own.is(", ;")).eq([true]);
    let is_regular = earlier.windows(2).all(is_bare) && between(last_pair).any(is_link);
    let holds_own = heads.iter().zip(items).all(|(head, item)| item.contains(&head.at));
    // "As well as" and "but" start something new.
    let turns = heads[1..].iter().flat_map(|own| own.child(Relation::Cc)).any(|own| !is_link(own));
    refuse(!is_regular || !holds_own || turns, Reason::UnclearItems)?;
    if between(last_pair).any(|word| word.is(";")) {
        let is_divided = |item: &Range<usize>| outer(draft, item.clone()).any(|own| own.is("; :"));
        return refuse(earlier.iter().any(is_divided), Reason::UnclearItems);
    }
    // With no comma before its conjunction, the series might end at another.
    let lacks_comma = !between(last_pair).any(|word| word.is(","));
    let blurs = |word: Word| word.is_separator() || word.is(EXAMPLES);
    let inside = |items: &[Range<usize>], test: &dyn Fn(Word) -> bool| {
        items.iter().any(|item| outer(draft, item.clone()).any(test))
    };
    refuse(
        inside(earlier, &blurs) || lacks_comma && inside(items, &is_link),
        Reason::UnclearItems,
    )?;
    refuse(inside(&items[items.len() - 1..], &|word| word.is_separator()), Reason::SharedEnding)
}

fn check_stem(first: Word, start: usize, kind: Kind) -> Result<(), Reason> {
    let (draft, root) = (first.draft, first.draft.root());
    let mut stem = draft.within(0..start).filter(|own| own.atom != Some(AtomKind::Footnote));
    let last = stem.next_back().ok_or(Reason::NoStem)?;
    if last.is(":") {
        return Ok(());
    }
    refuse(!root.is_clause() && !root.is_imperative(), Reason::NoStem)?;
    // "So they:" tells a reader nothing.
    refuse(
        kind == Kind::Verbs && (start == 1 || last.upos == Upos::Pron && start == 2),
        Reason::NoStem,
    )?;
    let is_led = match kind {
        Kind::Nouns if draft.get(start).is_some_and(|own| Some(own) == marker(first)) => true,
        Kind::Nouns => {
            matches!(last.upos, Upos::Verb | Upos::Aux | Upos::Adp | Upos::Sconj)
                || last.is("either neither")
                || last.is_dash()
        }
        Kind::Verbs => !last.is_separator() || first.is_imperative(),
    };
    refuse(!is_led || last.is(";"), Reason::SharedOpening)?;
    // After "A, B and the loss of", the items of two series would seem to be one.
    let is_nested = first.lineage().any(|own| own.relation == Relation::Conj && own.is_noun());
    refuse(is_nested && !first.has_word(Relation::Case, EXAMPLES), Reason::UnclearItems)
}

fn check_confidence(heads: &[Word], items: &[Range<usize>]) -> Result<(), Reason> {
    let first = heads[0];
    let is_under_noun = first.parent().is_some_and(Word::is_noun)
        && first.relation != Relation::Appos
        && !first.has_word(Relation::Case, EXAMPLES);
    let least = if is_under_noun { LEAST_CONFIDENCE_UNDER_A_NOUN } else { LEAST_CONFIDENCE };
    let is_unsure = |index: usize| {
        let (head, item) = (heads[index - 1], &items[index - 1]);
        let has_inner_noun = outer(head.draft, head.at + 1..item.end).any(Word::is_noun);
        let is_open = index == 1 || has_inner_noun || is_under_noun || heads.len() == 3;
        // The conjunction shows that an item is no appositive, whatever the parser feared.
        heads[index].head_confidence * heads[index].relation_confidence.sqrt()
            < if is_open { least } else { LEAST_CONFIDENCE_IN_A_RUN }
    };
    refuse((1..heads.len()).any(is_unsure), Reason::UnclearItems)
}
