//! The feed as signed webhooks, one at a time and in order.

mod endpoint;
mod message;
mod turns;

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use serde::{Deserialize, Serialize};
use teban_client::Subscription;
use teban_proto::gateway::v1::{ReadFeedRequest, ReadFeedResponse};
use tokio::time::{sleep, timeout};

use self::endpoint::Attempt;
pub use self::endpoint::Endpoint;
use self::message::{Entry, Message};
use self::turns::Turns;
use crate::checkpoint::{Checkpoint, SAVE_INTERVAL};
use crate::pages::require_positions;
use crate::{Error, Job, Location};

/// With jitter, a pause is up to twice as long.
const RECEIVER_BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(250))
    .with_max_delay(MAX_PAUSE)
    .with_jitter()
    .without_max_times();
const MAX_PAUSE: Duration = Duration::from_secs(60);

/// The client has backed off and retried already by the time that it reports an outage.
const GATEWAY_PAUSE: Duration = Duration::from_secs(2);

const MATCH_ENDED: &str = "match_ended";

/// What to forward.
pub struct ForwardOptions<'a> {
    /// Only events of these kinds, if any is named. A kept result counts as `match_ended`, and
    /// notices are always sent.
    pub kinds: &'a [String],
    /// If the checkpoint is new, begin at the end of the log.
    pub from_now: bool,
    /// Stop at the end of the log, instead of following it.
    pub once: bool,
    /// Is told of each failure that will be tried again, and of events that the log has lost.
    pub warn: &'a dyn Fn(&str),
}

/// What one run sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Forwarded {
    /// The messages that the receiver accepted.
    pub messages: u64,
    /// The attempts that failed, and were to be repeated.
    pub retries: u64,
}

#[derive(Default, Serialize, Deserialize)]
struct State {
    /// The position of the last message delivered, since a cursor moves only by whole pages.
    delivered: Option<i64>,
}

/// Delivers the feed until `stop` resolves. It waits out any outage of the gateway or the receiver.
///
/// # Errors
///
/// `WEBHOOK_GONE` if the receiver answers 410, and any refusal by the gateway, such as
/// `TOKEN_EXPIRED`. The next run begins with the message that was not delivered.
pub async fn forward(
    job: &Job<'_>,
    endpoint: &Endpoint,
    checkpoint: &Location,
    options: &ForwardOptions<'_>,
    stop: impl Future<Output = ()>,
) -> Result<Forwarded, Error> {
    let mut checkpoint = Checkpoint::open(Some(checkpoint), "forward", job).await?;
    checkpoint.save().await?;
    let (turns, forwarded) = (Turns::new(), Forwarded::default());
    let mut run = Run { job, endpoint, options, checkpoint, turns, forwarded };
    let ended = tokio::select! {
        ended = Box::pin(run.outlast_outages()) => ended,
        () = stop => Ok(()),
    };
    let saved = run.checkpoint.save().await;
    ended.and(saved).map(|()| run.forwarded)
}

struct Run<'a> {
    job: &'a Job<'a>,
    endpoint: &'a Endpoint,
    options: &'a ForwardOptions<'a>,
    checkpoint: Checkpoint<State>,
    turns: Turns,
    forwarded: Forwarded,
}

