//! Describes a plan to the learned part of the guard. Training reads the same descriptions.

use plainly_models::Evidence;
use plainly_text::{Penn, Relation, Upos};

use super::scope::{is_reported, open_clauses};
use crate::draft::{Draft, Origin, Word};
use crate::lexicon::{HEDGES, NounClass, REPORTING, THIRD_PERSON};
use crate::plan::{Cut, Plan, weakest};

struct Notes {
    /// The rule and the kind of cut.
    kind: String,
    evidence: Evidence,
}

impl Notes {
    /// Each fact counts once for all plans, and once for plans of this kind.
    fn amount(&mut self, name: String, amount: f32) {
        self.evidence.push((format!("{} {name}", self.kind), amount));
        self.evidence.push((name, amount));
    }

    fn note(&mut self, name: &str, value: impl std::fmt::Display) {
        self.amount(format!("{name}={value}"), 1.0);
    }

    fn flag(&mut self, name: &str, holds: bool) {
        if holds {
            self.amount(name.to_owned(), 1.0);
        }
    }

    /// From 0 for certainty to about 2 for no confidence, in steps of a power of ten.
    fn doubt(&mut self, name: &str, confidence: f32) {
        self.amount(
            format!("doubt of {name}"),
            (1.0 + 100.0 * (1.0 - confidence).max(0.0)).log10(),
        );
    }

    fn size(&mut self, name: &str, count: usize) {
        self.amount(format!("count of {name}"), (1.0 + count as f32).ln() / 2.0);
    }
}

pub(crate) fn gather(plan: &Plan, sentences: &[Draft]) -> Evidence {
    let (stays, moves) = plan.cut.heads();
    let cut = match plan.cut {
        Cut::Coordination { .. } => "join",
        Cut::Series { .. } => "series",
        Cut::Aside { .. } if moves.first_word().is("including such") => "examples",
        Cut::Aside { .. } if stays.is_subject() => "interruption",
        Cut::Aside { .. } => "aside",
        Cut::Description { .. } => "description",
        Cut::Comment { .. } => "comment",
        Cut::Voice { .. } => "voice",
    };
    let mut notes = Notes { kind: format!("{}/{cut}", plan.rule.name()), evidence: Vec::new() };
    notes.flag("plan", true);
    notes.doubt("plan", plan.confidence);
    describe_doubts(&mut notes, stays, moves);
    describe_head(&mut notes, "stays", stays);
    describe_head(&mut notes, "moves", moves);
    describe_boundary(&mut notes, stays, moves);
    describe_frame(&mut notes, stays, moves);
    describe_result(&mut notes, moves, sentences);
    notes.evidence.sort_by(|a, b| a.0.cmp(&b.0));
    notes.evidence.dedup_by(|a, b| a.0 == b.0);
    notes.evidence
}

fn is_clause_level(word: &Word) -> bool {
    matches!(word.relation.universal(), "acl" | "advcl" | "appos" | "ccomp" | "conj" | "parataxis")
}

fn describe_doubts(notes: &mut Notes, stays: Word, moves: Word) {
    let least = |words: &mut dyn Iterator<Item = Word>| weakest(words.map(Word::confidence));
    let (draft, extent) = (moves.draft, moves.extent());
    notes.doubt("head", moves.head_confidence);
    notes.doubt("relation", moves.relation_confidence);
    notes.doubt("tag", moves.tag_confidence);
    notes.doubt("tag that stays", stays.tag_confidence);
    notes.doubt("what stays", least(&mut stays.lineage()));
    notes.doubt("subjects", least(&mut [stays, moves].into_iter().filter_map(Word::subject)));
    notes.doubt("its opening", least(&mut moves.children_before()));
    notes.doubt("its phrases", least(&mut moves.children_after()));
    notes.doubt(
        "its clauses",
        least(&mut moves.phrase().filter(|own| *own != moves).filter(is_clause_level)),
    );
    notes.doubt(
        "earlier clauses",
        least(&mut draft.within(0..extent.start).filter(is_clause_level)),
    );
    notes.doubt(
        "what follows",
        least(
            &mut draft
                .within(extent.end..draft.len())
                .filter(|own| own.is_word() && own.head < Some(extent.start)),
        ),
    );
    let total: f32 = draft.words().map(Word::confidence).sum();
    notes.doubt("all words", total / draft.len() as f32);
}

