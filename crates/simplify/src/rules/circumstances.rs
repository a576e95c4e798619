//! In a long sentence, parts a phrase of time, cause, purpose or means from the main clause.
//!
//! before: After selling the farm in the spring, the family moved to the coast.
//! after:  The family sold the farm in the spring. Then the family moved to the coast.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::LONG_SENTENCE;
use super::adverbials::{is_state, this_is, write_reordered};
use super::finite::write_finite;
use crate::context::Context;
use crate::draft::{Build, Draft, Tense, Word};
use crate::lexicon::{HEDGES, NounClass, THIRD_PERSON};
use crate::plan::{Cut, Plan};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference};

/// These rewrites add words, which pays only with two sizeable parts.
const SHORTEST_PART: usize = 7;
/// Verbs whose "to" completes them, and gives no purpose.
const TAKES_INFINITIVE: &str = "allow authorise authorize call choose come design do enable go \
    intend make need require say serve spend take try use vote work";

/// Verbs whose "as" completes them.
const TAKES_AS: &str = "act begin come consider describe emerge function include intend interpret \
    mean present regard see serve start treat understand view";
/// What is done "before" a court or a crowd is done in front of it.
const APPEARING: &str = "appear argue bring come go kneel lay perform place plead play present \
    put sing speak stand testify";
/// Nouns that give a reason, as in "in an effort to" and "as a result of".
const MOTIVES: &str =
    "aim attempt bid effort goal hope intention part preparation protest response result";

pub(super) fn propose<'d>(phrase: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let main = phrase.parent().filter(|main| main.is_predicate())?;
    if !matches!(phrase.relation, Relation::Obl | Relation::Advcl) {
        return None;
    }
    let (draft, extent) = (main.draft, phrase.extent());
    let length = phrase.word_count();
    let shorter = length.min(draft.word_count() - length);
    let is_worth = draft.word_count() >= LONG_SENTENCE && shorter + 1 >= SHORTEST_PART;
    if !(is_worth || phrase.first_word().is("having") && shorter >= 5) {
        return None;
    }
    let sentences = if extent.start == 0 {
        opening(main, phrase).or_else(|| opening_phrase(main, phrase))?
    } else if extent.end == draft.len() && shorter >= SHORTEST_PART && !phrase.is_clause() {
        closing(main, phrase)?.map(|second| vec![draft.up_to(extent.start), second])
    } else {
        return None;
    };
    let cut = Cut::Comment { main, comment: phrase };
    Some(Plan { rule: Rule::Adverbials, extent, cut, confidence: phrase.confidence(), sentences })
}

/// One past event and then another: "After ..." and "Having ...".
fn opening(main: Word, phrase: Word) -> Option<Result<Vec<Draft>, Reason>> {
    let (draft, marker, end) = (main.draft, phrase.first_word(), phrase.extent().end);
    let is_event = |clause: Word| {
        clause.is_past() && clause.upos == Upos::Verb && !is_state(clause) && !clause.is_negated()
    };
    let is_gerund = phrase.subject().is_none() && phrase.verbs().next()?.penn == Penn::Vbg;
    let is_earlier =
        if is_gerund { marker.is("after having") } else { marker.is("after") && is_event(phrase) };
    if !is_earlier || !main.is_root() || !is_event(main) || !draft.get(end)?.is(",") {
        return None;
    }
    let sentences = || {
        // "After it rained, they always stayed in" is a rule, not two events.
        let is_habit =
            draft.words().any(|word| word.is(HEDGES) || word.is("always would ever never"));
        refuse(is_habit, Reason::UnclearRelation)?;
        refuse(main.has_word(Relation::Aux, "had"), Reason::UnclearTense)?;
        let subject = main.subject().filter(|subject| subject.extent().start == end + 1);
        let subject = subject.filter(|subject| subject.at < main.at).ok_or(Reason::Order)?;
        refuse(subject.is_quantified() || subject.is_share(), Reason::Quantifier)?;
        let mut second = Build::new(draft);
        second.insert("then", Relation::Advmod);
        if !is_gerund {
            return write_reordered(main, phrase, marker, second);
        }
        let is_name = subject.is_definite() && !subject.is("it") && subject.word_count() <= 5;
        refuse(!is_name, Reason::NoShortName)?;
        refuse(marker.is("having") && marker == phrase, Reason::UnclearRelation)?;
        let mut first = Build::new(draft);
        first.copy(subject.extent()).attach(subject, phrase, Relation::Nsubj);
        let words = usize::from(marker.is("after"))..end;
        write_finite(&mut first, phrase, words, Tense::Past.into(), subject.number())?;
        Reference::to_subject(subject, Bare::Particular)?.write_as(
            &mut second,
            subject.relation,
            main,
        );
        Ok(vec![first.finish(phrase), second.copy(subject.extent().end..draft.len()).finish(main)])
    };
    Some(sentences())
}

/// A cause, or the date or aim of a past event. "Despite A, B" becomes "B. This was despite A."
fn opening_phrase(main: Word, phrase: Word) -> Option<Result<Vec<Draft>, Reason>> {
    let (draft, end) = (main.draft, phrase.extent().end);
    if !main.is_root()
        || !main.is_clause()
        || phrase.is_clause()
        || !is_cause(phrase.first_word())
            && !(main.is_past() && (is_date(phrase) || is_aim(phrase)))
        || !draft.get(end)?.is(",")
    {
        return None;
    }
    let sentences = || {
        // What follows may lean on the phrase, and the phrase on the sentence before.
        let leans = |word: Word| {
            word.is("this these such that those")
                && word.upos != Upos::Sconj
                && word.penn != Penn::Wdt
        };
        let needs_phrase =
            draft.within(end..draft.len()).any(|word| word.is(THIRD_PERSON) && word.at < main.at);
        refuse(draft.words().any(leans) || needs_phrase, Reason::Pronoun)?;
        refuse(
            main.has_child(Relation::Conj)
                || !is_cause(phrase.first_word())
                    && main
                        .children_after()
                        .any(|own| own.is_clause() || own.is_introduced_by("after before until"))
                || main.has_child(Relation::Ccomp)
                || main.has_child(Relation::Parataxis),
            Reason::UnclearReach,
        )?;
        let mut second = Build::new(draft);
        let be = this_is(&mut second, main);
        second.copy(0..end).attach(phrase, be, phrase.relation);
        Ok(vec![Build::new(draft).copy(end + 1..draft.len()).finish(main), second.finish(be)])
    };
    Some(sentences())
}

