//! The rows of `events`.

use serde_json::Value;
use teban_proto::game::v1::Note;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_referee::Fault;

use super::tables::{
    Cell, Cells, ColumnType, EVENTS, Row, duration_ms, enum_name, feed_position, integer, json,
    labels, milliseconds, positive, reason, text, time,
};

pub fn row(event: &Event, position: i64, is_copied: bool) -> Result<Row, Fault> {
    let kind = teban_referee::kind_of(event)?;
    let common = [
        ("match_id", text(&event.match_id)),
        ("version", integer(event.version)),
        ("game", text(&event.game)),
        ("time", time(event.time)),
        ("actor", text(&event.actor)),
        ("kind", text(kind.name())),
        ("copied", Cell::Flag(is_copied)),
        ("status", enum_name(event.status().as_str_name())),
        ("due_time", time(event.due_time)),
        feed_position(position),
    ];
    let clocks = event.clocks.iter().flat_map(|clocks| {
        let seats = || clocks.seats.iter();
        [
            ("main_ms", list(seats().map(|seat| seat.main.map_or(0, milliseconds)).collect())),
            ("periods", list(seats().map(|seat| seat.periods).collect())),
            ("elapsed_ms", duration_ms(clocks.elapsed)),
            ("credited_ms", duration_ms(clocks.credited)),
        ]
    });
    // A later cell replaces an earlier one, so no field of a kind can overwrite a common column.
    Ok(EVENTS.row(kind_cells(kind).into_iter().chain(common).chain(clocks)))
}

/// The kinds that are named here have a column that is not a plain copy of a field.
fn kind_cells(kind: &Kind) -> Cells {
    let changed_seat = kind.seat_change().and_then(|change| change.seats.get(change.seat as usize));
    let computed = match kind {
        // Nearly all events are moves, so they skip the cost of reflection.
        Kind::ActionAccepted(accepted) => {
            return vec![
                ("seat", integer(accepted.seat)),
                ("action", text(accepted.action.as_ref().map_or("", |action| &action.text))),
                ("effects", json(&accepted.effects)),
                (
                    "position_digest",
                    digest(accepted.position_digest, !accepted.public_text.is_empty()),
                ),
                ("public_text", text(&accepted.public_text)),
                ("notes", notes(&accepted.notes)),
                ("timed_out", Cell::Flag(accepted.timed_out)),
            ];
        }
        Kind::ChanceDrawn(drawn) => {
            let values = Some(&drawn.values[..]).filter(|values| !values.is_empty());
            return vec![
                ("effects", json(&drawn.effects)),
                ("position_digest", digest(drawn.position_digest, drawn.is_secret)),
                ("public_text", text(&drawn.public_text)),
                ("chance", values.map_or(Cell::Null, |values| list(values.into()))),
                ("notes", notes(&drawn.notes)),
            ];
        }
        Kind::MatchCreated(created) => {
            let position = created.setup.as_ref().map_or("", |setup| &setup.start_position);
            return vec![
                ("position", text(position)),
                ("rules_version", text(&created.rules_version)),
                ("labels", labels(&created.labels)),
            ];
        }
        Kind::MatchEnded(ended) => return vec![("reason", reason(&ended.outcome))],
        Kind::SeatWithdrew(left) => {
            vec![("effects", json(&left.effects)), ("notes", notes(&left.notes))]
        }
        Kind::SeatTaken(_) => {
            vec![("player_id", text(changed_seat.map_or("", |seat| &seat.player_id)))]
        }
        Kind::BotChanged(_) => {
            vec![("bot_level", integer(changed_seat.map_or(0, |seat| seat.bot_level)))]
        }
        Kind::OfferMade(offer) => {
            vec![
                ("offer", enum_name(offer.kind().as_str_name())),
                ("to_version", positive(offer.to_version)),
            ]
        }
        Kind::TimeAdded(added) => vec![("added_ms", duration_ms(added.amount))],
        _ => Vec::new(),
    };
    [copied_cells(kind), computed].concat()
}

/// Each field of the kind fills the column that has its name and type, if there is one.
fn copied_cells(kind: &Kind) -> Cells {
    let fields = teban_proto::json::kind_fields(kind);
    let cell = |&(column, type_): &(&'static str, ColumnType)| match (type_, &fields[column]) {
        (ColumnType::Text, Value::String(value)) => Some((column, text(value))),
        (ColumnType::Integer, value) => Some((column, Cell::Integer(value.as_i64()?))),
        (ColumnType::Flag, &Value::Bool(flag)) => Some((column, Cell::Flag(flag))),
        _ => None,
    };
    EVENTS.columns.iter().filter_map(cell).collect()
}

/// The feed gives 0 for one that is secret.
fn digest(digest: u64, has_secrets: bool) -> Cell {
    if has_secrets && digest == 0 { Cell::Null } else { Cell::Text(digest.to_string()) }
}

fn notes(notes: &[Note]) -> Cell {
    let note = |note| teban_proto::json::message("teban.game.v1.Note", note);
    if notes.is_empty() { Cell::Null } else { list(notes.iter().map(note).collect()) }
}

fn list(items: Value) -> Cell {
    Cell::Text(items.to_string())
}

#[cfg(test)]
mod tests;
