//! Makes a sentence of a noun phrase that renames another.
//!
//! before: Ann Lee, a nurse, called.
//! after:  Ann Lee is a nurse. Ann Lee called.

use plainly_text::{Penn, Relation, Rule, Upos, listed};

use super::aside::Aside;
use crate::context::Context;
use crate::draft::{Build, Draft, Number, Tense, Word};
use crate::lexicon::{NounClass, SPEECH, SUMMARIES};
use crate::plan::{Cut, Plan};
use crate::reason::{Reason, refuse};
use crate::reference::{Bare, Reference, noun_phrase};

/// Titles that need no article after "is".
const OFFICES: &str = "adviser advisor ambassador attorney captain chair chairman chairwoman \
    chancellor chief clerk coach commander commissioner coordinator counsel creator curator dean \
    deputy director editor executive fellow founder general governor head king leader lecturer \
    manager master mayor minister officer owner partner president principal professor queen \
    secretary spokesman spokesperson spokeswoman treasurer undersecretary";

pub(super) fn propose<'d>(appositive: Word<'d>, context: &Context) -> Option<Plan<'d>> {
    let host = appositive.parent().filter(|host| host.at < appositive.at)?;
    let is_member = appositive.is("one") && appositive.after(|next| next.is("of"));
    if appositive.relation != Relation::Appos
        || !appositive.is_noun() && !is_member
        || !host.is_noun()
    {
        return None;
    }
    let aside = Aside::of(appositive)?;
    // Two names are a place and its region, or a name and its initials.
    let is_title = appositive.class() == NounClass::Person
        && appositive.after(|next| next.is("of") || next.is("at for"));
    let describes = !appositive.is_name() || is_title && host.has_child(Relation::Flat);
    if !describes && host.is_name() || aside.is_bracketed() && !appositive.is_indefinite() {
        return None;
    }
    let sentences = check(host, &aside).and_then(|()| {
        if describes { describe(host, &aside, context) } else { name(host, &aside, context) }
    });
    Some(Plan {
        rule: Rule::Appositives,
        extent: appositive.extent(),
        cut: Cut::Aside { host, aside: appositive },
        confidence: appositive.confidence(),
        sentences,
    })
}

/// "A keen sailor, Ann bought a boat."
pub(super) fn propose_opening<'d>(description: Word<'d>, context: &Context) -> Option<Plan<'d>> {
    let (draft, main) = (description.draft, description.draft.root());
    let first = description.first_word();
    if first.at > 0 || !first.is("a an") || description.class() != NounClass::Person {
        return None;
    }
    // With no comma after it, a name that was parsed as the appositive is the real subject.
    let host = match description.relation {
        Relation::Nsubj | Relation::NsubjPass => description.child(Relation::Appos)?,
        Relation::Advcl | Relation::Appos | Relation::Dislocated | Relation::OblUnmarked => {
            main.subject()?
        }
        _ => return None,
    };
    let phrase = noun_phrase(host);
    let extent = 0..host.opener().filter(|mark| mark.is(","))?.at;
    let is_one_person =
        host.is_definite() && host.can_act() && host.number() == Number::Singular && !host.is("i");
    let is_plain =
        description.upos == Upos::Noun && !description.is_predicate() && !has_duration(description);
    let is_whole = description.extent().end >= extent.end && !draft.get(phrase.end)?.is_separator();
    if !is_one_person || !is_plain || !is_whole {
        return None;
    }
    let sentences = Reference::to(host, Bare::Kind).map(|again| {
        let (mut first, mut second) = (Build::new(draft), Build::new(draft));
        Reference::whole(host).write_as(&mut first, Relation::Nsubj, description);
        first
            .insert(tense(host, description, context).be(Number::Singular), Relation::Cop)
            .copy(extent.clone());
        again.write_as(&mut second, Relation::Nsubj, main);
        vec![first.finish(description), second.copy(phrase.end..draft.len()).finish(main)]
    });
    Some(Plan {
        rule: Rule::Appositives,
        extent,
        cut: Cut::Aside { host, aside: description },
        confidence: host.confidence(),
        sentences,
    })
}

