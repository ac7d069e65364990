//! Derives the rows of the tables that lists read. They depend only on the events.

use std::collections::BTreeMap;

use prost::Message;
use teban_proto::history::v1::MatchSummary;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchCreated, Seat, Visibility};
use teban_referee::are_reserved;
use uuid::Uuid;

use crate::database::Query;

/// What some events of one match do to its rows.
pub struct Change {
    status: i32,
    creation: Option<Creation>,
    /// Every player's seats, if any has changed.
    players: Option<BTreeMap<String, Vec<usize>>>,
    /// Whether the seats are reserved, if any has changed.
    reserved: Option<bool>,
}

struct Creation {
    /// The fields of a `MatchSummary` that the creation gives and that have no column.
    summary: Vec<u8>,
    private: bool,
    creator: String,
    labels: BTreeMap<String, String>,
}

impl Change {
    /// A move changes nothing: lists take a match's version, turn and ending from its last event.
    pub fn of(events: &[Event]) -> Option<Self> {
        let (mut changes, mut creation, mut seats) = (false, None, None);
        for event in events {
            match &event.kind {
                Some(Kind::MatchCreated(created)) => {
                    creation = Some(Creation::new(event, created));
                    seats = Some(&created.seats);
                }
                // These never change the status. Any other kind may, including one added later.
                Some(
                    Kind::ActionAccepted(_)
                    | Kind::ChanceDrawn(_)
                    | Kind::PositionSet(_)
                    | Kind::SeatWithdrew(_)
                    | Kind::OfferMade(_)
                    | Kind::OfferAnswered(_)
                    | Kind::TakenBack(_)
                    | Kind::TimeAdded(_)
                    | Kind::OutageCredited(_),
                )
                | None => continue,
                Some(kind) => seats = kind.seat_change().map(|change| &change.seats).or(seats),
            }
            changes = true;
        }
        let status = events.last().filter(|_| changes)?.status;
        let players = seats.map(|seats| players(seats, creation.as_ref()));
        Some(Self { status, creation, players, reserved: seats.map(|seats| are_reserved(seats)) })
    }
}

impl Creation {
    fn new(event: &Event, created: &MatchCreated) -> Self {
        let summary = MatchSummary {
            variant: created.setup.as_ref().map(|setup| setup.variant.clone()).unwrap_or_default(),
            seats: created.seats.clone(),
            origin: created.origin,
            visibility: created.visibility,
            create_time: event.time,
            time_control: created.time_control,
            allow_draws: created.allow_draws,
            fork: created.fork.clone(),
            rematch_of: created.rematch_of.clone(),
            by_host: created.by_host,
            allow_assistance: created.allow_assistance,
            allow_takebacks: created.allow_takebacks,
            allow_abort: created.allow_abort,
            labels: created.labels.clone(),
            ..MatchSummary::default()
        };
        Self {
            summary: summary.encode_to_vec(),
            private: created.visibility() == Visibility::Private,
            creator: event.actor.clone(),
            labels: created.labels.clone(),
        }
    }
}

/// Only a creation knows the creator. For later changes, the SQL keeps the row of the creator.
fn players(seats: &[Seat], creation: Option<&Creation>) -> BTreeMap<String, Vec<usize>> {
    let mut players = BTreeMap::from_iter(creation.map(|new| (new.creator.clone(), Vec::new())));
    for (index, seat) in seats.iter().enumerate() {
        players.entry(seat.player_id.clone()).or_default().push(index);
    }
    players.remove("");
    players
}

/// Binds the last nine arrays of the SQL function `project_changes`, and the last four of
/// `project_terms`.
pub fn bind<'a>(query: Query, changes: impl Iterator<Item = (Uuid, &'a Change)>) -> Query {
    let (mut changed, mut statuses, mut reseated) = (vec![], vec![], vec![]);
    let (mut privates, mut creators, mut summaries) = (vec![], vec![], vec![]);
    let (mut numbers, mut players, mut seats) = (vec![], vec![], vec![]);
    let (mut reserved, mut labelled, mut keys, mut values) = (vec![], vec![], vec![], vec![]);
    for ((match_id, change), number) in changes.zip(1i32..) {
        changed.push(match_id);
        statuses.push(change.status);
        reseated.push(change.players.is_some());
        let creation = change.creation.as_ref();
        privates.push(creation.map(|new| new.private));
        creators.push(creation.map(|new| new.creator.as_str()));
        summaries.push(creation.map(|new| new.summary.as_slice()));
        reserved.push(change.reserved);
        for (key, value) in creation.iter().flat_map(|new| &new.labels) {
            labelled.push(number);
            keys.push(key.as_str());
            values.push(value.as_str());
        }
        for (player, indices) in change.players.iter().flatten() {
            let indices: Vec<_> = indices.iter().map(usize::to_string).collect();
            numbers.push(number);
            players.push(player.as_str());
            seats.push(format!("{{{}}}", indices.join(",")));
        }
    }
    let query = query.bind(changed).bind(statuses).bind(reseated);
    let query = query.bind(privates).bind(creators).bind(summaries);
    let query = query.bind(numbers).bind(players).bind(seats);
    query.bind(reserved).bind(labelled).bind(keys).bind(values)
}
