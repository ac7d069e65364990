//! Simulations that stream their progress.

use std::fmt;

use teban_proto::gateway::v1 as api;
use tonic::{Code, Streaming};

use crate::{Client, Error};

/// A job that runs on a server. Dropping it stops the job.
///
/// Starting a job is retried like any call. If its stream breaks later, the work is lost and
/// [`Job::finish`] returns the error.
///
/// ```no_run
/// use teban_client::proto::gateway::v1::{AnalyzeRequest, Subject};
///
/// # async fn example(client: teban_client::Client) -> Result<(), teban_client::Error> {
/// let subject = Some(Subject { game: "shogi".into(), ..Default::default() });
/// let job = client.analyze(AnalyzeRequest { subject, ..Default::default() }).await?;
/// let result = job.finish(|progress| println!("so far: {:?}", progress.analysis)).await?;
/// println!("final: {:?}", result.analysis);
/// # Ok(())
/// # }
/// ```
#[must_use = "a job stops when it is dropped"]
pub struct Job<T> {
    client: Client,
    messages: Streaming<T>,
    is_done: fn(&T) -> bool,
}

impl<T: Default + PartialEq> Job<T> {
    /// Waits for the last message, which is the result. Each earlier message that is not a
    /// heartbeat is passed to `progress`.
    ///
    /// # Errors
    ///
    /// The server's error if the job fails, or `NO_ANSWER` if the stream breaks, falls silent or
    /// ends with no result.
    pub async fn finish(mut self, mut progress: impl FnMut(T)) -> Result<T, Error> {
        let client = &self.client;
        while let Some(message) =
            client.with_timeout(client.heartbeat_timeout, self.messages.message()).await?
        {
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
            #[doc = "\n # Errors\n\n The gateway's refusal, or the last failure once the retries end. See [`Error`]."]
            pub async fn $name(
                &self,
                request: api::$request,
            ) -> Result<Job<api::$response>, Error> {
                let open = || async { self.simulation().$name(self.authorized(request.clone())).await };
                let messages = self.retry(self.deadline, open).await?.into_inner();
                Ok(Job { client: self.clone(), messages, is_done: |message| message.done })
            }
        )*}
    };
}

jobs! {
    /// Finds the best actions of a position, with their values and main lines.
    analyze(AnalyzeRequest) -> AnalyzeResponse;
    /// Evaluates every move that led to a position, and marks the worst mistakes.
    review(ReviewRequest) -> ReviewResponse;
    /// Looks for a mate by the seat to move, and then for shorter ones.
    solve_mate(SolveMateRequest) -> SolveMateResponse;
    /// Searches for the playable plan that deals the most damage.
    optimize_skills(OptimizeSkillsRequest) -> OptimizeSkillsResponse;
}
