//! The mate solver.
//!
//! It asks "is there a mate within n plies?" for rising n. The answer depends only on the position
//! and n, never on the path, and a shortest mate repeats no position, so repetition needs no
//! special handling. Endless checks are disproved separately, in [`refuge`].

mod finding;
mod proof;
mod refuge;
mod table;

use teban_search::{Mate, MateProgress, SearchLimits};

use crate::{Move, Position};
use finding::{ANY_LENGTH, Finding};
use proof::Prover;

/// This limits the depth of recursion.
const MAX_PLIES: u16 = 511;

pub fn solve(
    position: &Position,
    limits: SearchLimits,
    progress: &mut dyn FnMut(MateProgress),
) -> Mate {
    let mut prover = Prover::new(position.side_to_move(), limits, progress);
    let answer = deepen(&mut prover, position).unwrap_or(Mate::BudgetSpent);
    prover.report();
    answer
}

fn deepen(prover: &mut Prover, position: &Position) -> Option<Mate> {
    let (mut plies, mut next_refuge) = (1, 0);
    while plies <= MAX_PLIES {
        match prover.decide(position, plies)? {
            Finding::NoMate { plies: ANY_LENGTH, .. } => return Some(Mate::Impossible),
            Finding::NoMate { plies: safe, .. } => {
                prover.status.ruled_out = safe.into();
                plies = safe + 2;
            }
            _ => return main_line(prover, position.clone(), plies).map(Mate::Found),
        }
        // Look for a refuge each time the node count has doubled, with a third as many nodes.
        let nodes = prover.status.nodes;
        if nodes >= next_refuge || plies > MAX_PLIES {
            if refuge::exists(prover, position, nodes / 3 + 2000)? {
                return Some(Mate::Impossible);
            }
            next_refuge = prover.status.nodes * 2;
        }
    }
    None
}

/// The line of a position whose shortest mate has exactly `plies` plies.
fn main_line(prover: &mut Prover, mut position: Position, plies: u16) -> Option<Vec<String>> {
    let mut line = Vec::new();
    for left in (0..plies).rev() {
        let chosen = next_move(prover, &position, left)?;
        position.perform_unchecked(chosen);
        line.push(chosen.to_string());
    }
    Some(line)
}

/// A move after which the shortest mate has exactly `left` plies.
fn next_move(prover: &mut Prover, position: &Position, left: u16) -> Option<Move> {
    let attacks = left.is_multiple_of(2);
    let mut moves = prover.moves(position);
    // A check must mate in time, and a defence must not be mated any sooner.
    let Some(plies) = (if attacks { Some(left) } else { left.checked_sub(2) }) else {
        return moves.first().copied();
    };
    moves.sort_by_cached_key(|&mv| prover.probe(&after(position, mv), plies).costs(attacks).0);
    for chosen in moves {
        if prover.decide(&after(position, chosen), plies)?.costs(attacks).0 == 0 {
            return Some(chosen);
        }
    }
    None
}

fn after(position: &Position, chosen: Move) -> Position {
    let mut next = position.clone();
    next.perform_unchecked(chosen);
    next
}
