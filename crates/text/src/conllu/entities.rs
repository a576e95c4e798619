//! Coreference in CoNLL-U: CorefUD's `Entity=` and `SplitAnte=` notes.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::write_with;
use crate::{Document, Span};

/// An entity: the span and head of each mention, and the entities that it is made of, by index.
pub struct Chain {
    pub mentions: Vec<(Span, Span)>,
    pub members: Vec<usize>,
}

/// Writes a whole document. A mention's marks give its entity and the place of its head.
pub fn write_with_entities(
    text: &str,
    document: &Document,
    name: &str,
    chains: &[Chain],
) -> String {
    let name: String =
        name.chars().map(|c| if c.is_alphanumeric() || c == '.' { c } else { '_' }).collect();
    let tokens = document.sentences.iter().flat_map(|sentence| &sentence.tokens);
    let starts: Vec<usize> = tokens.map(|token| token.span.start).collect();
    let word = |byte: usize| starts.partition_point(|&start| start <= byte).saturating_sub(1);
    let id = |index: usize| format!("{name}.e{}", index + 1);
    let mut mentions = Vec::new();
    let mut splits = HashMap::new();
    for (index, chain) in chains.iter().enumerate() {
        mentions.extend(chain.mentions.iter().map(|&(span, head)| {
            (word(span.start), Reverse(word(span.end - 1)), word(head.start), index)
        }));
        let members: Vec<_> =
            chain.members.iter().map(|&own| format!("{}<{}", id(own), id(index))).collect();
        if let Some((span, _)) = chain.mentions.first().filter(|_| !members.is_empty()) {
            splits.insert(word(span.start), format!("SplitAnte={}", members.join(",")));
        }
    }
    // Longer mentions open first and close last, so that brackets nest.
    mentions.sort();
    let mut marks: Vec<(String, String)> = vec![Default::default(); starts.len()];
    for (first, Reverse(last), head, index) in mentions {
        marks[first].0 += &format!(
            "({}--{}{}",
            id(index),
            head - first + 1,
            if first == last { ")" } else { "" }
        );
        if first < last {
            marks[last].1.insert_str(0, &format!("{})", id(index)));
        }
    }
    let notes = |at: usize| {
        let (opening, closing) = &marks[at];
        let is_single = opening.matches('(').count() == opening.matches(')').count();
        let marks =
            if is_single { format!("{opening}{closing}") } else { format!("{closing}{opening}") };
        ((!marks.is_empty()).then(|| format!("Entity={marks}")), splits.get(&at).cloned())
    };
    let body = write_with(text, document, |number| format!("{name}.{}", number + 1), notes);
    let header = format!("# newdoc id = {name}\n# global.Entity = eid-etype-head-other\n");
    if body.is_empty() { body } else { header + &body }
}
