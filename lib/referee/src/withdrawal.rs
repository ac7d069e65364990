//! Resignations and fallen flags.

use teban_proto::game::v1::Outcome;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{MatchEnded, SeatWithdrew};
use teban_proto::rules::v1::Standing;

use crate::draft::Draft;
use crate::{Evidence, Halt, Seat};

impl Draft {
    /// Takes seats out of the game at one time. If the rules refuse the withdrawal, as when they have
    /// changed and now hold the game to be over, the match ends without them.
    pub fn withdraw_together(
        &mut self,
        seats: &[Seat],
        reason: &str,
        evidence: Evidence,
    ) -> Result<(), Halt> {
        let (mut standing, mut judged) = (Standing::default(), 0);
        for (&seat, ruling) in seats.iter().zip(evidence.withdrawals(seats)?) {
            standing = self.withdraw(seat, reason, ruling)?;
            judged += 1;
            if standing.outcome.is_some() {
                break;
            }
        }
        let unjudged = &seats[judged..];
        for &seat in unjudged {
            self.withdrawn.push(seat);
            self.give_turn(&[]);
            self.push(Kind::SeatWithdrew(SeatWithdrew { seat: seat.0, reason: reason.to_owned() }));
        }
        match standing.outcome {
            Some(board) => self.close(MatchEnded {
                outcome: Some(outcome_of_withdrawal(&board, reason, unjudged)),
                scores: standing.scores,
                board_outcome: Some(board),
                stated_outcome: None,
            }),
            None if unjudged.is_empty() => {}
            None => self.end(reason, last_seat_left(self.seats.len(), &self.withdrawn), Vec::new()),
        }
        Ok(())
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
