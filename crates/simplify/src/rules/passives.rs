//! Turns a passive with an agent into an active.
//!
//! before: The bridge was inspected by engineers in April.
//! after:  Engineers inspected the bridge in April.

use plainly_text::{Penn, Relation, Rule, Upos};

use crate::context::Context;
use crate::draft::{Build, Draft, Number, Word};
use crate::lexicon::{self, NounClass};
use crate::plan::{Cut, Plan, weakest};
use crate::reason::{Reason, refuse};

/// Verbs whose "by" gives a means or a measure, or that have no matching active.
const NO_ACTIVE: &str = "bear call classify define divide group increase know mean measure \
    multiply order rank reduce rumour say sort survive think";
/// After these, "by" a thing means "beside" it.
const PLACING: &str = "build bury discover find hide keep leave locate park place plant put seat \
    see set situate spot store";
const MEANS: &str = "accident air ballot boat bus car chance comparison default email fax hand \
    injection law lot mail means mistake mouth name phone post rail reference road sea ship \
    telephone train virtue vote way";
pub(crate) const CASES: &[(&str, &str)] =
    &[("I", "me"), ("he", "him"), ("she", "her"), ("we", "us"), ("they", "them")];

pub(super) fn propose<'d>(verb: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let agent = verb.child(Relation::OblAgent).filter(|agent| agent.at > verb.at)?;
    let patient = verb.child(Relation::NsubjPass).filter(|patient| patient.at < verb.at)?;
    let be = verb.child(Relation::AuxPass).filter(|be| be.lemma_is("be"))?;
    verb.finite_verb()?;
    Some(Plan {
        rule: Rule::Passives,
        extent: patient.extent().start..agent.extent().end,
        cut: Cut::Voice { verb },
        confidence: weakest([agent.confidence(), patient.confidence()]),
        sentences: active(verb, be, patient, agent).map(|active| vec![active]),
    })
}

fn active(verb: Word, be: Word, patient: Word, agent: Word) -> Result<Draft, Reason> {
    let draft = verb.draft;
    let is_bare = agent.penn == Penn::Nn && agent.children_before().count() == 1;
    let is_means = agent.lemma_is(MEANS)
        || agent.class() == NounClass::Time
        || is_bare && agent.can_act()
        || verb.lemma_is(PLACING) && !agent.can_act();
    let is_agent = agent.is_noun() || agent.upos == Upos::Pron;
    refuse(verb.lemma_is(NO_ACTIVE) || is_means || !is_agent, Reason::UnclearRelation)?;
    let shares_subject = verb.children().any(|child| match child.relation {
        Relation::Conj | Relation::Advcl => child.subject().is_none(),
        relation => relation == Relation::Obj,
    });
    let is_stranded = verb.after(|next| {
        next.upos == Upos::Adp
            && next.relation != Relation::CompoundPrt
            && next.after(|by| by.is("by"))
    });
    let repeats_by = agent.children().any(|child| child.has_word(Relation::Case, "by"));
    refuse(shares_subject || repeats_by || be.is_glued(), Reason::Ellipsis)?;
    let (subject, by_phrase) = (patient.extent(), agent.extent());
    let is_heavy = |phrase: Word| {
        phrase.phrase().any(|w| w.is_separator() || w.upos == Upos::Verb && w.at > phrase.at)
    };
    refuse(is_heavy(patient) || is_heavy(agent) || agent.opener().is_some(), Reason::Choppy)?;
    refuse(patient.penn == Penn::Wdt || patient.penn == Penn::Wp, Reason::Embedded)?;

    let mut build = Build::new(draft);
    build.copy(0..subject.start).copy(by_phrase.start + 1..by_phrase.end);
    let particle = verb.after(|next| next.relation == Relation::CompoundPrt) || is_stranded;
    let verb_end = verb.at + 1 + usize::from(particle);
    let particle_first = patient.upos != Upos::Pron || is_stranded;
    let object_at = if particle_first { verb_end } else { verb.at + 1 };
    build.copy(subject.end..be.at);
    let needs_do = verb.finite_verb() == Some(be) && be.after(|next| next.is("not n't"));

    let is_third_singular = agent.number() == Number::Singular && !agent.is("me");
    if needs_do {
        let present = if is_third_singular { "does" } else { "do" };
        build.insert(if verb.is_past() { "did" } else { present }, Relation::Aux);
    }
    build.copy(be.at + 1..object_at).copy(subject).copy(object_at..by_phrase.start);
    build.copy(by_phrase.end..draft.len());
    build.attach(agent, verb, Relation::Nsubj).attach(patient, verb, Relation::Obj);
    for &(nominative, accusative) in CASES {
        if *agent.lower == *accusative {
            build.inflect(agent, nominative, Penn::Prp);
        }
        if *patient.lower == nominative.to_lowercase() {
            build.inflect(patient, accusative, Penn::Prp);
        }
    }
    let lists_pronouns =
        |phrase: Word| phrase.word_count() > 2 && phrase.phrase().any(|w| w.penn == Penn::Prp);
    refuse(lists_pronouns(agent) || lists_pronouns(patient), Reason::Pronoun)?;
    inflect_verbs(&mut build, verb, be, agent, if needs_do { Penn::Vb } else { be.penn })?;
    Ok(build.finish(draft.root()))
}

/// The verb takes `form`, and the first auxiliary agrees with the agent.
pub(crate) fn inflect_verbs(
    build: &mut Build,
    verb: Word,
    be: Word,
    agent: Word,
    form: Penn,
) -> Result<(), Reason> {
    let forms = lexicon::verb(&verb.lemma, &verb.lower).ok_or(Reason::UnclearTense)?;
    let is_third_singular = agent.number() == Number::Singular && !agent.is("me");
    match form {
        Penn::Vbd => build.inflect(verb, forms.past, Penn::Vbd),
        Penn::Vbz | Penn::Vbp if is_third_singular => {
            build.inflect(verb, forms.third_person, Penn::Vbz)
        }
        Penn::Vbz | Penn::Vbp => build.inflect(verb, forms.base, Penn::Vbp),
        Penn::Vbg => build.inflect(verb, forms.gerund, Penn::Vbg),
        Penn::Vb => build.inflect(verb, forms.base, Penn::Vb),
        _ => build,
    };
    let Some(first) = verb.finite_verb().filter(|&first| first != be) else { return Ok(()) };
    refuse(first.is_glued(), Reason::Ellipsis)?;
    let penn = if is_third_singular { Penn::Vbz } else { Penn::Vbp };
    if first.is("has have") {
        build.inflect(first, if is_third_singular { "has" } else { "have" }, penn);
    } else if first.lemma_is("be") {
        let form = verb.tense().be(agent.number());
        let form = if agent.is("me") && form == "is" { "am" } else { form };
        build.inflect(first, form, if verb.is_past() { Penn::Vbd } else { penn });
    }
    Ok(())
}
