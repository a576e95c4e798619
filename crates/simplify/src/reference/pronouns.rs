//! Says when a pronoun can name a thing for the second time.

use std::ops::Range;

use plainly_text::{Penn, Relation, Upos};

use super::{Reference, own_name};
use crate::context::Context;
use crate::draft::{Number, Word};
use crate::lexicon::{NounClass, Sex, first_name};

/// The two parts of such a sentence are long enough for a pronoun to link them.
const LONG_SENTENCE: usize = 22;

impl Reference<'_> {
    /// For a full name that would grate if said again. The paragraph must use the pronoun that the
    /// title or first name suggests, and no one else may be named in the words `between`.
    pub fn he_or_she(head: Word, between: Range<usize>, context: &Context) -> Option<Self> {
        let draft = head.draft;
        let grates = !draft.rules.is_empty() || draft.word_count() >= LONG_SENTENCE;
        let is_one_subject = head.is_subject()
            && head.parent().is_some_and(Word::is_root)
            && !head.has_child(Relation::Conj);
        let name = own_name(head).unwrap_or(head);
        if draft.stands_alone
            || !grates
            || !is_one_subject
            || !name.has_child(Relation::Flat)
            || name.has_child(Relation::Det)
        {
            return None;
        }
        let sex = match name.previous().filter(|title| title.head == Some(name.at)) {
            Some(title) if title.is("mr mr. sir") => Sex::Male,
            Some(title) if title.is("mrs mrs. ms ms. miss") => Sex::Female,
            _ => first_name(&name.form)?,
        };
        let is_other = |word: Word| {
            let is_own =
                word == name || word.head == Some(head.at) && word.relation == Relation::Appos;
            let is_person = word.upos == Upos::Propn
                && word.relation != Relation::Flat
                && (word.has_child(Relation::Flat)
                    || first_name(&word.form).is_some()
                    || word.is_subject()
                    || word.relation == Relation::Obj)
                || word.penn == Penn::Nn && word.class() == NounClass::Person
                || word.is("him");
            is_person && !is_own && !word.is_root() && word.relation != Relation::Compound
        };
        let is_certain = context.sexes.contains(&sex) && !draft.within(between).any(is_other);
        is_certain.then_some(Self::Pronoun(if sex == Sex::Male { "he" } else { "she" }))
    }

    /// "It" or "they", where one fits.
    pub fn pronoun_for(head: Word) -> Option<Self> {
        let has_speaker = head.phrase().any(|word| word.is("i we you"));
        let is_thing = !head.can_act() && !head.has_child(Relation::Conj) && !head.is_term();
        match head.number() {
            _ if !head.is_noun() || has_speaker || head.draft.stands_alone => None,
            Number::Plural => Some(Self::Pronoun("they")),
            Number::Singular => is_thing.then_some(Self::Pronoun("it")),
        }
    }
}
