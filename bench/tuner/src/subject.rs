//! The games that have a model.

use std::path::Path;

use teban_blokus::{Blokus, Variant};
use teban_game::{Line, Setup};
use teban_search::{Model, ModelShape, Rng, Search, Searchable};
use teban_shogi::Shogi;

use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Subject {
    /// Shogi
    Shogi,
    /// Blokus Duo
    Duo,
    /// Blokus on the large board, with two colours each in a match
    Classic,
}

impl Subject {
    pub fn game(self) -> &'static dyn Searchable {
        if self == Self::Shogi { &Shogi } else { &Blokus }
    }

    pub fn shape(self) -> ModelShape {
        match self {
            Self::Shogi => teban_shogi::tuning::SHAPE,
            Self::Duo => teban_blokus::tuning::shape(Variant::Duo),
            Self::Classic => teban_blokus::tuning::shape(Variant::Classic),
        }
    }

    /// The setup of a game for two.
    pub fn match_setup(self) -> Setup {
        Setup::of_variant(match self {
            Self::Shogi => "even",
            Self::Duo => "duo",
            Self::Classic => "classic_2",
        })
    }

    /// A setup for self-play, which is sometimes one of the others that the model must serve.
    pub fn training_setup(self, rng: &mut Rng) -> Setup {
        let mut setup = self.match_setup();
        if self == Self::Classic && rng.u8(..5) == 0 {
            setup.variant = "classic".into();
        }
        if self != Self::Shogi && rng.u8(..8) == 0 {
            setup.options.insert("scoring".into(), "basic".into());
        }
        setup
    }

    pub fn read_model(self, path: &Path) -> Result<Model> {
        let name = path.display();
        let bytes = std::fs::read(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        let misfit = || format!("{name} does not have the size of this game's model").into();
        Model::from_bytes(self.shape(), &bytes).ok_or_else(misfit)
    }

    /// The model in a file, which is kept until the program ends.
    pub fn load_model(self, path: Option<&Path>) -> Result<Option<&'static Model>> {
        path.map(|path| Ok(&*Box::leak(Box::new(self.read_model(path)?)))).transpose()
    }

    /// Without a model, it searches with the one that is shipped.
    pub fn search(self, line: &Line, model: Option<&'static Model>) -> Result<Box<dyn Search>> {
        Ok(match model {
            None => self.game().search(line),
            Some(model) if self == Self::Shogi => teban_shogi::tuning::search_with(line, model),
            Some(model) => teban_blokus::tuning::search_with(line, model),
        }?)
    }
}
