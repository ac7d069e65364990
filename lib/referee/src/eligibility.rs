//! Who has agreed to play a match, and the one rule for whether it is rated.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{self as log, Event, MatchCreated, Origin, RatingStatus};

use crate::assistance::{is_assisted, is_between_people, is_rated_by_host};
use crate::ids::{BOT, is_guest};
use crate::seats::{are_filled, is_open};
use crate::{Seat, reason};

/// A fold over a match's events. It never reads their `rating_status`, which release 1's lack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Eligibility {
    creator: Arc<str>,
    by_host: bool,
    is_rated_by_host: bool,
    /// The version of the last step that a fork copied.
    last_copy: i32,
    /// Why the match can never be rated, whoever plays it.
    bar: Option<RatingStatus>,
    /// The seats as they were when all had agreed, or else as they are.
    lineup: Arc<[log::Seat]>,
    /// The seats that a player filled with someone else, who has not moved yet.
    named: Vec<Seat>,
    /// The seats that were open until their players took them.
    volunteered: Vec<Seat>,
    status: RatingStatus,
}

impl Eligibility {
    pub fn status(&self) -> RatingStatus {
        self.status
    }

    pub fn named(&self) -> &[Seat] {
        &self.named
    }

    pub fn volunteered(&self) -> &[Seat] {
        &self.volunteered
    }

    /// Who is rated for each seat: the player who began in it, or else its bot.
    pub fn contestants(&self) -> impl Iterator<Item = String> {
        self.lineup.iter().map(|seat| match seat.bot_level {
            level @ 1.. if seat.player_id.is_empty() => format!("{BOT}-{level}"),
            _ => seat.player_id.clone(),
        })
    }

    pub fn follow(&mut self, event: &Event) {
        match &event.kind {
            Some(Kind::MatchCreated(created)) => self.begin(created, &event.actor),
            Some(Kind::SeatTaken(changed) | Kind::SeatLeft(changed)) => {
                let seat = Seat(changed.seat);
                self.named.retain(|&named| named != seat);
                self.volunteered.retain(|&taken| taken != seat);
                if self.lineup.get(seat.index()).is_some_and(is_open)
                    && changed
                        .seats
                        .get(seat.index())
                        .is_some_and(|new| new.player_id == event.actor)
                {
                    self.volunteered.push(seat);
                }
                self.lineup = changed.seats.as_slice().into();
                self.confirm(seat);
            }
            Some(Kind::BotChanged(changed)) if !self.have_all_agreed() => {
                let seat = changed.seats.get(Seat(changed.seat).index());
                if seat.is_some_and(|seat| is_assisted(seat) && seat.player_id == event.actor) {
                    self.bar.get_or_insert(RatingStatus::Assisted);
                }
                self.lineup = changed.seats.as_slice().into();
            }
            Some(Kind::ActionAccepted(accepted)) if !self.named.is_empty() => {
                if event.version > self.last_copy && !accepted.timed_out && event.actor != BOT {
                    self.confirm(Seat(accepted.seat));
                }
            }
            // The others may play on, but this seat will never agree.
            Some(Kind::SeatWithdrew(left)) if self.named.contains(&Seat(left.seat)) => {
                self.named.retain(|seat| seat.0 != left.seat);
                self.bar.get_or_insert(RatingStatus::NoResult);
            }
            Some(Kind::MatchEnded(ended)) => {
                let outcome = ended.outcome.clone().unwrap_or_default();
                self.end(&outcome.reason, &outcome.winners, &event.actor);
                return;
            }
            _ => return,
        }
        self.status = self.judge();
    }

    /// The rule.
    fn judge(&self) -> RatingStatus {
        let is_between_people = is_between_people(&self.lineup);
        match self.bar {
            Some(bar) => bar,
            None if !is_between_people && self.contestants().collect::<HashSet<_>>().len() < 2 => {
                RatingStatus::NoOpponent
            }
            // Nothing stops a lone player from asking for help.
            None if !is_between_people && !self.is_rated_by_host && self.has_player() => {
                RatingStatus::Assisted
            }
            // Anyone can make guests, and have them lose.
            None if self.lineup.iter().any(|seat| is_guest(&seat.player_id)) => RatingStatus::Guest,
            None if !self.have_all_agreed() => RatingStatus::Pending,
            None => RatingStatus::Rated,
        }
    }

    fn begin(&mut self, created: &MatchCreated, creator: &str) {
        let has_position = created.setup.as_ref().is_some_and(|set| !set.start_position.is_empty());
        let is_custom =
            has_position || created.custom_options || created.origin() != Origin::Played;
        let is_assisted = created.allow_assistance
            || created.takeover.is_some() && !created.by_host
            || created.seats.iter().any(is_assisted);
        let bars = [
            (created.rated == Some(false), RatingStatus::Casual),
            (is_custom, RatingStatus::CustomStart),
            (is_assisted, RatingStatus::Assisted),
        ];
        self.bar = bars.into_iter().find_map(|(applies, bar)| applies.then_some(bar));
        (self.creator, self.by_host) = (creator.into(), created.by_host);
        self.is_rated_by_host = is_rated_by_host(created);
        self.last_copy = created.fork.as_ref().map_or(0, |fork| fork.steps).saturating_add(1);
        self.lineup = created.seats.as_slice().into();
        // Matchmaking has no creator, and seats only those who asked.
        if !created.by_host && !creator.is_empty() {
            let is_named =
                |seat: &log::Seat| !seat.invited && !["", creator].contains(&&*seat.player_id);
            let seats = (0..).map(Seat).zip(&created.seats);
            self.named = seats.filter(|(_, seat)| is_named(seat)).map(|(seat, _)| seat).collect();
        }
    }

    fn end(&mut self, reason: &str, winners: &[i32], actor: &str) {
        let is_adjudicated = reason == reason::ADJUDICATION;
        // Release 1 did not record that a creator was a host, but only a host can adjudicate.
        if is_adjudicated && *self.creator == *actor {
            self.named.clear();
        }
        // A host that stops its own match against bots, as a stopped arena does, earns no draw.
        let is_stopped = is_adjudicated
            && winners.is_empty()
            && self.lineup.iter().all(|seat| ["", actor].contains(&&*seat.player_id));
        self.status = match self.judge() {
            RatingStatus::Rated if !reason::is_called_off(reason) && !is_stopped => {
                RatingStatus::Rated
            }
            RatingStatus::Rated | RatingStatus::Pending => RatingStatus::NoResult,
            unrated => unrated,
        };
    }

    /// A player agrees for all the seats that they hold.
    fn confirm(&mut self, seat: Seat) {
        let holder = |seat: Seat| self.lineup.get(seat.index()).map(|seat| &seat.player_id);
        self.named.retain(|&named| holder(named) != holder(seat));
    }

    /// Whether anyone holds a seat, other than a host who created the match, as an arena's does.
    fn has_player(&self) -> bool {
        let host = if self.by_host { &self.creator } else { "" };
        self.lineup.iter().any(|seat| !["", host].contains(&&*seat.player_id))
    }

    fn have_all_agreed(&self) -> bool {
        self.named.is_empty() && are_filled(&self.lineup)
    }
}
