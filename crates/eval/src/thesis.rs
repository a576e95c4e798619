//! The experiment of Evans (2020, chapter 6): systems by sentence type and register.

use std::collections::BTreeSet;

use crate::corpus::Item;
use crate::mean;
use crate::report::{System, score};
use crate::sentence_f1::similarity;
use crate::significance::{TTest, paired_t_test};
use crate::table::{Cell, Table};
use crate::tokenise::normalise;

const MEASURES: [&str; 3] = ["SARI", "F1", "Similarity"];
/// The thesis's tables show these two.
const TABLED: usize = 2;
/// The tests compare these systems with each of the others.
const FOCUS: [&str; 2] = ["ob1", "default"];

/// The cell of the experiment that an item belongs to: its type, 1 or 2, and its register.
pub fn cell(item: &Item) -> Option<(usize, &str)> {
    let sentence_type = [1, 2].into_iter().find(|&own| item.sentence_type == own)?;
    Some((sentence_type, item.register.as_str()?))
}

struct Experiment<'e> {
    cells: Vec<Option<(usize, &'e str)>>,
    names: Vec<&'e str>,
    /// For each system and measure, each item's score.
    scores: Vec<[Vec<f64>; 3]>,
}

/// Tables 6.3 and 6.5, their means, and the paired t-tests.
pub fn tables(items: &[Item], systems: &[System]) -> Vec<Table> {
    let measure = |system: &System| {
        let joined = |sentences: &Vec<String>| normalise(&sentences.join(" "));
        let nearest = |(item, output): (&Item, _)| {
            item.references
                .iter()
                .map(|own| similarity(&joined(own), &joined(output)))
                .fold(0.0, f64::max)
        };
        let own = score(items, system);
        [own.sari_by_item, own.f1_by_item, items.iter().zip(&system.outputs).map(nearest).collect()]
    };
    let experiment = Experiment {
        cells: items.iter().map(cell).collect(),
        names: systems.iter().map(|system| system.name.as_str()).collect(),
        scores: systems.iter().map(measure).collect(),
    };
    vec![
        experiment.of_type(1, "type_1", "Type 1, compound clauses (as Table 6.3)"),
        experiment.of_type(2, "type_2", "Type 2, non-restrictive relative clauses (as Table 6.5)"),
        experiment.means(),
        experiment.tests(),
    ]
}

impl Experiment<'_> {
    fn registers(&self, sentence_type: usize) -> BTreeSet<&str> {
        self.cells.iter().flatten().filter(|own| own.0 == sentence_type).map(|own| own.1).collect()
    }

    /// A system's scores on the items of a type, in one register or in all.
    fn select(
        &self,
        system: usize,
        measure: usize,
        (sentence_type, register): (usize, Option<&str>),
    ) -> Vec<f64> {
        let is_wanted = |own: &(usize, &str)| {
            own.0 == sentence_type && register.is_none_or(|wanted| wanted == own.1)
        };
        let scores = self.cells.iter().zip(&self.scores[system][measure]);
        scores.filter(|(cell, _)| cell.as_ref().is_some_and(is_wanted)).map(|own| *own.1).collect()
    }

    fn row(&self, labels: &[&str], score: impl Fn(usize) -> f64) -> Vec<Cell> {
        let scores = (0..self.names.len()).map(|system| Some(score(system)).into());
        labels.iter().map(|&label| label.into()).chain(scores).collect()
    }

    fn of_type(&self, sentence_type: usize, key: &'static str, title: &str) -> Table {
        let mut rows = Vec::new();
        for (measure, name) in MEASURES.into_iter().enumerate().take(TABLED) {
            for register in self.registers(sentence_type) {
                let score =
                    |system| mean(&self.select(system, measure, (sentence_type, Some(register))));
                rows.push(self.row(&[name, register], score));
            }
        }
        Table::new(key, title, &[&["Measure", "Register"], &self.names[..]].concat(), rows)
    }

    fn means(&self) -> Table {
        let cells: BTreeSet<_> = self.cells.iter().flatten().collect();
        let row = |(measure, name): (usize, &str)| {
            self.row(&[name], |system| {
                let each = cells
                    .iter()
                    .map(|own| mean(&self.select(system, measure, (own.0, Some(own.1)))));
                mean(&each.collect::<Vec<_>>())
            })
        };
        let rows = MEASURES.into_iter().enumerate().map(row).collect();
        Table::new("means", "Means over the cells", &[&["Measure"], &self.names[..]].concat(), rows)
    }

    fn pairs(&self) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        for a in FOCUS.iter().filter_map(|name| self.names.iter().position(|own| own == name)) {
            let others: Vec<_> =
                (0..self.names.len()).filter(|&b| b != a && !pairs.contains(&(b, a))).collect();
            pairs.extend(others.into_iter().map(|b| (a, b)));
        }
        pairs
    }

    fn tests(&self) -> Table {
        let mut rows = Vec::new();
        for sentence_type in [1, 2] {
            let registers = self.registers(sentence_type);
            let pooled = (!registers.is_empty()).then_some(None);
            for (a, b) in self.pairs() {
                for register in registers.iter().copied().map(Some).chain(pooled) {
                    let labels = [register.unwrap_or("pooled"), self.names[a], self.names[b]];
                    let mut row: Vec<Cell> =
                        [sentence_type.into()].into_iter().chain(labels.map(Cell::from)).collect();
                    for measure in 0..MEASURES.len() {
                        let scores =
                            |system| self.select(system, measure, (sentence_type, register));
                        row.extend(test_cells(paired_t_test(&scores(a), &scores(b))));
                    }
                    rows.push(row);
                }
            }
        }
        let columns = [
            "Type",
            "Register",
            "A",
            "B",
            "SARI t",
            "SARI p",
            "F1 t",
            "F1 p",
            "Similarity t",
            "Similarity p",
        ];
        Table::new(
            "tests",
            "Two-tailed paired t-tests; t is positive where A is ahead",
            &columns,
            rows,
        )
    }
}

fn test_cells(TTest { t, p }: TTest) -> [Cell; 2] {
    if p.is_nan() {
        [None.into(), None.into()]
    } else {
        [Cell::Number(Some(t), 2), Cell::Probability(p)]
    }
}
