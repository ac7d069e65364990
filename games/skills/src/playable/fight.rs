//! A run that refuses whatever a person could not do. The check and the search both play on it.

use teban_game::Violation;

use super::afflictions::{Affliction, Afflictions};
use super::setup::{EPSILON_MS, FightSetup};
use crate::budget::{Budget, MAX_RUN_STEPS};
use crate::plan::Verb;
use crate::policy::MAX_IDLE_MS;
use crate::{
    Action, ComponentId, Diagnostic, Dispatcher, Event, Method, Operation, Plan, Store, Tag, View,
};

pub struct Fight<'a> {
    pub setup: &'a FightSetup,
    pub run: Dispatcher,
    pub now: FightState,
    pub verbs: Vec<Verb>,
    /// The members of exclusive groups that have been cast.
    chosen: Vec<ComponentId>,
    pub afflictions: Afflictions,
    budget: Budget,
}

#[derive(Clone, Copy, Default)]
pub struct FightState {
    pub damage: f64,
    /// The delay still to wait out.
    pub delay: f64,
    pub channel: Option<ComponentId>,
}

pub struct Checkpoint(Store, FightState, usize, usize, Afflictions);

impl<'a> Fight<'a> {
    pub fn new(setup: &'a FightSetup, max_steps: u64) -> Self {
        let (run, budget) = (Dispatcher::limited(setup.kit.clone(), max_steps), Budget::new(false));
        let (now, afflictions) = Default::default();
        Self { setup, run, now, verbs: Vec::new(), chosen: Vec::new(), afflictions, budget }
    }

    /// Plays a plan to the end of the fight, or names the first line that breaks a rule.
    pub fn follow(setup: &'a FightSetup, plan: &Plan) -> Result<Self, Diagnostic> {
        let at_line = |line, error: Diagnostic| {
            let message = error.to_string();
            Diagnostic::new(error.reason, &plan.name, line, message)
        };
        plan.require_commands()?;
        let (mut fight, mut last_line) = (Self::new(setup, MAX_RUN_STEPS), 0);
        for (line, command) in plan.commands() {
            if let Some(Err(unknown)) = command.skill().map(|name| setup.kit.find(name)) {
                return Err(Diagnostic::new("NOT_PLAYABLE", &plan.name, line, unknown.message));
            }
            let Operation(verb) = Operation::new(command, &setup.kit);
            fight.perform(verb).map_err(|error| at_line(line, error))?;
            last_line = line;
        }
        fight.require_over().map_err(|error| at_line(last_line, error))?;
        Ok(fight)
    }

    pub fn remaining(&self) -> f64 {
        self.setup.fight_ms - self.run.clock()
    }

    /// The wait until the running channel's next tick.
    pub fn tick(&self) -> Option<f64> {
        self.run.pending_delay(Some(self.now.channel?))
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let (verbs, chosen) = (self.verbs.len(), self.chosen.len());
        Checkpoint(self.run.checkpoint(), self.now, verbs, chosen, self.afflictions.clone())
    }

    pub fn rollback(&mut self, to: &Checkpoint) -> Result<(), Diagnostic> {
        self.now = to.1;
        self.verbs.truncate(to.2);
        self.chosen.truncate(to.3);
        self.afflictions.clone_from(&to.4);
        self.run.rollback(&to.0)
    }

