//! Gives each of a subject's verb phrases its own sentence.
//!
//! before: The auditors have read the accounts and written to the trustees.
//! after:  The auditors have read the accounts. The auditors have written to the trustees.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::coordination::{Coordination, conjuncts_after, shares_copula};
use super::fronted;
use crate::context::Context;
use crate::draft::{Build, Number, Word};
use crate::lexicon::{HEDGES, NounClass};
use crate::plan::{Link, Plan, weakest};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference};

/// A shorter sentence is easier to read whole than with its subject said twice.
const SHORTEST_SENTENCE: usize = 12;
/// `standalone` wants one fact to a sentence, and accepts the repetition.
const SHORTEST_TO_STAND_ALONE: usize = 10;
const SHORTEST_PREDICATE: usize = 4;
/// Past tenses that are no participles.
const ONLY_PAST: &str = "arose ate became began bore broke came chose did drank drew drove fell flew \
    forgot gave went grew hid knew ran rang rode rose sang sank saw shook spoke stole swam swore \
    threw took tore was were withdrew woke wore wrote";

pub(super) fn propose<'d>(second: Word<'d>, context: &Context) -> Option<Plan<'d>> {
    let join = Coordination::ending_in(second)?;
    let first = join.first;
    if first.relation == Relation::Xcomp
        && first.is_introduced_by("to")
        && second.subject().is_none()
    {
        let confidence = weakest([second.confidence().powi(2), first.confidence()]);
        return Some(
            join.plan(Rule::Predicates, confidence, |build, end| {
                write_infinitive(&join, build, end)
            }),
        );
    }
    let is_finite = first.finite_verb().is_some() || first.is_imperative();
    if second.subject().is_some() || !is_finite || second.is_imperative() && !first.is_imperative()
    {
        return None;
    }
    let subject = first.subject().map_or(1.0, |subject| subject.head_confidence);
    let verb = second.verbs().next().map_or(1.0, |verb| verb.tag_confidence);
    let confidence = weakest([subject, verb, second.confidence()]);
    Some(join.plan(Rule::Predicates, confidence, |build, end| write(&join, build, end, context)))
}

fn write(
    join: &Coordination,
    build: &mut Build,
    end: usize,
    context: &Context,
) -> Result<(), Reason> {
    let (first, second) = (join.first, join.second);
    let draft = first.draft;
    check_shape(join)?;
    check_worth(join, end)?;

    let Some(subject) = first.subject() else {
        refuse(!second.is_imperative(), Reason::Incomplete)?;
        build.copy(join.rest.start..end);
        return Ok(());
    };
    refuse(subject.relation.universal() != "nsubj" || subject.at > first.at, Reason::NoShortName)?;
    let shared = shared_verbs(first, second)?;
    refuse(!first.agrees_with(second) && !subject.is("i"), Reason::UnclearReach)?;

    let core = core_start(second).max(join.rest.start);
    build.copy(join.rest.start..core);
    subject_again(first, second, subject, context)?.write_as(build, Relation::Nsubj, second);
    let is_hedged = second.modal().is_some()
        || second.children_before().any(|child| {
            child.relation == Relation::Advmod
                && !child.is("also then later")
                && (shared.is_empty() || child.is(HEDGES) || child.is("always never not"))
        });
    // After a verb that the second does not share, as in "is usually mild", a hedge is the first's own.
    let is_own = |hedge: &Word| {
        shared.is_empty()
            && (first.has_child(Relation::Cop) || hedge.is("mostly"))
            && first.finite_verb().is_some_and(|verb| verb.at < hedge.at)
    };
    let hedges = first.children_before().filter(|child| {
        child.at > subject.at
            && child.is(HEDGES)
            && join.link == Link::And
            && !is_hedged
            && !is_own(child)
    });
    // An adverb goes after the first auxiliary, so only a shared one can come before it.
    let own_auxiliary = second.verbs().next().filter(|verb| verb.is_auxiliary());
    let split = match own_auxiliary {
        Some(auxiliary) if shared.is_empty() => auxiliary.at + 1,
        _ => core,
    };
    for &verb in shared.iter().take(1) {
        build.word(verb);
    }
    let adverbs = draft.within(core..second.at).take_while(|word| word.is("also then later thus"));
    let split = split.max(core + adverbs.count());
    build.copy(core..split);
    // Without it, "this" would seem to be something new, and a period would seem over.
    let keeps_frame = subject.is("this")
        || fronted::adjuncts(first).any(fronted::is_period)
            && core == join.rest.start
            && !second.phrase().any(|own| own.is_year() || own.is("also later then"));
    if keeps_frame
        && join.link == Link::And
        && split == core + usize::from(own_auxiliary.is_some() && shared.is_empty())
        && !second.has_child(Relation::Advmod)
    {
        build.insert("also", Relation::Advmod);
    }
    for word in hedges.chain(shared.iter().skip(1).copied()) {
        build.word(word);
    }
    build.copy(split..end);
    Ok(())
}

