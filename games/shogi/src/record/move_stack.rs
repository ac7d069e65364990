use crate::{Move, Position, Square};

/// How many moves lie between the positions that are kept.
const STRIDE: usize = 32;

/// A sequence of legal moves that can be rewound in constant time, however long it is.
pub(super) struct MoveStack {
    position: Position,
    moves: Vec<Move>,
    checkpoints: Vec<Position>,
}

impl MoveStack {
    pub fn new(start: Position) -> Self {
        Self { checkpoints: vec![start.clone()], position: start, moves: Vec::with_capacity(128) }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Where the last move went.
    pub fn previous(&self) -> Option<Square> {
        self.moves.last().map(|mv| mv.to)
    }

    pub fn push(&mut self, mv: Move) {
        self.position.perform_unchecked(mv);
        self.moves.push(mv);
        if self.moves.len() == self.checkpoints.len() * STRIDE {
            self.checkpoints.push(self.position.clone());
        }
    }

    /// Keeps the first `length` moves.
    pub fn rewind(&mut self, length: usize) {
        self.moves.truncate(length);
        self.position = self.position_after(self.moves.len());
        self.checkpoints.truncate(self.moves.len() / STRIDE + 1);
    }

    /// The position after its first `length` moves.
    pub fn position_after(&self, length: usize) -> Position {
        let checkpoint = length / STRIDE;
        let mut position = self.checkpoints[checkpoint].clone();
        for &mv in &self.moves[checkpoint * STRIDE..length] {
            position.perform_unchecked(mv);
        }
        position
    }
}
