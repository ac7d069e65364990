use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use teban_catalog::Catalog;
use teban_game::{Game, Record};

use crate::failure::Result;
use crate::output::Output;
use crate::position::actions_of;
use crate::record_files::{self, Batch};
use crate::render::seats::Seats;
use crate::render::text::{STRONG, Text};
use crate::render::{json, summary};

#[derive(clap::Args)]
pub struct Args {
    /// Record files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(args: &Args, output: &Output) -> Result {
    let catalog = Catalog::standard();
    let files = record_files::find(&catalog, &args.paths)?;
    let mut batch = Batch::new(output, files.len(), "games");
    for found in &files {
        let path = &found.path;
        match record_files::judge(&catalog, path) {
            Ok((game, file)) => {
                for record in &file.records {
                    let (json, text) = describe(path, game, &file.format, record)?;
                    batch.add(path, json, &text, &record.warnings)?;
                }
            }
            Err(fault) => batch.refuse(found, fault),
        }
        batch.next_file();
    }
    batch.finish()
}

fn describe(path: &Path, game: &dyn Game, format: &str, record: &Record) -> Result<(Value, Text)> {
    let (id, setup) = (game.info().id, &record.line.setup);
    let mut state = game.start(setup)?;
    let start_position = state.standing().position;
    state.follow(&record.line.steps)?;
    let end = state.standing();
    let actions = actions_of(&record.line);

    let json = json!({
        "game": id,
        "variant": setup.variant,
        "options": setup.options,
        "format": format,
        "players": record.player_names,
        "date": record.date,
        "start_position": start_position,
        "actions": actions,
        "final_position": end.position,
        "scores": json::scores(&end.scores),
        "outcome": json::outcome(end.outcome.clone()),
        "stated_outcome": json::outcome(record.stated_outcome.clone()),
    });
    let seats = Seats::of(&id, &setup.variant);
    let moves = summary::count(actions.len(), "move", "moves");
    let mut text = Text::new().styled(STRONG, path.to_string_lossy()).plain(format!(
        ": {id} {}, {moves}, {}",
        setup.variant,
        summary::standing(seats, &end)
    ));
    if let Some(stated) =
        record.stated_outcome.clone().filter(|_| record.stated_outcome != end.outcome)
    {
        text = text.plain(format!("; the file states: {}", seats.outcome(&stated.into())));
    }
    Ok((json, text.end_line()))
}
