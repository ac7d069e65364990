//! Messages as JSON, under their protobuf field names. What is absent is null.

use serde_json::{Value, json};
use teban_proto::game::v1::{Action, Outcome, Violation};
use teban_proto::gateway::v1::Match;
use teban_proto::json_number;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Clocks, Event, Fork, Offer, Seat, SeatChanged, TimeControl};

use super::names::Names;

pub fn scores(scores: &[f64]) -> Value {
    scores.iter().copied().map(json_number).collect()
}

pub fn outcome(outcome: Option<impl Into<Outcome>>) -> Value {
    outcome.map(Into::into).map(|it| json!({"reason": it.reason, "winners": it.winners})).into()
}

pub fn violation(violation: &Violation) -> Value {
    let Violation { reason, message, locations, .. } = violation;
    json!({"reason": reason, "message": message, "locations": locations})
}

pub fn action(action: Action) -> Value {
    let mut object = json!({"text": action.text});
    if let Some(detail) = action.detail {
        object["detail"] = detail.to_json().into();
    }
    object
}

pub fn whole_match(held: Match, names: &Names) -> Value {
    json!({
        "match_id": held.match_id,
        "version": held.version,
        "game": held.game,
        "variant": held.variant,
        "seats": seats(&held.seats),
        "display_names": names.to_json(&held.seats),
        "status": held.status().as_str_name(),
        "origin": held.origin().as_str_name(),
        "visibility": held.visibility().as_str_name(),
        "create_time": time(held.create_time),
        "outcome": outcome(held.outcome),
        "scores": scores(&held.scores),
        "record": held.record.map(|record| {
            json!({"format": record.format, "player_names": record.player_names, "date": record.date})
        }),
        "options": held.options.map(|it| it.to_json()),
        "start_position": held.start_position,
        "position": held.position.map(|it| {
            json!({"text": it.text, "diagram": it.diagram, "detail": it.detail.map(|it| it.to_json())})
        }),
        "seats_to_move": held.seats_to_move,
        "time_control": held.time_control.map(time_control),
        "allow_draws": held.allow_draws,
        "clocks": held.clocks.map(clocks),
        "due_time": time(held.due_time),
        "server_time": time(held.server_time),
        "offer": held.offer.as_ref().map(offer),
        "withdrawn_seats": held.withdrawn_seats,
        "invitation_code": held.invitation_code,
        "fork": held.fork.map(fork),
        "rematch_of": held.rematch_of,
        "takeover": held.takeover.map(takeover),
    })
}

pub fn event(event: Event) -> Value {
    let mut object = json!({
        "match_id": event.match_id,
        "version": event.version,
        "game": event.game,
        "time": time(event.time),
        "actor": event.actor,
        "status": event.status().as_str_name(),
        "seats_to_move": event.seats_to_move,
        "clocks": event.clocks.map(clocks),
        "due_time": time(event.due_time),
        "wake_time": time(event.wake_time),
    });
    if let Some((name, fields)) = event.kind.map(kind) {
        object[name] = fields;
    }
    object
}

fn kind(kind: Kind) -> (&'static str, Value) {
    match kind {
        Kind::MatchCreated(created) => {
            let origin = created.origin().as_str_name();
            let visibility = created.visibility().as_str_name();
            let setup = created.setup.unwrap_or_default();
            let fields = json!({
                "setup": {
                    "variant": setup.variant,
                    "options": setup.options.map(|it| it.to_json()),
                    "start_position": setup.start_position,
                    "content": setup.content,
                },
                "rules_version": created.rules_version,
                "seats": seats(&created.seats),
                "origin": origin,
                "visibility": visibility,
                "time_control": created.time_control.map(time_control),
                "allow_draws": created.allow_draws,
                "expire_after": time(created.expire_after),
                "fork": created.fork.map(fork),
                "rematch_of": created.rematch_of,
                "takeover": created.takeover.map(takeover),
            });
            ("match_created", fields)
        }
        Kind::ActionAccepted(accepted) => {
            let fields = json!({
                "seat": accepted.seat,
                "action": accepted.action.map(action),
                "effects": accepted.effects.map(|it| it.to_json()),
                "position_digest": accepted.position_digest.to_string(),
            });
            ("action_accepted", fields)
        }
        Kind::PositionSet(set) => ("position_set", json!({"position": set.position})),
        Kind::SeatWithdrew(it) => ("seat_withdrew", json!({"seat": it.seat, "reason": it.reason})),
        Kind::SeatTaken(change) => ("seat_taken", seat_change(&change)),
        Kind::BotChanged(change) => ("bot_changed", seat_change(&change)),
        Kind::SeatLeft(change) => ("seat_left", seat_change(&change)),
        Kind::OfferMade(made) => ("offer_made", offer(&made)),
        Kind::OfferAnswered(it) => (
            "offer_answered",
            json!({"seat": it.seat, "accepted": it.accepted, "awaited_seats": it.awaited_seats}),
        ),
        Kind::TakenBack(it) => (
            "taken_back",
            json!({"seat": it.seat, "to_version": it.to_version, "steps_kept": it.steps_kept}),
        ),
        Kind::MatchPaused(_) => ("match_paused", json!({})),
        Kind::MatchResumed(_) => ("match_resumed", json!({})),
        Kind::TimeAdded(it) => ("time_added", json!({"seat": it.seat, "amount": time(it.amount)})),
        Kind::OutageCredited(_) => ("outage_credited", json!({})),
        Kind::MatchEnded(ended) => {
            let fields = json!({
                "outcome": outcome(ended.outcome),
                "scores": scores(&ended.scores),
                "board_outcome": outcome(ended.board_outcome),
                "stated_outcome": outcome(ended.stated_outcome),
            });
            ("match_ended", fields)
        }
    }
}

fn takeover(takeover: teban_proto::log::v1::Takeover) -> Value {
    json!({"after": takeover.after.map(|it| it.to_string()), "bot_level": takeover.bot_level})
}

fn seats(seats: &[Seat]) -> Value {
    seats.iter().map(|seat| json!({"player_id": seat.player_id, "invited": seat.invited, "bot_level": seat.bot_level})).collect()
}

fn seat_change(change: &SeatChanged) -> Value {
    json!({"seat": change.seat, "seats": seats(&change.seats)})
}

fn offer(offer: &Offer) -> Value {
    json!({
        "kind": offer.kind().as_str_name(),
        "seat": offer.seat,
        "awaited_seats": offer.awaited_seats,
        "to_version": offer.to_version,
    })
}

fn fork(fork: Fork) -> Value {
    json!({"match_id": fork.match_id, "version": fork.version, "steps": fork.steps})
}

fn time_control(control: TimeControl) -> Value {
    json!({
        "main": time(control.main),
        "increment": time(control.increment),
        "byoyomi": time(control.byoyomi),
        "periods": control.periods,
        "days_per_move": control.days_per_move,
        "lag_allowance": time(control.lag_allowance),
    })
}

fn clocks(clocks: Clocks) -> Value {
    let seats = clocks.seats.iter().map(
        |it| json!({"main": time(it.main), "periods": it.periods, "elapsed": time(it.elapsed)}),
    );
    let (elapsed, credited) = (time(clocks.elapsed), time(clocks.credited));
    json!({"seats": Value::from_iter(seats), "elapsed": elapsed, "credited": credited})
}

/// A timestamp or a duration, as protobuf's JSON has it.
fn time(time: Option<impl ToString>) -> Value {
    time.map(|time| time.to_string()).into()
}
