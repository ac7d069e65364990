//! Each player's rate limit and concurrency limits. They are checked once the token is verified.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use teban_runtime::{Limiter, Permit, Rejection, Tenant, try_later};
use tonic::body::Body;

use super::call_class::{CallClass, CallClasses};
use super::quota::Quota;
use super::rate::Rate;
use super::{LimitsConfig, Tenants, is_exempt};
use crate::auth::Identity;

pub struct PlayerQuotas {
    classes: CallClasses,
    tenants: Arc<Tenants>,
    rate: Option<Rate>,
    quotas: [Option<Arc<Quota>>; CallClass::ALL.len()],
}

impl PlayerQuotas {
    pub fn new(classes: CallClasses, tenants: Arc<Tenants>, config: &LimitsConfig) -> Self {
        let calls = config.max_player_calls;
        let quotas = CallClass::ALL.map(|class| {
            use CallClass::*;
            let (limit, reason, what, millis) = match class {
                Move => (calls, "PLAYER_CALL_LIMIT", "moves", 50),
                Quick => (calls, "PLAYER_CALL_LIMIT", "calls", 50),
                Bulk => (calls.div_ceil(4), "PLAYER_CALL_LIMIT", "imports, exports and forks", 200),
                Simulation => (config.max_player_jobs, "PLAYER_JOB_LIMIT", "jobs", 500),
                Stream => (config.max_player_streams, "PLAYER_STREAM_LIMIT", "streams", 1000),
                Reflection | Guest => return None,
            };
            let message = format!("a player may have {limit} {what} at once");
            Quota::new(limit, try_later(reason, message, Duration::from_millis(millis)))
        });
        let rate = NonZeroU32::new(config.max_player_rate).map(Rate::new);
        Self { classes, tenants, rate, quotas }
    }
}

impl Limiter for PlayerQuotas {
    fn acquire(&self, request: &http::Request<Body>) -> Result<Permit, Rejection> {
        let caller = request.extensions().get::<Identity>().map(|identity| &identity.caller);
        let Some(caller) = caller.filter(|caller| !is_exempt(caller)) else {
            return Ok(Permit::Unlimited);
        };
        if let Some(rate) = &self.rate {
            rate.count(&caller.player)?;
        }
        let class = self.classes.find(request.uri().path());
        let Some(class) = class else { return Ok(Permit::Unlimited) };
        match &self.quotas[class as usize] {
            Some(quota) => Ok(class.hold(quota.acquire(&caller.player)?)),
            None => Ok(Permit::Unlimited),
        }
    }

    fn tenant(&self, request: &http::Request<Body>) -> Option<Tenant> {
        self.tenants.of_caller(&request.extensions().get::<Identity>()?.caller)
    }
}
