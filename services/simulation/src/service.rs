//! The gRPC handlers.

use std::time::{Duration, Instant};

use teban_catalog::Catalog;
use teban_game::{Line, Seat, Violation};
use teban_proto::game::v1::{self as wire, Abilities};
use teban_proto::simulation::v1::simulation_service_server::SimulationService;
use teban_proto::simulation::v1::*;
use teban_runtime::{Replies, Reply, failure};
use teban_search::{MAX_LEVEL, Rng};
use tonic::{Code, Request, Response, Status};

use crate::analysis::{ANALYSIS_TIME, Analyzer, MATE_TIME, REVIEW_TIME};
use crate::jobs::{Jobs, Progress};
use crate::pool::Pool;
use crate::{bots, budget, playouts, skills};

const DEFAULT_PLAYOUTS: u32 = 1000;

pub struct Service {
    pub catalog: Catalog,
    pub jobs: Jobs,
    pub bots: Pool,
    pub max_playouts: u32,
}

impl Service {
    fn playout_count(&self, asked: i32) -> Result<u32, Status> {
        match u32::try_from(asked) {
            Ok(0) => Ok(DEFAULT_PLAYOUTS.min(self.max_playouts)),
            Ok(count) if count <= self.max_playouts => Ok(count),
            Ok(_) => {
                let message = format!("a request may ask for {} playouts", self.max_playouts);
                Err(failure(Code::ResourceExhausted, "BUDGET_TOO_LARGE", message))
            }
            Err(_) => Err(budget::invalid("playouts is negative")),
        }
    }

    fn stream<T: Default + Send + 'static>(
        &self,
        (game, line): (String, Option<wire::Line>),
        (budget, default_time): (Option<wire::Budget>, Duration),
        include_effects: bool,
        job: impl FnOnce(Analyzer, &Progress<T>) -> Result<T, Violation> + Send + 'static,
    ) -> Reply<Replies<T>> {
        let line = Line::try_from(line.unwrap_or_default()).map_err(refusal)?;
        let catalog = self.catalog.clone();
        catalog.searchable(&game).map_err(refusal)?;
        self.jobs.stream(budget, default_time, move |budget, progress, abandoned| {
            let game = catalog.searchable(&game).map_err(refusal)?;
            let analyzer = Analyzer { game, line: &line, budget, include_effects, abandoned };
            job(analyzer, progress).map_err(refusal)
        })
    }

    fn bot_levels(&self, game: &str) -> u8 {
        self.catalog.searchable(game).map_or(MAX_LEVEL, |game| game.bot_levels())
    }
}

#[tonic::async_trait]
impl SimulationService for Service {
    type AnalyzeStream = Replies<AnalyzeResponse>;
    type ReviewStream = Replies<ReviewResponse>;
    type SolveMateStream = Replies<SolveMateResponse>;
    type OptimizeSkillsStream = Replies<OptimizeSkillsResponse>;

    async fn list_abilities(
        &self,
        _: Request<ListAbilitiesRequest>,
    ) -> Reply<ListAbilitiesResponse> {
        let games = self.catalog.games().map(|game| game.info().id).filter_map(|id| {
            let searchable = self.catalog.searchable(&id).ok();
            let (analysis, mates) =
                (searchable.is_some(), searchable.is_some_and(|game| game.has_mates()));
            let has_bots = analysis || self.catalog.policy(&id).is_some();
            let bot_levels = self.bot_levels(&id).into();
            has_bots.then_some((id, Abilities { analysis, bot_levels, mates }))
        });
        Ok(Response::new(ListAbilitiesResponse { games: games.collect() }))
    }

    async fn choose_action(
        &self,
        request: Request<ChooseActionRequest>,
    ) -> Reply<ChooseActionResponse> {
        let ChooseActionRequest { game, line, level, time, seed, seat, view } =
            request.into_inner();
        let level = teban_search::bot_level(level, self.bot_levels(&game)).map_err(refusal)?;
        let time = time.map_or(bots::DEFAULT_TIME, |time| time.try_into().unwrap_or_default());
        let deadline = Instant::now() + time.min(self.jobs.limits.time);
        let line = Line::try_from(line.unwrap_or_default()).map_err(refusal)?;
        let catalog = self.catalog.clone();
        let chosen = self.bots.run(move |abandoned| {
            if let (Some(policy), Some(view)) = (catalog.policy(&game), view) {
                let rng = &mut Rng::with_seed(seed);
                return Ok(policy.choose(Seat::try_from(seat)?, &view.into(), level, rng));
            }
            bots::choose(catalog.searchable(&game)?, &line, level, seed, deadline, abandoned)
        });
        let action = chosen.await?.map_err(refusal)?.unwrap_or_default();
        Ok(Response::new(ChooseActionResponse { action }))
    }

