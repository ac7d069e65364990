//! Who may see a match, and whom a caller acts for.

use teban_proto::log::v1::Visibility;

use crate::{Match, PlayerId, Refusal, Seat};

/// Who is asking.
#[derive(Clone, Debug)]
pub struct Caller {
    /// Their id.
    pub player: PlayerId,
    /// They may act for any seat.
    pub is_host: bool,
    /// They may see private matches.
    pub sees_all: bool,
    /// They may see the secrets of the matches that they may see.
    pub sees_secrets: bool,
}

impl Caller {
    /// A player with no scope.
    pub fn player(player: PlayerId) -> Self {
        Self { player, is_host: false, sees_all: false, sees_secrets: false }
    }

    /// Checks that the caller is a host.
    pub fn require_host(&self) -> Result<(), Refusal> {
        if self.is_host { Ok(()) } else { Err(Refusal::HostOnly) }
    }
}

impl Match {
    /// Whether the caller may know that the match exists.
    pub fn is_visible_to(&self, caller: &Caller) -> bool {
        caller.sees_all || self.admits(caller)
    }

    /// Whether the caller may join, or ask others in, with no invitation code.
    pub fn admits(&self, caller: &Caller) -> bool {
        self.created().visibility() != Visibility::Private
            || caller.is_host
            || self.creator() == caller.player.as_str()
            || self.seat_of(&caller.player).is_some()
    }

    /// The seat that a player holds: of several, one that is to move, or else one still in play.
    pub fn seat_of(&self, player: &PlayerId) -> Option<Seat> {
        let seats = self.to_move().iter().copied().chain(self.seats_in_play());
        let mut seats = seats.chain(self.withdrawn().iter().copied());
        seats.find(|&seat| self.holder(seat) == player.as_str())
    }

    /// Checks that a seat is one of this match's.
    pub fn require_seat(&self, seat: Seat) -> Result<Seat, Refusal> {
        let (count, last) = (self.seats().len(), Seat(self.seats().len() as i32 - 1));
        if seat.index() < count { Ok(seat) } else { Err(Refusal::NoSuchSeat { seat, last }) }
    }

    /// The seat that a caller moves for, whether or not it is to move.
    pub fn acting_seat(&self, caller: &Caller, named: Option<Seat>) -> Result<Seat, Refusal> {
        match named {
            None if caller.is_host => Ok(self.to_move().first().copied().unwrap_or(Seat(0))),
            _ => self.own_seat(caller, named),
        }
    }

    /// The seat that a caller speaks for. A host never resigns for a seat by accident.
    pub(crate) fn own_seat(&self, caller: &Caller, named: Option<Seat>) -> Result<Seat, Refusal> {
        let player = || caller.player.clone();
        match named.map(|seat| self.require_seat(seat)).transpose()? {
            Some(seat) if caller.is_host || self.holder(seat) == caller.player.as_str() => Ok(seat),
            Some(seat) => Err(Refusal::NotYourSeat { player: player(), seat }),
            None => self.seat_of(&caller.player).ok_or_else(|| match caller.is_host {
                true => Refusal::SeatRequired,
                false => Refusal::NotAPlayer { player: player() },
            }),
        }
    }

    /// The id of the player who holds a seat; empty if there is none.
    pub fn holder(&self, seat: Seat) -> &str {
        self.seats().get(seat.index()).map_or("", |seat| &seat.player_id)
    }

    pub(crate) fn seats_in_play(&self) -> impl Iterator<Item = Seat> {
        (0..).map(Seat).take(self.seats().len()).filter(|seat| !self.withdrawn().contains(seat))
    }
}
