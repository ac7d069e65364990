use teban_proto::log::v1::TimeControl;
use teban_referee::{Command, Inheritance, Seat, Time};

use crate::harness::*;

const BOB_ON_TIME: Option<(&str, &[i32])> = Some(("TIME_UP", &[1]));

#[test]
fn sudden_death_charges_the_mover_and_flags_on_equality() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    harness.wait(4.0).play().wait(1.0).play();
    assert_eq!((harness.clock(0), harness.clock(1)), ((6.0, 0), (9.0, 0)));
    assert_eq!(harness.wait(5.999_999).wake().result(), None);
    assert_eq!(harness.wait(0.000_001).wake().result(), BOB_ON_TIME);
    assert_eq!((harness.clock(0), harness.last().actor.as_str()), ((0.0, 0), ""));
}

#[test]
fn an_increment_comes_after_a_move_in_time_and_cannot_save_it() {
    let mut harness = Harness::timed(control(10.0, 5.0, 0.0, 0));
    assert_eq!(harness.wait(2.0).play().clock(0), (13.0, 0));
    assert_eq!(harness.play().wait(13.0).ask("ann", act("move")), Err("GAME_OVER"));
    assert_eq!(harness.result(), BOB_ON_TIME);
}

#[test]
fn a_mate_that_crosses_from_main_time_into_byoyomi_wins() {
    let mut harness = Harness::timed(control(10.0, 0.0, 30.0, 0));
    assert_eq!(harness.wait(15.0).does("ann", act("mate")).result(), Some(("MATE", &[0][..])));
    assert_eq!(harness.clock(0), (0.0, 1));
}

#[test]
fn byoyomi_is_never_saved_up_and_each_period_used_up_is_lost() {
    let mut harness = Harness::timed(control(10.0, 0.0, 30.0, 4));
    for (thought, periods) in [(39.9, 4), (1.0, 4), (30.0, 3), (61.0, 1), (29.9, 1)] {
        assert_eq!(harness.wait(thought).play().play().clock(0), (0.0, periods), "{thought}");
    }
    assert_eq!(harness.wait(30.0).wake().result(), BOB_ON_TIME);
}

#[test]
fn an_increment_is_paid_only_in_main_time() {
    let mut harness = Harness::timed(control(10.0, 2.0, 30.0, 1));
    assert_eq!(harness.wait(9.0).play().play().clock(0), (3.0, 1));
    assert_eq!(harness.wait(3.0).play().play().clock(0), (0.0, 1));
    assert_eq!(harness.play().clock(0), (0.0, 1));
}

#[test]
fn each_move_has_its_days_afresh() {
    let mut harness = Harness::timed(TimeControl { days_per_move: 2, ..control(0.0, 0.0, 0.0, 0) });
    harness.wait(172_799.0).play().play().wait(172_799.0).play().play();
    assert_eq!(harness.wait(172_800.0).wake().result(), BOB_ON_TIME);
}

#[test]
fn the_lag_allowance_is_free_once_a_turn_and_earns_nothing() {
    let lag_allowance = seconds(0.5);
    let mut harness = Harness::timed(TimeControl { lag_allowance, ..control(10.0, 0.0, 0.0, 0) });
    assert_eq!(harness.wait(0.2).play().play().clock(0), (10.0, 0));
    harness.wait(1.0).does("bob", Command::OfferDraw { seat: None }).wait(1.0).play().play();
    assert_eq!(harness.clock(0), (8.5, 0));
    assert_eq!(harness.wait(8.9).wake().result(), None);
    assert_eq!(harness.wait(0.1).wake().result(), BOB_ON_TIME);
}

#[test]
fn a_replica_whose_clock_is_behind_charges_nothing() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    let written = harness.wait(3.0).play().last().time;
    harness.time = Time::default();
    assert_eq!((harness.play().clock(1), harness.last().time), ((10.0, 0), written));
}

