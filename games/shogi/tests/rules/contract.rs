//! Shogi through teban's game contract.

use serde_json::{Value, json};
use teban_game::{Action, Attempt, Detail, Game, Line, Outcome, Query, Seat, Setup, State};
use teban_search::{Searchable, Tally};
use teban_shogi::Shogi;

fn object(value: Value) -> Detail {
    value.as_object().unwrap().clone()
}

fn resolved(variant: &str, position: &str) -> Setup {
    let mut setup = Setup::of_variant(variant);
    setup.start_position = position.to_owned();
    Shogi.resolve(&setup).unwrap()
}

fn at(position: &str) -> Box<dyn State> {
    Shogi.start(&resolved("", position)).unwrap()
}

#[test]
fn white_is_credited_a_handicaps_pieces_but_not_a_sparse_boards() {
    let credit = |variant, position| resolved(variant, position).options["handicap_credit"].clone();
    assert_eq!(credit("even", ""), 0);
    assert_eq!(credit("二枚落ち", ""), 10);
    assert_eq!(credit("", "lnsgkgsnl/7b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 3"), 5);
    assert_eq!(credit("", "4k4/9/9/9/9/9/9/9/4K4 b - 1"), 0);
    assert_eq!(credit("lance", "4k4/9/9/9/9/9/9/9/4K4 b - 1"), 1);
}

#[test]
fn resolving_a_resolved_setup_changes_nothing() {
    for setup in [resolved("Rook", ""), resolved("lance", "4k4/9/9/9/9/9/9/9/4K4 b P")] {
        assert_eq!(Shogi.resolve(&setup), Ok(setup));
    }
}

#[test]
fn a_listed_action_is_accepted_in_its_structured_form() {
    let state = at("4k4/9/9/4P4/9/9/9/9/4K4 b N");
    let mut query = Query::default();
    query.include_detail = true;
    for legal in state.legal(&query).unwrap() {
        assert_eq!(
            state.check(&Attempt::new(Seat(0), Action::Detail(legal.detail.unwrap()))),
            Ok(legal.text)
        );
    }
    query.filter = object(json!({"from": "5d"}));
    assert!(state.legal(&query).unwrap().iter().map(|action| &*action.text).eq(["5d5c", "5d5c+"]));
}

#[test]
fn the_waiting_side_may_preview_but_not_move_or_take_the_king() {
    let state = at("4k4/9/9/9/4R4/9/9/9/4K4 w -");
    let mut attempt = Attempt::text(Seat(0), "5e5d");
    assert_eq!(state.check(&attempt).unwrap_err().reason, "NOT_YOUR_TURN");
    attempt.ignore_turn = true;
    assert_eq!(state.check(&attempt).unwrap(), "5e5d");
    attempt.action = Action::Text("5e5a".to_owned());
    assert_eq!(state.check(&attempt).unwrap_err().reason, "ILLEGAL_ATTACK");
}

#[test]
fn a_stored_move_is_carried_out_even_if_it_is_illegal_now() {
    let mut state = at("4k4/9/9/9/9/9/4P4/9/4K4 b P");
    state.apply(Seat(0), "P*5e").unwrap();
    let state = Shogi.decode(&state.encode()).unwrap();
    assert_eq!(state.standing().position, "4k4/9/9/9/4P4/9/4P4/9/4K4 w - 2");
}

#[test]
fn effects_give_the_capture_the_check_and_the_notations() {
    let effects = at("4k4/9/4+p4/9/4R4/9/9/9/4K4 b -").apply(Seat(0), "5e5c+").unwrap();
    assert_eq!(
        effects,
        object(
            json!({"captured": "+P", "check": true, "japanese": "５三飛成", "western": "Rx5c+"})
        )
    );
}

#[test]
fn playouts_end_with_one_point_shared_out() {
    let search = Shogi.search(&Line { setup: resolved("", ""), steps: Vec::new() }).unwrap();
    let tally = Tally::play(&*search, 1, 0..50);
    assert_eq!(tally.scores[0] + tally.scores[1], 50.0);
    assert!(tally.wins[0] > 0.0 && tally.wins[1] > 0.0, "{tally:?}");
}

#[test]
fn a_withdrawal_after_the_end_is_refused_if_judged_and_carried_out_if_stored() {
    let mut state = at("4k4/4G4/4P4/9/9/9/9/9/4K4 w -");
    let mate = state.standing();
    assert_eq!(state.check_withdrawal(Seat(0)).unwrap_err().reason, "GAME_OVER");
    assert_eq!(state.withdraw(Seat(2)).unwrap_err().reason, "INVALID_SEAT");
    assert_eq!(state.standing(), mate);
    state.withdraw(Seat(0)).unwrap();
    assert_eq!(state.standing().outcome, Some(Outcome::new("WITHDRAWAL", [Seat(1)])));
}

#[test]
fn a_states_bytes_change_only_with_its_revision() {
    let mut state = at("");
    state.apply(Seat(0), "7g7f").unwrap();
    let line = "false 0 0 true 7g7f - 2 \
        lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2\n";
    let hashes = [0xd8b0_83ef_6d11_b7e0, 0x4eaf_a57b_6097_9b6e].map(u64::to_le_bytes);
    assert_eq!(Shogi.info().rules_version, "1");
    assert_eq!(state.encode(), [line.as_bytes(), hashes.as_flattened()].concat());
}
