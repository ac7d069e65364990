//! Shogi behind teban's game contract.

pub(crate) mod action;
mod bytes;
mod picture;
pub(crate) mod search;
mod state;

use teban_game::{
    Export, GameInfo, OptionInfo, RecordError, RecordFile, RecordTree, Seat, Setup, State, Variant,
    Violation, Written,
};

use crate::match_setup::{setup_of, start_of};
use crate::{Color, Game, Handicap, record};

/// Change it with any ruling, with the layout in [`bytes`], and with the hash of a position. A
/// state holds raw hashes, so a replica that hashed otherwise would miss a repetition.
const RULES_VERSION: &str = "1";

/// The game `shogi`. Seat 0 is black and seat 1 is white.
///
/// ```
/// use teban_game::{Attempt, Export, Game, Seat};
/// use teban_shogi::Shogi;
///
/// let file = Shogi.read_records("▲７六歩 △３四歩".as_bytes()).expect("it is KI2")?;
/// let line = &file.records[0].line;
/// assert_eq!(Shogi.rebuild(line)?.check(&Attempt::text(Seat(0), "２二角成"))?, "8h2b+");
///
/// let mut export = Export::default();
/// (export.format, export.line) = ("usi".into(), line.clone());
/// assert_eq!(Shogi.write_record(&export)?.content, b"position startpos moves 7g7f 3c3d\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Shogi;

impl teban_game::Game for Shogi {
    fn info(&self) -> GameInfo {
        let variant =
            |start: &Handicap| Variant::new(start.id(), start.japanese(), &["black", "white"]);
        let variants = Handicap::ALL.iter().map(variant).collect();
        let mut info = GameInfo::new("shogi", "Shogi", RULES_VERSION, variants);
        info.options = vec![
            OptionInfo::new(
                "declaration",
                "The point rule of the entering-king declaration.",
                &["27", "24"],
            ),
            OptionInfo::new(
                "handicap_credit",
                "Points added to white's declaration; by default a handicap's.",
                &[],
            ),
            OptionInfo::new(
                "irregular",
                "Whether a start position may have two pawns on a file or a dead piece.",
                &["refuse", "allow"],
            ),
            OptionInfo::new(
                "max_moves",
                "The game is drawn after this many moves, counting each side's.",
                &[],
            ),
            OptionInfo::new(
                "repetition",
                "Whether a position's fourth occurrence ends the game.",
                &["fourfold", "none"],
            ),
        ];
        // A declaration that would lose is accepted, but not listed.
        info.accepts_unlisted = true;
        info.record_formats = record::FORMATS.map(str::to_owned).to_vec();
        info
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        let mut asked = setup.clone();
        if let Some(start) =
            Handicap::ALL.iter().find(|start| start.japanese() == setup.variant.trim())
        {
            asked.variant = start.id().to_owned();
        }
        let (position, rules) = start_of(&asked.with_defaults(&self.info())?)?;
        Ok(setup_of(&position, rules))
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation> {
        Ok(Box::new(state::ShogiState::start(setup)?))
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        Some(Box::new(state::ShogiState(bytes::decode(bytes)?)))
    }

    fn read_records(&self, file: &[u8]) -> Option<Result<RecordFile, RecordError>> {
        record::read(file)
    }

    fn read_tree(&self, source: &str) -> Option<RecordTree> {
        record::read_tree(source)
    }

    fn write_record(&self, export: &Export) -> Result<Written, Violation> {
        record::write(export)
    }
}

fn seat_of(color: Color) -> Seat {
    Seat(color as u8)
}

fn color_of(seat: Seat) -> Result<Color, Violation> {
    let no_such =
        || Violation::malformed("INVALID_SEAT", format!("shogi has seats 0 and 1, not {seat}"));
    Color::ALL.get(seat.index()).copied().ok_or_else(no_such)
}

/// A win is 1 and a draw is a half. An unfinished game has no points.
fn scores(game: &Game) -> [f64; 2] {
    match game.outcome() {
        None => [0.0; 2],
        Some(outcome) => {
            Color::ALL.map(|color| outcome.winner.map_or(0.5, |won| f64::from(won == color)))
        }
    }
}
