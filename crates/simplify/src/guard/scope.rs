//! Checks that nothing above a cut covers the words that would leave the sentence.

use plainly_text::{Penn, Relation, Upos};

use crate::draft::{Number, Word};
use crate::lexicon::{CONDITIONS, HEDGES, NEGATIVES, SPEECH, THIRD_PERSON};
use crate::plan::Cut;
use crate::reason::{Reason, refuse};

/// Verbs whose object need not exist.
const INTENSIONAL: &str = "advocate ask avoid await call consider demand deny describe dream \
    envisage envision expect fear hope imagine lack look need offer order oppose plan prefer \
    prevent promise propose recommend reject request require resemble search seek suggest want \
    wish";

/// Quotations, brackets and questions.
pub(super) fn check_setting(cut: Cut, is_question: bool) -> Result<(), Reason> {
    let (stays, moves) = match cut {
        Cut::Coordination { first, second, .. } => (first, second),
        Cut::Aside { host, aside } => (host, aside),
        Cut::Description { host, modifier } => (host, modifier),
        Cut::Comment { main, comment } => (main, comment),
        Cut::Voice { verb } => (verb, verb),
    };
    // A title in quotes may have an aside, and a quoted word may lie inside one.
    let edge = moves.opener().unwrap_or(moves.first_word());
    let is_speech = moves.quoted > 0 && moves.is_predicate() && moves.first_word().quoted > 0;
    refuse(edge.quoted > 0 || is_speech, Reason::Quotation)?;
    refuse(stays.bracket_depth() > 0 || edge.bracket_depth() > 0, Reason::Bracketed)?;
    let both_ask =
        matches!(cut, Cut::Coordination { .. }) && stays.is_inverted() && moves.is_inverted();
    refuse(is_question && !both_ask, Reason::Question)?;
    refuse(moves.phrase().any(|word| word.is("?") && word.quoted == 0), Reason::Question)
}

/// Why a clause below the root is not a claim of the sentence itself.
pub(super) fn embedding(clause: Word) -> Option<Reason> {
    let reasons = clause.lineage().filter_map(|word| match word.relation.universal() {
        _ if word.is_condition() => Some(Reason::Condition),
        "ccomp" | "csubj" => Some(Reason::Reported),
        "acl" if word.opener().is_none() => Some(Reason::Restrictive),
        _ => None,
    });
    reasons.last().or((!clause.is_root()).then_some(Reason::Embedded))
}

/// Whether the word is part of what someone says, thinks or finds.
fn is_reported(word: Word) -> bool {
    word.lineage().any(|own| {
        let is_content = own.relation == Relation::Acl && own.is_introduced_by("that whether");
        let has_tag = own.children().any(|c| c.is_attribution() && !c.extent().contains(&word.at));
        own.relation == Relation::Ccomp || is_content || has_tag
    })
}

pub(super) fn check_aside(host: Word, aside: Word) -> Result<(), Reason> {
    refuse(host.is_quantified(), Reason::Quantifier)?;
    let is_gloss = aside.relation == Relation::Appos;
    let is_medial = aside.extent().end + 1 < aside.draft.len() && host.is_subject();
    let is_writers = host.is_name() && is_gloss || host.is_definite() && is_medial;
    refuse(is_reported(host) && !is_writers, Reason::Reported)?;
    for word in host.lineage() {
        let is_fixed = host.is_name() || is_gloss && !host.is_indefinite();
        refuse(word.is_condition() && !is_fixed, Reason::Condition)?;
        let has_condition = word.children().any(Word::is_condition);
        refuse(has_condition && !is_fixed && !host.is_definite(), Reason::Condition)?;
        refuse(word.is_negated() && !host.is_definite() && !host.is_subject(), Reason::Negation)?;
        let binds = word.subject().is_some_and(Word::is_quantified);
        let is_bound = aside.phrase().chain(host.phrase()).any(|own| own.is(THIRD_PERSON));
        refuse(binds && (is_bound || !host.is_definite()), Reason::Quantifier)?;
        refuse(
            word.relation == Relation::Conj && word.has_word(Relation::Cc, "or nor") && !is_fixed,
            Reason::Disjunction,
        )?;
    }
    // "Shall" inside an aside is a term of the same provision, and depends on it.
    refuse(
        aside.modal().is_some_and(|modal| modal.is("shall")) && !host.is_definite(),
        Reason::Restrictive,
    )?;
    refuse(
        aside
            .phrase()
            .any(|word| word.is("respectively former latter") && word.relation != Relation::Amod),
        Reason::Pairing,
    )
}

