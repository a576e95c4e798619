//! What the rules for asides share: finding their punctuation, and ordering the two sentences.

use std::ops::Range;

use plainly_text::{Penn, Relation, Upos};

use crate::context::Context;
use crate::draft::{Build, Draft, Number, Word};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference, noun_phrase};

/// A phrase that commas, dashes or brackets set off from the rest of its sentence.
pub(super) struct Aside<'d> {
    pub head: Word<'d>,
    pub words: Range<usize>,
    opener: Option<Word<'d>>,
}

impl<'d> Aside<'d> {
    pub fn of(head: Word<'d>) -> Option<Self> {
        let (words, opener) = (head.extent(), head.opener());
        // A name or a year needs no narrowing down, so a clause after one is an aside, comma or no.
        let first = head.first_word();
        let is_unique = |noun: Word| {
            noun.is_year()
                || noun.is_name()
                    && !noun.has_child(Relation::Det)
                    && noun.number() == Number::Singular
        };
        let follows_name = first.is("who which where when whose")
            && words.end == head.draft.len()
            && head.draft.root().modal().is_none()
            && first.previous().is_some_and(|last| {
                let name = if last.relation == Relation::Flat {
                    last.parent().unwrap_or(last)
                } else {
                    last
                };
                is_unique(name)
                    && name
                        .parent()
                        .is_some_and(|verb| verb.is_predicate() && verb.relation != Relation::Acl)
            });
        let is_aside = opener.map_or(follows_name, |mark| !mark.is(": ;"));
        is_aside.then_some(Self { head, words, opener })
    }

    pub fn is_bracketed(&self) -> bool {
        self.opener.is_some_and(|mark| mark.opens())
    }

    fn start(&self) -> usize {
        self.opener.map_or(self.words.start, |mark| mark.at)
    }

    pub fn is_final(&self) -> bool {
        self.words.end + usize::from(self.is_bracketed()) >= self.head.draft.len()
    }

