//! In a long sentence, makes a closing afterthought into a sentence about what went before.
//!
//! before: The rash can take months to clear, especially in older people.
//! after:  The rash can take months to clear. This is especially so in older people.

use plainly_text::{Relation, Rule, Upos};

use super::LONG_SENTENCE;
use super::adverbials::this_is;
use crate::context::Context;
use crate::draft::{Build, Draft, Word};
use crate::plan::{Cut, Plan};
use crate::reason::{Reason, refuse};

const SHORTEST_PART: usize = 5;

pub(super) fn propose<'d>(phrase: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let (draft, extent, first) = (phrase.draft, phrase.extent(), phrase.first_word());
    let is_whole = phrase.parent()?.extent().start < extent.start;
    if !is_whole || extent.end != draft.len() || draft.word_count() < LONG_SENTENCE {
        return None;
    }
    let mark = phrase.opener().filter(|mark| mark.is(",") || mark.is_dash())?;
    let next = first.next()?;
    let stresses = first.is("especially particularly")
        && (next.is("after among at during for if in on when where") && next.upos != Upos::Noun);
    let compares = first.is("up down") && next.is("from") || first.is("followed") && next.is("by");
    if !stresses && !compares {
        return None;
    }
    let main = phrase.lineage().skip(1).find(|own| own.finite_verb().is_some())?;
    Some(Plan {
        rule: Rule::Adverbials,
        extent,
        cut: Cut::Comment { main, comment: phrase },
        // "This" fits wherever in the clause the phrase hangs.
        confidence: phrase.head_confidence.sqrt(),
        sentences: write(main, phrase, stresses).map(|second| vec![draft.up_to(mark.at), second]),
    })
}

fn write(main: Word, phrase: Word, stresses: bool) -> Result<Draft, Reason> {
    let (draft, extent) = (main.draft, phrase.extent());
    let length = phrase.word_count();
    refuse(length.min(draft.word_count() - length) < SHORTEST_PART, Reason::Choppy)?;
    refuse(main.modal().is_some() && !stresses, Reason::UnclearTense)?;
    // What "this" stresses must be the clause, and not one of its nouns.
    refuse(
        stresses && phrase.parent().is_some_and(|head| !head.is_predicate()),
        Reason::UnclearHost,
    )?;
    let mut build = Build::new(draft);
    let be = this_is(&mut build, main);
    build.word(phrase.first_word());
    if stresses {
        build.insert("so", Relation::Advmod);
    }
    Ok(build.copy(extent.start + 1..extent.end).attach(phrase, be, Relation::Obl).finish(be))
}
