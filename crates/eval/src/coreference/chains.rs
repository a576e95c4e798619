//! MUC, B-cubed, CEAF-e and LEA, which compare two ways of grouping mentions into entities.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use pathfinding::prelude::{Matrix, kuhn_munkres};

use crate::{f1, ratio};

/// Recall's numerator and denominator, then precision's. Documents add up before dividing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts(pub [f64; 4]);

impl Counts {
    pub fn recall(self) -> f64 {
        ratio(self.0[0], self.0[1])
    }

    pub fn precision(self) -> f64 {
        ratio(self.0[2], self.0[3])
    }

    pub fn f1(self) -> f64 {
        f1(self.precision(), self.recall())
    }

    fn add(&mut self, recall: (f64, f64), precision: (f64, f64)) {
        let terms = [recall.0, recall.1, precision.0, precision.1];
        self.0.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ChainScores {
    pub muc: Counts,
    pub b_cubed: Counts,
    pub ceaf_e: Counts,
    pub lea: Counts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Singletons {
    Kept,
    Dropped,
}

/// An entity's size, and how many mentions it shares with each entity of the other side.
struct Overlaps {
    size: usize,
    shared: BTreeMap<usize, usize>,
}

impl ChainScores {
    pub fn add_document<M: Eq + Hash>(
        &mut self,
        key: &[Vec<M>],
        response: &[Vec<M>],
        singletons: Singletons,
    ) {
        let least = if singletons == Singletons::Kept { 1 } else { 2 };
        let [key, response] = [key, response]
            .map(|side| side.iter().filter(|own| own.len() >= least).collect::<Vec<_>>());
        let (gold, own) = (overlaps(&key, &response), overlaps(&response, &key));
        self.muc.add(muc(&gold), muc(&own));
        self.b_cubed.add(b_cubed(&gold), b_cubed(&own));
        self.lea.add(lea(&gold, &own), lea(&own, &gold));
        let aligned = best_alignment(&gold, &own);
        self.ceaf_e.add((aligned, gold.len() as f64), (aligned, own.len() as f64));
    }

    pub fn conll_f1(&self) -> f64 {
        (self.muc.f1() + self.b_cubed.f1() + self.ceaf_e.f1()) / 3.0
    }
}

fn overlaps<M: Eq + Hash>(side: &[&Vec<M>], other: &[&Vec<M>]) -> Vec<Overlaps> {
    let owners: HashMap<&M, usize> = other
        .iter()
        .enumerate()
        .flat_map(|(id, own)| own.iter().map(move |mention| (mention, id)))
        .collect();
    let of = |entity: &&Vec<M>| {
        let mut shared = BTreeMap::new();
        for &owner in entity.iter().filter_map(|mention| owners.get(mention)) {
            *shared.entry(owner).or_default() += 1;
        }
        Overlaps { size: entity.len(), shared }
    };
    side.iter().map(of).collect()
}

fn muc(side: &[Overlaps]) -> (f64, f64) {
    let found: usize = side.iter().flat_map(|own| own.shared.values()).map(|count| count - 1).sum();
    (found as f64, side.iter().map(|own| own.size - 1).sum::<usize>() as f64)
}

fn b_cubed(side: &[Overlaps]) -> (f64, f64) {
    let credit = |own: &Overlaps| {
        own.shared.values().map(|count| count * count).sum::<usize>() as f64 / own.size as f64
    };
    (side.iter().map(credit).sum(), mention_count(side))
}

fn lea(side: &[Overlaps], other: &[Overlaps]) -> (f64, f64) {
    let links = |size: usize| (size * (size - 1) / 2) as f64;
    let credit = |own: &Overlaps| match own.size {
        1 => f64::from(own.shared.keys().any(|&id| other[id].size == 1)),
        size => {
            size as f64 * own.shared.values().map(|&count| links(count)).sum::<f64>() / links(size)
        }
    };
    (side.iter().map(credit).sum(), mention_count(side))
}

fn mention_count(side: &[Overlaps]) -> f64 {
    side.iter().map(|own| own.size).sum::<usize>() as f64
}

/// The greatest total likeness of entities paired one to one. Each cluster of overlapping entities
/// is aligned alone, which keeps a book's thousands of entities quick.
fn best_alignment(gold: &[Overlaps], own: &[Overlaps]) -> f64 {
    // The assignment algorithm needs whole numbers.
    const SCALE: f64 = 1e12;
    let likeness = |g: usize, o: usize| {
        2.0 * gold[g].shared.get(&o).copied().unwrap_or(0) as f64
            / (gold[g].size + own[o].size) as f64
    };
    let mut done = vec![false; gold.len()];
    let mut total = 0.0;
    for first in 0..gold.len() {
        let (mut rows, mut columns, mut waiting) = (Vec::new(), Vec::new(), vec![first]);
        while let Some(row) = waiting.pop() {
            if !std::mem::replace(&mut done[row], true) {
                rows.push(row);
                columns.extend(gold[row].shared.keys().copied());
                waiting
                    .extend(gold[row].shared.keys().flat_map(|&column| own[column].shared.keys()));
            }
        }
        columns.sort_unstable();
        columns.dedup();
        let cell = |row: usize, column: usize| {
            columns.get(column).map_or(0.0, |&o| likeness(rows[row], o))
        };
        if !columns.is_empty() {
            let weights =
                Matrix::from_fn(rows.len(), columns.len().max(rows.len()), |(row, column)| {
                    (cell(row, column) * SCALE) as i64
                });
            total += kuhn_munkres(&weights)
                .1
                .into_iter()
                .enumerate()
                .map(|(row, column)| cell(row, column))
                .sum::<f64>();
        }
    }
    total
}
