//! The main loop of a game. It shows events, sends the player's input, and waits out outages.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use teban_client::Subscription;
use teban_proto::gateway::v1 as api;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus};
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::input::{self, HELP, Input};
use super::login::Login;
use super::requests::{self, PendingWrite};
use super::screen::Screen;
use super::view::View;
use crate::commands::matches::show::get;
use crate::failure::{Failure, Result};
use crate::notation::NotationArgs;
use crate::output::Output;
use crate::render::names::Names;
use crate::render::text::{Text, WARNING};
use crate::render::{events, json, summary};

const TICK: Duration = Duration::from_millis(200);
const MAX_OUTAGE: Duration = Duration::from_secs(600);

pub struct Session<'a> {
    login: Login<'a>,
    notation: &'a NotationArgs,
    screen: Screen<'a>,
    view: View,
    events: Subscription<Event>,
    /// The player's stream, which is read once the match is over to learn of a rematch.
    updates: Option<Subscription<api::WatchPlayerResponse>>,
    inputs: mpsc::Receiver<Input>,
    /// Input that has not been handled yet.
    input: Option<Input>,
    /// A write that has not been answered yet.
    pending: Option<PendingWrite>,
}

impl<'a> Session<'a> {
    pub fn new(login: Login<'a>, id: &str, notation: &'a NotationArgs, output: &'a Output) -> Self {
        let view = View::new(id);
        let (events, updates) = subscribe(&login, &view);
        let (screen, inputs) = (Screen::new(output), input::read_stdin());
        Self { login, notation, screen, view, events, updates, inputs, input: None, pending: None }
    }

    pub async fn run(&mut self) -> Result {
        let mut outcome = self.catch_up().await;
        while self.input != Some(Input::Quit) && !self.screen.output.is_closed() {
            outcome = match outcome {
                Err(failure) if failure.is_transient => self.wait_for_server(failure).await,
                Err(failure) => return Err(failure),
                Ok(()) => self.step().await,
            };
        }
        Ok(())
    }

    pub fn leave(mut self) -> Result {
        if self.view.is_over() {
            return self.screen.erase_prompt();
        }
        let command = self.login.resume_command(&self.view.match_.match_id);
        self.screen.say(&Text::new().line(format!("The match is kept. Come back with: {command}")))
    }

    async fn step(&mut self) -> Result {
        // A script cannot see whose turn it is, so each of its moves waits for the player's turn.
        let waits = !io::stdin().is_terminal() && self.view.is_waiting() && self.pending.is_none();
        if let Some(input) =
            self.input.clone().filter(|input| !(waits && matches!(input, Input::Move(_))))
        {
            match self.execute(input).await {
                Err(failure) if failure.is_transient => return Err(failure),
                Err(refusal) => self.warn("refused: ", &refusal.to_string())?,
                Ok(()) => {}
            }
            (self.input, self.pending) = (None, None);
            return self.catch_up().await;
        }
        self.screen.prompt(self.view.prompt(), self.view.clocks())?;
        let is_over = self.view.is_over();
        tokio::select! {
            biased;
            event = self.events.receive(), if !is_over => {
                self.print_event(event?)?;
                self.catch_up().await?;
            }
            input = self.inputs.recv(), if self.input.is_none() => self.accept_input(input),
            updates = async { self.updates.as_mut()?.receive().await.ok()? }, if is_over && self.updates.is_some() => {
                self.announce_rematch(updates)?;
            }
            () = sleep(TICK) => {}
        }
        Ok(())
    }

    fn accept_input(&mut self, input: Option<Input>) {
        if input.is_some() {
            self.screen.line_was_typed();
        }
        self.input = input.or(Some(Input::Quit));
    }

    async fn execute(&mut self, input: Input) -> Result {
        let client = self.login.client.clone();
        match input {
            Input::Nothing | Input::Quit => Ok(()),
            Input::TooLong => Err(Failure::new("MALFORMED_ACTION", "the line is too long")),
            Input::Help => self.screen.say(&Text::lines_of(HELP)),
            Input::Board => self.draw(true).await,
            Input::Legal(filters) => self
                .screen
                .say(&requests::legal(&client, &self.view, &filters, self.notation).await?),
            Input::Rematch => {
                let request = api::RematchRequest {
                    match_id: self.view.match_.match_id.clone(),
                    ..Default::default()
                };
                let rematch = client.rematch(request).await?.r#match.unwrap_or_default();
                self.view = View::new(&rematch.match_id);
                (self.events, self.updates) = subscribe(&self.login, &self.view);
                Ok(())
            }
            input => {
                let pending =
                    self.pending.take().map_or_else(|| PendingWrite::new(input, &self.view), Ok)?;
                self.pending.insert(pending).clone().send(&client).await
            }
        }
    }

