//! A rolling upgrade from an earlier release, one replica at a time and under load.

mod table;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use teban_bench::{Script, Service};
use teban_replay::{Job, Partition};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use self::table::{Moves, Table};
use crate::deployment::{Deployment, REPLICAS};
use crate::{Result, listeners, storage};

/// The changelog's order.
const ORDER: [Service; 4] =
    [Service::History, Service::Gateway, Service::Rules, Service::Simulation];

/// Anything that takes this long is taken to be stuck.
const TIMEOUT: Duration = Duration::from_secs(600);

/// A gateway of release 1 cannot say that it has gone, so the clocks wait for it as for a stalled one.
const LAST_GATEWAY_OUTAGE: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Args {
    /// The folder with the four programs of the earlier release
    #[arg(long, value_name = "FOLDER")]
    from: PathBuf,

    /// How many matches are played at once
    #[arg(long, default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..))]
    tables: u16,

    /// How many moves are played before the upgrade, and after each replica's
    #[arg(long, default_value_t = 4000)]
    moves: u64,

    /// How often the log is copied to ten times its length before the upgrade
    #[arg(long, default_value_t = 2)]
    growths: u8,

    /// Fail if a move takes this many seconds, retries included, or a flag falls this long after clocks run again
    #[arg(long, default_value_t = 5.0)]
    max_seconds: f64,
}

pub async fn run(args: Args) -> Result<Value> {
    let mut deployment = Deployment::start(&args.from).await?;
    let url = deployment.postgres.url();
    let first = Play::start(&deployment, &args).await?;
    first.await_moves(4 * args.moves).await?;
    first.finish().await?;
    for _ in 0..args.growths {
        storage::grow_tenfold(&url).await?;
    }
    let events = storage::head(&url).await?;

    let (play, mut latest_flag) = (Play::start(&deployment, &args).await?, Duration::ZERO);
    let began = Instant::now();
    for (service, replica) in ORDER.into_iter().flat_map(|one| (0..REPLICAS).map(move |n| (one, n)))
    {
        play.await_moves(args.moves).await?;
        let abandoned = play.spare.abandon().await?;
        let (replaced, flag) = tokio::join!(
            deployment.replace(service, replica),
            timeout(TIMEOUT, play.spare.flag_delay(&abandoned))
        );
        replaced?;
        latest_flag = latest_flag.max(flag.map_err(|_| "a flag never fell")??);
        eprintln!("replaced {} {replica} after {:.1?}", service.program(), began.elapsed());
    }
    play.await_moves(args.moves).await?;
    let indexed = async {
        while storage::count(&url, "SELECT count(*) FROM online_steps").await? > 0 {
            sleep(Duration::from_millis(100)).await;
        }
        play.await_moves(args.moves).await
    };
    timeout(TIMEOUT, indexed).await.map_err(|_| "the migrations did not finish")??;
    let (seconds, moves) = (began.elapsed().as_secs_f64(), play.finish().await?);

    let client = &listeners::client(&deployment.gateways()[0]).await?;
    let job = Job { client, game: String::new(), partition: Partition::WHOLE, progress: &|_| {} };
    let verified = teban_replay::verify(&job, None, &|_| {}).await?;
    Ok(json!({
        "passed": moves.slowest.max(latest_flag.saturating_sub(LAST_GATEWAY_OUTAGE)).as_secs_f64() < args.max_seconds
            && verified.mismatches == 0 && verified.missing_events == 0,
        "events_before": events,
        "seconds": seconds,
        "moves": moves.stored,
        "repeated": moves.repeated,
        "slowest_seconds": moves.slowest.as_secs_f64(),
        "latest_flag_seconds": latest_flag.as_secs_f64(),
        "verified_events": verified.events,
        "mismatches": verified.mismatches,
    }))
}

/// Tables that play on until they are told to stop. Any failure of one ends the trial.
struct Play {
    tables: JoinSet<()>,
    moves: Arc<watch::Sender<Moves>>,
    spare: Table,
}

impl Play {
    async fn start(deployment: &Deployment, args: &Args) -> Result<Self> {
        let (scripts, gateways) = (Script::mixed(16, 1)?, deployment.gateways());
        let (mut tables, moves) = (JoinSet::new(), Arc::<watch::Sender<Moves>>::default());
        let table = |number| Table::connect(number, &gateways, scripts.clone(), moves.clone());
        for number in 0..usize::from(args.tables) {
            tables.spawn(table(number).await?.keep_playing());
        }
        Ok(Self { tables, spare: table(args.tables.into()).await?, moves })
    }

    async fn await_moves(&self, count: u64) -> Result {
        let (mut moves, wanted) = (self.moves.subscribe(), self.moves.borrow().stored + count);
        let enough = moves.wait_for(|moves| moves.stored >= wanted || moves.failure.is_some());
        let moves = timeout(TIMEOUT, enough).await.map_err(|_| "play is stuck")??;
        moves.failure.clone().map_or(Ok(()), |failure| Err(failure.into()))
    }

    async fn finish(self) -> Result<Moves> {
        self.moves.send_modify(|moves| moves.is_closing = true);
        timeout(TIMEOUT, self.tables.join_all()).await.map_err(|_| "a table is stuck")?;
        let moves = self.moves.borrow().clone();
        moves.failure.clone().map_or(Ok(moves), |failure| Err(failure.into()))
    }
}
