use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use teban_skills::{Rotation, Simulation};

use super::loading::{KitArgs, WarningArgs};
use super::trace::Trace;
use super::{files, report};
use crate::failure::{Failure, Result};
use crate::output::Output;

pub const DEFAULT_FIGHT_MS: f64 = 60_000.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    kit: KitArgs,

    /// A plan file [default: the kit's priority list]
    plan: Option<PathBuf>,

    /// The length of the priority list's fight [default: 60000], or the time by which a --playable
    /// plan must end
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    fight_ms: Option<f64>,

    /// Refuse a plan that a person could not play, naming the line
    #[arg(long, requires = "plan")]
    playable: bool,

    /// The length of the window in which the report finds the most damage
    #[arg(long, value_name = "MS", value_parser = milliseconds, default_value_t = 30_000.0)]
    window_ms: f64,

    /// Save what the priority list did, as a plan
    #[arg(long, short, value_name = "FILE", conflicts_with = "plan")]
    out: Option<PathBuf>,

    /// Write every event as JSON, one operation a line [default: standard output]
    #[arg(long, value_name = "FILE", require_equals = true)]
    trace: Option<Option<PathBuf>>,

    #[command(flatten)]
    warnings: WarningArgs,
}

pub fn milliseconds(text: &str) -> std::result::Result<f64, &'static str> {
    let time = text.replace('_', "").parse().ok();
    time.filter(|time: &f64| time.is_finite() && *time > 0.0)
        .ok_or("expected milliseconds above 0, such as 60000")
}

pub fn run(args: &Args, output: &Output) -> Result {
    if args.plan.is_some() && args.fight_ms.is_some() && !args.playable {
        return Err(Failure::new(
            Failure::WRONG_USAGE,
            "--fight-ms goes with a plan only under --playable",
        ));
    }
    let plan = args.plan.as_deref().map(files::read_plan).transpose()?;
    let kit = args.kit.load_for(plan.as_ref())?;
    let plan_warnings = plan.iter().flat_map(|plan| plan.warnings(&kit));
    let warnings = kit.warnings().iter().cloned().chain(plan_warnings).collect();
    let warnings = args.warnings.report(warnings, output)?;

    let inputs: Vec<&Path> = args.kit.paths().chain(args.plan.as_deref()).collect();
    for out in args.out.iter().chain(args.trace.iter().flatten()) {
        files::require_not_an_input(out, &inputs)?;
    }

    if let Some(plan) = plan.as_ref().filter(|_| args.playable) {
        plan.check_playable(&kit, args.fight_ms).map_err(|error| {
            let line = error.line;
            Failure::from(error).with(json!({"line": line}))
        })?;
    }

    let fight_ms = args.fight_ms.unwrap_or(DEFAULT_FIGHT_MS);
    let rotation = plan.as_ref().map_or(Rotation::Priority { fight_ms }, Rotation::Plan);
    let simulation = Simulation::new(kit.clone()).window_ms(args.window_ms);
    let trace = args.trace.as_ref().map(|to| Trace::new(to.as_deref(), output)).transpose()?;
    let (report, operations) = match &trace {
        None => (simulation.run(rotation)?, None),
        Some(trace) => {
            let (mut add, has_failed) = (|operation| trace.add(operation), || trace.has_failed());
            let report = simulation.trace(&mut add).abandoned(&has_failed).run(rotation);
            let operations = trace.finish()?;
            (report?, operations)
        }
    };

    let mut json = report.to_json(&kit);
    json["warnings"] = warnings;
    if let Some(operations) = operations {
        json["trace"] = operations;
    }
    let mut text = report::text(&report, &kit, args.plan.as_deref(), args.out.as_deref());
    if let (Some(out), Some(plan)) = (&args.out, &report.plan) {
        fs::write(out, plan).map_err(Failure::cannot("write", out))?;
        text = text.end_line().line(format!("wrote the plan to {}", out.display()));
    }
    if args.trace == Some(None) && !output.is_json() {
        output.note(&text);
        return Ok(());
    }
    output.result(&json, &text)
}
