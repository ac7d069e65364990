//! The fault trial: clients play and listeners listen while things break.

mod checker;
mod database;
mod dice;
mod events;
mod fairness;
mod fault;
mod judge_proxy;
mod leavers;
mod nemesis;
mod party;
mod ratings;
mod report;
mod timed;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use fastrand::Rng;
use futures_util::future::try_join_all;
use serde_json::Value;
use teban_bench::Script;
use teban_client::Client;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use self::events::{await_flags, lose_a_move};
use self::fault::Fault;
pub use self::leavers::Leavers;
use self::nemesis::Nemesis;
use self::party::Party;
use self::report::report;
use self::timed::Clock;
use crate::deployment::Deployment;
use crate::ledger::Ledger;
use crate::player::{LONG_CLOCK, Player, channels};
use crate::write::Command;
use crate::{Result, bots, built, listeners, storage};

/// Anything that takes this long is taken to be stuck.
const TIMEOUT: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct Args {
    /// How many faults to inflict; 34 gives one of each
    #[arg(long, default_value_t = 200)]
    faults: usize,

    /// The minimum number of acknowledged moves to spread the faults over
    #[arg(long, default_value_t = 200_000)]
    moves: u64,

    /// How many matches are played at once
    #[arg(long, default_value_t = 64, value_parser = clap::value_parser!(u16).range(1..))]
    players: u16,

    /// The longest fault, in milliseconds. A tenth of the faults last this long, a tenth half as long, and the rest up to a tenth as long
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..))]
    longest_ms: u64,

    /// Inflict only the faults whose names start with these, as in `Lock,Judge`, each for the longest time
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,

    /// The dead rows in `alarms` under the longest snapshot; a shorter one has proportionally fewer
    #[arg(long, default_value_t = 3_000_000)]
    dead_rows: u32,

    /// A move is in time if it was sent this many milliseconds before its flag was due
    #[arg(long, default_value_t = 250)]
    margin_ms: u64,

    /// Fail if a player is charged more than this many milliseconds of one fault
    #[arg(long, default_value_t = 1000)]
    charged_ms: u64,

    /// Fail if service is not back this many seconds after a fault has ended
    #[arg(long, default_value_t = 5.0)]
    recovery_seconds: f64,

    /// Chooses the games, the faults and what each client does
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Delete an acknowledged move from the log at the end, to see the checker fail
    #[arg(long)]
    plant: bool,
}

/// What the players share.
struct Shared {
    scripts: Arc<[Script]>,
    ledger: Arc<Ledger>,
    listeners: Vec<Client>,
    is_closing: AtomicBool,
}

