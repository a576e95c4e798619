//! Scores resolvers on one corpus, in every table that its labels support.

use std::collections::HashMap;

use plainly_text::entity::{Level, Status};
use plainly_text::{Span, listed};

use super::chains::{ChainScores, Singletons};
use super::matching::{Gold, THIRD_PERSON};
use super::pronouns::{Judgement, Tally, answer, judge, share};
use super::{Key, Response};
use crate::significance::mcnemar;
use crate::table::{Cell, Table};

const THRESHOLDS: [f64; 8] = [0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98];

/// A resolver's response to each text.
pub struct System {
    pub name: String,
    pub responses: Vec<Response>,
}

struct Judged<'s> {
    name: &'s str,
    pairs: Vec<(&'s Key, &'s Response)>,
    pronouns: Vec<Judgement>,
}

impl<'s> Judged<'s> {
    fn new(keys: &'s [Key], system: &'s System) -> Self {
        let pairs: Vec<_> = keys.iter().zip(&system.responses).collect();
        Self {
            name: &system.name,
            pronouns: pairs.iter().flat_map(|(key, own)| judge(key, own)).collect(),
            pairs,
        }
    }
    fn count(&self, test: impl Fn(&Judgement) -> bool) -> usize {
        self.pronouns.iter().filter(|own| test(own)).count()
    }

    fn tally(&self, test: impl Fn(&Judgement) -> bool) -> Tally {
        Tally::of(self.pronouns.iter().filter(|own| test(own)))
    }

    fn named(&self) -> impl Iterator<Item = bool> + Clone {
        self.pronouns.iter().filter_map(|own| own.names_rightly)
    }
}

pub fn tables(keys: &[Key], systems: &[System]) -> Vec<Table> {
    let systems: Vec<Judged> = systems.iter().map(|system| Judged::new(keys, system)).collect();
    let has_links = keys.iter().any(|key| !key.entities.is_empty());
    let has_expletives = keys.iter().any(|key| key.expletives.is_some());
    type Builder = fn(&[Judged]) -> Table;
    let builders: [(bool, Builder); 11] = [
        (has_links, pronoun_measure),
        (has_links, delmonte),
        (has_links && has_expletives, it),
        (has_links, levels),
        (has_links, forms),
        (has_links, thresholds),
        (has_expletives, expletives),
        (keys.iter().any(|key| key.has_chains), chains),
        (keys.iter().any(|key| key.question.is_some()), gap),
        (has_links && has_expletives, counts),
        (has_links && systems.len() > 1, comparisons),
    ];
    builders.iter().filter(|own| own.0).map(|own| own.1(&systems)).collect()
}

fn each<const N: usize>(systems: &[Judged], row: impl Fn(&Judged) -> [Cell; N]) -> Vec<Vec<Cell>> {
    systems.iter().map(|own| [own.name.into()].into_iter().chain(row(own)).collect()).collect()
}

fn pronoun_measure(systems: &[Judged]) -> Table {
    let rows = each(systems, |own| {
        let (all, right) = (own.named().count(), own.named().filter(|&right| right).count());
        [all.into(), right.into(), share(right, all).into()]
    });
    let title = "The pronoun measure: the nearest noun phrase of the pronoun's entity is right";
    Table::new("pronoun_measure", title, &["Resolver", "Pronouns", "Right", "Score"], rows)
}

fn delmonte(systems: &[Judged]) -> Table {
    let rows = each(systems, |own| {
        let tally = own.tally(|_| true);
        let unjudged = own.count(|own| !own.is_anaphor && !own.said_expletive);
        [
            tally.present.into(),
            tally.found.into(),
            tally.correct.into(),
            tally.coverage().into(),
            tally.accuracy1().into(),
            tally.accuracy2().into(),
            tally.f_measure().into(),
            tally.conventional_f1().into(),
            unjudged.into(),
        ]
    });
    let columns = [
        "Resolver",
        "Pronouns",
        "Found",
        "Correct",
        "Coverage",
        "Accuracy1",
        "Accuracy2",
        "F",
        "F1",
        "Left out",
    ];
    Table::new(
        "delmonte",
        "Delmonte's measures: the antecedent is right, or the pronoun is expletive",
        &columns,
        rows,
    )
}

