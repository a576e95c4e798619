//! Gives the examples after "including" or "such as" their own sentence.
//!
//! before: The clinic treats many conditions, including gout and shingles.
//! after:  The clinic treats many conditions. These include gout and shingles.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::LONG_SENTENCE;
use super::aside::Aside;
use crate::context::Context;
use crate::draft::{Build, Draft, Number, Tense, Word};
use crate::lexicon::NounClass;
use crate::plan::{Cut, Plan};
use crate::reason::{Reason, refuse};
use crate::reference::Reference;

const SHORTEST_SENTENCE: usize = 18;
const SHORTEST_EXAMPLES: usize = 5;
/// From further back, "these" alone would not find its noun.
const FARTHEST_HOST: usize = 9;

pub(super) fn propose<'d>(verb: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let is_preposition = verb.is("including") && verb.relation == Relation::Case;
    let examples = verb.parent().filter(|own| is_preposition && own.first_word() == verb)?;
    let (host, aside) = (examples.parent()?, Aside::of(examples)?);
    Some(Plan {
        rule: Rule::Participles,
        extent: examples.extent(),
        cut: Cut::Aside { host, aside: examples },
        confidence: examples.confidence(),
        sentences: write(verb, host, &aside),
    })
}

/// "It harms many organs. Among these are the liver and the kidneys."
pub(super) fn propose_such_as<'d>(such: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let is_marker = such.is("such") && such.after(|next| next.is("as"));
    let examples = such.parent().filter(|own| is_marker && own.first_word() == such)?;
    let (draft, extent) = (such.draft, examples.extent());
    let host = examples.parent().filter(|host| host.penn == Penn::Nns && host.at < such.at)?;
    let length = examples.word_count();
    if draft.word_count() < LONG_SENTENCE
        || extent.end != draft.len()
        || length.min(draft.word_count() - length) < SHORTEST_EXAMPLES + 1
    {
        return None;
    }
    let sentences = || {
        let is_noun_phrase = examples.is_noun()
            && !examples.is_predicate()
            && !such.next().is_some_and(|marker| marker.after(|next| next.upos == Upos::Adp));
        refuse(runs_on(examples) || !is_noun_phrase, Reason::UnclearRelation)?;
        let follows_list = host.relation == Relation::Conj || host.has_child(Relation::Conj);
        refuse(
            follows_list || follows_exception(examples) || counted(host) != host,
            Reason::UnclearHost,
        )?;
        // With no comma, "avoid foods such as" needs its examples to say which.
        let is_classed = host.has_child(Relation::Amod) || host.has_child(Relation::Compound);
        let start = examples.opener().map_or(such.at, |mark| mark.at);
        refuse(start == such.at && (!is_classed || host.at + 1 < start), Reason::Restrictive)?;
        // In "dyes are made by plants, such as indigo", they are examples of the subject.
        let names_again = examples.lemma == host.lemma || examples.is("those");
        refuse(host.relation == Relation::OblAgent || names_again, Reason::UnclearHost)?;
        refuse(!is_near(host, start), Reason::UnclearHost)?;
        let is_choice = examples.conjuncts().any(|own| own.has_word(Relation::Cc, "or"));
        let number = if is_choice { Number::Plural } else { examples.number() };
        let mut build = Build::new(draft);
        let (among, these) =
            (build.add("among", Relation::Case), build.add("these", Relation::Obl));
        let be = build.add(draft.root().tense().be(number), Relation::Root);
        build.attach(among, these, Relation::Case).copy(such.at + 2..extent.end);
        Ok(vec![draft.up_to(start), build.attach(examples, be, Relation::Nsubj).finish(be)])
    };
    Some(Plan {
        rule: Rule::Appositives,
        extent: examples.extent(),
        cut: Cut::Aside { host, aside: examples },
        confidence: examples.confidence(),
        sentences: sentences(),
    })
}

