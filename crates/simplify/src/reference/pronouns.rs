//! Says when a pronoun or a surname can name a thing for the second time.

use std::ops::Range;

use plainly_text::{Penn, Relation, Upos};

use super::{Reference, own_name};
use crate::context::Context;
use crate::draft::{Number, Word};
use crate::lexicon::{NounClass, Sex, first_name};

/// The two parts of such a sentence are long enough for a pronoun to link them.
const LONG_SENTENCE: usize = 22;
/// Where these are spoken of, a surname may be several people's.
const KIN: &str = "brother cousin daughter father grandfather grandson husband mother nephew sister \
    son uncle widow wife";

impl<'d> Reference<'d> {
    /// For a full name that would grate if said again: a pronoun, if the paragraph uses the one that
    /// the title or first name suggests and names no one else `between`; or else the surname.
    pub fn to_person(head: Word<'d>, between: Range<usize>, context: &Context) -> Option<Self> {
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
        if is_certain {
            return Some(Self::Pronoun(if sex == Sex::Male { "he" } else { "she" }));
        }
        // A story may go by first names.
        let surname = surname(head, name).filter(|_| !context.is_narrative)?;
        Some(Self::Words { determiner: None, words: surname.at..surname.at + 1, head: surname })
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

/// The "Lee" of "Ann Lee", if the sentence shows her to be a person, and has no other Lee.
fn surname<'d>(head: Word<'d>, name: Word<'d>) -> Option<Word<'d>> {
    let shows_person = |own: Word| match own.relation {
        Relation::Appos => own.class() == NounClass::Person && !own.is_name(),
        Relation::AclRelcl => own.first_word().is("who"),
        _ => false,
    };
    let is_person =
        head != name && head.class() == NounClass::Person || head.children().any(shows_person);
    let mut parts = name.children_after().filter(|own| own.relation == Relation::Flat);
    let surname = parts.next().filter(|own| own.at == name.at + 1 && parts.next().is_none())?;
    let is_plain = name.children_before().next().is_none()
        && surname.form.chars().all(char::is_alphabetic)
        && surname.form.chars().skip(1).any(char::is_lowercase)
        && first_name(&surname.form).is_none()
        && !surname.after(|next| next.is_glued() && !next.is_separator() || next.is_capitalised());
    let is_namesake =
        |word: Word| word != surname && word.form == surname.form || word.lemma_is(KIN);
    let is_alone = !name.draft.words().any(is_namesake);
    (is_person && is_plain && is_alone).then_some(surname)
}
