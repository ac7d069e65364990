//! Enforces the caller's deadline, and passes it on to the calls that the handler makes.

use std::time::Duration;

use futures_util::TryFutureExt;
use tokio::time::{Instant, sleep_until, timeout_at};
use tonic::{Code, Status};

use super::{Answer, Inner, Middleware, Request, with_body_timeout};
use crate::failure;

/// No handler runs longer, whatever its caller allows. A stream's body is not limited.
const MAX_HANDLER_TIME: Duration = Duration::from_secs(120);

/// tonic's own timer answers CANCELLED, so ours fires this much earlier.
const MARGIN: Duration = Duration::from_millis(2);

tokio::task_local! {
    static CURRENT: Option<Deadline>;
}

/// The time by which a caller wants its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Deadline(Instant);

impl Deadline {
    /// A deadline that long from now.
    pub fn after(duration: Duration) -> Self {
        Self(Instant::now() + duration)
    }

    /// The deadline of the call being handled, if it has one.
    pub fn current() -> Option<Self> {
        CURRENT.try_with(|current| *current).ok().flatten()
    }

    /// The time left.
    pub fn remaining(self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }

    /// Does `work` with this as the current deadline, and drops it if that passes.
    // An `async fn` would hold `work` twice, and nested ones overflow a debug build's stack.
    pub fn enforce<T>(
        self,
        work: impl Future<Output = T>,
    ) -> impl Future<Output = Result<T, Status>> {
        timeout_at(self.0, CURRENT.scope(Some(self), work)).map_err(|_| exceeded())
    }

    /// Waits for the deadline, and returns the error that ends a stream.
    pub async fn expired(self) -> Status {
        sleep_until(self.0).await;
        failure(Code::DeadlineExceeded, "DEADLINE_EXCEEDED", "the stream's deadline passed")
    }
}

fn exceeded() -> Status {
    let message =
        "the deadline passed; if the call writes, it may still be stored, so repeat its request id";
    failure(Code::DeadlineExceeded, "DEADLINE_EXCEEDED", message)
}

fn timeout_of(request: &Request) -> Option<Duration> {
    let header = request.headers().get("grpc-timeout")?.to_str().ok()?;
    let (digits, unit) = header.split_at_checked(header.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    // The protocol allows eight digits.
    (digits.len() <= 8).then_some(unit * digits.parse::<u32>().ok()?)
}

#[derive(Clone)]
pub struct Deadlines;

impl<S: Inner> Middleware<S> for Deadlines {
    type Future = Answer;

    fn call(&self, request: Request, inner: &mut S) -> Answer {
        // Only the caller's own deadline is passed on. A mesh would apply ours to streams too.
        let asked = timeout_of(&request).map(|time| Deadline::after(time.saturating_sub(MARGIN)));
        let latest = Deadline::after(MAX_HANDLER_TIME);
        let end = asked.map_or(latest, |asked| asked.min(latest));
        let answer = inner.call(with_body_timeout(request));
        let answer = timeout_at(end.0, CURRENT.scope(asked, answer));
        Box::pin(async move { answer.await.unwrap_or_else(|_| Ok(exceeded().into_http())) })
    }
}
