use serde_json::json;
use teban_gateway::Scope;

use crate::connection::{DAY, mint_token};
use crate::data_dir::DataDirArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The player's id
    player: String,

    /// A scope to grant: `feed` can read the whole log, and `host` can also act for any seat.
    /// Only `secrets` shows hidden hands. May be repeated
    #[arg(long = "scope", value_name = "SCOPE", value_delimiter = ',')]
    scopes: Vec<Scope>,

    /// How many days the token is valid
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=3650))]
    days: u32,

    #[command(flatten)]
    data_dir: DataDirArgs,
}

pub fn run(args: &Args, output: &Output) -> Result {
    let token = mint_token(&args.data_dir.locate()?, &args.player, &args.scopes, DAY * args.days)?;
    output.result(&json!({"token": token}), &Text::new().line(&token))
}
