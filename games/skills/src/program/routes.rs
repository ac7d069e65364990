//! Which reducers answer which action, worked out when the kit is loaded.

use super::{Action, ComponentId, Entry, Event, Method, Tag, Target};
use crate::size::{flat, nested};

#[derive(Clone, Copy, Debug)]
pub struct Reducer {
    pub component: ComponentId,
    pub method: u16,
    pub entry: Entry,
}

/// Whether an event's callback comes before the next action or after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Emitted,
    Done,
}

#[derive(Debug, Default)]
pub struct Routes {
    pub elapse: Vec<Reducer>,
    by_component: Vec<Named>,
    /// The lists of reducers that callbacks run. Very many callbacks may share one.
    lists: Vec<Vec<Reducer>>,
}

/// The actions that have one component's name.
#[derive(Debug, Default)]
struct Named {
    direct: [Vec<Reducer>; 2],
    /// Each [`key`] with its index in `lists`, in order.
    callbacks: Vec<(u32, u32)>,
    /// A bit for each tag among the callbacks. Nearly all events have no listener.
    tags: u8,
}

impl Routes {
    pub fn new(components: usize) -> Self {
        Self {
            elapse: Vec::new(),
            lists: Vec::new(),
            by_component: (0..components).map(|_| Named::default()).collect(),
        }
    }

    pub fn set_direct(&mut self, name: ComponentId, method: Method, reducers: Vec<Reducer>) {
        self.by_component[name.index()].direct[method as usize] = reducers;
    }

    /// Gives the index by which callbacks can run these reducers.
    pub fn add_list(&mut self, reducers: Vec<Reducer>) -> u32 {
        self.lists.push(reducers);
        self.lists.len() as u32 - 1
    }

    pub fn add_callback(&mut self, name: ComponentId, event: (u16, Tag, Phase), list: u32) {
        let (named, key) = (&mut self.by_component[name.index()], key(event));
        named.tags |= event.1.bit();
        named.callbacks.insert(named.callbacks.partition_point(|entry| entry.0 < key), (key, list));
    }

    /// `None` if the action is not one that a player can take.
    pub fn of_action(&self, action: Action) -> Option<&[Reducer]> {
        match (action.name, action.method) {
            (Target::All, Method::Elapse) => Some(&self.elapse),
            (Target::All, _) | (_, Method::Elapse) => None,
            (Target::Unknown, _) => Some(&[]),
            (Target::Component(id), method) => {
                Some(&self.by_component.get(id.index())?.direct[method as usize])
            }
        }
    }

    #[inline]
    pub fn may_have_listeners(&self, event: &Event) -> bool {
        self.by_component[event.name.index()].tags & event.tag.bit() != 0
    }

    pub fn of_callback(&self, event: &Event, phase: Phase) -> &[Reducer] {
        let callbacks = &self.by_component[event.name.index()].callbacks;
        let found =
            callbacks.binary_search_by_key(&key((event.method, event.tag, phase)), |entry| entry.0);
        found.map_or(&[], |index| &self.lists[callbacks[index].1 as usize])
    }

    pub fn heap_bytes(&self) -> usize {
        let named = |of: &Named| flat(&of.direct[0]) + flat(&of.direct[1]) + flat(&of.callbacks);
        flat(&self.elapse) + nested(&self.by_component, named) + nested(&self.lists, flat)
    }
}

fn key((method, tag, phase): (u16, Tag, Phase)) -> u32 {
    u32::from(method) << 16 | (tag as u32) << 8 | phase as u32
}
