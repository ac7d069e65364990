//! Every way in which a call fails. The gateway passes these sentences on to users.

use teban_runtime::{failure, failure_with};
use tonic::{Code, Status};
use uuid::Uuid;

use crate::connect::ConnectError;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    InvalidMatchId,
    InvalidVersion(i32),
    InvalidFilter(String),
    InvalidPageSize(i32),
    InvalidPageToken,
    InvalidCursor,
    InvalidPoll(&'static str),
    InvalidPartition { index: i32, count: i32 },
    MatchNotFound(Uuid),
    VersionNotFound { asked: i32, newest: i32 },
    CursorFromAnotherLog,
    LogRewound,
    Unreadable { match_id: Uuid, version: i32, problem: String },
    Damaged { match_id: Uuid, version: i32, cause: prost::DecodeError },
    Gap { match_id: Uuid, version: i32 },
    MissingEvent { position: i64 },
    Unreachable(ConnectError),
    DatabaseTimedOut,
    AppendsFailing,
    Database(sqlx::Error),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error)
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        use Code::{FailedPrecondition, InvalidArgument, NotFound, OutOfRange};
        let (code, reason, message) = match error {
            Error::InvalidMatchId => (
                InvalidArgument,
                "INVALID_MATCH_ID",
                "a match id is a UUID, such as 3f2b8c1e-7a4d-4e9b-b5c6-0d1e2f3a4b5c".into(),
            ),
            Error::InvalidVersion(version) => {
                (InvalidArgument, "INVALID_VERSION", format!("the version {version} is negative"))
            }
            Error::InvalidFilter(problem) => (InvalidArgument, "INVALID_FILTER", problem),
            Error::InvalidPageSize(size) => {
                (InvalidArgument, "INVALID_PAGE_SIZE", format!("the page size {size} is negative"))
            }
            Error::InvalidPageToken => (
                InvalidArgument,
                "INVALID_PAGE_TOKEN",
                "the page token is not from a list with these filters".into(),
            ),
            Error::InvalidCursor => (
                InvalidArgument,
                "INVALID_CURSOR",
                "that is not a cursor; send one that this call gave, or none to read from the start"
                    .into(),
            ),
            Error::InvalidPoll(problem) => {
                (InvalidArgument, "INVALID_POLL", format!("the poll is refused: {problem}"))
            }
            Error::InvalidPartition { index, count } => (
                InvalidArgument,
                "INVALID_PARTITION",
                format!("there is no partition {index} of {count}; partitions count from 0"),
            ),
            Error::MatchNotFound(id) => {
                (NotFound, "MATCH_NOT_FOUND", format!("no match has the id {id}"))
            }
            Error::VersionNotFound { asked, newest } => (
                OutOfRange,
                "VERSION_NOT_FOUND",
                format!("the match has no version {asked}; its last is {newest}"),
            ),
            Error::CursorFromAnotherLog => (
                FailedPrecondition,
                "CURSOR_FROM_ANOTHER_LOG",
                "the cursor is from another log; read this one from the start".into(),
            ),
            Error::LogRewound => (
                FailedPrecondition,
                "LOG_REWOUND",
                "the log was restored to an earlier point, and no longer has events that you \
                 were given; read again from the start"
                    .into(),
            ),
            Error::Unreadable { match_id, version, problem } => (
                FailedPrecondition,
                "UNREADABLE_EVENT",
                format!("event {version} of match {match_id} cannot be read: {problem}"),
            ),
            Error::Damaged { match_id, version, cause } => {
                let message =
                    format!("event {version} of match {match_id} cannot be read: {cause}");
                let damaged = [("version", version.to_string())];
                return failure_with(FailedPrecondition, "UNREADABLE_EVENT", message, damaged);
            }
            Error::Gap { match_id, version } => {
                let message =
                    format!("event {version} of match {match_id} is missing from the log");
                let version = [("version", version.to_string())];
                return failure_with(FailedPrecondition, "MISSING_EVENT", message, version);
            }
            Error::MissingEvent { position } => (
                FailedPrecondition,
                "MISSING_EVENT",
                format!("the event at position {position} is missing from the log"),
            ),
            Error::Unreachable(cause) => return unavailable(&cause),
            Error::DatabaseTimedOut => return unavailable(&"it took too long"),
            Error::AppendsFailing => return unavailable(&"it has just refused an append"),
            Error::Database(error) if is_permanent(&error) => {
                tracing::error!(%error, "a query was refused");
                (Code::Internal, "DATABASE_ERROR", "the database refused a query".into())
            }
            Error::Database(error) => return unavailable(&error),
        };
        failure(code, reason, message)
    }
}

fn unavailable(cause: &dyn std::fmt::Display) -> Status {
    tracing::warn!("the database is unavailable: {cause}");
    let message = "the database is unavailable; repeat the call, a write with the same request id";
    failure(Code::Unavailable, "DATABASE_UNAVAILABLE", message)
}

/// Bad data (class 22), a broken constraint (23) and a value past a limit (54) would only fail again.
pub fn is_permanent(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Database(error) => (error.code())
            .is_some_and(|code| ["22", "23", "54"].iter().any(|class| code.starts_with(class))),
        other => matches!(other, sqlx::Error::ColumnDecode { .. } | sqlx::Error::Encode(_)),
    }
}
