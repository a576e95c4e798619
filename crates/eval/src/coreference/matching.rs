//! Matches a resolver's mentions to gold ones, whose edges corpora draw in different ways.

use plainly_text::{Span, listed};

use super::{Key, Mention};

pub(super) const THIRD_PERSON: &str =
    "he him his himself she her hers herself it its itself they them their theirs themselves";
const OTHER_PRONOUNS: &str = "i me my mine myself we us our ours ourselves you your yours yourself \
    yourselves thou thee thy thine ye 'em this that these those";

pub(super) fn is_third_person(word: &str) -> bool {
    listed(THIRD_PERSON, &word.to_lowercase())
}

pub(super) fn is_pronoun(word: &str) -> bool {
    word != "US" && (is_third_person(word) || listed(OTHER_PRONOUNS, &word.to_lowercase()))
}

/// The gold mentions with their entities, in text order.
pub(super) struct Gold {
    mentions: Vec<(Span, usize)>,
    longest: usize,
}

impl Gold {
    pub fn new(key: &Key) -> Self {
        let all = key
            .entities
            .iter()
            .enumerate()
            .flat_map(|(id, own)| own.iter().map(move |&span| (span, id)));
        let mut mentions: Vec<_> = all.collect();
        mentions.sort();
        let longest = mentions.iter().map(|own| own.0.range().len()).max().unwrap_or(0);
        Self { mentions, longest }
    }

    pub fn all(&self) -> &[(Span, usize)] {
        &self.mentions
    }

    /// The gold mention that holds the head and overlaps the mention most: by shared length over
    /// joint length, and with that share.
    pub fn matching(&self, own: &Mention) -> Option<(Span, usize, f64)> {
        let end = self.mentions.partition_point(|gold| gold.0.start <= own.head.start);
        let near = self.mentions[..end]
            .iter()
            .rev()
            .take_while(|gold| gold.0.start + self.longest >= own.head.end);
        let holding = near.filter(|gold| gold.0.contains(own.head)).map(|&(gold, entity)| {
            let shared = gold.end.min(own.span.end) - gold.start.max(own.span.start);
            (
                gold,
                entity,
                shared as f64
                    / (gold.end.max(own.span.end) - gold.start.min(own.span.start)) as f64,
            )
        });
        holding.max_by(|a, b| a.2.total_cmp(&b.2))
    }
}
