//! How many unfinished matches a player has created.

use std::hash::{BuildHasher, RandomState};

use teban_referee::Caller;
use tokio::sync::{Mutex, MutexGuard};

use super::is_exempt;
use crate::error::{Error, Result};
use crate::upstream::History;

/// Players are hashed onto this many locks, so that there is no table of players to keep.
const LOCK_STRIPES: usize = 1024;

pub struct OpenMatches {
    limit: usize,
    locks: Vec<Mutex<()>>,
    hasher: RandomState,
}

impl OpenMatches {
    pub fn new(limit: u32) -> Self {
        let locks = (0..LOCK_STRIPES).map(|_| Mutex::new(())).collect();
        Self { limit: limit as usize, locks, hasher: RandomState::new() }
    }

    /// Checks that the caller may create another match. Keep the guard until the match is stored.
    /// Otherwise concurrent creations would all see the same count.
    pub async fn reserve(
        &self,
        caller: &Caller,
        history: &History,
    ) -> Result<Option<MutexGuard<'_, ()>>> {
        if self.limit == 0 || is_exempt(caller) {
            return Ok(None);
        }
        let stripe = self.hasher.hash_one(&caller.player) as usize % LOCK_STRIPES;
        let guard = self.locks[stripe].lock().await;
        if history.count_open(&caller.player).await? < self.limit {
            return Ok(Some(guard));
        }
        Err(Error::OpenMatchLimit(self.limit))
    }
}
