//! What a game has learned from self-play: a small network that evaluates positions, and linear
//! priors for moves. `bench/tuner` fits both.

mod row;

use crate::{MAX_SEATS, Node};
pub use row::{Row, WIDTH};

/// Receives lists of sparse features: one list for each side's view of a position, or for each move.
pub trait Features {
    /// Adds an amount of a feature to the current list.
    fn add(&mut self, index: usize, amount: f32);

    /// Ends the current list.
    fn end(&mut self);

    /// Adds a feature that is either present or absent.
    #[inline(always)]
    fn set(&mut self, index: usize) {
        self.add(index, 1.0);
    }
}

/// A position that a [`Model`] can read.
pub trait Learnable: Node {
    /// Gives one list of the network's inputs for each side, in the order of play from the mover.
    fn inputs(&self, features: &mut impl Features);

    /// Gives one list of the priors' features for each move.
    fn move_features(&self, moves: &[Self::Move], features: &mut impl Features);
}

/// The sizes of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelShape {
    /// The sides of the game, each of which has a view and an output.
    pub sides: usize,
    /// The inputs of one side's view.
    pub inputs: usize,
    /// The features of moves.
    pub move_features: usize,
}

impl ModelShape {
    /// The row of hidden weights that a unit of a side's first layer feeds.
    pub const fn hidden_row(self, side: usize, unit: usize) -> usize {
        self.inputs + side * WIDTH + unit
    }

    /// The row of the hidden layer's biases.
    pub const fn bias_row(self) -> usize {
        self.hidden_row(self.sides, 0)
    }

    /// The row of a side's output weights.
    pub const fn output_row(self, side: usize) -> usize {
        self.bias_row() + 1 + side
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.output_row(self.sides)
    }
}

/// The weights of a network and of move priors.
///
/// Each side's inputs are summed into [`WIDTH`] units, with weights that all sides share. The
/// rectified sums of all sides feed one hidden layer, which gives each side an output. The first
/// unit of a side is also added to its output, so that a linear term needs no hidden unit.
#[derive(Clone)]
pub struct Model {
    /// Its sizes.
    pub shape: ModelShape,
    /// A row for each input, and then the rows that `shape` names.
    pub rows: Vec<Row>,
    /// What each feature of a move adds to its logit.
    pub priors: Vec<f32>,
}

/// The values of every unit for one position.
pub struct Activations {
    /// The first layer of each side, before it is rectified.
    pub sums: [Row; MAX_SEATS],
    /// The hidden layer, rectified.
    pub hidden: Row,
    /// The output of each side. Only their differences have a meaning.
    pub outputs: [f32; MAX_SEATS],
}

impl Model {
    /// A model that knows nothing.
    pub fn zeroed(shape: ModelShape) -> Self {
        Self { shape, rows: vec![Row::ZERO; shape.rows()], priors: vec![0.0; shape.move_features] }
    }

    /// Reads the weights as little-endian `f32`; `None` if their number does not fit the shape.
    pub fn from_bytes(shape: ModelShape, bytes: &[u8]) -> Option<Self> {
        let mut model = Self::zeroed(shape);
        (bytes.len() == 4 * model.weights_mut().count()).then_some(())?;
        for (weight, &word) in model.weights_mut().zip(bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(word);
        }
        Some(model)
    }

    /// The inverse of [`from_bytes`](Self::from_bytes).
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().flat_map(|row| &row.0).chain(&self.priors);
        weights.flat_map(|weight| weight.to_le_bytes()).collect()
    }

    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.rows.iter_mut().flat_map(|row| &mut row.0).chain(&mut self.priors)
    }

    /// Runs the network. Call it within [`Cpu::run`](crate::Cpu::run).
    #[inline(always)]
    pub fn evaluate(&self, position: &impl Learnable) -> Activations {
        let mut sums = [Row::ZERO; MAX_SEATS];
        position.inputs(&mut Accumulator {
            rows: &self.rows,
            sum: Row::ZERO,
            ended: sums.iter_mut(),
        });
        self.forward(sums)
    }

    /// Runs the network from the sums of its first layer.
    #[inline(always)]
    pub fn forward(&self, sums: [Row; MAX_SEATS]) -> Activations {
        let shape = self.shape;
        let mut hidden = self.rows[shape.bias_row()];
        for (side, sum) in sums.iter().enumerate().take(shape.sides) {
            let weights = &self.rows[shape.hidden_row(side, 0)..][..WIDTH];
            for (row, unit) in weights.iter().zip(sum.rectified().0) {
                hidden.add_scaled(row, unit);
            }
        }
        let (hidden, mut outputs) = (hidden.rectified(), [0.0; MAX_SEATS]);
        for (side, output) in outputs.iter_mut().enumerate().take(shape.sides) {
            *output = sums[side].0[0] + hidden.dot(&self.rows[shape.output_row(side)]);
        }
        Activations { sums, hidden, outputs }
    }

    /// Sums the priors of each list of features, and passes the sums to `ended`.
    #[inline(always)]
    pub fn logits(&self, ended: impl FnMut(f32)) -> impl Features {
        Logits { priors: &self.priors, sum: 0.0, ended }
    }
}

struct Accumulator<'a> {
    rows: &'a [Row],
    sum: Row,
    ended: std::slice::IterMut<'a, Row>,
}

impl Features for Accumulator<'_> {
    #[inline(always)]
    fn add(&mut self, index: usize, amount: f32) {
        self.sum.add_scaled(&self.rows[index], amount);
    }

    #[inline(always)]
    fn end(&mut self) {
        if let Some(ended) = self.ended.next() {
            *ended = self.sum;
        }
        self.sum = Row::ZERO;
    }
}

struct Logits<'a, F> {
    priors: &'a [f32],
    sum: f32,
    ended: F,
}

impl<F: FnMut(f32)> Features for Logits<'_, F> {
    #[inline(always)]
    fn add(&mut self, index: usize, amount: f32) {
        self.sum += self.priors[index] * amount;
    }

    #[inline(always)]
    fn end(&mut self) {
        (self.ended)(std::mem::take(&mut self.sum));
    }
}
