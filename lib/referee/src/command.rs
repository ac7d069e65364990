//! What can be asked of a match, and why a decision may give no events.

use teban_proto::game::v1::Action;

use crate::{Fault, Need, PlayerId, Refusal, Seat, Version};

/// A request to change a match. A seat that is `None` is the caller's own.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each is the call of the public API with that name")]
pub enum Command {
    Act { seat: Option<Seat>, action: Action, turn_version: Option<Version>, entropy: String },
    Join { seat: Option<Seat>, player: Option<PlayerId>, entropy: String },
    Decline { seat: Option<Seat> },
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
    /// An action with no turn guard and no entropy.
    pub fn act(seat: Option<Seat>, action: Action) -> Self {
        Self::Act { seat, action, turn_version: None, entropy: String::new() }
    }

    /// Takes a seat for the caller, with no entropy.
    pub fn join(seat: Option<Seat>) -> Self {
        Self::Join { seat, player: None, entropy: String::new() }
    }

    /// Whether it ends a match whatever the position, and so can do without the rules.
    pub fn is_closing(&self) -> bool {
        matches!(self, Self::Abort | Self::Decline { .. } | Self::Adjudicate { .. })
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
    /// Decide again, with the answer to this as well.
    Needs(Need),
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
