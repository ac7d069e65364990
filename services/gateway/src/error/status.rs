//! The one place where errors become statuses, and where other services' statuses are read.

use std::time::Duration;

use teban_proto::game::v1::Violation;
use teban_referee::{Fault, MatchId, Refusal};
use teban_runtime::{failure, failure_with, reason_of, try_later};
use tonic::{Code, Status};
use tonic_types::StatusExt;

use super::{Error, is_failure};

const OVERLOADED: &str = "OVERLOADED";

impl From<Status> for Error {
    fn from(status: Status) -> Self {
        Self::Upstream(status)
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let code = error.code();
        let (reason, message) = match error {
            Error::Upstream(status) => return status,
            Error::Violation(violation) => return of_violation(code, violation, None),
            Error::BadInput(violation, line) => return of_violation(code, violation, line),
            Error::Refused(ref refusal @ Refusal::VersionMismatch { actual, .. }) => {
                let version = [("version", actual.to_string())];
                return failure_with(code, refusal.reason(), refusal.to_string(), version);
            }
            Error::StorageLimit { mib_per_hour: mib, wait } => {
                let seconds = wait.as_secs() + 1;
                let message =
                    format!("a player may store {mib} MiB an hour; there is room in {seconds} s");
                return try_later("STORAGE_LIMIT", message, wait);
            }
            Error::RulesOverloaded => {
                let message = "too many calls are waiting for this game's rules";
                return try_later(OVERLOADED, message, Duration::from_millis(100));
            }
            Error::Invalid(reason, message) => (reason, message),
            Error::Refused(refusal) => (refusal.reason(), refusal.to_string()),
            // These are history's words, so that a hidden match cannot be told from a missing one.
            Error::Hidden(id) => ("MATCH_NOT_FOUND", format!("no match has the id {id}")),
            Error::NoSuchVersion { asked, newest } => (
                "VERSION_NOT_FOUND",
                format!("there is no version {asked}; the match is at {newest}"),
            ),
            Error::FeedScopeRequired => {
                let message = "reading the whole log needs a token with the scope feed or host";
                ("SCOPE_REQUIRED", message.to_owned())
            }
            Error::CreationRestricted(instead) => {
                let message = format!("on this server only a host may create a match; {instead}");
                ("SCOPE_REQUIRED", message)
            }
            Error::RequestIdReused => {
                let message = "this request_id was used for another request; send a new one";
                ("REQUEST_ID_REUSED", message.to_owned())
            }
            Error::Contended(cause) => ("CONTENDED", format!("{cause}; send it again")),
            Error::ImportTooLarge(message) => ("IMPORT_TOO_LARGE", message),
            Error::OpenMatchLimit(limit) => {
                let message =
                    format!("a player may have created {limit} unfinished matches; finish one");
                ("OPEN_MATCH_LIMIT", message)
            }
            Error::RulesUnavailable(message) => ("RULES_UNAVAILABLE", message),
            Error::ClocksStopped(cause) => {
                let message =
                    format!("the clocks cannot be settled yet, because {cause}; repeat the call");
                ("CLOCKS_STOPPED", message)
            }
            Error::Fault(fault @ Fault::Unreadable { .. }) => {
                ("UNREADABLE_EVENT", fault.to_string())
            }
            Error::Fault(fault) => ("BROKEN_CONTRACT", fault.to_string()),
            Error::Internal(message) => ("BROKEN_CONTRACT", message),
        };
        failure(code, reason, message)
    }
}

/// The kinds of error that the gateway acts on, whether its own or another service's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The request is wrong in itself.
    Invalid,
    /// The match does not allow it now.
    NotAllowedNow,
    NotFound,
    /// Another write got in first.
    Conflict,
    /// A limit has been reached.
    Limit,
    Unavailable,
    TimedOut,
    Internal,
    Other,
}

impl Error {
    pub fn kind(&self) -> ErrorKind {
        match self.code() {
            Code::InvalidArgument => ErrorKind::Invalid,
            Code::FailedPrecondition => ErrorKind::NotAllowedNow,
            Code::NotFound => ErrorKind::NotFound,
            Code::Aborted => ErrorKind::Conflict,
            Code::ResourceExhausted => ErrorKind::Limit,
            Code::Unavailable => ErrorKind::Unavailable,
            Code::DeadlineExceeded => ErrorKind::TimedOut,
            Code::Internal => ErrorKind::Internal,
            _ => ErrorKind::Other,
        }
    }

