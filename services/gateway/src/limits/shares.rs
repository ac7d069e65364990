//! Each player's share of the gateway. It is asked once the token is verified.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use teban_runtime::{Gate, Pass, Rejection, Tenant, try_later};
use tonic::body::Body;

use super::lanes::{Lane, Lanes};
use super::quota::Quota;
use super::rate::Rate;
use super::{LimitsConfig, Tenants, is_exempt};
use crate::auth::Identity;

pub struct Shares {
    lanes: Lanes,
    tenants: Arc<Tenants>,
    rate: Option<Rate>,
    quotas: [Option<Arc<Quota>>; Lane::ALL.len()],
}

impl Shares {
    pub fn new(lanes: Lanes, tenants: Arc<Tenants>, config: &LimitsConfig) -> Self {
        let calls = config.max_player_calls;
        let quotas = Lane::ALL.map(|lane| {
            let (most, reason, what, millis) = match lane {
                Lane::Move => (calls, "PLAYER_CALL_LIMIT", "moves", 50),
                Lane::Quick => (calls, "PLAYER_CALL_LIMIT", "calls", 50),
                Lane::Bulk => {
                    (calls.div_ceil(4), "PLAYER_CALL_LIMIT", "imports, exports and forks", 200)
                }
                Lane::Simulation => (config.max_player_jobs, "PLAYER_JOB_LIMIT", "jobs", 500),
                Lane::Stream => (config.max_player_streams, "PLAYER_STREAM_LIMIT", "streams", 1000),
                Lane::Reflection | Lane::Guest => return None,
            };
            let message = format!("a player may have {most} {what} at once");
            Quota::new(most, try_later(reason, message, Duration::from_millis(millis)))
        });
        Self {
            lanes,
            tenants,
            rate: NonZeroU32::new(config.max_player_rate).map(Rate::new),
            quotas,
        }
    }
}

impl Gate for Shares {
    fn enter(&self, request: &http::Request<Body>) -> Result<Pass, Rejection> {
        let caller = request.extensions().get::<Identity>().map(|identity| &identity.caller);
        let Some(caller) = caller.filter(|caller| !is_exempt(caller)) else {
            return Ok(Pass::Free);
        };
        if let Some(rate) = &self.rate {
            rate.count(&caller.player)?;
        }
        let Some(lane) = self.lanes.find(request.uri().path()) else { return Ok(Pass::Free) };
        match &self.quotas[lane as usize] {
            Some(quota) => Ok(lane.pass(quota.take(&caller.player)?)),
            None => Ok(Pass::Free),
        }
    }

    fn tenant(&self, request: &http::Request<Body>) -> Option<Tenant> {
        self.tenants.of_caller(&request.extensions().get::<Identity>()?.caller)
    }
}
