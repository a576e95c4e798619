//! Gives a non-restrictive relative clause its own sentence.
//!
//! before: Ana, who runs the lab, resigned.
//! after:  Ana runs the lab. Ana resigned.

mod place;

use plainly_text::{Relation, Rule, Upos};

use super::aside::{Aside, second_mention};
use super::gap::{Relative, infinitive_with_gap, relative_pronoun};
use crate::context::Context;
use crate::draft::{Build, Draft, Number, Word};
use crate::lexicon::{NounClass, first_name};
use crate::plan::{Cut, Plan, weakest};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference, noun_phrase};

/// Below this, a closing "which" becomes "this", which leaves the choice to the reader as it was.
const SURE_OF_HOST: f32 = 0.95;
/// The same, where the parser chose the noun that a reader tries first.
const SURE_OF_NEAREST: f32 = 0.8;
/// Verbs whose subject is as often a whole event as a thing.
const OF_EVENTS: &str = "affect allow bring cause create damage decrease enable encourage explain \
    force give happen help imply improve increase indicate keep lead leave let lower make mean \
    prevent prompt put raise reduce require result slow suggest trigger";
const AVERTING: &str =
    "avoid block combat control fight lower prevent protect reduce relieve remove rule stop treat";
/// Verbs whose object is as often a whole event as a thing.
const JUDGING: &str = "attribute blame consider deny find forgive interpret regard regret resent";
const MEASURES: &str = "bunch couple handful lot number";

pub(super) fn propose<'d>(verb: Word<'d>, context: &Context) -> Option<Plan<'d>> {
    let is_place = verb.relation == Relation::Advcl && verb.first_word().is("where");
    let is_date = verb.relation == Relation::Advcl && verb.first_word().is("when");
    let is_relative = matches!(verb.relation, Relation::AclRelcl | Relation::AdvclRelcl);
    if !is_relative && !is_place && !is_date {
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
        None => (found.sureness_of_host(), found.with_host(context)),
    };
    let has_no_gap =
        pronoun.is("where when") || pronoun.after(|next| next.is("case")) && is_comment;
    // Before an infinitive that lacks an object, the pronoun's label does not decide its place.
    let sure_of_gap = if has_no_gap || infinitive_with_gap(verb).is_some() && !pronoun.is_subject()
    {
        1.0
    } else {
        pronoun.confidence().sqrt()
    };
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

