//! A tree of actions, each of which may be legal in only some simulations.

use std::collections::HashMap;

use teban_game::Seat;

use crate::Rng;

/// The weight of exploration, for rewards scaled to between 0 and 1.
const EXPLORATION: f64 = 0.7;

pub struct Tree {
    /// The root is first.
    nodes: Vec<Node>,
    /// The lowest and the highest reward so far.
    range: (f64, f64),
}

#[derive(Default)]
struct Node {
    children: HashMap<Seat, HashMap<String, usize>>,
    visits: u32,
    /// How often its action was legal when its parent was visited.
    chances: u32,
    /// The sum of the rewards of the seat that took its action.
    reward: f64,
}

impl Node {
    fn mean(&self) -> f64 {
        self.reward / f64::from(self.visits)
    }
}

/// One simulation's way through the tree, and on at random once it has added a node.
pub struct Walk<'a> {
    tree: &'a mut Tree,
    at: Option<usize>,
    /// The seats that have yet to make a simultaneous move, and the node at which it began.
    waiting: (Vec<Seat>, Option<usize>),
    path: Vec<(usize, Seat)>,
}

impl Tree {
    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], range: (f64::MAX, f64::MIN) }
    }

    pub fn walk(&mut self) -> Walk<'_> {
        Walk { tree: self, at: Some(0), waiting: (Vec::new(), None), path: Vec::new() }
    }

    /// The most visited first action of a seat. The order of the nodes settles a tie, since that of
    /// a hash map differs from run to run.
    pub fn best(&self, seat: Seat) -> Option<String> {
        let best = self.nodes[0].children.get(&seat)?.iter().max_by(|&(_, &a), &(_, &b)| {
            let (ours, theirs) = (&self.nodes[a], &self.nodes[b]);
            let by_visits = ours.visits.cmp(&theirs.visits);
            by_visits.then(ours.mean().total_cmp(&theirs.mean())).then(b.cmp(&a))
        });
        best.map(|(action, _)| action.clone())
    }

    fn upper_bound(&self, index: usize) -> f64 {
        let (node, (low, high)) = (&self.nodes[index], self.range);
        let mean = if low < high { (node.mean() - low) / (high - low) } else { 0.0 };
        mean + EXPLORATION * (f64::from(node.chances).ln() / f64::from(node.visits)).sqrt()
    }
}

impl Walk<'_> {
    /// Picks one of a seat's legal actions, of which there must be some. The seats that move
    /// together all pick at one node, so that none can answer another's hidden choice.
    pub fn step(
        &mut self,
        seat: Seat,
        to_move: &[Seat],
        mut legal: Vec<String>,
        rng: &mut Rng,
    ) -> String {
        let is_first = !self.waiting.0.contains(&seat);
        if is_first {
            self.waiting = (to_move.to_vec(), self.at);
        }
        self.waiting.0.retain(|other| *other != seat && to_move.contains(other));
        let Some(parent) = self.waiting.1 else {
            return legal.swap_remove(rng.usize(..legal.len()));
        };
        let tree = &mut *self.tree;
        let children = tree.nodes[parent].children.get(&seat);
        let known: Vec<_> = legal.iter().map(|action| children?.get(action).copied()).collect();
        known.iter().flatten().for_each(|&child| tree.nodes[child].chances += 1);

        let untried: Vec<_> = (0..legal.len()).filter(|&index| known[index].is_none()).collect();
        let tried = known.iter().enumerate().filter_map(|(index, child)| Some((index, (*child)?)));
        let best = (tried.filter(|_| untried.is_empty()))
            .max_by(|a, b| tree.upper_bound(a.1).total_cmp(&tree.upper_bound(b.1)));
        if is_first {
            self.at = best.map(|(_, child)| child);
        }
        let (index, child) = best.unwrap_or_else(|| {
            let (index, child) = (untried[rng.usize(..untried.len())], tree.nodes.len());
            tree.nodes[parent]
                .children
                .entry(seat)
                .or_default()
                .insert(legal[index].clone(), child);
            tree.nodes.push(Node { chances: 1, ..Node::default() });
            (index, child)
        });
        self.path.push((child, seat));
        legal.swap_remove(index)
    }

    pub fn finish(self, reward_of: impl Fn(Seat) -> f64) {
        for (index, seat) in self.path {
            let (node, reward) = (&mut self.tree.nodes[index], reward_of(seat));
            node.visits += 1;
            node.reward += reward;
            let (low, high) = self.tree.range;
            self.tree.range = (low.min(reward), high.max(reward));
        }
    }
}
