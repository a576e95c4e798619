//! One module for each command.

pub(crate) mod check;
pub(crate) mod eval;
pub(crate) mod eval_resolve;
pub(crate) mod eval_signs;
pub(crate) mod eval_thesis;
pub(crate) mod licenses;
pub(crate) mod manual;
pub(crate) mod parse;
pub(crate) mod resolve;
pub(crate) mod serve;
pub(crate) mod signs;
pub(crate) mod simplify;

use crate::arguments::Format;
use crate::input::Input;

fn document_format(input: Input, format: Format) -> anyhow::Result<plainly::Format> {
    format
        .document()
        .ok_or_else(|| input.error(None, "only `plainly signs` and --engine orcl read its format"))
}
