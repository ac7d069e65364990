//! Draws and takebacks, which the other players must agree to.

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Offer, OfferAnswered, OfferKind, TakenBack};

use crate::decide::{ACTIVE, Hearing};
use crate::{Evidence, Halt, Refusal, Seat, Version, reason};

impl Hearing<'_> {
    pub fn offer_draw(&mut self, named: Option<Seat>, evidence: Evidence) -> Result<(), Halt> {
        let seat = self.bargaining_seat(named)?;
        if !self.game.created().allow_draws {
            return Err(Refusal::DrawsNotAllowed.into());
        }
        let is_awaited =
            |it: &Offer| it.kind() == OfferKind::Draw && it.awaited_seats.contains(&seat.0);
        if self.game.offer().is_some_and(is_awaited) {
            return self.answer_offer(named, true, evidence);
        }
        let offer = self.new_offer(seat, OfferKind::Draw)?;
        self.propose(offer, evidence)
    }

    pub fn request_takeback(
        &mut self,
        seat: Option<Seat>,
        to_version: Option<Version>,
        evidence: Evidence,
    ) -> Result<(), Halt> {
        let seat = self.bargaining_seat(seat)?;
        let offer = self.new_offer(seat, OfferKind::Takeback)?;
        let trail = evidence.trail()?;
        let to_version = trail.first_undone(seat, to_version)?.0.event.version - 1;
        self.propose(Offer { to_version, ..offer }, Evidence::Trail(trail))
    }

    pub fn answer_offer(
        &mut self,
        seat: Option<Seat>,
        accepted: bool,
        evidence: Evidence,
    ) -> Result<(), Halt> {
        let seat = self.bargaining_seat(seat)?;
        let mut offer = self.game.offer().ok_or(Refusal::NoOffer)?.clone();
        if accepted && !offer.awaited_seats.contains(&seat.0) {
            return Err(Refusal::AlreadyAgreed { seat }.into());
        }
        let player = self.game.holder(seat);
        offer.awaited_seats.retain(|&other| accepted && self.game.holder(Seat(other)) != player);
        let awaited_seats = offer.awaited_seats.clone();
        self.draft.push(Kind::OfferAnswered(OfferAnswered {
            seat: seat.0,
            accepted,
            awaited_seats,
        }));
        if accepted && offer.awaited_seats.is_empty() {
            self.carry_out(&offer, evidence)?;
        }
        Ok(())
    }

    fn bargaining_seat(&self, named: Option<Seat>) -> Result<Seat, Refusal> {
        let seat = self.game.own_seat(self.caller, named)?;
        self.require_status(ACTIVE)?;
        self.require_in_play(seat)?;
        self.require_room()?;
        Ok(seat)
    }

    fn new_offer(&self, seat: Seat, kind: OfferKind) -> Result<Offer, Refusal> {
        if self.game.offer().is_some() {
            return Err(Refusal::OfferPending);
        }
        if self.game.offered.contains(&(seat, kind)) {
            return Err(Refusal::OfferRepeated);
        }
        let player = self.game.holder(seat);
        let others = self.game.seats_in_play().filter(|&other| self.game.holder(other) != player);
        // A bot allows any takeback, and declines a draw by moving.
        let asked = others.filter(|&other| kind == OfferKind::Draw || !self.game.is_bot(other));
        let awaited_seats = asked.map(|other| other.0).collect();
        Ok(Offer { kind: kind.into(), seat: seat.0, awaited_seats, to_version: 0 })
    }

    fn propose(&mut self, offer: Offer, evidence: Evidence) -> Result<(), Halt> {
        if offer.awaited_seats.is_empty() {
            return self.carry_out(&offer, evidence);
        }
        self.draft.push(Kind::OfferMade(offer));
        Ok(())
    }

    fn carry_out(&mut self, offer: &Offer, evidence: Evidence) -> Result<(), Halt> {
        if offer.kind() == OfferKind::Draw {
            self.draft.end(reason::DRAW, Vec::new(), evidence.scores()?);
            return Ok(());
        }
        let (&Offer { seat, to_version, .. }, trail) = (offer, evidence.trail()?);
        let (undone, kept) = trail.first_undone(Seat(seat), Some(Version(to_version)))?;
        self.draft.to_move.clone_from(&undone.to_move);
        self.draft.takeover_time = None;
        self.draft.clocks.clone_from(&undone.clocks);
        self.draft.clocks.iter_mut().for_each(|clocks| clocks.restart_turns());
        self.draft.push(Kind::TakenBack(TakenBack { seat, to_version, steps_kept: kept as i32 }));
        Ok(())
    }
}
