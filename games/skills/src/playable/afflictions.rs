//! Damage over time must end while a player idles.
//!
//! A kit may shorten it by less than the time that passed, as simaple does when a pulse falls
//! early in a wait. Short or shifted idles would then keep it ticking for ever.

use super::setup::EPSILON_MS;
use crate::{ComponentId, Event, Payload, Tag};

#[derive(Clone, Default)]
pub struct Afflictions(Vec<Affliction>);

#[derive(Clone, Copy)]
pub struct Affliction {
    pub skill: ComponentId,
    pub lasting_time: f64,
    /// The time idled since it was put on.
    pub idled: f64,
}

impl Affliction {
    fn is_over(&self) -> bool {
        self.idled > self.lasting_time + EPSILON_MS
    }
}

impl Afflictions {
    pub fn any_may_last(&self) -> bool {
        self.0.iter().any(|affliction| !affliction.is_over())
    }

    /// Records a play's events and idle time. Returns an affliction that ticked past its end.
    pub fn follow(&mut self, events: &[Event], idled: f64) -> Option<Affliction> {
        for event in events.iter().filter(|event| matches!(event.tag, Tag::Mob | Tag::Dot)) {
            if let Payload::Affliction { lasting_time, .. } = event.payload() {
                self.0.retain(|affliction| affliction.skill != event.name);
                self.0.push(Affliction { skill: event.name, lasting_time, idled: 0.0 });
            } else if let Some(&over) =
                self.0.iter().find(|dot| dot.skill == event.name && dot.is_over())
            {
                return Some(over);
            }
        }
        self.0.iter_mut().for_each(|affliction| affliction.idled += idled);
        None
    }
}
