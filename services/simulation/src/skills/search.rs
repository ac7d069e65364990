//! The search for a rotation.

use std::time::{Duration, Instant};

use teban_proto::skills::v1 as wire;
use teban_runtime::failure;
use teban_skills::{Goal, Kit, Optimized, Progress, SearchBudget};
use tonic::{Code, Status};

use super::{MAX_PART_BYTES, load, parse, refusal, warning};
use crate::budget::Budget;
use crate::pool::Abandoned;

pub const SEARCH_TIME: Duration = Duration::from_secs(10);

pub fn optimize(
    goal: &wire::Goal,
    budget: Budget,
    abandoned: Abandoned,
    report: impl Fn(wire::Optimization),
) -> Result<wire::Optimization, Status> {
    let began = Instant::now();
    let start = parse(&goal.plan)?;
    let kit = load(&goal.kit, &goal.changes, start.as_ref())?;
    let fight_ms = Some(goal.fight_ms).filter(|time| *time != 0.0);
    let fight_ms = fight_ms.or_else(|| start.as_ref()?.fight_ms()).unwrap_or_default();
    let time_spent = || budget.time.map_or(0.0, |time| began.elapsed().div_duration_f64(time));
    // A job has one thread of the pool, which is all that a budget uses by default.
    let mut allowed = SearchBudget::new(Some(budget.nodes).filter(|nodes| *nodes != u64::MAX));
    (allowed.seed, allowed.time_spent, allowed.abandoned) = (budget.seed, &time_spent, abandoned);
    let mut wanted = Goal::new(&kit, fight_ms);
    (wanted.excluded, wanted.start) = (&goal.excluded, start.as_ref());
    wanted.with_items = goal.with_items;
    let found = teban_skills::optimize(wanted, allowed, &mut |progress| report(summary(progress)));
    result(found.map_err(refusal)?, &kit)
}

fn summary(progress: Progress) -> wire::Optimization {
    wire::Optimization {
        nodes: progress.nodes as i64,
        total_damage: progress.total_damage,
        baseline_damage: progress.baseline_damage,
        ..Default::default()
    }
}

fn result(found: Optimized, kit: &Kit) -> Result<wire::Optimization, Status> {
    if found.plan.len() > 3 * MAX_PART_BYTES {
        let message = "the plan is too long to send; ask for a shorter fight";
        return Err(failure(Code::ResourceExhausted, "BUDGET_EXCEEDED", message));
    }
    let name = |skill| kit[skill].name().to_owned();
    let priority = found.routine.priority.into_iter();
    let routine = wire::Routine {
        opener: found.routine.opener.into_iter().map(name).collect(),
        priority: priority.map(|(id, note)| wire::RoutineLine { skill: name(id), note }).collect(),
        total_damage: found.routine.total_damage,
    };
    let weights = found.stat_weights.into_iter();
    Ok(wire::Optimization {
        plan: found.plan,
        routine: Some(routine),
        stat_weights: weights.map(|(stat, damage)| wire::StatWeight { stat, damage }).collect(),
        warnings: kit.warnings().iter().chain(&found.warning).map(warning).collect(),
        ..summary(found.progress)
    })
}
