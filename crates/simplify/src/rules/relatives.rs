//! Gives a non-restrictive relative clause its own sentence.
//!
//! before: Ana, who runs the lab, resigned.
//! after:  Ana runs the lab. Ana resigned.

use plainly_text::{Relation, Rule, Upos};

use super::aside::Aside;
use super::gap::{Relative, relative_pronoun};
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
    prevent prompt put raise reduce require result slow suggest trigger";
const AVERTING: &str =
    "avoid block combat control fight lower prevent protect reduce relieve remove stop treat";
const NOT_PLACES: &str = "approach case circumstance condition disease disorder event example \
    form instance method model phase point procedure process scenario scheme situation stage \
    state step system technique";

pub(super) fn propose<'d>(verb: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let is_place = verb.relation == Relation::Advcl && verb.first_word().is("where");
    let is_date = verb.relation == Relation::Advcl && verb.first_word().is("when");
    if !matches!(verb.relation, Relation::AclRelcl | Relation::AdvclRelcl) && !is_place && !is_date
    {
        return None;
    }
    let head = verb.parent().filter(|head| head.at < verb.at && verb.is_clause())?;
    let aside = Aside::of(verb)?;
    let host = if is_date { aside.anchor().filter(|word| word.is_year())? } else { head };
    let pronoun = relative_pronoun(verb).filter(|pronoun| !pronoun.is("that"))?;
    let found = Found { host, verb, pronoun, aside }.with_agreeing_host();
    let host = found.host;
    let is_comment = verb.relation != Relation::AclRelcl && !is_date;
    let (sure_of_host, sentences) = match found.stand_in(is_comment) {
        Some(stand_in) => (1.0, stand_in.and_then(|stand_in| found.after_main(&stand_in))),
        None if is_date => (1.0, found.dated()),
        None => (found.sureness_of_host(), found.with_host()),
    };
    let sure_of_gap = if pronoun.is("where when") { 1.0 } else { pronoun.confidence().sqrt() };
    Some(Plan {
        rule: Rule::Relatives,
        extent: verb.extent(),
        cut: if is_comment {
            Cut::Comment { main: host, comment: verb }
        } else {
            Cut::Aside { host, aside: verb }
        },
        confidence: weakest([sure_of_host, sure_of_gap]),
        sentences,
    })
}

struct Found<'d> {
    host: Word<'d>,
    verb: Word<'d>,
    pronoun: Word<'d>,
    aside: Aside<'d>,
}

impl<'d> Found<'d> {
    fn write(&self, host: &Reference) -> Result<Draft, Reason> {
        Relative { verb: self.verb, pronoun: self.pronoun }.write(host)
    }

    /// In "the owner of the mills, who lives abroad", the verb overrules the parser.
    fn with_agreeing_host(self) -> Self {
        let rivals: Vec<Word> = self.rivals().collect();
        match rivals[..] {
            [host] if self.verb.relation == Relation::AclRelcl && !self.agrees(self.host) => {
                Self { host, ..self }
            }
            _ => self,
        }
    }

    fn after_main(&self, host: &Reference) -> Result<Vec<Draft>, Reason> {
        Ok(vec![self.aside.remainder()?, self.write(host)?])
    }

