use crate::program::{Event, Tag};
use crate::{ComponentId, Kit};

/// All the state of a run: the clock, every entity, and what the last play left for the next.
///
/// [`Dispatcher::checkpoint`](super::Dispatcher::checkpoint) gives one.
#[derive(Clone, Debug, PartialEq)]
pub struct Store {
    /// The clock, then the entities' fields.
    pub(super) numbers: Vec<f64>,
    /// The last play's events that are listened to, or that a player may wait on.
    pub(super) recent: Vec<Event>,
}

impl Store {
    /// The store as words for [`decode`](Self::decode) in the same release.
    pub(crate) fn encode(&self) -> impl Iterator<Item = u64> {
        let events = self.recent.iter().flat_map(|event| {
            let header =
                u64::from(event.name.0) << 32 | u64::from(event.method) << 16 | event.tag as u64;
            [header, event.numbers[0].to_bits(), event.numbers[1].to_bits()]
        });
        self.numbers.iter().map(|number| number.to_bits()).chain(events)
    }

    /// `None` unless the words are a store of this kit.
    pub(crate) fn decode(kit: &Kit, words: &[u64]) -> Option<Self> {
        let (numbers, events) = words.split_at_checked(kit.program.state.len())?;
        let (events, []) = events.as_chunks() else { return None };
        let event = |&[header, first, second]: &[u64; 3]| {
            let tag = *Tag::ALL.get(usize::from(header as u16))?;
            let numbers = [first, second].map(f64::from_bits);
            Some(Event::new(
                ComponentId((header >> 32) as u16),
                (header >> 16) as u16,
                tag,
                numbers,
            ))
        };
        let recent = events.iter().map(event).collect::<Option<_>>()?;
        Some(Self { numbers: numbers.iter().map(|&bits| f64::from_bits(bits)).collect(), recent })
            .filter(|store| store.fits(kit))
    }

    pub(super) fn fits(&self, kit: &Kit) -> bool {
        let known = |event: &Event| event.name.index() < kit.components.len();
        self.numbers.len() == kit.program.state.len() && self.recent.iter().all(known)
    }
}
