//! Times work that needs no server.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// Repeats `round` on each of `threads` threads for a time, and gives the units done a second.
///
/// `round` gets a number that no other round has, and gives the units that it did. Round 0 warms
/// the caches, and does not count.
pub fn per_second<E: Send>(
    threads: usize,
    time: Duration,
    round: impl Fn(u64) -> Result<u64, E> + Sync,
) -> Result<f64, E> {
    round(0)?;
    let (began, next) = (Instant::now(), AtomicU64::new(1));
    let work = || {
        let mut units = 0;
        loop {
            units += round(next.fetch_add(1, Ordering::Relaxed))?;
            if began.elapsed() >= time {
                return Ok(units);
            }
        }
    };
    let units = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        let results = workers.into_iter().map(thread::ScopedJoinHandle::join);
        let results = results.map(|joined| joined.unwrap_or_else(|panic| resume_unwind(panic)));
        results.sum::<Result<u64, E>>()
    })?;
    Ok(units as f64 / began.elapsed().as_secs_f64())
}
