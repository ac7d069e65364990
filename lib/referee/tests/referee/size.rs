use teban_referee::{Command, MAX_EVENTS, MAX_MATCH_BYTES, MAX_TEXT_BYTES};

use crate::table::*;

#[test]
fn a_match_with_clocks_that_can_take_no_more_moves_ends_with_no_winner() {
    let mut table = Table::timed(control(10.0, 0.0, 0.0, 0));
    while table.game.version().0 < MAX_EVENTS - 1 {
        table.does(HOST, Command::Pause).does(HOST, Command::Resume);
    }
    let full = table.play().last();
    assert_eq!((full.due_time, full.wake_time), (None, full.time));
    assert_eq!(table.wait(60.0).ask("bob", act("move")), Err("MATCH_TOO_LONG"));
    assert_eq!(table.wake().result(), Some(("TOO_LONG", &[][..])));
    assert_eq!(table.mismatch(), None);
}

#[test]
fn an_action_and_a_match_are_bounded_in_bytes() {
    let (mut table, longest) = (Table::of(&["ann"]), "x".repeat(MAX_TEXT_BYTES));
    assert_eq!(table.ask("ann", act(&format!("{longest}x"))), Err("ACTION_TOO_LARGE"));
    assert_eq!(table.ask("ann", act("a\0b")), Err("MALFORMED_ACTION"));
    let refusal = std::iter::repeat_with(|| table.ask("ann", act(&longest))).find_map(Result::err);
    assert_eq!(refusal, Some("MATCH_TOO_LONG"));
    assert!((2000..=MAX_MATCH_BYTES / MAX_TEXT_BYTES).contains(&table.line.len()));
    assert_eq!(table.wake().result(), None);
    assert_eq!(
        table.does("ann", Command::Resign { seat: None }).result(),
        Some(("RESIGN", &[][..]))
    );
}
