//! The loop of a game: events come in, words go out, and a server that is away is waited for.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use teban_client::Subscription;
use teban_proto::gateway::v1 as api;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus};
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::input::{self, HELP, Word};
use super::orders::{self, Order};
use super::screen::Screen;
use super::venue::Venue;
use super::view::View;
use crate::commands::matches::show::get;
use crate::failure::{Failure, Result};
use crate::notation::NotationArgs;
use crate::output::Output;
use crate::render::names::Names;
use crate::render::text::{Text, WARNING};
use crate::render::{events, json, summary};

const TICK: Duration = Duration::from_millis(200);
const LONGEST_OUTAGE: Duration = Duration::from_secs(600);

pub struct Session<'a> {
    venue: Venue<'a>,
    notation: &'a NotationArgs,
    screen: Screen<'a>,
    view: View,
    events: Subscription<Event>,
    /// Read once the match is over, for word of a rematch.
    news: Option<Subscription<api::WatchPlayerResponse>>,
    words: mpsc::Receiver<Word>,
    /// Typed, and not yet dealt with.
    word: Option<Word>,
    /// Sent, and not yet answered.
    order: Option<Order>,
}

impl<'a> Session<'a> {
    pub fn new(venue: Venue<'a>, id: &str, notation: &'a NotationArgs, output: &'a Output) -> Self {
        let view = View::new(id);
        let (events, news) = subscribe(&venue, &view);
        let (screen, words) = (Screen::new(output), input::words());
        Self { venue, notation, screen, view, events, news, words, word: None, order: None }
    }

