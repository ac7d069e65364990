//! The strength of the Blokus search against a greedy player and against plain UCT.

mod contest;
mod greedy;
mod uct;

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use teban_blokus::Variant;

use self::contest::{Game, Rival, Work};
use crate::Result;

/// Each contest, with the percentage of its games that the search must win outright.
const CONTESTS: [(&str, Variant, Rival, usize); 3] = [
    ("duo_greedy", Variant::Duo, Rival::Greedy, 95),
    ("duo_uct", Variant::Duo, Rival::Uct, 80),
    ("classic_greedy", Variant::Classic, Rival::Greedy, 70),
];

#[derive(clap::Args)]
pub struct Args {
    /// The games of each of the three contests
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    games: u64,
    /// The time for a move, in milliseconds
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    millis: u64,
    /// The games played at once; each needs a core
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
    /// The seed of the players' random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub async fn run(args: Args) -> Result<Value> {
    // The runtime would wait for a blocking task of its own, even after an interrupt.
    let (sender, report) = tokio::sync::oneshot::channel();
    thread::spawn(move || sender.send(measure(&args)));
    report.await?
}

fn measure(args: &Args) -> Result<Value> {
    // The game crates are always optimised, but the UCT here only in a release build.
    let release = !cfg!(debug_assertions);
    let mut report = json!({ "games": args.games, "millis": args.millis, "release": release });
    let mut passed = true;
    for (name, variant, rival, target) in CONTESTS {
        let games = play_all(args, variant, rival)?;
        let wins = games.iter().filter(|game| game.lead > 0).count();
        passed &= 100 * wins >= target * games.len();
        report[name] = json!({
            "wins": wins,
            "ties": games.iter().filter(|game| game.lead == 0).count(),
            "percent": 100.0 * wins as f64 / games.len() as f64,
            "target_percent": target,
            "mean_lead": games.iter().map(|game| game.lead as f64).sum::<f64>() / games.len() as f64,
            "search": per_move(&games, |game| game.search),
            "rival": per_move(&games, |game| game.rival),
        });
    }
    report["passed"] = passed.into();
    Ok(report)
}

fn play_all(args: &Args, variant: Variant, rival: Rival) -> Result<Vec<Game>> {
    let time = Duration::from_millis(args.millis);
    let share = |first: u8| {
        let numbers = (u64::from(first)..args.games).step_by(args.threads.into());
        let games = numbers.map(|number| contest::play(variant, rival, time, args.seed, number));
        games.collect::<Result<Vec<_>>>()
    };
    thread::scope(|scope| {
        let workers: Vec<_> =
            (0..args.threads).map(|first| scope.spawn(move || share(first))).collect();
        let mut games = Vec::new();
        for worker in workers {
            games.extend(worker.join().map_err(|_| "a player panicked")??);
        }
        Ok(games)
    })
}

fn per_move(games: &[Game], side: impl Fn(&Game) -> Work) -> Value {
    let sum = |part: fn(Work) -> u64| games.iter().map(|game| part(side(game))).sum::<u64>();
    let moves = sum(|work| work.moves).max(1);
    json!({
        "simulations_per_move": sum(|work| work.simulations) / moves,
        "micros_per_move": sum(|work| work.time.as_micros() as u64) / moves,
    })
}
