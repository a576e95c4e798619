//! Why a file could not be read or written.

use crate::limits::NESTING;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct Error {
    /// Counted from 1, in formats that have lines.
    pub line: Option<usize>,
    pub problem: String,
}

impl Error {
    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self { line: None, problem: problem.into() }
    }

    /// A problem just after the bytes `before`.
    pub(crate) fn after(before: &[u8], problem: impl Into<String>) -> Self {
        Self { line: Some(1 + line_ends(before).count()), problem: problem.into() }
    }

    pub(crate) fn too_deep(before: &str) -> Self {
        let problem = format!("its markup is nested over {NESTING} deep; close the open elements");
        Self::after(before.as_bytes(), problem)
    }
}

/// The offset after each LF, CRLF or lone CR.
pub(crate) fn line_ends(bytes: &[u8]) -> impl Iterator<Item = usize> {
    (1..=bytes.len()).filter(|&end| match bytes[end - 1] {
        b'\r' => bytes.get(end) != Some(&b'\n'),
        byte => byte == b'\n',
    })
}
