//! Hashed features, and what all the shallow taggers know about a word.

use std::collections::HashSet;
use std::sync::LazyLock;

use plainly_text::{AtomKind, Penn, Token};

/// Verbs, nouns and adjectives that take a clause.
const CLAUSE_TAKERS: &str = "accept acknowledge add admit agree allege announce argue assert \
    assume believe claim complain conclude confirm decide declare demonstrate deny discover dream \
    estimate expect explain fear feel find hear hope imagine indicate insist know learn mean note \
    notice observe predict promise propose prove realise realize recall remember reply report \
    reveal rule say show state suggest suppose suspect tell testify think warn write";
const OTHER_FORMS: &str = "admitted admitting aware clear denied denies evidence felt found heard \
    knew known meant replied replies said shown sure testified thought told wrote";

/// FNV-1a. The models hold these values, so it must never change.
pub const fn hash(text: &str) -> u64 {
    hash_bytes(text.as_bytes())
}

const fn hash_bytes(bytes: &[u8]) -> u64 {
    let mut state = 0xcbf2_9ce4_8422_2325_u64;
    let mut at = 0;
    while at < bytes.len() {
        state = (state ^ bytes[at] as u64).wrapping_mul(0x100_0000_01b3);
        at += 1;
    }
    state
}

pub(super) fn combine(state: u64, part: u64) -> u64 {
    (state.rotate_left(26) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The features at each position of a sequence, and the labels that it may take.
#[derive(Default)]
pub struct Features {
    /// A trainer may renumber these.
    pub keys: Vec<u32>,
    /// Where each position's keys end, and one bit for each label that it allows.
    ends: Vec<(usize, u64)>,
}

impl Features {
    pub(super) const ANY_LABEL: u64 = u64::MAX;

    #[inline]
    pub(super) fn add<const N: usize>(&mut self, template: &str, parts: [u64; N]) {
        let key = combine(parts.into_iter().fold(hash(template), combine), 0);
        self.keys.push((key >> 32) as u32);
    }

    pub(super) fn end_position(&mut self, allowed: u64) {
        self.ends.push((self.keys.len(), allowed));
    }

    pub(super) fn into_one_position(self, allowed: u64) -> Self {
        Self { ends: vec![(self.keys.len(), allowed)], ..self }
    }

    pub fn positions(&self) -> impl ExactSizeIterator<Item = (&[u32], u64)> {
        self.ends.iter().enumerate().map(|(at, &(end, allowed))| {
            let start = at.checked_sub(1).map_or(0, |previous| self.ends[previous].0);
            (&self.keys[start..end], allowed)
        })
    }
}

/// Hashes of a token's spelling, in lower case and with every digit as 0.
#[derive(Clone, Copy, Default)]
pub struct Word {
    pub(super) lower: u64,
    /// Of one to four bytes.
    pub(super) suffixes: [u64; 4],
    /// Of one and three bytes.
    pub(super) prefixes: [u64; 2],
    pub(super) shape: u64,
    /// An auxiliary, pronoun or link that shows what form the next verb takes.
    pub(super) leads_verb: bool,
    pub(super) role: Role,
}

/// What a word's spelling alone says about the clause round it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Other,
    /// A mark or a conjunction, at which a clause may start.
    Break,
    /// An auxiliary with a tense.
    Tensed,
    /// A past tense or a participle, probably.
    Past,
    Preposition,
}

#[rustfmt::skip]
fn role(word: &str) -> Role {
    match word {
        "," | ";" | ":" | "." | "(" | ")" | "\"" | "—" | "--" | "and" | "but" | "or" | "that" | "who"
        | "which" | "when" | "where" | "while" | "if" | "because" | "although" => Role::Break,
        "is" | "are" | "was" | "were" | "am" | "'re" | "'m" | "has" | "have" | "had" | "'ve" | "do"
        | "does" | "did" | "will" | "would" | "can" | "could" | "may" | "might" | "must" | "shall"
        | "should" | "'ll" | "said" | "says" => Role::Tensed,
        "of" | "in" | "on" | "at" | "by" | "for" | "with" | "from" | "to" | "as" => Role::Preposition,
        "left" | "made" | "took" | "went" | "came" | "got" | "found" | "told" | "saw" | "gave"
        | "began" | "became" | "felt" | "held" | "kept" | "lost" | "met" | "paid" | "sent"
        | "built" | "brought" | "thought" | "knew" | "fell" | "rose" | "sat" | "stood" => Role::Past,
        _ if word.len() > 3 && word.ends_with("ed") => Role::Past,
        _ => Role::Other,
    }
}

impl Word {
    pub(super) fn is(self, form: &str) -> bool {
        self.lower == hash(form)
    }

    pub(super) fn takes_clause(self) -> bool {
        CLAUSE_TAKER_FORMS.contains(&self.lower)
    }
}

static CLAUSE_TAKER_FORMS: LazyLock<HashSet<u64>> = LazyLock::new(|| {
    let regular = CLAUSE_TAKERS.split_ascii_whitespace().flat_map(|verb| {
        let stem = verb.strip_suffix('e').unwrap_or(verb);
        [verb.to_owned(), format!("{verb}s"), format!("{stem}ed"), format!("{stem}ing")]
    });
    regular.map(|form| hash(&form)).chain(OTHER_FORMS.split_ascii_whitespace().map(hash)).collect()
});

/// Whether a word in lower case is a form of "say", "fear", "aware" or the like.
pub fn takes_clause(word: &str) -> bool {
    CLAUSE_TAKER_FORMS.contains(&hash(word))
}

pub fn words(text: &str, tokens: &[Token]) -> Vec<Word> {
    let mut lower = String::new();
    let word = |token: &Token| {
        let form = match token.atom {
            Some(AtomKind::Code) => "Xx_x",
            Some(_) => "*",
            None => token.span.of(text),
        };
        lower.clear();
        let (mut shape, mut last_kind) = (0, ' ');
        for letter in form.chars() {
            let (plain, kind) = match letter {
                'a'..='z' => (letter, 'x'),
                'A'..='Z' => (letter.to_ascii_lowercase(), 'X'),
                '0'..='9' => ('0', '0'),
                '’' | '‘' => ('\'', '\''),
                '“' | '”' => ('"', '"'),
                _ if letter.is_alphabetic() => (letter, 'x'),
                _ => (letter, letter),
            };
            lower.push(plain);
            if kind != std::mem::replace(&mut last_kind, kind) {
                shape = combine(shape, kind.into());
            }
        }
        let bytes = lower.as_bytes();
        Word {
            lower: hash(&lower),
            suffixes: [1, 2, 3, 4].map(|n| hash_bytes(&bytes[bytes.len().saturating_sub(n)..])),
            prefixes: [1, 3].map(|n| hash_bytes(&bytes[..bytes.len().min(n)])),
            shape,
            leads_verb: leads_verb(&lower),
            role: role(&lower),
        }
    };
    tokens.iter().map(word).collect()
}

#[rustfmt::skip]
fn leads_verb(word: &str) -> bool {
    matches!(word,
        "is" | "are" | "was" | "were" | "am" | "be" | "been" | "being" | "'s" | "'re" | "'m"
        | "has" | "have" | "had" | "having" | "'ve" | "'d" | "do" | "does" | "did" | "to" | "will"
        | "would" | "can" | "could" | "may" | "might" | "must" | "shall" | "should" | "'ll" | "i"
        | "you" | "he" | "she" | "we" | "they" | "who" | "which" | "that" | "when" | "if" | ";")
}

/// A part of speech with its inflection left out, except for a verb's tense.
pub(super) fn coarse(penn: Penn) -> u64 {
    match penn {
        _ if penn.is_noun() => hash("noun"),
        _ if penn.is_finite() => hash("finite"),
        Penn::Jjr | Penn::Jjs => hash("JJ"),
        Penn::PrpPossessive => hash("DT"),
        _ => hash(penn.name()),
    }
}

/// The item at `at + offset`, or a blank one past either end.
pub(super) fn near<T: Copy + Default>(items: &[T], at: usize, offset: isize) -> T {
    at.checked_add_signed(offset).and_then(|at| items.get(at)).copied().unwrap_or_default()
}

/// A distance, on a scale that grows coarser.
pub(super) fn bucket(distance: usize) -> u64 {
    [1, 2, 3, 4, 6, 9, 14, 22].iter().filter(|&&least| distance >= least).count() as u64
}
