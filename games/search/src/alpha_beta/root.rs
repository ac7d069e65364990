//! Iterative deepening over the moves of the root.

use std::cmp::Reverse;

use super::moves::late_move_reduction;
use super::tree::{Frame, Tree};
use super::{AlphaBeta, Duel, MATE_BOUND, SCORE_SCALE, Verdict, WIN};
use crate::{Analysis, Candidate, Rng, SearchLimits};

/// The best move is first searched within this much of its last score.
const ASPIRATION: i32 = 80;
/// A search of the first many nodes gives as many to a proof of mate, whose nodes are far cheaper.
/// It does so again whenever it has grown fourfold, up to the second many.
const PROOF_NODES: (u64, u64) = (1 << 12, 1 << 20);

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
    /// Whether the line is a proved mate, which only a quicker one replaces.
    is_proved: bool,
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
            is_proved: false,
        };
        let mut moves: Vec<_> = legal.into_iter().map(root_move).collect();
        moves.sort_by_key(|mv| Reverse(mv.biased_score()));
        options.lines = options.lines.min(moves.len());
        let tree = Tree::new(limits, start.history);
        Self { position: &start.position, options, tree, moves, depth_done: 0 }
    }

    pub fn deepen(mut self, progress: &mut dyn FnMut(&Analysis)) -> Analysis {
        let (mut reported, mut next_proof) = (0, PROOF_NODES.0);
        while self.depth_done < self.options.depth && !self.is_solved() && self.iterate().is_some()
        {
            self.depth_done += 1;
            if self.tree.nodes >= next_proof && next_proof <= PROOF_NODES.1 {
                next_proof = 4 * self.tree.nodes;
                self.prove_mate();
            }
            if self.tree.nodes > reported + reported / 3 {
                reported = self.tree.nodes;
                progress(&self.analysis());
            }
        }
        self.analysis()
    }

    /// Puts a proved mate first, if it is the quickest so far.
    fn prove_mate(&mut self) -> Option<()> {
        let limits = SearchLimits { nodes: self.tree.nodes.min(PROOF_NODES.1), ..self.tree.limits };
        let line = self.position.prove_mate(&self.tree.keys, limits)?;
        let score =
            Some(Verdict::Won.score(line.len())).filter(|&won| won > self.moves[0].score)?;
        let index = self.moves.iter().position(|mv| mv.line[0] == line[0])?;
        self.moves[index] = RootMove { line, score, bias: 0, is_proved: true };
        self.moves[..=index].rotate_right(1);
        Some(())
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
            let RootMove { ref line, bias, score: last, is_proved } = self.moves[index];
            let (chosen, mut child) = (line[0], self.position.clone());
            child.advance(chosen);
            self.tree.history.enter(0, self.position.move_index(chosen));
            let mut frame = Frame { alpha: -WIN, beta: WIN, depth, ply: 0 };
            let score = if is_proved {
                frame.alpha = last;
                self.tree.try_move(&child, frame, Some(0))?
            } else if index < lines {
                self.search_near(&child, frame, last)?
            } else {
                let to_beat = self.moves[lines - 1].biased_score();
                frame.alpha = if to_beat.abs() > MATE_BOUND { to_beat } else { to_beat - bias };
                let is_quiet = self.position.gain(chosen) == 0 && !child.is_in_check();
                let reduction = if is_quiet { late_move_reduction(depth, index) - 1 } else { 0 };
                self.tree.try_move(&child, frame, Some(reduction.min(depth - 2).max(0)))?
            };
            if score > frame.alpha {
                let line = [&[chosen], &self.tree.lines[1][..]].concat();
                self.moves[index] = RootMove { line, score, bias, is_proved };
                let biased = self.moves[index].biased_score();
                let rank = self.moves[..index].iter().position(|mv| mv.biased_score() < biased);
                self.moves[rank.unwrap_or(index)..=index].rotate_right(1);
            }
        }
        Some(())
    }

    /// The exact score of a move, which is found sooner if it is near the expected one.
    fn search_near(&mut self, child: &D, frame: Frame, expected: i32) -> Option<i32> {
        let (mut below, mut above) = (ASPIRATION, ASPIRATION);
        loop {
            let (alpha, beta) = match frame.depth {
                ..4 => (-WIN, WIN),
                _ => ((expected - below).max(-WIN), (expected + above).min(WIN)),
            };
            match self.tree.search_child(child, Frame { alpha, beta, ..frame })? {
                score if score <= alpha => below = 2 * (expected - score) + ASPIRATION,
                score if score >= beta => above = 2 * (score - expected) + ASPIRATION,
                score => return Some(score),
            }
        }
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
        let line = line.iter().map(text).collect();
        let ends_in = (score.abs() > MATE_BOUND).then(|| (WIN - score.abs()) * score.signum());
        let expected = 1.0 / (1.0 + (-f64::from(score) / f64::from(SCORE_SCALE)).exp());
        Candidate {
            value: ends_in.map_or(expected, |plies| f64::from(plies > 0)),
            score: Some(score),
            ends_in,
            is_mate: ends_in.is_some() && position.is_in_check() && position.count_moves() == 0,
            line,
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
