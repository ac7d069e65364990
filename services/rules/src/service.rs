//! The gRPC handlers.

use std::sync::Arc;

use teban_catalog::Catalog;
use teban_proto::rules::v1::rules_service_server::RulesService;
use teban_proto::rules::v1::*;
use teban_runtime::{Reply, Tenant};
use tonic::{Request, Response};

use crate::judge::Judge;
use crate::records;
use crate::workers::{Abandoned, Work, Workers};

pub struct Service {
    judge: Arc<Judge>,
    workers: Workers,
}

impl Service {
    pub fn new(catalog: Catalog) -> Self {
        Self { workers: Workers::new(&catalog), judge: Arc::new(Judge::new(catalog)) }
    }

    async fn run<In: Send + 'static, Out: Send + 'static>(
        &self,
        request: Request<In>,
        work: fn(&In) -> Work,
        job: fn(&Judge, In, Abandoned) -> Out,
    ) -> Reply<Out> {
        let (judge, tenant) = (self.judge.clone(), Tenant::of(&request));
        let threads = self.workers.threads_for(work(request.get_ref()));
        let job = move |abandoned: Abandoned| job(&judge, request.into_inner(), abandoned);
        self.workers.run(tenant, threads, job).await.map(Response::new)
    }
}

fn game_of(point: &Option<Point>) -> &str {
    point.as_ref().map_or("", |point| &point.game)
}

/// The response itself, or one that holds only the violation.
macro_rules! or_refusal {
    ($response:ident, $result:expr) => {
        $result.unwrap_or_else(|violation| $response {
            violation: Some(violation.into()),
            ..Default::default()
        })
    };
}

#[tonic::async_trait]
impl RulesService for Service {
    async fn list_games(&self, _: Request<ListGamesRequest>) -> Reply<ListGamesResponse> {
        let games = self.judge.catalog().games().map(|game| game.info().into()).collect();
        Ok(Response::new(ListGamesResponse { games }))
    }

    async fn start(&self, request: Request<StartRequest>) -> Reply<StartResponse> {
        self.run(
            request,
            |request| Work::Query { game: &request.game },
            |judge, request, _| or_refusal!(StartResponse, judge.start(request)),
        )
        .await
    }

    async fn judge(&self, request: Request<JudgeRequest>) -> Reply<JudgeResponse> {
        self.run(
            request,
            |request| Work::Judging {
                game: request.cases.first().map_or("", |case| game_of(&case.point)),
            },
            |judge, request, abandoned| {
                let verdicts = request.cases.into_iter().map(|case| judge.verdict(case, abandoned));
                JudgeResponse { verdicts: verdicts.collect() }
            },
        )
        .await
    }

    async fn rebuild(&self, request: Request<RebuildRequest>) -> Reply<RebuildResponse> {
        self.run(
            request,
            |request| Work::Query { game: game_of(&request.point) },
            |judge, request, abandoned| {
                or_refusal!(RebuildResponse, judge.rebuild(request, abandoned))
            },
        )
        .await
    }

    async fn list_legal_actions(
        &self,
        request: Request<ListLegalActionsRequest>,
    ) -> Reply<ListLegalActionsResponse> {
        self.run(
            request,
            |request| Work::Query { game: game_of(&request.point) },
            |judge, request, abandoned| {
                or_refusal!(ListLegalActionsResponse, judge.legal(request, abandoned))
            },
        )
        .await
    }

    async fn view(&self, request: Request<ViewRequest>) -> Reply<ViewResponse> {
        self.run(
            request,
            |request| Work::Query { game: game_of(&request.point) },
            |judge, request, abandoned| or_refusal!(ViewResponse, judge.view(request, abandoned)),
        )
        .await
    }

    async fn read_records(
        &self,
        request: Request<ReadRecordsRequest>,
    ) -> Reply<ReadRecordsResponse> {
        let job = |judge: &Judge, request, _: Abandoned| records::read(judge.catalog(), &request);
        self.run(request, |_| Work::Record, job).await
    }

    async fn write_record(
        &self,
        request: Request<WriteRecordRequest>,
    ) -> Reply<WriteRecordResponse> {
        let job = |judge: &Judge, request, _: Abandoned| {
            or_refusal!(WriteRecordResponse, records::write(judge, request))
        };
        self.run(request, |_| Work::Record, job).await
    }
}
