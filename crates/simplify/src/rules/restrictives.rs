//! Lifts a restrictive modifier where its noun is one particular thing, so that the claim holds.
//!
//! before: Lyon is a city that lies on two rivers.
//! after:  Lyon is a city. Lyon lies on two rivers.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::participles::passive_tense;
use super::relatives::relative_pronoun;
use crate::context::Context;
use crate::draft::{Build, Draft, Number, Word};
use crate::plan::{Cut, Plan, weakest};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference, noun_phrase};

/// In a shorter sentence, a modifier on an object is no burden.
const LONG_SENTENCE: usize = 22;
/// "It is a thing" says nothing without the rest.
const EMPTY_NOUNS: &str = "area aspect case concept effort event example fact factor feature form \
    idea individual issue kind man matter means name part person phrase place point problem \
    process question result sign situation sort step term thing time type way woman word";

pub(super) fn propose_relative<'d>(verb: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    if verb.relation != Relation::AclRelcl || verb.opener().is_some() || !verb.is_clause() {
        return None;
    }
    let pronoun = relative_pronoun(verb)?;
    plan(Rule::Relatives, verb, |build, subject| {
        let is_subject = pronoun == verb.first_word() && pronoun.is_subject();
        let has_second = verb
            .children_after()
            .any(|child| relative_pronoun(child).is_some() && child.relation == Relation::Conj);
        refuse(!is_subject || has_second || pronoun.after(Word::is_glued), Reason::Restrictive)?;
        refuse(verb.agreement() == Some(Number::Plural), Reason::UnclearHost)?;
        subject.write_as(build, pronoun.relation, verb);
        build.copy(pronoun.at + 1..verb.extent().end);
        Ok(())
    })
}

pub(super) fn propose_participle<'d>(verb: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let host = verb.parent()?;
    let is_bare = verb.opener().is_none() && verb.verbs().count() == 1;
    if verb.relation != Relation::Acl || verb.penn != Penn::Vbn || !is_bare || !host.is_root() {
        return None;
    }
    plan(Rule::Participles, verb, |build, subject| {
        refuse(verb.is("called named known") || verb.word_count() < 4, Reason::Choppy)?;
        subject.write_as(build, Relation::NsubjPass, verb);
        build.insert(passive_tense(verb, host)?.be(Number::Singular), Relation::AuxPass);
        build.copy(verb.extent());
        Ok(())
    })
}

fn plan<'d>(
    rule: Rule,
    modifier: Word<'d>,
    write: impl FnOnce(&mut Build, &Reference<'d>) -> Result<(), Reason>,
) -> Option<Plan<'d>> {
    let host = modifier.parent().filter(|host| host.at < modifier.at)?;
    Some(Plan {
        rule,
        extent: modifier.extent(),
        cut: Cut::Description { host, modifier },
        confidence: weakest([modifier.confidence().powi(2), host.head_confidence]),
        sentences: sentences(host, modifier, write),
    })
}

fn sentences<'d>(
    host: Word<'d>,
    modifier: Word<'d>,
    write: impl FnOnce(&mut Build, &Reference<'d>) -> Result<(), Reason>,
) -> Result<Vec<Draft>, Reason> {
    let (draft, extent) = (host.draft, modifier.extent());
    refuse(extent.end != draft.len() || host.lemma_is(EMPTY_NOUNS), Reason::Restrictive)?;
    let subject = match host.subject() {
        Some(subject) => {
            let phrase = Reference::to(subject, Bare::Kind).ok().filter(|phrase| {
                let is_same = noun_phrase(subject).len() <= 5 && !subject.is_indefinite();
                is_same && phrase.word_count() <= 4 && subject.number() == Number::Singular
            });
            let is_speaker = subject.upos == Upos::Pron && subject.has("Person=1");
            refuse(is_speaker, Reason::NoShortName)?;
            phrase.map_or_else(|| Reference::to(host, Bare::Particular), Ok)?
        }
        None => {
            let is_long = draft.word_count() >= LONG_SENTENCE && modifier.word_count() >= 6;
            refuse(!is_long, Reason::Choppy)?;
            Reference::to(host, Bare::Particular)?
        }
    };
    let mut second = Build::new(draft);
    write(&mut second, &subject)?;
    let first = Build::new(draft).copy(0..extent.start).finish(draft.root());
    Ok(vec![first, second.finish(modifier)])
}
