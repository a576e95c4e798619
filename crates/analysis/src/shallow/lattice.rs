//! Inference in a linear chain: the best path, and each label's probability.

/// Keeps the one path that constraints leave from rounding to nothing.
const LEAST_POTENTIAL: f64 = 1e-12;

/// The score of each label at each position; minus infinity where it is not allowed.
pub struct Lattice {
    pub labels: usize,
    pub scores: Vec<f32>,
}

impl Lattice {
    /// `score` adds the weights of a position's features to its row.
    pub fn new(
        features: &super::features::Features,
        labels: usize,
        score: impl Fn(&[u32], &mut [f32]),
    ) -> Self {
        let mut scores = vec![0.0; features.positions().len() * labels];
        for ((keys, allowed), row) in features.positions().zip(scores.chunks_mut(labels)) {
            score(keys, row);
            for (label, score) in row.iter_mut().enumerate() {
                if allowed >> label & 1 == 0 {
                    *score = f32::NEG_INFINITY;
                }
            }
        }
        Self { labels, scores }
    }

    /// Viterbi's algorithm. A path that falls more than `beam` behind the best is dropped.
    pub fn best_path(&self, transitions: &[f32], beam: f32) -> Vec<usize> {
        let labels = self.labels;
        let mut totals = self.scores.clone();
        let mut reach = vec![0.0; labels];
        for start in (labels..totals.len()).step_by(labels) {
            let (before, row) = totals[start - labels..start + labels].split_at_mut(labels);
            let least = highest(before) - beam;
            reach.fill(f32::NEG_INFINITY);
            for (&total, steps) in before.iter().zip(transitions.chunks(labels)) {
                if total >= least {
                    for (best, step) in reach.iter_mut().zip(steps) {
                        *best = larger(*best, total + step);
                    }
                }
            }
            row.iter_mut().zip(&reach).for_each(|(total, best)| *total += best);
        }
        let mut path: Vec<usize> = Vec::with_capacity(totals.len() / labels);
        for row in totals.chunks(labels).rev() {
            let step = |from: usize| path.last().map_or(0.0, |to| transitions[from * labels + to]);
            let best = best_of(row.iter().enumerate().map(|(from, total)| total + step(from)));
            path.push(best);
        }
        path.reverse();
        path
    }

    /// The forward-backward algorithm. `factors` are the exponentials of the transitions. Two paths
    /// that never meet can drift further apart than `f32` can hold.
    pub fn posterior(&self, factors: &[f64]) -> Posterior {
        let labels = self.labels;
        let mut arriving = Vec::with_capacity(self.scores.len());
        for row in self.scores.chunks(labels) {
            let top = highest(row);
            let potential = |score: &f32| f64::from((score - top).exp()).max(LEAST_POTENTIAL);
            arriving
                .extend(row.iter().map(|own| if own.is_finite() { potential(own) } else { 0.0 }));
        }
        let mut forward = vec![0.0; arriving.len()];
        for (at, potentials) in arriving.chunks_mut(labels).enumerate() {
            let (earlier, row) = forward[..(at + 1) * labels].split_at_mut(at * labels);
            if at == 0 {
                row.fill(1.0);
            }
            let before = &earlier[earlier.len().saturating_sub(labels)..];
            for (&weight, steps) in before.iter().zip(factors.chunks(labels)) {
                row.iter_mut().zip(steps).for_each(|(sum, step)| *sum += weight * step);
            }
            let total: f64 = row.iter().zip(&*potentials).map(|(sum, own)| sum * own).sum();
            for (sum, potential) in row.iter_mut().zip(potentials) {
                *potential /= total.max(f64::MIN_POSITIVE);
                *sum *= *potential;
            }
        }
        let mut marginals = vec![0.0; arriving.len()];
        let mut backward = vec![1.0; labels];
        for start in (0..arriving.len()).step_by(labels).rev() {
            for (label, rest) in backward.iter().enumerate() {
                marginals[start + label] = (forward[start + label] * rest) as f32;
                arriving[start + label] *= rest;
            }
            let next = &arriving[start..start + labels];
            for (rest, steps) in backward.iter_mut().zip(factors.chunks(labels)) {
                *rest = steps.iter().zip(next).map(|(step, own)| step * own).sum();
            }
        }
        Posterior { marginals, forward, arriving }
    }
}

pub fn factors(transitions: &[f32]) -> Vec<f64> {
    transitions.iter().map(|own| own.exp().into()).collect()
}

/// Each field has a row of labels for each position.
pub struct Posterior {
    pub marginals: Vec<f32>,
    /// A step's probability is `forward` at its start, times its factor, times `arriving` at its end.
    pub forward: Vec<f64>,
    pub arriving: Vec<f64>,
}

/// Unlike `f32::max`, this compiles to one vector instruction.
fn larger(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

fn highest(row: &[f32]) -> f32 {
    row.iter().copied().fold(f32::NEG_INFINITY, larger)
}

/// The index of the first of the highest values.
pub(super) fn best_of(values: impl Iterator<Item = f32>) -> usize {
    let better = |best: (usize, f32), own: (usize, f32)| if own.1 > best.1 { own } else { best };
    values.enumerate().fold((0, f32::NEG_INFINITY), better).0
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::TestRunner;

    use super::*;

    #[test]
    fn agrees_with_trying_every_path() {
        let weights = (vec(-3.0..3.0_f32, 12), vec(-3.0..3.0_f32, 9));
        let check = |(scores, mut transitions): (Vec<f32>, Vec<f32>)| {
            transitions[2] = f32::NEG_INFINITY;
            let score = |path: &[usize]| {
                let own = path.iter().enumerate().map(|(at, label)| scores[at * 3 + label]);
                let steps = path.windows(2).map(|step| transitions[step[0] * 3 + step[1]]);
                own.chain(steps).sum::<f32>().exp()
            };
            let paths: Vec<_> = (0..81).map(|n| [n % 3, n / 3 % 3, n / 9 % 3, n / 27]).collect();
            let total: f32 = paths.iter().map(|path| score(path)).sum();
            let lattice = Lattice { labels: 3, scores: scores.clone() };
            let best = score(&lattice.best_path(&transitions, f32::INFINITY));
            prop_assert!(paths.iter().all(|path| score(path) <= best * 1.0001));
            let factors = factors(&transitions);
            for (cell, marginal) in lattice.posterior(&factors).marginals.iter().enumerate() {
                let through = paths.iter().filter(|path| path[cell / 3] == cell % 3);
                let share = through.map(|path| score(path)).sum::<f32>() / total;
                prop_assert!((share - marginal).abs() < 1e-4);
            }
            Ok(())
        };
        TestRunner::deterministic().run(&weights, check).unwrap();
    }
}
