//! Whose share of the services a call uses.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use http::{HeaderMap, HeaderValue};
use tokio::sync::OwnedMutexGuard;

const HEADER: &str = "teban-tenant";

tokio::task_local! {
    static CURRENT: Option<Tenant>;
}

/// A caller whose share is limited, by an opaque number. It goes on with each call that is made for
/// them, so that the service which does the work can take their calls in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tenant(pub u64);

impl Tenant {
    /// The tenant of the call being handled, if it has one.
    pub fn current() -> Option<Self> {
        CURRENT.try_with(|current| *current).ok().flatten()
    }

    /// Does `work` for a tenant.
    pub fn scope<F: Future>(tenant: Option<Self>, work: F) -> impl Future<Output = F::Output> {
        CURRENT.scope(tenant, work)
    }

    /// The tenant that another service's call names.
    pub fn of<T>(request: &tonic::Request<T>) -> Option<Self> {
        request.metadata().get(HEADER)?.to_str().ok()?.parse().ok().map(Self)
    }

    pub(crate) fn propagate(headers: &mut HeaderMap) {
        headers.extend(
            Self::current()
                .map(|it| (http::HeaderName::from_static(HEADER), HeaderValue::from(it.0))),
        );
    }
}

/// Lets each tenant do one piece of some work at a time, in the order of asking.
#[derive(Clone, Default)]
pub struct Turns(Arc<Mutex<Queues>>);

/// Only tenants who hold or await a turn are here.
type Queues = HashMap<Tenant, Arc<tokio::sync::Mutex<()>>>;

/// A tenant's turn, which passes on when it is dropped.
pub struct Turn {
    turns: Turns,
    tenant: Tenant,
    guard: Option<OwnedMutexGuard<()>>,
}

impl Turns {
    /// Waits for the tenant's turn. Work that has no tenant waits for nothing.
    pub async fn take(&self, tenant: Option<Tenant>) -> Option<Turn> {
        let tenant = tenant?;
        // It is made first, so that a caller who stops waiting is forgotten too.
        let mut turn = Turn { turns: self.clone(), tenant, guard: None };
        let queue = self.queues().entry(tenant).or_default().clone();
        turn.guard = Some(queue.lock_owned().await);
        Some(turn)
    }

    fn queues(&self) -> MutexGuard<'_, Queues> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.guard = None;
        let mut queues = self.turns.queues();
        if queues.get(&self.tenant).is_some_and(|queue| Arc::strong_count(queue) == 1) {
            queues.remove(&self.tenant);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_tenant_waits_only_for_their_own_turns_and_is_then_forgotten() {
        let turns = Turns::default();
        let first = turns.take(Some(Tenant(1))).await;
        let mut second = Box::pin(turns.take(Some(Tenant(1))));
        assert!(second.as_mut().now_or_never().is_none());
        assert!(turns.take(Some(Tenant(2))).now_or_never().is_some());
        assert!(turns.take(Some(Tenant(1))).now_or_never().is_none());
        drop(first);
        drop(second.await);
        assert!(turns.queues().is_empty());
    }
}
