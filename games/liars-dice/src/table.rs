//! The table, and the rules of a round.

use serde::{Deserialize, Serialize};
use teban_game::{Seat, Violation};

use crate::SEATS;
use crate::bid::{Bid, FACES, Move};

const MAX_DICE: u8 = 5;

#[derive(Serialize, Deserialize)]
pub struct Table {
    /// How many dice each seat has left.
    pub dice: Vec<u8>,
    /// The faces under each cup. There are no cups while a roll is due.
    pub cups: Vec<Vec<u8>>,
    pub mover: usize,
    /// The last bid of this round, and its seat.
    pub bid: Option<(Bid, usize)>,
    /// How the last round ended.
    pub showdown: Option<Showdown>,
    pub plays_on_timeout: bool,
}

/// The lifted cups, which everyone sees.
#[derive(Serialize, Deserialize)]
pub struct Showdown {
    pub cups: Vec<Vec<u8>>,
    pub bid: Bid,
    pub found: usize,
    pub loser: usize,
}

impl Table {
    pub fn new(seats: usize, dice: u8, plays_on_timeout: bool) -> Self {
        let dice = vec![dice; seats];
        Self { dice, cups: Vec::new(), mover: 0, bid: None, showdown: None, plays_on_timeout }
    }

    /// Whether a decoded table can be used with no index out of range.
    pub fn is_valid(&self) -> bool {
        let seats = self.dice.len();
        let named = [
            Some(self.mover),
            self.bid.map(|bid| bid.1),
            self.showdown.as_ref().map(|last| last.loser),
        ];
        (2..=SEATS.len()).contains(&seats)
            && self.dice.iter().all(|&dice| dice <= MAX_DICE)
            && named.into_iter().flatten().all(|seat| seat < seats)
    }

    pub fn total_dice(&self) -> u8 {
        self.dice.iter().sum()
    }

    pub fn seats_with_dice(&self) -> impl Iterator<Item = Seat> {
        (0..).map(Seat).zip(&self.dice).filter(|&(_, &dice)| dice > 0).map(|(seat, _)| seat)
    }

    pub fn is_over(&self) -> bool {
        self.seats_with_dice().count() < 2
    }

    pub fn last_bid(&self) -> Option<Bid> {
        self.bid.map(|(bid, _)| bid)
    }

    pub fn require_seat(&self, seat: Seat) -> Result<usize, Violation> {
        let missing = || Violation::malformed("INVALID_SEAT", format!("there is no seat {seat}"));
        Some(seat.index()).filter(|&seat| seat < self.dice.len()).ok_or_else(missing)
    }

    pub fn require_turn(&self, seat: usize, ignore_turn: bool) -> Result<(), Violation> {
        if self.is_over() {
            Err(Violation::new("GAME_OVER", "the game is over"))
        } else if self.cups.is_empty() {
            Err(Violation::new("NOT_YOUR_TURN", "the dice have not been rolled"))
        } else if self.dice[seat] == 0 || seat != self.mover && !ignore_turn {
            Err(Violation::new("NOT_YOUR_TURN", format!("{} is to move", SEATS[self.mover])))
        } else {
            Ok(())
        }
    }

    /// It looks at no cup, so a refusal gives nothing away.
    pub fn require_legal(&self, attempt: Move) -> Result<(), Violation> {
        let total = self.total_dice();
        match (attempt, self.last_bid()) {
            (Move::Liar, None) => Err(Violation::new("NO_BID", "there is no bid to challenge")),
            (Move::Bid(bid), Some(last)) if bid <= last => {
                Err(Violation::new("BID_TOO_LOW", format!("{bid} does not beat {last}")))
            }
            (Move::Bid(bid), _) if bid.count > total => {
                Err(Violation::new("BID_TOO_HIGH", format!("there are only {total} dice")))
            }
            _ => Ok(()),
        }
    }

    /// Each value is from 0 to 5, and they fill the cups in the order of the seats.
    pub fn roll(&mut self, values: &[u32]) {
        let mut faces = values.iter().map(|value| 1 + (value % u32::from(FACES)) as u8);
        let cup = |&dice: &u8| {
            let mut cup: Vec<_> = faces.by_ref().take(dice.into()).collect();
            cup.sort_unstable();
            cup
        };
        self.cups = self.dice.iter().map(cup).collect();
    }

    pub fn raise(&mut self, seat: usize, bid: Bid) {
        self.bid = Some((bid, seat));
        self.pass_turn_to(seat + 1);
    }

    /// Lifts the cups. Whoever was wrong loses a die, and opens the next round.
    pub fn challenge(&mut self, challenger: usize) -> Option<&Showdown> {
        let (bid, bidder) = self.bid.take()?;
        let cups = std::mem::take(&mut self.cups);
        let found = bid.found_in(cups.iter().flatten());
        let loser = if found >= bid.count.into() { challenger } else { bidder };
        self.dice[loser] = self.dice[loser].saturating_sub(1);
        self.pass_turn_to(loser);
        Some(self.showdown.insert(Showdown { cups, bid, found, loser }))
    }

    /// The bids counted on the leaver's dice, so the round begins again.
    pub fn remove(&mut self, seat: usize) {
        if std::mem::take(&mut self.dice[seat]) > 0 {
            (self.cups, self.bid) = (Vec::new(), None);
            self.pass_turn_to(self.mover);
        }
    }

    /// Or to the next seat that has dice.
    fn pass_turn_to(&mut self, seat: usize) {
        let seats = self.dice.len();
        let mut order = (seat..seat + seats).map(|seat| seat % seats);
        self.mover = order.find(|&seat| self.dice[seat] > 0).unwrap_or(0);
    }
}
