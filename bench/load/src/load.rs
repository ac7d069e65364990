//! Sends moves to gateways, taking many matches in turn.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use futures_util::stream::{self, FuturesUnordered};
use futures_util::{StreamExt, TryStreamExt};
use tokio::time::{Instant, sleep_until};

use crate::{Caller, Connection, Driver, Result, Script, Tally};

/// The concurrency of calls outside the timed phases, well within a gateway's default limits.
const SETUP_CALLS: usize = 128;

/// How to connect to one or more gateways.
#[derive(Clone)]
pub struct Route {
    /// They take each match's moves in turn. In the live workload, each player keeps to one.
    pub urls: Vec<String>,
    /// The roots to trust for `https://`.
    pub tls_ca: Option<PathBuf>,
    /// How many connections to each gateway the drivers share.
    pub connections: usize,
}

/// When moves fall due.
#[derive(Clone, Copy)]
pub enum Pace {
    /// A closed loop: this many are always in flight.
    InFlight(usize),
    /// An open loop: this many each second, evenly spaced. A move waits if no driver is idle.
    PerSecond(f64),
}

/// The drivers that have no move in flight, the longest idle first.
pub struct Load(VecDeque<Driver>);

impl Route {
    /// The default, about as many as a few proxies would open.
    pub const CONNECTIONS: usize = 4;

    /// Opens the connections, in sets of one to each gateway.
    pub async fn connect(&self) -> Result<Vec<Arc<[Connection]>>> {
        let mut sets = Vec::new();
        for _ in 0..self.connections {
            let set = self.urls.iter().map(|url| Connection::connect(url, self.tls_ca.as_deref()));
            sets.push(try_join_all(set).await?.into());
        }
        Ok(sets)
    }
}

impl Load {
    /// A driver for each caller, with a new match.
    pub async fn open(
        route: &Route,
        scripts: &Arc<[Script]>,
        callers: impl Iterator<Item = Result<Caller>>,
    ) -> Result<Self> {
        let numbered = route.connect().await?.into_iter().cycle().enumerate();
        let driver = |(caller, (number, connections)): (Result<Caller>, _)| {
            Ok(Driver::new(caller?, scripts.clone(), number, connections))
        };
        Self::of(callers.zip(numbered).map(driver).collect::<Result<_>>()?).await
    }

    /// The live workload: so many drivers, each with a new match. `caller` gives each player by number.
    pub async fn open_live(
        route: &Route,
        scripts: &Arc<[Script]>,
        matches: usize,
        caller: impl Fn(usize) -> Result<Caller>,
    ) -> Result<Self> {
        let numbered = route.connect().await?.into_iter().cycle().take(matches).enumerate();
        let driver = |(number, connections)| {
            let driver = Driver::new(caller(2 * number)?, scripts.clone(), number, connections);
            Ok(driver.against(caller(2 * number + 1)?))
        };
        Self::of(numbered.map(driver).collect::<Result<_>>()?).await
    }

    /// A load from these drivers. Each that has no match creates one.
    pub async fn of(mut drivers: Vec<Driver>) -> Result<Self> {
        let each = stream::iter(&mut drivers).map(Ok);
        each.try_for_each_concurrent(SETUP_CALLS, Driver::ensure_match).await?;
        Ok(Self(drivers.into()))
    }

    /// Sends moves for a time, and waits for their answers.
    pub async fn offer(&mut self, pace: Pace, time: Duration) -> Result<Tally> {
        self.run(pace, Instant::now() + time, usize::MAX).await
    }

    /// Sends one move from each of the next `count` drivers, `in_flight` at a time.
    pub async fn offer_moves(&mut self, count: usize, in_flight: usize) -> Result<Tally> {
        let never = Instant::now() + Duration::from_secs(u32::MAX.into());
        self.run(Pace::InFlight(in_flight), never, count).await
    }

    /// The moves that have been acknowledged.
    pub fn acknowledged(&self) -> usize {
        self.0.iter().map(Driver::acknowledged).sum()
    }

    /// Counts the moves in the log. It fails if a match's count differs from the acknowledged one.
    pub async fn logged(&self) -> Result<usize> {
        let counts = stream::iter(&self.0).map(Driver::logged).buffer_unordered(SETUP_CALLS);
        counts.try_fold(0, async |sum, moves| Ok(sum + moves)).await
    }

    async fn run(&mut self, pace: Pace, end: Instant, max_moves: usize) -> Result<Tally> {
        let (mut tally, mut pending) = (Tally::default(), FuturesUnordered::new());
        let (began, mut sent) = (Instant::now(), 0);
        loop {
            let now = Instant::now();
            let due = match pace {
                _ if sent == max_moves || now >= end || self.0.is_empty() => None,
                Pace::InFlight(count) => (pending.len() < count).then_some(now),
                Pace::PerSecond(rate) => Some(began + Duration::from_secs_f64(sent as f64 / rate)),
            };
            if let Some(due) = due.filter(|&due| due <= now) {
                pending.extend(self.0.pop_front().map(|driver| timed_move(driver, due)));
                sent += 1;
                continue;
            }
            tokio::select! {
                biased;
                Some(answer) = pending.next() => {
                    let (driver, is_stored, latency) = answer?;
                    self.0.push_back(driver);
                    if is_stored { &mut tally.stored } else { &mut tally.refused }.push(latency);
                }
                () = sleep_until(due.map_or(end, |due| due.min(end))), if due.is_some() => {}
                else => break,
            }
        }
        tally.seconds = began.elapsed().as_secs_f64();
        for driver in &mut self.0 {
            driver.settle().await?;
        }
        Ok(tally)
    }
}

/// The latency counts from `due`, so it includes the wait of a move that could not be sent yet.
async fn timed_move(mut driver: Driver, due: Instant) -> Result<(Driver, bool, Duration)> {
    let sent = Instant::now();
    let is_stored = driver.play().await?;
    let latency = if is_stored { due } else { sent }.elapsed();
    Box::pin(driver.ensure_match()).await?;
    Ok((driver, is_stored, latency))
}
