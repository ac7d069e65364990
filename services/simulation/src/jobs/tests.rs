use std::sync::mpsc;

use futures_util::{StreamExt, TryStreamExt};
use teban_runtime::reason_of;
use tokio::sync::oneshot;

use super::*;

const MINUTE: Duration = Duration::from_secs(60);

fn jobs(time: Duration) -> Jobs {
    let limits = Limits { time, nodes: 1000 };
    Jobs { pool: Pool::new(1, 2).unwrap(), limits, shutdown: Shutdown::default() }
}

/// A job that runs until it is abandoned, and a receiver that fires when it ends.
async fn endless(jobs: &Jobs) -> (Replies<u32>, oneshot::Receiver<()>) {
    let (end, ended) = oneshot::channel();
    let (start, started) = oneshot::channel();
    let budget = wire::Budget { nodes: 1, ..Default::default() };
    let replies = jobs.stream(Some(budget), MINUTE, move |_, _, abandoned| {
        start.send(()).unwrap();
        while !abandoned() {
            std::thread::sleep(Duration::from_millis(1));
        }
        let _ = end.send(());
        Ok(1)
    });
    started.await.unwrap();
    (replies.unwrap().into_inner(), ended)
}

async fn reason(replies: Replies<u32>) -> String {
    reason_of(&replies.try_collect::<Vec<_>>().await.unwrap_err()).unwrap()
}

#[tokio::test]
async fn a_slow_reader_gets_only_the_newest_progress_and_then_the_result() {
    let (sent, has_sent) = oneshot::channel();
    let (finish, may_finish) = mpsc::channel();
    let jobs = jobs(MINUTE);
    let replies = jobs.stream(None, MINUTE, move |_, progress, _| {
        (1..=1000).for_each(|count| progress.update(|latest| *latest = count));
        sent.send(()).unwrap();
        may_finish.recv().unwrap();
        Ok(7)
    });
    let mut replies = replies.unwrap().into_inner().map(Result::unwrap);
    has_sent.await.unwrap();
    assert_eq!([replies.next().await, replies.next().await], [Some(0), Some(1000)]);
    finish.send(()).unwrap();
    assert_eq!(replies.filter(|&n| std::future::ready(n != 0)).collect::<Vec<_>>().await, [7]);
}

#[tokio::test(start_paused = true)]
async fn a_queued_job_sends_heartbeats_and_runs_once_the_caller_before_it_goes_away() {
    let jobs = jobs(MINUTE);
    let (first, ended) = endless(&jobs).await;
    let queued = jobs.stream(None, MINUTE, |_, _, _| Ok(7)).unwrap().into_inner();
    let mut queued = queued.map(Result::unwrap);
    assert_eq!(queued.by_ref().take(3).collect::<Vec<_>>().await, [0, 0, 0]);
    drop(first);
    ended.await.unwrap();
    assert_eq!(queued.fold(0, |_, last| async move { last }).await, 7);
}

#[tokio::test]
async fn a_stop_of_the_service_ends_the_stream_and_the_job() {
    let jobs = jobs(MINUTE);
    let (replies, ended) = endless(&jobs).await;
    jobs.shutdown.begin();
    assert_eq!(reason(replies).await, "SHUTTING_DOWN");
    ended.await.unwrap();
}

#[tokio::test]
async fn a_node_budget_that_the_clock_cuts_short_gives_no_result() {
    let jobs = jobs(Duration::from_millis(1));
    assert_eq!(reason(endless(&jobs).await.0).await, "BUDGET_EXCEEDED");
}
