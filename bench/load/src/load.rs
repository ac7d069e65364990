//! Offers moves to gateways, from many tables in turn.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use futures_util::stream::{self, FuturesUnordered};
use futures_util::{StreamExt, TryStreamExt};
use tokio::time::{Instant, sleep_until};

use crate::{Caller, Result, Script, Table, Tally, Wire};

/// Calls at once outside the timed spells, well within a gateway's default limits.
const CHORES: usize = 128;

/// The way to one or more gateways.
#[derive(Clone)]
pub struct Route {
    /// They take each match's moves in turn.
    pub urls: Vec<String>,
    /// The roots to trust for `https://`.
    pub tls_ca: Option<PathBuf>,
    /// How many the tables share, to each gateway.
    pub connections: usize,
}

/// When moves fall due.
#[derive(Clone, Copy)]
pub enum Pace {
    /// A closed loop: this many are always in flight.
    InFlight(usize),
    /// An open loop: this many each second, evenly. One that finds no idle table waits for one.
    PerSecond(f64),
}

/// The tables that have no move in flight, the longest idle first.
pub struct Load(VecDeque<Table>);

impl Route {
    /// As a few proxies would hold.
    pub const CONNECTIONS: usize = 4;

    /// Opens the connections, in sets of one to each gateway.
    pub async fn connect(&self) -> Result<Vec<Arc<[Wire]>>> {
        let mut sets = Vec::new();
        for _ in 0..self.connections {
            let wires = self.urls.iter().map(|url| Wire::connect(url, self.tls_ca.as_deref()));
            sets.push(try_join_all(wires).await?.into());
        }
        Ok(sets)
    }
}

impl Load {
    /// A table for each caller, with a new match.
    pub async fn open(
        route: &Route,
        scripts: &Arc<[Script]>,
        callers: impl Iterator<Item = Result<Caller>>,
    ) -> Result<Self> {
        let places = route.connect().await?.into_iter().cycle().enumerate();
        let table = |(caller, (number, wires)): (Result<Caller>, _)| {
            Ok(Table::new(caller?, scripts.clone(), number, wires))
        };
        Self::of(callers.zip(places).map(table).collect::<Result<_>>()?).await
    }

    /// These tables, with a new match for each that has none.
    pub async fn of(mut tables: Vec<Table>) -> Result<Self> {
        let each = stream::iter(&mut tables).map(Ok);
        each.try_for_each_concurrent(CHORES, Table::keep_a_match).await?;
        Ok(Self(tables.into()))
    }

    /// Sends moves for a time, and waits for their answers.
    pub async fn offer(&mut self, pace: Pace, time: Duration) -> Result<Tally> {
        self.run(pace, Instant::now() + time, usize::MAX).await
    }

    /// Sends the moves of the next `count` tables, `in_flight` at a time.
    pub async fn offer_moves(&mut self, count: usize, in_flight: usize) -> Result<Tally> {
        let never = Instant::now() + Duration::from_secs(u32::MAX.into());
        self.run(Pace::InFlight(in_flight), never, count).await
    }

    /// The moves that have been acknowledged.
    pub fn acknowledged(&self) -> usize {
        self.0.iter().map(Table::acknowledged).sum()
    }

    /// The moves that the log holds. It fails if a match has other than were acknowledged.
    pub async fn logged(&self) -> Result<usize> {
        let counts = stream::iter(&self.0).map(Table::logged).buffer_unordered(CHORES);
        counts.try_fold(0, async |sum, moves| Ok(sum + moves)).await
    }

    async fn run(&mut self, pace: Pace, end: Instant, most: usize) -> Result<Tally> {
        let (mut tally, mut flying) = (Tally::default(), FuturesUnordered::new());
        let (began, mut sent) = (Instant::now(), 0);
        loop {
            let now = Instant::now();
            let due = match pace {
                _ if sent == most || now >= end || self.0.is_empty() => None,
                Pace::InFlight(count) => (flying.len() < count).then_some(now),
                Pace::PerSecond(rate) => Some(began + Duration::from_secs_f64(sent as f64 / rate)),
            };
            if let Some(due) = due.filter(|&due| due <= now) {
                flying.extend(self.0.pop_front().map(|table| timed_move(table, due)));
                sent += 1;
                continue;
            }
            tokio::select! {
                biased;
                Some(answer) = flying.next() => {
                    let (table, is_stored, latency) = answer?;
                    self.0.push_back(table);
                    if is_stored { &mut tally.stored } else { &mut tally.refused }.push(latency);
                }
                () = sleep_until(due.map_or(end, |due| due.min(end))), if due.is_some() => {}
                else => return Ok(Tally { seconds: began.elapsed().as_secs_f64(), ..tally }),
            }
        }
    }
}

/// Timing from `due` counts the wait that a slow system causes a move not yet sent.
async fn timed_move(mut table: Table, due: Instant) -> Result<(Table, bool, Duration)> {
    let sent = Instant::now();
    let is_stored = table.play().await?;
    let latency = if is_stored { due } else { sent }.elapsed();
    Box::pin(table.keep_a_match()).await?;
    Ok((table, is_stored, latency))
}
