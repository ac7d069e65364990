//! Whose turn it is after an event, by player id. An event itself names only seats.

use quick_cache::unsync::Cache;
use teban_client::Client;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus, Notice, Seat, notice};

use crate::Error;
use crate::history::History;

/// A match beyond these is read again from its first event when it next has one.
const MAX_REMEMBERED: usize = 200_000;

#[derive(Debug, Default, PartialEq)]
pub struct Turn {
    /// The players who may act now.
    pub to_move: Vec<String>,
    /// Those of them whose turn begins with this event.
    pub begins_for: Vec<String>,
}

pub struct Turns(Cache<String, Seating>);

impl Turns {
    pub fn new() -> Self {
        Self(Cache::new(MAX_REMEMBERED))
    }

    /// Follows an event that is not sent. It never calls the gateway.
    pub fn pass(&mut self, event: &Event) {
        if let Some(seating) = self.take_before(event) {
            self.follow(seating, event);
        }
    }

    /// It names nobody if the match's earlier events are gone.
    pub async fn after(&mut self, client: &Client, event: &Event) -> Result<Turn, Error> {
        let seating = match self.take_before(event) {
            Some(seating) => seating,
            None if !has_turn(event) => return Ok(Turn::default()),
            None => match History::up_to(client, event).await? {
                History::Whole(events) => Seating::before(event, &events),
                History::Damaged | History::Removed(_) => return Ok(Turn::default()),
            },
        };
        Ok(self.follow(seating, event))
    }

    pub fn forget(&mut self, notice: &Notice) {
        if let Some(notice::Kind::PlayerErased(erased)) = &notice.kind {
            for mention in &erased.mentions {
                self.0.remove(&mention.match_id);
            }
        }
    }

    fn take_before(&mut self, event: &Event) -> Option<Seating> {
        let seating =
            self.0.remove(&event.match_id).map(|(_, seating)| seating).unwrap_or_default();
        (seating.version.saturating_add(1) == event.version).then_some(seating)
    }

    fn follow(&mut self, mut seating: Seating, event: &Event) -> Turn {
        let turn = seating.follow(event);
        if event.status() != MatchStatus::Finished {
            self.0.insert(event.match_id.clone(), seating);
        }
        turn
    }
}

fn has_turn(event: &Event) -> bool {
    event.status() == MatchStatus::Active && !event.seats_to_move.is_empty()
}

#[derive(Default)]
struct Seating {
    version: i32,
    seats: Vec<Seat>,
    /// The version of the last step that a fork copied. Nobody is asked for those moves.
    last_copy: i32,
    /// The seats that wait for their players' moves.
    waiting: Vec<i32>,
}

impl Seating {
    fn before(event: &Event, history: &[Event]) -> Self {
        let mut seating = Self::default();
        for earlier in history.iter().filter(|earlier| earlier.version < event.version) {
            seating.follow(earlier);
        }
        seating
    }

    fn follow(&mut self, event: &Event) -> Turn {
        self.version = event.version;
        match &event.kind {
            Some(Kind::MatchCreated(created)) => {
                self.seats.clone_from(&created.seats);
                self.last_copy =
                    created.fork.as_ref().map_or(0, |fork| fork.steps.saturating_add(1));
            }
            Some(Kind::ActionAccepted(accepted)) => {
                self.waiting.retain(|&seat| seat != accepted.seat)
            }
            Some(Kind::TakenBack(_)) => self.waiting.clear(),
            kind => {
                if let Some(change) = kind.as_ref().and_then(Kind::seat_change) {
                    self.seats.clone_from(&change.seats);
                }
            }
        }
        let is_asked = has_turn(event) && event.version >= self.last_copy;
        let seats = event.seats_to_move.iter().copied();
        let waiting: Vec<_> =
            seats.filter(|&seat| is_asked && self.player(seat).is_some()).collect();
        let begun = waiting.iter().filter(|seat| !self.waiting.contains(seat));
        let turn = Turn { to_move: self.players(waiting.iter()), begins_for: self.players(begun) };
        self.waiting = waiting;
        turn
    }

    /// The seat's player, unless a bot plays it.
    fn player(&self, seat: i32) -> Option<&String> {
        let seat = self.seats.get(usize::try_from(seat).ok()?)?;
        (seat.bot_level == 0 && !seat.player_id.is_empty()).then_some(&seat.player_id)
    }

    fn players<'a>(&self, seats: impl Iterator<Item = &'a i32>) -> Vec<String> {
        let mut players: Vec<_> = seats.filter_map(|&seat| self.player(seat)).cloned().collect();
        players.sort();
        players.dedup();
        players
    }
}

#[cfg(test)]
mod tests {
    use teban_proto::log::v1::{ActionAccepted, MatchCreated};

    use super::*;

    #[test]
    fn in_a_simultaneous_round_a_turn_begins_once_and_never_for_a_bot() {
        let seat = |id: &str, bot_level| Seat { player_id: id.into(), bot_level, invited: false };
        let seats = vec![seat("ann", 0), seat("bo", 0), seat("away", 2)];
        let moved = |seat| Kind::ActionAccepted(ActionAccepted { seat, ..Default::default() });
        let steps = [
            (Kind::MatchCreated(MatchCreated { seats, ..Default::default() }), vec![0, 1, 2]),
            (moved(2), vec![0, 1]),
            (moved(0), vec![1]),
            (moved(1), vec![0, 1, 2]),
        ];
        let mut seating = Seating::default();
        let turns = (1..).zip(steps).map(|(version, (kind, seats_to_move))| {
            let (status, kind) = (MatchStatus::Active.into(), Some(kind));
            let turn = seating.follow(&Event {
                version,
                status,
                kind,
                seats_to_move,
                ..Default::default()
            });
            format!("{}/{}", turn.to_move.join(" "), turn.begins_for.join(" "))
        });
        assert_eq!(Vec::from_iter(turns), ["ann bo/ann bo", "ann bo/", "bo/", "ann bo/ann bo"]);
    }
}