fn is_cause(marker: Word) -> bool {
    marker.is("because despite")
        || marker.is("in") && marker.after(|next| next.is("spite"))
        || marker.is("due owing thanks") && marker.after(|next| next.is("to"))
}

/// "In the last week of the war", and "at the end of the season".
fn is_date(phrase: Word) -> bool {
    let is_time =
        phrase.class() == NounClass::Time || phrase.is_year() || phrase.is("aftermath wake");
    phrase.relation == Relation::Obl
        && phrase.first_word().relation == Relation::Case
        && (is_time && phrase.first_word().is("at in on") || phrase.first_word().is("during"))
        && !phrase.is("moment time times")
}

fn is_aim(phrase: Word) -> bool {
    let first = phrase.first_word();
    first.is("in") && first.after(|next| next.is("order"))
}

/// The new sentence for a closing phrase.
fn closing(main: Word, phrase: Word) -> Option<Result<Draft, Reason>> {
    let is_marker = |own: &Word| matches!(own.relation, Relation::Case | Relation::Mark);
    let marker = phrase.children_before().find(is_marker)?;
    let (extent, is_gerund) =
        (phrase.extent(), phrase.penn == Penn::Vbg && phrase.subject().is_none());
    let is_purpose = is_aim(phrase)
        || marker.is("to")
            && phrase.penn == Penn::Vb
            && phrase.confidence() > 0.9
            && main.upos == Upos::Verb
            && !main.lemma_is(TAKES_INFINITIVE)
            && marker == phrase.first_word()
            && main
                .subject()
                .is_some_and(|own| own.can_act() || own.relation == Relation::NsubjPass)
            && !phrase.lemma_is("be become clinch finish find give pick reach score see take win");
    let is_purpose = is_purpose
        || marker.is("in as with")
            && phrase.is(MOTIVES)
            && !(marker.is("as") && main.lemma_is(TAKES_AS))
            && !phrase.has_word(Relation::Det, "the")
            && !phrase.has_child(Relation::Amod)
            && phrase.relation == Relation::Obl;
    let has_happened = main.is_past() || main.has_word(Relation::Aux, "has have");
    let is_dated = marker.is("after before during") && phrase.is_noun() && !phrase.is_predicate();
    let is_in_front = marker.is("before") && (main.lemma_is(APPEARING) || phrase.can_act());
    let is_dated = is_dated
        && !is_in_front
        && !marker.before(|last| last.class() == NounClass::Time && last.is_noun());
    let is_earlier = (marker.is("after") && is_gerund || is_dated) && has_happened
        || is_date(phrase) && main.is_past();
    // "The end came" needs its date, and "in May, and in Paris" tells of two events.
    let is_needed = main.children_after().next() == Some(phrase);
    let goes_on = phrase.children_after().any(|own| own.opener().is_some());
    let is_earlier = is_earlier && !(phrase.is_noun() && (is_needed || goes_on));
    let mut build = Build::new(main.draft);
    if is_cause(marker) || is_purpose || is_earlier {
        // What may or must be done for a purpose may not be allowed for any other.
        let has_other = main.children().any(|own| own != phrase && own.is_introduced_by("to in"));
        if is_purpose && (main.modal().is_some() || main.is_imperative() || has_other) {
            return Some(Err(Reason::Condition));
        }
        let be = this_is(&mut build, main);
        return Some(Ok(build.copy(extent).attach(phrase, be, phrase.relation).finish(be)));
    }
    if !is_gerund || !marker.is("by before") || marker != phrase.first_word() {
        return None;
    }
    let agent = main.subject().filter(|agent| agent.relation == Relation::Nsubj)?;
    let modal = main.modal().filter(|own| {
        own.is("can will")
            && main.verbs().count() == 2
            && !own.is_glued()
            && main.upos == Upos::Verb
    });
    let is_simple = main.finite_verb() == Some(main) && !is_state(main) || modal.is_some();
    if !is_simple || marker.is("before") && !(main.is_past() && agent.can_act()) {
        return None;
    }
    let mut sentence = || {
        refuse(agent.is_share() || agent.is_quantified(), Reason::Quantifier)?;
        let subject = Reference::to_subject(agent, Bare::Particular)?;
        if marker.is("before") {
            subject.write_as(&mut build, Relation::Nsubj, phrase);
            build.insert("then", Relation::Advmod);
            write_finite(
                &mut build,
                phrase,
                marker.at + 1..extent.end,
                Tense::Past.into(),
                agent.number(),
            )?;
            return Ok(build.finish(phrase));
        }
        let subject = subject.write(&mut build);
        if let Some(modal) = modal {
            build.word(modal);
        }
        let form = match main.penn {
            Penn::Vbd => "did",
            Penn::Vbz => "does",
            _ => "do",
        };
        let verb = build.add(form, Relation::Root);
        build.attach(subject, verb, Relation::Nsubj).insert("this", Relation::Obj);
        Ok(build.copy(extent.clone()).finish(verb))
    };
    Some(sentence())
}
