use teban_proto::log::v1::{MatchStatus, Origin, Visibility};
use teban_proto::rules::v1::{Ruling, Standing};
use teban_referee::{Command, Descent, Evidence, Fault, Halt, Moment, Seat, Terms};

use crate::table::*;

const JOIN: Command = Command::Join { seat: None, player: None };
const LEAVE: Command = Command::Leave { seat: None };

fn seats(table: &Table) -> Vec<(&str, bool)> {
    table.game.seats().iter().map(|seat| (&*seat.player_id, seat.invited)).collect()
}

#[test]
fn a_match_and_its_clock_start_with_the_last_seat() {
    let terms = terms(&["ann", "", ""], Some(control(10.0, 0.0, 0.0, 0)));
    let mut table = Table::new(terms, &Descent::default());
    assert_eq!(table.ask("ann", act("move")), Err("MATCH_NOT_STARTED"));
    assert_eq!(table.ask("ann", JOIN), Err("ALREADY_SEATED"));
    assert_eq!(
        table.ask("bob", Command::Join { seat: Some(Seat(0)), player: None }),
        Err("SEAT_TAKEN")
    );
    let for_cy = || Command::Join { seat: None, player: Some(caller("cy").player) };
    assert_eq!(table.ask("bob", for_cy()), Err("SCOPE_REQUIRED"));
    assert_eq!(table.wait(60.0).does("bob", JOIN).game.status(), MatchStatus::Open);
    assert_eq!(table.wait(60.0).does(HOST, for_cy()).game.status(), MatchStatus::Active);
    assert_eq!(table.ask("dee", JOIN), Err("MATCH_FULL"));
    assert_eq!(table.wait(1.0).play().clock(0), (9.0, 0));
}

#[test]
fn leaving_and_aborting_end_with_the_first_move() {
    let mut table = Table::of(&["ann", "bob"]);
    assert_eq!(table.does("bob", LEAVE).game.status(), MatchStatus::Open);
    assert_eq!(table.ask("bob", Command::Abort), Err("NOT_A_PLAYER"));
    assert_eq!(table.ask("bob", JOIN), Err("ALREADY_LEFT"));
    table.does("cy", JOIN).play();
    assert_eq!(
        (table.ask("cy", LEAVE), table.ask("cy", Command::Abort)),
        (Err("MATCH_UNDER_WAY"), Err("MATCH_UNDER_WAY"))
    );
    for player in ["bob", "maker", HOST] {
        assert_eq!(
            Table::of(&["ann", "bob"]).does(player, Command::Abort).result(),
            Some(("ABORTED", &[][..]))
        );
    }
}

#[test]
fn an_open_match_expires_after_a_day() {
    let mut table = Table::of(&["ann", "", ""]);
    assert_eq!(table.wait(86_399.0).does("bob", JOIN).wake().result(), None);
    assert_eq!(table.wait(1.0).ask("cy", JOIN), Err("GAME_OVER"));
    assert_eq!(table.result(), Some(("EXPIRED", &[][..])));
}

#[test]
fn a_rematch_rotates_the_seats_and_keeps_them_for_their_players() {
    let mut table = Table::of(&["ann", "bob", "cy"]);
    let refusal =
        |table: &Table, player| table.trail().rematch(&caller(player)).unwrap_err().reason();
    assert_eq!(refusal(&table, "bob"), "NO_REMATCH");
    table.does("ann", act("mate"));
    assert_eq!(refusal(&table, "dee"), "NOT_A_PLAYER");
    let (terms, descent) = table.trail().rematch(&caller("bob")).unwrap();
    let declined = Table::new(terms.clone(), &descent).does("cy", LEAVE).game.status();
    assert_eq!(declined, MatchStatus::Finished);
    let mut again = Table::new(terms, &descent);
    assert_eq!(seats(&again), [("bob", false), ("cy", true), ("ann", true)]);
    assert_eq!(again.ask("dee", JOIN), Err("MATCH_FULL"));
    assert_eq!(again.does("ann", JOIN).does("cy", JOIN).game.status(), MatchStatus::Active);
}

