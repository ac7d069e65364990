use teban_proto::gateway::v1::FindMatchRequest;

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::render::text::Text;
use crate::terms::ClockArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The game's id
    game: String,

    /// The variant's id [default: the game's first]
    #[arg(long)]
    variant: Option<String>,

    /// Look only for others who want an unrated match
    #[arg(long)]
    unrated: bool,

    /// An id that makes the command safe to repeat: a repeat returns the same match
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,

    #[command(flatten)]
    clock: ClockArgs,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let request = FindMatchRequest {
        request_id: args.request_id.unwrap_or_default(),
        game: args.game,
        variant: args.variant.unwrap_or_default(),
        time_control: args.clock.time_control(),
        rated: args.unrated.then_some(false),
    };
    output.note(&Text::new().line("Looking for opponents. Press Ctrl-C to stop."));
    super::show::print(&client, client.find_match(request).await?, output).await
}
