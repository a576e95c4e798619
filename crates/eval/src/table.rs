//! A table of results, shown as text, Markdown or JSON.

use serde_json::{Map, Value, json};

#[derive(Clone, Debug)]
pub enum Cell {
    Label(String),
    Count(usize),
    /// With its number of decimal places. It is missing if its denominator was 0.
    Number(Option<f64>, usize),
    Probability(f64),
}

impl From<&str> for Cell {
    fn from(label: &str) -> Self {
        Self::Label(label.to_owned())
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<Option<f64>> for Cell {
    fn from(share: Option<f64>) -> Self {
        Self::Number(share, 3)
    }
}

impl Cell {
    fn text(&self) -> String {
        match *self {
            Self::Label(ref label) => label.clone(),
            Self::Count(count) => count.to_string(),
            Self::Number(number, places) => {
                number.map_or("n/a".into(), |own| format!("{own:.places$}"))
            }
            Self::Probability(p) if p < 0.0001 => format!("{p:.1e}"),
            Self::Probability(p) => format!("{p:.4}"),
        }
    }

    fn json(&self) -> Value {
        match self {
            Self::Label(label) => json!(label),
            Self::Count(count) => json!(count),
            Self::Number(number, _) => json!(number),
            Self::Probability(p) => json!(p),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    /// What JSON calls the table.
    pub key: &'static str,
    title: String,
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(key: &'static str, title: &str, columns: &[&str], rows: Vec<Vec<Cell>>) -> Self {
        Self {
            key,
            title: title.to_owned(),
            columns: columns.iter().map(|&own| own.to_owned()).collect(),
            rows,
        }
    }

    fn lines(&self) -> Vec<Vec<String>> {
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::text).collect());
        [self.columns.clone()].into_iter().chain(rows).collect()
    }

    fn holds_labels(&self, column: usize) -> bool {
        self.rows.first().is_some_and(|row| matches!(row[column], Cell::Label(_)))
    }

    pub fn text(&self) -> String {
        let lines = self.lines();
        let mut out = format!("{}\n\n", self.title);
        for line in &lines {
            let cells = line.iter().enumerate().map(|(column, cell)| {
                let width = lines.iter().map(|own| own[column].chars().count()).max().unwrap_or(0);
                if self.holds_labels(column) {
                    format!("{cell:width$}")
                } else {
                    format!("{cell:>width$}")
                }
            });
            out += &format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end());
        }
        out
    }

    pub fn markdown(&self) -> String {
        let rule = |column| if self.holds_labels(column) { "---" } else { "--:" }.to_owned();
        let mut lines = self.lines();
        lines.insert(1, (0..self.columns.len()).map(rule).collect());
        let rows = lines.iter().map(|line| format!("| {} |\n", line.join(" | ")));
        format!("{}:\n\n{}", self.title, rows.collect::<String>())
    }

    /// An object for each row, whose keys are the columns' names in snake case.
    pub fn json(&self) -> Value {
        let keys = self.columns.iter().map(|column| column.to_lowercase().replace([' ', '-'], "_"));
        let object =
            |row: &Vec<Cell>| keys.clone().zip(row.iter().map(Cell::json)).collect::<Map<_, _>>();
        self.rows.iter().map(object).collect()
    }
}
