//! Reads simplification data sets.

use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Deserialize)]
pub struct Item {
    pub source: String,
    /// Each reference is a list of sentences.
    pub references: Vec<Vec<String>>,
    /// For Evans's experiment: a kind of text, and a type of sentence. Other sets may use these
    /// names for anything.
    #[serde(default)]
    pub register: Value,
    #[serde(default, rename = "type")]
    pub sentence_type: Value,
}

#[derive(Debug, thiserror::Error)]
#[error("{problem}; a line must look like {{\"source\": \"...\", \"references\": [[\"...\"]]}}")]
pub struct ReadError {
    pub line: usize,
    problem: String,
}

pub fn read_items(jsonl: &str) -> Result<Vec<Item>, ReadError> {
    let lines = (1..).zip(jsonl.trim_start_matches('\u{feff}').lines());
    let read = |(line, json): (usize, &str)| {
        let error = |problem: &str| ReadError { line, problem: problem.to_owned() };
        match serde_json::from_str::<Item>(json) {
            Ok(item) if item.references.is_empty() => Err(error("the item has no references")),
            Ok(item) => Ok(item),
            Err(fault) => Err(error(fault.to_string().split(" at line ").next().unwrap_or(""))),
        }
    };
    lines.filter(|(_, json)| !json.trim().is_empty()).map(read).collect()
}
