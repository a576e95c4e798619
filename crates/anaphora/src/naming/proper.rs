//! Which of an entity's proper names to use, and which of its words.

use std::collections::HashMap;
use std::ops::Range;

use plainly_models::NounClass;
use plainly_text::{BlockKind, Relation, Upos};

use crate::agreement::is_title;
use crate::mentions::Mention;
use crate::names::{Likeness, has_two_titles};
use crate::tree::Word;

/// A full name comes among an entity's first this many names, unless it comes twice.
pub(super) const INTRODUCING_NAMES: usize = 4;

/// The fullest form of the commonest name. A stray late one is as likely a namesake's.
pub(super) fn fullest_name<'m>(names: &[&'m Mention<'m>]) -> Option<&'m Mention<'m>> {
    let text =
        |own: &Mention<'m>| own.head.trees.span(&name_words(own)).of(&own.head.trees.prose.text);
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for own in names {
        *counts.entry(text(own)).or_default() += 1;
    }
    let commonest = names.iter().rev().max_by_key(|own| counts[text(own)])?;
    let is_form_of_it = |&(place, own): &(usize, &&Mention<'m>)| {
        let is_alike =
            !matches!(own.name.likeness(&commonest.name), Likeness::Conflict | Likeness::None);
        (is_alike || counts[text(commonest)] == 1)
            && (place < INTRODUCING_NAMES || counts[text(own)] > 1)
    };
    let forms = names.iter().enumerate().filter(is_form_of_it).map(|(_, own)| *own);
    forms
        .rev()
        .max_by_key(|own| {
            (own.name.words().len() > 1, counts[text(own)], own.name.words().len().min(3))
        })
        .or(Some(commonest))
}

/// A name as it would be said again: "Ann Lee" for "nurse Ann Lee", but "Dr Lee" and "the Thames".
pub(super) fn name_words(own: &Mention) -> Range<usize> {
    let head = own.head;
    if has_two_titles(head) {
        return own.words.start..head.at + 1;
    }
    // An age after a comma is no part of a name.
    let count = own
        .name
        .words()
        .iter()
        .take_while(|word| {
            word.at <= head.at
                || !word.previous().is_some_and(|mark| mark.is(", ("))
                || word.upos == Upos::Propn
        })
        .count();
    let words = &own.name.words()[..count];
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return own.words.clone() };
    let title = first.previous().filter(|&word| {
        own.words.contains(&word.at)
            && word.form().starts_with(char::is_uppercase)
            && is_title(word)
    });
    let keeps_title = |title: &Word| {
        words.len() == 1
            || title.is("mrs mrs. lady lord sir king queen pope saint st st. prince princess")
    };
    let article = head.child(Relation::Det).filter(|word| word.is("the"));
    let is_person = head.has_child(Relation::Flat) && own.class == Some(NounClass::Person);
    let start = match (title.filter(keeps_title), article) {
        (Some(title), Some(article)) if article.at + 1 == title.at => article.at,
        (Some(title), _) => title.at,
        (_, Some(article)) if !is_person || article.at + 1 == first.at => article.at,
        _ => first.at,
    };
    let suffix = last.next().filter(|word| {
        own.words.contains(&word.at)
            && word.is("jr jr. sr sr. inc inc. ltd ltd. plc co co. corp corp.")
    });
    start..suffix.unwrap_or(*last).at.max(head.at) + 1
}

/// "Paris" from "Paris, Texas", and "Desire" from "A Streetcar Named Desire".
pub(super) fn is_cut_short(own: &Mention, words: &Range<usize>) -> bool {
    let trees = own.head.trees;
    let is_capital = |word: &Word| word.form().starts_with(char::is_uppercase) && !word.is("i");
    let (before, after) = (trees.word(words.start).previous(), trees.word(words.end - 1).next());
    let is_own = |word: &Word| {
        word.upos == Upos::Propn && word.lineage().take(3).any(|head| head == own.head)
    };
    let has_region =
        after.filter(|mark| mark.is(",")).and_then(Word::next).is_some_and(|word| is_own(&word));
    let is_in_title = after.is_some_and(|word| is_capital(&word) && !word.is_noun())
        || before.is_some_and(|word| {
            is_capital(&word)
                && word.upos == Upos::Verb
                && word.previous().is_some_and(Word::is_word)
        });
    own.class != Some(NounClass::Person) && has_region
        || is_in_title && own.head.block_kind() != BlockKind::Heading
}
