//! Gives a participle or adjective that describes a noun its own sentence.
//!
//! before: Built in 1862, the house is now a library.
//! after:  The house was built in 1862. The house is now a library.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::aside::Aside;
use super::finite::{EVENTS, is_bare_participle, passive_tense, write_finite};
use crate::context::Context;
use crate::draft::{Build, Draft, Tense, Word};
use crate::plan::{Cut, Plan, weakest};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference, noun_phrase};

/// Verbs whose "-ing" form, after a noun, tells of a lasting state.
const DESCRIBING: &str = "affect belong comprise consist contain cover date extend feature \
    involve lie live measure play range represent serve span specialise specialize star stretch \
    total weigh work";

/// Opening words that give the reason for what follows, which two sentences would lose.
const PROMPTING: &str = "afraid anxious asked desperate eager pressed questioned unable unwilling";

pub(super) fn propose<'d>(verb: Word<'d>, context: &Context) -> Option<Plan<'d>> {
    let head = verb.parent()?;
    let is_adjective = verb.upos == Upos::Adj
        && verb.verbs().next().is_none()
        && verb.subject().is_none()
        && verb.subordinator().is_none()
        && !verb.is(
            "such due prior subject regardless pursuant contrary likely independent irrespective",
        )
        && !verb.has_child(Relation::Case);
    let modifies = matches!(verb.relation, Relation::Acl | Relation::Advcl | Relation::Amod)
        || verb.relation == Relation::Parataxis && verb.is("born");
    if !modifies || !is_bare_participle(verb) && !is_adjective {
        return None;
    }
    let main = if head.is_subject() { head.parent()? } else { head };
    let subject = main.subject().filter(|subject| subject.at < main.at);
    let after_subject = subject.filter(|subject| subject.at < verb.at && verb.at < main.at);
    let (host, sentences) = if verb.at > head.at && verb.relation != Relation::Advcl {
        (head, after_noun(head, &Aside::of(verb)?, context))
    } else if let Some(subject) = after_subject.filter(|_| verb.relation == Relation::Advcl) {
        (subject, after_noun(subject, &Aside::of(verb)?, context))
    } else {
        let subject = subject.filter(|subject| verb.at < subject.at)?;
        let comma = verb.draft.get(verb.extent().end).filter(|next| next.is(","))?;
        (subject, fronted(verb, comma, subject, main, context)?)
    };
    // Whether it hangs on the subject or on the verb, a phrase before both describes the subject.
    let attachment = if verb.at < main.at && host.is_subject() {
        1.0
    } else {
        // A participle agrees with nothing, so only the parser can tell nested nouns apart.
        let ends_here = |word: &Word| {
            word.is_noun()
                && word.at < verb.at
                && word.relation != Relation::Flat
                && word.extent().end + 1 >= verb.extent().start
        };
        let nouns = verb
            .draft
            .get(verb.extent().start.saturating_sub(2))?
            .lineage()
            .filter(ends_here)
            .count();
        verb.confidence().powi(if nouns > 1 { 8 } else { 1 })
    };
    Some(Plan {
        rule: Rule::Participles,
        extent: verb.extent(),
        cut: Cut::Aside { host, aside: verb },
        confidence: weakest([attachment, verb.tag_confidence, host.head_confidence.sqrt()]),
        sentences,
    })
}

