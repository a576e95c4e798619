//! Gives a non-restrictive relative clause its own sentence.
//!
//! before: Ana, who runs the lab, resigned.
//! after:  Ana runs the lab. Ana resigned.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::aside::Aside;
use crate::context::Context;
use crate::draft::{Build, Draft, Number, Word};
use crate::lexicon::NounClass;
use crate::plan::{Cut, Plan, weakest};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference, noun_phrase};

/// Below this, a closing "which" becomes "this", which leaves the choice to the reader as it was.
const SURE_OF_HOST: f32 = 0.95;
/// Verbs whose subject is as often a whole event as a thing.
const OF_EVENTS: &str = "affect allow bring cause create damage decrease enable encourage explain \
    force give happen help imply improve increase indicate keep lead leave let lower make mean \
    occur prevent prompt put raise reduce require result slow suggest take trigger";
const NOT_PLACES: &str = "approach case circumstance condition disease disorder event example \
    form instance method model phase point procedure process scenario scheme situation stage \
    state step system technique";

pub(super) fn relative_pronoun(verb: Word) -> Option<Word> {
    let is_relative = |word: &Word| word.is("who whom whose which where when that");
    let pronoun = verb.phrase().take(8).find(is_relative).filter(|word| word.at < verb.at)?;
    (pronoun.relation != Relation::Mark || pronoun.is("where when")).then_some(pronoun)
}

pub(super) fn propose<'d>(verb: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let is_place = verb.relation == Relation::Advcl && verb.first_word().is("where");
    if !matches!(verb.relation, Relation::AclRelcl | Relation::AdvclRelcl) && !is_place {
        return None;
    }
    let host = verb.parent().filter(|host| host.at < verb.at && verb.is_clause())?;
    let aside = Aside::of(verb)?;
    let pronoun = relative_pronoun(verb)?;
    let relative = Relative { host, verb, pronoun, aside };
    let sure_of_gap = if pronoun.is("where when") { 1.0 } else { pronoun.confidence().sqrt() };
    let (cut, sure_of_host, sentences) = match relative.stand_in() {
        Some(stand_in) => {
            let sentences = stand_in.and_then(|stand_in| {
                Ok(vec![relative.aside.remainder()?, relative.write(&stand_in)?])
            });
            let is_comment = verb.relation != Relation::AclRelcl;
            let cut = if is_comment {
                Cut::Comment { main: host, comment: verb }
            } else {
                Cut::Aside { host, aside: verb }
            };
            (cut, 1.0, sentences)
        }
        None => (Cut::Aside { host, aside: verb }, verb.confidence(), relative.with_host()),
    };
    let confidence = weakest([sure_of_host, sure_of_gap]);
    Some(Plan { rule: Rule::Relatives, extent: verb.extent(), cut, confidence, sentences })
}

struct Relative<'d> {
    host: Word<'d>,
    verb: Word<'d>,
    pronoun: Word<'d>,
    aside: Aside<'d>,
}