/// "It has two forms: A and B" becomes "It has two forms. These are A and B."
pub(super) fn propose_list<'d>(first: Word<'d>, _: &Context) -> Option<Plan<'d>> {
    let host = first.parent().filter(|host| host.at < first.at && host.is_noun())?;
    let colon = first.opener().filter(|mark| mark.is(":") || mark.is_dash())?;
    let (draft, extent) = (first.draft, first.extent());
    let is_list =
        first.relation == Relation::Appos && first.is_noun() && first.has_child(Relation::Conj);
    if !is_list || extent.end != draft.len() || host.number() != Number::Plural {
        return None;
    }
    let sentences = || {
        refuse(draft.word_count() < 20 || draft.count(0..colon.at) < 5, Reason::Choppy)?;
        let announces =
            draft.within(0..colon.at).any(|word| word.is("following follows these including such"));
        let is_plain = first.first_word().upos != Upos::Adv
            && !first.has_child(Relation::Case)
            && !first.is_predicate();
        refuse(first.phrase().any(|word| word.is(";")), Reason::Choppy)?;
        refuse(
            announces || !is_plain || host.is_root() || host.has_child(Relation::Conj),
            Reason::UnclearRelation,
        )?;
        // With no count or "the", the list may give only examples.
        let is_counted =
            host.has_child(Relation::Nummod) || host.has_word(Relation::Amod, "several");
        refuse(!is_counted && !host.is_definite(), Reason::UnclearRelation)?;
        let clause = host.lineage().find(|own| own.finite_verb().is_some()).unwrap_or(draft.root());
        Ok(vec![draft.up_to(colon.at), pointing_back(first, Number::Plural, clause.tense())])
    };
    Some(Plan {
        rule: Rule::Appositives,
        extent: first.extent(),
        cut: Cut::Aside { host, aside: first },
        confidence: first.confidence(),
        sentences: sentences(),
    })
}

/// "This is" or "These are", and then the phrase.
pub(super) fn pointing_back(phrase: Word, number: Number, tense: Tense) -> Draft {
    let mut build = Build::new(phrase.draft);
    Reference::demonstrative(number).write_as(&mut build, Relation::Nsubj, phrase);
    build.insert(tense.be(number), Relation::Cop);
    build.copy(phrase.extent()).finish(phrase)
}

fn check(host: Word, aside: &Aside) -> Result<(), Reason> {
    let appositive = aside.head;
    let is_item = |word: Word| word.relation == Relation::Conj && !word.is_predicate();
    let goes_on = host.children().any(|child| child.at > appositive.at && is_item(child));
    // A singular verb after "Ann, chair of A, and head of B," shows that it is one person.
    let is_one_subject =
        host.is_subject() && host.parent().and_then(Word::agreement) == Some(Number::Singular);
    let has_items =
        !is_one_subject && appositive.children().any(|c| is_item(c) && c.opener().is_some());
    let has_more = host.children().any(|c| {
        c != appositive
            && c.relation == Relation::Appos
            && c.opener().is_some_and(|mark| mark.is(","))
    });
    let is_inside_list = is_item(host) && !host.has_child(Relation::Cc);
    refuse(goes_on || has_items || has_more || is_inside_list, Reason::MayBeList)?;
    let is_example = appositive.children_before().any(|child| {
        matches!(child.relation.universal(), "cc" | "case" | "obl" | "mark")
            || child.relation == Relation::Advmod && !child.is("then now also once formerly")
    });
    refuse(is_example || appositive.is_quantified(), Reason::UnclearRelation)?;
    let is_two_roles = appositive.has_child(Relation::Conj) && host.number() == Number::Singular;
    let is_group = appositive.class() == NounClass::Group && appositive.is_indefinite();
    let agrees = host.number() == appositive.number() || is_two_roles || is_group;
    refuse(!agrees || host.class() == NounClass::Time, Reason::UnclearHost)?;
    // In "the head of Acme, a bank", the nearer noun has as good a claim.
    let nearer =
        aside.anchor().into_iter().flat_map(Word::lineage).take_while(|&word| word != host);
    let is_own = |word: Word| word.at > host.at && word.lineage().any(|own| own == host);
    let is_part_of_name = |word: Word| {
        host.is_name()
            && word.upos == Upos::Propn
            && (!host.has_child(Relation::Flat) || appositive.class() == NounClass::Person)
            || matches!(word.relation, Relation::Flat | Relation::Nummod | Relation::Conj)
    };
    let is_told_apart = host.class() == NounClass::Person
        && appositive.has_child(Relation::Flat)
        && appositive.is_name();
    let is_clear = nearer
        .into_iter()
        .all(|word| is_own(word) && (is_part_of_name(word) || is_told_apart || !word.is_noun()));
    refuse(!is_clear || host.is_root() && !aside.is_final(), Reason::UnclearHost)
}

