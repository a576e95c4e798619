//! Moves a whole clause out of brackets or dashes.
//!
//! before: The mill (it closed in 1980) is now a hotel.
//! after:  The mill is now a hotel. It closed in 1980.

use plainly_text::{Penn, Relation, Rule};

use super::aside::Aside;
use crate::context::Context;
use crate::draft::{Build, Word};
use crate::lexicon::THIRD_PERSON;
use crate::plan::{Cut, Plan};
use crate::reason::{Reason, refuse};

pub(super) fn propose<'d>(clause: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let is_loose =
        matches!(clause.relation, Relation::Parataxis | Relation::Appos | Relation::Conj);
    if !is_loose || !clause.is_clause() || clause.is_attribution() {
        return None;
    }
    let (aside, host) = (Aside::of(clause)?, clause.parent()?);
    let between_dashes = clause.opener()?.is_dash() && !aside.is_final();
    if !aside.is_bracketed() && !between_dashes {
        return None;
    }
    let sentences = (|| {
        let is_dependent = clause.subordinator().is_some()
            || clause.first_word().is("which who whom whose or nor i.e. e.g.")
            || clause.subject().is_some_and(|subject| subject.is("that"));
        refuse(is_dependent, Reason::Incomplete)?;
        refuse(clause.word_count() < 4, Reason::Choppy)?;
        // Once it is moved, a pronoun has every later noun to choose from too.
        let points_back = clause.phrase().any(|w| w.is(THIRD_PERSON) || w.is("this these there"));
        let mut passed = host.draft.within(aside.words.end..host.draft.len());
        let nouns_passed =
            passed.clone().filter(|word| word.is_noun() && !word.is_predicate()).count();
        let has_rival = clause.phrase().any(|word| word.is("they them their"))
            && passed.any(|word| word.penn == Penn::Nns);
        refuse(
            points_back && nouns_passed > 0 && !host.is_subject() || has_rival,
            Reason::Pronoun,
        )?;
        let start = aside.words.start + usize::from(clause.first_word().is("and"));
        let moved = Build::new(host.draft).copy(start..aside.words.end).finish(clause);
        Ok(vec![aside.remainder()?, moved])
    })();
    let host = aside.anchor().unwrap_or(host);
    let confidence = clause.subject()?.head_confidence;
    let cut = Cut::Aside { host, aside: clause };
    Some(Plan { rule: Rule::Parentheses, extent: clause.extent(), cut, confidence, sentences })
}
