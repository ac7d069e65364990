use std::time::Duration;

/// What an engine did wrong. Its process cannot be used afterwards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The program or its options are wrong, so a fresh process would do no better.
    #[error("{0}")]
    Unusable(String),
    /// It exited or closed a pipe. The text has its status and its last line on standard error.
    #[error("it ended: {0}")]
    Crashed(String),
    /// It gave no answer in this time.
    #[error("it gave no answer in {:.1} s", .0.as_secs_f64())]
    Hung(Duration),
    /// It wrote too long a line, or too much for one answer.
    #[error("it wrote too much without answering")]
    Flooded,
    /// It refused a command, or its answer made no sense.
    #[error("{0}")]
    Protocol(String),
    /// It passed, or played a move that the rules refuse.
    #[error("{0}")]
    Illegal(String),
}

impl Fault {
    /// A stable name.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Unusable(_) => "ENGINE_UNUSABLE",
            Self::Crashed(_) => "ENGINE_CRASHED",
            Self::Hung(_) => "ENGINE_HUNG",
            Self::Flooded => "ENGINE_FLOODED",
            Self::Protocol(_) => "ENGINE_PROTOCOL",
            Self::Illegal(_) => "ILLEGAL_MOVE",
        }
    }
}

/// Shortens an engine's text to a length that suits a name, a move or a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.trim().chars().take(200).collect()
}
