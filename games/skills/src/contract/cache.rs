//! A cache of recently compiled kits, limited by their size in memory.

use std::sync::Arc;

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};
use sha2::{Digest, Sha256};
use teban_game::{Setup, Violation};

use super::fight::{Fight, KitHash};
use super::setup;
use crate::size::{flat, nested, text};
use crate::{Component, Kit};

const MAX_BYTES: u64 = 48_000_000;
/// About how many built-in kits fit in the cache.
const ESTIMATED_KITS: usize = 300;

pub type Kits = Cache<KitHash, Arc<Kit>, BySize>;

#[derive(Clone, Debug)]
pub struct BySize;

impl Weighter<KitHash, Arc<Kit>> for BySize {
    fn weight(&self, _: &KitHash, kit: &Arc<Kit>) -> u64 {
        kit_bytes(kit) as u64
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

/// A new fight. Its kit is compiled only if the cache lacks it.
pub fn start(kits: &Kits, setup: &Setup) -> Result<Fight, Violation> {
    let hash: KitHash = Sha256::digest(&setup.content).into();
    let kit = kits.get_or_insert_with(&hash, || setup::pinned_kit(setup).map(Arc::new))?;
    Ok(Fight::new(kit, hash, setup::fight_ms(setup)?))
}

/// An estimate of a kit's memory, from every part that its author can make large.
fn kit_bytes(kit: &Kit) -> usize {
    let program = &kit.program;
    size_of::<Kit>()
        + [&kit.name, &kit.source, &kit.assumes].map(text).iter().sum::<usize>()
        + nested(&kit.assumptions, |(field, value)| text(field) + text(value))
        + nested(&kit.files, |file| text(&file.name) + text(&file.text))
        + nested(&kit.warnings, |warning| text(&warning.file) + text(&warning.message))
        + nested(&kit.stats, |stat| text(&stat.name))
        + nested(&kit.settings, |(name, _)| text(name))
        + nested(&kit.components, component_bytes)
        + kit.by_name.capacity() * size_of::<(String, usize)>()
        + kit.by_name.keys().map(text).sum::<usize>()
        + nested(&kit.priority, |rule| text(&rule.file))
        + nested(&kit.methods, text)
        + flat(&program.code)
        + flat(&program.spans)
        + nested(&program.blocks, flat)
        + flat(&program.memory)
        + kit.routes.heap_bytes()
}

fn component_bytes(component: &Component) -> usize {
    text(&component.name)
        + text(&component.kind)
        + nested(&component.aliases, text)
        + nested(&component.params, |(name, value)| text(name) + text(value))
        + nested(&component.reducers, text)
}
