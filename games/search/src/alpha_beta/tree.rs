//! The search below the root. Each function returns `None` once a limit is reached.

use super::history::History;
use super::picker::Picker;
use super::table::{Entry, TranspositionTable};
use super::{Duel, MATE_BOUND, MAX_PLY, Verdict, WIN};
use crate::SearchLimits;

/// How far quiescence goes beyond the depth.
const QUIESCENCE_PLIES: i32 = 8;
/// A lead over beta of this much for each ply of depth is not searched.
const STANDING_MARGIN: i32 = 130;
const NODES_PER_POLL: u64 = 256;

pub struct Tree<'a, D: Duel> {
    pub limits: SearchLimits<'a>,
    pub nodes: u64,
    /// Checks are extended up to this ply.
    pub extend_until: usize,
    /// The main line from each ply of the current path.
    pub lines: Vec<Vec<D::Move>>,
    pub history: History,
    pub pickers: Vec<Picker<D::Move>>,
    /// The static evaluation at each ply of the current path; `None` in check.
    pub evals: [Option<i32>; MAX_PLY],
    /// The keys of the game's positions, and then of the current path's.
    pub keys: Vec<D::Key>,
    table: TranspositionTable<D::Move>,
}

/// The window, remaining depth and ply with which a position is searched.
#[derive(Clone, Copy)]
pub struct Frame {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
}

impl Frame {
    /// Whether it asks for an exact score, and so for a main line.
    pub fn is_principal(self) -> bool {
        self.beta > self.alpha + 1
    }
}

impl<'a, D: Duel> Tree<'a, D> {
    pub fn new(limits: SearchLimits<'a>, keys: &[D::Key]) -> Self {
        Self {
            limits,
            nodes: 0,
            extend_until: 0,
            lines: vec![Vec::new(); MAX_PLY + 1],
            history: History::new(),
            pickers: (0..MAX_PLY).map(|_| Picker::new()).collect(),
            evals: [None; MAX_PLY],
            keys: keys.to_vec(),
            table: TranspositionTable::new(),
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
            if score <= frame.alpha || !frame.is_principal() {
                return Some(score);
            }
        }
        self.search_child(child, frame)
    }

    pub fn search_child(&mut self, child: &D, frame: Frame) -> Option<i32> {
        let polls = self.nodes.is_multiple_of(NODES_PER_POLL);
        if self.nodes >= self.limits.nodes || (polls && (self.limits.stop)()) {
            return None;
        }
        self.nodes += 1;
        self.keys.push(child.key());
        let Frame { alpha, beta, depth, ply } = frame;
        let score = self
            .negamax(child, Frame { alpha: -beta, beta: -alpha, depth: depth - 1, ply: ply + 1 });
        self.keys.pop();
        score.map(|score| -score)
    }

    fn negamax(&mut self, node: &D, mut frame: Frame) -> Option<i32> {
        let Frame { alpha, beta, depth, ply } = frame;
        self.lines[ply].clear();
        if let Some(verdict) = node.verdict(&self.keys, ply) {
            return Some(verdict.score(ply));
        }
        if ply == MAX_PLY || depth < -QUIESCENCE_PLIES {
            return Some(node.evaluate());
        }
        // A mate that is already known is shorter than any from here.
        let (worst, best) = (Verdict::Lost.score(ply), Verdict::Won.score(ply + 1));
        if worst >= beta || best <= alpha {
            return Some(if worst >= beta { worst } else { best });
        }
        let key = node.key().into();
        let known = self.table.get(key, ply);
        // The table does not know how a position was reached, which matters for the first reply.
        if let Some(entry) = known.filter(|entry| i32::from(entry.depth) >= depth && ply > 1)
            && let Some(bound) = entry.outside(alpha, beta).filter(|_| !frame.is_principal())
        {
            return Some(bound);
        }
        // A position with a mate in one is never stored.
        if let Some(mate) = known.is_none().then(|| node.mate_in_one()).flatten() {
            self.lines[ply].push(mate);
            return Some(best);
        }
        let eval = match known {
            Some(entry) => entry.eval.map(i32::from),
            None => (!node.is_in_check()).then(|| node.evaluate()),
        };
        self.evals[ply] = eval;
        let first = known.and_then(|entry| entry.best);
        let (score, best) = if depth <= 0 {
            self.quiesce(node, frame)?
        } else if let Some(score) = self.cutoff_without_moving(node, frame, known)? {
            return Some(score);
        } else {
            // Without a move to try first, a shallower search is the cheap way to find one.
            frame.depth -= i32::from(first.is_none() && depth >= 4);
            self.pickers[ply].start(first);
            self.search_moves(node, frame)?
        };
        let entry = Entry {
            depth: frame.depth.max(0) as i16,
            lower: if score > alpha { score } else { -WIN } as i16,
            upper: if score < beta { score } else { WIN } as i16,
            eval: eval.map(|eval| eval as i16),
            best: best.or(first),
        };
        self.table.put(key, ply, entry);
        Some(score)
    }

    /// A score of at least beta, if the side to move is far above it, or reaches it even by passing.
    fn cutoff_without_moving(
        &mut self,
        node: &D,
        frame: Frame,
        known: Option<Entry<D::Move>>,
    ) -> Option<Option<i32>> {
        let Frame { beta, depth, ply, .. } = frame;
        let is_prunable = !frame.is_principal() && ply > 1 && beta.abs() < MATE_BOUND;
        let Some(eval) = self.evals[ply].filter(|_| is_prunable) else { return Some(None) };
        let lead = known.map_or(eval, |entry| eval.min(entry.upper.into())) - beta;
        if depth <= 6
            && lead >= STANDING_MARGIN * (depth - i32::from(self.is_improving(ply))).max(1)
        {
            return Some(Some(beta + lead / 2));
        }
        if depth < 2 || lead < 0 || self.history.follows_null_move(ply) {
            return Some(None);
        }
        self.history.enter_null_move(ply);
        let reduction = 3 + depth / 4 + (lead / 300).min(2);
        let shallow = Frame { depth: (depth - reduction).max(1), ..frame };
        Some((self.search_child(&node.after_null_move(), shallow)? >= beta).then_some(beta))
    }

    /// Whether the static evaluation is higher than on the same side's last turn.
    pub fn is_improving(&self, ply: usize) -> bool {
        self.evals[ply] > ply.checked_sub(2).and_then(|earlier| self.evals[earlier])
    }

    pub fn extend_line(&mut self, chosen: D::Move, ply: usize) {
        let (above, below) = self.lines.split_at_mut(ply + 1);
        above[ply].clear();
        above[ply].push(chosen);
        above[ply].extend(&below[0]);
    }
}
