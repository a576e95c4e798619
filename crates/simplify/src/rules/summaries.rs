//! Makes a sentence of a closing phrase that sums up what went before.
//!
//! before: She won nine races in a row, a record that stood for ten years.
//! after:  She won nine races in a row. This was a record that stood for ten years.

use plainly_text::{Relation, Rule, Upos};

use super::LONG_SENTENCE;
use super::appositives::pointing_back;
use crate::context::Context;
use crate::draft::{Number, Word};
use crate::lexicon::{NounClass, SUMMARIES};
use crate::plan::{Cut, Plan};
use crate::reason::{Reason, refuse};

const SHORTEST_PART: usize = 6;

pub(super) fn propose<'d>(phrase: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let (draft, extent) = (phrase.draft, phrase.extent());
    let host = phrase.parent().filter(|host| host.at < extent.start)?;
    let mark = phrase.opener().filter(|mark| mark.is(", :") || mark.is_dash())?;
    let is_loose = matches!(
        phrase.relation,
        Relation::Appos | Relation::Parataxis | Relation::OblUnmarked | Relation::Dislocated
    );
    let is_explained = phrase
        .children_after()
        .any(|own| own.relation.universal() == "acl" && own.opener().is_none());
    let is_new = phrase.upos == Upos::Noun && phrase.first_word().is("a an")
        || phrase.is("one something") && phrase == phrase.first_word();
    if !is_loose
        || !is_new
        || !is_explained && !phrase.lemma_is(SUMMARIES)
        || phrase.is_predicate()
        || phrase.class() == NounClass::Person
        || extent.end != draft.len()
    {
        return None;
    }
    let sentences = || {
        let shorter = phrase.word_count().min(draft.count(0..mark.at));
        refuse(draft.word_count() < LONG_SENTENCE || shorter < SHORTEST_PART, Reason::Choppy)?;
        let is_item = |word: Word| word.relation == Relation::Conj && !word.is_predicate();
        let follows_item = mark.is(",")
            && mark.previous().into_iter().flat_map(Word::lineage).any(|own| {
                own.is_noun()
                    && own.opener().is_some()
                    && !own.has_child(Relation::Case)
                    && !own.has_child(Relation::Cc)
                    && !own.is_subject()
            });
        refuse(phrase.children().any(is_item) || follows_item, Reason::MayBeList)?;
        let clause = phrase.child(Relation::AclRelcl).unwrap_or(draft.root());
        Ok(vec![draft.up_to(mark.at), pointing_back(phrase, Number::Singular, clause.tense())])
    };
    Some(Plan {
        rule: Rule::Appositives,
        extent: phrase.extent(),
        cut: Cut::Aside { host, aside: phrase },
        // "This" fits wherever in the sentence the phrase hangs.
        confidence: phrase.confidence().powf(0.3),
        sentences: sentences(),
    })
}
