//! The search below the root. Each step gives `None` once the effort is spent.

use std::cmp::Reverse;

use super::order::Order;
use super::table::{Entry, Table};
use super::{DECISIVE, Duel, MAX_PLY, Verdict, WIN};
use crate::Effort;

/// How far quiescence goes beyond the depth.
const QUIESCENCE_PLIES: i32 = 8;
/// The most that a ply of quiet play is expected to change a score.
const MARGIN: i32 = 200;
const NODES_PER_POLL: u64 = 512;

pub struct Tree<'a, D: Duel> {
    effort: Effort<'a>,
    pub nodes: u64,
    /// Threats are searched a ply deeper until this ply.
    pub extend_until: usize,
    /// The main line from each ply of the current path.
    pub lines: Vec<Vec<D::Move>>,
    history: Vec<D::Key>,
    table: Table<D::Move>,
    order: Order<D::Move>,
}

/// One position's share of the search.
#[derive(Clone, Copy)]
pub struct Task {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
}

impl<'a, D: Duel> Tree<'a, D> {
    pub fn new(effort: Effort<'a>, history: &[D::Key]) -> Self {
        Self {
            effort,
            nodes: 0,
            extend_until: 0,
            lines: vec![Vec::new(); MAX_PLY + 1],
            history: history.to_vec(),
            table: Table::new(),
            order: Order::new(),
        }
    }

    /// The score of the move that led to `child`. One that is not expected to be best comes with
    /// a `reduction`, and must beat alpha in cheaper searches first.
    pub fn try_move(&mut self, child: &D, task: Task, reduction: Option<i32>) -> Option<i32> {
        let narrow = Task { beta: task.alpha + 1, ..task };
        if let Some(plies) = reduction {
            let mut score = self.descend(child, Task { depth: task.depth - plies, ..narrow })?;
            if score > task.alpha && plies > 0 {
                score = self.descend(child, narrow)?;
            }
            if score <= task.alpha || task.beta == narrow.beta {
                return Some(score);
            }
        }
        self.descend(child, task)
    }

    fn descend(&mut self, child: &D, Task { alpha, beta, depth, ply }: Task) -> Option<i32> {
        let polls = self.nodes.is_multiple_of(NODES_PER_POLL);
        if self.nodes >= self.effort.nodes || (polls && (self.effort.stop)()) {
            return None;
        }
        self.nodes += 1;
        let key = child.key();
        self.history.push(key);
        let task = Task { alpha: -beta, beta: -alpha, depth: depth - 1, ply: ply + 1 };
        let score = self.visit(child, key.into(), task);
        self.history.pop();
        score.map(|score| -score)
    }

    fn visit(&mut self, node: &D, key: u64, mut task: Task) -> Option<i32> {
        self.lines[task.ply].clear();
        if let Some(verdict) = node.verdict(&self.history, task.ply) {
            return Some(verdict.score(task.ply));
        }
        if task.ply == MAX_PLY || task.depth < -QUIESCENCE_PLIES {
            return Some(node.evaluate());
        }
        let standing = (!node.is_threatened()).then(|| node.evaluate());
        if standing.is_none() && task.depth >= 0 && task.ply < self.extend_until {
            task.depth += 1;
        }
        if task.depth <= 0 {
            return self.quiesce(node, task, standing);
        }
        let known = self.table.get(key, task.ply);
        // The table forgets how a position was reached, which the first reply must not.
        if task.beta == task.alpha + 1 && task.ply > 1 {
            if let Some(entry) = known.filter(|entry| i32::from(entry.depth) >= task.depth) {
                if i32::from(entry.lower) >= task.beta {
                    return Some(entry.lower.into());
                } else if i32::from(entry.upper) <= task.alpha {
                    return Some(entry.upper.into());
                }
            }
            if self.is_far_ahead(node, task, standing)? {
                return Some(task.beta);
            }
        }
        let first = known.and_then(|entry| entry.best);
        let (score, best) = self.expand(node, task, standing, first)?;
        let entry = Entry {
            depth: task.depth as i16,
            lower: if score > task.alpha { score } else { -WIN } as i16,
            upper: if score < task.beta { score } else { WIN } as i16,
            best: best.or(first),
        };
        self.table.put(key, task.ply, entry);
        Some(score)
    }

