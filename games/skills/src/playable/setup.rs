//! What a fight of one length may not do.

use std::sync::Arc;

use crate::kit::Restrictions;
use crate::{Cast, ComponentId, Kit};

/// Times nearer than this are the same, since sums of waits are rounded.
pub const EPSILON_MS: f64 = 1e-6;
/// How far from its baseline time a pinned skill may be cast.
const PINNED_WITHIN_MS: f64 = 1000.0;

/// A kit's restrictions, worked out for a fight of one length.
pub struct FightSetup {
    pub kit: Arc<Kit>,
    pub fight_ms: f64,
    pub excluded: Vec<ComponentId>,
    pinned_casts: Vec<(ComponentId, f64)>,
}

impl FightSetup {
    pub fn new(kit: Arc<Kit>, fight_ms: f64, baseline: &[Cast]) -> Self {
        let pinned = baseline.iter().filter(|cast| kit.restrictions.pinned.contains(&cast.skill));
        let pinned_casts = pinned.map(|cast| (cast.skill, cast.clock)).collect();
        Self { kit, fight_ms, excluded: Vec::new(), pinned_casts }
    }

    /// Why a skill may not be cast at a time, whatever has happened before.
    pub fn forbidden(&self, skill: ComponentId, clock: f64) -> Option<&'static str> {
        let Restrictions { barred, pinned, .. } = &self.kit.restrictions;
        let is_now = |&(other, time): &(ComponentId, f64)| {
            other == skill && (time - clock).abs() <= PINNED_WITHIN_MS
        };
        if barred.contains(&skill) {
            Some("is barred by the kit")
        } else if self.excluded.contains(&skill) {
            Some("is excluded")
        } else if pinned.contains(&skill) && !self.pinned_casts.iter().any(is_now) {
            Some("is pinned to its baseline timing, and the priority list does not cast it then")
        } else {
            None
        }
    }
}
