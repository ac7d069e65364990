//! Compares the event of one step with its ruling.

use std::fmt::Debug;

use teban_proto::Object;
use teban_proto::game::v1::{Note, Traits};
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_proto::rules::v1::{Ruling, Standing};

use crate::secrets::{stored_action, true_digest, true_text};
use crate::{Seat, position_digest};

/// A reason and a sentence.
pub type Difference = (&'static str, String);

/// `before` is how the game stood before the step. Only a draw needs it.
pub fn step_difference(
    event: &Event,
    before: Option<&Standing>,
    ruling: &Ruling,
    traits: Traits,
) -> Option<Difference> {
    let nothing = Standing::default();
    let after = ruling.standing.as_ref().unwrap_or(&nothing);
    let digest =
        |stored| differ("DIGEST", &stored, &position_digest(&after.position), u64::to_string);
    let of_kind = match &event.kind {
        Some(Kind::ActionAccepted(accepted)) => {
            let public_text = match traits.secrets {
                true => stored_action(Seat(0), ruling.clone(), "", traits).public_text,
                false => String::new(),
            };
            differ("LEGALITY", true_text(accepted), &ruling.text, debug)
                .or_else(|| differ("EFFECTS", &accepted.public_text, &public_text, debug))
                .or_else(|| effects(accepted.effects.as_ref(), &accepted.notes, ruling))
                .or_else(|| digest(true_digest(accepted)))
        }
        Some(Kind::ChanceDrawn(drawn)) => {
            let bounds = |bounds: &Vec<u32>| format!("bounds {bounds:?}");
            differ("CHANCE", &drawn.bounds, &before.unwrap_or(&nothing).chance, bounds)
                .or_else(|| differ("EFFECTS", &drawn.public_text, &ruling.public_text, debug))
                .or_else(|| effects(drawn.effects.as_ref(), &drawn.notes, ruling))
                .or_else(|| digest(drawn.position_digest))
        }
        Some(Kind::SeatWithdrew(left)) if traits != Traits::default() => {
            differ("EFFECTS", &left.public_text, &ruling.public_text, debug)
                .or_else(|| effects(left.effects.as_ref(), &left.notes, ruling))
        }
        _ => None,
    };
    of_kind.or_else(|| turn(&event.seats_to_move, after))
}

fn effects(effects: Option<&Object>, notes: &[Note], ruling: &Ruling) -> Option<Difference> {
    let none = Object::default();
    differ("EFFECTS", effects.unwrap_or(&none), ruling.effects.as_ref().unwrap_or(&none), debug)
        .or_else(|| differ("EFFECTS", notes, &ruling.notes, debug))
}

pub fn turn(stored: &[i32], standing: &Standing) -> Option<Difference> {
    differ("TURN", stored, &standing.seats_to_move, |seats| format!("seats {seats:?} to move"))
}

pub fn differ<T: PartialEq + ?Sized>(
    reason: &'static str,
    stored: &T,
    judged: &T,
    show: impl Fn(&T) -> String,
) -> Option<Difference> {
    (stored != judged).then(|| {
        (reason, format!("the log has {}, and the rules give {}", show(stored), show(judged)))
    })
}

fn debug<T: Debug + ?Sized>(value: &T) -> String {
    format!("{value:?}")
}
