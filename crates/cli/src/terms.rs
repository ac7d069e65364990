//! The terms of a new match, as the command line gives them.

use std::time::Duration;

use teban_client::Client;
use teban_game::Setup;
use teban_proto::gateway::v1::{CreateMatchRequest, ForkMatchRequest};
use teban_proto::log::v1::{Takeover, TimeControl, Visibility};

use crate::failure::Result;
use crate::seating::SeatingArgs;
use crate::span;

#[derive(clap::Args, Default, PartialEq)]
pub struct TermsArgs {
    /// Hide the match from all but its players; others need its invitation code to join
    #[arg(long)]
    private: bool,

    /// Let the players agree to a draw
    #[arg(long)]
    allow_draws: bool,

    /// How long the match waits for its players [default: 1d]
    #[arg(long, value_name = "TIME", value_parser = span::parse)]
    expire_after: Option<Duration>,

    /// Have a bot take over a seat that has not moved for this long
    #[arg(long, value_name = "TIME", value_parser = span::parse)]
    takeover: Option<Duration>,

    /// That bot's level [default: 3]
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
    /// Each seat's main time, and what a move adds to it: such as 10m, or 10m+5s
    #[arg(long, value_name = "TIME[+TIME]", value_parser = main_and_increment, group = "timed")]
    clock: Option<(Duration, Duration)>,

    /// The time for each move once the main time is spent, such as 30s
    #[arg(long, value_name = "TIME", value_parser = span::parse, group = "timed")]
    byoyomi: Option<Duration>,

    /// The periods of byoyomi [default: 1]
    #[arg(long, requires = "byoyomi", value_parser = clap::value_parser!(i32).range(1..))]
    periods: Option<i32>,

    /// The days for each move
    #[arg(long, group = "timed", conflicts_with_all = ["clock", "byoyomi"])]
    #[arg(value_parser = clap::value_parser!(i32).range(1..))]
    days: Option<i32>,

    /// The start of each turn that is not charged [default: 200ms]
    #[arg(long, value_name = "TIME", value_parser = span::parse, requires = "timed")]
    lag: Option<Duration>,
}

impl TermsArgs {
    pub async fn creation(
        &self,
        client: &Client,
        caller: &str,
        game: &str,
        setup: Setup,
    ) -> Result<CreateMatchRequest> {
        let seats = match count_seats(client, game, &setup.variant).await? {
            Some(count) => self.seating.seats(count, caller)?,
            // The gateway refuses an unknown game for what it is.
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
            expire_after: span::field(self.expire_after),
            takeover: self.takeover(),
        })
    }

    pub fn fork(&self, seats: usize, caller: &str) -> Result<ForkMatchRequest> {
        Ok(ForkMatchRequest {
            seats: self.seating.seats(seats, caller)?,
            time_control: self.clock.time_control(),
            visibility: self.visibility().into(),
            allow_draws: self.allow_draws,
            expire_after: span::field(self.expire_after),
            takeover: self.takeover(),
            ..Default::default()
        })
    }

    fn takeover(&self) -> Option<Takeover> {
        let bot_level = self.takeover_level.unwrap_or(3);
        self.takeover.map(|after| Takeover { after: span::field(Some(after)), bot_level })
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
            main: span::field(main),
            increment: span::field(increment),
            byoyomi: span::field(self.byoyomi),
            periods: self.periods.unwrap_or(0),
            days_per_move: self.days.unwrap_or(0),
            lag_allowance: span::field(self.lag),
        })
    }
}

fn main_and_increment(text: &str) -> std::result::Result<(Duration, Duration), &'static str> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok((span::parse(main)?, span::parse(increment)?))
}

/// Only the rules know every name of a variant, so one that is not listed counts as the default.
async fn count_seats(client: &Client, game: &str, variant: &str) -> Result<Option<usize>> {
    let is = |id: &str, asked: &str| id.eq_ignore_ascii_case(asked.trim());
    let games = client.list_games().await?.games;
    let variants = games.iter().find(|it| is(&it.id, game)).map_or(&[][..], |it| &it.variants);
    let named = variants.iter().find(|it| is(&it.id, variant));
    Ok(named.or(variants.first()).map(|variant| variant.seats.len()))
}