    /// Whether teban was too busy for the call, as against a caller who is past their own limit.
    pub fn is_overload(&self) -> bool {
        match self {
            Self::Upstream(status) => reason_of(status).is_some_and(|reason| reason == OVERLOADED),
            _ => matches!(self, Self::RulesOverloaded | Self::Contended(_)),
        }
    }

    /// Whether the match is gone because it has expired.
    pub fn is_removed(&self) -> bool {
        matches!(self, Self::Upstream(status) if reason_of(status).is_some_and(|reason| reason == "MATCH_REMOVED"))
    }

    /// The match, if it is gone and was private.
    pub fn removed_private_match(&self) -> Option<MatchId> {
        let Self::Upstream(status) = self else { return None };
        MatchId::parse(status.get_details_error_info()?.metadata.get("private")?).ok()
    }

    /// The version of the event that history found missing or damaged, if that is the error.
    pub fn damaged_version(&self) -> Option<i32> {
        let Self::Upstream(status) = self else { return None };
        status.get_details_error_info()?.metadata.get("version")?.parse().ok()
    }

    /// The same error, with a sentence that says which of several matches it is about.
    pub fn in_match(self, id: MatchId) -> Self {
        let status = Status::from(self);
        let reason = reason_of(&status).unwrap_or_default();
        Self::Upstream(failure(status.code(), &reason, format!("match {id}: {}", status.message())))
    }

    /// The sentence that a client would get.
    pub fn message(&self) -> String {
        Status::from(self.clone()).message().to_owned()
    }

    fn code(&self) -> Code {
        match self {
            Self::Upstream(status) => status.code(),
            Self::Refused(refusal) => code_of_refusal(refusal),
            Self::Violation(violation) if is_failure(violation) => Code::Internal,
            Self::Violation(violation) if violation.malformed => Code::InvalidArgument,
            Self::Violation(_) | Self::Fault(Fault::Unreadable { .. }) => Code::FailedPrecondition,
            Self::Invalid(..) | Self::BadInput(..) => Code::InvalidArgument,
            Self::Hidden(_) => Code::NotFound,
            Self::NoSuchVersion { .. } => Code::OutOfRange,
            Self::FeedScopeRequired | Self::CreationRestricted(_) => Code::PermissionDenied,
            Self::RequestIdReused => Code::AlreadyExists,
            Self::Contended(_) => Code::Aborted,
            Self::ImportTooLarge(_)
            | Self::OpenMatchLimit(_)
            | Self::StorageLimit { .. }
            | Self::RulesOverloaded => Code::ResourceExhausted,
            Self::RulesUnavailable(_) | Self::ClocksStopped(_) => Code::Unavailable,
            Self::Fault(Fault::Rules(_)) | Self::Internal(_) => Code::Internal,
        }
    }
}

fn code_of_refusal(refusal: &Refusal) -> Code {
    match refusal {
        Refusal::InvalidMatchId
        | Refusal::InvalidPlayerId
        | Refusal::ReservedPlayerId
        | Refusal::ActionWithNul
        | Refusal::InvalidRequestId
        | Refusal::InvalidTime(_)
        | Refusal::InvalidLabel(_)
        | Refusal::SeatRequired
        | Refusal::NoSuchSeat { .. } => Code::InvalidArgument,
        Refusal::NotAPlayer { .. }
        | Refusal::NotYourSeat { .. }
        | Refusal::SeatIsSecret { .. }
        | Refusal::NotRevealed
        | Refusal::AssistanceNotAllowed
        | Refusal::HostOnly
        | Refusal::InvitationRequired => Code::PermissionDenied,
        Refusal::VersionMismatch { .. } | Refusal::TurnEnded { .. } => Code::Aborted,
        Refusal::MatchTooLong | Refusal::ActionTooLarge => Code::ResourceExhausted,
        // All the rest depend on the state of the match.
        _ => Code::FailedPrecondition,
    }
}

fn of_violation(code: Code, violation: Violation, line: Option<i32>) -> Status {
    let prefix = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    let locations = Some(violation.locations.join(",")).filter(|locations| !locations.is_empty());
    let metadata = [("locations", locations), ("line", line.map(|line| line.to_string()))];
    let metadata = metadata.into_iter().filter_map(|(key, value)| Some((key, value?)));
    failure_with(code, &violation.reason, prefix + &violation.message, metadata)
}
