use crate::{Detail, Seat};

/// How a game stands.
///
/// Verification compares a replay with the log. So the position's text, an action's effects, the
/// final scores and the outcome's reason must not change between releases.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The position's canonical text. The log keeps a digest of it.
    pub position: String,
    /// The seats that may act; empty exactly when there is an outcome.
    pub seats_to_move: Vec<Seat>,
    /// A score for each seat.
    pub scores: Vec<f64>,
    /// How the game ended, once it has.
    pub outcome: Option<Outcome>,
}

impl Standing {
    /// A position's text, who may act in it, the scores, and the outcome if there is one.
    pub fn new(
        position: impl Into<String>,
        seats_to_move: Vec<Seat>,
        scores: Vec<f64>,
        outcome: Option<Outcome>,
    ) -> Self {
        Self { position: position.into(), seats_to_move, scores, outcome }
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// A stable name in upper snake case, such as `CHECKMATE`.
    pub reason: String,
    /// The seats that won or share the win; none in a draw.
    pub winners: Vec<Seat>,
}

impl Outcome {
    /// An outcome with the given winners.
    pub fn new(reason: &str, winners: impl IntoIterator<Item = Seat>) -> Self {
        Self { reason: reason.to_owned(), winners: winners.into_iter().collect() }
    }
}

/// A position as one viewer sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The position's text, less whatever is hidden from this viewer.
    pub text: String,
    /// A plain-text drawing, for a monospaced font.
    pub diagram: String,
    /// What a front end needs to draw the position.
    pub detail: Detail,
}

impl Picture {
    /// A position as text, as a drawing, and as detail.
    pub fn new(text: impl Into<String>, diagram: impl Into<String>, detail: Detail) -> Self {
        Self { text: text.into(), diagram: diagram.into(), detail }
    }
}
