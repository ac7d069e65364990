//! The game contract for skills: a fight is a match with one seat.

mod action;
mod bytes;
mod cache;
mod fight;
mod legal;
mod picture;
mod record;
mod setup;
mod state;

use teban_game::{
    Export, Game, GameInfo, RecordError, RecordFile, Setup, State, Violation, Written,
};

/// The game `skills`. It caches compiled kits, so that an encoded state need not hold its kit.
///
/// ```
/// use teban_game::{Attempt, Game, Seat, Setup};
/// use teban_skills::Skills;
///
/// let (game, mut setup) = (Skills::default(), Setup::default());
/// setup.options.insert("kit".into(), include_str!("../example.kit").into());
/// let mut fight = game.start(&game.resolve(&setup)?)?;
/// let action = fight.check(&Attempt::text(Seat(0), r#"cast "hook""#))?;
/// fight.apply(Seat(0), &action)?;
/// assert_eq!(fight.standing().position, "clock 500 damage 50");
/// # Ok::<(), teban_game::Violation>(())
/// ```
#[derive(Debug)]
pub struct Skills {
    kits: cache::Kits,
}

impl Default for Skills {
    fn default() -> Self {
        Self { kits: cache::new() }
    }
}

impl Game for Skills {
    fn info(&self) -> GameInfo {
        setup::info()
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        setup::resolve(setup)
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation> {
        Ok(Box::new(cache::start(&self.kits, setup)?))
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        Some(Box::new(bytes::decode(bytes, |hash| self.kits.get(hash))?))
    }

    fn read_records(&self, file: &[u8]) -> Option<Result<RecordFile, RecordError>> {
        record::read(&self.kits, file)
    }

    fn write_record(&self, export: &Export) -> Result<Written, Violation> {
        record::write(&self.kits, export)
    }
}