    pub async fn run(&mut self) -> Result {
        let mut outcome = self.catch_up().await;
        while self.word != Some(Word::Quit) && !self.screen.output.is_closed() {
            outcome = match outcome {
                Err(failure) if failure.is_transient => self.outlast(failure).await,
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
        let way_back = self.venue.way_back(&self.view.held.match_id);
        self.screen.say(&Text::new().line(format!("The match is kept. Come back with: {way_back}")))
    }

    async fn step(&mut self) -> Result {
        // A script cannot see whose turn it is, so its moves wait for theirs.
        let waits = !io::stdin().is_terminal() && self.view.is_waiting() && self.order.is_none();
        if let Some(word) = self.word.clone().filter(|it| !(waits && matches!(it, Word::Move(_)))) {
            match self.obey(word).await {
                Err(failure) if failure.is_transient => return Err(failure),
                Err(refusal) => self.warn("refused: ", &refusal.to_string())?,
                Ok(()) => {}
            }
            (self.word, self.order) = (None, None);
            return self.catch_up().await;
        }
        self.screen.prompt(self.view.prompt(), self.view.clocks())?;
        let is_over = self.view.is_over();
        tokio::select! {
            biased;
            event = self.events.receive(), if !is_over => {
                self.tell(event?)?;
                self.catch_up().await?;
            }
            word = self.words.recv(), if self.word.is_none() => self.hear(word),
            news = async { self.news.as_mut()?.receive().await.ok()? }, if is_over && self.news.is_some() => {
                self.tell_of_a_rematch(news)?;
            }
            () = sleep(TICK) => {}
        }
        Ok(())
    }

    fn hear(&mut self, word: Option<Word>) {
        if word.is_some() {
            self.screen.line_was_typed();
        }
        self.word = word.or(Some(Word::Quit));
    }

    async fn obey(&mut self, word: Word) -> Result {
        let client = self.venue.client.clone();
        match word {
            Word::Nothing | Word::Quit => Ok(()),
            Word::TooLong => Err(Failure::new("MALFORMED_ACTION", "the line is too long")),
            Word::Help => self.screen.say(&Text::lines_of(HELP)),
            Word::Board => self.draw(true),
            Word::Legal(filters) => {
                self.screen.say(&orders::legal(&client, &self.view, &filters, self.notation).await?)
            }
            Word::Rematch => {
                let request = api::RematchRequest { match_id: self.view.held.match_id.clone() };
                let rematch = client.rematch(request).await?.r#match.unwrap_or_default();
                self.view = View::new(&rematch.match_id);
                (self.events, self.news) = subscribe(&self.venue, &self.view);
                Ok(())
            }
            word => {
                let order = self.order.take().map_or_else(|| Order::new(word, &self.view), Ok)?;
                self.order.insert(order).clone().send(&client).await
            }
        }
    }

    /// Reads the match, tells the events that led there, and draws what has changed.
    async fn catch_up(&mut self) -> Result {
        let held = get(&self.venue.client, &self.view.held.match_id, None).await?;
        let (read_at, before) = (Instant::now(), self.view.held.clone());
        if held.seats != before.seats {
            self.view.names = Names::fetch(&self.venue.client, [&held]).await;
        }
        let is_new = before.version == 0;
        while self.view.seen < held.version - i32::from(is_new) {
            let event = self.events.receive().await?;
            match event {
                Some(past) if is_new => self.view.take_in(&past),
                event => self.tell(event)?,
            }
        }
        let last = if self.view.seen < held.version { self.events.receive().await? } else { None };
        self.view.update(held, &self.venue.player, read_at);
        if is_new {
            self.screen.say(&self.view.heading())?;
        }
        last.map_or(Ok(()), |last| self.tell(Some(last)))?;
        let held = &self.view.held;
        if held.version == before.version {
            return Ok(());
        }
        if held.status() != MatchStatus::Open {
            return self.draw(held.position != before.position || held.seats != before.seats);
        }
        self.screen.say(&self.view.state().append(self.venue.invitations(held)))
    }

    fn draw(&mut self, with_board: bool) -> Result {
        if with_board {
            self.screen
                .say(&Text::new().end_line().append(summary::match_board(&self.view.held)))?;
        }
        self.screen.still_clocks(self.view.clocks())?;
        self.screen.say(&self.view.state())
    }

    fn tell(&mut self, event: Option<Event>) -> Result {
        let early = || Failure::new("UNEXPECTED_ANSWER", "the match's events ended before it did");
        let event = event.ok_or_else(early)?;
        self.view.take_in(&event);
        // The heading and the state say these.
        if !matches!(
            event.kind,
            Some(Kind::MatchCreated(_) | Kind::OfferMade(_) | Kind::MatchEnded(_))
        ) {
            let describe = |how| events::describe(&event, self.view.seats(), &self.view.names, how);
            let words = describe(self.notation).or_else(|_| describe(&NotationArgs::CANONICAL))?;
            self.screen.say(&Text::new().line(words))?;
        }
        self.screen.output.result(&json::event(event), &Text::new())
    }

    fn tell_of_a_rematch(&mut self, news: Option<api::WatchPlayerResponse>) -> Result {
        let Some(news) = news else {
            self.news = None;
            return Ok(());
        };
        let mut kinds = news.events.into_iter().filter_map(|it| it.event?.kind);
        let id = &self.view.held.match_id;
        if kinds.any(|kind| matches!(kind, Kind::MatchCreated(it) if it.rematch_of == *id)) {
            self.screen
                .say(&Text::new().line("A rematch is proposed. Type rematch to play it."))?;
        }
        Ok(())
    }

    /// Waits until the server answers again, or the player quits.
    async fn outlast(&mut self, failure: Failure) -> Result {
        self.warn("waiting for the server: ", &failure.message)?;
        let began = Instant::now();
        while began.elapsed() < LONGEST_OUTAGE {
            tokio::select! {
                word = self.words.recv(), if self.word.is_none() => self.hear(word),
                () = sleep(TICK * 2) => {}
            }
            if self.word == Some(Word::Quit) {
                return Ok(());
            }
            if self.venue.reconnect().await.is_err() {
                continue;
            }
            (self.events, self.news) = subscribe(&self.venue, &self.view);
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
    venue: &Venue,
    view: &View,
) -> (Subscription<Event>, Option<Subscription<api::WatchPlayerResponse>>) {
    let (match_id, after_version) = (view.held.match_id.clone(), view.seen);
    let request = api::WatchMatchRequest { match_id, after_version, ..Default::default() };
    (venue.client.watch_match(request), Some(venue.client.watch_player(Default::default())))
}
