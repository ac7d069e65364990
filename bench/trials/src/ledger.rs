//! The answers that clients got, and the events that listeners received.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::SystemTime;

use prost::Message;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_referee::reason::TIME_UP;
use uuid::Uuid;

use crate::faults::Leavers;

/// How each greedy player's id begins. Their calls are not noted.
pub const GREEDY: &str = "greedy";
const BOT: &str = "teban:bot";

/// A compact summary of an event, enough to compare two copies of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest {
    pub match_id: Uuid,
    pub version: i32,
    /// A hash of the whole event.
    pub content: u64,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Request,
    /// It begins the rematch of this match, which is asked for with no request id.
    Rematch(Uuid),
    /// A flag fell.
    Flag,
    /// Any other event with no actor.
    Teban,
    Bot,
    Greedy,
}

/// What stands in for the request id of a rematch.
pub fn rematch_request(of: Uuid) -> String {
    format!("for the rematch of {of}")
}

impl Digest {
    pub fn of(event: &Event) -> Self {
        let content =
            teban_referee::fingerprint(&[&as_its_players_see_it(event.clone()).encode_to_vec()]);
        let cause = match (&event.kind, event.actor.is_empty()) {
            (Some(Kind::SeatWithdrew(left)), true) if left.reason == TIME_UP => Cause::Flag,
            (_, true) => Cause::Teban,
            _ if event.actor == BOT => Cause::Bot,
            _ if event.actor.starts_with(GREEDY) => Cause::Greedy,
            (Some(Kind::MatchCreated(created)), _) => {
                created.rematch_of.parse().map_or(Cause::Request, Cause::Rematch)
            }
            _ => Cause::Request,
        };
        Self {
            match_id: event.match_id.parse().unwrap_or_default(),
            version: event.version,
            content,
            cause,
        }
    }
}

/// Listeners see every secret, and a player of all the seats only the notes. Those hold the dice.
fn as_its_players_see_it(mut event: Event) -> Event {
    match &mut event.kind {
        Some(Kind::ActionAccepted(accepted)) if event.format > 1 => accepted.position_digest = 0,
        Some(Kind::ChanceDrawn(drawn)) => {
            (drawn.values, drawn.bounds, drawn.position_digest) = Default::default()
        }
        _ => {}
    }
    event
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Created(Uuid),
    Acknowledged(Vec<Digest>),
    Refused,
    /// The client gave up without hearing either.
    Unknown,
}

impl Answer {
    /// The match's version after an acknowledged command.
    pub fn version(&self) -> Option<i32> {
        let Self::Acknowledged(events) = self else { return None };
        events.last().map(|event| event.version)
    }
}

/// A turn as its player saw it, by the clock of the machine that everything runs on.
#[derive(Clone, Debug)]
pub struct Turn {
    pub match_id: Uuid,
    /// That of the event which began it.
    pub version: i32,
    pub learnt: SystemTime,
    /// None if the player let the flag fall.
    pub attempts: Vec<Attempt>,
}

/// One sending of a move.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub gateway: usize,
    pub time: SystemTime,
}

#[derive(Clone, Debug, Default)]
pub struct Records {
    /// By request id, which no two requests share.
    pub answers: HashMap<String, Answer>,
    /// What each watcher received, from version 1 to the end of its match.
    pub watched: Vec<(Uuid, Vec<Digest>)>,
    /// What each reader of the feed received.
    pub feeds: Vec<Vec<Digest>>,
    /// The matches whose clocks were left to run out.
    pub abandoned: HashSet<Uuid>,
    /// The matches that bots played on short clocks.
    pub bot_matches: HashSet<Uuid>,
    pub turns: Vec<Turn>,
    pub leavers: Leavers,
    /// The positions that are no gaps, though they have no row that is checked here.
    pub other_positions: HashSet<i64>,
    /// Each fault's name, from its start until service was back.
    pub faults: Vec<(String, Range<SystemTime>)>,
    /// When each replica was dead or frozen.
    pub gateway_downtimes: Vec<(usize, Range<SystemTime>)>,
    /// How many requests that had rolled dice were sent again, and answered.
    pub repeated_rolls: u64,
    /// Wrong answers that a client could tell at once.
    pub wrong_answers: Vec<String>,
}

impl Records {
    /// The matches in which turns were timed.
    pub fn timed_matches(&self) -> HashSet<Uuid> {
        self.turns.iter().map(|turn| turn.match_id).collect()
    }
}

#[derive(Default)]
pub struct Ledger {
    records: Mutex<Records>,
    moves: AtomicU64,
}

impl Ledger {
    pub fn records(&self) -> MutexGuard<'_, Records> {
        self.records.lock().unwrap()
    }

    pub fn note(&self, request_id: String, answer: Answer) {
        self.records().answers.insert(request_id, answer);
    }

    pub fn count_move(&self) {
        self.moves.fetch_add(1, Ordering::Relaxed);
    }

    pub fn note_error(&self, description: String) {
        self.records().wrong_answers.push(description);
    }

    pub fn acknowledged_moves(&self) -> u64 {
        self.moves.load(Ordering::Relaxed)
    }
}
