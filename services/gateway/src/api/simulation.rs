//! The calls of `SimulationService`, which pass requests on to the simulation service.

use futures_util::{StreamExt, TryStreamExt};
use teban_proto::gateway::v1::*;
use teban_proto::simulation::v1 as simulation;
use teban_referee::Caller;

use super::{Answer, Answers, Api};

impl Api {
    pub async fn analyze(
        &self,
        caller: Caller,
        request: AnalyzeRequest,
    ) -> Answers<AnalyzeResponse> {
        let AnalyzeRequest { subject, budget, include_effects, lines } = request;
        let (game, line) = self.resolve_subject(&caller, subject).await?;
        let request = simulation::AnalyzeRequest { game, line, budget, include_effects, lines };
        let answer = |simulation::AnalyzeResponse { analysis, done }| {
            AnalyzeResponse { analysis, done }.into()
        };
        Ok(self.simulation.analyze(request).await?.map_ok(answer).boxed())
    }

    pub async fn review(&self, caller: Caller, request: ReviewRequest) -> Answers<ReviewResponse> {
        let ReviewRequest { subject, budget, include_effects } = request;
        let (game, line) = self.resolve_subject(&caller, subject).await?;
        let request = simulation::ReviewRequest { game, line, budget, include_effects };
        let answer = |simulation::ReviewResponse { moves, move_count, done }| {
            ReviewResponse { moves, move_count, done }.into()
        };
        Ok(self.simulation.review(request).await?.map_ok(answer).boxed())
    }

    pub async fn solve_mate(
        &self,
        caller: Caller,
        request: SolveMateRequest,
    ) -> Answers<SolveMateResponse> {
        let SolveMateRequest { subject, budget, include_effects } = request;
        let (game, line) = self.resolve_subject(&caller, subject).await?;
        let request = simulation::SolveMateRequest { game, line, budget, include_effects };
        let answer = |simulation::SolveMateResponse { solution, done }| {
            SolveMateResponse { solution, done }.into()
        };
        Ok(self.simulation.solve_mate(request).await?.map_ok(answer).boxed())
    }

    pub async fn run_playouts(
        &self,
        caller: &Caller,
        request: RunPlayoutsRequest,
    ) -> Answer<RunPlayoutsResponse> {
        let RunPlayoutsRequest { subject, playouts, seed } = request;
        let (game, line) = self.resolve_subject(caller, subject).await?;
        let request = simulation::RunPlayoutsRequest { game, line, playouts, seed };
        let simulation::RunPlayoutsResponse { playouts, seats, draw_rate } =
            self.simulation.playouts(request).await?;
        Ok(RunPlayoutsResponse { playouts, seats, draw_rate }.into())
    }

    pub async fn optimize_skills(
        &self,
        _: Caller,
        request: OptimizeSkillsRequest,
    ) -> Answers<OptimizeSkillsResponse> {
        let OptimizeSkillsRequest { goal, budget } = request;
        let request = simulation::OptimizeSkillsRequest { goal, budget };
        let answer = |simulation::OptimizeSkillsResponse { optimization, done }| {
            OptimizeSkillsResponse { optimization, done }.into()
        };
        Ok(self.simulation.optimize_skills(request).await?.map_ok(answer).boxed())
    }

    pub async fn describe_kit(
        &self,
        _: &Caller,
        request: DescribeKitRequest,
    ) -> Answer<DescribeKitResponse> {
        let DescribeKitRequest { kit, changes, plan } = request;
        let request = simulation::DescribeKitRequest { kit, changes, plan };
        Ok(DescribeKitResponse { kit: self.simulation.describe_kit(request).await?.kit }.into())
    }

    pub async fn run_skills(
        &self,
        _: &Caller,
        request: RunSkillsRequest,
    ) -> Answer<RunSkillsResponse> {
        let RunSkillsRequest { kit, changes, plan, fight_ms, window_ms, check_playable } = request;
        let request = simulation::RunSkillsRequest {
            kit,
            changes,
            plan,
            fight_ms,
            window_ms,
            check_playable,
        };
        let simulation::RunSkillsResponse { report } = self.simulation.skills(request).await?;
        Ok(RunSkillsResponse { report }.into())
    }
}
