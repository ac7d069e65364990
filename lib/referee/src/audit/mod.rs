//! Compares a stored match with what the rules say of it now.

mod draws;
mod steps;

use std::ops::Range;

use teban_proto::game::v1::{Outcome, Step};
use teban_proto::gateway::v1::Mismatch;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchEnded, Origin};
use teban_proto::rules::v1::{Case, Point, Standing, Verdict};

use self::draws::draw_mismatch;
use self::steps::{Difference, differ, step_difference, turn};
use crate::creation::imported_outcome;
use crate::state::unreadable;
use crate::withdrawal::{last_seat_left, outcome_of_withdrawal};
use crate::{Fault, Match, Seat, reason};

/// A stored match, ready to be judged again. Takebacks cut it into runs, each a case for the
/// rules, so that the moves taken back are judged too.
pub struct Audit {
    state: Match,
    taken: Vec<Taken>,
    runs: Vec<Run>,
    /// The seats whose flags fell together with the one that ended the game.
    also_flagged: Vec<Seat>,
    /// The outcome of a last withdrawal that the rules never judged, and so are not asked about.
    unjudged_outcome: Option<Outcome>,
    draw_mismatch: Option<Mismatch>,
}

struct Taken {
    event: Event,
    step: Step,
    /// The step that it follows in its line.
    parent: Option<usize>,
}

struct Run {
    /// The last step that the run goes on from.
    parent: Option<usize>,
    steps: Range<usize>,
}

impl Audit {
    /// Follows a match's events.
    pub fn open(events: Vec<Event>) -> Result<Self, Fault> {
        let first = events.first().cloned().unwrap_or_default();
        let mut state = Match::begin(&first)?;
        let draw_mismatch = match state.traits().chance {
            true => draw_mismatch(&Match::of(&events)?, &events),
            false => None,
        };
        let (mut taken, mut line) = (Vec::<Taken>::new(), state.new_line::<usize>());
        let (mut runs, mut run) = (Vec::new(), Run { parent: None, steps: 0..0 });
        let mut also_flagged = Vec::new();
        for event in events.into_iter().skip(1) {
            state.apply(&event)?;
            let (parent, mut new_step) = (line.last().copied(), None);
            let undone = line.apply(&event, |step| {
                new_step = Some(step);
                taken.len()
            });
            if let Some(step) = new_step {
                taken.push(Taken { event, step, parent });
                run.steps.end += 1;
                continue;
            }
            let parent = line.last().copied();
            match (&event.kind, undone.first()) {
                (Some(Kind::TakenBack(takeback)), Some(&first_undone)) => {
                    if takeback.to_version != taken[first_undone].event.version - 1 {
                        return Err(unreadable(&event, "its version and its steps disagree"));
                    }
                    let next = Run { parent, steps: taken.len()..taken.len() };
                    runs.push(std::mem::replace(&mut run, next));
                }
                (Some(Kind::SeatWithdrew(left)), _) => also_flagged.push(Seat(left.seat)),
                _ => {}
            }
            let last = parent.map_or(&first, |last| &taken[last].event);
            if state.ending().is_none() && event.seats_to_move != last.seats_to_move {
                return Err(unreadable(
                    &event,
                    "it gives the turn to another seat than its line does",
                ));
            }
        }
        let mut unjudged_outcome = None;
        if let Some(Taken { event, .. }) = taken.last().filter(|_| has_ended_without_rules(&state))
            && let Some(Kind::SeatWithdrew(left)) = &event.kind
            && event.seats_to_move.is_empty()
        {
            let winners = last_seat_left(state.seats().len(), state.withdrawn());
            unjudged_outcome = Some(Outcome { reason: left.reason.clone(), winners });
            run.steps.end = run.steps.start.max(run.steps.end - 1);
        }
        runs.retain(|run| !run.steps.is_empty());
        runs.push(run);
        Ok(Self { state, taken, runs, also_flagged, unjudged_outcome, draw_mismatch })
    }

    /// The match.
    pub fn state(&self) -> &Match {
        &self.state
    }

    /// The first draw that does not follow from the seed. [`compare`](Self::compare) reports it too.
    pub fn draw_mismatch(&self) -> Option<&Mismatch> {
        self.draw_mismatch.as_ref()
    }

    /// How many runs it has. Only the last can have no step.
    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    /// The case to put to the rules for a run.
    pub fn case(&self, run: usize) -> Case {
        let Run { parent, steps } = &self.runs[run];
        let before = std::iter::successors(*parent, |&step| self.taken[step].parent);
        let mut before: Vec<_> = before.map(|step| self.taken[step].step.clone()).collect();
        before.reverse();
        Case {
            point: Some(Point { steps: before, ..self.state.start_point() }),
            steps: self.taken[steps.clone()].iter().map(|taken| taken.step.clone()).collect(),
            ignore_turn: false,
        }
    }