    /// Why a player who is free to act may not cast a skill now.
    pub fn forbidden(&mut self, skill: ComponentId) -> Result<Option<&'static str>, Diagnostic> {
        if self.run.view(skill, View::Usable)? == 0.0 {
            return Ok(Some("is not usable"));
        }
        let groups = self.setup.kit.restrictions.exclusive.iter();
        let mut rivals = groups.filter(|group| group.contains(&skill)).flatten();
        if rivals.any(|rival| *rival != skill && self.chosen.contains(rival)) {
            return Ok(Some("is in an exclusive group of which the fight has used another"));
        }
        Ok(self.setup.forbidden(skill, self.run.clock()))
    }

    /// After an error, roll back before going on.
    pub fn perform(&mut self, verb: Verb) -> Result<(), Diagnostic> {
        self.budget.charge_operation(0)?;
        match verb {
            Verb::Use(Some(skill)) => self.use_skill(skill)?,
            Verb::Cast(Some(skill)) => {
                self.use_skill(skill)?;
                self.run.pending_delay(None).map_or(Ok(()), |delay| self.wait(delay))?;
            }
            Verb::KeydownStop(Some(skill)) => self.stop(skill)?,
            Verb::Resolve(Some(skill)) => {
                self.wait(self.run.pending_delay(Some(skill)).unwrap_or(0.0))?;
            }
            Verb::Elapse(time) => self.wait(time)?,
            _ => return Err(refusal("the kit has no such skill".to_owned())),
        }
        self.verbs.push(verb);
        Ok(())
    }

    pub fn require_over(&self) -> Result<(), Diagnostic> {
        let (clock, end) = (self.run.clock(), self.setup.fight_ms);
        if self.now.delay > 0.0 {
            let delay = self.now.delay;
            return Err(refusal(format!("the plan ends with {delay} ms of delay not waited out")));
        }
        if self.remaining() > EPSILON_MS {
            return Err(refusal(format!("the plan ends at {clock} ms, and the fight at {end} ms")));
        }
        Ok(())
    }

    /// The commands so far, under a header with the fight's length.
    pub fn plan(&self) -> String {
        let fight_ms = self.setup.fight_ms;
        let header = self.setup.kit.header_if_changed(Some(fight_ms));
        let mut text = header.unwrap_or_else(|| format!("# fight_ms: {fight_ms}\n"));
        self.verbs.iter().for_each(|&verb| Operation(verb).write_line(&self.setup.kit, &mut text));
        text
    }

    fn use_skill(&mut self, skill: ComponentId) -> Result<(), Diagnostic> {
        if let Some(channel) = self.now.channel {
            let channel = Violation::quote(self.setup.kit[channel].name());
            return Err(self.about(skill, &format!("is cast during the channel of {channel}")));
        }
        self.require_free(skill)?;
        if let Some(reason) = self.forbidden(skill)? {
            return Err(self.about(skill, reason));
        }
        let was_running = self.run.view(skill, View::Running)? > 0.0;
        self.now.channel = Some(skill);
        self.play(Action::use_skill(Some(skill)), 0.0)?;
        if self.run.was_rejected_by(skill) {
            return Err(self.about(skill, "is refused"));
        }
        if self.now.delay == 0.0 && self.repeats_free_damage(skill, was_running)? {
            return Err(self.about(skill, "deals damage with neither delay nor cooldown"));
        }
        let mut grouped = self.setup.kit.restrictions.exclusive.iter().flatten();
        if grouped.any(|member| *member == skill) && !self.chosen.contains(&skill) {
            self.chosen.push(skill);
        }
        Ok(())
    }

    /// Starting a lasting effect may hit once, and so may spending a charge.
    fn repeats_free_damage(
        &mut self,
        skill: ComponentId,
        was_running: bool,
    ) -> Result<bool, Diagnostic> {
        let hits = self.run.events().iter().any(|event| {
            event.name == skill && event.tag == Tag::Damage && !event.numbers.contains(&0.0)
        });
        Ok(hits
            && self.now.channel.is_none()
            && self.run.view(skill, View::Usable)? != 0.0
            && !self.setup.kit[skill].has_view(View::Stacks)
            && (was_running || self.run.view(skill, View::Running)? == 0.0))
    }

    fn stop(&mut self, skill: ComponentId) -> Result<(), Diagnostic> {
        if self.now.channel != Some(skill) {
            return Err(self.about(skill, "is stopped, but is not a running channel"));
        }
        self.require_free(skill)?;
        self.play(Action::stop(Some(skill)), 0.0)
    }

    fn wait(&mut self, time: f64) -> Result<(), Diagnostic> {
        let (clock, end) = (self.run.clock(), self.setup.fight_ms);
        let delay = Some(self.now.delay).filter(|delay| *delay > 0.0);
        let equals = |delay: Option<f64>| delay.is_some_and(|ms| (ms - time).abs() <= EPSILON_MS);
        let is_whole = equals(delay) || equals(self.tick()) || equals(self.run.pending_delay(None));
        let problem = match (delay, self.tick()) {
            _ if time > self.remaining() + EPSILON_MS => {
                format!("passes the fight's end at {end} ms")
            }
            (Some(delay), _) if !is_whole => format!("is not the whole delay of {delay} ms"),
            (_, Some(tick)) if !is_whole => format!("is not the channel's tick of {tick} ms"),
            _ if !is_whole && time > MAX_IDLE_MS => {
                format!("is an idle of more than {MAX_IDLE_MS} ms")
            }
            _ => return self.play(Action::elapse(time), if is_whole { 0.0 } else { time }),
        };
        Err(refusal(format!("the wait of {time} ms at {clock} ms {problem}")))
    }

    fn play(&mut self, action: Action, idled: f64) -> Result<(), Diagnostic> {
        let Self { run, now, budget, .. } = self;
        run.play(action)?;
        budget.charge_play(run)?;
        let mut damage = 0.0;
        run.damage(|_, amount| damage += amount)?;
        now.damage += damage;
        if let Some(channel) = now.channel
            && run.view(channel, View::Keydown)? == 0.0
        {
            now.channel = None;
        }
        // The wait for a channel's next tick is optional: the player may stop the channel instead.
        let ticking = now.channel.filter(|_| action.method == Method::Elapse);
        let delays = run.events().iter().filter(|event| Some(event.name) != ticking);
        let delay =
            delays.filter_map(Event::positive_delay).fold(now.delay - action.payload, f64::max);
        now.delay = if delay > EPSILON_MS { delay } else { 0.0 };
        let overdue = self.afflictions.follow(self.run.events(), idled);
        overdue.map_or(Ok(()), |Affliction { skill, lasting_time, idled }| {
            let problem = format!(
                "still ticks after {idled} ms of idling, though it lasts {lasting_time} ms; end \
                 each idle on a whole second of the clock"
            );
            Err(self.about(skill, &problem))
        })
    }

    fn require_free(&self, skill: ComponentId) -> Result<(), Diagnostic> {
        match self.now.delay {
            0.0 => Ok(()),
            delay => {
                Err(self.about(skill, &format!("comes with {delay} ms of delay not waited out")))
            }
        }
    }

    fn about(&self, skill: ComponentId, problem: &str) -> Diagnostic {
        let name = Violation::quote(self.setup.kit[skill].name());
        refusal(format!("at {} ms, {name} {problem}", self.run.clock()))
    }
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::new("NOT_PLAYABLE", "", 0, message)
}