#[test]
fn a_pause_stops_the_clock_and_a_host_adds_time() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    let add = || Command::AddTime { seat: Seat(0), amount: seconds(5.0).unwrap() };
    for command in [Command::Pause, Command::Resume, add(), Command::Adjudicate { winners: vec![] }]
    {
        assert_eq!(harness.ask("ann", command), Err("SCOPE_REQUIRED"));
    }
    assert_eq!(harness.ask(HOST, Command::Resume), Err("MATCH_NOT_PAUSED"));
    harness.wait(4.0).does(HOST, Command::Pause).wait(1000.0).wake();
    assert_eq!(
        (harness.ask("ann", act("move")), harness.last().due_time),
        (Err("MATCH_PAUSED"), None)
    );
    harness.does(HOST, add()).does(HOST, Command::Resume);
    assert_eq!(harness.wait(1.0).play().clock(0), (10.0, 0));
    assert_eq!(Harness::of(&["ann", "bob"]).ask(HOST, add()), Err("NO_CLOCKS"));
}

#[test]
fn an_outage_is_not_charged_and_is_credited_once() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    harness.wait(2.0).outage(60.0).wait(1.0).wake();
    let clocks = harness.last().clocks.clone().unwrap();
    assert_eq!((clocks.credited, clocks.elapsed), (seconds(60.0), seconds(3.0)));
    assert_eq!(harness.wake().events.len(), 2);
    assert_eq!(harness.outage(5.0).wait(1.0).play().clock(0), (6.0, 0));
    assert_eq!(harness.wait(10.0).outage(5.0).wake().result(), Some(("TIME_UP", &[0][..])));
}

#[test]
fn of_four_the_others_play_on_and_the_movers_clock_keeps_running() {
    let terms = terms(&["ann", "bob", "cy", "dee"], Some(control(10.0, 0.0, 0.0, 0)));
    let mut harness = Harness::new(terms, &Inheritance::default());
    harness.wait(6.0).does("cy", Command::Resign { seat: None }).wait(4.0).wake();
    assert_eq!((harness.state.withdrawn(), harness.result()), (&[Seat(2), Seat(0)][..], None));
    assert_eq!(harness.ask("ann", act("move")), Err("ALREADY_WITHDRAWN"));
    assert_eq!(harness.wait(1.0).does("bob", act("move")).clock(1), (9.0, 0));
    assert_eq!(
        harness.does("dee", Command::Resign { seat: None }).result(),
        Some(("RESIGN", &[1][..]))
    );
}

#[test]
fn a_time_control_that_cannot_work_is_refused() {
    let negative = Some(prost_types::Duration { seconds: -1, nanos: 0 });
    let huge = Some(prost_types::Duration { seconds: i64::MAX, nanos: i32::MAX });
    let sound = control(10.0, 0.0, 0.0, 0);
    for time_control in [
        TimeControl::default(),
        control(0.0, 5.0, 0.0, 0),
        control(0.0009, 0.0, 0.0, 0),
        control(10.0, 0.0, 0.0, 3),
        control(10.0, 0.0, 1.0, 101),
        control(10.0, 0.0, 1.0, -1),
        TimeControl { increment: negative, ..sound },
        TimeControl { byoyomi: huge, ..sound },
        TimeControl { days_per_move: 1, ..sound },
        TimeControl { days_per_move: -1, ..sound },
        TimeControl { lag_allowance: seconds(5.5), ..sound },
    ] {
        let refusal = terms(&["ann"], Some(time_control)).resolve().unwrap_err();
        assert_eq!(refusal.reason(), "INVALID_TIME", "{time_control:?}");
    }
}

#[test]
fn a_steps_time_leaves_out_pauses_outages_and_what_was_taken_back() {
    let mut harness = Harness::timed(control(100.0, 0.0, 0.0, 0));
    harness.wait(2.0).does(HOST, Command::Pause).wait(50.0).does(HOST, Command::Resume);
    harness.wait(1.0).play().wait(4.0).outage(60.0).wait(1.0).play().wait(9.0).play();
    harness.does("ann", Command::RequestTakeback { seat: None, to_version: None }).wait(20.0);
    harness.does("bob", Command::AnswerOffer { seat: None, accept: true }).wait(7.0).play();
    let times = teban_referee::step_times(&harness.events).unwrap();
    assert_eq!(times, [3.0, 5.0, 7.0].map(|time| seconds(time).unwrap()));
}
