//! Gives a participial phrase that ends a sentence its own subject and tense.
//!
//! before: The dam burst in the night, forcing the town to leave.
//! after:  The dam burst in the night. This forced the town to leave.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::aside::Aside;
use super::finite::{Form, is_bare_participle, write_finite};
use crate::context::Context;
use crate::draft::{Build, Draft, Number, Tense, Word};
use crate::lexicon::SPEECH;
use crate::plan::{Cut, Plan, weakest};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference};

/// Verbs whose subject, after a comma, is the event just told.
const RESULTS: &str = "allow cause enable ensure force imply increase indicate lead mark mean prevent \
    prompt reduce reflect require result reveal spark trigger";
/// The same, unless a person is there to do it.
const EFFECTS: &str = "affect bring create damage destroy give help improve injure kill leave \
    limit lower make produce provide put raise suggest";
const LASTING: &str = "allow believe enable give hope imply indicate mean reflect suggest";
/// What a thing, and not an event, does.
const OF_THINGS: &str = "become comprise consist contain cover form grow last measure offer range \
    reach rise sell span vary weigh win";

pub(super) fn propose<'d>(word: Word<'d>, context: &Context) -> Option<Plan<'d>> {
    let head = word.parent().filter(|head| head.at < word.at)?;
    let is_absolute = word.relation == Relation::Advcl
        && word.subject().is_some_and(|subject| {
            let is_bare = subject.first_word() == word.first_word()
                && subject.is_definite()
                && word.verbs().next().is_some_and(|first| first.penn == Penn::Vbg);
            subject.at < word.at && (word.first_word().is("with") || is_bare)
        });
    let is_tail = is_bare_participle(word)
        && word.penn == Penn::Vbg
        && (word.relation == Relation::Advcl
            || word.relation == Relation::Acl && word.lemma_is(RESULTS));
    if !is_absolute && !is_tail {
        return None;
    }
    let aside = Aside::of(word).filter(|aside| !aside.is_bracketed() && aside.is_final())?;
    let main = head.lineage().find(|own| own.finite_verb().is_some() || own.is_top_level())?;
    let second = if is_absolute { absolute(word, main) } else { tail(word, main, context) };
    // "This" fits wherever in the sentence the phrase hangs; a repeated subject does not.
    let is_loose = is_absolute || word.lemma_is(RESULTS);
    let attachment = if is_loose { 1.0 } else { word.head_confidence };
    let subject = word.subject().map_or(1.0, |subject| subject.confidence());
    Some(Plan {
        rule: Rule::Participles,
        extent: word.extent(),
        cut: Cut::Comment { main, comment: word },
        confidence: weakest([
            attachment,
            subject,
            word.relation_confidence.sqrt(),
            word.tag_confidence,
        ]),
        sentences: second.and_then(|second| Ok(vec![aside.remainder()?, second])),
    })
}

/// The conjunct whose subject and auxiliaries `main` uses.
fn leader(main: Word) -> Result<Word, Reason> {
    let shares = main.relation == Relation::Conj && main.subject().is_none();
    let leader = if shares { main.parent().unwrap_or(main) } else { main };
    refuse(leader.finite_verb().is_none(), Reason::UnclearTense)?;
    Ok(leader)
}

fn form(main: Word) -> Result<Form, Reason> {
    Form::beside(if main.finite_verb().is_some() { main } else { leader(main)? })
}

