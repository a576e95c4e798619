//! What the rules for clauses and for predicates share: finding the join, and repeating the frame.

use std::ops::Range;

use plainly_text::{Penn, Relation, Rule, Upos};

use super::finite::is_bare_participle;
use super::fronted;
use crate::draft::{Build, Draft, Word};
use crate::lexicon::{DISOWNING, HEDGES};
use crate::plan::{Cut, Link, Plan, weakest};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference};

/// A reporting frame is repeated only in a sentence long enough to gain by it.
const WORTH_A_FRAME: usize = 20;
/// The same, for an opening phrase and a subject together.
const WORTH_BOTH: usize = 25;

pub(super) struct Coordination<'d> {
    pub first: Word<'d>,
    pub second: Word<'d>,
    pub link: Link,
    /// The punctuation and conjunction between the two.
    sign: Range<usize>,
    /// The connective that opens the new sentence.
    cue: Option<Word<'d>>,
    /// The second conjunct and any later ones.
    pub rest: Range<usize>,
}

impl<'d> Coordination<'d> {
    pub fn ending_in(second: Word<'d>) -> Option<Self> {
        use Relation::*;
        let head = second.parent().filter(|head| head.at < second.at)?;
        // A last whole clause parts from all that goes before, whichever earlier clause it hangs
        // on.
        let is_last = second.is_clause()
            && second.opener().is_some()
            && second.extent().end == second.draft.len();
        let is_plain = |own: Word| {
            own.is_root()
                || own.is_clause()
                    && own.opener().is_some_and(|mark| mark.is(";"))
                    && second.opener().is_some_and(|mark| mark.is(";"))
                || own.has_word(Cc, "and but yet")
                    && own
                        .children_before()
                        .all(|child| !child.is_condition() && !child.is_attribution())
        };
        // So does one after a colon, which may hang on the noun that it spells out.
        let spells_out = is_last
            && second.opener().is_some_and(|mark| mark.is(":"))
            && head.is_noun()
            && head.lineage().skip(1).all(|own| own.is_root() || own.is_noun());
        let first = if spells_out || is_last && head.is_top_level() && head.lineage().all(is_plain)
        {
            head.draft.root()
        } else {
            head
        };
        let draft = second.draft;
        let start = second.extent().start;
        let opening = draft.get(start)?;
        let is_pause = second.opener().is_some_and(|mark| mark.is("; :") || mark.is_dash());
        let is_result = opening.is("so for")
            && second.opener().is_some()
            && matches!(opening.relation, Mark | Advmod | Cc)
            && opening.head == Some(second.at)
            && !opening.after(|next| next.is("that as"));
        let joins = match second.relation {
            Conj => opening.relation == Cc || second.opener().is_some(),
            Parataxis => !second.is_attribution() && !second.opener()?.is("( ["),
            Advcl => is_result,
            Appos | Acl => spells_out,
            // A whole clause after a semicolon is no phrase of the one before, whatever its label.
            Obl => is_last && second.opener()?.is(";"),
            _ => false,
        };
        if !joins
            || !first.is_predicate()
            || !second.is_predicate() && !shares_copula(first, second)
        {
            return None;
        }
        let conjunction = (opening.relation == Cc || is_result).then_some(opening);
        let is_cue = |word: &Word| word.is("so yet") && word.head == Some(second.at);
        let cue = conjunction.and_then(|word| {
            if word.is("and &") { word.next().filter(is_cue) } else { Some(word) }
        });
        let link = match cue.or(conjunction) {
            Some(word) => link_of(word),
            None if is_pause => Link::Pause,
            None => list_conjunction(first, second).map_or(Link::Splice, link_of),
        };
        let separators = draft.within(0..start).rev().take_while(|w| w.is_separator()).count();
        let sign = start - separators..cue.or(conjunction).map_or(start, |word| word.at + 1);
        let end = if first.is_root() { draft.len() } else { first.extent().end };
        Some(Self { first, second, link, rest: sign.end..end, sign, cue })
    }

    pub fn has_punctuation(&self) -> bool {
        self.second.opener().is_some()
    }

