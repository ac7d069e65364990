use teban_proto::log::v1::{MatchStatus, Origin, Visibility};
use teban_proto::rules::v1::{Ruling, Standing};
use teban_referee::{Command, Evidence, Fault, Halt, Inheritance, Moment, Seat, Terms};

use crate::harness::*;

const JOIN: Command = Command::Join { seat: None, player: None, entropy: String::new() };
const LEAVE: Command = Command::Leave { seat: None };

fn seats(harness: &Harness) -> Vec<(&str, bool)> {
    harness.state.seats().iter().map(|seat| (&*seat.player_id, seat.invited)).collect()
}

#[test]
fn a_match_and_its_clock_start_with_the_last_seat() {
    let terms = terms(&["ann", "", ""], Some(control(10.0, 0.0, 0.0, 0)));
    let mut harness = Harness::new(terms, &Inheritance::default());
    assert_eq!(harness.ask("ann", act("move")), Err("MATCH_NOT_STARTED"));
    assert_eq!(harness.ask("ann", JOIN), Err("ALREADY_SEATED"));
    assert_eq!(
        harness.ask(
            "bob",
            Command::Join { seat: Some(Seat(0)), player: None, entropy: String::new() }
        ),
        Err("SEAT_TAKEN")
    );
    let for_cy =
        || Command::Join { seat: None, player: Some(caller("cy").player), entropy: String::new() };
    assert_eq!(harness.ask("bob", for_cy()), Err("SCOPE_REQUIRED"));
    assert_eq!(harness.wait(60.0).does("bob", JOIN).state.status(), MatchStatus::Open);
    assert_eq!(harness.wait(60.0).does(HOST, for_cy()).state.status(), MatchStatus::Active);
    assert_eq!(harness.ask("dee", JOIN), Err("MATCH_FULL"));
    assert_eq!(harness.wait(1.0).play().clock(0), (9.0, 0));
}

#[test]
fn leaving_and_aborting_end_with_the_first_move() {
    let mut harness = Harness::of(&["ann", "bob"]);
    assert_eq!(harness.does("bob", LEAVE).state.status(), MatchStatus::Open);
    assert_eq!(harness.ask("bob", Command::Abort), Err("NOT_A_PLAYER"));
    assert_eq!(harness.ask("bob", JOIN), Err("ALREADY_LEFT"));
    harness.does("cy", JOIN).play();
    assert_eq!(
        (harness.ask("cy", LEAVE), harness.ask("cy", Command::Abort)),
        (Err("MATCH_UNDER_WAY"), Err("MATCH_UNDER_WAY"))
    );
    for player in ["bob", HOST] {
        assert_eq!(
            Harness::of(&["ann", "bob"]).does(player, Command::Abort).result(),
            Some(("ABORTED", &[][..]))
        );
    }
}

#[test]
fn an_open_match_expires_after_a_day() {
    let mut harness = Harness::of(&["ann", "", ""]);
    assert_eq!(harness.wait(86_399.0).does("bob", JOIN).wake().result(), None);
    assert_eq!(harness.wait(1.0).ask("cy", JOIN), Err("GAME_OVER"));
    assert_eq!(harness.result(), Some(("EXPIRED", &[][..])));
}

#[test]
fn a_rematch_rotates_the_seats_and_keeps_them_for_their_players() {
    let mut harness = Harness::of(&["ann", "bob", "cy"]);
    let refusal =
        |harness: &Harness, player| harness.replay().rematch(&caller(player)).unwrap_err().reason();
    assert_eq!(refusal(&harness, "bob"), "NO_REMATCH");
    harness.does("ann", act("mate"));
    assert_eq!(refusal(&harness, "dee"), "NOT_A_PLAYER");
    let (terms, inheritance) = harness.replay().rematch(&caller("bob")).unwrap();
    let declined = Harness::new(terms.clone(), &inheritance).does("cy", LEAVE).state.status();
    assert_eq!(declined, MatchStatus::Finished);
    let mut again = Harness::new(terms, &inheritance);
    assert_eq!(seats(&again), [("bob", false), ("cy", true), ("ann", true)]);
    assert_eq!(again.ask("dee", JOIN), Err("MATCH_FULL"));
    assert_eq!(again.does("ann", JOIN).does("cy", JOIN).state.status(), MatchStatus::Active);
}

