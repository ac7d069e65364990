//! What teban can do with each game, besides judging it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use teban_proto::game::v1::Abilities;

use super::{Rules, Simulation, with_timeout};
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

    /// Who chooses the actions of a game's bots.
    pub async fn chooser(&self, rules: &Rules) -> Result<Chooser> {
        // Only built-in games wait for this service.
        let simulated = match rules.is_extra() {
            true => None,
            false => self.abilities().await?.get(&rules.game().id).copied(),
        };
        Ok(Chooser::of(rules, simulated))
    }

    /// Checks that a game has bots of these levels.
    pub async fn require_bots(
        &self,
        rules: &Rules,
        levels: impl IntoIterator<Item = i32>,
    ) -> Result<()> {
        for level in levels {
            let (game, top) = (&rules.game().id, self.chooser(rules).await?.abilities().bot_levels);
            if !(1..=top).contains(&level) {
                let offered = if top == 1 { "only level 1" } else { &format!("levels 1 to {top}") };
                let message = format!("the bots of {game} have {offered}, not {level}");
                return Err(Error::invalid("INVALID_BOT_LEVEL", message));
            }
        }
        Ok(())
    }
}

/// Who chooses the actions of a game's bots.
#[derive(Clone, Copy)]
pub enum Chooser {
    Simulation(Abilities),
    Rules {
        levels: i32,
    },
    /// The gateway picks a legal action at random, as level 1.
    Random,
}

impl Chooser {
    /// `simulated` is what the simulation service lists for the game's id.
    pub fn of(rules: &Rules, simulated: Option<Abilities>) -> Self {
        let levels = rules.game().abilities.unwrap_or_default().bot_levels;
        match simulated.filter(|_| !rules.is_extra()) {
            Some(abilities) => Self::Simulation(abilities),
            None if levels > 0 => Self::Rules { levels },
            None => Self::Random,
        }
    }

    pub fn abilities(self) -> Abilities {
        match self {
            Self::Simulation(abilities) => abilities,
            Self::Rules { levels } => Abilities { bot_levels: levels, ..Abilities::default() },
            Self::Random => Abilities { bot_levels: 1, ..Abilities::default() },
        }
    }
}
