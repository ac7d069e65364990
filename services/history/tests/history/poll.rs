use futures_util::future::join_all;
use sqlx::Executor;
use teban_proto::history::v1::{Outage, PollRequest, PollResponse};
use tonic::Code;

use crate::log::{Log, Replica};
use crate::script::{Match, action, at, created, ended};
use crate::streams::assert_fails;

const DAY: i64 = 86_400_000;

fn request(millis: i64) -> PollRequest {
    let games = vec!["shogi".into(), "blokus".into()];
    PollRequest { time: at(millis), games, most_matches: 100, outages_digest: 0 }
}

async fn poll(replica: &Replica, request: PollRequest) -> PollResponse {
    replica.client().poll(request).await.unwrap().into_inner()
}

async fn due(replica: &Replica, request: PollRequest) -> Vec<u32> {
    let ids = poll(replica, request).await.due_match_ids;
    ids.iter().map(|id| u32::from_str_radix(&id[28..], 16).unwrap()).collect()
}

async fn timed(replica: &Replica, number: u32, game: &str, millis: i64) -> Match {
    let mut timed = Match { game: game.into(), ..Match::numbered(number) };
    timed.store(replica, timed.next_due(created(&[]), millis)).await;
    timed
}

fn outages(start: i64, end: i64) -> [Outage; 2] {
    ["blokus", "shogi"].map(|it| Outage {
        game: it.into(),
        start_time: at(start),
        end_time: at(end),
    })
}

#[tokio::test]
async fn due_matches_are_handed_out_earliest_first_and_again_a_second_later() {
    let replica = Log::new().await.replica().await;
    for (number, game, millis) in
        [(1, "shogi", 30), (2, "blokus", 20), (3, "shogi", 10), (4, "go", 0)]
    {
        timed(&replica, number, game, millis).await;
    }
    assert_eq!(due(&replica, request(9)).await, [0; 0]);
    assert_eq!(due(&replica, PollRequest { most_matches: 0, ..request(30) }).await, [0; 0]);
    assert_eq!(due(&replica, PollRequest { most_matches: 2, ..request(30) }).await, [3, 2]);
    assert_eq!(due(&replica, request(30)).await, [1]);
    assert_eq!(due(&replica, request(1029)).await, [0; 0]);
    assert_eq!(due(&replica, request(1030)).await, [3, 2, 1]);
    // A gateway whose clock runs ahead keeps nothing from the others.
    assert_eq!(due(&replica, request(60_000)).await, [3, 2, 1]);
    assert_eq!(due(&replica, request(2030)).await, [3, 2, 1]);
}

#[tokio::test]
async fn an_alarm_follows_the_last_stored_event() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut game = timed(&replica, 1, "shogi", 10).await;
    assert_eq!(due(&replica, request(10)).await, [1]);
    let refused = game.next([ended()]);
    game.store(&replica, game.next_due(action("a1"), 20)).await;
    replica.append(vec![refused]).await;
    assert_eq!(due(&replica, request(19)).await, [0; 0]);
    assert_eq!(due(&replica, request(20)).await, [1]);
    game.play(&replica, [action("a2")]).await;
    assert_eq!(log.number("SELECT count(*) FROM alarms").await, 0);
}

#[tokio::test]
async fn a_move_with_no_clock_never_opens_the_alarms() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut game = Match::begun(&replica, 1).await;
    let mut holder = log.connect().await;
    holder.execute("BEGIN; LOCK alarms, matches, match_players").await.unwrap();
    game.play(&replica, [action("a1")]).await;
}

#[tokio::test]
async fn a_poll_waits_for_no_append() {
    let log = Log::new().await;
    let replica = log.replica().await;
    timed(&replica, 1, "shogi", 0).await;
    timed(&replica, 2, "blokus", 0).await;
    let mut writer = log.connect().await;
    let locks = "BEGIN; SELECT FROM log_head FOR UPDATE; DELETE FROM alarms WHERE game = 'shogi'";
    writer.execute(locks).await.unwrap();
    assert_eq!(due(&replica, request(0)).await, [2]);
}

#[tokio::test]
async fn racing_polls_share_the_matches_out_and_record_an_outage_once() {
    let log = Log::new().await;
    let replicas = join_all((0..4).map(|_| log.replica())).await;
    replicas[0]
        .append((0..40).map(|n| Match::numbered(n).next_due(created(&[]), 1)).collect())
        .await;
    let all = |millis| join_all(replicas.iter().map(move |it| poll(it, request(millis))));
    assert!(all(0).await.iter().all(|answer| *answer == PollResponse::default()));
    let answers = all(5000).await;
    for answer in &answers {
        assert_eq!(answer.outages, outages(0, 5000));
    }
    assert_eq!(answers.iter().map(|it| it.due_match_ids.len()).sum::<usize>(), 40);
}

