//! What the gateway does with matches. Nothing here knows gRPC, and each part has one job.

mod alarms;
mod bot_choice;
mod bots;
mod cache;
mod commit;
mod create;
mod erase;
mod inquiry;
mod invitations;
mod judge;
mod lines;
mod loaded;
mod log;
mod matchmaker;
mod player_data;
mod read;
mod records;
mod rematch;
mod seeks;
mod store;
mod tree;
mod verify;
mod watch;
mod write;

use std::sync::Arc;

use self::alarms::Alarms;
use self::bots::{BotQueue, Bots};
use self::commit::Committer;
use self::create::Creator;
pub use self::create::{NewMatch, Start};
use self::erase::Eraser;
pub use self::invitations::Invitations;
use self::judge::Judge;
pub use self::lines::{MAX_ACTIONS, extend_line};
use self::log::Log;
use self::matchmaker::Matchmaker;
pub use self::matchmaker::Wish;
use self::player_data::PlayerData;
use self::read::Reader;
pub use self::read::{Check, LegalQuery};
use self::records::Records;
use self::seeks::Seeks;
pub use self::store::RequestKey;
use self::store::Store;
use self::verify::Auditor;
use self::watch::Hub;
pub use self::write::Submission;
use self::write::Writer;
use crate::limits::PlayerLimits;
use crate::timing::Timing;
use crate::upstream::{Games, History, Simulation};

/// What the parts are built from.
pub struct Dependencies {
    pub games: Arc<Games>,
    pub history: Arc<History>,
    pub simulation: Arc<Simulation>,
    pub timing: Arc<Timing>,
    pub limits: Arc<PlayerLimits>,
    pub invitations: Invitations,
    pub cache_bytes: u64,
}

/// The parts that answer calls.
pub struct Matches {
    pub writer: Arc<Writer>,
    pub reader: Arc<Reader>,
    pub creator: Arc<Creator>,
    pub matchmaker: Arc<Matchmaker>,
    pub log: Log,
    pub records: Records,
    pub auditor: Auditor,
    pub eraser: Eraser,
    pub player_data: PlayerData,
}

impl Matches {
    /// Also gives the task that handles flags, expiries, bots' turns and seeks, which never ends.
    pub fn new(dependencies: Dependencies) -> (Self, impl Future<Output = ()>) {
        let Dependencies { games, history, simulation, timing, limits, invitations, cache_bytes } =
            dependencies;
        let store = Arc::new(Store::new(history.clone(), cache_bytes));
        let (bot_queue, bot_turns) = BotQueue::new(limits.tenants.clone());
        let judge = Judge { games: games.clone(), store: store.clone(), timing: timing.clone() };
        let committer = Committer { store: store.clone(), limits: limits.clone(), bot_queue };
        let alarms = Arc::new(Alarms { judge: judge.clone(), committer: committer.clone() });
        let reader =
            Arc::new(Reader { judge: judge.clone(), limits, invitations: invitations.clone() });
        let writer = Arc::new(Writer {
            judge: judge.clone(),
            committer: committer.clone(),
            alarms: alarms.clone(),
            simulation: simulation.clone(),
            invitations,
        });
        let bots =
            Bots { judge: judge.clone(), writer: writer.clone(), simulation: simulation.clone() };
        let creator = Arc::new(Creator {
            judge: judge.clone(),
            committer: committer.clone(),
            reader: reader.clone(),
            writer: writer.clone(),
            simulation,
        });
        let seeks = Arc::new(Seeks::default());
        let matches = Self {
            matchmaker: Arc::new(Matchmaker { creator: creator.clone(), seeks: seeks.clone() }),
            creator,
            log: Log {
                history: history.clone(),
                games: games.clone(),
                store: store.clone(),
                hub: Arc::new(Hub::new(store.clone())),
                timing,
            },
            records: Records { judge, limits: committer.limits },
            eraser: Eraser { store: store.clone(), writer: writer.clone() },
            player_data: PlayerData { store: store.clone() },
            auditor: Auditor { games, store },
            writer,
            reader,
        };
        (matches, async move {
            _ = tokio::join!(alarms.run(), bots.run(bot_turns), seeks.run(&history))
        })
    }
}

#[cfg(test)]
mod tests;
