//! Whether a person could play a plan. The simulator itself allows far more.

mod afflictions;
mod fight;

use std::sync::Arc;

pub(crate) use fight::{EPSILON_MS, Fight, MAX_IDLE_MS};

use crate::budget::MAX_RUN_STEPS;
use crate::run::require_positive;
use crate::{ComponentId, Diagnostic, Kit, Operation, Plan, Rotation, Simulation};

/// How far from its baseline time a pinned skill may be cast.
const PINNED_WITHIN_MS: f64 = 1000.0;

/// What a kit declares that a fight may not do.
#[derive(Debug, Default)]
pub(crate) struct Restrictions {
    /// A fight uses at most one skill of each group.
    pub exclusive: Vec<Vec<ComponentId>>,
    pub barred: Vec<ComponentId>,
    /// Cast only when the priority list casts them.
    pub pinned: Vec<ComponentId>,
    /// They come with gear that a player may not own.
    pub items: Vec<ComponentId>,
}

/// A kit's restrictions, worked out for a fight of one length.
pub(crate) struct FightSetup {
    pub kit: Arc<Kit>,
    pub fight_ms: f64,
    pub excluded: Vec<ComponentId>,
    pinned_casts: Vec<(ComponentId, f64)>,
}

impl FightSetup {
    pub fn new(kit: Arc<Kit>, fight_ms: f64, baseline: &[crate::Cast]) -> Self {
        let pinned = baseline.iter().filter(|cast| kit.restrictions.pinned.contains(&cast.skill));
        let pinned_casts = pinned.map(|cast| (cast.skill, cast.clock)).collect();
        Self { kit, fight_ms, excluded: Vec::new(), pinned_casts }
    }

    /// Why a skill may not be cast at a time, whatever has happened before.
    pub fn forbidden(&self, skill: ComponentId, clock: f64) -> Option<&'static str> {
        let Restrictions { barred, pinned, .. } = &self.kit.restrictions;
        let is_now = |&(other, time): &(ComponentId, f64)| {
            other == skill && (time - clock).abs() <= PINNED_WITHIN_MS
        };
        if barred.contains(&skill) {
            Some("is barred by the kit")
        } else if self.excluded.contains(&skill) {
            Some("is excluded")
        } else if pinned.contains(&skill) && !self.pinned_casts.iter().any(is_now) {
            Some("is pinned to its baseline timing, and the priority list does not cast it then")
        } else {
            None
        }
    }

    /// Plays a plan to the end of the fight, or names the first line that breaks a rule.
    pub fn follow(&self, plan: &Plan) -> Result<Fight<'_>, Diagnostic> {
        let at_line = |line, error: Diagnostic| {
            let message = error.to_string();
            Diagnostic::new(error.reason, &plan.name, line, message)
        };
        plan.require_commands()?;
        let (mut fight, mut last_line) = (Fight::new(self, MAX_RUN_STEPS), 0);
        for (line, command) in plan.commands() {
            if let Some(Err(unknown)) = command.skill().map(|name| self.kit.find(name)) {
                return Err(Diagnostic::new("NOT_PLAYABLE", &plan.name, line, unknown.message));
            }
            let Operation(verb) = Operation::new(command, &self.kit);
            fight.perform(verb).map_err(|error| at_line(line, error))?;
            last_line = line;
        }
        fight.require_over().map_err(|error| at_line(last_line, error))?;
        Ok(fight)
    }
}

impl Plan {
    /// Refuses with `NOT_PLAYABLE` at the first line that a person could not play.
    ///
    /// The fight lasts `fight_ms`, or else what the header says, or else as long as the plan.
    pub fn check_playable(&self, kit: &Arc<Kit>, fight_ms: Option<f64>) -> Result<(), Diagnostic> {
        let run = |rotation| Simulation::new(kit.clone()).run(rotation);
        let fight_ms = match fight_ms.or(self.fight_ms) {
            Some(stated) => require_positive("the fight", stated).map(|()| stated)?,
            None => run(Rotation::Plan(self))?.clock,
        };
        let is_pinned =
            |name| kit.get(name).is_some_and(|skill| kit.restrictions.pinned.contains(&skill));
        let baseline = if self.steps.iter().filter_map(|step| step.command.skill()).any(is_pinned) {
            run(Rotation::Priority { fight_ms: fight_ms.max(1.0) })?.casts
        } else {
            Vec::new()
        };
        FightSetup::new(kit.clone(), fight_ms, &baseline).follow(self).map(drop)
    }
}
