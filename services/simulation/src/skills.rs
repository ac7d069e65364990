//! Skill plans and policies.

mod describe;
mod search;

use std::sync::Arc;

use teban_proto::simulation::v1::RunSkillsRequest;
use teban_proto::skills::v1 as wire;
use teban_runtime::{failure, failure_with};
use teban_skills::{Diagnostic, Kit, KitFile, Plan, Report, Rotation, Simulation};
use tonic::{Code, Status};

pub use self::describe::describe;
pub use self::search::{SEARCH_TIME, optimize};
use crate::pool::Abandoned;

/// The size limit of each of a report's five long parts. Clients accept 4 MiB by default.
const MAX_PART_BYTES: usize = 800_000;
/// An upper bound on the bytes that a list item takes besides its strings.
const ITEM_BYTES: usize = 32;

pub fn run(request: &RunSkillsRequest, abandoned: Abandoned) -> Result<wire::Report, Status> {
    let invalid = |reason, message: &str| Err(failure(Code::InvalidArgument, reason, message));
    let plan = parse(&request.plan)?;
    let rotation = match (&plan, request.fight_ms) {
        (Some(plan), 0.0) => Rotation::Plan(plan),
        (None, fight_ms) if fight_ms != 0.0 => Rotation::Priority { fight_ms },
        _ => return invalid("INVALID_OPTION", "give either a plan, or fight_ms for the policy"),
    };
    let kit = load(&request.kit, &request.changes, plan.as_ref())?;

    let mut simulation = Simulation::new(kit.clone()).abandoned(abandoned);
    if request.window_ms != 0.0 {
        simulation = simulation.window_ms(request.window_ms);
    }
    let report = bounded(simulation.run(rotation).map_err(refusal)?, &kit);
    let checked = plan.filter(|_| request.check_playable && !abandoned());
    let unplayable = checked.and_then(|plan| plan.check_playable(&kit, None).err());
    Ok(wire::Report { unplayable: unplayable.as_ref().map(warning), ..report })
}

fn parse(plan: &str) -> Result<Option<Plan>, Status> {
    (!plan.trim().is_empty()).then(|| Plan::parse("plan", plan)).transpose().map_err(refusal)
}

fn files(kit: &str, changes: &str, plan: Option<&Plan>) -> Result<Vec<KitFile>, Status> {
    let Some(kit) = Some(kit).filter(|kit| !kit.trim().is_empty()).or_else(|| plan?.job()) else {
        let message = "give a built-in kit's name or a kit's text";
        return Err(failure(Code::InvalidArgument, "UNKNOWN_KIT", message));
    };
    KitFile::of_request(kit, changes).map_err(refusal)
}

fn load(kit: &str, changes: &str, plan: Option<&Plan>) -> Result<Arc<Kit>, Status> {
    let files = files(kit, changes, plan)?;
    plan.unwrap_or(&Plan::default()).load_kit(&files).map(Arc::new).map_err(refusal)
}

fn warning(diagnostic: &Diagnostic) -> wire::Warning {
    wire::Warning {
        reason: diagnostic.reason.to_owned(),
        file: diagnostic.file.clone(),
        line: diagnostic.line,
        message: diagnostic.message.clone(),
    }
}

fn refusal(error: Diagnostic) -> Status {
    let code = match error.reason {
        "BUDGET_EXCEEDED" => Code::ResourceExhausted,
        _ => Code::InvalidArgument,
    };
    let file = (!error.file.is_empty()).then(|| ("file", error.file.clone()));
    let line = (error.line > 0).then(|| ("line", error.line.to_string()));
    failure_with(code, error.reason, error.to_string(), file.into_iter().chain(line))
}

fn bounded(report: Report, kit: &Kit) -> wire::Report {
    let name = |skill| kit[skill].name().to_owned();
    let casts = report.casts.iter();
    let casts = casts.map(|cast| wire::Cast {
        clock: cast.clock,
        skill: name(cast.skill),
        line: cast.line,
    });
    let refusals = report.refusals.iter().map(|refused| wire::Refusal {
        clock: refused.clock,
        skill: name(refused.skill),
        line: refused.line,
        cooldown_left: refused.cooldown_left,
    });
    let warnings = kit.warnings().iter().chain(&report.warnings).map(warning);
    let damage = report.damage_by_skill.into_iter();
    let uptime = report.buff_uptime.into_iter();
    let spans = report.buff_spans.iter();
    let spans = spans.map(|span| wire::BuffSpan {
        skill: name(span.skill),
        start: span.start,
        end: span.end,
    });
    let mut truncated = Truncated::default();
    wire::Report {
        clock: report.clock,
        total_damage: report.total_damage,
        dpm: report.dpm,
        damage_by_skill: damage
            .map(|(skill, damage)| wire::SkillDamage { skill, damage })
            .collect(),
        best_window: report.best_window.map(|window| wire::Window {
            start: window.start,
            end: window.end,
            damage: window.damage,
        }),
        buff_uptime: uptime.map(|(skill, uptime)| wire::BuffUptime { skill, uptime }).collect(),
        casts: truncated.fit("casts", casts, |cast| cast.skill.len()),
        refusals: truncated.fit("refusals", refusals, |refused| refused.skill.len()),
        warnings: truncated.fit("warnings", warnings, |warning| {
            warning.reason.len() + warning.file.len() + warning.message.len()
        }),
        buff_spans: truncated.fit("buff_spans", spans, |span| span.skill.len()),
        unplayable: None,
        operations: report.operations,
        plays: report.plays,
        // A partial plan could be mistaken for a whole one, so it is kept or dropped whole.
        plan: truncated.fit("plan", report.plan, String::len).concat(),
        truncated: truncated.0,
    }
}

/// The names of the fields that were cut short.
#[derive(Default)]
struct Truncated(Vec<String>);

impl Truncated {
    /// The first items, as many as there is room for.
    fn fit<T>(
        &mut self,
        field: &str,
        items: impl IntoIterator<Item = T>,
        text_bytes: impl Fn(&T) -> usize,
    ) -> Vec<T> {
        let mut bytes = 0;
        let has_room = |item: &T| {
            bytes += ITEM_BYTES + text_bytes(item);
            bytes <= MAX_PART_BYTES
        };
        let kept = items.into_iter().take_while(has_room).collect();
        self.0.extend((bytes > MAX_PART_BYTES).then(|| field.to_owned()));
        kept
    }
}
