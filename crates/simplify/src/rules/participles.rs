//! Gives a participial phrase a subject and a tense.
//!
//! before: Built in 1862, the house is now a library.
//! after:  The house was built in 1862. The house is now a library.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::aside::Aside;
use crate::context::Context;
use crate::draft::{Build, Draft, Number, Tense, Word};
use crate::lexicon::{self, NounClass};
use crate::plan::{Cut, Plan, weakest};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference, noun_phrase};

/// Participles that work as prepositions or conditions.
const NOT_VERBS: &str = "according assuming barring based beginning combined compared concerning \
    considering coupled depending excepting excluding followed following given going granted left \
    looking pending provided providing regarding seen speaking starting supposing taken using \
    viewed";
/// Participles of a state that lasts.
const STATES: &str = "abbreviated associated bordered called caused characterised characterized \
    composed connected considered dedicated defined derived found headquartered intended known \
    linked located marked nicknamed owned regarded related situated spoken surrounded termed used";
/// Participles of an event that is over.
const EVENTS: &str = "appointed born built commissioned completed composed constructed created \
    designed developed directed discovered educated elected established formed founded introduced \
    invented launched opened painted produced published recorded released signed written";
/// Verbs whose subject, after a comma, is the event just told.
const RESULTS: &str = "allow cause create enable force imply increase indicate lead make mean \
    prevent prompt raise reduce reflect result spark suggest trigger";
/// Verbs whose subject, after a comma, is the one who acts in the main clause.
const ACTS: &str = "accuse add admit argue ask become beat call cite claim conclude declare defeat \
    describe earn explain finish insist lose note point promise reach receive say score serve \
    state tell urge warn win write";

pub(super) fn propose<'d>(verb: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    if verb.is("including") && verb.relation == Relation::Case {
        return including(verb);
    }
    let head = verb.parent()?;
    let is_participle = matches!(verb.penn, Penn::Vbn | Penn::Vbg)
        && matches!(verb.relation, Relation::Acl | Relation::Advcl)
        && verb.verbs().count() == 1
        && verb.subject().is_none()
        && verb.subordinator().is_none();
    if !is_participle || verb.is(NOT_VERBS) && !(verb.is("based") && verb.after(|w| w.is("in"))) {
        return None;
    }
    let (cut, sentences) = if verb.relation == Relation::Acl {
        let aside = Aside::of(verb).filter(|aside| !aside.is_bracketed())?;
        (Cut::Aside { host: head, aside: verb }, after_noun(head, &aside))
    } else if verb.at < head.at {
        let host = head.subject().filter(|subject| verb.at < subject.at)?;
        (Cut::Aside { host, aside: verb }, fronted(verb, host, head))
    } else {
        let aside = Aside::of(verb).filter(|aside| !aside.is_bracketed())?;
        (Cut::Comment { main: head, comment: verb }, trailing(head, &aside))
    };
    let confidence = weakest([verb.confidence(), verb.tag_confidence]);
    Some(Plan { rule: Rule::Participles, extent: verb.extent(), cut, confidence, sentences })
}

/// The tense in which a passive participle is true, given the clause that it modifies.
pub(super) fn passive_tense(verb: Word, clause: Word) -> Result<Tense, Reason> {
    let is_dated = verb.children().any(|child| {
        child.relation.universal() == "obl"
            && child.has_word(Relation::Case, "in on between from")
            && (child.is_year() || child.children().any(Word::is_year))
    });
    let is_state = verb.is(STATES) || verb.is("based");
    let is_former =
        verb.children().any(|child| child.is("originally formerly once previously first"));
    let is_ongoing = verb.children().any(|child| child.is("now currently today still"));
    let has_name = verb.child(Relation::OblAgent).is_some_and(Word::is_name);
    let is_named = clause.subject().is_some_and(Word::is_name);
    if is_ongoing {
        Ok(Tense::Present)
    } else if is_dated || is_former || verb.is(EVENTS) && (has_name || is_named && !is_state) {
        Ok(Tense::Past)
    } else if is_state || clause.is_past() {
        Ok(clause.tense())
    } else {
        Err(Reason::UnclearTense)
    }
}

/// "<host> was <participle ...>".
fn passive(verb: Word, subject: &Reference, host: Word, clause: Word) -> Result<Draft, Reason> {
    refuse(verb.penn != Penn::Vbn, Reason::UnclearRelation)?;
    refuse(verb.word_count() < 4, Reason::Choppy)?;
    let is_fronted = |child: Word| child.relation != Relation::Advmod;
    refuse(verb.children_before().any(is_fronted), Reason::UnclearRelation)?;
    let mut build = Build::new(verb.draft);
    subject.write_as(&mut build, Relation::NsubjPass, verb);
    build.insert(passive_tense(verb, clause)?.be(host.number()), Relation::AuxPass);
    Ok(build.copy(verb.extent()).finish(verb))
}

fn after_noun(host: Word, aside: &Aside) -> Result<Vec<Draft>, Reason> {
    let clause = host.lineage().find(|word| word.finite_verb().is_some());
    let clause = clause.ok_or(Reason::Incomplete)?;
    let is_adjacent = aside.anchor().is_some_and(|word| word.lineage().any(|own| own == host));
    refuse(!is_adjacent || host.relation == Relation::Conj, Reason::UnclearHost)?;
    let bare = if clause.is_past() { Bare::Particular } else { Bare::Kind };
    aside.about(host, bare, |subject| passive(aside.head, subject, host, clause))
}

