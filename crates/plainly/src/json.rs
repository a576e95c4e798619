//! The result object, whose offsets count code points.

use plainly_text::CodePoints;
use serde_json::{Value, json};

use crate::{Output, Piece, Sentence, Simplified};

impl Simplified {
    /// The result object that `plainly simplify --json` prints, on one line. Its offsets count
    /// Unicode code points, not bytes.
    pub fn to_json(&self) -> String {
        let points = CodePoints::new(&self.source);
        // One sentence at a time: a whole book as a tree of values would triple the memory.
        let sentences: Vec<String> =
            self.sentences.iter().map(|own| sentence(own, &points).to_string()).collect();
        format!(
            r#"{{"text":{},"sentences":[{}],"version":{}}}"#,
            json!(self.text),
            sentences.join(","),
            json!(crate::version()),
        )
    }
}

fn sentence(sentence: &Sentence, points: &CodePoints) -> Value {
    let declined = sentence.declined.iter().map(|declined| {
        json!({
            "rule": declined.rule.name(),
            "start": points.at(declined.span.start),
            "end": points.at(declined.span.end),
            "reason": declined.reason,
        })
    });
    json!({
        "start": points.at(sentence.span.start),
        "end": points.at(sentence.span.end),
        "source": sentence.source,
        "outputs": sentence.outputs.iter().map(|own| output(own, points)).collect::<Value>(),
        "declined": declined.collect::<Value>(),
    })
}

fn output(output: &Output, points: &CodePoints) -> Value {
    json!({
        "text": output.text,
        "rules": output.rules.iter().map(|rule| rule.name()).collect::<Value>(),
        "pieces": output.pieces.iter().map(|own| piece(own, points)).collect::<Value>(),
    })
}

fn piece(piece: &Piece, points: &CodePoints) -> Value {
    let mut object = json!({"kind": piece.kind.name(), "text": piece.text});
    if let Some(span) = &piece.span {
        object["start"] = points.at(span.start).into();
        object["end"] = points.at(span.end).into();
    }
    object
}
