//! A sentence in the making: its words in order, with a tree over them. Rules read one draft and
//! build others, so nothing is parsed twice.

mod analysis;
mod build;
mod closed_list;
mod grammar;
mod repairs;
mod source;
mod word;

use std::ops::Range;
use std::rc::Rc;

use plainly_text::punctuation::{is_closing_bracket, is_dash, is_opening_bracket};
use plainly_text::signs::Sign;
use plainly_text::{AtomKind, Penn, Relation, Rule, Span, Upos};

pub(crate) use build::{Build, Key};
pub use closed_list::function_words;
pub(crate) use grammar::{Number, Tense};
pub(crate) use source::Source;
pub(crate) use word::Word;

use plainly_text::quotes::Quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Source(Span),
    Inflected(Span),
    Inserted,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub origin: Origin,
    pub form: Rc<str>,
    /// In lower case, with straight apostrophes.
    pub lower: Rc<str>,
    pub lemma: Rc<str>,
    pub upos: Upos,
    pub penn: Penn,
    pub features: Rc<str>,
    pub head: Option<usize>,
    pub relation: Relation,
    pub tag_confidence: f32,
    pub head_confidence: f32,
    pub relation_confidence: f32,
    pub sign: Option<Sign>,
    pub atom: Option<AtomKind>,
    pub quote: Quote,
    /// How many quotations the word is inside.
    pub quoted: u8,
    /// Its capital shows only that it began the source sentence.
    pub sentence_case: bool,
    /// A closing mark that the writer put after the comma or full stop, as in `"yes,"`.
    pub follows_stop: bool,
}

impl Node {
    pub fn span(&self) -> Option<Span> {
        match self.origin {
            Origin::Source(span) | Origin::Inflected(span) => Some(span),
            Origin::Inserted => None,
        }
    }

    pub fn is_punctuation(&self) -> bool {
        self.atom.is_none()
            && (self.upos == Upos::Punct || self.is_separator() || self.opens() || self.closes())
            && !self.form.contains(char::is_alphanumeric)
    }

    /// Neither punctuation nor a footnote mark.
    pub fn is_word(&self) -> bool {
        !self.is_punctuation() && self.atom != Some(AtomKind::Footnote)
    }

    /// Punctuation that stands between phrases, and goes when they part.
    pub fn is_separator(&self) -> bool {
        matches!(&*self.form, "," | ";" | ":") || self.is_dash()
    }

    pub fn is_dash(&self) -> bool {
        is_dash(&self.form) && !matches!(self.penn, Penn::Hyph | Penn::Sym)
    }

    pub fn opens(&self) -> bool {
        self.quote == Quote::Opens || is_opening_bracket(&self.form)
    }

    pub fn closes(&self) -> bool {
        self.quote == Quote::Closes || is_closing_bracket(&self.form)
    }
}

/// It holds no final stop and no list marker; the realiser adds those.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    nodes: Vec<Node>,
    root: usize,
    /// Each word's phrase, without punctuation at its ends.
    extents: Vec<Range<usize>>,
    /// How many brackets each word is inside.
    brackets: Vec<usize>,
    pub rules: Vec<Rule>,
    /// Whether its parts must name things in full, and never by an added pronoun.
    pub stands_alone: bool,
}

impl Draft {
    fn new(mut nodes: Vec<Node>, root: usize, rules: Vec<Rule>) -> Self {
        if let Some(node) = nodes.get_mut(root) {
            (node.head, node.relation) = (None, Relation::Root);
        }
        let mut extents: Vec<_> = (0..nodes.len()).map(|at| at..at + 1).collect();
        let mut brackets = Vec::with_capacity(nodes.len());
        let mut open = 0_usize;
        for (at, node) in nodes.iter().enumerate() {
            open = open.saturating_sub(is_closing_bracket(&node.form).into());
            brackets.push(open);
            open += usize::from(is_opening_bracket(&node.form));
            if !node.is_punctuation() {
                let ancestors = std::iter::successors(node.head, |&head| nodes[head].head);
                for head in ancestors.take(nodes.len()) {
                    extents[head] = extents[head].start.min(at)..extents[head].end.max(at + 1);
                }
            }
        }
        Self { nodes, root, extents, brackets, rules, stands_alone: false }
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn root(&self) -> Word<'_> {
        Word::new(self, self.root)
    }

    pub fn get(&self, at: usize) -> Option<Word<'_>> {
        (at < self.len()).then(|| Word::new(self, at))
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = Word<'_>> + Clone {
        self.within(0..self.len())
    }

    pub fn within(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Word<'_>> + Clone {
        (range.start..range.end.min(self.len())).map(|at| Word::new(self, at))
    }

    /// Words as a reader counts them: "well-known" and "Ann's" are one each.
    pub fn count(&self, range: Range<usize>) -> usize {
        let start = range.start;
        let counts = |word: &Word| {
            let joined = word.at > start && word.is_glued() && !word.before(|b| b.opens());
            word.is_word() && !joined
        };
        self.within(range).filter(counts).count()
    }

    /// The same sentence, cut short before `end`.
    pub fn up_to(&self, end: usize) -> Draft {
        Build::new(self).copy(0..end).finish(self.root())
    }

    pub fn word_count(&self) -> usize {
        self.count(0..self.len())
    }

    /// How many quotes and brackets in `range` close without opening, and open without closing.
    pub fn unpaired(&self, range: Range<usize>) -> (usize, usize) {
        self.within(range).fold((0, 0), |(closed, open), word| match word {
            _ if word.opens() => (closed, open + 1),
            _ if word.closes() && open == 0 => (closed + 1, 0),
            _ if word.closes() => (closed, open - 1),
            _ => (closed, open),
        })
    }

    /// Widens `range` to the partners of its quotes and brackets, and to quotes round it all.
    pub fn balanced(&self, range: Range<usize>) -> Range<usize> {
        let (closed, open) = self.unpaired(range.clone());
        let mut start = range.start;
        let mut end = range.end;
        start -= self.within(0..start).rev().take(closed).take_while(|word| word.opens()).count();
        let stops = self.within(end..self.len()).take_while(|word| word.is("? !")).count();
        if open > 0 {
            end += stops;
        }
        end += self.within(end..self.len()).take(open).take_while(|word| word.closes()).count();
        let role = |at: usize| self.get(at).map(|word| word.quote);
        if start > 0 && role(start - 1) == Some(Quote::Opens) && role(end) == Some(Quote::Closes) {
            (start, end) = (start - 1, end + 1);
        }
        start..end
    }

    /// The stretch of source text that the words of `range` came from.
    pub fn source_span(&self, range: Range<usize>) -> Option<Span> {
        let spans = self.within(range).filter_map(|word| word.span());
        spans.reduce(|a, b| Span::new(a.start.min(b.start), a.end.max(b.end)))
    }
}
