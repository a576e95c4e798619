//! Turns [`Prose`](plainly_text::Prose) into a [`Document`](plainly_text::Document): [`segment`]
//! finds sentences and tokens, then a [`Parser`] adds tags, lemmas and trees.

mod abbreviations;
mod neural;
mod segmenter;
mod tokeniser;

pub use neural::{ModelError, Parser};
pub use segmenter::segment;

/// The parts from which the resolver's network is built.
pub mod network {
    pub use crate::neural::{Linear, Matrix, Reader, Weights, add, softmax};
}