/// "Ann Lee, a nurse".
fn describe(host: Word, aside: &Aside, context: &Context) -> Result<Vec<Draft>, Reason> {
    let appositive = aside.head;
    let is_role = appositive.class() == NounClass::Person
        && appositive.word_count() > 2
        && !appositive.has_word(Relation::Amod, "former leading longtime veteran");
    let is_determined = appositive.is_indefinite()
        || appositive.is("one")
        || appositive.is_definite() && !appositive.is_name()
        || appositive.number() == Number::Plural
            && host.number() == Number::Plural
            && appositive.word_count() > 3
        || host.is_name() && appositive.has_child(Relation::AclRelcl);
    refuse(!is_determined && !is_role, Reason::MayBeList)?;
    refuse(has_duration(appositive), Reason::UnclearTense)?;
    // ", a move that angered many" sums up the clause, not the noun before it.
    refuse(!host.is_subject() && appositive.lemma_is(SUMMARIES), Reason::UnclearHost)?;
    let is_plain_term = !host.has_child(Relation::Amod)
        && host.at + 2 == aside.words.start
        && appositive.is_indefinite()
        && !host.draft.root().is_past()
        && !host.can_act();
    refuse(!host.is_name() && host.is_indefinite() && !is_plain_term, Reason::UnclearRelation)?;
    // "The hall, its roof leaking" and "the winner of a prize" with no "the" make no predicates.
    let is_absolute = appositive.has_word(Relation::NmodPoss, "its his her their")
        && appositive.children_after().any(|own| own.relation == Relation::Acl)
        && appositive.class() != NounClass::Person;
    let is_office = listed(OFFICES, appositive.lower.rsplit('-').next().unwrap_or_default());
    let is_named = appositive.is_capitalised() || appositive.has_name();
    let lacks_article = !is_determined
        && (appositive.has_child(Relation::Amod) && !appositive.has_child(Relation::Nmod)
            || !is_office && !is_named);
    refuse(is_absolute || lacks_article, Reason::Incomplete)?;
    // After the verb, it may sum up the clause, unless it defines a term or names a like thing.
    let is_term = !host.is_definite() && appositive.is_indefinite();
    let is_alike = host.class() == appositive.class()
        && host.class() != NounClass::Thing
        && host.class() != NounClass::Place;
    // But "the desk, the key left in the lock" describes a scene.
    let explains = |own: Word| {
        own.relation == Relation::AclRelcl
            || own.relation == Relation::Acl && !appositive.has_word(Relation::Det, "the")
    };
    let is_explained = appositive.children_after().any(explains);
    let is_loose = !host.is_subject() && !host.is_name() && !is_term && !is_alike && !is_explained
        || appositive.first_word().is("a an the") && appositive.first_word().is_capitalised();
    refuse(is_loose, Reason::UnclearHost)?;
    refuse(appositive.word_count() < 3 && !host.is_subject(), Reason::Choppy)?;
    // "The Philippines" is as singular as the writer's own verb makes it.
    let agreed = host
        .parent()
        .filter(|_| host.is_subject() && host.is_name())
        .and_then(Word::agreement)
        .filter(|&number| number == Number::Singular);
    let be = tense(host, appositive, context).be(agreed.unwrap_or(host.number()));
    aside.about(host, Bare::Kind, context, |subject| {
        let mut build = Build::new(host.draft);
        subject.write_as(&mut build, Relation::Nsubj, appositive);
        Ok(build.insert(be, Relation::Cop).copy(aside.words.clone()).finish(appositive))
    })
}

/// "The chief nurse, Ann Lee": the name takes the description's place.
fn name(host: Word, aside: &Aside, context: &Context) -> Result<Vec<Draft>, Reason> {
    let (name, draft) = (aside.head, host.draft);
    let (description, removal) = (noun_phrase(host), aside.removal()?);
    // "She had a governess, Ann Lee" is about having one.
    refuse(host.is_indefinite() && !host.is_subject(), Reason::UnclearRelation)?;
    refuse(description.end != removal.start || host.is_predicate(), Reason::UnclearHost)?;
    refuse(
        draft.count(description.clone()) < 4 - usize::from(host.is_subject())
            || name.word_count() > 5,
        Reason::Choppy,
    )?;
    let is_determined = host.is_definite() || host.is_indefinite();
    let is_other = host.children_before().any(|word| word.is("another other such even only"));
    refuse(!is_determined || is_other || host.has_child(Relation::Conj), Reason::UnclearRelation)?;
    // A place after a noun says where it is: "the clinic in the valley, Ohio".
    let ends_in_name = aside.anchor().is_some_and(|word| word.upos == Upos::Propn);
    let is_person = host.class() == NounClass::Person;
    refuse(ends_in_name && !(is_person && name.has_child(Relation::Flat)), Reason::UnclearHost)?;
    refuse(!is_person && !host.is_subject(), Reason::Choppy)?;

    let mut identity = Build::new(draft);
    identity.copy(aside.words.clone()).attach(name, host, Relation::Nsubj);
    identity.insert(tense(name, host, context).be(host.number()), Relation::Cop);
    let identity = identity.copy(description.clone()).finish(host);
    let mut main = Build::new(draft);
    let opens_sentence = description.start == 0 && host.is_subject();
    let pronoun =
        Reference::to_person(host, description.clone(), context).filter(|_| opens_sentence);
    let again = pronoun.unwrap_or(Reference::Words {
        determiner: None,
        words: aside.words.clone(),
        head: name,
    });
    let own = again.write(main.copy(0..description.start));
    let main = main.copy(removal.end..draft.len()).replace(host, own).finish(draft.root());
    Ok(if opens_sentence { vec![identity, main] } else { vec![main, identity] })
}