    /// Reads the match, prints the new events, and draws what has changed.
    async fn catch_up(&mut self) -> Result {
        let match_ = get(&self.login.client, &self.view.match_.match_id, None).await?;
        let (read_at, before) = (Instant::now(), self.view.match_.clone());
        if match_.seats != before.seats {
            self.view.names = Names::fetch(&self.login.client, [&match_]).await;
        }
        let is_new = before.version == 0;
        while self.view.seen < match_.version - i32::from(is_new) {
            let event = self.events.receive().await?;
            match event {
                Some(past) if is_new => self.view.apply(&past),
                event => self.print_event(event)?,
            }
        }
        let last =
            if self.view.seen < match_.version { self.events.receive().await? } else { None };
        self.view.update(match_, &self.login.player, read_at);
        if is_new {
            // The heading needs the creation, which may be this event.
            last.iter().filter(|last| last.version == 1).for_each(|first| self.view.apply(first));
            self.screen.say(&self.view.heading())?;
        }
        last.map_or(Ok(()), |last| self.print_event(Some(last)))?;
        let match_ = &self.view.match_;
        if match_.version == before.version {
            return Ok(());
        }
        if match_.status() != MatchStatus::Open {
            let has_changed = match_.position != before.position || match_.seats != before.seats;
            return self.draw(has_changed).await;
        }
        self.screen.say(&self.view.state().append(self.login.invitations(match_)))
    }

    async fn draw(&mut self, with_board: bool) -> Result {
        if with_board {
            self.screen
                .say(&Text::new().end_line().append(summary::match_board(&self.view.match_)))?;
        }
        self.screen.still_clocks(self.view.clocks())?;
        self.screen.say(&self.view.state())?;
        // The game goes on without a hint.
        self.screen.say(&requests::hint(&self.login.client, &self.view).await.unwrap_or_default())
    }

    fn print_event(&mut self, event: Option<Event>) -> Result {
        let early = || Failure::new("UNEXPECTED_ANSWER", "the match's events ended before it did");
        let event = event.ok_or_else(early)?;
        self.view.apply(&event);
        // The heading and the state already show these events.
        if !matches!(
            event.kind,
            Some(Kind::MatchCreated(_) | Kind::OfferMade(_) | Kind::MatchEnded(_))
        ) {
            let describe = |how| events::describe(&event, self.view.seats(), &self.view.names, how);
            let words = describe(self.notation).or_else(|_| describe(&NotationArgs::CANONICAL))?;
            self.screen.say(&Text::new().line(words))?;
        }
        self.screen.output.result(&json::event(&event), &Text::new())
    }

    fn announce_rematch(&mut self, updates: Option<api::WatchPlayerResponse>) -> Result {
        let Some(updates) = updates else {
            self.updates = None;
            return Ok(());
        };
        let mut kinds = updates.events.into_iter().filter_map(|own| own.event?.kind);
        let id = &self.view.match_.match_id;
        if kinds
            .any(|kind| matches!(kind, Kind::MatchCreated(created) if created.rematch_of == *id))
        {
            self.screen
                .say(&Text::new().line("A rematch is proposed. Type rematch to play it."))?;
        }
        Ok(())
    }

    /// Waits until the server answers again, or the player quits.
    async fn wait_for_server(&mut self, failure: Failure) -> Result {
        self.warn("waiting for the server: ", &failure.message)?;
        let began = Instant::now();
        while began.elapsed() < MAX_OUTAGE {
            tokio::select! {
                input = self.inputs.recv(), if self.input.is_none() => self.accept_input(input),
                () = sleep(TICK * 2) => {}
            }
            if self.input == Some(Input::Quit) {
                return Ok(());
            }
            if self.login.reconnect().await.is_err() {
                continue;
            }
            (self.events, self.updates) = subscribe(&self.login, &self.view);
            match self.catch_up().await {
                Err(failure) if failure.is_transient => {}
                Err(failure) => return Err(failure),
                Ok(()) => return self.screen.say(&Text::new().line("The server is back.")),
            }
        }
        Err(Failure::new(&failure.reason, failure.message))
    }

    fn warn(&mut self, label: &str, words: &str) -> Result {
        self.screen.say(&Text::new().styled(WARNING, label).line(words))
    }
}

fn subscribe(
    login: &Login,
    view: &View,
) -> (Subscription<Event>, Option<Subscription<api::WatchPlayerResponse>>) {
    let (match_id, after_version) = (view.match_.match_id.clone(), view.seen);
    let request = api::WatchMatchRequest { match_id, after_version, ..Default::default() };
    (login.client.watch_match(request), Some(login.client.watch_player(Default::default())))
}