    /// `write_rest` writes the second conjunct and those after it, up to a given end.
    pub fn plan(
        &self,
        rule: Rule,
        confidence: f32,
        write_rest: impl FnOnce(&mut Build, usize) -> Result<(), Reason>,
    ) -> Plan<'d> {
        let (first, second, link) = (self.first, self.second, self.link);
        // A semicolon marks the join whatever the parser thinks; a report's reach needs the parser.
        let join = match second.opener() {
            Some(mark) if mark.is(";") => second.head_confidence.powf(0.2),
            Some(_) if second.subject().is_some() && link != Link::Splice => {
                second.head_confidence.sqrt()
            }
            _ => second.head_confidence,
        };
        Plan {
            rule,
            extent: second.extent(),
            cut: Cut::Coordination { first, second, link },
            confidence: weakest([confidence, join, first.head_confidence.sqrt()]),
            sentences: self.sentences(write_rest),
        }
    }

    fn sentences(
        &self,
        write_rest: impl FnOnce(&mut Build, usize) -> Result<(), Reason>,
    ) -> Result<Vec<Draft>, Reason> {
        let (first, draft) = (self.first, self.first.draft);
        let tag = self.closing_tag()?;
        let mut left = Build::new(draft);
        // What is left of "A, B and C" is "A and B".
        let previous = first.children_after().rfind(|own| {
            own.at < self.second.at
                && (own.relation == Relation::Conj
                    || own.relation == Relation::Parataxis && own.is_clause())
        });
        match previous.and_then(|own| Some((own, own.opener()?))) {
            Some((item, comma)) if comma.is(",") && !item.has_child(Relation::Cc) => {
                // A remark such as "so to speak" is no member of the series.
                let is_member = (item.is_predicate() || !self.second.is_clause())
                    && item.extent().end >= self.sign.start
                    && (item.word_count() > 3
                        || item.subject().is_none() && item.subordinator().is_none());
                refuse(self.link != Link::And || !is_member, Reason::MayBeList)?;
                let and = left.copy(0..comma.at).add("and", Relation::Cc);
                left.attach(and, item, Relation::Cc).copy(comma.at + 1..self.sign.start)
            }
            _ => left.copy(0..self.sign.start),
        };
        left.repeat(tag.clone());

        let later: Vec<Word> = conjuncts_after(first, self.second).collect();
        let mut right = Build::new(draft);
        if let Some(cue) = self.cue {
            right.word(cue);
        }
        if let Some(verb) = first.parent().filter(|verb| verb.at < first.at) {
            self.repeat_frame(&mut right, verb)?;
        }
        for shared in fronted::shared(first, self.second, self.link)? {
            // Saying a phrase and the subject twice pays only in a long sentence, and never thrice.
            let is_costly = self.second.subject().is_none() && shared.word_count() > 1;
            let is_list = !later.is_empty();
            refuse(is_list || is_costly && draft.word_count() <= WORTH_BOTH, Reason::Choppy)?;
            let extent = shared.extent();
            let has_comma = draft.get(extent.end).is_some_and(|next| next.is(","));
            right.repeat(extent.start..extent.end + usize::from(has_comma));
        }
        write_rest(&mut right, tag.start.min(self.rest.end))?;
        // What is left of "A, B, and C" is "B and C".

        if let [last] = later[..]
            && last.subject().is_none()
            && !self.second.has_child(Relation::Cc)
            && self.second.word_count() <= 6
            && let Some(comma) = last.opener().filter(|mark| mark.is(","))
        {
            right.omit(comma);
        }
        right.copy(tag).replace(first, self.second);
        let root = if first.is_root() { self.second } else { draft.root() };
        Ok(vec![left.finish(draft.root()), right.finish(root)])
    }

    /// A closing ", she said", which both sentences need. Empty, at the end, if there is none.
    fn closing_tag(&self) -> Result<Range<usize>, Reason> {
        let draft = self.first.draft;
        let is_conjunct = |word: &Word| {
            matches!(word.relation, Relation::Conj | Relation::Parataxis) && !word.is_attribution()
        };
        let later = self.first.children().filter(|child| child.at > self.second.at);
        let own_tag = self.second.children_after().filter(|child| child.is_attribution());
        let mut others =
            later.filter(|child| !is_conjunct(child) && !is_closing_comment(*child)).chain(own_tag);
        let start = match others.next() {
            Some(tag) if tag.is_attribution() && tag.extent().end == draft.len() => {
                tag.opener().ok_or(Reason::Reported)?.at
            }
            Some(_) if self.link != Link::Pause => return Err(Reason::SharedModifier),
            _ => self.rest.end,
        };
        let tag = start..draft.len();
        if !tag.is_empty() {
            let follows_verb = self.first.parent().is_some_and(|verb| verb.at < self.first.at);
            refuse(follows_verb || draft.count(tag.clone()) > 5, Reason::Reported)?;
            refuse(draft.word_count() <= WORTH_A_FRAME, Reason::Choppy)?;
        }
        Ok(tag)
    }

    /// "She said that" again, as "She also said that".
    fn repeat_frame(&self, build: &mut Build, verb: Word<'d>) -> Result<(), Reason> {
        let draft = verb.draft;
        let subject = verb.subject().filter(|subject| subject.at < verb.at);
        let subject = subject.ok_or(Reason::Reported)?;
        let start = verb.verbs().next().map_or(subject.extent().end, |first| first.at);
        // An adverb such as "usually" is part of the frame.
        let adverbs = draft.within(subject.extent().end..start).rev().take_while(|own| {
            own.is(HEDGES) || own.is(DISOWNING) || own.is("privately publicly now still")
        });
        refuse(verb.has_word(Relation::Advmod, "only just merely"), Reason::Focus)?;
        let frame = start - adverbs.count()..self.first.extent().start;
        let has_own_marker = self.second.is_introduced_by("that to");
        refuse(
            fronted::adjuncts(self.first).any(|own| own.word_count() > 2),
            Reason::SharedModifier,
        )?;
        // With no "that", a new time or place suggests that the report is over.
        refuse(
            !has_own_marker && fronted::adjuncts(self.second).next().is_some(),
            Reason::Reported,
        )?;
        let is_tag = draft.within(frame.clone()).any(|word| word.is_separator());
        refuse(is_tag || draft.count(frame.clone()) > 5, Reason::Reported)?;
        refuse(
            draft.word_count() <= WORTH_A_FRAME && !self.second.is_introduced_by("that"),
            Reason::Choppy,
        )?;
        refuse(!fronted::shared(verb, self.second, Link::And)?.is_empty(), Reason::SharedModifier)?;

        Reference::to_subject(subject, Bare::Kind)?.write_as(build, subject.relation, verb);
        let also_at = if verb.verbs().next().is_some_and(Word::is_auxiliary) {
            start + 1
        } else {
            frame.start
        };
        build.repeat(frame.start..also_at);
        let says_also = |word: Word| word.is("also") || word.lemma_is("add");
        if self.cue.is_none() && !draft.within(frame.clone()).any(says_also) {
            build.insert("also", Relation::Advmod);
        }
        build.repeat(also_at..frame.end);
        if let Some(marker) = self.first.subordinator().filter(|_| !has_own_marker) {
            build.word(marker);
        }
        Ok(())
    }
}

