use std::time::Duration;

use teban_proto::log::v1::{MatchStatus, Takeover};
use teban_referee::{Command, Inheritance, Seat, Terms};

use crate::harness::*;

fn bot(seat: i32, level: i32) -> Command {
    Command::SeatBot { seat: Some(Seat(seat)), level }
}

fn level_to_move(harness: &Harness) -> Option<i32> {
    Some(harness.state.bot_turns().next()?.level)
}

#[test]
fn a_player_fills_an_open_seat_with_a_bot_but_cannot_weaken_it_later() {
    let mut harness = Harness::of(&["", "bob"]);
    assert_eq!(harness.ask("cy", bot(0, 3)), Err("NOT_A_PLAYER"));
    assert_eq!(harness.does("bob", bot(0, 3)).state.status(), MatchStatus::Active);
    assert_eq!((level_to_move(&harness), harness.last().wake_time.is_some()), (Some(3), true));
    assert_eq!(harness.ask("bob", bot(0, 1)), Err("MATCH_FULL"));
    assert_eq!(level_to_move(harness.does(HOST, bot(0, 1))), Some(1));
    assert_eq!((level_to_move(harness.play()), harness.last().wake_time), (None, None));
}

#[test]
fn a_bot_allows_a_takeback_and_never_agrees_to_a_draw() {
    let mut harness = Harness::of(&["ann", ""]);
    harness.does("ann", bot(1, 1)).play().play();
    assert_eq!(
        harness.does("ann", Command::RequestTakeback { seat: None, to_version: None }).line[..],
        []
    );
    harness.does("ann", Command::OfferDraw { seat: None }).play().play();
    assert_eq!((harness.result(), harness.state.offer()), (None, None));
}

#[test]
fn a_bot_takes_an_abandoned_seat_over_until_its_player_is_back() {
    let takeover = Some(Takeover { after: seconds(60.0), bot_level: 2 });
    let mut harness =
        Harness::new(Terms { takeover, ..terms(&["ann", "bob"], None) }, &Inheritance::default());
    harness.wait(50.0).play().wait(30.0).does("ann", Command::OfferDraw { seat: None });
    assert_eq!(level_to_move(harness.outage(100.0).wait(29.0).wake()), None);
    assert_eq!(level_to_move(harness.wait(1.0).wake()), Some(2));
    assert_eq!(harness.ask("ann", bot(1, 0)), Err("NOT_YOUR_SEAT"));
    assert_eq!(level_to_move(harness.does("bob", bot(1, 0)).wait(59.0).wake()), None);
}

#[test]
fn a_bot_that_spends_all_that_it_can_spare_never_loses_on_time() {
    for control in
        [control(60.0, 0.0, 0.0, 0), control(1.0, 10.0, 0.0, 0), control(0.0, 0.0, 1.0, 1)]
    {
        let mut harness = Harness::timed(control);
        harness.does("ann", bot(0, 1));
        for _ in 0..200 {
            let spare = harness.state.bot_turns().next().unwrap().thinking_time;
            assert!(spare > Duration::ZERO);
            harness.wait(spare.as_secs_f64()).play().play();
        }
        assert_eq!(harness.wake().result(), None);
    }
}

#[test]
fn a_bot_that_is_kept_waiting_is_charged_only_its_thinking_time() {
    let mut harness = Harness::timed(control(30.0, 0.0, 0.0, 0));
    harness.does("ann", bot(0, 1)).wait(3600.0).wake();
    assert_eq!((harness.events.len(), harness.result()), (2, None));
    assert_eq!(harness.state.bot_turns().next().unwrap().thinking_time, Duration::from_secs(1));
    assert_eq!(harness.play().clock(0), (29.0, 0));
}
