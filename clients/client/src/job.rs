//! Simulations that stream their progress.

use std::fmt;

use teban_proto::gateway::v1 as api;
use tonic::{Code, Response, Status, Streaming};

use crate::{Client, Error};

/// A job that runs on a server. Dropping it stops the job.
///
/// Its start is tried again like any call. If it breaks later, its work is lost, and it gives
/// the error.
#[must_use = "a job stops when it is dropped"]
pub struct Job<T> {
    client: Client,
    messages: Streaming<T>,
    is_done: fn(&T) -> bool,
}

impl<T: Default + PartialEq> Job<T> {
    /// Gives `progress` each message but heartbeats and the last, which is the result.
    pub async fn finish(mut self, mut progress: impl FnMut(T)) -> Result<T, Error> {
        let client = &self.client;
        while let Some(message) = client.within(client.silence, self.messages.message()).await? {
            if (self.is_done)(&message) {
                return Ok(message);
            } else if message != T::default() {
                progress(message);
            }
        }
        Err(Error::no_answer(Code::Unavailable, &client.url, "the job ended with no result"))
    }
}

impl<T> fmt::Debug for Job<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").finish_non_exhaustive()
    }
}

macro_rules! jobs {
    ($($(#[$doc:meta])* $name:ident($request:ident) -> $response:ident;)*) => {
        impl Client {$(
            $(#[$doc])*
            pub async fn $name(
                &self,
                request: api::$request,
            ) -> Result<Job<api::$response>, Error> {
                let open = || async { self.simulation().$name(self.authorized(request.clone())).await };
                self.start(open, |message| message.done).await
            }
        )*}
    };
}

jobs! {
    /// Finds the best actions of a position, with their values and main lines.
    analyze(AnalyzeRequest) -> AnalyzeResponse;
    /// Weighs every move that led to a position, and marks the costliest.
    review(ReviewRequest) -> ReviewResponse;
    /// Looks for the shortest mate by the seat to move.
    solve_mate(SolveMateRequest) -> SolveMateResponse;
    /// Searches for the playable plan that deals the most damage.
    optimize_skills(OptimizeSkillsRequest) -> OptimizeSkillsResponse;
}

impl Client {
    async fn start<T, F>(
        &self,
        open: impl Fn() -> F,
        is_done: fn(&T) -> bool,
    ) -> Result<Job<T>, Error>
    where
        F: Future<Output = Result<Response<Streaming<T>>, Status>>,
    {
        let messages = self.retry(self.deadline, open).await?.into_inner();
        Ok(Job { client: self.clone(), messages, is_done })
    }
}
