//! `teban bot`: an outside engine in a match on a server.

use serde_json::json;
use teban_proto::gateway::v1::{JoinMatchRequest, Match};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus};

use super::Venue;
use super::matches::show::get;
use crate::connection::ConnectionArgs;
use crate::engines::{PaceArgs, Player, Sitting, words_of};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::position::key_and_value;
use crate::render::json;
use crate::render::seats::Seats;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The match's id
    #[arg(value_name = "MATCH")]
    match_id: String,

    /// The engine's command: in one pair of quotes, or word by word after `--`
    #[arg(required = true)]
    engine: Vec<String>,

    /// The seat, from 0 [default: the caller's, or else the first that is open]
    #[arg(long)]
    seat: Option<i32>,

    /// The invitation code of a private match
    #[arg(long, allow_hyphen_values = true)]
    code: Option<String>,

    /// Play as a guest of the server
    #[arg(long, conflicts_with = "as_player")]
    guest: bool,

    /// A USI option, or a GTP command and its arguments; may be repeated
    #[arg(long = "engine-option", value_name = "NAME=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,

    #[command(flatten)]
    pace: PaceArgs,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let stop = teban_runtime::stop_signal()?;
    tokio::select! {
        played = play(&args, output) => played,
        () = stop => Err(Failure::new("INTERRUPTED", "the seat is kept; the same command goes on")),
    }
}

async fn play(args: &Args, output: &Output) -> Result {
    let mut venue = Venue::enter(&args.connection, args.guest).await?;
    let (held, mut player) = sit_down(args, &venue).await?;
    let seats = Seats::of(&held.game, &held.variant);
    let name = if player.name.is_empty() { "The engine" } else { &player.name };
    output.note(&Text::new().line(format!("{name} plays {}.", seats.names(&player.seats))));
    let tell = |event: &Event| {
        if let Some(Kind::ActionAccepted(accepted)) = &event.kind
            && let Some(action) = accepted.action.as_ref().filter(|_| event.version > held.version)
        {
            output.note(&Text::new().line(format!(
                "{}: {}",
                seats.names(&[accepted.seat]),
                action.text
            )));
        }
    };
    let ended = Sitting::play(&mut venue, &held.match_id, &mut [&mut player], &tell).await?;
    player.quit().await;
    let outcome = ended.held.outcome.unwrap_or_default();
    let text = Text::new().line(seats.outcome(&outcome));
    let outcome = json::outcome(Some(outcome));
    let result = json!({"match_id": held.match_id, "seats": player.seats, "outcome": outcome});
    match &player.fault {
        Some(fault) => Err(player.failure(fault).at("the seat is forfeited").with(result)),
        None => output.result(&result, &text),
    }
}

/// The engine is ready before it joins, since joining may start its clock.
async fn sit_down(args: &Args, venue: &Venue<'_>) -> Result<(Match, Player)> {
    let words = match &args.engine[..] {
        [command] => words_of(command)?,
        words => words.to_vec(),
    };
    let read = async || get(&venue.client, &args.match_id, None).await;
    let join = async || {
        let (match_id, invitation_code) =
            (args.match_id.clone(), args.code.clone().unwrap_or_default());
        let request =
            JoinMatchRequest { match_id, invitation_code, seat: args.seat, ..Default::default() };
        venue.client.join_match(request).await?;
        read().await
    };
    let own_seats = |held: &Match| -> Vec<i32> {
        let seats =
            (0..).zip(&held.seats).filter(|(seat, _)| args.seat.is_none_or(|it| it == *seat));
        let own = seats.filter(|(_, it)| it.player_id == venue.player && !it.invited);
        own.map(|(seat, _)| seat).collect()
    };
    let mut held = match read().await {
        // A private match is hidden until it is joined.
        Err(failure) if failure.reason == "MATCH_NOT_FOUND" && args.code.is_some() => {
            join().await?
        }
        held => held?,
    };
    let mut player = args.pace.player(&held.game, words, &args.options)?;
    player.prepare(&held.variant).await?;
    if let Some(fault) = &player.fault {
        return Err(player.failure(fault));
    }
    if own_seats(&held).is_empty() && held.status() == MatchStatus::Open {
        held = join().await?;
    }
    player.seats = own_seats(&held);
    if player.seats.is_empty() {
        let seat = args.seat.map_or("a seat".to_owned(), |seat| format!("seat {seat}"));
        let message = format!("{} does not hold {seat}, and the match is not open", venue.player);
        return Err(Failure::new("NO_SEAT", message));
    }
    Ok((held, player))
}
