//! The simulation service.

use std::collections::HashMap;

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use teban_proto::game::v1::{Abilities, Line};
use teban_proto::rules::v1::Point;
use teban_proto::rules::v1::point::Base;
use teban_proto::simulation::v1::simulation_service_client::SimulationServiceClient;
use teban_proto::simulation::v1::*;
use teban_runtime::{INTERNAL_MESSAGE_BYTES, Upstream, relay};
use tonic::{Response, Status, Streaming};

use super::abilities::CachedAbilities;
use super::answer;
use crate::error::Result;

const SERVICE: &str = "simulation";

/// The progress reports of a job, of which the last has its result.
type Job<T> = BoxStream<'static, Result<T>>;

pub struct Simulation {
    client: SimulationServiceClient<Upstream>,
    streams: SimulationServiceClient<Upstream>,
    pub(super) cached_abilities: CachedAbilities,
}

impl Simulation {
    pub fn new(upstream: Upstream) -> Self {
        let streams = SimulationServiceClient::new(upstream.for_streams())
            .max_decoding_message_size(INTERNAL_MESSAGE_BYTES);
        Self {
            client: SimulationServiceClient::new(upstream),
            streams,
            cached_abilities: CachedAbilities::default(),
        }
    }

    pub(super) async fn list_abilities(&self) -> Result<HashMap<String, Abilities>> {
        let listed = self.client.clone().list_abilities(ListAbilitiesRequest {}).await;
        Ok(answer(SERVICE, listed)?.games.into_iter().collect())
    }

    /// A bot's action; empty if it has none.
    pub async fn choose(&self, request: ChooseActionRequest) -> Result<String> {
        Ok(answer(SERVICE, self.client.clone().choose_action(request).await)?.action)
    }

    pub async fn analyze(&self, request: AnalyzeRequest) -> Result<Job<AnalyzeResponse>> {
        job(self.streams.clone().analyze(request).await)
    }

    pub async fn review(&self, request: ReviewRequest) -> Result<Job<ReviewResponse>> {
        job(self.streams.clone().review(request).await)
    }

    pub async fn solve_mate(&self, request: SolveMateRequest) -> Result<Job<SolveMateResponse>> {
        job(self.streams.clone().solve_mate(request).await)
    }

    pub async fn optimize_skills(
        &self,
        request: OptimizeSkillsRequest,
    ) -> Result<Job<OptimizeSkillsResponse>> {
        job(self.streams.clone().optimize_skills(request).await)
    }

    pub async fn playouts(&self, request: RunPlayoutsRequest) -> Result<RunPlayoutsResponse> {
        answer(SERVICE, self.client.clone().run_playouts(request).await)
    }

    pub async fn describe_kit(&self, request: DescribeKitRequest) -> Result<DescribeKitResponse> {
        answer(SERVICE, self.client.clone().describe_kit(request).await)
    }

    pub async fn skills(&self, request: RunSkillsRequest) -> Result<RunSkillsResponse> {
        answer(SERVICE, self.client.clone().run_skills(request).await)
    }
}

/// The line of a point that begins at its setup.
pub fn line_of(point: Point) -> Line {
    let setup = if let Some(Base::Setup(setup)) = point.base { Some(setup) } else { None };
    Line { setup, steps: point.steps }
}

fn job<T: Send + 'static>(reply: Result<Response<Streaming<T>>, Status>) -> Result<Job<T>> {
    Ok(answer(SERVICE, reply)?.map_err(|status| relay(SERVICE, status).into()).boxed())
}