/// The phrase with a subject, and with the tense that it has beside `clause`.
pub(super) fn write(
    verb: Word,
    subject: &Reference,
    host: Word,
    clause: Word,
) -> Result<Draft, Reason> {
    refuse(verb.word_count() < 3 + usize::from(verb.upos == Upos::Adj), Reason::Choppy)?;
    // "Born 1950 - 1995" is a whole life, and "b." is no verb to build on.
    let is_life = verb.is("born") && verb.phrase().any(|word| word.is_dash() || word.is("- died"));
    refuse(is_life || verb.form.ends_with('.'), Reason::UnclearRelation)?;
    let is_fronted =
        |child: Word| child.relation != Relation::Advmod || child.is("as so too not however how");
    refuse(verb.children_before().any(is_fronted), Reason::UnclearRelation)?;
    let mut build = Build::new(verb.draft);
    if verb.penn == Penn::Vbg {
        let is_done = clause.is_past() && host.is_subject() && clause.modal().is_none();
        refuse(!verb.lemma_is(DESCRIBING) && !is_done, Reason::UnclearRelation)?;
        subject.write_as(&mut build, Relation::Nsubj, verb);
        write_finite(&mut build, verb, verb.extent(), clause.tense().into(), host.number())?;
    } else {
        let is_verb = verb.upos == Upos::Verb;
        let tense = if is_verb || verb.has_word(Relation::Advmod, "now") {
            passive_tense(verb, clause)?
        } else {
            clause.tense()
        };
        refuse(!is_verb && clause.modal().is_some(), Reason::Condition)?;
        refuse(verb.conjuncts().any(|own| own.penn == Penn::Vbg), Reason::UnclearTense)?;
        subject.write_as(&mut build, Relation::Nsubj, verb);
        let be = if is_verb { Relation::AuxPass } else { Relation::Cop };
        build.insert(tense.be(host.number()), be).copy(verb.extent());
    }
    Ok(build.finish(verb))
}

fn after_noun(host: Word, aside: &Aside, context: &Context) -> Result<Vec<Draft>, Reason> {
    let clause = host.lineage().find(|word| word.finite_verb().is_some());
    let clause = clause.ok_or(Reason::Incomplete)?;
    let is_adjacent = aside.follows(host);
    refuse(!is_adjacent || host.relation == Relation::Conj, Reason::UnclearHost)?;
    refuse(host.upos == Upos::Pron && host.has("Person=1"), Reason::UnclearTense)?;
    refuse(aside.is_bracketed() && !host.is_subject(), Reason::Choppy)?;
    // After another comma, a phrase may be a second aside on the noun.
    let is_second_aside =
        |own: Word| own.relation == Relation::Obl && own.opener().is_some_and(|mark| mark.is(","));
    refuse(
        !aside.is_final() && aside.head.children_after().any(is_second_aside),
        Reason::UnclearReach,
    )?;
    // After the verb, "consistent with the rules" may describe the act.
    refuse(
        aside.head.upos == Upos::Adj && !host.is_subject() && !host.is_name(),
        Reason::UnclearHost,
    )?;
    // In "has young cells, called stem cells", not all young cells are.
    let is_subkind =
        aside.head.is("called known named termed") && host.penn == Penn::Nns && !host.is_subject();
    let bare = if clause.is_past() || is_subkind { Bare::Particular } else { Bare::Kind };
    aside.about(host, bare, context, |subject| write(aside.head, subject, host, clause))
}

fn fronted(
    verb: Word,
    comma: Word,
    host: Word,
    main: Word,
    context: &Context,
) -> Option<Result<Vec<Draft>, Reason>> {
    let (draft, phrase) = (verb.draft, noun_phrase(host));
    if verb.extent().start > 0 || comma.at + 1 != phrase.start {
        return None;
    }
    let sentences = || {
        refuse(!main.is_root() || host.relation == Relation::Expl, Reason::Embedded)?;
        // "Stored in the dark, it keeps for years" states a condition.
        let is_fact = main.is_past() && host.can_act() && !verb.is(PROMPTING)
            || verb.is("located situated known based")
            || verb.lemma_is(DESCRIBING) && host.is_name()
            || verb.is(EVENTS) && passive_tense(verb, main) == Ok(Tense::Past);
        refuse(!is_fact || main.modal().is_some() && !host.is_name(), Reason::Condition)?;
        refuse(!host.is_definite() && main.is_past() || host.has("Person=1"), Reason::UnclearHost)?;
        // "Walking home, he fell" gives the time of the fall, which two sentences would lose.
        refuse(verb.penn == Penn::Vbg && !verb.lemma_is(DESCRIBING), Reason::UnclearRelation)?;
        let first = write(verb, &Reference::whole(host), host, main)?;
        let mut second = Build::new(draft);
        let pronoun = Reference::to_person(host, verb.extent(), context);
        pronoun.map_or_else(|| Reference::to(host, Bare::Kind), Ok)?.write_for(&mut second, host);
        Ok(vec![first, second.copy(phrase.end..draft.len()).finish(main)])
    };
    Some(sentences())
}