    /// A pronoun to use in place of the host, if the host is an event, doubtful or unwieldy.
    fn stand_in(&self, is_comment: bool) -> Option<Result<Reference<'d>, Reason>> {
        let Self { host, verb, pronoun, .. } = *self;
        if pronoun.is("where") {
            return Some(self.place(is_comment));
        }
        if !self.aside.is_final() || !pronoun.is("which") {
            return is_comment.then_some(Err(Reason::UnclearHost));
        }
        let anchor = self.aside.anchor()?;
        // After "prevents clots", "This can kill" would be said of the preventing.
        let is_averted = anchor.lineage().any(|word| {
            word.lemma_is(AVERTING) || word.has_word(Relation::Case, "against without")
        });
        let is_last_item = anchor
            .lineage()
            .take_while(|word| !word.is_predicate())
            .any(|word| word.relation == Relation::Conj);
        let is_named = !is_comment && (host.is_name() || anchor.is_name());
        if is_named
            || !is_comment && is_last_item && !verb.lemma_is(OF_EVENTS)
            || is_averted && verb.agreement() != Some(Number::Plural) && !verb.is_past()
        {
            return is_comment.then_some(Err(Reason::UnclearHost));
        }
        if is_last_item && verb.agreement() == Some(Number::Plural) {
            return Some(Err(Reason::UnclearHost));
        }
        let is_sure = self.sureness_of_host() >= SURE_OF_HOST && self.check_host().is_ok();
        let number = verb.agreement().filter(|_| pronoun.is_subject());
        let is_effect =
            verb.lemma_is(OF_EVENTS) && !verb.has_child(Relation::AuxPass) && !host.is_name();
        let may_be_event =
            pronoun.is_subject() && (is_effect || verb.has_child(Relation::NsubjOuter));
        let is_phrase = pronoun.relation == Relation::Det || pronoun.before(|w| w.is("after"));
        if (is_comment || may_be_event)
            && number != Some(Number::Plural)
            && !pronoun.has_child(Relation::Case)
            || is_phrase
        {
            return Some(Ok(Reference::demonstrative(Number::Singular)));
        }
        // "These red cells carry oxygen" would suggest that others do not.
        let is_kind = number == Some(Number::Plural)
            && !host.is_definite()
            && !host.is_share()
            && !verb.is_past();
        if is_sure && !is_comment && !is_kind && Reference::to(host, self.bare()).is_ok() {
            return None;
        }
        // "This" reads well only as a subject, and before a past act it points at the whole event.
        let is_act =
            verb.is_past() && verb.finite_verb() == Some(verb) && !verb.lemma_is("include contain");
        if !pronoun.is_subject() || is_act && number != Some(Number::Plural) {
            return is_comment.then_some(Err(Reason::UnclearHost));
        }
        let number =
            number.or((is_sure || anchor.number() == host.number()).then(|| host.number()));
        Some(number.map(Reference::demonstrative).ok_or(Reason::UnclearHost))
    }

    /// "There", or a phrase to follow "in".
    fn place(&self, is_comment: bool) -> Result<Reference<'d>, Reason> {
        let anchor =
            self.aside.anchor().filter(|word| word.is_noun()).ok_or(Reason::UnclearHost)?;
        let noun = if is_comment { anchor } else { self.host };
        refuse(noun.class() == NounClass::Time, Reason::UnclearHost)?;
        let is_located = |word: Word| {
            word.has_word(Relation::Case, "in into at to on onto near from within through inside")
        };
        let whole = noun
            .lineage()
            .find(|word| !matches!(word.relation, Relation::Flat | Relation::Appos))
            .unwrap_or(noun);
        let is_reached = whole.is_name()
            && (!whole.has_child(Relation::Case) && whole.relation != Relation::Conj
                || whole.parent().is_some_and(|head| head.class() == NounClass::Place));
        let is_place = is_located(whole) || is_reached || noun.class() == NounClass::Place;
        let is_abstract = noun.lemma_is(NOT_PLACES) && !noun.is_name();
        // "Where" can also mean "if" or "whereas".
        let may_be_condition = !noun.is_name()
            && (self.verb.lemma_is("applicable appropriate necessary possible permit require")
                || self.verb.modal().is_some_and(|modal| modal.is("would")));
        refuse(
            !is_place && !is_abstract || may_be_condition || self.verb.has_child(Relation::Ccomp),
            Reason::UnclearHost,
        )?;
        if is_abstract || !self.aside.is_final() {
            refuse(is_comment || self.verb.head_confidence < SURE_OF_HOST, Reason::UnclearHost)?;
            refuse(!is_abstract && !noun.has_word(Relation::Case, "in"), Reason::UnclearRelation)?;
            return Reference::to(noun, Bare::Particular);
        }
        Ok(Reference::Pronoun("there"))
    }

    fn bare(&self) -> Bare {
        let defines = self.verb.has_child(Relation::Cop) || self.host.is_subject();
        let is_mass = self.host.number() == Number::Singular;
        if !self.verb.is_past() && (defines || is_mass) { Bare::Kind } else { Bare::Particular }
    }

    fn with_host(&self) -> Result<Vec<Draft>, Reason> {
        let Self { host, pronoun, .. } = *self;
        if pronoun.is("when") {
            return self.dated();
        }
        self.check_host()?;
        let reference =
            Reference::to(host, if pronoun.is_subject() { self.bare() } else { Bare::Particular });
        let is_partitive =
            pronoun.before(|word| word.is("of")) && pronoun.relation == Relation::Nmod;
        let is_last_plural = self.aside.is_final()
            && host.number() == Number::Plural
            && self.rivals().next().is_none();
        if is_last_plural && (is_partitive || reference.is_err()) && !pronoun.is("whose") {
            return self.after_main(&Reference::Pronoun(if pronoun.is_subject() {
                "they"
            } else {
                "them"
            }));
        }
        if !pronoun.is_subject() {
            // "She called Ann's novel a mess" would be about someone other than Ann.
            let has_pronoun = self.verb.subject().is_some_and(|subject| subject.is("he she they"));
            // And "The staff used their cards" would be about the staff's own.
            let is_captured = |owner: Word| {
                if owner.is_noun() {
                    has_pronoun
                } else {
                    !has_pronoun && owner.is("his her its their")
                }
            };
            refuse(host.child(Relation::NmodPoss).is_some_and(is_captured), Reason::Pronoun)?;
            return self.after_main(&reference?);
        }
        self.aside.about(host, self.bare(), |host| self.write(host))
    }

    fn agrees(&self, noun: Word) -> bool {
        !self.pronoun.is_subject()
            || self.verb.agreement().is_none_or(|number| number == noun.number())
            || noun.class() == NounClass::Group
    }

    /// Whether the pronoun and its verb could be said of `noun`.
    fn fits(&self, noun: Word) -> bool {
        let agrees = self.agrees(noun);
        let is_common = noun.upos == Upos::Noun;
        let is_human = matches!(noun.class(), NounClass::Person | NounClass::Group);
        match &*self.pronoun.lower {
            "who" | "whom" => agrees && (!is_common || is_human),
            "which" => agrees && (!is_common || noun.class() != NounClass::Person),
            _ => agrees,
        }
    }

    /// The other nouns that end where the clause begins, and fit it.
    fn rivals(&self) -> impl Iterator<Item = Word<'d>> {
        let anchors = self.aside.anchor().into_iter().flat_map(Word::lineage);
        anchors.take_while(|word| word.is_noun() || word.upos == Upos::Num).filter(|&noun| {
            let is_same =
                matches!(noun.relation, Relation::Flat | Relation::Appos | Relation::Conj);
            noun != self.host && noun.is_noun() && !is_same && self.fits(noun)
        })
    }

    /// Grammar can settle what the parser doubted: with no rival, the host is the only choice.
    fn sureness_of_host(&self) -> f32 {
        let is_adjacent = self.aside.follows(self.host);
        let may_be_clause = self.pronoun.is("which") && self.aside.is_final();
        match self.rivals().next() {
            None if is_adjacent && !may_be_clause => self.verb.confidence().powf(0.25),
            None => self.verb.confidence(),
            // Readers try the nearest noun first, so a farther one cannot clearly win.
            Some(rival)
                if rival.at > self.host.at && !self.host.is_name() && self.pronoun.is("which") =>
            {
                0.0
            }
            Some(_) => self.verb.confidence().powi(4),
        }
    }

    fn check_host(&self) -> Result<(), Reason> {
        // After "A and B", the clause may be about B or about both.
        let is_list = self.host.relation == Relation::Conj
            || self
                .host
                .children()
                .any(|child| child.relation == Relation::Conj && child.at < self.verb.at);
        let shows_number = self.verb.agreement().is_some() && self.pronoun.is_subject();
        let ends_in_plural =
            self.aside.anchor().is_some_and(|word| word.number() == Number::Plural);
        let is_clear = shows_number && !ends_in_plural || self.host.is_subject();
        // The word list knows one sense of each noun, and a lone subject leaves no other choice.
        let is_only_choice = self.host.is_subject()
            && self.aside.anchor() == Some(self.host)
            && self.agrees(self.host);
        refuse(
            !self.fits(self.host) && !is_only_choice || is_list && !is_clear,
            Reason::UnclearHost,
        )
    }

    /// "In 1998, the seam ran out."
    fn dated(&self) -> Result<Vec<Draft>, Reason> {
        let Self { host, verb, pronoun, .. } = *self;
        let is_date = host.is_year() || host.is_name() && host.class() == NounClass::Time;
        let preposition = host.child(Relation::Case).filter(|word| word.is("in on"));
        let is_year = host.is_year() && host.has_word(Relation::Case, "until till since to by");
        refuse(
            !is_date || preposition.is_none() && !is_year || !verb.is_past(),
            Reason::UnclearRelation,
        )?;
        refuse(pronoun != verb.first_word(), Reason::UnclearRelation)?;
        let mut build = Build::new(verb.draft);
        match preposition {
            Some(preposition) => build.word(preposition),
            None => {
                let preposition = build.add("in", Relation::Case);
                build.attach(preposition, host, Relation::Case)
            }
        };
        let date = noun_phrase(host);
        build
            .repeat(date.start..date.end.min(pronoun.at))
            .attach(host, verb, Relation::Obl)
            .comma();
        Ok(vec![
            self.aside.remainder()?,
            build.copy(pronoun.at + 1..self.aside.words.end).finish(verb),
        ])
    }
}
