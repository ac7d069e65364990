//! What a checkpoint of `export` holds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;

use super::tables::{EVENTS, MATCHES, SEATS, TAKEN_BACK};

pub const JOB: &str = "export";

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    /// The number of the next part.
    pub parts: u32,
    /// The forks with more copied moves to come, each with the version of the last such move.
    pub copying: BTreeMap<String, i32>,
    /// How many numbered parts each table has. Only `events` has one for every number.
    #[serde(default)]
    pub files: BTreeMap<String, u32>,
    /// The drafts that the cursor covers, which may not have been moved into their tables yet.
    #[serde(default)]
    pub committed: Vec<String>,
    /// The events that the cursor has passed, but that were too new to be written. Release 1 did
    /// not count them.
    pub left_out: Option<u64>,
}

impl State {
    /// Takes the next event of the feed, and returns whether a fork copied it.
    pub fn is_copied(&mut self, event: &Event) -> bool {
        let last = self.copying.remove(&event.match_id);
        let until = match &event.kind {
            Some(Kind::MatchCreated(created)) => {
                created.fork.as_ref().map(|fork| fork.steps.saturating_add(1))
            }
            _ => last,
        };
        if let Some(until) = until.filter(|&until| until > event.version) {
            self.copying.insert(event.match_id.clone(), until);
        }
        last.is_some_and(|last| event.version <= last)
    }

    /// How many numbered parts a table should have, given the numbers of those that it has.
    ///
    /// Release 1 did not count them. It wrote part 0 of its four tables, and every part of `events`.
    pub fn expected_files(&self, table: &str, found: impl Iterator<Item = u32>) -> u32 {
        match self.files.get(table) {
            Some(&count) => count,
            None if table == EVENTS.name || self.parts == 0 => self.parts,
            None if [TAKEN_BACK.name, MATCHES.name, SEATS.name].contains(&table) => {
                1 + found.filter(|number| (1..self.parts).contains(number)).count() as u32
            }
            None => 0,
        }
    }
}
