//! Waiting, on threads that may block.

use std::time::{Duration, Instant};

use crate::Error;

/// Polls `done` until it returns true or `timeout` passes. Returns its last result.
pub(crate) fn until(
    timeout: Duration,
    mut done: impl FnMut() -> Result<bool, Error>,
) -> Result<bool, Error> {
    let deadline = Instant::now() + timeout;
    while !done()? {
        if Instant::now() >= deadline {
            return Ok(false);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(true)
}

pub(crate) async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome
        .map_err(|error| Error::Failed(format!("the Postgres launcher was interrupted: {error}")))?
}
