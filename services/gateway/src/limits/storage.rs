//! How many bytes each player adds to the log.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use prost::Message;
use quick_cache::sync::Cache;
use teban_proto::history::v1::Append;
use teban_referee::Caller;
use tokio::time::Instant;

use super::{LimitsConfig, is_exempt};
use crate::error::{Error, Result};

const DEFAULT_MIB: u32 = 32;
const HOUR: Duration = Duration::from_secs(3600);

/// A player who is evicted gains one allowance. The cache evicts the busiest players last.
const MAX_PLAYERS: usize = 50_000;

/// The bytes on disk that an event's row and index entries add, and that a match's other rows add.
const EVENT_OVERHEAD: usize = 300;
const MATCH_OVERHEAD: usize = 700;

#[derive(Clone, Copy)]
pub enum Write {
    Play,
    /// An import or a fork. Even if these overdraw the allowance, a quarter of it is kept for play.
    Copy,
}

pub struct Storage {
    /// 0 if there is no limit.
    mib_per_hour: u32,
    players: Cache<String, Arc<Mutex<RefillTimes>>>,
}

/// When a player's allowance will be full again, and when the quarter kept for play will be.
#[derive(Clone, Copy)]
struct RefillTimes {
    all: Instant,
    play: Instant,
}

impl Storage {
    pub fn new(config: &LimitsConfig) -> Self {
        let default = if config.max_player_rate == 0 { 0 } else { DEFAULT_MIB };
        Self::of(config.max_player_mib_per_hour.unwrap_or(default))
    }

    fn of(mib_per_hour: u32) -> Self {
        Self { mib_per_hour, players: Cache::new(MAX_PLAYERS) }
    }

    pub fn is_limited(&self) -> bool {
        self.mib_per_hour > 0
    }

    /// An accepted write may overdraw the allowance, so that a large write can still succeed.
    pub fn require_room(&self, caller: &Caller, write: Write) -> Result<()> {
        if !self.is_limited() || is_exempt(caller) {
            return Ok(());
        }
        let RefillTimes { all, play } =
            self.update(caller.player.as_str(), write, 0, Instant::checked_add);
        let full_at = match write {
            Write::Play => all.min(play),
            Write::Copy => all,
        };
        let Some(wait) = full_at.checked_duration_since(Instant::now() + HOUR) else {
            return Ok(());
        };
        Err(Error::StorageLimit { mib_per_hour: self.mib_per_hour, wait })
    }

    /// Call this before the append, which may be stored even if its answer is lost.
    pub fn charge(&self, player: &str, write: Write, bytes: usize) {
        if self.is_limited() {
            self.update(player, write, bytes, Instant::checked_add);
        }
    }

    /// Undoes the charge for an append that was a duplicate, or was not stored.
    pub fn refund(&self, player: &str, write: Write, bytes: usize) {
        if self.is_limited() {
            self.update(player, write, bytes, Instant::checked_sub);
        }
    }

    fn update(
        &self,
        player: &str,
        write: Write,
        bytes: usize,
        shift: fn(&Instant, Duration) -> Option<Instant>,
    ) -> RefillTimes {
        let now = Instant::now();
        let time = HOUR.mul_f64(bytes as f64 / f64::from(self.mib_per_hour) / f64::from(1 << 20));
        let shifted = |full_at: Instant, by| shift(&now.max(full_at), by).unwrap_or(full_at);
        let full = RefillTimes { all: now, play: now };
        let fresh = || Ok::<_, Infallible>(Arc::new(Mutex::new(full)));
        let Ok(times) = self.players.get_or_insert_with(player, fresh);
        let mut times = times.lock().unwrap_or_else(PoisonError::into_inner);
        times.all = shifted(times.all, time);
        if matches!(write, Write::Play) {
            times.play = shifted(times.play, time * 4);
        }
        *times
    }
}

/// About what an append takes on disk.
pub fn stored_bytes(append: &Append) -> usize {
    let creation = if append.after.is_none() { MATCH_OVERHEAD } else { 0 };
    append.encoded_len() + EVENT_OVERHEAD * append.events.len() + creation
}

#[cfg(test)]
mod tests {
    use teban_referee::PlayerId;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn copies_cannot_use_up_the_share_of_play_and_the_allowance_comes_back() {
        let storage = Storage::of(4);
        let has_room = |player: &str, sees_all| {
            let player = PlayerId::new(player.to_owned()).unwrap();
            let caller = Caller { sees_all, ..Caller::player(player) };
            [Write::Copy, Write::Play].map(|write| storage.require_room(&caller, write).is_ok())
        };
        storage.charge("ann", Write::Copy, 5 << 20);
        assert_eq!(has_room("ann", false), [false, true]);
        storage.charge("ann", Write::Play, 3 << 19);
        assert_eq!(has_room("ann", false), [false, false]);
        assert_eq!([has_room("bob", false), has_room("ann", true)], [[true, true]; 2]);
        storage.refund("ann", Write::Play, 3 << 19);
        assert_eq!(has_room("ann", false), [false, true]);
        tokio::time::advance(HOUR / 3).await;
        assert_eq!(has_room("ann", false), [true, true]);
        storage.charge("bob", Write::Play, 3 << 20);
        assert_eq!(has_room("bob", false), [true, true]);
    }
}
