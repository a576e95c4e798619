//! Fits a linear-chain CRF with AdaGrad and L2, then prunes it to a size.

use std::collections::HashMap;

use plainly_analysis::shallow::crf::{self, Entry};
use plainly_analysis::shallow::features::Features;
use plainly_analysis::shallow::lattice::{Lattice, factors};

/// Smaller gradients are skipped, which saves time and leaves most weights at zero.
const LEAST_GRADIENT: f32 = 0.01;
/// Damps AdaGrad's first steps, which would otherwise all be of full size.
const FIRST_SQUARE: f32 = 0.3;

pub struct Recipe {
    pub epochs: usize,
    pub rate: f32,
    pub l2: f32,
    /// A feature seen fewer times is dropped.
    pub least_count: u32,
    pub most_bytes: usize,
}

/// Features, and the name of the right label at each position.
pub type Sequence = (Features, Vec<&'static str>);

#[derive(Clone)]
struct Weights {
    values: Vec<f32>,
    squares: Vec<f32>,
}

impl Weights {
    fn new(count: usize) -> Self {
        Self { values: vec![0.0; count], squares: vec![FIRST_SQUARE; count] }
    }

    fn descend(&mut self, at: usize, gradient: f32, recipe: &Recipe) {
        let gradient = gradient + recipe.l2 * self.values[at];
        self.squares[at] += gradient * gradient;
        self.values[at] -= recipe.rate * gradient / self.squares[at].sqrt();
    }
}

struct Model<'r> {
    recipe: &'r Recipe,
    labels: usize,
    /// A row for each feature. Row 0 stands for the dropped ones, and stays zero.
    weights: Weights,
    transitions: Weights,
}

/// The model's file. `allows` says which label may follow which.
pub fn fit(
    recipe: &Recipe,
    labels: &[&str],
    allows: impl Fn(usize, usize) -> bool,
    mut data: Vec<Sequence>,
) -> &'static [u8] {
    let keys = number_features(&mut data, recipe.least_count);
    let count = labels.len();
    let mut transitions = Weights::new(count * count);
    for step in (0..count * count).filter(|step| !allows(step / count, step % count)) {
        transitions.values[step] = f32::NEG_INFINITY;
    }
    let mut model = Model {
        recipe,
        labels: count,
        weights: Weights::new((keys.len() + 1) * count),
        transitions,
    };
    let number: HashMap<&str, usize> = labels.iter().copied().zip(0..).collect();
    let mut data: Vec<(Features, Vec<usize>)> = data
        .into_iter()
        .map(|(own, path)| (own, path.iter().map(|name| number[name]).collect()))
        .collect();
    let mut seed = 1_u64;
    for _ in 0..recipe.epochs {
        for last in (1..data.len()).rev() {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            data.swap(last, (seed >> 33) as usize % (last + 1));
        }
        data.iter().for_each(|(features, path)| model.learn(features, path));
    }
    model.file(labels, &keys).leak()
}

/// Replaces each key with its row, and returns the key of each row from 1 on.
fn number_features(data: &mut [Sequence], least_count: u32) -> Vec<u32> {
    let mut counts: HashMap<u32, u32> = HashMap::new();
    for key in data.iter().flat_map(|(features, _)| &features.keys) {
        *counts.entry(*key).or_default() += 1;
    }
    let mut keys: Vec<u32> =
        counts.into_iter().filter(|own| own.1 >= least_count).map(|own| own.0).collect();
    keys.sort_unstable();
    let rows: HashMap<u32, u32> = keys.iter().copied().zip(1..).collect();
    for key in data.iter_mut().flat_map(|(features, _)| &mut features.keys) {
        *key = rows.get(key).copied().unwrap_or(0);
    }
    keys
}

impl Model<'_> {
    fn learn(&mut self, features: &Features, path: &[usize]) {
        let labels = self.labels;
        let lattice = Lattice::new(features, labels, |rows, scores| {
            for &row in rows {
                let weights = &self.weights.values[row as usize * labels..][..labels];
                scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight);
            }
        });
        let factors = factors(&self.transitions.values);
        let posterior = lattice.posterior(&factors);
        let mut steps = vec![0.0; labels * labels];
        for (at, (rows, _)) in features.positions().enumerate() {
            for (label, marginal) in posterior.marginals[at * labels..][..labels].iter().enumerate()
            {
                let gradient = marginal - f32::from(label == path[at]);
                for &row in rows
                    .iter()
                    .take_while(|_| gradient.abs() > LEAST_GRADIENT)
                    .filter(|&&row| row != 0)
                {
                    self.weights.descend(row as usize * labels + label, gradient, self.recipe);
                }
            }
            let Some(last) = at.checked_sub(1) else { continue };
            let arriving = &posterior.arriving[at * labels..][..labels];
            for (from, forward) in posterior.forward[last * labels..][..labels].iter().enumerate() {
                let row = steps[from * labels..].iter_mut().zip(&factors[from * labels..]);
                row.zip(arriving).for_each(|((step, factor), end)| *step += forward * factor * end);
            }
            steps[path[last] * labels + path[at]] -= 1.0;
        }
        for (step, gradient) in steps.into_iter().map(|own: f64| own as f32).enumerate() {
            if gradient.abs() > LEAST_GRADIENT && factors[step] > 0.0 {
                self.transitions.descend(step, gradient, self.recipe);
            }
        }
    }

    /// Rounds the weights to bytes, and drops the least of them until the file is small enough.
    fn file(&self, labels: &[&str], keys: &[u32]) -> Vec<u8> {
        let values = &self.weights.values;
        let step = values.iter().fold(f32::MIN_POSITIVE, |top, own| top.max(own.abs())) / 127.0;
        let round = |(&key, row): (&u32, &[f32])| -> Entry {
            let weights = (0..).zip(row.iter().map(|own| (own / step).round() as i8));
            (key, weights.filter(|own| own.1 != 0).collect())
        };
        let mut entries: Vec<Entry> =
            keys.iter().zip(values.chunks(self.labels).skip(1)).map(round).collect();
        let mut least = 1;
        loop {
            entries.retain_mut(|(_, weights)| {
                weights.retain(|own| own.1.unsigned_abs() >= least);
                !weights.is_empty()
            });
            let file = crf::write(labels, step, &self.transitions.values, &entries);
            if file.len() <= self.recipe.most_bytes {
                return file;
            }
            least += 1;
        }
    }
}