fn fronted(verb: Word, host: Word, main: Word) -> Result<Vec<Draft>, Reason> {
    let (draft, phrase) = (verb.draft, noun_phrase(host));
    refuse(!main.is_root() || host.relation == Relation::Expl, Reason::Embedded)?;
    refuse(verb.extent().start > 0 || verb.extent().end + 1 != phrase.start, Reason::Order)?;
    // "Stored in the dark, it keeps for years" states a condition.
    let is_fact = main.is_past() || verb.is(STATES) || passive_tense(verb, main) == Ok(Tense::Past);
    refuse(!is_fact || main.modal().is_some() && !host.is_name(), Reason::Condition)?;
    refuse(!host.is_definite() && main.is_past(), Reason::UnclearHost)?;
    let first = passive(verb, &Reference::whole(host), host, main)?;
    let mut second = Build::new(draft);
    Reference::to(host, Bare::Kind)?.write(&mut second);
    Ok(vec![first, second.copy(phrase.end..draft.len()).finish(main)])
}

/// ", killing three" and ", adding that ...".
fn trailing(main: Word, aside: &Aside) -> Result<Vec<Draft>, Reason> {
    let verb = aside.head;
    refuse(!aside.is_final(), Reason::Order)?;
    refuse(verb.penn != Penn::Vbg || main.finite_verb().is_none(), Reason::UnclearRelation)?;
    refuse(verb.word_count() < 4, Reason::Choppy)?;
    let is_plain = |child: Word| child.is("thus thereby eventually later also often then finally");
    refuse(!verb.children_before().all(is_plain), Reason::UnclearRelation)?;
    let agent = main.subject().filter(|agent| agent.relation.universal() == "nsubj");
    let is_person = agent.is_some_and(|agent| {
        agent.is("he she they we i")
            || agent.is_name()
            || matches!(agent.class(), NounClass::Person | NounClass::Group)
    });
    let is_harm = verb.lemma_is("kill injure leave destroy give bring put") && !is_person;
    let (subject, number) = match agent {
        _ if verb.lemma_is(RESULTS) || is_harm => {
            (Reference::demonstrative(Number::Singular), Number::Singular)
        }
        Some(agent) if is_person && verb.lemma_is(ACTS) && !main.has_child(Relation::AuxPass) => {
            refuse(agent.is_share() || agent.is_quantified(), Reason::Quantifier)?;
            let number = if agent.is("i") { Number::Plural } else { agent.number() };
            (Reference::to(agent, Bare::Particular)?, number)
        }
        _ => return Err(Reason::UnclearRelation),
    };
    let is_perfect = main.verbs().any(|own| own.is_auxiliary() && own.lemma_is("have"));
    refuse(is_perfect && !main.is_past(), Reason::UnclearTense)?;

    let mut build = Build::new(verb.draft);
    subject.write_as(&mut build, Relation::Nsubj, verb);
    if let Some(modal) = main.modal() {
        refuse(!modal.is("can could may might will would") || is_perfect, Reason::UnclearTense)?;
        build.word(modal);
    }
    build.copy(aside.words.clone());
    let conjuncts = verb.children_after().filter(|child| child.relation == Relation::Conj);
    for verb in std::iter::once(verb).chain(conjuncts) {
        let forms = lexicon::verb(&verb.lemma, &verb.lower).filter(|_| verb.penn == Penn::Vbg);
        let forms = forms.filter(|_| verb.verbs().count() == 1).ok_or(Reason::UnclearTense)?;
        match (main.modal(), main.tense(), number) {
            (Some(_), ..) => build.inflect(verb, forms.base, Penn::Vb),
            (_, Tense::Past, _) => build.inflect(verb, forms.past, Penn::Vbd),
            (_, _, Number::Singular) => build.inflect(verb, forms.third_person, Penn::Vbz),
            (_, _, Number::Plural) => build.inflect(verb, forms.base, Penn::Vbp),
        };
    }
    Ok(vec![aside.remainder()?, build.finish(verb)])
}

/// A closing ", including A and B" becomes "These include A and B".
fn including(verb: Word) -> Option<Plan> {
    let examples = verb.parent().filter(|examples| examples.first_word() == verb)?;
    let (host, aside) = (examples.parent()?, Aside::of(examples)?);
    let sentences = (|| {
        let draft = verb.draft;
        refuse(!aside.is_final() || aside.is_bracketed(), Reason::Order)?;
        refuse(draft.word_count() < 20 || examples.word_count() < 6, Reason::Choppy)?;
        let is_noun_phrase =
            examples.children_before().all(|c| c == verb || c.relation != Relation::Case);
        refuse(!is_noun_phrase || !host.is_noun(), Reason::UnclearHost)?;
        let last_noun = draft.within(0..verb.at).rfind(|word| word.is_noun());
        let is_plural = last_noun.is_some_and(|noun| noun.number() == Number::Plural);
        refuse(!is_plural && host.number() == Number::Singular, Reason::UnclearHost)?;
        let mut build = Build::new(draft);
        Reference::demonstrative(Number::Plural).write_as(&mut build, Relation::Nsubj, verb);
        build.copy(aside.words.clone()).attach(examples, verb, Relation::Obj);
        match draft.root().tense() {
            Tense::Past => build.inflect(verb, "included", Penn::Vbd),
            Tense::Present => build.inflect(verb, "include", Penn::Vbp),
        };
        Ok(vec![aside.remainder()?, build.finish(verb)])
    })();
    let cut = Cut::Aside { host, aside: examples };
    let confidence = if verb.upos == Upos::Verb { examples.head_confidence.sqrt() } else { 0.0 };
    Some(Plan { rule: Rule::Participles, extent: examples.extent(), cut, confidence, sentences })
}
