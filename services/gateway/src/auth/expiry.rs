//! When a token stops working.

use std::time::{Duration, UNIX_EPOCH};

use tonic::Status;

use super::refusals;

/// A time since the Unix epoch.
#[derive(Clone, Copy, Debug)]
pub struct Expiry(pub(super) Duration);

impl Expiry {
    pub(super) fn has_passed(self) -> bool {
        self.time_left().is_zero()
    }

    fn time_left(self) -> Duration {
        self.0.saturating_sub(UNIX_EPOCH.elapsed().unwrap_or_default())
    }

    /// Waits until the token expires, and returns the error that ends a stream.
    pub async fn expired(self) -> Status {
        tokio::time::sleep(self.time_left()).await;
        refusals::expired()
    }
}
