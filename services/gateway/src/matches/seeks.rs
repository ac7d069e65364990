//! The seeks that wait on this gateway. One poll renews them all, and brings back their pairings.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use teban_proto::history::v1::{Pairing, PollSeeksRequest, Seek, SeekResult};
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, timeout};

use crate::error::{Error, Result};
use crate::upstream::{History, with_timeout};

/// A seek that comes or goes is reported at once, but each poll is followed by the shorter pause.
const MIN_PAUSE: Duration = Duration::from_millis(25);
const MAX_PAUSE: Duration = Duration::from_millis(200);
const POLL_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Seeks {
    queue: Mutex<Queue>,
    changed: Notify,
}

#[derive(Default)]
struct Queue {
    next_number: u64,
    waiting: HashMap<u64, Waiting>,
    withdrawn: Vec<Seek>,
}

struct Waiting {
    seek: Seek,
    since: Instant,
    standing: watch::Sender<Standing>,
}

enum Standing {
    Unsent,
    Queued,
    Paired(Pairing),
    Failed(Error),
}

/// A place in the queue. Dropping it withdraws the seek.
pub struct Ticket {
    seeks: Arc<Seeks>,
    number: u64,
    standing: watch::Receiver<Standing>,
}

impl Seeks {
    /// It returns once history has the seek.
    pub async fn add(self: Arc<Self>, seek: Seek) -> Result<Ticket> {
        let (sender, standing) = watch::channel(Standing::Unsent);
        let number = {
            let mut queue = self.queue();
            queue.next_number += 1;
            let (number, since) = (queue.next_number, Instant::now());
            queue.waiting.insert(number, Waiting { seek, since, standing: sender });
            number
        };
        self.changed.notify_one();
        let mut ticket = Ticket { seeks: self, number, standing };
        ticket.wait_for(|standing| !matches!(standing, Standing::Unsent)).await?;
        Ok(ticket)
    }

    /// Polls for ever, while any seek waits.
    pub async fn run(&self, history: &History) {
        loop {
            let (numbers, request) = self.request();
            if request.seeks.is_empty() && request.withdrawn.is_empty() {
                self.changed.notified().await;
                continue;
            }
            self.report(&numbers, with_timeout(POLL_TIMEOUT, history.poll_seeks(request)).await);
            sleep(MIN_PAUSE).await;
            drop(timeout(MAX_PAUSE, self.changed.notified()).await);
        }
    }

    fn request(&self) -> (Vec<u64>, PollSeeksRequest) {
        let mut queue = self.queue();
        let seeks = queue.waiting.iter().map(|(&number, Waiting { seek, since, .. })| {
            (number, Seek { waited: since.elapsed().try_into().ok(), ..seek.clone() })
        });
        let (numbers, seeks) = seeks.unzip();
        (numbers, PollSeeksRequest { seeks, withdrawn: std::mem::take(&mut queue.withdrawn) })
    }

    /// A seek that is in the queue waits an outage out. A withdrawal that is lost lapses instead.
    fn report(&self, numbers: &[u64], results: Result<Vec<SeekResult>>) {
        let mut queue = self.queue();
        for (index, number) in numbers.iter().enumerate() {
            let Some(Waiting { standing, .. }) = queue.waiting.get(number) else { continue };
            let is_unsent = matches!(*standing.borrow(), Standing::Unsent);
            let next = match results.as_ref().map(|results| results.get(index)) {
                Ok(Some(SeekResult { id_reused: true, .. })) => {
                    Standing::Failed(Error::RequestIdReused)
                }
                Ok(Some(SeekResult { pairing: Some(pairing), .. })) => {
                    Standing::Paired(pairing.clone())
                }
                Ok(_) if is_unsent => Standing::Queued,
                Err(error) if is_unsent => Standing::Failed(error.clone()),
                _ => continue,
            };
            let is_paired = matches!(next, Standing::Paired(_));
            standing.send_replace(next);
            if is_paired {
                queue.waiting.remove(number);
            }
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket {
    pub async fn pairing(mut self) -> Result<Pairing> {
        let pairing = self.wait_for(|standing| !matches!(standing, Standing::Queued)).await?;
        pairing.ok_or_else(|| Error::Internal("a seek left the queue unpaired".to_owned()))
    }

    async fn wait_for(&mut self, has_come: fn(&Standing) -> bool) -> Result<Option<Pairing>> {
        match self.standing.wait_for(has_come).await.as_deref() {
            Ok(Standing::Paired(pairing)) => Ok(Some(pairing.clone())),
            Ok(Standing::Failed(error)) => Err(error.clone()),
            _ => Ok(None),
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut queue = self.seeks.queue();
        if let Some(Waiting { seek, .. }) = queue.waiting.remove(&self.number) {
            queue.withdrawn.push(seek);
            self.seeks.changed.notify_one();
        }
    }
}
