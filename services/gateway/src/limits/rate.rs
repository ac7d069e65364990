//! How often each player calls.

use std::convert::Infallible;
use std::num::NonZeroU32;
use std::sync::Arc;

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use quick_cache::sync::Cache;
use teban_referee::PlayerId;
use teban_runtime::try_later;
use tonic::Status;

/// A player who is evicted gains one burst. The cache evicts the busiest players last.
const MAX_PLAYERS: usize = 50_000;

pub struct Rate {
    per_second: NonZeroU32,
    players: Cache<PlayerId, Arc<DefaultDirectRateLimiter>>,
}

impl Rate {
    pub fn new(per_second: NonZeroU32) -> Self {
        Self { per_second, players: Cache::new(MAX_PLAYERS) }
    }

    pub fn count(&self, player: &PlayerId) -> Result<(), Status> {
        let fresh = || Arc::new(RateLimiter::direct(Quota::per_second(self.per_second)));
        let Ok(limiter) = self.players.get_or_insert_with(player, || Ok::<_, Infallible>(fresh()));
        limiter.check().map_err(|next| {
            let message = format!("a player may make {} calls a second", self.per_second);
            try_later("RATE_LIMITED", message, next.wait_time_from(limiter.clock().now()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_of_players_is_bounded() {
        let rate = Rate::new(NonZeroU32::MIN);
        for number in 0..MAX_PLAYERS + MAX_PLAYERS / 2 {
            rate.count(&PlayerId::new(number.to_string()).unwrap()).unwrap();
        }
        // Each shard rounds its share up.
        assert!(rate.players.len() < MAX_PLAYERS + MAX_PLAYERS / 10);
    }
}
