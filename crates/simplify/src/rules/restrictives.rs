//! Lifts a restrictive modifier where its noun is one particular thing, so that the claim holds.
//!
//! before: Lyon is a city that lies on two rivers.
//! after:  Lyon is a city. Lyon lies on two rivers.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::aside::Aside;
use super::finite::is_bare_participle;
use super::gap::{Relative, relative_pronoun};
use super::{LONG_SENTENCE, participles};
use crate::context::Context;
use crate::draft::{Build, Draft, Word};
use crate::lexicon::NounClass;
use crate::plan::{Cut, Plan, weakest};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference};

const SHORTEST_MODIFIER: usize = 6;
/// "It is a thing" says nothing without the rest.
const EMPTY_NOUNS: &str = "area aspect case concept condition day degree example extent fact factor feature \
    form idea individual issue kind level man manner matter means moment name part people period \
    person phrase place point position question rate result sign situation sort state step term \
    thing time type way woman word world year";

pub(super) fn propose_relative<'d>(verb: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    if verb.relation != Relation::AclRelcl || Aside::of(verb).is_some() || !verb.is_clause() {
        return None;
    }
    let (host, pronoun) = (verb.parent()?, relative_pronoun(verb)?);
    plan(Rule::Relatives, verb, |same| {
        let agrees = verb.agreement().is_none_or(|number| number == host.number());
        refuse(pronoun.is_subject() && !agrees, Reason::UnclearHost)?;
        refuse(
            pronoun.is("when")
                || pronoun.is("where")
                    && (!host.is_predicate() || host.class() == NounClass::Person)
                || pronoun.relation == Relation::Obj,
            Reason::Restrictive,
        )?;
        let noun = match same.filter(|_| pronoun.is_subject()) {
            Some(subject) => subject,
            None => Reference::to(host, Bare::Particular)?,
        };
        Relative { verb, pronoun }.write(&noun)
    })
}

pub(super) fn propose_participle<'d>(verb: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let host = verb.parent()?;
    if verb.relation != Relation::Acl || verb.opener().is_some() || !is_bare_participle(verb) {
        return None;
    }
    // She who "had a house built" ordered it.
    let is_caused = host.relation == Relation::Obj
        && verb.penn == Penn::Vbn
        && host.parent().is_some_and(|own| own.lemma_is("get have") && own.is_past());
    // Such phrases are everywhere, and only those on an indefinite noun are ever candidates.
    if !host.is_indefinite() && !host.is_predicate() && host.relation != Relation::Obj
        || host.is_definite()
        || is_caused
        || verb.is("called named known titled entitled")
    {
        return None;
    }
    let clause = host.lineage().find(|word| word.finite_verb().is_some())?;
    plan(Rule::Participles, verb, |same| {
        let noun = same.map_or_else(|| Reference::to(host, Bare::Particular), Ok)?;
        participles::write(verb, &noun, host, clause)
    })
}

/// `write` is given the sentence's subject, if that is a short name for the host too.
fn plan<'d>(
    rule: Rule,
    modifier: Word<'d>,
    write: impl FnOnce(Option<Reference<'d>>) -> Result<Draft, Reason>,
) -> Option<Plan<'d>> {
    let host = modifier.parent().filter(|host| host.at < modifier.at)?;
    let (draft, extent) = (host.draft, modifier.extent());
    let is_adjacent = host.at + 1 == extent.start;
    let sentences = || {
        let is_actor =
            host.is_subject() && draft.get(extent.end).is_some_and(|next| next.is_word());
        refuse(
            !is_actor && (extent.end != draft.len() || host.lemma_is(EMPTY_NOUNS)),
            Reason::Restrictive,
        )?;
        let has_rival =
            host.children_after().any(|child| child != modifier && child.is_predicate());
        refuse(has_rival, Reason::Restrictive)?;
        let is_list =
            |child: Word| child.relation == Relation::Conj && !child.has_child(Relation::Cc);
        refuse(modifier.children_after().any(is_list), Reason::MayBeList)?;
        let subject = host.subject().filter(|subject| subject.relation == Relation::Nsubj);
        let is_long = draft.word_count() >= LONG_SENTENCE
            && modifier.word_count() >= SHORTEST_MODIFIER
            && draft.word_count() - modifier.word_count() >= SHORTEST_MODIFIER;
        refuse(subject.is_none() && !is_long, Reason::Choppy)?;
        refuse(
            subject.is_some_and(|own| own.upos == Upos::Pron && !own.has("Person=3")),
            Reason::NoShortName,
        )?;
        let is_classed = host.children().any(|own| {
            matches!(own.relation, Relation::Amod | Relation::Compound | Relation::Nmod)
        });
        refuse(!is_classed && subject.is_some_and(|own| !own.is_name()), Reason::Choppy)?;
        let same = subject
            .filter(|subject| subject.number() == host.number() && !subject.is_indefinite())
            .and_then(|subject| Reference::to_subject(subject, Bare::Kind).ok())
            // A full name that was already said twice gives way to "the poet".
            .filter(|phrase| phrase.word_count() <= if draft.rules.is_empty() { 4 } else { 1 });
        // Subject and host are one thing here, so "it" can mean nothing else.
        let is_thing = |own: &Word| !own.can_act() && !modifier.first_word().is("who whom whose");
        let same = same.or_else(|| subject.filter(is_thing).and(Reference::pronoun_for(host)));
        let first = Build::new(draft)
            .copy(0..extent.start)
            .copy(extent.end..draft.len())
            .finish(draft.root());
        Ok(vec![first, write(same)?])
    };
    Some(Plan {
        rule,
        extent: modifier.extent(),
        cut: Cut::Description { host, modifier },
        confidence: weakest([
            modifier.confidence().powi(if is_adjacent { 1 } else { 3 }),
            modifier.tag_confidence,
        ]),
        sentences: sentences(),
    })
}
