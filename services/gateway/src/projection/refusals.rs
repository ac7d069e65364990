//! The rules' own words, which may quote a secret. Errors are logged as well as sent.

use teban_proto::game::v1::{Traits, Violation};

use crate::error::{Error, is_failure};
use crate::upstream::WITHHELD;

/// Who will hear a refusal of the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Only someone who may know what the seat in question knows.
    Seat,
    Anyone,
}

/// An error as its audience may hear it.
pub fn conceal(error: Error, traits: Traits, audience: Audience) -> Error {
    let Error::Violation(violation) = &error else { return error };
    // A failure on a draw could show the dice before they are stored.
    let (reason, message) = if is_failure(violation) && (traits.secrets || traits.chance) {
        (violation.reason.clone(), format!("the rules failed; {WITHHELD}"))
    } else if traits.secrets && audience == Audience::Anyone {
        (
            "RULES_REFUSED".to_owned(),
            "the rules refuse this, for a reason that is secret".to_owned(),
        )
    } else {
        return error;
    };
    Error::Violation(Violation { reason, message, ..Violation::default() })
}
