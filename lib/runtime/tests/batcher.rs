//! The batcher, on paused time.

use std::time::Duration;

use futures_util::future::join_all;
use teban_runtime::{BatchLimits, Batcher, Deadline, reason_of};
use tokio::time::{Instant, sleep};

const LIMITS: BatchLimits =
    BatchLimits { queue: 8, items: 4, bytes: 100, time: Duration::from_secs(5) };

/// Answers each item with its whole batch, after `delay` seconds.
fn echo(delay: u64) -> Batcher<u32, Vec<u32>> {
    Batcher::spawn("test", LIMITS, move |items: Vec<u32>| async move {
        sleep(Duration::from_secs(delay)).await;
        Ok(vec![items.clone(); items.len()])
    })
}

#[tokio::test(start_paused = true)]
async fn a_lone_item_waits_for_nothing() {
    let start = Instant::now();
    assert_eq!(echo(1).call(7, 1).await.unwrap(), [7]);
    assert_eq!(start.elapsed(), Duration::from_secs(1));
}

#[tokio::test(start_paused = true)]
async fn waiting_items_share_a_batch_up_to_its_count_and_weight() {
    let batcher = echo(1);
    let weights = [1, 1, 1, 1, 60, 60, 1];
    let answers = join_all((0..).zip(weights).map(|(item, bytes)| batcher.call(item, bytes))).await;
    let mut batches: Vec<_> = answers.into_iter().map(Result::unwrap).collect();
    batches.dedup();
    assert_eq!(batches, [vec![0, 1, 2, 3], vec![4, 5], vec![6]]);
}

#[tokio::test(start_paused = true)]
async fn a_full_queue_refuses_at_once() {
    let batcher = echo(1);
    let answers = join_all((0..9).map(|item| batcher.call(item, 1))).await;
    assert!(answers[..8].iter().all(Result::is_ok));
    assert_eq!(reason_of(answers[8].as_ref().unwrap_err()).unwrap(), "OVERLOADED");
}

#[tokio::test(start_paused = true)]
async fn an_impatient_caller_does_not_cut_a_shared_batch_short() {
    let batcher = echo(2);
    let impatient = Deadline::after(Duration::from_secs(1)).enforce(batcher.call(1, 1));
    let (impatient, patient) = tokio::join!(impatient, batcher.call(2, 1));
    assert_eq!(reason_of(&impatient.unwrap_err()).unwrap(), "DEADLINE_EXCEEDED");
    assert_eq!(patient.unwrap(), [1, 2]);
}

#[tokio::test(start_paused = true)]
async fn a_stuck_batch_is_given_up() {
    assert_eq!(reason_of(&echo(60).call(1, 1).await.unwrap_err()).unwrap(), "TIMED_OUT");
}

#[tokio::test]
async fn a_wrong_number_of_answers_reaches_nobody() {
    let batcher = Batcher::spawn("test", LIMITS, |_: Vec<u32>| async { Ok(vec![1, 2]) });
    assert_eq!(reason_of(&batcher.call(1, 1).await.unwrap_err()).unwrap(), "BROKEN_CONTRACT");
}

#[tokio::test(start_paused = true)]
async fn a_slow_batch_holds_up_no_other_until_too_many_are_slow() {
    let batcher = Batcher::overlapping("test", LIMITS, 2, |seconds: Vec<u64>| async move {
        sleep(Duration::from_secs(seconds[0])).await;
        Ok(vec![(); seconds.len()])
    });
    let start = Instant::now();
    let call = async |(at, seconds)| {
        sleep(Duration::from_millis(at)).await;
        batcher.call(seconds, 1).await.unwrap();
        start.elapsed().as_millis()
    };
    let ends = join_all([(0, 3), (10, 0), (100, 4), (200, 0)].map(call)).await;
    assert_eq!(ends, [3000, 50, 4100, 3000]);
}