fn it(systems: &[Judged]) -> Table {
    let rows = each(systems, |own| {
        let tally = own.tally(|own| own.form == "it");
        [
            tally.present.into(),
            tally.found.into(),
            tally.correct.into(),
            tally.wrong_reference().into(),
            tally.missed_expletives.into(),
            tally.false_expletives.into(),
            tally.adjusted_of_found().into(),
            tally.adjusted_of_present().into(),
        ]
    });
    let columns = [
        "Resolver",
        "It",
        "Found",
        "Correct",
        "Wrong reference",
        "Missed expletive",
        "False expletive",
        "Of found",
        "Of all",
    ];
    Table::new(
        "it",
        "\"It\", and its accuracies with wrong classifications set aside",
        &columns,
        rows,
    )
}

fn levels(systems: &[Judged]) -> Table {
    let mut rows = Vec::new();
    for own in systems {
        let levels = [Level::Clause, Level::Utterance, Level::Discourse];
        let tallies = levels.map(|level| {
            (level.name(), own.tally(|own| own.level == Some(level) && !own.said_expletive))
        });
        for (level, tally) in
            tallies.into_iter().chain([("expletive", own.tally(|own| own.said_expletive))])
        {
            rows.push(vec![
                own.name.into(),
                level.into(),
                tally.found.into(),
                tally.correct.into(),
                tally.accuracy2().into(),
            ]);
        }
    }
    Table::new(
        "levels",
        "By the level of the resolver's answer",
        &["Resolver", "Level", "Found", "Correct", "Accuracy2"],
        rows,
    )
}

fn forms(systems: &[Judged]) -> Table {
    let mut rows = Vec::new();
    for (own, form) in
        systems.iter().flat_map(|own| THIRD_PERSON.split(' ').map(move |form| (own, form)))
    {
        let tally = own.tally(|own| own.form == form);
        let named = |right: fn(bool) -> bool| {
            own.count(|own| own.form == form && own.names_rightly.is_some_and(right))
        };
        if tally.present > 0 {
            rows.push(vec![
                own.name.into(),
                form.into(),
                tally.present.into(),
                tally.accuracy1().into(),
                share(named(|right| right), named(|_| true)).into(),
            ]);
        }
    }
    Table::new(
        "forms",
        "By form",
        &["Resolver", "Form", "Pronouns", "Accuracy1", "Pronoun measure"],
        rows,
    )
}

/// An expletive that was given a referent counts against precision.
fn thresholds(systems: &[Judged]) -> Table {
    let mut rows = Vec::new();
    for (own, least) in systems.iter().flat_map(|own| THRESHOLDS.map(|least| (own, least))) {
        let is_sure = |own: &Judgement| own.confidence.is_some_and(|own| own >= least);
        let named = own.count(|own| is_sure(own) && own.names_rightly.is_some());
        let right = own.count(|own| is_sure(own) && own.names_rightly == Some(true));
        let answered = named + own.count(|own| is_sure(own) && own.is_expletive);
        rows.push(vec![
            own.name.into(),
            Cell::Number(Some(least), 2),
            share(named, own.named().count()).into(),
            share(right, answered).into(),
        ]);
    }
    let title = "Precision against coverage, by the pronoun measure";
    Table::new(
        "thresholds",
        title,
        &["Resolver", "Least confidence", "Coverage", "Precision"],
        rows,
    )
}

fn expletives(systems: &[Judged]) -> Table {
    let rows = each(systems, |own| {
        let count = |test: fn(&Judgement) -> bool| own.count(|own| own.form == "it" && test(own));
        let (gold, said) = (count(|own| own.is_expletive), count(|own| own.said_expletive));
        let both = count(|own| own.is_expletive && own.said_expletive);
        [
            gold.into(),
            share(both, said).into(),
            share(both, gold).into(),
            share(2 * both, gold + said).into(),
        ]
    });
    Table::new(
        "expletives",
        "Expletive \"it\"",
        &["Resolver", "Expletives", "Precision", "Recall", "F1"],
        rows,
    )
}

/// The response's entities, each mention moved to the gold mention that it best matches.
fn matched(key: &Key, response: &Response) -> Vec<Vec<(Span, bool)>> {
    let gold = Gold::new(key);
    let mut best: HashMap<Span, (f64, Span)> = HashMap::new();
    for own in response.entities.iter().flatten() {
        if let Some((span, _, overlap)) = gold
            .matching(own)
            .filter(|found| best.get(&found.0).is_none_or(|known| known.0 < found.2))
        {
            best.insert(span, (overlap, own.span));
        }
    }
    let moved: HashMap<Span, Span> = best.into_iter().map(|(gold, (_, own))| (own, gold)).collect();
    let place = |span: Span| moved.get(&span).map_or((span, false), |&gold| (gold, true));
    response
        .entities
        .iter()
        .map(|own| own.iter().map(|mention| place(mention.span)).collect())
        .collect()
}

