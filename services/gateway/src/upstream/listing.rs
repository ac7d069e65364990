//! What a rules service may list. Ids go into every poll, so a bad one would stop all clocks.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use prost::Message;
use teban_proto::game::v1::Game;

pub const MAX_GAMES: usize = 256;
const MAX_GAME_BYTES: usize = 64 << 10;
const MAX_IDS: usize = 1024;
const MAX_BOT_LEVELS: i32 = 100;

/// Every id that one service has listed. Each gets a row in the database.
#[derive(Default)]
pub struct Ids(Mutex<HashSet<String>>);

impl Ids {
    pub fn fault(&self, games: &[Game]) -> Option<String> {
        let mut ids = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<_> =
            games.iter().map(|game| &game.id).filter(|&id| !ids.contains(id)).collect();
        if ids.len() + new.len() > MAX_IDS {
            return Some(format!("it has listed over {MAX_IDS} ids in all"));
        }
        ids.extend(new.into_iter().cloned());
        None
    }
}

/// Why a gateway would not take these games from an extra rules service.
pub fn listing_fault(games: &[Game]) -> Option<String> {
    if games.len() > MAX_GAMES {
        return Some(format!("it lists over {MAX_GAMES} games"));
    }
    games.iter().find_map(|game| {
        let id: String = game.id.chars().take(64).collect();
        Some(format!("the game {id:?} {}", game_fault(game)?))
    })
}

/// Whether a gateway takes a game with this id from an extra rules service.
pub fn is_game_id(id: &str) -> bool {
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
    (1..=64).contains(&id.len()) && id.bytes().all(is_plain)
}

fn game_fault(game: &Game) -> Option<&'static str> {
    let mut variants = game.variants.iter();
    Some(if !is_game_id(&game.id) {
        "needs an id of 1 to 64 of the characters a-z, 0-9, _ and -"
    } else if game.encoded_len() > MAX_GAME_BYTES {
        "takes over 64 KiB to describe"
    } else if !(0..=MAX_BOT_LEVELS).contains(&game.abilities.unwrap_or_default().bot_levels) {
        "may have 0 to 100 levels of bots"
    } else if game.variants.is_empty() {
        "has no variant"
    } else if !variants
        .all(|variant| (1..=64).contains(&variant.seats.len()) && variant.id.len() <= 128)
    {
        "has a variant without 1 to 64 seats, or with an id of over 128 bytes"
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_service_cannot_list_new_ids_for_ever() {
        let ids = Ids::default();
        let list = |number: usize| ids.fault(&[Game { id: number.to_string(), ..Game::default() }]);
        assert_eq!((0..2000).position(|number| list(number).is_some()), Some(MAX_IDS));
        assert_eq!(list(0), None);
    }
}
