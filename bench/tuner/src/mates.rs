//! Times the mate solver on a file of problems.

use std::cell::Cell;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;
use teban_game::Setup;
use teban_search::{Mate, SearchLimits};
use teban_shogi::{Position, Square};

use crate::Result;
use crate::subject::Subject;
use crate::table::Table;

#[derive(clap::Args)]
pub struct Args {
    /// Lines of JSON, each with an `sfen`
    problems: PathBuf,
    /// The time for each problem
    #[arg(long, default_value_t = 4.0)]
    seconds: f64,
    /// Swap left and right in each problem
    #[arg(long)]
    mirrored: bool,
    /// Leave each problem at its first mate, and do not shorten that
    #[arg(long)]
    first: bool,
}

#[derive(Deserialize)]
struct Problem {
    id: Option<String>,
    sfen: String,
    composer_plies: Option<u32>,
}

pub fn run(args: &Args) -> Result {
    let time = Duration::try_from_secs_f64(args.seconds)?;
    let problems: Vec<Problem> = crate::record::read(&args.problems)?;
    let (mut solved, mut shortest, mut as_published, mut total) = (0, 0, 0, Duration::ZERO);
    for problem in &problems {
        let mut setup = Setup::default();
        setup.start_position =
            if args.mirrored { mirrored(&problem.sfen)? } else { problem.sfen.clone() };
        let search = Subject::Shogi.search(&Table::new(Subject::Shogi, &setup)?.line, None)?;
        let (start, first, mut nodes) = (Instant::now(), Cell::new(None), 0);
        let stop = || start.elapsed() >= time || (args.first && first.get().is_some());
        let mate = search.mate(SearchLimits::new(0, u64::MAX).until(&stop), &mut |so_far| {
            first.set(first.get().or(so_far.found.as_ref().map(|_| start.elapsed())));
            nodes = so_far.nodes;
        });
        let mut row =
            json!({"id": problem.id, "published_plies": problem.composer_plies, "nodes": nodes});
        if let (Some(Mate::Found(found)), Some(first)) = (mate, first.get()) {
            (solved, total) = (solved + 1, total + first);
            shortest += usize::from(found.is_shortest);
            as_published += usize::from(Some(found.composer_plies) == problem.composer_plies);
            row["first_mate_millis"] = (first.as_micros() as f64 / 1e3).into();
            (row["plies"], row["composer_plies"]) =
                (found.line.len().into(), found.composer_plies.into());
            row["line"] = found.line.join(" ").into();
            row["proved_shortest"] = found.is_shortest.into();
        }
        writeln!(std::io::stdout(), "{row}")?;
    }
    let summary = json!({
        "problems": problems.len(), "solved": solved, "proved_shortest": shortest,
        "at_published_length": as_published, "first_mate_millis": total.as_micros() as f64 / 1e3,
    });
    Ok(writeln!(std::io::stdout(), "{summary}")?)
}

fn mirrored(sfen: &str) -> Result<String> {
    let position: Position = sfen.parse()?;
    let mut setup = position.setup();
    for square in Square::all() {
        setup[square] =
            Square::new(10 - square.file(), square.rank()).and_then(|from| position.piece_at(from));
    }
    Ok(Position::try_from(setup)?.to_string())
}
