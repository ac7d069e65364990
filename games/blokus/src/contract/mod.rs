//! Blokus behind teban's game contract.

mod bytes;
mod picture;
pub(crate) mod state;

use teban_game::{
    Export, Game, GameInfo, Line, RecordError, RecordFile, RecordTree, Setup, State, Violation,
    Written,
};
use teban_search::{Search, Searchable};

use crate::setup::{self, setup_of, start_position};
use crate::{Position, record};

/// The game `blokus`.
///
/// ```
/// use teban_blokus::Blokus;
/// use teban_game::{Attempt, Game, Seat, Setup};
///
/// let mut state = Blokus.start(&Blokus.resolve(&Setup::of_variant("duo"))?)?;
/// let text = state.check(&Attempt::text(Seat(0), "F10 E10"))?;
/// assert_eq!(text, "e10,f10");
/// assert_eq!(state.apply(Seat(0), &text)?["piece"], "2");
///
/// // The same move, from a record.
/// let file = Blokus.read_records(b"(;GM[Blokus Duo];B[e10,f10])").expect("it is SGF")?;
/// assert_eq!(Blokus.rebuild(&file.records[0].line)?.standing(), state.standing());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Blokus;

impl Game for Blokus {
    fn info(&self) -> GameInfo {
        let mut info = setup::info();
        info.record_formats = vec![record::FORMAT.to_owned()];
        info
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        Ok(setup_of(&start_position(setup)?))
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation> {
        Ok(Box::new(state::BlokusState(start_position(setup)?)))
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        Some(Box::new(state::BlokusState(bytes::decode(bytes)?)))
    }

    fn read_records(&self, file: &[u8]) -> Option<Result<RecordFile, RecordError>> {
        record::read(file)
    }

    fn read_tree(&self, source: &str) -> Option<RecordTree> {
        record::outline(source)
    }

    fn write_record(&self, export: &Export) -> Result<Written, Violation> {
        record::write(export)
    }
}

impl Searchable for Blokus {
    fn search(&self, line: &Line) -> Result<Box<dyn Search>, Violation> {
        Ok(Box::new(position_after(line)?.search()))
    }

    fn bot_levels(&self) -> u8 {
        crate::search::levels::LEVELS as u8
    }
}

pub(crate) fn position_after(line: &Line) -> Result<Position, Violation> {
    let mut state = state::BlokusState(start_position(&line.setup)?);
    state.follow(&line.steps)?;
    Ok(state.0)
}
