//! Outside engines in matches, for `bot` and `arena`.

mod events;
mod history;
mod player;
mod runner;

use std::time::Duration;

use teban_engines::{Limits, Program, Protocol};
use teban_game::Detail;

pub use self::player::Player;
pub use self::runner::{Foul, MatchRunner};
use crate::duration;
use crate::failure::{Failure, Result};

const MOVE_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Engines")]
pub struct EngineArgs {
    /// A USI engine's time for each move, in a match with no clock or with days per move
    /// [default: 1s, or none with a limit on nodes or depth]
    #[arg(long, value_name = "TIME", value_parser = duration::parse)]
    move_time: Option<Duration>,

    /// The most nodes that a USI engine may search for each move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// The greatest depth to which a USI engine may search
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// How long an engine may take to start, or may overrun its time, before it counts as hung. A search
    /// with only a limit on nodes or depth must end within it
    #[arg(long, value_name = "TIME", value_parser = duration::parse, default_value = "60s")]
    engine_timeout: Duration,
}

impl EngineArgs {
    /// An engine for a game. Its `own` limits come before those for all engines.
    pub fn player(
        self,
        game: &str,
        argv: Vec<String>,
        options: &[(String, String)],
        own: Limits,
    ) -> Result<Player> {
        let protocol = Protocol::of(game).ok_or_else(|| {
            Failure::new("NO_ENGINE_PROTOCOL", format!("engines play shogi and blokus, not {game}"))
        })?;
        let limits = Limits { nodes: own.nodes.or(self.nodes), depth: own.depth.or(self.depth) };
        let is_limited = limits != Limits::default();
        if is_limited && protocol == Protocol::Gtp {
            let message = "GTP has no limit on nodes or depth; set the engine's own level";
            return Err(Failure::new(Failure::WRONG_USAGE, message));
        }
        let move_time =
            self.move_time.unwrap_or(if is_limited { Duration::ZERO } else { MOVE_TIME });
        let program = Program { argv, options: options.to_vec(), timeout: self.engine_timeout };
        Ok(Player::new(program, protocol, move_time, limits))
    }
}

/// Refuses a game's options if they allow moves that an engine, which cannot be told of them, would
/// take for illegal.
pub fn require_known_rules(game: &str, options: &Detail) -> Result {
    if game == "blokus" && options.get("start").is_some_and(|start| start == "any") {
        let message = "GTP cannot tell an engine of start=any; play with start=fixed";
        return Err(Failure::new("UNSUPPORTED_OPTION", message));
    }
    Ok(())
}

pub fn split_command(command: &str) -> Result<Vec<String>> {
    Program::split(command)
        .map_err(|fault| Failure::new(Failure::WRONG_USAGE, fault.to_string()).at(command))
}
