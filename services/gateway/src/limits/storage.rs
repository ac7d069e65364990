//! How many bytes each player adds to the log.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use prost::Message;
use quick_cache::sync::Cache;
use teban_proto::history::v1::Append;
use teban_referee::Caller;
use teban_runtime::try_later;
use tokio::time::Instant;
use tonic::Status;

use super::{LimitsConfig, is_exempt};

const DEFAULT_MIB: u32 = 32;
const HOUR: Duration = Duration::from_secs(3600);

/// A player who is forgotten gains one allowance, and the cache forgets the busiest last.
const PLAYERS: usize = 50_000;

/// What an event's row and index entries add to its bytes, and what a match's other rows take.
const EVENT_OVERHEAD: usize = 300;
const MATCH_OVERHEAD: usize = 700;

#[derive(Clone, Copy)]
pub enum Write {
    Play,
    /// An import or a fork. However much these overdraw, a quarter of the allowance is left to play.
    Copy,
}

pub struct Storage {
    /// 0 if there is no limit.
    mib_per_hour: u32,
    players: Cache<String, Arc<Mutex<Debts>>>,
}

/// When a player's allowance will be whole again, and the quarter that is kept for play.
#[derive(Clone, Copy)]
struct Debts {
    all: Instant,
    play: Instant,
}

impl Storage {
    pub fn new(config: &LimitsConfig) -> Self {
        let default = if config.max_player_rate == 0 { 0 } else { DEFAULT_MIB };
        Self::of(config.max_player_mib_per_hour.unwrap_or(default))
    }

    fn of(mib_per_hour: u32) -> Self {
        Self { mib_per_hour, players: Cache::new(PLAYERS) }
    }

    pub fn is_limited(&self) -> bool {
        self.mib_per_hour > 0
    }

    /// A write that is let in may overdraw the allowance, so that none is too large for ever.
    pub fn require_room(&self, caller: &Caller, write: Write) -> Result<(), Status> {
        if !self.is_limited() || is_exempt(caller) {
            return Ok(());
        }
        let Debts { all, play } =
            self.update(caller.player.as_str(), write, 0, Instant::checked_add);
        let whole = match write {
            Write::Play => all.min(play),
            Write::Copy => all,
        };
        let Some(wait) = whole.checked_duration_since(Instant::now() + HOUR) else {
            return Ok(());
        };
        let (mib, seconds) = (self.mib_per_hour, wait.as_secs() + 1);
        let message = format!("a player may store {mib} MiB an hour; there is room in {seconds} s");
        Err(try_later("STORAGE_LIMIT", message, wait))
    }

    /// It comes before the append, which may be stored though its caller never hears.
    pub fn charge(&self, player: &str, write: Write, bytes: usize) {
        if self.is_limited() {
            self.update(player, write, bytes, Instant::checked_add);
        }
    }

    /// For an append that turns out to have been stored before, or not at all.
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
    ) -> Debts {
        let now = Instant::now();
        let time = HOUR.mul_f64(bytes as f64 / f64::from(self.mib_per_hour) / f64::from(1 << 20));
        let shifted = |whole: Instant, by| shift(&now.max(whole), by).unwrap_or(whole);
        let fresh = || Ok::<_, Infallible>(Arc::new(Mutex::new(Debts { all: now, play: now })));
        let Ok(debts) = self.players.get_or_insert_with(player, fresh);
        let mut debts = debts.lock().unwrap_or_else(PoisonError::into_inner);
        debts.all = shifted(debts.all, time);
        if matches!(write, Write::Play) {
            debts.play = shifted(debts.play, time * 4);
        }
        *debts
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
            let caller = Caller { player, is_host: false, sees_all };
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
