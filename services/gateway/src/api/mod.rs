//! The gRPC handlers. They only translate.

mod bans;
mod feed;
mod matches;
mod players;
mod ratings;
mod requests;
mod retention;
mod routes;
mod serve;
mod simulation;
mod subject;

use std::sync::Arc;

use futures_util::stream::BoxStream;
use teban_runtime::Shutdown;

use crate::auth::{Bans, Guests};
use crate::error::Result;
use crate::matches::Matches;
use crate::projection::Visible;
use crate::upstream::{Games, History, Simulation};

pub struct Api {
    pub matches: Matches,
    pub games: Arc<Games>,
    pub history: Arc<History>,
    pub simulation: Arc<Simulation>,
    pub guests: Guests,
    pub bans: Arc<Bans>,
    pub shutdown: Shutdown,
}

/// What a unary handler returns.
type Answer<T> = Result<Visible<T>>;

/// What a streaming handler returns.
type Answers<T> = Result<BoxStream<'static, Answer<T>>>;
