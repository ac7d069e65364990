//! Whether a person could play a plan. The simulator itself allows far more.

mod afflictions;
mod fight;
mod setup;

use std::sync::Arc;

pub(crate) use fight::Fight;
pub(crate) use setup::{EPSILON_MS, FightSetup};

use crate::run::require_positive;
use crate::{Diagnostic, Kit, Plan, Rotation, Simulation};

impl Plan {
    /// Checks that a person could play the plan.
    ///
    /// The fight lasts `fight_ms`, or else what the header says, or else as long as the plan.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use teban_skills::{Kit, Plan};
    ///
    /// let kit = Arc::new(Kit::from_request(include_str!("../example.kit"), "")?);
    /// let plan = Plan::parse("my.plan", "CAST \"Hook\"\nCAST \"Hook\"")?;
    /// let error = plan.check_playable(&kit, None).unwrap_err();
    /// assert_eq!((error.reason, error.line), ("NOT_PLAYABLE", 2));
    /// # Ok::<(), teban_skills::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `NOT_PLAYABLE` at the first line that a person could not play, or an error of
    /// [`Simulation::run`].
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
        Fight::follow(&FightSetup::new(kit.clone(), fight_ms, &baseline), self).map(drop)
    }
}
