//! Makes a sentence of a relative clause, by putting a phrase where its pronoun's gap is.

use plainly_text::{Penn, Relation, Upos};

use crate::draft::{Build, Draft, Word};
use crate::reason::{Reason, refuse};
use crate::reference::Reference;

/// Verbs that take no object before an infinitive.
const ATTEMPTING: &str = "agree attempt decide fail hope manage refuse seek strive struggle try";

pub(super) fn relative_pronoun(verb: Word) -> Option<Word> {
    let is_relative = |word: &Word| word.is("who whom whose which where when that");
    let pronoun = verb.phrase().take(8).find(is_relative).filter(|word| word.at < verb.at)?;
    (pronoun.relation != Relation::Mark || pronoun.is("where when")).then_some(pronoun)
}

#[derive(Clone, Copy)]
pub(super) struct Relative<'d> {
    pub verb: Word<'d>,
    pub pronoun: Word<'d>,
}

impl Relative<'_> {
    pub fn write(self, host: &Reference) -> Result<Draft, Reason> {
        let Self { verb, pronoun } = self;
        let (start, end) = (verb.extent().start, verb.extent().end);
        refuse(pronoun.after(|next| next.is_glued() && !next.is(",")), Reason::Ellipsis)?;
        // A second clause joined to this one would keep its own pronoun or conjunction.
        let is_second = |child: Word| {
            child.relation == Relation::Conj
                && (relative_pronoun(child).is_some() || child.subordinator().is_some())
        };
        refuse(verb.children_after().any(is_second), Reason::Ellipsis)?;
        // So would one that the parser hung on a later relative clause.
        let resumes = |word: Word| word.is("who which") && word.before(|last| last.is("and but"));
        refuse(verb.draft.within(verb.at..end).any(resumes), Reason::UnclearReach)?;
        let fronted = pronoun.lineage().find(|word| word.head == Some(verb.at));
        let stays_in_front = fronted.is_some_and(Word::is_subject);

        let mut build = Build::new(verb.draft);
        if pronoun.is("where") {
            self.write_place(&mut build, host)?;
        } else if pronoun.is("whose") {
            // A noun straight after "whose name" is the real subject, and the name an object.
            let runs_on = |own: Word| {
                own.relation == Relation::Appos && own.opener().is_none() && !own.is_name()
            };
            let is_object = fronted.is_some_and(|own| own.children_after().any(runs_on));
            refuse(!stays_in_front || is_object, Reason::Ellipsis)?;
            write_possessor(build.copy(start..pronoun.at), host, pronoun)?;
            build.copy(pronoun.at + 1..end);
        } else if stays_in_front {
            let subjects = verb.children().filter(|child| child.relation == pronoun.relation);
            refuse(pronoun.is_subject() && subjects.count() > 1, Reason::Ellipsis)?;
            host.write_for(build.copy(start..pronoun.at), pronoun);
            // "Which as I watched, rose" has only the closing comma of a pair.
            let is_half_marked = verb.children_before().any(|own| {
                let extent = own.extent();
                extent.start == pronoun.at + 1
                    && verb.draft.get(extent.end).is_some_and(|next| next.is(","))
            });
            if is_half_marked && pronoun.is_subject() {
                build.comma();
            }
            build.copy(pronoun.at + 1..end);
        } else if pronoun.before(|word| word.relation == Relation::Case) {
            self.write_after_preposition(&mut build, host)?;
        } else {
            refuse(pronoun.at != start, Reason::Ellipsis)?;
            let gap = object_gap(pronoun)?;
            host.write_for(build.copy(start + 1..gap), pronoun);
            build.copy(gap..end);
        }
        Ok(build.finish(verb))
    }

    /// Whether a phrase can follow the clause and still be read with its verb.
    fn is_simple(self) -> bool {
        let is_plain = |child: Word| {
            matches!(child.relation.universal(), "obj" | "advmod" | "compound" | "obl")
                && !child.phrase().any(|word| word.finite_verb().is_some())
        };
        let tail = self.verb.draft.count(self.verb.at..self.verb.extent().end);
        self.verb.children_after().all(is_plain) && tail <= 6
    }

    fn write_place(self, build: &mut Build, host: &Reference) -> Result<(), Reason> {
        let Self { verb, pronoun } = self;
        refuse(pronoun != verb.first_word() || verb.is_inverted(), Reason::Ellipsis)?;
        let clause = pronoun.at + 1..verb.extent().end;
        let is_there = matches!(host, Reference::Pronoun("there"));
        let goes_last = self.is_simple() && verb.children_after().count() == 0;
        refuse(is_there && verb.has_word(Relation::Expl, "there"), Reason::Choppy)?;
        if goes_last {
            build.copy(clause.clone());
        }
        let preposition = (!is_there).then(|| build.add("in", Relation::Case));
        let place = host.write(build);
        build.attach(place, verb, if is_there { Relation::Advmod } else { Relation::Obl });
        if let Some(preposition) = preposition {
            build.attach(preposition, place, Relation::Case);
        }
        if !goes_last {
            build.comma().copy(clause);
        }
        Ok(())
    }

    /// A place or time stays in front; other phrases go back to the end of a simple clause.
    fn write_after_preposition(self, build: &mut Build, host: &Reference) -> Result<(), Reason> {
        let Self { verb, pronoun } = self;
        let (start, end) = (verb.extent().start, verb.extent().end);
        let is_determiner = pronoun.relation == Relation::Det;
        let phrase_end = pronoun.at + 1 + usize::from(is_determiner);
        let preposition = verb.first_word();
        let is_compound = preposition.is("according") && pronoun.at == start + 2;
        refuse(pronoun.at != start + 1 && !is_compound, Reason::Ellipsis)?;
        let stays = is_determiner
            || preposition.is("according after before during through under within")
            || preposition.is("in at on") && !self.is_simple();
        refuse(!stays && !self.is_simple() || preposition.is("of"), Reason::Ellipsis)?;
        refuse(verb.subject().is_some_and(|subject| subject.at > verb.at), Reason::Ellipsis)?;
        if !stays {
            build.copy(phrase_end..end);
        }
        host.write_for(build.copy(start..pronoun.at), pronoun);
        build.copy(pronoun.at + 1..phrase_end);
        if stays {
            build.comma().copy(phrase_end..end);
        }
        Ok(())
    }
}

