//! Nobody is held to a match that they did not agree to, and everybody is held to one that they did.

use teban_proto::log::v1::{MatchStatus, Takeover};
use teban_referee::{Command, Inheritance, Seat, Terms};

use crate::harness::*;
use crate::toy::Toy;

const ABORTED: Option<(&str, &[i32])> = Some(("ABORTED", &[]));
const LEAVE: Command = Command::Leave { seat: None };
const DECLINE: Command = Command::Decline { seat: None };

fn timed(players: &[&str]) -> Terms {
    terms(players, Some(control(10.0, 0.0, 0.0, 0)))
}

fn inviting_bob() -> Terms {
    let mut terms = terms(&["ann", "bob"], None);
    terms.seats[1].invited = true;
    terms
}

#[test]
fn a_named_player_may_abort_until_they_have_moved() {
    for command in [Command::Abort, DECLINE, LEAVE] {
        let mut harness = Harness::by("ann", timed(&["ann", "bob"]));
        harness.does("ann", act("move"));
        assert_eq!(harness.ask("ann", Command::Abort), Err("MATCH_UNDER_WAY"));
        assert_eq!(harness.does("bob", command).result(), ABORTED);
        assert_eq!(harness.mismatch(), None);
    }
    let mut harness = Harness::by("ann", timed(&["ann", "bob"]));
    harness.does("ann", act("move")).does("bob", act("move"));
    assert_eq!(harness.ask("bob", Command::Abort), Err("MATCH_UNDER_WAY"));
    assert_eq!(harness.ask("bob", DECLINE), Err("NOT_INVITED"));
}

#[test]
fn a_flag_before_a_named_players_first_move_aborts_unless_a_host_seated_them() {
    let flagged = |maker, moves| {
        let mut harness = Harness::by(maker, timed(&["ann", "bob"]));
        ["ann", "bob"][..moves].iter().for_each(|player| _ = harness.does(player, act("move")));
        assert_eq!(harness.wait(11.0).wake().mismatch(), None);
        harness.result().unwrap().0.to_owned()
    };
    assert_eq!([0, 1, 2].map(|moves| flagged("ann", moves)), ["ABORTED", "ABORTED", "TIME_UP"]);
    assert_eq!(flagged(HOST, 1), "TIME_UP");
}

#[test]
fn a_bots_move_is_not_the_named_players_consent() {
    let takeover = Some(Takeover { after: seconds(1.0), bot_level: 1 });
    let mut harness = Harness::by("ann", Terms { takeover, ..terms(&["ann", "bob"], None) });
    harness.does("ann", act("move")).wait(2.0).wake().play_as_bot();
    assert_eq!(harness.does("bob", Command::Abort).result(), ABORTED);
}

#[test]
fn a_named_player_who_has_resigned_cannot_abort_the_others_game() {
    let mut harness = Harness::by("ann", timed(&["ann", "bob", "cy"]));
    harness.does("ann", act("move")).does("bob", act("move"));
    harness.does("cy", Command::Resign { seat: None });
    assert_eq!(harness.ask("cy", Command::Abort), Err("MATCH_UNDER_WAY"));
    assert_eq!(harness.wait(11.0).wake().result().unwrap().0, "TIME_UP");
}

#[test]
fn with_chance_or_secrets_a_named_seat_is_an_invitation_and_the_deal_is_final() {
    for traits in [DICE, CARDS] {
        let toy = Toy { traits, ..Toy::default() };
        let make =
            |maker| Harness::made_by(maker, toy, timed(&["ann", "bob"]), &Inheritance::default());
        assert_eq!(make(HOST).state.status(), MatchStatus::Active);
        let mut harness = make("ann");
        let invited = Vec::from_iter(harness.state.seats().iter().map(|seat| seat.invited));
        assert_eq!((harness.events.len(), invited), (1, vec![false, true]));
        harness.does("bob", Command::join(None));
        for player in ["ann", "bob", HOST] {
            assert_eq!(harness.ask(player, Command::Abort), Err("MATCH_UNDER_WAY"));
        }
        assert_eq!(harness.wait(11.0).wake().result().unwrap().0, "TIME_UP");
    }
}

