//! The gRPC handlers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use teban_catalog::Catalog;
use teban_proto::game::v1::{Abilities, Game};
use teban_proto::rules::v1::rules_service_server::RulesService;
use teban_proto::rules::v1::*;
use teban_runtime::{Reply, Tenant};
use tonic::{Request, Response};

use crate::judge::Judge;
use crate::workers::{Abandoned, Work, Workers};
use crate::{bots, records};

/// A gateway asks for no more than 2 s.
const MAX_THINKING_TIME: Duration = Duration::from_secs(10);

pub struct Service {
    judge: Arc<Judge>,
    workers: Workers,
    games: Vec<Game>,
}

impl Service {
    /// It lists no bots, since the simulation service plays teban's own games.
    pub fn new(catalog: Catalog) -> Self {
        let games = catalog.games().map(|game| game.info().into()).collect();
        Self { workers: Workers::new(&catalog), judge: Arc::new(Judge::new(catalog)), games }
    }

    pub fn with_bots(catalog: Catalog) -> Self {
        let mut service = Self::new(catalog.clone());
        for (listed, game) in service.games.iter_mut().zip(catalog.games()) {
            let bot_levels = bots::levels(&catalog, game).into();
            listed.abilities = Some(Abilities { bot_levels, ..Abilities::default() });
        }
        service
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
        Ok(Response::new(ListGamesResponse { games: self.games.clone() }))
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

    async fn choose_action(
        &self,
        request: Request<ChooseActionRequest>,
    ) -> Reply<ChooseActionResponse> {
        let (judge, request) = (self.judge.clone(), request.into_inner());
        let time = request.time.and_then(|time| Duration::try_from(time).ok()).unwrap_or_default();
        let deadline = Instant::now() + time.min(MAX_THINKING_TIME);
        let chosen = self.workers.run_bot(move |abandoned| {
            let chosen =
                bots::choose(&judge, request, &|| abandoned() || Instant::now() >= deadline);
            let response = |action| ChooseActionResponse { violation: None, action };
            or_refusal!(ChooseActionResponse, chosen.map(Option::unwrap_or_default).map(response))
        });
        chosen.await.map(Response::new)
    }

    async fn read_records(
        &self,
        request: Request<ReadRecordsRequest>,
    ) -> Reply<ReadRecordsResponse> {
        let job = |judge: &Judge, request, _: Abandoned| records::read(judge.catalog(), &request);
        self.run(request, |_| Work::Record, job).await
    }

    async fn read_tree(&self, request: Request<ReadTreeRequest>) -> Reply<ReadTreeResponse> {
        let job = |judge: &Judge, request: ReadTreeRequest, _: Abandoned| {
            let game = judge.catalog().game(&request.game).ok();
            let tree = game.and_then(|game| game.read_tree(&request.source));
            ReadTreeResponse { tree: tree.map(Into::into) }
        };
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
