//! A position and as much of its past as the rules need.

use std::collections::HashMap;

use crate::history::{self, PositionKey};
use crate::{Color, DeclarationRule, Ending, IllegalMove, Kind, Move, Outcome, Position};

/// The rules that vary between tournaments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// What a declaration needs.
    pub declaration: DeclarationRule,
    /// The points added to white's declaration. `None` takes them from the start position: those
    /// of the missing pieces, if they are exactly a handicap's.
    pub handicap_credit: Option<u32>,
    /// The game is drawn after this many moves, counting each side's.
    pub max_moves: Option<u32>,
    /// The fourth occurrence of a position ends the game.
    pub repetition: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            declaration: DeclarationRule::default(),
            handicap_credit: None,
            max_moves: None,
            repetition: true,
        }
    }
}

/// A game: a position, and the history that repetition and the move limit depend on.
///
/// ```
/// use teban_shogi::{Ending, Game, Outcome, Position};
///
/// let mut game = Game::new(Position::even());
/// for text in ["5i5h", "5a5b", "5h5i", "5b5a"].repeat(3) {
///     game.perform(text.parse()?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome { ending: Ending::Repetition, winner: None }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) position: Position,
    /// With the handicap credit filled in.
    pub(crate) rules: Rules,
    /// Each position so far, the start and the current one included.
    pub(crate) history: Vec<PositionKey>,
    pub(crate) last_move: Option<Move>,
    pub(crate) outcome: Option<Outcome>,
}

impl Game {
    /// A game under the default rules.
    pub fn new(start: Position) -> Self {
        Self::with_rules(start, Rules::default())
    }

    /// A game under the given rules. It is over at once if the side to move has no move.
    ///
    /// ```
    /// use teban_shogi::{Ending, Game, Position, Rules};
    ///
    /// let mut rules = Rules::default();
    /// rules.max_moves = Some(1);
    /// let mut game = Game::with_rules(Position::even(), rules);
    /// game.perform("7g7f".parse()?)?;
    /// assert_eq!(game.outcome().unwrap().ending, Ending::MoveLimit);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_rules(start: Position, mut rules: Rules) -> Self {
        rules.handicap_credit.get_or_insert_with(|| start.handicap_credit());
        let mut game =
            Self { position: start, rules, history: Vec::new(), last_move: None, outcome: None };
        game.record_position();
        game
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The move that led to it.
    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Every legal move; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome.is_some() { Vec::new() } else { self.position.legal_moves() }
    }

    /// Judges a move.
    ///
    /// # Errors
    ///
    /// [`IllegalMove::GameOver`], or an error of [`Position::validate`].
    pub fn validate(&self, chosen: Move) -> Result<(), IllegalMove> {
        self.require_unfinished()?;
        self.position.validate(chosen)
    }

    /// Makes a move if it is legal, and gives the kind of the piece captured, as it stood.
    ///
    /// # Errors
    ///
    /// Those of [`validate`](Self::validate). The game is then unchanged.
    pub fn perform(&mut self, chosen: Move) -> Result<Option<Kind>, IllegalMove> {
        self.validate(chosen)?;
        Ok(self.perform_unchecked(chosen))
    }

    /// What would come of a declaration by the side to move.
    pub fn declaration(&self) -> Outcome {
        let mover = self.position.side_to_move();
        let ending =
            self.rules.declaration.judge(&self.position, self.rules.handicap_credit.unwrap_or(0));
        let winner = match ending {
            Ending::DeclarationWin => Some(mover),
            Ending::DeclarationFailed => Some(!mover),
            _ => None,
        };
        Outcome { ending, winner }
    }

    /// The side to move declares an entering king. That ends the game, even if it falls short.
    ///
    /// ```
    /// use teban_shogi::{Ending, Game};
    ///
    /// let mut game = Game::new("RRBBKGGSS/PP7/9/9/9/9/9/9/4k4 b 2P 1".parse()?);
    /// assert_eq!(game.position().declaration_points(), Some(28));
    /// assert_eq!(game.declare()?.ending, Ending::DeclarationWin);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only [`IllegalMove::GameOver`].
    pub fn declare(&mut self) -> Result<Outcome, IllegalMove> {
        self.require_unfinished()?;
        Ok(*self.outcome.insert(self.declaration()))
    }

    /// A side resigns or runs out of time.
    ///
    /// # Errors
    ///
    /// Only [`IllegalMove::GameOver`].
    pub fn withdraw(&mut self, color: Color) -> Result<Outcome, IllegalMove> {
        self.require_unfinished()?;
        Ok(*self.outcome.insert(Outcome { ending: Ending::Withdrawal, winner: Some(!color) }))
    }

    pub(crate) fn perform_unchecked(&mut self, chosen: Move) -> Option<Kind> {
        let captured = self.position.perform_unchecked(chosen);
        self.last_move = Some(chosen);
        self.record_position();
        captured
    }

    /// Makes moves that are each known to be legal, until the game ends, and counts them.
    pub(crate) fn perform_legal(&mut self, moves: &mut impl Iterator<Item = Move>) -> usize {
        let mut count = 0;
        // The counts avoid a search of the whole history at each move.
        let mut occurrences = HashMap::with_capacity(moves.size_hint().1.unwrap_or(0));
        self.history.iter().for_each(|key| *occurrences.entry(key.0).or_insert(0) += 1);
        while self.outcome.is_none()
            && let Some(chosen) = moves.next()
        {
            self.position.perform_unchecked(chosen);
            let now = PositionKey::of(&self.position);
            self.history.push(now);
            let times = occurrences.entry(now.0).and_modify(|times| *times += 1).or_insert(1);
            let repetition = if *times >= 4 { self.repetition() } else { None };
            self.outcome = repetition.or_else(|| self.move_limit());
            (self.last_move, count) = (Some(chosen), count + 1);
        }
        // Only the last position can be mate, since a legal move followed each of the others.
        self.outcome = self.no_move(PositionKey::of(&self.position)).or(self.outcome);
        count
    }

    pub(crate) fn require_unfinished(&self) -> Result<(), IllegalMove> {
        if self.outcome.is_some() { Err(IllegalMove::GameOver) } else { Ok(()) }
    }

    fn record_position(&mut self) {
        let now = PositionKey::of(&self.position);
        self.history.push(now);
        self.outcome =
            self.no_move(now).or_else(|| self.repetition()).or_else(|| self.move_limit());
    }

    fn no_move(&self, now: PositionKey) -> Option<Outcome> {
        let ending = if now.is_check() { Ending::Checkmate } else { Ending::NoLegalMove };
        let winner = Some(!self.position.side_to_move());
        (!self.position.has_legal_move()).then_some(Outcome { ending, winner })
    }

    fn repetition(&self) -> Option<Outcome> {
        if !self.rules.repetition {
            return None;
        }
        let plies = history::recurrences(&self.history).nth(2)?;
        Some(history::judge_cycle(&self.history, plies, self.position.side_to_move()))
    }

    fn move_limit(&self) -> Option<Outcome> {
        let reached = self.history.len() > self.rules.max_moves? as usize;
        reached.then_some(Outcome { ending: Ending::MoveLimit, winner: None })
    }
}