/// Checks that the two really are whole verb phrases with one subject.
fn check_shape(join: &Coordination) -> Result<(), Reason> {
    let (first, second) = (join.first, join.second);
    let is_joined = !matches!(join.link, Link::Pause | Link::Splice);
    refuse(!is_joined || second.subordinator().is_some(), Reason::Incomplete)?;
    let earlier = first.children_after().take_while(|&child| child != second);
    // With nothing after it, the first verb shares what follows the second.
    let is_bare = earlier.clone().all(|own| own.relation == Relation::Conj)
        && !first.has_child(Relation::Ccomp);
    let starts_afresh =
        join.link == Link::But && second.finite_verb().is_some_and(Word::is_auxiliary);
    let shares_rest =
        is_bare && !starts_afresh && (first.upos == Upos::Verb || !second.is_predicate());
    refuse(shares_rest || first.has_child(Relation::Expl), Reason::Ellipsis)?;
    let is_other_clause = |own: Word| {
        matches!(own.relation, Relation::Conj | Relation::Parataxis) && own.subject().is_some()
    };
    refuse(earlier.clone().any(is_other_clause), Reason::UnclearReach)?;
    // A new clause's subject, misread as the last object, leaves its verb looking like a predicate.
    let last_object = earlier.last().filter(|own| own.relation != Relation::Conj);
    let ends_in_and = last_object.is_some_and(|own| own.phrase().any(|word| word.is("and")));
    refuse(ends_in_and && !second.has_child(Relation::Cc), Reason::UnclearReach)?;
    // Before the verb, these show that it has a subject of its own.
    let is_opening = |own: Word| {
        own.is("there here")
            || own.is_noun() && !own.has_child(Relation::Case) && own.class() != NounClass::Time
            || own.is_share() && !own.has_child(Relation::Case) && own.upos != Upos::Adv
    };
    let is_inverted = second.verbs().next().is_some_and(|verb| {
        verb.lemma_is("be come exist lie stand")
            && verb.before(|last| last.is_noun() || last.upos == Upos::Pron)
            && (verb == second || verb.relation == Relation::Cop)
    });
    // With no comma after it, an opening clause may have swallowed the subject.
    let is_unclosed = |own: Word| {
        own.is_clause() && !own.draft.get(own.extent().end).is_some_and(|next| next.is_separator())
    };
    refuse(second.children_before().any(is_unclosed), Reason::UnclearReach)?;
    refuse(is_inverted || second.children_before().any(is_opening), Reason::UnclearReach)?;
    refuse(second.children_before().any(|own| own.is("both all each either")), Reason::Quantifier)
}

/// In "plans to do A and to do B", the repeated frame supplies the subject and the "to".
fn write_infinitive(join: &Coordination, build: &mut Build, end: usize) -> Result<(), Reason> {
    let (first, second) = (join.first, join.second);
    let is_infinitive = |verb: Word| verb.verbs().next().is_some_and(|own| own.penn == Penn::Vb);
    refuse(
        !is_infinitive(first) || !is_infinitive(second) || join.link != Link::And,
        Reason::Ellipsis,
    )?;
    refuse(first.children_after().next() == Some(second), Reason::Ellipsis)?;
    refuse(first.draft.count(join.rest.start..end) < SHORTEST_PREDICATE + 2, Reason::Choppy)?;
    let is_plain = second
        .children_before()
        .all(|own| own.relation == Relation::Cc || own.is("to") || own.is_auxiliary());
    refuse(!is_plain, Reason::SharedModifier)?;
    build.copy(join.rest.start..end);
    Ok(())
}

