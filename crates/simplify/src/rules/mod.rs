//! The rules. Each looks at one word, and proposes a plan if its pattern starts there.

mod adverbials;
mod afterthoughts;
mod appositives;
mod aside;
mod circumstances;
mod clauses;
mod coordination;
mod examples;
mod finite;
pub(crate) mod fronted;
mod gap;
mod objects;
mod parentheses;
mod participles;
pub(crate) mod passives;
mod predicates;
mod relatives;
mod restrictives;
mod summaries;
mod tails;

use plainly_text::Rule;

use crate::context::Context;
use crate::draft::Word;
use crate::plan::Plan;

/// The shortest sentence that gains by a split which adds words, or which cuts where the writer put
/// no mark or joining word.
pub(crate) const LONG_SENTENCE: usize = 21;

type Propose = for<'d> fn(Word<'d>, &Context) -> Option<Plan<'d>>;

/// Among plans that cut between whole clauses, an earlier rule here goes first.
pub(crate) const RULES: &[(Rule, Propose)] = &[
    (Rule::Clauses, clauses::propose),
    (Rule::Adverbials, adverbials::propose),
    (Rule::Adverbials, circumstances::propose),
    (Rule::Adverbials, afterthoughts::propose),
    (Rule::Predicates, predicates::propose),
    (Rule::Relatives, relatives::propose),
    (Rule::Relatives, restrictives::propose_relative),
    (Rule::Appositives, appositives::propose),
    (Rule::Appositives, appositives::propose_opening),
    (Rule::Appositives, appositives::propose_list),
    (Rule::Appositives, summaries::propose),
    (Rule::Appositives, examples::propose_such_as),
    (Rule::Participles, tails::propose),
    (Rule::Participles, examples::propose),
    (Rule::Participles, participles::propose),
    (Rule::Participles, restrictives::propose_participle),
    (Rule::Parentheses, parentheses::propose),
    (Rule::Predicates, objects::propose),
    (Rule::Passives, passives::propose),
];
