//! Kinds of punctuation that both analysis and rewriting must agree on.

pub fn is_opening_bracket(form: &str) -> bool {
    matches!(form, "(" | "[" | "{")
}

pub fn is_closing_bracket(form: &str) -> bool {
    matches!(form, ")" | "]" | "}")
}

pub fn is_quote(form: &str) -> bool {
    matches!(form, "\"" | "'" | "“" | "”" | "‘" | "’" | "«" | "»" | "„" | "``" | "''")
}

/// A full stop, an ellipsis, or a run of question and exclamation marks.
pub fn is_terminal(form: &str) -> bool {
    !form.is_empty() && form.chars().all(|mark| matches!(mark, '.' | '!' | '?' | '…' | '。'))
}

/// A dash, or a hyphen that may stand for one.
pub fn is_dash(form: &str) -> bool {
    matches!(form, "—" | "--" | "---" | "–" | "-" | "―")
}
