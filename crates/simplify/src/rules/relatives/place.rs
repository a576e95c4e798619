//! What stands for "where" in a relative clause's own sentence.

use plainly_models::is_place_name;
use plainly_text::Relation;

use super::{Found, SURE_OF_HOST, SURE_OF_NEAREST};
use crate::draft::Word;
use crate::lexicon::NounClass;
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference};

const NOT_PLACES: &str = "approach case circumstance condition disease disorder event example \
    form instance method model phase point procedure process scenario scheme situation stage \
    state step system technique";

impl<'d> Found<'d> {
    /// "There", or a phrase to follow "in".
    pub(super) fn place(&self, is_comment: bool) -> Result<Reference<'d>, Reason> {
        let anchor = self
            .aside
            .anchor()
            .filter(|word| word.is_noun() || word.is_year() && !is_comment)
            .ok_or(Reason::UnclearHost)?;
        let noun = if is_comment { anchor } else { self.host };
        refuse(noun.class() == NounClass::Time || noun.is_year(), Reason::UnclearHost)?;
        let is_located = |word: Word| {
            word.has_word(Relation::Case, "in into at to on onto near from within through inside")
        };
        let whole = noun
            .lineage()
            .find(|word| !matches!(word.relation, Relation::Flat | Relation::Appos))
            .unwrap_or(noun);
        let is_reached = whole.is_name()
            && (!whole.has_child(Relation::Case) && whole.relation != Relation::Conj
                || whole.parent().is_some_and(|head| head.class() == NounClass::Place));
        // The "mud" of "in the mud of the river" puts the river in the same phrase of place.
        let holder = whole
            .lineage()
            .find(|word| !word.has_word(Relation::Case, "of") || word.relation != Relation::Nmod);
        let is_part =
            holder.is_some_and(|own| own != whole && is_located(own) && !own.lemma_is(NOT_PLACES));
        // "Unlike France, where" and "as with the old mice, where" compare two settings.
        let is_compared = !is_comment
            && noun.is_definite()
            && (noun.has_word(Relation::Case, "like unlike")
                || noun.has_word(Relation::Case, "with") && noun.first_word().is("as"));
        let is_body = !is_comment && noun.class() == NounClass::Group;
        let is_place = is_compared
            || is_body
            || is_located(whole)
            || is_part && !is_comment
            || is_reached
            || noun.class() == NounClass::Place;
        let is_abstract = noun.lemma_is(NOT_PLACES) && !noun.is_name();
        // "Where" can also mean "if" or "whereas".
        let may_be_condition = !noun.is_name()
            && (self
                .verb
                .lemma_is("applicable appropriate necessary possible permit require suspect")
                || self.verb.draft.root().modal().is_some_and(|modal| modal.is("shall"))
                    && self.verb.modal().is_none()
                || self.verb.modal().is_some_and(|modal| modal.is("would")));
        refuse(
            !is_place && !is_abstract || may_be_condition || self.verb.has_child(Relation::Ccomp),
            Reason::UnclearHost,
        )?;
        if is_abstract || is_compared || !self.aside.is_final() {
            let is_only_noun = is_compared && anchor == noun && noun.extent().start == 0;
            refuse(
                is_comment || self.verb.head_confidence < SURE_OF_HOST && !is_only_noun,
                Reason::UnclearHost,
            )?;
            refuse(
                !is_abstract && !is_compared && !noun.has_word(Relation::Case, "in"),
                Reason::UnclearRelation,
            )?;
            return Reference::to(noun, Bare::Particular);
        }
        // "In Hull" is as short as "there", and leaves no doubt.
        let is_inside = noun.has_word(Relation::Case, "in")
            || noun.is_name()
                && (noun.has_child(Relation::Cop)
                    || noun.is_subject()
                    || noun.has_word(Relation::Case, "to into from")
                        && noun.word_count() < 4
                        && is_place_name(&noun.form));
        let is_clear = is_inside
            && !is_comment
            && self.aside.follows(noun)
            && noun.is_definite()
            && self.verb.head_confidence >= SURE_OF_NEAREST;
        let named =
            Reference::to(noun, Bare::Particular).ok().filter(|own| is_clear && !own.is_pointing());
        Ok(named.unwrap_or(Reference::Pronoun("there")))
    }
}
