use teban_referee::{Command, MAX_EVENTS, MAX_MATCH_BYTES, MAX_TEXT_BYTES};

use crate::harness::*;

#[test]
fn a_match_with_clocks_that_can_take_no_more_moves_ends_with_no_winner() {
    let mut harness = Harness::timed(control(10.0, 0.0, 0.0, 0));
    while harness.state.version().0 < MAX_EVENTS - 1 {
        harness.does(HOST, Command::Pause).does(HOST, Command::Resume);
    }
    let full = harness.play().last();
    assert_eq!((full.due_time, full.wake_time), (None, full.time));
    assert_eq!(harness.wait(60.0).ask("bob", act("move")), Err("MATCH_TOO_LONG"));
    assert_eq!(harness.wake().result(), Some(("TOO_LONG", &[][..])));
    assert_eq!(harness.mismatch(), None);
}

#[test]
fn an_action_and_a_match_are_bounded_in_bytes() {
    let (mut harness, longest) = (Harness::of(&["ann"]), "x".repeat(MAX_TEXT_BYTES));
    assert_eq!(harness.ask("ann", act(&format!("{longest}x"))), Err("ACTION_TOO_LARGE"));
    assert_eq!(harness.ask("ann", act("a\0b")), Err("MALFORMED_ACTION"));
    let refusal =
        std::iter::repeat_with(|| harness.ask("ann", act(&longest))).find_map(Result::err);
    assert_eq!(refusal, Some("MATCH_TOO_LONG"));
    assert!((2000..=MAX_MATCH_BYTES / MAX_TEXT_BYTES).contains(&harness.line.len()));
    assert_eq!(harness.wake().result(), None);
    assert_eq!(
        harness.does("ann", Command::Resign { seat: None }).result(),
        Some(("RESIGN", &[][..]))
    );
}
