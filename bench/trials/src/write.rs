//! A write to a match, at the version that its sender expects.

use std::time::Duration;

use teban_proto::game::v1::Action;
use teban_proto::gateway::v1 as api;
use teban_proto::gateway::v1::match_service_client::MatchServiceClient;
use teban_proto::log::v1::Event;
use tokio::time::{sleep, timeout};
use tonic::metadata::AsciiMetadataValue;
use tonic::transport::Channel;
use tonic::{Code, Request, Response, Status};
use uuid::Uuid;

const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(50);
/// Failures of teban itself, which say nothing about the request.
pub const RETRYABLE_REASONS: [&str; 3] = ["CONTENDED", "OVERLOADED", "RULES_FAILED"];

#[derive(Clone, Copy, Debug)]
pub enum Command<'a> {
    Move(&'a str),
    Join { seat: i32 },
    Resign { seat: i32 },
    OfferDraw,
    RequestTakeback { seat: i32 },
    Answer { accept: bool },
    Pause,
    Resume,
    AddTime,
}

#[derive(Clone)]
pub struct Write<'a> {
    pub match_id: Uuid,
    pub request_id: String,
    pub version: i32,
    pub command: Command<'a>,
}

impl Write<'_> {
    /// Sends it once, and gives the events that it stored.
    pub async fn send(
        &self,
        gateway: Channel,
        authorization: &AsciiMetadataValue,
    ) -> Result<Response<Vec<Event>>, Status> {
        let mut gateway = MatchServiceClient::new(gateway);
        macro_rules! call {
            ($method:ident, $request:ident $(, $field:ident: $value:expr)*) => {{
                let mut request = api::$request::default();
                request.match_id = self.match_id.to_string();
                request.request_id = self.request_id.clone();
                request.expected_version = Some(self.version);
                $(request.$field = $value;)*
                gateway.$method(signed(request, authorization)).await?.map(|reply| reply.events)
            }};
        }
        Ok(match self.command {
            Command::Move(text) => {
                let action = Action { text: text.to_owned(), detail: None };
                call!(submit_action, SubmitActionRequest, action: Some(action))
            }
            Command::Join { seat } => call!(join_match, JoinMatchRequest, seat: Some(seat)),
            Command::Resign { seat } => call!(resign, ResignRequest, seat: Some(seat)),
            Command::OfferDraw => call!(offer_draw, OfferDrawRequest),
            Command::RequestTakeback { seat } => {
                call!(request_takeback, RequestTakebackRequest, seat: Some(seat))
            }
            Command::Answer { accept } => call!(answer_offer, AnswerOfferRequest, accept: accept),
            Command::Pause => call!(pause_match, PauseMatchRequest),
            Command::Resume => call!(resume_match, ResumeMatchRequest),
            Command::AddTime => {
                let minute = Duration::from_secs(60);
                call!(add_time, AddTimeRequest, amount: minute.try_into().ok())
            }
        })
    }
}

pub fn signed<T>(message: T, authorization: &AsciiMetadataValue) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("authorization", authorization.clone());
    request
}

/// The gateway's answer; `None`, after a pause, if the call's outcome is unknown.
pub async fn definite_answer<T>(
    call: impl Future<Output = Result<Response<T>, Status>>,
) -> Option<Result<T, Status>> {
    let is_an_answer = |status: &Status| {
        let in_doubt = matches!(status.code(), Code::Unavailable | Code::DeadlineExceeded);
        teban_runtime::reason_of(status)
            .is_some_and(|reason| !in_doubt && !RETRYABLE_REASONS.contains(&reason.as_str()))
    };
    match timeout(ATTEMPT_TIMEOUT, call).await {
        Ok(Ok(response)) => return Some(Ok(response.into_inner())),
        Ok(Err(status)) if is_an_answer(&status) => return Some(Err(status)),
        _ => sleep(PAUSE).await,
    }
    None
}
