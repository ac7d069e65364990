//! `teban match fork` and `teban match rematch`.

use teban_proto::gateway::v1::{ForkMatchRequest, RematchRequest};

use super::show;
use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::terms::TermsArgs;

#[derive(clap::Args)]
pub struct ForkArgs {
    /// The match's id
    #[arg(value_name = "MATCH")]
    match_id: String,

    /// The version to continue from [default: the newest]
    #[arg(long)]
    version: Option<i32>,

    /// An id that makes the command safe to repeat: a repeat returns the same match
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,

    #[command(flatten)]
    terms: TermsArgs,

    #[command(flatten)]
    connection: ConnectionArgs,
}

#[derive(clap::Args)]
pub struct RematchArgs {
    /// The finished match's id
    #[arg(value_name = "MATCH")]
    match_id: String,

    /// An id that makes the command safe to repeat: a repeat returns the same rematch
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn fork(args: ForkArgs, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let parent = show::get(&client, &args.match_id, args.version).await?;
    let request = ForkMatchRequest {
        request_id: args.request_id.unwrap_or_default(),
        match_id: args.match_id,
        version: args.version,
        ..args.terms.fork(&client, &args.connection.caller()?, &parent).await?
    };
    let fork = client.fork_match(request).await?.r#match.unwrap_or_default();
    show::print(&client, fork, output).await
}

pub async fn rematch(args: RematchArgs, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let request_id = args.request_id.unwrap_or_default();
    let rematch = client.rematch(RematchRequest { match_id: args.match_id, request_id }).await?;
    show::print(&client, rematch.r#match.unwrap_or_default(), output).await
}
