use teban_game::Violation;

/// Text that is not the square or move that it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{quoted} is not {expected}")]
pub struct ParseError {
    quoted: String,
    expected: &'static str,
}

impl ParseError {
    pub(crate) fn new(text: &str, expected: &'static str) -> Self {
        Self { quoted: Violation::quote(text), expected }
    }
}
