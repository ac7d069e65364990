use futures_util::future::join_all;
use sqlx::Executor;
use teban_proto::history::v1::{Arrival, AttendRequest, Outage, PollRequest, PollResponse};
use tonic::Code;

use crate::log::{Log, Replica};
use crate::script::{Match, action, at, created, ended};
use crate::streams::assert_fails;

const DAY: i64 = 86_400_000;

fn request(millis: i64) -> PollRequest {
    let games = vec!["shogi".into(), "blokus".into()];
    PollRequest { time: at(millis), games, most_matches: 100, ..PollRequest::default() }
}

/// One replica, on a clock that the polls set.
struct Poller {
    log: Log,
    replica: Replica,
}

impl Poller {
    async fn new() -> Self {
        let log = Log::new().await;
        let replica = log.replica().await;
        log.set_time(0).await;
        Self { log, replica }
    }

    async fn poll_at(&self, millis: i64, request: PollRequest) -> PollResponse {
        self.log.set_time(millis).await;
        self.replica.client().poll(request).await.unwrap().into_inner()
    }

    async fn poll(&self, millis: i64) -> PollResponse {
        self.poll_at(millis, request(millis)).await
    }

    async fn due(&self, millis: i64, most_matches: i32) -> Vec<u32> {
        let answer = self.poll_at(millis, PollRequest { most_matches, ..request(millis) }).await;
        answer.due_match_ids.iter().map(|id| u32::from_str_radix(&id[28..], 16).unwrap()).collect()
    }

    async fn timed(&self, number: u32, game: &str, millis: i64) -> Match {
        let mut timed = Match { game: game.into(), ..Match::numbered(number) };
        timed.store(&self.replica, timed.next_due(created(&[]), millis)).await;
        timed
    }
}

fn outages(start: i64, end: i64) -> [Outage; 2] {
    ["blokus", "shogi"].map(|game| Outage {
        game: game.into(),
        start_time: at(start),
        end_time: at(end),
    })
}

#[tokio::test]
async fn due_matches_are_handed_out_earliest_first_and_again_a_second_later() {
    let poller = Poller::new().await;
    for (number, game, millis) in
        [(1, "shogi", 30), (2, "blokus", 20), (3, "shogi", 10), (4, "go", 0)]
    {
        poller.timed(number, game, millis).await;
    }
    assert_eq!(poller.due(9, 100).await, [0; 0]);
    assert_eq!(poller.due(30, 0).await, [0; 0]);
    assert_eq!(poller.due(30, 2).await, [3, 2]);
    assert_eq!(poller.due(31, 100).await, [1]);
    assert_eq!(poller.due(1029, 100).await, [0; 0]);
    assert_eq!(poller.due(1030, 100).await.len(), 2);
    assert_eq!(poller.due(1031, 100).await, [1]);
}

#[tokio::test]
async fn nothing_is_handed_out_beyond_its_games_pulse() {
    let poller = Poller::new().await;
    poller.timed(1, "shogi", 500).await;
    poller.timed(2, "blokus", 500).await;
    let judged_times = [("shogi".to_owned(), at(0).unwrap())].into();
    let answer = poller.poll_at(1000, PollRequest { judged_times, ..request(1000) }).await;
    assert_eq!(answer.due_match_ids, [Match::numbered(2).id]);
    let stopped = answer.pulses.iter().filter(|pulse| pulse.is_stopped);
    assert_eq!(Vec::from_iter(stopped.map(|pulse| (&*pulse.game, pulse.time))), [("shogi", at(0))]);
}

#[tokio::test]
async fn an_alarm_follows_the_last_stored_event() {
    let poller = Poller::new().await;
    let mut match_ = poller.timed(1, "shogi", 10).await;
    assert_eq!(poller.due(10, 100).await, [1]);
    let refused = match_.next([ended()]);
    match_.store(&poller.replica, match_.next_due(action("a1"), 20)).await;
    poller.replica.append(vec![refused]).await;
    assert_eq!(poller.due(19, 100).await, [0; 0]);
    assert_eq!(poller.due(20, 100).await, [1]);
    match_.play(&poller.replica, [action("a2")]).await;
    assert_eq!(poller.log.number("SELECT count(*) FROM alarms").await, 0);
}

