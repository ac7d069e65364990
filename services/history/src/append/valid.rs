//! One bad value would abort a whole batch, so an append is checked before it joins one.

use prost::Message;
use teban_proto::EVENT_FORMAT;
use teban_proto::history::v1::{Append, Mark, Source};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchCreated, MatchStatus, Seat};
use uuid::Uuid;

use super::projection::Change;
use crate::micros;
use crate::row::EventColumns;

const MAX_ID_BYTES: usize = 128;
/// Player ids and names are indexed, and an index entry holds about 2,700 bytes.
const MAX_NAME_BYTES: usize = 1024;
const MAX_SEATS: usize = 64;
/// A page of one event must fit a client's default limit of 4 MiB.
const MAX_EVENT_BYTES: usize = 3 << 20;
/// Lists read the whole ending of each match, but only the first 4 KiB of any other last event.
const MAX_HEADER_BYTES: usize = 4000;
const MAX_ENDING_BYTES: usize = 16 << 10;
const MAX_SOURCE_BYTES: usize = 64 << 20;

type Check = Result<(), String>;

/// An append that Postgres can store.
pub struct ValidAppend {
    pub match_id: Uuid,
    pub game: String,
    pub after: Mark,
    pub last_version: i32,
    pub request_id: String,
    pub fingerprint: i64,
    pub events: Vec<EventColumns>,
    /// The due time of each event, in microseconds.
    pub due_times: Vec<Option<i64>>,
    pub change: Option<Change>,
    pub source: Option<Source>,
}

impl ValidAppend {
    pub fn bytes(&self) -> usize {
        let source = self.source.as_ref().map_or(0, Message::encoded_len);
        source + self.events.iter().map(EventColumns::bytes).sum::<usize>()
    }
}

impl TryFrom<Append> for ValidAppend {
    type Error = String;

    fn try_from(append: Append) -> Result<Self, String> {
        let Append { match_id, after, request_id, fingerprint, events, source } = append;
        let match_id = Uuid::try_parse(&match_id).map_err(|_| "the match id is not a UUID")?;
        let after = after.unwrap_or_default();
        require(after.version >= 0, "the version to append after is negative")?;
        require_id("the request id", &request_id)?;
        let game = events.first().ok_or("there are no events")?.game.clone();
        require_id("the game", &game)?;
        let last_version = (i32::try_from(events.len()).ok())
            .and_then(|count| after.version.checked_add(count))
            .ok_or("the match has too many events")?;
        if let Some(source) = &source {
            require(after.version == 0, "a source comes only with a match's creation")?;
            check_source(source)?;
        }

        let change = Change::of(&events);
        let due_times = events.iter().map(due_time).collect();
        let events = (after.version + 1..=last_version).zip(events).map(|(version, event)| {
            check_identity(&event, match_id, &game, version)
                .and_then(|()| check_content(&event, version == last_version))
                .and_then(|()| check_status(&event, version == last_version))
                .and_then(|()| encode(match_id, event))
                .map_err(|problem| format!("event {version}: {problem}"))
        });
        let events = events.collect::<Result<_, _>>()?;
        let fingerprint = fingerprint.cast_signed();
        Ok(Self {
            match_id,
            game,
            after,
            last_version,
            request_id,
            fingerprint,
            events,
            due_times,
            change,
            source,
        })
    }
}

fn due_time(event: &Event) -> Option<i64> {
    let times = [event.due_time, event.wake_time].into_iter().flatten();
    times.filter_map(micros::of).min()
}

fn encode(match_id: Uuid, event: Event) -> Result<EventColumns, String> {
    let columns = EventColumns::encode(match_id, event).ok_or("it is of no known kind")?;
    let header =
        prost::decode_length_delimiter(&*columns.body).map_err(|error| error.to_string())?;
    require_size("what it says of the match", header, MAX_HEADER_BYTES)?;
    Ok(columns)
}

