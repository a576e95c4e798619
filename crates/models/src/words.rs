//! Lookups in the word tables: sorted lines of a word, a tab and what is known about it.

use std::sync::LazyLock;

struct Table(Vec<(&'static str, &'static str)>);

impl Table {
    fn new(lines: &'static str) -> Self {
        Self(lines.lines().filter_map(|line| line.split_once('\t')).collect())
    }

    fn get(&self, word: &str) -> Option<&'static str> {
        let word = word.to_lowercase();
        self.0.binary_search_by_key(&word.as_str(), |row| row.0).ok().map(|row| self.0[row].1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NounClass {
    Person,
    Group,
    Animal,
    Place,
    Time,
    Thing,
}

/// What a noun's commonest sense names.
pub fn noun_class(lemma: &str) -> NounClass {
    static NOUNS: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("../data/nouns.tsv")));
    match NOUNS.get(lemma) {
        Some("person") => NounClass::Person,
        Some("group") => NounClass::Group,
        Some("animal") => NounClass::Animal,
        Some("place") => NounClass::Place,
        Some("time") => NounClass::Time,
        _ => NounClass::Thing,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sex {
    Female,
    Male,
}

/// The sex of at least 95% of the people born in the United States with this first name.
pub fn first_name(name: &str) -> Option<Sex> {
    static NAMES: LazyLock<Table> =
        LazyLock::new(|| Table::new(include_str!("../data/first-names.tsv")));
    NAMES.get(name).map(|sex| if sex == "f" { Sex::Female } else { Sex::Male })
}
