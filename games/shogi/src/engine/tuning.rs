//! The engine's model, and what the tuner needs to fit another. This module is not stable.

use std::sync::LazyLock;

use teban_search::{Features, Learnable, Model, ModelShape};

pub use super::material::material_lead;
use super::{inputs, priors};
pub use crate::contract::search::search_with;
use crate::{Move, Position};

/// The sizes of a model for shogi.
pub const SHAPE: ModelShape =
    ModelShape { sides: 2, inputs: inputs::INPUTS, move_features: priors::MOVE_FEATURES };

/// The model that is shipped.
pub static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let weights = include_bytes!("../../models/shogi.bin");
    Model::from_bytes(SHAPE, weights).expect("the weights were fitted for these features")
});

impl Learnable for Position {
    #[inline(always)]
    fn inputs(&self, features: &mut impl Features) {
        inputs::inputs(self, features);
    }

    #[inline(always)]
    fn move_features(&self, moves: &[Move], features: &mut impl Features) {
        priors::move_features(self, moves, features);
    }
}
