//! Hill climbing in batches. The result depends on the seed, and not on the threads.

use std::sync::OnceLock;

use fastrand::Rng;

use super::budget::{Progress, SearchBudget};
use super::changes::Changes;
use super::player::{Player, Step};
use super::tactic::Tactic;
use crate::playable::FightSetup;
use crate::{ComponentId, Diagnostic};

const BATCH: u64 = 8;
/// The share of its damage that a stage may lose in one early move, to escape a local maximum.
const INITIAL_SLACK: f64 = 0.002;
const MAX_ATTEMPTS: usize = 20;

/// A fight that has been played out.
#[derive(Clone)]
pub struct Candidate {
    pub tactic: Tactic,
    pub steps: Vec<Step>,
    pub damage: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    List,
    Timing,
    Steps,
}

pub struct Climb<'a> {
    pub setup: &'a FightSetup,
    pub skills: &'a [ComponentId],
    pub budget: SearchBudget<'a>,
    pub rng: Rng,
    pub progress: Progress,
}

impl Candidate {
    /// Plays the steps, and then the tactic for whatever time is left.
    pub fn play(setup: &FightSetup, steps: &[Step], tactic: Tactic) -> Result<Self, Diagnostic> {
        let player = Self::player(setup, steps, &tactic)?;
        Ok(Self { tactic, damage: player.fight.now.damage, steps: player.steps })
    }

    pub fn player<'a>(
        setup: &'a FightSetup,
        steps: &[Step],
        tactic: &Tactic,
    ) -> Result<Player<'a>, Diagnostic> {
        let mut player = Player::new(setup);
        player.replay(steps)?;
        tactic.finish(&mut player).map(|()| player)
    }

    pub fn or_better(self, other: Self) -> Self {
        if other.damage > self.damage { other } else { self }
    }
}

impl Climb<'_> {
    /// Improves on a candidate until a share of the budget is spent.
    pub fn run(
        &mut self,
        stage: Stage,
        until: f64,
        start: Candidate,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Candidate {
        let (mut best, mut current, from) = (start.clone(), start, self.spent());
        // Changes that gained less than the best of their batch are tried again on top of it.
        let mut seeds: Vec<u64> = Vec::new();
        while self.spent() < until && !self.budget.is_over() {
            let left = self.budget.nodes.map_or(BATCH, |nodes| nodes - self.progress.nodes);
            seeds.resize_with(left.min(BATCH) as usize, || self.rng.u64(..));
            let tried = parallel_map(self.budget, seeds.len(), |index| {
                (!self.budget.is_over()).then(|| self.change(stage, &current, seeds[index]))?
            });
            self.progress.nodes += seeds.len() as u64;

            let tried = seeds.drain(..).zip(tried).filter_map(|(seed, new)| Some((seed, new?)));
            let mut tried: Vec<_> = tried.filter(|(_, new)| new.damage != current.damage).collect();
            tried.sort_by(|a, b| b.1.damage.total_cmp(&a.1.damage));
            let gains = tried.iter().skip(1).filter(|(_, new)| new.damage > current.damage);
            seeds.extend(gains.map(|(seed, _)| *seed));

            let cooling = ((until - self.spent()) / (until - from)).max(0.0);
            let slack = INITIAL_SLACK * cooling * if stage == Stage::Steps { 0.05 } else { 1.0 };
            let threshold = best.damage * (1.0 - slack);
            if let Some((_, next)) = tried.into_iter().next()
                && next.damage > threshold
            {
                current = next;
            }
            if current.damage > best.damage {
                best = current.clone();
            }
            self.progress.total_damage = self.progress.total_damage.max(best.damage);
            on_progress(self.progress);
        }
        best
    }

    fn spent(&self) -> f64 {
        let of_nodes = self.budget.nodes.map(|nodes| match nodes {
            0 => 1.0,
            _ => self.progress.nodes as f64 / nodes as f64,
        });
        of_nodes.unwrap_or(0.0).max((self.budget.time_spent)())
    }

    /// A change whose fight cannot be played is no candidate.
    fn change(&self, stage: Stage, from: &Candidate, seed: u64) -> Option<Candidate> {
        let (kit, rng) = (&self.setup.kit, Rng::with_seed(seed));
        let mut changes = Changes { kit, skills: self.skills, steps: &from.steps, rng };
        let mut tactic = from.tactic.clone();
        let steps = (0..MAX_ATTEMPTS).find_map(|_| match stage {
            Stage::List => changes.of_list(&mut tactic).map(|()| Vec::new()),
            Stage::Timing => changes.of_timing(&mut tactic).map(|()| Vec::new()),
            Stage::Steps => changes.of_steps(),
        })?;
        Candidate::play(self.setup, &steps, tactic).ok()
    }
}

/// Runs numbered jobs on the caller's threads, and returns the results in order.
pub fn parallel_map<T: Send + Sync>(
    budget: SearchBudget,
    count: usize,
    job: impl Fn(usize) -> Option<T> + Sync,
) -> Vec<Option<T>> {
    let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    (budget.for_each)(count, &|index| {
        results[index].get_or_init(|| if (budget.abandoned)() { None } else { job(index) });
    });
    results.into_iter().map(|result| result.into_inner().flatten()).collect()
}
