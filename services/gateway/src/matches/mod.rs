//! What the gateway does with matches, apart from gRPC.

mod alarms;
mod bots;
mod create;
mod descend;
mod evidence;
mod invitations;
mod loaded;
mod read;
mod records;
mod show;
mod store;
mod verify;
mod write;

use std::sync::Arc;

pub use bots::{BotTurns, Bots};
pub use create::{NewMatch, Ticket};
pub use invitations::Invitations;
pub use read::{Check, LegalQuery};
pub use store::Store;
use teban_proto::rules::v1::Point;
pub use write::Order;

use self::loaded::Loaded;
use crate::limits::PlayerLimits;
use crate::timing::Timing;
use crate::upstream::{Games, Judged, Simulation};

pub struct Matches {
    pub games: Games,
    pub timing: Arc<Timing>,
    store: Store,
    limits: PlayerLimits,
    invitations: Invitations,
    simulation: Arc<Simulation>,
    bots: Bots,
}

impl Matches {
    pub fn new(
        games: Games,
        timing: Arc<Timing>,
        store: Store,
        limits: PlayerLimits,
        invitations: Invitations,
        simulation: Arc<Simulation>,
        bots: Bots,
    ) -> Self {
        Self { games, timing, store, limits, invitations, simulation, bots }
    }

    /// Asks the rules about a match. A replica that cannot read the state gets the whole line.
    async fn ask<T, F>(&self, loaded: &Loaded, question: impl Fn(Point) -> F) -> Judged<T>
    where
        F: Future<Output = Judged<T>>,
    {
        match question(loaded.point()).await? {
            Err(violation) if violation.reason == "UNKNOWN_STATE" => {
                let (id, version) = (loaded.game.id(), loaded.game.version());
                question(self.store.replay(id, Some(version)).await?.point()).await
            }
            answer => Ok(answer),
        }
    }
}
