//! Whole games for clients to play.

use std::sync::Arc;

use fastrand::Rng;
use teban_catalog::Catalog;
use teban_game::{Query, Setup};

use crate::Result;

/// About the length of a real game, and random shogi rarely ends sooner.
pub const SHOGI_MOVES: u32 = 120;

/// A game of seeded random legal moves, played to its end.
#[non_exhaustive]
pub struct Script {
    /// The game's id.
    pub game: &'static str,
    /// Its options.
    pub setup: Setup,
    /// How many seats it has.
    pub seats: usize,
    /// The text of each move.
    pub moves: Vec<String>,
    /// The seat that makes each move.
    pub movers: Vec<i32>,
}

impl Script {
    /// Blokus Classic and shogi in turn.
    pub fn mixed(count: usize, seed: u64) -> Result<Arc<[Self]>> {
        let (catalog, mut rng) = (Catalog::standard(), Rng::with_seed(seed));
        let games = [("blokus", Setup::default()), ("shogi", shogi_setup(SHOGI_MOVES))];
        let games = games.into_iter().cycle().take(count);
        games.map(|(game, setup)| Self::play(&catalog, game, setup, &mut rng)).collect()
    }

    /// Games of shogi that last exactly so many moves.
    pub fn shogi(count: usize, moves: u32, seed: u64) -> Result<Arc<[Self]>> {
        let (catalog, mut rng) = (Catalog::standard(), Rng::with_seed(seed));
        std::iter::repeat_with(|| Self::play(&catalog, "shogi", shogi_setup(moves), &mut rng))
            .filter(|script| !matches!(script, Ok(short) if short.moves.len() < moves as usize))
            .take(count)
            .collect()
    }

    /// Fights of 20 s with the default kit.
    pub fn skills(count: usize, seed: u64) -> Result<Arc<[Self]>> {
        let (catalog, mut rng, mut setup) =
            (Catalog::standard(), Rng::with_seed(seed), Setup::default());
        setup.options.insert("fight_ms".to_owned(), 20_000.into());
        (0..count).map(|_| Self::play(&catalog, "skills", setup.clone(), &mut rng)).collect()
    }

    fn play(catalog: &Catalog, game: &'static str, setup: Setup, rng: &mut Rng) -> Result<Self> {
        let rules = catalog.game(game)?;
        let mut state = rules.start(&rules.resolve(&setup)?)?;
        let (mut moves, mut movers) = (Vec::new(), Vec::new());
        while let Some(action) = rng.choice(state.legal(&Query::default())?) {
            let seat = state.standing().seats_to_move[0];
            state.apply(seat, &action.text)?;
            movers.push(seat.index() as i32);
            moves.push(action.text);
        }
        Ok(Self { game, setup, seats: state.standing().scores.len(), moves, movers })
    }
}

fn shogi_setup(moves: u32) -> Setup {
    let mut setup = Setup::default();
    setup.options.insert("max_moves".to_owned(), moves.into());
    setup
}