/// Where an object pronoun would stand: after its stranded preposition, or after its verb.
fn object_gap(pronoun: Word) -> Result<usize, Reason> {
    let governor = pronoun.parent().ok_or(Reason::Ellipsis)?;
    let shares_gap = pronoun.lineage().skip(1).take(2).any(|verb| verb.has_child(Relation::Conj));
    refuse(shares_gap, Reason::Ellipsis)?;
    let is_stranded = |own: &Word| own.upos == Upos::Adp && own.relation == Relation::Obl;
    if let Some(preposition) =
        pronoun.child(Relation::Case).or(governor.children_after().find(is_stranded))
    {
        return Ok(preposition.at + 1);
    }
    // In "who Ana thought was ill", the gap is the subject of the clause after the verb.
    let lacks_subject = |clause: Word| {
        clause.subject().is_none()
            && clause.finite_verb().is_some_and(|verb| verb.at == governor.at + 1)
    };
    if pronoun.relation == Relation::Obj
        && governor.child(Relation::Ccomp).is_some_and(lacks_subject)
    {
        return Ok(governor.at + 1);
    }
    if let Some(verb) = infinitive_with_gap(governor) {
        return Ok(verb.at + 1);
    }
    let objects = governor.children().filter(|child| child.relation == Relation::Obj).count();
    let has_clause = governor.has_child(Relation::Ccomp)
        || governor.child(Relation::Xcomp).is_some_and(|other| other.upos == Upos::Verb);
    let is_object = pronoun.relation == Relation::Obj && governor.upos == Upos::Verb;
    refuse(!is_object || objects > 1 || has_clause, Reason::Ellipsis)?;
    let before_object = |c: &Word| matches!(c.relation, Relation::CompoundPrt | Relation::Iobj);
    Ok(governor.children_after().rfind(before_object).map_or(governor.at + 1, |c| c.extent().end))
}

/// The "copy" of "which others try to copy", whose object the pronoun is.
pub(super) fn infinitive_with_gap(governor: Word) -> Option<Word> {
    governor.child(Relation::Xcomp).filter(|verb| {
        governor.lemma_is(ATTEMPTING)
            && verb.upos == Upos::Verb
            && verb.at == governor.at + 2
            && verb.children_after().next().is_none()
    })
}

fn write_possessor(build: &mut Build, host: &Reference, whose: Word) -> Result<(), Reason> {
    let Reference::Words { words, head, .. } = host else { return Err(Reason::NoShortName) };
    let last = head.draft.within(words.clone()).next_back().ok_or(Reason::NoShortName)?;
    let ends_in_head = last == *head || last.relation == Relation::Flat;
    refuse(!ends_in_head || !head.is_noun() || host.word_count() > 4, Reason::NoShortName)?;
    let own = host.write(build);
    let is_plural = matches!(last.penn, Penn::Nns | Penn::Nnps) && last.lower.ends_with('s');
    let mark = build.add(if is_plural { "'" } else { "'s" }, Relation::Case);
    build.attach(mark, own, Relation::Case).replace(whose, own);
    Ok(())
}
