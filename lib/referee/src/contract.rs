//! Answers of the rules that must never reach the log. `teban rules check` makes the same checks.

use teban_proto::game::v1::Traits;
use teban_proto::prost::Message;
use teban_proto::rules::v1::{Ruling, Standing};

use crate::{MAX_EFFECTS_BYTES, MAX_TEXT_BYTES, Seat};

const MAX_BOUNDS: usize = 1024;
const MAX_NOTES_BYTES: usize = 32 << 10;

/// Why a match of so many seats could not go on from a standing.
pub fn standing_fault(
    standing: &Standing,
    seats: usize,
    withdrawn: &[Seat],
    traits: Traits,
) -> Option<&'static str> {
    let Standing { seats_to_move, scores, outcome, chance, .. } = standing;
    let parts = [!seats_to_move.is_empty(), !chance.is_empty(), outcome.is_some()];
    let winners = outcome.iter().flat_map(|outcome| &outcome.winners);
    Some(if parts.into_iter().filter(|&has| has).count() != 1 {
        "a standing needs seats to move, chance or an outcome, and only one of these"
    } else if !chance.is_empty() && !traits.chance {
        "a standing asks for chance, but its variant lacks the trait `chance`"
    } else if chance.len() > MAX_BOUNDS || chance.contains(&0) {
        "a draw has at most 1,024 bounds, and each is at least 1"
    } else if seats_to_move.iter().any(|&seat| withdrawn.contains(&Seat(seat))) {
        "a standing gives the turn to a seat that has withdrawn"
    } else if ![0, seats].contains(&scores.len()) {
        "a standing needs a score for each seat, or none"
    } else if winners.chain(seats_to_move).any(|&seat| Seat(seat).index() >= seats) {
        "a standing names a seat that the match does not have"
    } else {
        return None;
    })
}

/// Why the ruling on an action cannot be stored.
pub fn action_fault(ruling: &Ruling, seats: usize, traits: Traits) -> Option<&'static str> {
    let hides_text = !ruling.public_text.is_empty() && ruling.public_text != ruling.text;
    if ruling.text.is_empty() {
        Some("an accepted action has no text")
    } else if hides_text && !traits.secrets {
        // Its author believes that the true text is secret, and everyone would see it.
        Some("an action has a public text of its own, but its variant lacks the trait `secrets`")
    } else {
        disclosure_fault(ruling, seats, traits)
    }
}

/// Why the ruling on a draw, or on a withdrawal in a variant with traits, cannot be stored.
pub fn step_fault(ruling: &Ruling, seats: usize, traits: Traits) -> Option<&'static str> {
    if ruling.effects.as_ref().map_or(0, Message::encoded_len) > MAX_EFFECTS_BYTES {
        return Some("a step has at most 8 KiB of effects");
    }
    disclosure_fault(ruling, seats, traits)
}

fn disclosure_fault(ruling: &Ruling, seats: usize, traits: Traits) -> Option<&'static str> {
    let Ruling { public_text, notes, .. } = ruling;
    let mut readers = notes.iter().flat_map(|note| &note.seats);
    Some(if public_text.len() > MAX_TEXT_BYTES || public_text.contains('\0') {
        "a public text has at most 4 KiB, and no NUL character"
    } else if !notes.is_empty() && !traits.secrets {
        "a ruling has notes, but its variant lacks the trait `secrets`"
    } else if readers.any(|&seat| Seat(seat).index() >= seats) {
        "a note names a seat that the match does not have"
    } else if notes.iter().map(|note| 2 + note.encoded_len()).sum::<usize>() > MAX_NOTES_BYTES {
        "a ruling has at most 32 KiB of notes"
    } else {
        return None;
    })
}
