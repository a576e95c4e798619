//! The default engine: applies the first plan that the guard passes, then tries again on each part.

use std::cmp::Reverse;

use plainly_models::Evidence;
use plainly_text::{
    BlockKind, Declined, Document, Edit, Output, Prose, Relation, Rule, Sentence, listed,
    word_count,
};

use rayon::prelude::*;

use crate::context::{Context, Leaning, Next, contexts};
use crate::draft::{Draft, Source};
use crate::guard::{self, Surroundings};
use crate::language::is_english;
use crate::lists::Lists;
use crate::plan::{Cut, Plan};
use crate::realise::realise;
use crate::reason::Reason;
use crate::rules::RULES;
use crate::{Engine, Hazard, Outcome, Risk, Settings, Step, screen};

/// A longer sentence is parsed in parts, so nothing is known about what covers what.
pub const MOST_TOKENS: usize = 160;
/// A word and its stop cannot be split, and tell their neighbours nothing.
const FEWEST_TOKENS: usize = 3;
const MOST_REWRITES: usize = 24;
const LONG_SENTENCE: usize = 25;
/// As a power, it turns a risk of 0.2 into 0.16, and leaves 1 as it is.
const SHORT_PART_CAUTION: f32 = 1.15;

/// Rules over dependency trees, behind the guard.
pub struct DefaultEngine;

impl Engine for DefaultEngine {
    fn trees_needed(
        &self,
        prose: &Prose,
        sentences: &[Sentence],
        settings: &Settings,
    ) -> Vec<bool> {
        screen::trees_needed(prose, sentences, settings)
    }

    fn simplify(&self, prose: &Prose, document: &Document, settings: &Settings) -> Vec<Outcome> {
        let contexts = contexts(prose, &document.sentences);
        let sentences = document.sentences.par_iter().zip(&contexts);
        sentences
            .map(|(sentence, context)| simplify(prose, sentence, context, settings, None))
            .collect()
    }
}

/// Adds each step that it takes to `steps`, if that is given.
pub(crate) fn simplify(
    prose: &Prose,
    sentence: &Sentence,
    context: &Context,
    settings: &Settings,
    mut steps: Option<&mut Vec<Step>>,
) -> Outcome {
    let text = prose.text.as_str();
    let Some(&first_rule) = settings.rules.first() else { return Outcome::default() };
    let lists = Lists::new(prose, sentence, context, settings);
    if prose.blocks[sentence.block].kind == BlockKind::Heading {
        return lists.in_heading(text, sentence);
    }
    if sentence.tokens.len() < FEWEST_TOKENS
        || prose.is_protected(sentence.span)
        || word_count(sentence.span.of(text)) <= settings.longer_than
        || !is_english(text, sentence)
    {
        return Outcome::default();
    }
    if sentence.tokens.len() > MOST_TOKENS {
        let reason = Reason::TooLong.message();
        let declined = vec![Declined { rule: first_rule, span: sentence.span, reason }];
        return Outcome { declined, ..Outcome::default() };
    }
    if !sentence.is_parsed() {
        return Outcome::default();
    }
    let mut attempt = |source: &Source, takes_risks: bool| {
        let mut run = Run {
            context,
            source,
            lists: &lists,
            settings,
            takes_risks,
            declined: Vec::new(),
            applied: Vec::new(),
            hazards: Vec::new(),
            taken: steps.is_some().then(Vec::new),
        };
        let surroundings = Surroundings {
            is_question: source.is_question(),
            continues_stem: context.continues_stem,
            has_fixed_end: source.has_fixed_end(),
            next: context.next,
        };
        let mut body = source.body.clone();
        body.stands_alone = settings.stands_alone;
        let mut drafts = run.expand(body, surroundings);
        if let Some((steps, taken)) = steps.as_mut().zip(run.taken.take()) {
            let written = |drafts: &[Draft]| {
                realise(text, source, drafts).iter().map(Output::text).collect::<Vec<_>>().join(" ")
            };
            steps.extend(taken.into_iter().map(|(draft, parts, evidence)| Step {
                span: sentence.span,
                before: written(&[draft]),
                after: written(&parts),
                evidence,
            }));
        }
        run.applied.extend(lists.set_out(source, &mut drafts, &mut run.declined));
        let edit = run.applied.first().map(|&rule| Edit {
            rule: Some(rule),
            span: sentence.span,
            outputs: lists.lay_out(realise(text, source, &drafts)),
            depends_on: Vec::new(),
        });
        run.declined.sort_by_key(|declined| (declined.span, declined.rule));
        run.declined.dedup();
        Risk { outcome: Outcome { edit, declined: run.declined, risk: None }, hazards: run.hazards }
    };
    let mut rewrite = |source: &Source| match attempt(source, true) {
        bold if bold.hazards.is_empty() => bold.outcome,
        bold => Outcome { risk: Some(Box::new(bold)), ..attempt(source, false).outcome },
    };
    let source = Source::new(text, sentence, context);
    let quotation = settings.in_quotes.then(|| source.inside_quotation()).flatten();
    match (quotation.as_ref().map(&mut rewrite), rewrite(&source)) {
        (Some(inside), outside) if inside.edit.is_some() || outside.edit.is_none() => inside,
        (_, outside) => outside,
    }
}

