//! The banned players. Each gateway holds them all, so that a call costs no look-up.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::sync::Arc;
use std::time::Duration;

use teban_proto::log::v1::Seat;
use teban_referee::PlayerId;
use tokio::sync::{Mutex, watch};
use tokio::time::sleep;
use tonic::Status;

use super::refusals;
use crate::error::{Error, Result};
use crate::upstream::{History, with_timeout};

const INTERVAL: Duration = Duration::from_secs(1);
const TIMEOUT: Duration = Duration::from_secs(2);

pub struct Bans {
    history: Arc<History>,
    players: watch::Sender<BTreeSet<String>>,
    erasing: watch::Sender<Vec<String>>,
    /// That of `players`. Its lock keeps an older answer from replacing a newer one.
    digest: Mutex<i64>,
}

impl Bans {
    pub fn new(history: Arc<History>) -> Self {
        let (players, erasing) = Default::default();
        Self { history, players, erasing, digest: Mutex::default() }
    }

    /// Keeps them up to date, for ever. While history is down, the last answer stands.
    pub async fn follow(&self) {
        loop {
            sleep(INTERVAL).await;
            // The failure is logged where it happened.
            drop(self.refresh().await);
        }
    }

    pub async fn refresh(&self) -> Result<()> {
        let mut digest = self.digest.lock().await;
        let bans = with_timeout(TIMEOUT, self.history.bans(*digest)).await?;
        self.erasing.send_replace(bans.erasing_player_ids);
        if bans.digest != *digest {
            self.players.send_replace(bans.player_ids.into_iter().collect());
            *digest = bans.digest;
        }
        Ok(())
    }

    /// It takes effect on this gateway before it returns.
    pub async fn set(&self, player: &PlayerId, is_banned: bool) -> Result<()> {
        self.history.set_ban(player, is_banned).await?;
        self.refresh().await
    }

    /// At most so many of the banned players whose ids sort after one.
    pub fn after(&self, player: &str, limit: usize) -> Vec<String> {
        let players = self.players.borrow();
        let later = players.range::<str, _>((Bound::Excluded(player), Bound::Unbounded));
        later.take(limit).cloned().collect()
    }

    pub fn require_unbanned(&self, player: &PlayerId) -> Result<(), Status> {
        if self.players.borrow().contains(player.as_str()) {
            Err(refusals::banned())
        } else {
            Ok(())
        }
    }

    /// An erasure could not finish while new matches kept naming its player.
    pub fn require_seatable(&self, seats: &[Seat]) -> Result<()> {
        let erasing = self.erasing.borrow();
        match seats.iter().position(|seat| erasing.contains(&seat.player_id)) {
            Some(seat) => Err(Error::invalid(
                "INVALID_PLAYER_ID",
                format!("seat {seat}'s player is being erased"),
            )),
            None => Ok(()),
        }
    }

    /// Waits until a player is banned, and returns the error that ends a stream.
    pub async fn banned(self: Arc<Self>, player: PlayerId) -> Status {
        drop(self.players.subscribe().wait_for(|players| players.contains(player.as_str())).await);
        refusals::banned()
    }
}
