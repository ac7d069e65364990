use serde_json::{Value, json};
use teban_proto::gateway::v1::{ListMatchesRequest, Match};
use teban_proto::log::v1::MatchStatus;

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::render::names::Names;
use crate::render::text::Text;
use crate::render::{clocks, json, summary};

const LARGEST_PAGE: usize = 500;

#[derive(clap::Args)]
pub struct Args {
    /// Only this game's matches
    #[arg(long)]
    game: Option<String>,

    /// Only those in which this player holds a seat
    #[arg(long)]
    player: Option<String>,

    /// Only those with this status
    #[arg(long, ignore_case = true)]
    status: Option<Status>,

    /// Only imported matches with a player whose name starts so; case and spaces do not count
    #[arg(long)]
    name: Option<String>,

    /// Only imported matches of this day or later
    #[arg(long, value_name = "YYYY-MM-DD")]
    from: Option<String>,

    /// Only imported matches of this day or earlier
    #[arg(long, value_name = "YYYY-MM-DD")]
    to: Option<String>,

    /// The most matches to list
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,

    /// Go on where an earlier list with the same filters ended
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
        page_size: 0,
        page_token: args.page_token.unwrap_or_default(),
    };
    let (limit, mut matches) = (args.limit as usize, Vec::new());
    while matches.len() < limit {
        request.page_size = (limit - matches.len()).min(LARGEST_PAGE) as i32;
        let page = client.list_matches(request.clone()).await?;
        matches.extend(page.matches);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            break;
        }
    }

    let names = Names::fetch(&client, &matches).await;
    let rows: Vec<_> = matches.iter().map(|held| row(held, &names)).collect();
    let text = Text::table(["match", "game", "date", "result", "players"], &rows);
    let matches: Value = matches.into_iter().map(|held| json::whole_match(held, &names)).collect();
    output.result(&json!({"matches": matches, "next_page_token": request.page_token}), &text)?;
    if !request.page_token.is_empty() && !output.is_json() {
        output.note(&Text::new().line("There are more; raise --limit to see them."));
    }
    Ok(())
}

fn row(held: &Match, names: &Names) -> [String; 5] {
    let created = held.create_time.map(|time| time.to_string()).unwrap_or_default();
    let created = created.replace('T', " ").chars().take("YYYY-MM-DD hh:mm".len()).collect();
    let played = held.record.as_ref().map(|record| record.date.clone());
    let result = match held.outcome {
        Some(_) => summary::match_standing(held, names.seats(held)),
        None => summary::status(held.status()),
    };
    let control = held.time_control.map(|it| format!(", {}", clocks::control(&it)));
    [
        held.match_id.clone(),
        format!("{} {}{}", held.game, held.variant, control.unwrap_or_default()),
        played.map_or(created, |date| if date.is_empty() { "?".to_owned() } else { date }),
        result,
        summary::players(held, names),
    ]
}
