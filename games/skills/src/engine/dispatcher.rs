use std::sync::Arc;

use super::Store;
use super::machine::Machine;
use crate::program::{Action, CLOCK, Event, Method, PAYLOAD, Phase, Reducer, Tag};
use crate::{ComponentId, Diagnostic, Kit};

/// With fewer events, pruning them would cost more than carrying them into the next play.
const PRUNE_THRESHOLD: usize = 1000;

/// A run of a kit: it holds the store, and sends actions to the reducers.
///
/// ```
/// use std::sync::Arc;
/// use teban_skills::{Action, Dispatcher, Kit, View};
///
/// let kit = Arc::new(Kit::from_request(include_str!("../example.kit"), "")?);
/// let hook = kit.find("Hook")?;
/// let mut run = Dispatcher::new(kit);
/// let start = run.checkpoint();
///
/// run.play(Action::use_skill(Some(hook)))?;
/// run.play(Action::elapse(500.0))?;
/// assert_eq!(run.view(hook, View::Cooldown)?, 1500.0);
///
/// run.rollback(&start)?;
/// assert_eq!(run.view(hook, View::Cooldown)?, 0.0);
/// # Ok::<(), teban_skills::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dispatcher {
    pub(super) kit: Arc<Kit>,
    pub(super) machine: Machine,
    recent: Vec<Event>,
    /// Which of the last play's events came from the player's own action.
    own: std::ops::Range<usize>,
}

impl Dispatcher {
    /// A run at time 0.
    pub fn new(kit: Arc<Kit>) -> Self {
        Self { machine: Machine::new(&kit), kit, recent: Vec::new(), own: 0..0 }
    }

    /// A run whose plays and views fail once their steps add up to the limit.
    pub(crate) fn limited(kit: Arc<Kit>, max_steps: u64) -> Self {
        let mut run = Self::new(kit);
        run.machine.max_steps = max_steps;
        run
    }

    /// The kit.
    pub fn kit(&self) -> &Arc<Kit> {
        &self.kit
    }

    /// Handles one action of the player's, and gives the events.
    ///
    /// The last play's events come first as actions, newest first; then this action; then those
    /// events again as `done`.
    ///
    /// # Errors
    ///
    /// - `MALFORMED_ACTION` if the action is not for a skill of this kit, or is a wait that is
    ///   negative or not finite.
    /// - `SKILL_FAILED` if the kit's code fails, as by dividing by zero.
    /// - `BUDGET_EXCEEDED` if the play takes too many steps or gives too many events.
    ///
    /// After an error, roll back before going on.
    pub fn play(&mut self, action: Action) -> Result<&[Event], Diagnostic> {
        let Self { kit, machine, recent, own } = self;
        let clock = machine.memory[usize::from(CLOCK)];
        let elapsed = if action.method == Method::Elapse { action.payload } else { 0.0 };
        let possible = elapsed >= 0.0 && (clock + elapsed).is_finite();
        let reducers = kit.routes.of_action(action).filter(|_| possible).ok_or_else(|| {
            let message = "an action is for one skill of the kit, or a finite wait of 0 or more";
            Diagnostic::new("MALFORMED_ACTION", "", 0, message)
        })?;

        machine.begin_play();
        recent.iter().rev().try_for_each(|event| call_back(kit, machine, event, Phase::Emitted))?;
        own.start = machine.events.len();
        dispatch(kit, machine, reducers, [elapsed, 0.0, 0.0])?;
        own.end = machine.events.len();
        machine.memory[usize::from(CLOCK)] += elapsed;
        recent.iter().try_for_each(|event| call_back(kit, machine, event, Phase::Done))?;

        let matters = |event: &&Event| {
            kit.routes.may_have_listeners(event)
                || event.tag == Tag::KeydownEnd
                || event.positive_delay().is_some()
        };
        recent.clear();
        recent.extend(
            machine.events.iter().filter(matters).map(|event| Event { modifier: (0, 0), ..*event }),
        );
        if recent.len() > PRUNE_THRESHOLD {
            prune_events(kit, recent);
        }
        Ok(&machine.events)
    }

    /// Drops the last play's events, so that a copy of the run need not carry them.
    pub(crate) fn forget_events(&mut self) {
        (self.machine.events, self.machine.modifiers) = (Vec::new(), Vec::new());
    }

