//! Picks out, before any parsing, the sentences whose trees the default engine could use.

use plainly_text::{BlockKind, Prose, Sentence, listed, word_count};

use rayon::prelude::*;

use crate::engine::MOST_TOKENS;
use crate::lexicon::THIRD_PERSON;
use crate::rules::LONG_SENTENCE;
use crate::{Rule, Settings};

/// "Ann, a nurse, called" is about as short as a sentence can be, and still split.
const FEWEST_WORDS: usize = 4;
const JOINS: &str = ", ; : ( [ - -- – — & and but yet so although though whereas while whilst because \
    since as who whom whose which where when having";

pub(crate) fn trees_needed(
    prose: &Prose,
    sentences: &[Sentence],
    settings: &Settings,
) -> Vec<bool> {
    let text = prose.text.as_str();
    let splits: Vec<bool> =
        sentences.par_iter().map(|own| could_split(prose, own, settings)).collect();
    let is_needed = |(index, sentence): (usize, &Sentence)| {
        let follows_split =
            index > 0 && splits[index - 1] && sentences[index - 1].block == sentence.block;
        let has_pronoun = || forms(text, sentence).any(|form| listed(THIRD_PERSON, &form));
        let leads_to_list = sentences.get(index + 1).is_some_and(|next| {
            next.block != sentence.block && prose.blocks[next.block].kind == BlockKind::ListItem
        }) && !sentence.span.of(text).ends_with(['.', '!', '?']);
        sentence.tokens.len() <= MOST_TOKENS
            && (splits[index]
                || follows_split && has_pronoun()
                || leads_to_list && word_count(sentence.span.of(text)) > 1)
    };
    sentences.iter().enumerate().map(is_needed).collect()
}

fn could_split(prose: &Prose, sentence: &Sentence, settings: &Settings) -> bool {
    let has_rule = |rule| settings.rules.contains(&rule);
    // `lists` says why it leaves a heading alone.
    let is_shown = prose.blocks[sentence.block].kind != BlockKind::Heading || has_rule(Rule::Lists);
    let is_passive =
        has_rule(Rule::Passives) && forms(&prose.text, sentence).any(|form| form == "by");
    !settings.rules.is_empty() && is_shown && (is_passive || is_complex(&prose.text, sentence))
}

/// Whether it has the length, or some mark or word, that a split needs.
pub(crate) fn is_complex(text: &str, sentence: &Sentence) -> bool {
    let words = word_count(sentence.span.of(text));
    if !(FEWEST_WORDS..LONG_SENTENCE).contains(&words) {
        return words >= LONG_SENTENCE;
    }
    let forms: Vec<String> = forms(text, sentence).collect();
    let has = |list| forms.iter().any(|form| listed(list, form));
    // "Lyon is a city that lies on two rivers", and "They are tools that cut flint".
    let classifies =
        forms.windows(2).any(|pair| listed("is was 's", &pair[0]) && listed("a an", &pair[1]))
            || has("are were") && has("that");
    has(JOINS) || classifies
}

pub(crate) fn forms(text: &str, sentence: &Sentence) -> impl Iterator<Item = String> {
    sentence.tokens.iter().map(|token| token.span.of(text).to_lowercase())
}
