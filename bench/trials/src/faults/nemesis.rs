//! Inflicts the faults.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use futures_util::future::try_join_all;
use rustix::process::{Pid, Signal, kill_process};
use teban_bench::{Script, Service};
use teban_proto::log::v1::MatchStatus;
use tokio::time::{sleep, timeout};

use super::database::{Snapshot, fill_disk};
use super::fault::{Fault, Replicas};
use super::judge_proxy::{JudgeFault, JudgeProxy};
use super::{Args, TIMEOUT};
use crate::Result;
use crate::deployment::Deployment;
use crate::greedy::{GreedyPlayer, Load};
use crate::ledger::Ledger;
use crate::player::Player;
use crate::proxy::Disruption;

/// These loads are quick to set up, leave nothing running, and add little to the log.
const GREEDY_LOADS: [Load; 3] = [Load::Replays, Load::ShortDeadlines, Load::Jkf];

pub struct Nemesis<'a> {
    pub deployment: &'a mut Deployment,
    args: &'a Args,
    ledger: Arc<Ledger>,
    /// Sees whether flags fall under a long snapshot.
    observer: Player,
    shogi: &'a Script,
    greedy_players: u32,
}

impl<'a> Nemesis<'a> {
    pub fn new(
        deployment: &'a mut Deployment,
        args: &'a Args,
        ledger: Arc<Ledger>,
        shogi: &'a Script,
    ) -> Result<Self> {
        let observer = Player::connect("witness", &deployment.gateways(), ledger.clone())?;
        Ok(Self { deployment, args, ledger, observer, shogi, greedy_players: 0 })
    }

    /// Breaks one replica, or something that they share, and returns once it is repaired.
    pub async fn inflict(&mut self, fault: Fault, replica: usize, lasting: Duration) -> Result {
        let deployment = &mut *self.deployment;
        match fault {
            Fault::Kill(service) => self.restart(service, replica, lasting, None).await?,
            Fault::Freeze(service) => self.freeze(service, replica, lasting).await?,
            Fault::Crash => {
                deployment.postgres.crash().await?;
                sleep(lasting).await;
                deployment.postgres.restart().await?;
            }
            Fault::Network(service, disruption) => {
                deployment.proxies[service as usize][replica].disrupt(disruption);
                sleep(lasting).await;
                deployment.proxies[service as usize][replica].heal();
            }
            Fault::Database(step, disruption) => {
                let proxy = &deployment.database_proxies[replica];
                match step {
                    None => proxy.disrupt(disruption),
                    Some(step) => {
                        let trap =
                            timeout(Duration::from_secs(60), proxy.set_trap(step, disruption));
                        trap.await.map_err(|_| format!("no append came to {fault:?}"))??;
                    }
                }
                sleep(lasting).await;
                proxy.heal();
            }
            Fault::Lock(lock) => lock.hold(&deployment.postgres.url(), lasting).await?,
            Fault::FullDisk => fill_disk(&deployment.postgres.url(), lasting).await?,
            Fault::LongSnapshot => self.hold_snapshot(lasting).await?,
            Fault::Judge(fault, Replicas::One) => {
                self.disrupt_judge(fault, replica, lasting).await?;
            }
            Fault::Judge(fault, Replicas::Both) => {
                try_join_all([0, 1].map(|at| self.disrupt_judge(fault, at, lasting))).await?;
            }
            Fault::Skew(milliseconds) => {
                self.restart(Service::Gateway, replica, Duration::ZERO, Some(milliseconds)).await?;
                sleep(lasting).await;
                self.restart(Service::Gateway, replica, Duration::ZERO, None).await?;
            }
            Fault::Greedy => {
                let load = GREEDY_LOADS[self.greedy_players as usize % GREEDY_LOADS.len()];
                let player =
                    GreedyPlayer::new(&deployment.limited_gateway().url(), self.greedy_players)?;
                self.greedy_players += 1;
                load.push(&player, &deployment.postgres.url(), lasting).await?;
            }
        }
        Ok(())
    }

    async fn restart(
        &mut self,
        service: Service,
        replica: usize,
        pause: Duration,
        skew_ms: Option<i32>,
    ) -> Result {
        let began = SystemTime::now();
        self.deployment.programs[service as usize][replica].kill().await?;
        sleep(pause).await;
        self.deployment.restart(service, replica, skew_ms).await?;
        self.note_downtime(service, replica, began);
        Ok(())
    }

    async fn freeze(&self, service: Service, replica: usize, lasting: Duration) -> Result {
        let id = self.deployment.programs[service as usize][replica].id()?;
        let pid = Pid::from_raw(id.cast_signed()).ok_or("the program has no process id")?;
        let began = SystemTime::now();
        kill_process(pid, Signal::STOP)?;
        sleep(lasting).await;
        kill_process(pid, Signal::CONT)?;
        self.note_downtime(service, replica, began);
        Ok(())
    }

    fn note_downtime(&self, service: Service, replica: usize, began: SystemTime) {
        if service == Service::Gateway {
            self.ledger.records().gateway_downtimes.push((replica, began..SystemTime::now()));
        }
    }

    /// The gRPC proxy is in the path only during this fault, so that it cannot mask another.
    async fn disrupt_judge(&self, fault: JudgeFault, replica: usize, lasting: Duration) -> Result {
        let rules = &self.deployment.programs[Service::Rules as usize][replica];
        let detour = JudgeProxy::start(rules.url(), fault, lasting / 3)?;
        let proxy = &self.deployment.proxies[Service::Rules as usize][replica];
        proxy.set_backends(vec![detour.address]);
        proxy.disrupt(Disruption::Cut);
        sleep(lasting).await;
        proxy.set_backends(self.deployment.backends(Service::Rules, replica));
        detour.stop().await
    }

    /// A snapshot is no outage, so a new match's flag must fall while it is still held.
    async fn hold_snapshot(&mut self, lasting: Duration) -> Result {
        let Self { deployment, args, ledger, observer, shogi, .. } = self;
        let share = lasting.div_duration_f64(Duration::from_millis(args.longest_ms));
        let rows = (f64::from(args.dead_rows) * share) as i64;
        let snapshot = Snapshot::with_dead_alarms(&deployment.postgres.url(), rows).await?;
        let mut flag = std::pin::pin!(async {
            let id = observer.create(shogi, Some(Duration::from_millis(1))).await?;
            ledger.records().abandoned.insert(id);
            while observer.get_match(id).await?.status() != MatchStatus::Finished {
                sleep(Duration::from_millis(50)).await;
            }
            Result::Ok(())
        });
        let limit = Duration::from_secs_f64(args.recovery_seconds).min(TIMEOUT);
        let (fallen, ()) = tokio::join!(timeout(limit, &mut flag), sleep(lasting));
        snapshot.release().await?;
        if let Ok(fallen) = fallen {
            return fallen;
        }
        ledger.note_error(format!("no flag fell for {limit:?} behind {rows} dead alarms"));
        timeout(TIMEOUT, flag).await.map_err(|_| "no flag falls after a long snapshot")?
    }

    /// After a kill, callers stay with the other replica, which would hide a failed restart.
    pub fn send_callers_back(&self, fault: Fault, replica: usize) {
        let service = match fault {
            Fault::Kill(service) => service,
            Fault::Skew(_) => Service::Gateway,
            _ => return,
        };
        self.deployment.proxies[service as usize][replica].disrupt(Disruption::Cut);
    }
}
