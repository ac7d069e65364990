//! The loops over the moves of a position, which decide what is pruned, reduced and extended.
//!
//! Nothing is pruned until a move is found that is not mated, so a mate score is never a guess.

use std::sync::LazyLock;

use super::picker::Stage;
use super::tree::{Frame, Tree};
use super::{Duel, MATE_BOUND, Verdict};

/// The most that a quiet move is expected to add to a score: a base, and more for each ply.
const FUTILITY_MARGIN: (i32, i32) = (170, 150);
/// The most that a capture is expected to add to a score, beyond the material.
const CAPTURE_MARGIN: i32 = 250;
/// A move may lose this much material for each ply of depth, and still be searched.
const SACRIFICE_MARGIN: i32 = 250;
/// The history score that is worth one ply less of reduction.
const HISTORY_PER_PLY: i32 = 6_000;
/// Only this many quiet moves are punished for a cutoff by a later one.
const MAX_PUNISHED: usize = 32;

/// The best score of a position, and the move if it beats alpha.
type Best<M> = (i32, Option<M>);

/// The plies by which a move is searched less deeply, for being late in the order.
pub fn late_move_reduction(depth: i32, earlier_moves: usize) -> i32 {
    static LOGS: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|n| (n as f32).ln_1p()));
    (0.6 + LOGS[depth as usize - 1] * LOGS[earlier_moves.min(255)] / 2.0) as i32
}

impl<D: Duel> Tree<'_, D> {
    /// Searches the moves of the ply's picker.
    pub fn search_moves(&mut self, node: &D, mut frame: Frame) -> Option<Best<D::Move>> {
        let Frame { depth, ply, .. } = frame;
        let (eval, is_improving) = (self.evals[ply], self.is_improving(ply));
        let (is_principal, mut best) = (frame.is_principal(), (Verdict::Lost.score(ply), None));
        let max_quiets = (4 + depth * depth) * (2 + i32::from(is_improving || is_principal)) / 3;
        let (mut count, mut quiets, mut tried) = (0, 0, [0; MAX_PUNISHED]);
        while let Some(chosen) = self.pickers[ply].next(node, &self.history, ply) {
            let (index, is_quiet) = (node.move_index(chosen), node.gain(chosen) == 0);
            let is_late = self.pickers[ply].stage == Stage::Quiets;
            let may_prune = is_late && best.0 > -MATE_BOUND;
            if may_prune && quiets as i32 >= max_quiets {
                break;
            }
            if is_quiet {
                tried[quiets % MAX_PUNISHED] = index;
                quiets += 1;
            }
            count += 1;
            let mut child = node.clone();
            child.advance(chosen);
            let mut reduction = if is_late { late_move_reduction(depth, count - 1) } else { 0 };
            if let Some(eval) = eval.filter(|_| may_prune) {
                let left = (depth - 1 - reduction).max(0);
                let hope = eval + FUTILITY_MARGIN.0 + FUTILITY_MARGIN.1 * left;
                let is_futile = is_quiet && !child.is_in_check() && hope <= frame.alpha;
                if is_futile || node.exchange(chosen) < -SACRIFICE_MARGIN * depth {
                    continue;
                }
            }
            if is_late {
                reduction += i32::from(!is_improving && eval.is_some())
                    - i32::from(is_principal)
                    - i32::from(child.is_in_check())
                    - self.history.score(ply, index) / HISTORY_PER_PLY;
            }
            let extends =
                child.is_in_check() && ply < self.extend_until && node.exchange(chosen) >= 0;
            let deeper = Frame { depth: depth + i32::from(extends), ..frame };
            self.history.enter(ply, index);
            let reduction = (count > 1).then_some(reduction.min(depth - 2).max(0));
            let score = self.try_move(&child, deeper, reduction)?;
            if self.note_score(chosen, score, &mut frame, &mut best) {
                if is_quiet {
                    self.pickers[ply].killer = Some(chosen);
                    for &quiet in tried.iter().take(quiets) {
                        self.history.update(ply, quiet, depth, quiet == index);
                    }
                }
                break;
            }
        }
        Some(best)
    }

    /// Searches captures and check evasions, so that no position is evaluated mid-exchange.
    pub fn quiesce(&mut self, node: &D, mut frame: Frame) -> Option<Best<D::Move>> {
        let (ply, eval) = (frame.ply, self.evals[frame.ply]);
        let mut best = (eval.unwrap_or(Verdict::Lost.score(ply)), None);
        if best.0 >= frame.beta {
            return Some(best);
        }
        frame.alpha = frame.alpha.max(best.0);
        self.pickers[ply].start(None);
        while let Some(chosen) = match best.0 > -MATE_BOUND {
            true => self.pickers[ply].next_capture(node),
            false => self.pickers[ply].next(node, &self.history, ply),
        } {
            let hope = eval.map(|eval| eval + node.gain(chosen) + CAPTURE_MARGIN);
            if let Some(hope) = hope.filter(|&hope| hope <= frame.alpha) {
                best.0 = best.0.max(hope);
                break;
            }
            let mut child = node.clone();
            child.advance(chosen);
            self.history.enter(ply, node.move_index(chosen));
            let score = self.search_child(&child, frame)?;
            if self.note_score(chosen, score, &mut frame, &mut best) {
                break;
            }
        }
        Some(best)
    }

    /// Raises alpha and the best score to a move's, and says whether it causes a cutoff.
    fn note_score(
        &mut self,
        chosen: D::Move,
        score: i32,
        frame: &mut Frame,
        best: &mut Best<D::Move>,
    ) -> bool {
        best.0 = best.0.max(score);
        if score > frame.alpha {
            (frame.alpha, best.1) = (score, Some(chosen));
            self.extend_line(chosen, frame.ply);
        }
        score >= frame.beta
    }
}