#[tokio::test]
async fn a_move_rewrites_its_alarm_only_to_make_it_earlier() {
    let poller = Poller::new().await;
    let mut match_ = poller.timed(1, "shogi", 100).await;
    let writer = async || poller.log.number("SELECT xmin::text::bigint FROM alarms").await;
    let first = writer().await;
    for millis in [300, 200, 400] {
        match_.store(&poller.replica, match_.next_due(action("a1"), millis)).await;
    }
    assert_eq!(writer().await, first);
    assert_eq!(poller.due(100, 100).await, [0; 0]);
    match_.store(&poller.replica, match_.next_due(action("a1"), 250)).await;
    assert_eq!(poller.due(249, 100).await, [0; 0]);
    assert_eq!(poller.due(250, 100).await, [1]);
}

#[tokio::test]
async fn early_alarms_keep_no_due_match_waiting_and_ring_again_in_time() {
    let poller = Poller::new().await;
    for number in 1..=5 {
        let mut match_ = poller.timed(number, "shogi", 10).await;
        let due = 100 * i64::from(number);
        match_.store(&poller.replica, match_.next_due(action("a1"), due)).await;
    }
    poller.timed(6, "shogi", 20).await;
    assert_eq!(poller.due(20, 2).await, [6]);
    assert_eq!(poller.due(299, 100).await, [1, 2]);
    assert_eq!(poller.due(300, 100).await, [3]);
}

#[tokio::test]
async fn a_move_with_no_clock_never_opens_the_alarms() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    let mut holder = log.connect().await;
    holder.execute("BEGIN; LOCK alarms, matches, match_players").await.unwrap();
    match_.play(&replica, [action("a1")]).await;
}

#[tokio::test]
async fn a_poll_waits_for_no_append_and_loses_no_alarm_that_one_held() {
    let poller = Poller::new().await;
    poller.timed(1, "shogi", 0).await;
    poller.timed(2, "blokus", 0).await;
    let mut writer = poller.log.connect().await;
    let locks = "BEGIN; SELECT FROM log_head FOR UPDATE; DELETE FROM alarms WHERE game = 'shogi'";
    writer.execute(locks).await.unwrap();
    assert_eq!(poller.due(60_000, 100).await, [2]);
    writer.execute("ROLLBACK").await.unwrap();
    assert_eq!(poller.due(60_001, 100).await, [1]);
}

#[tokio::test]
async fn no_alarm_is_lost_by_being_set_in_the_past_or_by_a_clock_that_is_set_back() {
    let poller = Poller::new().await;
    poller.poll(DAY).await;
    poller.timed(1, "shogi", 0).await;
    assert_eq!(poller.due(DAY + 1, 100).await, [1]);
    poller.log.set_time(0).await;
    poller.timed(2, "shogi", 10).await;
    assert_eq!(poller.due(10, 100).await, [2]);
}

#[tokio::test]
async fn racing_polls_share_the_matches_out_and_record_an_outage_once() {
    let Poller { log, .. } = Poller::new().await;
    let replicas = join_all((0..4).map(|_| log.replica())).await;
    replicas[0]
        .append((0..40).map(|n| Match::numbered(n).next_due(created(&[]), 1)).collect())
        .await;
    let all = async |millis| {
        log.set_time(millis).await;
        let poll = async |replica: &Replica| {
            replica.client().poll(request(millis)).await.unwrap().into_inner()
        };
        join_all(replicas.iter().map(poll)).await
    };
    assert!(all(0).await.iter().all(|answer| answer.outages.is_empty()));
    let answers = all(5000).await;
    for answer in &answers {
        assert_eq!(answer.outages, outages(0, 5000));
    }
    assert_eq!(answers.iter().map(|answer| answer.due_match_ids.len()).sum::<usize>(), 40);
}

#[tokio::test]
async fn the_time_since_the_last_pulse_of_release_1_is_an_outage() {
    let poller = Poller::new().await;
    let pulse = "INSERT INTO pulses VALUES ('shogi', to_timestamp(1700000000))";
    poller.log.execute(pulse).await.unwrap();
    assert_eq!(poller.poll(DAY).await.outages, outages(0, DAY)[1..]);
}

