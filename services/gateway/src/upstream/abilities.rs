//! What the simulation service can do with each game.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use teban_proto::game::v1::Abilities;

use super::{Simulation, with_timeout};
use crate::error::{Error, Result};

const MAX_AGE: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(1);

type ByGame = Arc<HashMap<String, Abilities>>;

#[derive(Default)]
pub struct CachedAbilities(Mutex<Option<(Instant, ByGame)>>);

impl Simulation {
    /// While the service is down, its last answer stands.
    pub async fn abilities(&self) -> Result<ByGame> {
        let cached = || self.cached_abilities.0.lock().unwrap_or_else(PoisonError::into_inner);
        let last = cached().clone();
        if let Some((_, games)) = last.clone().filter(|(time, _)| time.elapsed() < MAX_AGE) {
            return Ok(games);
        }
        let asked = with_timeout(TIMEOUT, self.list_abilities()).await;
        let games =
            asked.map(Arc::new).or_else(|error| last.map(|(_, games)| games).ok_or(error))?;
        *cached() = Some((Instant::now(), games.clone()));
        Ok(games)
    }

    /// The service would take a user's own game for one that does not exist. If it cannot be asked
    /// now, the job's own call will say so.
    pub async fn require_analysis(&self, game: &str) -> Result<()> {
        let Ok(games) = self.abilities().await else { return Ok(()) };
        if games.get(game).is_some_and(|able| able.analysis) {
            return Ok(());
        }
        let mut able: Vec<_> =
            games.iter().filter(|(_, able)| able.analysis).map(|(id, _)| &**id).collect();
        able.sort_unstable();
        let message =
            format!("{game} cannot be played out or analysed; only {} can", able.join(" and "));
        Err(Error::invalid("NOT_SEARCHABLE", message))
    }

    /// Checks that a game has bots of these levels.
    pub async fn require_bots(
        &self,
        game: &str,
        levels: impl IntoIterator<Item = i32>,
    ) -> Result<()> {
        for level in levels {
            match self.abilities().await?.get(game).map_or(0, |able| able.bot_levels) {
                0 => return Err(Error::invalid("NO_BOTS", format!("{game} has no bots"))),
                top if (1..=top).contains(&level) => {}
                top => {
                    let message = format!("the bots of {game} have levels 1 to {top}, not {level}");
                    return Err(Error::invalid("INVALID_BOT_LEVEL", message));
                }
            }
        }
        Ok(())
    }
}
