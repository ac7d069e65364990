//! Random commands at random times, from replicas whose clocks disagree.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use prost::Message;
use teban_proto::game::v1::Traits;
use teban_proto::log::v1::{Event, MatchStatus, Takeover, TimeControl};
use teban_referee::{Command, Inheritance, Moment, Replay, Seat, Terms, Time, Version};

use crate::harness::*;
use crate::toy::Toy;

const PLAYERS: [&str; 5] = ["ann", "bob", "cy", "", HOST];

fn command(rng: &mut Rng, version: i32) -> Command {
    let seat = (rng.u8(..4) == 0).then(|| Seat(rng.i32(-1..5)));
    match rng.u8(..100) {
        0 => act("mate"),
        1 => Command::Abort,
        2 => Command::Resign { seat },
        3 => Command::Adjudicate { winners: seat.into_iter().collect() },
        4..7 => Command::Leave { seat },
        7..9 => Command::SeatBot { seat, level: rng.i32(0..3) },
        9..17 => Command::Join { seat, player: None, entropy: "salt".repeat(rng.usize(..2)) },
        17..20 => Command::OfferDraw { seat },
        20..30 => Command::RequestTakeback {
            seat,
            to_version: rng.bool().then(|| Version(rng.i32(-1..version + 2))),
        },
        30..50 => Command::AnswerOffer { seat, accept: rng.u8(..4) > 0 },
        50..53 => Command::Pause,
        53..65 => Command::Resume,
        65..68 => Command::AddTime {
            seat: Seat(rng.i32(0..3)),
            amount: seconds(rng.f64() * 9.0).unwrap(),
        },
        68..76 => act("roll"),
        _ => act("move"),
    }
}

fn time_control(rng: &mut Rng) -> Option<TimeControl> {
    let control = match rng.u8(..6) {
        0 => return None,
        1 => TimeControl { days_per_move: 1, ..TimeControl::default() },
        2 => control(20.0, 0.0, 0.0, 0),
        3 => control(10.0, 2.0, 0.0, 0),
        4 => control(0.0, 0.0, 5.0, 3),
        _ => control(5.0, 1.0, 4.0, 2),
    };
    Some(TimeControl { lag_allowance: seconds(rng.f64()), ..control })
}

fn play(seed: u64) -> Harness {
    let mut rng = Rng::with_seed(seed);
    let players: Vec<_> = (0..rng.usize(1..=4)).map(|_| PLAYERS[rng.usize(..4)]).collect();
    let takeover = rng.bool().then_some(Takeover { after: seconds(3.0), bot_level: 1 });
    let terms = Terms { takeover, ..terms(&players, time_control(&mut rng)) };
    // The first thousand have no trait.
    let [chance, secrets, reveal_at_end, default_actions] =
        [0; 4].map(|_| seed >= 1000 && rng.bool());
    let traits = Traits { chance, secrets, reveal_at_end, default_actions };
    let toy = Toy { is_simultaneous: rng.u8(..3) == 0, traits, seats: 0 };
    let mut harness = Harness::playing(toy, terms, &Inheritance::default());
    let mut true_time = harness.time;
    for _ in 0..150 {
        harness.time = true_time;
        true_time = match rng.u8(..200) {
            0 => harness.wait(90_000.0).time,
            1..6 => harness.outage(3.0 + rng.f64() * 30.0).time,
            _ => harness.wait(rng.f64()).time,
        };
        let skewed = true_time.since(Time::default()) - Duration::from_millis(rng.u64(..3000));
        harness.time = Time::default().plus(skewed);
        let (before, stored) = (harness.state.clone(), harness.events.len());
        let player = ["ann", "bob", "cy", HOST][rng.usize(..4)];
        if rng.bool() {
            harness.wake();
        }
        if rng.u8(..10) == 0 {
            harness.arrival = Some(harness.time.minus(Duration::from_millis(rng.u64(..5000))));
        }
        let accepted = harness.ask(player, command(&mut rng, before.version().0)).is_ok();
        assert_eq!(
            accepted,
            harness.events[stored..].iter().any(|event| event.actor == player),
            "{seed}"
        );
        if before.ending().is_some() {
            assert_eq!((&harness.state, harness.events.len()), (&before, stored), "{seed}");
        }
        let is_waiting =
            matches!(harness.state.status(), MatchStatus::Active | MatchStatus::Paused);
        assert!(!is_waiting || !harness.state.to_move().is_empty(), "{seed} rests at a draw");
        let (clocks, _) = harness.state.clocks_at(Moment::at(harness.time, &harness.outages));
        assert_sound(&Event { clocks, ..harness.last().clone() }, seed);
    }
    harness
}

fn assert_sound(event: &Event, seed: u64) {
    assert_eq!(
        event.status() == MatchStatus::Open,
        event.due_time.is_some() && event.status() != MatchStatus::Active,
        "{seed}"
    );
    let Some(clocks) = &event.clocks else { return };
    let times =
        clocks.seats.iter().map(|clock| clock.main).chain([clocks.elapsed, clocks.credited]);
    assert!(times.flatten().all(|time| time.seconds >= 0 && time.nanos >= 0), "{seed}");
    assert!(clocks.seats.iter().all(|clock| clock.periods >= 0), "{seed}");
}

/// An event may be stored while a flag is overdue, but never makes one so.
fn assert_nothing_is_made_overdue(events: &[Event], seed: u64) {
    let mut earlier_due = None;
    for event in events {
        let (time, due) = (Time::from(event.time.unwrap()), event.due_time.map(Time::from));
        let earliest = time.min(earlier_due.unwrap_or(time));
        assert!(due.is_none_or(|due| due >= earliest), "{seed}: {event:?}");
        // No clock is shown between an action and its draw.
        earlier_due = if event.seats_to_move.is_empty() { earlier_due } else { due };
    }
}

#[test]
fn a_replay_equals_the_live_match_an_ending_is_final_and_no_clock_is_negative() {
    let (mut kinds, mut reasons) = (HashSet::new(), HashSet::new());
    for seed in 0..1500 {
        let harness = play(seed);
        let stored =
            harness.events.iter().map(|event| Event::decode(&*event.encode_to_vec()).unwrap());
        assert_eq!(Replay::of(stored.collect(), &[]).unwrap().state(), &harness.state, "{seed}");
        assert!(harness.events.is_sorted_by_key(|event| Time::from(event.time.unwrap())), "{seed}");
        harness.events.iter().for_each(|event| assert_sound(event, seed));
        assert_nothing_is_made_overdue(&harness.events, seed);
        assert_eq!(harness.mismatch(), None, "{seed}");
        kinds.extend(
            harness.events.iter().map(|event| std::mem::discriminant(event.kind.as_ref().unwrap())),
        );
        reasons.extend(harness.result().map(|(reason, _)| reason.to_owned()));
    }
    // Only an import sets a position.
    assert_eq!((kinds.len(), reasons.len()), (15, 7), "{reasons:?}");
}

#[test]
fn a_move_that_was_taken_back_is_judged_again_too() {
    let mut harness = Harness::of(&["ann"]);
    harness
        .play()
        .play()
        .does("ann", Command::RequestTakeback { seat: None, to_version: None })
        .play();
    harness.events[2].seats_to_move.clear();
    assert_eq!(harness.mismatch(), Some(3));
}
