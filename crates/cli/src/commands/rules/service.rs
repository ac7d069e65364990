//! Calls to the service under test. Each is made twice, since the answers must be equal.

use std::time::Duration;

use teban_gateway::{RulesChannel, board_fault, optional_rebuild, rules_client, start_request};
use teban_proto::game::v1::{Game, Setup, Step, Violation};
use teban_proto::rules::v1::rules_service_client::RulesServiceClient;
use teban_proto::rules::v1::*;
use teban_runtime::{Deadline, Upstream, reason_of};
use tokio::time::{Instant, sleep};
use tonic::{Code, Response, Status};

/// As long as a gateway waits.
const CALL_TIMEOUT: Duration = Duration::from_secs(10);
const START_TIMEOUT: Duration = Duration::from_secs(5);

/// Where a service breaks the contract.
pub struct Fault {
    pub reason: &'static str,
    pub message: String,
}

pub type Checked<T = ()> = Result<T, Fault>;

pub fn require(holds: bool, reason: &'static str, message: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Fault { reason, message: message() }) }
}

pub fn require_no(fault: Option<&str>) -> Checked {
    require(fault.is_none(), "INVALID_ANSWER", || fault.unwrap_or_default().to_owned())
}

/// Fails if the service refused a request that it should accept.
pub fn require_accepted(call: &str, violation: Option<&Violation>) -> Checked {
    let Some(Violation { reason, message, .. }) = violation else { return Ok(()) };
    // This is how a Rust game's panic comes back.
    if reason == "RULES_FAILED" {
        return Err(Fault { reason: "CALL_FAILED", message: format!("{call}: {message}") });
    }
    Err(Fault { reason: "WRONG_REFUSAL", message: format!("{call} refuses: {message} ({reason})") })
}

pub struct Service(RulesServiceClient<RulesChannel>);

impl Service {
    pub fn new(upstream: Upstream) -> Self {
        Self(rules_client(RulesChannel::screened(upstream)))
    }

    /// Waits a little for a service that has only just been started.
    pub async fn games(&self) -> Checked<Vec<Game>> {
        let end = Instant::now() + START_TIMEOUT;
        let list = async {
            loop {
                match self.0.clone().list_games(ListGamesRequest {}).await {
                    Err(status) if status.code() == Code::Unavailable && Instant::now() < end => {}
                    reply => return reply,
                }
                sleep(Duration::from_millis(100)).await;
            }
        };
        Ok(once("ListGames", list).await?.games)
    }

    pub async fn start(&self, game: &str, setup: Setup) -> Checked<StartResponse> {
        let request = start_request(game, setup);
        let start = async || self.0.clone().start(request.clone()).await;
        twice("Start", start, |start| StartResponse { state: None, ..start.clone() }).await
    }

    /// Returns the refusal of a setup if the contract allows it: the user added an option or a
    /// position, or an option is missing.
    pub async fn allowed_refusal(&self, game: &Game, setup: &Setup) -> Option<Violation> {
        let refusal = self.start(&game.id, setup.clone()).await.ok()?.violation?;
        let has_options = setup.options.as_ref().is_some_and(|options| !options.is_empty());
        let lacks_option = !game.options.is_empty() && refusal.reason == "INVALID_OPTION";
        (has_options || !setup.start_position.is_empty() || lacks_option).then_some(refusal)
    }

    /// Whether it would begin a match for a gateway that knows no traits.
    pub async fn serves_older_gateways(&self, game: &str, setup: Setup) -> bool {
        let request = StartRequest { max_format: 0, ..start_request(game, setup) };
        once("Start", self.0.clone().start(request))
            .await
            .is_ok_and(|start| start.violation.is_none())
    }