fn describe_head(notes: &mut Notes, name: &str, head: Word) {
    notes.note(&format!("{name} as"), head.relation.name());
    notes.note(&format!("{name} tag"), head.penn.name());
    notes.note(&format!("{name} lemma"), head.lemma.to_lowercase());
    if head.is_noun() {
        notes.note(&format!("{name} class"), format_args!("{:?}", head.class()));
        notes.flag(&format!("{name} is definite"), head.is_definite());
    }
    for child in head.children() {
        let side = if child.at < head.at { "before" } else { "after" };
        let comma = if child.opener().is_some() { "," } else { "" };
        notes.note(&format!("{name} has"), format_args!("{comma}{} {side}", child.relation.name()));
        if matches!(child.relation.universal(), "aux" | "case" | "cop" | "det" | "mark" | "advmod")
        {
            notes.note(&format!("{name} word"), &child.lower);
        }
    }
    if let Some(subject) = head.subject() {
        let kind = if subject.upos == Upos::Pron { &subject.lower } else { subject.penn.name() };
        notes.note(&format!("{name} subject"), kind);
        notes.flag(&format!("{name} subject is indefinite"), !subject.is_definite());
        notes.flag(&format!("{name} subject is a time"), subject.class() == NounClass::Time);
        notes.flag(&format!("{name} subject acts"), subject.can_act());
    }
}

/// What lies on each side of the cut.
fn describe_boundary(notes: &mut Notes, stays: Word, moves: Word) {
    let (draft, extent) = (moves.draft, moves.extent());
    let mark = moves.opener().map_or_else(|| "none".into(), |own| own.form.clone());
    let first = moves.first_word();
    let opening =
        if first.is_noun() || first.upos == Upos::Adj { first.penn.name() } else { &first.lower };
    notes.note("opens", opening);
    notes.note("mark", &mark);
    notes.note("mark and opening", format_args!("{mark} {opening}"));
    notes.flag("ends the sentence", extent.end == draft.len());
    notes.flag("comes first", moves.at < stays.at);

    let last = draft.within(0..extent.start).rfind(|word| word.is_word());
    let open = || last.into_iter().flat_map(Word::lineage).take_while(|&word| word != stays);
    notes.size(
        "open nouns",
        open().filter(|own| own.is_noun() && own.relation != Relation::Flat).count(),
    );
    notes.size("open clauses", open_clauses(stays, extent.start).len());
    for word in open() {
        notes.note("open", word.relation.name());
        notes.flag("open verb is alike", word.is_predicate() && word.penn == moves.penn);
    }
    notes.flag("verbs differ", stays.is_predicate() && stays.penn != moves.penn);
    notes.size("words between", stays.at.abs_diff(moves.at));
    notes.size("moved words", moves.word_count());
    notes.size("words", draft.word_count());
    for word in draft.within(extent.end..draft.len()).filter(|own| own.is_word()).take(1) {
        notes.note("then", if word.is_noun() { word.penn.name() } else { &word.lower });
    }
    // An aside that is put last comes after all of this.
    let passed = || draft.within(extent.end..draft.len()).filter(|_| !stays.is_subject());
    notes.flag(
        "passes a clause",
        passed().any(|own| own.is_clause() && own.relation != Relation::Root),
    );
    notes.flag("passes a pronoun", passed().any(|own| own.is(THIRD_PERSON)));
    // Its first comma may really close it.
    let is_pause = |word: &Word| {
        word.is_separator() && word.bracket_depth() == moves.bracket_depth() && word.at > moves.at
    };
    if let Some(next) = draft.within(extent.clone()).find(is_pause).and_then(Word::next) {
        let top =
            next.lineage().take_while(|own| own.extent().start == next.at).last().unwrap_or(next);
        notes.note("goes on with", next.upos.name());
        notes.note("goes on as", format_args!("{} {}", top.relation.name(), top.is_predicate()));
        notes.doubt("what goes on", top.confidence());
        notes.flag(
            "may close early",
            extent.end == draft.len()
                && moves.opener().is_some()
                && (matches!(next.upos, Upos::Adp | Upos::Cconj)
                    || matches!(
                        next.penn,
                        Penn::Vbg | Penn::Vbn | Penn::To | Penn::Wp | Penn::Wdt
                    )),
        );
    }
    // The end of what moves may really belong to what stays.
    let end = draft.within(extent.clone()).rfind(|word| word.is_word());
    for word in end.into_iter().flat_map(Word::lineage).take_while(|&word| word != moves) {
        let comma = if word.opener().is_some() { "," } else { "" };
        notes.note("ends in", format_args!("{comma}{}", word.relation.name()));
        if let Some(marker) = word.subordinator().or(word.child(Relation::Case)) {
            notes.note("ends with", format_args!("{comma}{}", marker.lower));
        }
    }
}

