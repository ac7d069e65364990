//! One game's rules service.

use std::sync::Arc;

use prost::Message;
use teban_proto::game::v1::{Game, Setup, Step, Violation};
use teban_proto::rules::v1::rules_service_client::RulesServiceClient;
use teban_proto::rules::v1::*;
use teban_referee::Fault;
use teban_runtime::{Batcher, INTERNAL_MESSAGE_BYTES, Tenant};
use tokio::sync::SemaphorePermit;
use tokio::time::Instant;
use tonic::{Code, Response, Status};

use super::probe::JudgeProbe;
use super::share::{Share, Work};
use super::{BATCH, RulesChannel, answer};
use crate::errors::{bad_input, faulted, is_failure};

pub const SERVICE: &str = "rules";

/// So that a case that is slow to judge holds up only its own batch.
const MAX_BATCHES: usize = 4;

pub type Client = RulesServiceClient<RulesChannel>;

/// A client that takes whatever its channel lets through.
pub fn rules_client(channel: RulesChannel) -> Client {
    Client::new(channel).max_decoding_message_size(INTERNAL_MESSAGE_BYTES)
}

/// The service failed, or else it answered or refused.
pub type Judged<T> = Result<Result<T, Violation>, Status>;

/// Each game has a queue of its own, so that a slow one holds up no other.
pub struct Rules {
    game: Game,
    client: Client,
    share: Arc<Share>,
    cases: Batcher<Case, Result<Verdict, Status>>,
    probe: JudgeProbe,
}

