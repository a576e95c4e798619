//! Parts a clause of contrast, cause or time from its main clause, and keeps the relation.
//!
//! before: Although it rained, the fair opened.
//! after:  It rained. But the fair opened.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::LONG_SENTENCE;
use super::aside::Aside;
use crate::context::Context;
use crate::draft::{Build, Draft, Key, Number, Word};
use crate::lexicon::{NounClass, REPORTING};
use crate::plan::{Cut, Plan};
use crate::reason::{Reason, refuse};

/// "This is because" adds three words, so a shorter sentence gains nothing.
const WORTH_THIS_IS: usize = 10;
/// With these, "as" means "while" or "just as".
const NO_REASON: &str = "age appear approach become begin case come continue describe develop do enter exit \
    fall get go grow happen imply increase move pass progress put rise see seem";
const STATIVE: &str = "appear believe contain depend exist have include know lack mean need \
    remain require seem tend want";

pub(super) fn propose<'d>(clause: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let main = clause.parent().filter(|_| clause.relation == Relation::Advcl)?;
    let marker = clause.subordinator().filter(|_| clause.is_clause())?;
    let is_known = marker
        .is("although though whereas while whilst because since as after before when")
        || marker.is("so") && marker.after(|next| next.is("that"));
    if !is_known || clause.is_condition() && !marker.is("while as") {
        return None;
    }
    let sentences = if clause.at < main.at {
        fronted(main, clause, marker)
    } else {
        trailing(main, clause, marker)
    };
    // Most clauses of time are no candidates, and to list each as declined would bury the rest.
    if marker.is("as after before when") && matches!(sentences, Err(Reason::UnclearRelation)) {
        return None;
    }
    Some(Plan {
        rule: Rule::Adverbials,
        extent: clause.extent(),
        cut: Cut::Comment { main, comment: clause },
        // After a comma, "But" and "This is" leave open which clause they answer, as the source
        // did.
        confidence: if clause.opener().is_some() {
            clause.confidence().powf(0.3)
        } else {
            clause.confidence()
        },
        sentences,
    })
}

/// Whether a clause tells of a state, so that its "while", "since" or "as" is not about time.
pub(super) fn is_state(clause: Word) -> bool {
    let is_progressive = clause.penn == Penn::Vbg;
    let is_quality = clause.has_child(Relation::Cop) && !clause.has_child(Relation::Case);
    !is_progressive && (is_quality || clause.modal().is_some() || clause.lemma_is(STATIVE))
}

fn is_cause(main: Word, clause: Word, marker: Word) -> bool {
    let is_perfect = main.verbs().any(|verb| verb.is_auxiliary() && verb.lemma_is("have"));
    let is_idiom = marker.after(|next| next.is("if though long soon") || next.upos == Upos::Aux);
    let is_bare = clause.upos != Upos::Aux && marker == clause.first_word() && !is_idiom;
    match &*marker.lower {
        "because" => true,
        "since" => {
            is_bare && !is_perfect && (is_state(clause) || !clause.is_past() || clause.is_negated())
        }
        "as" => {
            let is_general =
                !clause.is_past() && clause.penn != Penn::Vbg && clause.upos == Upos::Verb;
            let is_reason = if clause.at > main.at {
                is_state(clause) || is_general
            } else {
                is_state(clause) && !clause.is_past() && clause.modal().is_none()
            };
            is_bare && is_reason && !clause.lemma_is(NO_REASON) && !clause.lemma_is(REPORTING)
        }
        _ => false,
    }
}

