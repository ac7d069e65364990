//! The terms of a new match, as the command line gives them.

use std::collections::BTreeMap;
use std::time::Duration;

use teban_client::Client;
use teban_game::Setup;
use teban_proto::game::v1::Game;
use teban_proto::gateway::v1::{CreateMatchRequest, ForkMatchRequest, Match};
use teban_proto::log::v1::{Takeover, TimeControl, Visibility};

use crate::duration;
use crate::failure::{Failure, Result};
use crate::seating::SeatingArgs;

#[derive(clap::Args, Default, PartialEq)]
pub struct TermsArgs {
    /// Hide the match from all but its players; others need its invitation code to join
    #[arg(long)]
    private: bool,

    /// Let the players agree to a draw
    #[arg(long)]
    allow_draws: bool,

    /// Keep the result out of the players' ratings
    #[arg(long)]
    unrated: bool,

    /// As a host, rate the match even if it is against bots, and so refuse its player any help
    #[arg(long, conflicts_with = "unrated")]
    rated: bool,

    /// Let the players use analysis, forks and bots while they play; the match is then unrated
    #[arg(long)]
    allow_assistance: bool,

    /// Refuse every request to take a move back
    #[arg(long)]
    no_takebacks: bool,

    /// As a host, let the players abort or leave the match before the first move
    #[arg(long)]
    allow_abort: bool,

    /// File the match under a label, such as season=3; may be repeated
    #[arg(long = "label", value_name = "KEY=VALUE", value_parser = label)]
    labels: Vec<(String, String)>,

    /// How long the match waits for its players [default: 1d]
    #[arg(long, value_name = "TIME", value_parser = duration::parse)]
    expire_after: Option<Duration>,

    /// Have a bot take over a seat that has not moved for this long, such as 5m
    #[arg(long, value_name = "TIME", value_parser = duration::parse)]
    takeover: Option<Duration>,

    /// The level of the bot that takes over [default: the game's middle level]
    #[arg(long, value_name = "LEVEL", requires = "takeover")]
    takeover_level: Option<i32>,

    #[command(flatten)]
    pub seating: SeatingArgs,

    #[command(flatten)]
    clock: ClockArgs,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Clocks")]
#[command(group = clap::ArgGroup::new("timed").multiple(true))]
pub struct ClockArgs {
    /// Each seat's main time and an optional increment per move, such as 10m or 10m+5s
    #[arg(long, value_name = "TIME[+TIME]", value_parser = main_and_increment, group = "timed")]
    clock: Option<(Duration, Duration)>,

    /// The time for each move once the main time is spent, such as 30s
    #[arg(long, value_name = "TIME", value_parser = duration::parse, group = "timed")]
    byoyomi: Option<Duration>,

    /// The number of byoyomi periods [default: 1]
    #[arg(long, requires = "byoyomi", value_parser = clap::value_parser!(i32).range(1..))]
    periods: Option<i32>,

    /// The number of days allowed for each move
    #[arg(long, group = "timed", conflicts_with_all = ["clock", "byoyomi"])]
    #[arg(value_parser = clap::value_parser!(i32).range(1..))]
    days: Option<i32>,

    /// The allowance for network lag: this much of each turn is not charged [default: 200ms]
    #[arg(long, value_name = "TIME", value_parser = duration::parse, requires = "timed")]
    lag: Option<Duration>,
}

impl TermsArgs {
    pub async fn create_request(
        &self,
        client: &Client,
        caller: &str,
        game: &str,
        setup: Setup,
    ) -> Result<CreateMatchRequest> {
        let listed = find_game(client, game).await?;
        let seats = match count_seats(&listed, &setup.variant) {
            Some(count) => self.seating.seats(count, caller)?,
            // Let the gateway refuse the unknown game with its own error.
            None => vec![Default::default()],
        };
        Ok(CreateMatchRequest {
            request_id: String::new(),
            game: game.to_owned(),
            variant: setup.variant,
            options: Some(setup.options.into()),
            start_position: setup.start_position,
            seats,
            time_control: self.clock.time_control(),
            visibility: self.visibility().into(),
            allow_draws: self.allow_draws,
            expire_after: duration::proto(self.expire_after),
            takeover: self.takeover(&listed),
            rated: (self.rated || self.unrated).then_some(self.rated),
            allow_assistance: self.allow_assistance,
            allow_takebacks: self.no_takebacks.then_some(false),
            allow_abort: self.allow_abort,
            labels: labels(&self.labels)?,
        })
    }

