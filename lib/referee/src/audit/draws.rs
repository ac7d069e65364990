//! Checks a match's draws against its seed. It needs no rules.

use teban_proto::gateway::v1::Mismatch;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, Origin};

use super::at;
use crate::ids::BOT;
use crate::{DrawInputs, Match, seed_hash};

/// The first draw that does not follow from the seed. The messages quote no value.
///
/// `state` is the match after `events`, which must be stored or revealed ones. The draws of an
/// import, and those that a fork copied, were made elsewhere.
pub fn draw_mismatch(state: &Match, events: &[Event]) -> Option<Mismatch> {
    let created = state.created();
    if !state.traits().chance || created.origin() == Origin::Imported {
        return None;
    }
    let fault = |version, message: &str| Some(at(version, ("CHANCE", message.to_owned())));
    let revealed = state.ending().map_or(&[][..], |ending| &ending.seed);
    let seed = if created.seed.is_empty() { revealed } else { &created.seed };
    if seed_hash(seed) != created.seed_hash {
        return fault(1, "the seed does not have the hash that the match began with");
    }
    let mut inputs = DrawInputs::new(&state.id().to_string());
    for event in events.iter().skip(state.copied_steps().saturating_add(1)) {
        if let Some(Kind::ChanceDrawn(drawn)) = &event.kind
            && drawn.values != inputs.draw(seed, &drawn.bounds)
        {
            return fault(event.version, "the draw does not follow from the seed");
        }
        if !event.entropy.is_empty() && !is_from_a_player(event) {
            return fault(event.version, "it has entropy, but is no player's action or joining");
        }
        inputs.follow(event);
    }
    let should_reveal = state.ending().is_some() && state.is_revealed(state.status());
    if revealed != if should_reveal { seed } else { &[] } {
        return fault(state.version().0, "the ending does not reveal the seed as it should");
    }
    None
}

/// The server knows the seed, and could choose the next draws with entropy of its own.
fn is_from_a_player(event: &Event) -> bool {
    matches!(event.kind, Some(Kind::ActionAccepted(_) | Kind::SeatTaken(_)))
        && !["", BOT].contains(&event.actor.as_str())
}