fn fronted(main: Word, clause: Word, marker: Word) -> Result<Vec<Draft>, Reason> {
    let (draft, extent) = (main.draft, clause.extent());
    let about_reader = clause.subject().is_some_and(|subject| subject.is("you"));
    let is_general = !clause.is_past() && clause.penn != Penn::Vbg && !main.is_imperative();
    let is_period = clause.is("young alive ill away asleep awake pregnant student child")
        || clause.has_child(Relation::Case)
        || clause.lemma_is("continue go last remain stay wait");
    let is_contrast = marker.is("although though whereas")
        || marker.is("while whilst")
            && (is_general || is_state(clause))
            && !about_reader
            && !is_period;
    // Whether it contrasts two past events or only dates one, "meanwhile" says the same.
    let is_alongside = !is_contrast
        && marker.is("while whilst")
        && clause.is_past()
        && main.is_past()
        && draft.word_count() >= LONG_SENTENCE
        && main
            .subject()
            .zip(clause.subject())
            .is_some_and(|(one, other)| one.can_act() && other.can_act() && one.is_noun());
    refuse(
        !is_contrast && !is_alongside && !is_cause(main, clause, marker),
        Reason::UnclearRelation,
    )?;
    // "Demand was so high" would wait for its result.
    let is_degree = |word: Word| {
        word.is("so") && word.relation == Relation::Advmod && word.head == Some(clause.at)
    };
    refuse(
        clause.upos == Upos::Adj && clause.children_before().any(is_degree),
        Reason::Correlative,
    )?;
    let lead = clause.first_word();
    refuse(lead != marker && !(lead.is("even") && marker.is("though")), Reason::Focus)?;
    // An opening "But" would set the wrong clause against the sentence before.
    let opens_plainly = draft.within(0..extent.start).all(|word| word.is("and also , for example"));
    refuse(
        !opens_plainly
            || !main.is_root()
            || !draft.get(extent.end).is_some_and(|next| next.is(","))
            || draft.get(extent.end + 1).is_some_and(|next| next.is("though")),
        Reason::Order,
    )?;
    let mut second = Build::new(draft);
    let has_cue = draft
        .get(extent.end + 1)
        .is_some_and(|word| word.is("yet but however so therefore nevertheless still"));
    if is_contrast && !has_cue {
        second.insert("but", Relation::Cc);
    } else if is_alongside && !has_cue {
        second.insert("meanwhile", Relation::Advmod).comma();
    } else if !has_cue {
        second.insert("so", Relation::Advmod);
    }
    write_reordered(main, clause, marker, second)
}

/// A fronted clause without its marker, then the main clause after what `second` holds.
pub(super) fn write_reordered(
    main: Word,
    clause: Word,
    marker: Word,
    mut second: Build,
) -> Result<Vec<Draft>, Reason> {
    let (draft, extent) = (main.draft, clause.extent());
    refuse(has_second_marker(clause), Reason::Ellipsis)?;
    let rest = extent.end + 1..draft.len();
    let mut first = Build::new(draft);
    first.copy(0..extent.start);
    if let Some((pronoun, noun)) = pronoun_before_its_noun(main, clause)? {
        let phrase = noun.extent();
        first
            .copy(marker.at + 1..pronoun.at)
            .copy(phrase.clone())
            .copy(pronoun.at + 1..extent.end)
            .replace(pronoun, noun);
        second
            .copy(rest.start..phrase.start)
            .word(pronoun)
            .copy(phrase.end..rest.end)
            .replace(noun, pronoun);
    } else {
        first.copy(marker.at + 1..extent.end);
        second.copy(rest);
    }
    Ok(vec![first.finish(clause), second.finish(main)])
}

/// In "Although she was ill, Ann came", the two subjects must change places.
fn pronoun_before_its_noun<'d>(
    main: Word<'d>,
    clause: Word<'d>,
) -> Result<Option<(Word<'d>, Word<'d>)>, Reason> {
    let Some((pronoun, noun)) = clause.subject().zip(main.subject().filter(|own| own.is_noun()))
    else {
        return Ok(None);
    };
    refuse(pronoun.has_word(Relation::NmodPoss, "his her its their"), Reason::Pronoun)?;
    let is_weather = pronoun.is("it") && clause.lemma_is("rain snow hail freeze pour thunder");
    if !pronoun.is("he she it they") || pronoun.relation == Relation::Expl || is_weather {
        return Ok(None);
    }
    let is_person =
        noun.class() == NounClass::Person || noun.is_name() && !noun.has_child(Relation::Det);
    let fits =
        pronoun.number() == noun.number() && (pronoun.is("they") || pronoun.is("it") != is_person);
    let is_plain = noun.word_count() <= 5
        && !noun.is_share()
        && !noun.is_quantified()
        && !noun.is_indefinite()
        && !noun.has_child(Relation::NmodPoss);
    // "It was dark" and "it seems so" may be about nothing.
    let may_be_empty = pronoun.is("it")
        && (clause.lemma_is("appear seem take")
            || clause.has_child(Relation::Cop) && !clause.is_indefinite());
    let other_gender = if pronoun.is("he") { "she her hers" } else { "he him his" };
    let has_rival = pronoun.is("he she")
        && (!noun.is_name() || main.draft.words().any(|word| word.is(other_gender)));
    refuse(
        !fits || !is_plain || has_rival || may_be_empty || pronoun.after(Word::is_glued),
        Reason::Pronoun,
    )?;
    Ok(Some((pronoun, noun)))
}