/// The work on one source sentence.
struct Run<'a> {
    context: &'a Context,
    source: &'a Source,
    lists: &'a Lists<'a>,
    settings: &'a Settings,
    /// Whether a split may capture a pronoun, which is then noted as a hazard.
    takes_risks: bool,
    hazards: Vec<Hazard>,
    applied: Vec<Rule>,
    /// For training: each draft that was split, its parts, and what the guard knew.
    taken: Option<Vec<(Draft, Vec<Draft>, Evidence)>>,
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
            let most_risk = self.most_risk(draft);
            let judged = guard::judge(draft, &plan, surroundings, most_risk).and_then(
                |(parts, evidence)| {
                    let parts = self.weigh_pronoun(draft, plan.cut, parts, surroundings.next)?;
                    if let Some(taken) = &mut self.taken {
                        taken.push((draft.clone(), parts.clone(), evidence));
                    }
                    Ok(parts)
                },
            );
            match judged {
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

    /// A part that is short already gains less from a split, and so may risk less.
    fn most_risk(&self, draft: &Draft) -> f32 {
        let most = self.settings.most_risk as f32 / 1e6;
        let is_short_part = !draft.rules.is_empty() && draft.word_count() <= LONG_SENTENCE;
        if is_short_part { most.powf(SHORT_PART_CAUTION) } else { most }
    }

    fn weigh_pronoun(
        &mut self,
        draft: &Draft,
        cut: Cut,
        parts: Vec<Draft>,
        next: Next,
    ) -> Result<Vec<Draft>, Reason> {
        if let Next::Pronoun(leaning, pronoun) = next
            && let Some(rival) = guard::rival(draft, cut, &parts, leaning)
        {
            let spans = pronoun.zip(rival.span()).filter(|_| self.takes_risks);
            let (pronoun, rival) = spans.ok_or(Reason::Pronoun)?;
            self.hazards.push(Hazard { pronoun, rival });
        }
        Ok(parts)
    }

    /// Whole clauses part first. Asides go from the right, so that they end up in source order.
    fn plans<'d>(&self, draft: &'d Draft) -> Vec<Plan<'d>> {
        let rules = RULES.iter().filter(|(rule, _)| self.settings.rules.contains(rule));
        let mut plans: Vec<Plan> = rules
            .flat_map(|(_, propose)| draft.words().filter_map(|word| propose(word, self.context)))
            .collect();
        self.lists.spare_series(self.source, draft, &mut plans);
        plans.sort_by_key(|plan| match (plan.cut, plan.rule) {
            (Cut::Coordination { .. }, _) | (_, Rule::Adverbials) => (0, Reverse(0), 0),
            (Cut::Series { .. } | Cut::Voice { .. }, _) => (2, Reverse(0), 0),
            _ => (1, Reverse(plan.extent.end), plan.extent.start),
        });
        plans
    }
}

fn leaning(next: &Draft) -> Next {
    let subject = next.root().subject();
    let before_nouns = next.words().take_while(|word| !word.is_noun() && word.quoted == 0);
    let mut pronouns =
        subject.into_iter().chain(before_nouns).filter(|word| word.relation != Relation::Expl);
    match pronouns.find_map(|word| Some(Next::Pronoun(Leaning::of(&word.lower)?, word.span()))) {
        _ if subject.is_some_and(|own| own.is("this these")) => Next::Demonstrative,
        Some(pronoun) => pronoun,
        None if listed("but so yet", &next.nodes()[0].lower) => Next::Connective,
        None => Next::Free,
    }
}
