use std::io;
use std::iter::successors;

use crate::Location;

/// Why a job stopped. What it had saved is consistent, so it can be run again.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The gateway refused a call, or did not answer.
    #[error(transparent)]
    Server(#[from] teban_client::Error),
    /// An event is from a newer release, or does not fit its match.
    #[error(transparent)]
    Event(#[from] teban_referee::Fault),
    /// The feed has something that `forward` can neither read nor skip.
    #[error("the feed has an event or a notice that only a newer teban can forward")]
    TooNew,
    /// The gateway's feed lacks what the job needs.
    #[error("the gateway is older than this teban, and gives no feed positions; upgrade it first")]
    OldGateway,
    /// A path or a URL names no place that a job can use.
    #[error("{0}")]
    Location(String),
    /// A file or an object cannot be read or written.
    #[error("{location}: {}", with_root_cause(cause))]
    File {
        /// Its path or URL.
        location: String,
        /// What the system or the store said.
        cause: io::Error,
    },
    /// A checkpoint is damaged, in use, or another job's.
    #[error("{location}: {problem}")]
    Checkpoint {
        /// Its path or URL.
        location: String,
        /// What is wrong with it.
        problem: String,
    },
    /// A folder is no export, or does not hold all that its checkpoints cover.
    #[error("{location}: {problem}")]
    Export {
        /// Its path or URL.
        location: String,
        /// What is wrong with it.
        problem: String,
    },
    /// Ratings cannot go on until an erasure has finished.
    #[error(
        "the erasure that makes {pseudonym} has not finished, so that player cannot be rated yet; \
        let it finish, or run `teban player erase` again if it was stopped, then repeat this job"
    )]
    ErasureUnderWay {
        /// What the erasure puts in the place of the id.
        pseudonym: String,
    },
    /// A webhook's URL or secret cannot be used.
    #[error("{0}")]
    Webhook(String),
    /// A webhook's receiver wants no more messages.
    #[error("{origin} answered 410 Gone, so it wants no more messages; {id} was not delivered")]
    Gone {
        /// The receiver's scheme, host and port.
        origin: String,
        /// The message's `webhook-id`.
        id: String,
    },
}

impl Error {
    /// The stable name that the command line gives.
    pub fn reason(&self) -> &str {
        match self {
            Self::Server(error) => &error.reason,
            Self::Event(_) | Self::TooNew => "UNREADABLE_EVENT",
            Self::OldGateway => "GATEWAY_TOO_OLD",
            Self::Location(_) => "INVALID_LOCATION",
            Self::File { .. } => "IO_ERROR",
            Self::Checkpoint { .. } => "INVALID_CHECKPOINT",
            Self::Export { .. } => "INVALID_EXPORT",
            Self::ErasureUnderWay { .. } => "ERASURE_UNDER_WAY",
            Self::Webhook(_) => "INVALID_WEBHOOK",
            Self::Gone { .. } => "WEBHOOK_GONE",
        }
    }

    /// For `map_err`.
    pub(crate) fn at(location: &Location) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { location: location.to_string(), cause }
    }

    pub(crate) fn checkpoint(location: &Location, problem: impl Into<String>) -> Self {
        Self::Checkpoint { location: location.to_string(), problem: problem.into() }
    }
}

/// An HTTP client's own message leaves out the cause, such as a refused connection.
pub(crate) fn with_root_cause(error: &dyn std::error::Error) -> String {
    let message = error.to_string();
    match successors(error.source(), |&cause| cause.source()).last().map(ToString::to_string) {
        Some(cause) if !message.contains(&cause) => format!("{message}: {cause}"),
        _ => message,
    }
}
