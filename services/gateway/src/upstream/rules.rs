//! One game's rules service.

use std::sync::Arc;

use prost::Message;
use teban_proto::game::v1::{Action, Game, Setup, Step, Violation};
use teban_proto::rules::v1::rules_service_client::RulesServiceClient;
use teban_proto::rules::v1::*;
use teban_referee::Fault;
use teban_runtime::{Batcher, INTERNAL_MESSAGE_BYTES, Tenant};
use tokio::sync::SemaphorePermit;
use tokio::time::Instant;
use tonic::{Code, Response, Status};

use super::concurrency::{ConcurrencyLimits, Work};
use super::probe::JudgeProbe;
use super::{BATCH, RulesChannel, answer};
use crate::error::{Error, ErrorKind, Result, ViolationKind, is_failure};

pub const SERVICE: &str = "rules";

/// So that a case that is slow to judge holds up only its own batch.
const MAX_BATCHES: usize = 4;

pub type Client = RulesServiceClient<RulesChannel>;

/// A client that takes whatever its channel lets through.
pub fn rules_client(channel: RulesChannel) -> Client {
    Client::new(channel).max_decoding_message_size(INTERNAL_MESSAGE_BYTES)
}

/// Each game has a queue of its own, so that a slow one holds up no other.
pub struct Rules {
    game: Game,
    client: Client,
    limits: Arc<ConcurrencyLimits>,
    cases: Batcher<Case, Result<Verdict>>,
    probe: JudgeProbe,
}

