use std::time::Instant;

use serde_json::{Value, json};
use teban_catalog::Catalog;

use crate::failure::Result;
use crate::output::Output;
use crate::position::{LocalGame, SetupArgs};
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The game's id
    game: String,

    /// The number of moves in a sequence
    #[arg(value_parser = clap::value_parser!(u32).range(0..=100))]
    depth: u32,

    /// Actions to play first, as text or as JSON objects. Put `--` before any that start with `-`
    #[arg(value_name = "ACTION")]
    actions: Vec<String>,

    #[command(flatten)]
    setup: SetupArgs,

    /// Also print the count for each first move
    #[arg(long)]
    divide: bool,
}

pub fn run(args: &Args, output: &Output) -> Result {
    let catalog = Catalog::standard();
    let game = catalog.searchable(&args.game)?;
    let mut local = LocalGame::start(game, &args.setup.setup())?;
    local.play(&args.actions)?;
    let search = game.search(&local.line)?;

    let began = Instant::now();
    let rows = search.divide(args.depth);
    let seconds = began.elapsed().as_secs_f64();
    // The empty sequence has no first move, so no row counts it.
    let nodes: u64 = if args.depth == 0 { 1 } else { rows.iter().map(|(_, nodes)| nodes).sum() };

    let mut json = json!({"nodes": nodes, "seconds": seconds});
    let mut text = Text::new();
    if args.divide {
        let row = |(action, nodes): &(String, u64)| json!({"action": action, "nodes": nodes});
        json["divide"] = rows.iter().map(row).collect::<Value>();
        text =
            rows.iter().map(|(action, nodes)| format!("{action}: {nodes}")).fold(text, Text::line);
    }
    output.result(&json, &text.line(format!("{nodes} nodes in {seconds:.3} s")))
}