fn has_second_marker(clause: Word) -> bool {
    clause
        .children_after()
        .any(|child| child.relation == Relation::Conj && child.subordinator().is_some())
}

/// Writes "This is" or "This was", and returns the verb.
pub(super) fn this_is(build: &mut Build, main: Word) -> Key {
    let tensed = main.lineage().find(|own| own.finite_verb().is_some()).unwrap_or(main);
    let this = build.add("this", Relation::Nsubj);
    let be = build.add(tensed.tense().be(Number::Singular), Relation::Root);
    build.attach(this, be, Relation::Nsubj);
    be
}

fn trailing(main: Word, clause: Word, marker: Word) -> Result<Vec<Draft>, Reason> {
    let (draft, extent) = (main.draft, clause.extent());
    let aside = Aside::of(clause);
    let is_set_off = aside.is_some();
    let is_plain = marker == clause.first_word();
    // "A day before it came" and "not even when" are more than a time.
    let is_measured = marker.is("after before")
        && marker.before(|last| last.class() == NounClass::Time && last.is_noun());
    refuse(is_measured || clause.first_word().is("not"), Reason::UnclearRelation)?;
    // A second "because" is a second reason for the same thing.
    refuse(
        main.lineage().any(|own| {
            own.children().any(|other| other != clause && other.is_introduced_by("because"))
        }) && marker.is("because"),
        Reason::UnclearReach,
    )?;
    let mut second = Build::new(draft);
    let root = if is_plain && marker.is("although though whereas") {
        second.insert("but", Relation::Cc).copy(marker.at + 1..extent.end);
        clause.into()
    } else if marker.is("while whilst") {
        let is_other = clause.subject().is_some_and(|subject| !subject.has("PronType=Prs"));
        // After a rule or an order, "while" says when it applies.
        let is_rule = main
            .lineage()
            .any(|own| own.is_imperative() || own.modal().is_some() && clause.modal().is_none());
        // What a film "shows" goes on through its "while".
        let is_scene = main.lemma_is("depict picture see show") && main.has_child(Relation::Obj);
        refuse(
            !is_plain || !is_set_off || !is_other || is_rule || is_scene,
            Reason::UnclearRelation,
        )?;
        if is_state(clause) {
            second.insert("but", Relation::Cc);
        } else if clause.penn == Penn::Vbg && !marker.after(|next| next.is("meantime meanwhile")) {
            // With any other verb it may mean no more than "and".
            second.insert("meanwhile", Relation::Advmod).comma();
        }
        second.copy(marker.at + 1..extent.end);
        clause.into()
    } else {
        let has_happened =
            main.is_past() || main.has_word(Relation::Aux, "has have") && marker.is("after");
        let is_time = marker.is("after before when") && has_happened && clause.is_past();
        let is_reason = is_cause(main, clause, marker) && (is_set_off || marker.is("because"));
        // After a comma, "so that" gives a result.
        let is_purpose = marker.is("so")
            && !is_set_off
            && clause.modal().is_some()
            && main.modal().is_none()
            && !main.is_imperative();
        refuse(
            !is_time && !is_reason && !is_purpose && !marker.is("though"),
            Reason::UnclearRelation,
        )?;
        // "Had just left when" and "was leaving when" tell of an interruption, not a date.
        let is_simple = main.upos == Upos::Verb && !main.has_child(Relation::Aux);
        refuse(is_time && !is_simple && marker.is("when before"), Reason::UnclearRelation)?;
        let worth = if is_time { LONG_SENTENCE } else { WORTH_THIS_IS };
        let reason = if is_time { Reason::UnclearRelation } else { Reason::Choppy };
        let shorter = clause.word_count().min(draft.count(0..extent.start));
        refuse(draft.word_count() < worth || shorter < (worth / 3).max(4), reason)?;
        let be = this_is(&mut second, main);
        second.copy(extent.start..marker.at);
        if marker.is("since as") {
            second.insert("because", Relation::Mark);
        } else {
            second.word(marker);
        }
        second.copy(marker.at + 1..extent.end).attach(clause, be, Relation::Advcl);
        be
    };
    refuse(!aside.as_ref().map_or(extent.end == draft.len(), Aside::is_final), Reason::Order)?;
    refuse(has_second_marker(clause) && !marker.is("because"), Reason::Ellipsis)?;
    let end = clause.opener().map_or(extent.start, |mark| mark.at);
    Ok(vec![draft.up_to(end), second.finish(root)])
}
