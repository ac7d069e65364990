//! What the gateway takes on in all. It is asked before anything else is done for a call.

use std::num::{NonZero, NonZeroU32};
use std::sync::Arc;
use std::time::{Duration, Instant};

use teban_runtime::{Gate, Pass, Rejection, try_later};
use tokio::sync::Semaphore;
use tonic::body::Body;

use super::LimitsConfig;
use super::lanes::{Lane, Lanes};
use super::pace::Pace;
use crate::timing::Timing;

const REFLECTION_STREAMS: u32 = 64;

pub struct Capacity {
    lanes: Lanes,
    timing: Arc<Timing>,
    pace: Option<Pace>,
    places: [(Arc<Semaphore>, Rejection); Lane::ALL.len()],
}

impl Capacity {
    pub fn new(lanes: Lanes, timing: Arc<Timing>, config: &LimitsConfig) -> Self {
        let (calls, streams) = (config.max_calls.get(), config.max_streams.get());
        let places = Lane::ALL.map(|lane| {
            let (most, reason, what, millis) = match lane {
                Lane::Move => (calls, "OVERLOADED", "moves", 100),
                Lane::Quick => (calls, "OVERLOADED", "calls", 100),
                Lane::Bulk => (calls.div_ceil(8), "OVERLOADED", "imports, exports and forks", 500),
                Lane::Simulation => (calls.div_ceil(8), "OVERLOADED", "simulations", 1000),
                Lane::Guest => (calls.div_ceil(8), "OVERLOADED", "new guests", 100),
                Lane::Stream => (streams, "TOO_MANY_STREAMS", "streams", 1000),
                Lane::Reflection => (REFLECTION_STREAMS, "TOO_MANY_STREAMS", "reflections", 1000),
            };
            let message = format!("the gateway has no room for more {what}");
            let full = try_later(reason, message, Duration::from_millis(millis));
            (Arc::new(Semaphore::new(most as usize)), full.into())
        });
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get) as u32;
        let refusals = NonZeroU32::new(config.max_refusal_rate.saturating_mul(cores));
        Self { lanes, timing, pace: refusals.map(|rate| Pace::new(rate, Instant::now())), places }
    }
}

impl Gate for Capacity {
    fn enter(&self, request: &http::Request<Body>) -> Result<Pass, Rejection> {
        let Some(lane) = self.lanes.find(request.uri().path()) else { return Ok(Pass::Free) };
        let (places, full) = &self.places[lane as usize];
        let Ok(place) = places.clone().try_acquire_owned() else {
            if lane == Lane::Move {
                self.timing.note_overload();
            }
            let delay = self.pace.as_ref().map(|pace| pace.delay(Instant::now()));
            return Err(full.after(delay.unwrap_or_default()));
        };
        Ok(lane.pass(place))
    }
}