    /// Whether the side to move would reach beta even without moving.
    fn is_far_ahead(&mut self, node: &D, task: Task, standing: Option<i32>) -> Option<bool> {
        let lead =
            standing.filter(|_| task.beta.abs() < DECISIVE).map_or(-1, |eval| eval - task.beta);
        if task.depth <= 2 || lead < 0 {
            return Some(lead >= MARGIN * task.depth);
        }
        let shallow = Task { depth: (task.depth * 3 / 4 - 2).max(1), ..task };
        Some(self.descend(&node.passed(), shallow)? >= task.beta)
    }

    /// The best score, and the move if it beats alpha.
    fn expand(
        &mut self,
        node: &D,
        mut task: Task,
        standing: Option<i32>,
        first: Option<D::Move>,
    ) -> Option<(i32, Option<D::Move>)> {
        let mut moves = Vec::with_capacity(128);
        node.push_moves(&mut moves);
        self.order.sort(node, &mut moves, first, task.ply);
        let (mut top, mut best) = (Verdict::Lost.score(task.ply), None);
        for (index, &chosen) in moves.iter().enumerate() {
            let mut child = node.clone();
            child.advance(chosen);
            let mut reduction = (index > 0).then_some(0);
            let may_skimp = standing.filter(|_| top > -DECISIVE && node.gain(chosen) <= 0);
            if let Some(standing) = may_skimp.filter(|_| !child.is_threatened()) {
                let hopeless = standing + MARGIN * task.depth;
                let late = index as i32 > 8 + 6 * task.depth * task.depth;
                if task.depth <= 3 && (late || hopeless <= task.alpha) {
                    top = top.max(hopeless.min(task.alpha));
                    continue;
                }
                let plies = (index.max(1).ilog2() * task.depth.ilog2() / 3) as i32;
                reduction = Some(plies.min(task.depth - 2).max(0));
            }
            let score = self.try_move(&child, task, reduction)?;
            top = top.max(score);
            if score > task.alpha {
                (task.alpha, best) = (score, Some(chosen));
                self.extend_line(chosen, task.ply);
            }
            if score >= task.beta {
                self.order.learn(node, &moves[..=index], task.depth, task.ply);
                break;
            }
        }
        Some((top, best))
    }

    /// Plays out captures and the answers to threats, so that no score is taken mid-exchange.
    fn quiesce(&mut self, node: &D, mut task: Task, standing: Option<i32>) -> Option<i32> {
        let mut top = standing.unwrap_or(Verdict::Lost.score(task.ply));
        if top >= task.beta {
            return Some(top);
        }
        let mut moves = Vec::new();
        match standing {
            Some(_) => node.push_captures(&mut moves),
            None => node.push_moves(&mut moves),
        }
        moves.sort_by_cached_key(|&chosen| Reverse(node.gain(chosen)));
        for chosen in moves {
            task.alpha = task.alpha.max(top);
            if top >= task.beta || (top > -DECISIVE && node.gain(chosen) <= 0) {
                break;
            }
            let mut child = node.clone();
            child.advance(chosen);
            top = top.max(self.descend(&child, task)?);
            if top > task.alpha {
                self.extend_line(chosen, task.ply);
            }
        }
        Some(top)
    }

    fn extend_line(&mut self, chosen: D::Move, ply: usize) {
        let (above, below) = self.lines.split_at_mut(ply + 1);
        above[ply].clear();
        above[ply].push(chosen);
        above[ply].extend(&below[0]);
    }
}
