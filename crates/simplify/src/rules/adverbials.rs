//! Parts a clause of contrast, cause or time from its main clause, and keeps the relation.
//!
//! before: Although it rained, the fair opened.
//! after:  It rained. But the fair opened.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::aside::Aside;
use crate::context::Context;
use crate::draft::{Build, Draft, Number, Word};
use crate::plan::{Cut, Plan};
use crate::reason::{Reason, refuse};

/// "This is because" adds three words, so a shorter sentence gains nothing.
const WORTH_THIS_IS: usize = 18;
const WORTH_A_TIME: usize = 26;
const STATIVE: &str = "appear believe contain depend exist have include know lack mean need \
    remain require seem tend want";

pub(super) fn propose<'d>(clause: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let main = clause.parent().filter(|_| clause.relation == Relation::Advcl)?;
    let marker = clause.subordinator().filter(|_| clause.is_clause())?;
    let is_known = marker.is("although though whereas while whilst because since as after when")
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
    if marker.is("as after when") && matches!(sentences, Err(Reason::UnclearRelation)) {
        return None;
    }
    Some(Plan {
        rule: Rule::Adverbials,
        extent: clause.extent(),
        cut: Cut::Comment { main, comment: clause },
        confidence: clause.confidence(),
        sentences,
    })
}

/// Whether a clause tells of a state, so that its "while", "since" or "as" is not about time.
fn is_state(clause: Word) -> bool {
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
        "since" => is_bare && !is_perfect && (is_state(clause) || !clause.is_past()),
        "as" => {
            is_bare
                && clause.at > main.at
                && is_state(clause)
                && !clause.lemma_is("know appear seem case")
        }
        _ => false,
    }
}

fn fronted(main: Word, clause: Word, marker: Word) -> Result<Vec<Draft>, Reason> {
    let (draft, extent) = (main.draft, clause.extent());
    let about_reader = clause.subject().is_some_and(|subject| subject.is("you"));
    let is_general = !clause.is_past() && clause.penn != Penn::Vbg && !main.is_imperative();
    let is_age = clause.is("young alive ill away asleep pregnant student child");
    let is_contrast = marker.is("although though whereas")
        || marker.is("while whilst")
            && (is_general || is_state(clause))
            && !about_reader
            && !is_age;
    refuse(!is_contrast && !is_cause(main, clause, marker), Reason::UnclearRelation)?;
    let lead = clause.first_word();
    refuse(lead != marker && !(lead.is("even") && marker.is("though")), Reason::Focus)?;
    refuse(extent.start > 0 || !draft.get(extent.end).is_some_and(|w| w.is(",")), Reason::Order)?;
    let names_later = main.subject().is_some_and(|subject| subject.is_noun());
    let points_on = clause.subject().is_some_and(|subject| {
        subject.is("he she it they") && subject.relation != Relation::Expl
            || subject.has_word(Relation::NmodPoss, "his her its their")
    });
    refuse(points_on && names_later, Reason::Pronoun)?;
    let is_second =
        |child: Word| child.relation == Relation::Conj && child.subordinator().is_some();
    refuse(clause.children_after().any(is_second), Reason::Ellipsis)?;

    let first = Build::new(draft).copy(marker.at + 1..extent.end).finish(clause);
    let mut second = Build::new(draft);
    let has_cue = draft
        .get(extent.end + 1)
        .is_some_and(|word| word.is("yet but however so therefore nevertheless"));
    if is_contrast && !has_cue {
        second.insert("but", Relation::Cc);
    } else if !has_cue {
        second.insert("so", Relation::Advmod);
    }
    Ok(vec![first, second.copy(extent.end + 1..draft.len()).finish(main)])
}

fn trailing(main: Word, clause: Word, marker: Word) -> Result<Vec<Draft>, Reason> {
    let (draft, extent) = (main.draft, clause.extent());
    let is_set_off = Aside::of(clause).is_some_and(|aside| !aside.is_bracketed());
    let is_plain = marker == clause.first_word();
    let mut second = Build::new(draft);
    let root = if is_plain && marker.is("although though whereas") {
        second.insert("but", Relation::Cc).copy(marker.at + 1..extent.end);
        clause.into()
    } else if marker.is("while whilst") {
        let is_other = clause.subject().is_some_and(|subject| !subject.has("PronType=Prs"));
        refuse(!is_plain || !is_set_off || !is_other, Reason::UnclearRelation)?;
        second.insert("meanwhile", Relation::Advmod).comma().copy(marker.at + 1..extent.end);
        clause.into()
    } else {
        let is_time = marker.is("after when") && main.is_past() && clause.is_past();
        let is_reason = is_cause(main, clause, marker) && (is_set_off || marker.is("because"));
        let is_purpose = marker.is("so") && clause.modal().is_some();
        refuse(
            !is_time && !is_reason && !is_purpose && !marker.is("though"),
            Reason::UnclearRelation,
        )?;
        // "Had just left when" and "was leaving when" tell of an interruption, not a date.
        let is_simple = main.upos == Upos::Verb && !main.has_child(Relation::Aux);
        refuse(is_time && !is_simple, Reason::UnclearRelation)?;
        let worth = if is_time { WORTH_A_TIME } else { WORTH_THIS_IS };
        let reason = if is_time { Reason::UnclearRelation } else { Reason::Choppy };
        let shorter = clause.word_count().min(draft.count(0..extent.start));
        refuse(draft.word_count() < worth || shorter < worth / 3, reason)?;
        let this = second.add("this", Relation::Nsubj);
        let be = second.add(main.tense().be(Number::Singular), Relation::Root);
        second.attach(this, be, Relation::Nsubj).copy(extent.start..marker.at);
        if marker.is("since as") {
            second.insert("because", Relation::Mark);
        } else {
            second.word(marker);
        }
        second.copy(marker.at + 1..extent.end).attach(clause, be, Relation::Advcl);
        be
    };
    refuse(extent.end != draft.len(), Reason::Order)?;
    let is_second =
        |child: Word| child.relation == Relation::Conj && child.subordinator().is_some();
    refuse(clause.children_after().any(is_second) && !marker.is("because"), Reason::Ellipsis)?;
    Ok(vec![Build::new(draft).copy(0..extent.start).finish(draft.root()), second.finish(root)])
}
