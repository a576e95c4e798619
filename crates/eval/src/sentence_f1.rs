//! Evans's (2020) greedy matching of sentences by Levenshtein similarity.

use crate::ratio;

/// One less the edit distance over the longer length, in code points.
pub fn similarity(a: &str, b: &str) -> f64 {
    strsim::normalized_levenshtein(a, b)
}

/// Whether similarity is strictly above 0.95, decided in integers.
pub fn is_match(a: &str, b: &str) -> bool {
    a == b || 20 * strsim::levenshtein(a, b) < a.chars().count().max(b.chars().count())
}

/// Pairs the most similar sentences first; ties go to the earlier reference, then output.
pub fn sentence_f1(reference: &[String], output: &[String]) -> f64 {
    let mut pairs = Vec::new();
    for (gold, wanted) in reference.iter().enumerate() {
        let matching = output.iter().enumerate().filter(|(_, made)| is_match(wanted, made));
        pairs.extend(matching.map(|(own, made)| (similarity(wanted, made), gold, own)));
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut matched: Vec<(usize, usize)> = Vec::new();
    for (_, gold, own) in pairs {
        if matched.iter().all(|taken| taken.0 != gold && taken.1 != own) {
            matched.push((gold, own));
        }
    }
    ratio(2.0 * matched.len() as f64, (reference.len() + output.len()) as f64)
}
