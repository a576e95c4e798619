//! Chooses a tense for a participle, and gives it one.

use std::ops::Range;

use plainly_text::{Penn, Relation, Upos};

use crate::draft::{Build, Number, Tense, Word};
use crate::lexicon;
use crate::reason::{Reason, refuse};

/// Participles that work as prepositions or conditions.
const NOT_VERBS: &str = "according assuming barring beginning combined compared concerning \
    considering coupled depending excepting excluding followed following given going granted \
    including judging left pending provided regarding seen speaking starting supposing taken \
    using viewed";
/// Participles of a state that lasts.
const STATES: &str = "abbreviated accompanied aimed associated based bordered called caused \
    characterised characterized composed connected considered covered dedicated defined derived \
    filled found headquartered intended known linked located made marked nicknamed operated owned \
    referred regarded related run separated set situated spelled spelt spoken surrounded termed \
    used";
/// Participles of an event that is over.
pub(super) const EVENTS: &str = "appointed born built commissioned completed composed constructed \
    created designed developed directed discovered educated elected established formed founded \
    introduced invented launched named opened painted produced raised published recorded released \
    signed written";

/// A participle with no subject, auxiliary or conjunction of its own.
pub(super) fn is_bare_participle(verb: Word) -> bool {
    let is_preposition = verb.is(NOT_VERBS)
        || verb.is("based")
            && verb.after(|next| next.is("on upon"))
            && verb.relation == Relation::Advcl
        || verb.is("providing") && verb.has_child(Relation::Ccomp);
    matches!(verb.penn, Penn::Vbn | Penn::Vbg)
        && verb.verbs().count() == 1
        && verb.subject().is_none()
        && verb.subordinator().is_none()
        && !is_preposition
}

/// The tense in which a passive participle is true, given the clause that it modifies.
pub(super) fn passive_tense(verb: Word, clause: Word) -> Result<Tense, Reason> {
    let is_dated = verb.children().any(|child| {
        let is_when = child.has_word(Relation::Case, "in on between from")
            || child.relation == Relation::OblUnmarked;
        is_when && child.phrase().take(5).any(|word| word.is_year() || word.is("last century"))
    });
    let has_adverb = |list| verb.children().any(|child| child.is(list));
    let has_name = verb.child(Relation::OblAgent).is_some_and(Word::is_name);
    let is_named = clause.subject().is_some_and(Word::is_definite);
    let defines_a_kind = verb.head == Some(clause.at)
        && clause.subject().is_some_and(|own| own.upos == Upos::Noun && !own.is_definite());
    let is_over = verb.is(EVENTS) && (has_name || is_named && !verb.is(STATES)) || verb.is("born");
    if has_adverb("now currently today still") {
        Ok(Tense::Present)
    } else if is_dated || is_over || has_adverb("originally formerly once previously first") {
        Ok(Tense::Past)
    } else if verb.is("known called")
        && has_adverb("also commonly")
        && !clause.subject().is_some_and(|own| own.has_child(Relation::Flat))
    {
        Ok(Tense::Present)
    } else if verb.is(STATES) || clause.is_past() || has_adverb(lexicon::HEDGES) || defines_a_kind {
        Ok(clause.tense())
    } else {
        Err(Reason::UnclearTense)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Form<'d> {
    Tensed(Tense),
    After(Word<'d>),
}

impl From<Tense> for Form<'_> {
    fn from(tense: Tense) -> Self {
        Self::Tensed(tense)
    }
}

impl<'d> Form<'d> {
    /// The form for something that goes along with `clause`.
    pub fn beside(clause: Word<'d>) -> Result<Self, Reason> {
        let is_perfect = clause.verbs().any(|own| own.is_auxiliary() && own.lemma_is("have"));
        let Some(modal) = clause.modal() else {
            return Ok(if is_perfect { Tense::Past } else { clause.tense() }.into());
        };
        refuse(!modal.is("can could may might will would") || is_perfect, Reason::UnclearTense)?;
        Ok(Self::After(modal))
    }
}

/// Copies `words`, with the "-ing" form of `verb` and of each verb joined to it made finite.
pub(super) fn write_finite(
    build: &mut Build,
    verb: Word,
    words: Range<usize>,
    form: Form,
    number: Number,
) -> Result<(), Reason> {
    if let Form::After(modal) = form {
        build.word(modal).attach(modal, verb, Relation::Aux);
    }
    build.copy(words);
    let conjuncts = verb
        .children_after()
        .filter(|child| child.relation == Relation::Conj && child.is_predicate());
    for own in std::iter::once(verb).chain(conjuncts) {
        let first = own.verbs().next().filter(|first| first.penn == Penn::Vbg);
        let number = own.subject().filter(|_| own != verb).map_or(number, Word::number);
        let first = first
            .filter(|_| own == verb || own.subject().is_none() || matches!(form, Form::Tensed(_)));
        let first = first.filter(|_| !own.is_negated()).ok_or(Reason::UnclearTense)?;
        refuse(own != verb && own.children_after().next().is_none(), Reason::Choppy)?;
        let forms = lexicon::verb(&first.lemma, &first.lower);
        let (text, penn) = match (form, number) {
            (Form::After(_), _) => (forms.map(|own| own.base), Penn::Vb),
            (Form::Tensed(Tense::Past), _) => (forms.map(|own| own.past), Penn::Vbd),
            (_, Number::Singular) => (forms.map(|own| own.third_person), Penn::Vbz),
            (_, Number::Plural) => (forms.map(|own| own.base), Penn::Vbp),
        };
        let text = match form {
            Form::Tensed(tense) if first.is("being") => tense.be(number),
            Form::After(_) if first.is("being") => "be",
            _ => text.ok_or(Reason::UnclearTense)?,
        };
        build.inflect(first, text, penn);
    }
    Ok(())
}
