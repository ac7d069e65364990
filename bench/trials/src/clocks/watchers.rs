//! The latency of moves in one match, while a crowd watches another.

use std::time::Duration;

use futures_util::future::try_join_all;
use serde_json::{Value, json};
use teban_bench::{Script, Service, System};
use teban_client::Subscription;
use teban_proto::gateway::v1::WatchMatchRequest;
use teban_proto::log::v1::Event;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use uuid::Uuid;

use super::{percentile, player, summary};
use crate::player::{LONG_CLOCK, Player};
use crate::write::Command;
use crate::{Result, listeners};

const ROUNDS: u32 = 3;
const WATCHED_INTERVAL: Duration = Duration::from_millis(333);
const TIMED_INTERVAL: Duration = Duration::from_millis(10);
const CONNECTIONS: usize = 100;
const TIMEOUT: Duration = Duration::from_secs(120);

pub async fn measure(
    system: &System,
    script: &Script,
    watchers: usize,
    time: Duration,
) -> Result<Value> {
    let (mut watched, mut timed) = (player(system, "star")?, player(system, "timed")?);
    let (mut latencies, mut seen, mut expected) = ([Vec::new(), Vec::new()], 0, 0);
    let time = time / ROUNDS;
    let moves = (time.div_duration_f64(WATCHED_INTERVAL) as usize).min(script.moves.len() - 1);
    for _ in 0..ROUNDS {
        for (latencies, watchers) in latencies.iter_mut().zip([0, watchers]) {
            let id = watched.create(script, Some(LONG_CLOCK)).await?;
            let crowd =
                start_watchers(system.program(Service::Gateway).url(), id, watchers).await?;
            let show = async {
                for (index, text) in script.moves[..moves].iter().enumerate() {
                    tokio::join!(watched.play(id, index, text), sleep(WATCHED_INTERVAL)).0?;
                }
                Ok(())
            };
            latencies.extend(tokio::try_join!(time_moves(&mut timed, script, time), show)?.0);
            watched.execute(id, moves as i32 + 1, Command::Resign { seat: 0 }).await?;
            seen += timeout(TIMEOUT, crowd).await.map_err(|_| "a watcher is stuck")???;
            // The creation, the resignation and the end.
            expected += watchers * (moves + 3);
        }
    }
    let [alone, beside] = latencies;
    let ratio = percentile(&beside, 50) / percentile(&alone, 50);
    // A system that cannot keep the pace is as slow on both sides.
    let keeps_up = percentile(&alone, 50) < TIMED_INTERVAL.as_secs_f64() * 1000.0;
    Ok(json!({
        "passed": keeps_up && ratio < 2.0 && seen == expected,
        "watchers": watchers,
        "events_heard": seen,
        "events_expected": expected,
        "alone": summary(&alone),
        "beside_watchers": summary(&beside),
        "beside_to_alone_median": ratio,
    }))
}

/// Moves fall due at a fixed pace, and one that is held up by the move before counts that wait.
/// Otherwise a stall would cost one slow sample, however long it lasted.
async fn time_moves(player: &mut Player, script: &Script, time: Duration) -> Result<Vec<f64>> {
    let (count, mut ids) = (time.div_duration_f64(TIMED_INTERVAL) as usize, Vec::new());
    for _ in 0..count.div_ceil(script.moves.len()) {
        ids.push(player.create(script, Some(LONG_CLOCK)).await?);
    }
    let (mut due, mut milliseconds) = (Instant::now(), Vec::new());
    for number in 0..count {
        due += TIMED_INTERVAL;
        let mut began = due;
        if Instant::now() < due {
            sleep_until(due).await;
            began = Instant::now();
        }
        let (id, index) = (ids[number / script.moves.len()], number % script.moves.len());
        player.play(id, index, &script.moves[index]).await?;
        milliseconds.push(began.elapsed().as_secs_f64() * 1000.0);
    }
    Ok(milliseconds)
}

/// Waits until every watcher has received the creation. The result counts their events at the end.
/// They have a thread of their own, so that the timed player never queues behind them.
async fn start_watchers(
    url: String,
    id: Uuid,
    watchers: usize,
) -> Result<oneshot::Receiver<Result<usize>>> {
    let ((ready, is_ready), (done, seen)) = (oneshot::channel(), oneshot::channel());
    let crowd = async move {
        let open = async |first: usize| -> Result<Vec<_>> {
            let (client, mut streams) = (listeners::client(&url).await?, Vec::new());
            for _ in (first..watchers).step_by(CONNECTIONS) {
                let request = WatchMatchRequest { match_id: id.to_string(), ..Default::default() };
                let mut events = client.watch_match(request);
                events.receive().await?.ok_or("a watcher heard nothing")?;
                streams.push(events);
            }
            Ok(streams)
        };
        let streams = try_join_all((0..CONNECTIONS.min(watchers)).map(open)).await?;
        let listening: JoinSet<_> = streams.into_iter().flatten().map(count_events).collect();
        let _ = ready.send(());
        listening.join_all().await.into_iter().sum()
    };
    std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let _ = done.send(runtime.map_err(Into::into).and_then(|runtime| runtime.block_on(crowd)));
    });
    if is_ready.await.is_err() {
        return Err(seen.await?.err().unwrap_or("the watchers left".into()));
    }
    Ok(seen)
}

async fn count_events(mut events: Subscription<Event>) -> Result<usize> {
    let mut seen = 1;
    while let Some(event) = events.receive().await? {
        seen += 1;
        if event.version as usize != seen {
            return Err(format!("a watcher's event {seen} had version {}", event.version).into());
        }
    }
    Ok(seen)
}
