//! The rules, through the contract.

use teban_game::serde_json::json;
use teban_game::{Attempt, Game, Query, Seat, Setup, State, Step};
use teban_liars_dice::LiarsDice;
use teban_search::{Policy, Rng};

fn table(variant: &str, options: &[(&str, &str)]) -> Box<dyn State> {
    let mut setup = Setup::of_variant(variant);
    setup.options.extend(options.iter().map(|&(key, value)| (key.to_owned(), value.into())));
    LiarsDice.start(&LiarsDice.resolve(&setup).unwrap()).unwrap()
}

/// Three seats with two dice each, and the cups `12/24/44`.
fn rolled() -> Box<dyn State> {
    let mut table = table("three", &[("dice", "2")]);
    table.apply_chance(&[1, 0, 3, 1, 3, 3]).unwrap();
    table
}

fn play(table: &mut dyn State, text: &str) -> Result<String, String> {
    let seat = table.standing().seats_to_move[0];
    let text = table.check(&Attempt::text(seat, text)).map_err(|refusal| refusal.reason)?;
    table.apply(seat, &text).unwrap();
    Ok(table.standing().position)
}

#[test]
fn a_bid_needs_more_dice_or_a_higher_face() {
    let mut table = rolled();
    assert_eq!(play(&mut *table, "liar").unwrap_err(), "NO_BID");
    assert_eq!(play(&mut *table, " 2 X 4").unwrap(), "12/24/44 1 2x4");
    for (text, reason) in [
        ("2x4", "BID_TOO_LOW"),
        ("1x6", "BID_TOO_LOW"),
        ("7x1", "BID_TOO_HIGH"),
        ("2x7", "MALFORMED_ACTION"),
        ("0x5", "MALFORMED_ACTION"),
    ] {
        assert_eq!(play(&mut *table, text).unwrap_err(), reason, "{text}");
    }
    assert_eq!(table.check(&Attempt::text(Seat(0), "3x1")).unwrap_err().reason, "NOT_YOUR_TURN");
    assert_eq!(play(&mut *table, "2 5").unwrap(), "12/24/44 2 2x5");
    assert_eq!(play(&mut *table, "3×1").unwrap(), "12/24/44 0 3x1");
}

#[test]
fn whoever_was_wrong_loses_a_die_and_opens_the_next_round() {
    for (bid, position) in [("3x4", "??/?/?? 1 -"), ("4x4", "?/??/?? 0 -")] {
        let mut table = rolled();
        play(&mut *table, bid).unwrap();
        assert_eq!(play(&mut *table, "LIAR").unwrap(), position);
        assert_eq!(table.standing().chance, [6; 5]);
    }
}

#[test]
fn a_seat_is_told_and_shown_only_its_own_cup() {
    let table = rolled();
    let notes = table.disclose(&Step::Chance { values: Vec::new() }).notes;
    let told: Vec<_> =
        notes.iter().map(|note| (note.seats.clone(), note.detail["cup"].clone())).collect();
    let cups = [json!([1, 2]), json!([2, 4]), json!([4, 4])];
    assert_eq!(told, Vec::from_iter((0..).map(|seat| vec![Seat(seat)]).zip(cups)));
    assert_eq!(table.picture(Some(Seat(1))).diagram, "red     ? ?\nblue    2 4\ngreen   ? ?");
    assert_eq!(table.picture(None).text, "??/??/?? 0 -");
}

#[test]
fn a_withdrawal_begins_the_round_again_unless_the_seat_had_no_dice() {
    let mut table = table("four", &[("dice", "1")]);
    table.apply_chance(&[0, 0, 0, 0]).unwrap();
    play(&mut *table, "1x6").unwrap();
    assert_eq!(play(&mut *table, "liar").unwrap(), "/?/?/? 1 -");
    table.apply_chance(&[0, 1, 2]).unwrap();
    table.withdraw(Seat(0)).unwrap();
    assert_eq!(table.standing().position, "/1/2/3 1 -");
    table.withdraw(Seat(1)).unwrap();
    assert_eq!((&*table.standing().position, table.standing().chance), ("//?/? 2 -", vec![6, 6]));
    table.withdraw(Seat(3)).unwrap();
    assert_eq!(table.standing().outcome.unwrap().winners, [Seat(2)]);
}

#[test]
fn a_default_action_is_played_only_if_the_setup_asks() {
    assert_eq!(rolled().default_action(Seat(0)), None);
    let mut table = table("two", &[("timeout", "play"), ("dice", "1")]);
    table.apply_chance(&[0, 0]).unwrap();
    assert_eq!(table.default_action(Seat(0)).unwrap(), "1x1");
    play(&mut *table, "1x1").unwrap();
    assert_eq!(table.default_action(Seat(1)).unwrap(), "liar");
}

/// The winner of a game between bots of these levels.
fn winner(variant: &str, levels: &[u8], rng: &mut Rng) -> Seat {
    let mut table = table(variant, &[]);
    loop {
        table = LiarsDice.decode(&table.encode()).unwrap();
        let standing = table.standing();
        if let Some(outcome) = standing.outcome {
            return outcome.winners[0];
        }
        let Some(&seat) = standing.seats_to_move.first() else {
            let values: Vec<_> = standing.chance.iter().map(|&bound| rng.u32(..bound)).collect();
            table.apply_chance(&values).unwrap();
            continue;
        };
        let text =
            LiarsDice.choose(seat, &table.picture(Some(seat)), levels[seat.index()], rng).unwrap();
        assert!(table.legal(&Query::default()).unwrap().iter().any(|legal| legal.text == text));
        play(&mut *table, &text).unwrap();
    }
}

#[test]
fn bots_play_legal_moves_to_the_end_and_a_higher_level_wins_more() {
    let rng = &mut Rng::with_seed(1);
    winner("six", &[1, 2, 3, 4, 5, 5], rng);
    for (weak, strong) in [(1, 3), (3, 5)] {
        let wins = (0..200).filter(|_| winner("two", &[weak, strong], rng) == Seat(1)).count();
        assert!(wins > 120, "level {strong} won {wins} of 200 against level {weak}");
    }
}
