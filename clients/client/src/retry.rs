//! When a call is tried again, and for how long.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use tokio::time::{Instant, sleep, timeout};
use tonic::{Code, Status};

use crate::{Client, Error};

/// An address that accepts connections but has never answered is probably the wrong one.
const FIRST_RETRY_WINDOW: Duration = Duration::from_secs(5);

/// With jitter, a pause is at most a second. It must be short, since a player's clock may run
/// during it once an outage has ended.
const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(25))
    .with_max_delay(Duration::from_millis(500))
    .with_jitter()
    .without_max_times();

impl Client {
    /// Makes attempts of at most `limit` each, until one is answered or the retry window ends.
    pub(crate) async fn retry<T, F>(
        &self,
        limit: Duration,
        attempt: impl Fn() -> F,
    ) -> Result<T, Error>
    where
        F: Future<Output = Result<T, Status>>,
    {
        let began = Instant::now();
        let mut pauses = BACKOFF.build();
        let mut has_connected = false;
        loop {
            let error = match self.with_timeout(limit, attempt()).await {
                Err(error) if error.is_transient() => error,
                answer => return answer,
            };
            has_connected |= !error.is_unreachable();
            let retry_window = match (self.has_answered.load(Relaxed), has_connected) {
                (true, _) => self.retry_window,
                (false, true) => self.retry_window.min(FIRST_RETRY_WINDOW),
                (false, false) => Duration::ZERO,
            };
            // The backoff is added, so that callers refused together do not retry together.
            let asked = error.retry_after.unwrap_or_default();
            let pause = pauses.next().map(|pause| pause.saturating_add(asked));
            match pause.filter(|&pause| pause < retry_window.saturating_sub(began.elapsed())) {
                Some(pause) => sleep(pause).await,
                None => return Err(error),
            }
        }
    }

    /// Waits at most `limit` for an answer.
    pub(crate) async fn with_timeout<T>(
        &self,
        limit: Duration,
        answer: impl Future<Output = Result<T, Status>>,
    ) -> Result<T, Error> {
        let result = match timeout(limit, answer).await {
            Ok(result) => result.map_err(|status| Error::from_status(&status, &self.url)),
            Err(_) => {
                let cause = format!("nothing came for {limit:?}");
                Err(Error::no_answer(Code::DeadlineExceeded, &self.url, &cause))
            }
        };
        if result.as_ref().err().is_none_or(Error::is_an_answer) {
            self.has_answered.store(true, Relaxed);
        }
        result
    }
}
