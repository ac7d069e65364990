//! Who sits where in a new match.

use teban_proto::log::v1::Seat;

use crate::failure::{Failure, Result};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Seats")]
pub struct SeatingArgs {
    /// Put this player in the next seat; may be repeated. The caller gets the remaining seats
    #[arg(long = "player", value_name = "PLAYER")]
    players: Vec<String>,

    /// Reserve a seat for this player, who must then join; may be repeated
    #[arg(long = "invite", value_name = "PLAYER")]
    invited: Vec<String>,

    /// Give the remaining seats to bots of this level; 1 is the weakest
    #[arg(long, value_name = "LEVEL", conflicts_with = "open", value_parser = clap::value_parser!(i32).range(1..))]
    bot: Option<i32>,

    /// Leave the remaining seats open for anyone to join
    #[arg(long)]
    open: bool,

    /// The caller's seat, from 0 [default: the first, unless --player is given]
    #[arg(long)]
    seat: Option<usize>,

    /// Take no seat; the remaining seats are open, or go to bots with --bot
    #[arg(long, conflicts_with = "seat")]
    no_seat: bool,
}

impl SeatingArgs {
    /// Whether the caller is to be the only person.
    pub fn is_solo(&self) -> bool {
        self.players.is_empty()
            && self.invited.is_empty()
            && !self.open
            && (!self.no_seat || self.bot.is_some())
    }

    /// If there are too many players, it is left to the gateway to refuse them.
    pub fn seats(&self, count: usize, caller: &str) -> Result<Vec<Seat>> {
        let seat =
            |player: &str, invited| Seat { player_id: player.to_owned(), invited, bot_level: 0 };
        let players = self.players.iter().map(|player| seat(player, false));
        let invited = self.invited.iter().map(|player| seat(player, true));
        let mut seats: Vec<_> = players.chain(invited).collect();
        let own = self.seat.or((self.players.is_empty() && !self.no_seat).then_some(0));
        let spare = match self.bot {
            Some(bot_level) => Seat { bot_level, ..Seat::default() },
            None => seat(if self.open || self.no_seat { "" } else { caller }, false),
        };
        seats.resize(seats.len().max(count.saturating_sub(own.is_some().into())), spare);
        if self.bot.is_some() && seats.iter().all(|seat| seat.bot_level == 0) {
            return Err(Failure::new("INVALID_SEAT", "no seat is left over for --bot"));
        }
        match own {
            Some(own) if own > seats.len() => {
                let message = format!("there is no seat {own}; the last is {}", seats.len());
                return Err(Failure::new("INVALID_SEAT", message));
            }
            Some(own) => seats.insert(own, seat(caller, false)),
            None => {}
        }
        Ok(seats)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_with_no_seat_left_is_refused() {
        let seating = SeatingArgs { bot: Some(1), ..Default::default() };
        assert_eq!(seating.seats(1, "ann").unwrap_err().reason, "INVALID_SEAT");
        assert_eq!(seating.seats(2, "ann").unwrap()[1].bot_level, 1);
    }
}