fn check_status(event: &Event, is_last: bool) -> Check {
    require(event.status() != MatchStatus::Unspecified, "it has no known status")?;
    let ends = matches!(event.kind, Some(Kind::MatchEnded(_)));
    let is_over = event.status() == MatchStatus::Finished;
    require(!is_last || ends == is_over, "a match is finished by its end, and only by that")?;
    require(!ends || due_time(event).is_none(), "nothing is due after a match's end")?;
    let mut times = [event.due_time, event.wake_time].into_iter().flatten();
    let is_valid = times.all(|time| micros::of(time).is_some());
    require(is_valid, "its due time is not in the years 1970 to 9999")
}

fn check_identity(event: &Event, match_id: Uuid, game: &str, version: i32) -> Check {
    require(Uuid::try_parse(&event.match_id) == Ok(match_id), "it names another match")?;
    require(event.game == game, "it names another game")?;
    require(event.version == version, "it is numbered out of order")?;
    require((1..=EVENT_FORMAT).contains(&event.format), "its format is not known to this build")
}

fn check_content(event: &Event, is_last: bool) -> Check {
    let creates = matches!(event.kind, Some(Kind::MatchCreated(_)));
    require(
        creates == (event.version == 1),
        "a match's creation is its first event, and only that",
    )?;
    require_size("it", event.encoded_len(), MAX_EVENT_BYTES)?;
    require_text("the actor", &event.actor, MAX_NAME_BYTES)?;
    match &event.kind {
        Some(Kind::MatchCreated(created)) => check_creation(created),
        Some(Kind::ActionAccepted(accepted)) => {
            let text = accepted.action.as_ref().map_or("", |action| &action.text);
            require(!text.is_empty(), "the action has no text")?;
            require_text("the action", text, MAX_EVENT_BYTES)
        }
        Some(Kind::MatchEnded(_)) => {
            require(is_last, "nothing may follow a match's end")?;
            require_size("the ending", event.encoded_len(), MAX_ENDING_BYTES)
        }
        Some(kind) if let Some(change) = kind.seat_change() => {
            let is_listed =
                usize::try_from(change.seat).is_ok_and(|seat| seat < change.seats.len());
            require(is_listed, "the seat that changed is not among its seats")?;
            check_seats(&change.seats)
        }
        _ => Ok(()),
    }
}

fn check_creation(created: &MatchCreated) -> Check {
    let variant = created.setup.as_ref().map_or("", |setup| &setup.variant);
    require_text("the variant", variant, MAX_ID_BYTES)?;
    let forked = created.fork.as_ref().map_or("", |fork| &fork.match_id);
    require_text("the id of the match forked", forked, MAX_ID_BYTES)?;
    require_text("the id of the match before", &created.rematch_of, MAX_ID_BYTES)?;
    teban_referee::require_valid_labels(&created.labels).map_err(|refusal| refusal.to_string())?;
    check_seats(&created.seats)
}

fn check_seats(seats: &[Seat]) -> Check {
    require_names("a player id", seats.iter().map(|seat| &seat.player_id))
}

fn check_source(source: &Source) -> Check {
    require_text("the file", &source.text, MAX_SOURCE_BYTES)?;
    let info = source.info.as_ref().ok_or("the file has no format")?;
    require_id("the file's format", &info.format)?;
    require_text("the file's date", &info.date, "YYYY-MM-DD".len())?;
    require_names("a player's name", info.player_names.iter())
}

fn require_names<'a>(what: &str, mut names: impl ExactSizeIterator<Item = &'a String>) -> Check {
    if names.len() > MAX_SEATS {
        return Err(format!("there are {} seats; the most is {MAX_SEATS}", names.len()));
    }
    names.try_for_each(|name| require_text(what, name, MAX_NAME_BYTES))
}

fn require_id(what: &str, id: &str) -> Check {
    if id.is_empty() {
        Err(format!("{what} is empty"))
    } else {
        require_text(what, id, MAX_ID_BYTES)
    }
}

fn require_text(what: &str, text: &str, max: usize) -> Check {
    require_size(what, text.len(), max)?;
    if text.contains('\0') { Err(format!("{what} holds a NUL character")) } else { Ok(()) }
}

fn require_size(what: &str, bytes: usize, max: usize) -> Check {
    if bytes > max { Err(format!("{what} has {bytes} bytes; the most is {max}")) } else { Ok(()) }
}

fn require(holds: bool, problem: &str) -> Check {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}
