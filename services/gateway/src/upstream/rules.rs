//! One game's rules service.

use std::sync::Arc;

use prost::Message;
use teban_proto::EVENT_FORMAT;
use teban_proto::game::v1::{Game, RecordTree, Setup, Step, Variant, Violation};
use teban_proto::rules::v1::rules_service_client::RulesServiceClient;
use teban_proto::rules::v1::*;
use teban_referee::Fault;
use teban_runtime::{Batcher, INTERNAL_MESSAGE_BYTES, Tenant, failure, reason_of};
use tokio::sync::SemaphorePermit;
use tokio::time::Instant;
use tonic::{Code, Response, Status};

use super::concurrency::{ConcurrencyLimits, Work};
use super::probe::JudgeProbe;
use super::{BATCH, RulesChannel, answer};
use crate::board;
use crate::error::{Error, ErrorKind, Result, ViolationKind, is_failure};

pub const SERVICE: &str = "rules";

pub const WITHHELD: &str =
    "the cause is withheld, as it may quote a secret; try `teban rules check`";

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
    connection: Connection,
    limits: Arc<ConcurrencyLimits>,
    cases: Batcher<Case, Result<Verdict>>,
    probe: JudgeProbe,
}

impl Rules {
    pub fn new(game: Game, client: Client, limits: Arc<ConcurrencyLimits>) -> Self {
        let mut traits = game.variants.iter().filter_map(|variant| variant.traits);
        let is_confidential = traits.any(|traits| traits.chance || traits.secrets);
        let connection = Connection { client, is_extra: limits.is_limited(), is_confidential };
        let batches = connection.clone();
        let cases = Batcher::overlapping("judge", BATCH, MAX_BATCHES, move |cases| {
            batches.clone().judge_batch(cases)
        });
        Self { game, connection, limits, cases, probe: JudgeProbe::default() }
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
        self.probe.run(&self.connection.client, &self.game.id).await;
    }

    /// Whether a move or a probe has just failed.
    pub fn is_suspect(&self) -> bool {
        self.probe.is_suspect()
    }

    /// When moves could last be judged, if they cannot now.
    pub fn failing_since(&self) -> Option<Instant> {
        self.probe.failing_since()
    }

    pub fn variant(&self, id: &str) -> Option<Variant> {
        self.game.variants.iter().find(|variant| variant.id == id).cloned()
    }

