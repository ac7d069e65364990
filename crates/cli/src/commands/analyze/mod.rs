//! `teban analyze`. Positions and files are searched locally, and stored matches on their server.

mod budget;
pub mod mate;
mod report;

use std::path::Path;

use indicatif::ProgressBar;
use serde_json::Value;
use teban_catalog::Catalog;
use teban_game::{Line, Query, Step};
use teban_proto::game::v1::Analysis;
use teban_proto::gateway::v1::{AnalyzeRequest, ReviewRequest, Subject};
use teban_search::Searchable;
use teban_simulation::analysis::{ANALYSIS_TIME, Analyzer, REVIEW_TIME};

use self::budget::{BudgetArgs, progress_line};
use self::report::Report;
use crate::commands::matches::show::get;
use crate::connection::ConnectionArgs;
use crate::failure::{Failure, Result};
use crate::notation::NotationArgs;
use crate::output::Output;
use crate::position::{LocalGame, SetupArgs};
use crate::record_files;
use crate::render::seats::Seats;
use crate::render::summary::percent;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// A game's id, a stored match's id, or a record file
    #[arg(value_name = "GAME|MATCH|FILE")]
    target: String,

    /// Actions to play from the position or match before analysing. Put `--` before any that start
    /// with `-`
    #[arg(value_name = "ACTION")]
    actions: Vec<String>,

    #[command(flatten)]
    setup: SetupArgs,

    /// The match's version [default: the newest]
    #[arg(long)]
    version: Option<i32>,

    /// Which game in the file to analyse, counting from 1 [default: 1]
    #[arg(long, value_name = "N")]
    number: Option<std::num::NonZeroUsize>,

    /// Analyse the position after this many moves of the file, instead of reviewing the game
    #[arg(long, value_name = "MOVES")]
    after: Option<usize>,

    /// Evaluate every move so far and mark the worst mistakes. This is the default for a file
    #[arg(long)]
    review: bool,

    /// How many of the best actions to show for a position [default: 3]
    #[arg(long, conflicts_with = "review", value_parser = clap::value_parser!(i32).range(1..=32))]
    lines: Option<i32>,

    #[command(flatten)]
    budget: BudgetArgs,

    #[command(flatten)]
    notation: NotationArgs,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let catalog = Catalog::standard();
    let is_match = uuid::Uuid::try_parse(&args.target).is_ok();
    let path = Path::new(&args.target);
    let is_file =
        catalog.game(&args.target).is_err() && (path.exists() || args.target.contains(['.', '/']));
    args.check(is_match, is_file)?;
    let (json, text) = if is_match {
        args.on_server().await?
    } else if is_file {
        let (game, line) = args.read_record(&catalog, path, output)?;
        args.locally(catalog.searchable(&game)?, &line, args.review || args.after.is_none())?
    } else if catalog.game(&args.target).is_err() && args.is_on_server().await {
        let message = format!("{} is not built into teban, so it cannot be analysed", args.target);
        return Err(Failure::new("NOT_SEARCHABLE", message));
    } else {
        let game = catalog.searchable(&args.target)?;
        let mut local = LocalGame::start(game, &args.setup.setup())?;
        local.play(&args.actions)?;
        args.locally(game, &local.line, args.review)?
    };
    output.result(&json, &text)
}

impl Args {
    fn check(&self, is_match: bool, is_file: bool) -> Result {
        let mistake = if (is_match || is_file) && self.setup != SetupArgs::default() {
            "--variant, --option and --position go with a game's id"
        } else if !is_match && self.version.is_some() {
            "--version goes with a match's id"
        } else if !is_file && (self.number.is_some() || self.after.is_some()) {
            "--number and --after go with a record file"
        } else if is_file && !self.actions.is_empty() {
            "give one record file, and no actions"
        } else if is_file && self.lines.is_some() && self.after.is_none() {
            "--lines goes with a position; choose one of the file's with --after"
        } else {
            return Ok(());
        };
        Err(Failure::new(Failure::WRONG_USAGE, mistake))
    }

