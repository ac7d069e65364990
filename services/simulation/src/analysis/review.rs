//! Compares each move of a line with the best one.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use teban_game::{Line, Seat, Step, Violation};
use teban_proto::game::v1::{Candidate, ReviewedMove};
use teban_search::{Analysis, MAX_SEATS};

use super::{Analyzer, Budget, to_wire};

/// With [`MAX_LINE_PLIES`], this keeps a review within the 4 MiB that clients accept.
const MAX_MOVES: usize = 1000;
const MAX_LINE_PLIES: usize = 8;
/// Enough to list the played move when it is a seat's last, since few moves are left by then.
const CANDIDATES: usize = 16;
const MAX_MARKS: usize = 5;
/// A smaller loss is within a search's noise.
const MIN_MARKED_LOSS: f64 = 0.05;

impl Analyzer<'_> {
    /// Reviews every action of the line, on the threads of the current rayon pool. `progress` is
    /// called with each finished move and the total number of moves.
    pub fn review(
        self,
        progress: impl Fn(&ReviewedMove, i32) + Sync,
    ) -> Result<Vec<ReviewedMove>, Violation> {
        let actions = self.line.steps.iter().enumerate().filter_map(|(index, step)| match step {
            Step::Action { seat, text } => Some((index, *seat, text)),
            _ => None,
        });
        let actions: Vec<_> = actions.zip(1..).collect();
        let count = actions.len();
        if count > MAX_MOVES {
            let message = format!("a review has at most {MAX_MOVES} moves, not {count}");
            return Err(Violation::malformed("INVALID_SUBJECT", message));
        }
        let seats = self.game.rebuild(self.line)?.standing().scores.len();
        let budget = per_search(self.budget, count, if seats == 2 { 2 } else { 3 });
        let start = Instant::now();
        let is_late = || self.budget.time.is_some_and(|time| start.elapsed() >= time);
        let wanted = actions.into_par_iter().with_max_len(1).filter(|_| !(self.abandoned)());
        let reviewed = wanted.map(|((index, seat, action), number)| {
            let steps = self.line.steps[..index].to_vec();
            let line = Line { setup: self.line.setup.clone(), steps };
            // The time per search assumes that every thread is free, but other jobs may hold some.
            let budget =
                if is_late() { Budget { time: Some(Duration::ZERO), ..budget } } else { budget };
            let before = Analyzer { line: &line, budget, ..self };
            let reviewed = ReviewedMove { number, ..before.assess(seat, action, seats)? };
            progress(&reviewed, count as i32);
            Ok(reviewed)
        });
        let mut moves = reviewed.collect::<Result<Vec<_>, Violation>>()?;
        mark_the_costliest(&mut moves);
        Ok(moves)
    }

    fn assess(self, seat: Seat, action: &str, seats: usize) -> Result<ReviewedMove, Violation> {
        let analysis = self.search(if seats == 2 { 1 } else { CANDIDATES }, &mut |_| {})?;
        let (mut reliable, found) = (has_looked_ahead(&analysis), analysis.candidates);
        let mut first_actions = found.iter().map(|candidate| candidate.line.first());
        let rank = first_actions.position(|first| first.is_some_and(|first| first == action));
        let played = match rank {
            Some(0) => to_wire(&found[0]),
            _ if seats == 2 => self.search_after(seat, action, &mut reliable)?,
            _ => self.search_next_turn(seat, action)?.unwrap_or_else(|| {
                let listed = rank.map(|rank| &found[rank]).or(found.last());
                let value = listed.map_or(0.0, |candidate| candidate.value);
                Candidate { line: vec![action.to_owned()], value, ..Default::default() }
            }),
        };
        let best = found.first().map(to_wire).filter(|best| reliable && best.value > played.value);
        let best = best.unwrap_or_else(|| played.clone());
        let shown = |mut candidate: Candidate| {
            candidate.line.truncate(MAX_LINE_PLIES);
            Some(self.with_effects(candidate))
        };
        Ok(ReviewedMove {
            seat: seat.into(),
            loss: best.value - played.value,
            played: shown(played),
            best: shown(best),
            ..Default::default()
        })
    }

    /// The value of an action in a game of more than two seats. A search values only the seat to
    /// move, so this plays on to the seat's next turn. `None` if it has no further turn.
    fn search_next_turn(self, seat: Seat, action: &str) -> Result<Option<Candidate>, Violation> {
        let (mut line, mut actions) = (self.line.clone(), vec![action.to_owned()]);
        line.steps.push(Step::Action { seat, text: action.to_owned() });
        let replies = MAX_SEATS as u32 - 1;
        for _ in 0..=replies {
            let standing = self.game.rebuild(&line)?.standing();
            let Some(&mover) = standing.seats_to_move.first() else { break };
            let budget =
                if mover == seat { self.budget } else { divide(self.budget, replies, replies) };
            let found = Analyzer { line: &line, budget, ..self }.search(1, &mut |_| {})?.candidates;
            let Some(best) = found.first() else { break };
            if mover == seat {
                actions.extend_from_slice(&best.line);
                let value = best.value;
                return Ok(Some(Candidate { line: actions, value, ..Default::default() }));
            }
            let Some(reply) = best.line.first() else { break };
            actions.push(reply.clone());
            line.steps.push(Step::Action { seat: mover, text: reply.clone() });
        }
        Ok(None)
    }

    /// The value of an action in a game of two seats, from the position after it.
    fn search_after(
        self,
        seat: Seat,
        action: &str,
        reliable: &mut bool,
    ) -> Result<Candidate, Violation> {
        let mut line = self.line.clone();
        line.steps.push(Step::Action { seat, text: action.to_owned() });
        let standing = self.game.rebuild(&line)?.standing();
        let mut played = Candidate { value: 0.5, ..Default::default() };
        if let Some(outcome) = standing.outcome {
            if let [winner] = outcome.winners[..] {
                played.value = if winner == seat { 1.0 } else { 0.0 };
                played.ends_in = Some(if winner == seat { 1 } else { -1 });
                played.is_mate = outcome.reason == "CHECKMATE";
            }
        } else if let after = (Analyzer { line: &line, ..self }).search(1, &mut |_| {})?
            && let Some(reply) = after.candidates.first()
        {
            *reliable &= has_looked_ahead(&after);
            let moves_again = standing.seats_to_move.contains(&seat);
            let sign = if moves_again { 1 } else { -1 };
            played = Candidate {
                value: if moves_again { reply.value } else { 1.0 - reply.value },
                score: reply.score.map(|score| sign * score),
                ends_in: reply.ends_in.map(|plies| sign * (plies + plies.signum())),
                ..to_wire(reply)
            };
        }
        played.line.insert(0, action.to_owned());
        Ok(played)
    }
}

