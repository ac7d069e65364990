use std::collections::BTreeMap;
use std::error::Error as _;
use std::iter::successors;
use std::time::Duration;

use teban_proto::ERROR_DOMAIN;
use tonic::{Code, Status};
use tonic_types::StatusExt;

const UNREACHABLE: &str = "UNREACHABLE";
const NO_ANSWER: &str = "NO_ANSWER";

/// Why a call failed. Match on [`reason`](Self::reason), which is stable, not on the message.
///
/// ```no_run
/// # use teban_client::{Client, proto::gateway::v1::SubmitActionRequest};
/// # async fn example(client: Client, request: SubmitActionRequest) {
/// match client.submit_action(request).await {
///     Ok(stored) => println!("version {}", stored.version),
///     Err(error) if error.reason == "EDGE_CONTACT" => println!("try another placement"),
///     Err(error) if error.is_transient() => println!("it may have been stored: {error}"),
///     Err(error) => println!("refused: {error}"),
/// }
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} ({reason})")]
#[non_exhaustive]
pub struct Error {
    /// The gRPC status code.
    pub code: Code,
    /// A stable name, such as `EDGE_CONTACT`.
    ///
    /// Most reasons come from the gateway. The client adds `INVALID_URL`, `INVALID_CA`,
    /// `TOKEN_INVALID`, `UNREACHABLE` (no connection), `NO_ANSWER` (the call broke or timed out)
    /// and `UNEXPECTED_ANSWER` (the server is not a gateway).
    pub reason: String,
    /// A sentence that names the cause.
    pub message: String,
    /// The variable parts of the message, such as the `line` of a file.
    pub metadata: BTreeMap<String, String>,
    /// How long to wait before trying again, if the call met a temporary limit.
    pub retry_after: Option<Duration>,
}

impl Error {
    pub(crate) fn new(code: Code, reason: &str, message: String) -> Self {
        Self {
            code,
            reason: reason.to_owned(),
            message,
            metadata: BTreeMap::new(),
            retry_after: None,
        }
    }

    pub(crate) fn from_status(status: &Status, url: &str) -> Self {
        let code = status.code();
        if let Some(info) =
            status.get_details_error_info().filter(|info| info.domain == ERROR_DOMAIN)
        {
            let metadata = info.metadata.into_iter().collect();
            let retry_after = status.get_details_retry_info().and_then(|retry| retry.retry_delay);
            let message = status.message().into();
            return Self { code, reason: info.reason, message, metadata, retry_after };
        }
        let causes = || successors(status.source(), |&cause| cause.source());
        let cause = causes().last().map_or_else(|| status.message().into(), ToString::to_string);
        if causes().any(|cause| cause.is::<tonic::ConnectError>()) {
            let message = format!("cannot connect to {url}: {cause}; is teban running there?");
            return Self::new(Code::Unavailable, UNREACHABLE, message);
        }
        match code {
            // A broken connection shows as any of these codes, depending on when it broke.
            Code::Unavailable | Code::Unknown | Code::Internal | Code::Cancelled => {
                Self::no_answer(Code::Unavailable, url, &cause)
            }
            Code::DeadlineExceeded => Self::no_answer(code, url, &cause),
            _ => {
                let message = format!("{url} does not answer as a teban gateway: {code}. {cause}");
                Self::new(code, "UNEXPECTED_ANSWER", message.trim_end().to_owned())
            }
        }
    }

    pub(crate) fn no_answer(code: Code, url: &str, cause: &str) -> Self {
        Self::new(code, NO_ANSWER, format!("no gateway answered at {url}: {cause}"))
    }

    /// Whether the same request might succeed later. If it is a write, it may have been stored.
    pub fn is_transient(&self) -> bool {
        matches!(self.code, Code::Unavailable | Code::DeadlineExceeded)
            || self.retry_after.is_some()
    }

    pub(crate) fn is_unreachable(&self) -> bool {
        self.reason == UNREACHABLE
    }

    pub(crate) fn is_an_answer(&self) -> bool {
        self.reason != UNREACHABLE && self.reason != NO_ANSWER
    }
}
