//! The optimiser: Adam (Kingma and Ba, 2015), with weight decay.

use teban_search::{Model, ModelShape};

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.999;
/// The gradient of a batch is a sum. One that is typically smaller than this makes smaller steps,
/// so that a rare feature is not fitted to the few examples that have it.
const MIN_GRADIENT: f32 = 0.03;
const NETWORK_DECAY: f32 = 0.05;
const PRIOR_DECAY: f32 = 0.002;
const PRIOR_RATE: f32 = 0.02;

pub struct Adam {
    /// The moving averages of the gradient, and of its square.
    means: Model,
    squares: Model,
    /// The steps made for the network, and for the priors.
    steps: [i32; 2],
}

impl Adam {
    pub fn new(shape: ModelShape) -> Self {
        Self { means: Model::zeroed(shape), squares: Model::zeroed(shape), steps: [0; 2] }
    }

    /// Moves the network against the gradient, and clears that.
    #[inline(always)]
    pub fn step_network(&mut self, model: &mut Model, gradient: &mut Model, rate: f32) {
        let step = Step::next(&mut self.steps[0], rate, NETWORK_DECAY);
        for (at, row) in model.rows.iter_mut().enumerate() {
            let (mean, square) = (&mut self.means.rows[at].0, &mut self.squares.rows[at].0);
            step.apply(&mut row.0, &mut gradient.rows[at].0, mean, square);
        }
    }

    /// The same for the priors, with a share of their full rate.
    pub fn step_priors(&mut self, model: &mut Model, gradient: &mut Model, share: f32) {
        let step = Step::next(&mut self.steps[1], share * PRIOR_RATE, PRIOR_DECAY);
        let (mean, square) = (&mut self.means.priors, &mut self.squares.priors);
        step.apply(&mut model.priors, &mut gradient.priors, mean, square);
    }
}

struct Step {
    rate: f32,
    decay: f32,
    /// The average of the squares starts at 0, which this makes up for. That of the gradient is
    /// left as it is, so the first steps are small.
    correction: f32,
}

impl Step {
    fn next(steps: &mut i32, rate: f32, decay: f32) -> Self {
        *steps += 1;
        Self { rate, decay, correction: 1.0 / (1.0 - SMOOTHING.powi(*steps)) }
    }

    #[inline(always)]
    fn apply(
        &self,
        weights: &mut [f32],
        gradient: &mut [f32],
        means: &mut [f32],
        squares: &mut [f32],
    ) {
        let averages = means.iter_mut().zip(squares);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(averages) {
            // The tiny terms keep values from becoming subnormal, which is very slow.
            let gradient = std::mem::take(gradient) + 1e-12;
            *mean += (1.0 - MOMENTUM) * (gradient - *mean);
            *square += (1.0 - SMOOTHING) * (gradient * gradient - *square);
            let direction = *mean / ((*square * self.correction).sqrt() + MIN_GRADIENT);
            *weight -= self.rate * (direction + self.decay * *weight);
        }
    }
}
