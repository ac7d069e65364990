//! Conversions between a start position and a teban setup.

use teban_game::{GameInfo, OptionInfo, Setup, Violation};

use crate::{Position, Rules, Scoring, Start, Variant};

/// Change it with any ruling, and with the layout of a state in `contract/bytes.rs`.
const RULES_VERSION: &str = "1";

/// The variants and options that a setup may name.
pub(crate) fn info() -> GameInfo {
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
    info
}

/// The position in which a setup begins.
pub(crate) fn start_position(setup: &Setup) -> Result<Position, Violation> {
    let setup = setup.with_defaults(&info())?;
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
