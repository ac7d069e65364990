//! Server streams that outlive their connections.

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::stream::{self, BoxStream};
use futures_util::{Stream, StreamExt, TryStreamExt};
use teban_proto::gateway::v1::{
    FindMatchRequest, FindMatchResponse, Match, ReadFeedRequest, ReadFeedResponse,
    WatchMatchRequest, WatchMatchResponse, WatchPlayerRequest, WatchPlayerResponse,
};
use teban_proto::log::v1::Event;
use tonic::{Response, Status, Streaming};

use crate::{Client, Error};

/// Prevents a busy loop if a stream keeps breaking as soon as it opens.
const RECONNECT_DELAY: Duration = Duration::from_millis(200);

/// A stream that resumes by itself, with no gap or repeat, when it breaks or falls silent.
///
/// It opens on first use, leaves out heartbeats, and ends after an error. Read it with
/// [`Subscription::receive`], or as a [`Stream`].
///
/// ```no_run
/// use teban_client::proto::gateway::v1::ReadFeedRequest;
///
/// # async fn example(client: teban_client::Client) -> Result<(), teban_client::Error> {
/// // Without `max_format`, matches with chance or secrets are left out.
/// let max_format = teban_client::proto::EVENT_FORMAT;
/// let mut feed = client.read_feed(ReadFeedRequest { max_format, ..Default::default() });
/// while let Some(page) = feed.receive().await? {
///     println!("{} events; resume from {}", page.events.len(), page.cursor);
/// }
/// # Ok(())
/// # }
/// ```
#[must_use = "a subscription does nothing until it is read"]
pub struct Subscription<T>(BoxStream<'static, Result<T, Error>>);

impl<T: Send + 'static> Subscription<T> {
    pub(crate) fn new<R: Resumable<Item = T>>(client: Client, request: R) -> Self {
        let reader = Reader { client, request, open: None };
        let batches = stream::try_unfold(reader, |mut reader| async move {
            let Some(message) = reader.read().await? else { return Ok::<_, Error>(None) };
            let items = reader.request.advance(message);
            Ok(Some((stream::iter(items).map(Ok), reader)))
        });
        Self(batches.try_flatten().boxed())
    }

    /// Returns the next item, or `None` at the end. Cancelling the future loses no item.
    ///
    /// # Errors
    ///
    /// The gateway's refusal, such as `TOKEN_EXPIRED`, or the last failure if the stream cannot be
    /// opened within the retry window.
    pub async fn receive(&mut self) -> Result<Option<T>, Error> {
        self.0.try_next().await
    }
}

impl<T> Stream for Subscription<T> {
    type Item = Result<T, Error>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.0.poll_next_unpin(context)
    }
}

impl<T> fmt::Debug for Subscription<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subscription").finish_non_exhaustive()
    }
}

type Opened<T> = Result<Response<Streaming<T>>, Status>;

/// A request for a stream, which also holds the position to resume from.
pub(crate) trait Resumable: Send + Sync + 'static {
    type Message: Send;
    type Item;

    fn open(&self, client: &Client) -> impl Future<Output = Opened<Self::Message>> + Send;

    /// Moves the position past a message, and returns the new items in it.
    fn advance(&mut self, message: Self::Message) -> Vec<Self::Item>;
}

impl Resumable for WatchMatchRequest {
    type Message = WatchMatchResponse;
    type Item = Event;

    async fn open(&self, client: &Client) -> Opened<WatchMatchResponse> {
        client.matches().watch_match(client.authorized(self.clone())).await
    }

    fn advance(&mut self, message: WatchMatchResponse) -> Vec<Event> {
        self.after_version = message.events.last().map_or(self.after_version, |last| last.version);
        self.cursor = message.cursor;
        message.events
    }
}

impl Resumable for FindMatchRequest {
    type Message = FindMatchResponse;
    type Item = Match;

    async fn open(&self, client: &Client) -> Opened<FindMatchResponse> {
        client.matches().find_match(client.authorized(self.clone())).await
    }

    fn advance(&mut self, message: FindMatchResponse) -> Vec<Match> {
        message.r#match.into_iter().collect()
    }
}

impl Resumable for WatchPlayerRequest {
    type Message = WatchPlayerResponse;
    type Item = WatchPlayerResponse;

    async fn open(&self, client: &Client) -> Opened<WatchPlayerResponse> {
        client.players().watch_player(client.authorized(self.clone())).await
    }

    fn advance(&mut self, message: WatchPlayerResponse) -> Vec<WatchPlayerResponse> {
        self.cursor.clone_from(&message.cursor);
        if message.events.is_empty() { Vec::new() } else { vec![message] }
    }
}

impl Resumable for ReadFeedRequest {
    type Message = ReadFeedResponse;
    type Item = ReadFeedResponse;

    async fn open(&self, client: &Client) -> Opened<ReadFeedResponse> {
        client.feed().read_feed(client.authorized(self.clone())).await
    }

    fn advance(&mut self, message: ReadFeedResponse) -> Vec<ReadFeedResponse> {
        // A message with no events still moves the cursor if a filter skipped some.
        if message.events.is_empty() && [&self.cursor, ""].contains(&message.cursor.as_str()) {
            return Vec::new();
        }
        self.cursor.clone_from(&message.cursor);
        vec![message]
    }
}

struct Reader<R: Resumable> {
    client: Client,
    request: R,
    open: Option<Streaming<R::Message>>,
}

impl<R: Resumable> Reader<R> {
    async fn read(&mut self) -> Result<Option<R::Message>, Error> {
        let Self { client, request, open } = self;
        if let Some(stream) = open {
            match client.with_timeout(client.heartbeat_timeout, stream.message()).await {
                Err(error) if error.is_transient() => *open = None,
                answer => return answer,
            }
            tokio::time::sleep(RECONNECT_DELAY).await;
        }
        // A gateway sends a first message at once, so a stream counts as open only with one.
        let reopen = || async {
            let mut stream = request.open(client).await?.into_inner();
            Ok((stream.message().await?, stream))
        };
        let (first, stream) = client.retry(client.deadline, reopen).await?;
        *open = Some(stream);
        Ok(first)
    }
}
