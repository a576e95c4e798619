//! In a long sentence, says the verb again for the later part of a long object.
//!
//! before: The clinic offers free tests for the under-fives and a helpline for their parents.
//! after:  The clinic offers free tests for the under-fives. It also offers a helpline for ...

use plainly_text::{Penn, Relation, Rule, Upos};

use super::LONG_SENTENCE;
use super::fronted;
use super::predicates::subject_again;
use crate::context::Context;
use crate::draft::{Build, Draft, Word};
use crate::lexicon::HEDGES;
use crate::plan::{Cut, Link, Plan, weakest};
use crate::reason::{Reason, refuse};

const SHORTEST_PART: usize = 6;
/// The most words between the subject and the object, all of which are said again.
const LONGEST_FRAME: usize = 6;
/// Verbs that say something of their objects together, and not of each.
const COLLECTIVE: &str = "alternate balance be blend bridge call combine compare compose comprise \
    confuse connect consist constitute contrast define differentiate distinguish divide equal \
    exceed face integrate keep leave join link match mean merge mix name outnumber pair reconcile represent \
    say separate share span split total unite weigh";

pub(super) fn propose<'d>(first: Word<'d>, context: &Context) -> Option<Plan<'d>> {
    let draft = first.draft;
    let verb = first.parent().filter(|verb| verb.at < first.at && verb.upos == Upos::Verb)?;
    let main = if verb.relation == Relation::Xcomp { verb.parent()? } else { verb };
    let is_object = matches!(first.relation, Relation::Obj | Relation::Obl) && first.is_noun();
    if !is_object
        || !main.is_root()
        || !main.is_clause()
        || first.extent().end != draft.len()
        || draft.word_count() < LONG_SENTENCE
    {
        return None;
    }
    let items: Vec<Word> = [first].into_iter().chain(first.conjuncts()).collect();
    let conjunction = items.last()?.child(Relation::Cc).filter(|own| own.is("and as"))?;
    let sizes = |item: &Word| {
        let start = item.extent().start;
        (draft.count(verb.at + 1..start), draft.count(words_start(*item)..draft.len()))
    };
    // "As well as" marks where the writer would cut.
    let rank = |&place: &usize| {
        let (before, after) = sizes(&items[place]);
        (!items[place].has_word(Relation::Cc, "as"), before.abs_diff(after))
    };
    let place = (1..items.len()).min_by_key(rank)?;
    let (before, after) = sizes(&items[place]);
    if before.min(after) + usize::from(conjunction.is("as")) < SHORTEST_PART {
        return None;
    }
    let series = Series { main, verb, items: &items, place };
    Some(Plan {
        rule: Rule::Predicates,
        extent: items[place].extent().start..draft.len(),
        cut: Cut::Series { main, item: items[place] },
        confidence: weakest(items.iter().map(|item| item.confidence())),
        sentences: series.check().and_then(|()| Ok(vec![series.front(), series.back(context)?])),
    })
}

/// Where an item starts, after its conjunction.
fn words_start(item: Word) -> usize {
    item.child(Relation::Cc).map_or(item.extent().start, |conjunction| conjunction.extent().end)
}

struct Series<'s, 'd> {
    main: Word<'d>,
    /// The main verb, or its infinitive.
    verb: Word<'d>,
    items: &'s [Word<'d>],
    /// The first item of the new sentence.
    place: usize,
}

