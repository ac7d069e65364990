//! The process's metrics. Declare a series once, keep its handle, and update that.
//!
//! The same name and labels always give the same series, so services that share a process add
//! up. Label values come from the code, never from a caller, and need no escaping.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

pub use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::{Family, MetricConstructor};
pub use prometheus_client::metrics::gauge::Gauge;
pub use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};

type Labels = Vec<(&'static str, String)>;
type Families<M, C = fn() -> M> = HashMap<&'static str, Family<Labels, M, C>>;

#[derive(Default)]
struct Metrics {
    registry: Registry,
    counters: Families<Counter>,
    gauges: Families<Gauge>,
    histograms: Families<Histogram, Buckets>,
}

#[derive(Clone, Debug)]
struct Buckets(&'static [f64]);

impl MetricConstructor<Histogram> for Buckets {
    fn new_metric(&self) -> Histogram {
        Histogram::new(self.0.iter().copied())
    }
}

/// A count that only grows. It is exported as `NAME_total`.
pub fn counter(name: &'static str, help: &str, labels: &[(&'static str, &str)]) -> Counter {
    let Metrics { registry, counters, .. } = &mut *metrics();
    let family = counters.entry(name);
    let family = family.or_insert_with(|| registered(registry, name, help, Family::default()));
    family.get_or_create_owned(&owned(labels))
}

/// A number that goes up and down.
pub fn gauge(name: &'static str, help: &str, labels: &[(&'static str, &str)]) -> Gauge {
    let Metrics { registry, gauges, .. } = &mut *metrics();
    let family = gauges.entry(name);
    let family = family.or_insert_with(|| registered(registry, name, help, Family::default()));
    family.get_or_create_owned(&owned(labels))
}

/// A distribution, over buckets with these upper bounds.
pub fn histogram(
    name: &'static str,
    help: &str,
    labels: &[(&'static str, &str)],
    bounds: &'static [f64],
) -> Histogram {
    let Metrics { registry, histograms, .. } = &mut *metrics();
    let family = histograms.entry(name).or_insert_with(|| {
        registered(registry, name, help, Family::new_with_constructor(Buckets(bounds)))
    });
    family.get_or_create_owned(&owned(labels))
}

/// Every series, as OpenMetrics text.
pub(super) fn text() -> String {
    let mut text = String::new();
    // Writing to a string does not fail.
    let _ = prometheus_client::encoding::text::encode(&mut text, &metrics().registry);
    text
}

fn metrics() -> MutexGuard<'static, Metrics> {
    static METRICS: LazyLock<Mutex<Metrics>> = LazyLock::new(Mutex::default);
    METRICS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn registered<F: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, family: F) -> F {
    registry.register(name, help, family.clone());
    family
}

fn owned(labels: &[(&'static str, &str)]) -> Labels {
    labels.iter().map(|&(name, value)| (name, value.to_owned())).collect()
}
