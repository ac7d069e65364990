//! Spreads calls over all the addresses of a name.

mod dial;
mod replica;
#[cfg(test)]
mod tests;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub use dial::Tls;
use futures_util::future::join_all;
use http::{Request, Response, Uri};
use http_body_util::{BodyExt, Full};
pub use replica::Lane;
use replica::Replica;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use tonic::Status;
use tonic::body::Body;

const RESOLVE_EVERY: Duration = Duration::from_secs(2);
const CHECK_EVERY: Duration = Duration::from_secs(1);

/// How long a call waits for the first look-up of the name.
const FIRST_LOOKUP: Duration = Duration::from_secs(2);

/// A call that has taken this long goes on only to replicas that are known to be ready.
const HOPE: Duration = Duration::from_secs(1);

/// `None` until the first look-up has ended.
type Replicas = Option<Arc<[Arc<Replica>]>>;

#[derive(Debug)]
pub struct Balancer {
    replicas: watch::Receiver<Replicas>,
    turn: AtomicUsize,
}

impl Balancer {
    /// Follows what `resolve` gives, until it is dropped.
    pub fn new<F>(url: Uri, tls: Option<Tls>, resolve: impl FnMut() -> F + Send + 'static) -> Self
    where
        F: Future<Output = io::Result<Vec<SocketAddr>>> + Send + 'static,
    {
        let (known, replicas) = watch::channel(None);
        tokio::spawn(async move {
            tokio::select! {
                () = known.closed() => {}
                () = follow_addresses(&known, url, tls, resolve) => {}
                () = follow_health(&known) => {}
            }
        });
        Self { replicas, turn: AtomicUsize::new(0) }
    }

    /// A call that breaks before it is answered goes to the next replica. Every call between
    /// services is safe to repeat, and has one request message.
    pub async fn send(&self, lane: Lane, request: Request<Body>) -> Result<Response<Body>, Status> {
        let replicas = self.replicas().await.unwrap_or_default();
        if let [only] = &*replicas {
            return only.send(lane, request).await;
        }
        let (head, body) = request.into_parts();
        let message = body.collect().await?.to_bytes();
        let began = Instant::now();
        let mut failure = None;
        for replica in self.in_turn(&replicas) {
            if replica.is_ready() || began.elapsed() < HOPE {
                let body = Body::new(Full::new(message.clone()));
                match replica.send(lane, Request::from_parts(head.clone(), body)).await {
                    Ok(response) => return Ok(response),
                    Err(status) => failure = Some(status),
                }
            }
        }
        Err(failure.unwrap_or_else(|| Status::unavailable("its name has no address")))
    }

    async fn replicas(&self) -> Replicas {
        if let known @ Some(_) = self.replicas.borrow().clone() {
            return known;
        }
        let mut replicas = self.replicas.clone();
        timeout(FIRST_LOOKUP, replicas.wait_for(Option::is_some)).await.ok()?.ok()?.clone()
    }

    /// The ready ones first. The others are still worth a try, since a check may be out of date.
    fn in_turn<'a>(&self, replicas: &'a [Arc<Replica>]) -> Vec<&'a Arc<Replica>> {
        let turn = self.turn.fetch_add(1, Relaxed);
        let (mut ready, mut others): (Vec<_>, Vec<_>) =
            replicas.iter().partition(|replica| replica.is_ready());
        for group in [&mut ready, &mut others] {
            let first = turn % group.len().max(1);
            group.rotate_left(first);
        }
        ready.append(&mut others);
        ready
    }
}

async fn follow_addresses<F: Future<Output = io::Result<Vec<SocketAddr>>>>(
    known: &watch::Sender<Replicas>,
    url: Uri,
    tls: Option<Tls>,
    mut resolve: impl FnMut() -> F,
) {
    let mut failing = false;
    loop {
        let old = known.borrow().clone().unwrap_or_default();
        let replica_at = |address| match old.iter().find(|old| old.address == address) {
            Some(old) => old.clone(),
            None => Arc::new(Replica::new(&url, address, tls.as_ref())),
        };
        let new = match resolve().await {
            Ok(mut addresses) if !addresses.is_empty() => {
                failing = false;
                addresses.sort_unstable();
                addresses.dedup();
                addresses.into_iter().map(replica_at).collect()
            }
            nothing => {
                if !std::mem::replace(&mut failing, true) {
                    let cause = nothing.err().map_or("no address".into(), |it| it.to_string());
                    tracing::warn!(%url, kept = old.len(), "cannot resolve a service: {cause}");
                }
                old
            }
        };
        known.send_replace(Some(new));
        sleep(RESOLVE_EVERY).await;
    }
}

async fn follow_health(known: &watch::Sender<Replicas>) {
    let mut changes = known.subscribe();
    drop(changes.wait_for(Option::is_some).await);
    // A receiver of our own would keep the task alive.
    drop(changes);
    loop {
        let replicas = known.borrow().clone().unwrap_or_default();
        // One address, such as a mesh gives, leaves nothing to choose.
        if replicas.len() > 1 {
            join_all(replicas.iter().map(|replica| replica.check())).await;
        }
        sleep(CHECK_EVERY).await;
    }
}
