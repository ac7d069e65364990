//! Searches for the playable plan that deals the most damage.
//!
//! It climbs three times: over priority lists, over the timing of single casts under the best
//! list, and over the order of the casts themselves.

mod advice;
mod budget;
mod changes;
mod climb;
mod player;
mod tactic;

use std::collections::HashSet;
use std::sync::Arc;

pub use advice::Routine;
pub use budget::{ForEach, Progress, SearchBudget};

use self::climb::{Candidate, Climb, Stage};
use self::player::Step;
use self::tactic::Tactic;
use crate::budget::MAX_RUN_STEPS;
use crate::playable::{Fight, FightSetup};
use crate::{
    Command, ComponentId, Diagnostic, Dispatcher, Kit, Operation, Plan, Report, Rotation,
    Simulation, View,
};

const MAX_FIGHT_MS: f64 = 3_600_000.0;
/// The shares of the budget at which the first two stages end.
const LIST_UNTIL: f64 = 0.35;
const TIMING_UNTIL: f64 = 0.7;

/// What to search for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Goal<'a> {
    /// The character.
    pub kit: &'a Arc<Kit>,
    /// The length of the fight.
    pub fight_ms: f64,
    /// The names of skills never to cast.
    pub excluded: &'a [String],
    /// Whether to try the kit's items. Those that its list or `start` casts are tried anyway.
    pub with_items: bool,
    /// A plan to improve on. If it is playable, the result is no worse.
    pub start: Option<&'a Plan>,
}

impl<'a> Goal<'a> {
    /// A fight with every skill but the items, and no plan to start from.
    pub fn new(kit: &'a Arc<Kit>, fight_ms: f64) -> Self {
        Self { kit, fight_ms, excluded: &[], with_items: false, start: None }
    }

    /// The [`Optimized::warning`] that a search would give, without the search.
    ///
    /// # Errors
    ///
    /// As for [`optimize`], if the goal is not valid.
    pub fn warning(&self) -> Result<Option<Diagnostic>, Diagnostic> {
        let Some(start) = self.start else { return Ok(None) };
        Ok(Fight::follow(&self.setup(&|| false)?.0, start).err())
    }

