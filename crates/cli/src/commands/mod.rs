//! One module for each command.

pub(crate) mod eval;
pub(crate) mod licenses;
pub(crate) mod parse;
pub(crate) mod simplify;
