//! A concurrency limit for each player.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use teban_referee::PlayerId;
use teban_runtime::Rejection;

pub struct Quota {
    limit: u32,
    full: Rejection,
    /// Only players who hold a permit have an entry, so the overall limits bound this map.
    held: Mutex<HashMap<PlayerId, u32>>,
}

/// One of a player's permits, released when it is dropped.
pub struct QuotaPermit {
    quota: Arc<Quota>,
    player: PlayerId,
}

impl Quota {
    /// Returns `None` if `limit` is 0, which means no limit.
    pub fn new(limit: u32, full: impl Into<Rejection>) -> Option<Arc<Self>> {
        (limit > 0).then(|| Arc::new(Self { limit, full: full.into(), held: Mutex::default() }))
    }

    pub fn acquire(self: &Arc<Self>, player: &PlayerId) -> Result<QuotaPermit, Rejection> {
        let mut held = self.held();
        let count = held.entry(player.clone()).or_default();
        if *count == self.limit {
            return Err(self.full.clone());
        }
        *count += 1;
        Ok(QuotaPermit { quota: self.clone(), player: player.clone() })
    }

    fn held(&self) -> MutexGuard<'_, HashMap<PlayerId, u32>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for QuotaPermit {
    fn drop(&mut self) {
        let mut held = self.quota.held();
        match held.get_mut(&self.player) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(held.remove(&self.player)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_holds_nothing_is_forgotten() {
        let quota = Quota::new(2, tonic::Status::resource_exhausted("")).unwrap();
        let player = PlayerId::new("p0".to_owned()).unwrap();
        let permits = [(); 3].map(|()| quota.acquire(&player).ok());
        assert_eq!(permits.each_ref().map(Option::is_some), [true, true, false]);
        drop(permits);
        assert!(quota.held().is_empty());
    }
}
