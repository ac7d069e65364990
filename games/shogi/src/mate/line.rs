//! The main line of a mate that has been proved. Each function returns `None` once a limit is reached.

use super::after;
use super::finding::Finding;
use super::proof::Prover;
use crate::{Move, Position};

/// The line of a position that has a mate within `plies`. No defence lasts longer than the line.
pub fn main_line(prover: &mut Prover, position: &Position, plies: u16) -> Option<Vec<Move>> {
    let mut line = reversed_line(prover, position, plies)?;
    line.reverse();
    Some(line)
}

/// The table's lengths are upper bounds, and one falls when a shorter mate is found below it. So
/// the defence that seemed longest may not be, and each length that is found here is stored.
fn reversed_line(prover: &mut Prover, position: &Position, plies: u16) -> Option<Vec<Move>> {
    let line = if position.side_to_move() == prover.attacker {
        let (check, left) = quickest_check(prover, position, plies)?;
        extended(prover, position, check, left)?
    } else {
        longest_defence(prover, position, plies)?
    };
    let (key, length) = (prover.key(position), line.len() as u16);
    if prover.table.mate_length(key).is_none_or(|known| known > length) {
        let finding = Finding::Mate { plies: length, min_hand: key.hand };
        prover.table.put(key, length, 0, finding, u16::MAX.into());
    }
    Some(line)
}

fn extended(
    prover: &mut Prover,
    position: &Position,
    chosen: Move,
    left: u16,
) -> Option<Vec<Move>> {
    let mut line = reversed_line(prover, &after(position, chosen), left)?;
    line.push(chosen);
    Some(line)
}

fn longest_defence(prover: &mut Prover, position: &Position, plies: u16) -> Option<Vec<Move>> {
    let mut defences = Vec::new();
    for reply in prover.moves(position) {
        let Finding::Mate { plies, .. } =
            prover.decide(&after(position, reply), plies.checked_sub(1)?)?
        else {
            return None;
        };
        defences.push((plies, reply));
    }
    defences.sort_by_key(|defence| defence.0);
    let mut longest = Vec::new();
    while let Some((left, reply)) =
        defences.pop().filter(|defence| usize::from(defence.0) >= longest.len())
    {
        let line = extended(prover, position, reply, left)?;
        if line.len() > longest.len() {
            longest = line;
        }
    }
    Some(longest)
}

/// A check that mates within `plies`, and the plies that are then left.
pub fn quickest_check(prover: &mut Prover, position: &Position, plies: u16) -> Option<(Move, u16)> {
    let (key, checks) = (prover.key(position), prover.moves(position));
    let length = |&check: &Move| {
        let left = prover.table.mate_length(key.after(position, check, true));
        Some((check, if after(position, check).has_legal_move() { left? } else { 0 }))
    };
    let known = checks.iter().filter_map(length).filter(|known| known.1 < plies);
    if let Some(quickest) = known.min_by_key(|known| known.1) {
        return Some(quickest);
    }
    // The table has forgotten it. The wrong checks may take far longer, so all take turns.
    for nodes in (8..63).map(|bits| 1 << bits) {
        for &check in &checks {
            if let Finding::Mate { plies, .. } =
                prover.attempt(&after(position, check), plies - 1, nodes)?
            {
                return Some((check, plies));
            }
        }
    }
    None
}
