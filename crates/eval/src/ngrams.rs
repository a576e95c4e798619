//! Counts of word sequences.

use std::collections::BTreeMap;

/// The longest n-gram that SARI and BLEU count.
pub(crate) const ORDERS: usize = 4;

/// Ordered, so that sums of floats come out the same on every run.
pub(crate) type Counts<'a> = BTreeMap<&'a [&'a str], usize>;

pub(crate) fn count<'a>(tokens: &'a [&'a str], order: usize) -> Counts<'a> {
    let mut counts = Counts::new();
    for gram in tokens.windows(order) {
        *counts.entry(gram).or_default() += 1;
    }
    counts
}
