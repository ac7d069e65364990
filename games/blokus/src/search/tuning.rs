//! The search's models, and what the tuner needs to fit others. This module is not stable.

use std::sync::LazyLock;

use teban_game::{Line, Violation};
use teban_search::{Cpu, Features, Learnable, Model, ModelShape, Search};

use super::guide::Guide;
use super::inputs::{INPUTS, inputs};
use super::priors::{MOVE_FEATURES, Outlook};
use crate::{Colour, Placement, Position, Variant, contract};

/// The points that an output of 1 stands for.
pub const POINTS_PER_OUTPUT: f32 = 10.0;

static DUO: LazyLock<Model> =
    LazyLock::new(|| read(Variant::Duo, include_bytes!("../../models/duo.bin")));
static CLASSIC: LazyLock<Model> =
    LazyLock::new(|| read(Variant::Classic, include_bytes!("../../models/classic.bin")));

fn read(variant: Variant, weights: &[u8]) -> Model {
    Model::from_bytes(shape(variant), weights).expect("the weights were fitted for these features")
}

/// The sizes of a variant's model.
pub fn shape(variant: Variant) -> ModelShape {
    ModelShape { sides: variant.colours().len(), inputs: INPUTS, move_features: MOVE_FEATURES }
}

/// The model that is shipped for a variant. Those on the large board share one.
pub fn model(variant: Variant) -> &'static Model {
    if variant == Variant::Duo { &DUO } else { &CLASSIC }
}

/// Prepares to search from the end of a line, with a model other than the one that is shipped.
///
/// # Errors
///
/// If the line cannot be followed.
pub fn search_with(line: &Line, model: &'static Model) -> Result<Box<dyn Search>, Violation> {
    Ok(Box::new(Guide { position: contract::position_after(line)?, model, cpu: Cpu::best() }))
}

/// The colours in the order of the network's outputs.
pub fn sides(position: &Position) -> impl Iterator<Item = Colour> {
    position.variant().round_from(position.mover_or_first())
}

/// By colour, the points that it is expected to end with. Only their differences have a meaning.
pub fn expected_points(position: &Position, model: &Model, cpu: Cpu) -> [f32; 4] {
    let mut points = [0.0; 4];
    let outputs = match position.turn {
        Some(_) => cpu.run(
            #[inline(always)]
            || model.evaluate(position).outputs,
        ),
        None => [0.0; 4],
    };
    for (colour, output) in sides(position).zip(outputs) {
        points[colour.index()] = position.points(colour) as f32 + POINTS_PER_OUTPUT * output;
    }
    points
}

impl Position {
    pub(super) fn mover_or_first(&self) -> Colour {
        self.turn.unwrap_or(Colour::FIRST)
    }
}

impl Learnable for Position {
    #[inline(always)]
    fn inputs(&self, features: &mut impl Features) {
        inputs(self, features);
    }

    fn move_features(&self, moves: &[Placement], features: &mut impl Features) {
        let outlook = Outlook::of(self);
        moves.iter().for_each(|&placement| outlook.move_features(placement, features));
    }
}
