//! Corpus BLEU as sacrebleu computes it by default. Texts must be tokenised already.

use crate::ngrams::{ORDERS, count};

/// From 0 to 1, over pairs of an output and its references.
pub fn bleu<'a>(items: impl IntoIterator<Item = (&'a str, &'a [String])>) -> f64 {
    let (mut matches, mut totals) = ([0; ORDERS], [0; ORDERS]);
    let mut reference_length = 0;
    for (output, references) in items {
        let output: Vec<&str> = output.split_whitespace().collect();
        let references: Vec<Vec<&str>> =
            references.iter().map(|text| text.split_whitespace().collect()).collect();
        let lengths = references.iter().map(Vec::len);
        reference_length +=
            lengths.min_by_key(|&own| (own.abs_diff(output.len()), own)).unwrap_or(0);
        for index in 0..ORDERS {
            let allowed: Vec<_> = references.iter().map(|own| count(own, index + 1)).collect();
            for (gram, made) in count(&output, index + 1) {
                let most = allowed.iter().filter_map(|counts| counts.get(gram)).max();
                matches[index] += made.min(*most.unwrap_or(&0));
                totals[index] += made;
            }
        }
    }
    if matches[0] == 0 || totals.contains(&0) {
        return 0.0;
    }
    let mut smoothed = 1.0;
    let mut log_sum = 0.0;
    for (matched, total) in matches.into_iter().zip(totals) {
        if matched == 0 {
            smoothed /= 2.0;
        }
        log_sum += (if matched == 0 { smoothed } else { matched as f64 } / total as f64).ln();
    }
    let brevity = (1.0 - reference_length as f64 / totals[0] as f64).min(0.0);
    (brevity + log_sum / ORDERS as f64).exp()
}
