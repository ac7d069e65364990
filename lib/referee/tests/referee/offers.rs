use teban_referee::{Command, Inheritance, Seat, Terms, Version};

use crate::harness::*;

const DRAW: Command = Command::OfferDraw { seat: None };
const BACK: Command = Command::RequestTakeback { seat: None, to_version: None };
const YES: Command = Command::AnswerOffer { seat: None, accept: true };
const NO: Command = Command::AnswerOffer { seat: None, accept: false };

#[test]
fn a_draw_needs_every_other_player_and_the_matchs_leave() {
    let mut harness = Harness::of(&["ann", "bob", "cy", "bob"]);
    assert_eq!(harness.ask("bob", YES), Err("NO_OFFER"));
    assert_eq!(harness.does("ann", DRAW).ask("ann", YES), Err("ALREADY_AGREED"));
    assert_eq!(harness.does("bob", YES).state.offer().unwrap().awaited_seats, [2]);
    assert_eq!(harness.does("cy", DRAW).result(), Some(("DRAW", &[][..])));
    let strict = Terms { allow_draws: false, ..terms(&["ann", "bob"], None) };
    assert_eq!(
        Harness::new(strict, &Inheritance::default()).ask("ann", DRAW),
        Err("DRAWS_NOT_ALLOWED")
    );
}

#[test]
fn a_draw_offer_outlasts_its_makers_move_but_not_the_reply() {
    let mut harness = Harness::of(&["ann", "bob"]);
    assert!(harness.does("ann", DRAW).play().state.offer().is_some());
    assert_eq!(harness.ask("ann", BACK), Err("OFFER_PENDING"));
    assert_eq!(harness.play().ask("bob", YES), Err("NO_OFFER"));
    assert_eq!(harness.does("ann", DRAW).does("bob", NO).ask("ann", DRAW), Err("OFFER_REPEATED"));
}

#[test]
fn a_takeback_undoes_the_askers_last_move_and_puts_the_clocks_back() {
    let mut harness = Harness::timed(control(60.0, 1.0, 0.0, 0));
    assert_eq!(harness.ask("ann", BACK), Err("NOTHING_TO_TAKE_BACK"));
    harness.wait(2.0).play().wait(3.0).play().wait(10.0).play().wait(20.0).play();
    harness.does("ann", BACK).wait(5.0).does("bob", YES);
    assert_eq!((harness.line.len(), harness.state.to_move()), (2, &[Seat(0)][..]));
    assert_eq!(
        (harness.clock(0), harness.clock(1), harness.events.len()),
        ((59.0, 0), (58.0, 0), 8)
    );
    assert_eq!(harness.wait(4.0).play().clock(0), (56.0, 0));
    assert_eq!(harness.does("ann", BACK).play().ask("bob", YES), Err("NO_OFFER"));
}

#[test]
fn a_lone_player_rolls_back_to_any_version_at_once() {
    let mut harness = Harness::of(&["ann"]);
    harness.play().play().play();
    harness.does("ann", Command::RequestTakeback { seat: None, to_version: Some(Version(2)) });
    assert_eq!((harness.line.len(), harness.events.len()), (1, 5));
}

#[test]
fn a_takeback_never_brings_a_leaver_back() {
    let mut harness = Harness::of(&["ann", "bob", "cy"]);
    harness.play().does("cy", Command::Resign { seat: None }).play();
    assert_eq!(harness.ask("ann", BACK), Err("CANNOT_TAKE_BACK"));
    assert_eq!(harness.does("bob", BACK).does("ann", YES).line.len(), 2);
}

#[test]
fn time_that_a_host_added_outlasts_a_takeback() {
    let mut harness = Harness::timed(control(60.0, 0.0, 0.0, 0));
    harness.play().does(HOST, Command::AddTime { seat: Seat(1), amount: seconds(600.0).unwrap() });
    assert_eq!(harness.does("ann", BACK).does("bob", YES).clock(1), (660.0, 0));
}
