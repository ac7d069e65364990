//! What only the rules or the log can tell a decision.
//!
//! A decision that lacks something halts with a [`Need`]. It is then made again from its start,
//! with one more [`Answer`].

use teban_proto::game::v1::Step;
use teban_proto::rules::v1::Ruling;

use crate::{Fault, Halt, Replay, Seat};

/// A question. Each is about the game after the steps of the rulings given so far.
#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    /// The ruling on an action or a draw. If the rules refuse it, the decision fails.
    Ruling(Step),
    /// The ruling on a seat's withdrawal, if the rules accept it.
    Withdrawal(Seat),
    /// The ruling on a seat's default action, if it has one.
    DefaultAction(Seat),
    /// The scores that a spectator sees.
    Scores,
    /// The match's past.
    Replay,
}

/// The answer to a [`Need`].
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each holds what its need asks for")]
#[allow(clippy::large_enum_variant, reason = "nearly every answer is a ruling")]
pub enum Answer {
    Ruling(Option<Ruling>),
    Scores(Vec<f64>),
    Replay(Box<Replay>),
}

/// The answers so far, in the order of their needs.
#[derive(Clone, Copy, Debug)]
pub struct Evidence<'a> {
    unread: &'a [Answer],
    rules_are_gone: bool,
}

const MISMATCH: Halt = Halt::Fault(Fault::Rules("an answer does not fit its question"));

impl<'a> Evidence<'a> {
    /// For a match that must end although its rules fail: no withdrawal is judged, and nothing scored.
    pub const WITHOUT_RULES: Self = Self { unread: &[], rules_are_gone: true };

    /// Begin with no answers.
    pub fn new(answers: &'a [Answer]) -> Self {
        Self { unread: answers, rules_are_gone: false }
    }

    pub(crate) fn ruling(&mut self, step: impl FnOnce() -> Step) -> Result<Ruling, Halt> {
        match self.next(|| Need::Ruling(step()))? {
            Answer::Ruling(Some(ruling)) => Ok(ruling.clone()),
            _ => Err(MISMATCH),
        }
    }

    pub(crate) fn optional_ruling(&mut self, need: Need) -> Result<Option<Ruling>, Halt> {
        if self.rules_are_gone {
            return Ok(None);
        }
        match self.next(|| need)? {
            Answer::Ruling(ruling) => Ok(ruling.clone()),
            _ => Err(MISMATCH),
        }
    }

    pub(crate) fn scores(&mut self) -> Result<Vec<f64>, Halt> {
        if self.rules_are_gone {
            return Ok(Vec::new());
        }
        match self.next(|| Need::Scores)? {
            Answer::Scores(scores) => Ok(scores.clone()),
            _ => Err(MISMATCH),
        }
    }

    /// It can be read again, because a decision that needs it needs nothing else.
    pub(crate) fn replay(mut self) -> Result<&'a Replay, Halt> {
        match self.next(|| Need::Replay)? {
            Answer::Replay(replay) => Ok(replay),
            _ => Err(MISMATCH),
        }
    }

    fn next(&mut self, need: impl FnOnce() -> Need) -> Result<&'a Answer, Halt> {
        self.unread.split_off_first().ok_or_else(|| Halt::Needs(need()))
    }
}
