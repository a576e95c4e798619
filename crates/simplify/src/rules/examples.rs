//! Gives the examples after "including" their own sentence.
//!
//! before: The clinic treats many conditions, including gout and shingles.
//! after:  The clinic treats many conditions. These include gout and shingles.

use plainly_text::{Penn, Relation, Rule, Upos};

use super::aside::Aside;
use crate::context::Context;
use crate::draft::{Build, Draft, Number, Tense, Word};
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

fn write(verb: Word, host: Word, aside: &Aside) -> Result<Vec<Draft>, Reason> {
    let (draft, examples) = (verb.draft, aside.head);
    let is_brief =
        draft.word_count() < SHORTEST_SENTENCE || examples.word_count() < SHORTEST_EXAMPLES;
    refuse(is_brief, Reason::Choppy)?;
    let is_noun_phrase = !verb
        .after(|next| matches!(next.upos, Upos::Adp | Upos::Sconj | Upos::Cconj | Upos::Punct));
    let runs_on = examples
        .phrase()
        .any(|word| word.is(";") || word.is(",") && word.after(|next| next.upos == Upos::Adp));
    refuse(!is_noun_phrase || runs_on || examples.is_predicate(), Reason::UnclearRelation)?;
    // After a list, the examples may be of its last item or of all.
    refuse(
        !host.is_noun() || host.at > verb.at || host.relation == Relation::Conj,
        Reason::UnclearHost,
    )?;

    let host = counted(host);
    let number = host.number();
    let is_rival = |word: Word| {
        word.is_noun() && word.number() == Number::Plural && word.relation != Relation::Conj
    };
    let before = || draft.within(host.at + 1..verb.at - 1);
    let is_near = !before().any(is_rival)
        && !before().any(|word| word.is_separator())
        && draft.count(host.at..verb.at) <= FARTHEST_HOST;
    // Under "managing access to files", they may be examples of the managing.
    let is_in_act = host.lineage().skip(1).any(|own| own.penn == Penn::Vbg || own.is_quantified());
    let (subject, number) = match aside.is_final() {
        true if is_near && !is_in_act => (Reference::demonstrative(number), number),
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
