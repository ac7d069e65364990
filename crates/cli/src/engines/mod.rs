//! Outside engines in matches, for `bot` and `arena`.

mod events;
mod history;
mod player;
mod runner;

use std::time::Duration;

use teban_engines::{Program, Protocol};

pub use self::player::Player;
pub use self::runner::{Foul, MatchRunner};
use crate::duration;
use crate::failure::{Failure, Result};

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Engines")]
pub struct EngineArgs {
    /// A USI engine's time for each move, in a match with no clock or with days per move
    #[arg(long, value_name = "TIME", value_parser = duration::parse, default_value = "1s")]
    move_time: Duration,

    /// How long an engine may take to start, or may overrun its time, before it counts as hung
    #[arg(long, value_name = "TIME", value_parser = duration::parse, default_value = "60s")]
    engine_timeout: Duration,
}

impl EngineArgs {
    pub fn player(
        self,
        game: &str,
        argv: Vec<String>,
        options: &[(String, String)],
    ) -> Result<Player> {
        let protocol = Protocol::of(game).ok_or_else(|| {
            Failure::new("NO_ENGINE_PROTOCOL", format!("engines play shogi and blokus, not {game}"))
        })?;
        let program = Program { argv, options: options.to_vec(), timeout: self.engine_timeout };
        Ok(Player::new(program, protocol, self.move_time))
    }
}

pub fn split_command(command: &str) -> Result<Vec<String>> {
    Program::split(command)
        .map_err(|fault| Failure::new(Failure::WRONG_USAGE, fault.to_string()).at(command))
}
