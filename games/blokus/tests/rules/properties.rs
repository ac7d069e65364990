use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use teban_blokus::{Blokus, Colour, Piece, Placement, Position, Variant};
use teban_game::{Action, Attempt, Export, Game, Line, Query, Seat, State, Step};
use teban_search::{Rng, Searchable};

use crate::records::{STUDY, read};
use crate::{at, judge, legal, mover, setup};

/// Plays a random game, with a rare withdrawal or jump back, and shows `visit` every state.
fn random_game(seed: u64, mut visit: impl FnMut(&Line, &dyn State)) -> Line {
    let mut rng = Rng::with_seed(seed);
    let variant = ["classic", "classic_2", "classic_3", "duo"][seed as usize % 4];
    let options = json!({
        "start": rng.choice(["fixed", "any"]),
        "scoring": rng.choice(["advanced", "basic"]),
    });
    let setup = Blokus.resolve(&setup(variant, options, "")).unwrap();
    let mut state = Blokus.start(&setup).unwrap();
    let (mut line, mut seen) = (Line { setup, steps: Vec::new() }, Vec::new());
    while state.standing().outcome.is_none() {
        seen.push(state.standing().position);
        let seat = mover(&*state);
        let text = rng.choice(legal(&*state, &Query::default())).unwrap();
        let step = match rng.u8(..80) {
            0 => Step::Withdrawal { seat },
            1 => Step::SetPosition { position: rng.choice(&seen).unwrap().clone() },
            _ => Step::Action { seat, text },
        };
        state.follow(std::slice::from_ref(&step)).unwrap();
        line.steps.push(step);
        visit(&line, &*state);
    }
    line
}

type Squares = BTreeSet<(i32, i32)>;

fn squares(placement: Placement) -> Squares {
    placement.cells().map(|cell| (cell.column().into(), cell.rank().into())).collect()
}