    pub async fn start(&self, setup: Setup) -> Result<StartResponse> {
        let request = start_request(&self.game.id, setup);
        let mut response = self.call(Work::Call, self.client().start(request)).await?;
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
    async fn judge_live(&self, case: Case) -> Result<Verdict> {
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
            return Box::pin(self.limits.call(Work::Call, self.connection.judge_alone(case))).await;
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
        let verdicts = self.limits.call(Work::Bulk, self.connection.judge(cases)).await?;
        if verdicts.len() == count { Ok(verdicts) } else { Err(miscounted()) }
    }

    pub async fn rebuild(&self, point: Point) -> Result<Option<State>> {
        let response = self.call(Work::Call, optional_rebuild(self.client(), point)).await?;
        unless_violated(response.violation, response.state)
    }

    pub async fn legal(
        &self,
        request: ListLegalActionsRequest,
    ) -> Result<ListLegalActionsResponse> {
        let mut response = self.call(Work::Call, self.client().list_legal_actions(request)).await?;
        unless_violated(response.violation.take(), response)
    }

    pub async fn view(&self, request: ViewRequest) -> Result<ViewResponse> {
        let mut response = self.call(Work::Call, self.client().view(request)).await?;
        let completed = response.position.as_mut().map_or(Ok(()), board::complete);
        completed.map_err(Fault::Rules)?;
        unless_violated(response.violation.take(), response)
    }

    /// A bot's action, or an empty text. The caller holds a permit for [`Work::Bot`].
    pub async fn choose(&self, request: ChooseActionRequest) -> Result<String> {
        let response = self.connection.answer(self.client().choose_action(request).await)?;
        unless_violated(response.violation, response.action)
    }

    /// The games of a record file; `None` if it is not this game's kind.
    pub async fn read_records(&self, content: Vec<u8>) -> Result<Option<Vec<Record>>> {
        let request = ReadRecordsRequest { game: self.game.id.clone(), content };
        let response = self.call(Work::Bulk, self.client().read_records(request)).await?;
        let line = Some(response.violation_line).filter(|&line| line > 0);
        match response.violation {
            None => Ok(Some(response.records)),
            Some(violation) if ViolationKind::of(&violation) == ViolationKind::UnknownFormat => {
                Ok(None)
            }
            Some(violation) => Err(Error::BadInput(violation, line)),
        }
    }

    /// What an imported match's file adds to its moves, if the rules can tell.
    pub async fn read_tree(&self, source: String) -> Result<Option<RecordTree>> {
        let request = ReadTreeRequest { game: self.game.id.clone(), source };
        let read = async { optional(self.client().read_tree(request).await) };
        Ok(self.call(Work::Bulk, read).await?.tree)
    }

    pub async fn write_record(&self, request: WriteRecordRequest) -> Result<WriteRecordResponse> {
        let mut response = self.call(Work::Bulk, self.client().write_record(request)).await?;
        unless_violated(response.violation.take(), response)
    }

    async fn call<T>(
        &self,
        work: Work,
        call: impl Future<Output = Result<Response<T>, Status>>,
    ) -> Result<T> {
        self.limits.call(work, async { self.connection.answer(call.await) }).await
    }

    fn client(&self) -> Client {
        self.connection.client.clone()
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

/// The way to the rules of one game.
#[derive(Clone)]
struct Connection {
    client: Client,
    is_extra: bool,
    /// The game has chance or secrets, which the text of an exception may quote.
    is_confidential: bool,
}

impl Connection {
    /// One case may make an extra service fail. Each is then judged alone, so that only its match suffers.
    async fn judge_batch(self, cases: Vec<Case>) -> Result<Vec<Result<Verdict>>, Status> {
        let copies = (self.is_extra && cases.len() > 1).then(|| cases.clone());
        match (self.judge(cases).await, copies) {
            (Err(error), Some(cases)) if error.kind() == ErrorKind::Internal => {
                let mut verdicts = Vec::new();
                for case in cases {
                    verdicts.push(self.judge_alone(case).await);
                }
                Ok(verdicts)
            }
            (verdicts, _) => Ok(verdicts?.into_iter().map(Ok).collect()),
        }
    }

    async fn judge_alone(&self, case: Case) -> Result<Verdict> {
        self.judge(vec![case]).await?.pop().ok_or_else(miscounted)
    }

    async fn judge(&self, cases: Vec<Case>) -> Result<Vec<Verdict>> {
        Ok(self.answer(self.client.clone().judge(JudgeRequest { cases }).await)?.verdicts)
    }

    fn answer<T>(&self, reply: Result<Response<T>, Status>) -> Result<T> {
        let withhold = |status: Status| match reason_of(&status).as_deref() {
            Some(reason @ "RULES_FAILED") => {
                failure(status.code(), reason, format!("the rules failed; {WITHHELD}"))
            }
            // These are teban's own words.
            Some(_) => status,
            None => Status::new(status.code(), WITHHELD),
        };
        answer(SERVICE, if self.is_confidential { reply.map_err(withhold) } else { reply })
    }
}

fn miscounted() -> Error {
    Error::Fault(Fault::Rules("Judge must give one verdict for each case"))
}

/// It says that the caller knows traits.
pub fn start_request(game: &str, setup: Setup) -> StartRequest {
    StartRequest { game: game.to_owned(), setup: Some(setup), max_format: EVENT_FORMAT }
}

/// A service that gives no states needs no Rebuild.
pub async fn optional_rebuild(
    mut client: Client,
    point: Point,
) -> Result<Response<RebuildResponse>, Status> {
    optional(client.rebuild(RebuildRequest { point: Some(point) }).await)
}

/// The lack of an optional call counts as an empty answer.
fn optional<T: Default>(reply: Result<Response<T>, Status>) -> Result<Response<T>, Status> {
    match reply {
        Err(status) if status.code() == Code::Unimplemented => Ok(Response::new(T::default())),
        reply => reply,
    }
}
