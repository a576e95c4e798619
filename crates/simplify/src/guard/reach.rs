//! Checks where a parse cannot be trusted to show how far a clause or a closing phrase reaches.

use plainly_text::{Penn, Relation, Upos};

use super::coordination::Pair;
use super::scope::open_clauses;
use crate::draft::Word;
use crate::lexicon::{NounClass, PROVISOS, SPEECH, SUMMARIES};
use crate::plan::Link;
use crate::reason::{Reason, refuse};

/// How sure the parser must be that an open clause ends at the join: where grammar or a comma
/// agrees, where the clause is a condition, and where nothing but the parser says so.
const SUPPORTED: f32 = 0.9;
const AFTER_CONDITION: f32 = 0.98;
const UNSUPPORTED: f32 = 0.995;
/// What "on" turns into a condition.
const OCCASIONS: &str = "arrival completion condition default demand expiry notice payment \
    production receipt request term termination";

impl Pair<'_> {
    /// The second conjunct might continue a clause that ends the first.
    pub fn check_open_clauses(self) -> Result<(), Reason> {
        let Self { first, second, link } = self;
        let same_speaker =
            second.subject().is_none_or(|own| own.has("PronType=Prs") || own.is_name());
        let is_parallel = second.lemma_is(SPEECH) && same_speaker
            || second.is_introduced_by("that") && !first.is_root();
        let is_alike = |own: Word| {
            own.penn == second.penn
                && own.has_child(Relation::AuxPass) == second.has_child(Relation::AuxPass)
        };
        for clause in open_clauses(first, second.extent().start) {
            refuse(
                self.shares_subject() && is_alike(clause) && !is_alike(first),
                Reason::UnclearReach,
            )?;
            if clause.relation == Relation::Ccomp {
                refuse(
                    !is_parallel && link != Link::Pause && !self.ends_report(clause),
                    Reason::Reported,
                )?;
                refuse(link == Link::Pause && self.goes_on_claiming(clause), Reason::Reported)?;
            } else if clause.is_condition() {
                // In "Call us if it itches, and stop the cream", the condition covers both.
                let foretells = |own: Word| own.modal().is_some_and(|modal| modal.is("will 'll"));
                let may_cover = self.shares_subject()
                    || foretells(first) && foretells(second)
                    || second.confidence() < AFTER_CONDITION;
                refuse(
                    !self.has_punctuation()
                        || link == Link::And && may_cover
                        || link == Link::Splice,
                    Reason::Condition,
                )?;
            } else {
                refuse(!is_parallel && !self.ends_clause(clause), Reason::UnclearReach)?;
            }
        }
        Ok(())
    }

    /// Words and beliefs run on past a comma and a conjunction; findings seldom do.
    fn ends_report(self, clause: Word) -> bool {
        let is_opinion = |verb: Word| {
            verb.lemma_is(SPEECH) || verb.lemma_is("believe fear hope dream deny doubt")
        };
        let is_question = clause.first_word().is("how what which why") && self.shares_subject();
        (self.has_punctuation() || is_question)
            && self.second.head_confidence > SUPPORTED
            && (self.shares_subject() || !clause.parent().is_some_and(is_opinion))
    }

    /// "The firm said that it was over; the water was safe" gives the firm's word for both.
    fn goes_on_claiming(self, clause: Word) -> bool {
        let is_narrator = |own: Word| own.subject().is_some_and(|word| word.is("i we"));
        clause.parent().is_some_and(|verb| {
            verb.lemma_is("allege argue assert believe claim insist maintain report say state")
                && !is_narrator(verb)
                && !is_narrator(self.second)
                && !self.second.has_word(Relation::Advmod, "however")
        })
    }

    fn ends_clause(self, clause: Word) -> bool {
        let second = self.second;
        // In "We accept letters that are signed and confirm the date", the letters confirm it.
        let fits_its_noun = self.shares_subject()
            && clause.relation == Relation::AclRelcl
            && clause.subject().is_some_and(|own| own.is("that which who"))
            && second.finite_verb().is_some_and(|verb| {
                matches!(verb.penn, Penn::Vbp | Penn::Vbz)
                    || verb.penn == Penn::Vbd && !self.first.is_past()
            })
            && clause.agrees_with(second);
        if fits_its_noun {
            return self.has_punctuation();
        }
        let could_continue = !self.shares_subject()
            || clause.tense() == second.tense() && clause.agrees_with(second);
        self.has_punctuation()
            || second.confidence() > if could_continue { UNSUPPORTED } else { SUPPORTED }
    }

    /// A phrase that ends the last conjunct might limit the first one too.
    pub fn check_closing_phrases(self) -> Result<(), Reason> {
        let Self { first, second, link } = self;
        if link != Link::And {
            return Ok(());
        }
        let last = first.conjuncts().last().filter(|last| last.at > second.at).unwrap_or(second);
        let is_proviso = |word: Word| {
            word.is(PROVISOS) && word.before(|mark| mark.is_separator() || mark.is("but"))
        };
        refuse(
            first.draft.within(last.at..first.draft.len()).any(is_proviso),
            Reason::SharedModifier,
        )?;
        refuse(!self.has_punctuation() && self.closes_with_upshot(), Reason::SharedModifier)?;
        refuse(self.closes_with_occasion(), Reason::SharedModifier)?;
        let compares = |word: Word| word.is("compared versus") && word.bracket_depth() == 0;
        let comparison = first.draft.words().find(|&word| compares(word));
        refuse(
            self.shares_subject() && comparison.is_some_and(|word| word.at > second.at),
            Reason::SharedModifier,
        )?;
        let has_own_condition = first.children().any(Word::is_condition);
        for phrase in last.children_after() {
            refuse(self.shares_subject() && self.may_limit_both(phrase), Reason::SharedModifier)?;
            let is_afterthought = phrase.opener().is_some()
                && phrase.is_introduced_by("if unless provided until except");
            let is_near = self.shares_subject() || !self.has_punctuation() || is_afterthought;
            let is_story = first.is_past() && phrase.is_introduced_by("until till lest before");
            refuse(
                phrase.is_condition() && !has_own_condition && is_near && !is_story,
                Reason::Condition,
            )?;
        }
        Ok(())
    }

    /// "Stop the tablets and ring us at the first sign of a rash" says when to do both.
    fn closes_with_occasion(self) -> bool {
        let Self { first, second, .. } = self;
        let is_rule = first.is_imperative()
            || first.modal().is_some_and(|modal| modal.is("can may must shall should will 'll"))
            || first.relation == Relation::Xcomp
                && first.parent().is_some_and(|own| !own.is_past());
        let is_bound = self.shares_subject() || !self.has_punctuation();
        let is_aside = |own: Word| own.relation.universal() == "acl" && own.opener().is_some();
        let reaches = |word: Word| {
            (is_bound || word.before(|mark| mark.is(","))) && !word.lineage().any(is_aside)
        };
        let draft = first.draft;
        is_rule
            && !second.is_negated()
            && !draft.within(0..second.extent().start).any(opens_occasion)
            && draft
                .within(second.at..draft.len())
                .any(|word| opens_occasion(word) && reaches(word))
    }

    /// In "A and B, which is why C", the comma binds A to B, and C follows from both.
    fn closes_with_upshot(self) -> bool {
        let draft = self.second.draft;
        let is_upshot = |word: Word| {
            let has_next = |list| word.after(|next| next.is(list));
            let is_about_act = |own: Word| {
                own.is("which")
                    && own.lineage().any(|clause| clause.relation == Relation::AdvclRelcl)
            };
            word.is("so due owing thanks")
                || is_about_act(word)
                    && (has_next("would") || word.parent().is_some_and(|own| own.is("why")))
                || word.is("for") && has_next("which")
                || word.is("both each neither") && has_next("of")
                || word.is("a an") && word.parent().is_some_and(|noun| noun.lemma_is(SUMMARIES))
        };
        let mut rest = draft.within(self.second.at..draft.len());
        rest.any(|word| {
            let is_aim = word.is("order sake")
                && word.relation != Relation::Obj
                && self.shares_subject()
                && word.after(|next| next.is("to of"));
            is_aim || word.before(|mark| mark.is(",")) && is_upshot(word)
        })
    }

    fn may_limit_both(self, phrase: Word) -> bool {
        let Self { first, second, .. } = self;
        let shares_tense = second.finite_verb().is_none();
        let is_afterthought = matches!(phrase.relation, Relation::Obl | Relation::Advcl)
            && phrase.opener().is_some_and(|mark| mark.is(","))
            && phrase.first_word().upos == Upos::Adv;
        if is_afterthought
            || shares_tense
                && (phrase.is_introduced_by("before after until")
                    || phrase.relation == Relation::Advcl && phrase.is_introduced_by("to in"))
        {
            return true;
        }
        let is_limit = match phrase.relation {
            Relation::Advcl => {
                first.relation == Relation::Xcomp
                    || first.is_imperative() && phrase.is_introduced_by("to in")
            }
            Relation::Obl => phrase.opener().is_some_and(|mark| mark.is(",")),
            _ => false,
        } || phrase
            .has_word(Relation::Case, "within without except upon before until")
            || phrase.is("subject pursuant");
        // A right or duty may be limited by a phrase that comes only after its last verb.
        let is_adjunct = |own: Word| matches!(own.relation, Relation::Obl | Relation::Advcl);
        let is_provision =
            shares_tense && first.modal().is_some_and(|modal| modal.is("may shall must should"));
        let is_weighty = phrase.word_count() > 6 || !first.children_after().any(is_adjunct);
        !first.is_past() && (is_limit || is_provision && is_adjunct(phrase) && is_weighty)
    }
}

/// A preposition that says when, in what case or on what terms a rule applies.
fn opens_occasion(word: Word) -> bool {
    let is_preposition = matches!(word.relation, Relation::Case | Relation::Mark);
    let Some(head) = word.parent().filter(|_| is_preposition && word.bracket_depth() == 0) else {
        return false;
    };
    let is_time = head.class() == NounClass::Time || head.lemma_is("end sign start");
    match &*word.lower {
        "after" | "during" | "following" | "pending" | "upon" => true,
        "on" => is_time || head.penn == Penn::Vbg || head.lemma_is(OCCASIONS),
        "at" | "from" => is_time || head.lemma_is("cost expense risk"),
        "between" => is_time || head.upos == Upos::Num,
        "in" => head.lemma_is("absence case circumstance emergency event exchange return"),
        "for" => head.lemma_is("breach failure"),
        _ => false,
    }
}
