//! The tree, and one simulation through it.

use std::ops::Range;

use teban_game::Seat;

use super::Guided;
use super::edge::Edge;
use super::selection::{Spread, select};
use crate::{Analysis, Candidate, MAX_SEATS};

/// Below the root, a position first gets this many moves: those with the best priors. It gets this
/// many times as many whenever the last is tried, so memory goes only to moves that are searched.
const WIDENING: usize = 5;

pub(super) struct Tree<'a, G: Guided> {
    root: &'a G,
    lines: usize,
    max_edges: usize,
    /// The moves of one position lie together, the best prior first.
    pub(super) edges: Vec<Edge<G::Move>>,
    first_moves: Range<u32>,
    spreads: [Spread; MAX_SEATS],
    simulations: u64,
    depth: usize,
    // The rest is scratch space for one simulation.
    logits: Vec<(G::Move, f32)>,
    order: Vec<u32>,
    path: Vec<(Seat, usize)>,
}

impl<'a, G: Guided> Tree<'a, G> {
    pub(super) fn new(
        root: &'a G,
        lines: usize,
        max_edges: usize,
        mut noise: impl FnMut() -> f32,
    ) -> Self {
        let mut tree = Self {
            root,
            lines,
            max_edges,
            // Reserve it all now, since doubling could overshoot the limit. Unused pages cost nothing.
            edges: Vec::with_capacity(max_edges),
            first_moves: 0..0,
            spreads: Default::default(),
            simulations: 0,
            depth: 0,
            logits: Vec::new(),
            order: Vec::new(),
            path: Vec::new(),
        };
        root.push_priors(true, &mut tree.logits);
        tree.logits.iter_mut().for_each(|(_, logit)| *logit += noise());
        tree.first_moves = tree.push_edges(0..0, usize::MAX);
        tree
    }

    pub(super) fn simulate(&mut self) {
        let mut position = self.root.clone();
        self.descend(&mut position);
        let estimate = position.estimate();
        let rewards = estimate.rewards();
        for (spread, reward) in self.spreads.iter_mut().zip(rewards).take(estimate.seats) {
            spread.add(reward.total);
        }
        self.depth = self.depth.max(self.path.len());
        for (seat, taken) in self.path.drain(..) {
            self.edges[taken].update(rewards[seat.index()]);
        }
        self.simulations += 1;
    }

    /// Plays on until a move is tried for the first time, or the game or the tree ends.
    fn descend(&mut self, position: &mut G) {
        while let Some(seat) = position.mover() {
            let options = match self.path.last() {
                Some(&(_, parent)) => self.replies(parent, position),
                None => self.first_moves.clone(),
            };
            if options.is_empty() {
                return;
            }
            // Each line that was asked for needs a value.
            let index = match self.simulations as usize {
                done if done < self.lines.min(options.len()) => done,
                _ => select(self.slice(&options), self.spreads[seat.index()]),
            };
            let taken = options.start as usize + index;
            self.path.push((seat, taken));
            position.advance(self.edges[taken].chosen);
            if self.edges[taken].visits == 0 {
                return;
            }
        }
    }

    /// The replies to a move, with more of them added if they are all tried. The fuller the tree,
    /// the more visits that needs, so the last edges go to the main lines.
    fn replies(&mut self, parent: usize, position: &G) -> Range<u32> {
        let Edge { ref replies, visits, .. } = self.edges[parent];
        let (old, size) = (replies.clone(), self.edges.len());
        let width = WIDENING * old.len().max(1);
        if self.slice(&old).last().is_none_or(|last| last.hides_more && last.visits > 0)
            && size + width <= self.max_edges
            && visits >= 1 << (16 * size / self.max_edges).saturating_sub(6)
        {
            position.push_priors(false, &mut self.logits);
            self.edges[parent].replies = self.push_edges(old, width);
        }
        self.edges[parent].replies.clone()
    }

    /// Turns the best `width` of `self.logits` into edges. The first ones are copies of `old`.
    fn push_edges(&mut self, old: Range<u32>, width: usize) -> Range<u32> {
        let Self { logits, order, edges, .. } = self;
        let likelier = |&a: &u32, &b: &u32| {
            logits[b as usize].1.total_cmp(&logits[a as usize].1).then(a.cmp(&b))
        };
        let top = logits.iter().map(|logit| logit.1).fold(f32::MIN, f32::max);
        // The rest add too little to the sum to pay for their `exp`.
        let likely = logits.iter().map(|logit| logit.1 - top).filter(|&logit| logit > -7.0);
        let sum: f32 = likely.map(f32::exp).sum();
        order.extend(0..logits.len() as u32);
        if order.len() > width {
            order.select_nth_unstable_by(width, likelier);
            order.truncate(width);
        }
        order.sort_unstable_by(likelier);
        let start = edges.len();
        edges.extend_from_within(old.start as usize..old.end as usize);
        let new = order.drain(..).skip(old.len()).map(|index| logits[index as usize]);
        edges.extend(new.map(|(chosen, logit)| Edge::new(chosen, (logit - top).exp() / sum)));
        if let Some(last) = edges[start..].last_mut() {
            last.hides_more = logits.len() > width;
        }
        logits.clear();
        start as u32..edges.len() as u32
    }

    pub(super) fn analysis(&self) -> Analysis {
        let mut ranked: Vec<_> = self.slice(&self.first_moves).iter().collect();
        ranked.sort_by(|a, b| a.cmp_best_first(b));
        let tried = ranked.iter().take_while(|edge| edge.visits > 0).count();
        let best = ranked.into_iter().take(tried.clamp(1, self.lines));
        let candidates = best.map(|first| Candidate {
            value: first.mean.rank.into(),
            line: self.main_line(first),
            ..Candidate::default()
        });
        let (nodes, depth) = (self.simulations, self.depth as u32);
        Analysis { candidates: candidates.collect(), nodes, depth }
    }

    fn main_line(&self, first: &Edge<G::Move>) -> Vec<String> {
        let best_reply = |edge: &&Edge<G::Move>| {
            let replies = self.slice(&edge.replies).iter();
            replies.filter(|reply| reply.visits > 0).min_by(|a, b| a.cmp_best_first(b))
        };
        let mut position = self.root.clone();
        let texts = std::iter::successors(Some(first), best_reply).map(|edge| {
            let text = position.move_text(edge.chosen);
            position.advance(edge.chosen);
            text
        });
        texts.collect()
    }

    fn slice(&self, range: &Range<u32>) -> &[Edge<G::Move>] {
        &self.edges[range.start as usize..range.end as usize]
    }
}