/// A restrictive modifier may leave only a noun that the sentence says is one particular thing.
pub(super) fn check_description(host: Word, modifier: Word) -> Result<(), Reason> {
    let root = host.draft.root();
    let is_one = host.has_word(Relation::Det, "a an") && host.number() == Number::Singular;
    let is_class = host == root && host.has_child(Relation::Cop) && !host.has_child(Relation::Case);
    let is_met = matches!(host.relation, Relation::Obj | Relation::Obl)
        && host.head == Some(root.at)
        && root.is_past()
        && modifier.is_past()
        && !root.lemma_is(INTENSIONAL)
        && !host.has_word(Relation::Case, "as for like than without");
    refuse(!is_one || !is_class && !is_met, Reason::Restrictive)?;
    let subject = root.subject().ok_or(Reason::Restrictive)?;
    // "A vet is a doctor who treats animals" defines, and "It was a nurse who rang" picks out.
    let is_cleft =
        subject.is("it this that there") || subject.relation != Relation::Nsubj && is_class;
    refuse(is_class && (subject.is_indefinite() || is_cleft), Reason::Restrictive)?;
    let is_qualified = |word: Word| word.is(HEDGES) || word.is("only just also such even like");
    let before = || host.draft.within(0..modifier.extent().start);
    let is_limited = root.modal().is_some()
        || subject.is_quantified()
        || subject.is_share()
        || before().any(|word| is_qualified(word) || word.is(NEGATIVES) || word.is(CONDITIONS))
        || root.children().any(|child| child.is_condition() || child.is_attribution());
    let has_alternative = host.has_child(Relation::Conj);
    refuse(is_limited || has_alternative, Reason::Restrictive)
}

/// A cause, contrast or result may leave only the clause that the sentence asserts.
pub(super) fn check_comment(main: Word, comment: Word) -> Result<(), Reason> {
    let is_relative = comment.relation == Relation::AdvclRelcl || comment.first_word().is("where");
    refuse(is_reported(main) || is_reported(comment), Reason::Reported)?;
    if is_relative {
        let limited =
            main.lineage().any(|w| w.is_condition() || w.children().any(Word::is_condition));
        return refuse(limited, Reason::Condition);
    }
    if let Some(reason) = embedding(main) {
        return Err(reason);
    }
    let is_trailing = comment.at > main.at;
    let is_contrast = comment.is_introduced_by("although though whereas");
    let is_loose = comment.opener().is_some() && comment.subordinator().is_some();
    if is_trailing && !is_contrast {
        // "She did not leave because she was ill" may deny only the reason.
        let is_denied = main.draft.within(0..comment.at).any(|word| word.is(NEGATIVES));
        refuse(is_denied && !is_loose, Reason::Negation)?;
        let is_hedged = main.children().any(|child| child.is(HEDGES) || child.is("only"))
            || main.modal().is_some_and(|modal| modal.is("may might could would"));
        refuse(is_hedged && !is_loose && comment.subordinator().is_some(), Reason::UnclearReach)?;
        let is_limited = main.subject().is_some_and(|own| own.is_quantified() || own.is_share());
        refuse(is_limited && !is_loose, Reason::Quantifier)?;
    }
    if is_trailing {
        refuse(
            main.children().any(Word::is_condition) && !comment.is_condition(),
            Reason::Condition,
        )?;
        let open = open_clauses(main, comment.extent().start);
        let is_report = open.iter().any(|clause| clause.relation == Relation::Ccomp);
        refuse(
            is_report || main.lemma_is(SPEECH) && main.has_child(Relation::Ccomp),
            Reason::Reported,
        )?;
        let has_rival = !open.is_empty() || main.children().any(|c| c.relation == Relation::Conj);
        refuse(has_rival && !is_contrast && !is_loose, Reason::UnclearReach)?;
    }
    refuse(comment.upos == Upos::Aux && !is_trailing, Reason::Ellipsis)
}

/// The finite clauses below `head` that are still open at `end`, and could run on past it.
pub(super) fn open_clauses(head: Word, end: usize) -> Vec<Word> {
    let last = head.draft.within(0..end).rfind(|word| !word.is_punctuation());
    let inside = last.into_iter().flat_map(Word::lineage).take_while(|&word| word != head);
    let is_open = |word: &Word| {
        word.is_clause()
            && word.relation != Relation::Conj
            && word.bracket_depth() == 0
            && word.quoted == 0
    };
    inside.filter(is_open).collect()
}

/// Swapping subject and object must not swap what covers what.
pub(super) fn check_voice(verb: Word) -> Result<(), Reason> {
    let parties =
        verb.children().filter(|c| matches!(c.relation, Relation::NsubjPass | Relation::OblAgent));
    for party in parties {
        refuse(party.is_quantified() || party.is_share() && verb.is_negated(), Reason::Quantifier)?;
        let points_back = party.relation == Relation::OblAgent
            && party
                .phrase()
                .any(|word| word.penn == Penn::PrpPossessive || word.has("Reflex=Yes"))
            && party.phrase().any(|word| word.has("Person=3") && word.upos == Upos::Pron);
        refuse(points_back, Reason::Pronoun)?;
    }
    refuse(verb.is_inverted(), Reason::Question)?;
    refuse(verb.relation.universal() == "acl", Reason::Embedded)
}
