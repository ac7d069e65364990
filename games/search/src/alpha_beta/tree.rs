//! The search below the root. Each function returns `None` once a limit is reached.

use std::cmp::Reverse;

use super::ordering::MoveOrdering;
use super::table::{Entry, TranspositionTable};
use super::{Duel, MATE_BOUND, MAX_PLY, Verdict, WIN};
use crate::SearchLimits;

/// How far quiescence goes beyond the depth.
const QUIESCENCE_PLIES: i32 = 8;
/// The most that a ply of quiet play is expected to change a score.
const FUTILITY_MARGIN: i32 = 200;
const NODES_PER_POLL: u64 = 512;

pub struct Tree<'a, D: Duel> {
    limits: SearchLimits<'a>,
    pub nodes: u64,
    /// Checks are extended by one ply, up to this ply.
    pub extend_until: usize,
    /// The main line from each ply of the current path.
    pub lines: Vec<Vec<D::Move>>,
    history: Vec<D::Key>,
    table: TranspositionTable<D::Move>,
    ordering: MoveOrdering<D::Move>,
}

/// The window, remaining depth and ply with which a position is searched.
#[derive(Clone, Copy)]
pub struct Frame {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
}

impl<'a, D: Duel> Tree<'a, D> {
    pub fn new(limits: SearchLimits<'a>, history: &[D::Key]) -> Self {
        Self {
            limits,
            nodes: 0,
            extend_until: 0,
            lines: vec![Vec::new(); MAX_PLY + 1],
            history: history.to_vec(),
            table: TranspositionTable::new(),
            ordering: MoveOrdering::new(),
        }
    }

    /// The score of the move that led to `child`. One that is not expected to be best comes with
    /// a `reduction`, and must beat alpha in cheaper searches first.
    pub fn try_move(&mut self, child: &D, frame: Frame, reduction: Option<i32>) -> Option<i32> {
        let null_window = Frame { beta: frame.alpha + 1, ..frame };
        if let Some(plies) = reduction {
            let mut score =
                self.search_child(child, Frame { depth: frame.depth - plies, ..null_window })?;
            if score > frame.alpha && plies > 0 {
                score = self.search_child(child, null_window)?;
            }
            if score <= frame.alpha || frame.beta == null_window.beta {
                return Some(score);
            }
        }
        self.search_child(child, frame)
    }

    fn search_child(&mut self, child: &D, Frame { alpha, beta, depth, ply }: Frame) -> Option<i32> {
        let polls = self.nodes.is_multiple_of(NODES_PER_POLL);
        if self.nodes >= self.limits.nodes || (polls && (self.limits.stop)()) {
            return None;
        }
        self.nodes += 1;
        let key = child.key();
        self.history.push(key);
        let frame = Frame { alpha: -beta, beta: -alpha, depth: depth - 1, ply: ply + 1 };
        let score = self.negamax(child, key.into(), frame);
        self.history.pop();
        score.map(|score| -score)
    }

    fn negamax(&mut self, node: &D, key: u64, mut frame: Frame) -> Option<i32> {
        self.lines[frame.ply].clear();
        if let Some(verdict) = node.verdict(&self.history, frame.ply) {
            return Some(verdict.score(frame.ply));
        }
        if frame.ply == MAX_PLY || frame.depth < -QUIESCENCE_PLIES {
            return Some(node.evaluate());
        }
        let eval = (!node.is_in_check()).then(|| node.evaluate());
        if eval.is_none() && frame.depth >= 0 && frame.ply < self.extend_until {
            frame.depth += 1;
        }
        if frame.depth <= 0 {
            return self.quiesce(node, frame, eval);
        }
        let known = self.table.get(key, frame.ply);
        // The table does not know how a position was reached, which matters for the first reply.
        if frame.beta == frame.alpha + 1 && frame.ply > 1 {
            if let Some(entry) = known.filter(|entry| i32::from(entry.depth) >= frame.depth) {
                if i32::from(entry.lower) >= frame.beta {
                    return Some(entry.lower.into());
                } else if i32::from(entry.upper) <= frame.alpha {
                    return Some(entry.upper.into());
                }
            }
            if self.null_move_cutoff(node, frame, eval)? {
                return Some(frame.beta);
            }
        }
        let first = known.and_then(|entry| entry.best);
        let (score, best) = self.search_moves(node, frame, eval, first)?;
        let entry = Entry {
            depth: frame.depth as i16,
            lower: if score > frame.alpha { score } else { -WIN } as i16,
            upper: if score < frame.beta { score } else { WIN } as i16,
            best: best.or(first),
        };
        self.table.put(key, frame.ply, entry);
        Some(score)
    }

