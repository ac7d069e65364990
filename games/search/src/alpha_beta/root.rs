//! Iterative deepening over the moves of the root.

use std::cmp::Reverse;

use super::tree::{Frame, Tree};
use super::{AlphaBeta, Duel, MATE_BOUND, Verdict, WIN};
use crate::{Analysis, Candidate, Rng, SearchLimits};

/// The score that maps to a 73 % chance of winning.
const SCALE: f64 = 600.0;

pub struct Options {
    pub lines: usize,
    pub depth: i32,
    /// The maximum random amount that is added to the score of a move.
    pub noise: i32,
}

struct RootMove<M> {
    /// The move and what follows it.
    line: Vec<M>,
    score: i32,
    bias: i32,
}

impl<M> RootMove<M> {
    fn biased_score(&self) -> i32 {
        if self.score.abs() > MATE_BOUND { self.score } else { self.score + self.bias }
    }
}

pub struct Root<'a, D: Duel> {
    position: &'a D,
    options: Options,
    tree: Tree<'a, D>,
    /// Every move, the best first. Only the first `options.lines` scores are exact.
    moves: Vec<RootMove<D::Move>>,
    depth_done: i32,
}

impl<'a, D: Duel> Root<'a, D> {
    pub fn new(start: &'a AlphaBeta<D>, limits: SearchLimits<'a>, mut options: Options) -> Self {
        let (mut legal, mut rng) = (Vec::new(), Rng::with_seed(limits.seed));
        start.position.push_moves(&mut legal);
        let mut history = start.history.to_vec();
        let root_move = |chosen| RootMove {
            line: vec![chosen],
            score: static_score(&start.position, chosen, &mut history, 1),
            bias: rng.i32(0..=options.noise),
        };
        let mut moves: Vec<_> = legal.into_iter().map(root_move).collect();
        moves.sort_by_key(|mv| Reverse(mv.biased_score()));
        options.lines = options.lines.min(moves.len());
        let tree = Tree::new(limits, start.history);
        Self { position: &start.position, options, tree, moves, depth_done: 0 }
    }

    pub fn deepen(mut self, progress: &mut dyn FnMut(&Analysis)) -> Analysis {
        let mut reported = 0;
        while self.depth_done < self.options.depth && !self.is_solved() && self.iterate().is_some()
        {
            self.depth_done += 1;
            if self.tree.nodes > reported + reported / 3 {
                reported = self.tree.nodes;
                progress(&self.analysis());
            }
        }
        self.analysis()
    }

    /// Whether every line ends in a forced win or loss within the depth searched.
    fn is_solved(&self) -> bool {
        self.moves[..self.options.lines].iter().all(|mv| WIN - mv.score.abs() < self.depth_done)
    }

    /// Searches one ply deeper. If it is cut short, what it has finished still counts.
    fn iterate(&mut self) -> Option<()> {
        let (depth, lines) = (self.depth_done + 1, self.options.lines);
        self.tree.extend_until = 2 * depth as usize;
        for index in 0..self.moves.len() {
            let RootMove { ref line, bias, .. } = self.moves[index];
            let (chosen, mut child) = (line[0], self.position.clone());
            child.advance(chosen);
            let to_beat = (index >= lines).then(|| self.moves[lines - 1].biased_score());
            let alpha = to_beat
                .map_or(-WIN, |score| if score.abs() > MATE_BOUND { score } else { score - bias });
            let frame = Frame { alpha, beta: WIN, depth, ply: 0 };
            let score = self.tree.try_move(&child, frame, to_beat.map(|_| 0))?;
            if score > alpha {
                let line = [&[chosen], &self.tree.lines[1][..]].concat();
                self.moves[index] = RootMove { line, score, bias };
                let biased = self.moves[index].biased_score();
                let rank = self.moves[..index].iter().position(|mv| mv.biased_score() < biased);
                self.moves[rank.unwrap_or(index)..=index].rotate_right(1);
            }
        }
        Some(())
    }

    fn analysis(&self) -> Analysis {
        let best = self.moves[..self.options.lines].iter().map(|mv| self.candidate(mv));
        let mut candidates: Vec<_> = best.collect();
        if self.options.noise == 0 {
            // An iteration that was cut short leaves scores of two depths.
            candidates.sort_by_key(|candidate| Reverse(candidate.score));
        }
        Analysis { candidates, nodes: self.tree.nodes, depth: self.depth_done as u32 }
    }

    fn candidate(&self, &RootMove { ref line, score, .. }: &RootMove<D::Move>) -> Candidate {
        let mut position = self.position.clone();
        let text = |&chosen: &D::Move| {
            let text = position.move_text(chosen);
            position.advance(chosen);
            text
        };
        let ends_in = (score.abs() > MATE_BOUND).then(|| (WIN - score.abs()) * score.signum());
        let expected = 1.0 / (1.0 + (-f64::from(score) / SCALE).exp());
        Candidate {
            value: ends_in.map_or(expected, |plies| f64::from(plies > 0)),
            score: Some(score),
            ends_in,
            line: line.iter().map(text).collect(),
        }
    }
}

/// A move's score before any search. It detects a loss by the rules on this move, or on the reply
/// if the move gives check, so that even a search that is stopped at once avoids one.
fn static_score<D: Duel>(node: &D, chosen: D::Move, history: &mut Vec<D::Key>, ply: usize) -> i32 {
    let mut child = node.clone();
    child.advance(chosen);
    history.push(child.key());
    let score = match child.verdict(history, ply) {
        Some(verdict) => verdict.score(ply),
        None if ply == 1 && child.is_in_check() => {
            let mut replies = Vec::new();
            child.push_moves(&mut replies);
            let scores = replies.into_iter().map(|reply| static_score(&child, reply, history, 2));
            scores.max().unwrap_or(Verdict::Lost.score(ply))
        }
        None => child.evaluate(),
    };
    history.pop();
    -score
}
