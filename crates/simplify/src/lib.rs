//! Rewrites long sentences. A rule proposes a plan, the guard judges it, and the realiser turns
//! the plans that pass into text.

mod context;
mod draft;
mod engine;
mod guard;
mod language;
mod lexicon;
mod plan;
mod realise;
mod reason;
mod reference;
mod rules;

use plainly_text::{Declined, Document, Edit, Prose, Rule, Sentence};

pub use draft::function_words;
pub use engine::DefaultEngine;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub rules: Vec<Rule>,
    pub longer_than: usize,
    pub in_quotes: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let rules = Rule::ALL.iter().copied().filter(|&rule| rule != Rule::Passives).collect();
        Self { rules, longer_than: 0, in_quotes: false }
    }
}

/// What an engine decided about one sentence.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub edit: Option<Edit>,
    pub declined: Vec<Declined>,
}

/// A way to simplify sentences.
pub trait Engine {
    /// Whether the engine would read this sentence's tree, were it parsed.
    fn needs_tree(&self, sentence: &Sentence, settings: &Settings) -> bool;
    /// One outcome for each sentence of the document.
    fn simplify(&self, prose: &Prose, document: &Document, settings: &Settings) -> Vec<Outcome>;
}
