//! Picks out, before any parsing, the sentences whose trees the default engine could use.

use plainly_text::{BlockKind, Prose, Sentence, listed, word_count};

use crate::engine::MOST_TOKENS;
use crate::lexicon::THIRD_PERSON;
use crate::{Rule, Settings};

/// "Ann, a nurse, called" is about as short as a sentence can be, and still split.
const FEWEST_WORDS: usize = 4;
/// From this length, some rules need no mark or joining word.
const LONG_SENTENCE: usize = 21;
const JOINS: &str = ", ; : ( [ - -- – — & and but yet so although though whereas while whilst because \
    since as who whom whose which where when having";

pub(crate) fn trees_needed(
    prose: &Prose,
    sentences: &[Sentence],
    settings: &Settings,
) -> Vec<bool> {
    let text = prose.text.as_str();
    let splits: Vec<bool> = sentences.iter().map(|own| could_split(prose, own, settings)).collect();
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
    let words = word_count(sentence.span.of(&prose.text));
    // `lists` says why it leaves a heading alone.
    let is_heading = prose.blocks[sentence.block].kind == BlockKind::Heading
        && !settings.rules.contains(&Rule::Lists);
    if settings.rules.is_empty()
        || is_heading
        || words < FEWEST_WORDS
        || words <= settings.longer_than
    {
        return false;
    }
    let forms: Vec<String> = forms(&prose.text, sentence).collect();
    let has = |list| forms.iter().any(|form| listed(list, form));
    // "Lyon is a city that lies on two rivers", and "They are tools that cut flint".
    let classifies =
        forms.windows(2).any(|pair| listed("is was 's", &pair[0]) && listed("a an", &pair[1]))
            || has("are were") && has("that");
    let is_passive = settings.rules.contains(&Rule::Passives) && has("by");
    words >= LONG_SENTENCE || has(JOINS) || classifies || is_passive
}

fn forms(text: &str, sentence: &Sentence) -> impl Iterator<Item = String> {
    sentence.tokens.iter().map(|token| token.span.of(text).to_lowercase())
}
