//! The tree, and one simulation through it.

use std::ops::Range;

use teban_game::Seat;

use super::Guided;
use super::edge::Edge;
use super::reward::rewards;
use crate::{Analysis, Candidate, Rng};

/// Below the root, a position keeps only this many moves: those with the best priors.
const MAX_WIDTH: usize = 40;
/// The visits after which a leaf is expanded, while the tree is small.
const MIN_VISITS_TO_EXPAND: u64 = 2;
/// In `Tree::plies`, a move that the simulation has not made.
const UNPLAYED: u32 = u32::MAX;

/// A choice that a simulation made in the tree.
struct Step {
    seat: Seat,
    options: Range<u32>,
    taken: usize,
}

pub(super) struct Tree<'a, G: Guided> {
    root: &'a G,
    lines: usize,
    max_edges: usize,
    /// The moves of one position lie together, the best prior first.
    pub(super) edges: Vec<Edge<G::Move>>,
    first_moves: Range<u32>,
    simulations: u64,
    depth: usize,
    // The rest is scratch space for one simulation.
    priors: Vec<(G::Move, f32)>,
    path: Vec<Step>,
    keys: Vec<u32>,
    /// By key, the ply at which the move was first made.
    plies: Vec<u32>,
}

impl<'a, G: Guided> Tree<'a, G> {
    pub(super) fn new(root: &'a G, lines: usize, max_edges: usize) -> Self {
        let mut tree = Self {
            root,
            lines,
            max_edges,
            edges: Vec::new(),
            first_moves: 0..0,
            simulations: 0,
            depth: 0,
            priors: Vec::new(),
            path: Vec::new(),
            keys: Vec::new(),
            plies: vec![UNPLAYED; G::KEYS],
        };
        tree.first_moves = tree.expand(root, usize::MAX);
        // Reserve it all now, since doubling could overshoot the limit. Unused pages cost nothing.
        tree.edges.reserve_exact(max_edges.saturating_sub(tree.edges.len()));
        tree
    }

    pub(super) fn simulate(&mut self, rng: &mut Rng) {
        let mut position = self.root.clone();
        self.select_path(&mut position);
        position.play_out(rng, &mut self.keys);
        self.backpropagate(&position);
        self.simulations += 1;
    }

    fn select_path(&mut self, position: &mut G) {
        let (mut options, mut visits) = (self.first_moves.clone(), self.simulations);
        while let Some(seat) = position.mover().filter(|_| !options.is_empty()) {
            let taken = self.select(&options, visits);
            self.path.push(Step { seat, options, taken });
            self.keys.push(self.edges[taken].key);
            position.advance(self.edges[taken].chosen);
            visits = self.edges[taken].visits;
            if self.edges[taken].replies.is_empty() && self.may_expand(visits) {
                self.edges[taken].replies = self.expand(position, MAX_WIDTH);
            }
            options = self.edges[taken].replies.clone();
        }
        self.depth = self.depth.max(self.path.len());
    }

    fn select(&self, options: &Range<u32>, visits: u64) -> usize {
        let siblings = self.slice(options);
        // Each line that was asked for needs a value.
        if self.path.is_empty() && visits < self.lines.min(siblings.len()) as u64 {
            return visits as usize;
        }
        let (baseline, sqrt_visits) = (Edge::mean_of(siblings), ((visits + 1) as f32).sqrt());
        let scores = siblings.iter().map(|edge| edge.puct(baseline, sqrt_visits)).enumerate();
        let best = scores.reduce(|best, next| if next.1 > best.1 { next } else { best });
        options.start as usize + best.map_or(0, |(index, _)| index)
    }

    /// The fuller the tree, the more visits a leaf needs, so the last edges go to the main lines.
    fn may_expand(&self, visits: u64) -> bool {
        let size = self.edges.len();
        size + MAX_WIDTH <= self.max_edges
            && visits >= MIN_VISITS_TO_EXPAND << (10 * size / self.max_edges)
    }

    fn expand(&mut self, position: &G, width: usize) -> Range<u32> {
        let likelier = |a: &(_, f32), b: &(_, f32)| b.1.total_cmp(&a.1);
        position.push_priors(&mut self.priors);
        if self.priors.len() > width {
            self.priors.select_nth_unstable_by(width, likelier);
            self.priors.truncate(width);
        }
        self.priors.sort_unstable_by(likelier);
        let sum: f32 = self.priors.iter().map(|prior| prior.1).sum();
        let start = self.edges.len() as u32;
        let edge = |(chosen, weight)| Edge::new(chosen, position.key(chosen), weight / sum);
        self.edges.extend(self.priors.drain(..).map(edge));
        start..self.edges.len() as u32
    }

    /// Updates the moves on the path, and the RAVE means of their siblings that were played later.
    /// The later a sibling was played, the less it counts.
    fn backpropagate(&mut self, end: &G) {
        let rewards = rewards(end);
        for (ply, &key) in self.keys.iter().enumerate().rev() {
            self.plies[key as usize] = ply as u32;
        }
        let length = self.keys.len() as u32;
        for (ply, Step { seat, options, taken }) in (0..).zip(self.path.drain(..)) {
            let reward = rewards[seat.index()];
            self.edges[taken].update(reward);
            for sibling in &mut self.edges[options.start as usize..options.end as usize] {
                let made = self.plies[sibling.key as usize];
                if (ply..length).contains(&made) {
                    sibling.update_rave(reward, (length - made) as f32 / (length - ply) as f32);
                }
            }
        }
        self.keys.drain(..).for_each(|key| self.plies[key as usize] = UNPLAYED);
    }

    pub(super) fn analysis(&self) -> Analysis {
        let mut ranked: Vec<_> = self.slice(&self.first_moves).iter().collect();
        ranked.sort_by(|a, b| a.cmp_best_first(b));
        let tried = ranked.iter().take_while(|edge| edge.visits > 0).count();
        let best = ranked.into_iter().take(tried.clamp(1, self.lines));
        let candidates = best.map(|first| Candidate {
            value: first.value(),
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
