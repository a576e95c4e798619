//! Model-written hard inputs, run through the real models.

use fancy_regex::Regex;
use plainly::{Options, Pipeline, Resolved, Simplified, Status};
use serde_json::Value;

fn cases(jobs: &[&str]) -> impl Iterator<Item = Value> {
    let all =
        include_str!("hard-inputs.jsonl").lines().map(|line| serde_json::from_str(line).unwrap());
    all.filter(|case: &Value| jobs.iter().any(|job| case["job"] == *job))
}

fn strings<'a>(expect: &'a Value, key: &str) -> impl Iterator<Item = &'a str> {
    expect[key].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn is_found(pattern: &str, text: &str) -> bool {
    Regex::new(pattern).unwrap().is_match(text).unwrap()
}

fn passes(source: &str, expect: &Value, result: &Simplified) -> bool {
    let found = |pattern| is_found(pattern, &result.text);
    let sentences: usize = result.sentences.iter().map(|sentence| sentence.outputs.len()).sum();
    let segments = result.sentences.iter().map(|sentence| sentence.source.as_str());
    (expect["unchanged"] != true || result.text == source)
        && sentences as u64 >= expect["min_sentences"].as_u64().unwrap_or(0)
        && strings(expect, "matches").all(found)
        && !strings(expect, "never").any(found)
        && (expect["segments"].is_null() || strings(expect, "segments").eq(segments))
}

fn resolves(expect: &Value, result: &Resolved) -> bool {
    let mut same_word =
        result.pronouns.iter().filter(|own| own.text.to_lowercase() == expect["word"]);
    let pronoun = same_word.nth(expect["nth"].as_u64().unwrap() as usize - 1).unwrap();
    match expect["refers_to"].as_str() {
        Some(pattern) => {
            pronoun.entity.is_some_and(|id| is_found(pattern, &result.entities[id].name))
        }
        None => pronoun.status == Status::Expletive,
    }
}

#[test]
fn every_splitting_case_passes_or_is_left_alone() {
    let pipeline = Pipeline::new(Options::default()).unwrap();
    let mut left_alone = Vec::new();
    for case in cases(&["simplify", "segment"]) {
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

#[test]
fn standalone_passes_every_safety_case_and_most_others() {
    let pipeline = Pipeline::new(Options::default()).unwrap();
    let mut failed = Vec::new();
    for case in cases(&["standalone"]) {
        let source = case["text"].as_str().unwrap();
        let result = pipeline.standalone(source);
        if !passes(source, &case["expect"], &result) {
            assert_eq!(case["safety"], false, "{}", result.text);
            failed.push(result.text);
        }
    }
    assert!(failed.len() <= 2, "{failed:?}");
}

#[test]
fn most_hard_pronouns_are_resolved() {
    let pipeline = Pipeline::new(Options::default()).unwrap();
    let fails = |case: &Value| {
        let result = pipeline.resolve(case["text"].as_str().unwrap());
        !case["expect"]["pronouns"].as_array().unwrap().iter().all(|own| resolves(own, &result))
    };
    let failed: Vec<_> =
        cases(&["resolve"]).filter(fails).map(|case| case["text"].clone()).collect();
    assert!(failed.len() <= 3, "{failed:?}");
}
