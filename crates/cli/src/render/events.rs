//! Events and offers in a line each.

use base64::prelude::{BASE64_STANDARD, Engine};
use teban_proto::game::v1::Note;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus, Offer, OfferKind};
use teban_proto::{Object, json};
use teban_referee::reason;

use super::names::Names;
use super::seats::Seats;
use super::{clocks, summary};
use crate::duration;
use crate::failure::Result;
use crate::notation::NotationArgs;

pub fn describe(
    event: &Event,
    seats: Seats,
    names: &Names,
    notation: &NotationArgs,
) -> Result<String> {
    let name = |seat: i32| seats.names(&[seat]);
    let Some(kind) = &event.kind else {
        return Ok("an event that only a newer teban can read".to_owned());
    };
    Ok(match kind {
        Kind::MatchCreated(created) => {
            let variant = created.setup.as_ref().map_or("", |setup| &setup.variant);
            let control = created.time_control.as_ref().map(clocks::control);
            let control = control.map(|control| format!(", {control}")).unwrap_or_default();
            let hash =
                Some(BASE64_STANDARD.encode(&created.seed_hash)).filter(|hash| !hash.is_empty());
            let hash = hash.map(|hash| format!(", seed hash {hash}")).unwrap_or_default();
            format!("created: {} {variant}{control}{hash}", event.game)
        }
        Kind::ActionAccepted(accepted) => {
            let action = accepted.action.as_ref().map_or("", |action| &action.text);
            let effects = accepted.effects.as_ref().map(Object::to_json);
            // A seat gets its own action's true text, and needs the public one too.
            let told =
                Some(&accepted.public_text).filter(|told| !told.is_empty() && *told != action);
            let told = told.map(|told| format!("; {told}")).unwrap_or_default();
            let (seat, action) = (name(accepted.seat), notation.show(action, effects.as_ref())?);
            let late = if accepted.timed_out { "out of time, so " } else { "" };
            format!("{seat}: {late}{action}{told}{}", notes(&accepted.notes, seats))
        }
        Kind::ChanceDrawn(drawn) => {
            let what = match (&*drawn.public_text, &drawn.values[..]) {
                ("", []) => "(hidden)".to_owned(),
                ("", values) => format!("{values:?}"),
                (text, _) => text.to_owned(),
            };
            format!("chance: {what}{}", notes(&drawn.notes, seats))
        }
        Kind::PositionSet(set) => format!("position set: {}", set.position),
        Kind::SeatWithdrew(left) => {
            let how = match &*left.reason {
                reason::RESIGN => "resigns".to_owned(),
                reason::TIME_UP => "out of time".to_owned(),
                other => format!("leaves ({other})"),
            };
            let told = if left.public_text.is_empty() { "" } else { "; " };
            format!(
                "{}: {how}{told}{}{}",
                name(left.seat),
                left.public_text,
                notes(&left.notes, seats)
            )
        }
        Kind::SeatTaken(taken) | Kind::BotChanged(taken) => {
            let seat = usize::try_from(taken.seat).ok().and_then(|seat| taken.seats.get(seat));
            let player = seat.map(|seat| names.seat(seat)).unwrap_or_default();
            let joins = matches!(event.kind, Some(Kind::SeatTaken(_)));
            let start =
                if joins && event.status() == MatchStatus::Active { "; play starts" } else { "" };
            format!("{}: taken by {player}{start}", name(taken.seat))
        }
        Kind::SeatLeft(left) => format!("{}: left, and open again", name(left.seat)),
        Kind::OfferMade(made) => offer(made, seats),
        Kind::OfferAnswered(answer) => {
            let verb = if answer.accepted { "accepts" } else { "declines" };
            format!("{}: {verb} the offer", name(answer.seat))
        }
        Kind::TakenBack(back) => format!("taken back to version {}", back.to_version),
        Kind::TimeAdded(added) => {
            format!(
                "{}: given {} more",
                name(added.seat),
                duration::show(duration::of(added.amount))
            )
        }
        Kind::OutageCredited(_) => {
            let credited = duration::of(event.clocks.as_ref().and_then(|clocks| clocks.credited));
            format!("an outage of {} is not charged", duration::show(credited))
        }
        Kind::MatchEnded(ended) => {
            let outcome = ended.outcome.as_ref().map(|outcome| seats.outcome(outcome));
            let outcome = outcome.unwrap_or_default();
            match &ended.scores[..] {
                [] => format!("ended: {outcome}"),
                scores => format!("ended: {}, {outcome}", summary::scores(scores)),
            }
        }
        other => derived_line(other, seats),
    })
}

fn notes(notes: &[Note], seats: Seats) -> String {
    let note = |note: &Note| {
        format!("; to {}: {:?}", seats.names(&note.seats), note.detail.clone().unwrap_or_default())
    };
    notes.iter().map(note).collect()
}

/// A line made of the kind's name and fields, such as `paused` or `black: card drawn (count: 2)`.
fn derived_line(kind: &Kind, seats: Seats) -> String {
    let mut line = kind.name().trim_start_matches("match_").replace('_', " ");
    let mut details = Vec::new();
    for (name, value) in json::kind_fields(kind).as_object().into_iter().flatten() {
        match value.as_i64() {
            Some(seat) if name == "seat" => {
                line = format!("{}: {line}", seats.names(&[seat as i32]))
            }
            _ if value.is_null() => {}
            _ => details.push(format!("{}: {value}", name.replace('_', " "))),
        }
    }
    if details.is_empty() { line } else { format!("{line} ({})", details.join(", ")) }
}

pub fn offer(offer: &Offer, seats: Seats) -> String {
    let what = match offer.kind() {
        OfferKind::Draw => "offers a draw".to_owned(),
        OfferKind::Takeback => format!("asks for a takeback to version {}", offer.to_version),
        OfferKind::Unspecified => "makes an offer that only a newer teban can read".to_owned(),
    };
    let (seat, awaited) = (seats.names(&[offer.seat]), seats.names(&offer.awaited_seats));
    format!("{seat}: {what}; {awaited} to answer")
}

#[cfg(test)]
mod tests {
    use teban_proto::log::v1::TakenBack;

    use super::*;

    #[test]
    fn a_derived_line_has_the_seat_the_kind_and_the_other_fields() {
        let names = ["black".to_owned()];
        let line = |kind| derived_line(&kind, Seats(&names));
        assert_eq!(line(Kind::MatchPaused(Default::default())), "paused");
        assert_eq!(line(Kind::MatchResumed(Default::default())), "resumed");
        let taken_back = Kind::TakenBack(TakenBack { seat: 0, to_version: 3, steps_kept: 2 });
        assert_eq!(line(taken_back), "black: taken back (steps kept: 2, to version: 3)");
    }
}
