//! The files that plainly embeds, and their notices. `training/` rebuilds them.

mod senses;
mod words;

pub use senses::{can_be_called, is_place_name};
pub use words::{NounClass, Sex, first_name, noun_class};

/// Names this set of files in every result. Change it whenever one of them changes.
pub const VERSION: &str = "3";

/// The tagger and dependency parser, in safetensors.
pub static PARSER: &[u8] = include_bytes!("../data/parser.safetensors");

/// The default resolver, in safetensors.
pub static RESOLVER: &[u8] = include_bytes!("../data/resolver.safetensors");

/// The weights of MARS's classifier for "it": lines of a feature, a tab and its weight.
pub static IT_WEIGHTS: &str = include_str!("../data/it-weights.tsv");

/// The weights of the guard's estimate of risk, in the same form.
pub static GUARD_WEIGHTS: &str = include_str!("../data/guard-weights.tsv");

/// The shallow part-of-speech tagger, a CRF.
pub static WORD_TAGGER: &[u8] = include_bytes!("../data/words.crf");
/// The sign tagger, a CRF.
pub static SIGN_TAGGER: &[u8] = include_bytes!("../data/signs.crf");
/// The CRF that finds compound clauses for STARS.
pub static COMPOUND_TAGGER: &[u8] = include_bytes!("../data/compounds.crf");
/// The CRF that finds noun phrases with relative clauses for STARS.
pub static RELATIVE_TAGGER: &[u8] = include_bytes!("../data/relatives.crf");

/// Sorted lines of `lemma`, `past`, `-ing` and `third person`, separated by tabs.
pub static VERBS: &str = include_str!("../data/verbs.tsv");

/// The model card, then the notices that its sources require.
pub static NOTICES: &[&str] = &[
    include_str!("../MODEL_CARD.md"),
    include_str!("../notices/encoder.txt"),
    include_str!("../notices/wordnet.txt"),
    include_str!("../notices/agid.txt"),
];
