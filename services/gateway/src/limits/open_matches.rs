//! How many unfinished matches a player has created.

use std::hash::{BuildHasher, RandomState};

use teban_referee::Caller;
use teban_runtime::failure;
use tokio::sync::{Mutex, MutexGuard};
use tonic::{Code, Status};

use super::is_exempt;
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
    ) -> Result<Option<MutexGuard<'_, ()>>, Status> {
        if self.limit == 0 || is_exempt(caller) {
            return Ok(None);
        }
        let stripe = self.hasher.hash_one(&caller.player) as usize % LOCK_STRIPES;
        let guard = self.locks[stripe].lock().await;
        if history.count_open(&caller.player).await? < self.limit {
            return Ok(Some(guard));
        }
        let message =
            format!("a player may have created {} unfinished matches; finish one", self.limit);
        Err(failure(Code::ResourceExhausted, "OPEN_MATCH_LIMIT", message))
    }
}
