//! The only words that plainly may add to a text.

use plainly_text::{Penn, Relation, Upos};

use super::{Node, Origin};
use plainly_text::quotes::Quote;

/// Each word with its lemma, tags and features, which later rules read as they would a parse.
const WORDS: &[(&str, &str, Upos, Penn, &str)] = &[
    ("the", "the", Upos::Det, Penn::Dt, ""),
    ("this", "this", Upos::Det, Penn::Dt, "Number=Sing|PronType=Dem"),
    ("these", "this", Upos::Det, Penn::Dt, "Number=Plur|PronType=Dem"),
    ("he", "he", Upos::Pron, Penn::Prp, "Number=Sing|PronType=Prs"),
    ("she", "she", Upos::Pron, Penn::Prp, "Number=Sing|PronType=Prs"),
    ("it", "it", Upos::Pron, Penn::Prp, "Number=Sing|PronType=Prs"),
    ("they", "they", Upos::Pron, Penn::Prp, "Number=Plur|PronType=Prs"),
    ("them", "they", Upos::Pron, Penn::Prp, "Number=Plur|PronType=Prs"),
    ("there", "there", Upos::Adv, Penn::Rb, ""),
    ("is", "be", Upos::Aux, Penn::Vbz, ""),
    ("are", "be", Upos::Aux, Penn::Vbp, ""),
    ("was", "be", Upos::Aux, Penn::Vbd, ""),
    ("were", "be", Upos::Aux, Penn::Vbd, ""),
    ("do", "do", Upos::Verb, Penn::Vbp, ""),
    ("does", "do", Upos::Verb, Penn::Vbz, ""),
    ("did", "do", Upos::Verb, Penn::Vbd, ""),
    ("in", "in", Upos::Adp, Penn::In, ""),
    ("among", "among", Upos::Adp, Penn::In, ""),
    ("and", "and", Upos::Cconj, Penn::Cc, ""),
    ("but", "but", Upos::Cconj, Penn::Cc, ""),
    ("so", "so", Upos::Adv, Penn::Rb, ""),
    ("then", "then", Upos::Adv, Penn::Rb, ""),
    ("also", "also", Upos::Adv, Penn::Rb, ""),
    ("because", "because", Upos::Sconj, Penn::In, ""),
    ("meanwhile", "meanwhile", Upos::Adv, Penn::Rb, ""),
    ("'s", "'s", Upos::Part, Penn::Pos, ""),
    ("'", "'s", Upos::Part, Penn::Pos, ""),
    (",", ",", Upos::Punct, Penn::Comma, ""),
    (";", ";", Upos::Punct, Penn::Comma, ""),
    (":", ":", Upos::Punct, Penn::Colon, ""),
    ("-", "-", Upos::Punct, Penn::Hyph, ""),
    (".", ".", Upos::Punct, Penn::Stop, ""),
    ("?", "?", Upos::Punct, Penn::Stop, ""),
];

/// Every word and mark that an `inserted` piece can hold.
pub fn function_words() -> impl Iterator<Item = &'static str> {
    WORDS.iter().map(|entry| entry.0)
}

impl Node {
    /// Whether it starts an item of a list that was set out.
    pub fn is_bullet(&self) -> bool {
        self.origin == Origin::Inserted && &*self.form == "-"
    }

    /// A word of the closed list. The guard refuses a plan that inserts any other.
    pub fn inserted(form: &str) -> Self {
        let entry = WORDS.iter().find(|entry| entry.0 == form);
        let &(_, lemma, upos, penn, features) =
            entry.unwrap_or(&("", "", Upos::Unset, Penn::Unset, ""));
        Self {
            origin: Origin::Inserted,
            form: form.into(),
            lower: form.into(),
            lemma: lemma.into(),
            upos,
            penn,
            features: features.into(),
            head: None,
            relation: Relation::Punct,
            tag_confidence: 1.0,
            head_confidence: 1.0,
            relation_confidence: 1.0,
            sign: None,
            atom: None,
            quote: Quote::None,
            quoted: 0,
            sentence_case: false,
            follows_stop: false,
        }
    }
}
