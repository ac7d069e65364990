//! Plays engines' seats in one match, to its end.

use std::time::{Duration, Instant};

use teban_client::{Client, Code};
use teban_engines::{Fault, Reply, Verdict};
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::{self as api, Match};
use teban_proto::log::v1::{Event, MatchStatus, OfferKind};

use super::Player;
use super::events::EventStream;
use super::history::History;
use crate::commands::Login;
use crate::commands::matches::show::get;
use crate::failure::{Failure, Result};

const MAX_OUTAGE: Duration = Duration::from_secs(10 * 60);
const RETRY_INTERVAL: Duration = Duration::from_millis(250);
/// Endings that the loser brought about by breaking a rule.
const FOUL_ENDINGS: [&str; 2] = ["PERPETUAL_CHECK", "DECLARATION_FAILED"];

pub struct Foul {
    pub reason: String,
    pub message: String,
}

pub struct MatchRunner {
    /// The match as it was last read.
    pub match_: Match,
    history: History,
}

impl MatchRunner {
    pub async fn play(
        login: &mut Login<'_>,
        match_id: &str,
        players: &mut [&mut Player],
        on_event: &dyn Fn(&Event),
    ) -> Result<Self> {
        let match_ = Match { match_id: match_id.to_owned(), ..Match::default() };
        let mut runner = Self { match_, history: History::default() };
        while let Err(failure) = runner.follow(&login.client, players, on_event).await {
            runner.wait_for_server(failure, login).await?;
        }
        for player in players {
            player.finish(runner.verdict(&player.seats)).await;
        }
        Ok(runner)
    }

    pub fn count_moves(&self) -> usize {
        self.history.count_moves()
    }

    pub fn reason(&self) -> &str {
        self.match_.outcome.as_ref().map_or("", |outcome| &outcome.reason)
    }

    pub fn verdict(&self, seats: &[i32]) -> Verdict {
        let winners = self.match_.outcome.as_ref().map_or(&[][..], |outcome| &outcome.winners);
        match winners.iter().filter(|seat| seats.contains(seat)).count() {
            own if winners.is_empty() || (1..winners.len()).contains(&own) => Verdict::Draw,
            0 => Verdict::Loss,
            _ => Verdict::Win,
        }
    }

    /// What a side did wrong, whether it is an engine or a built-in bot.
    pub fn foul(&self, seats: &[i32], player: Option<&Player>) -> Option<Foul> {
        let (reason, message) = if let Some(fault) = player.and_then(|player| player.fault.as_ref())
        {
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

    /// Waits for the server to come back if the failure is transient, and otherwise returns it.
    async fn wait_for_server(&mut self, failure: Failure, login: &mut Login<'_>) -> Result {
        let began = Instant::now();
        while failure.is_transient && began.elapsed() < MAX_OUTAGE {
            tokio::time::sleep(RETRY_INTERVAL).await;
            if login.reconnect().await.is_ok() {
                match self.read(&login.client).await {
                    Err(failure) if failure.is_transient => {}
                    read => return read,
                }
            }
        }
        Err(failure)
    }

    async fn read(&mut self, client: &Client) -> Result {
        self.match_ = get(client, &self.match_.match_id, None).await?;
        Ok(())
    }

    async fn follow(
        &mut self,
        client: &Client,
        players: &mut [&mut Player],
        on_event: &dyn Fn(&Event),
    ) -> Result {
        let (match_id, after_version) = (self.match_.match_id.clone(), self.history.version);
        let request = api::WatchMatchRequest { match_id, after_version, ..Default::default() };
        let mut events = EventStream { events: client.watch_match(request), on_event };
        loop {
            self.read(client).await?;
            while self.history.version < self.match_.version {
                events.next(&mut self.history).await?;
            }
            if self.match_.status() == MatchStatus::Finished {
                return Ok(());
            }
            match self.act(client, players, &mut events).await? {
                Ok(()) => {}
                Err(error) if error.is_transient() => return Err(error.into()),
                // A refusal does not matter if the match has a newer version by now.
                Err(error) => {
                    let judged = self.history.version;
                    self.read(client).await?;
                    if self.match_.version <= judged {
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
        events: &mut EventStream<'_>,
    ) -> Result<std::result::Result<(), teban_client::Error>> {
        let Self { match_, history } = self;
        macro_rules! send {
            ($call:ident, $request:ident, $seat:expr $(, $field:ident)?) => {{
                let (match_id, request_id) = (match_.match_id.clone(), String::new());
                let (seat, expected_version) = (Some($seat), Some(history.version));
                #[allow(clippy::needless_update, reason = "only some of the requests have more fields")]
                let request = api::$request { match_id, request_id, seat, expected_version, $($field,)? ..Default::default() };
                client.$call(request).await.map(drop)
            }};
        }
        let is_active = match_.status() == MatchStatus::Active;
        for player in players.iter().filter(|_| is_active) {
            let mut seats =
                player.seats.iter().filter(|seat| !match_.withdrawn_seats.contains(seat));
            if player.fault.is_some()
                && let Some(&seat) = seats.next()
            {
                return Ok(send!(resign, ResignRequest, seat));
            }
            if let Some(offer) = &match_.offer
                && let Some(&seat) = seats.find(|seat| offer.awaited_seats.contains(seat))
            {
                let accept = offer.kind() == OfferKind::Takeback;
                return Ok(send!(answer_offer, AnswerOfferRequest, seat, accept));
            }
        }
        let has_no_bot =
            |&index: &i32| match_.seats.get(index as usize).is_some_and(|seat| seat.bot_level == 0);
        let seat =
            match_.seats_to_move.first().copied().filter(|seat| is_active && has_no_bot(seat));
        let mover =
            seat.and_then(|seat| players.iter_mut().find(|player| player.seats.contains(&seat)));
        let (Some(seat), Some(player)) = (seat, mover) else {
            return events.next(history).await.map(|_| Ok(()));
        };
        let line = history.line(match_)?;
        let reply = tokio::select! {
            reply = player.reply(match_, line) => reply,
            changed = events.until_the_turn_changes(history) => return changed.map(Ok),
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
                        if self.match_.version == judged {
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