fn tail(verb: Word, main: Word, context: &Context) -> Result<Draft, Reason> {
    refuse(verb.word_count() < 4, Reason::Choppy)?;
    // "They cut" and "it shut" may be now or then.
    refuse(
        main.penn == Penn::Vbd
            && main.lower == main.lemma
            && main.subject().is_none_or(|own| own.number() == Number::Plural),
        Reason::UnclearTense,
    )?;
    // "Meaning to" intends, "allowing for" qualifies, and what follows "is expected" is
    // expected too.
    let is_forecast = main
        .is("expected forecast predicted projected estimated planned thought believed")
        && main.has_child(Relation::AuxPass);
    refuse(
        verb.is("meaning") && verb.after(|next| next.is("to"))
            || verb.is("allowing") && verb.after(|next| next.is("for")) && main.is_past()
            || is_forecast,
        Reason::Reported,
    )?;
    // Who is seen may be the one who does it, and a later ", until" may go back to the main verb.
    let perceives = main.lemma_is("find hear meet notice see watch")
        && main.has_child(Relation::Obj)
        || main.lemma_is("gaze look stare")
            && main.children_after().any(|own| own.has_word(Relation::Case, "on upon"));
    let resumes =
        |own: Word| own.opener().is_some() && own.is_introduced_by("before until till when");
    refuse(
        perceives && !verb.lemma_is(RESULTS) || verb.children_after().any(resumes),
        Reason::UnclearReach,
    )?;
    // A closing quotation belongs to the verb of saying.
    refuse(
        main.lemma_is("cry repeat reply say")
            && verb.phrase().any(|word| word.quoted > 0)
            && !main.has_child(Relation::Ccomp),
        Reason::Reported,
    )?;
    refuse(
        main.lemma_is("say") && !main.has_child(Relation::Ccomp) && !main.has_child(Relation::Obj),
        Reason::Reported,
    )?;
    refuse(main.quoted > 0, Reason::Quotation)?;
    // After "had hidden", a plain past would come later and not meanwhile.
    refuse(main.has_word(Relation::Aux, "had") && !verb.lemma_is(RESULTS), Reason::UnclearTense)?;
    // "It is the top firm, raising its sales" tells what the firm does, and not what follows.
    let is_own = verb
        .child(Relation::Obj)
        .is_some_and(|own| own.has_word(Relation::NmodPoss, "its their his her"));
    refuse(is_own && main.is_noun() && verb.lemma_is(RESULTS), Reason::UnclearRelation)?;
    let is_plain = |child: Word| child.relation == Relation::Advmod && !child.is("not never as if");
    refuse(!verb.children_before().all(is_plain), Reason::UnclearRelation)?;
    let agent = leader(main)?.subject().filter(|agent| agent.relation.universal() == "nsubj");
    let is_passive = leader(main)?.has_child(Relation::AuxPass);
    // A name that has something done to it is as often a place or a thing.
    let is_person = agent.is_some_and(|own| {
        own.can_act() && !(is_passive && own.is_name() && !own.has_child(Relation::Flat))
    });
    let makes_so = verb.lemma_is("make") && verb.has_child(Relation::Xcomp);
    let is_effect = verb.lemma_is(EFFECTS) && (!is_person || is_passive) || makes_so;
    let is_step = |own: Word| {
        own.relation == Relation::Xcomp
            && own.parent().is_some_and(|head| {
                !head.has_child(Relation::Obj) && head.lemma_is("begin continue go manage start")
            })
    };
    let shares_agent = verb.lineage().skip(1).take_while(|&own| own != main).all(is_step);
    let (subject, number) = match agent {
        _ if verb.lemma_is(RESULTS) || is_effect => {
            (Reference::demonstrative(Number::Singular), Number::Singular)
        }
        Some(agent)
            if shares_agent
                && (is_person
                    || verb.lemma_is(OF_THINGS)
                    || main.is_past()
                        && !is_passive
                        && !main.has_child(Relation::Obj)
                        && main.upos == Upos::Verb) =>
        {
            refuse(agent.is_share() || agent.is_quantified(), Reason::Quantifier)?;
            // "May raise it, giving notice" makes the notice a duty, which "may give" would not.
            refuse(
                leader(main)?.modal().is_some_and(|modal| modal.is("may can")) && is_person,
                Reason::Condition,
            )?;
            refuse(
                verb.lemma_is("have be introduce expose")
                    || verb.lemma_is(EFFECTS) && agent.is_name() && !verb.lemma_is("suggest"),
                Reason::UnclearRelation,
            )?;
            let number = if agent.is("i") { Number::Plural } else { agent.number() };
            let pronoun = Reference::to_person(agent, agent.extent().end..verb.at, context);
            (pronoun.map_or_else(|| Reference::to_subject(agent, Bare::Particular), Ok)?, number)
        }
        _ => return Err(Reason::UnclearRelation),
    };
    let mut build = Build::new(verb.draft);
    subject.write_as(&mut build, Relation::Nsubj, verb);
    // What "has been done" still allows or suggests something, and a definition needs no hedge.
    let still_holds = verb.lemma_is(LASTING) && main.has_word(Relation::Aux, "has have")
        || verb.lemma_is("mean") && main.modal().is_some_and(|modal| modal.is("can may"));
    let form = if still_holds { Tense::Present.into() } else { form(main)? };
    write_finite(&mut build, verb, verb.extent(), form, number)?;
    Ok(build.finish(verb))
}

