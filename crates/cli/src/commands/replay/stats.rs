use std::cmp::Reverse;
use std::ffi::OsString;

use serde_json::json;
use teban_replay::{GameStatistics, Location, Results};

use super::{JobArgs, require_no_mismatches};
use crate::failure::Result;
use crate::output::Output;
use crate::render::summary::count;
use crate::render::text::{STRONG, Text};

#[derive(clap::Args)]
pub struct Args {
    /// How many actions make an opening
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=32))]
    opening_moves: u8,

    /// How many openings and players to show; --json gives them all
    #[arg(long, default_value_t = 10)]
    top: usize,

    /// A file or a URL that saves progress, so that a killed or later run continues from it
    #[arg(long, value_name = "FILE|URL", env = "TEBAN_CHECKPOINT")]
    checkpoint: Option<OsString>,

    #[command(flatten)]
    job: JobArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let checkpoint = args.checkpoint.map(Location::parse).transpose()?;
    let client = args.job.connect().await?;
    let (checkpoint, opening_moves) = (checkpoint.as_ref(), args.opening_moves.into());
    let statistics = args
        .job
        .run(&client, output, async |job, _| {
            teban_replay::stats(job, checkpoint, opening_moves).await
        })
        .await?;
    require_no_mismatches(statistics.mismatches, json!(statistics))?;
    let title =
        Text::new().line(count(statistics.matches as usize, "finished match", "finished matches"));
    let text = statistics
        .games
        .iter()
        .fold(title, |text, (id, game)| text.append(game_text(id, game, args.top)));
    output.result(&json!(statistics), &text)
}

fn game_text(id: &str, game: &GameStatistics, top: usize) -> Text {
    let outcomes: Vec<_> =
        game.outcomes.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    let mut rows = Vec::new();
    for (name, variant) in &game.variants {
        let mut openings: Vec<_> = variant.openings.iter().collect();
        openings.sort_by_key(|(_, results)| Reverse(results.matches));
        rows.push(row(name.clone(), &variant.results));
        rows.extend(
            openings
                .into_iter()
                .take(top)
                .map(|(opening, results)| row(format!("  {opening}"), results)),
        );
    }
    let scores = if rows.iter().all(|[.., scores]| scores.is_empty()) { "" } else { "mean scores" };
    let text = (Text::new().line("").styled(STRONG, id).line(format!(": {}", outcomes.join(", "))))
        .append(Text::table(
            ["variant, opening", "matches", "wins by seat", "no winner", scores],
            &rows,
        ));

    let mut players: Vec<_> = game.ratings.iter().collect();
    players.sort_by(|one, other| other.1.rating.total_cmp(&one.1.rating));
    let rows = players.into_iter().take(top).map(|(player, rated)| {
        [
            player.clone(),
            format!("{:.0}", rated.rating),
            format!("{:.0}", rated.deviation),
            rated.matches.to_string(),
        ]
    });
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        text
    } else {
        text.line("").append(Text::table(["player", "rating", "deviation", "matches"], &rows))
    }
}

fn row(label: String, results: &Results) -> [String; 5] {
    let mean = |sum: f64| sum / results.matches as f64;
    let percent = |sum: f64| format!("{:.0}%", 100.0 * mean(sum));
    let wins: Vec<_> = results.wins.iter().copied().map(percent).collect();
    let scores: Vec<_> = results.scores.iter().map(|&sum| format!("{:.1}", mean(sum))).collect();
    [
        label,
        results.matches.to_string(),
        wins.join(" "),
        percent(results.no_winner as f64),
        scores.join(" "),
    ]
}
