//! The order in which to try hosts, or addresses: those that failed most recently go last.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A name's addresses change over time, so old failures are forgotten.
const MAX_FAILURES: usize = 64;

pub struct Rotation<K> {
    /// Oldest first.
    failed: Mutex<Vec<K>>,
}

impl<K: Copy + PartialEq> Rotation<K> {
    pub fn new() -> Self {
        Self { failed: Mutex::default() }
    }

    pub fn order(&self, candidates: impl IntoIterator<Item = K>) -> Vec<K> {
        let (mut candidates, failed) = (Vec::from_iter(candidates), self.failed());
        candidates.sort_by_key(|key| failed.iter().position(|other| other == key));
        candidates
    }

    /// A cancelled attempt counts as a failure. Otherwise, callers with short deadlines would never
    /// get past a dead host.
    pub async fn attempt<T, E>(
        &self,
        key: K,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        let mut attempt = Attempt { rotation: self, key, has_succeeded: false };
        work.await.inspect(|_| attempt.has_succeeded = true)
    }

    fn failed(&self) -> MutexGuard<'_, Vec<K>> {
        self.failed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Attempt<'a, K: Copy + PartialEq> {
    rotation: &'a Rotation<K>,
    key: K,
    has_succeeded: bool,
}

impl<K: Copy + PartialEq> Drop for Attempt<'_, K> {
    fn drop(&mut self) {
        let mut failed = self.rotation.failed();
        failed.retain(|key| *key != self.key);
        failed.extend((!self.has_succeeded).then_some(self.key));
        if failed.len() > MAX_FAILURES {
            failed.remove(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::future::{pending, ready};

    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn what_failed_or_was_given_up_goes_last_until_it_succeeds() {
        let rotation = Rotation::new();
        let order = || String::from_iter(rotation.order("abc".chars()));
        rotation.attempt('a', pending::<Result<(), ()>>()).now_or_never();
        assert_eq!(order(), "bca");
        rotation.attempt('b', ready(Err::<(), ()>(()))).now_or_never();
        assert_eq!(order(), "cab");
        rotation.attempt('b', ready(Ok::<(), ()>(()))).now_or_never();
        assert_eq!(order(), "bca");
    }
}