impl<'d> Relative<'d> {
    /// A pronoun to use in place of the host, if the host is an event, doubtful or unwieldy.
    fn stand_in(&self) -> Option<Result<Reference<'d>, Reason>> {
        let Self { host, verb, pronoun, .. } = *self;
        let is_comment = verb.relation != Relation::AclRelcl;
        if !self.aside.is_final() || !pronoun.is("which where") {
            return is_comment.then_some(Err(Reason::UnclearHost));
        }
        if pronoun.is("where") {
            return Some(self.place());
        }
        let is_sure = verb.confidence() >= SURE_OF_HOST && self.check_host().is_ok();
        let number = verb.agreement().filter(|_| pronoun.is_subject());
        let may_be_event = pronoun.is_subject()
            && number != Some(Number::Plural)
            && (verb.lemma_is(OF_EVENTS) && !verb.has_child(Relation::AuxPass) && !host.is_name()
                || verb.has_child(Relation::NsubjOuter));
        let is_phrase = pronoun.relation == Relation::Det || pronoun.before(|w| w.is("after"));
        if is_comment && number != Some(Number::Plural) || may_be_event || is_phrase {
            return Some(Ok(Reference::demonstrative(Number::Singular)));
        }
        if is_sure && !is_comment && Reference::to(host, self.bare()).is_ok() {
            return None;
        }
        let anchor = self.aside.anchor().map(Word::number);
        let number = number.or(anchor.filter(|&number| number == host.number()));
        Some(number.map(Reference::demonstrative).ok_or(Reason::UnclearHost))
    }

    fn place(&self) -> Result<Reference<'d>, Reason> {
        let anchor = self.aside.anchor().filter(|word| word.is_noun() || word.closes());
        let is_abstract = |word: Word| word.lemma_is(NOT_PLACES) || word.class() == NounClass::Time;
        refuse(anchor.is_none_or(is_abstract) || is_abstract(self.host), Reason::UnclearHost)?;
        refuse(self.verb.has_word(Relation::Expl, "there"), Reason::Choppy)?;
        Ok(Reference::Pronoun("there"))
    }

    fn bare(&self) -> Bare {
        let defines = self.verb.has_child(Relation::Cop) || self.host.is_subject();
        let is_mass = self.host.number() == Number::Singular;
        if !self.verb.is_past() && (defines || is_mass) { Bare::Kind } else { Bare::Particular }
    }

    fn with_host(&self) -> Result<Vec<Draft>, Reason> {
        self.check_host()?;
        if self.pronoun.is("when") {
            return Ok(vec![self.aside.remainder()?, self.write_time()?]);
        }
        let is_partitive =
            self.pronoun.before(|w| w.is("of")) && self.pronoun.relation == Relation::Nmod;
        let is_adjacent = self.aside.is_final() && self.aside.anchor() == Some(self.host);
        if is_partitive && is_adjacent && self.host.number() == Number::Plural {
            return Ok(vec![self.aside.remainder()?, self.write(&Reference::Pronoun("them"))?]);
        }
        if !self.pronoun.is_subject() {
            let host = Reference::to(self.host, Bare::Particular)?;
            return Ok(vec![self.aside.remainder()?, self.write(&host)?]);
        }
        self.aside.about(self.host, self.bare(), |host| self.write(host))
    }

    /// Checks that the host fits the pronoun and the verb, and that no other noun fits as well.
    fn check_host(&self) -> Result<(), Reason> {
        let Self { host, verb, pronoun, .. } = *self;
        refuse(pronoun.is("that"), Reason::Restrictive)?;
        let fits = |noun: Word| {
            let agrees = !pronoun.is_subject()
                || verb.agreement().is_none_or(|number| number == noun.number())
                || noun.class() == NounClass::Group;
            let class_fits = match &*pronoun.lower {
                "who" | "whom" => {
                    noun.upos != Upos::Noun
                        || matches!(noun.class(), NounClass::Person | NounClass::Group)
                }
                "which" => noun.upos != Upos::Noun || noun.class() != NounClass::Person,
                _ => true,
            };
            agrees && class_fits
        };
        let is_last_item =
            host.relation == Relation::Conj && verb.agreement() != Some(Number::Singular);
        refuse(!fits(host) || is_last_item, Reason::UnclearHost)?;
        // The nouns that end where the clause begins, from the nearest outwards.
        let anchor = self.aside.anchor().ok_or(Reason::UnclearHost)?;
        let rivals = anchor.lineage().take_while(|noun| noun.is_noun() || noun.upos == Upos::Num);
        let has_rival = rivals
            .filter(|&noun| noun != host && noun.is_noun() && noun.at < verb.at)
            .filter(|noun| !matches!(noun.relation, Relation::Flat | Relation::Appos))
            .any(fits);
        refuse(has_rival && verb.head_confidence < SURE_OF_HOST, Reason::UnclearHost)
    }

    /// "In 1998, the seam ran out."
    fn write_time(&self) -> Result<Draft, Reason> {
        let is_date =
            self.host.is_year() || self.host.is_name() && self.host.class() == NounClass::Time;
        let preposition = self.host.child(Relation::Case).filter(|word| word.is("in on"));
        refuse(!is_date || preposition.is_none() && !self.host.is_year(), Reason::UnclearRelation)?;
        let mut build = Build::new(self.verb.draft);
        match preposition {
            Some(preposition) => build.word(preposition),
            None => {
                let preposition = build.add("in", Relation::Case);
                build.attach(preposition, self.host, Relation::Case)
            }
        };
        build.repeat(noun_phrase(self.host)).attach(self.host, self.verb, Relation::Obl).comma();
        Ok(build.copy(self.pronoun.at + 1..self.aside.words.end).finish(self.verb))
    }

    /// The clause, with `host` where the pronoun's gap is.
    fn write(&self, host: &Reference<'d>) -> Result<Draft, Reason> {
        let Self { verb, pronoun, .. } = *self;
        let (start, end) = (self.aside.words.start, self.aside.words.end);
        refuse(pronoun.after(|next| next.is_glued() && !next.is(",")), Reason::Ellipsis)?;
        // A second relative clause joined to this one would keep its pronoun.
        let is_second = |c: Word| c.relation == Relation::Conj && relative_pronoun(c).is_some();
        refuse(verb.children_after().any(is_second), Reason::Ellipsis)?;
        let fronted = pronoun.lineage().find(|word| word.head == Some(verb.at));
        let stays_in_front = fronted.is_some_and(|phrase| phrase.is_subject());

        let mut build = Build::new(verb.draft);
        if pronoun.is("where") {
            refuse(!matches!(host, Reference::Pronoun("there")), Reason::Order)?;
            host.write_as(&mut build, Relation::Advmod, verb);
            build.comma().copy(pronoun.at + 1..end);
        } else if pronoun.is("whose") {
            refuse(!stays_in_front, Reason::Ellipsis)?;
            write_possessor(build.copy(start..pronoun.at), host, pronoun)?;
            build.copy(pronoun.at + 1..end);
        } else if stays_in_front {
            let own = host.write(build.copy(start..pronoun.at));
            // "Which, she says, is safe" keeps its commas round the tag.
            build.replace(pronoun, own).copy(pronoun.at + 1..end);
        } else if pronoun.before(|word| word.relation == Relation::Case) {
            self.write_after_preposition(&mut build, host)?;
        } else {
            refuse(pronoun.at != start, Reason::Ellipsis)?;
            let gap = gap(pronoun)?;
            let own = host.write(build.copy(start + 1..gap));
            build.replace(pronoun, own).copy(gap..end);
        }
        Ok(build.finish(verb))
    }

    /// A place or time stays in front; other phrases go back to the end of a simple clause.
    fn write_after_preposition(&self, build: &mut Build, host: &Reference) -> Result<(), Reason> {
        let Self { verb, pronoun, .. } = *self;
        let (start, end) = (self.aside.words.start, self.aside.words.end);
        let is_determiner = pronoun.relation == Relation::Det;
        let phrase_end = pronoun.at + 1 + usize::from(is_determiner);
        refuse(pronoun.at != start + 1, Reason::Ellipsis)?;
        let in_front = verb.first_word().is("after before during in through under within");
        let is_simple = verb.children_after().all(|child| {
            matches!(child.relation.universal(), "obj" | "advmod" | "compound" | "obl")
        }) && verb.draft.count(verb.at..end) <= 6;
        let stays = in_front && (!is_simple || !verb.first_word().is("in")) || is_determiner;
        refuse(!stays && !is_simple || verb.first_word().is("of"), Reason::Ellipsis)?;
        refuse(verb.is_inverted(), Reason::Ellipsis)?;
        if !stays {
            build.copy(phrase_end..end);
        }
        let own = host.write(build.copy(start..pronoun.at));
        build.replace(pronoun, own).copy(pronoun.at + 1..phrase_end);
        if stays {
            build.comma().copy(phrase_end..end);
        }
        Ok(())
    }
}