/// ", with prices rising fast", ", its engine running" and ", with ten people hurt".
fn absolute(verb: Word, main: Word) -> Result<Draft, Reason> {
    let (extent, subject) = (verb.extent(), verb.subject().ok_or(Reason::Incomplete)?);
    refuse(verb.word_count() < 6, Reason::Choppy)?;
    refuse(!subject.is_noun() && !subject.is_share(), Reason::UnclearRelation)?;
    // With no "with", it may be a fact beside what only may happen.
    let is_doubtful = main.modal().is_some() || verb.has_word(Relation::Aux, "having");
    let has_partner = verb.phrase().any(|word| {
        word != verb
            && word.penn == Penn::Vbg
            && word.subject().is_some()
            && word.head != Some(verb.at)
    });
    // In "with their feet dangling, and chatting", the feet do not chat.
    let resumes = |own: Word| own.subject().is_none() && own.opener().is_some();
    refuse(verb.conjuncts().any(resumes), Reason::UnclearReach)?;
    refuse(is_doubtful && !verb.first_word().is("with") || has_partner, Reason::UnclearTense)?;
    // "It may be ended, with the tenant paying a fee" leaves the tenant no choice.
    refuse(
        main.modal().is_some_and(|modal| modal.is("may can"))
            && (subject.can_act() || subject.is_term()),
        Reason::Condition,
    )?;
    // What has happened stays in the past, whatever will follow.
    refuse(main.modal().is_some() && verb.has_word(Relation::Aux, "having"), Reason::UnclearTense)?;
    let is_mass =
        subject.child(Relation::Nmod).is_some_and(|own| own.penn == Penn::Nn && !own.can_act());
    let is_counted =
        subject.is_share() && !subject.is("one much half") && !subject.is_noun() && !is_mass;
    refuse(subject.is("half third quarter fifth percent % cent majority"), Reason::UnclearTense)?;
    let number = if is_counted { Number::Plural } else { subject.number() };
    let after_subject = subject.extent().end;
    let mut build = Build::new(verb.draft);
    build.copy(extent.start + usize::from(verb.first_word().is("with"))..after_subject);
    // After "..., a report says", it is more of the report, and has the report's tense.
    refuse(
        main.lemma_is(SPEECH) && main.children_before().any(Word::is_clause)
            || main.children().any(Word::is_attribution),
        Reason::Reported,
    )?;
    match (verb.verbs().next().map(|first| first.penn), form(main)?) {
        (Some(Penn::Vbg), form) => {
            let is_perfect = main.verbs().any(|own| own.is("has have") && own.is_auxiliary());
            refuse(
                is_perfect || verb.has_word(Relation::AuxPass, "being") && !main.is_past(),
                Reason::UnclearTense,
            )?;
            write_finite(&mut build, verb, after_subject..extent.end, form, number)?;
        }
        (Some(Penn::Vbn), Form::Tensed(tense)) if !verb.has_child(Relation::Conj) => {
            let tense = if verb.is("expected set") { main.tense() } else { tense };
            build.insert(tense.be(number), Relation::AuxPass).copy(after_subject..extent.end);
        }
        (None, Form::Tensed(tense)) if verb.upos == Upos::Adj => {
            build.insert(tense.be(number), Relation::Cop).copy(after_subject..extent.end);
        }
        _ => return Err(Reason::UnclearTense),
    }
    Ok(build.finish(verb))
}
