//! For `training/`: each single rewrite that the default engine makes, as the guard saw it.

use plainly_models::Evidence;
use plainly_text::{Document, Prose, Span};

use crate::context::contexts;
use crate::{Settings, engine};

pub struct Step {
    /// The source sentence.
    pub span: Span,
    /// That sentence, or the part of it that earlier steps left.
    pub before: String,
    pub after: String,
    pub evidence: Evidence,
}

pub fn steps(prose: &Prose, document: &Document, settings: &Settings) -> Vec<Step> {
    let mut steps = Vec::new();
    for (sentence, context) in document.sentences.iter().zip(contexts(prose, &document.sentences)) {
        engine::simplify(prose, sentence, &context, settings, Some(&mut steps));
    }
    steps
}
