//! Judges each third-person pronoun, by the project's own measure and by Delmonte et al.'s (2006).

use std::collections::HashMap;

use plainly_text::Span;
use plainly_text::entity::{Level, Status};

use super::matching::{Gold, is_pronoun, is_third_person};
use super::{Key, Mention, Question, Response, Verdict};
use crate::{f1, ratio};

/// What the gold and a resolver each made of one pronoun.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub span: Span,
    /// In lower case.
    pub form: String,
    /// The gold calls it expletive.
    pub is_expletive: bool,
    /// The gold calls it expletive or links it to something, so that Delmonte's measures count it.
    pub is_anaphor: bool,
    /// Whether the nearest noun phrase of its entity is right; `None` if the gold has no such phrase.
    pub names_rightly: Option<bool>,
    pub said_expletive: bool,
    /// It was given an antecedent, or called expletive.
    pub is_attempted: bool,
    /// That antecedent is in its gold entity, or it is indeed expletive.
    pub is_correct: bool,
    pub level: Option<Level>,
    /// The confidence, if it was resolved to something with a name.
    pub confidence: Option<f64>,
}

/// A judgement for each gold pronoun, and for each "it" that only the resolver calls expletive.
/// The former come first, in an order that depends on the key alone.
pub fn judge(key: &Key, response: &Response) -> Vec<Judgement> {
    let gold = Gold::new(key);
    let text = key.text.as_str();
    let verdicts: HashMap<usize, &Verdict> =
        response.pronouns.iter().map(|own| (own.span.start, own)).collect();
    let mentions: HashMap<Span, &Mention> =
        response.entities.iter().flatten().map(|own| (own.span, own)).collect();
    let has_noun: Vec<bool> =
        key.entities.iter().map(|own| own.iter().any(|span| !is_pronoun(span.of(text)))).collect();
    let expletives = key.expletives.as_deref().unwrap_or_default();
    let linked = gold
        .all()
        .iter()
        .filter(|own| !expletives.contains(&own.0))
        .map(|&(span, entity)| (span, Some(entity)));
    let mut pronouns: Vec<_> = linked
        .chain(expletives.iter().map(|&span| (span, None)))
        .filter(|own| is_third_person(own.0.of(text)))
        .collect();
    pronouns.sort();
    pronouns.dedup_by_key(|own| own.0);

    let judgement = |span: Span, entity: Option<usize>, is_expletive: bool| {
        let verdict = verdicts.get(&span.start);
        let is_in_entity =
            |own: &Mention| gold.matching(own).is_some_and(|found| Some(found.1) == entity);
        let noun = verdict.and_then(|own| nearest_noun(&response.entities[own.entity?], span));
        let said_expletive = verdict.is_some_and(|own| own.status == Status::Expletive);
        let antecedent = verdict.and_then(|own| own.antecedent);
        Judgement {
            span,
            form: span.of(text).to_lowercase(),
            is_expletive,
            is_anaphor: is_expletive || entity.is_some_and(|id| key.entities[id].len() > 1),
            names_rightly: entity
                .filter(|&id| has_noun[id])
                .map(|_| noun.is_some_and(is_in_entity)),
            said_expletive,
            is_attempted: said_expletive || antecedent.is_some(),
            is_correct: if is_expletive {
                said_expletive
            } else {
                antecedent.and_then(|own| mentions.get(&own)).is_some_and(|own| is_in_entity(own))
            },
            level: verdict.and_then(|own| own.level),
            confidence: verdict
                .filter(|own| own.status == Status::Resolved)
                .map(|own| own.confidence),
        }
    };
    let mut judgements: Vec<_> =
        pronouns.iter().map(|&(span, entity)| judgement(span, entity, entity.is_none())).collect();
    let unmarked = response.pronouns.iter().filter(|own| {
        own.status == Status::Expletive
            && is_third_person(own.span.of(text))
            && pronouns.binary_search_by_key(&own.span, |gold| gold.0).is_err()
    });
    judgements.extend(unmarked.map(|own| judgement(own.span, None, false)));
    judgements
}

/// The nearest earlier mention that is not a pronoun, else the nearest later one.
fn nearest_noun(entity: &[Mention], pronoun: Span) -> Option<&Mention> {
    let (earlier, later) =
        entity.split_at(entity.partition_point(|own| own.span.start < pronoun.start));
    earlier.iter().rev().chain(later).find(|own| !own.is_pronoun)
}

/// For each of a GAP question's names, whether the pronoun's entity is mentioned there.
pub fn answer(question: &Question, response: &Response) -> [bool; 2] {
    let verdict = response.pronouns.iter().find(|own| own.span.start == question.pronoun.start);
    let mentions = verdict.and_then(|own| own.entity).map_or(&[][..], |id| &response.entities[id]);
    // The head of "Dr Ann Lee" may lie before GAP's "Lee".
    let is_at = |own: &Mention, name: Span| {
        name.contains(own.head)
            || own.span.end == name.end && own.span.contains(name) && own.head.end + 1 == name.start
    };
    question.names.map(|(name, _)| mentions.iter().any(|own| !own.is_pronoun && is_at(own, name)))
}

/// The counts behind the paper's tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// N: anaphors in the text, expletives included.
    pub present: usize,
    /// F: those that were attempted.
    pub found: usize,
    /// C: those that were right.
    pub correct: usize,
    /// Expletives that were given an antecedent.
    pub missed_expletives: usize,
    /// Referring pronouns that were called expletive.
    pub false_expletives: usize,
}

impl Tally {
    pub fn of<'j>(judgements: impl IntoIterator<Item = &'j Judgement>) -> Self {
        let mut tally = Self::default();
        for own in judgements.into_iter().filter(|own| own.is_anaphor) {
            tally.present += 1;
            tally.found += usize::from(own.is_attempted);
            tally.correct += usize::from(own.is_correct);
            tally.missed_expletives +=
                usize::from(own.is_expletive && own.is_attempted && !own.said_expletive);
            tally.false_expletives += usize::from(!own.is_expletive && own.said_expletive);
        }
        tally
    }

    /// W: mistakes, either way, about whether a pronoun is expletive.
    pub fn wrong_class(self) -> usize {
        self.missed_expletives + self.false_expletives
    }

    pub fn wrong_reference(self) -> usize {
        self.found - self.correct - self.wrong_class()
    }

    pub fn accuracy1(self) -> Option<f64> {
        share(self.correct, self.present)
    }

    pub fn accuracy2(self) -> Option<f64> {
        share(self.correct, self.found)
    }

    pub fn coverage(self) -> Option<f64> {
        share(self.found, self.present)
    }

    /// The paper's F, which rewards every attempt, right or wrong.
    pub fn f_measure(self) -> Option<f64> {
        Some(f1(self.accuracy2()?, self.coverage()?))
    }

    pub fn conventional_f1(self) -> Option<f64> {
        share(2 * self.correct, self.present + self.found)
    }

    pub fn adjusted_of_found(self) -> Option<f64> {
        share(self.correct, self.found - self.wrong_class())
    }

    pub fn adjusted_of_present(self) -> Option<f64> {
        share(self.correct, self.present - self.wrong_class())
    }
}

pub(super) fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| ratio(part as f64, whole as f64))
}
