//! One stream for all of a player's matches.

use std::time::Duration;

use futures_util::TryStreamExt;
use serde_json::json;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::{Seat, Visibility};
use tokio::time::timeout;
use tonic::{Code, Status, Streaming};

use super::signed;
use crate::stack::*;

const TIMEOUT: Duration = Duration::from_secs(60);

/// A match, a version and the player's seats.
type Seen = (String, i32, Vec<i32>);

fn seen(id: &str, version: i32, seats: &[i32]) -> Seen {
    (id.to_owned(), version, seats.to_vec())
}

#[derive(Debug)]
struct Watch {
    pages: Streaming<WatchPlayerResponse>,
    cursor: String,
}

impl Watch {
    async fn open(caller: &Caller, cursor: &str) -> Result<Self, Status> {
        let request = WatchPlayerRequest { cursor: cursor.into(), ..Default::default() };
        let pages = caller.players().watch_player(request).await?.into_inner();
        Ok(Self { pages, cursor: cursor.into() })
    }

    async fn page(&mut self) -> Vec<Seen> {
        let page = self.pages.message().await.unwrap().unwrap();
        assert!(page.server_time.is_some());
        self.cursor = page.cursor;
        let events = page.events.into_iter().map(|entry| (entry.event.unwrap(), entry.seats));
        events.map(|(event, seats)| (event.match_id, event.version, seats)).collect()
    }

    /// Whole pages, until they hold that many events.
    async fn take(&mut self, count: usize) -> Vec<Seen> {
        let mut events = Vec::new();
        let reading = async {
            while events.len() < count {
                events.extend(self.page().await);
            }
        };
        assert!(timeout(TIMEOUT, reading).await.is_ok(), "only {events:?} came");
        events
    }
}

async fn private_duo(creator: &Caller, ids: [&str; 2], invited: bool) -> String {
    let seats = ids
        .map(|id| Seat { player_id: id.into(), invited: invited && id == "p0", bot_level: 0 })
        .into();
    let visibility = Visibility::Private.into();
    let request = CreateMatchRequest { seats, visibility, ..new_match("blokus", "duo", 0) };
    creator.create(request).await.unwrap().match_id
}

#[tokio::test]
async fn it_begins_with_the_newest_event_of_each_unfinished_match_and_follows_new_ones() {
    let stack = Stack::start().await;
    let (host, ann) = (stack.host(0), stack.player(1, "p0"));
    let played = private_duo(&host, ["p0", "p1"], false).await;
    host.play(&played, "e10").await.unwrap();
    let match_id = private_duo(&host, ["p0", "p1"], false).await;
    host.matches().abort_match(AbortMatchRequest { match_id, ..Default::default() }).await.unwrap();
    let invited = private_duo(&host, ["p1", "p0"], true).await;
    let looked_on = private_duo(&ann, ["p1", "p2"], false).await;
    let open = private_duo(&host, ["p1", ""], false).await;

    let mut watch = Watch::open(&ann, "").await.unwrap();
    assert_eq!(watch.page().await, [seen(&played, 2, &[0]), seen(&invited, 1, &[1])]);
    host.play(&looked_on, "e10").await.unwrap();
    host.play(&played, "j5").await.unwrap();
    let both = private_duo(&host, ["p0", "p0"], false).await;
    assert_eq!(watch.take(2).await, [seen(&played, 3, &[0]), seen(&both, 1, &[0, 1])]);
    let join =
        JoinMatchRequest { match_id: open.clone(), player_id: "p0".into(), ..Default::default() };
    host.matches().join_match(join).await.unwrap();
    assert_eq!(watch.take(1).await, [seen(&open, 2, &[1])]);
}

#[tokio::test]
async fn a_player_who_leaves_gets_no_more_of_the_match_live_or_on_resuming() {
    let stack = Stack::start().await;
    let (host, ann) = (stack.host(0), stack.player(0, "p0"));
    let id = private_duo(&stack.player(0, "p1"), ["p0", "p1"], false).await;
    let mut watch = Watch::open(&ann, "").await.unwrap();
    assert_eq!(watch.page().await, [seen(&id, 1, &[0])]);
    let cursor = watch.cursor.clone();
    let leave = LeaveMatchRequest { match_id: id.clone(), ..Default::default() };
    ann.matches().leave_match(leave).await.unwrap();
    let join =
        JoinMatchRequest { match_id: id.clone(), player_id: "p2".into(), ..Default::default() };
    host.matches().join_match(join).await.unwrap();
    host.play(&id, "e10").await.unwrap();
    let next = private_duo(&host, ["p0", "p1"], false).await;
    for mut watch in [watch, Watch::open(&ann, &cursor).await.unwrap()] {
        assert_eq!(watch.take(1).await, [seen(&next, 1, &[0])]);
    }
}

