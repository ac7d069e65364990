//! Search for teban that knows no game.
//!
//! A game joins in through [`Searchable`]. Its inner loops are written against [`Node`], which
//! allocates nothing and handles no text.
//!
//! This crate is not stable: it serves teban's own games, and any release may change it. Only
//! what `teban-rules` exports again is kept.

mod alpha_beta;
mod analysis;
mod cpu;
mod generic;
mod mcts;
mod model;
mod perft;
mod playout;

pub use alpha_beta::{AlphaBeta, Duel, Handicap, SCORE_SCALE, Verdict};
pub use analysis::{
    Analysis, Candidate, MAX_LEVEL, Mate, MateProgress, MatingLine, SearchLimits, bot_level,
};
pub use cpu::Cpu;
pub use fastrand::Rng;
pub use generic::choose_by_search;
pub use mcts::{Estimate, Guided, MonteCarlo};
pub use model::{Activations, Features, Learnable, Model, ModelShape, Row, WIDTH};
pub use perft::{Node, divide, perft};
pub use playout::{MAX_SEATS, Playout, Tally};
use teban_game::{Game, Line, Picture, Seat, Setup, State, Violation};

/// A game that can be searched.
pub trait Searchable: Game {
    /// Prepares to search from the end of a line.
    fn search(&self, line: &Line) -> Result<Box<dyn Search>, Violation>;

    /// The number of levels that [`Search::choose`] has.
    fn bot_levels(&self) -> u8;

    /// Whether its positions answer [`Search::mate`].
    fn has_mates(&self) -> bool {
        false
    }
}

/// A game with secrets that chooses its bots' actions. It is never given a line, which would hold
/// every hand.
pub trait Policy: Game {
    /// The action of a bot at a level from 1 to 5, given only its own seat's picture.
    fn choose(&self, seat: Seat, picture: &Picture, level: u8, rng: &mut Rng) -> Option<String>;
}

/// A game with secrets that can guess them, so that its bots can search.
pub trait Sampler: Game {
    /// One of the states in which `seat` would see this picture, picked at random.
    ///
    /// # Errors
    ///
    /// If the picture cannot be read. The bot then plays at random.
    fn sample(
        &self,
        setup: &Setup,
        seat: Seat,
        picture: &Picture,
        rng: &mut Rng,
    ) -> Result<Box<dyn State>, Violation>;
}

/// A position ready to be searched, with its game's types hidden.
pub trait Search: Send + Sync {
    /// For each legal move in canonical text, the number of sequences of `depth` moves that
    /// begin with it. See [`divide`].
    fn divide(&self, depth: u32) -> Vec<(String, u64)>;

    /// Plays uniformly random moves to the end of the game.
    fn playout(&self, rng: &mut Rng) -> Playout;

    /// The best `lines` actions of the seat to move. `progress` receives interim results, at most a
    /// few times for each doubling of the nodes.
    fn analyze(
        &self,
        limits: SearchLimits,
        lines: usize,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis;

    /// A bot's action at a level from 1 to [`Searchable::bot_levels`], which sets its own budget
    /// within `limits`. It is `None` only if the game is over, however soon the search is stopped.
    fn choose(&self, level: u8, limits: SearchLimits) -> Option<String>;

    /// Looks for a mate by the seat to move; `None` if the game has no mates. `progress` hears
    /// of each shorter mate at once, and its last call has the final count of nodes.
    fn mate(
        &self,
        _limits: SearchLimits,
        _progress: &mut dyn FnMut(&MateProgress),
    ) -> Option<Mate> {
        None
    }
}