/// Every polyomino of up to five squares on a board, grown a square at a time.
fn every_placement(side: i32) -> Vec<Placement> {
    let board: Squares = (0..side).flat_map(|x| (1..=side).map(move |y| (x, y))).collect();
    let mut all: BTreeSet<Squares> = board.iter().map(|&square| [square].into()).collect();
    for size in 1..5 {
        for shape in all.clone().iter().filter(|shape| shape.len() == size) {
            let next =
                shape.iter().flat_map(|&(x, y)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            all.extend(next.filter(|cell| board.contains(cell)).map(|cell| shape | &[cell].into()));
        }
    }
    let name = |&(x, y): &(i32, i32)| format!("{}{y},", char::from(b'a' + x as u8));
    let placements = all.iter().map(|shape| shape.iter().map(name).collect::<String>().parse());
    let mut placements: Vec<Placement> = placements.map(Result::unwrap).collect();
    placements.sort();
    placements
}

/// The rule book, square by square.
fn naive_referee(position: &Position, colour: Colour) -> impl Fn(Placement) -> bool {
    let variant = position.rules().variant;
    let own: Squares = position.placed(colour).flat_map(squares).collect();
    let used: Vec<Piece> = position.placed(colour).map(Placement::piece).collect();
    let start = variant.start_squares()[usize::from(colour.number() - 1)];
    move |placement| {
        let touches = |steps: [(i32, i32); 4]| {
            let beside =
                |&(x, y): &(i32, i32)| steps.iter().any(|by| own.contains(&(x + by.0, y + by.1)));
            squares(placement).iter().any(beside)
        };
        !used.contains(&placement.piece())
            && placement.cells().all(|cell| position.colour_at(cell).is_none())
            && !touches([(1, 0), (-1, 0), (0, 1), (0, -1)])
            && (touches([(1, 1), (-1, 1), (1, -1), (-1, -1)])
                || own.is_empty() && placement.cells().any(|cell| cell == start))
    }
}

#[test]
fn listing_counting_and_judging_agree_with_a_naive_referee() {
    for (variant, total, every) in [(Variant::Classic, 30_433, 13), (Variant::Duo, 13_729, 5)] {
        let all = every_placement(variant.side().into());
        assert_eq!(all.len(), total);
        let (mut position, mut rng, mut ply) = (Position::new(variant), Rng::with_seed(1), 0);
        while let Some(colour) = position.turn() {
            if ply % every == 0 {
                let allows = naive_referee(&position, colour);
                let expected: Vec<_> = all.iter().copied().filter(|&mv| allows(mv)).collect();
                let accepted = all.iter().filter(|&&mv| position.check(colour, mv).is_ok());
                assert!(accepted.eq(&expected), "{position}");
                assert_eq!(position.placements(colour), expected, "{position}");
                assert_eq!(position.count_placements(colour) as usize, expected.len());
            }
            position.play(position.random_placement(colour, &mut rng).unwrap()).unwrap();
            ply += 1;
        }
    }
}

#[test]
fn a_random_placement_is_uniform() {
    let position =
        Position::parse(Variant::Classic, "a20,b20,b19+c18,d18,c17,c16/-/-/- 1").unwrap();
    let (placements, mut rng) = (position.placements(Colour::FIRST), Rng::with_seed(2));
    let mut draws = BTreeMap::new();
    for _ in 0..placements.len() * 400 {
        *draws.entry(position.random_placement(Colour::FIRST, &mut rng).unwrap()).or_insert(0) += 1;
    }
    assert!(draws.keys().eq(&placements));
    assert!(draws.values().all(|count| (310..490).contains(count)), "{draws:?}");
}

#[test]
fn every_state_survives_its_text_and_its_bytes() {
    for seed in 0..12 {
        random_game(seed, |line, state| {
            let mut setup = line.setup.clone();
            setup.start_position = state.standing().position;
            assert_eq!(Blokus.start(&setup).unwrap().encode(), state.encode());
            assert_eq!(Blokus.decode(&state.encode()).unwrap().standing(), state.standing());
        });
    }
}

#[test]
fn every_line_survives_a_record() {
    for seed in 0..24 {
        let mut export = Export::default();
        export.line = random_game(seed, |_, _| {});
        assert_eq!(read(Blokus.write_record(&export).unwrap().content).unwrap().line, export.line);
    }
}

#[test]
fn a_legal_moves_piece_orientation_and_position_name_its_cells() {
    let (state, mut query) = (at("duo", ""), Query::default());
    query.include_detail = true;
    let actions = state.legal(&query).unwrap();
    assert_eq!(actions.len(), 414);
    for action in actions {
        // A move whose forms disagree is refused.
        let attempt = Attempt::new(Seat(0), Action::Detail(action.detail.unwrap()));
        assert_eq!(state.check(&attempt), Ok(action.text));
    }
}

#[test]
fn a_playout_never_loses_points_and_from_the_end_is_the_result() {
    for seed in 0..8 {
        random_game(seed, |line, state| {
            let playout = Blokus.search(line).unwrap().playout(&mut Rng::with_seed(seed));
            let standing = state.standing();
            assert!(standing.scores.iter().zip(playout.scores).all(|(&now, end)| now <= end));
            if let Some(outcome) = standing.outcome {
                let winners = (0..4).map(Seat).filter(|seat| playout.winners[seat.index()]);
                assert!(
                    winners.eq(outcome.winners) && playout.scores.starts_with(&standing.scores)
                );
            }
        });
    }
}

fn mutated(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    for _ in 0..rng.u8(1..4) {
        let at = rng.usize(..changed.len());
        match rng.u8(..4) {
            0 => changed[at] = rng.u8(..),
            1 => changed[at] = changed[at].wrapping_add(1),
            2 => changed.insert(at, bytes[rng.usize(..bytes.len())]),
            _ => drop(changed.remove(at)),
        }
    }
    changed
}

#[test]
fn mutated_input_is_refused_or_gives_a_sound_state() {
    let (mut rng, mut accepted) = (Rng::with_seed(3), 0);
    let state = at("classic_3", "a20+b19,c19/t20/t1/a1 4 out:1");
    let (bytes, text) = (state.encode(), state.standing().position);
    for _ in 0..3_000 {
        let mut typed =
            |text: &str| String::from_utf8_lossy(&mutated(text.as_bytes(), &mut rng)).into_owned();
        let (position, action) = (typed(&text), typed("4:V3/1@b3"));
        let record = Blokus.read_records(&mutated(STUDY.as_bytes(), &mut rng)).and_then(Result::ok);
        let states = [
            Blokus.decode(&mutated(&bytes, &mut rng)),
            Blokus.start(&setup("classic_3", json!({}), &position)).ok(),
            record.map(|file| Blokus.rebuild(&file.records[0].line).unwrap()),
        ];
        for mut state in states.into_iter().flatten() {
            assert_eq!(Blokus.decode(&state.encode()).unwrap().standing(), state.standing());
            let (verdict, applied) = (judge(&*state, 2, &action), state.apply(Seat(2), &action));
            assert!(verdict.is_err() || applied.is_ok());
            accepted += 1;
        }
    }
    assert!(accepted > 300, "{accepted}");
}
