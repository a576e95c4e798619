//! Rewrites long sentences. A rule proposes a plan, the guard judges it, and the realiser turns
//! the plans that pass into text.

pub mod classic;
mod context;
mod draft;
mod engine;
mod guard;
mod language;
mod lexicon;
mod lists;
mod plan;
mod realise;
mod reason;
mod reference;
mod referents;
mod rules;
mod screen;
mod steps;

use plainly_text::{Declined, Document, Edit, Prose, Rule, Sentence, Span};

pub use draft::function_words;
pub use engine::{DefaultEngine, MOST_TOKENS};
pub use referents::Referents;
pub use steps::{Step, steps};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub rules: Vec<Rule>,
    /// Whether a classic engine makes the safety checks that its analysis supports.
    pub guard: bool,
    pub longer_than: usize,
    pub in_quotes: bool,
    /// The default engine declines a riskier plan. In millionths, so that settings can be compared.
    pub most_risk: u32,
    /// Each new sentence must be clear alone, so none may begin with an added pronoun.
    pub stands_alone: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let is_usual = |rule: &Rule| !matches!(rule, Rule::Passives | Rule::Lists);
        let rules = Rule::ALL.iter().copied().filter(is_usual).collect();
        Self {
            rules,
            guard: false,
            longer_than: 0,
            in_quotes: false,
            most_risk: 200_000,
            stands_alone: false,
        }
    }
}

/// What an engine decided about one sentence.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub edit: Option<Edit>,
    pub declined: Vec<Declined>,
    /// A fuller rewrite, which is safe only once the pronouns after it have been checked.
    pub risk: Option<Box<Risk>>,
}

#[derive(Clone, Debug)]
pub struct Risk {
    pub outcome: Outcome,
    pub hazards: Vec<Hazard>,
}

/// A pronoun that would follow a new sentence about `rival`, and so seem to mean it.
#[derive(Clone, Copy, Debug)]
pub struct Hazard {
    pub pronoun: Span,
    pub rival: Span,
}

/// A way to simplify sentences.
pub trait Engine: Send + Sync {
    /// For each sentence, whether the engine has a use for its tree. A shallow engine has none.
    fn trees_needed(&self, _: &Prose, sentences: &[Sentence], _: &Settings) -> Vec<bool> {
        vec![false; sentences.len()]
    }
    /// One outcome for each sentence of the document.
    fn simplify(&self, prose: &Prose, document: &Document, settings: &Settings) -> Vec<Outcome>;
}