    /// The word before the aside's opening mark.
    pub fn anchor(&self) -> Option<Word<'d>> {
        self.head
            .draft
            .within(0..self.start())
            .rfind(|word| word.is_word() && word.bracket_depth() == 0)
    }

    /// Whether the aside comes straight after some part of `noun`'s phrase.
    pub fn follows(&self, noun: Word) -> bool {
        self.anchor().is_some_and(|word| word.lineage().any(|own| own == noun))
    }

    /// The aside with its marks, less a closing comma that the rest of the sentence needs.
    pub fn removal(&self) -> Result<Range<usize>, Reason> {
        let end = self.words.end;
        let Some(closer) = self.head.draft.get(end) else { return Ok(self.start()..end) };
        let is_partner = if self.is_bracketed() {
            closer.is(") ]")
        } else if self.opener.is_some_and(|mark| mark.is_dash()) {
            closer.is_dash()
        } else {
            closer.is(",")
        };
        refuse(!is_partner && (self.is_bracketed() || !closer.is("; :")), Reason::Punctuation)?;
        // What follows may go on describing the aside's last noun, which is about to leave.
        let continues = closer.after(|next| next.is("who whom whose which where"));
        let ends_in_noun = closer.before(Word::is_noun) && self.head.relation != Relation::Appos;
        refuse(continues && ends_in_noun && !self.is_bracketed(), Reason::UnclearHost)?;
        // A phrase that the parser hung on the host, past the aside, may belong to either.
        let is_later = |own: Word| {
            let is_gloss =
                own.relation == Relation::Appos && self.head.relation == Relation::AclRelcl;
            own.at > self.head.at && (own.relation == Relation::Nmod || is_gloss)
        };
        refuse(
            !self.is_bracketed()
                && self.head.parent().is_some_and(|host| host.children().any(is_later)),
            Reason::UnclearHost,
        )?;
        let goes = is_partner && !(closer.is(",") && self.comma_is_needed(closer));
        Ok(self.start()..end + usize::from(goes))
    }

    /// Whether a fronted phrase or a larger aside ends where this one does.
    fn closes_another(&self) -> bool {
        let mut ending =
            self.head.lineage().skip(1).take_while(|own| own.extent().end == self.words.end);
        ending.any(|phrase| {
            let is_fronted = phrase.head.is_some_and(|head| head > phrase.at);
            !phrase.is_subject()
                && phrase.relation != Relation::Conj
                && (is_fronted || phrase.opener().is_some())
        })
    }

    /// Whether the comma also ends a fronted phrase or another aside, or opens what follows.
    fn comma_is_needed(&self, comma: Word) -> bool {
        let Some(next) = comma.next() else { return false };
        let starts_here = next.lineage().take_while(|word| word.extent().start == next.at).last();
        let opens_another = starts_here.is_some_and(|phrase| match phrase.relation {
            _ if phrase.finite_verb() == Some(next)
                && phrase.subject().is_none()
                && phrase.relation != Relation::Conj =>
            {
                false
            }
            _ if next.is("to that") => false,
            Relation::Conj => phrase.subject().is_some() || !next.is("and or"),
            Relation::Appos | Relation::AclRelcl | Relation::Acl | Relation::Parataxis => true,
            Relation::AdvclRelcl => true,
            Relation::Advcl => !next.is("to after before when if because until"),
            Relation::Nmod | Relation::Obl => next.is("including such according with"),
            _ => false,
        });
        // In "Ann, 30, who sings, came", the first aside still needs closing.
        let earlier = self
            .anchor()
            .into_iter()
            .flat_map(Word::lineage)
            .take_while(|word| word.extent().end <= self.start());
        let follows_another = earlier.into_iter().any(|phrase| {
            phrase.relation != Relation::Conj
                && phrase.opener().is_some_and(|mark| mark.is(","))
                && phrase.head.is_some_and(|head| head < phrase.at)
        });
        let root = self.head.draft.root();
        let is_before_subject = root
            .subject()
            .is_some_and(|subject| comma.at < subject.extent().start && subject.at < root.at);
        let is_in_clause = self.head.lineage().skip(1).any(|own| own.is_subject());
        self.closes_another()
            || is_before_subject
                && !is_in_clause
                && next.finite_verb().is_none()
                && !next.is_auxiliary()
            || opens_another
            || follows_another && self.opener.is_some_and(|mark| mark.is(","))
    }

    /// The sentence without the aside.
    pub fn remainder(&self) -> Result<Draft, Reason> {
        let (draft, removal) = (self.head.draft, self.removal()?);
        let mut build = Build::new(draft);
        build.copy(0..removal.start);
        // A closing dash did a comma's work too.
        if self.opener.is_some_and(|mark| mark.is_dash()) && self.closes_another() {
            build.comma();
        }
        Ok(build.copy(removal.end..draft.len()).finish(draft.root()))
    }

    /// The sentence without the aside, and what `write` makes of it, given a phrase for its host.
    ///
    /// An aside on the sentence's opening subject goes first, which keeps the source's order and
    /// leaves the main point next to what follows.
    pub fn about(
        &self,
        host: Word<'d>,
        bare: Bare,
        context: &Context,
        write: impl FnOnce(&Reference<'d>) -> Result<Draft, Reason>,
    ) -> Result<Vec<Draft>, Reason> {
        // "A graft, a piece of skin" says what any graft is.
        let is_gloss = self.head.is_noun()
            && !self.head.is_name()
            && !self.head.has_child(Relation::Case)
            && !self.head.is_past();
        let is_term = host.is_indefinite()
            && !host.can_act()
            && host.children_after().next() == Some(self.head)
            && !host.draft.root().is_past()
            && !host.has_child(Relation::Amod);
        let again = if is_gloss && is_term && bare == Bare::Kind {
            Reference::whole(host)
        } else {
            second_mention(host, bare)?
        };
        let (draft, removal, phrase) = (host.draft, self.removal()?, noun_phrase(host));
        let opens_sentence = host.is_subject()
            && host.parent().is_some_and(Word::is_root)
            && phrase.start == 0
            && draft
                .within(phrase.end..removal.start)
                .all(|word| word.bracket_depth() > 0 || !word.is_word() && !word.is_separator());
        let is_known = host.is_definite() || bare == Bare::Kind && !host.has_child(Relation::Det);
        // Put first, it would stand between a later "that" and what it points at.
        let points_back = |word: Word| {
            word.is("this that")
                && word.is_subject()
                && word.has("PronType=Dem")
                && word.quoted == 0
        };
        let comes_later = self.head.phrase().any(|word| word.is("also later subsequently too"))
            || self.head.has_word(Relation::Advmod, "afterwards since then")
            || draft.within(removal.end..draft.len()).any(points_back);
        // One inside an opening phrase goes first too, or it would come a whole sentence late.
        let is_in_opening = host.relation == Relation::Obl
            && host.parent().is_some_and(Word::is_root)
            && host.extent().start == 0
            && host.is_definite()
            && self.head.relation == Relation::AclRelcl
            && self.follows(host)
            && !again.is_pointing()
            && again.word_count() == draft.count(phrase.clone());
        if is_in_opening && !comes_later {
            return Ok(vec![write(&again)?, self.remainder()?]);
        }
        if !opens_sentence || !is_known || comes_later {
            return Ok(vec![self.remainder()?, write(&again)?]);
        }
        let mut main = Build::new(draft);
        let pronoun = Reference::to_person(host, self.words.clone(), context);
        pronoun.unwrap_or(again).write_for(&mut main, host);
        main.copy(removal.end..draft.len());
        let whole = Reference::Words { determiner: None, words: 0..removal.start, head: host };
        Ok(vec![write(&whole)?, main.finish(draft.root())])
    }
}

/// How to name a host again. A label gives way to the name that follows it: "the gene Rbmy" is
/// "Rbmy", and "board member Ann Lee" is "Ann Lee".
pub(super) fn second_mention(host: Word, bare: Bare) -> Result<Reference, Reason> {
    let phrase = noun_phrase(host);
    let name = host.next().filter(|first| {
        let top = first.lineage().find(|own| own.head == Some(host.at));
        let is_label = host.upos == Upos::Noun && !host.is_capitalised() && !host.is_indefinite();
        let is_name = |top: Word| {
            let is_list = top.conjuncts().next().is_some();
            matches!(top.relation, Relation::Appos | Relation::Flat)
                && top.has_name()
                && is_list == (host.number() == Number::Plural)
        };
        is_label && first.is_capitalised() && first.form.len() > 2 && top.is_some_and(is_name)
    });
    let is_plain = |word: Word| word.has_name() || word.is("and") || word.penn == Penn::Cd;
    match name {
        Some(head)
            if head.at < phrase.end && host.draft.within(head.at..phrase.end).all(is_plain) =>
        {
            Ok(Reference::Words { determiner: None, words: head.at..phrase.end, head })
        }
        // "An officer's wife" is "the officer's wife" the second time.
        _ if host.child(Relation::NmodPoss).is_some_and(Word::is_indefinite)
            && phrase.len() <= 6
            && host.draft.get(phrase.start).is_some_and(|first| first.is("a an")) =>
        {
            Ok(Reference::Words {
                determiner: Some("the"),
                words: phrase.start + 1..phrase.end,
                head: host,
            })
        }
        _ => Reference::to(host, bare),
    }
}
