//! A match of the search against an opponent. Each opening is played from both sides.

mod player;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::json;
use teban_engines::{Move, Program, Reply, Score, Turn, Verdict};
use teban_game::Seat;
use teban_search::{Rng, SearchLimits, bot_level};

use self::player::{Bot, Player};
use crate::Result;
use crate::subject::Subject;
use crate::table::Table;

/// A longer game is a draw.
const MAX_PLIES: usize = 400;
/// An engine that takes this long over one answer counts as hung.
const TIMEOUT: Duration = Duration::from_secs(60);
/// The level of the bot that plays both sides of an opening.
const OPENING_LEVEL: u8 = 5;

#[derive(clap::Args)]
pub struct Args {
    subject: Subject,
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The plies that a weak bot plays first, so that the games differ
    #[arg(long, default_value_t = 0)]
    opening: usize,
    /// The time for a move
    #[arg(long, required_unless_present = "level")]
    millis: Option<f64>,
    /// Play as a bot of this level, and not at full strength
    #[arg(long)]
    level: Option<u8>,
    /// The search's model, in place of the one that is shipped
    #[arg(long)]
    model: Option<PathBuf>,
    /// The opponent's time for a move, if it differs. A GTP engine cannot be told one
    #[arg(long)]
    opponent_millis: Option<f64>,
    /// The opponent's level, if it is not to play at full strength
    #[arg(long, required_unless_present_any = ["engine", "millis", "opponent_millis"])]
    opponent_level: Option<u8>,
    /// The opponent's model
    #[arg(long)]
    opponent_model: Option<PathBuf>,
    /// The command of a USI or GTP engine, which is then the opponent
    #[arg(long, conflicts_with_all = ["opponent_level", "opponent_model"])]
    engine: Option<String>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A player, and the time that its moves have taken.
struct Side {
    player: Player,
    moves: u32,
    spent: Duration,
}

pub fn run(args: &Args) -> Result {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let mut sides = players(args).await?.map(|player| Side { player, moves: 0, spent: Duration::ZERO });
        let (mut score, mut rng) = (Score::default(), Rng::with_seed(args.seed));
        let mut seed = 0;
        for game in 0..args.games {
            seed = if game % 2 == 0 { rng.u64(..) } else { seed };
            score.add(play(args, &mut sides, Seat((game % 2) as u8), seed).await?);
        }
        let [millis, opponent_millis] =
            sides.map(|side| (side.spent.as_secs_f64() * 1e4 / f64::from(side.moves)).round() / 10.0);
        let report = json!({
            "wins": score.wins, "draws": score.draws, "losses": score.losses, "share": score.share(),
            "elo": score.elo().map(|elo| [elo.low, elo.estimate, elo.high].map(f64::round)),
            "millis_per_move": millis, "opponent_millis_per_move": opponent_millis,
        });
        println!("{report}");
        Ok(())
    })
}

async fn players(args: &Args) -> Result<[Player; 2]> {
    let time = |millis: Option<f64>| {
        millis.map(|millis| Duration::try_from_secs_f64(millis / 1e3)).transpose()
    };
    let (own_time, their_time) = (time(args.millis)?, time(args.opponent_millis.or(args.millis))?);
    let bot = |level: Option<u8>, model: &Option<PathBuf>, time| -> Result<Player> {
        level.map(|level| bot_level(level.into(), args.subject.game().bot_levels())).transpose()?;
        Ok(Player::Bot(Bot { level, model: args.subject.load_model(model.as_deref())?, time }))
    };
    let opponent = match &args.engine {
        Some(command) => {
            let program =
                Program { argv: Program::split(command)?, options: Vec::new(), timeout: TIMEOUT };
            Player::start(args.subject, &program, their_time).await?
        }
        None => bot(args.opponent_level, &args.opponent_model, their_time)?,
    };
    Ok([bot(args.level, &args.model, own_time)?, opponent])
}

/// The result of one game for the first side, which has the seat `own`.
async fn play(args: &Args, sides: &mut [Side; 2], own: Seat, seed: u64) -> Result<Verdict> {
    let (setup, mut rng) = (args.subject.match_setup(), Rng::with_seed(seed));
    let mut table = Table::new(args.subject, &setup)?;
    let mut turn =
        Turn { start: table.standing.position.clone(), limit: TIMEOUT, ..Turn::default() };
    sides[1].player.begin(&setup.variant).await?;
    while let Some(seat) = table.mover().filter(|_| turn.moves.len() < MAX_PLIES) {
        turn.position.clone_from(&table.standing.position);
        let limits = SearchLimits::new(rng.u64(..), u64::MAX);
        let reply = if turn.moves.len() < args.opening {
            let bot = Bot { level: Some(OPENING_LEVEL), model: None, time: None };
            bot.reply(args.subject, &table.line, limits)?
        } else {
            let (side, start) = (&mut sides[usize::from(seat != own)], Instant::now());
            let reply = side.player.reply(args.subject, &table.line, &mut turn, limits).await?;
            (side.moves, side.spent) = (side.moves + 1, side.spent + start.elapsed());
            reply
        };
        let Reply::Play(action) = reply else {
            return Ok(if seat == own { Verdict::Loss } else { Verdict::Win });
        };
        let colour = turn.mover().parse().unwrap_or(0);
        let refused = |error| format!("{action} is refused in {}: {error}", turn.position);
        let text = table.play(&action).map_err(refused)?;
        turn.moves.push(Move { colour, text });
    }
    Ok(match table.standing.outcome.map(|outcome| outcome.winners).as_deref() {
        Some(&[winner]) if winner == own => Verdict::Win,
        Some([_]) => Verdict::Loss,
        _ => Verdict::Draw,
    })
}
