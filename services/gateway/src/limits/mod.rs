//! How much the gateway takes on, in all and from each player.

mod capacity;
mod config;
mod guest_rate;
mod lanes;
mod open_matches;
mod pace;
mod quota;
mod rate;
mod shares;
mod storage;
mod tenants;

use std::sync::Arc;

pub use capacity::Capacity;
pub use config::{LimitsConfig, PLAYER_LIMITS};
pub use guest_rate::GuestRate;
pub use lanes::Lanes;
pub use open_matches::OpenMatches;
pub use shares::Shares;
pub use storage::{Storage, Write, stored_bytes};
use teban_referee::Caller;
use teban_runtime::{Tenant, Turn, Turns};
pub use tenants::Tenants;

/// The scopes host and feed belong to the operator's own programs, which work for many players.
fn is_exempt(caller: &Caller) -> bool {
    caller.sees_all
}

/// The limits on a player that depend on what a call turns out to do.
pub struct PlayerLimits {
    pub open_matches: OpenMatches,
    pub storage: Storage,
    pub tenants: Arc<Tenants>,
    /// For calls that hold a whole match or a file in memory.
    whole_matches: Turns,
}

impl PlayerLimits {
    pub fn new(tenants: Arc<Tenants>, config: &LimitsConfig) -> Self {
        let open_matches = OpenMatches::new(config.max_open_matches);
        Self {
            open_matches,
            storage: Storage::new(config),
            tenants,
            whole_matches: Turns::default(),
        }
    }

    /// Waits until the caller holds no other whole match or file.
    pub async fn whole_match_turn(&self) -> Option<Turn> {
        self.whole_matches.take(Tenant::current()).await
    }
}
