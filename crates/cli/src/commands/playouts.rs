use serde_json::{Value, json};
use teban_proto::gateway::v1::{RunPlayoutsRequest, Subject};

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::position::SetupArgs;
use crate::render::summary::percent;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The game's id, to play from its start or from --position
    #[arg(required_unless_present = "match_id")]
    game: Option<String>,

    #[command(flatten)]
    setup: SetupArgs,

    /// A stored match to play from
    #[arg(long = "match", value_name = "MATCH", conflicts_with_all = ["game", "variant", "options", "position"])]
    match_id: Option<String>,

    /// The match's version [default: the newest]
    #[arg(long, conflicts_with = "game")]
    version: Option<i32>,

    /// How many games to play
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(i32).range(1..))]
    count: i32,

    /// The random seed; the same seed gives the same result
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let setup = args.setup.setup();
    let subject = Subject {
        match_id: args.match_id.unwrap_or_default(),
        version: args.version,
        game: args.game.unwrap_or_default(),
        variant: setup.variant,
        options: (!setup.options.is_empty()).then(|| setup.options.into()),
        position: setup.start_position,
        actions: Vec::new(),
    };
    let request =
        RunPlayoutsRequest { subject: Some(subject), playouts: args.count, seed: args.seed };
    let result = args.connection.connect().await?.run_playouts(request).await?;

    let seats = result.seats.iter();
    let seats: Value = seats
        .map(|seat| json!({"win_rate": seat.win_rate, "mean_score": seat.mean_score}))
        .collect();
    let json = json!({"playouts": result.playouts, "seats": seats, "draw_rate": result.draw_rate});
    let rows = result.seats.iter().enumerate().map(|(seat, figures)| {
        [seat.to_string(), percent(figures.win_rate), format!("{:.1}", figures.mean_score)]
    });
    let text = Text::table(["seat", "wins", "mean score"], &rows.collect::<Vec<_>>())
        .line(format!("{} playouts, {} drawn", result.playouts, percent(result.draw_rate)));
    output.result(&json, &text)
}
