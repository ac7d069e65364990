//! The rows of `events`.

use serde_json::Value;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, SeatChanged};
use teban_referee::Fault;

use super::tables::{
    Cell, Cells, EVENTS, Row, integer, json, milliseconds, name, reason, span, text, time,
};

pub fn row(event: &Event, is_copied: bool) -> Result<Row, Fault> {
    let (kind, particular) = particulars(teban_referee::kind_of(event)?);
    let general = [
        ("match_id", text(&event.match_id)),
        ("version", integer(event.version)),
        ("game", text(&event.game)),
        ("time", time(event.time)),
        ("actor", text(&event.actor)),
        ("kind", text(kind)),
        ("copied", Cell::Flag(is_copied)),
        ("status", name(event.status().as_str_name())),
        ("due_time", time(event.due_time)),
    ];
    let clocks = event.clocks.iter().flat_map(|clocks| {
        let seats = || clocks.seats.iter();
        [
            ("main_ms", list(seats().map(|seat| seat.main.map_or(0, milliseconds)).collect())),
            ("periods", list(seats().map(|seat| seat.periods).collect())),
            ("elapsed_ms", span(clocks.elapsed)),
            ("credited_ms", span(clocks.credited)),
        ]
    });
    Ok(EVENTS.row(general.into_iter().chain(clocks).chain(particular)))
}

fn particulars(kind: &Kind) -> (&'static str, Cells) {
    let seat = |seat| ("seat", integer(seat));
    match kind {
        Kind::MatchCreated(created) => (
            "match_created",
            vec![("position", text(created.setup.as_ref().map_or("", |it| &it.start_position)))],
        ),
        Kind::ActionAccepted(accepted) => (
            "action_accepted",
            vec![
                seat(accepted.seat),
                ("action", text(accepted.action.as_ref().map_or("", |action| &action.text))),
                ("effects", json(&accepted.effects)),
                ("position_digest", Cell::Text(accepted.position_digest.to_string())),
            ],
        ),
        Kind::PositionSet(set) => ("position_set", vec![("position", text(&set.position))]),
        Kind::MatchEnded(ended) => ("match_ended", vec![("reason", reason(&ended.outcome))]),
        Kind::SeatWithdrew(left) => {
            ("seat_withdrew", vec![seat(left.seat), ("reason", text(&left.reason))])
        }
        Kind::SeatTaken(taken) => ("seat_taken", vec![seat(taken.seat), ("player_id", who(taken))]),
        Kind::BotChanged(changed) => {
            let level = changed.seats.get(changed.seat as usize).map_or(0, |it| it.bot_level);
            ("bot_changed", vec![seat(changed.seat), ("bot_level", integer(level))])
        }
        Kind::SeatLeft(left) => ("seat_left", vec![seat(left.seat)]),
        Kind::OfferMade(offer) => (
            "offer_made",
            vec![
                seat(offer.seat),
                ("offer", name(offer.kind().as_str_name())),
                (
                    "to_version",
                    if offer.to_version > 0 { integer(offer.to_version) } else { Cell::Null },
                ),
            ],
        ),
        Kind::OfferAnswered(answer) => {
            ("offer_answered", vec![seat(answer.seat), ("accepted", Cell::Flag(answer.accepted))])
        }
        Kind::TakenBack(back) => {
            ("taken_back", vec![seat(back.seat), ("to_version", integer(back.to_version))])
        }
        Kind::MatchPaused(_) => ("match_paused", Vec::new()),
        Kind::MatchResumed(_) => ("match_resumed", Vec::new()),
        Kind::TimeAdded(added) => {
            ("time_added", vec![seat(added.seat), ("added_ms", span(added.amount))])
        }
        Kind::OutageCredited(_) => ("outage_credited", Vec::new()),
    }
}

fn who(changed: &SeatChanged) -> Cell {
    changed.seats.get(changed.seat as usize).map_or(Cell::Null, |seat| text(&seat.player_id))
}

fn list(numbers: Value) -> Cell {
    Cell::Text(numbers.to_string())
}

#[cfg(test)]
mod tests;
