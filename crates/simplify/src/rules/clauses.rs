//! Parts clauses that a conjunction, semicolon, colon or dash joins.
//!
//! before: The ferry left, but the pier stayed open.
//! after:  The ferry left. But the pier stayed open.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::coordination::Coordination;
use crate::context::Context;
use crate::draft::Word;
use crate::lexicon::{REPORTING, SPEECH};
use crate::plan::{Link, Plan};
use crate::reason::{Reason, refuse};

pub(super) fn propose<'d>(second: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let join = Coordination::ending_in(second)?;
    let commands = second.is_imperative() && !join.first.is_imperative();
    if second.subject().is_none() && !commands {
        return None;
    }
    let confidence = second.subject().map_or(second.tag_confidence, |own| own.head_confidence);
    // After a semicolon, whichever noun is the subject, there is a clause.
    let is_marked = second.opener().is_some_and(|mark| mark.is(";")) && second.is_clause();
    let confidence = if is_marked { confidence.sqrt() } else { confidence };
    Some(join.plan(Rule::Clauses, confidence, |build, end| {
        check_join(&join)?;
        build.copy(join.rest.start..end);
        Ok(())
    }))
}

fn check_join(join: &Coordination) -> Result<(), Reason> {
    let (first, second) = (join.first, join.second);
    let opening = second.first_word();
    // "Ring us, so we can help" gives a purpose, not a result.
    let is_enabled = second
        .modal()
        .is_some_and(|modal| modal.is("can could") || modal.is("might would") && first.is_past());
    let acts = |clause: Word| {
        clause.subject().is_some_and(|own| {
            own.can_act() || own.is("you") || own.relation == Relation::NsubjPass
        })
    };
    let may_be_purpose = is_enabled && (acts(first) || acts(second)) || first.is_imperative();
    refuse(opening.is("whereupon wherefore whereby i.e. e.g. ie eg viz."), Reason::Incomplete)?;
    refuse(opening.is("so") && may_be_purpose, Reason::UnclearRelation)?;
    // ", so the story goes" tells where the first clause came from.
    let is_source = second.word_count() <= 5
        && (second.lemma_is("go run seem appear") || second.lemma_is(REPORTING));
    refuse(opening.is("so") && is_source, Reason::Reported)?;
    // ", so tired was she" gives the cause of the first clause.
    let is_degree = opening.is("so such")
        && second.is_inverted()
        && opening.after(|next| matches!(next.upos, Upos::Adj | Upos::Adv));
    refuse(is_degree, Reason::UnclearRelation)?;
    // "The floor was swept and the table wiped" leaves out a second "was".
    let lacks_auxiliary = first.has_child(Relation::AuxPass)
        && !join.has_punctuation()
        && second.form.ends_with("ed")
        && second.verbs().count() == 1
        && !second
            .children()
            .any(|own| matches!(own.relation, Relation::Obj | Relation::Ccomp | Relation::Xcomp));
    refuse(lacks_auxiliary, Reason::Incomplete)?;
    let is_subordinate = second
        .subordinator()
        .is_some_and(|word| !(word.is("so for") || word.is("how why") && second.is_inverted()))
        && !second.has_child(Relation::NsubjOuter);
    let is_relative = |word: Word| word.is("which who whom whose");
    // "And in consequence of which" holds its relative word later.
    let is_own_fronted = second.phrase().take(3).any(is_relative)
        || second
            .phrase()
            .nth(3)
            .is_some_and(|word| is_relative(word) && word.before(|own| own.is("of")));
    let shares_that = !first.is_root() && second.is_introduced_by("that");
    refuse(is_subordinate && !shares_that || is_own_fronted, Reason::Embedded)?;
    refuse(second.is_imperative() && !join.has_punctuation(), Reason::UnclearReach)?;

    // "..., he decided, and" and a tag between two quotations are no clauses of their own.
    let is_tag = second.opener().is_some_and(|mark| mark.is(","))
        && !second.has_child(Relation::Cc)
        && (second.next().is_some_and(|next| next.is(",")) && second.word_count() < 5
            || second.opener().is_some_and(|mark| mark.before(|last| last.closes())));
    refuse(is_tag, Reason::Reported)?;
    // "Keep in mind - ..." has the second clause as its object.
    let awaits_object = join.link == Link::Pause
        && first.is_imperative()
        && !first.has_child(Relation::Obj)
        && first.lemma_is("bear keep note remember");
    refuse(awaits_object, Reason::Incomplete)?;
    if join.link == Link::Splice {
        // "You see, it failed" and "The more we dug, the wetter it got" are not two statements.
        let is_short = second.word_count() < 6 || first.draft.count(0..opening.at) < 6;
        let is_tag = [first, second].iter().any(|own| {
            own.lemma_is(REPORTING)
                || own.lemma_is(SPEECH)
                || own.is_imperative()
                || own.is_inverted()
                || own.first_word().after(|next| matches!(next.penn, Penn::Jjr | Penn::Rbr))
        });
        // The comma may only close a phrase that opens the second clause, or one that reports it.
        let lead = first.draft.within(first.at..opening.at);
        let is_cued = opening.is("however nevertheless therefore consequently");
        let is_ambiguous = lead.clone().any(|word| {
            word.is_separator() && word.at + 1 < opening.at && !is_cued || word.lemma_is(SPEECH)
        });
        // In "..., amid the ruins of a wall it had struck", the clause describes the wall.
        let may_describe = second
            .subject()
            .is_some_and(|own| own.first_word().before(Word::is_noun) && opening.upos == Upos::Adp);
        refuse(is_short || is_tag || is_ambiguous || may_describe, Reason::UnclearRelation)?;
    }
    if let Some(mark) = second.opener().filter(|mark| mark.is(":")) {
        let announces = first.draft.within(0..mark.at).any(|word| word.is("following follows"));
        let reports = first.lemma_is(SPEECH)
            || first.lemma_is("assume dream imagine picture put read suppose");
        refuse(reports, Reason::Reported)?;
        let is_list = !first.is_past()
            && second.children().any(|c| c.opener().is_some_and(|mark| mark.is(";")));
        let dangles = mark.before(|last| {
            last.is_auxiliary()
                || last.is("is are was were")
                || last.is("this") && !last.has_child(Relation::Case)
        });
        let is_heading = first.is_imperative() && opening.is_capitalised()
            || first
                .draft
                .within(0..mark.at)
                .all(|word| !word.form.starts_with(char::is_lowercase) || word.form.len() < 4);
        refuse(announces || is_list || dangles || is_heading, Reason::Incomplete)?;
        refuse(first.has_child(Relation::Expl) && first.is_negated(), Reason::Negation)?;
    }
    Ok(())
}
