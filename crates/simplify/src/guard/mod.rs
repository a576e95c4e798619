//! Judges every plan. The source must imply each new sentence, and together they must imply it.

mod cohesion;
mod comments;
mod coordination;
mod form;
mod modifiers;
mod reach;
mod scope;

pub(crate) use cohesion::rival;

use crate::context::Next;
use crate::draft::Draft;
use crate::plan::{Cut, Plan};
use crate::reason::{Reason, refuse};

/// The least probability that the parser must give to whatever a rule relied on.
pub(crate) const LEAST_CONFIDENCE: f32 = 0.7;

/// What lies round the draft that a plan would replace.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    pub is_question: bool,
    pub continues_stem: bool,
    /// Its last words lead on to something, and must stay last.
    pub has_fixed_end: bool,
    pub next: Next,
}

pub(crate) fn judge(
    draft: &Draft,
    plan: Plan,
    surroundings: Surroundings,
) -> Result<Vec<Draft>, Reason> {
    refuse(surroundings.continues_stem, Reason::ListItem)?;
    scope::check_setting(plan.cut, surroundings.is_question)?;
    match plan.cut {
        Cut::Coordination { first, second, link } => {
            coordination::Pair { first, second, link }.check()?
        }
        Cut::Aside { host, aside } => modifiers::check_aside(host, aside)?,
        Cut::Description { host, modifier } => modifiers::check_description(host, modifier)?,
        Cut::Comment { main, comment } => comments::Comment { main, comment }.check()?,
        Cut::Voice { verb } => scope::check_voice(verb)?,
    }
    let sentences = plan.sentences?;
    form::check(draft, &sentences)?;
    cohesion::check(draft, plan.cut, &sentences, surroundings)?;
    refuse(plan.confidence < LEAST_CONFIDENCE, Reason::Unsure)?;
    Ok(sentences)
}
