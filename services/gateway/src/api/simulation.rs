use futures_util::TryStreamExt;
use teban_proto::gateway::v1::simulation_service_server::SimulationService;
use teban_proto::gateway::v1::*;
use teban_proto::simulation::v1 as simulation;
use teban_runtime::{Replies, Reply};
use tonic::{Request, Response};

use super::Api;
use crate::auth::Identity;

#[tonic::async_trait]
impl SimulationService for Api {
    type AnalyzeStream = Replies<AnalyzeResponse>;
    type ReviewStream = Replies<ReviewResponse>;
    type SolveMateStream = Replies<SolveMateResponse>;
    type OptimizeSkillsStream = Replies<OptimizeSkillsResponse>;

    async fn analyze(&self, request: Request<AnalyzeRequest>) -> Reply<Self::AnalyzeStream> {
        let (identity, request) = Identity::of(request)?;
        let AnalyzeRequest { subject, budget, include_effects, lines } = request;
        let (game, line) = self.line_of(&identity.caller, subject).await?;
        let request = simulation::AnalyzeRequest { game, line, budget, include_effects, lines };
        let messages = self.simulation.analyze(request).await?;
        let messages = messages.map_ok(|simulation::AnalyzeResponse { analysis, done }| {
            AnalyzeResponse { analysis, done }
        });
        self.stream(identity.expiry, messages)
    }

    async fn review(&self, request: Request<ReviewRequest>) -> Reply<Self::ReviewStream> {
        let (identity, request) = Identity::of(request)?;
        let ReviewRequest { subject, budget, include_effects } = request;
        let (game, line) = self.line_of(&identity.caller, subject).await?;
        let request = simulation::ReviewRequest { game, line, budget, include_effects };
        let messages = self.simulation.review(request).await?;
        let messages = messages.map_ok(|simulation::ReviewResponse { moves, move_count, done }| {
            ReviewResponse { moves, move_count, done }
        });
        self.stream(identity.expiry, messages)
    }

    async fn solve_mate(&self, request: Request<SolveMateRequest>) -> Reply<Self::SolveMateStream> {
        let (identity, request) = Identity::of(request)?;
        let SolveMateRequest { subject, budget, include_effects } = request;
        let (game, line) = self.line_of(&identity.caller, subject).await?;
        let request = simulation::SolveMateRequest { game, line, budget, include_effects };
        let messages = self.simulation.solve_mate(request).await?;
        let messages = messages.map_ok(|simulation::SolveMateResponse { solution, done }| {
            SolveMateResponse { solution, done }
        });
        self.stream(identity.expiry, messages)
    }

    async fn run_playouts(
        &self,
        request: Request<RunPlayoutsRequest>,
    ) -> Reply<RunPlayoutsResponse> {
        let (Identity { caller, .. }, request) = Identity::of(request)?;
        let RunPlayoutsRequest { subject, playouts, seed } = request;
        let (game, line) = self.line_of(&caller, subject).await?;
        let request = simulation::RunPlayoutsRequest { game, line, playouts, seed };
        let simulation::RunPlayoutsResponse { playouts, seats, draw_rate } =
            self.simulation.playouts(request).await?;
        Ok(Response::new(RunPlayoutsResponse { playouts, seats, draw_rate }))
    }

    async fn optimize_skills(
        &self,
        request: Request<OptimizeSkillsRequest>,
    ) -> Reply<Self::OptimizeSkillsStream> {
        let (identity, OptimizeSkillsRequest { goal, budget }) = Identity::of(request)?;
        let request = simulation::OptimizeSkillsRequest { goal, budget };
        let messages = self.simulation.optimize_skills(request).await?;
        let messages =
            messages.map_ok(|simulation::OptimizeSkillsResponse { optimization, done }| {
                OptimizeSkillsResponse { optimization, done }
            });
        self.stream(identity.expiry, messages)
    }

    async fn run_skills(&self, request: Request<RunSkillsRequest>) -> Reply<RunSkillsResponse> {
        let RunSkillsRequest { kit, changes, plan, fight_ms, window_ms } = request.into_inner();
        let request = simulation::RunSkillsRequest { kit, changes, plan, fight_ms, window_ms };
        let simulation::RunSkillsResponse { report } = self.simulation.skills(request).await?;
        Ok(Response::new(RunSkillsResponse { report }))
    }
}
