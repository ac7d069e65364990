use serde_json::json;
use teban_blokus::Blokus;
use teban_game::{Game, Outcome, Query, Seat, State};

use crate::{at, legal, mover, play, setup};

/// Every piece but the monomino and the domino, apart from each other, on the Classic board.
pub const NINETEEN: &str = "a1,b1,c1+e1,f1,e2+h1,i1,j1,k1+m1,n1,o1,m2+q1,r1,s1,r2\
    +a4,b4,b5,c5+e4,f4,e5,f5+i4,h5,i5,i6,j6+l4,m4,n4,o4,p4\
    +a8,b8,c8,d8,a9+f8,g8,h8,h9,i9+k8,l8,k9,l9,k10+n8,o8,p8,o9,o10+r8,s8,t8,r9,t9\
    +a12,b12,c12,a13,a14+f12,g12,e13,f13,e14+j12,i13,j13,k13,j14+m12,n12,o12,p12,n13\
    +s12,t12,s13,r14,s14";

/// The seats that play the next moves, each taking its first legal one.
fn movers(state: &mut dyn State, moves: usize) -> Vec<u8> {
    let mut step = || {
        let seat = mover(state);
        state.apply(seat, &legal(state, &Query::default())[0]).unwrap();
        seat.0
    };
    (0..moves).map(|_| step()).collect()
}

#[test]
fn three_players_take_turns_with_the_fourth_colour() {
    assert_eq!(movers(&mut *at("classic_3", ""), 12), [0, 1, 2, 0, 0, 1, 2, 1, 0, 1, 2, 2]);
}

#[test]
fn the_shared_colour_skips_a_seat_that_has_withdrawn() {
    let mut state = at("classic_3", "");
    state.withdraw(Seat(1)).unwrap();
    assert_eq!(movers(&mut *state, 9), [0, 2, 0, 0, 2, 2, 0, 2, 0]);
}

#[test]
fn a_colour_is_reported_once_as_blocked_and_then_skipped() {
    let mut state = at("duo", "k6/- 1");
    assert_eq!(play(&mut *state, "j5,j4"), json!({"colour": 1, "piece": "2", "blocked": [2]}));
    assert_eq!(play(&mut *state, "l7,l8,l9"), json!({"colour": 1, "piece": "I3"}));
    assert_eq!(mover(&*state), Seat(0));
}

#[test]
fn the_last_seat_left_wins_whatever_the_score() {
    let mut state = at("classic", "a20/-/-/- 2");
    state.withdraw(Seat(1)).unwrap();
    assert_eq!(mover(&*state), Seat(2));
    assert_eq!(state.check_withdrawal(Seat(1)).unwrap_err().reason, "ALREADY_WITHDRAWN");
    assert_eq!(state.withdraw(Seat(4)).unwrap_err().reason, "INVALID_SEAT");
    state.withdraw(Seat(0)).unwrap();
    state.withdraw(Seat(2)).unwrap();
    assert_eq!(state.standing().outcome, Some(Outcome::new("WITHDRAWAL", [Seat(3)])));
    assert_eq!(state.check_withdrawal(Seat(3)).unwrap_err().reason, "GAME_OVER");
}

#[test]
fn a_stored_withdrawal_is_carried_out_even_after_the_end() {
    let mut state = at("classic", "t20+s1,t1/-/-/- - out:0,3");
    for seat in [1, 1, 2] {
        state.withdraw(Seat(seat)).unwrap();
        assert_eq!(state.standing().outcome, Some(Outcome::new("WITHDRAWAL", [Seat(2)])));
    }
}

#[test]
fn equal_scores_share_the_win_and_a_withdrawn_seat_has_no_share() {
    // Yellow and red have no piece, and blue covers their start squares.
    let state = at("classic", "t20+s1,t1/-/-/- - out:0,3");
    assert_eq!(state.standing().scores, [3.0, 0.0, 0.0, 0.0]);
    assert_eq!(state.standing().outcome, Some(Outcome::new("ALL_BLOCKED", [Seat(1), Seat(2)])));
}

#[test]
fn placing_every_piece_earns_15_or_20_with_the_monomino_last() {
    let score = |scoring, moves: [&str; 2]| {
        let position = format!("{NINETEEN}/a20/-/- 1 out:2,3");
        let mut state =
            Blokus.start(&setup("classic", json!({"scoring": scoring}), &position)).unwrap();
        play(&mut *state, &moves.join(" b19,c19 "));
        state.standing().scores[0]
    };
    assert_eq!(score("advanced", ["b15", "t15,t16"]), 104.0);
    assert_eq!(score("advanced", ["t15,t16", "b15"]), 109.0);
    assert_eq!(score("basic", ["t15,t16", "b15"]), 89.0);
}
