//! `teban mate`.

use serde_json::json;
use teban_catalog::Catalog;
use teban_game::Setup;
use teban_proto::game::v1::MateResult;
use teban_simulation::analysis::{Analyzer, MATE_TIME};

use super::budget::{BudgetArgs, progress_line};
use super::report::in_notation;
use crate::failure::{Failure, Result};
use crate::notation::NotationArgs;
use crate::output::Output;
use crate::position::LocalGame;
use crate::render::summary;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The position, as SFEN. The side to move is the attacker
    #[arg(required = true)]
    sfen: Vec<String>,

    #[command(flatten)]
    budget: BudgetArgs,

    #[command(flatten)]
    notation: NotationArgs,
}

pub fn run(args: &Args, output: &Output) -> Result {
    let catalog = Catalog::standard();
    let game = catalog.searchable("shogi")?;
    let mut setup = Setup::default();
    setup.start_position = args.sfen.join(" ");
    if setup.start_position.trim().is_empty() {
        return Err(Failure::new("INVALID_POSITION", "the position is empty; give it as SFEN"));
    }
    let study = Analyzer {
        game,
        line: &LocalGame::start(game, &setup)?.line,
        budget: args.budget.or(MATE_TIME)?,
        include_effects: args.notation.is_asked(),
        abandoned: &|| false,
    };
    let spinner = progress_line();
    let solution = study.solve_mate(move |step| {
        spinner
            .set_message(format!("{} nodes, no mate within {} plies", step.nodes, step.ruled_out));
    })?;

    let shown = in_notation(&args.notation, &solution.line, &solution.effects)?;
    let plies = (solution.result() == MateResult::Mate).then_some(solution.line.len());
    let (result, sentence) = match (plies, solution.result()) {
        (Some(plies), _) => {
            let plies = summary::count(plies, "ply", "plies");
            ("mate", format!("mate in {plies}: {}", shown.join(" ")))
        }
        (_, MateResult::NoMate) => ("no_mate", "no mate".to_owned()),
        _ => (
            "budget_spent",
            format!(
                "budget spent: there is no mate within {} plies, but there may be a longer one; try more --seconds or --nodes",
                solution.ruled_out
            ),
        ),
    };
    let mut json = json!({
        "result": result,
        "plies": plies,
        "line": solution.line,
        "nodes": solution.nodes,
        "ruled_out": solution.ruled_out,
    });
    if args.notation.is_asked() {
        json["notation"] = shown.into();
    }
    output.result(&json, &Text::new().line(sentence))
}