pub async fn run(args: Args) -> Result<Value> {
    let mut rng = Rng::with_seed(args.seed);
    let faults = choose_faults(&args, &mut rng)?;
    let mut deployment = Deployment::start(&built::folder()?).await?;
    deployment.add_limited_gateway().await?;
    database::prepare_full_disk(&deployment.postgres.url()).await?;
    let gateways = deployment.gateways();
    let shared = Arc::new(Shared {
        scripts: Script::mixed(16, args.seed)?,
        ledger: Arc::default(),
        listeners: try_join_all(gateways.iter().map(|url| listeners::client(url))).await?,
        is_closing: AtomicBool::new(false),
    });
    let (log_length, until) = watch::channel(i64::MAX);
    let follow = |client: &Client| listeners::read_feed(client.clone(), Some(until.clone()));
    let readers: JoinSet<_> = shared.listeners.iter().map(follow).collect();
    let direct = channels(&deployment.direct_gateways())?;
    let (mut players, channels) = (JoinSet::new(), channels(&gateways)?);
    for number in 0..args.players {
        let mut erratic = |role: &str| -> Result<Player> {
            let (name, ledger) = (format!("{role}{number}"), shared.ledger.clone());
            let mut player = Player::new(name, channels.clone(), ledger, rng.fork())?;
            player.is_erratic = true;
            Ok(player)
        };
        let (pair, host) = ([erratic("player")?, erratic("guest")?], erratic("host")?.into_host()?);
        let gambler = (number % 4 == 0).then(|| erratic("gambler")).transpose()?;
        let fighter = (number % 8 == 1).then(|| erratic("fighter")).transpose()?;
        let party = Party { players: pair, host, rng: rng.fork() };
        players.spawn(play_games(party, shared.clone(), rng.fork()));
        if let Some(gambler) = gambler {
            players.spawn(play_dice(gambler, shared.clone(), rng.fork()));
        }
        if let Some(fighter) = fighter {
            players.spawn(play_skills(fighter, shared.clone(), rng.u64(..)));
        }
    }
    let mut plain = |name| Player::new(name, direct.clone(), shared.ledger.clone(), rng.fork());
    players.spawn(play_bots(plain("bots".to_owned())?, shared.clone()));
    for gateway in 0..gateways.len() {
        players.spawn(leavers::keep_erasing(shared.clone(), gateway));
        players.spawn(leavers::keep_expiring(shared.clone(), gateway));
    }
    let clocks = [Clock::Byoyomi, Clock::Long].into_iter().cycle();
    for (clock, number) in clocks.zip(0..2 * args.players.div_ceil(4)) {
        let player = plain(format!("timed{number}"))?;
        let seed = args.seed.wrapping_add(number.into());
        players.spawn(play_timed(player, clock, shared.clone(), seed));
    }

    let recoveries = tokio::select! {
        recoveries = inject_faults(&args, faults, &mut deployment, &shared, &mut rng) => recoveries?,
        Some(ended) = players.join_next() => return Err(ended?.err().unwrap_or("a player left".into())),
    };
    shared.is_closing.store(true, Ordering::Relaxed);
    let played =
        timeout(TIMEOUT, players.join_all()).await.map_err(|_| "a player or a watcher is stuck")?;
    played.into_iter().collect::<Result>()?;
    await_flags(&deployment, &shared.ledger).await?;
    leavers::expire(&shared, 0).await?;
    log_length.send_replace(storage::head(&deployment.postgres.url()).await?);
    let feeds =
        timeout(TIMEOUT, readers.join_all()).await.map_err(|_| "a reader of the feed is stuck")?;
    let feeds = feeds.into_iter().collect::<Result<_>>()?;
    if args.plant {
        lose_a_move(&deployment, &shared.ledger).await?;
    }
    report(&args, &deployment, &shared, feeds, recoveries).await
}

fn choose_faults(args: &Args, rng: &mut Rng) -> Result<Vec<(Fault, Duration)>> {
    let max_length = Duration::from_millis(args.longest_ms);
    if args.only.is_empty() {
        return Ok(fault::schedule(args.faults, max_length, rng));
    }
    let (all, mut kinds) = (Fault::all(), Vec::new());
    for start in &args.only {
        let mut named =
            all.iter().filter(|fault| format!("{fault:?}").starts_with(start)).peekable();
        named.peek().ok_or_else(|| format!("no fault begins with {start:?}; there are {all:?}"))?;
        kinds.extend(named.copied());
    }
    Ok(kinds.into_iter().cycle().take(args.faults).map(|fault| (fault, max_length)).collect())
}

async fn play_timed(mut player: Player, clock: Clock, shared: Arc<Shared>, seed: u64) -> Result {
    let (scripts, mut rng) = (Script::shogi(1, 6, seed)?, Rng::with_seed(seed));
    while !shared.is_closing.load(Ordering::Relaxed) {
        timed::play(&mut player, &scripts[0], clock, &shared.ledger, &mut rng).await?;
    }
    Ok(())
}

async fn play_dice(mut player: Player, shared: Arc<Shared>, mut rng: Rng) -> Result {
    while !shared.is_closing.load(Ordering::Relaxed) {
        dice::play(&mut player, &mut rng).await?;
    }
    Ok(())
}

