//! The table as teban's contract sees it. All that concerns chance and secrets is here.

use serde_json::{Value, json};
use teban_game::{
    Action, Attempt, Detail, Disclosure, LegalAction, Outcome, Picture, Query, Seat, Standing,
    State, Step, Violation,
};

use crate::bid::{Bid, FACES, Move};
use crate::picture::{detail, diagram, text};
use crate::table::Table;

impl State for Table {
    fn standing(&self) -> Standing {
        let (position, scores) = (text(self, |_| true), self.visible_scores(None));
        if self.is_over() {
            let outcome = Outcome::new("LAST_WITH_DICE", self.seats_with_dice());
            Standing::new(position, Vec::new(), scores, Some(outcome))
        } else if self.cups.is_empty() {
            let dice = vec![FACES.into(); self.total_dice().into()];
            Standing::awaiting_chance(position, dice, scores)
        } else {
            Standing::new(position, vec![Seat(self.mover as u8)], scores, None)
        }
    }

    fn apply_chance(&mut self, values: &[u32]) -> Result<Detail, Violation> {
        self.roll(values);
        Ok(Detail::new())
    }

    fn check(&self, attempt: &Attempt) -> Result<String, Violation> {
        let Action::Text(text) = &attempt.action else {
            return Err(Violation::malformed("MALFORMED_ACTION", "a move is text, such as 3x4"));
        };
        let attempted = Move::read(text)?;
        self.require_turn(self.require_seat(attempt.seat)?, attempt.ignore_turn)?;
        self.require_legal(attempted)?;
        Ok(attempted.to_string())
    }

    fn apply(&mut self, seat: Seat, action: &str) -> Result<Detail, Violation> {
        let seat = self.require_seat(seat)?;
        let Move::Bid(bid) = Move::read(action)? else {
            // Everyone sees effects, so this is how the cups are lifted.
            return Ok(object(json!(self.challenge(seat))));
        };
        self.raise(seat, bid);
        Ok(Detail::new())
    }

    fn disclose(&self, step: &Step) -> Disclosure {
        let cups = (0..).map(Seat).zip(&self.cups).filter(|(_, cup)| !cup.is_empty());
        match step {
            Step::Action { text, .. } => Disclosure::public(text),
            Step::Chance { .. } => cups
                .fold(Disclosure::public("the dice are rolled"), |told, (seat, cup)| {
                    told.tell([seat], object(json!({"cup": cup})))
                }),
            _ => Disclosure::default(),
        }
    }

    fn picture(&self, viewer: Option<Seat>) -> Picture {
        let own = viewer.map(Seat::index);
        let is_own = |seat| own == Some(seat);
        Picture::new(text(self, is_own), diagram(self, is_own), object(detail(self, own)))
    }

    fn visible_scores(&self, _: Option<Seat>) -> Vec<f64> {
        self.dice.iter().copied().map(f64::from).collect()
    }

    fn legal(&self, query: &Query) -> Result<Vec<LegalAction>, Violation> {
        let seat = query.seat.map_or(Ok(self.mover), |seat| self.require_seat(seat))?;
        if self.require_turn(seat, query.ignore_turn).is_err() {
            return Ok(Vec::new());
        }
        let bids = Bid::above(self.last_bid(), self.total_dice()).map(Move::Bid);
        let moves = self.bid.map(|_| Move::Liar).into_iter().chain(bids);
        Ok(moves.map(|legal| LegalAction::new(legal.to_string(), None)).collect())
    }

    fn default_action(&self, _: Seat) -> Option<String> {
        let lowest = Move::Bid(Bid { count: 1, face: 1 });
        self.plays_on_timeout.then(|| self.bid.map_or(lowest, |_| Move::Liar).to_string())
    }

    fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
        self.remove(self.require_seat(seat)?);
        Ok(())
    }

    fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

fn object(value: Value) -> Detail {
    if let Value::Object(fields) = value { fields } else { Detail::new() }
}
