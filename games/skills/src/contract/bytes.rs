//! A fight as bytes: a checksum, the kit's hash, and then 64-bit words. The kit is not included.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::fight::{Fight, KitHash};
use crate::{Kit, Store};

const CHECKSUM_BYTES: usize = 8;

pub fn encode(fight: &Fight) -> Vec<u8> {
    let store = fight.dispatcher.checkpoint();
    let fight_ms = fight.fight_ms.unwrap_or(0.0);
    let words =
        [fight_ms.to_bits(), fight.total_damage.to_bits(), fight.steps, fight.withdrawn.into()];
    let damage = fight.damage.iter().map(|sum| sum.to_bits());
    let words = words.into_iter().chain(damage).chain(store.encode());
    let body: Vec<u8> =
        fight.kit_hash.into_iter().chain(words.flat_map(u64::to_le_bytes)).collect();
    [&checksum(&body)[..CHECKSUM_BYTES], &body].concat()
}

pub fn decode(bytes: &[u8], find_kit: impl Fn(&KitHash) -> Option<Arc<Kit>>) -> Option<Fight> {
    let (sum, body) = bytes.split_at_checked(CHECKSUM_BYTES)?;
    let (hash, words) = body.split_first_chunk().filter(|_| checksum(body).starts_with(sum))?;
    let (words, []) = words.as_chunks() else { return None };
    let words: Vec<u64> = words.iter().copied().map(u64::from_le_bytes).collect();
    let (&[fight_ms, total_damage, steps, withdrawn], words) = words.split_first_chunk()?;

    let fight_ms = Some(f64::from_bits(fight_ms)).filter(|&time| time > 0.0);
    let mut fight = Fight::new(find_kit(hash)?, *hash, fight_ms);
    let (damage, store) = words.split_at_checked(fight.damage.len())?;
    let store = Store::decode(fight.kit(), store)?;
    fight.dispatcher.rollback(&store).ok()?;
    Some(Fight {
        total_damage: f64::from_bits(total_damage),
        damage: damage.iter().copied().map(f64::from_bits).collect(),
        steps,
        withdrawn: withdrawn != 0,
        ..fight
    })
}

/// It covers the release too, since another may lay the same kit's store out differently.
fn checksum(body: &[u8]) -> [u8; 32] {
    Sha256::new_with_prefix(env!("CARGO_PKG_VERSION")).chain_update(body).finalize().into()
}