fn check_worth(join: &Coordination, end: usize) -> Result<(), Reason> {
    let (first, second) = (join.first, join.second);
    let draft = first.draft;
    let verb = first.verbs().last().map_or(first.at, |verb| verb.at);
    let first_length = draft.count(verb..second.extent().start);
    let next = conjuncts_after(first, second).next();
    let is_brief_item = next.is_some() && second.word_count() < SHORTEST_PREDICATE;
    let is_relief = first.has_child(Relation::Cop)
        && second.finite_verb().is_some()
        && draft.word_count() >= 2 * SHORTEST_SENTENCE;
    let is_brief = first_length < 3 && !is_relief && draft.count(0..second.extent().start) < 8
        || first.is_noun() && first_length < 6 && !second.is_predicate()
        || draft.count(join.rest.start..end)
            < SHORTEST_PREDICATE - usize::from(join.link == Link::But);
    let length = draft.word_count();
    let shortest = if draft.stands_alone { SHORTEST_TO_STAND_ALONE } else { SHORTEST_SENTENCE };
    refuse(length < shortest || is_brief || is_brief_item, Reason::Choppy)
}

/// Where the subject goes: after any phrase that the conjunct puts before its verb.
fn core_start(second: Word) -> usize {
    let Some(verb) = second.verbs().next().map(|verb| verb.at) else { return 0 };
    let fronted = second.children_before().rfind(|child| {
        let is_set_off = second.draft.get(child.extent().end).is_some_and(|next| next.is(","));
        child.at < verb
            && child.relation != Relation::Cc
            && (child.relation != Relation::Advmod || is_set_off || child.word_count() > 1)
    });
    let Some(end) = fronted.map(|child| child.extent().end) else { return 0 };
    end + usize::from(second.draft.get(end).is_some_and(|next| next.is(",")))
}

/// The first conjunct's auxiliaries, as far as the one that the second's verb form needs.
fn shared_verbs<'d>(first: Word<'d>, second: Word<'d>) -> Result<Vec<Word<'d>>, Reason> {
    let own = second.verbs().next().unwrap_or(second);
    let mut verbs: Vec<Word> = first.verbs().filter(|verb| verb.is_auxiliary()).collect();
    // After a plain present, a bare verb is another one, whatever its tag.
    if own.penn == Penn::Vb && first.penn == Penn::Vbp {
        return Ok(Vec::new());
    }
    if second.finite_verb().is_some() {
        // "Was seized and moved" may hold a past tense or a second participle.
        let is_passive =
            first.has_child(Relation::AuxPass) || verbs.iter().any(|v| v.lemma_is("have"));
        let could_be_participle = own == second && own.penn == Penn::Vbd && !own.is(ONLY_PAST);
        // An object rules out a passive, but not a perfect.
        let is_sure = first.has_child(Relation::AuxPass)
            && (own.tag_confidence > 0.99 || second.has_child(Relation::Obj))
            || second.has_word(Relation::Cc, "but") && own.tag_confidence > 0.99;
        refuse(is_passive && could_be_participle && !is_sure, Reason::UnclearTense)?;
        let is_mistagged =
            own.penn == Penn::Vbd && (own.lower.ends_with("wn") || own.lower.ends_with("rn"));
        refuse(is_mistagged, Reason::UnclearTense)?;
        refuse(
            first.modal().is_some() && own == second && own.penn == Penn::Vbp,
            Reason::UnclearTense,
        )?;
        return Ok(Vec::new());
    }
    let is_passive = own.has("Voice=Pass") && !second.has_child(Relation::Obj);
    let governs = |verb: &Word| match own.penn {
        _ if shares_copula(first, second) => verb.relation == Relation::Cop,
        Penn::Vb => verb.penn == Penn::Md,
        Penn::Vbn if is_passive => verb.relation != Relation::Aux,
        Penn::Vbn => verb.lemma_is("have"),
        Penn::Vbg => verb.lemma_is("be") && first.penn == Penn::Vbg,
        _ => false,
    };
    let last = verbs.iter().position(governs).ok_or(Reason::UnclearTense)?;
    verbs.truncate(last + 1);
    let is_clitic = verbs[0].is_glued() || verbs[0].is("ca wo sha");
    let interrupted = first.children_before().any(|child| {
        child.at > verbs[0].at && matches!(child.relation.universal(), "obl" | "advcl")
    });
    // In "They can last, and usually go", it may be a plain present.
    let is_plural = first.subject().is_some_and(|own| own.number() == Number::Plural);
    refuse(
        own.penn == Penn::Vb && is_plural && second.children_before().any(|own| own.is(HEDGES)),
        Reason::UnclearTense,
    )?;
    // In "could have won and put", the second verb may be a participle too.
    refuse(
        own.penn == Penn::Vb && first.penn == Penn::Vbn && !first.has_child(Relation::AuxPass)
            || own.is("have")
                && own.is_auxiliary()
                && own.penn == Penn::Vb
                && first.penn == Penn::Vb,
        Reason::UnclearTense,
    )?;
    refuse(first.is_negated(), Reason::Negation)?;
    // "Would rather" and "might as well" are not "would" and "might".
    let is_idiom = verbs[0].after(|next| next.is("as better just rather sooner"));
    refuse(is_idiom && (verbs[0].penn == Penn::Md || verbs[0].is("had")), Reason::SharedModifier)?;
    refuse(interrupted, Reason::SharedModifier)?;
    refuse(is_clitic && !verbs[0].before(|word| word.upos == Upos::Pron), Reason::Ellipsis)?;
    Ok(verbs)
}

