use serde_json::{Value, json};
use teban_proto::gateway::v1::{ListMatchesRequest, Match};
use teban_proto::log::v1::MatchStatus;

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::render::names::Names;
use crate::render::text::Text;
use crate::render::{clocks, json, summary};
use crate::terms;

const MAX_PAGE_SIZE: usize = 500;

#[derive(clap::Args)]
pub struct Args {
    /// Only this game's matches
    #[arg(long)]
    game: Option<String>,

    /// Only this variant's matches
    #[arg(long)]
    variant: Option<String>,

    /// Only matches in which this player holds a seat, or which they imported
    #[arg(long)]
    player: Option<String>,

    /// Only matches that this player created
    #[arg(long, value_name = "PLAYER")]
    creator: Option<String>,

    /// Only matches with this label; may be repeated
    #[arg(long = "label", value_name = "KEY=VALUE", value_parser = terms::label)]
    labels: Vec<(String, String)>,

    /// Only matches in which it is your turn
    #[arg(long)]
    my_turn: bool,

    /// Only matches with this status
    #[arg(long, ignore_case = true)]
    status: Option<Status>,

    /// Only imported matches with a player whose name starts with this, ignoring case and spaces
    #[arg(long)]
    name: Option<String>,

    /// Only imported matches played on this day or later
    #[arg(long, value_name = "YYYY-MM-DD")]
    from: Option<String>,

    /// Only imported matches played on this day or earlier
    #[arg(long, value_name = "YYYY-MM-DD")]
    to: Option<String>,

    /// The maximum number of matches to list
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,

    /// Continue an earlier list with the same filters, from its next_page_token
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    page_token: Option<String>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Status {
    Open,
    Active,
    Paused,
    Finished,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let status = match args.status {
        None => MatchStatus::Unspecified,
        Some(Status::Open) => MatchStatus::Open,
        Some(Status::Paused) => MatchStatus::Paused,
        Some(Status::Active) => MatchStatus::Active,
        Some(Status::Finished) => MatchStatus::Finished,
    };
    let mut request = ListMatchesRequest {
        game: args.game.unwrap_or_default(),
        player_id: args.player.unwrap_or_default(),
        status: status.into(),
        player_name: args.name.unwrap_or_default(),
        from_date: args.from.unwrap_or_default(),
        to_date: args.to.unwrap_or_default(),
        variant: args.variant.unwrap_or_default(),
        creator: args.creator.unwrap_or_default(),
        labels: terms::labels(&args.labels)?,
        my_turn: args.my_turn,
        page_size: 0,
        page_token: args.page_token.unwrap_or_default(),
    };
    let (limit, mut matches) = (args.limit as usize, Vec::new());
    while matches.len() < limit {
        request.page_size = (limit - matches.len()).min(MAX_PAGE_SIZE) as i32;
        let page = client.list_matches(request.clone()).await?;
        matches.extend(page.matches);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            break;
        }
    }

    let names = Names::fetch(&client, &matches).await;
    let rows: Vec<_> = matches.iter().map(|match_| row(match_, &names)).collect();
    let text = Text::table(["match", "game", "date", "result", "players"], &rows);
    let matches: Value =
        matches.into_iter().map(|match_| json::whole_match(match_, &names)).collect();
    output.result(&json!({"matches": matches, "next_page_token": request.page_token}), &text)?;
    if !request.page_token.is_empty() && !output.is_json() {
        output.note(&Text::new().line("There are more; raise --limit to see them."));
    }
    Ok(())
}

fn row(match_: &Match, names: &Names) -> [String; 5] {
    let created = match_.create_time.map(|time| time.to_string()).unwrap_or_default();
    let created = created.replace('T', " ").chars().take("YYYY-MM-DD hh:mm".len()).collect();
    let played = match_.record.as_ref().map(|record| record.date.clone());
    let result = match match_.outcome {
        Some(_) => summary::match_standing(match_, names.seats(match_)),
        None => summary::status(match_.status()),
    };
    let control = match_.time_control.map(|control| format!(", {}", clocks::control(&control)));
    [
        match_.match_id.clone(),
        format!("{} {}{}", match_.game, match_.variant, control.unwrap_or_default()),
        played.map_or(created, |date| if date.is_empty() { "?".to_owned() } else { date }),
        result,
        summary::players(match_, names),
    ]
}
