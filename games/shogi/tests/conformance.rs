//! The rules against independent programs' answers.

use serde_json::Value;
use teban_game::{Attempt, Game as _, Query, Seat, Setup};
use teban_search::{Mate, MatingLine, SearchLimits};
use teban_shogi::{Ending, Game, Position, Shogi};

fn rows(name: &str) -> Vec<Value> {
    let folder = std::env::var("TEBAN_VECTORS").expect("TEBAN_VECTORS names a folder");
    let text = std::fs::read_to_string(format!("{folder}/shogi/{name}")).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(text).collect()
}

fn state(row: &Value) -> Box<dyn teban_game::State> {
    let mut setup = Setup::default();
    setup.start_position = text(&row["sfen"]).to_owned();
    setup.options.insert("declaration".to_owned(), row["declare"].clone());
    Shogi.start(&Shogi.resolve(&setup).unwrap_or_else(|error| panic!("{row}: {error}"))).unwrap()
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_perft_count_is_right() {
    for row in rows("perft.jsonl") {
        let mut line = teban_game::Line { setup: Setup::of_variant("even"), steps: Vec::new() };
        line.setup.start_position = text(&row["sfen"]).to_owned();
        let search = teban_search::Searchable::search(&Shogi, &line).unwrap();
        let counts = search.divide(row["depth"].as_u64().unwrap() as u32);
        assert_eq!(counts.iter().map(|(_, nodes)| nodes).sum::<u64>(), row["nodes"], "{row}");
    }
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_position_has_exactly_its_legal_moves() {
    for row in rows("positions.jsonl") {
        let position: Position = text(&row["sfen"]).parse().unwrap();
        assert_eq!(position.to_string(), row["sfen"]);
        assert_eq!(position.is_in_check(), row["in_check"], "{position}");
        let legal = state(&row).legal(&Query::default()).unwrap();
        assert_eq!(
            legal.iter().map(|action| &*action.text).collect::<Vec<_>>(),
            texts(&row["moves"]),
            "{position}"
        );
    }
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_illegal_move_is_refused_for_its_reason() {
    for row in rows("illegal.jsonl") {
        let state = state(&row);
        let mover = Seat(u8::from(text(&row["sfen"]).contains(" w ")));
        let attempt = Attempt::text(mover, text(&row["move"]));
        assert_eq!(state.check(&attempt).unwrap_err().reason, row["reason"], "{row}");
    }
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_game_ends_when_and_how_it_should() {
    for row in rows("endings.jsonl") {
        let mut state = state(&row);
        for action in texts(&row["moves"]).into_iter().chain(row.get("declare").map(|_| "win")) {
            let seat =
                *state.standing().seats_to_move.first().unwrap_or_else(|| panic!("early: {row}"));
            let action = state.check(&Attempt::text(seat, action)).unwrap();
            state.apply(seat, &action).unwrap();
            state = Shogi.decode(&state.encode()).unwrap();
        }
        let outcome = state.standing().outcome;
        let (reason, winners) =
            outcome.map_or(("NONE".into(), vec![]), |end| (end.reason, end.winners));
        let winner = row["winner"].as_str().map(|side| Seat(u8::from(side == "white")));
        assert_eq!((&*reason, winners.first().copied()), (text(&row["ending"]), winner), "{row}");
    }
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_mate_is_found_at_its_length_in_a_small_budget() {
    for row in rows("mates.jsonl") {
        let mut line = teban_game::Line { setup: Setup::of_variant("even"), steps: Vec::new() };
        line.setup.start_position = text(&row["sfen"]).to_owned();
        let search = teban_search::Searchable::search(&Shogi, &line).unwrap();
        let Some(Mate::Found(MatingLine { line: moves, is_shortest: true, .. })) =
            search.mate(SearchLimits::new(0, 1_000_000), &mut |_| {})
        else {
            panic!("unsolved: {row}")
        };
        assert_eq!(moves.len(), row["plies"], "{row}");
        assert!(texts(&row["first_moves"]).contains(&&*moves[0]), "{row}");
        let mut game = Game::new(text(&row["sfen"]).parse().unwrap());
        for chosen in moves {
            game.perform(chosen.parse().unwrap()).unwrap();
        }
        assert_eq!(game.outcome().map(|end| end.ending), Some(Ending::Checkmate), "{row}");
    }
}
