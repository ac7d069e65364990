//! Resignations and fallen flags.

use teban_proto::game::v1::Outcome;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{MatchEnded, MatchStatus, SeatWithdrew};

use crate::draft::Draft;
use crate::size::require_storable;
use crate::{Evidence, Fault, Halt, Need, Seat, reason};

impl Draft {
    /// Plays the default action of each seat whose flag has fallen, and withdraws those with none.
    pub fn time_out(&mut self, seats: &[Seat], evidence: &mut Evidence) -> Result<(), Halt> {
        let mut leavers = Vec::new();
        for &seat in seats {
            let ruling = match self.traits.default_actions {
                // An earlier seat's default action has ended this one's turn.
                true if !self.to_move.contains(&seat.0) => continue,
                true => evidence.optional_ruling(Need::DefaultAction(seat))?,
                false => None,
            };
            let Some(ruling) = ruling else {
                leavers.push(seat);
                continue;
            };
            require_storable(&ruling).map_err(|_| Fault::Rules("a default action is too large"))?;
            let standing = self.accept(seat, ruling, true)?;
            self.settle(standing, evidence)?;
        }
        self.withdraw_together(&leavers, reason::TIME_UP, evidence)
    }

    /// Takes seats out of the game at one time. If the rules refuse the withdrawal, as when they have
    /// changed and now hold the game to be over, the match ends without them.
    pub fn withdraw_together(
        &mut self,
        mut seats: &[Seat],
        reason: &str,
        evidence: &mut Evidence,
    ) -> Result<(), Halt> {
        while let Some((&seat, others)) = seats.split_first()
            && self.status != MatchStatus::Finished
        {
            let Some(ruling) = evidence.optional_ruling(Need::Withdrawal(seat))? else {
                self.withdraw_unjudged(seats, reason);
                self.end(reason, last_seat_left(self.seats.len(), &self.withdrawn), Vec::new());
                break;
            };
            let standing = self.withdraw(seat, reason, ruling)?;
            if let Some(board) = standing.outcome {
                self.withdraw_unjudged(others, reason);
                self.close(MatchEnded {
                    outcome: Some(outcome_of_withdrawal(&board, reason, others)),
                    scores: standing.scores,
                    board_outcome: Some(board),
                    ..MatchEnded::default()
                });
                break;
            }
            self.settle(standing, evidence)?;
            seats = others;
        }
        Ok(())
    }

    fn withdraw_unjudged(&mut self, seats: &[Seat], reason: &str) {
        for &seat in seats {
            self.withdrawn.push(seat);
            self.give_turn(&[]);
            self.push(Kind::SeatWithdrew(SeatWithdrew {
                seat: seat.0,
                reason: reason.to_owned(),
                ..Default::default()
            }));
        }
    }
}

/// The winner, if only one seat is still in the game.
pub(crate) fn last_seat_left(seats: usize, withdrawn: &[Seat]) -> Vec<i32> {
    let left: Vec<_> = (0..).take(seats).filter(|&seat| !withdrawn.contains(&Seat(seat))).collect();
    if left.len() == 1 { left } else { Vec::new() }
}

/// The rules do not know why a seat withdrew, nor that `others` ran out of time with it.
pub(crate) fn outcome_of_withdrawal(board: &Outcome, reason: &str, others: &[Seat]) -> Outcome {
    let winners = board.winners.iter().copied().filter(|&seat| !others.contains(&Seat(seat)));
    Outcome { reason: reason.to_owned(), winners: winners.collect() }
}
