//! The commands worth offering.

use super::fight::{Fight, require_quick};
use crate::plan::Verb;
use crate::playable::LONGEST_IDLE_MS;
use crate::{Diagnostic, Operation, View};

/// Casts in kit order, then what running channels allow, then a wait.
pub fn operations(fight: &Fight) -> Result<Vec<Operation>, Diagnostic> {
    if fight.outcome().is_some() {
        return Ok(Vec::new());
    }
    let (mut accepted, mut steps) = (Vec::new(), 0);
    for operation in candidates(fight)?.into_iter().map(Operation) {
        // A pending event may yet spoil a skill that looks usable.
        let mut trial = fight.clone();
        if trial.try_out(operation).is_ok() {
            accepted.push(operation);
        }
        steps += trial.steps - fight.steps;
        require_quick(steps)?;
    }
    Ok(accepted)
}

fn candidates(fight: &Fight) -> Result<Vec<Verb>, Diagnostic> {
    let mut run = fight.dispatcher.clone();
    let (mut casts, mut holds, mut wait) = (Vec::new(), Vec::new(), LONGEST_IDLE_MS);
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
        require_quick(run.steps() - fight.dispatcher.steps())?;
    }
    let remaining = fight.fight_ms.map_or(f64::INFINITY, |end| end - run.clock());
    let wait = run.pending_delay(None).unwrap_or(wait).min(remaining);
    Ok([casts, holds, vec![Verb::Elapse(wait)]].concat())
}
