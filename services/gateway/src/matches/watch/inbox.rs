//! One watcher's queue. Sending and waking the reader are separate steps, so that the many
//! watchers of one match can be woken in batches.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::Notify;
use tokio::sync::mpsc::{self, error::TryRecvError};

#[derive(Default)]
struct Signal {
    notify: Notify,
    /// A `Wake` exists for this reader.
    is_pending: AtomicBool,
}

/// Wakes a reader when it is dropped.
pub struct Wake(Arc<Signal>);

impl Drop for Wake {
    fn drop(&mut self) {
        self.0.is_pending.store(false, Ordering::SeqCst);
        self.0.notify.notify_one();
    }
}

pub struct Sender<T> {
    queue: mpsc::Sender<T>,
    /// Fields are dropped in order, so the reader wakes to find the queue closed.
    last_wake: Wake,
}

impl<T> Sender<T> {
    /// Queues an item without waking the reader. Returns whether the reader exists and had room.
    pub fn send(&self, item: T) -> bool {
        self.queue.try_send(item).is_ok()
    }

    /// Returns `None` if a wake is already pending.
    pub fn wake(&self) -> Option<Wake> {
        let signal = &self.last_wake.0;
        (!signal.is_pending.swap(true, Ordering::SeqCst)).then(|| Wake(signal.clone()))
    }
}

pub struct Inbox<T> {
    queue: mpsc::Receiver<T>,
    signal: Arc<Signal>,
}

impl<T> Inbox<T> {
    pub fn new(capacity: usize) -> (Sender<T>, Self) {
        let ((sender, queue), signal) = (mpsc::channel(capacity), Arc::<Signal>::default());
        (Sender { queue: sender, last_wake: Wake(signal.clone()) }, Self { queue, signal })
    }

    /// `None` once the sender is gone and the queue is empty.
    pub async fn next(&mut self) -> Option<T> {
        loop {
            match self.queue.try_recv() {
                Err(TryRecvError::Empty) => self.signal.notify.notified().await,
                taken => return taken.ok(),
            }
        }
    }

    /// The next item, if one is already queued.
    pub fn ready(&mut self) -> Option<T> {
        self.queue.try_recv().ok()
    }
}
