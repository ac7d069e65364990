//! `teban skills optimize`.

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use teban_skills::{ForEach, Goal, Kit, Optimized, Progress, SearchBudget, optimize};

use super::columns::{amount, fitted, seconds, width};
use super::files;
use super::loading::{KitArgs, WarningArgs};
use super::run::{DEFAULT_FIGHT_MS, milliseconds};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::{STRONG, Text};

const DEFAULT_SECONDS: f64 = 10.0;
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    kit: KitArgs,

    /// The length of the fight in milliseconds [default: that in the header of --from, or 60000]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    fight_ms: Option<f64>,

    /// How many seconds to search [default: 10, or no limit with --nodes]
    #[arg(long, value_name = "S", value_parser = positive_seconds)]
    seconds: Option<f64>,

    /// How many fights to try; the same seed then gives the same result
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,

    /// The random seed, which decides the changes that are tried
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// How many threads to search with; at most 8 are used [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,

    /// A skill never to cast; may be repeated
    #[arg(long, value_name = "SKILL")]
    exclude: Vec<String>,

    /// Also try items that you may not own, such as rings
    #[arg(long)]
    with_items: bool,

    /// A plan to start from; if it is playable, the result is no worse
    #[arg(long, value_name = "PLAN")]
    from: Option<PathBuf>,

    /// Where to write the best plan
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    warnings: WarningArgs,
}

fn positive_seconds(text: &str) -> std::result::Result<f64, &'static str> {
    milliseconds(text).map_err(|_| "expected seconds above 0, such as 30")
}

pub fn run(args: &Args, output: &Output) -> Result {
    let start = args.from.as_deref().map(files::read_plan).transpose()?;
    let kit = args.kit.load_for(start.as_ref())?;
    if let Some(out) = &args.out {
        let inputs: Vec<&Path> = args.kit.paths().chain(args.from.as_deref()).collect();
        files::require_not_an_input(out, &inputs)?;
        // Fails now rather than after the search.
        let folder = out.parent().filter(|folder| !folder.as_os_str().is_empty());
        folder.map(fs::metadata).transpose().map_err(Failure::cannot("write", out))?;
    }

    let fight_ms = args.fight_ms.or_else(|| start.as_ref()?.fight_ms()).unwrap_or(DEFAULT_FIGHT_MS);
    let mut goal = Goal::new(&kit, fight_ms);
    (goal.excluded, goal.with_items, goal.start) = (&args.exclude, args.with_items, start.as_ref());
    let warnings = kit.warnings().iter().cloned().chain(goal.warning()?).collect();
    let warnings = args.warnings.report(warnings, output)?;

    let limit = args.seconds.or(args.nodes.is_none().then_some(DEFAULT_SECONDS));
    let threads = args.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let began = Instant::now();
    let time_spent = || limit.map_or(0.0, |limit| began.elapsed().as_secs_f64() / limit);
    let on_threads: ForEach = &|count, job| for_each(threads, count, job);
    let mut budget = SearchBudget::new(args.nodes.map(u64::from));
    (budget.seed, budget.time_spent, budget.for_each) = (args.seed, &time_spent, on_threads);
    let mut reported = began;
    let found = optimize(goal, budget, &mut |progress| {
        if reported.elapsed() >= REPORT_INTERVAL {
            reported = Instant::now();
            let (time, nodes) = (began.elapsed().as_secs(), progress.nodes);
            let best = against_baseline(progress.total_damage, progress);
            output.note(&Text::new().line(format!("{time} s, {nodes} fights tried: {best}")));
        }
    })?;

    let mut json = as_json(&found, &kit);
    let mut text = as_text(&found, &kit, fight_ms);
    if let Some(out) = &args.out {
        fs::write(out, &found.plan).map_err(Failure::cannot("write", out))?;
        text = text.end_line().line(format!("wrote the plan to {}", out.display()));
    }
    json["warnings"] = warnings;
    output.result(&json, &text)
}

fn for_each(threads: usize, count: usize, job: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|index| *index < count);
    let work = || std::iter::from_fn(take).for_each(job);
    std::thread::scope(|scope| {
        for _ in 1..threads.min(count) {
            scope.spawn(work);
        }
        work();
    });
}

fn as_json(found: &Optimized, kit: &Kit) -> Value {
    let Optimized { progress, routine, .. } = found;
    let opener: Value = routine.opener.iter().map(|&skill| kit[skill].name()).collect();
    let priority = routine.priority.iter();
    let priority: Value =
        priority.map(|(skill, note)| json!({"skill": kit[*skill].name(), "note": note})).collect();
    json!({
        "total_damage": progress.total_damage,
        "baseline_damage": progress.baseline_damage,
        "nodes": progress.nodes,
        "plan": found.plan,
        "routine": {"opener": opener, "priority": priority, "total_damage": routine.total_damage},
        "stat_weights": found.stat_weights.iter().cloned().collect::<Value>(),
    })
}

fn as_text(found: &Optimized, kit: &Kit, fight_ms: f64) -> Text {
    let Optimized { progress, routine, .. } = found;
    let heading = |text: Text, heading: &str| text.end_line().styled(STRONG, heading).end_line();
    let title = format!("{}, {}, {} fights tried", kit.name(), seconds(fight_ms), progress.nodes);
    let mut text = (Text::new().styled(STRONG, title).end_line())
        .line(format!(
            "Best plan            {}",
            against_baseline(progress.total_damage, *progress)
        ))
        .line(format!("Opener and priority  {}", against_baseline(routine.total_damage, *progress)))
        .line(format!("The kit's own list   {}", amount(progress.baseline_damage)));

    let opener: Vec<_> = routine.opener.iter().map(|&skill| kit[skill].name()).collect();
    text = heading(text, "Opener").line(opener.join(" > "));
    text = heading(text, "Then the first that is ready and not running");
    for ((skill, note), rank) in routine.priority.iter().zip(1..) {
        let note = if note.is_empty() { String::new() } else { format!(" ({note})") };
        text = text.line(format!("{rank:>2}. {}{note}", kit[*skill].name()));
    }
    text = heading(text, "Damage gained for each point");
    let weights = || found.stat_weights.iter().filter(|weight| weight.1 != 0.0);
    let columns = weights().map(|weight| width(&weight.0)).max().unwrap_or(0);
    weights().fold(text, |text, (stat, gain)| {
        text.line(format!("{}  {:>19}", fitted(stat, columns), amount(*gain)))
    })
}

fn against_baseline(damage: f64, progress: Progress) -> String {
    match progress.baseline_damage {
        0.0 => amount(damage),
        baseline => format!("{}  {:+.2}%", amount(damage), (damage / baseline - 1.0) * 100.0),
    }
}