    /// Whether a run has no step, or begins with a draw. [`compare`](Self::compare) then needs `start`.
    pub fn needs_start(&self, run: usize) -> bool {
        let first = self.taken[self.runs[run].steps.clone()].first();
        first.is_none_or(|first| matches!(first.event.kind, Some(Kind::ChanceDrawn(_))))
    }

    /// The first difference in a run, which quotes no secret. `start` is how the game stands before it.
    pub fn compare(
        &self,
        run: usize,
        verdict: &Verdict,
        start: Option<&Standing>,
    ) -> Option<Mismatch> {
        self.draw_mismatch.clone().or_else(|| {
            let mut mismatch = self.compare_with_rules(run, verdict, start)?;
            if self.state.traits().secrets {
                mismatch.message = "the log and the rules differ, in a match with secrets".into();
            }
            Some(mismatch)
        })
    }

    fn compare_with_rules(
        &self,
        run: usize,
        verdict: &Verdict,
        start: Option<&Standing>,
    ) -> Option<Mismatch> {
        let (taken, mut before) = (&self.taken[self.runs[run].steps.clone()], start);
        for (Taken { event, .. }, ruling) in taken.iter().zip(&verdict.rulings) {
            if let Some(difference) = step_difference(event, before, ruling, self.state.traits()) {
                return Some(at(event.version, difference));
            }
            before = ruling.standing.as_ref();
        }
        let unjudged = taken.get(verdict.rulings.len()).map(|taken| taken.event.version);
        if let Some(violation) = &verdict.violation {
            let message =
                format!("the rules refuse it: {} ({})", violation.message, violation.reason);
            return Some(at(unjudged.unwrap_or(1), ("LEGALITY", message)));
        }
        let last = verdict.rulings.last().map_or(start, |ruling| ruling.standing.as_ref());
        match last.filter(|_| unjudged.is_none()) {
            Some(_) if run + 1 < self.runs.len() => None,
            Some(last) => Some(at(self.state.version().0, self.result_difference(last)?)),
            None => {
                Some(at(unjudged.unwrap_or(1), ("LEGALITY", "the rules gave no ruling".to_owned())))
            }
        }
    }

    fn result_difference(&self, last: &Standing) -> Option<Difference> {
        let show = |outcome: &Option<Outcome>| match outcome {
            Some(outcome) => format!("{} won by {:?}", outcome.reason, outcome.winners),
            None => "no ending".to_owned(),
        };
        let Some(ending) = self.state.ending() else {
            let to_move: Vec<_> = self.state.to_move().iter().map(|seat| seat.0).collect();
            return differ("RESULT", &None, &last.outcome, show).or_else(|| turn(&to_move, last));
        };
        let has_spectators_scores = self.state.traits().secrets && ending.board_outcome.is_none();
        differ("RESULT", &ending.board_outcome, &last.outcome, show)
            .or_else(|| differ("RESULT", &ending.outcome, &self.expected_outcome(ending), show))
            .or_else(|| {
                differ("RESULT", &ending.scores, &last.scores, |scores| {
                    format!("scores {scores:?}")
                })
                .filter(|_| !has_ended_without_rules(&self.state) && !has_spectators_scores)
            })
    }

    /// The result that should count, given the board's.
    fn expected_outcome(&self, ending: &MatchEnded) -> Option<Outcome> {
        if self.state.created().origin() == Origin::Imported {
            return Some(imported_outcome(&ending.board_outcome, &ending.stated_outcome));
        }
        if self.unjudged_outcome.is_some() {
            return self.unjudged_outcome.clone();
        }
        let Some(board) = ending.board_outcome.clone() else {
            return ending.outcome.clone().filter(|outcome| match &*outcome.reason {
                reason::ADJUDICATION => true,
                reason::DRAW | reason::ABORTED | reason::EXPIRED | reason::TOO_LONG => {
                    outcome.winners.is_empty()
                }
                _ => false,
            });
        };
        match self.taken.last().and_then(|last| last.event.kind.as_ref()) {
            Some(Kind::SeatWithdrew(left)) => {
                Some(outcome_of_withdrawal(&board, &left.reason, &self.also_flagged))
            }
            _ => Some(board),
        }
    }
}

fn has_ended_without_rules(state: &Match) -> bool {
    state.ending().is_some_and(|end| end.board_outcome.is_none() && end.scores.is_empty())
        && state.created().origin() != Origin::Imported
}

fn at(version: i32, (reason, message): Difference) -> Mismatch {
    Mismatch { version, reason: reason.to_owned(), message }
}
