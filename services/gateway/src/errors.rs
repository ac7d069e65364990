//! The one place where refusals become status codes.

use teban_proto::game::v1::Violation;
use teban_referee::{Fault, MatchId, Refusal};
use teban_runtime::{failure, failure_with};
use tonic::{Code, Status};

pub fn invalid(reason: &str, message: impl Into<String>) -> Status {
    failure(Code::InvalidArgument, reason, message)
}

pub fn refused(refusal: Refusal) -> Status {
    let (code, metadata) = match &refusal {
        Refusal::InvalidMatchId
        | Refusal::InvalidPlayerId
        | Refusal::ReservedPlayerId
        | Refusal::ActionWithNul
        | Refusal::InvalidRequestId
        | Refusal::InvalidTime(_)
        | Refusal::SeatRequired
        | Refusal::NoSuchSeat { .. } => (Code::InvalidArgument, None),
        Refusal::NotAPlayer { .. }
        | Refusal::NotYourSeat { .. }
        | Refusal::HostOnly
        | Refusal::InvitationRequired => (Code::PermissionDenied, None),
        Refusal::VersionMismatch { actual, .. } => {
            (Code::Aborted, Some(("version", actual.to_string())))
        }
        Refusal::MatchTooLong | Refusal::ActionTooLarge => (Code::ResourceExhausted, None),
        // All the rest are about the moment.
        _ => (Code::FailedPrecondition, None),
    };
    failure_with(code, refusal.reason(), refusal.to_string(), metadata)
}

pub fn violated(violation: Violation) -> Status {
    let code = match violation.malformed {
        _ if is_failure(&violation) => Code::Internal,
        true => Code::InvalidArgument,
        false => Code::FailedPrecondition,
    };
    violation_with(code, violation, None)
}

/// Whether the rules failed, rather than refused.
pub fn is_failure(violation: &Violation) -> bool {
    matches!(&*violation.reason, "RULES_FAILED" | "UNKNOWN_STATE")
}

/// A setup or a file is wrong in itself, whichever rule it breaks.
pub fn bad_input(mut violation: Violation, line: Option<i32>) -> Status {
    if let Some(line) = line {
        violation.message = format!("line {line}: {}", violation.message);
    }
    violation_with(Code::InvalidArgument, violation, line)
}

fn violation_with(code: Code, violation: Violation, line: Option<i32>) -> Status {
    let locations = Some(violation.locations.join(",")).filter(|locations| !locations.is_empty());
    let metadata = [("locations", locations), ("line", line.map(|line| line.to_string()))];
    let metadata = metadata.into_iter().filter_map(|(key, value)| Some((key, value?)));
    failure_with(code, &violation.reason, violation.message, metadata)
}

pub fn faulted(fault: Fault) -> Status {
    let (code, reason) = match fault {
        Fault::Unreadable { .. } => (Code::FailedPrecondition, "UNREADABLE_EVENT"),
        Fault::Rules(_) => (Code::Internal, "BROKEN_CONTRACT"),
    };
    failure(code, reason, fault.to_string())
}

pub fn miscounted_rulings() -> Status {
    faulted(Fault::Rules("a verdict must have a ruling for each step"))
}

/// In history's own words, so that a hidden match cannot be told from a missing one.
pub fn not_found(id: MatchId) -> Status {
    failure(Code::NotFound, "MATCH_NOT_FOUND", format!("no match has the id {id}"))
}

pub fn request_id_reused() -> Status {
    let message = "this request_id was used for another request; send a new one";
    failure(Code::AlreadyExists, "REQUEST_ID_REUSED", message)
}
