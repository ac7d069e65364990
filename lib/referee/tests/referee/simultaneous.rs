use teban_proto::game::v1::{Action, Traits};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Takeover, TimeControl};
use teban_referee::{Command, Inheritance, Seat, Terms, Version};

use crate::harness::*;
use crate::toy::Toy;

const DEFAULTS: Traits = Traits { default_actions: true, ..DICE };

fn together(traits: Traits, terms: Terms) -> Harness {
    Harness::playing(
        Toy { is_simultaneous: true, traits, seats: 0 },
        terms,
        &Inheritance::default(),
    )
}

fn three(traits: Traits, control: Option<TimeControl>) -> Harness {
    together(traits, terms(&["ann", "bob", "cy"], control))
}

fn guarded(version: i32) -> Command {
    let action = Action { text: "move".into(), detail: None };
    Command::Act {
        seat: None,
        action,
        turn_version: Some(Version(version)),
        entropy: String::new(),
    }
}

#[test]
fn a_turn_goes_on_through_other_seats_moves_and_draws_and_no_further() {
    let mut harness = three(DICE, None);
    assert_eq!(harness.ask("ann", guarded(1)), Err("TURN_ENDED"));
    assert_eq!(harness.ask("ann", guarded(3)), Err("TURN_ENDED"));
    harness.does("bob", act("roll")).does("ann", guarded(2));
    assert_eq!(harness.ask("ann", guarded(2)), Err("TURN_ENDED"));
    // The next round gives every seat a new turn, also the one that has just moved.
    harness.does("cy", guarded(2));
    for player in ["ann", "cy"] {
        assert_eq!(harness.ask(player, guarded(2)), Err("TURN_ENDED"));
    }
    harness.does("cy", guarded(6));
}

#[test]
fn another_seats_draw_does_not_restart_a_byoyomi() {
    let mut harness = three(DICE, Some(control(0.0, 0.0, 10.0, 1)));
    harness.wait(6.0).does("ann", act("roll")).does("bob", act("move"));
    assert_eq!(harness.wait(3.9).wake().state.withdrawn(), []);
    assert_eq!(harness.wait(0.1).wake().state.withdrawn(), [Seat(2)]);
}

#[test]
fn seats_with_a_default_action_play_it_and_the_others_are_withdrawn() {
    let mut harness = three(DEFAULTS, Some(control(0.0, 0.0, 10.0, 1)));
    harness.wait(10.0).wake();
    assert_eq!(
        harness.kinds_after(2),
        ["action_accepted", "action_accepted", "seat_withdrew", "chance_drawn"]
    );
    let Some(Kind::ActionAccepted(played)) = &harness.events[2].kind else { panic!() };
    assert!(played.timed_out && harness.events[2].actor.is_empty());
    assert_eq!(harness.wait(9.9).wake().events.len(), 6, "each has its byoyomi again");
    harness.does("ann", act("move"));
    assert_eq!((harness.result(), harness.mismatch()), (None, None));
}

#[test]
fn a_seat_that_timed_out_gets_its_increment() {
    let mut harness = together(DEFAULTS, terms(&["ann", "bob"], Some(control(5.0, 2.0, 0.0, 0))));
    assert_eq!(harness.does("bob", act("move")).wait(5.0).wake().clock(0), (2.0, 0));
}

#[test]
fn every_bot_that_is_to_move_has_a_turn_and_every_absent_seat_is_taken_over() {
    let takeover = Some(Takeover { after: seconds(60.0), bot_level: 2 });
    let mut harness = together(DICE, Terms { takeover, ..terms(&["ann", "bob", "cy"], None) });
    harness.does("ann", act("move")).wait(60.0).wake();
    let turns: Vec<_> =
        harness.state.bot_turns().map(|turn| (turn.seat, turn.shared_since)).collect();
    assert_eq!(turns, [1, 2].map(|seat| (Seat(seat), Some(Version(2)))));

    harness.does("bob", Command::SeatBot { seat: None, level: 0 });
    assert!(harness.last().wake_time.is_some(), "the bot behind the first seat is still woken");
    assert_eq!(harness.state.bot_turns().map(|turn| turn.seat).collect::<Vec<_>>(), [Seat(2)]);
}
