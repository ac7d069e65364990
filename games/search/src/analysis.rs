//! What a search is given, and what it finds.

use teban_game::Violation;

/// The strongest level of bot, in a game that has no levels of its own. Level 1 is for beginners.
pub const MAX_LEVEL: u8 = 5;

/// Checks the level in a request, for a game with so many levels.
pub fn bot_level(level: i32, levels: u8) -> Result<u8, Violation> {
    u8::try_from(level).ok().filter(|level| (1..=levels).contains(level)).ok_or_else(|| {
        let message = format!("a bot's level is from 1 to {levels}, not {level}");
        Violation::malformed("INVALID_BOT_LEVEL", message)
    })
}

/// The limits of one search. A search runs on the calling thread and reads no clock, so it is
/// repeatable unless `stop` ends it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct SearchLimits<'a> {
    /// The seed of all its random choices.
    pub seed: u64,
    /// The node limit: positions for alpha-beta, simulations for a Monte Carlo search.
    pub nodes: u64,
    /// Polled about once a millisecond. The search ends when it returns true.
    pub stop: &'a dyn Fn() -> bool,
}

impl<'a> SearchLimits<'a> {
    /// A search of at most `nodes` nodes.
    pub fn new(seed: u64, nodes: u64) -> Self {
        Self { seed, nodes, stop: &|| false }
    }

    /// The same, ended early by `stop`.
    pub fn until(self, stop: &'a dyn Fn() -> bool) -> Self {
        Self { stop, ..self }
    }
}

/// The best actions of a position.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The actions, the best first. There is one at least, unless the game is over.
    pub candidates: Vec<Candidate>,
    /// The nodes searched.
    pub nodes: u64,
    /// The plies that alpha-beta has finished, or the deepest that a tree has grown.
    pub depth: u32,
}

/// An action, and what it is worth to the seat that takes it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The expected result, from 0 (a loss, or last place) to 1 (a win).
    pub value: f64,
    /// The evaluation in the game's own unit, if it has one: hundredths of a pawn in shogi.
    pub score: Option<i32>,
    /// The plies to a forced end, if one is found: positive for a win, negative for a loss.
    pub ends_in: Option<i32>,
    /// Whether that end is checkmate, in which case the line goes all the way to it.
    pub is_mate: bool,
    /// The main line in canonical text, which begins with the action.
    pub line: Vec<String>,
}

/// The answer to a mating problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mate {
    /// There is a mate by checks.
    Found(MatingLine),
    /// There is no mate by checks, of any length.
    Impossible,
    /// The search ended before it knew which.
    BudgetSpent,
}

/// A mate by checks, which is proved against every defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatingLine {
    /// The moves in canonical text, up to checkmate. No defence lasts longer.
    pub line: Vec<String>,
    /// The length without futile interpositions, as composers count it.
    pub composer_plies: u32,
    /// Whether the line is proved to be the shortest mate, against the longest defence.
    pub is_shortest: bool,
}

/// How far a mate search has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MateProgress {
    /// The nodes searched.
    pub nodes: u64,
    /// There is no mate of this many plies or fewer.
    pub ruled_out: u32,
    /// The shortest mate so far.
    pub found: Option<MatingLine>,
}
