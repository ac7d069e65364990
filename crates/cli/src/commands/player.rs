//! `teban player`, `teban name` and `teban guest`.

use serde_json::json;
use teban_proto::gateway::v1 as api;

use super::{bans, erase, player_data, ratings};
use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::render::text::Text;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show a player's rating and rank at each game
    Ratings(ratings::PlayerArgs),
    /// Refuse a player's tokens and end their streams, as a host
    Ban(bans::Args),
    /// Lift a ban, as a host
    Unban(bans::Args),
    /// List the banned players, as a host
    Bans(ConnectionArgs),
    /// Replace a player's id with a pseudonym everywhere, and print a receipt, as a host
    Erase(erase::Args),
    /// Print all that is stored about a player as JSON Lines, as a host
    Export(player_data::Args),
}

impl Command {
    pub async fn run(self, output: &Output) -> Result {
        match self {
            Self::Ratings(args) => ratings::of_player(args, output).await,
            Self::Ban(args) => bans::set(args, true, output).await,
            Self::Unban(args) => bans::set(args, false, output).await,
            Self::Erase(args) => erase::run(args, output).await,
            Self::Export(args) => player_data::run(args, output).await,
            Self::Bans(connection) => bans::list(&connection, output).await,
        }
    }
}

#[derive(clap::Args)]
pub struct NameArgs {
    /// The new display name; an empty one erases it [default: show the current name]
    name: Option<String>,

    /// The player whose name to set or show; only a host may set another's [default: the caller]
    #[arg(long)]
    player: Option<String>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

#[derive(clap::Args)]
pub struct GuestArgs {
    /// Renew the guest token given with --token
    #[arg(long, requires = "token")]
    renew: bool,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn name(args: NameArgs, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let player = if let Some(display_name) = args.name {
        let player_id = args.player.unwrap_or_default();
        client
            .set_display_name(api::SetDisplayNameRequest { display_name, player_id })
            .await?
            .player
    } else {
        let player_ids = args.player.into_iter().collect();
        client.get_players(api::GetPlayersRequest { player_ids }).await?.players.pop()
    };
    let api::Player { player_id, display_name } = player.unwrap_or_default();
    let text = match &*display_name {
        "" => format!("{player_id} has no display name"),
        name => format!("{player_id} is shown as {name}"),
    };
    let json = json!({"player_id": player_id, "display_name": display_name});
    output.result(&json, &Text::new().line(text))
}

pub async fn guest(args: GuestArgs, output: &Output) -> Result {
    let guest = if args.renew {
        args.connection.connect().await?.renew_guest(api::RenewGuestRequest {}).await?.guest
    } else {
        args.connection.anonymous().await?.create_guest(api::CreateGuestRequest {}).await?.guest
    };
    let api::Guest { player_id, token, expire_time } = guest.unwrap_or_default();
    let expire_time = expire_time.unwrap_or_default().to_string();
    output.note(&Text::new().line(format!("This token is {player_id}'s until {expire_time}.")));
    let json = json!({"player_id": player_id, "token": token, "expire_time": expire_time});
    output.result(&json, &Text::new().line(&token))
}