#[test]
fn a_fork_copies_the_line_without_the_resignation_that_ended_it() {
    let mut harness = Harness::of(&["ann", "ann"]);
    let back = || Command::RequestTakeback { seat: Some(Seat(0)), to_version: None };
    harness.play().play().play().does("ann", back()).does("ann", Command::Resign { seat: None });
    let mut fork =
        Harness::new(terms(&["cy", ""], None), &harness.replay().fork(Visibility::Public).unwrap());
    assert_eq!(
        (&fork.line[..], fork.state.created().origin()),
        (&harness.line[..2], Origin::Forked)
    );
    assert_eq!(fork.does("dee", JOIN).ask("cy", back()), Err("CANNOT_TAKE_BACK"));
    assert_eq!(
        fork.does("cy", act("mate")).replay().fork(Visibility::Public).unwrap_err().reason(),
        "GAME_OVER"
    );
}

#[test]
fn a_host_names_the_seat_that_resigns_and_may_adjudicate() {
    let mut harness = Harness::of(&["ann", "bob"]);
    assert_eq!(harness.ask(HOST, Command::Resign { seat: None }), Err("SEAT_REQUIRED"));
    assert_eq!(harness.ask("ann", Command::Resign { seat: Some(Seat(1)) }), Err("NOT_YOUR_SEAT"));
    assert_eq!(
        harness.ask(HOST, Command::Adjudicate { winners: vec![Seat(2)] }),
        Err("INVALID_SEAT")
    );
    harness.play().does(HOST, Command::Adjudicate { winners: vec![Seat(1), Seat(1)] });
    assert_eq!(harness.result(), Some(("ADJUDICATION", &[1][..])));
    assert_eq!(harness.state.ending().unwrap().scores, [1.0, 0.0]);
}

#[test]
fn a_ruling_that_would_leave_the_match_stuck_or_misscored_is_a_fault() {
    let mut harness = Harness::of(&["ann", "bob", "cy"]);
    harness.does("bob", Command::Resign { seat: None });
    let is_taken = |to_move, scores| {
        let standing = Standing { seats_to_move: vec![to_move], scores, ..Standing::default() };
        let ruling = Ruling { text: "move".into(), standing: Some(standing), ..Ruling::default() };
        let answers = [teban_referee::Answer::Ruling(Some(ruling))];
        let moment = Moment::at(harness.time, &[]);
        let decided = harness.state.decide(
            &caller("ann"),
            &act("move"),
            None,
            moment,
            Evidence::new(&answers),
        );
        assert!(matches!(decided, Ok(_) | Err(Halt::Fault(Fault::Rules(_)))), "{decided:?}");
        decided.is_ok()
    };
    assert!(is_taken(2, vec![0.0; 3]) && is_taken(2, vec![]));
    assert!(!is_taken(1, vec![0.0; 3]) && !is_taken(2, vec![0.0; 2]));
}

#[test]
fn an_outage_puts_an_expiry_off() {
    let mut harness = Harness::of(&["ann", ""]);
    assert_eq!(harness.wait(86_000.0).outage(9000.0).wait(399.0).wake().result(), None);
    assert_eq!(harness.wait(1.0).wake().result(), Some(("EXPIRED", &[][..])));
}

#[test]
fn a_public_fork_does_not_name_a_private_source() {
    use Visibility::{Private, Public};
    for (source, fork, is_named) in
        [(Private, Public, false), (Private, Private, true), (Public, Public, true)]
    {
        let source = Terms { visibility: source, ..terms(&["ann"], None) };
        let inheritance =
            Harness::new(source, &Inheritance::default()).play().replay().fork(fork).unwrap();
        let fork =
            Harness::new(terms(&["ann"], None), &inheritance).state.created().fork.clone().unwrap();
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
