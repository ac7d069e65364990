//! Games of the search against itself.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use teban_search::{Model, Rng, SearchLimits};

use crate::Result;
use crate::record::{Ply, Record};
use crate::subject::Subject;
use crate::table::Table;

/// A game that lasts longer teaches little more.
const MAX_PLIES: usize = 280;
/// The share of the opening's moves that a weak bot makes, so that the games differ.
const OPENING_EXPLORATION: f32 = 0.5;

#[derive(clap::Args)]
pub struct Args {
    subject: Subject,
    /// The model to play with, in place of the one that is shipped
    #[arg(long)]
    model: Option<PathBuf>,
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// The nodes that are searched for each move
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    /// The candidates that each search must evaluate, however poor their priors
    #[arg(long, default_value_t = 1)]
    lines: usize,
    /// The share of the moves after the opening that a weak bot makes, so that the model sees mistakes
    #[arg(long, default_value_t = 0.03)]
    exploration: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result {
    let model = args.subject.load_model(args.model.as_deref())?;
    let (mut rng, mut output) = (Rng::with_seed(args.seed), std::io::stdout().lock());
    for _ in 0..args.games {
        let record = play(args, model, &mut rng)?;
        writeln!(output, "{}", serde_json::to_string(&record)?)?;
    }
    Ok(())
}

/// A game ends as soon as a forced end is found.
fn play(args: &Args, model: Option<&'static Model>, rng: &mut Rng) -> Result<Record> {
    let setup = args.subject.training_setup(rng);
    let (mut table, mut plies) = (Table::new(args.subject, &setup)?, Vec::new());
    let opening = rng.usize(..=if args.subject == Subject::Duo { 8 } else { 24 }) + 2;
    let mut seen = HashSet::new();
    while table.mover().is_some() && plies.len() < MAX_PLIES {
        let search = args.subject.search(&table.line, model)?;
        let limits = SearchLimits::new(rng.u64(..), args.nodes);
        let best = search.analyze(limits, args.lines, &mut |_| ()).candidates.swap_remove(0);
        let share = if plies.len() < opening { OPENING_EXPLORATION } else { args.exploration };
        // Two sides that see no plan would shuffle to a draw, and learn nothing.
        let repeats = !seen.insert(table.standing.position.split(' ').take(3).collect::<String>());
        let explores = repeats || rng.f32() < share;
        let other = explores.then(|| search.choose(rng.u8(1..=3), limits)).flatten();
        let other = other.filter(|other| *other != best.line[0] && best.ends_in.is_none());
        let ply = Ply(best.line[0].clone(), best.value as f32, other);
        table.play(ply.played())?;
        plies.push(ply);
        if best.ends_in.is_some() {
            break;
        }
    }
    Ok(Record { basic_scoring: !setup.options.is_empty(), variant: setup.variant, plies })
}
