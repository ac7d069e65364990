//! A clock charges only its own seat's time.

use teban_referee::{Command, Inheritance, Seat, Version};

use crate::harness::*;

fn simultaneous(players: &[&str]) -> Harness {
    Harness::with_toy(
        terms(players, Some(control(10.0, 0.0, 0.0, 0))),
        &Inheritance::default(),
        true,
    )
}

#[test]
fn slow_judging_is_charged_to_nobody() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    harness.wait(9.0).arrive().wait(60.0).play();
    assert_eq!(harness.last().clocks.clone().unwrap().credited, seconds(60.0));
    assert_eq!((harness.clock(0), harness.wait(2.0).play().clock(1)), ((1.0, 0), (8.0, 0)));
}

#[test]
fn a_move_that_arrived_late_is_not_saved_by_slow_judging() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    assert_eq!(harness.wait(10.0).arrive().wait(5.0).ask("ann", act("move")), Err("GAME_OVER"));
}

#[test]
fn a_move_is_charged_up_to_its_arrival_whatever_was_stored_while_it_waited() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    let arrival = harness.wait(4.0).time;
    harness.wait(1.0).outage(20.0).wait(1.0).does("bob", Command::OfferDraw { seat: None });
    harness.wait(8.0).arrival = Some(arrival);
    assert_eq!(harness.wake().result(), None);
    harness.arrival = Some(arrival);
    assert_eq!(harness.play().clock(0), (6.0, 0));
}

#[test]
fn a_credit_that_is_stored_after_the_new_due_time_promises_no_later_one() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    harness.outage(5.0).wait(9.8).arrive();
    let due = harness.wait(0.2).time;
    assert_eq!(harness.wait(0.5).wake().result(), None);
    assert_eq!((harness.state.version(), harness.state.due_time()), (Version(2), Some(due)));
    assert_eq!(harness.wake().result(), Some(("TIME_UP", &[1][..])));
}

#[test]
fn a_credited_outage_does_not_spoil_an_expected_version() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    harness.outage(20.0).wake().expected = Some(Version(1));
    assert_eq!(harness.play().state.version(), Version(3));
    harness.expected = Some(Version(2));
    assert_eq!(harness.ask("bob", act("move")), Err("VERSION_MISMATCH"));
}

#[test]
fn each_of_several_seats_to_move_has_a_clock_of_its_own() {
    let mut harness = simultaneous(&["ann", "bob", "cy"]);
    harness.wait(2.0).does("bob", act("move")).wait(3.0).does("ann", act("move"));
    harness.wait(4.0).does("cy", act("move"));
    assert_eq!([0, 1, 2].map(|seat| harness.clock(seat).0), [5.0, 8.0, 1.0]);
    assert_eq!(harness.wait(0.9).does("ann", act("move")).wake().state.withdrawn(), []);
    assert_eq!(harness.wait(0.1).wake().state.withdrawn(), [Seat(2)]);
    assert_eq!(harness.wait(1.0).does("bob", act("move")).clock(1), (6.0, 0));
}

#[test]
fn flags_that_are_due_together_fall_together_and_none_of_them_wins() {
    for players in [&["ann", "bob"][..], &["ann", "bob", "cy"]] {
        let mut harness = simultaneous(players);
        assert_eq!(harness.wait(10.0).wake().result(), Some(("TIME_UP", &[][..])));
        assert_eq!((harness.state.withdrawn().len(), harness.mismatch()), (players.len(), None));
    }
    let mut harness = simultaneous(&["ann", "bob", "cy"]);
    assert_eq!(
        harness.does("bob", act("move")).wait(10.0).wake().result(),
        Some(("TIME_UP", &[1][..]))
    );
}

#[test]
fn of_two_flags_that_are_seen_late_only_the_first_falls() {
    let mut harness = simultaneous(&["ann", "bob"]);
    harness.wait(1.0).does("ann", act("move")).wait(1.0).does("bob", act("move"));
    assert_eq!(harness.wait(60.0).wake().result(), Some(("TIME_UP", &[0][..])));
    assert_eq!((harness.clock(0), harness.clock(1)), ((1.0, 0), (0.0, 0)));
}

#[test]
fn a_flag_ends_the_match_though_the_rules_refuse_it() {
    for (players, winners) in [(&["ann", "bob"][..], &[1][..]), (&["ann", "bob", "cy"], &[])] {
        let mut harness =
            Harness::new(terms(players, Some(control(10.0, 0.0, 0.0, 0))), &Inheritance::default());
        harness.refuses_withdrawals = true;
        assert_eq!(harness.wait(10.0).wake().result(), Some(("TIME_UP", winners)));
        assert_eq!(harness.mismatch(), None);
    }
}

#[test]
fn a_host_closes_a_match_whose_flag_is_overdue() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    harness.wait(20.0).does(HOST, Command::Adjudicate { winners: vec![Seat(0)] });
    assert_eq!(harness.result(), Some(("ADJUDICATION", &[0][..])));
}

#[test]
fn a_player_cannot_think_in_the_time_that_their_bot_is_not_charged() {
    let bot = |level| Command::SeatBot { seat: None, level };
    let waiting = |seconds| {
        let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
        harness.does("ann", bot(5)).wait(seconds).does("bob", Command::OfferDraw { seat: None });
        harness
    };
    assert_eq!(waiting(7.0).does("ann", act("move")).clock(0), (3.0, 0));
    assert_eq!(waiting(7.0).does("ann", bot(0)).does("ann", act("move")).clock(0), (3.0, 0));
    for command in [bot(0), bot(4), act("move")] {
        assert_eq!(waiting(10.0).ask("ann", command), Err("BOT_MUST_MOVE"));
    }
    assert!(waiting(60.0).does(HOST, act("move")).clock(0).0 > 9.0);
}

#[test]
fn changing_a_bot_earns_no_further_offer() {
    let (mut harness, offer) =
        (Harness::timed(control(10.0, 0.0, 0.0, 0)), Command::OfferDraw { seat: None });
    harness.does("bob", offer.clone());
    for level in [1, 0] {
        harness.does("bob", Command::SeatBot { seat: None, level });
    }
    assert_eq!(harness.ask("bob", offer), Err("OFFER_REPEATED"));
}
