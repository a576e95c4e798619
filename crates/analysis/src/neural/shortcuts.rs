//! Sentences that need not go through the network, which keeps odd input quick.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use plainly_text::{Penn, Relation, Sentence, Token, Upos};

/// A longer run of tokens with no full stop is not language, and gets a flat tree.
pub const MOST_PARSED_TOKENS: usize = 2000;
/// Labels and table cells this short often recur.
const MOST_RECURRING_TOKENS: usize = 8;

/// The sentences to parse, and each short one that repeats one of those, with its index.
pub(super) fn sort<'s>(
    text: &str,
    sentences: impl IntoIterator<Item = &'s mut Sentence>,
) -> (Vec<&'s mut Sentence>, Vec<(&'s mut Sentence, usize)>) {
    let (mut unique, mut repeats, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
    for sentence in sentences {
        if sentence.tokens.len() > MOST_PARSED_TOKENS {
            flatten(text, &mut sentence.tokens);
            continue;
        }
        if sentence.tokens.len() <= MOST_RECURRING_TOKENS {
            let start = sentence.span.start;
            let shape = |own: &Token| {
                (own.span.start - start, own.span.end - start, own.atom.map(|kind| kind as u8))
            };
            let shapes: Vec<_> = sentence.tokens.iter().map(shape).collect();
            match seen.entry((sentence.span.of(text), shapes)) {
                Entry::Occupied(first) => {
                    repeats.push((sentence, *first.get()));
                    continue;
                }
                Entry::Vacant(place) => _ = place.insert(unique.len()),
            }
        }
        unique.push(sentence);
    }
    (unique, repeats)
}

pub(super) fn copy_analysis(from: &Sentence, to: &mut Sentence) {
    for (model, token) in from.tokens.iter().zip(&mut to.tokens) {
        *token = Token { span: token.span, ..model.clone() };
    }
}

fn flatten(text: &str, tokens: &mut [Token]) {
    for token in tokens.iter_mut() {
        token.lemma = token.span.of(text).to_owned();
        (token.upos, token.penn, token.head, token.relation) =
            (Upos::X, Penn::Nfp, Some(0), Relation::Dep);
    }
    (tokens[0].head, tokens[0].relation) = (None, Relation::Root);
}