fn is_person_name(noun: Word) -> bool {
    let has_title = noun
        .children_before()
        .any(|own| own.class() == NounClass::Person && own.relation != Relation::NmodPoss);
    noun.has_child(Relation::Flat)
        && !noun.has_child(Relation::Det)
        && (has_title || first_name(&noun.form).is_some())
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
        // In "He came late to the party, which she found rude", the party is not rude.
        if !pronoun.is_subject()
            && verb.lemma_is(JUDGING)
            && host.relation != Relation::Obj
            && !host.has_name()
            && !is_comment
        {
            return Some(Err(Reason::UnclearHost));
        }
        let is_precaution = host.draft.root().is_imperative();
        // After "prevents clots", "This can kill" would be said of the preventing.
        let is_averted = anchor.lineage().any(|word| {
            word.lemma_is(AVERTING)
                || is_precaution && word.relation == Relation::Advcl && word != verb
                || word.has_word(Relation::Advmod, "never")
                || word.has_word(Relation::Case, "against without")
        });
        let is_last_item = anchor
            .lineage()
            .take_while(|word| !word.is_predicate())
            .any(|word| word.relation == Relation::Conj);
        let is_named = !is_comment && (host.has_name() || host.is_term() || anchor.is_name());
        // Whichever noun it is about, "these" and "this suggests" say what "which" did.
        let is_neutral = pronoun.is_subject()
            && (verb.agreement() == Some(Number::Plural)
                && !host.has_name()
                && !host.has_child(Relation::Conj)
                && host.relation != Relation::Conj
                || verb.lemma_is("imply indicate suggest")
                    && verb.has_child(Relation::Ccomp)
                    && verb.agreement() == Some(Number::Singular));
        if is_neutral && is_named && self.sureness_of_host() < SURE_OF_NEAREST {
            return verb.agreement().map(|number| Ok(Reference::demonstrative(number)));
        }
        if is_named
            || !is_comment && is_last_item && (!verb.lemma_is(OF_EVENTS) || verb.modal().is_some())
            || is_averted && verb.agreement() != Some(Number::Plural) && !verb.is_past()
        {
            return is_comment.then_some(Err(Reason::UnclearHost));
        }
        if is_last_item && verb.agreement() == Some(Number::Plural) {
            return Some(Err(Reason::UnclearHost));
        }
        let is_term = host.child(Relation::Appos).is_some_and(|own| own.is_name());
        let is_clear = host.is_definite() || host.has_name() || is_term;
        let least = if self.is_nearest() && is_clear { SURE_OF_NEAREST } else { SURE_OF_HOST };
        let is_sure = self.sureness_of_host() >= least && self.check_host().is_ok();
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
            // What "had" done something came before the event, and so is not the event.
            let is_earlier = verb.has_word(Relation::Aux, "had") && !is_phrase;
            let this = Reference::demonstrative(Number::Singular);
            return Some(refuse(is_earlier, Reason::UnclearHost).map(|()| this));
        }
        // "These red cells carry oxygen" would suggest that others do not.
        let is_kind = number == Some(Number::Plural)
            && !host.is_definite()
            && !host.is_share()
            && !verb.is_past();
        // "These" would more likely be the subject, if that is plural too.
        let is_kind = is_kind
            && !host.draft.root().subject().is_some_and(|own| own.number() == Number::Plural);
        if is_sure && !is_comment && !is_kind && Reference::to(host, self.bare()).is_ok() {
            return None;
        }
        // "This" reads well only as a subject, and before a past act it points at the whole event.
        let is_perfect =
            verb.has_word(Relation::Aux, "had has") && host.class() == NounClass::Group;
        let is_act = (verb.is_past() && verb.finite_verb() == Some(verb) || is_perfect)
            && !verb.lemma_is("include contain");
        if !pronoun.is_subject() || is_act && number != Some(Number::Plural) {
            return is_comment.then_some(Err(Reason::UnclearHost));
        }
        // After "a deposit of 500 pounds", "which will be" does not show which is meant.
        let is_amount = host.has_child(Relation::Nummod) && host.has_word(Relation::Case, "of");
        if number.is_none() && is_amount {
            return Some(Err(Reason::UnclearHost));
        }
        let number =
            number.or((is_sure || anchor.number() == host.number()).then(|| host.number()));
        Some(number.map(Reference::demonstrative).ok_or(Reason::UnclearHost))
    }

    fn bare(&self) -> Bare {
        let defines = self.verb.has_child(Relation::Cop) || self.host.is_subject();
        let is_mass = self.host.number() == Number::Singular;
        if !self.verb.is_past() && (defines || is_mass) { Bare::Kind } else { Bare::Particular }
    }

    fn with_host(&self, context: &Context) -> Result<Vec<Draft>, Reason> {
        let Self { host, pronoun, .. } = *self;
        if pronoun.is("when") {
            return self.dated();
        }
        self.check_host()?;
        refuse(host.upos == Upos::Pron && !host.is_subject(), Reason::NoShortName)?;
        let reference =
            second_mention(host, if pronoun.is_subject() { self.bare() } else { Bare::Particular });
        let is_partitive =
            pronoun.before(|word| word.is("of")) && pronoun.relation == Relation::Nmod;
        refuse(
            is_partitive
                && host.number() == Number::Singular
                && pronoun.parent().is_some_and(|own| own.is("both each either neither")),
            Reason::UnclearHost,
        )?;
        let is_last_plural = self.aside.is_final()
            && host.class() != NounClass::Time
            && host.number() == Number::Plural
            && self.rivals().next().is_none();
        let is_long = reference.as_ref().is_ok_and(|own| own.word_count() > 5);
        let is_unnamed = is_partitive && is_long && !host.draft.stands_alone;
        if is_last_plural && (is_unnamed || reference.is_err()) && !pronoun.is("whose") {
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
                    let could_own = |subject: Word| {
                        (subject.number() == Number::Plural) == owner.is("their")
                            || subject.class() == NounClass::Group
                    };
                    !has_pronoun
                        && owner.is("his her its their")
                        && self.verb.subject().is_none_or(could_own)
                }
            };
            refuse(host.child(Relation::NmodPoss).is_some_and(is_captured), Reason::Pronoun)?;
            return self.after_main(&reference?);
        }
        self.aside.about(host, self.bare(), context, |host| self.write(host))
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
            "which" => {
                agrees && !is_person_name(noun) && (!is_common || noun.class() != NounClass::Person)
            }
            _ => agrees,
        }
    }

    /// The other nouns that end where the clause begins, and fit it.
    fn rivals(&self) -> impl Iterator<Item = Word<'d>> {
        let anchors = self.aside.anchor().into_iter().flat_map(Word::lineage);
        let is_open =
            |word: &Word| (word.is_noun() || word.upos == Upos::Num) && word.at < self.verb.at;
        anchors.take_while(is_open).filter(|&noun| {
            // "A bunch of pilots" are the pilots.
            let is_measure =
                noun.lemma_is(MEASURES) && noun.is_indefinite() && self.host.head == Some(noun.at);
            let is_same =
                matches!(noun.relation, Relation::Flat | Relation::Appos | Relation::Conj);
            noun != self.host && noun.is_noun() && !is_same && !is_measure && self.fits(noun)
        })
    }

    /// Whether no noun that fits stands between the host and the clause.
    fn is_nearest(&self) -> bool {
        self.aside.follows(self.host) && self.rivals().all(|rival| rival.at < self.host.at)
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
            // What is said in passing is far more often about a name than about "the use of" it.
            Some(_)
                if self.is_nearest()
                    && self.host.has_name()
                    && self.rivals().all(|own| !own.has_name() && !own.is_subject()) =>
            {
                self.verb.confidence()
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
        // "In which" after a short list of bare nouns, with the parser sure of the whole list.
        let is_whole = self.pronoun.has_child(Relation::Case)
            && self.host.relation != Relation::Conj
            && self.verb.head_confidence >= SURE_OF_NEAREST
            && self.host.conjuncts().all(|own| !own.has_child(Relation::Det));
        // "Ann and Tom, who died in May" may be about Tom alone.
        let is_joint = !self.host.is_name()
            || shows_number
            || self
                .verb
                .phrase()
                .any(|word| word.is("both each their together") || word.lemma_is("marry meet"));
        let is_clear =
            shows_number && !ends_in_plural || self.host.is_subject() && is_joint || is_whole;
        // An aside on the first of two nouns ends its phrase early, and would lose the second.
        let phrase_end = noun_phrase(self.host).end;
        let is_cut_short =
            self.host.conjuncts().any(|own| (phrase_end..self.verb.at).contains(&own.at));
        refuse(is_cut_short, Reason::NoShortName)?;
        // The word list knows one sense of each noun, and a lone subject leaves no other choice.
        let is_only_choice = self.host.is_subject()
            && self.aside.anchor().is_some_and(|last| {
                last == self.host
                    || last.relation == Relation::Appos && last.head == Some(self.host.at)
            })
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