    fn read_record(
        &self,
        catalog: &Catalog,
        path: &Path,
        output: &Output,
    ) -> Result<(String, Line)> {
        let (game, file) =
            record_files::judge(catalog, path).map_err(|fault| fault.in_file(path))?;
        let missing = |what: String| Failure::new("INVALID_SUBJECT", what).at(path.display());
        let (count, number) = (file.records.len(), self.number.map_or(1, usize::from));
        let record = file.records.into_iter().nth(number - 1);
        let mut line = record.ok_or_else(|| missing(format!("its last game is {count}")))?.line;
        if count > 1 && self.number.is_none() {
            output
                .warn(&format!("this is the first of {count} games; choose another with --number"));
        }
        if let Some(after) = self.after {
            let is_move = |index: &usize| matches!(line.steps[*index], Step::Action { .. });
            let moves: Vec<_> = (0..line.steps.len()).filter(is_move).collect();
            if after > moves.len() {
                return Err(missing(format!("its last move is {}", moves.len())));
            }
            line.steps.truncate(moves.get(after).copied().unwrap_or(line.steps.len()));
        }
        Ok((game.info().id, line))
    }

    fn locally(&self, game: &dyn Searchable, line: &Line, review: bool) -> Result<(Value, Text)> {
        self.check_notation(game, line)?;
        let seats = Seats::of(&game.info().id, &line.setup.variant);
        let report = Report { notation: &self.notation, seats };
        let budget = self.budget.or(if review { REVIEW_TIME } else { ANALYSIS_TIME })?;
        let include_effects = self.notation.is_asked();
        let study = Analyzer { game, line, budget, include_effects, abandoned: &|| false };
        let progress = progress_line();
        if review {
            report.review(&study.review(|_, count| show_review(&progress, 1, count))?)
        } else {
            let lines = self.lines.unwrap_or(0);
            report.analysis(&study.analyze(lines, |update| show_analysis(&progress, &update))?)
        }
    }

    /// Refuses an unknown notation before the search rather than after it.
    fn check_notation(&self, game: &dyn Searchable, line: &Line) -> Result {
        if self.notation.is_asked() {
            let mut query = Query::default();
            query.include_detail = true;
            if let Some(action) = game.start(&line.setup)?.legal(&query)?.first() {
                self.notation.show(&action.text, action.detail.as_ref())?;
            }
        }
        Ok(())
    }

    /// Whether there is a server, and it lists a game with the target's id.
    async fn is_on_server(&self) -> bool {
        let Ok(client) = self.connection.connect().await else { return false };
        let games = client.list_games().await.unwrap_or_default().games;
        games.iter().any(|game| game.id.eq_ignore_ascii_case(&self.target))
    }

    async fn on_server(&self) -> Result<(Value, Text)> {
        let client = self.connection.connect().await?;
        let (match_id, version) = (self.target.clone(), self.version);
        let match_ = get(&client, &match_id, version).await?;
        let report =
            Report { notation: &self.notation, seats: Seats::of(&match_.game, &match_.variant) };
        let actions = self.actions.clone();
        let subject = Some(Subject { match_id, version, actions, ..Default::default() });
        let (budget, include_effects) = (self.budget.message(), self.notation.is_asked());
        let progress = progress_line();
        if self.review {
            let job = client.review(ReviewRequest { subject, budget, include_effects }).await?;
            let last =
                job.finish(|update| show_review(&progress, update.moves.len(), update.move_count));
            report.review(&last.await?.moves)
        } else {
            let lines = self.lines.unwrap_or(0);
            let job =
                client.analyze(AnalyzeRequest { subject, budget, include_effects, lines }).await?;
            let last =
                job.finish(|update| show_analysis(&progress, &update.analysis.unwrap_or_default()));
            report.analysis(&last.await?.analysis.unwrap_or_default())
        }
    }
}

fn show_review(progress: &ProgressBar, finished: usize, count: i32) {
    progress.inc(finished as u64);
    progress.set_message(format!("{} of {count} moves", progress.position()));
}

fn show_analysis(progress: &ProgressBar, Analysis { candidates, nodes, depth, .. }: &Analysis) {
    if let Some(best) = candidates.first() {
        let (value, line) = (percent(best.value), Text::new().plain(best.line.join(" ")));
        progress.set_message(format!("{nodes} nodes, depth {depth}: {value} {line}"));
    }
}