pub(super) fn conjuncts_after<'d>(
    first: Word<'d>,
    second: Word<'d>,
) -> impl Iterator<Item = Word<'d>> {
    first.conjuncts().filter(move |own| own.at > second.at)
}

fn link_of(conjunction: Word) -> Link {
    match &*conjunction.lower {
        "and" | "&" => Link::And,
        "but" | "yet" => Link::But,
        "so" | "for" => Link::Cause,
        _ => Link::Or,
    }
}

/// In "A, B and C", the "and" that also joins A to B.
fn list_conjunction<'d>(first: Word<'d>, second: Word<'d>) -> Option<Word<'d>> {
    let conjunction = conjuncts_after(first, second).find_map(|own| own.child(Relation::Cc))?;
    (conjunction.penn == Penn::Cc && conjunction.is("and or nor")).then_some(conjunction)
}

/// "Is a port and the capital of the island", but not "is heat and drought", which are one answer.
pub(super) fn shares_copula(first: Word, second: Word) -> bool {
    let is_quality = |word: Word| word.upos == Upos::Adj || word.is_indefinite();
    let is_role =
        second.upos == Upos::Noun && second.has_word(Relation::Det, "the") || second.is("one");
    second.relation == Relation::Conj
        && !second.is_predicate()
        && first.has_child(Relation::Cop)
        && ![first, second].iter().any(|own| own.has_child(Relation::Case))
        && is_quality(first)
        && (is_quality(second) || is_role)
        && first
            .subject()
            .is_some_and(|own| own.is_name() || own.upos == Upos::Pron || second.upos == Upos::Adj)
}

/// A closing "which" or "-ing" phrase reads the same after the second sentence alone.
fn is_closing_comment(word: Word) -> bool {
    let is_participle = word.penn == Penn::Vbg && is_bare_participle(word);
    word.opener().is_some() && (word.relation == Relation::AdvclRelcl || is_participle)
}
