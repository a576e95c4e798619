//! Takes prose out of files, one module per format. Knows no grammar.

pub mod jsonl;
pub mod plain;
mod utf8;

pub use utf8::{DecodeError, decode};
