//! Scores sign tags against those derived from a treebank.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use plainly_text::{Document, Token};

use crate::table::{Cell, Table};

#[derive(Clone, Copy, Default)]
struct Counts {
    gold: usize,
    given: usize,
    right: usize,
}

fn share(part: usize, whole: usize) -> Cell {
    (whole > 0).then(|| part as f64 / whole as f64).into()
}

fn tokens(document: &Document) -> impl Iterator<Item = &Token> {
    document.sentences.iter().flat_map(|sentence| &sentence.tokens)
}

/// Accuracy, each tag's scores, and the confusions. Both documents must have the same tokens.
pub fn tables(gold: &Document, own: &Document) -> Vec<Table> {
    let pairs = || tokens(gold).zip(tokens(own));
    let mut tags: BTreeMap<&str, Counts> = BTreeMap::new();
    let mut confusions: BTreeMap<(&str, &str), usize> = BTreeMap::new();
    for (gold, own) in pairs().filter_map(|(gold, own)| gold.sign.zip(own.sign)) {
        let (gold, own) = (gold.tag.name(), own.tag.name());
        tags.entry(gold).or_default().gold += 1;
        tags.entry(own).or_default().given += 1;
        if gold == own {
            tags.entry(gold).or_default().right += 1;
        } else {
            *confusions.entry((gold, own)).or_default() += 1;
        }
    }
    let (signs, right) =
        tags.values().fold((0, 0), |sums, own| (sums.0 + own.gold, sums.1 + own.right));
    let words = || pairs().filter(|(gold, _)| gold.penn != Default::default());
    let word_accuracy =
        share(words().filter(|(gold, own)| gold.penn == own.penn).count(), words().count());
    let summary = vec!["derived".into(), signs.into(), share(right, signs), word_accuracy];

    let mut tags = Vec::from_iter(tags);
    tags.sort_by_key(|(_, counts)| Reverse(counts.gold));
    let tag_row = |(tag, Counts { gold, given, right }): (&str, Counts)| {
        vec![
            tag.into(),
            gold.into(),
            share(right, given),
            share(right, gold),
            share(2 * right, gold + given),
        ]
    };
    let mut confusions = Vec::from_iter(confusions);
    confusions.sort_by_key(|&(_, count)| Reverse(count));
    let confusion_row =
        |((gold, own), count): ((&str, &str), usize)| vec![gold.into(), own.into(), count.into()];
    vec![
        Table::new(
            "summary",
            "The gold tags are derived from the trees by rule; no person chose them",
            &["Gold", "Signs", "Accuracy", "Part-of-speech accuracy"],
            vec![summary],
        ),
        Table::new(
            "tags",
            "By tag",
            &["Tag", "Signs", "Precision", "Recall", "F1"],
            tags.into_iter().map(tag_row).collect(),
        ),
        Table::new(
            "confusions",
            "Confusions",
            &["Gold", "Tagged", "Signs"],
            confusions.into_iter().map(confusion_row).collect(),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use plainly_text::Sentence;
    use plainly_text::SignTag::{self, Cev, Cln, Cmv1};
    use plainly_text::signs::Sign;
    use serde_json::json;

    use super::*;

    fn document(tags: [SignTag; 4]) -> Document {
        let token = |tag| Token {
            sign: Some(Sign { tag, is_pair: false, confidence: 1.0 }),
            ..Token::default()
        };
        Document {
            sentences: vec![Sentence { tokens: tags.map(token).into(), ..Sentence::default() }],
        }
    }

    #[test]
    fn counts_each_tag_and_each_confusion() {
        let tables = tables(&document([Cev, Cev, Cev, Cln]), &document([Cev, Cmv1, Cmv1, Cln]));
        assert_eq!(tables[0].json()[0]["accuracy"], 0.5);
        let expected =
            json!({"tag": "CEV", "signs": 3, "precision": 1.0, "recall": 1.0 / 3.0, "f1": 0.5});
        assert_eq!(tables[1].json()[0], expected);
        assert_eq!(tables[2].json(), json!([{"gold": "CEV", "tagged": "CMV1", "signs": 2}]));
    }
}
