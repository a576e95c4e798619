//! Checks that two conjuncts are each claimed, and each whole, without the other.

use plainly_text::{Penn, Relation, Upos};

use super::scope::{embedding, open_clauses};
use crate::draft::Word;
use crate::lexicon::{NEGATIVES, REPORTING, SPEECH, THIRD_PERSON};
use crate::plan::Link;
use crate::reason::{Reason, refuse};

pub(super) fn check(first: Word, second: Word, link: Link) -> Result<(), Reason> {
    check_link(first, second, link)?;
    check_frame(first, second, link)?;
    check_operators(first, second, link)?;
    check_reach(first, second, link)?;
    check_wholeness(first, second)
}

fn conjuncts<'d>(first: Word<'d>) -> impl Iterator<Item = Word<'d>> + Clone {
    first.children_after().filter(|child| child.relation == Relation::Conj)
}

fn check_link(first: Word, second: Word, link: Link) -> Result<(), Reason> {
    let is_set_off = second.opener().is_some();
    // "A or B, and C" asserts C; "A and B or C" may not assert A.
    let is_closed = |own: Word| own.at < second.at && is_set_off;
    let has_or =
        conjuncts(first).any(|own| own.has_word(Relation::Cc, "or nor") && !is_closed(own));
    let is_clear_of_or = link == Link::Pause || link == Link::But && is_set_off;
    refuse(link == Link::Or || has_or && !is_clear_of_or, Reason::Disjunction)?;

    let before = || first.draft.within(0..second.extent().start);
    // A dash before the join may be the first of a pair, whose second would be left behind.
    let dashes = first.draft.words().filter(|word| word.is_dash()).count();
    refuse(second.opener().is_some_and(|mark| mark.is_dash()) && dashes > 1, Reason::Punctuation)?;
    let opening = second.first_word();
    let is_idiom = opening.before(|word| word.is("here now then there"))
        && opening.after(|word| word.is("again now then there"));
    refuse(is_idiom, Reason::Pairing)?;
    let is_pair_start = |word: Word| {
        word.relation == Relation::CcPreconj
            && word.head == Some(first.at)
            && conjuncts(first).next().is_none_or(|own| own == second)
            || word.is("not n't no") && word.after(|next| next.is("only just merely sooner"))
    };
    refuse(before().any(is_pair_start), Reason::Correlative)?;
    let under_colon = before().any(|word| {
        word.is(":") && word.bracket_depth() == 0 && word.at + 1 < second.extent().start
    });
    refuse(under_colon, Reason::MayBeList)?;
    let commands = first.is_imperative() && !second.is_imperative();
    // So is "You skip a dose, and it comes back".
    let is_you = |clause: Word| clause.subject().is_some_and(|subject| subject.is("you"));
    let supposes = is_you(first)
        && first.penn == Penn::Vbp
        && !first.lemma_is("acknowledge agree have know need own represent retain understand")
        && second.subject().is_some()
        && (!is_you(second) || second.modal().is_some_and(|modal| modal.is("will 'll")));
    refuse((commands || supposes) && link == Link::And, Reason::HiddenCondition)?;
    let is_capitalised = |word: Word| {
        word.upos == Upos::Verb
            && word.form.starts_with(char::is_uppercase)
            && word.form.ends_with(char::is_lowercase)
    };
    let is_title =
        is_capitalised(second) && second.subject().is_some_and(|subject| subject.at < second.at);
    refuse(is_title, Reason::Quotation)?;
    let asks = first.first_word().upos == Upos::Aux && first.is_inverted();
    refuse(asks && !second.is_inverted(), Reason::Question)?;
    // In "The fear is that A and B", B is feared too.
    let is_framed = first.has_child(Relation::NsubjOuter) || first.has_child(Relation::CsubjOuter);
    refuse(
        is_framed
            && link != Link::Pause
            && !(link == Link::But && is_set_off && second.subject().is_some()),
        Reason::Reported,
    )
}

