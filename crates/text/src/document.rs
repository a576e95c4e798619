//! Sentences, tokens and their trees.

use std::sync::Arc;

use crate::signs::Sign;
use crate::{AtomKind, Penn, Relation, Span, Upos};

/// The analysis of a [`Prose`](crate::Prose). Spans index its text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub sentences: Vec<Sentence>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sentence {
    pub span: Span,
    /// The index of the block that holds the sentence.
    pub block: usize,
    pub tokens: Vec<Token>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Token {
    pub span: Span,
    pub atom: Option<AtomKind>,
    pub lemma: String,
    pub upos: Upos,
    pub penn: Penn,
    /// As in CoNLL-U, such as `Number=Sing|Person=3`; empty if there are none.
    pub features: Arc<str>,
    /// An index into the sentence's tokens; the root has none.
    pub head: Option<usize>,
    pub relation: Relation,
    /// The probability of the Penn tag.
    pub tag_confidence: f32,
    /// The probability of the head.
    pub head_confidence: f32,
    /// The probability of the relation, given the head.
    pub relation_confidence: f32,
    /// The sign of syntactic complexity that starts here, once signs are tagged.
    pub sign: Option<Sign>,
}

impl Token {
    pub fn new(span: Span) -> Self {
        Self { span, ..Self::default() }
    }

    /// Whether the token has a feature, written as `Number=Plur`.
    pub fn has(&self, feature: &str) -> bool {
        self.features.split('|').any(|own| own == feature)
    }
}
