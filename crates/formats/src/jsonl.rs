//! JSON Lines: one object a line. A record is written back byte for byte, with one field added.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("not valid JSON at column {column}: {cause}; each line must hold one whole object")]
    Syntax { column: usize, cause: String },
    #[error("not a JSON object; each line must look like {{\"text\": \"...\"}}")]
    NotAnObject,
    #[error("no field named {wanted:?}; the fields are {found:?}")]
    MissingField { wanted: String, found: Vec<String> },
    #[error("the field {0:?} must be a string of valid Unicode")]
    NotText(String),
}

pub struct Record<'a> {
    line: &'a str,
    fields: BTreeMap<String, &'a RawValue>,
}

impl<'a> Record<'a> {
    /// Reads a line, with its line ending. A blank line is no record.
    pub fn read(line: &'a str) -> Result<Option<Self>, RecordError> {
        let json = line.trim_start_matches('\u{feff}').trim_end();
        if json.is_empty() {
            return Ok(None);
        }
        match serde_json::from_str(json) {
            Ok(fields) => Ok(Some(Self { line, fields })),
            Err(error) if error.is_data() => Err(RecordError::NotAnObject),
            Err(error) => {
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or_default().to_owned();
                Err(RecordError::Syntax { column: error.column(), cause })
            }
        }
    }

    pub fn text(&self, field: &str) -> Result<String, RecordError> {
        let value = self.fields.get(field).ok_or_else(|| RecordError::MissingField {
            wanted: field.to_owned(),
            found: self.fields.keys().cloned().collect(),
        })?;
        serde_json::from_str(value.get()).map_err(|_| RecordError::NotText(field.to_owned()))
    }

    pub fn has(&self, field: &str) -> bool {
        self.fields.contains_key(field)
    }

    /// The line with `field` set to `json`: in its place if it exists, else at the end.
    pub fn with(&self, field: &str, json: &str) -> String {
        if let Some(old) = self.fields.get(field) {
            let start = old.get().as_ptr().addr() - self.line.as_ptr().addr();
            return [&self.line[..start], json, &self.line[start + old.get().len()..]].concat();
        }
        let (open, close) = self.line.split_at(self.line.trim_end().len() - 1);
        let comma = if self.fields.is_empty() { "" } else { "," };
        format!("{open}{comma}{}:{json}{close}", serde_json::Value::from(field))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_every_byte_of_the_record() {
        let line = "\u{feff}{\"z\": 1.10, \"text\": \"caf\\u00e9\", \"a\": [1e400] }\r\n";
        let record = Record::read(line).unwrap().unwrap();
        assert_eq!(record.text("text").unwrap(), "café");
        assert_eq!(record.with("n\"ew", "7"), line.replace(" }", " ,\"n\\\"ew\":7}"));
        assert_eq!(record.with("z", "7"), line.replace("1.10", "7"));
    }

    #[test]
    fn says_what_is_wrong() {
        assert!(matches!(Record::read("[1]"), Err(RecordError::NotAnObject)));
        assert!(matches!(Record::read("{\"a\": }"), Err(RecordError::Syntax { column: 7, .. })));
        let record = Record::read("{\"a\": 1}").unwrap().unwrap();
        assert!(matches!(record.text("a"), Err(RecordError::NotText(_))));
        assert!(matches!(record.text("b"), Err(RecordError::MissingField { .. })));
    }
}
