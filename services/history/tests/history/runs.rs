//! The stream of many matches, and the reading of short ones, on which gateways' caches rely.

use futures_util::stream;
use teban_proto::history::v1::{
    ReadShortMatchesRequest, Run, ShortMatch, WatchMatchesRequest, WatchMatchesResponse,
};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tonic::Streaming;

use crate::log::{Log, Replica};
use crate::script::{Match, action};

struct Gateway {
    requests: UnboundedSender<WatchMatchesRequest>,
    sent: u64,
    responses: Streaming<WatchMatchesResponse>,
}

impl Gateway {
    async fn connect(replica: &Replica) -> Self {
        let (requests, mut unsent) = unbounded_channel();
        let unsent = stream::poll_fn(move |context| unsent.poll_recv(context));
        let responses = replica.client().watch_matches(unsent).await.unwrap().into_inner();
        Self { requests, sent: 0, responses }
    }

    async fn set_watched(&mut self, match_: &Match, is_watched: bool) {
        self.requests
            .send(WatchMatchesRequest { match_id: match_.id.clone(), is_watched })
            .unwrap();
        self.sent += 1;
        while self.responses.message().await.unwrap().unwrap().handled < self.sent {}
    }

    async fn next_runs(&mut self) -> Vec<Run> {
        loop {
            let runs = self.responses.message().await.unwrap().unwrap().runs;
            if !runs.is_empty() {
                return runs;
            }
        }
    }
}

#[tokio::test]
async fn a_run_names_the_event_before_it_whichever_replica_stored_it() {
    let log = Log::new().await;
    let replicas = [log.replica().await, log.replica().await];
    let (mut match_, mut dropped) =
        (Match::started(&replicas[0], 1).await, Match::started(&replicas[0], 2).await);
    let mut gateway = Gateway::connect(&replicas[0]).await;
    gateway.set_watched(&match_, true).await;
    gateway.set_watched(&dropped, true).await;
    gateway.set_watched(&dropped, false).await;
    for writer in [0, 0, 1, 0, 1, 1, 0].map(|index| &replicas[index]) {
        let (after, known) = (match_.mark, match_.events.len());
        dropped.play(writer, [action("x")]).await;
        match_.play(writer, [action("a1"), action("b2")]).await;
        let [run] = gateway.next_runs().await.try_into().unwrap();
        assert_eq!((run.after, run.mark), (after, match_.mark));
        assert_eq!(run.events, match_.events[known..]);
    }
}

#[tokio::test]
async fn only_short_and_sound_matches_are_read_together() {
    let log = Log::new().await;
    let (replica, mut matches) = (log.replica().await, Vec::new());
    let moves = [(1, 1), (511, 1), (512, 1), (1, 2000), (2, 1), (2, 1), (3, 1)];
    for ((count, bytes), number) in moves.into_iter().zip(0..) {
        let mut match_ = Match::started(&replica, number).await;
        match_.play(&replica, vec![action(&"a".repeat(bytes)); count]).await;
        matches.push(match_);
    }
    let second_of =
        |index: usize| format!("WHERE match_id = '{}' AND version = 2", matches[index].id);
    log.rewrite(&format!("DELETE FROM events {}", second_of(4))).await;
    log.rewrite(&format!(r"UPDATE events SET body = '\xff' {}", second_of(5))).await;
    matches.push(Match::numbered(99));

    let match_ids = matches.iter().map(|match_| match_.id.clone()).collect();
    let read = replica.client().read_short_matches(ReadShortMatchesRequest { match_ids }).await;
    let expected = matches.into_iter().enumerate().map(|(index, Match { events, mark, .. })| {
        if [0, 1, 6].contains(&index) { ShortMatch { events, mark } } else { ShortMatch::default() }
    });
    assert!(read.unwrap().into_inner().matches == Vec::from_iter(expected));
}
