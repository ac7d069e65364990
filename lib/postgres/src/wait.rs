//! Waiting, on threads that may block.

use std::time::{Duration, Instant};

use crate::Error;

/// Asks until the answer is yes, or `patience` runs out. Returns the last answer.
pub(crate) fn until(
    patience: Duration,
    mut done: impl FnMut() -> Result<bool, Error>,
) -> Result<bool, Error> {
    let deadline = Instant::now() + patience;
    while !done()? {
        if Instant::now() >= deadline {
            return Ok(false);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(true)
}

pub(crate) async fn off_runtime<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome
        .map_err(|error| Error::Failed(format!("the Postgres launcher was interrupted: {error}")))?
}