/// Where an object pronoun would stand: after its stranded preposition, or after its verb.
fn gap(pronoun: Word) -> Result<usize, Reason> {
    let governor = pronoun.parent().ok_or(Reason::Ellipsis)?;
    let shares_gap = pronoun.lineage().skip(1).take(2).any(|verb| verb.has_child(Relation::Conj));
    refuse(shares_gap, Reason::Ellipsis)?;
    if let Some(preposition) = pronoun.child(Relation::Case) {
        return Ok(preposition.at + 1);
    }
    let objects = governor.children().filter(|child| child.relation == Relation::Obj).count();
    let has_clause = governor.has_child(Relation::Ccomp)
        || governor.child(Relation::Xcomp).is_some_and(|other| other.upos == Upos::Verb);
    let is_object = pronoun.relation == Relation::Obj && governor.upos == Upos::Verb;
    refuse(!is_object || objects > 1 || has_clause, Reason::Ellipsis)?;
    let before_object = |c: &Word| matches!(c.relation, Relation::CompoundPrt | Relation::Iobj);
    Ok(governor.children_after().rfind(before_object).map_or(governor.at + 1, |c| c.extent().end))
}

fn write_possessor(build: &mut Build, host: &Reference, whose: Word) -> Result<(), Reason> {
    let Reference::Words { words, head, .. } = host else { return Err(Reason::NoShortName) };
    let last = head.draft.within(words.clone()).next_back().ok_or(Reason::NoShortName)?;
    let ends_in_head = last == *head || last.relation == Relation::Flat;
    refuse(!ends_in_head || !head.is_noun(), Reason::NoShortName)?;
    let own = host.write(build);
    let is_plural = matches!(last.penn, Penn::Nns | Penn::Nnps) && last.lower.ends_with('s');
    let mark = build.add(if is_plural { "'" } else { "'s" }, Relation::Case);
    build.attach(mark, own, Relation::Case).replace(whose, own);
    Ok(())
}