#[test]
fn a_fork_copies_the_line_without_the_resignation_that_ended_it() {
    let mut table = Table::of(&["ann", "ann"]);
    let back = || Command::RequestTakeback { seat: Some(Seat(0)), to_version: None };
    table.play().play().play().does("ann", back()).does("ann", Command::Resign { seat: None });
    let mut fork =
        Table::new(terms(&["cy", ""], None), &table.trail().fork(Visibility::Public).unwrap());
    assert_eq!((&fork.line[..], fork.game.created().origin()), (&table.line[..2], Origin::Forked));
    assert_eq!(fork.does("dee", JOIN).ask("cy", back()), Err("CANNOT_TAKE_BACK"));
    assert_eq!(
        fork.does("cy", act("mate")).trail().fork(Visibility::Public).unwrap_err().reason(),
        "GAME_OVER"
    );
}

#[test]
fn a_host_names_the_seat_that_resigns_and_may_adjudicate() {
    let mut table = Table::of(&["ann", "bob"]);
    assert_eq!(table.ask(HOST, Command::Resign { seat: None }), Err("SEAT_REQUIRED"));
    assert_eq!(table.ask("ann", Command::Resign { seat: Some(Seat(1)) }), Err("NOT_YOUR_SEAT"));
    assert_eq!(
        table.ask(HOST, Command::Adjudicate { winners: vec![Seat(2)] }),
        Err("INVALID_SEAT")
    );
    table.play().does(HOST, Command::Adjudicate { winners: vec![Seat(1), Seat(1)] });
    assert_eq!(table.result(), Some(("ADJUDICATION", &[1][..])));
    assert_eq!(table.game.ending().unwrap().scores, [1.0, 0.0]);
}

#[test]
fn a_ruling_that_would_leave_the_match_stuck_or_misscored_is_a_fault() {
    let mut table = Table::of(&["ann", "bob", "cy"]);
    table.does("bob", Command::Resign { seat: None });
    let is_taken = |to_move, scores| {
        let standing = Standing { seats_to_move: vec![to_move], scores, ..Standing::default() };
        let ruling = Ruling { text: "move".into(), effects: None, standing: Some(standing) };
        let moment = Moment::at(table.time, &[]);
        let decided =
            table.game.decide(&caller("ann"), &act("move"), None, moment, Evidence::Ruling(ruling));
        assert!(matches!(decided, Ok(_) | Err(Halt::Fault(Fault::Rules(_)))), "{decided:?}");
        decided.is_ok()
    };
    assert!(is_taken(2, vec![0.0; 3]) && is_taken(2, vec![]));
    assert!(!is_taken(1, vec![0.0; 3]) && !is_taken(2, vec![0.0; 2]));
}

#[test]
fn an_outage_puts_an_expiry_off() {
    let mut table = Table::of(&["ann", ""]);
    assert_eq!(table.wait(86_000.0).outage(9000.0).wait(399.0).wake().result(), None);
    assert_eq!(table.wait(1.0).wake().result(), Some(("EXPIRED", &[][..])));
}

#[test]
fn a_public_fork_does_not_name_a_private_source() {
    use Visibility::{Private, Public};
    for (source, fork, is_named) in
        [(Private, Public, false), (Private, Private, true), (Public, Public, true)]
    {
        let source = Terms { visibility: source, ..terms(&["ann"], None) };
        let descent = Table::new(source, &Descent::default()).play().trail().fork(fork).unwrap();
        let fork = Table::new(terms(&["ann"], None), &descent).game.created().fork.clone().unwrap();
        assert_eq!(
            (!fork.match_id.is_empty(), fork.version > 0, fork.steps),
            (is_named, is_named, 1)
        );
    }
}

#[test]
fn nobody_can_be_seated_as_the_bot() {
    assert_eq!(terms(&["teban:bot"], None).resolve().unwrap_err().reason(), "INVALID_PLAYER_ID");
}
