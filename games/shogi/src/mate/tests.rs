//! Proofs are checked with the referee's rules alone. The solver only names the attacker's moves.

use std::collections::HashMap;

use teban_search::Rng;

use super::*;
use crate::{Ending, Game};

struct Checker<'a> {
    prover: Prover<'a>,
    /// The plies within which each position is already shown to be mate.
    shown: HashMap<String, u16>,
    path: Vec<Position>,
}

impl Checker<'_> {
    /// Plays every defence, and returns the length of the longest.
    fn longest_mate(&mut self, position: &Position, plies: u16) -> u16 {
        let name = position.to_string().rsplit_once(' ').unwrap().0.to_owned();
        if let Some(&shown) = self.shown.get(&name).filter(|&&shown| shown <= plies) {
            return shown;
        }
        assert!(!self.path.iter().any(|earlier| earlier.repeats(position)), "{position} repeats");
        self.path.push(position.clone());
        let (check, left) = line::quickest_check(&mut self.prover, position, plies).unwrap();
        let mut game = Game::new(position.clone());
        game.perform(check).unwrap();
        assert!(game.position().is_in_check() && left < plies, "{check} in {position}");
        let mut longest = 1;
        for defence in game.legal_moves() {
            assert!(left >= 2, "{defence} answers {check} in {position}");
            longest =
                longest.max(2 + self.longest_mate(&after(game.position(), defence), left - 1));
        }
        self.path.pop();
        self.shown.insert(name, longest);
        longest
    }
}

/// The first mate that the solver reports, once its proof is checked.
fn checked_mate(position: &Position, nodes: u64) -> Option<Vec<Move>> {
    let (mut unheard, mut also_unheard) = (|_: &MateProgress| (), |_: &MateProgress| ());
    let mut solver = Solver::new(position, Budget::new(SearchLimits::new(0, nodes), &mut unheard));
    solver.find()?.then_some(())?;
    let budget = Budget::new(SearchLimits::new(0, u64::MAX), &mut also_unheard);
    let mut prover = Prover::new(position.side_to_move(), budget);
    prover.table = solver.prover.table;
    let mut checker = Checker { prover, shown: HashMap::new(), path: Vec::new() };
    checker.longest_mate(position, solver.line.len() as u16);
    let mut game = Game::new(position.clone());
    solver.line.iter().for_each(|&chosen| _ = game.perform(chosen).unwrap());
    assert_eq!(game.outcome().map(|end| end.ending), Some(Ending::Checkmate), "{position}");
    Some(solver.line)
}

fn random_positions(games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let next = move |last: &Position| Some(after(last, rng.choice(last.legal_moves())?));
        std::iter::successors(Some(Position::even()), next).take(300)
    })
}

#[test]
fn every_mate_in_random_games_holds_against_every_defence() {
    let mates = random_positions(12).filter_map(|position| checked_mate(&position, 20_000));
    let lengths: Vec<_> = mates.map(|line| line.len()).collect();
    assert!(lengths.iter().filter(|&&plies| plies >= 9).count() >= 20, "{lengths:?}");
}

/// With a dragon and a horse, nearly every line of checks can come round again.
#[test]
fn every_mate_among_endless_checks_holds_and_repeats_no_position() {
    let problems = ["+R", "+B"].into_iter().flat_map(|piece| {
        let hands = ["G", "S", "N", "L", "2P", "Gp", "SPl", "B"];
        let kings = ["8k", "7k1", "6k1l", "4k4"];
        kings.into_iter().flat_map(move |king| {
            hands.map(|hand| format!("{king}/9/9/9/9/3{piece}5/9/9/+R8 b {hand} 1"))
        })
    });
    let mates = problems.filter_map(|sfen| checked_mate(&sfen.parse().ok()?, 100_000));
    let lengths: Vec<_> = mates.map(|line| line.len()).collect();
    assert!(lengths.iter().filter(|&&plies| plies >= 7).count() >= 20, "{lengths:?}");
}

#[test]
fn the_probe_gives_only_mates_and_finds_most() {
    let (mut found, mut all) = (0, 0);
    for position in random_positions(150) {
        let mut mates = position.legal_moves();
        mates.retain(|&chosen| {
            after(&position, chosen).is_in_check() && !after(&position, chosen).has_legal_move()
        });
        let probed = mate_in_one(&position);
        assert!(probed.is_none_or(|mate| mates.contains(&mate)), "{position}");
        (found, all) =
            (found + usize::from(probed.is_some()), all + usize::from(!mates.is_empty()));
    }
    assert!(all > 500 && 4 * found > 3 * all, "{found} of {all}");
}

#[test]
fn a_key_after_a_move_is_that_of_the_next_position() {
    for position in random_positions(3) {
        for (chosen, attacker) in
            position.legal_moves().into_iter().zip(crate::Color::ALL.into_iter().cycle())
        {
            let key = key::Key::of(&position, attacker).after(
                &position,
                chosen,
                position.side_to_move() == attacker,
            );
            assert!(
                key == key::Key::of(&after(&position, chosen), attacker),
                "{chosen} in {position}"
            );
        }
    }
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn the_classic_problems_are_solved_with_proofs_that_hold() {
    let folder = std::env::var("TEBAN_VECTORS").expect("TEBAN_VECTORS names a folder");
    let rows = std::fs::read_to_string(format!("{folder}/shogi/mates-long.jsonl")).unwrap();
    let solved = rows.lines().filter_map(|row| {
        let row: serde_json::Value = serde_json::from_str(row).unwrap();
        checked_mate(&row["sfen"].as_str().unwrap().parse().unwrap(), 7_000_000)
    });
    assert!(solved.count() >= 24);
}
