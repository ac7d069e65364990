//! Identifies the caller that work is done for, so that services can share their threads fairly.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use http::HeaderMap;
use tokio::sync::OwnedMutexGuard;

const HEADER: &str = "teban-tenant";

tokio::task_local! {
    static CURRENT: Option<Tenant>;
}

/// An opaque id for a caller whose use is limited. It is sent with each call made on their behalf,
/// so that the service which does the work can run their calls one at a time.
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
        if let Some(Self(id)) = Self::current() {
            headers.insert(HEADER, id.into());
        }
    }
}

/// A first-in, first-out lock for each tenant.
#[derive(Clone, Default)]
pub struct TenantLocks(Arc<Mutex<Mutexes>>);

/// Only tenants who hold or wait for their lock have an entry.
type Mutexes = HashMap<Tenant, Arc<tokio::sync::Mutex<()>>>;

/// Holds a tenant's lock until it is dropped.
pub struct TenantGuard {
    locks: TenantLocks,
    tenant: Tenant,
    guard: Option<OwnedMutexGuard<()>>,
}

impl TenantLocks {
    /// Waits for the tenant's lock. Work that has no tenant does not wait.
    pub async fn lock(&self, tenant: Option<Tenant>) -> Option<TenantGuard> {
        let tenant = tenant?;
        // The guard is made first, so that the entry is also removed if the caller stops waiting.
        let mut held = TenantGuard { locks: self.clone(), tenant, guard: None };
        let mutex = self.mutexes().entry(tenant).or_default().clone();
        held.guard = Some(mutex.lock_owned().await);
        Some(held)
    }

    fn mutexes(&self) -> MutexGuard<'_, Mutexes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for TenantGuard {
    fn drop(&mut self) {
        self.guard = None;
        let mut mutexes = self.locks.mutexes();
        if mutexes.get(&self.tenant).is_some_and(|mutex| Arc::strong_count(mutex) == 1) {
            mutexes.remove(&self.tenant);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_tenant_waits_only_for_their_own_lock_and_is_then_forgotten() {
        let locks = TenantLocks::default();
        let first = locks.lock(Some(Tenant(1))).await;
        let mut second = Box::pin(locks.lock(Some(Tenant(1))));
        assert!(second.as_mut().now_or_never().is_none());
        assert!(locks.lock(Some(Tenant(2))).now_or_never().is_some());
        assert!(locks.lock(Some(Tenant(1))).now_or_never().is_none());
        drop(first);
        drop(second.await);
        assert!(locks.mutexes().is_empty());
    }
}