/// The pair must be the sentence's own claim, or the content of one plain report.
fn check_frame(first: Word, second: Word, link: Link) -> Result<(), Reason> {
    let Some(reason) = embedding(first) else { return Ok(()) };
    const DISTRIBUTING: &str = "able advise agree aim ask begin continue decide encourage expect have hope \
        intend need plan pledge promise recommend require seek seem start try urge vow want";
    let is_complement = |verb: &Word| match first.relation {
        Relation::Ccomp => true,
        Relation::Xcomp => verb.lemma_is(DISTRIBUTING),
        _ => false,
    };
    let verb = first.parent().filter(|verb| verb.is_root() && is_complement(verb)).ok_or(reason)?;
    refuse(verb.is_negated(), Reason::Negation)?;
    let is_between = |own: Word| {
        own.at < first.at
            && own.relation == Relation::Obl
            && !own.has_word(Relation::Case, "to in on")
    };
    refuse(verb.children_after().any(is_between), reason)?;
    let subject = verb.subject().ok_or(Reason::Reported)?;
    refuse(subject.is_quantified() || subject.is_share(), Reason::Quantifier)?;
    if first.relation == Relation::Xcomp {
        // "Needs to rest and take fluids to recover" asks for the two together.
        let is_qualified = verb
            .children()
            .any(|own| own.at > first.at || own.is("only") || own.relation == Relation::Expl);
        let has_new_party = verb
            .child(Relation::Obj)
            .or(verb.child(Relation::Iobj))
            .is_some_and(|own| !own.is_definite());
        return refuse(is_qualified || has_new_party, Reason::SharedModifier);
    }
    // In "She found that it leaked and reported it", the reporting is hers.
    let may_be_frames = second.subject().is_none() && second.lemma_is(REPORTING);
    // Straight after "The study found that", "it" would be the study.
    let may_be_captured = second.subject().is_some_and(|own| {
        own.is("it they")
            && own.number() == subject.number()
            && first.subject().is_some_and(|other| !other.is("it they"))
    });
    let is_plain = verb.lemma_is(REPORTING)
        && !may_be_frames
        && !may_be_captured
        && verb.modal().is_none()
        && subject.relation == Relation::Nsubj
        && first.subordinator().is_none_or(|word| word.is("that"))
        && matches!(link, Link::And | Link::But);
    refuse(!is_plain, Reason::Reported)
}

/// Negation, quantifiers, conditions and attributions in the first conjunct.
fn check_operators(first: Word, second: Word, link: Link) -> Result<(), Reason> {
    let shares_subject = second.subject().is_none();
    let has_own_negation = second.is_negated();
    let has_own_auxiliary = second.finite_verb().is_some_and(|verb| verb.is_auxiliary());
    let has_own_tense =
        second.finite_verb().is_some_and(|verb| matches!(verb.penn, Penn::Vbd | Penn::Vbz))
            && first.has_word(Relation::Advmod, "not n't");
    let is_independent =
        link == Link::But && !first.is_imperative() || has_own_auxiliary || has_own_tense;
    let is_covered = shares_subject && first.is_negated() && !has_own_negation && !is_independent;
    let does_not_carry = first.is_imperative() && link == Link::But;
    refuse(is_covered && !does_not_carry, Reason::Negation)?;

    if let Some(subject) = first.subject() {
        let is_bound = second.phrase().any(|word| word.is(THIRD_PERSON));
        refuse(subject.is_quantified() && (shares_subject || is_bound), Reason::Quantifier)?;
        let is_all =
            subject.children_before().any(|word| word.is("all both")) && !subject.is_definite();
        refuse(shares_subject && (subject.is_share() || is_all), Reason::Quantifier)?;
        let is_cleft = subject.is("it") && first.has_child(Relation::AdvclRelcl);
        refuse(is_cleft && shares_subject, Reason::Focus)?;
    }
    for child in first.children_before() {
        let is_fronted = first.subject().is_none_or(|subject| child.at < subject.at);
        let stresses =
            child.is("only even") || child.is(NEGATIVES) && is_fronted && !shares_subject;
        refuse(stresses && (shares_subject || is_fronted), Reason::Focus)?;
        // "In no event shall ..." and "Only then did ..." may or may not reach the second clause.
        let is_restricting =
            is_fronted && child.phrase().take(2).any(|word| word.is(NEGATIVES) || word.is("only"));
        refuse(is_restricting && link == Link::And && first.subject().is_some(), Reason::Focus)?;
        let is_medial_frame = child.is_condition() || child.is_attribution();
        let reason = if child.is_condition() { Reason::Condition } else { Reason::Reported };
        refuse(is_medial_frame && (!is_fronted || child.relation == Relation::Parataxis), reason)?;
        let is_counterfactual = child.is_condition() && (child.is_inverted() || child.is_past());
        refuse(is_counterfactual, Reason::Condition)?;
    }
    let is_tagged = first.children_after().any(|c| c.at < second.at && c.is_attribution());
    refuse(is_tagged && link != Link::Pause, Reason::Reported)
}

