//! The gateway's limits, overall and for each player.

mod call_class;
mod capacity;
mod config;
mod creators;
mod guest_rate;
mod open_matches;
mod player_quotas;
mod quota;
mod rate;
mod storage;
mod tenants;
mod throttle;

use std::sync::Arc;

pub use call_class::CallClasses;
pub use capacity::Capacity;
pub use config::{LimitsConfig, PLAYER_LIMITS};
pub use creators::Creators;
pub use guest_rate::GuestRate;
pub use open_matches::OpenMatches;
pub use player_quotas::PlayerQuotas;
pub use storage::{Storage, Write, stored_bytes};
use teban_referee::Caller;
use teban_runtime::{Tenant, TenantGuard, TenantLocks};
pub use tenants::Tenants;

/// The scopes host and feed belong to the operator's own programs, which work for many players.
fn is_exempt(caller: &Caller) -> bool {
    caller.sees_all
}

/// The limits on a player that depend on what a call turns out to do.
pub struct PlayerLimits {
    pub creators: Creators,
    pub open_matches: OpenMatches,
    pub storage: Storage,
    pub tenants: Arc<Tenants>,
    /// For calls that hold a whole match or a file in memory.
    whole_matches: TenantLocks,
}

impl PlayerLimits {
    pub fn new(tenants: Arc<Tenants>, config: &LimitsConfig) -> Self {
        let open_matches = OpenMatches::new(config.max_open_matches);
        let storage = Storage::new(config);
        let (creators, whole_matches) = (config.match_creators, TenantLocks::default());
        Self { creators, open_matches, storage, tenants, whole_matches }
    }

    /// Waits until the caller holds no other whole match or file.
    pub async fn lock_whole_match(&self) -> Option<TenantGuard> {
        self.whole_matches.lock(Tenant::current()).await
    }
}
