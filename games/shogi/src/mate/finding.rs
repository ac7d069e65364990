//! What is known of a position, and for which hands it holds.
//!
//! On one board, whatever the attacker does not hold the defender does. So a mate holds for any
//! larger hand of the attacker's, and an escape for any smaller one.

use crate::{Color, Hand, Kind, Move, Position, Source, attacks};

pub const ANY_LENGTH: u16 = u16::MAX;
/// The proof or disproof number of what is impossible.
pub const INFINITE: u32 = 1 << 30;

/// The attacker's pieces in hand, counted by kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct HandCounts([u8; 8]);

impl HandCounts {
    pub const NONE: Self = Self([0; 8]);
    pub const ANY: Self = Self([64; 8]);

    pub fn of(hand: Hand) -> Self {
        Self(hand.bits().to_le_bytes())
    }

    pub fn bits(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    pub fn changed(self, kind: Kind, by: i8) -> Self {
        Self(self.bits().wrapping_add_signed(i64::from(by) << (8 * kind as u8)).to_le_bytes())
    }

    pub fn covers(self, other: Self) -> bool {
        const TOPS: u64 = 0x8080_8080_8080_8080;
        ((self.bits() | TOPS) - other.bits()) & TOPS == TOPS
    }

    fn zip(self, other: Self, pick: fn(u8, u8) -> u8) -> Self {
        Self(std::array::from_fn(|kind| pick(self.0[kind], other.0[kind])))
    }

    /// Caps the hand, so that the defender still holds the piece that `reply` drops.
    pub fn allowing(mut self, position: &Position, reply: Move) -> Self {
        if let Source::Hand(kind) = reply.from {
            let held = Color::ALL.map(|color| position.hand(color).count(kind));
            self.0[kind as usize] = self.0[kind as usize].min(held[0] + held[1] - 1);
        }
        self
    }

    /// The hand before a check, given the hand after it.
    fn before(mut self, position: &Position, check: Move) -> Self {
        if let Source::Hand(kind) = check.from {
            self.0[kind as usize] = (self.0[kind as usize] + 1).min(Self::ANY.0[0]);
        } else if let Some(taken) = position.piece_at(check.to) {
            let count = &mut self.0[taken.kind.unpromoted() as usize];
            *count = count.saturating_sub(1);
        }
        self
    }
}

#[derive(Clone, Copy)]
pub enum Finding {
    /// There is a mate within `plies`, if the attacker holds at least `min_hand`.
    Mate { plies: u16, min_hand: HandCounts },
    /// There is no mate within `plies`, if the attacker holds at most `max_hand`.
    NoMate { plies: u16, max_hand: HandCounts },
    /// The defender escapes by coming back to the position at this depth of the path, which says
    /// nothing about other paths.
    Repeats { depth: u16 },
    /// The proof and disproof numbers: about how many positions must be solved for each.
    Open { proof: u32, disproof: u32 },
}

impl Finding {
    /// The proof and disproof numbers, as the costs of success and of failure for the attacker or
    /// for the defender.
    pub fn costs(self, attacker: bool) -> (u32, u32) {
        let (proof, disproof) = match self {
            Self::Mate { .. } => (0, INFINITE),
            Self::NoMate { .. } | Self::Repeats { .. } => (INFINITE, 0),
            Self::Open { proof, disproof } => (proof, disproof),
        };
        if attacker { (proof, disproof) } else { (disproof, proof) }
    }

    /// Backs a finding up from the position after `chosen` to the position before it.
    pub fn through(self, position: &Position, chosen: Move, attacker: Color) -> Self {
        let attacks = position.side_to_move() == attacker;
        match self {
            Self::Mate { plies, min_hand } => Self::Mate {
                plies: plies.saturating_add(1),
                min_hand: if attacks { min_hand.before(position, chosen) } else { min_hand },
            },
            Self::NoMate { plies, max_hand } => Self::NoMate {
                plies: plies.saturating_add(1),
                max_hand: if attacks {
                    max_hand.before(position, chosen)
                } else {
                    max_hand.allowing(position, chosen)
                },
            },
            other => other,
        }
    }

    /// The finding for a defender to move, all of whose moves are mated.
    pub fn mated(position: &Position, moves: impl Iterator<Item = Self>) -> Self {
        let defender = position.side_to_move();
        let (mut max_plies, mut needed) = (0, HandCounts::NONE);
        let adjacent = position.king(defender).map(attacks::king).unwrap_or_default();
        if (position.checkers(defender) & adjacent).is_empty() {
            // A kind that the defender lacks must stay out of its hand, or it could interpose one.
            for kind in Kind::IN_HAND {
                if position.hand(defender).count(kind) == 0 {
                    needed.0[kind as usize] = position.hand(!defender).count(kind);
                }
            }
        }
        for finding in moves {
            if let Self::Mate { plies, min_hand } = finding {
                (max_plies, needed) = (max_plies.max(plies), needed.zip(min_hand, u8::max));
            }
        }
        Self::Mate { plies: max_plies, min_hand: needed }
    }

    /// The finding for an attacker to move, all of whose checks fail.
    pub fn escaped(position: &Position, checks: impl Iterator<Item = Self>) -> Self {
        // A kind that the attacker lacks would give it other checks.
        let held = HandCounts::of(position.hand(position.side_to_move()));
        let mut allowed = HandCounts::ANY.zip(held, |any, held| if held == 0 { 0 } else { any });
        let mut min_plies = ANY_LENGTH;
        for finding in checks {
            if let Self::NoMate { plies, max_hand } = finding {
                (min_plies, allowed) = (min_plies.min(plies), allowed.zip(max_hand, u8::min));
            }
        }
        Self::NoMate { plies: min_plies, max_hand: allowed }
    }
}