#[tokio::test]
async fn one_gateways_arrivals_reach_the_others_and_its_end_is_noticed() {
    let poller = Poller::new().await;
    let arrivals = vec![Arrival { fingerprint: 7, ..Arrival::default() }];
    let attending = poller.replica.client().attend(AttendRequest { gateway_id: 1 }).await.unwrap();
    poller
        .poll_at(0, PollRequest { gateway_id: 1, arrivals: arrivals.clone(), ..request(0) })
        .await;
    let stalled = poller.poll(2000).await;
    assert_eq!((stalled.arrivals, stalled.pulses[0].time), (arrivals, at(0)));
    drop(attending);
    while poller.poll(2000).await.outages != outages(0, 2000) {}
}

#[tokio::test]
async fn outages_are_sent_until_the_gateway_has_them_and_kept_400_days() {
    let poller = Poller::new().await;
    poller.poll(0).await;
    let first = poller.poll(751).await;
    assert_eq!(first.outages, outages(0, 751));
    let knowing = |known, millis| PollRequest {
        outages_digest: first.outages_digest,
        known_time: at(known),
        ..request(millis)
    };
    let known = poller.poll_at(1000, knowing(751, 1000)).await;
    assert_eq!((known.outages_digest, known.outages), (first.outages_digest, vec![]));
    assert_eq!(poller.poll_at(DAY, knowing(30_000, DAY)).await.outages, outages(1000, DAY));
    let pruned = poller.poll(400 * DAY + 1000).await;
    assert_eq!(pruned.outages, [outages(1000, DAY), outages(DAY, 400 * DAY + 1000)].concat());
}

#[tokio::test]
async fn many_short_outages_crowd_out_no_long_one() {
    let poller = Poller::new().await;
    let many = "INSERT INTO outages SELECT t - interval '1 s' * CASE n WHEN 4000 THEN 9 ELSE 1 END, t, 'shogi'
        FROM generate_series(1, 4000) n, to_timestamp(1700000000 - 10 * n) t";
    poller.log.execute(many).await.unwrap();
    poller.poll(0).await;
    let kept = poller.poll(5000).await.outages;
    assert_eq!(kept.iter().filter(|outage| outage.game == "shogi").count(), 3000);
    assert_eq!((kept[0].end_time, &kept[2999..]), (at(-40_000_000), &outages(0, 5000)[..]));
}

#[tokio::test]
async fn one_games_backlog_starves_no_other_game() {
    let poller = Poller::new().await;
    for number in 1..=5 {
        poller.timed(number, "shogi", number.into()).await;
    }
    poller.timed(6, "blokus", 20).await;
    assert_eq!(poller.due(30, 3).await, [1, 6, 2]);
}

#[tokio::test]
async fn a_poll_reads_no_running_clock_and_no_old_dead_row_though_it_was_planned_on_none() {
    let log = Log::new().await;
    log.replica().await;
    let (mut session, mut snapshot) = (log.connect().await, log.connect().await);
    let call = "SELECT take_alarms('{shogi}', ARRAY[to_micros(now())], 100), read_poll_state()";
    session.execute("ANALYZE alarms, poll_states").await.unwrap();
    session.execute(call).await.unwrap();
    snapshot.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM alarms").await.unwrap();
    let rows = "
        INSERT INTO alarms SELECT gen_random_uuid(), now() + interval '1 day' * side, NULL, 'shogi'
        FROM generate_series(1, 10000), unnest('{-1,1}'::int[]) side;
        DELETE FROM alarms WHERE due_time < now();
        INSERT INTO poll_states SELECT generate_series(1, 10000), '';
        DELETE FROM poll_states WHERE number < 10000";
    log.execute(rows).await.unwrap();
    let read = "SELECT sum(pg_stat_get_xact_tuples_returned(oid))::bigint FROM pg_class
        WHERE relname LIKE 'alarms%' OR relname LIKE 'poll_states%'";
    session.execute("BEGIN").await.unwrap();
    let before: i64 = sqlx::query_scalar(read).fetch_one(&mut session).await.unwrap();
    session.execute(call).await.unwrap();
    let after: i64 = sqlx::query_scalar(read).fetch_one(&mut session).await.unwrap();
    assert_eq!(after - before, 1);
}

#[tokio::test]
async fn a_bad_poll_is_refused() {
    let replica = Log::new().await.replica().await;
    for bad in [
        request(10_000_000 * DAY),
        PollRequest { games: vec!["\0".into()], ..request(0) },
        PollRequest { games: vec!["go".into(); 4097], ..request(0) },
        PollRequest { most_matches: -1, ..request(0) },
    ] {
        assert_fails(replica.client().poll(bad).await, Code::InvalidArgument, "INVALID_POLL");
    }
}
