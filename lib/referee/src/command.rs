//! What can be asked of a match, and what deciding it may take.

use teban_proto::game::v1::{Action, Step};
use teban_proto::rules::v1::Ruling;

use crate::{Fault, PlayerId, Refusal, Replay, Seat, Version};

/// A request to change a match. A seat that is `None` is the caller's own.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each is the call of the public API with that name")]
pub enum Command {
    Act { seat: Option<Seat>, action: Action },
    Join { seat: Option<Seat>, player: Option<PlayerId> },
    Leave { seat: Option<Seat> },
    SeatBot { seat: Option<Seat>, level: i32 },
    Abort,
    Resign { seat: Option<Seat> },
    OfferDraw { seat: Option<Seat> },
    RequestTakeback { seat: Option<Seat>, to_version: Option<Version> },
    AnswerOffer { seat: Option<Seat>, accept: bool },
    Pause,
    Resume,
    AddTime { seat: Seat, amount: prost_types::Duration },
    Adjudicate { winners: Vec<Seat> },
}

impl Command {
    /// Whether it ends a match whatever the position, and so can do without the rules.
    pub fn is_closing(&self) -> bool {
        matches!(self, Self::Abort | Self::Adjudicate { .. })
    }
}

/// Why a decision gave no events.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// The answer is no.
    Refused(Refusal),
    /// Something is broken.
    Fault(Fault),
    /// A flag has fallen or the match has expired. Store what [`Match::wake`](crate::Match::wake)
    /// gives, and decide again.
    Overdue,
    /// Decide again, with this evidence.
    Needs(Need),
}

/// What only the rules or the log can tell.
#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    /// The rules' judgement of an action.
    Ruling(Step),
    /// Their judgement of these seats' withdrawals, in order and up to the first that they refuse.
    Withdrawals(Vec<Seat>),
    /// The scores as they stand.
    Scores,
    /// The match's past.
    Replay,
}

/// The answer to a [`Need`]. No decision needs more than one.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each answers the need with that name")]
pub enum Evidence {
    None,
    Ruling(Ruling),
    Withdrawals(Vec<Ruling>),
    Scores(Vec<f64>),
    Replay(Box<Replay>),
}

impl Evidence {
    pub(crate) fn ruling(self, step: impl FnOnce() -> Step) -> Result<Ruling, Halt> {
        if let Self::Ruling(ruling) = self {
            Ok(ruling)
        } else {
            Err(Halt::Needs(Need::Ruling(step())))
        }
    }

    pub(crate) fn withdrawals(self, seats: &[Seat]) -> Result<Vec<Ruling>, Halt> {
        match self {
            Self::Withdrawals(rulings) => Ok(rulings),
            _ => Err(Halt::Needs(Need::Withdrawals(seats.to_vec()))),
        }
    }

    pub(crate) fn scores(self) -> Result<Vec<f64>, Halt> {
        if let Self::Scores(scores) = self { Ok(scores) } else { Err(Halt::Needs(Need::Scores)) }
    }

    pub(crate) fn replay(self) -> Result<Box<Replay>, Halt> {
        if let Self::Replay(replay) = self { Ok(replay) } else { Err(Halt::Needs(Need::Replay)) }
    }
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}
