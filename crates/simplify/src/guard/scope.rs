//! Checks that nothing above a cut covers the words that would leave the sentence.

use plainly_text::{Penn, Relation, Upos};

use crate::draft::{Number, Word};
use crate::lexicon::{CONDITIONS, HEDGES, NEGATIVES, NounClass, SPEECH, THIRD_PERSON};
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
    // What stands before "(a)" covers every item, and no item can leave the others.
    let is_label = |word: Word| {
        word.after(|next| next.is(")"))
            && word.before(|last| last.is("(") && !last.is_glued())
            && word.is("a b c d 1 2 i ii iii iv")
    };
    refuse(stays.draft.within(0..moves.extent().end).any(is_label), Reason::MayBeList)?;
    let both_ask =
        matches!(cut, Cut::Coordination { .. }) && stays.is_inverted() && moves.is_inverted();
    refuse(is_question && !both_ask, Reason::Question)?;
    refuse(moves.phrase().any(|word| word.is("?") && word.quoted == 0), Reason::Question)
}

/// Why a clause below the root is not a claim of the sentence itself.
pub(super) fn embedding(clause: Word) -> Option<Reason> {
    let reasons = clause.lineage().filter_map(|word| match word.relation.universal() {
        _ if word.is_condition() => Some(Reason::Condition),
        "ccomp" | "csubj" if word.parent().is_some_and(Word::is_negated) => Some(Reason::Negation),
        "ccomp" | "csubj" => Some(Reason::Reported),
        "acl" if word.opener().is_none() => Some(Reason::Restrictive),
        _ => None,
    });
    reasons.last().or((!clause.is_root()).then_some(Reason::Embedded))
}

/// Whether the word is part of what someone says or thinks, and not the writer's own remark.
fn is_reported(word: Word, is_writers: bool) -> bool {
    // What is found or shown, the writer takes as true.
    const FACTIVE: &str = "confirm demonstrate discover ensure find forget know learn mean note notice realise realize remember reveal see show understand";
    !is_writers
        && word.lineage().any(|own| {
            let is_content = own.relation == Relation::Acl && own.is_introduced_by("that whether");
            let has_tag =
                own.children().any(|c| c.is_attribution() && !c.extent().contains(&word.at));
            let is_fact =
                own.parent().is_some_and(|verb| verb.lemma_is(FACTIVE) && !verb.is_negated());
            own.relation == Relation::Ccomp && !is_fact || is_content || has_tag
        })
}

