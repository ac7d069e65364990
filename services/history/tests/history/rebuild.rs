use std::cell::Cell;

use clap::Parser;
use teban_history::{RebuildConfig, rebuild_tables};
use teban_proto::log::v1::event::Kind;
use teban_runtime::StartError;

use crate::log::Log;
use crate::script::{Match, action, created, ended, seats};

async fn rebuild(log: &Log) -> Result<usize, StartError> {
    rebuild_tables(RebuildConfig::parse_from(["rebuild", "--database-url", &log.0.url()])).await
}

async fn rows(log: &Log) -> Vec<String> {
    let all = "SELECT m::text FROM matches m UNION ALL SELECT p::text FROM match_players p
        UNION ALL SELECT a::text FROM alarms a ORDER BY 1";
    sqlx::query_scalar(all).fetch_all(&mut log.connect().await).await.unwrap()
}

#[tokio::test]
async fn damaged_tables_are_rebuilt_to_the_same_rows() {
    let log = Log::new().await;
    let replica = log.replica().await;
    log.set_time(0).await;
    let mut long = Match::started(&replica, 0).await;
    let mut timed = Match::started(&replica, 1).await;
    let mut paused = Match::started(&replica, 4).await;
    // More than a page lies between this match's beginning and its end.
    long.play(&replica, vec![action("a1"); 5000]).await;
    long.play(&replica, [ended()]).await;
    Match::numbered(2).play(&replica, [created(&["cy", "cy", ""]), ended()]).await;
    Match::started(&replica, 3).await;
    let reseating = [Kind::SeatLeft(seats(&["", "bob"])), Kind::SeatTaken(seats(&["cy", "bob"]))];
    timed.play(&replica, reseating).await;
    timed.store(&replica, timed.next_due(action("a1"), 500)).await;
    paused.store(&replica, paused.next_due(action("a1"), 500)).await;
    paused.play(&replica, [Kind::MatchPaused(Default::default())]).await;
    let intact = rows(&log).await;
    assert_eq!(intact.len(), 5 + 11 + 1);

    for damage in [
        "TRUNCATE matches, match_players, alarms",
        "UPDATE alarms SET due_time = now();
         INSERT INTO alarms SELECT match_id, now(), NULL, 'go' FROM matches WHERE status = 4;
         INSERT INTO alarms VALUES (gen_random_uuid(), now(), NULL, 'go')",
        "UPDATE matches SET status = 4, game = 'go', summary = '';
         UPDATE match_players SET player_id = upper(player_id)",
        "UPDATE matches SET position = 4500 WHERE position = 1;
         INSERT INTO matches SELECT n, gen_random_uuid(), 1, false, 'go', '', ''
         FROM unnest(ARRAY[0, 7, 9999]) n;
         INSERT INTO match_players SELECT n, 'dee', '{0}' FROM unnest(ARRAY[0, 1, 7, 9999]) n",
    ] {
        log.execute(damage).await.unwrap();
        assert_ne!(rows(&log).await, intact);
        rebuild(&log).await.unwrap();
        assert_eq!(rows(&log).await, intact, "{damage}");
    }
}

#[tokio::test]
async fn a_rebuild_loses_nothing_that_is_written_meanwhile() {
    let log = Log::new().await;
    let replica = log.replica().await;
    assert_eq!(rebuild(&log).await.unwrap(), 0);
    let (rebuilding, played) = (Cell::new(true), Cell::new(0));
    let rebuilds = async {
        for _ in 0..10 {
            rebuild(&log).await.unwrap();
        }
        rebuilding.set(false);
    };
    let play = async {
        while rebuilding.get() {
            let mut match_ = Match::started(&replica, played.get()).await;
            let taken = Kind::SeatTaken(seats(&["cy", "dee"]));
            match_.store(&replica, match_.next_due(taken, 500)).await;
            match_.play(&replica, [ended()]).await;
            played.set(played.get() + 1);
        }
    };
    tokio::join!(rebuilds, play);
    let played = i64::from(played.get());
    assert_eq!(log.number("SELECT count(*) FROM matches WHERE status = 2").await, played);
    assert_eq!(log.number("SELECT count(*) FROM match_players").await, 3 * played);
    assert_eq!(log.number("SELECT count(*) FROM alarms").await, 0);
}

#[tokio::test]
async fn an_unreadable_event_stops_a_rebuild_and_costs_no_row() {
    let log = Log::new().await;
    let match_ = Match::started(&log.replica().await, 1).await;
    let intact = rows(&log).await;
    log.rewrite(r"UPDATE events SET body = '\xff'").await;
    let refusal = rebuild(&log).await.unwrap_err().to_string();
    assert!(refusal.contains(&format!("event 1 of match {}", match_.id)), "{refusal}");
    assert_eq!(rows(&log).await, intact);
}
