//! Checks that a verb says of each part of its object what it says of the whole.

use plainly_text::Relation;

use crate::draft::Word;
use crate::lexicon::{CONDITIONS, NEGATIVES, PROVISOS};
use crate::reason::{Reason, refuse};

pub(super) fn check(main: Word, item: Word) -> Result<(), Reason> {
    let draft = main.draft;
    let before = || draft.within(0..item.extent().start);
    let frame = 0..item.head.unwrap_or(item.at);
    refuse(
        draft.within(frame).any(|word| word.is(NEGATIVES) || word.is("without")),
        Reason::Negation,
    )?;
    refuse(draft.words().any(|word| word.is(CONDITIONS)), Reason::Condition)?;
    let is_limited = |word: Word| word.is(PROVISOS) || word.is("where when");
    refuse(draft.within(main.at..draft.len()).any(is_limited), Reason::SharedModifier)?;
    refuse(draft.words().any(|word| word.is("respectively together")), Reason::Pairing)?;
    refuse(
        main.subject().is_some_and(|own| own.is_quantified() || own.is_share()),
        Reason::Quantifier,
    )?;
    refuse(main.children().any(Word::is_attribution), Reason::Reported)?;
    // The later items may be more examples, and no objects of the verb.
    let opens_list = |word: Word| word.is("including such like :") && word.at > main.at;
    let is_closed =
        item.has_word(Relation::Cc, "as") || item.opener().is_some_and(|mark| mark.is(";"));
    refuse(
        before().any(|word| opens_list(word) && word.bracket_depth() == 0) && !is_closed,
        Reason::MayBeList,
    )
}
