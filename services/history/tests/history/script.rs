//! Matches as a gateway would write them.

use teban_proto::game::v1::{Action, Setup};
use teban_proto::history::v1::{Append, AppendStatus, Mark};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{
    ActionAccepted, Event, MatchCreated, MatchEnded, MatchStatus, Origin, Seat, SeatChanged,
};
use uuid::Uuid;

use crate::log::Replica;

pub fn created(players: &[&str]) -> Kind {
    Kind::MatchCreated(MatchCreated {
        setup: Some(Setup { variant: "duo".into(), ..Setup::default() }),
        seats: players
            .iter()
            .map(|&player| Seat { player_id: player.into(), ..Default::default() })
            .collect(),
        origin: Origin::Played.into(),
        ..MatchCreated::default()
    })
}

/// Seat 0 changed, and these are the players now.
pub fn seats(players: &[&str]) -> SeatChanged {
    let seats =
        players.iter().map(|&player| Seat { player_id: player.into(), ..Default::default() });
    SeatChanged { seat: 0, seats: seats.collect() }
}

/// A time, in milliseconds after the scripts' events.
pub fn at(millis: i64) -> Option<prost_types::Timestamp> {
    let (seconds, nanos) = (1_700_000_000 + millis / 1000, (millis % 1000) as i32 * 1_000_000);
    Some(prost_types::Timestamp { seconds, nanos })
}

pub fn action(text: &str) -> Kind {
    let action = Some(Action { text: text.into(), detail: None });
    Kind::ActionAccepted(ActionAccepted { action, position_digest: 7, ..Default::default() })
}

pub fn ended() -> Kind {
    Kind::MatchEnded(MatchEnded { scores: vec![81.0, 68.0], ..MatchEnded::default() })
}

fn status_after(kind: &Kind) -> MatchStatus {
    match kind {
        Kind::MatchEnded(_) => MatchStatus::Finished,
        Kind::MatchPaused(_) => MatchStatus::Paused,
        Kind::SeatLeft(_) => MatchStatus::Open,
        _ => MatchStatus::Active,
    }
}

#[derive(Clone)]
pub struct Match {
    pub id: String,
    pub game: String,
    pub mark: Option<Mark>,
    pub events: Vec<Event>,
}

impl Match {
    /// The number is the end of its id.
    pub fn numbered(number: u32) -> Self {
        let id = Uuid::from_u128(u128::MAX << 32 | u128::from(number)).to_string();
        Self { id, game: "blokus".into(), mark: None, events: Vec::new() }
    }

    pub async fn started(replica: &Replica, number: u32) -> Self {
        let mut started = Self::numbered(number);
        started.play(replica, [created(&["ann", "bob"])]).await;
        started
    }

    pub fn next(&self, kinds: impl IntoIterator<Item = Kind>) -> Append {
        let first = self.mark.unwrap_or_default().version + 1;
        let events = kinds.into_iter().zip(first..).map(|(kind, version)| Event {
            match_id: self.id.clone(),
            version,
            game: self.game.clone(),
            format: 1,
            time: Some(prost_types::Timestamp { seconds: 1_700_000_000, nanos: version }),
            actor: "ann".into(),
            status: status_after(&kind).into(),
            kind: Some(kind),
            ..Event::default()
        });
        Append {
            match_id: self.id.clone(),
            after: self.mark,
            request_id: Uuid::new_v4().to_string(),
            fingerprint: u64::MAX,
            events: events.collect(),
            source: None,
        }
    }

    /// One event, after which the match is due at that time.
    pub fn next_due(&self, kind: Kind, millis: i64) -> Append {
        let mut append = self.next([kind]);
        append.events[0].due_time = at(millis);
        append
    }

    pub async fn store(&mut self, replica: &Replica, append: Append) {
        let result = replica.append(vec![append.clone()]).await.remove(0);
        assert_eq!(result.status(), AppendStatus::Stored, "{}", result.problem);
        self.events.extend(append.events);
        self.mark = result.mark;
    }

    pub async fn play(&mut self, replica: &Replica, kinds: impl IntoIterator<Item = Kind>) {
        self.store(replica, self.next(kinds)).await;
    }
}
