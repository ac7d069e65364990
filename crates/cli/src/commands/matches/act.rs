use teban_client::Client;
use teban_proto::gateway::v1::{
    CheckActionRequest, Match, SubmitActionRequest, SubmitActionResponse,
};
use teban_proto::json;

use super::show::{get, print_stored};
use crate::connection::ConnectionArgs;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::position::wire_action;
use crate::render::text::{GOOD, Text};

#[derive(clap::Args)]
pub struct Args {
    /// The match's id
    #[arg(value_name = "MATCH")]
    match_id: String,

    /// The action, as text or as a JSON object
    #[arg(allow_hyphen_values = true)]
    action: String,

    /// The seat to act for, from 0 [default: the seat to move]
    #[arg(long)]
    seat: Option<i32>,

    /// Refuse the action unless the match is at this version
    #[arg(long, value_name = "VERSION")]
    expected_version: Option<i32>,

    /// Refuse the action unless the turn that the seat had at this version still goes on
    #[arg(long, value_name = "VERSION")]
    turn_version: Option<i32>,

    /// Text of your own that goes into the match's later draws [default: random, or none with --request-id]
    #[arg(long, value_name = "TEXT")]
    entropy: Option<String>,

    /// An id that makes the command safe to repeat: a repeat gets the first answer
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,

    /// Judge the action without storing it
    #[arg(long, conflicts_with_all = ["expected_version", "turn_version", "entropy", "request_id"])]
    check: bool,

    /// Judge as if it were the seat's turn
    #[arg(long, requires = "check")]
    ignore_turn: bool,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    if args.check {
        check(&client, args, output).await
    } else {
        submit(&client, args, output).await
    }
}

async fn submit(client: &Client, args: Args, output: &Output) -> Result {
    let mut request = SubmitActionRequest {
        match_id: args.match_id.clone(),
        request_id: args.request_id.unwrap_or_default(),
        action: Some(wire_action(&args.action)?),
        expected_version: args.expected_version,
        seat: args.seat,
        turn_version: args.turn_version,
        entropy: args.entropy.unwrap_or_default(),
    };
    // With a user's own request id nothing is added, because a later command must send the same request.
    if request.request_id.is_empty() {
        pin(&mut request, &get(client, &args.match_id, None).await?);
    }
    let stored = send(client, request).await?;
    print_stored(client, stored.version, stored.events, output).await
}

/// Ties an action to the position that its player saw, so that a retry is not judged in a later one,
/// and gives it entropy if the match has draws.
pub fn pin(request: &mut SubmitActionRequest, seen: &Match) {
    match seen.seats_to_move.len() {
        _ if request.expected_version.or(request.turn_version).is_some() => {}
        ..=1 => request.expected_version = Some(seen.version),
        _ => request.turn_version = Some(seen.version),
    }
    if !seen.traits.is_some_and(|traits| traits.chance) {
        request.entropy.clear();
    } else if request.entropy.is_empty() {
        request.entropy = uuid::Uuid::new_v4().simple().to_string();
    }
}

/// A server that published other entropy than it was sent could choose the next draws.
pub async fn send(client: &Client, request: SubmitActionRequest) -> Result<SubmitActionResponse> {
    let entropy = request.entropy.clone();
    let stored = client.submit_action(request).await?;
    if stored.events.first().is_some_and(|action| action.format > 1 && action.entropy != entropy) {
        let message = "the action is stored, but not with the entropy that was sent";
        return Err(Failure::new("UNEXPECTED_ANSWER", message));
    }
    Ok(stored)
}

async fn check(client: &Client, args: Args, output: &Output) -> Result {
    let Args { match_id, action, seat, ignore_turn, .. } = args;
    let request =
        CheckActionRequest { match_id, action: Some(wire_action(&action)?), seat, ignore_turn };
    let judged = client.check_action(request).await?;
    let fields = json::message("teban.gateway.v1.CheckActionResponse", &judged);
    if let Some(violation) = judged.violation {
        return Err(Failure::new(&violation.reason, violation.message).with(fields));
    }
    let action = judged.action.unwrap_or_default().text;
    output.result(&fields, &Text::new().styled(GOOD, "legal: ").line(action))
}
