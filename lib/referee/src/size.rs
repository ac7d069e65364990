//! How large a match may grow.

use serde::{Deserialize, Serialize};
use teban_proto::log::v1::event::Kind;
use teban_proto::prost::Message;
use teban_proto::rules::v1::Ruling;

use crate::Refusal;

/// The most events that a match may have before it can only be ended.
pub const MAX_EVENTS: i32 = 10_000;
/// The same for the bytes of its setup, actions, effects and seats.
pub const MAX_MATCH_BYTES: usize = 8 << 20;
/// The most bytes of an action's canonical text.
pub const MAX_TEXT_BYTES: usize = 4 << 10;
/// The most bytes of an action's effects.
pub const MAX_EFFECTS_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Size {
    events: i32,
    bytes: usize,
}

impl Size {
    pub fn add(&mut self, kind: &Kind) {
        self.events = self.events.saturating_add(1);
        self.bytes += kind.encoded_len();
    }

    pub fn bytes(self) -> usize {
        self.bytes
    }

    pub fn is_full(self) -> bool {
        self.events >= MAX_EVENTS || self.bytes >= MAX_MATCH_BYTES
    }
}

/// Whatever the game, a player must not be able to store more than this with one action.
pub(crate) fn require_storable(ruling: &Ruling) -> Result<(), Refusal> {
    let effects = ruling.effects.as_ref().map_or(0, Message::encoded_len);
    if ruling.text.len() > MAX_TEXT_BYTES || effects > MAX_EFFECTS_BYTES {
        return Err(Refusal::ActionTooLarge);
    }
    if ruling.text.contains('\0') { Err(Refusal::ActionWithNul) } else { Ok(()) }
}
