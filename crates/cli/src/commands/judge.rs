use serde_json::json;
use teban_catalog::Catalog;
use teban_game::Query;

use crate::failure::Result;
use crate::notation::NotationArgs;
use crate::output::Output;
use crate::position::{LocalGame, SetupArgs, actions_of};
use crate::render::board::board;
use crate::render::seats::Seats;
use crate::render::text::Text;
use crate::render::{json, summary};

#[derive(clap::Args)]
pub struct Args {
    /// The game's id
    game: String,

    /// Actions to play in order, as text or as JSON objects. Put `--` before any that start with
    /// `-`
    #[arg(value_name = "ACTION")]
    actions: Vec<String>,

    #[command(flatten)]
    setup: SetupArgs,

    /// Also list the legal actions; --json always includes them
    #[arg(long)]
    legal: bool,

    #[command(flatten)]
    notation: NotationArgs,
}

pub fn run(args: &Args, output: &Output) -> Result {
    let catalog = Catalog::standard();
    let game = catalog.game(&args.game)?;
    let mut local = LocalGame::start(game, &args.setup.setup())?;
    let played = local.play(&args.actions);

    let standing = local.state.standing();
    let mut query = Query::default();
    query.include_detail = args.notation.is_asked();
    let legal = local.state.legal(&query)?;
    let actions = actions_of(&local.line);
    let show_played = |(text, effects): (&String, _)| args.notation.show(text, Some(effects));
    let shown_actions =
        actions.iter().zip(&local.effects).map(show_played).collect::<Result<Vec<_>>>()?;
    let shown_legal =
        legal.iter().map(|action| args.notation.show(&action.text, action.detail.as_ref()));
    let shown_legal = shown_legal.collect::<Result<Vec<_>>>()?;
    let mut fields = json!({
        "actions": actions,
        "position": standing.position,
        "legal": legal.iter().map(|action| &action.text).collect::<Vec<_>>(),
        "seats_to_move": standing.seats_to_move.iter().map(|seat| seat.0).collect::<Vec<_>>(),
        "scores": json::scores(&standing.scores),
        "outcome": json::outcome(standing.outcome.clone()),
    });
    if args.notation.is_asked() {
        fields["notation"] = json!({"actions": shown_actions, "legal": shown_legal});
    }
    if let Err(refusal) = played {
        return Err(refusal.into_failure(fields));
    }
    let id = game.info().id;
    let mut text = board(&id, &local.state.picture(None).diagram);
    if args.notation.is_asked() && !actions.is_empty() {
        text = text.line(format!("actions: {}", shown_actions.join(" ")));
    }
    let text = text
        .line(format!("position: {}", standing.position))
        .plain(summary::standing(Seats::of(&id, &local.line.setup.variant), &standing))
        .line(format!(", {}", summary::count(legal.len(), "legal action", "legal actions")));
    output.result(&fields, &shown_legal.iter().filter(|_| args.legal).fold(text, Text::line))
}
