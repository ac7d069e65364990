//! Why the gateway could not do what it was asked.

mod status;

use std::time::Duration;

pub use status::ErrorKind;
use teban_proto::game::v1::Violation;
use teban_referee::{Fault, Halt, MatchId, Refusal, Version};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub enum Error {
    /// The request is wrong in itself. The first field is the reason that clients see.
    Invalid(&'static str, String),
    /// The referee refuses a command.
    Refused(Refusal),
    /// The rules refuse a step or a question, or fail on it.
    Violation(Violation),
    /// The rules refuse a setup or a file, perhaps at one of its lines.
    BadInput(Violation, Option<i32>),
    /// The match is private, and the caller may not know of it.
    Hidden(MatchId),
    NoSuchVersion {
        asked: Version,
        newest: usize,
    },
    FeedScopeRequired,
    /// It holds what the server lets a player do instead.
    CreationRestricted(&'static str),
    RequestIdReused,
    /// Other writes got in first. It holds what happened.
    Contended(&'static str),
    ImportTooLarge(String),
    OpenMatchLimit(usize),
    StorageLimit {
        mib_per_hour: u32,
        wait: Duration,
    },
    /// Too many calls are waiting for one extra rules service.
    RulesOverloaded,
    RulesUnavailable(String),
    /// It holds the cause.
    ClocksStopped(&'static str),
    /// An event or an answer of the rules cannot be right.
    Fault(Fault),
    /// Another part of teban broke its contract.
    Internal(String),
    /// Another service's error, or a missed deadline, which is passed on unchanged.
    Upstream(tonic::Status),
}

/// The violations that the gateway acts on. The contract names them by their reasons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViolationKind {
    UnknownState,
    RulesFailed,
    UnknownFormat,
    GameOver,
    NotYourTurn,
    Other,
}

impl ViolationKind {
    pub fn of(violation: &Violation) -> Self {
        match violation.reason.as_str() {
            "UNKNOWN_STATE" => Self::UnknownState,
            "RULES_FAILED" => Self::RulesFailed,
            "UNKNOWN_FORMAT" => Self::UnknownFormat,
            "GAME_OVER" => Self::GameOver,
            "NOT_YOUR_TURN" => Self::NotYourTurn,
            _ => Self::Other,
        }
    }
}

/// Whether the rules failed, rather than refused.
pub fn is_failure(violation: &Violation) -> bool {
    matches!(ViolationKind::of(violation), ViolationKind::RulesFailed | ViolationKind::UnknownState)
}

impl Error {
    pub const MISCOUNTED_RULINGS: Self =
        Self::Fault(Fault::Rules("a verdict must have a ruling for each step"));

    pub fn invalid(reason: &'static str, message: impl Into<String>) -> Self {
        Self::Invalid(reason, message.into())
    }

    /// Whether a rules replica could not read a cached state, and needs the whole line.
    pub fn is_unknown_state(&self) -> bool {
        matches!(self, Self::Violation(violation) if ViolationKind::of(violation) == ViolationKind::UnknownState)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Refused(refusal) => refusal.into(),
            Halt::Fault(fault) => fault.into(),
            Halt::Overdue | Halt::Needs(_) => {
                Self::Internal("the referee reached no decision".to_owned())
            }
        }
    }
}
