//! The gradient of the losses of a batch.

use teban_search::{Features, Learnable, MAX_SEATS, Model, ModelShape, Rng, Row, WIDTH};

use super::Example;

/// A chosen move is compared with this many others, drawn at random. The softmax of such a sample
/// leads to the same priors as that of all moves.
const SAMPLED_MOVES: usize = 48;

pub struct Gradient {
    /// A derivative in the place of each weight.
    pub sums: Model,
    lists: Lists,
}

#[derive(Default)]
struct Lists {
    /// The number of its list, its index and its amount, for each feature.
    features: Vec<(u32, u32, f32)>,
    ended: u32,
}

impl Features for Lists {
    #[inline(always)]
    fn add(&mut self, index: usize, amount: f32) {
        self.features.push((self.ended, index as u32, amount));
    }

    #[inline(always)]
    fn end(&mut self) {
        self.ended += 1;
    }
}

impl Lists {
    fn cleared(&mut self) -> &mut Self {
        self.features.clear();
        self.ended = 0;
        self
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (usize, usize, f32)> {
        self.features.iter().map(|&(list, index, amount)| (list as usize, index as usize, amount))
    }
}

impl Gradient {
    pub fn new(shape: ModelShape) -> Self {
        Self { sums: Model::zeroed(shape), lists: Lists::default() }
    }

    /// Adds the network's gradient for an example, and returns its loss.
    #[inline(always)]
    pub fn add_value(&mut self, model: &Model, example: &impl Example) -> Option<f32> {
        example.loss([0.0; MAX_SEATS])?;
        let (shape, rows) = (model.shape, &mut self.sums.rows);
        example.position().inputs(self.lists.cleared());
        let mut sums = [Row::ZERO; MAX_SEATS];
        for (side, index, amount) in self.lists.iter() {
            sums[side].add_scaled(&model.rows[index], amount);
        }
        let units = model.forward(sums);
        let (loss, by_output) = example.loss(units.outputs)?;

        let mut by_hidden = Row::ZERO;
        for (side, &derivative) in by_output.iter().enumerate().take(shape.sides) {
            rows[shape.output_row(side)].add_scaled(&units.hidden, derivative);
            by_hidden.add_scaled(&model.rows[shape.output_row(side)], derivative);
        }
        for unit in 0..WIDTH {
            by_hidden.0[unit] *= f32::from(units.hidden.0[unit] > 0.0);
        }
        rows[shape.bias_row()].add_scaled(&by_hidden, 1.0);

        let mut by_sum = [Row::ZERO; MAX_SEATS];
        for side in 0..shape.sides {
            for (unit, &sum) in sums[side].0.iter().enumerate().filter(|unit| *unit.1 > 0.0) {
                rows[shape.hidden_row(side, unit)].add_scaled(&by_hidden, sum);
                by_sum[side].0[unit] = by_hidden.dot(&model.rows[shape.hidden_row(side, unit)]);
            }
            by_sum[side].0[0] += by_output[side];
        }
        for (side, index, amount) in self.lists.iter() {
            rows[index].add_scaled(&by_sum[side], amount);
        }
        Some(loss)
    }

    /// Adds the priors' gradient for an example, and returns its loss.
    pub fn add_choice(
        &mut self,
        model: &Model,
        example: &impl Example,
        rng: &mut Rng,
    ) -> Option<f32> {
        let (chosen, mut others) = example.choice()?;
        let mut moves = vec![chosen];
        while moves.len() <= SAMPLED_MOVES && !others.is_empty() {
            moves.push(others.swap_remove(rng.usize(..others.len())));
        }
        example.position().move_features(&moves, self.lists.cleared());
        let mut logits = vec![0.0; moves.len()];
        self.lists
            .iter()
            .for_each(|(at, index, amount)| logits[at] += model.priors[index] * amount);
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        let weights: Vec<_> = logits.iter().map(|logit| (logit - top).exp()).collect();
        let total: f32 = weights.iter().sum();
        for (at, index, amount) in self.lists.iter() {
            self.sums.priors[index] += (weights[at] / total - f32::from(at == 0)) * amount;
        }
        Some(total.ln() + top - logits[0])
    }
}