impl Series<'_, '_> {
    fn check(&self) -> Result<(), Reason> {
        let Self { main, verb, items, place } = *self;
        let (first, last) = (items[0], items[items.len() - 1]);
        let is_paired = first
            .has_word(Relation::Case, "after between among amongst into than versus")
            || first.has_child(Relation::CcPreconj);
        refuse(verb.lemma_is(COLLECTIVE) || is_paired, Reason::Pairing)?;
        refuse(
            items.iter().any(|item| item.has_word(Relation::Cc, "or nor but")),
            Reason::Disjunction,
        )?;
        refuse(
            items.iter().any(|item| item.is_predicate() || item.has_child(Relation::Orphan)),
            Reason::Ellipsis,
        )?;
        refuse(
            place == 1 && first.children_after().any(|own| own.relation == Relation::Appos),
            Reason::MayBeList,
        )?;
        // A comma inside the last item to stay shows a series whose end has been misread.
        let previous = items[place - 1];
        let is_open = |word: Word| {
            word.relation == Relation::Conj
                && word != previous
                && !word.has_child(Relation::Cc)
                && word.parent().is_some_and(|head| {
                    head.at >= previous.at
                        && head.conjuncts().rfind(|own| own.at < items[place].at) == Some(word)
                })
        };
        let has_open_series =
            previous.draft.within(previous.at..items[place].extent().start).any(is_open);
        refuse(
            has_open_series
                || items[place].opener().is_some_and(|mark| mark.is_glued() && mark.is_dash()),
            Reason::MayBeList,
        )?;
        let is_joined_early = |item: &Word| item.has_child(Relation::Cc) && *item != last;
        refuse(
            !last.has_word(Relation::Cc, "as") && items.iter().any(is_joined_early),
            Reason::MayBeList,
        )?;
        refuse(
            main.has_child(Relation::Conj) || first.children_after().any(|own| own.at > last.at),
            Reason::SharedModifier,
        )?;
        // In "pain and swelling in the joints", the last item's phrase is everyone's.
        let is_bare = |item: &Word| item.children_after().all(|own| own.relation == Relation::Conj);
        let is_long_list = items.len() > 3 && last.opener().is_some();
        let shares_ending = !is_bare(&last) && items[..place].iter().all(is_bare);
        refuse(
            shares_ending && !is_long_list && !last.has_word(Relation::Cc, "as"),
            Reason::SharedModifier,
        )?;
        // In "its staff, buildings and vans", so is the first item's determiner.
        let is_determined =
            |item: Word| item.has_child(Relation::Det) || item.has_child(Relation::NmodPoss);
        let is_shared = is_determined(first)
            && !first.is_indefinite()
            && !items[1].is_name()
            && !is_determined(items[1]);
        refuse(is_shared && is_bare(&first), Reason::SharedModifier)
    }

    fn front(&self) -> Draft {
        let Self { main, items, place, .. } = *self;
        let (previous, end) = (items[place - 1], items[place].extent().start);
        let mut build = Build::new(main.draft);
        if place == 1 || previous.has_child(Relation::Cc) {
            return build.copy(0..end).finish(main);
        }
        let start = previous.extent().start;
        let keeps_comma = place > 2 && items[items.len() - 1].opener().is_some()
            || previous.opener().is_some_and(|mark| mark.is(";"))
            || items[place - 2].children_after().any(|own| own.relation != Relation::Conj);
        let and = build
            .copy(0..start - usize::from(!keeps_comma && previous.opener().is_some()))
            .add("and", Relation::Cc);
        build.attach(and, previous, Relation::Cc).copy(start..end).finish(main)
    }

    fn back(&self, context: &Context) -> Result<Draft, Reason> {
        let Self { main, verb, items, place } = *self;
        let (draft, first, next) = (main.draft, items[0], items[place]);
        let subject =
            main.subject().filter(|own| own.at < main.at && own.relation.universal() == "nsubj");
        let subject = subject.ok_or(Reason::NoShortName)?;
        let preposition = first
            .children()
            .rfind(|own| own.relation == Relation::Case && !next.has_child(Relation::Case));
        let frame =
            subject.extent().end..preposition.map_or(first.extent().start, |own| own.extent().end);
        let is_cluttered =
            draft.within(frame.clone()).any(|word| word.is_punctuation() || word.is_noun());
        refuse(is_cluttered || draft.count(frame.clone()) > LONGEST_FRAME, Reason::Choppy)?;
        refuse(draft.within(frame.clone()).any(|word| word.is("also both only")), Reason::Focus)?;
        refuse(!fronted::shared(main, next, Link::And)?.is_empty(), Reason::SharedModifier)?;

        let mut build = Build::new(draft);
        subject_again(main, next, subject, context)?.write_as(&mut build, subject.relation, main);
        let helper = main.verbs().next().filter(|own| own.is_auxiliary());
        let also = helper.map_or(frame.start, |own| own.at + 1);
        refuse(
            also < frame.start
                || draft.get(also).is_some_and(|own| own.is_glued() && !own.is(HEDGES)),
            Reason::Ellipsis,
        )?;
        build.repeat(frame.start..also).insert("also", Relation::Advmod).repeat(also..frame.end);
        build.copy(words_start(next)..draft.len()).replace(first, next).attach(
            next,
            verb,
            first.relation,
        );
        // What is left of "A, B, and C" is "B and C".
        if let [_, last] = items[place..]
            && next.children_after().next().is_none()
            && let Some(comma) = last.opener().filter(|mark| mark.penn == Penn::Comma)
        {
            build.omit(comma);
        }
        Ok(build.finish(main))
    }
}
