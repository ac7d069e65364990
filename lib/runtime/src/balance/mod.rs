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
use replica::Replica;
pub use replica::Route;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use tonic::Status;
use tonic::body::Body;

use crate::upstream::streams_requests;

const RESOLVE_INTERVAL: Duration = Duration::from_secs(2);
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// How long a call waits for the first look-up of the name.
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(2);

/// Once a call has taken this long, it is retried only on replicas that are known to be ready.
const RETRY_WINDOW: Duration = Duration::from_secs(1);

/// `None` until the first look-up has ended.
type Replicas = Option<Arc<[Arc<Replica>]>>;

#[derive(Debug)]
pub struct Balancer {
    replicas: watch::Receiver<Replicas>,
    call_count: AtomicUsize,
}

impl Balancer {
    /// Calls `resolve` periodically for the addresses, until the balancer is dropped.
    pub fn new<F>(url: Uri, tls: Option<Tls>, resolve: impl FnMut() -> F + Send + 'static) -> Self
    where
        F: Future<Output = io::Result<Vec<SocketAddr>>> + Send + 'static,
    {
        let (known, replicas) = watch::channel(None);
        tokio::spawn(async move {
            tokio::select! {
                () = known.closed() => {}
                () = poll_addresses(&known, url, tls, resolve) => {}
                () = poll_health(&known) => {}
            }
        });
        Self { replicas, call_count: AtomicUsize::new(0) }
    }

    /// A call that fails before its response begins is retried on the next replica. Every call
    /// between services is safe to repeat, but a stream of requests cannot be sent twice.
    pub async fn send(
        &self,
        route: Route,
        request: Request<Body>,
    ) -> Result<Response<Body>, Status> {
        let replicas = self.replicas().await.unwrap_or_default();
        match &*replicas {
            [] => return Err(no_address()),
            [only] => return only.send(route, request).await,
            _ => {}
        }
        if streams_requests(request.uri().path())
            && let Some(first) = self.round_robin(&replicas).first()
        {
            return first.send(route, request).await;
        }
        let (head, body) = request.into_parts();
        let message = body.collect().await?.to_bytes();
        let began = Instant::now();
        let mut failure = None;
        for replica in self.round_robin(&replicas) {
            if replica.is_ready() || began.elapsed() < RETRY_WINDOW {
                let body = Body::new(Full::new(message.clone()));
                match replica.send(route, Request::from_parts(head.clone(), body)).await {
                    Ok(response) => return Ok(response),
                    Err(status) => failure = Some(status),
                }
            }
        }
        Err(failure.unwrap_or_else(no_address))
    }

    async fn replicas(&self) -> Replicas {
        if let known @ Some(_) = self.replicas.borrow().clone() {
            return known;
        }
        let mut replicas = self.replicas.clone();
        timeout(LOOKUP_TIMEOUT, replicas.wait_for(Option::is_some)).await.ok()?.ok()?.clone()
    }

    /// The ready replicas come first. The others are tried too, since a check may be out of date.
    fn round_robin<'a>(&self, replicas: &'a [Arc<Replica>]) -> Vec<&'a Arc<Replica>> {
        let count = self.call_count.fetch_add(1, Relaxed);
        let (mut ready, mut others): (Vec<_>, Vec<_>) =
            replicas.iter().partition(|replica| replica.is_ready());
        for group in [&mut ready, &mut others] {
            let first = count % group.len().max(1);
            group.rotate_left(first);
        }
        ready.append(&mut others);
        ready
    }
}

fn no_address() -> Status {
    Status::unavailable("its name has no address")
}

async fn poll_addresses<F: Future<Output = io::Result<Vec<SocketAddr>>>>(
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
            failed => {
                if !std::mem::replace(&mut failing, true) {
                    let cause = failed.err().map_or("no address".into(), |error| error.to_string());
                    tracing::warn!(%url, kept = old.len(), "cannot resolve a service: {cause}");
                }
                old
            }
        };
        known.send_replace(Some(new));
        sleep(RESOLVE_INTERVAL).await;
    }
}

async fn poll_health(known: &watch::Sender<Replicas>) {
    let mut changes = known.subscribe();
    drop(changes.wait_for(Option::is_some).await);
    // A receiver of our own would keep the task alive.
    drop(changes);
    loop {
        let replicas = known.borrow().clone().unwrap_or_default();
        // With a single address, as behind a mesh, there is no choice for a check to inform.
        if replicas.len() > 1 {
            join_all(replicas.iter().map(|replica| replica.check())).await;
        }
        sleep(CHECK_INTERVAL).await;
    }
}
