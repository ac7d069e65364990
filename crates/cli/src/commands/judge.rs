use fastrand::Rng;
use serde_json::json;
use teban_catalog::Catalog;
use teban_game::{Query, Seat, Step};

use crate::failure::{Failure, Result};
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

    /// Actions to play in order, as text or as JSON objects, and draws such as `chance:0,5`. Put
    /// `--` before any that start with `-`
    #[arg(value_name = "ACTION")]
    actions: Vec<String>,

    #[command(flatten)]
    setup: SetupArgs,

    /// The random seed of the draws that are not given
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Show the position as this seat sees it, from 0 [default: a spectator's board, and the whole position]
    #[arg(long)]
    seat: Option<u8>,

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
    local.rng = Rng::with_seed(args.seed);
    let played = local.play(&args.actions);

    let (id, viewer) = (game.info().id, args.seat.map(Seat));
    let seats = Seats::of(&id, &local.line.setup.variant);
    if let Some(seat) = viewer.filter(|seat| seat.index() >= seats.0.len()) {
        return Err(Failure::new("INVALID_SEAT", format!("there is no seat {seat}")));
    }
    let (mut standing, picture) = (local.state.standing(), local.state.picture(viewer));
    if viewer.is_some() {
        standing.position = picture.text;
    }
    let mut query = Query::default();
    query.seat = viewer;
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
        "chance": local.line.steps.iter().filter_map(drawn).collect::<Vec<_>>(),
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
    let mut text = board(&id, &picture.diagram);
    if args.notation.is_asked() && !actions.is_empty() {
        text = text.line(format!("actions: {}", shown_actions.join(" ")));
    }
    let text = text
        .line(format!("position: {}", standing.position))
        .plain(summary::standing(seats, &standing))
        .line(format!(", {}", summary::count(legal.len(), "legal action", "legal actions")));
    output.result(&fields, &shown_legal.iter().filter(|_| args.legal).fold(text, Text::line))
}

fn drawn(step: &Step) -> Option<&[u32]> {
    if let Step::Chance { values } = step { Some(values) } else { None }
}