/// Whether "these", said at `end`, would find `host`.
fn is_near(host: Word, end: usize) -> bool {
    let is_rival = |word: Word| {
        word.is_noun() && word.number() == Number::Plural && word.relation != Relation::Conj
    };
    let mut between = host.draft.within(host.at + 1..end);
    !between.any(|word| is_rival(word) || word.is_separator())
        && host.draft.count(host.at..end) <= FARTHEST_HOST
}

/// Whether the last words may belong to the main clause, and not to the examples.
fn runs_on(examples: Word) -> bool {
    let resumes =
        |word: Word| word.is(",") && word.after(|next| next.upos == Upos::Adp || next.is("as"));
    examples.phrase().any(|word| word.is(";") || resumes(word))
}

/// After "all but major repairs", examples in a new sentence could be of either kind.
fn follows_exception(examples: Word) -> bool {
    examples.draft.within(0..examples.extent().start).any(|word| {
        word.is("except excepting excluding")
            || word.is("other") && word.after(|next| next.is("than"))
            || word.is("apart aside") && word.after(|next| next.is("from"))
    })
}

fn write(verb: Word, host: Word, aside: &Aside) -> Result<Vec<Draft>, Reason> {
    let (draft, examples) = (verb.draft, aside.head);
    let is_brief =
        draft.word_count() < SHORTEST_SENTENCE || examples.word_count() < SHORTEST_EXAMPLES;
    refuse(is_brief, Reason::Choppy)?;
    let is_noun_phrase = !verb
        .after(|next| matches!(next.upos, Upos::Adp | Upos::Sconj | Upos::Cconj | Upos::Punct));
    refuse(
        !is_noun_phrase || runs_on(examples) || examples.is_predicate(),
        Reason::UnclearRelation,
    )?;
    // After a list, the examples may be of its last item or of all.
    refuse(
        !host.is_noun() || host.at > verb.at || host.relation == Relation::Conj,
        Reason::UnclearHost,
    )?;

    // In "The fee is £9 for two users, including support", it is the fee that includes it.
    let is_priced = draft
        .root()
        .subject()
        .is_some_and(|own| own.lemma_is("charge cost fee price rent") && own != host);
    let is_unlike = host.class() == NounClass::Person
        && host.has_child(Relation::Nummod)
        && examples.upos == Upos::Noun
        && !examples.can_act();
    refuse(follows_exception(examples) || is_priced || is_unlike, Reason::UnclearHost)?;

    let host = counted(host);
    let number = host.number();
    // Under "managing access to files", they may be examples of the managing.
    let is_in_act = host.lineage().skip(1).any(|own| own.penn == Penn::Vbg || own.is_quantified());
    let (subject, number) = match aside.is_final() {
        true if is_near(host, verb.at - 1) && !is_in_act => {
            (Reference::demonstrative(number), number)
        }
        // Whatever they are examples of, "this" takes it in.
        true if !host.lineage().any(Word::is_quantified) && !host.is_subject() => {
            (Reference::demonstrative(Number::Singular), Number::Singular)
        }
        false if host.is_subject() => (Reference::these(host)?, number),
        _ => return Err(Reason::UnclearHost),
    };
    let (form, penn) = match (draft.root().tense(), number) {
        (Tense::Past, _) => ("included", Penn::Vbd),
        (Tense::Present, Number::Plural) => ("include", Penn::Vbp),
        (Tense::Present, Number::Singular) => ("includes", Penn::Vbz),
    };
    let mut build = Build::new(draft);
    subject.write_as(&mut build, Relation::Nsubj, verb);
    build.copy(aside.words.clone()).attach(examples, verb, Relation::Obj);
    Ok(vec![aside.remainder()?, build.inflect(verb, form, penn).finish(verb)])
}

/// The "tests" of "a range of tests".
fn counted(host: Word) -> Word {
    let is_measure = host.lemma_is("array host lot number range series variety");
    let things = host.child(Relation::Nmod).filter(|own| own.has_word(Relation::Case, "of"));
    things.filter(|own| is_measure && own.is_noun()).unwrap_or(host)
}