    async fn analyze(&self, request: Request<AnalyzeRequest>) -> Reply<Self::AnalyzeStream> {
        let AnalyzeRequest { game, line, budget, include_effects, lines } = request.into_inner();
        let response = |analysis, done| AnalyzeResponse { analysis: Some(analysis), done };
        let budget = (budget, ANALYSIS_TIME);
        self.stream((game, line), budget, include_effects, move |analyzer, progress| {
            let report = |analysis| progress.update(|unsent| *unsent = response(analysis, false));
            Ok(response(analyzer.analyze(lines, report)?, true))
        })
    }

    async fn review(&self, request: Request<ReviewRequest>) -> Reply<Self::ReviewStream> {
        let ReviewRequest { game, line, budget, include_effects } = request.into_inner();
        self.stream((game, line), (budget, REVIEW_TIME), include_effects, |analyzer, progress| {
            let moves = analyzer.review(|reviewed, move_count| {
                progress.update(|unsent: &mut ReviewResponse| {
                    unsent.moves.push(reviewed.clone());
                    unsent.move_count = move_count;
                });
            })?;
            Ok(ReviewResponse { move_count: moves.len() as i32, moves, done: true })
        })
    }

    async fn solve_mate(&self, request: Request<SolveMateRequest>) -> Reply<Self::SolveMateStream> {
        let SolveMateRequest { game, line, budget, include_effects } = request.into_inner();
        let response = |solution, done| SolveMateResponse { solution: Some(solution), done };
        let budget = (budget, MATE_TIME);
        self.stream((game, line), budget, include_effects, move |analyzer, progress| {
            let report = |solution| progress.update(|unsent| *unsent = response(solution, false));
            Ok(response(analyzer.solve_mate(report)?, true))
        })
    }

    async fn run_playouts(
        &self,
        request: Request<RunPlayoutsRequest>,
    ) -> Reply<RunPlayoutsResponse> {
        let RunPlayoutsRequest { game, line, playouts, seed } = request.into_inner();
        let count = self.playout_count(playouts)?;
        let line = Line::try_from(line.unwrap_or_default()).map_err(refusal)?;
        let catalog = self.catalog.clone();
        let played = self.jobs.pool.run(move |abandoned| {
            playouts::run(catalog.searchable(&game)?, &line, count.into(), seed, abandoned)
        });
        played.await?.map(Response::new).map_err(refusal)
    }

    async fn optimize_skills(
        &self,
        request: Request<OptimizeSkillsRequest>,
    ) -> Reply<Self::OptimizeSkillsStream> {
        let OptimizeSkillsRequest { goal, budget } = request.into_inner();
        let response = |found, done| OptimizeSkillsResponse { optimization: Some(found), done };
        self.jobs.stream(budget, skills::SEARCH_TIME, move |budget, progress, abandoned| {
            let report = |found| progress.update(|unsent| *unsent = response(found, false));
            let found = skills::optimize(&goal.unwrap_or_default(), budget, abandoned, report)?;
            Ok(response(found, true))
        })
    }

    async fn describe_kit(
        &self,
        request: Request<DescribeKitRequest>,
    ) -> Reply<DescribeKitResponse> {
        let kit = self.jobs.pool.run(move |_| skills::describe(request.get_ref())).await??;
        Ok(Response::new(DescribeKitResponse { kit: Some(kit) }))
    }

    async fn run_skills(&self, request: Request<RunSkillsRequest>) -> Reply<RunSkillsResponse> {
        let request = request.into_inner();
        let report =
            self.jobs.pool.run(move |abandoned| skills::run(&request, abandoned)).await??;
        Ok(Response::new(RunSkillsResponse { report: Some(report) }))
    }
}

fn refusal(violation: Violation) -> Status {
    failure(Code::InvalidArgument, &violation.reason, violation.message)
}
