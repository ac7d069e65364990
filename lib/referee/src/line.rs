//! Which steps of a match still count.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use teban_proto::game::v1::{Action, Chance, Step, Withdrawal, step};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, Origin};

use crate::secrets::true_text;

/// One value for each step of a match that has not been taken back, oldest first.
///
/// This is the only code that knows which events are steps, and which steps a takeback undoes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line<T> {
    steps: Vec<T>,
    is_imported: bool,
    /// The last event left no seat to move. If that was for a draw, the draw comes next.
    is_over: bool,
}

impl<T> Default for Line<T> {
    fn default() -> Self {
        Self { steps: Vec::new(), is_imported: false, is_over: false }
    }
}

impl<T> Deref for Line<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.steps
    }
}

impl<T> Line<T> {
    /// Applies a match's next event. If the event is a step, the line keeps what `keep` makes of
    /// it. If it is a takeback, the values of the undone steps are returned.
    pub fn apply(&mut self, event: &Event, keep: impl FnOnce(Step) -> T) -> Vec<T> {
        let was_over = std::mem::replace(&mut self.is_over, event.seats_to_move.is_empty());
        let push = |seat, kind| self.steps.push(keep(Step { seat, kind: Some(kind) }));
        match &event.kind {
            Some(Kind::MatchCreated(created)) => {
                self.is_imported = created.origin() == Origin::Imported;
            }
            Some(Kind::ActionAccepted(accepted)) => {
                let action = Action { text: true_text(accepted).to_owned(), detail: None };
                push(accepted.seat, step::Kind::Action(action))
            }
            Some(Kind::ChanceDrawn(drawn)) => {
                push(0, step::Kind::Chance(Chance { values: drawn.values.clone() }))
            }
            Some(Kind::PositionSet(set)) => push(0, step::Kind::SetPosition(set.position.clone())),
            // A flag that fell together with the one that ended the game is not a step.
            Some(Kind::SeatWithdrew(withdrew)) if !was_over || self.is_imported => {
                push(withdrew.seat, step::Kind::Withdrawal(Withdrawal {}))
            }
            Some(Kind::TakenBack(takeback)) => {
                let kept = usize::try_from(takeback.steps_kept).unwrap_or(usize::MAX);
                return self.steps.split_off(kept.min(self.steps.len()));
            }
            _ => {}
        }
        Vec::new()
    }

    /// The value of each step.
    pub fn into_steps(self) -> Vec<T> {
        self.steps
    }

    pub(crate) fn steps_mut(&mut self) -> &mut [T] {
        &mut self.steps
    }

    pub(crate) fn emptied<U>(&self) -> Line<U> {
        Line { steps: Vec::new(), is_imported: self.is_imported, is_over: self.is_over }
    }
}
