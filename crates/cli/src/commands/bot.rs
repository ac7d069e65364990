//! `teban bot`: an outside engine in a match on a server.

use serde_json::json;
use teban_engines::Limits;
use teban_proto::gateway::v1::{JoinMatchRequest, Match};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus};

use super::Login;
use super::matches::show::get;
use super::play::own_seats;
use crate::connection::ConnectionArgs;
use crate::engines::{EngineArgs, MatchRunner, Player, require_known_rules, split_command};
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

    /// The engine's command line: in quotes, or as separate arguments after `--`
    #[arg(required = true)]
    engine: Vec<String>,

    /// The seat to play, from 0 [default: the caller's, or else the first open seat]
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
    engines: EngineArgs,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let stop = teban_runtime::stop_signal()?;
    tokio::select! {
        played = play(&args, output) => played,
        () = stop => Err(Failure::new("INTERRUPTED", "the seat is kept; run the same command to continue")),
    }
}

async fn play(args: &Args, output: &Output) -> Result {
    let mut login = Login::connect(&args.connection, args.guest).await?;
    let (match_, mut player) = take_seat(args, &login).await?;
    let seats = Seats::of(&match_.game, &match_.variant);
    let name = if player.name.is_empty() { "The engine" } else { &player.name };
    output.note(&Text::new().line(format!("{name} plays {}.", seats.names(&player.seats))));
    let on_event = |event: &Event| {
        if let Some(Kind::ActionAccepted(accepted)) = &event.kind
            && let Some(action) =
                accepted.action.as_ref().filter(|_| event.version > match_.version)
        {
            output.note(&Text::new().line(format!(
                "{}: {}",
                seats.names(&[accepted.seat]),
                action.text
            )));
        }
    };
    let ended =
        MatchRunner::play(&mut login, &match_.match_id, &mut [&mut player], &on_event).await?;
    player.quit().await;
    let outcome = ended.match_.outcome.unwrap_or_default();
    let text = Text::new().line(seats.outcome(&outcome));
    let outcome = json::outcome(Some(outcome));
    let result = json!({"match_id": match_.match_id, "seats": player.seats, "outcome": outcome});
    match &player.fault {
        Some(fault) => Err(player.failure(fault).at("the seat is forfeited").with(result)),
        None => output.result(&result, &text),
    }
}

/// The engine is ready before it joins, since joining may start its clock.
async fn take_seat(args: &Args, login: &Login<'_>) -> Result<(Match, Player)> {
    let argv = match &args.engine[..] {
        [command] => split_command(command)?,
        argv => argv.to_vec(),
    };
    let read = async || get(&login.client, &args.match_id, None).await;
    let join = async || {
        let (match_id, invitation_code) =
            (args.match_id.clone(), args.code.clone().unwrap_or_default());
        let request =
            JoinMatchRequest { match_id, invitation_code, seat: args.seat, ..Default::default() };
        login.client.join_match(request).await?;
        read().await
    };
    let held_seats = |match_: &Match| {
        let mut seats = own_seats(match_, &login.player);
        seats.retain(|&seat| args.seat.is_none_or(|asked| asked == seat));
        seats
    };
    let mut match_ = match read().await {
        // A private match is hidden until it is joined.
        Err(failure) if failure.reason == "MATCH_NOT_FOUND" && args.code.is_some() => {
            join().await?
        }
        match_ => match_?,
    };
    let mut player = args.engines.player(&match_.game, argv, &args.options, Limits::default())?;
    require_known_rules(&match_.game, &match_.options.clone().unwrap_or_default().to_json())?;
    player.prepare(&match_.variant).await?;
    if held_seats(&match_).is_empty() && match_.status() == MatchStatus::Open {
        match_ = join().await?;
    }
    player.seats = held_seats(&match_);
    if player.seats.is_empty() {
        let seat = args.seat.map_or("a seat".to_owned(), |seat| format!("seat {seat}"));
        let message = format!("{} does not hold {seat}, and the match is not open", login.player);
        return Err(Failure::new("NO_SEAT", message));
    }
    Ok((match_, player))
}
