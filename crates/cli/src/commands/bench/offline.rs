//! The workloads that need no server.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use teban_catalog::Catalog;
use teban_game::Setup;
use teban_search::Tally;
use teban_skills::{Kit, KitFile, Plan, Rotation, Simulation};

use super::MAX_SECONDS;
use crate::commands::skills::files;
use crate::duration;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::position::LocalGame;
use crate::record_files::{self, FileFault};
use crate::render::summary;
use crate::render::text::Text;

const PLAYOUTS_IN_A_ROUND: u64 = 64;
const FIGHT: Rotation = Rotation::Priority { fight_ms: 360_000.0 };

#[derive(clap::Args)]
pub struct Args {
    /// How many seconds to measure
    #[arg(long, default_value = "5", value_parser = duration::seconds_up_to(MAX_SECONDS))]
    seconds: Duration,

    /// How many threads do the work
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

#[derive(clap::Args)]
pub struct SkillsArgs {
    #[command(flatten)]
    timing: Args,

    /// A built-in kit and a plan for it; may be repeated [default: each job's 360 s priority plan]
    #[arg(long, num_args = 2, value_names = ["KIT", "FILE"])]
    plan: Vec<String>,
}

#[derive(clap::Args)]
pub struct RecordsArgs {
    #[command(flatten)]
    timing: Args,

    /// Record files, or folders of them. They are read from disk once, before the timing
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Args {
    fn measure(
        &self,
        units: &str,
        output: &Output,
        round: impl Fn(u64) -> Result<u64> + Sync,
    ) -> Result {
        let threads = usize::from(self.threads);
        let per_second = teban_bench::per_second(threads, self.seconds, round)?;
        if per_second == 0.0 {
            return Err(Failure::new("BENCH_FAILED", format!("there are no {units} to time")));
        }
        let on = summary::count(threads, "thread", "threads");
        let text = Text::new().line(format!("{per_second:.0} {units} a second, on {on}"));
        output.result(&json!({"per_second": per_second, "threads": threads}), &text)
    }
}

pub fn playouts(args: &Args, output: &Output) -> Result {
    let catalog = Catalog::standard();
    let game = catalog.searchable("blokus")?;
    let search = game.search(&LocalGame::start(game, &Setup::default())?.line)?;
    args.measure("playouts", output, |round| {
        Ok(black_box(Tally::play(&*search, round, 0..PLAYOUTS_IN_A_ROUND)).playouts)
    })
}

pub fn skills(args: &SkillsArgs, output: &Output) -> Result {
    let given = |[name, file]: &[String; 2]| {
        let plan = files::read_plan(Path::new(file))?;
        Ok((Arc::new(plan.load_kit(kit(name)?.files())?), plan))
    };
    let runs: Result<Vec<_>> = match args.plan.as_chunks().0 {
        // The first kit is the tutorial's.
        [] => Kit::built_in_names().skip(1).map(priority_plan).collect(),
        pairs => pairs.iter().map(given).collect(),
    };
    let runs = runs?;
    args.timing.measure("operations", output, |_| {
        let operations = |(kit, plan): &(Arc<Kit>, Plan)| {
            Ok(black_box(Simulation::new(kit.clone()).run(Rotation::Plan(plan))?).operations)
        };
        runs.iter().map(operations).sum()
    })
}

pub fn records(args: &RecordsArgs, output: &Output) -> Result {
    let (catalog, mut contents) = (Catalog::standard(), Vec::new());
    let count = |content: &[u8]| -> std::result::Result<u64, FileFault> {
        Ok(black_box(catalog.read_records(content)?).1.records.len() as u64)
    };
    for found in record_files::find(&catalog, &args.paths)? {
        match record_files::read(&found.path).and_then(|bytes| count(&bytes).map(|_| bytes)) {
            Ok(content) => contents.push(content),
            Err(fault) if found.is_unrelated(&fault) => {}
            Err(fault) => return Err(fault.in_file(&found.path)),
        }
    }
    if contents.is_empty() {
        return Err(record_files::no_records());
    }
    args.timing.measure("records", output, |_| {
        contents.iter().map(|content| count(content).map_err(|fault| fault.failure)).sum()
    })
}

fn kit(name: &str) -> Result<Arc<Kit>> {
    Ok(Arc::new(Kit::load(&[KitFile::built_in(name)?])?))
}

fn priority_plan(name: &str) -> Result<(Arc<Kit>, Plan)> {
    let kit = kit(name)?;
    let text = Simulation::new(kit.clone()).run(FIGHT)?.plan.unwrap_or_default();
    Ok((kit, Plan::parse(name, &text).map_err(Failure::from)?))
}