impl Rules {
    pub fn new(game: Game, client: Client, limits: Arc<ConcurrencyLimits>) -> Self {
        let (batch_client, is_extra) = (client.clone(), limits.is_limited());
        let cases = Batcher::overlapping("judge", BATCH, MAX_BATCHES, move |cases| {
            judge_batch(batch_client.clone(), cases, is_extra)
        });
        Self { game, client, limits, cases, probe: JudgeProbe::default() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether it is a game of a user's own rules service.
    pub fn is_extra(&self) -> bool {
        self.limits.is_limited()
    }

    /// A permit to hold during work that will wait for these rules.
    pub fn acquire(&self, work: Work) -> Result<Option<SemaphorePermit<'_>>> {
        self.limits.acquire(work)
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

    pub async fn start(&self, setup: Setup) -> Result<StartResponse> {
        let request = StartRequest { game: self.game.id.clone(), setup: Some(setup) };
        let mut response = self.call(Work::Call, self.client.clone().start(request)).await?;
        response
            .violation
            .take()
            .map_or(Ok(response), |violation| Err(Error::BadInput(violation, None)))
    }

    /// Judges one step, in a batch with other matches' steps.
    pub async fn judge(
        &self,
        point: Point,
        step: Step,
        ignore_turn: bool,
    ) -> Result<(Ruling, Option<State>)> {
        only_ruling(
            self.judge_live(Case { point: Some(point), steps: vec![step], ignore_turn }).await?,
        )
    }

    /// Judges one live case, in a batch unless its player could make that slow.
    pub async fn judge_live(&self, case: Case) -> Result<Verdict> {
        let verdict = self.send_live(case).await;
        if verdict
            .as_ref()
            .map_or(true, |verdict| verdict.violation.as_ref().is_some_and(is_failure))
        {
            self.probe.note_failed_move();
        }
        verdict
    }

    async fn send_live(&self, case: Case) -> Result<Verdict> {
        if self.game.judge_separately && Tenant::current().is_some() {
            return self.limits.call(Work::Call, judge_alone(self.client.clone(), case)).await;
        }
        let bytes = case.encoded_len();
        self.limits.call(Work::Call, async { self.cases.call(case, bytes).await? }).await
    }

    /// Judges one step, apart from the queue that live moves wait in.
    pub async fn judge_unbatched(
        &self,
        point: Point,
        step: Step,
    ) -> Result<(Ruling, Option<State>)> {
        let case = Case { point: Some(point), steps: vec![step], ignore_turn: false };
        only_ruling(self.judge_lines(vec![case]).await?.remove(0))
    }

    /// Judges whole lines, apart from the queue that live moves wait in.
    pub async fn judge_lines(&self, cases: Vec<Case>) -> Result<Vec<Verdict>> {
        let count = cases.len();
        let verdicts = self.limits.call(Work::Bulk, judge(self.client.clone(), cases)).await?;
        if verdicts.len() == count { Ok(verdicts) } else { Err(miscounted()) }
    }

    pub async fn rebuild(&self, point: Point) -> Result<Option<State>> {
        let response = self.call(Work::Call, optional_rebuild(self.client.clone(), point)).await?;
        unless_violated(response.violation, response.state)
    }

    pub async fn legal(&self, request: ListLegalActionsRequest) -> Result<Vec<Action>> {
        let response =
            self.call(Work::Call, self.client.clone().list_legal_actions(request)).await?;
        unless_violated(response.violation, response.actions)
    }

    pub async fn view(&self, request: ViewRequest) -> Result<ViewResponse> {
        let mut response = self.call(Work::Call, self.client.clone().view(request)).await?;
        unless_violated(response.violation.take(), response)
    }

    /// The games of a record file; `None` if it is not this game's kind.
    pub async fn read_records(&self, content: Vec<u8>) -> Result<Option<Vec<Record>>> {
        let request = ReadRecordsRequest { game: self.game.id.clone(), content };
        let response = self.call(Work::Bulk, self.client.clone().read_records(request)).await?;
        let line = Some(response.violation_line).filter(|&line| line > 0);
        match response.violation {
            None => Ok(Some(response.records)),
            Some(violation) if ViolationKind::of(&violation) == ViolationKind::UnknownFormat => {
                Ok(None)
            }
            Some(violation) => Err(Error::BadInput(violation, line)),
        }
    }

    pub async fn write_record(&self, request: WriteRecordRequest) -> Result<WriteRecordResponse> {
        let mut response = self.call(Work::Bulk, self.client.clone().write_record(request)).await?;
        unless_violated(response.violation.take(), response)
    }

    async fn call<T>(
        &self,
        work: Work,
        call: impl Future<Output = Result<Response<T>, Status>>,
    ) -> Result<T> {
        self.limits.call(work, async { answer(SERVICE, call.await) }).await
    }
}

fn unless_violated<T>(violation: Option<Violation>, answer: T) -> Result<T> {
    violation.map_or(Ok(answer), |violation| Err(Error::Violation(violation)))
}

fn only_ruling(mut verdict: Verdict) -> Result<(Ruling, Option<State>)> {
    if let Some(violation) = verdict.violation {
        return Err(Error::Violation(violation));
    }
    let empty = || Error::Fault(Fault::Rules("a verdict has neither ruling nor violation"));
    Ok((verdict.rulings.pop().ok_or_else(empty)?, verdict.state))
}

/// One case may make an extra service fail. Each is then judged alone, so that only its match suffers.
async fn judge_batch(
    client: Client,
    cases: Vec<Case>,
    is_extra: bool,
) -> Result<Vec<Result<Verdict>>, Status> {
    let copies = (is_extra && cases.len() > 1).then(|| cases.clone());
    match (judge(client.clone(), cases).await, copies) {
        (Err(error), Some(cases)) if error.kind() == ErrorKind::Internal => {
            let mut verdicts = Vec::new();
            for case in cases {
                verdicts.push(judge_alone(client.clone(), case).await);
            }
            Ok(verdicts)
        }
        (verdicts, _) => Ok(verdicts?.into_iter().map(Ok).collect()),
    }
}

async fn judge_alone(client: Client, case: Case) -> Result<Verdict> {
    judge(client, vec![case]).await?.pop().ok_or_else(miscounted)
}

fn miscounted() -> Error {
    Error::Fault(Fault::Rules("Judge must give one verdict for each case"))
}

async fn judge(mut client: Client, cases: Vec<Case>) -> Result<Vec<Verdict>> {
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
