//! What every call has in common.

use std::time::Duration;

use teban_proto::gateway::v1::feed_service_client::FeedServiceClient;
use teban_proto::gateway::v1::match_service_client::MatchServiceClient;
use teban_proto::gateway::v1::player_service_client::PlayerServiceClient;
use teban_proto::gateway::v1::simulation_service_client::SimulationServiceClient;
use tonic::transport::Channel;
use tonic::{Request, Response, Status};

use crate::{Client, Error};

/// An exported record or a long list of actions can pass tonic's default of 4 MiB.
const MAX_ANSWER_BYTES: usize = 128 << 20;

impl Client {
    pub(crate) async fn call<M: Clone, T, F>(
        &self,
        message: M,
        deadline: Duration,
        send: impl Fn(Request<M>) -> F,
    ) -> Result<T, Error>
    where
        F: Future<Output = Result<Response<T>, Status>>,
    {
        // The header holds eight digits, and tonic panics on a time that does not fit.
        let deadline = deadline.min(Duration::from_secs(99_999_999));
        let attempt = || {
            let mut request = self.authorized(message.clone());
            request.set_timeout(deadline);
            send(request)
        };
        self.retry(deadline, attempt).await.map(Response::into_inner)
    }

    pub(crate) fn deadline(&self) -> Duration {
        self.deadline
    }

    pub(crate) fn long_deadline(&self) -> Duration {
        self.deadline.saturating_mul(12)
    }

    pub(crate) fn matches(&self) -> MatchServiceClient<Channel> {
        MatchServiceClient::new(self.channel.clone()).max_decoding_message_size(MAX_ANSWER_BYTES)
    }

    pub(crate) fn feed(&self) -> FeedServiceClient<Channel> {
        FeedServiceClient::new(self.channel.clone()).max_decoding_message_size(MAX_ANSWER_BYTES)
    }

    pub(crate) fn players(&self) -> PlayerServiceClient<Channel> {
        PlayerServiceClient::new(self.channel.clone()).max_decoding_message_size(MAX_ANSWER_BYTES)
    }

    pub(crate) fn simulation(&self) -> SimulationServiceClient<Channel> {
        SimulationServiceClient::new(self.channel.clone())
            .max_decoding_message_size(MAX_ANSWER_BYTES)
    }
}

pub(crate) fn or_new_id(request_id: String) -> String {
    if request_id.is_empty() { uuid::Uuid::new_v4().to_string() } else { request_id }
}
