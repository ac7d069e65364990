//! Times lists and leaderboards on many matches, in turn with the same calls on a few.

use std::time::{Duration, Instant};

use serde_json::{Map, Value, json};
use teban_bench::{System, token};
use teban_client::Client;
use teban_gateway::Scope;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::{MatchStatus, Seat};

use crate::{Result, built, storage};

const MAX_RATIO: f64 = 3.0;
const PLAYER: &str = "player0000001";

/// A game, a variant, and the second seat.
const ORIGINALS: [(&str, &str, Second); 5] = [
    ("blokus", "duo", Second::Resigns),
    ("shogi", "even", Second::Open),
    ("shogi", "even", Second::Invited),
    ("shogi", "even", Second::Plays),
    ("shogi", "even", Second::Resigns),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Second {
    Open,
    Invited,
    Plays,
    Resigns,
}

#[derive(clap::Args)]
pub struct Args {
    /// How many matches the large log has
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(i32).range(1000..))]
    matches: i32,

    /// How many the small one has
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(i32).range(1000..))]
    small: i32,

    /// How often each query is made on each log
    #[arg(long, default_value_t = 51, value_parser = clap::value_parser!(u16).range(1..))]
    calls: u16,
}

enum Query {
    List(Box<ListMatchesRequest>),
    Leaderboard { is_deep: bool },
    Rank,
}

struct Log {
    player: Client,
    /// Asks for a page in the middle of the leaderboard.
    deep_token: String,
    rebuild_time: Duration,
    _system: System,
}

pub async fn run(args: Args) -> Result<Value> {
    let logs = [Log::of(args.small).await?, Log::of(args.matches).await?];
    let (mut report, mut passed) = (Map::new(), true);
    for (name, query) in queries() {
        let (mut times, mut rows) = (<[Vec<Duration>; 2]>::default(), [0; 2]);
        for side in [0, 1].repeat(args.calls.into()) {
            let began = Instant::now();
            rows[side] = logs[side].ask(&query).await?;
            times[side].push(began.elapsed());
        }
        let medians = times.map(|mut times| {
            times.sort();
            times[times.len() / 2].as_secs_f64() * 1000.0
        });
        let ratio = medians[1] / medians[0];
        passed &= ratio < MAX_RATIO;
        report.insert(name.to_owned(), json!({"p50_ms": medians, "ratio": ratio, "rows": rows}));
    }
    Ok(json!({
        "passed": passed,
        "matches": [args.small, args.matches],
        "rebuild_seconds": logs.each_ref().map(|log| log.rebuild_time.as_secs_f64()),
        "queries": report,
    }))
}

fn queries() -> Vec<(&'static str, Query)> {
    let list = |set: fn(&mut ListMatchesRequest)| {
        let mut request = ListMatchesRequest::default();
        set(&mut request);
        Query::List(Box::new(request))
    };
    let (season, cup) = (|| ("season".into(), "1".into()), || ("cup".into(), "0000002".into()));
    let with = |labels: Vec<(String, String)>| {
        Query::List(Box::new(ListMatchesRequest {
            labels: labels.into_iter().collect(),
            ..Default::default()
        }))
    };
    vec![
        ("newest", list(|_| {})),
        ("common_label", with(vec![season()])),
        ("rare_label", with(vec![cup()])),
        ("both_labels", with(vec![season(), cup()])),
        ("common_variant", list(|request| request.variant = "even".into())),
        ("rare_variant", list(|request| request.variant = "duo".into())),
        ("creator", list(|request| request.creator = "host".into())),
        ("player", list(|request| request.player_id = PLAYER.into())),
        ("my_turn", list(|request| request.my_turn = true)),
        ("open", list(|request| request.set_status(MatchStatus::Open))),
        ("leaderboard_top", Query::Leaderboard { is_deep: false }),
        ("leaderboard_middle", Query::Leaderboard { is_deep: true }),
        ("own_rank", Query::Rank),
    ]
}

impl Log {
    async fn of(matches: i32) -> Result<Self> {
        let system = built::system(Vec::new()).await?;
        let host = Client::new(&system.gateways()[0], &token("host", &[Scope::Host])?)?;
        for (game, variant, second) in ORIGINALS {
            play(&host, game, variant, second).await?;
        }
        let mut database = storage::connect(&system.database_url).await?;
        sqlx::raw_sql(include_str!("copy.sql")).execute(&mut database).await?;
        sqlx::query("SELECT pg_temp.copy_matches($1)").bind(matches).execute(&mut database).await?;
        let began = Instant::now();
        built::rebuild_tables(&system).await?;
        let rebuild_time = began.elapsed();
        for statement in ["VACUUM ANALYZE", "CHECKPOINT"] {
            sqlx::raw_sql(statement).execute(&mut database).await?;
        }
        let player = host.with_token(&token(PLAYER, &[])?)?;
        let mut request = GetLeaderboardRequest { game: "shogi".into(), ..Default::default() };
        for _ in 0..matches / 1000 {
            request.page_token = player.get_leaderboard(request.clone()).await?.next_page_token;
        }
        Ok(Self { player, deep_token: request.page_token, rebuild_time, _system: system })
    }

    /// How many rows the answer has.
    async fn ask(&self, query: &Query) -> Result<usize> {
        Ok(match query {
            Query::List(request) => self.player.list_matches(*request.clone()).await?.matches.len(),
            Query::Leaderboard { is_deep } => {
                let page_token = if *is_deep { self.deep_token.clone() } else { String::new() };
                let request =
                    GetLeaderboardRequest { game: "shogi".into(), page_size: 0, page_token };
                self.player.get_leaderboard(request).await?.entries.len()
            }
            Query::Rank => self.player.get_ratings(Default::default()).await?.ratings.len(),
        })
    }
}

/// The capitals in its ids and label are what each copy replaces.
async fn play(host: &Client, game: &str, variant: &str, second: Second) -> Result {
    let seat = |id: &str| Seat { player_id: id.to_owned(), ..Seat::default() };
    let other = Seat {
        invited: second == Second::Invited,
        ..seat(if second == Second::Open { "" } else { "playerBBBBBBB" })
    };
    let request = CreateMatchRequest {
        game: game.to_owned(),
        variant: variant.to_owned(),
        seats: vec![seat("playerAAAAAAA"), other],
        labels: [("season".into(), "1".into()), ("cup".into(), "LLLLLLL".into())].into(),
        ..Default::default()
    };
    let match_id = host.create_match(request).await?.r#match.unwrap_or_default().match_id;
    if second == Second::Resigns {
        host.resign(ResignRequest { match_id, seat: Some(1), ..Default::default() }).await?;
    }
    Ok(())
}