pub(super) fn check_aside(host: Word, aside: Word) -> Result<(), Reason> {
    refuse(host.is_quantified(), Reason::Quantifier)?;
    let is_gloss = aside.relation == Relation::Appos;
    // A writer explains a name in passing; a clause that ends a report may well be part of it.
    let is_medial = aside.extent().end + 1 < aside.draft.len();
    let is_writers = host.is_definite() && (is_medial || is_gloss)
        || host.is_name() && aside.modal().is_none() && !aside.is_past();
    let is_disowned = host.lineage().any(|word| {
        word.lemma_is("deny dream imagine pretend")
            || word.has_word(Relation::Advmod, "falsely wrongly mistakenly incorrectly erroneously")
    });
    refuse(is_reported(host, is_writers && !is_disowned), Reason::Reported)?;
    for word in host.lineage() {
        let is_fixed = host.is_name() || is_gloss && !host.is_indefinite();
        refuse(word.is_condition() && !is_fixed, Reason::Condition)?;
        let has_condition =
            word.children().any(|own| own.is_condition() && own.is_introduced_by(CONDITIONS));
        refuse(has_condition && !is_fixed && !host.is_definite(), Reason::Condition)?;
        refuse(
            word.is_negated() && !host.is_definite() && !host.is_subject() && !host.is_year(),
            Reason::Negation,
        )?;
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
    let main = host.lineage().find(|word| word.is_predicate()).ok_or(Reason::Restrictive)?;
    let root = host.draft.root();
    let subject = main.subject().or(root.subject()).ok_or(Reason::Restrictive)?;
    let is_class = host == main && !host.has_child(Relation::Case);
    let is_one = host.has_word(Relation::Det, "a an") && host.number() == Number::Singular;
    // A bare plural is "some" in a story, but "all" in a general truth.
    let is_bare = host.upos == Upos::Noun
        && host.number() == Number::Plural
        && !host.is_definite()
        && !host.is_quantified()
        && !host.has_child(Relation::Det);
    let is_some = is_bare
        && (is_class
            || main.is_past()
                && host.relation == Relation::Obj
                && host.class() == NounClass::Thing);
    refuse(!main.is_top_level() || !is_one && !is_some, Reason::Restrictive)?;
    for word in host.lineage().take_while(|&word| word != main) {
        let is_actor = word == host && word.is_subject() && main.is_past() && !main.is_negated();
        let is_real = (is_actor || matches!(word.relation.universal(), "obj" | "obl" | "nmod"))
            && !word
                .has_word(Relation::Case, "against as for like than towards toward unlike without")
            && !word.parent().is_some_and(|head| head.lemma_is(INTENSIONAL));
        refuse(
            !is_real || word.has_child(Relation::Conj) || word != host && word.is_quantified(),
            Reason::Restrictive,
        )?;
    }
    // "A vet is a doctor who treats animals" defines, and "It was a nurse who rang" picks out.
    let is_cleft = subject.is("it this that there what") || subject.relation != Relation::Nsubj;
    refuse(
        is_class && (subject.is_indefinite() || is_cleft || host.has_child(Relation::Conj)),
        Reason::Restrictive,
    )?;
    let is_qualified =
        |word: Word| word.is(HEDGES) || word.is("only just such even like either or");
    let before = || host.draft.within(0..modifier.extent().start);
    let is_limited = [main, root].iter().any(|own| {
        own.modal().is_some()
            || own.is_imperative()
            || own.children().any(|child| child.is_condition() || child.is_attribution())
    }) || subject.is_quantified()
        || subject.is_share()
        || before().any(|word| {
            is_qualified(word) && word.bracket_depth() == 0 && word.at > subject.extent().end
                || word.is(NEGATIVES)
                || word.is(CONDITIONS)
        });
    refuse(is_limited, Reason::Restrictive)
}

/// A cause, contrast or result may leave only a clause that the sentence asserts.
pub(super) fn check_comment(main: Word, comment: Word) -> Result<(), Reason> {
    let is_relative = comment.relation == Relation::AdvclRelcl || comment.first_word().is("where");
    // "..., adding that" after a report is the writer's own account of the speech.
    let is_more_speech =
        comment.lemma_is(SPEECH) && comment.finite_verb().is_none() && main.is_top_level();
    refuse(is_reported(comment, is_more_speech), Reason::Reported)?;
    let is_trailing = comment.at > main.at;
    let is_limited = main.lineage().any(|word| {
        word.is_condition() || word.children().any(|child| child != comment && child.is_condition())
    });
    let is_loose =
        comment.is_set_off() || comment.opener().is_some() && main.is_past() && !main.is_negated();
    let is_contrast = comment.is_introduced_by("although though whereas");
    // "If A, B, which causes C" reads the same as "If A, B. This causes C."
    let follows_on =
        is_loose && (is_relative || comment.subordinator().is_none()) && main.is_top_level();
    refuse(is_limited && is_trailing && !follows_on, Reason::Condition)?;
    if is_relative {
        return Ok(());
    }
    let ends_aside = main.relation == Relation::AclRelcl && main.opener().is_some() && is_loose;
    if let Some(reason) = embedding(main).filter(|_| !main.is_top_level() && !ends_aside) {
        return Err(reason);
    }
    if !is_trailing {
        return refuse(comment.upos == Upos::Aux, Reason::Ellipsis);
    }
    let has_or = main.has_word(Relation::Cc, "or")
        || main
            .children()
            .any(|own| own.relation == Relation::Conj && own.has_word(Relation::Cc, "or"));
    refuse(has_or && !is_loose, Reason::Disjunction)?;
    if !is_contrast {
        // "She did not leave because she was ill" may deny only the reason.
        let is_denied = main.draft.within(0..comment.extent().start).any(|word| word.is(NEGATIVES));
        let is_own_claim =
            is_loose && (comment.is_clause() || comment.subject().is_some() || is_more_speech);
        refuse(is_denied && !is_own_claim, Reason::Negation)?;
        let is_hedged = main
            .children()
            .any(|child| child.is("only") || child.is(HEDGES) && !main.has_child(Relation::Obj))
            || main.modal().is_some_and(|modal| modal.is("may might could would"));
        refuse(is_hedged && !is_loose, Reason::UnclearReach)?;
        let is_few = main.subject().is_some_and(Word::is_quantified);
        refuse(is_few && !is_own_claim, Reason::Quantifier)?;
    }
    refuse(
        main.lemma_is(SPEECH) && main.has_child(Relation::Ccomp) && comment.is_clause(),
        Reason::Reported,
    )?;
    let open = open_clauses(main, comment.extent().start);
    let last = main.draft.within(0..comment.extent().start).rfind(|word| word.is_word());
    refuse(
        last.is_some_and(|last| last.quoted == 0 && is_reported(last, is_more_speech)),
        Reason::Reported,
    )?;
    let has_rival = !open.is_empty() || !main.is_root() || main.has_child(Relation::Conj);
    refuse(has_rival && !is_contrast && !is_loose, Reason::UnclearReach)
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
