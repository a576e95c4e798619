//! The learned part of the guard: how likely a plan is to be wrong or broken, though it has passed
//! every check. It is a logistic regression, fitted by `training/guard`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::evidence::Evidence;

static WEIGHTS: LazyLock<HashMap<&str, f32>> = LazyLock::new(|| {
    let rows = plainly_models::GUARD_WEIGHTS.lines().filter_map(|line| line.split_once('\t'));
    rows.filter_map(|(name, weight)| Some((name, weight.parse().ok()?))).collect()
});

pub(crate) fn risk(evidence: &Evidence) -> f32 {
    let term = |(name, amount): &(String, f32)| Some(amount * WEIGHTS.get(name.as_str())?);
    let odds_against = (-evidence.iter().filter_map(term).sum::<f32>()).exp();
    (1.0 + odds_against).recip()
}
