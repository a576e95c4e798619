//! Words at either end of a series that may cover every item. A list would pin them to one.

use std::ops::Range;

use plainly_text::{Penn, Relation, Upos};

use super::coordinated::Kind;
use super::outer;
use crate::draft::{Draft, Word};
use crate::reason::{Reason, refuse};

/// Adjectives that pick out things as a determiner does.
const SELECTORS: &str = "other certain many several various few more most such same specific new";
/// Nouns that mean little without the phrase after them, which is therefore theirs alone.
const RELATIONAL: &str = "loss lack shortness trouble difficulty inability combination history";
/// Words that turn a closing bracket into a remark on the whole series.
const SUMMING: &str = "collectively together each all both if unless except whichever as";
/// In a contract, "at its own expense" closes a series and covers all of it, comma or no comma.
const BLANKET_TERMS: &str = "discretion option expense cost";

pub(super) fn check(heads: &[Word], items: &[Range<usize>], kind: Kind) -> Result<(), Reason> {
    let (opens, ends) = match kind {
        Kind::Nouns => (shares_modifier(heads, items), shares_noun(heads, items)),
        Kind::Verbs => (shares_adverb(heads, items), false),
    };
    refuse(opens, Reason::SharedOpening)?;
    let last = items[items.len() - 1].clone();
    let ends = ends || shares_object(heads, items, kind) || shares_phrase(heads, items);
    refuse(ends || has_tail(heads[0].draft, last), Reason::SharedEnding)
}

/// An item's dependents before its head.
fn leading<'d>(head: Word<'d>, item: &Range<usize>) -> impl Iterator<Item = Word<'d>> + Clone {
    let start = item.start;
    head.children_before().filter(move |child| {
        child.at >= start && !matches!(child.relation, Relation::Case | Relation::Mark)
    })
}

/// The phrases after an item's head, outside brackets.
fn trailing<'d>(head: Word<'d>, item: &Range<usize>) -> impl Iterator<Item = Word<'d>> + Clone {
    let end = item.end;
    head.children_after().filter(move |child| {
        let is_own = matches!(
            child.relation,
            Relation::Conj | Relation::Flat | Relation::Nummod | Relation::CompoundPrt
        );
        child.at < end && child.is_word() && child.bracket_depth() == 0 && !is_own
    })
}

/// "Severe pain, swelling or bruising". A modifier stops at an item with one of its own.
fn shares_modifier(heads: &[Word], items: &[Range<usize>]) -> bool {
    let own = |index: usize| leading(heads[index], &items[index]);
    let is_determiner = |word: Word| {
        matches!(word.relation, Relation::Det | Relation::NmodPoss | Relation::Nummod)
            || word.is(SELECTORS)
    };
    let second = heads[1];
    if own(1).any(is_determiner) || second.upos == Upos::Verb && heads[0].upos != Upos::Verb {
        return false;
    }
    own(0).any(|word| match word.relation {
        _ if word.is("a an") => second.penn == Penn::Nn,
        _ if is_determiner(word) => second.upos != Upos::Propn || word.is("the any no each every"),
        Relation::Compound => (1..heads.len()).all(|index| own(index).next().is_none()),
        _ => own(1).next().is_none() && second.upos != Upos::Propn,
    })
}

/// "Blood, urine and stool tests".
fn shares_noun(heads: &[Word], items: &[Range<usize>]) -> bool {
    let last = heads.len() - 1;
    let is_bare = |index: usize| {
        !matches!(heads[index].penn, Penn::Nns | Penn::Nnps)
            && trailing(heads[index], &items[index]).next().is_none()
    };
    let is_short = |index: usize| leading(heads[index], &items[index]).next().is_none();
    let has_compound = leading(heads[last], &items[last])
        .any(|word| word.relation == Relation::Compound || word.penn == Penn::Vbg);
    let is_plural = heads[last].penn == Penn::Nns;
    has_compound && (0..last).all(|index| is_bare(index) && (is_plural || is_short(index)))
}

