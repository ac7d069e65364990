//! A cache of recently compiled kits, limited by their size in memory.

use std::sync::Arc;

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

use super::KitHash;
use crate::Kit;

const MAX_BYTES: u64 = 48_000_000;
/// About how many built-in kits fit in the cache.
const ESTIMATED_KITS: usize = 300;

pub type Kits = Cache<KitHash, Arc<Kit>, BySize>;

#[derive(Clone, Debug)]
pub struct BySize;

impl Weighter<KitHash, Arc<Kit>> for BySize {
    fn weight(&self, _: &KitHash, kit: &Arc<Kit>) -> u64 {
        kit.heap_bytes() as u64
    }
}

pub fn new() -> Kits {
    // Each shard would get a part of the capacity, which might not hold the largest kit.
    let options = OptionsBuilder::new()
        .shards(1)
        .estimated_items_capacity(ESTIMATED_KITS)
        .weight_capacity(MAX_BYTES)
        .build()
        .expect("both capacities are given");
    Cache::with_options(options, BySize, DefaultHashBuilder::default(), DefaultLifecycle::default())
}
