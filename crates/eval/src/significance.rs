//! Two-tailed tests for paired results: Student's t, and McNemar's.

use serde::Serialize;
use statrs::function::beta::beta_reg;

use crate::mean;

/// Both are NaN when there are fewer than two pairs, or no pair differs.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TTest {
    pub t: f64,
    pub p: f64,
}

pub fn paired_t_test(a: &[f64], b: &[f64]) -> TTest {
    let differences: Vec<f64> = a.iter().zip(b).map(|(a, b)| a - b).collect();
    let pairs = differences.len() as f64;
    let (average, freedom) = (mean(&differences), pairs - 1.0);
    let variance = differences.iter().map(|own| (own - average).powi(2)).sum::<f64>() / freedom;
    let t = average / (variance / pairs).sqrt();
    if differences.len() < 2 || t.is_nan() {
        return TTest { t: f64::NAN, p: f64::NAN };
    }
    // Straight from the incomplete beta function, as 1 - CDF would round small values to 0.
    TTest { t, p: beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t)) }
}

/// The exact probability of a split at least this uneven among the items on which two systems differ.
pub fn mcnemar(only_a: usize, only_b: usize) -> f64 {
    let (fewer, more) = (only_a.min(only_b) as f64, only_a.max(only_b) as f64);
    if fewer == more { 1.0 } else { (2.0 * beta_reg(more, fewer + 1.0, 0.5)).min(1.0) }
}