#[tokio::test]
async fn every_cursor_resumes_on_either_replica_with_no_gap_or_repeat() {
    let stack = Stack::start().await;
    let (host, anns) = (stack.host(0), [0, 1].map(|gateway| stack.player(gateway, "p0")));
    let mut live = Watch::open(&anns[1], "").await.unwrap();
    assert_eq!(live.page().await, []);
    let start = live.cursor.clone();
    // More than a page of a fresh start holds.
    let mut ids = Vec::new();
    for _ in 0..26 {
        let some = (0..20).map(|_| private_duo(&host, ["p0", "p1"], false));
        ids.extend(futures_util::future::join_all(some).await);
        host.play(ids.last().unwrap(), "e10").await.unwrap();
    }
    let log = stack.log().await;
    let all: Vec<_> = log.iter().map(|event| seen(&event.match_id, event.version, &[0])).collect();
    assert_eq!(live.take(all.len()).await, all);

    let a_page_at_a_time = async |mut cursor: String, count: usize| {
        let (mut events, mut pages) = (Vec::new(), 0);
        while events.len() < count {
            let mut watch = Watch::open(&anns[pages % 2], &cursor).await.unwrap();
            events.extend(watch.take(1).await);
            (cursor, pages) = (watch.cursor, pages + 1);
        }
        assert!(pages > 1);
        (events, cursor)
    };
    assert_eq!(a_page_at_a_time(start, all.len()).await.0, all);
    let (standing, cursor) = a_page_at_a_time(String::new(), ids.len()).await;
    let newest = |id: &String| all.iter().rfind(|event| event.0 == *id).unwrap().clone();
    let expected: Vec<_> =
        all.iter().filter(|event| event.1 == 1).map(|event| newest(&event.0)).collect();
    assert_eq!(standing, expected);
    host.play(&ids[0], "e10").await.unwrap();
    let mut watch = Watch::open(&anns[0], &cursor).await.unwrap();
    assert_eq!(watch.take(1).await, [seen(&ids[0], 2, &[0])]);
}

#[tokio::test]
async fn a_cursor_of_another_history_is_refused_by_name() {
    let stack = Stack::start().await;
    let ann = stack.player(0, "p0");
    private_duo(&ann, ["p0", "p1"], false).await;
    let mut watch = Watch::open(&ann, "").await.unwrap();
    watch.page().await;
    let (log, position, tag) = (&watch.cursor[..16], &watch.cursor[16..32], &watch.cursor[32..]);
    let other = "00000000000000ff";
    for (words, code, reason) in [
        ([log, position, "?"], Code::InvalidArgument, "INVALID_CURSOR"),
        ([other, position, tag], Code::FailedPrecondition, "CURSOR_FROM_ANOTHER_LOG"),
        ([log, other, tag], Code::FailedPrecondition, "LOG_REWOUND"),
        ([log, position, other], Code::FailedPrecondition, "LOG_REWOUND"),
    ] {
        assert_refused(Watch::open(&ann, &words.concat()).await, code, reason);
    }
}

#[tokio::test]
async fn a_quiet_stream_has_heartbeats_and_ends_with_its_token_or_its_gateway() {
    let mut stack = Stack::start().await;
    let mut lasting = Watch::open(&stack.player(0, "p0"), "").await.unwrap();
    // With the leeway for clocks, this has five seconds left.
    let token = signed(json!({"sub": "p0", "exp": jsonwebtoken::get_current_timestamp()}));
    let brief = Watch::open(&Caller::new(&stack.gateways[0].url(), &token), "").await.unwrap();
    let ending =
        async |watch: Watch| timeout(TIMEOUT, watch.pages.try_collect::<Vec<_>>()).await.unwrap();
    assert_refused(ending(brief).await, Code::Unauthenticated, "TOKEN_EXPIRED");
    for _ in 0..2 {
        assert_eq!(timeout(TIMEOUT, lasting.page()).await.unwrap(), []);
    }
    let ((), ended) = tokio::join!(stack.gateways.remove(0).stop(), ending(lasting));
    assert_refused(ended, Code::Unavailable, "SHUTTING_DOWN");
}
