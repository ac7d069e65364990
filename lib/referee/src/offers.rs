//! Draws and takebacks, which the other players must agree to.

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Offer, OfferAnswered, OfferKind, RatingStatus, TakenBack};

use crate::decide::{ACTIVE, Decision};
use crate::{Halt, Refusal, Seat, Version, reason};

impl Decision<'_> {
    pub fn offer_draw(&mut self, named: Option<Seat>) -> Result<(), Halt> {
        let seat = self.offering_seat(named)?;
        if !self.state.created().allow_draws {
            return Err(Refusal::DrawsNotAllowed.into());
        }
        let is_awaited = |offer: &Offer| {
            offer.kind() == OfferKind::Draw && offer.awaited_seats.contains(&seat.0)
        };
        if self.state.offer().is_some_and(is_awaited) {
            return self.answer_offer(named, true);
        }
        let offer = self.new_offer(seat, OfferKind::Draw)?;
        self.propose(offer)
    }

    pub fn request_takeback(
        &mut self,
        seat: Option<Seat>,
        to_version: Option<Version>,
    ) -> Result<(), Halt> {
        let seat = self.offering_seat(seat)?;
        if self.state.created().allow_takebacks == Some(false) {
            return Err(Refusal::TakebacksNotAllowed.into());
        }
        let offer = self.new_offer(seat, OfferKind::Takeback)?;
        if offer.awaited_seats.is_empty() && self.needs_a_persons_consent() {
            return Err(Refusal::TakebacksNotAllowed.into());
        }
        // Whether it is allowed depends on what the seat's actions were.
        self.state.require_knowledge(self.caller, seat, self.state.status())?;
        let replay = self.evidence.replay()?;
        let to_version = replay.first_undone(seat, to_version)?.0.event.version - 1;
        self.propose(Offer { to_version, ..offer })
    }

    pub fn answer_offer(&mut self, seat: Option<Seat>, accepted: bool) -> Result<(), Halt> {
        let seat = self.offering_seat(seat)?;
        let mut offer = self.state.offer().ok_or(Refusal::NoOffer)?.clone();
        if accepted && !offer.awaited_seats.contains(&seat.0) {
            return Err(Refusal::AlreadyAgreed { seat }.into());
        }
        let player = self.state.holder(seat);
        offer.awaited_seats.retain(|&other| accepted && self.state.holder(Seat(other)) != player);
        let awaited_seats = offer.awaited_seats.clone();
        self.draft.push(Kind::OfferAnswered(OfferAnswered {
            seat: seat.0,
            accepted,
            awaited_seats,
        }));
        if accepted && offer.awaited_seats.is_empty() {
            self.apply_offer(&offer)?;
        }
        Ok(())
    }

    /// A bot's consent is no use in a rated match, where it would undo every mistake.
    fn needs_a_persons_consent(&self) -> bool {
        self.state.rating_status() == RatingStatus::Rated && !self.caller.is_host
    }

    fn offering_seat(&self, named: Option<Seat>) -> Result<Seat, Refusal> {
        let seat = self.state.own_seat(self.caller, named)?;
        self.require_status(ACTIVE)?;
        self.require_in_play(seat)?;
        self.require_below_size_limit()?;
        Ok(seat)
    }

    fn new_offer(&self, seat: Seat, kind: OfferKind) -> Result<Offer, Refusal> {
        if self.state.offer().is_some() {
            return Err(Refusal::OfferPending);
        }
        if self.state.offered.contains(&(seat, kind)) {
            return Err(Refusal::OfferRepeated);
        }
        let player = self.state.holder(seat);
        let others = self.state.seats_in_play().filter(|&other| self.state.holder(other) != player);
        // A bot declines a draw by moving, and allows a takeback unless its player must be asked.
        let asked = others.filter(|&other| {
            kind == OfferKind::Draw
                || !self.state.is_bot(other)
                || self.needs_a_persons_consent() && !self.state.holder(other).is_empty()
        });
        let awaited_seats = asked.map(|other| other.0).collect();
        Ok(Offer { kind: kind.into(), seat: seat.0, awaited_seats, to_version: 0 })
    }

    fn propose(&mut self, offer: Offer) -> Result<(), Halt> {
        if offer.awaited_seats.is_empty() {
            return self.apply_offer(&offer);
        }
        self.draft.push(Kind::OfferMade(offer));
        Ok(())
    }

    fn apply_offer(&mut self, offer: &Offer) -> Result<(), Halt> {
        if offer.kind() == OfferKind::Draw {
            self.draft.end(reason::DRAW, Vec::new(), self.evidence.scores()?);
            return Ok(());
        }
        let (&Offer { seat, to_version, .. }, replay) = (offer, self.evidence.replay()?);
        let (undone, kept) = replay.first_undone(Seat(seat), Some(Version(to_version)))?;
        self.draft.to_move.clone_from(&undone.to_move);
        self.draft.takeover_time = None;
        self.draft.clocks.clone_from(&undone.clocks);
        self.draft.clocks.iter_mut().for_each(|clocks| clocks.restart_turns());
        self.draft.push(Kind::TakenBack(TakenBack { seat, to_version, steps_kept: kept as i32 }));
        Ok(())
    }
}
