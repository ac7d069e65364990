//! The moves of a position in a proof-number search: which wait for others, and what all cost.

use super::finding::{Finding, INFINITE};
use super::key::Key;
use crate::{Kind, Move, Position, Source};

/// Only the largest of a position's costs counts beyond this, since the rest are mostly those of the
/// same positions over again.
const MAX_SUMMED: u32 = 4096;

pub struct Child {
    pub chosen: Move,
    pub key: Key,
    /// See [`group`].
    pub group: Option<u16>,
    pub finding: Finding,
}

/// The mover's costs over all its moves.
pub struct Costs {
    pub best: usize,
    pub success: u32,
    pub runner_up: u32,
    pub failure: u32,
    /// The part of `failure` that does not depend on the best move.
    pub others: u32,
}

impl Costs {
    #[inline(always)]
    pub fn of(children: &[Child], attacks: bool) -> Self {
        let (mut best, mut lowest, mut runner_up) = (0, (INFINITE, INFINITE), INFINITE);
        let (mut sum, mut largest) = (0_u32, 0);
        for (index, child) in children.iter().enumerate() {
            let costs = child.finding.costs(attacks);
            runner_up = runner_up.min(costs.0.max(lowest.0));
            if costs < lowest {
                (best, lowest) = (index, costs);
            }
            (sum, largest) = (sum + costs.1.min(MAX_SUMMED), largest.max(costs.1));
        }
        let others = sum.saturating_sub(lowest.1.min(MAX_SUMMED));
        Self {
            best,
            success: lowest.0,
            runner_up,
            failure: (sum + largest.saturating_sub(MAX_SUMMED)).min(INFINITE - 1),
            others,
        }
    }
}

/// Moves in one group mostly fail for the same reason, so each waits until the one before it has.
/// They are the interpositions on one square, those on all undefended squares, and a move with
/// and without a promotion that can only be declined to avoid a mate by a dropped pawn.
pub fn group(position: &Position, chosen: Move, attacks: bool) -> Option<u16> {
    let to = chosen.to.index() as u16;
    match chosen.from {
        Source::Hand(_) if attacks => None,
        Source::Hand(_) => {
            let defenders =
                position.attackers(chosen.to, position.side_to_move(), position.occupied());
            Some(if defenders.is_empty() { 81 } else { to })
        }
        Source::Board(from) => {
            matches!(position.kind_at(from)?, Kind::Pawn | Kind::Bishop | Kind::Rook)
                .then(|| (from.index() as u16 + 1) << 7 | to)
        }
    }
}
