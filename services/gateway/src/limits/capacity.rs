//! The gateway's overall concurrency limits. They are checked before any other work on a call.

use std::sync::Arc;
use std::time::{Duration, Instant};

use teban_runtime::{Backpressure, Limiter, Permit, Rejection, try_later};
use tokio::sync::Semaphore;
use tonic::body::Body;

use super::LimitsConfig;
use super::call_class::{CallClass, CallClasses};
use super::throttle::RefusalThrottle;
use crate::timing::Timing;

const REFLECTION_STREAMS: u32 = 64;

pub struct Capacity {
    classes: CallClasses,
    timing: Arc<Timing>,
    throttle: RefusalThrottle,
    permits: [(Arc<Semaphore>, Rejection); CallClass::ALL.len()],
}

impl Capacity {
    pub fn new(classes: CallClasses, timing: Arc<Timing>, config: &LimitsConfig) -> Self {
        let (calls, streams) = (config.max_calls.get(), config.max_streams.get());
        let permits = CallClass::ALL.map(|class| {
            use CallClass::*;
            let (limit, reason, what, millis) = match class {
                Move => (calls, "OVERLOADED", "moves", 100),
                Quick => (calls, "OVERLOADED", "calls", 100),
                Bulk => (calls.div_ceil(8), "OVERLOADED", "imports, exports and forks", 500),
                Simulation => (calls.div_ceil(8), "OVERLOADED", "simulations", 1000),
                Guest => (calls.div_ceil(8), "OVERLOADED", "new guests", 100),
                Stream => (streams, "TOO_MANY_STREAMS", "streams", 1000),
                Reflection => (REFLECTION_STREAMS, "TOO_MANY_STREAMS", "reflections", 1000),
            };
            let message = format!("the gateway has no room for more {what}");
            let full = try_later(reason, message, Duration::from_millis(millis));
            (Arc::new(Semaphore::new(limit as usize)), full.into())
        });
        let throttle = RefusalThrottle::new(config.max_refusal_rate, Instant::now());
        Self { classes, timing, throttle, permits }
    }
}

impl Limiter for Capacity {
    fn acquire(&self, request: &http::Request<Body>) -> Result<Permit, Rejection> {
        let Some(class) = self.classes.find(request.uri().path()) else {
            return Ok(Permit::Unlimited);
        };
        let (permits, full) = &self.permits[class as usize];
        let Ok(permit) = permits.clone().try_acquire_owned() else {
            let now = Instant::now();
            let delay = self.throttle.delay(now);
            // A pause holds up the moves on its connection, so it may come only while clocks are stopped.
            if class == CallClass::Move {
                self.timing.note_overload();
                if delay.is_none()
                    && let Some(pause) = self.throttle.pause(now)
                    && let Some(connection) = request.extensions().get::<Backpressure>()
                {
                    connection.pause(pause);
                }
            }
            return Err(full.after(delay.unwrap_or_default()));
        };
        Ok(class.hold(permit))
    }
}