#[test]
fn a_declined_invitation_ends_the_match_and_opens_no_seat() {
    for (maker, command) in
        [("ann", DECLINE), ("ann", LEAVE), (HOST, DECLINE), (HOST, Command::Abort)]
    {
        let mut harness = Harness::by(maker, inviting_bob());
        assert_eq!(harness.ask("ann", DECLINE), Err("NOT_INVITED"));
        assert_eq!(harness.does("bob", command).result(), ABORTED);
    }
}

#[test]
fn a_hosts_terms_decide_whether_its_players_may_abort_or_leave() {
    for command in [Command::Abort, LEAVE] {
        let mut harness = Harness::by(HOST, terms(&["ann", "bob"], None));
        assert_eq!(harness.ask("ann", command.clone()), Err("ABORT_NOT_ALLOWED"));
        harness.does(HOST, Command::Abort);
        let lenient = Terms { allow_abort: true, ..terms(&["ann", "bob"], None) };
        Harness::by(HOST, lenient).does("ann", command);
    }
}

#[test]
fn a_seat_that_a_host_left_open_may_be_given_up_until_the_match_starts() {
    let mut harness = Harness::by(HOST, terms(&["ann", "", ""], None));
    harness.does("bob", Command::join(None)).does("bob", LEAVE);
    assert_eq!(harness.ask("ann", LEAVE), Err("ABORT_NOT_ALLOWED"));
    let cy = Some(caller("cy").player);
    harness.does(HOST, Command::Join { seat: None, player: cy, entropy: String::new() });
    assert_eq!(harness.ask("cy", LEAVE), Err("ABORT_NOT_ALLOWED"));
    assert_eq!(
        harness.does("dee", Command::join(None)).ask("dee", LEAVE),
        Err("ABORT_NOT_ALLOWED")
    );
}

#[test]
fn at_a_hosts_table_a_player_takes_no_second_seat_and_moves_no_bot() {
    let mut terms = terms(&["ann", "", ""], None);
    terms.seats[1].bot_level = 5;
    let mut harness = Harness::by(HOST, terms);
    assert_eq!(harness.ask("ann", Command::join(Some(Seat(2)))), Err("ALREADY_SEATED"));
    for level in [0, 1] {
        let weaken = Command::SeatBot { seat: Some(Seat(1)), level };
        assert_eq!(harness.ask("ann", weaken), Err("SCOPE_REQUIRED"));
    }
}

#[test]
fn no_order_of_calls_gets_a_player_a_bot_against_a_person() {
    let bot = |seat| Command::SeatBot { seat: Some(Seat(seat)), level: 5 };
    let refused = Err("ASSISTANCE_NOT_ALLOWED");
    assert_eq!(Harness::by("ann", terms(&["ann", "bob"], None)).ask("ann", bot(0)), refused);
    assert_eq!(Harness::by("ann", terms(&["ann", ""], None)).ask("ann", bot(0)), refused);
    let mut alone = Harness::by("ann", terms(&["ann", "ann"], None));
    assert_eq!(
        alone.does("ann", bot(1)).ask("ann", Command::Leave { seat: Some(Seat(0)) }),
        refused
    );

    let mut with_bots = terms(&["ann", "ann", ""], None);
    (with_bots.seats[0].bot_level, with_bots.seats[2].bot_level) = (5, 1);
    with_bots.seats[1].invited = true;
    let unseat = Command::SeatBot { seat: Some(Seat(2)), level: 0 };
    assert_eq!(Harness::by("ann", with_bots).ask("ann", unseat), refused);

    let mut from_the_start = terms(&["ann", "bob"], None);
    from_the_start.seats[0].bot_level = 5;
    assert!(from_the_start.require_assistance(&caller("ann")).is_err());
    assert!(from_the_start.require_assistance(&caller(HOST)).is_ok());

    let mut taken_over = Harness::by("ann", terms(&["ann", "bob"], None));
    taken_over.does(HOST, Command::SeatBot { seat: Some(Seat(0)), level: 1 });
    assert_eq!(taken_over.ask("ann", bot(0)), refused);
    taken_over.does("ann", Command::SeatBot { seat: None, level: 0 });
}

#[test]
fn takebacks_can_be_ruled_out() {
    let strict = Terms { allow_takebacks: Some(false), ..terms(&["ann", "bob"], None) };
    let takeback = Command::RequestTakeback { seat: None, to_version: None };
    assert_eq!(Harness::by(HOST, strict).play().ask("ann", takeback), Err("TAKEBACKS_NOT_ALLOWED"));
}