async fn play_skills(mut player: Player, shared: Arc<Shared>, seed: u64) -> Result {
    let scripts = Script::skills(4, seed)?;
    for script in scripts.iter().cycle().take_while(|_| !shared.is_closing.load(Ordering::Relaxed))
    {
        let (id, mut version) = (player.create(script, Some(LONG_CLOCK)).await?, 1);
        for text in &script.moves {
            version = player.execute(id, version, Command::Move(text)).await?;
        }
    }
    Ok(())
}

async fn play_bots(mut owner: Player, shared: Arc<Shared>) -> Result {
    let scripts = bots::scripts()?;
    while !shared.is_closing.load(Ordering::Relaxed) {
        let id = bots::play_out(&mut owner, &scripts[0]).await?.match_id.parse()?;
        shared.ledger.records().bot_matches.insert(id);
    }
    Ok(())
}

async fn play_games(mut party: Party, shared: Arc<Shared>, mut rng: Rng) -> Result {
    let (mut watchers, mut audience) = (JoinSet::new(), rng.fork());
    let mut perhaps_watch = |id| {
        if audience.bool() {
            let client = shared.listeners[audience.usize(..shared.listeners.len())].clone();
            watchers.spawn(async move {
                listeners::watch_match(client, id).await.map(|received| (id, received))
            });
        }
    };
    while !shared.is_closing.load(Ordering::Relaxed) {
        let script = &shared.scripts[rng.usize(..shared.scripts.len())];
        party.play(script, &mut perhaps_watch).await?;
        let shogi = &shared.scripts[1];
        let id = party.abandon(shogi).await?;
        shared.ledger.records().abandoned.insert(id);
    }
    let watched = watchers.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    shared.ledger.records().watched.extend(watched);
    Ok(())
}

/// Returns each fault with the time until both gateways could store a move and run a playout again.
async fn inject_faults(
    args: &Args,
    faults: Vec<(Fault, Duration)>,
    deployment: &mut Deployment,
    shared: &Shared,
    rng: &mut Rng,
) -> Result<Vec<(Fault, Duration)>> {
    let mut probes = Vec::new();
    for (number, gateway) in deployment.gateways().into_iter().enumerate() {
        probes.push(Player::connect(&format!("probe{number}"), &[gateway], shared.ledger.clone())?);
    }
    let script = &shared.scripts[0];
    let mut recoveries = Vec::new();
    let mut nemesis = Nemesis::new(deployment, args, shared.ledger.clone(), &shared.scripts[1])?;
    for ((fault, lasting), number) in faults.into_iter().zip(1..) {
        await_moves(&shared.ledger, args.moves * number / args.faults as u64).await?;
        let (replica, began) = (rng.usize(..2), SystemTime::now());
        nemesis.inflict(fault, replica, lasting).await?;

        let healed = Instant::now();
        nemesis.send_callers_back(fault, replica);
        let served = try_join_all(probes.iter_mut().map(|probe| async move {
            let id = probe.create(script, None).await?;
            probe.play(id, 0, &script.moves[0]).await?;
            probe.simulate().await
        }));
        timeout(TIMEOUT, served).await.map_err(|_| format!("no service after {fault:?}"))??;
        recoveries.push((fault, healed.elapsed()));
        shared.ledger.records().faults.push((format!("{fault:?}"), began..SystemTime::now()));
        let moves = shared.ledger.acknowledged_moves();
        eprintln!(
            "{number}: {fault:?} for {lasting:.2?}, back in {:.2?}; {moves} moves",
            healed.elapsed()
        );
        for program in nemesis.deployment.programs.iter_mut().flatten() {
            program.require_running()?;
        }
    }
    await_moves(&shared.ledger, args.moves).await?;
    Ok(recoveries)
}

async fn await_moves(ledger: &Ledger, count: u64) -> Result {
    let mut last = (ledger.acknowledged_moves(), Instant::now());
    while last.0 < count {
        sleep(Duration::from_millis(10)).await;
        match ledger.acknowledged_moves() {
            moves if moves > last.0 => last = (moves, Instant::now()),
            _ if last.1.elapsed() > TIMEOUT => {
                return Err("no move is being acknowledged".into());
            }
            _ => {}
        }
    }
    Ok(())
}
