use teban_client::Client;
use teban_proto::gateway::v1::{CheckActionRequest, SubmitActionRequest};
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

    /// An id that makes the command safe to repeat: a repeat gets the first answer
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,

    /// Judge the action without storing it
    #[arg(long, conflicts_with_all = ["expected_version", "request_id"])]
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
    let action = wire_action(&args.action)?;
    let expected_version = match (args.expected_version, &args.request_id) {
        // Pin the version, so that a retry is not judged in a later position. With a user's own
        // request id it stays unset, because a later command must send the same request.
        (None, None) => Some(get(client, &args.match_id, None).await?.version),
        (given, _) => given,
    };
    let request = SubmitActionRequest {
        match_id: args.match_id.clone(),
        request_id: args.request_id.unwrap_or_default(),
        action: Some(action),
        expected_version,
        seat: args.seat,
    };
    let stored = client.submit_action(request).await?;
    print_stored(client, stored.version, stored.events, output).await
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
