//! Checks the new sentences themselves: whole, balanced, worth having, and with nothing lost.

use plainly_text::{AtomKind, Penn, Relation, Upos};

use crate::draft::{Draft, Origin, Word};
use crate::reason::{Reason, refuse};

/// Words whose work the sentence break, a new connective or a repeated noun takes over.
const DISPENSABLE: &str = "and & who whom whose which that where when although though even \
    whereas while whilst because since as after before by with";
const FEWEST_WORDS: usize = 3;

pub(super) fn check(source: &Draft, sentences: &[Draft]) -> Result<(), Reason> {
    check_conservation(source, sentences)?;
    let (closed, open) = source.unpaired(0..source.len());
    for (index, sentence) in sentences.iter().enumerate() {
        let root = sentence.root();
        // A plain present looks like an infinitive, and is sometimes tagged as one.
        let is_plain_present = root.penn == Penn::Vb && root.subject().is_some();
        refuse(
            !(root.is_clause() || root.is_imperative() || is_plain_present),
            Reason::Incomplete,
        )?;
        let is_fragment = root.subordinator().is_some_and(|word| !word.is("so for how why"))
            || root.first_word().is("which whom whose")
                && !source.root().first_word().is("which whom whose");
        refuse(is_fragment && !root.has_child(Relation::NsubjOuter), Reason::Incomplete)?;
        // A noun joined to a verb is a parse gone wrong, and likely belongs to the other sentence.
        let is_stray =
            |own: Word| own.relation == Relation::Conj && !own.is_predicate() && own.is_noun();
        refuse(
            root.upos == Upos::Verb
                && root.children_after().any(is_stray)
                && root.span() != source.root().span(),
            Reason::Unsure,
        )?;
        let added_subject = root.subject().filter(|own| own.origin == Origin::Inserted);
        let disagrees =
            added_subject.zip(root.agreement()).is_some_and(|(own, number)| own.number() != number);
        refuse(disagrees, Reason::UnclearHost)?;
        let expected = (
            if index == 0 { closed } else { 0 },
            if index + 1 == sentences.len() { open } else { 0 },
        );
        refuse(sentence.unpaired(0..sentence.len()) != expected, Reason::Punctuation)?;
        // Plain text marks emphasis with pairs of these, and a phrase that moves may take only one.
        for mark in ["*", "**", "_", "< >"] {
            let is_odd =
                |draft: &Draft| draft.words().filter(|word| word.is(mark)).count() % 2 == 1;
            refuse(is_odd(sentence) && !is_odd(source), Reason::Punctuation)?;
        }
        let first_pronoun =
            sentence.words().find(|word| word.is("who whom whose which") || word.penn == Penn::Wdt);
        refuse(
            first_pronoun.is_some_and(|word| word.before(|last| last.is("and but or"))),
            Reason::Ellipsis,
        )?;
        let last_marker = sentence.words().rfind(|word| {
            word.is("although because if unless whereas while") && word.upos == Upos::Sconj
        });
        let hangs = last_marker.is_some_and(|marker| {
            marker.after(|next| next.is(","))
                && !sentence.within(marker.at..sentence.len()).any(|word| word.is_predicate())
        });
        refuse(hangs, Reason::Incomplete)?;
        let length = sentence.word_count();
        let is_longer = sentences.len() > 1 && length > source.word_count();
        refuse(length < FEWEST_WORDS || is_longer, Reason::Choppy)?;
    }
    Ok(())
}

/// Each word that carries meaning is still there, and each new one is from the closed list.
fn check_conservation(source: &Draft, sentences: &[Draft]) -> Result<(), Reason> {
    let output = || sentences.iter().flat_map(Draft::words);
    let is_dispensable = |word: Word| {
        let is_grammar = word.is(DISPENSABLE) && !word.is_noun();
        let is_passive_be = word.relation == Relation::AuxPass && sentences.len() == 1;
        word.is_separator()
            || word.is("( ) [ ]")
            || is_grammar
            || is_passive_be
            || word.origin == Origin::Inserted
    };
    for word in source.words().filter(|&word| !is_dispensable(word)) {
        let uses = output().filter(|own| own.span() == word.span()).count();
        let is_doubled_mark = uses > 1 && word.atom == Some(AtomKind::Footnote);
        refuse(uses == 0 || is_doubled_mark, Reason::Conservation)?;
    }
    let is_unlisted = |word: Word| word.origin == Origin::Inserted && word.upos == Upos::Unset;
    refuse(output().any(is_unlisted), Reason::Conservation)
}

#[cfg(test)]
mod tests {
    use plainly_text::conllu::{self, Layers};

    use super::*;
    use crate::context::contexts;
    use crate::draft::{Build, Source};

    #[test]
    fn refuses_a_plan_that_loses_or_invents_a_word() {
        let rows = [("Ann", "nsubj"), ("never", "advmod"), ("paid", "root"), ("Tom", "obj")];
        let conllu: String = (1..)
            .zip(rows)
            .map(|(id, (form, relation))| {
                let head = if relation == "root" { 0 } else { 3 };
                format!("{id}\t{form}\t_\tX\t_\t_\t{head}\t{relation}\t_\t_\n")
            })
            .collect();
        let (prose, document) = conllu::read(&conllu, Layers::Trees).unwrap();
        let context = &contexts(&prose, &document.sentences)[0];
        let draft = Source::new(&prose.text, &document.sentences[0], context).body;
        let judge = |build: &mut Build| check_conservation(&draft, &[build.finish(draft.root())]);

        assert_eq!(judge(Build::new(&draft).copy(0..4).insert("also", Relation::Advmod)), Ok(()));
        assert_eq!(judge(Build::new(&draft).copy(0..1).copy(2..4)), Err(Reason::Conservation));
        let invented = judge(Build::new(&draft).copy(0..4).insert("twice", Relation::Advmod));
        assert_eq!(invented, Err(Reason::Conservation));
    }
}