/// Whether the second conjunct, or the phrase that ends it, might belong somewhere else.
fn check_reach(first: Word, second: Word, link: Link) -> Result<(), Reason> {
    let is_set_off = second.opener().is_some();
    let shares_subject = second.subject().is_none();
    let is_parallel =
        second.lemma_is(SPEECH) || second.is_introduced_by("that") && !first.is_root();
    for clause in open_clauses(first, second.extent().start) {
        let is_alike = |own: Word| {
            own.penn == second.penn
                && own.has_child(Relation::AuxPass) == second.has_child(Relation::AuxPass)
        };
        refuse(shares_subject && is_alike(clause) && !is_alike(first), Reason::UnclearReach)?;
        if clause.relation == Relation::Ccomp {
            // Only a report of words or belief can be carried past a comma and a conjunction.
            let is_opinion = clause.parent().is_some_and(|verb| {
                verb.lemma_is(SPEECH) || verb.lemma_is("believe fear hope dream deny doubt")
            });
            let is_closed =
                is_set_off && second.head_confidence > 0.9 && (shares_subject || !is_opinion);
            refuse(!is_parallel && !is_closed && link != Link::Pause, Reason::Reported)?;
        } else if clause.is_condition() {
            refuse(
                !is_set_off || link == Link::And && second.confidence() < 0.98,
                Reason::Condition,
            )?;
        } else {
            let could_continue = !shares_subject
                || clause.tense() == second.tense()
                    && clause.agreement().zip(second.agreement()).is_none_or(|(a, b)| a == b);
            let is_closed =
                is_set_off || second.confidence() > if could_continue { 0.995 } else { 0.9 };
            refuse(!is_closed && !is_parallel, Reason::UnclearReach)?;
        }
    }
    if link != Link::And {
        return Ok(());
    }
    let last = conjuncts(first).last().filter(|last| last.at > second.at).unwrap_or(second);
    let is_proviso = |word: Word| {
        word.is("subject pursuant except provided solely only unless notwithstanding save")
            && word.before(|mark| mark.is_separator() || mark.is("but"))
    };
    refuse(first.draft.within(last.at..first.draft.len()).any(is_proviso), Reason::SharedModifier)?;
    let has_own = first.children().any(Word::is_condition);
    let is_tight = shares_subject || !is_set_off;
    for child in last.children_after() {
        let shares_tense = shares_subject && second.finite_verb().is_none();
        let is_deadline = child.is_introduced_by("before after until") && shares_tense;
        refuse(is_deadline, Reason::SharedModifier)?;
        let is_condition = child.is_condition() && !has_own;
        let is_strict = child.is_introduced_by("if unless provided until except");
        refuse(
            is_condition && (is_tight || is_strict && child.opener().is_some()),
            Reason::Condition,
        )?;
        let is_limit = first.relation == Relation::Xcomp && child.relation == Relation::Advcl
            || child.opener().is_some_and(|mark| mark.is(",")) && child.relation == Relation::Obl
            || child.has_word(Relation::Case, "within without except upon before until")
            || child.is("subject pursuant")
            || child.is_introduced_by("to in")
                && child.relation == Relation::Advcl
                && first.is_imperative();
        // A right or duty may be limited by a phrase that comes only after its last verb.
        let is_adjunct = |own: Word| matches!(own.relation, Relation::Obl | Relation::Advcl);
        let is_provision = first.modal().is_some_and(|modal| modal.is("may shall must should"))
            && second.finite_verb().is_none();
        let may_cover = is_provision
            && is_adjunct(child)
            && (child.word_count() > 6 || !first.children_after().any(is_adjunct));
        refuse(
            (is_limit || may_cover) && shares_subject && !first.is_past(),
            Reason::SharedModifier,
        )?;
    }
    Ok(())
}

fn check_wholeness(first: Word, second: Word) -> Result<(), Reason> {
    let draft = first.draft;
    let is_paired = |word: Word| {
        word.is("respectively vice alternately simultaneously")
            || word.is("same") && word.after(|w| w.is("time")) && second.subject().is_none()
    };
    refuse(draft.words().any(is_paired), Reason::Pairing)?;
    let last = draft.within(0..second.extent().start).rfind(|word| !word.is_punctuation());
    let is_stranded = |word: Word| {
        word.upos == Upos::Adp
            && word.relation != Relation::CompoundPrt
            && second.subject().is_none()
    };
    let dangles = last.is_some_and(|word| {
        word.upos == Upos::Aux && word.at > first.at && word.is_auxiliary()
            || word == first && word.upos == Upos::Aux
            || is_stranded(word)
    });
    let is_gapped = second.has_child(Relation::Orphan) || first.has_child(Relation::Orphan);
    refuse(
        dangles || is_gapped || second.upos == Upos::Aux && second.word_count() < 4,
        Reason::Ellipsis,
    )?;
    // In "Ana likes, but Omar hates, jazz" the object is shared.
    let lacks_object =
        last == Some(first) && second.child(Relation::Obj).is_some_and(|o| o.opener().is_some());
    refuse(lacks_object, Reason::Ellipsis)
}
