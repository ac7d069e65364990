//! The gRPC handlers. They only translate.

mod commands;
mod feed;
mod matches;
mod players;
mod requests;
mod simulation;
mod subject;
mod watching;

use std::sync::Arc;

use futures_util::Stream;
use teban_runtime::{Deadline, Replies, Reply, Shutdown, until};
use tonic::{Response, Status};

use crate::auth::{Expiry, Guests};
use crate::matches::Matches;
use crate::upstream::{History, Simulation};

pub struct Api {
    pub matches: Arc<Matches>,
    pub history: Arc<History>,
    pub simulation: Arc<Simulation>,
    pub guests: Guests,
    pub shutdown: Shutdown,
}

impl Api {
    /// Streams until the caller's token expires, its deadline passes or this replica stops.
    fn stream<T: Send + 'static>(
        &self,
        expiry: Expiry,
        replies: impl Stream<Item = Result<T, Status>> + Send + 'static,
    ) -> Reply<Replies<T>> {
        let mut replies = until(expiry.expired(), replies);
        if let Some(deadline) = Deadline::current() {
            replies = until(deadline.expired(), replies);
        }
        Ok(Response::new(self.shutdown.interrupt(replies)))
    }
}
