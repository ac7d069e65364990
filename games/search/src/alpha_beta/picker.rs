//! The moves of a position, best first. Each kind is generated only when the search reaches it.

use super::Duel;
use super::history::History;

/// What one unit of a prior's logit counts for, beside history scores.
const PRIOR_WEIGHT: f32 = 2_000.0;
const KILLER_BONUS: i32 = 12_000;
/// A capture that loses less than this is tried with those that win.
const EVEN_EXCHANGE: i32 = -120;
/// A capture that loses material is tried among the quiet moves, with this score.
const LOSING_CAPTURE: i32 = 2_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Known,
    Captures,
    Quiets,
}

/// It keeps its lists from one position to the next, so that the search does not allocate.
pub struct Picker<M> {
    pub stage: Stage,
    /// The last quiet move that caused a cutoff at this ply.
    pub killer: Option<M>,
    known: Option<M>,
    generated: Vec<M>,
    waiting: Vec<(i32, M)>,
    deferred: Vec<(i32, M)>,
}

impl<M: Copy + PartialEq> Picker<M> {
    pub fn new() -> Self {
        let (generated, waiting, deferred) = Default::default();
        Self { stage: Stage::Known, killer: None, known: None, generated, waiting, deferred }
    }

    /// Begins a position, with the transposition table's move.
    pub fn start(&mut self, known: Option<M>) {
        (self.stage, self.known) = (Stage::Known, known);
        self.waiting.clear();
        self.waiting.extend(known.map(|known| (0, known)));
        self.deferred.clear();
    }

    /// The known move, and then the captures that do not lose material, the largest first.
    pub fn next_capture(&mut self, node: &impl Duel<Move = M>) -> Option<M> {
        if self.stage == Stage::Known {
            if let Some((_, known)) = self.waiting.pop() {
                return Some(known);
            }
            self.stage = Stage::Captures;
            self.generated.clear();
            node.push_captures(&mut self.generated);
            let unknown = self.generated.iter().filter(|&&capture| Some(capture) != self.known);
            self.waiting.extend(unknown.map(|&capture| (node.gain(capture), capture)));
        }
        while self.stage == Stage::Captures {
            let capture = self.take_best()?;
            match node.exchange(capture) {
                EVEN_EXCHANGE.. => return Some(capture),
                loss => self.deferred.push((LOSING_CAPTURE + 2 * loss, capture)),
            }
        }
        None
    }

    /// Those of [`next_capture`](Self::next_capture), and then the rest by priors and history.
    pub fn next(&mut self, node: &impl Duel<Move = M>, history: &History, ply: usize) -> Option<M> {
        if let Some(capture) = self.next_capture(node) {
            return Some(capture);
        }
        if self.stage == Stage::Captures {
            self.stage = Stage::Quiets;
            self.waiting.append(&mut self.deferred);
            self.generated.clear();
            node.visit_quiets(&mut self.generated, |quiet, logit| {
                let killer = if Some(quiet) == self.killer { KILLER_BONUS } else { 0 };
                let score = history.score(ply, node.move_index(quiet)) + killer;
                if Some(quiet) != self.known {
                    self.waiting.push((score + (PRIOR_WEIGHT * logit) as i32, quiet));
                }
            });
        }
        self.take_best()
    }

    /// Most positions need only their first few moves, so this is faster than a sort.
    fn take_best(&mut self) -> Option<M> {
        let best = self.waiting.iter().map(|waiting| waiting.0).max()?;
        let index = self.waiting.iter().position(|waiting| waiting.0 == best)?;
        Some(self.waiting.swap_remove(index).1)
    }
}
