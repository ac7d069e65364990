//! Turns many small calls into few large ones.

use std::future::poll_fn;
use std::pin::pin;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use opentelemetry::KeyValue;
use opentelemetry::trace::SpanKind;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;
use tonic::{Code, Status};

use crate::cork::Yield;
use crate::telemetry::{MAX_PARENTS, Spans, Trace};
use crate::{Deadline, failure, metrics, try_later};

const SIZES: &[f64] = &[1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0, 512.0, 1024.0];

/// Once a batch has taken this long, the next one may start beside it.
const SLOW_THRESHOLD: Duration = Duration::from_millis(50);

/// The bounds of a [`Batcher`].
#[derive(Clone, Copy, Debug)]
pub struct BatchLimits {
    /// How many items may wait. One more is refused at once.
    pub queue: usize,
    /// A batch takes no more items once it has this many.
    pub items: usize,
    /// A batch takes no more items once they total this many bytes.
    pub bytes: usize,
    /// How long a batch may take, whatever its callers' deadlines.
    pub time: Duration,
}

struct Job<Item, Answer> {
    item: Item,
    bytes: usize,
    deadline: Option<Deadline>,
    trace: Trace,
    reply: oneshot::Sender<Result<Answer, Status>>,
}

/// Hands items to one task, whose next batch is whatever queued up while the last was in flight.
/// There is no timer, so a lone item is sent at once. The task belongs to no caller, so a caller
/// that cancels cannot cancel another's work.
pub struct Batcher<Item, Answer> {
    queue: mpsc::Sender<Job<Item, Answer>>,
}

impl<Item: Send + 'static, Answer: Send + 'static> Batcher<Item, Answer> {
    /// Starts the task, which ends when the batcher is dropped. `handle` gives one answer for
    /// each item, in order, or one error for them all. `name` labels its metric and its spans.
    pub fn spawn<F>(
        name: &'static str,
        limits: BatchLimits,
        handle: impl FnMut(Vec<Item>) -> F + Send + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Vec<Answer>, Status>> + Send,
    {
        Self::overlapping(name, limits, 1, handle)
    }

    /// Like [`spawn`](Self::spawn), but a batch that is slow does not hold up the next, until there
    /// are `max_batches` in flight.
    pub fn overlapping<F>(
        name: &'static str,
        limits: BatchLimits,
        max_batches: usize,
        mut handle: impl FnMut(Vec<Item>) -> F + Send + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Vec<Answer>, Status>> + Send,
    {
        let (queue, mut waiting) = mpsc::channel(limits.queue);
        let labels = [("batcher", name)];
        let sizes = metrics::histogram("teban_batch_size", "Items in a batch", &labels, SIZES);
        tokio::spawn(async move {
            let mut slow = FuturesUnordered::new();
            loop {
                let first = tokio::select! {
                    Some(first) = waiting.recv(), if slow.len() < max_batches => first,
                    Some(()) = slow.next() => continue,
                    else => return,
                };
                // Calls that came in together are still on their way to the queue.
                let mut others = Yield::default();
                poll_fn(|context| others.poll(context)).await;
                let jobs = collect_batch(first, &mut waiting, limits);
                let Some(deadline) = deadline_of(&jobs, limits.time) else { continue };
                sizes.observe(jobs.len() as f64);
                let trace = Trace::of_batch(jobs.iter().map(|job| &job.trace));
                let (items, replies) = jobs.into_iter().map(|job| (job.item, job.reply)).unzip();
                let mut batch =
                    Box::pin(run(name, trace, deadline.enforce(handle(items)), replies));
                let mut is_slow = pin!(sleep(SLOW_THRESHOLD));
                loop {
                    tokio::select! {
                        biased;
                        () = &mut batch => break,
                        Some(()) = slow.next() => {}
                        () = &mut is_slow, if max_batches > 1 => break slow.push(batch),
                    }
                }
            }
        });
        Self { queue }
    }

    /// Waits for the answer to an item whose size is `bytes`.
    pub async fn call(&self, item: Item, bytes: usize) -> Result<Answer, Status> {
        let (reply, answer) = oneshot::channel();
        let job =
            Job { item, bytes, deadline: Deadline::current(), trace: Trace::current(), reply };
        self.queue.try_send(job).map_err(|error| match error {
            TrySendError::Full(_) => {
                try_later("OVERLOADED", "too many calls are waiting", Duration::from_millis(100))
            }
            TrySendError::Closed(_) => stopped(),
        })?;
        answer.await.unwrap_or_else(|_| Err(stopped()))
    }
}

async fn run<Answer>(
    name: &str,
    mut trace: Trace,
    answers: impl Future<Output = Result<Result<Vec<Answer>, Status>, Status>>,
    replies: Vec<oneshot::Sender<Result<Answer, Status>>>,
) {
    let spans = Spans::start(&mut trace);
    let answers = trace.scope(answers).await.flatten();
    if let Some(spans) = spans {
        let code = answers.as_ref().map_or_else(Status::code, |_| Code::Ok);
        let size = KeyValue::new("teban.batch.size", replies.len() as i64);
        spans.end(format!("batch {name}"), SpanKind::Internal, code, &[size]);
    }
    deliver(replies, answers);
}

fn stopped() -> Status {
    failure(Code::Unavailable, "SHUTTING_DOWN", "this replica is stopping")
}

fn collect_batch<Item, Answer>(
    first: Job<Item, Answer>,
    waiting: &mut mpsc::Receiver<Job<Item, Answer>>,
    limits: BatchLimits,
) -> Vec<Job<Item, Answer>> {
    let (mut jobs, mut bytes, mut sampled) = (Vec::new(), 0, 0);
    let queued = std::iter::from_fn(|| waiting.try_recv().ok());
    for job in std::iter::once(first).chain(queued).filter(|job| !job.reply.is_closed()) {
        bytes += job.bytes;
        sampled += usize::from(job.trace.is_sampled());
        jobs.push(job);
        if jobs.len() >= limits.items || bytes >= limits.bytes || sampled >= MAX_PARENTS {
            break;
        }
    }
    jobs
}

/// The latest of the callers' deadlines, at most `timeout` from now. `None` if nobody is waiting.
fn deadline_of<Item, Answer>(jobs: &[Job<Item, Answer>], timeout: Duration) -> Option<Deadline> {
    let latest = Deadline::after(timeout);
    jobs.iter().map(|job| job.deadline.map_or(latest, |asked| asked.min(latest))).max()
}

fn deliver<Answer>(
    replies: Vec<oneshot::Sender<Result<Answer, Status>>>,
    answers: Result<Vec<Answer>, Status>,
) {
    // A send fails only when its caller has left.
    let error = match answers {
        Ok(answers) if answers.len() == replies.len() => {
            let pairs = replies.into_iter().zip(answers);
            return pairs.for_each(|(reply, answer)| drop(reply.send(Ok(answer))));
        }
        Ok(answers) => {
            let message = format!("{} items got {} answers", replies.len(), answers.len());
            failure(Code::Internal, "BROKEN_CONTRACT", message)
        }
        // The callers who are still waiting have time left, so they should try again.
        Err(error) if error.code() == Code::DeadlineExceeded => {
            failure(Code::Unavailable, "TIMED_OUT", "a service took too long; repeat the call")
        }
        Err(error) => error,
    };
    replies.into_iter().for_each(|reply| drop(reply.send(Err(error.clone()))));
}
