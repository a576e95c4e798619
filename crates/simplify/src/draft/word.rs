//! A position in a draft, and the ways to move from it.

use std::ops::{Deref, Range};

use plainly_text::{Relation, listed};

use super::{Draft, Node};

#[derive(Clone, Copy)]
pub(crate) struct Word<'d> {
    pub draft: &'d Draft,
    pub at: usize,
}

impl Deref for Word<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.draft.nodes[self.at]
    }
}

impl PartialEq for Word<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl<'d> Word<'d> {
    pub(super) fn new(draft: &'d Draft, at: usize) -> Self {
        Self { draft, at }
    }

    /// Whether the word, in lower case, is in a space-separated list.
    pub fn is(self, list: &str) -> bool {
        listed(list, &self.lower)
    }

    pub fn lemma_is(self, list: &str) -> bool {
        listed(list, &self.lemma)
    }

    pub fn has(self, feature: &str) -> bool {
        self.features.split('|').any(|own| own == feature)
    }

    pub fn is_capitalised(self) -> bool {
        self.form.starts_with(char::is_uppercase)
    }

    pub fn previous(self) -> Option<Self> {
        self.draft.get(self.at.checked_sub(1)?)
    }

    pub fn next(self) -> Option<Self> {
        self.draft.get(self.at + 1)
    }

    /// Whether there is a previous word, and it passes `test`.
    pub fn before(self, test: impl FnOnce(Self) -> bool) -> bool {
        self.previous().is_some_and(test)
    }

    /// Whether there is a next word, and it passes `test`.
    pub fn after(self, test: impl FnOnce(Self) -> bool) -> bool {
        self.next().is_some_and(test)
    }

    /// Whether the source has no space between this word and the previous one.
    pub fn is_glued(self) -> bool {
        let previous = self.previous().and_then(|previous| previous.span());
        previous.zip(self.span()).is_some_and(|(previous, own)| previous.end == own.start)
    }

    pub fn parent(self) -> Option<Self> {
        self.draft.get(self.head?)
    }

    pub fn is_root(self) -> bool {
        self.head.is_none()
    }

    /// This word, its head, and so on up to the root.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |word| word.parent()).take(self.draft.len())
    }

    /// Dependents other than punctuation, in order.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let phrase = self.draft.within(self.draft.extents[self.at].clone());
        phrase.filter(move |word| word.head == Some(self.at) && !word.is_punctuation())
    }

    pub fn children_before(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.children().filter(move |child| child.at < self.at)
    }

    pub fn children_after(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.children().filter(move |child| child.at > self.at)
    }

    pub fn child(self, relation: Relation) -> Option<Self> {
        self.children().find(|child| child.relation == relation)
    }

    /// The later members of the coordination that this word begins.
    pub fn conjuncts(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.children_after().filter(|child| child.relation == Relation::Conj)
    }

    pub fn has_child(self, relation: Relation) -> bool {
        self.child(relation).is_some()
    }

    /// Whether a dependent with `relation` is one of the words in `list`.
    pub fn has_word(self, relation: Relation, list: &str) -> bool {
        self.children().any(|child| child.relation == relation && child.is(list))
    }

    /// The word's whole phrase, with the quotes and brackets that belong to it.
    pub fn extent(self) -> Range<usize> {
        self.draft.balanced(self.draft.extents[self.at].clone())
    }

    pub fn phrase(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.draft.within(self.extent())
    }

    pub fn first_word(self) -> Self {
        Self::new(self.draft, self.draft.extents[self.at].start)
    }

    pub fn word_count(self) -> usize {
        self.draft.count(self.extent())
    }

    /// The comma, dash, colon or opening bracket just before the phrase.
    pub fn opener(self) -> Option<Self> {
        let before = self.draft.get(self.extent().start.checked_sub(1)?)?;
        (before.is_separator() || before.is("( [")).then_some(before)
    }

    /// Whether the phrase's opening mark is its own, and does not merely close an aside before it.
    pub fn is_set_off(self) -> bool {
        self.opener().is_some_and(|mark| {
            let ending = mark
                .previous()
                .into_iter()
                .flat_map(Word::lineage)
                .take_while(|word| word.extent().end <= mark.at);
            let is_aside = |word: Word| {
                word.relation != Relation::Conj
                    && word.opener().is_some_and(|own| own.form == mark.form)
            };
            !ending.into_iter().any(is_aside)
        })
    }

    pub fn bracket_depth(self) -> usize {
        self.draft.brackets[self.at]
    }

    /// The probability of both the word's head and its relation.
    pub fn confidence(self) -> f32 {
        self.head_confidence * self.relation_confidence
    }
}
