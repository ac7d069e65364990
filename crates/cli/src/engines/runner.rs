//! Plays engines' seats in one match, to its end.

use std::time::{Duration, Instant};

use teban_client::{Client, Code};
use teban_engines::{Fault, Reply, Verdict};
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::{self as api, Match};
use teban_proto::log::v1::{Event, MatchStatus, OfferKind};

use super::Player;
use super::history::History;
use super::news::News;
use crate::commands::Venue;
use crate::failure::{Failure, Result};

const LONGEST_OUTAGE: Duration = Duration::from_secs(10 * 60);
const BETWEEN_TRIES: Duration = Duration::from_millis(250);
/// Endings that the loser brought about by breaking a rule.
const FOUL_ENDINGS: [&str; 2] = ["PERPETUAL_CHECK", "DECLARATION_FAILED"];

pub struct Foul {
    pub reason: String,
    pub message: String,
}

pub struct Sitting {
    /// As it was last read.
    pub held: Match,
    history: History,
}

impl Sitting {
    pub async fn play(
        venue: &mut Venue<'_>,
        match_id: &str,
        players: &mut [&mut Player],
        on_event: &dyn Fn(&Event),
    ) -> Result<Self> {
        let held = Match { match_id: match_id.to_owned(), ..Match::default() };
        let mut sitting = Self { held, history: History::default() };
        while let Err(failure) = sitting.follow(&venue.client, players, on_event).await {
            sitting.outlast(failure, venue).await?;
        }
        for player in players {
            player.finish(sitting.verdict(&player.seats)).await;
        }
        Ok(sitting)
    }

    pub fn count_moves(&self) -> usize {
        self.history.count_moves()
    }

    pub fn reason(&self) -> &str {
        self.held.outcome.as_ref().map_or("", |outcome| &outcome.reason)
    }

    pub fn verdict(&self, seats: &[i32]) -> Verdict {
        let winners = self.held.outcome.as_ref().map_or(&[][..], |outcome| &outcome.winners);
        match winners.iter().filter(|seat| seats.contains(seat)).count() {
            own if winners.is_empty() || (1..winners.len()).contains(&own) => Verdict::Draw,
            0 => Verdict::Loss,
            _ => Verdict::Win,
        }
    }

    /// What a side did wrong, be it an engine or a built-in bot.
    pub fn foul(&self, seats: &[i32], player: Option<&Player>) -> Option<Foul> {
        let (reason, message) = if let Some(fault) = player.and_then(|it| it.fault.as_ref()) {
            (fault.reason(), fault.to_string())
        } else if self.history.flagged.iter().any(|seat| seats.contains(seat)) {
            ("TIME_UP", "its flag fell".to_owned())
        } else if FOUL_ENDINGS.contains(&self.reason()) && self.verdict(seats) == Verdict::Loss {
            (self.reason(), "its last move loses by the rules".to_owned())
        } else {
            return None;
        };
        Some(Foul { reason: reason.to_owned(), message })
    }

    /// Waits for the server to come back, if that is what the failure needs.
    async fn outlast(&mut self, failure: Failure, venue: &mut Venue<'_>) -> Result {
        let began = Instant::now();
        while failure.is_transient && began.elapsed() < LONGEST_OUTAGE {
            tokio::time::sleep(BETWEEN_TRIES).await;
            if venue.reconnect().await.is_ok() {
                match self.read(&venue.client).await {
                    Err(failure) if failure.is_transient => {}
                    read => return read,
                }
            }
        }
        Err(failure)
    }

    async fn read(&mut self, client: &Client) -> Result {
        let request = api::GetMatchRequest { match_id: self.held.match_id.clone(), version: None };
        self.held = client.get_match(request).await?.r#match.unwrap_or_default();
        Ok(())
    }

    async fn follow(
        &mut self,
        client: &Client,
        players: &mut [&mut Player],
        on_event: &dyn Fn(&Event),
    ) -> Result {
        let (match_id, after_version) = (self.held.match_id.clone(), self.history.version);
        let request = api::WatchMatchRequest { match_id, after_version, ..Default::default() };
        let mut news = News { events: client.watch_match(request), on_event };
        loop {
            self.read(client).await?;
            while self.history.version < self.held.version {
                news.next(&mut self.history).await?;
            }
            if self.held.status() == MatchStatus::Finished {
                return Ok(());
            }
            match self.act(client, players, &mut news).await? {
                Ok(()) => {}
                Err(error) if error.is_transient() => return Err(error.into()),
                // Whatever was refused, the match has moved on if there is a newer version.
                Err(error) => {
                    let judged = self.history.version;
                    self.read(client).await?;
                    if self.held.version <= judged {
                        return Err(error.into());
                    }
                }
            }
        }
    }

    /// Makes the one call that the match needs of the players, or else waits for an event.
    async fn act(
        &mut self,
        client: &Client,
        players: &mut [&mut Player],
        news: &mut News<'_>,
    ) -> Result<std::result::Result<(), teban_client::Error>> {
        let Self { held, history } = self;
        macro_rules! send {
            ($call:ident, $request:ident, $seat:expr $(, $field:ident)?) => {{
                let (match_id, request_id) = (held.match_id.clone(), String::new());
                let (seat, expected_version) = (Some($seat), Some(history.version));
                let request = api::$request { match_id, request_id, seat, expected_version, $($field)? };
                client.$call(request).await.map(drop)
            }};
        }
        let is_active = held.status() == MatchStatus::Active;
        for player in players.iter().filter(|_| is_active) {
            let mut seats = player.seats.iter().filter(|it| !held.withdrawn_seats.contains(it));
            if player.fault.is_some()
                && let Some(&seat) = seats.next()
            {
                return Ok(send!(resign, ResignRequest, seat));
            }
            if let Some(offer) = &held.offer
                && let Some(&seat) = seats.find(|it| offer.awaited_seats.contains(it))
            {
                let accept = offer.kind() == OfferKind::Takeback;
                return Ok(send!(answer_offer, AnswerOfferRequest, seat, accept));
            }
        }
        let has_no_bot =
            |&seat: &i32| held.seats.get(seat as usize).is_some_and(|it| it.bot_level == 0);
        let seat = held.seats_to_move.first().copied().filter(|it| is_active && has_no_bot(it));
        let mover = seat.and_then(|seat| players.iter_mut().find(|it| it.seats.contains(&seat)));
        let (Some(seat), Some(player)) = (seat, mover) else {
            return news.next(history).await.map(|_| Ok(()));
        };
        let line = history.line(held)?;
        let reply = tokio::select! {
            reply = player.reply(held, line) => reply,
            changed = news.until_the_turn_changes(history) => return changed.map(Ok),
        };
        Ok(match reply {
            None => Ok(()),
            Some(Reply::Resign) => send!(resign, ResignRequest, seat),
            Some(Reply::Play(text)) => {
                let action = Some(Action { text: text.clone(), detail: None });
                match send!(submit_action, SubmitActionRequest, seat, action) {
                    Err(error)
                        if matches!(
                            error.code,
                            Code::InvalidArgument | Code::FailedPrecondition
                        ) =>
                    {
                        let judged = history.version;
                        self.read(client).await?;
                        if self.held.version == judged {
                            player.forfeit(Fault::Illegal(format!("{text}: {error}")));
                        }
                        Ok(())
                    }
                    sent => sent,
                }
            }
        })
    }
}