/// A search of depth 0 counts any capture as a gain, so its value must not mark a move as a
/// mistake.
fn has_looked_ahead(analysis: &Analysis) -> bool {
    analysis.depth > 0 || analysis.candidates.first().is_some_and(|best| best.ends_in.is_some())
}

/// The budget of one search, given the number of moves and the searches that each may need.
fn per_search(whole: Budget, moves: usize, searches: u32) -> Budget {
    let moves = moves.max(1) as u32;
    let rounds = moves.div_ceil(rayon::current_num_threads() as u32);
    divide(whole, rounds * searches, moves * searches)
}

fn divide(whole: Budget, time_divisor: u32, node_divisor: u32) -> Budget {
    let nodes = (whole.nodes / u64::from(node_divisor)).max(1);
    Budget { time: whole.time.map(|time| time / time_divisor), nodes, ..whole }
}

fn mark_the_costliest(moves: &mut [ReviewedMove]) {
    let mut costly: Vec<_> =
        moves.iter_mut().filter(|reviewed| reviewed.loss >= MIN_MARKED_LOSS).collect();
    costly.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    for (reviewed, rank) in costly.into_iter().take(MAX_MARKS).zip(1..) {
        reviewed.cost_rank = rank;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranks<const N: usize>(losses: [f64; N]) -> [i32; N] {
        let mut moves = losses.map(|loss| ReviewedMove { loss, ..Default::default() });
        mark_the_costliest(&mut moves);
        moves.map(|reviewed| reviewed.cost_rank)
    }

    #[test]
    fn at_most_five_moves_are_marked_and_none_for_a_small_loss() {
        assert_eq!(ranks([0.1, 0.9, 0.2, 0.2, 0.5, 0.3]), [0, 1, 4, 5, 2, 3]);
        assert_eq!(ranks([0.0, 0.04, 0.06]), [0, 0, 1]);
    }
}
