use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::position::SetupArgs;
use crate::terms::TermsArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The game's id
    game: String,

    #[command(flatten)]
    setup: SetupArgs,

    /// An id that makes the command safe to repeat: a repeat returns the same match
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,

    #[command(flatten)]
    terms: TermsArgs,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let caller = args.connection.caller()?;
    let mut request =
        args.terms.create_request(&client, &caller, &args.game, args.setup.setup()).await?;
    request.request_id = args.request_id.unwrap_or_default();
    let created = client.create_match(request).await?.r#match.unwrap_or_default();
    super::show::print(&client, created, output).await
}
