//! Chooses each command from the kit's priority list.

use teban_game::Violation;

use crate::plan::Verb;
use crate::{ComponentId, Diagnostic, Dispatcher, Kit, Operation, Rule, View};

/// A condition may come true with time alone, so an idle player looks again this soon.
pub const MAX_IDLE_MS: f64 = 1000.0;
const MAX_COMMANDS_AT_ONCE: u32 = 1000;

pub(crate) struct Policy<'a> {
    kit: &'a Kit,
    fight_ms: f64,
    /// For each component, the rules that name it.
    rules_of: Vec<Vec<&'a Rule>>,
    channels: Vec<Channel>,
    held: Option<Channel>,
    /// The last cast, and the index of the rule that chose it.
    last_cast: Option<(ComponentId, Option<usize>)>,
    last: Option<Verb>,
    /// The clock at the last choice, and the choices made since it moved.
    instant: (f64, u32),
}

#[derive(Clone, Copy)]
struct Channel {
    skill: ComponentId,
    /// How many rules, from the top, may cut it short.
    rules_ahead: usize,
    can_stop: bool,
}

impl<'a> Policy<'a> {
    pub fn new(kit: &'a Kit, fight_ms: f64) -> Self {
        let rules = kit.priority();
        let mut rules_of = vec![Vec::new(); kit.components().len()];
        rules.iter().for_each(|rule| rules_of[rule.skill.index()].push(rule));
        let channels = kit.components().iter().filter(|skill| skill.has_view(View::Keydown));
        let channels = channels.map(|skill| Channel {
            skill: skill.id,
            rules_ahead: rules.iter().take_while(|rule| rule.skill != skill.id).count(),
            can_stop: skill.has_reducer("stop"),
        });
        let (channels, instant) = (channels.collect(), (0.0, 0));
        Self { kit, fight_ms, rules_of, channels, held: None, last_cast: None, last: None, instant }
    }

    /// The next operation, until the clock reaches the end of the fight.
    pub fn next(&mut self, run: &mut Dispatcher) -> Result<Option<Operation>, Diagnostic> {
        if run.clock() >= self.fight_ms {
            return Ok(None);
        }
        self.require_progress(run.clock())?;
        let verb = self.choose(run)?;
        self.last = Some(verb);
        Ok(Some(Operation(verb)))
    }

    fn choose(&mut self, run: &mut Dispatcher) -> Result<Verb, Diagnostic> {
        if self.held.is_none() {
            self.held = self.running_channel(run)?;
        }
        if let Some(channel) = self.held {
            return self.hold(run, channel);
        }
        if let Some(delay) = run.pending_delay(None) {
            return Ok(Verb::Elapse(delay));
        }
        let rules = self.kit.priority();
        let cast = match self.first_due(run, rules, None)? {
            Some(index) => Some((rules[index].skill, Some(index))),
            None => self.any_usable(run)?.map(|skill| (skill, None)),
        };
        let Some((skill, _)) = cast else { return self.idle(run) };
        self.last_cast = cast;
        Ok(Verb::Cast(Some(skill)))
    }

    fn running_channel(&self, run: &mut Dispatcher) -> Result<Option<Channel>, Diagnostic> {
        for &channel in &self.channels {
            if run.view(channel.skill, View::Keydown)? > 0.0 {
                let rule =
                    self.last_cast.filter(|cast| cast.0 == channel.skill).and_then(|cast| cast.1);
                let rules_ahead = rule.unwrap_or(channel.rules_ahead);
                return Ok(Some(Channel { rules_ahead, ..channel }));
            }
        }
        Ok(None)
    }

    fn hold(&mut self, run: &mut Dispatcher, channel: Channel) -> Result<Verb, Diagnostic> {
        let ahead = &self.kit.priority()[..channel.rules_ahead];
        self.held = None;
        if channel.can_stop && self.first_due(run, ahead, Some(channel.skill))?.is_some() {
            return Ok(Verb::KeydownStop(Some(channel.skill)));
        }
        if run.ended_a_channel() {
            return Ok(Verb::Resolve(Some(channel.skill)));
        }
        let time_left = run.view(channel.skill, View::Keydown)?;
        if time_left == 0.0 {
            return self.choose(run);
        }
        self.held = Some(channel);
        Ok(Verb::Elapse(match run.pending_delay(None) {
            Some(delay) => delay,
            // A channel that still gives no delay after a wait is not going to.
            None if matches!(self.last, Some(Verb::Elapse(_))) => time_left.min(MAX_IDLE_MS),
            None => 0.0,
        }))
    }

    /// The first rule whose skill is usable and not running, and whose condition holds.
    fn first_due(
        &self,
        run: &mut Dispatcher,
        rules: &[Rule],
        except: Option<ComponentId>,
    ) -> Result<Option<usize>, Diagnostic> {
        for (index, rule) in rules.iter().enumerate() {
            if Some(rule.skill) != except
                && run.view(rule.skill, View::Usable)? != 0.0
                && run.view(rule.skill, View::Running)? == 0.0
                && run.allows(rule, self.remaining(run))?
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The first usable skill in kit order that the list does not hold back.
    fn any_usable(&self, run: &mut Dispatcher) -> Result<Option<ComponentId>, Diagnostic> {
        for (component, rules) in self.kit.components().iter().zip(&self.rules_of) {
            if run.view(component.id, View::Usable)? == 0.0 {
                continue;
            }
            let mut allowed = rules.is_empty();
            for rule in rules {
                allowed = allowed || run.allows(rule, self.remaining(run))?;
            }
            if allowed {
                return Ok(Some(component.id));
            }
        }
        Ok(None)
    }

    fn idle(&self, run: &mut Dispatcher) -> Result<Verb, Diagnostic> {
        let mut wait = self.remaining(run).min(MAX_IDLE_MS);
        for component in self.kit.components() {
            let cooldown = run.view(component.id, View::Cooldown)?;
            if cooldown > 0.0 {
                wait = wait.min(cooldown);
            }
        }
        Ok(Verb::Elapse(wait))
    }

    fn remaining(&self, run: &Dispatcher) -> f64 {
        self.fight_ms - run.clock()
    }

    fn require_progress(&mut self, clock: f64) -> Result<(), Diagnostic> {
        self.instant = (clock, if clock == self.instant.0 { self.instant.1 + 1 } else { 1 });
        if self.instant.1 <= MAX_COMMANDS_AT_ONCE {
            return Ok(());
        }
        let problem = format!(
            "time does not advance: the policy gave {MAX_COMMANDS_AT_ONCE} commands at {clock} ms"
        );
        let name = |skill: ComponentId| Violation::quote(self.kit[skill].name());
        let (place, cause) = match (self.last, self.last_cast) {
            (Some(Verb::KeydownStop(Some(skill))), _) => {
                (None, format!("{} keeps being stopped; its `stop` must end it", name(skill)))
            }
            (_, Some((skill, rule))) => {
                let place = rule.map(|index| self.kit.priority()[index].place());
                let why = match rule {
                    Some(index) => format!("by rule {} of the priority list", index + 1),
                    None => "as the first usable skill, since no rule applies".to_owned(),
                };
                let advice = "give it a delay, a cooldown or a rule with a condition";
                (place, format!("it last cast {} {why}; {advice}", name(skill)))
            }
            (_, None) => (None, "its waits are too short to move the clock".to_owned()),
        };
        let (file, line) = place.unwrap_or_default();
        Err(Diagnostic::new("BUDGET_EXCEEDED", file, line, format!("{problem}, and {cause}")))
    }
}
