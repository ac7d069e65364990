//! The game contract for skills: a fight is a match with one seat.

mod action;
mod bytes;
mod cache;
mod fight;
mod legal;
mod picture;
mod record;
mod setup;

use std::sync::Arc;

use sha2::{Digest, Sha256};
use teban_game::{
    Export, Game, GameInfo, OptionInfo, RecordError, RecordFile, Seat, Setup, State, Variant,
    Violation, Written,
};

use self::fight::Fight;
use crate::Kit;

const PLAYER: Seat = Seat(0);

/// The SHA-256 of a setup's content.
type KitHash = [u8; 32];

/// The game `skills`. It caches compiled kits, so that an encoded state need not hold its kit.
#[derive(Debug)]
pub struct Skills {
    kits: cache::Kits,
}

impl Default for Skills {
    fn default() -> Self {
        Self { kits: cache::new() }
    }
}

impl Skills {
    fn begin(&self, setup: &Setup) -> Result<Fight, Violation> {
        let hash: KitHash = Sha256::digest(&setup.content).into();
        let kit = self.kits.get_or_insert_with(&hash, || setup::pinned_kit(setup).map(Arc::new))?;
        Ok(Fight::new(kit, hash, setup::fight_ms(setup)?))
    }
}

impl Game for Skills {
    fn info(&self) -> GameInfo {
        let names = Kit::built_in_names().chain([setup::CUSTOM]);
        let variants = names.map(|name| Variant::new(name, name, &["player"])).collect();
        let mut info = GameInfo::new("skills", "Skill simulation", "1", variants);
        info.options = [
            ("changes", "The text of a file of changes to the kit."),
            ("fight_ms", "The match ends once its clock reaches this many milliseconds."),
            ("kit", "A built-in kit's name, or a kit's text."),
        ]
        .map(|(name, description)| OptionInfo::new(name, description, &[]))
        .to_vec();
        info.accepts_unlisted = true;
        info.judge_separately = true;
        info.record_formats = vec![record::FORMAT.to_owned()];
        info
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        setup::resolve(setup, &self.info())
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation> {
        Ok(Box::new(self.begin(setup)?))
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        Some(Box::new(bytes::decode(bytes, |hash| self.kits.get(hash))?))
    }

    fn read_records(&self, file: &[u8]) -> Option<Result<RecordFile, RecordError>> {
        record::read(self, file)
    }

    fn write_record(&self, export: &Export) -> Result<Written, Violation> {
        record::write(self, export)
    }
}
