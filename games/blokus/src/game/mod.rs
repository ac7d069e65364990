//! Blokus behind teban's game contract.

mod action;
mod bytes;
mod picture;
mod state;

use teban_game::{
    Export, Game, GameInfo, Line, OptionInfo, RecordError, RecordFile, Setup, State, Violation,
    Written,
};
use teban_search::{Search, Searchable};

use crate::{Position, Rules, Scoring, Start, Variant, record};

/// Changes with any ruling, or with the layout in [`bytes`].
const RULES_VERSION: &str = "1";

/// The game `blokus`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blokus;

impl Game for Blokus {
    fn info(&self) -> GameInfo {
        let variants = Variant::ALL
            .map(|variant| {
                teban_game::Variant::new(variant.id(), variant.title(), variant.seat_names())
            })
            .to_vec();
        let mut info = GameInfo::new("blokus", "Blokus", RULES_VERSION, variants);
        info.options = vec![
            OptionInfo::new(
                "scoring",
                "Whether placing every piece earns a bonus (advanced) or only squares count (basic).",
                &["advanced", "basic"],
            ),
            OptionInfo::new(
                "start",
                "Whether a colour starts on its own start square (fixed) or on any free one (any).",
                &["fixed", "any"],
            ),
        ];
        info.record_formats = vec![record::FORMAT.to_owned()];
        info
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        Ok(setup_of(&first_position(setup)?))
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation> {
        Ok(Box::new(state::Table(first_position(setup)?)))
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        Some(Box::new(state::Table(bytes::decode(bytes)?)))
    }

    fn read_records(&self, file: &[u8]) -> Option<Result<RecordFile, RecordError>> {
        record::read(file)
    }

    fn write_record(&self, export: &Export) -> Result<Written, Violation> {
        record::write(export)
    }
}

impl Searchable for Blokus {
    fn search(&self, line: &Line) -> Result<Box<dyn Search>, Violation> {
        let mut table = state::Table(first_position(&line.setup)?);
        table.follow(&line.steps)?;
        Ok(Box::new(table.0))
    }
}

/// The position in which a setup begins.
pub(crate) fn first_position(setup: &Setup) -> Result<Position, Violation> {
    let setup = setup.with_defaults(&Blokus.info())?;
    let is = |option, choice| setup.option(option).as_deref() == Some(choice);
    let rules = Rules {
        variant: Variant::ALL
            .into_iter()
            .find(|known| known.id() == setup.variant)
            .unwrap_or_default(),
        scoring: if is("scoring", "basic") { Scoring::Basic } else { Scoring::Advanced },
        start: if is("start", "any") { Start::Any } else { Start::Fixed },
    };
    match setup.start_position.trim() {
        "" => Ok(Position::new(rules)),
        text => Position::parse(rules, text),
    }
}

/// The resolved setup that begins in a position.
pub(crate) fn setup_of(position: &Position) -> Setup {
    let Rules { variant, scoring, start } = position.rules;
    let scoring = if scoring == Scoring::Basic { "basic" } else { "advanced" };
    let start = if start == Start::Any { "any" } else { "fixed" };
    let mut setup = Setup::of_variant(variant.id());
    setup.options.insert("scoring".to_owned(), scoring.into());
    setup.options.insert("start".to_owned(), start.into());
    if *position != Position::new(position.rules) {
        setup.start_position = position.to_string();
    }
    setup
}
