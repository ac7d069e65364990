//! Maps players to tenant ids, by which the gateway and the other services share out work fairly.

use std::hash::{BuildHasher, RandomState};

use quick_cache::sync::Cache;
use teban_referee::Caller;
use teban_runtime::Tenant;

use super::{LimitsConfig, is_exempt};

const MAX_EXEMPT: usize = 1024;

pub struct Tenants {
    /// Keyed, so that a user's rules service learns no player's id. `None` if the limit is lifted.
    hasher: Option<RandomState>,
    /// Exempt players seen lately. They are remembered because the log does not say who was a host.
    exempt: Cache<String, ()>,
}

impl Tenants {
    pub fn new(config: &LimitsConfig) -> Self {
        let hasher = (config.max_player_calls > 0).then(RandomState::new);
        Self { hasher, exempt: Cache::new(MAX_EXEMPT) }
    }

    pub fn of_caller(&self, caller: &Caller) -> Option<Tenant> {
        let (hasher, player) = (self.hasher.as_ref()?, caller.player.as_str());
        if !is_exempt(caller) {
            return Some(Tenant(hasher.hash_one(player)));
        }
        if self.exempt.get(player).is_none() {
            self.exempt.insert(player.to_owned(), ());
        }
        None
    }

    /// For work that a player has caused, but is not waiting for.
    pub fn of_player(&self, player: &str) -> Option<Tenant> {
        let hasher = self.hasher.as_ref().filter(|_| self.exempt.get(player).is_none())?;
        Some(Tenant(hasher.hash_one(player)))
    }
}