    /// The constraints on a plan, and the report of the kit's own priority list.
    fn setup(&self, abandoned: &dyn Fn() -> bool) -> Result<(FightSetup, Report), Diagnostic> {
        let Self { kit, fight_ms, .. } = *self;
        if fight_ms > MAX_FIGHT_MS {
            let message = format!("a fight to optimise lasts at most {MAX_FIGHT_MS} ms");
            return Err(Diagnostic::new("INVALID_OPTION", "", 0, message));
        }
        self.start.map_or(Ok(()), Plan::require_commands)?;
        let excluded = self.excluded.iter().map(|name| kit.find(name));
        let mut excluded = excluded.collect::<Result<Vec<_>, _>>()?;
        if !self.with_items {
            let steps = self.start.iter().flat_map(|plan| &plan.steps);
            let planned = steps.filter_map(|step| kit.get(step.command.skill()?));
            let owned: HashSet<_> =
                planned.chain(kit.priority().iter().map(|rule| rule.skill)).collect();
            excluded.extend(kit.restrictions.items.iter().filter(|item| !owned.contains(item)));
        }
        let simulation = Simulation::new(kit.clone()).abandoned(abandoned);
        let baseline = simulation.run(Rotation::Priority { fight_ms })?;
        let mut setup = FightSetup::new(kit.clone(), fight_ms, &baseline.casts);
        setup.excluded = excluded;
        Ok((setup, baseline))
    }
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Optimized {
    /// The best plan, which is playable.
    pub plan: String,
    /// Its damage, and what it took to find.
    pub progress: Progress,
    /// A simpler rotation.
    pub routine: Routine,
    /// The damage that one more point of each stat adds to the plan, largest first.
    pub stat_weights: Vec<(String, f64)>,
    /// Why the plan to start from was not playable, if it was not.
    pub warning: Option<Diagnostic>,
}

/// Searches until the budget is spent, and calls `on_progress` after every few nodes.
///
/// ```
/// use std::sync::Arc;
/// use teban_skills::{Goal, Kit, Plan, SearchBudget, optimize};
///
/// let kit = Arc::new(Kit::from_request(include_str!("../example.kit"), "")?);
/// let found = optimize(Goal::new(&kit, 2000.0), SearchBudget::new(Some(50)), &mut |_| {})?;
/// assert_eq!(found.progress.total_damage, 80.0);
/// Plan::parse("best.plan", &found.plan)?.check_playable(&kit, None)?;
/// # Ok::<(), teban_skills::Diagnostic>(())
/// ```
///
/// # Errors
///
/// - `INVALID_OPTION` if the fight's length is not above 0, or is over an hour.
/// - `UNKNOWN_SKILL` if the kit lacks an excluded skill.
/// - `ABANDONED` once [`SearchBudget::abandoned`] is true.
/// - Any other error of [`Simulation::run`], from the kit or the plan to start from.
pub fn optimize(
    goal: Goal,
    budget: SearchBudget,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Optimized, Diagnostic> {
    let kit = goal.kit;
    let (setup, baseline) = goal.setup(budget.abandoned)?;
    let skills = castable(&setup, &Plan::parse("baseline", &baseline.plan.unwrap_or_default())?)?;

    let followed = goal.start.map(|plan| Fight::follow(&setup, plan));
    let warning = followed.as_ref().and_then(|result| result.as_ref().err().cloned());
    let given = followed.and_then(Result::ok);
    let first = Candidate::play(&setup, &[], Tactic::first(&setup, &skills, budget)?)?;
    let total_damage = given.iter().map(|fight| fight.now.damage).fold(first.damage, f64::max);
    let progress = Progress { nodes: 0, total_damage, baseline_damage: baseline.total_damage };
    let rng = fastrand::Rng::with_seed(budget.seed);
    let mut climb = Climb { setup: &setup, skills: &skills, budget, rng, progress };

    let list = climb.run(Stage::List, LIST_UNTIL, first, on_progress);
    let mut best = climb.run(Stage::Timing, TIMING_UNTIL, list.clone(), on_progress);
    if let Some(Ok(start)) =
        goal.start.map(|plan| Candidate::play(&setup, &steps_of(kit, plan), list.tactic.clone()))
    {
        best = best.or_better(start);
    }
    let best = climb.run(Stage::Steps, 1.0, best, on_progress);

    let (routine, plain) = advice::routine(&setup, &list, &best, budget)?;
    let best = best.or_better(plain);
    let found = Candidate::player(&setup, &best.steps, &best.tactic)?.fight;
    let fight = given.filter(|fight| fight.now.damage > found.now.damage).unwrap_or(found);
    let (plan, total_damage) = (fight.plan(), fight.now.damage);
    Ok(Optimized {
        routine,
        stat_weights: advice::stat_weights(
            kit,
            &Plan::parse("plan", &plan)?,
            total_damage,
            budget,
        )?,
        progress: Progress { total_damage, ..climb.progress },
        plan,
        warning,
    })
}

/// The skills worth trying: those that are listed, or are ever allowed in the baseline's fight.
fn castable(setup: &FightSetup, baseline: &Plan) -> Result<Vec<ComponentId>, Diagnostic> {
    let kit = &setup.kit;
    let mut is_castable = vec![false; kit.components().len()];
    kit.priority().iter().for_each(|rule| is_castable[rule.skill.index()] = true);
    let mut run = Dispatcher::limited(kit.clone(), MAX_RUN_STEPS);
    for (_, command) in baseline.commands() {
        for (skill, is_castable) in kit.components().iter().zip(&mut is_castable) {
            *is_castable = *is_castable
                || setup.forbidden(skill.id, run.clock()).is_none()
                    && run.view(skill.id, View::Usable)? != 0.0;
        }
        Operation::new(command, kit).perform(&mut run, &mut |_, _| Ok(()))?;
    }
    let skills = kit.components().iter().filter(|skill| skill.has_reducer("use"));
    Ok(skills.map(|skill| skill.id).filter(|skill| is_castable[skill.index()]).collect())
}

/// A plan's casts, with each channel held for as long as the plan waits before it stops it.
fn steps_of(kit: &Kit, plan: &Plan) -> Vec<Step> {
    let (mut steps, mut waited) = (Vec::new(), 0.0);
    for (_, command) in plan.commands() {
        match (command, steps.last_mut()) {
            (Command::Use(name) | Command::Cast(name), _) => {
                steps.extend(kit.get(name).map(Step::of));
                waited = 0.0;
            }
            (Command::Elapse(time), _) => waited += time,
            (Command::KeydownStop(_), Some(Step::Cast { held_ms, .. })) => *held_ms = waited,
            _ => {}
        }
    }
    steps
}