/// A description holds now, unless it is of someone or something in a story of the past.
fn tense(named: Word, description: Word, context: &Context) -> Tense {
    const LASTING: &str = "capital city country disease district island lake mountain part province region \
        river state suburb term town village volcano word";
    let draft = named.draft;
    let clause = named.lineage().find(|word| word.finite_verb().is_some()).unwrap_or(draft.root());
    let has_adverb =
        |list| draft.within(description.extent().start..description.at).any(|word| word.is(list));
    // A body that was there in living memory most likely still is.
    let is_recent = |word: Word| word.is_year() && *word.form >= *"1975";
    let is_body = description.class() == NounClass::Group
        || description.lemma_is("institute magazine newspaper tank");
    let is_over = description.phrase().any(|word| word.penn == Penn::Vbd);
    let is_lasting = description.lemma_is(LASTING)
        || is_body
            && !is_over
            && (draft.words().any(is_recent) || !draft.words().any(Word::is_year));
    let is_dead = named.has_word(Relation::Amod, "late dead")
        || description.class() == NounClass::Person
            && (draft.root().subject().is_some_and(|own| own.is("inquest"))
                || named.is_subject()
                    && named
                        .parent()
                        .is_some_and(|verb| verb.children_after().any(|own| own.is("dead"))))
        || named.is_subject() && named.parent().is_some_and(|verb| verb.is("died killed murdered"));
    let is_history = context.is_narrative && !is_quoted_source(named)
        || draft.root().has_word(Relation::Advmod, "later")
        || draft.root().lemma_is("live marry own rule")
        || description.phrase().any(|word| word.penn == Penn::Vbd)
            && !draft.root().lemma_is(SPEECH)
        || draft.words().any(|word| word.is_year() || word.is("died born"))
            && !draft.root().lemma_is(SPEECH);
    let looks_ahead = (context.is_narrative || draft.root().has_word(Relation::Advmod, "later"))
        && draft.root().modal().is_some_and(|modal| modal.is("would could"));
    // Someone who "is known to have written" is no longer there to ask.
    let is_remembered = clause.is("known reputed remembered credited")
        && description.class() == NounClass::Person
        && clause.children_after().any(|own| own.has_word(Relation::Aux, "have"));
    let is_past_role = (draft.root().is_past() && clause.is_past() || looks_ahead)
        && is_history
        && !is_lasting
        && !description.phrase().any(|word| matches!(word.penn, Penn::Vbz | Penn::Vbp))
        && !has_adverb("now current");
    let is_dated = description.phrase().next_back().is_some_and(|own| {
        own.is("time")
            && own.has_word(Relation::Case, "at")
            && own.has_word(Relation::Det, "the that")
    });
    let is_past = is_past_role
        || is_dated
        || is_dead
        || is_remembered
        || has_adverb("then once formerly late");
    if is_past { Tense::Past } else { Tense::Present }
}

/// Whether someone is named only as the source of a report, and so still holds their post.
fn is_quoted_source(named: Word) -> bool {
    let speaks = named.has_child(Relation::Flat)
        && named
            .lineage()
            .find(|own| own.is_predicate())
            .is_some_and(|verb| verb.is("said told added tweeted warned explained"));
    speaks || named.lineage().any(|own| own.has_word(Relation::Case, "according"))
}

/// "A member since May" would need "has been".
fn has_duration(description: Word) -> bool {
    description.children_after().any(|own| {
        own.class() == NounClass::Time && own.has_word(Relation::Case, "for")
            || own.has_word(Relation::Case, "since")
            || own.first_word().is("all")
    })
}