    pub async fn fork(
        &self,
        client: &Client,
        caller: &str,
        of: &Match,
    ) -> Result<ForkMatchRequest> {
        if self.rated {
            return Err(Failure::new(
                Failure::WRONG_USAGE,
                "a fork is never rated; leave out --rated",
            ));
        }
        let takeover = match self.takeover {
            Some(_) => self.takeover(&find_game(client, &of.game).await?),
            None => None,
        };
        Ok(ForkMatchRequest {
            seats: self.seating.seats(of.seats.len(), caller)?,
            time_control: self.clock.time_control(),
            visibility: self.visibility().into(),
            allow_draws: self.allow_draws,
            expire_after: duration::proto(self.expire_after),
            takeover,
            allow_assistance: self.allow_assistance,
            allow_takebacks: self.no_takebacks.then_some(false),
            allow_abort: self.allow_abort,
            labels: labels(&self.labels)?,
            ..Default::default()
        })
    }

    fn takeover(&self, game: &Game) -> Option<Takeover> {
        let levels = game.abilities.unwrap_or_default().bot_levels;
        let bot_level = self.takeover_level.unwrap_or(levels / 2 + 1);
        self.takeover.map(|after| Takeover { after: duration::proto(Some(after)), bot_level })
    }

    fn visibility(&self) -> Visibility {
        if self.private { Visibility::Private } else { Visibility::Unspecified }
    }
}

impl ClockArgs {
    pub fn time_control(&self) -> Option<TimeControl> {
        let is_timed = self.clock.is_some() || self.byoyomi.is_some() || self.days.is_some();
        let (main, increment) = self.clock.unzip();
        is_timed.then(|| TimeControl {
            main: duration::proto(main),
            increment: duration::proto(increment),
            byoyomi: duration::proto(self.byoyomi),
            periods: self.periods.unwrap_or(0),
            days_per_move: self.days.unwrap_or(0),
            lag_allowance: duration::proto(self.lag),
        })
    }
}

pub fn label(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("a label is KEY=VALUE, such as season=3")?;
    Ok((key.to_owned(), value.to_owned()))
}

pub fn labels(given: &[(String, String)]) -> Result<BTreeMap<String, String>> {
    let labels = BTreeMap::from_iter(given.iter().cloned());
    match given.iter().find(|(key, value)| labels[key] != *value) {
        Some((key, _)) => Err(Failure::new("INVALID_LABEL", format!("{key} is given two values"))),
        None => Ok(labels),
    }
}

fn main_and_increment(text: &str) -> std::result::Result<(Duration, Duration), &'static str> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok((duration::parse(main)?, duration::parse(increment)?))
}

/// The game as the server lists it, or an empty one.
async fn find_game(client: &Client, id: &str) -> Result<Game> {
    let mut games = client.list_games().await?.games.into_iter();
    Ok(games.find(|listed| listed.id.eq_ignore_ascii_case(id.trim())).unwrap_or_default())
}

/// Only the rules know every name of a variant, so one that is not listed counts as the default.
fn count_seats(game: &Game, variant: &str) -> Option<usize> {
    let named = game.variants.iter().find(|listed| listed.id.eq_ignore_ascii_case(variant.trim()));
    named.or(game.variants.first()).map(|variant| variant.seats.len())
}
