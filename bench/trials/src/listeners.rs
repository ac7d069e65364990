//! Watchers and readers of the feed. They resume their streams as any user of the client does.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use futures_util::TryStreamExt;
use teban_bench::token;
use teban_client::Client;
use teban_gateway::Scope;
use teban_proto::EVENT_FORMAT;
use teban_proto::gateway::v1::{ReadFeedRequest, WatchMatchRequest};
use teban_proto::log::v1::{Event, Notice};
use tokio::sync::watch;
use uuid::Uuid;

use crate::Result;
use crate::ledger::Digest;

pub async fn client(gateway: &str) -> Result<Client> {
    let client = Client::new(gateway, &token("listener", &[Scope::Feed, Scope::Secrets])?)?
        .with_patience(Duration::from_secs(120));
    // The client retries only on an address that has answered before.
    client.list_games().await?;
    Ok(client)
}

fn whole_feed() -> ReadFeedRequest {
    ReadFeedRequest { max_format: EVENT_FORMAT, ..Default::default() }
}

pub async fn watch_match(client: Client, id: Uuid) -> Result<Vec<Digest>> {
    let request = WatchMatchRequest { match_id: id.to_string(), ..Default::default() };
    Ok(client.watch_match(request).map_ok(|event| Digest::of(&event)).try_collect().await?)
}

/// The whole events of some matches, from the feed.
pub async fn read_logs(client: &Client, ids: &HashSet<Uuid>) -> Result<HashMap<Uuid, Vec<Event>>> {
    let mut pages = client.read_feed(whole_feed());
    let mut logs = HashMap::<_, Vec<_>>::new();
    while let Some(page) = pages.receive().await? {
        for event in page.events {
            if let Some(&id) = ids.get(&event.match_id.parse::<Uuid>()?) {
                logs.entry(id).or_default().push(event);
            }
        }
    }
    Ok(logs)
}

/// What a reader of the feed received.
#[derive(Default)]
pub struct Feed {
    pub events: Vec<Digest>,
    pub notices: Vec<Notice>,
    pub missing: i64,
}

/// Reads the feed to its end or, given `until`, follows it up to that position.
pub async fn read_feed(client: Client, mut until: Option<watch::Receiver<i64>>) -> Result<Feed> {
    let mut pages = client.read_feed(ReadFeedRequest { follow: until.is_some(), ..whole_feed() });
    let (mut feed, mut position) = (Feed::default(), 0);
    loop {
        let enough =
            async { until.as_mut()?.wait_for(|&last| position >= last).await.ok().map(drop) };
        let page = tokio::select! {
            page = pages.receive() => page?,
            Some(()) = enough => None,
        };
        let Some(page) = page else { return Ok(feed) };
        let positions = page.notices.iter().map(|notice| notice.position).chain(page.positions);
        position = positions.fold(position, i64::max);
        feed.events.extend(page.events.iter().map(Digest::of));
        feed.notices.extend(page.notices);
        feed.missing += page.missing;
    }
}
