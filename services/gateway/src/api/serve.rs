//! Joins tonic's traits to the handlers. This is the only code that builds a response.

use futures_util::future::OptionFuture;
use futures_util::{Stream, TryStreamExt};
use teban_referee::Caller;
use teban_runtime::{Deadline, Replies, Reply, until};
use tonic::{Response, Status};

use super::{Answer, Api};
use crate::auth::Identity;
use crate::error::{Error, Result};
use crate::projection::Visible;

/// Implements a service. Each call goes to the method of [`Api`] that has its name.
macro_rules! serve {
    (
        $service:path;
        $(token { $($token_call:ident($token_request:ty) -> $token_response:ty;)* })?
        unary { $($call:ident($request:ty) -> $response:ty;)* }
        streams { $($stream:ident($stream_request:ty) -> $stream_type:ident<$item:ty>;)* }
        $(commands { $(
            $name:literal: $command_call:ident($binding:ident: $command_request:ty) -> $answer:ident
                => $command:expr $(, prepare: $prepare:expr)? $(, invitation_code: $code:expr)?;
        )* })?
    ) => {
        #[tonic::async_trait]
        impl $service for Api {
            $($(async fn $token_call(&self, request: Request<$token_request>) -> Reply<$token_response> {
                respond(Api::$token_call(self, request))
            })*)?

            $(async fn $call(&self, request: Request<$request>) -> Reply<$response> {
                let (identity, request) = Identity::of(request)?;
                let answer = Api::$call(self, &identity.caller, request).await;
                respond(self.hide_removal(&identity.caller, answer).await)
            })*

            $(type $stream_type = Replies<$item>;

            async fn $stream(&self, request: Request<$stream_request>) -> Reply<Replies<$item>> {
                let (identity, request) = Identity::of(request)?;
                let answers = Api::$stream(self, identity.caller.clone(), request).await;
                let answers = self.hide_removal(&identity.caller, answers).await?;
                self.stream(identity, answers)
            })*

            $($(async fn $command_call(&self, request: Request<$command_request>) -> Reply<$answer> {
                let (Identity { caller, .. }, mut $binding) = Identity::of(request)?;
                $($prepare;)?
                // The id has several spellings, and a request id belongs to its match anyway.
                let match_id = input::match_id(&std::mem::take(&mut $binding.match_id))?;
                let submission = Submission {
                    match_id,
                    key: requests::key(&caller, $name, &$binding.request_id, &$binding)?,
                    expected_version: $binding.expected_version.map(Version),
                    invitation_code: String::from_iter([String::new() $(, $code)?]),
                    command: $command,
                };
                let events = self.matches.writer.submit(&caller, &submission).await;
                let events = self.hide_removal(&caller, events).await?;
                respond(Ok(events.map(|events| {
                    let (version, server_time) = events.last().map_or((0, None), |last| (last.version, last.time));
                    $answer { version, events, server_time }
                })))
            })*)?
        }
    };
}
pub(super) use serve;

pub fn respond<T>(answer: Answer<T>) -> Reply<T> {
    Ok(Response::new(answer?.into_inner()))
}

impl Api {
    /// To an outsider, a private match that has been removed has never existed.
    pub(super) async fn hide_removal<T>(&self, caller: &Caller, answer: Result<T>) -> Result<T> {
        let removed = answer.as_ref().err().and_then(Error::removed_private_match);
        match removed.filter(|_| !caller.sees_all) {
            Some(id) if !Box::pin(self.history.was_member(id, &caller.player)).await? => {
                Err(Error::Hidden(id))
            }
            _ => answer,
        }
    }

    /// Streams until the caller's token expires, they are banned, the deadline passes or this replica
    /// stops.
    pub(super) fn stream<T: Send + 'static>(
        &self,
        identity: Identity,
        answers: impl Stream<Item = Answer<T>> + Send + 'static,
    ) -> Reply<Replies<T>> {
        let (stop, bans) = (self.shutdown.interruption(), self.bans.clone());
        let deadline = OptionFuture::from(Deadline::current().map(Deadline::expired));
        let end = async move {
            tokio::select! {
                biased;
                status = stop => status,
                Some(status) = deadline => status,
                status = identity.expiry.expired() => status,
                status = bans.banned(identity.caller.player) => status,
            }
        };
        Ok(Response::new(until(end, answers.map_ok(Visible::into_inner).map_err(Status::from))))
    }
}
