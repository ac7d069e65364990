use std::time::Duration;

/// All that an engine is told when it is to move. Positions are in their game's text form.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    /// The position before the moves.
    pub start: String,
    /// The moves that count, oldest first.
    pub moves: Vec<Move>,
    /// The position after them.
    pub position: String,
    /// The time that is left. GTP has no way to tell it.
    pub clock: Clock,
    /// How far a USI engine may search.
    pub limits: Limits,
    /// After this, the engine counts as hung.
    pub limit: Duration,
}

/// A move that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The Blokus colour, from 1. Shogi ignores it.
    pub colour: u8,
    /// Its canonical text.
    pub text: String,
}

/// The clocks of a game for two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// Black's and white's main time.
    pub main: [Duration; 2],
    /// What is added after a move.
    pub increment: Duration,
    /// What this move may take beyond the main time.
    pub byoyomi: Duration,
}

/// Limits on the search for one move, beside the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The most nodes.
    pub nodes: Option<u64>,
    /// The greatest depth, in plies.
    pub depth: Option<u32>,
}

impl Limits {
    /// The limits in USI's words, such as `nodes 1000`.
    pub fn words(self) -> impl Iterator<Item = String> {
        let nodes = self.nodes.map(|nodes| format!("nodes {nodes}"));
        nodes.into_iter().chain(self.depth.map(|depth| format!("depth {depth}")))
    }
}

/// What an engine does with its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// An action that nobody has judged yet: a move, or shogi's `win`.
    Play(String),
    /// It gives up.
    Resign,
}

/// How a game ended for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It won alone.
    Win,
    /// Nobody won, or the win is shared.
    Draw,
    /// Only others won.
    Loss,
}

impl Turn {
    /// The side or colour to move. In both games' texts, it is the second word.
    pub fn mover(&self) -> &str {
        self.position.split_whitespace().nth(1).unwrap_or_default()
    }
}