/// The subject of `first`, as it is said again before `second`.
pub(super) fn subject_again<'d>(
    first: Word<'d>,
    second: Word<'d>,
    subject: Word<'d>,
    context: &Context,
) -> Result<Reference<'d>, Reason> {
    // With no comma after it, the name in "A farmer's son, Tom Lee left" is the real subject.
    let is_unclosed = |name: &Word| {
        name.is_name()
            && name.opener().is_some_and(|mark| mark.is(","))
            && name.draft.get(name.extent().end).is_some_and(|next| next.is_word())
    };
    let subject = subject
        .phrase()
        .filter(|own| own.relation == Relation::Appos)
        .find(is_unclosed)
        .unwrap_or(subject);
    let bare = if first.is_past() { Bare::Particular } else { Bare::Kind };
    if subject.is("this") && !subject.draft.stands_alone {
        return Ok(Reference::Pronoun("it"));
    }
    let between = subject.extent().end..second.extent().start;
    if let Some(pronoun) = Reference::to_person(subject, between, context) {
        return Ok(pronoun);
    }
    let phrase = Reference::to_subject(subject, bare);
    // A pronoun is certain where no object, and for "they" no other plural, could claim it.
    let number = subject.number();
    let is_rival = |word: Word| {
        word.is_noun()
            && word.number() == number
            && (number == Number::Plural || word.relation == Relation::Obj)
    };
    let is_certain = first.is_root()
        && first.agreement().is_none_or(|agreed| agreed == number)
        && !subject.draft.within(subject.extent().end..second.at).any(is_rival);
    let is_repeat = !subject.draft.rules.is_empty() && subject.draft.rules != [Rule::Clauses];
    let is_wordy = phrase
        .as_ref()
        .is_ok_and(|phrase| phrase.word_count() > 4 || phrase.is_pointing() || is_repeat);
    if let Some(pronoun) = Reference::pronoun_for(subject).filter(|_| is_certain && is_wordy) {
        return Ok(pronoun);
    }
    // "A stroke" in a general truth is any stroke, and "the stroke" would be one in particular.
    let is_general = subject.is_indefinite()
        && first.has_child(Relation::Cop)
        && !first.is_past()
        && first.is_noun()
        && subject.class() != NounClass::Person;
    if is_general && first.is_root() { Ok(Reference::Pronoun("it")) } else { phrase }
}
