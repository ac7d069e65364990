//! Every way in which a call fails. The gateway passes these sentences on to users.

use teban_runtime::{failure, failure_with};
use tonic::{Code, Status};
use uuid::Uuid;

use crate::connect::ConnectError;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a match id is a UUID, such as 3f2b8c1e-7a4d-4e9b-b5c6-0d1e2f3a4b5c")]
    InvalidMatchId,
    #[error("the version {0} is negative")]
    InvalidVersion(i32),
    #[error("{0}")]
    InvalidFilter(String),
    #[error("the page size {0} is negative")]
    InvalidPageSize(i32),
    #[error("the page token is not from a list with these filters")]
    InvalidPageToken,
    #[error("that is not a cursor; send one that this call gave, or none to read from the start")]
    InvalidCursor,
    #[error("the poll is refused: {0}")]
    InvalidPoll(&'static str),
    #[error("there is no partition {index} of {count}; partitions count from 0")]
    InvalidPartition { index: i32, count: i32 },
    #[error("no match has the id {0}")]
    MatchNotFound(Uuid),
    #[error("the match {match_id} has been removed for its age")]
    MatchRemoved { match_id: Uuid, is_private: bool },
    #[error("{0}")]
    InvalidPlayerId(teban_referee::Refusal),
    #[error("that is not a pseudonym of this player; send the one from their receipt, or none")]
    InvalidPseudonym,
    #[error("the match has no version {asked}; its last is {newest}")]
    VersionNotFound { asked: i32, newest: i32 },
    #[error("the cursor is from another log; read this one from the start")]
    CursorFromAnotherLog,
    #[error(
        "the log was restored to an earlier point, and no longer has events that you were given; \
         read again from the start"
    )]
    LogRewound,
    #[error("event {version} of match {match_id} cannot be read: {problem}")]
    Unreadable { match_id: Uuid, version: i32, problem: String },
    #[error("event {version} of match {match_id} cannot be read: {cause}")]
    Damaged { match_id: Uuid, version: i32, cause: prost::DecodeError },
    #[error("event {version} of match {match_id} is missing from the log")]
    Gap { match_id: Uuid, version: i32 },
    #[error("the event at position {position} is missing from the log")]
    MissingEvent { position: i64 },
    // The messages of the rest are only logged.
    #[error("{0}")]
    Unreachable(ConnectError),
    #[error("it took too long")]
    DatabaseTimedOut,
    #[error("it has just refused an append")]
    AppendsFailing,
    #[error("{0}")]
    Database(#[from] sqlx::Error),
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        use Code::{FailedPrecondition, InvalidArgument, NotFound, OutOfRange};
        use Error::*;
        let (code, reason) = match &error {
            InvalidMatchId => (InvalidArgument, "INVALID_MATCH_ID"),
            InvalidVersion(_) => (InvalidArgument, "INVALID_VERSION"),
            InvalidFilter(_) => (InvalidArgument, "INVALID_FILTER"),
            InvalidPageSize(_) => (InvalidArgument, "INVALID_PAGE_SIZE"),
            InvalidPageToken => (InvalidArgument, "INVALID_PAGE_TOKEN"),
            InvalidCursor => (InvalidArgument, "INVALID_CURSOR"),
            InvalidPoll(_) => (InvalidArgument, "INVALID_POLL"),
            InvalidPartition { .. } => (InvalidArgument, "INVALID_PARTITION"),
            InvalidPlayerId(_) => (InvalidArgument, "INVALID_PLAYER_ID"),
            InvalidPseudonym => (InvalidArgument, "INVALID_PSEUDONYM"),
            MatchNotFound(_) => (NotFound, "MATCH_NOT_FOUND"),
            MatchRemoved { .. } => (NotFound, "MATCH_REMOVED"),
            VersionNotFound { .. } => (OutOfRange, "VERSION_NOT_FOUND"),
            CursorFromAnotherLog => (FailedPrecondition, "CURSOR_FROM_ANOTHER_LOG"),
            LogRewound => (FailedPrecondition, "LOG_REWOUND"),
            Unreadable { .. } | Damaged { .. } => (FailedPrecondition, "UNREADABLE_EVENT"),
            Gap { .. } | MissingEvent { .. } => (FailedPrecondition, "MISSING_EVENT"),
            Database(error) if is_permanent(error) => {
                tracing::error!(%error, "a query was refused");
                return failure(Code::Internal, "DATABASE_ERROR", "the database refused a query");
            }
            Unreachable(_) | DatabaseTimedOut | AppendsFailing | Database(_) => {
                return unavailable(&error);
            }
        };
        let metadata = match error {
            Damaged { version, .. } | Gap { version, .. } => Some(("version", version.to_string())),
            MatchRemoved { match_id, is_private: true } => Some(("private", match_id.to_string())),
            _ => None,
        };
        failure_with(code, reason, error.to_string(), metadata)
    }
}

fn unavailable(cause: &Error) -> Status {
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