impl Run<'_> {
    async fn outlast_outages(&mut self) -> Result<(), Error> {
        loop {
            match self.read_feed().await {
                Err(Error::Server(error)) if error.is_transient() => {
                    (self.options.warn)(&format!("{error}; trying again"));
                    sleep(GATEWAY_PAUSE).await;
                }
                ended => return ended,
            }
        }
    }

    async fn read_feed(&mut self) -> Result<(), Error> {
        let ForwardOptions { kinds, from_now, once, .. } = *self.options;
        // Any event can change whose turn it is, so all are read unless only endings are sent.
        let only_endings = !kinds.is_empty() && kinds.iter().all(|kind| kind == MATCH_ENDED);
        let kinds: &[_] = if only_endings { &[MATCH_ENDED] } else { &[] };
        // A run that stopped within its first page has begun, although it has no cursor yet.
        if from_now
            && self.checkpoint.cursor.is_empty()
            && self.checkpoint.state.delivered.is_none()
        {
            self.checkpoint.cursor = self.end_of_log().await?;
            self.checkpoint.save().await?;
        }
        let request = self.job.feed_request(&self.checkpoint.cursor, kinds);
        let mut feed = self.job.client.read_feed(ReadFeedRequest { follow: !once, ..request });
        let report = self.job.reporter();
        while let Some(page) = self.next_page(&mut feed).await? {
            self.deliver_page(&page).await?;
            self.checkpoint.advance(page.cursor.clone()).await?;
            report(&page);
        }
        Ok(())
    }

    async fn end_of_log(&self) -> Result<String, Error> {
        let request = ReadFeedRequest { from_now: true, ..self.job.feed_request("", &[]) };
        let page = self.job.client.read_feed(request).receive().await?;
        let page = page.filter(|page| page.events.is_empty() && page.backlog == 0);
        page.map(|page| page.cursor).ok_or(Error::OldGateway)
    }

    /// It saves the checkpoint when the feed falls quiet.
    async fn next_page(
        &mut self,
        feed: &mut Subscription<ReadFeedResponse>,
    ) -> Result<Option<ReadFeedResponse>, Error> {
        if let Ok(page) = timeout(SAVE_INTERVAL, feed.receive()).await {
            return Ok(page?);
        }
        self.checkpoint.save().await?;
        Ok(feed.receive().await?)
    }

    async fn deliver_page(&mut self, page: &ReadFeedResponse) -> Result<(), Error> {
        if page.left_out > 0 {
            return Err(Error::TooNew);
        }
        require_positions(page)?;
        if page.missing > 0 {
            (self.options.warn)(&format!("{} events are missing from the log", page.missing));
        }
        for (position, entry) in message::entries(page) {
            if let Some(message) = self.message(position, &entry).await? {
                self.deliver(&message).await?;
                self.checkpoint.state.delivered = Some(position);
                self.checkpoint.save_if_due().await?;
            }
        }
        Ok(())
    }

    /// Gives `None` if the entry is not wanted, or has been delivered.
    async fn message(
        &mut self,
        position: i64,
        entry: &Entry<'_>,
    ) -> Result<Option<Message>, Error> {
        let is_new = Some(position) > self.checkpoint.state.delivered;
        let kinds = self.options.kinds;
        let is_wanted =
            |name| is_new && (kinds.is_empty() || kinds.iter().any(|kind| kind == name));
        match *entry {
            Entry::Event(event) if is_wanted(teban_referee::kind_of(event)?.name()) => {
                let turn = self.turns.after(self.job.client, event).await?;
                Message::event(position, event, &turn).map(Some)
            }
            Entry::Event(event) => {
                self.turns.pass(event);
                Ok(None)
            }
            Entry::KeptResult(kept) => {
                Ok(is_wanted(MATCH_ENDED).then(|| Message::kept_result(kept)))
            }
            Entry::Notice(notice) => {
                self.turns.forget(notice);
                is_new.then(|| Message::notice(notice, self.job.partition)).transpose()
            }
        }
    }

    async fn deliver(&mut self, message: &Message) -> Result<(), Error> {
        let mut pauses = RECEIVER_BACKOFF.build();
        loop {
            let (cause, retry_after) = match self.endpoint.send(message).await {
                Attempt::Delivered => {
                    self.forwarded.messages += 1;
                    return Ok(());
                }
                Attempt::Gone => {
                    return Err(Error::Gone {
                        origin: self.endpoint.origin(),
                        id: message.id.clone(),
                    });
                }
                Attempt::Failed { cause, retry_after } => (cause, retry_after),
            };
            self.forwarded.retries += 1;
            let pause = pauses.next().unwrap_or(MAX_PAUSE).max(retry_after);
            let (id, origin) = (&message.id, self.endpoint.origin());
            (self.options.warn)(&format!(
                "{origin} did not take {id}: {cause}; trying again in {pause:.1?}"
            ));
            self.checkpoint.save().await?;
            sleep(pause).await;
        }
    }
}
