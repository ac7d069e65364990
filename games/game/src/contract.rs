use crate::{
    Attempt, Detail, Disclosure, Export, GameInfo, LegalAction, Line, Picture, Query, RecordError,
    RecordFile, RecordTree, Seat, Setup, Standing, Step, Violation, Written,
};

/// A game's rule book. No method may panic, whatever it is given.
///
/// The [crate documentation](crate) implements it for a small game.
pub trait Game: Send + Sync {
    /// Names the game, its variants and what it can do.
    fn info(&self) -> GameInfo;

    /// Checks a user's setup and fills in every default, so that the result replays the same
    /// for ever. Resolving a resolved setup changes nothing.
    ///
    /// # Errors
    ///
    /// If the game lacks the variant or an option, or the start position is invalid.
    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation>;

    /// The state before the first step of a resolved setup.
    ///
    /// # Errors
    ///
    /// If the setup is not one that [`resolve`](Self::resolve) returns.
    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation>;

    /// Reads what [`State::encode`] wrote. If it returns `None`, the caller sends the whole line
    /// instead.
    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>>;

    /// Reads and judges every game in a record file; `None` if the file is not this game's kind.
    ///
    /// # Errors
    ///
    /// If the file is this game's kind, but is malformed, too large or has an illegal move.
    fn read_records(&self, _file: &[u8]) -> Option<Result<RecordFile, RecordError>> {
        None
    }

    /// The headers, comments and variations of a [`Record::source`](crate::Record::source), if the
    /// game's records have any. Its main line has the actions of that record's line.
    fn read_tree(&self, _source: &str) -> Option<RecordTree> {
        None
    }

    /// Writes a match in one of [`GameInfo::record_formats`].
    ///
    /// # Errors
    ///
    /// `UNKNOWN_FORMAT` if the game does not write that format. A game also refuses a match that it
    /// cannot write at all.
    fn write_record(&self, _export: &Export) -> Result<Written, Violation> {
        Err(Violation::malformed("UNKNOWN_FORMAT", "this game has no record format"))
    }

    /// The state at the end of a line. Its steps are applied without being judged again.
    ///
    /// # Errors
    ///
    /// Those of [`start`](Self::start) and [`State::follow`].
    fn rebuild(&self, line: &Line) -> Result<Box<dyn State>, Violation> {
        let mut state = self.start(&line.setup)?;
        state.follow(&line.steps)?;
        Ok(state)
    }
}

/// A game in progress. No method may panic, whatever it is given.
pub trait State: Send {
    /// Judges an attempt, and gives the canonical text of an action that it accepts.
    ///
    /// A player can ask this for free, so the answer may depend only on what the seat knows. A
    /// probe, such as a shot in Battleship, must be an accepted action.
    ///
    /// # Errors
    ///
    /// The first rule that the action breaks, or a [malformed](Violation::malformed()) violation if
    /// it cannot be read.
    fn check(&self, attempt: &Attempt) -> Result<String, Violation>;

    /// Carries out an action in canonical text and reports its effects, which everyone sees.
    ///
    /// It does not judge, so that a later fix to a rule cannot lock an old match.
    ///
    /// # Errors
    ///
    /// Only if the action cannot be carried out at all.
    fn apply(&mut self, seat: Seat, action: &str) -> Result<Detail, Violation>;

    /// Carries out the draw that [`Standing::chance`] asked for and reports its effects, which
    /// everyone sees. There is one value for each bound, from 0 and below it.
    ///
    /// # Errors
    ///
    /// If the values cannot be used, and always by default.
    fn apply_chance(&mut self, _values: &[u32]) -> Result<Detail, Violation> {
        Err(Violation::malformed("INVALID_CHANCE", "this game has no chance"))
    }

    /// What the action, draw or withdrawal that has just been carried out tells, and whom.
    ///
    /// In a variant with secrets, the other seats learn nothing else of it but its effects. By
    /// default it tells nothing.
    fn disclose(&self, _step: &Step) -> Disclosure {
        Disclosure::default()
    }

    /// The action to play for a seat whose flag has fallen, in a variant with
    /// [`default_actions`](crate::Traits::default_actions). With `None`, the seat is withdrawn.
    fn default_action(&self, _seat: Seat) -> Option<String> {
        None
    }

    /// Judges a withdrawal.
    ///
    /// # Errors
    ///
    /// By default, only `GAME_OVER`.
    fn check_withdrawal(&self, _seat: Seat) -> Result<(), Violation> {
        match self.standing().outcome {
            Some(_) => Err(Violation::new("GAME_OVER", "the game is over")),
            None => Ok(()),
        }
    }

    /// Takes a seat out of the game. With two seats the other one wins, and with more the rest play
    /// on.
    ///
    /// Like [`apply`](Self::apply) it does not judge, so it is carried out even after the end.
    ///
    /// # Errors
    ///
    /// Only if the game has no such seat. The state is then unchanged.
    fn withdraw(&mut self, seat: Seat) -> Result<(), Violation>;

    /// Replaces the position, as some records do in mid-game.
    ///
    /// # Errors
    ///
    /// `INVALID_POSITION` if the text is not a valid position, and always by default.
    fn set_position(&mut self, _position: &str) -> Result<(), Violation> {
        Err(Violation::malformed("INVALID_POSITION", "this game cannot set a position in mid-game"))
    }

    /// Actions that [`check`](Self::check) accepts, in a repeatable order.
    ///
    /// # Errors
    ///
    /// If the query names a seat or a filter that the game lacks.
    fn legal(&self, query: &Query) -> Result<Vec<LegalAction>, Violation>;

    /// How the game stands. It is asked after every action, so it should be cheap.
    fn standing(&self) -> Standing;

    /// The position as `viewer` may see it; `None` is a spectator.
    ///
    /// In a variant with secrets, it may show only what the viewer has been told.
    fn picture(&self, viewer: Option<Seat>) -> Picture;

    /// The scores that `viewer` may see before the end, in a game that has a variant with secrets.
    /// By default there are none, because those of the [`standing`](Self::standing) may be secret.
    fn visible_scores(&self, _viewer: Option<Seat>) -> Vec<f64> {
        Vec::new()
    }

    /// The state as bytes for [`Game::decode`]. They are cached but never stored.
    fn encode(&self) -> Vec<u8>;

    /// Carries out stored steps without judging them.
    ///
    /// # Errors
    ///
    /// That of the first step that cannot be carried out. The steps before it stay applied.
    fn follow(&mut self, steps: &[Step]) -> Result<(), Violation> {
        steps.iter().try_for_each(|step| match step {
            Step::Action { seat, text } => self.apply(*seat, text).map(drop),
            Step::Withdrawal { seat } => self.withdraw(*seat),
            Step::SetPosition { position } => self.set_position(position),
            Step::Chance { values } => self.apply_chance(values).map(drop),
        })
    }
}
