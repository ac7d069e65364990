//! Lists the commands that are legal and useful.

use super::fight::{Fight, require_query_budget};
use crate::plan::Verb;
use crate::policy::MAX_IDLE_MS;
use crate::{Diagnostic, Operation, View};

/// Casts in kit order, then what running channels allow, then a wait.
pub fn operations(fight: &Fight) -> Result<Vec<Operation>, Diagnostic> {
    if fight.outcome().is_some() {
        return Ok(Vec::new());
    }
    let (mut accepted, mut steps) = (Vec::new(), 0);
    for operation in candidates(fight)?.into_iter().map(Operation) {
        // A pending event may still make a skill that looks usable reject its use.
        let mut trial = fight.clone();
        if trial.try_perform(operation).is_ok() {
            accepted.push(operation);
        }
        steps += trial.steps - fight.steps;
        require_query_budget(steps)?;
    }
    Ok(accepted)
}

fn candidates(fight: &Fight) -> Result<Vec<Verb>, Diagnostic> {
    let mut run = fight.dispatcher.clone();
    let (mut casts, mut holds, mut wait) = (Vec::new(), Vec::new(), MAX_IDLE_MS);
    for component in fight.kit().components() {
        let skill = component.id();
        if run.view(skill, View::Usable)? != 0.0 {
            casts.push(Verb::Cast(Some(skill)));
        }
        if run.view(skill, View::Keydown)? > 0.0 {
            holds.extend(run.pending_delay(Some(skill)).map(|_| Verb::Resolve(Some(skill))));
            holds.extend(component.has_reducer("stop").then_some(Verb::KeydownStop(Some(skill))));
        }
        let cooldown = run.view(skill, View::Cooldown)?;
        if cooldown > 0.0 {
            wait = wait.min(cooldown.ceil());
        }
        require_query_budget(run.steps() - fight.dispatcher.steps())?;
    }
    let remaining = fight.fight_ms.map_or(f64::INFINITY, |end| end - run.clock());
    let wait = run.pending_delay(None).unwrap_or(wait).min(remaining);
    Ok([casts, holds, vec![Verb::Elapse(wait)]].concat())
}
