//! The events that follow from a command.

use teban_proto::game::v1::{Action, Step, step};
use teban_proto::log::v1::{Event, MatchStatus};

use crate::draft::Draft;
use crate::size::require_storable;
use crate::{Caller, Command, Evidence, Halt, Match, Moment, Refusal, Seat, Version, reason};

/// A command being decided. Each is checked for who is asking first, and then for when.
pub(crate) struct Decision<'a> {
    pub state: &'a Match,
    pub caller: &'a Caller,
    expected: Option<Version>,
    pub moment: Moment<'a>,
    pub draft: Draft,
    pub evidence: Evidence<'a>,
}

pub(crate) const IN_PLAY: &[MatchStatus] = &[MatchStatus::Active, MatchStatus::Paused];
pub(crate) const ACTIVE: &[MatchStatus] = &[MatchStatus::Active];

impl Match {
    /// The events of a command.
    pub fn decide(
        &self,
        caller: &Caller,
        command: &Command,
        expected: Option<Version>,
        moment: Moment,
        evidence: Evidence,
    ) -> Result<Vec<Event>, Halt> {
        // A flag needs the rules, and a host must be able to close a match whose rules are gone.
        let may_ignore_flags = caller.is_host && command.is_closing();
        let draft = Draft::after(self, Some(&caller.player), moment);
        if draft.is_overdue() && !may_ignore_flags {
            return Err(Halt::Overdue);
        }
        let mut decision = Decision { state: self, caller, expected, moment, draft, evidence };
        match *command {
            Command::Act { seat, ref action, turn_version, ref entropy } => {
                decision.draft.add_entropy(entropy);
                decision.act(seat, action, turn_version)
            }
            Command::Join { seat, ref player, ref entropy } => {
                decision.draft.add_entropy(entropy);
                decision.join(seat, player.as_ref())
            }
            Command::Decline { seat } => decision.decline(seat),
            Command::Leave { seat } => decision.leave(seat),
            Command::SeatBot { seat, level } => decision.seat_bot(seat, level),
            Command::Abort => decision.abort(),
            Command::Resign { seat } => decision.resign(seat),
            Command::OfferDraw { seat } => decision.offer_draw(seat),
            Command::RequestTakeback { seat, to_version } => {
                decision.request_takeback(seat, to_version)
            }
            Command::AnswerOffer { seat, accept } => decision.answer_offer(seat, accept),
            Command::Pause => decision.pause(),
            Command::Resume => decision.resume(),
            Command::AddTime { seat, amount } => decision.add_time(seat, amount),
            Command::Adjudicate { ref winners } => decision.adjudicate(winners),
        }?;
        decision.draft.deal(&mut decision.evidence)?;
        Ok(decision.draft.events)
    }
}

impl Decision<'_> {
    fn act(
        &mut self,
        seat: Option<Seat>,
        action: &Action,
        turn_version: Option<Version>,
    ) -> Result<(), Halt> {
        let seat = self.state.acting_seat(self.caller, seat)?;
        turn_version.map_or(Ok(()), |version| self.state.require_same_turn(seat, version))?;
        // Its player may have taken the seat back while the bot was thinking.
        if self.caller.player.is_bot() && !self.state.is_bot(seat) {
            return Err(Refusal::TurnEnded { seat }.into());
        }
        self.require_status(ACTIVE)?;
        self.require_in_play(seat)?;
        let &to_move = self.state.to_move().first().ok_or(Refusal::GameOver)?;
        if !self.state.to_move().contains(&seat) {
            return Err(Refusal::NotYourTurn { seat, to_move }.into());
        }
        self.require_below_size_limit()?;
        self.interrupt_bot(seat)?;
        let step = || Step { seat: seat.0, kind: Some(step::Kind::Action(action.clone())) };
        let ruling = self.evidence.ruling(step)?;
        require_storable(&ruling)?;
        let standing = self.draft.accept(seat, ruling, false)?;
        self.draft.settle(standing, &mut self.evidence)
    }

    fn resign(&mut self, seat: Option<Seat>) -> Result<(), Halt> {
        let seat = self.state.own_seat(self.caller, seat)?;
        self.require_status(IN_PLAY)?;
        self.require_in_play(seat)?;
        self.draft.withdraw_together(&[seat], reason::RESIGN, &mut self.evidence)
    }

    /// Checks that the match is at the expected version, and in one of these states.
    pub fn require_status(&self, allowed: &[MatchStatus]) -> Result<(), Refusal> {
        let actual = self.state.version();
        let unchanged = self.state.changed_version..=actual;
        if let Some(expected) = self.expected.filter(|expected| !unchanged.contains(expected)) {
            return Err(Refusal::VersionMismatch { expected, actual });
        }
        match self.state.status() {
            status if allowed.contains(&status) => Ok(()),
            MatchStatus::Open => Err(Refusal::NotStarted),
            MatchStatus::Finished | MatchStatus::Unspecified => Err(Refusal::GameOver),
            _ if allowed == [MatchStatus::Open] => Err(Refusal::MatchFull),
            MatchStatus::Paused => Err(Refusal::Paused),
            MatchStatus::Active => Err(Refusal::NotPaused),
        }
    }

    pub fn require_in_play(&self, seat: Seat) -> Result<(), Refusal> {
        if self.state.withdrawn().contains(&seat) {
            Err(Refusal::Withdrawn { seat })
        } else {
            Ok(())
        }
    }

    /// A match that is too long can still be ended.
    pub fn require_below_size_limit(&self) -> Result<(), Refusal> {
        if self.state.size.is_full() { Err(Refusal::MatchTooLong) } else { Ok(()) }
    }
}