    /// The events of the last play; none after a rollback.
    pub fn events(&self) -> &[Event] {
        &self.machine.events
    }

    /// Whether a skill rejected the last play's action itself, rather than as a listener to an
    /// earlier event.
    pub fn was_rejected_by(&self, skill: ComponentId) -> bool {
        let own = self.machine.events.get(self.own.clone()).unwrap_or_default();
        own.iter().any(|event| event.tag == Tag::Reject && event.name == skill)
    }

    /// The name of the reducer that gave an event.
    pub fn method_of(&self, event: &Event) -> &str {
        self.kit.methods.get(usize::from(event.method)).map_or("", String::as_str)
    }

    /// The stats that modify one of the last play's hits.
    pub fn modifier_of(&self, event: &Event) -> impl Iterator<Item = (&str, f64)> {
        let amounts = modifier(&self.machine.modifiers, event).iter();
        amounts.map(|&(stat, amount)| (&*self.kit.stats[usize::from(stat)].name, amount))
    }

    /// The last play's first positive delay: of one skill, or of any.
    pub fn pending_delay(&self, of: Option<ComponentId>) -> Option<f64> {
        let named = self.recent.iter().filter(|event| of.is_none_or(|skill| skill == event.name));
        named.filter_map(Event::positive_delay).next()
    }

    /// Whether the last play ended a channel.
    pub fn ended_a_channel(&self) -> bool {
        self.recent.iter().any(|event| event.tag == Tag::KeydownEnd)
    }

    /// The instructions executed so far, for a caller that keeps a budget. A rollback does not
    /// lower it.
    pub fn steps(&self) -> u64 {
        self.machine.steps
    }

    /// A copy of the store.
    pub fn checkpoint(&self) -> Store {
        Store {
            numbers: self.machine.memory[self.kit.program.state.clone()].to_vec(),
            recent: self.recent.clone(),
        }
    }

    /// Goes back to a checkpoint of the same kit.
    ///
    /// # Errors
    ///
    /// `UNKNOWN_STATE` if the checkpoint does not fit this kit.
    pub fn rollback(&mut self, store: &Store) -> Result<(), Diagnostic> {
        if !store.fits(&self.kit) {
            return Err(Diagnostic::new(
                "UNKNOWN_STATE",
                "",
                0,
                "the checkpoint is of another kit",
            ));
        }
        self.machine.memory[self.kit.program.state.clone()].copy_from_slice(&store.numbers);
        self.recent.clone_from(&store.recent);
        self.machine.begin_play();
        Ok(())
    }
}

pub(super) fn modifier<'a>(modifiers: &'a [(u8, f64)], event: &Event) -> &'a [(u8, f64)] {
    let (length, start) = (usize::from(event.modifier.0), event.modifier.1 as usize);
    modifiers.get(start..start + length).unwrap_or_default()
}

/// Keeps the events that run a reducer, and each skill's first delay and end of a channel. The rest
/// would cost time in every trial of the next play, and no instruction would be charged for it.
#[cold]
fn prune_events(kit: &Kit, recent: &mut Vec<Event>) {
    let mut tags_seen = vec![0; kit.components.len()];
    recent.retain(|event| {
        let has_listener = |phase| !kit.routes.of_callback(event, phase).is_empty();
        let is_awaited = event.tag == Tag::KeydownEnd || event.positive_delay().is_some();
        let seen = &mut tags_seen[event.name.index()];
        let is_first = is_awaited && *seen & event.tag.bit() == 0;
        if is_first {
            *seen |= event.tag.bit();
        }
        is_first || has_listener(Phase::Emitted) || has_listener(Phase::Done)
    });
}

fn call_back(
    kit: &Kit,
    machine: &mut Machine,
    event: &Event,
    phase: Phase,
) -> Result<(), Diagnostic> {
    let payload = [event.numbers[0], event.numbers[1], event.name.0.into()];
    dispatch(kit, machine, kit.routes.of_callback(event, phase), payload)
}

fn dispatch(
    kit: &Kit,
    machine: &mut Machine,
    reducers: &[Reducer],
    payload: [f64; 3],
) -> Result<(), Diagnostic> {
    if !reducers.is_empty() {
        machine.memory[usize::from(PAYLOAD[0])..][..PAYLOAD.len()].copy_from_slice(&payload);
    }
    reducers.iter().try_for_each(|reducer| machine.reduce(kit, reducer))
}
