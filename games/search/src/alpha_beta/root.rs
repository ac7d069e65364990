//! Iterative deepening over the moves of the root.

use std::cmp::Reverse;

use super::tree::{Task, Tree};
use super::{AlphaBeta, DECISIVE, Duel, Verdict, WIN};
use crate::{Analysis, Candidate, Effort, Rng};

/// The lead that is taken to win 73 % of games.
const SCALE: f64 = 600.0;

pub struct Plan {
    pub lines: usize,
    pub depth: i32,
    /// The most that chance adds to the score of a move.
    pub noise: i32,
}

struct Choice<M> {
    /// The move and what follows it.
    line: Vec<M>,
    score: i32,
    bias: i32,
}

impl<M> Choice<M> {
    fn appeal(&self) -> i32 {
        if self.score.abs() > DECISIVE { self.score } else { self.score + self.bias }
    }
}

pub struct Root<'a, D: Duel> {
    position: &'a D,
    plan: Plan,
    tree: Tree<'a, D>,
    /// Every move, the best first. Only the first `plan.lines` scores are exact.
    choices: Vec<Choice<D::Move>>,
    finished: i32,
}

impl<'a, D: Duel> Root<'a, D> {
    pub fn new(start: &'a AlphaBeta<D>, effort: Effort<'a>, mut plan: Plan) -> Self {
        let (mut moves, mut rng) = (Vec::new(), Rng::with_seed(effort.seed));
        start.position.push_moves(&mut moves);
        let mut history = start.history.to_vec();
        let choice = |chosen| Choice {
            line: vec![chosen],
            score: glance(&start.position, chosen, &mut history, 1),
            bias: rng.i32(0..=plan.noise),
        };
        let mut choices: Vec<_> = moves.into_iter().map(choice).collect();
        choices.sort_by_key(|choice| Reverse(choice.appeal()));
        plan.lines = plan.lines.min(choices.len());
        let tree = Tree::new(effort, start.history);
        Self { position: &start.position, plan, tree, choices, finished: 0 }
    }

    pub fn deepen(mut self, progress: &mut dyn FnMut(&Analysis)) -> Analysis {
        let mut reported = 0;
        while self.finished < self.plan.depth && !self.is_settled() && self.iterate().is_some() {
            self.finished += 1;
            if self.tree.nodes > reported + reported / 3 {
                reported = self.tree.nodes;
                progress(&self.analysis());
            }
        }
        self.analysis()
    }

    /// Whether every line ends by force, well within the depth.
    fn is_settled(&self) -> bool {
        self.choices[..self.plan.lines]
            .iter()
            .all(|choice| WIN - choice.score.abs() < self.finished)
    }

    /// Searches one ply deeper. If it is cut short, what it has finished still counts.
    fn iterate(&mut self) -> Option<()> {
        let (depth, lines) = (self.finished + 1, self.plan.lines);
        self.tree.extend_until = 2 * depth as usize;
        for index in 0..self.choices.len() {
            let Choice { ref line, bias, .. } = self.choices[index];
            let (chosen, mut child) = (line[0], self.position.clone());
            child.advance(chosen);
            let rival = (index >= lines).then(|| self.choices[lines - 1].appeal());
            let alpha =
                rival.map_or(-WIN, |bar| if bar.abs() > DECISIVE { bar } else { bar - bias });
            let task = Task { alpha, beta: WIN, depth, ply: 0 };
            let score = self.tree.try_move(&child, task, rival.map(|_| 0))?;
            if score > alpha {
                let line = [&[chosen], &self.tree.lines[1][..]].concat();
                self.choices[index] = Choice { line, score, bias };
                let appeal = self.choices[index].appeal();
                let place = self.choices[..index].iter().position(|other| other.appeal() < appeal);
                self.choices[place.unwrap_or(index)..=index].rotate_right(1);
            }
        }
        Some(())
    }

    fn analysis(&self) -> Analysis {
        let best = self.choices[..self.plan.lines].iter().map(|choice| self.candidate(choice));
        let mut candidates: Vec<_> = best.collect();
        if self.plan.noise == 0 {
            // An iteration that was cut short leaves scores of two depths.
            candidates.sort_by_key(|candidate| Reverse(candidate.score));
        }
        Analysis { candidates, nodes: self.tree.nodes, depth: self.finished as u32 }
    }

    fn candidate(&self, &Choice { ref line, score, .. }: &Choice<D::Move>) -> Candidate {
        let mut position = self.position.clone();
        let text = |&chosen: &D::Move| {
            let text = position.move_text(chosen);
            position.advance(chosen);
            text
        };
        let ends_in = (score.abs() > DECISIVE).then(|| (WIN - score.abs()) * score.signum());
        let expected = 1.0 / (1.0 + (-f64::from(score) / SCALE).exp());
        Candidate {
            value: ends_in.map_or(expected, |plies| f64::from(plies > 0)),
            score: Some(score),
            ends_in,
            line: line.iter().map(text).collect(),
        }
    }
}

/// A move's score before any search. It sees a loss by the rules, at once or by the answer to the
/// move's own threat, so that even a search that is stopped at once avoids it.
fn glance<D: Duel>(node: &D, chosen: D::Move, history: &mut Vec<D::Key>, ply: usize) -> i32 {
    let mut child = node.clone();
    child.advance(chosen);
    history.push(child.key());
    let score = match child.verdict(history, ply) {
        Some(verdict) => verdict.score(ply),
        None if ply == 1 && child.is_threatened() => {
            let mut replies = Vec::new();
            child.push_moves(&mut replies);
            let scores = replies.into_iter().map(|reply| glance(&child, reply, history, 2));
            scores.max().unwrap_or(Verdict::Lost.score(ply))
        }
        None => child.evaluate(),
    };
    history.pop();
    -score
}