impl Rules {
    pub fn new(game: Game, client: Client, share: Arc<Share>) -> Self {
        let (batch_client, is_extra) = (client.clone(), !share.is_whole());
        let cases = Batcher::overlapping("judge", BATCH, MAX_BATCHES, move |cases| {
            judge_batch(batch_client.clone(), cases, is_extra)
        });
        Self { game, client, share, cases, probe: JudgeProbe::default() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether it is a game of a user's own rules service.
    pub fn is_extra(&self) -> bool {
        !self.share.is_whole()
    }

    /// What to hold during work that will wait for these rules.
    pub fn place(&self, work: Work) -> Result<Option<SemaphorePermit<'_>>, Status> {
        self.share.place(work)
    }

    /// Finds out whether moves can be judged.
    pub async fn probe(&self) {
        self.probe.run(&self.client, &self.game.id).await;
    }

    /// When moves could last be judged, if they cannot now.
    pub fn failing_since(&self) -> Option<Instant> {
        self.probe.failing_since()
    }

    pub fn seat_count(&self, variant: &str) -> Option<usize> {
        Some(self.game.variants.iter().find(|known| known.id == variant)?.seats.len())
    }

    pub async fn start(&self, setup: Setup) -> Result<StartResponse, Status> {
        let request = StartRequest { game: self.game.id.clone(), setup: Some(setup) };
        let mut response = self.call(Work::Call, self.client.clone().start(request)).await?;
        response.violation.take().map_or(Ok(response), |violation| Err(bad_input(violation, None)))
    }

    /// Judges one step, in a batch with other matches' steps.
    pub async fn judge(
        &self,
        point: Point,
        step: Step,
        ignore_turn: bool,
    ) -> Judged<(Ruling, Option<State>)> {
        only_ruling(self.hear(Case { point: Some(point), steps: vec![step], ignore_turn }).await?)
    }

    /// Judges one live case, in a batch unless its player could make that slow.
    pub async fn hear(&self, case: Case) -> Result<Verdict, Status> {
        let verdict = self.send_live(case).await;
        if verdict.as_ref().map_or(true, |it| it.violation.as_ref().is_some_and(is_failure)) {
            self.probe.note_failed_move();
        }
        verdict
    }

    async fn send_live(&self, case: Case) -> Result<Verdict, Status> {
        if self.game.judge_separately && Tenant::current().is_some() {
            return self.share.call(Work::Call, judge_alone(self.client.clone(), case)).await;
        }
        let bytes = case.encoded_len();
        self.share.call(Work::Call, self.cases.call(case, bytes)).await?
    }

    /// Judges one step, apart from the queue that live moves wait in.
    pub async fn judge_apart(&self, point: Point, step: Step) -> Judged<(Ruling, Option<State>)> {
        let case = Case { point: Some(point), steps: vec![step], ignore_turn: false };
        only_ruling(self.judge_lines(vec![case]).await?.remove(0))
    }

    /// Judges whole lines, apart from the queue that live moves wait in.
    pub async fn judge_lines(&self, cases: Vec<Case>) -> Result<Vec<Verdict>, Status> {
        let count = cases.len();
        let verdicts = self.share.call(Work::Bulk, judge(self.client.clone(), cases)).await?;
        if verdicts.len() == count { Ok(verdicts) } else { Err(miscounted()) }
    }

    pub async fn rebuild(&self, point: Point) -> Judged<Option<State>> {
        let response = self.call(Work::Call, optional_rebuild(self.client.clone(), point)).await?;
        Ok(response.violation.map_or(Ok(response.state), Err))
    }

    pub async fn legal(
        &self,
        request: ListLegalActionsRequest,
    ) -> Judged<ListLegalActionsResponse> {
        let mut response =
            self.call(Work::Call, self.client.clone().list_legal_actions(request)).await?;
        Ok(response.violation.take().map_or(Ok(response), Err))
    }

    pub async fn view(&self, request: ViewRequest) -> Judged<ViewResponse> {
        let mut response = self.call(Work::Call, self.client.clone().view(request)).await?;
        Ok(response.violation.take().map_or(Ok(response), Err))
    }

    /// The games of a record file; `None` if it is not this game's kind.
    pub async fn read_records(&self, content: Vec<u8>) -> Result<Option<Vec<Record>>, Status> {
        let request = ReadRecordsRequest { game: self.game.id.clone(), content };
        let response = self.call(Work::Bulk, self.client.clone().read_records(request)).await?;
        let line = Some(response.violation_line).filter(|&line| line > 0);
        match response.violation {
            None => Ok(Some(response.records)),
            Some(violation) if violation.reason == "UNKNOWN_FORMAT" => Ok(None),
            Some(violation) => Err(bad_input(violation, line)),
        }
    }

    pub async fn write_record(&self, request: WriteRecordRequest) -> Judged<WriteRecordResponse> {
        let mut response = self.call(Work::Bulk, self.client.clone().write_record(request)).await?;
        Ok(response.violation.take().map_or(Ok(response), Err))
    }

    async fn call<T>(
        &self,
        work: Work,
        call: impl Future<Output = Result<Response<T>, Status>>,
    ) -> Result<T, Status> {
        self.share.call(work, async { answer(SERVICE, call.await) }).await
    }
}

fn only_ruling(mut verdict: Verdict) -> Judged<(Ruling, Option<State>)> {
    if let Some(violation) = verdict.violation {
        return Ok(Err(violation));
    }
    let silent = || faulted(Fault::Rules("a verdict has neither ruling nor violation"));
    Ok(Ok((verdict.rulings.pop().ok_or_else(silent)?, verdict.state)))
}

/// One case may make an extra service fail. Each is then judged alone, so that only its match suffers.
async fn judge_batch(
    client: Client,
    cases: Vec<Case>,
    is_extra: bool,
) -> Result<Vec<Result<Verdict, Status>>, Status> {
    let copies = (is_extra && cases.len() > 1).then(|| cases.clone());
    match (judge(client.clone(), cases).await, copies) {
        (Err(status), Some(cases)) if status.code() == Code::Internal => {
            let mut verdicts = Vec::new();
            for case in cases {
                verdicts.push(judge_alone(client.clone(), case).await);
            }
            Ok(verdicts)
        }
        (verdicts, _) => Ok(verdicts?.into_iter().map(Ok).collect()),
    }
}

async fn judge_alone(client: Client, case: Case) -> Result<Verdict, Status> {
    judge(client, vec![case]).await?.pop().ok_or_else(miscounted)
}

fn miscounted() -> Status {
    faulted(Fault::Rules("Judge must give one verdict for each case"))
}

async fn judge(mut client: Client, cases: Vec<Case>) -> Result<Vec<Verdict>, Status> {
    Ok(answer(SERVICE, client.judge(JudgeRequest { cases }).await)?.verdicts)
}

/// A service that gives no states needs no Rebuild, so its lack counts as an empty answer.
pub async fn optional_rebuild(
    mut client: Client,
    point: Point,
) -> Result<Response<RebuildResponse>, Status> {
    match client.rebuild(RebuildRequest { point: Some(point) }).await {
        Err(status) if status.code() == Code::Unimplemented => {
            Ok(Response::new(RebuildResponse::default()))
        }
        reply => reply,
    }
}
