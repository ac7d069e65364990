//! The sizes and the export interval of the queue of spans.

use std::time::Duration;

use opentelemetry_sdk::trace::{BatchConfig, BatchConfigBuilder};

use super::variables::Variables;

/// The SDK allocates the whole queue at once, and aborts if it cannot.
const MAX_SPANS: u32 = 1 << 20;
/// With no delay, the SDK's thread would spin.
const MIN_DELAY: Duration = Duration::from_millis(1);

/// Sets every field, because the SDK's defaults read the variables without validating them.
pub fn config(variables: &mut Variables) -> BatchConfig {
    let mut size = |name, default| variables.integer(&[name], 1..=MAX_SPANS).unwrap_or(default);
    let queue_size = size("OTEL_BSP_MAX_QUEUE_SIZE", 2048);
    let batch_size = size("OTEL_BSP_MAX_EXPORT_BATCH_SIZE", 512);
    let delay = variables.duration(&["OTEL_BSP_SCHEDULE_DELAY"]).unwrap_or(Duration::from_secs(5));
    BatchConfigBuilder::default()
        .with_max_queue_size(queue_size as usize)
        .with_max_export_batch_size(batch_size as usize)
        .with_scheduled_delay(delay.max(MIN_DELAY))
        .build()
}
