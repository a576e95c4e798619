//! Scores resolvers: pronoun by pronoun, and chain by chain.

pub mod chains;
pub mod corpus;
mod matching;
pub mod pronouns;
pub mod report;

use plainly_text::Span;
use plainly_text::entity::{Level, Status};

/// A text and what people, or a model, said about it.
#[derive(Clone, Debug, Default)]
pub struct Key {
    pub text: String,
    pub entities: Vec<Vec<Span>>,
    /// Pronouns that refer to nothing; `None` if the corpus does not mark them.
    pub expletives: Option<Vec<Span>>,
    /// Whether every entity that is mentioned twice is listed, so that chains can be scored.
    pub has_chains: bool,
    pub question: Option<Question>,
}

/// GAP's task: for each of two names, whether a pronoun means it.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub pronoun: Span,
    pub names: [(Span, bool); 2],
}

/// What a resolver said about a text.
#[derive(Clone, Debug, Default)]
pub struct Response {
    /// Each entity's mentions, in text order.
    pub entities: Vec<Vec<Mention>>,
    pub pronouns: Vec<Verdict>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub span: Span,
    pub head: Span,
    pub is_pronoun: bool,
    pub is_linked: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub span: Span,
    pub status: Status,
    pub entity: Option<usize>,
    pub antecedent: Option<Span>,
    pub level: Option<Level>,
    pub confidence: f64,
}
