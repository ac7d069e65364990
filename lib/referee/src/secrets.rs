//! Who may know what, in a match with secrets.

use teban_proto::game::v1::{Action, Traits};
use teban_proto::log::v1::{ActionAccepted, MatchStatus, SecretAction};
use teban_proto::rules::v1::Ruling;

use crate::{Caller, Match, PlayerId, Refusal, Seat, position_digest};

/// The public text of an action whose rules give it none.
const HIDDEN: &str = "(hidden)";

impl Match {
    /// What its variant needs of the referee.
    pub fn traits(&self) -> Traits {
        self.created().traits.unwrap_or_default()
    }

    /// Whether anyone who may see the match may see all of it. `status` is the one that it has now,
    /// since this may be an earlier version.
    pub fn is_revealed(&self, status: MatchStatus) -> bool {
        let traits = self.traits();
        !traits.secrets || traits.reveal_at_end && status == MatchStatus::Finished
    }

    /// The seats that a player holds.
    pub fn seats_of(&self, player: &PlayerId) -> Vec<i32> {
        let seats = (0..).zip(self.seats());
        seats.filter(|(_, seat)| seat.player_id == player.as_str()).map(|(seat, _)| seat).collect()
    }

    /// Checks that a caller may know what a seat knows. A host may act for a seat, and yet not know.
    pub fn require_knowledge(
        &self,
        caller: &Caller,
        seat: Seat,
        status: MatchStatus,
    ) -> Result<(), Refusal> {
        let holds = self.holder(seat) == caller.player.as_str();
        if holds || caller.sees_secrets || self.is_revealed(status) {
            return Ok(());
        }
        Err(Refusal::SeatIsSecret { seat })
    }
}

/// An action's event as it is stored. `position` is the text of the position after it.
pub(crate) fn stored_action(
    seat: Seat,
    ruling: Ruling,
    position: &str,
    traits: Traits,
) -> ActionAccepted {
    let Ruling { text, effects, mut public_text, notes, .. } = ruling;
    let (effects, position_digest) =
        (effects.filter(|effects| !effects.is_empty()), position_digest(position));
    let action = |text| Some(Action { text, detail: None });
    let accepted = ActionAccepted { seat: seat.0, effects, notes, ..ActionAccepted::default() };
    if !traits.secrets {
        return ActionAccepted { action: action(text), position_digest, ..accepted };
    }
    if public_text.is_empty() {
        HIDDEN.clone_into(&mut public_text);
    }
    let secret = Some(SecretAction { text, position_digest });
    ActionAccepted { action: action(public_text.clone()), public_text, secret, ..accepted }
}

/// An action's canonical text, whether its event is a stored one or a revealed one.
pub(crate) fn true_text(accepted: &ActionAccepted) -> &str {
    match (&accepted.secret, &accepted.action) {
        (Some(SecretAction { text, .. }), _) | (None, Some(Action { text, .. })) => text,
        (None, None) => "",
    }
}

/// The same for the digest of its position.
pub(crate) fn true_digest(accepted: &ActionAccepted) -> u64 {
    accepted.secret.as_ref().map_or(accepted.position_digest, |secret| secret.position_digest)
}

/// Whether an action in a match with secrets is public, and told nobody anything more.
pub(crate) fn reveals_nothing(accepted: &ActionAccepted) -> bool {
    accepted.notes.is_empty()
        && accepted.effects.is_none()
        && accepted.public_text == true_text(accepted)
}