#[tokio::test]
async fn a_pulse_moves_only_forwards_and_only_when_half_a_second_old() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let pulse = "SELECT max(to_micros(poll_time)) / 1000 - 1700000000000 FROM pulses";
    for (millis, noted) in [(9000, 9000), (9499, 9000), (0, 9000), (9500, 9500), (12_500, 12_500)] {
        assert_eq!(poll(&replica, request(millis)).await, PollResponse::default());
        assert_eq!(log.number(pulse).await, noted);
    }
}

#[tokio::test]
async fn outages_are_sent_until_the_gateway_has_them_and_kept_400_days() {
    let log = Log::new().await;
    let replica = log.replica().await;
    poll(&replica, request(0)).await;
    let first = poll(&replica, request(3001)).await;
    assert_eq!(first.outages, outages(0, 3001));
    let knowing = |millis| PollRequest { outages_digest: first.outages_digest, ..request(millis) };
    let known = poll(&replica, knowing(4000)).await;
    assert_eq!((known.outages_digest, known.outages), (first.outages_digest, vec![]));
    let later = poll(&replica, knowing(400 * DAY + 3000)).await;
    assert_eq!(later.outages, [outages(0, 3001), outages(4000, 400 * DAY + 3000)].concat());
    let pruned = poll(&replica, request(400 * DAY + 4000)).await;
    assert_eq!(pruned.outages, later.outages[2..]);
    assert_ne!(pruned.outages_digest, later.outages_digest);
}

#[tokio::test]
async fn only_each_games_newest_3000_outages_are_kept() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let many = "INSERT INTO outages SELECT t - interval '5 s', t, game
        FROM unnest('{go,shogi}'::text[]) game, generate_series(1, 3000) n, to_timestamp(1700000000 - 10 * n) t";
    log.execute(many).await.unwrap();
    poll(&replica, request(0)).await;
    let kept = poll(&replica, request(5000)).await.outages;
    let count = |game| kept.iter().filter(|it| it.game == game).count();
    assert_eq!(["blokus", "go", "shogi"].map(count), [1, 3000, 3000]);
    assert_eq!(kept[5999..], outages(0, 5000));
}

#[tokio::test]
async fn one_games_backlog_starves_no_other_game() {
    let replica = Log::new().await.replica().await;
    for number in 1..=5 {
        timed(&replica, number, "shogi", number.into()).await;
    }
    timed(&replica, 6, "blokus", 20).await;
    assert_eq!(due(&replica, PollRequest { most_matches: 3, ..request(30) }).await, [1, 6, 2]);
}

#[tokio::test]
async fn an_idle_poll_reads_no_running_clock_though_it_was_planned_on_none() {
    let log = Log::new().await;
    log.replica().await;
    let mut session = log.connect().await;
    let call = "SELECT lease_alarms(now(), '{shogi}', 100)";
    session.execute("ANALYZE alarms").await.unwrap();
    session.execute(call).await.unwrap();
    let clocks =
        "INSERT INTO alarms SELECT gen_random_uuid(), now() + interval '1 day', NULL, 'shogi'
        FROM generate_series(1, 10000)";
    log.execute(clocks).await.unwrap();
    session.execute("BEGIN").await.unwrap();
    session.execute(call).await.unwrap();
    let read = "SELECT sum(pg_stat_get_xact_tuples_returned(oid))::bigint,
        sum(pg_stat_get_xact_numscans(oid))::bigint > 0 FROM pg_class WHERE relname LIKE 'alarms%'";
    let read: (i64, bool) = sqlx::query_as(read).fetch_one(&mut session).await.unwrap();
    assert_eq!(read, (0, true));
}

#[tokio::test]
async fn a_bad_poll_is_refused() {
    let replica = Log::new().await.replica().await;
    for bad in [
        PollRequest { time: None, ..request(0) },
        request(100_000 * DAY),
        PollRequest { games: vec!["\0".into()], ..request(0) },
        PollRequest { games: vec!["go".into(); 257], ..request(0) },
        PollRequest { most_matches: -1, ..request(0) },
    ] {
        assert_fails(replica.client().poll(bad).await, Code::InvalidArgument, "INVALID_POLL");
    }
}
