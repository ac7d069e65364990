//! `teban arena`: a series of games between two engines or bots.

mod board;
mod openings;
mod report;

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use futures_util::future::{join_all, try_join_all};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use teban_catalog::Catalog;
use teban_engines::Limits;
use teban_game::Setup;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;

use self::board::{Board, Plan, Side};
use self::openings::Opening;
use self::report::Report;
use super::{Login, PrivateServer};
use crate::connection::ConnectionArgs;
use crate::engines::{EngineArgs, require_known_rules, split_command};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::position::{SetupArgs, key_and_value};
use crate::terms::ClockArgs;

const BOT: &str = "bot:";
const MAX_MOVES: &str = "max_moves";
const DEFAULT_MAX_MOVES: u32 = 512;

#[derive(clap::Args)]
pub struct Args {
    /// The game's id
    game: String,

    /// The side that the report rates: bot:LEVEL, or an engine's command line in quotes
    first: String,

    /// Its opponent, in the same form
    second: String,

    /// How many games to play; each pair shares an opening, with the colours swapped
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,

    /// How many games are played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=64))]
    concurrency: u32,

    /// A file with an opening on each line: a position, moves, or both
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,

    /// Declare a game of shogi drawn after this many moves by both sides together [default: 512]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_moves: Option<u32>,

    /// For the first engine: a USI option, or a GTP command and its arguments; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = key_and_value)]
    first_option: Vec<(String, String)>,

    /// The same for the second engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = key_and_value)]
    second_option: Vec<(String, String)>,

    /// For the first engine, in place of --nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    first_nodes: Option<u64>,

    /// For the second engine, in place of --nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    second_nodes: Option<u64>,

    /// For the first engine, in place of --depth
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    first_depth: Option<u32>,

    /// For the second engine, in place of --depth
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    second_depth: Option<u32>,

    #[command(flatten)]
    setup: SetupArgs,

    #[command(flatten)]
    clock: ClockArgs,

    #[command(flatten)]
    engines: EngineArgs,

    #[command(flatten)]
    connection: ConnectionArgs,
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        let catalog = Catalog::standard();
        let game = catalog.game(&self.game)?;
        let (info, mut setup) = (game.info(), self.setup.setup());
        let can_be_endless = info.options.iter().any(|option| option.name == MAX_MOVES);
        if let Some(cap) = self.max_moves {
            setup.options.insert(MAX_MOVES.into(), cap.to_string().into());
        } else if can_be_endless {
            setup.options.entry(MAX_MOVES).or_insert(DEFAULT_MAX_MOVES.to_string().into());
        }
        let Setup { variant, options, .. } = game.resolve(&setup)?;
        if [&self.first, &self.second].iter().any(|side| !side.starts_with(BOT)) {
            require_known_rules(&info.id, &options)?;
        }
        let listed = info.variants.iter().find(|listed| listed.id == variant);
        let seats = listed.map_or(0, |variant| variant.seats.len());
        if seats < 2 {
            return Err(Failure::new(Failure::WRONG_USAGE, format!("{} has no opponent", info.id)));
        }
        let openings = match &self.openings {
            Some(path) => openings::read(path, game, &setup)?,
            None => vec![Opening::judge(game, &setup, &[])?],
        };
        let time_control = self.clock.time_control();
        Ok(Plan { game: info.id, variant, seats: seats as i32, time_control, openings })
    }

    fn sides(&self, game: &str) -> Result<[Side; 2]> {
        let side = |given: &str, options: &[_], nodes, depth| {
            let limits = Limits { nodes, depth };
            let Some(level) = given.strip_prefix(BOT) else {
                let player = self.engines.player(game, split_command(given)?, options, limits)?;
                return Ok(Side::Engine(player.into()));
            };
            let problem = match level.parse() {
                Ok(level @ 1..) if options.is_empty() && limits == Limits::default() => {
                    return Ok(Side::Bot(level));
                }
                Ok(1..) => "a built-in bot has no options or limits, only a level",
                _ => "a bot's level is a number from 1, as in bot:3",
            };
            Err(Failure::new(Failure::WRONG_USAGE, problem).at(given))
        };
        Ok([
            side(&self.first, &self.first_option, self.first_nodes, self.first_depth)?,
            side(&self.second, &self.second_option, self.second_nodes, self.second_depth)?,
        ])
    }
}

pub async fn run(args: Args, output: &Output) -> Result {
    let plan = args.plan()?;
    let sides = (0..args.concurrency.min(args.games)).map(|_| args.sides(&plan.game));
    let sides = sides.collect::<Result<Vec<_>>>()?;
    let stop = teban_runtime::stop_signal()?;
    let dir = args.connection.data_dir()?;
    let mut server = PrivateServer::start_if_needed(&args.connection, &dir, output).await?;

    let (mut boards, mut report) = (Vec::new(), Report::default());
    report.names = sides.first().map(board::names).unwrap_or_default();
    let play = async {
        for sides in sides {
            let login = Login::connect(&args.connection, false).await?;
            boards.push(Board { login, sides, unfinished: None });
        }
        play_all(&mut boards, &plan, args.games, &mut report, output).await
    };
    let played = tokio::select! {
        biased;
        () = stop => Err(Failure::new("INTERRUPTED", "the arena was stopped")),
        failure = PrivateServer::supervise(server.as_mut(), output) => Err(failure),
        played = play => played,
    };
    report.unfinished =
        join_all(boards.into_iter().map(Board::close)).await.into_iter().flatten().collect();
    match played.and(PrivateServer::stop(server).await) {
        Ok(()) => output.result(&report.json(), &report.text()),
        Err(failure) if report.is_empty() => Err(failure),
        Err(failure) => output.narrate(&report.text()).and(Err(failure.with(report.json()))),
    }
}

async fn play_all(
    boards: &mut [Board<'_>],
    plan: &Plan,
    games: u32,
    report: &mut Report,
    output: &Output,
) -> Result {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games {prefix} {msg} {elapsed}");
    let bar = ProgressBar::new(games.into())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    let (waiting, report) = (RefCell::new(0..games as usize), RefCell::new(report));
    let moves = Cell::new(0_u64);
    let count_move = |event: &Event| {
        moves.set(moves.get() + u64::from(matches!(event.kind, Some(Kind::ActionAccepted(_)))));
        bar.set_message(format!("{} moves", moves.get()));
    };
    let next = || waiting.borrow_mut().next();
    let keep_playing = async |board: &mut Board<'_>| {
        while let Some(index) = next() {
            let played = board.play(plan, index, &count_move).await?;
            bar.suspend(|| output.narrate(&played.text()))?;
            report.borrow_mut().add(played);
            bar.set_prefix(report.borrow().standing());
            bar.inc(1);
        }
        Ok(())
    };
    try_join_all(boards.iter_mut().map(|board| keep_playing(board))).await.map(drop)
}