    /// Whether the side to move would reach beta even if it passed.
    fn null_move_cutoff(&mut self, node: &D, frame: Frame, eval: Option<i32>) -> Option<bool> {
        let lead =
            eval.filter(|_| frame.beta.abs() < MATE_BOUND).map_or(-1, |eval| eval - frame.beta);
        if frame.depth <= 2 || lead < 0 {
            return Some(lead >= FUTILITY_MARGIN * frame.depth);
        }
        let shallow = Frame { depth: (frame.depth * 3 / 4 - 2).max(1), ..frame };
        Some(self.search_child(&node.after_null_move(), shallow)? >= frame.beta)
    }

    /// The best score, and the move if it beats alpha.
    fn search_moves(
        &mut self,
        node: &D,
        mut frame: Frame,
        eval: Option<i32>,
        first: Option<D::Move>,
    ) -> Option<(i32, Option<D::Move>)> {
        let mut moves = Vec::with_capacity(128);
        node.push_moves(&mut moves);
        self.ordering.sort(node, &mut moves, first, frame.ply);
        let (mut value, mut best) = (Verdict::Lost.score(frame.ply), None);
        for (index, &chosen) in moves.iter().enumerate() {
            let mut child = node.clone();
            child.advance(chosen);
            let mut reduction = (index > 0).then_some(0);
            let prunable = eval.filter(|_| value > -MATE_BOUND && node.gain(chosen) <= 0);
            if let Some(eval) = prunable.filter(|_| !child.is_in_check()) {
                let futility = eval + FUTILITY_MARGIN * frame.depth;
                let late = index as i32 > 8 + 6 * frame.depth * frame.depth;
                if frame.depth <= 3 && (late || futility <= frame.alpha) {
                    value = value.max(futility.min(frame.alpha));
                    continue;
                }
                let plies = (index.max(1).ilog2() * frame.depth.ilog2() / 3) as i32;
                reduction = Some(plies.min(frame.depth - 2).max(0));
            }
            let score = self.try_move(&child, frame, reduction)?;
            value = value.max(score);
            if score > frame.alpha {
                (frame.alpha, best) = (score, Some(chosen));
                self.extend_line(chosen, frame.ply);
            }
            if score >= frame.beta {
                self.ordering.on_cutoff(node, &moves[..=index], frame.depth, frame.ply);
                break;
            }
        }
        Some((value, best))
    }

    /// Searches captures and check evasions, so that no position is evaluated mid-exchange.
    fn quiesce(&mut self, node: &D, mut frame: Frame, eval: Option<i32>) -> Option<i32> {
        let mut value = eval.unwrap_or(Verdict::Lost.score(frame.ply));
        if value >= frame.beta {
            return Some(value);
        }
        let mut moves = Vec::new();
        match eval {
            Some(_) => node.push_captures(&mut moves),
            None => node.push_moves(&mut moves),
        }
        moves.sort_by_cached_key(|&chosen| Reverse(node.gain(chosen)));
        for chosen in moves {
            frame.alpha = frame.alpha.max(value);
            if value >= frame.beta || (value > -MATE_BOUND && node.gain(chosen) <= 0) {
                break;
            }
            let mut child = node.clone();
            child.advance(chosen);
            value = value.max(self.search_child(&child, frame)?);
            if value > frame.alpha {
                self.extend_line(chosen, frame.ply);
            }
        }
        Some(value)
    }

    fn extend_line(&mut self, chosen: D::Move, ply: usize) {
        let (above, below) = self.lines.split_at_mut(ply + 1);
        above[ply].clear();
        above[ply].push(chosen);
        above[ply].extend(&below[0]);
    }
}