/// "Carefully wash A, dry B and fold C".
fn shares_adverb(heads: &[Word], items: &[Range<usize>]) -> bool {
    let draft = heads[0].draft;
    let is_choice = draft.get(items[items.len() - 1].start - 1).is_some_and(|own| own.is("or nor"));
    draft.within(0..items[0].start).next_back().is_some_and(|last| {
        let is_clear = last.is("also not n't then either") || last.is("never") && is_choice;
        last.upos == Upos::Adv && last.parent() == Some(heads[0]) && !is_clear
    })
}

/// "To find, treat and cure the disease", or "apply for, and renew, a permit".
fn shares_object(heads: &[Word], items: &[Range<usize>], kind: Kind) -> bool {
    let draft = heads[0].draft;
    let has_more = |index: usize| trailing(heads[index], &items[index]).next().is_some();
    (0..heads.len() - 1).any(|index| {
        let is_verb = kind == Kind::Verbs || heads[index + 1].has_child(Relation::Obj);
        let last = draft.within(items[index].clone()).next_back();
        last.is_some_and(|word| word.upos == Upos::Adp && word.relation != Relation::CompoundPrt)
            || is_verb && heads[index].upos == Upos::Verb && !has_more(index) && has_more(index + 1)
    })
}

/// "Pain, heat or swelling in the leg". The last item may have no more phrases than its neighbour.
fn shares_phrase(heads: &[Word], items: &[Range<usize>]) -> bool {
    let last = heads.len() - 1;
    let opens_phrase = |word: &Word| {
        let is_example = word.is("such including") || word.relation == Relation::Fixed;
        let opens = matches!(word.relation, Relation::Case | Relation::Mark)
            && word.penn != Penn::Pos
            || matches!(word.relation, Relation::Acl | Relation::AclRelcl | Relation::Advcl)
            || word.relation == Relation::Advmod && word.head.is_some_and(|head| head < word.at)
            || matches!(word.relation, Relation::OblUnmarked | Relation::NmodUnmarked);
        opens && !is_example
    };
    let phrases = |index: usize| {
        let head = heads[index];
        outer(head.draft, head.at + 1..items[index].end).filter(opens_phrase)
    };
    let is_own = |word: &Word| {
        let noun = word.previous().filter(|own| own.is_noun());
        // An "of" deep inside the item belongs to the noun before it.
        noun.is_some_and(|own| own.lemma_is(RELATIONAL) || word.is("of") && own != heads[last])
    };
    let is_circumstance = |word: Word| {
        word.is("if unless when while until because after before during within without except")
    };
    // A purpose or a time may be that of every action.
    let has_clause = trailing(heads[last], &items[last]).any(|own| own.relation == Relation::Advcl);
    has_clause
        || phrases(last).filter(|word| !is_own(word)).count() > phrases(last - 1).count()
        || outer(heads[0].draft, heads[last].at..items[last].end).any(is_circumstance)
}

/// Whether the last item goes on past a comma, or into words that may speak of all the items.
pub(super) fn has_tail(draft: &Draft, item: Range<usize>) -> bool {
    let stays_inside = |mark: Word| {
        let phrase = mark.next().into_iter().flat_map(Word::lineage);
        let top = phrase.take_while(|word| word.extent().start > mark.at).last();
        mark.is(",")
            && top.is_some_and(|own| {
                (matches!(own.relation, Relation::Conj | Relation::Amod | Relation::Compound)
                    || own.is_year())
                    && own.head.is_some_and(|head| item.contains(&head))
                    || mark.before(|last| last.relation == Relation::Amod)
            })
    };
    let bracket = outer(draft, item.clone()).rfind(|word| word.is("("));
    let sums_up = bracket.is_some_and(|open| {
        let mut rest = draft.within(open.at..item.end);
        open.after(|word| word.is(SUMMING)) || rest.any(|word| word.is("collectively together"))
    });
    let is_blanket = |word: Word| {
        word.is(BLANKET_TERMS) && word.has_word(Relation::Case, "at in")
            || word.is("case event") && word.has_word(Relation::Det, "each any either")
    };
    sums_up
        || outer(draft, item.clone()).any(is_blanket)
        || outer(draft, item.clone()).any(|word| word.is_separator() && !stays_inside(word))
}