/// The words that could cover both parts.
fn describe_frame(notes: &mut Notes, stays: Word, moves: Word) {
    let (draft, extent) = (moves.draft, moves.extent());
    let root = draft.root();
    notes.flag("is a part", !draft.rules.is_empty());
    notes.flag("is reported", is_reported(moves));
    notes.flag("is past", root.is_past());
    notes.flag("is an order", root.is_imperative());
    notes.flag("has a modal", root.modal().is_some());
    for phrase in
        root.children_before().filter(|own| matches!(own.relation.universal(), "advcl" | "obl"))
    {
        notes.note("fronted", &phrase.first_word().lower);
        notes.note("fronted as", phrase.relation.name());
    }
    let has_opening =
        root.children_before().any(|own| matches!(own.relation.universal(), "advcl" | "obl"));
    notes.flag("has an opening and is not past", has_opening && !root.is_past());
    let is_bare =
        stays.children_after().all(|own| matches!(own.relation, Relation::Conj | Relation::Obj));
    for phrase in
        moves.children_after().filter(|own| matches!(own.relation.universal(), "advcl" | "obl"))
    {
        notes.flag("only the second has a phrase", is_bare);
        notes.flag("closes with a comment", phrase.opener().is_some());
    }
    notes.flag(
        "has a hedge",
        draft.within(0..extent.start).any(|word| word.is(HEDGES) || word.is("most some many")),
    );
    notes.flag(
        "has a report",
        draft
            .within(0..extent.start)
            .any(|word| word.lemma_is(REPORTING) && word.upos == Upos::Verb),
    );
    for word in stays.lineage().skip(1) {
        notes.note("under", word.relation.name());
    }
    for word in draft.words() {
        let is_grammar = matches!(word.upos, Upos::Cconj | Upos::Sconj | Upos::Punct | Upos::Part)
            || word.is("all any only other such some this these which who that where when");
        let place = if extent.contains(&word.at) {
            "inside"
        } else if word.at < extent.start {
            "earlier"
        } else {
            "later"
        };
        if is_grammar {
            notes.note(place, &word.lower);
        }
        notes.flag(&format!("{place} pronoun"), word.is(THIRD_PERSON));
    }
    notes.size("commas", draft.words().filter(|word| word.is_separator()).count());
}

fn describe_result(notes: &mut Notes, moves: Word, sentences: &[Draft]) {
    for (place, sentence) in sentences.iter().enumerate() {
        for word in sentence.words().filter(|own| own.origin == Origin::Inserted) {
            notes.note("adds", format_args!("{} {}", word.lower, word.relation.universal()));
        }
        notes.flag(
            "inflects",
            sentence.words().any(|own| matches!(own.origin, Origin::Inflected(_))),
        );
        notes.flag("moves to the front", place == 0 && sentence.root().span() == moves.span());
        let root = sentence.root();
        let is_repeat = |own: Word| {
            sentences[0].words().any(|word| word.span().is_some() && word.span() == own.span())
        };
        let repeats =
            |own: Word| matches!(own.relation.universal(), "advcl" | "obl") && is_repeat(own);
        notes.flag("repeats an opening", place > 0 && root.children_before().any(repeats));
        let last = root
            .children_after()
            .rfind(|own| matches!(own.relation, Relation::Conj | Relation::Parataxis));
        notes.flag(
            "leaves a splice",
            last.is_some_and(|own| {
                !own.has_child(Relation::Cc) && own.opener().is_some_and(|mark| mark.is(","))
            }),
        );
        notes.flag("leaves a stub", sentence.word_count() < 6);
        let subject = root.subject();
        let agreement = subject.zip(sentence.root().agreement());
        notes.flag(
            "disagrees",
            agreement.is_some_and(|(own, number)| own.number() != number && !own.is("i")),
        );
        if let Some(subject) = subject.filter(|_| place > 0) {
            let first = subject.first_word();
            if subject.is("this these it they he she") {
                let rivals = sentences[place - 1]
                    .words()
                    .filter(|own| own.is_noun() && own.number() == subject.number());
                notes.size(&format!("rivals for {}", subject.lower), rivals.count());
                notes.note(
                    "pronoun for",
                    format_args!("{} {}", subject.lower, moves.relation.name()),
                );
                notes.flag("pronoun before be", root.verbs().any(|own| own.lemma_is("be")));
            }
            let is_grammar = matches!(first.upos, Upos::Det | Upos::Pron);
            notes.note("new subject", if is_grammar { &first.lower } else { subject.penn.name() });
        }
    }
}
