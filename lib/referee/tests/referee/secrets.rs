use teban_proto::game::v1::Traits;
use teban_proto::log::v1::Visibility;
use teban_proto::log::v1::event::Kind;
use teban_referee::{Audit, Command, Seat, Version};

use crate::harness::*;
use crate::toy::Toy;

#[test]
fn the_fields_of_format_1_hold_no_secret() {
    let mut harness = Harness::with_traits(CARDS, &["ann"]);
    let Some(Kind::ActionAccepted(stored)) = harness.does("ann", act("hide")).last().kind.clone()
    else {
        panic!()
    };
    assert_eq!((&*stored.action.unwrap().text, stored.position_digest), ("(hidden)", 0));
    assert_eq!((&*stored.secret.unwrap().text, harness.mismatch()), ("hide", None));
}

#[test]
fn only_ones_own_open_moves_can_be_taken_back() {
    let answer = |moves: &[&str], player| {
        let mut harness = Harness::with_traits(CARDS, &["ann", "bob"]);
        moves.iter().for_each(|text| _ = harness.does(HOST, act(text)));
        harness.ask(
            player,
            Command::RequestTakeback { seat: Some(Seat(0)), to_version: Some(Version(2)) },
        )
    };
    assert_eq!(answer(&["move"], "ann"), Ok(()));
    for moves in [&["peek"][..], &["hide"], &["move", "move"]] {
        assert_eq!(answer(moves, "ann"), Err("CANNOT_TAKE_BACK"), "{moves:?}");
    }
    assert_eq!(answer(&["move"], HOST), Err("SECRET"));
}

#[test]
fn a_mismatch_quotes_nothing() {
    let mut harness = Harness::with_traits(CARDS, &["ann"]);
    let audit = Audit::open(harness.does("ann", act("hide")).events.clone()).unwrap();
    let mut rulings = harness.toy.rulings(&[], audit.case(0).steps);
    rulings[1].text = "hid".into();
    let verdict = teban_proto::rules::v1::Verdict { rulings, ..Default::default() };
    let found = audit.compare(0, &verdict, Some(&harness.toy.standing(&[]))).unwrap();
    assert_eq!(
        (found.version, &*found.reason, found.message.contains("hid")),
        (3, "LEGALITY", false)
    );
}

#[test]
fn a_fork_of_a_match_that_is_not_revealed_is_never_revealed_itself() {
    let traits = Traits { reveal_at_end: true, ..CARDS };
    let fork_reveals = |parent: &Harness| {
        let replay =
            teban_referee::Replay::of(parent.events[..2].to_vec(), &parent.events[2..]).unwrap();
        let inheritance = replay.fork(Visibility::Public).unwrap();
        let fork =
            Harness::playing(Toy { traits, ..Toy::default() }, terms(&["cy"], None), &inheritance);
        fork.state.traits().reveal_at_end
    };
    let mut parent = Harness::with_traits(traits, &["ann"]);
    assert!(!fork_reveals(parent.play()));
    assert!(fork_reveals(parent.does("ann", act("mate"))));
}
