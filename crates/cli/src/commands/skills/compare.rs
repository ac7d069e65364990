use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Map, Value, json};
use teban_skills::{Kit, Plan, Report, Rotation, Simulation};

use super::columns::{aligned, amount, seconds};
use super::files;
use super::loading::{self, KitArgs, WarningArgs};
use super::run::{DEFAULT_FIGHT_MS, milliseconds};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::{STRONG, Text};

const PRIORITY_LIST: &str = "priority list";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    kit: KitArgs,

    /// Plan files; a single plan is compared with the priority list over the same time [default:
    /// the priority list]
    #[arg(value_name = "PLAN", required_unless_present = "vs")]
    plans: Vec<PathBuf>,

    /// Run again with a change: NAME=VALUE as in --set, or a file of changes; may be repeated
    #[arg(long, value_name = "CHANGE")]
    vs: Vec<String>,

    /// The length of the priority list's fight, in milliseconds
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    #[arg(default_value_t = DEFAULT_FIGHT_MS, conflicts_with = "plans")]
    fight_ms: f64,

    #[command(flatten)]
    warnings: WarningArgs,
}

struct Run {
    name: String,
    kit: Arc<Kit>,
    report: Report,
}

pub fn run(args: &Args, output: &Output) -> Result {
    let plans = args.plans.iter().map(|path| files::read_plan(path));
    let plans: Vec<Plan> = plans.collect::<Result<_>>()?;
    let (mut fights, mut warnings) = (Vec::new(), Vec::new());
    for index in 0..plans.len().max(1) {
        let source =
            args.plans.get(index).map_or(PRIORITY_LIST.into(), |path| path.to_string_lossy());
        let plan = plans.get(index);
        let base = args.kit.load_for(plan)?;
        fights.push((source.to_string(), base.clone(), plan));
        for change in &args.vs {
            let name = if plans.len() > 1 { format!("{source} {change}") } else { change.clone() };
            fights.push((name, changed(&base, change)?, plan));
        }
    }
    for (_, kit, plan) in &fights {
        warnings.extend_from_slice(kit.warnings());
        warnings.extend(plan.iter().flat_map(|plan| plan.warnings(kit)));
    }
    let warnings = args.warnings.report(warnings, output)?;

    let priority = Rotation::Priority { fight_ms: args.fight_ms };
    let run = |(name, kit, plan): (_, _, Option<_>)| {
        Run::new(name, &kit, plan.map_or(priority, Rotation::Plan))
    };
    let mut runs = fights.into_iter().map(run).collect::<Result<Vec<_>>>()?;
    if let [lone] = &runs[..] {
        let rotation = Rotation::Priority { fight_ms: lone.report.clock };
        runs.push(Run::new(PRIORITY_LIST.into(), &lone.kit, rotation)?);
    }

    let skills = skills_of(&runs);
    let json: Value = runs.iter().map(|run| run.to_json(&runs[0], &skills)).collect();
    output.result(&json!({"runs": json, "warnings": warnings}), &table(&runs, &skills))
}

fn changed(kit: &Kit, change: &str) -> Result<Arc<Kit>> {
    let path = Path::new(change);
    if files::is_file(path) || !change.contains('=') {
        return loading::changed(kit, files::read_changes(path)?);
    }
    let invalid = |message: String| Failure::new("INVALID_CHANGE", message).at("--vs");
    loading::changed(kit, loading::file_of("--vs", &[change.parse().map_err(invalid)?], kit)?)
}

impl Run {
    fn new(name: String, kit: &Arc<Kit>, rotation: Rotation) -> Result<Self> {
        let report = Simulation::new(kit.clone()).run(rotation);
        let report = report.map_err(|problem| Failure::from(problem).at(format!("in {name}")))?;
        Ok(Self { name, kit: kit.clone(), report })
    }

    fn damage_of(&self, skill: &str) -> f64 {
        self.report.damage_by_skill.iter().find(|row| row.0 == skill).map_or(0.0, |row| row.1)
    }

    fn to_json(&self, first: &Self, skills: &[&str]) -> Value {
        let by_skill = skills.iter().map(|&skill| {
            (skill.to_owned(), json!(percent(first.damage_of(skill), self.damage_of(skill))))
        });
        let mut json = self.report.to_json(&self.kit);
        json["name"] = json!(self.name);
        json["difference_percent"] = json!({
            "total_damage": percent(first.report.total_damage, self.report.total_damage),
            "dpm": percent(first.report.dpm, self.report.dpm),
            "damage_by_skill": by_skill.collect::<Map<_, _>>(),
        });
        json
    }
}

/// Every skill that dealt damage in some run, the first run's largest first.
fn skills_of(runs: &[Run]) -> Vec<&str> {
    let mut skills = Vec::new();
    for (skill, _) in runs.iter().flat_map(|run| &run.report.damage_by_skill) {
        if !skills.contains(&skill.as_str()) {
            skills.push(skill.as_str());
        }
    }
    skills
}

/// The change in percent, or `None` if it is from zero.
fn percent(from: f64, to: f64) -> Option<f64> {
    if from == to { Some(0.0) } else { (from != 0.0).then(|| 100.0 * (to - from) / from.abs()) }
}

fn table(runs: &[Run], skills: &[&str]) -> Text {
    let row = |label: &str, cell: &dyn Fn(&Run) -> [String; 2]| {
        let [first, _] = cell(&runs[0]);
        [label.to_owned(), first].into_iter().chain(runs[1..].iter().flat_map(cell)).collect()
    };
    let figures = |label: &str, figure: &dyn Fn(&Run) -> f64| {
        row(label, &|run| {
            let difference = percent(figure(&runs[0]), figure(run));
            [amount(figure(run)), difference.map_or("new".into(), |gain| format!("{gain:+.2}%"))]
        })
    };
    let mut rows: Vec<Vec<String>> = vec![
        row("", &|run| [run.name.clone(), String::new()]),
        row("Fight", &|run| [seconds(run.report.clock), String::new()]),
        row("Refused casts", &|run| [run.report.refusals.len().to_string(), String::new()]),
        figures("Total damage", &|run| run.report.total_damage),
        figures("Damage per minute", &|run| run.report.dpm),
        Vec::new(),
    ];
    rows.extend(skills.iter().map(|skill| figures(skill, &|run| run.damage_of(skill))));
    let lines = aligned(&rows);
    lines[1..].iter().fold(Text::new().styled(STRONG, &lines[0]).end_line(), Text::line)
}
