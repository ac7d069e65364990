//! Streams. Each one reads the database until it has caught up, and then subscribes to the
//! replica's tail of the log. If the tail drops it, or delivers events that do not follow its
//! cursor, it goes back to reading the database.

mod feed;
mod matches;
mod player;
mod subscribers;
mod tail;
mod watch;

use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use teban_runtime::metrics::{self, Histogram};
use tonic::Status;

use crate::error::Result;

pub use feed::Feed;
pub use matches::MatchesWatch;
pub use player::PlayerWatch;
pub use tail::{Commit, Tail};
pub use watch::Watch;

/// An idle stream sends a message this often, so that proxies keep it open.
pub const HEARTBEAT: Duration = Duration::from_secs(10);

/// How many events a kind of reader still has ahead of it after each page.
fn lag_histogram(reader: &str) -> Histogram {
    const EVENTS: &[f64] = &[0.0, 10.0, 100.0, 1e3, 1e4, 1e5, 1e6, 1e7];
    let help = "Events between a reader and the end of the log, after each page";
    metrics::histogram("teban_feed_lag_events", help, &[("reader", reader)], EVENTS)
}

/// The state of a stream.
pub trait Pager: Send + 'static {
    type Message: Send;

    /// The next message, or `None` at the end. The first does not wait for new events.
    fn next(&mut self) -> impl Future<Output = Result<Option<Self::Message>>> + Send;
}

/// Reads the first message now, so that a refusal is the call's own status, which proxies can act
/// on. Each later one is read when the client has room for it.
pub async fn open<P: Pager>(
    mut pager: P,
) -> Result<impl Stream<Item = std::result::Result<P::Message, Status>> + Send> {
    let first = pager.next().await?;
    let rest = stream::try_unfold(pager, |mut pager| async {
        Ok(pager.next().await?.map(|message| (message, pager)))
    });
    Ok(stream::iter(first.map(Ok)).chain(rest))
}
