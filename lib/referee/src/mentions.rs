//! The fields of an event that hold the ids of players.

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, Seat};

/// The seats that an event lists, if it is of a kind that does.
pub fn seats_in(event: &Event) -> &[Seat] {
    match &event.kind {
        Some(Kind::MatchCreated(created)) => &created.seats,
        Some(Kind::MatchEnded(ended)) => &ended.seats,
        other => other.as_ref().and_then(Kind::seat_change).map_or(&[], |change| &change.seats),
    }
}

/// Whether a player caused an event, or is among its seats.
pub fn names_player(event: &Event, player_id: &str) -> bool {
    event.actor == player_id || seats_in(event).iter().any(|seat| seat.player_id == player_id)
}

/// Replaces an id wherever [`names_player`] finds it.
pub fn rename_player(event: &mut Event, player_id: &str, new_id: &str) {
    // It has no wildcard, so that a new kind cannot be forgotten.
    let seats: &mut [Seat] = match &mut event.kind {
        Some(Kind::MatchCreated(created)) => &mut created.seats,
        Some(Kind::MatchEnded(ended)) => &mut ended.seats,
        Some(Kind::SeatTaken(change) | Kind::SeatLeft(change) | Kind::BotChanged(change)) => {
            &mut change.seats
        }
        Some(
            Kind::ActionAccepted(_)
            | Kind::ChanceDrawn(_)
            | Kind::PositionSet(_)
            | Kind::SeatWithdrew(_)
            | Kind::OfferMade(_)
            | Kind::OfferAnswered(_)
            | Kind::TakenBack(_)
            | Kind::MatchPaused(_)
            | Kind::MatchResumed(_)
            | Kind::TimeAdded(_)
            | Kind::OutageCredited(_),
        )
        | None => &mut [],
    };
    let ids = seats.iter_mut().map(|seat| &mut seat.player_id).chain([&mut event.actor]);
    ids.filter(|id| *id == player_id).for_each(|id| new_id.clone_into(id));
}
