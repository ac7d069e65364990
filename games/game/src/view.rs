use crate::{Detail, Seat, Section, Violation};

/// How a game stands. It has exactly one of seats to move, a request for chance, and an outcome.
///
/// Verification compares a replay with the log. So the position's text, an action's effects, the
/// final scores and the outcome's reason must not change between releases.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The position's canonical text, with all its secrets. The log keeps a digest of it.
    pub position: String,
    /// The seats that may act.
    pub seats_to_move: Vec<Seat>,
    /// A score for each seat.
    pub scores: Vec<f64>,
    /// How the game ended, once it has.
    pub outcome: Option<Outcome>,
    /// The bounds of the numbers to draw next.
    pub chance: Vec<u32>,
}

impl Standing {
    /// A position's text, who may act in it, the scores, and the outcome if there is one.
    pub fn new(
        position: impl Into<String>,
        seats_to_move: Vec<Seat>,
        scores: Vec<f64>,
        outcome: Option<Outcome>,
    ) -> Self {
        Self { position: position.into(), seats_to_move, scores, outcome, chance: Vec::new() }
    }

    /// A position that needs a uniform integer below each bound. teban draws them, and passes them
    /// to [`State::apply_chance`](crate::State::apply_chance).
    ///
    /// ```
    /// use teban_game::Standing;
    ///
    /// let two_dice = Standing::awaiting_chance("start", vec![6, 6], Vec::new());
    /// let shuffle = Standing::awaiting_chance("start", (2..=52).rev().collect(), Vec::new());
    /// assert!(two_dice.seats_to_move.is_empty() && shuffle.chance.len() == 51);
    /// ```
    pub fn awaiting_chance(
        position: impl Into<String>,
        bounds: Vec<u32>,
        scores: Vec<f64>,
    ) -> Self {
        Self { chance: bounds, ..Self::new(position, Vec::new(), scores, None) }
    }

    /// Checks that these are values of the draw that is due. teban does so before `apply_chance`.
    ///
    /// # Errors
    ///
    /// `INVALID_CHANCE`, unless a draw is due and there is one value below each of its bounds.
    pub fn check_draw(&self, values: &[u32]) -> Result<(), Violation> {
        let bounds = &self.chance;
        let fits = values.len() == bounds.len()
            && values.iter().zip(bounds).all(|(value, bound)| value < bound);
        match (bounds.is_empty(), fits) {
            (true, _) => Err(Violation::new("INVALID_CHANCE", "no draw is due")),
            (_, false) => Err(Violation::new(
                "INVALID_CHANCE",
                format!("this draw needs a value below each of {bounds:?}"),
            )),
            _ => Ok(()),
        }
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
    /// The position as data that any front end can draw. It is empty if the game has no board.
    pub board: Vec<Section>,
}

impl Picture {
    /// A position as text, as a drawing, and as detail.
    pub fn new(text: impl Into<String>, diagram: impl Into<String>, detail: Detail) -> Self {
        Self { text: text.into(), diagram: diagram.into(), detail, board: Vec::new() }
    }

    /// Adds a board. If the diagram is empty, the gateway draws one from it.
    #[must_use]
    pub fn with_board(self, sections: impl IntoIterator<Item = Section>) -> Self {
        Self { board: sections.into_iter().collect(), ..self }
    }
}
