use teban_proto::history::v1::{Outage, Pulse};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Clocks, Event, MatchCreated, MatchStatus, Seat, TimeControl};

use super::*;

fn at(seconds: u64) -> Time {
    Time::default().plus(Duration::from_secs(seconds))
}

/// Ann's turn against Bob began at 100 s.
fn game() -> Match {
    let seats = ["ann", "bob"].map(|id| Seat { player_id: id.into(), ..Seat::default() }).into();
    let time_control = Some(TimeControl::default());
    Match::begin(&Event {
        match_id: uuid::Uuid::max().to_string(),
        version: 1,
        game: "shogi".into(),
        time: Some(at(100).into()),
        status: MatchStatus::Active.into(),
        seats_to_move: vec![0],
        clocks: Some(Clocks::default()),
        kind: Some(Kind::MatchCreated(MatchCreated { seats, time_control, ..Default::default() })),
        ..Event::default()
    })
    .unwrap()
}

fn response(pulse: u64, outages: &[(u64, u64)], arrivals: &[(&str, u64)]) -> PollResponse {
    let (name, time) = (|| "shogi".to_owned(), |seconds| Some(at(seconds).into()));
    let outage =
        |&(start, end)| Outage { game: name(), start_time: time(start), end_time: time(end) };
    let arrival = |&(player, seconds): &(&str, u64)| Arrival {
        match_id: game().id().to_string(),
        player_id: player.to_owned(),
        is_host: player == "host",
        fingerprint: 7,
        time: time(seconds),
    };
    PollResponse {
        pulses: vec![Pulse { game: name(), time: time(pulse), is_stopped: false }],
        outages: outages.iter().map(outage).collect(),
        arrivals: arrivals.iter().map(arrival).collect(),
        ..PollResponse::default()
    }
}

fn decided_until(now: u64, outages: &[(u64, u64)], arrivals: &[(&str, u64)]) -> Time {
    let mut known = Known::default();
    known.learn(response(now, outages, arrivals), Instant::now());
    known.timeline(&game()).decided_until(&game(), at(now))
}

#[tokio::test(start_paused = true)]
async fn a_flag_waits_only_for_a_move_of_the_running_turn() {
    for (player, arrival, decided) in
        [("ann", 101, 101), ("host", 101, 101), ("bob", 101, 110), ("ann", 100, 110)]
    {
        assert_eq!(decided_until(110, &[], &[(player, arrival)]), at(decided), "{player}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_flag_waits_for_at_most_30_seconds_that_are_no_outage() {
    assert_eq!(decided_until(130, &[], &[("ann", 101)]), at(101));
    assert_eq!(decided_until(131, &[], &[("ann", 101)]), at(131));
    assert_eq!(decided_until(730, &[(105, 705)], &[("ann", 101)]), at(101));
}

#[tokio::test(start_paused = true)]
async fn an_outage_that_is_sent_twice_counts_once_and_one_begins_when_polls_stop() {
    let mut known = Known::default();
    known.learn(response(10, &[(1, 3), (6, 8)], &[]), Instant::now());
    known.learn(response(20, &[(6, 8), (7, 9)], &[]), Instant::now());
    assert_eq!(*known.timeline(&game()).outages, [at(1)..at(3), at(6)..at(9)]);
    tokio::time::advance(Duration::from_secs(1)).await;
    assert_eq!(known.timeline(&game()).outages.last(), Some(&(at(20)..Time::MAX)));
}

#[test]
fn a_move_loses_its_arrival_to_a_later_one_on_any_gateway() {
    let player = PlayerId::new("ann".to_owned()).unwrap();
    let ann = Caller::player(player);
    for (repeated, first_arrival) in [(1, None), (2, Some(at(102)))] {
        let mut timeline = Timeline::default();
        timeline.add(&ann, 1, at(101));
        timeline.add(&ann, 2, at(102));
        timeline.keep_only(&ann.player, repeated);
        assert_eq!(timeline.first_arrival(&game(), repeated, at(110)), first_arrival);
    }
}
