//! Reads sign tags and spans off treebanks. No corpus that people tagged with signs is available,
//! so these derived labels stand in for one.

pub mod brackets;
pub mod dependencies;
mod tree;

use plainly_text::conllu::{self, Layers, ReadError};
use plainly_text::{Document, Prose, SignTag, Token};

/// Reads CoNLL-U, and tags each sign from its tree.
pub fn from_conllu(source: &str) -> Result<(Prose, Document), ReadError> {
    let (prose, mut document) = conllu::read(source, Layers::Trees)?;
    for sentence in &mut document.sentences {
        dependencies::tag_signs(&prose.text, &mut sentence.tokens);
    }
    Ok((prose, document))
}

/// Reads Penn brackets, and tags each sign from its tree.
pub fn from_brackets(source: &str) -> Result<(Prose, Document), ReadError> {
    let (prose, mut document, trees) = plainly_text::brackets::read(source)?;
    for (sentence, tree) in document.sentences.iter_mut().zip(&trees) {
        brackets::tag_signs(&prose.text, &mut sentence.tokens, tree);
    }
    Ok((prose, document))
}

/// Coordinations that are one expression.
const FIXED_PAIRS: &str = "back and forth,bed and breakfast,black and white,by and large,\
    each and every,first and foremost,here and there,law and order,more and more,more or less,\
    now and then,on and on,once and for,over and over,pros and cons,sooner or later,\
    trial and error,up and down,whether or not";

/// Whether the word at `at`, among words in lower case, is the conjunction of a fixed pair.
fn is_fixed_pair(words: &[String], at: usize) -> bool {
    let three = at.checked_sub(1).and_then(|start| words.get(start..at + 2));
    three.is_some_and(|three| FIXED_PAIRS.split(',').any(|pair| pair.split(' ').eq(three)))
}

fn lower_case(text: &str, tokens: &[Token]) -> Vec<String> {
    tokens.iter().map(|token| token.span.of(text).to_lowercase()).collect()
}

const CONJUNCTIONS: &str = "and but or";
const RELATIVE_WORDS: &str = "who whom whose which where when";
const CONDITIONS: &str = "if unless when whenever once";
const FRAMING: &str = "in on at during";

/// The kinds of constituent that a sign can bound.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Category {
    Clause,
    Verb,
    Noun,
    Adjective,
    Preposition,
    Adverb,
    Interjection,
}

impl Category {
    /// The tags that start and end it.
    fn bounds(self) -> (SignTag, SignTag) {
        match self {
            Self::Clause => (SignTag::SsEv, SignTag::EsEv),
            Self::Verb => (SignTag::SsMv, SignTag::EsMv),
            Self::Noun => (SignTag::SsMn, SignTag::EsMn),
            Self::Adjective => (SignTag::SsMa, SignTag::EsMa),
            Self::Preposition => (SignTag::SsMp, SignTag::EsMp),
            Self::Adverb => (SignTag::SsMAdvP, SignTag::EsMAdvP),
            Self::Interjection => (SignTag::SsMi, SignTag::EsMi),
        }
    }

    /// The tag that links two single words of it, or two phrases.
    fn link(self, are_words: bool) -> SignTag {
        let (words, phrases) = match self {
            Self::Clause => (SignTag::Cev, SignTag::Cev),
            Self::Verb => (SignTag::Clv, SignTag::Cmv1),
            Self::Noun => (SignTag::Cln, SignTag::Cmn1),
            Self::Adjective => (SignTag::Cla, SignTag::Cma1),
            Self::Preposition => (SignTag::Clp, SignTag::Cmp),
            Self::Adverb => (SignTag::ClAdv, SignTag::CmAdv),
            Self::Interjection => (SignTag::Special, SignTag::Special),
        };
        if are_words { words } else { phrases }
    }
}

fn is_age(word: &str) -> bool {
    word.len() <= 2 && word.parse::<u8>().is_ok()
}
