//! A game in progress, under the referee's rules.

use teban_game::{Attempt, Line, Seat, Setup, Standing, State, Step};

use crate::Result;
use crate::subject::Subject;

pub struct Table {
    pub line: Line,
    pub standing: Standing,
    state: Box<dyn State>,
}

impl Table {
    pub fn new(subject: Subject, setup: &Setup) -> Result<Self> {
        let setup = subject.game().resolve(setup)?;
        let state = subject.game().start(&setup)?;
        Ok(Self { line: Line { setup, steps: Vec::new() }, standing: state.standing(), state })
    }

    /// The seat to move, unless the game is over.
    pub fn mover(&self) -> Option<Seat> {
        self.standing.seats_to_move.first().copied()
    }

    /// Judges an action of the seat to move, makes it, and returns its canonical text.
    pub fn play(&mut self, action: &str) -> Result<String> {
        let seat = self.mover().ok_or("the game is over")?;
        let text = self.state.check(&Attempt::text(seat, action))?;
        self.state.apply(seat, &text)?;
        self.standing = self.state.standing();
        self.line.steps.push(Step::Action { seat, text: text.clone() });
        Ok(text)
    }
}
