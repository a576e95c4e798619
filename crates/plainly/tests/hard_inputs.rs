//! Model-written hard inputs, run through the real models.

use fancy_regex::Regex;
use plainly::{Options, Pipeline, Simplified};
use serde_json::Value;

fn strings<'a>(expect: &'a Value, key: &str) -> impl Iterator<Item = &'a str> {
    expect[key].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn passes(source: &str, expect: &Value, result: &Simplified) -> bool {
    let found = |pattern| Regex::new(pattern).unwrap().is_match(&result.text).unwrap();
    let sentences: usize = result.sentences.iter().map(|sentence| sentence.outputs.len()).sum();
    let segments = result.sentences.iter().map(|sentence| sentence.source.as_str());
    (expect["unchanged"] != true || result.text == source)
        && sentences as u64 >= expect["min_sentences"].as_u64().unwrap_or(0)
        && strings(expect, "matches").all(found)
        && !strings(expect, "never").any(found)
        && (expect["segments"].is_null() || strings(expect, "segments").eq(segments))
}

#[test]
fn every_case_passes_or_is_left_alone() {
    let pipeline = Pipeline::new(Options::default()).unwrap();
    let mut left_alone = Vec::new();
    for line in include_str!("hard-inputs.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let source = case["text"].as_str().unwrap();
        let result = pipeline.simplify(source);
        if !passes(source, &case["expect"], &result) {
            let is_harmless = case["job"] == "simplify" && result.text == source;
            assert!(is_harmless, "{}: {}", case["id"], result.text);
            left_alone.push(case["id"].to_string());
        }
    }
    assert!(left_alone.len() <= 2, "{left_alone:?}");
}
