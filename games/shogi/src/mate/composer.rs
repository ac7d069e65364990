//! The length of a mate as composers count it, without futile interpositions.
//!
//! A dropped interposition is futile if the checking piece can take it and mate no later than without it,
//! even when the defender gets the piece back. Each function returns `None` once a limit is reached.

use std::collections::HashMap;

use super::after;
use super::finding::{ANY_LENGTH, Finding};
use super::key::Key;
use super::proof::Prover;
use crate::{Move, Position, Source, attacks};

const MAX_ANSWERS: usize = 1 << 17;

/// It follows only checks that are proved to mate, so it may miss a shorter way, but never gives
/// a length that is too short.
pub struct Composer {
    /// The nodes for each attempt to prove a position.
    effort: u64,
    answers: HashMap<(Key, u16), bool>,
}

impl Composer {
    pub fn new(effort: u64) -> Self {
        Self { effort, answers: HashMap::new() }
    }

    /// Whether the side to move mates, or is mated, within `plies`.
    pub fn is_mate_within(
        &mut self,
        prover: &mut Prover,
        position: &Position,
        plies: u16,
    ) -> Option<bool> {
        let key = prover.key(position);
        if let Some(&answer) = self.answers.get(&(key, plies)) {
            return Some(answer);
        }
        let answer = match prover.attempt(position, ANY_LENGTH, self.effort)? {
            Finding::Mate { plies: strict, .. } if strict <= plies => true,
            Finding::Mate { .. } if position.side_to_move() == prover.attacker => {
                self.has_check(prover, position, plies)?
            }
            Finding::Mate { .. } => self.has_no_defence(prover, position, plies)?,
            _ => false,
        };
        if self.answers.len() == MAX_ANSWERS {
            self.answers.clear();
        }
        self.answers.insert((key, plies), answer);
        Some(answer)
    }

    fn has_check(&mut self, prover: &mut Prover, position: &Position, plies: u16) -> Option<bool> {
        if let Finding::Mate { .. } = prover.attempt(position, plies, self.effort)? {
            return Some(true);
        }
        let (key, mut checks) = (prover.key(position), prover.moves(position));
        checks.retain(|&check| {
            let is_known = prover.table.mate_length(key.after(position, check, true)).is_some();
            is_known || (plies == 1 && !after(position, check).king_can_step())
        });
        for check in checks {
            if self.is_mate_within(prover, &after(position, check), plies - 1)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn has_no_defence(
        &mut self,
        prover: &mut Prover,
        position: &Position,
        plies: u16,
    ) -> Option<bool> {
        for reply in prover.moves(position) {
            let is_mated = self.is_futile(prover, position, reply, plies)?
                || (plies > 0
                    && self.is_mate_within(prover, &after(position, reply), plies - 1)?);
            if !is_mated {
                return Some(false);
            }
        }
        Some(true)
    }

    fn is_futile(
        &mut self,
        prover: &mut Prover,
        position: &Position,
        reply: Move,
        plies: u16,
    ) -> Option<bool> {
        let defender = position.side_to_move();
        let (king, checker) = (position.king(defender)?, position.checkers(defender).first()?);
        if matches!(reply.from, Source::Board(_)) || !attacks::between(king, checker).has(reply.to)
        {
            return Some(false);
        }
        let blocked = after(position, reply);
        let mut captures = prover.moves(&blocked);
        captures.retain(|capture| capture.to == reply.to && capture.from == Source::Board(checker));
        for capture in captures {
            let mut setup = after(&blocked, capture).setup();
            setup.hands[prover.attacker as usize].take(position.kind_after(reply));
            setup.hands[defender as usize].add(position.kind_after(reply), 1);
            if self.is_mate_within(prover, &Position::unchecked(&setup), plies)? {
                return Some(true);
            }
        }
        Some(false)
    }
}
