//! The matches that a gateway has seen, within a bound on their memory.
//!
//! The busiest are kept as they are. Those that they crowd out are serialized, in which form a match
//! takes a third of the memory, and costs a few microseconds to use again.

use std::sync::Arc;

use quick_cache::{Lifecycle, OptionsBuilder, Weighter};
use teban_referee::MatchId;

use super::loaded::Loaded;

/// A larger match is never packed, since a move would have to copy all of it.
const MAX_PACKED_BYTES: u64 = 16 << 10;

/// What the cache spends on an entry, besides its value.
const SLOT_BYTES: u64 = 200;

/// A match must fit in one shard, and by default their number grows with the cores.
const SHARDS: usize = 8;

type Tier<L> =
    quick_cache::sync::Cache<MatchId, Entry, ByBytes, quick_cache::DefaultHashBuilder, L>;

pub struct Cache {
    /// Small matches in play. It hides an older copy in `rest`.
    busy: Tier<KeepEvicted>,
    rest: Tier<quick_cache::sync::DefaultLifecycle<MatchId, Entry>>,
}

#[derive(Clone)]
enum Entry {
    Whole(Arc<Loaded>),
    Packed(Arc<[u8]>),
}

impl Cache {
    pub fn new(bytes: u64) -> Self {
        Self { busy: tier(bytes / 4, 2500), rest: tier(bytes - bytes / 4, 800) }
    }

    pub fn get(&self, id: MatchId) -> Option<Arc<Loaded>> {
        match self.busy.get(&id).or_else(|| self.rest.get(&id))? {
            Entry::Whole(loaded) => Some(loaded),
            Entry::Packed(bytes) => postcard::from_bytes(&bytes).ok().map(Arc::new),
        }
    }

    pub fn insert(&self, loaded: Arc<Loaded>) {
        let id = loaded.state.id();
        if loaded.bytes() > MAX_PACKED_BYTES {
            self.rest.insert(id, Entry::Whole(loaded));
            return drop(self.busy.remove(&id));
        }
        let mut evicted = Vec::new();
        self.busy.insert_with_lifecycle(id, Entry::Whole(loaded), &mut evicted);
        for (id, entry) in evicted {
            self.rest.insert(id, entry.packed());
        }
    }

    pub fn remove(&self, id: MatchId) {
        self.busy.remove(&id);
        self.rest.remove(&id);
    }
}

fn tier<L: Lifecycle<MatchId, Entry> + Clone + Default>(bytes: u64, typical_entry: u64) -> Tier<L> {
    let options = OptionsBuilder::new()
        .shards(SHARDS)
        .weight_capacity(bytes)
        .estimated_items_capacity((bytes / typical_entry).max(1) as usize)
        .build()
        .expect("both capacities are given");
    Tier::with_options(options, ByBytes, Default::default(), L::default())
}

impl Entry {
    fn packed(self) -> Self {
        let Self::Whole(loaded) = &self else { return self };
        postcard::to_allocvec(loaded).map_or(self, |bytes| Self::Packed(bytes.into()))
    }
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<MatchId, Entry> for ByBytes {
    fn weight(&self, _: &MatchId, entry: &Entry) -> u64 {
        match entry {
            Entry::Whole(loaded) => SLOT_BYTES + loaded.bytes(),
            Entry::Packed(bytes) => SLOT_BYTES + bytes.len() as u64,
        }
    }
}

/// Hands evicted entries to the caller, who packs them outside the shard's lock.
#[derive(Clone, Default)]
struct KeepEvicted;

impl Lifecycle<MatchId, Entry> for KeepEvicted {
    type RequestState = Vec<(MatchId, Entry)>;

    /// Unlike `on_evict`, it is not called for an entry that is replaced.
    fn before_evict(&self, evicted: &mut Self::RequestState, id: &MatchId, entry: &mut Entry) {
        evicted.push((*id, entry.clone()));
    }
}

#[cfg(test)]
mod tests {
    use teban_proto::history::v1::Mark;
    use teban_proto::log::v1::event::Kind;
    use teban_proto::log::v1::{Event, MatchCreated, Seat};
    use teban_proto::rules::v1::State;

    use super::*;

    const BYTES: u64 = 1 << 20;

    fn loaded(number: u128, tag: i64, state_bytes: usize) -> Arc<Loaded> {
        let seats =
            ["ann", "bob"].map(|id| Seat { player_id: id.into(), ..Seat::default() }).into();
        let created = Event {
            match_id: uuid::Uuid::from_u128(number).to_string(),
            version: 1,
            format: 1,
            kind: Some(Kind::MatchCreated(MatchCreated { seats, ..MatchCreated::default() })),
            ..Event::default()
        };
        let mut loaded = Loaded::from_events(&[created]).unwrap();
        loaded.mark = Some(Mark { version: 1, tag });
        loaded.set_rules_state(Some(State {
            data: vec![7; state_bytes].into(),
            revision: "1".into(),
        }));
        Arc::new(loaded)
    }

    fn crowd(cache: &Cache, count: u128) {
        (1000..1000 + count).for_each(|number| cache.insert(loaded(number, 0, 200)));
    }

    #[test]
    fn it_holds_twice_the_matches_that_would_fit_unpacked_and_changes_none() {
        let (cache, count) = (Cache::new(BYTES), 2 * BYTES / loaded(1, 0, 200).bytes());
        crowd(&cache, count.into());
        for number in 1000..1000 + u128::from(count) {
            let expected = loaded(number, 0, 200);
            assert!(cache.get(expected.state.id()) == Some(expected), "{number}");
        }
        assert!(cache.busy.weight() + cache.rest.weight() <= BYTES);
    }

    #[test]
    fn the_last_insert_or_removal_counts_wherever_a_match_is_kept() {
        let (cache, id) = (Cache::new(BYTES), loaded(1, 0, 0).state.id());
        let tag = || cache.get(id).map(|loaded| loaded.mark.unwrap().tag);
        for (expected, state_bytes) in (1..).zip([200, 200, 20_000, 200, 20_000, 20_000, 200]) {
            cache.insert(loaded(1, expected, state_bytes));
            assert_eq!(tag(), Some(expected));
            crowd(&cache, 300);
            assert_eq!(tag(), Some(expected));
        }
        cache.insert(loaded(1, 9, 200));
        cache.remove(id);
        assert_eq!(tag(), None);
    }
}
