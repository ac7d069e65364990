//! The results of a run.

mod builder;
mod uptime;
mod window;

pub(crate) use builder::ReportBuilder;
use serde_json::{Value, json};

use crate::{ComponentId, Diagnostic, Kit};

/// The figures of a run. Times are in milliseconds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// When it ended.
    pub clock: f64,
    /// All the damage dealt.
    pub total_damage: f64,
    /// Damage per minute; 0 if no time passed.
    pub dpm: f64,
    /// The skills that dealt damage, largest first.
    pub damage_by_skill: Vec<(String, f64)>,
    /// The stretch with the most damage; none if the run is shorter than the window.
    pub best_window: Option<Window>,
    /// The share of the run, from 0 to 1, for which each timed buff was on, in kit order.
    pub buff_uptime: Vec<(String, f64)>,
    /// When those buffs were on, by the start of each span. There are at most 10,000.
    pub buff_spans: Vec<BuffSpan>,
    /// The uses of skills that were not refused.
    pub casts: Vec<Cast>,
    /// The uses that the named skill refused.
    pub refusals: Vec<Refusal>,
    /// What is probably a mistake in the plan.
    pub warnings: Vec<Diagnostic>,
    /// The commands carried out.
    pub operations: u64,
    /// The actions that the commands made.
    pub plays: u64,
    /// A policy's commands, as a plan. The lines of its casts are lines of this.
    pub plan: Option<String>,
}

/// A stretch of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// The clock of its first play.
    pub start: f64,
    /// The clock of the first play after it.
    pub end: f64,
    /// The damage of its plays.
    pub damage: f64,
}

/// A stretch of a run for which a buff was on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BuffSpan {
    /// The skill that gives it.
    pub skill: ComponentId,
    /// When it begins.
    pub start: f64,
    /// When it ends.
    pub end: f64,
}

/// A use of a skill.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cast {
    /// When.
    pub clock: f64,
    /// Which skill.
    pub skill: ComponentId,
    /// The plan's line.
    pub line: u32,
}

/// A use that the skill refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refusal {
    /// The plan's line.
    pub line: u32,
    /// When.
    pub clock: f64,
    /// Which skill.
    pub skill: ComponentId,
    /// The time until it was ready; 0 if it refused for another reason.
    pub cooldown_left: f64,
}

impl Report {
    /// The report under the names of its fields. The kit is the one that was run.
    pub fn to_json(&self, kit: &Kit) -> Value {
        let by_name = |figures: &[(String, f64)]| figures.iter().cloned().collect::<Value>();
        let cast = |&Cast { clock, skill, line }| json!({"clock": clock, "skill": kit[skill].name(), "line": line});
        let refusal = |&Refusal { line, clock, skill, cooldown_left }| {
            let skill = kit[skill].name();
            json!({"line": line, "clock": clock, "skill": skill, "cooldown_left": cooldown_left})
        };
        let warning = |warning: &Diagnostic| {
            let Diagnostic { reason, file, line, message } = warning;
            json!({"reason": reason, "file": file, "line": line, "message": message})
        };
        let span = |&BuffSpan { skill, start, end }| json!({"skill": kit[skill].name(), "start": start, "end": end});
        let window =
            |Window { start, end, damage }| json!({"start": start, "end": end, "damage": damage});
        Value::from_iter([
            ("clock", self.clock.into()),
            ("total_damage", self.total_damage.into()),
            ("dpm", self.dpm.into()),
            ("damage_by_skill", by_name(&self.damage_by_skill)),
            ("best_window", self.best_window.map(window).into()),
            ("buff_uptime", by_name(&self.buff_uptime)),
            ("buff_spans", self.buff_spans.iter().map(span).collect()),
            ("casts", self.casts.iter().map(cast).collect()),
            ("refusals", self.refusals.iter().map(refusal).collect()),
            ("warnings", self.warnings.iter().map(warning).collect()),
            ("operations", self.operations.into()),
            ("plays", self.plays.into()),
            ("plan", self.plan.clone().into()),
        ])
    }
}
