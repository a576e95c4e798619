//! SARI (Xu et al. 2016), in the two forms that papers report. Texts must be tokenised already.

use std::collections::BTreeSet;

use crate::ngrams::{ORDERS, count};
use crate::{f1, mean, ratio};

/// Each operation's score from 0 to 1, averaged over n-gram orders.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sari {
    pub keep: f64,
    pub delete: f64,
    pub add: f64,
}

impl Sari {
    pub fn score(self) -> f64 {
        (self.keep + self.delete + self.add) / 3.0
    }

    fn from_orders(orders: [[Tally; 3]; ORDERS], delete: fn(Tally) -> f64) -> Self {
        Self {
            keep: mean(&orders.map(|[keep, _, _]| keep.f1())),
            delete: mean(&orders.map(|[_, deleted, _]| delete(deleted))),
            add: mean(&orders.map(|[_, _, add]| add.f1())),
        }
    }
}

/// The numerator and denominator of one operation's precision and recall.
#[derive(Clone, Copy, Default)]
struct Tally {
    precision: (f64, f64),
    recall: (f64, f64),
}

impl Tally {
    /// Xu's script gives each distinct n-gram one vote.
    fn add_type(&mut self, right: usize, made: usize, wanted: usize) {
        for (sums, whole) in [(&mut self.precision, made), (&mut self.recall, wanted)] {
            if whole > 0 {
                *sums = (sums.0 + right as f64 / whole as f64, sums.1 + 1.0);
            }
        }
    }

    /// EASSE gives each occurrence one.
    fn add_tokens(&mut self, right: usize, made: usize, wanted: usize) {
        for (sums, whole) in [(&mut self.precision, made), (&mut self.recall, wanted)] {
            *sums = (sums.0 + right as f64, sums.1 + whole as f64);
        }
    }

    fn precision(self) -> f64 {
        ratio(self.precision.0, self.precision.1)
    }

    fn f1(self) -> f64 {
        f1(self.precision(), ratio(self.recall.0, self.recall.1))
    }
}

/// A source, a system's output for it, and its references.
pub struct Case<'a> {
    pub source: &'a str,
    pub output: &'a str,
    pub references: &'a [String],
}

impl<'a> Case<'a> {
    /// For each n-gram, its count in the source and in the output, each times the number of
    /// references, and its count in all the references.
    fn counts(&self, order: usize, split: fn(&'a str) -> Vec<&'a str>) -> Vec<[usize; 3]> {
        let (source, output) = (split(self.source), split(self.output));
        let references: Vec<_> = self.references.iter().map(|text| split(text)).collect();
        let (source, output) = (count(&source, order), count(&output, order));
        let references: Vec<_> = references.iter().map(|tokens| count(tokens, order)).collect();
        let all = [&source, &output].into_iter().chain(&references);
        let grams: BTreeSet<_> = all.flat_map(|counts| counts.keys()).collect();
        let row = |gram| {
            let scaled =
                |counts: &crate::ngrams::Counts| counts.get(gram).unwrap_or(&0) * references.len();
            [
                scaled(&source),
                scaled(&output),
                references.iter().filter_map(|own| own.get(gram)).sum(),
            ]
        };
        grams.into_iter().map(|gram| row(*gram)).collect()
    }
}

fn tally_addition(add: &mut Tally, [source, output, reference]: [usize; 3]) {
    if source == 0 {
        add.add_tokens(output.min(reference).min(1), output.min(1), reference.min(1));
    }
}

/// One sentence's score by Xu's script, which splits at every single space.
pub fn xu(case: &Case) -> Sari {
    let orders = std::array::from_fn(|index| {
        let [mut keep, mut delete, mut add] = [Tally::default(); 3];
        for counts in case.counts(index + 1, |text| text.split(' ').collect()) {
            let [source, output, reference] = counts;
            let (kept, deleted) = (source.min(output), source.saturating_sub(output));
            keep.add_type(kept.min(reference), kept, source.min(reference));
            delete.add_type(deleted.saturating_sub(reference), deleted, 0);
            tally_addition(&mut add, counts);
        }
        [keep, delete, add]
    });
    Sari::from_orders(orders, Tally::precision)
}

/// EASSE's default corpus score: counts are pooled first, and deletion is an F1.
pub fn easse(cases: &[Case]) -> Sari {
    let orders = std::array::from_fn(|index| {
        let [mut keep, mut delete, mut add] = [Tally::default(); 3];
        let rows = cases
            .iter()
            .flat_map(|case| case.counts(index + 1, |text| text.split_whitespace().collect()));
        for counts in rows {
            let [source, output, reference] = counts;
            let kept = source.min(output);
            keep.add_tokens(kept.min(reference), kept, source.min(reference));
            let (deleted, wanted) =
                (source.saturating_sub(output), source.saturating_sub(reference));
            delete.add_tokens(deleted.min(wanted), deleted, wanted);
            tally_addition(&mut add, counts);
        }
        [keep, delete, add]
    });
    Sari::from_orders(orders, Tally::f1)
}
