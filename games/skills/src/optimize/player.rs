//! Turns choices of skill into playable commands, with every wait filled in.

use crate::diagnostic::require_within;
use crate::plan::Verb;
use crate::playable::{EPSILON_MS, Fight, FightSetup};
use crate::policy::MAX_IDLE_MS;
use crate::{ComponentId, Diagnostic, View};

/// A search plays thousands of fights, so each has a lower limit than a run.
pub const MAX_FIGHT_STEPS: u64 = 200_000_000;
const MAX_COMMANDS: u64 = 100_000;

/// One choice of a player's.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// A channel is stopped after `held_ms`.
    Cast {
        skill: ComponentId,
        clock: f64,
        held_ms: f64,
    },
    Idle(f64),
}

impl Step {
    pub fn of(skill: ComponentId) -> Self {
        Self::Cast { skill, clock: 0.0, held_ms: f64::INFINITY }
    }

    pub fn cast(self) -> Option<(ComponentId, f64)> {
        match self {
            Self::Cast { skill, clock, .. } => Some((skill, clock)),
            Self::Idle(_) => None,
        }
    }
}

pub struct Player<'a> {
    pub fight: Fight<'a>,
    pub steps: Vec<Step>,
    /// When each skill was last cast.
    last_cast: Vec<f64>,
}

impl<'a> Player<'a> {
    pub fn new(setup: &'a FightSetup) -> Self {
        let last_cast = vec![-1.0; setup.kit.components().len()];
        Self { fight: Fight::new(setup, MAX_FIGHT_STEPS), steps: Vec::new(), last_cast }
    }

    pub fn is_done(&self) -> bool {
        self.fight.remaining() <= EPSILON_MS
    }

    pub fn may_cast(&mut self, skill: ComponentId) -> Result<bool, Diagnostic> {
        let is_repeat = self.last_cast[skill.index()] == self.fight.run.clock();
        Ok(!is_repeat && self.fight.forbidden(skill)?.is_none())
    }

    /// Casts a skill and waits until it is done, unless that is not playable. A channel is held
    /// until `should_stop` returns true; its argument is how long the channel has been held.
    pub fn cast(
        &mut self,
        skill: ComponentId,
        should_stop: &mut dyn FnMut(&mut Self, f64) -> Result<bool, Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        if !self.may_cast(skill)? {
            return Ok(false);
        }
        let (before, clock) = (self.fight.checkpoint(), self.fight.run.clock());
        let was_running = self.fight.run.view(skill, View::Running)? > 0.0;
        let held_ms = self.fight.perform(Verb::Cast(Some(skill))).and_then(|()| {
            let held_ms = self.hold(skill, clock, should_stop)?;
            self.settle().map(|()| held_ms)
        });
        // Restarting an effect at no cost could only serve to exploit its timers.
        let is_free_restart = was_running
            && self.fight.run.clock() == clock
            && self.fight.run.view(skill, View::Usable)? != 0.0;
        match held_ms {
            Ok(held_ms) if !is_free_restart => {
                self.steps.push(Step::Cast { skill, clock, held_ms });
                self.last_cast[skill.index()] = clock;
                Ok(true)
            }
            Err(error) if error.reason != "NOT_PLAYABLE" => Err(error),
            _ => self.fight.rollback(&before).map(|()| false),
        }
    }

    pub fn idle(&mut self, time: f64) -> Result<(), Diagnostic> {
        let time = time.min(MAX_IDLE_MS).min(self.fight.remaining());
        self.steps.push(Step::Idle(time));
        self.fight.perform(Verb::Elapse(time))?;
        self.settle()
    }

    fn hold(
        &mut self,
        skill: ComponentId,
        start: f64,
        should_stop: &mut dyn FnMut(&mut Self, f64) -> Result<bool, Diagnostic>,
    ) -> Result<f64, Diagnostic> {
        let can_stop = self.fight.setup.kit[skill].has_reducer("stop");
        let mut end_delay = None;
        loop {
            self.settle()?;
            if self.fight.now.channel.is_none() {
                return Ok(f64::INFINITY);
            }
            let held_ms = self.fight.run.clock() - start;
            let wait = match self.fight.tick() {
                Some(tick) => tick,
                None if matches!(self.fight.verbs.last(), Some(Verb::Cast(_))) => 0.0,
                None => self.fight.run.view(skill, View::Keydown)?.min(MAX_IDLE_MS),
            };
            if can_stop && held_ms > 0.0 {
                let end_delay = match end_delay {
                    Some(known) => known,
                    None => *end_delay.insert(self.end_delay(skill)?),
                };
                if wait + end_delay > self.fight.remaining() || should_stop(self, held_ms)? {
                    self.fight.perform(Verb::KeydownStop(Some(skill)))?;
                    return Ok(held_ms);
                }
            }
            self.fight.perform(Verb::Elapse(wait))?;
        }
    }

    fn end_delay(&mut self, skill: ComponentId) -> Result<f64, Diagnostic> {
        let before = self.fight.checkpoint();
        self.fight.perform(Verb::KeydownStop(Some(skill)))?;
        let delay = self.fight.now.delay;
        self.fight.rollback(&before).map(|()| delay)
    }

    /// Waits out every delay.
    fn settle(&mut self) -> Result<(), Diagnostic> {
        while self.fight.now.delay > 0.0 {
            self.fight.perform(Verb::Elapse(self.fight.now.delay))?;
        }
        require_within(self.fight.verbs.len() as u64, MAX_COMMANDS, "commands")
    }

    /// Takes the steps in order. A skill that is not ready in its turn is cast as soon as it is.
    pub fn replay(&mut self, steps: &[Step]) -> Result<(), Diagnostic> {
        let mut late: Vec<(ComponentId, f64)> = Vec::new();
        for &step in steps {
            if self.is_done() {
                break;
            }
            match step {
                Step::Idle(time) => self.idle(time)?,
                Step::Cast { skill, held_ms, .. } => {
                    late.retain(|&(other, _)| other != skill);
                    late.push((skill, held_ms));
                }
            }
            for (skill, max_ms) in std::mem::take(&mut late).into_iter().rev() {
                if !self.cast(skill, &mut |_, held_ms| Ok(held_ms >= max_ms - EPSILON_MS))? {
                    late.insert(0, (skill, max_ms));
                }
            }
        }
        Ok(())
    }
}