    /// Judges each run of steps from the point, in one batch.
    pub async fn judge(&self, point: &Point, runs: Vec<Vec<Step>>) -> Checked<Vec<Verdict>> {
        let case = |steps| Case { point: Some(point.clone()), steps, ignore_turn: false };
        let request = JudgeRequest { cases: runs.into_iter().map(case).collect() };
        let judge = async || self.0.clone().judge(request.clone()).await;
        let stateless = |verdict: &Verdict| Verdict { state: None, ..verdict.clone() };
        let comparable =
            |reply: &JudgeResponse| reply.verdicts.iter().map(stateless).collect::<Vec<_>>();
        let verdicts = twice("Judge", judge, comparable).await?.verdicts;
        let is_whole = |(verdict, case): (&Verdict, &Case)| {
            verdict.violation.is_some() != (verdict.rulings.len() == case.steps.len())
        };
        let fits = verdicts.len() == request.cases.len()
            && verdicts.iter().zip(&request.cases).all(is_whole);
        require(fits, "INVALID_ANSWER", || {
            "Judge must give a verdict for each case, with a ruling for each step until a violation"
                .to_owned()
        })?;
        let mut refusals = verdicts.iter().filter_map(|verdict| verdict.violation.as_ref());
        require_accepted("Judge", refusals.find(|refusal| refusal.reason == "RULES_FAILED"))?;
        Ok(verdicts)
    }

    pub async fn legal(
        &self,
        point: &Point,
        seat: Option<i32>,
    ) -> Checked<ListLegalActionsResponse> {
        let request =
            ListLegalActionsRequest { point: Some(point.clone()), seat, ..Default::default() };
        let list = async || self.0.clone().list_legal_actions(request.clone()).await;
        let listed = twice("ListLegalActions", list, Clone::clone).await?;
        require_accepted("ListLegalActions", listed.violation.as_ref()).map(|()| listed)
    }

    pub async fn view(&self, point: &Point, viewer: Option<i32>) -> Checked<ViewResponse> {
        let request = ViewRequest { point: Some(point.clone()), viewer };
        let view = async || self.0.clone().view(request.clone()).await;
        let view = twice("View", view, Clone::clone).await?;
        let board = view.position.as_ref().and_then(|position| position.board.as_ref());
        require_no(board.and_then(board_fault)).map(|()| view)
    }

    /// It is asked once, since a bot whose time runs out may choose otherwise.
    pub async fn choose(&self, request: ChooseActionRequest) -> Checked<String> {
        let chosen = once("ChooseAction", self.0.clone().choose_action(request)).await?;
        require_accepted("ChooseAction", chosen.violation.as_ref()).map(|()| chosen.action)
    }

    /// `None` from a service that gives no states.
    pub async fn rebuild(&self, point: &Point) -> Checked<Option<State>> {
        let rebuilt = once("Rebuild", optional_rebuild(self.0.clone(), point.clone())).await?;
        require_accepted("Rebuild", rebuilt.violation.as_ref()).map(|()| rebuilt.state)
    }

    pub async fn write(&self, request: WriteRecordRequest) -> Checked<WriteRecordResponse> {
        let write = async || self.0.clone().write_record(request.clone()).await;
        twice("WriteRecord", write, Clone::clone).await
    }

    pub async fn read(&self, game: &str, content: Vec<u8>) -> Checked<ReadRecordsResponse> {
        let request = ReadRecordsRequest { game: game.to_owned(), content };
        let read = async || self.0.clone().read_records(request.clone()).await;
        twice("ReadRecords", read, Clone::clone).await
    }
}

async fn once<T>(
    name: &str,
    call: impl Future<Output = Result<Response<T>, Status>>,
) -> Checked<T> {
    let late = |_| Status::deadline_exceeded(format!("no answer in {} s", CALL_TIMEOUT.as_secs()));
    let reply = Deadline::after(CALL_TIMEOUT).enforce(call).await.map_err(late).flatten();
    reply.map(Response::into_inner).map_err(|status| {
        let is_invalid = reason_of(&status).is_some_and(|reason| reason == "BROKEN_CONTRACT");
        let reason = if is_invalid { "INVALID_ANSWER" } else { "CALL_FAILED" };
        Fault { reason, message: format!("{name}: {}", status.message()) }
    })
}

/// Makes a call twice and compares the answers. `comparable` strips their states, because equal
/// states may have different bytes.
async fn twice<T, Key: PartialEq>(
    name: &str,
    call: impl AsyncFn() -> Result<Response<T>, Status>,
    comparable: impl Fn(&T) -> Key,
) -> Checked<T> {
    let (first, second) = (once(name, call()).await?, once(name, call()).await?);
    let differs = || format!("{name} gives two answers to one request");
    require(comparable(&first) == comparable(&second), "NOT_REPEATABLE", differs).map(|()| first)
}
