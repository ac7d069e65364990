//! `teban mate`.

use serde_json::json;
use teban_catalog::Catalog;
use teban_game::Setup;
use teban_proto::game::v1::{MateResult, MateSolution};
use teban_simulation::analysis::{Analyzer, MATE_TIME};

use super::budget::{BudgetArgs, progress_line};
use super::report::in_notation;
use crate::failure::{Failure, Result};
use crate::notation::NotationArgs;
use crate::output::Output;
use crate::position::LocalGame;
use crate::render::summary;
use crate::render::text::Text;

const MORE: &str = "try more --seconds or --nodes";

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
        spinner.set_message(match step.result() {
            MateResult::Mate => {
                format!("{} nodes, {}; looking for a shorter one", step.nodes, length(&step))
            }
            _ => format!("{} nodes, no mate within {} plies", step.nodes, step.ruled_out),
        });
    })?;

    let shown = in_notation(&args.notation, &solution.line, &solution.effects)?;
    let ruled_out = solution.ruled_out;
    let known = if ruled_out > 0 {
        format!(", and there is no mate within {ruled_out} plies")
    } else {
        String::new()
    };
    let (result, text) = match solution.result() {
        MateResult::Mate => {
            let text = Text::new().line(format!("{}: {}", length(&solution), shown.join(" ")));
            let doubt = format!("not proved shortest{known}; {MORE}");
            ("mate", if solution.proved_shortest { text } else { text.line(doubt) })
        }
        MateResult::NoMate => ("no_mate", Text::new().line("no mate")),
        _ => (
            "budget_spent",
            Text::new().line(format!("budget spent: no mate was found{known}; {MORE}")),
        ),
    };
    let is_mate = solution.result() == MateResult::Mate;
    let mut json = json!({
        "result": result,
        "plies": is_mate.then_some(solution.line.len()),
        "composer_plies": is_mate.then_some(solution.composer_plies),
        "proved_shortest": solution.proved_shortest,
        "line": solution.line,
        "nodes": solution.nodes,
        "ruled_out": ruled_out,
    });
    if args.notation.is_asked() {
        json["notation"] = shown.into();
    }
    output.result(&json, &text)
}

/// People count a mate as its composer would.
fn length(solution: &MateSolution) -> String {
    let (plies, strict) = (solution.composer_plies.unsigned_abs() as usize, solution.line.len());
    let length = format!("mate in {}", summary::count(plies, "ply", "plies"));
    if plies == strict { length } else { format!("{length} ({strict} with futile interpositions)") }
}