fn chains(systems: &[Judged]) -> Table {
    let mut rows = Vec::new();
    let variants = [
        ("exact", Singletons::Dropped),
        ("exact", Singletons::Kept),
        ("head", Singletons::Dropped),
        ("head", Singletons::Kept),
    ];
    for (own, (matching, singletons)) in
        systems.iter().flat_map(|own| variants.map(|variant| (own, variant)))
    {
        let mut scores = ChainScores::default();
        for (key, response) in &own.pairs {
            let gold: Vec<Vec<_>> = key
                .entities
                .iter()
                .map(|own| own.iter().map(|&span| (span, true)).collect())
                .collect();
            let exact = || {
                response
                    .entities
                    .iter()
                    .map(|own| own.iter().map(|mention| (mention.span, true)).collect())
                    .collect()
            };
            scores.add_document(
                &gold,
                &if matching == "head" { matched(key, response) } else { exact() },
                singletons,
            );
        }
        let labels =
            [own.name, matching, if singletons == Singletons::Kept { "kept" } else { "dropped" }];
        let figures = [
            scores.muc.f1(),
            scores.b_cubed.f1(),
            scores.ceaf_e.f1(),
            scores.lea.f1(),
            scores.conll_f1(),
        ];
        rows.push(
            labels.map(Cell::from).into_iter().chain(figures.map(|own| Some(own).into())).collect(),
        );
    }
    let columns =
        ["Resolver", "Matching", "Singletons", "MUC", "B-cubed", "CEAF-e", "LEA", "CoNLL"];
    Table::new("chains", "Whole chains, F1", &columns, rows)
}

fn gap(systems: &[Judged]) -> Table {
    let rows = each(systems, |own| {
        let f1 = |forms: &str| {
            let (mut both, mut either) = (0, 0);
            for (key, response) in &own.pairs {
                let asked = key
                    .question
                    .filter(|own| listed(forms, &own.pronoun.of(&key.text).to_lowercase()));
                for ((_, is_meant), said) in
                    asked.iter().flat_map(|own| own.names.into_iter().zip(answer(own, response)))
                {
                    both += 2 * usize::from(is_meant && said);
                    either += usize::from(is_meant) + usize::from(said);
                }
            }
            share(both, either)
        };
        [f1(THIRD_PERSON).into(), f1("he him his").into(), f1("she her hers").into()]
    });
    Table::new("gap", "GAP", &["Resolver", "F1", "Masculine", "Feminine"], rows)
}

fn counts(systems: &[Judged]) -> Table {
    let rows = each(systems, |own| {
        let verdicts = |words: &str, is_counted: fn(Status) -> bool| {
            let of = |(key, response): &(&Key, &Response)| {
                let is_one = |span: Span| listed(words, &span.of(&key.text).to_lowercase());
                response
                    .pronouns
                    .iter()
                    .filter(|own| is_one(own.span) && is_counted(own.status))
                    .count()
            };
            own.pairs.iter().map(of).sum::<usize>().into()
        };
        let entities = || own.pairs.iter().flat_map(|pair| &pair.1.entities);
        let links = |is_pronoun: bool| {
            entities()
                .flatten()
                .filter(|own| own.is_linked && own.is_pronoun == is_pronoun)
                .count()
                .into()
        };
        [
            verdicts("there", |status| status == Status::Expletive),
            verdicts("there", |status| status != Status::Expletive),
            verdicts("this that", |status| status == Status::Deictic),
            entities().count().into(),
            entities().flatten().count().into(),
            links(true),
            links(false),
        ]
    });
    let columns = [
        "Resolver",
        "Expletive there",
        "Place there",
        "Deictic this and that",
        "Entities",
        "Mentions",
        "Pronoun links",
        "Noun links",
    ];
    Table::new("counts", "What each resolver found, unchecked", &columns, rows)
}

fn comparisons(systems: &[Judged]) -> Table {
    let mut rows = Vec::new();
    for (index, a) in systems.iter().enumerate() {
        for b in &systems[index + 1..] {
            let alone =
                |pair: (bool, bool)| a.named().zip(b.named()).filter(|&own| own == pair).count();
            let (only_a, only_b) = (alone((true, false)), alone((false, true)));
            rows.push(vec![
                a.name.into(),
                b.name.into(),
                only_a.into(),
                only_b.into(),
                Cell::Probability(mcnemar(only_a, only_b)),
            ]);
        }
    }
    let title = "McNemar's exact test, on the pronoun measure";
    Table::new("tests", title, &["A", "B", "Only A right", "Only B right", "p"], rows)
}
