//! The default engine: applies the first plan that the guard passes, then tries again on each part.

use std::cmp::Reverse;

use plainly_text::{BlockKind, Declined, Document, Edit, Prose, Rule, Sentence, word_count};

use crate::context::{Context, Next, contexts};
use crate::draft::{Draft, Source};
use crate::guard::{self, Surroundings};
use crate::language::is_english;
use crate::plan::{Cut, Plan};
use crate::realise::realise;
use crate::reason::Reason;
use crate::rules::RULES;
use crate::{Engine, Outcome, Settings};

/// A longer sentence is parsed in parts, so nothing is known about what covers what.
const MOST_TOKENS: usize = 160;
const MOST_REWRITES: usize = 24;

/// Rules over dependency trees, behind the guard.
pub struct DefaultEngine;

impl Engine for DefaultEngine {
    fn needs_tree(&self, sentence: &Sentence, settings: &Settings) -> bool {
        !settings.rules.is_empty() && sentence.tokens.len() <= MOST_TOKENS
    }
    fn simplify(&self, prose: &Prose, document: &Document, settings: &Settings) -> Vec<Outcome> {
        let contexts = contexts(prose, &document.sentences);
        let sentences = document.sentences.iter().zip(&contexts);
        sentences.map(|(sentence, context)| simplify(prose, sentence, context, settings)).collect()
    }
}

fn simplify(prose: &Prose, sentence: &Sentence, context: &Context, settings: &Settings) -> Outcome {
    let text = prose.text.as_str();
    let Some(&first_rule) = settings.rules.first() else { return Outcome::default() };
    if prose.blocks[sentence.block].kind == BlockKind::Heading
        || prose.is_protected(sentence.span)
        || word_count(sentence.span.of(text)) <= settings.longer_than
        || !is_english(text, sentence)
    {
        return Outcome::default();
    }
    if sentence.tokens.len() > MOST_TOKENS {
        let reason = Reason::TooLong.message();
        let declined = vec![Declined { rule: first_rule, span: sentence.span, reason }];
        return Outcome { edit: None, declined };
    }
    let rewrite = |source: &Source| {
        let mut run = Run { context, settings, declined: Vec::new(), applied: Vec::new() };
        let surroundings = Surroundings {
            is_question: source.is_question(),
            continues_stem: context.continues_stem,
            has_fixed_end: source.has_fixed_end(),
            next: context.next,
        };
        let drafts = run.expand(source.body.clone(), surroundings);
        let edit = run.applied.first().map(|&rule| Edit {
            rule: Some(rule),
            span: sentence.span,
            outputs: realise(text, source, &drafts),
            depends_on: Vec::new(),
        });
        run.declined.sort_by_key(|declined| (declined.span, declined.rule));
        run.declined.dedup();
        Outcome { edit, declined: run.declined }
    };
    let source = Source::new(text, sentence, context);
    let quotation = settings.in_quotes.then(|| source.inside_quotation()).flatten();
    match (quotation.as_ref().map(rewrite), rewrite(&source)) {
        (Some(inside), outside) if inside.edit.is_some() || outside.edit.is_none() => inside,
        (_, outside) => outside,
    }
}

/// The work on one source sentence.
struct Run<'a> {
    context: &'a Context,
    settings: &'a Settings,
    applied: Vec<Rule>,
    declined: Vec<Declined>,
}

impl Run<'_> {
    fn expand(&mut self, draft: Draft, surroundings: Surroundings) -> Vec<Draft> {
        let Some(parts) = self.split(&draft, surroundings) else { return vec![draft] };
        // Last to first, since each part must know how the next one finally begins.
        let mut done: Vec<Draft> = Vec::new();
        for part in parts.into_iter().rev() {
            let own = match done.first() {
                Some(next) => {
                    Surroundings { next: leaning(next), has_fixed_end: false, ..surroundings }
                }
                None => surroundings,
            };
            done.splice(0..0, self.expand(part, own));
        }
        done
    }

    /// The parts from the first plan that passes. Refusals count only if none does, as the parts
    /// are tried again.
    fn split(&mut self, draft: &Draft, surroundings: Surroundings) -> Option<Vec<Draft>> {
        if self.applied.len() >= MOST_REWRITES {
            return None;
        }
        let mut declined = Vec::new();
        for plan in self.plans(draft) {
            let (rule, span) = (plan.rule, draft.source_span(plan.extent.clone()));
            match guard::judge(draft, plan, surroundings) {
                Ok(mut parts) => {
                    for part in parts.iter_mut().filter(|part| !part.rules.contains(&rule)) {
                        part.rules.push(rule);
                    }
                    self.applied.push(rule);
                    return Some(parts);
                }
                Err(reason) => {
                    let reason = reason.message();
                    declined.extend(span.map(|span| Declined { rule, span, reason }));
                }
            }
        }
        self.declined.extend(declined);
        None
    }

    /// Whole clauses part first. Asides go from the right, so that they end up in source order.
    fn plans<'d>(&self, draft: &'d Draft) -> Vec<Plan<'d>> {
        let rules = RULES.iter().filter(|(rule, _)| self.settings.rules.contains(rule));
        let mut plans: Vec<Plan> = rules
            .flat_map(|(_, propose)| draft.words().filter_map(|word| propose(word, self.context)))
            .collect();
        plans.sort_by_key(|plan| match (plan.cut, plan.rule) {
            (Cut::Coordination { .. }, _) | (_, Rule::Adverbials) => (0, Reverse(0), 0),
            (Cut::Voice { .. }, _) => (2, Reverse(0), 0),
            _ => (1, Reverse(plan.extent.end), plan.extent.start),
        });
        plans
    }
}

fn leaning(next: &Draft) -> Next {
    let subject = next.root().subject();
    Next::of(&next.nodes()[0].lower, subject.as_ref().map_or("", |subject| &subject.lower))
}
