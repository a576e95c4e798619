//! What a writer's usage shows: the time of a story, defined terms, and who is "he" or "she".

use std::collections::HashMap;
use std::ops::Range;

use plainly_text::{BlockKind, Penn, Prose, Relation, Sentence, Token, Upos, listed};

use super::root;
use crate::engine::MOST_TOKENS;
use crate::lexicon::{SPEECH, Sex, is_past_form};
use crate::screen::{forms, is_complex};

/// A short paragraph takes its time from this many sentences on each side.
const NEAR_SENTENCES: usize = 5;

/// The signs that a text tells of the past, and of the present.
#[derive(Clone, Copy, Default)]
pub(super) struct Tenses {
    past: usize,
    present: usize,
}

impl Tenses {
    /// A sentence that `simplify` might not parse is judged by its words in every job, so that
    /// all jobs agree.
    pub fn of(prose: &Prose, sentence: &Sentence) -> Self {
        let text = prose.text.as_str();
        let has_tree = prose.blocks[sentence.block].kind != BlockKind::Heading
            && sentence.tokens.len() <= MOST_TOKENS
            && is_complex(text, sentence);
        if has_tree { Self::by_tree(text, sentence) } else { Self::by_words(text, sentence) }
    }

    fn by_words(text: &str, sentence: &Sentence) -> Self {
        let is_present =
            |form: &str| listed("am is are has have does do will can may 's 're", form);
        let is_past = |form: &str| listed("was were", form) || is_past_form(form);
        let verb = forms(text, sentence).find(|form| is_present(form) || is_past(form));
        match verb.as_deref() {
            Some("said" | "told" | "added") => Self::default(),
            Some(form) if !is_present(form) => Self { past: 1, present: 0 },
            _ => Self { past: 0, present: usize::from(sentence.span.of(text).ends_with('.')) },
        }
    }

    fn by_tree(text: &str, sentence: &Sentence) -> Self {
        let (mut past, mut present) = (0, 0);
        let root = root(sentence);
        for (index, token) in sentence.tokens.iter().enumerate() {
            let helps = matches!(token.relation, Relation::Aux | Relation::AuxPass | Relation::Cop);
            if Some(index) == root || helps && token.head == root {
                past += usize::from(token.penn == Penn::Vbd && !listed(SPEECH, &token.lemma));
                present += usize::from(matches!(token.penn, Penn::Vbz | Penn::Vbp));
            }
            // A year shows history; a weekday shows news, whose people still hold their posts.
            let form = token.span.of(text);
            past += usize::from(form.len() == 4 && form.starts_with('1') && token.penn == Penn::Cd);
            present += 2 * usize::from(token.upos == Upos::Propn && form.ends_with("day"));
        }
        Self { past, present }
    }

    fn sum(all: &[Self]) -> Self {
        Self {
            past: all.iter().map(|own| own.past).sum(),
            present: all.iter().map(|own| own.present).sum(),
        }
    }
}

pub(super) fn tells_a_story(tenses: &[Tenses], paragraph: Range<usize>) -> bool {
    let wider = paragraph.start.saturating_sub(NEAR_SENTENCES)
        ..tenses.len().min(paragraph.end + NEAR_SENTENCES);
    let (own, wider) = (Tenses::sum(&tenses[paragraph]), Tenses::sum(&tenses[wider]));
    own.past >= 2 && own.past > own.present && wider.past > wider.present
        || wider.past >= 5 && wider.past > 3 * wider.present
}

/// For each word that has a capital inside a sentence, how much more often it has one than not.
pub(super) fn terms<'t>(text: &'t str, sentences: &[Sentence]) -> HashMap<&'t str, isize> {
    let pairs = || sentences.iter().flat_map(|own| own.tokens.windows(2));
    let is_inside = |pair: &&[Token]| pair[0].span.of(text).starts_with(char::is_lowercase);
    let words = || pairs().filter(is_inside).map(|pair| pair[1].span.of(text));
    let mut small: HashMap<&str, isize> = HashMap::new();
    words()
        .filter(|form| form.starts_with(char::is_lowercase))
        .for_each(|form| *small.entry(form).or_default() += 1);
    let mut terms = HashMap::new();
    for form in words().filter(|form| form.starts_with(char::is_uppercase)) {
        *terms.entry(form).or_insert_with(|| -small.get(&*form.to_lowercase()).unwrap_or(&0)) += 1;
    }
    terms
}

pub(super) fn sexes(text: &str, block: &[Sentence]) -> Vec<Sex> {
    let forms = || block.iter().flat_map(|own| &own.tokens).map(|token| token.span.of(text));
    let pronouns = [(Sex::Male, "he him his He His"), (Sex::Female, "she her She Her")];
    let used = pronouns
        .into_iter()
        .filter(|own| forms().any(|form| form.len() < 4 && listed(own.1, form)));
    used.map(|own| own.0).collect()
}
