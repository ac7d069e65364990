use std::collections::BTreeMap;
use std::sync::Arc;

use teban_game::{Outcome, Seat, Violation};

use crate::{ComponentId, Diagnostic, Dispatcher, Kit, Method, Operation, Target, View};

pub const PLAYER: Seat = Seat(0);

/// The SHA-256 of a setup's content.
pub type KitHash = [u8; 32];

/// Bounds the time that a match takes to rebuild from its log.
const MAX_MATCH_STEPS: u64 = 1_000_000_000;
/// Bounds the time that a list of actions or a picture takes.
const MAX_QUERY_STEPS: u64 = 100_000_000;

/// A run of a kit as its one seat acts on it.
#[derive(Clone)]
pub struct Fight {
    pub kit_hash: KitHash,
    pub dispatcher: Dispatcher,
    pub fight_ms: Option<f64>,
    pub total_damage: f64,
    /// By component.
    pub damage: Vec<f64>,
    /// The instructions that its actions took.
    pub steps: u64,
    pub withdrawn: bool,
}

/// What an operation did.
#[derive(Default)]
pub struct Effects {
    pub damage: BTreeMap<ComponentId, f64>,
    pub elapsed: f64,
    /// The skill that rejected the use, and the time until it is ready.
    rejection: Option<(ComponentId, f64)>,
}

impl Fight {
    pub fn new(kit: Arc<Kit>, kit_hash: KitHash, fight_ms: Option<f64>) -> Self {
        Self {
            kit_hash,
            fight_ms,
            total_damage: 0.0,
            damage: vec![0.0; kit.components().len()],
            steps: 0,
            withdrawn: false,
            dispatcher: Dispatcher::new(kit),
        }
    }

    pub fn kit(&self) -> &Kit {
        self.dispatcher.kit()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.withdrawn {
            return Some(Outcome::new("WITHDRAWAL", []));
        }
        (self.dispatcher.clock() >= self.fight_ms?).then(|| Outcome::new("FIGHT_OVER", []))
    }

    /// Performs an operation if the rules allow it. A refusal leaves the fight half changed, so
    /// call this on a copy.
    pub fn try_perform(&mut self, operation: Operation) -> Result<(), Violation> {
        let effects = self.perform(operation).map_err(refusal)?;
        if let Some((skill, time_left)) = effects.rejection {
            return Err(not_ready(self.kit()[skill].name(), time_left));
        }
        if self.steps > MAX_MATCH_STEPS {
            let message = format!("a match may take {MAX_MATCH_STEPS} steps of its kit's code");
            return Err(Violation::new("BUDGET_EXCEEDED", message));
        }
        Ok(())
    }

    pub fn perform(&mut self, operation: Operation) -> Result<Effects, Diagnostic> {
        let Self { dispatcher, total_damage, damage, .. } = self;
        let (mut effects, steps_before) = (Effects::default(), dispatcher.steps());
        let performed = operation.perform(dispatcher, &mut |dispatcher, action| {
            // Summed play by play, as a plan's total is, so that the two agree to the last bit.
            let mut of_play = 0.0;
            dispatcher.damage(|skill, amount| {
                of_play += amount;
                damage[skill.index()] += amount;
                *effects.damage.entry(skill).or_default() += amount;
            })?;
            *total_damage += of_play;
            effects.elapsed += action.payload;
            if let (Target::Component(skill), Method::Use) = (action.name, action.method)
                && dispatcher.was_rejected_by(skill)
            {
                effects.rejection = Some((skill, dispatcher.view(skill, View::Cooldown)?));
            }
            Ok(())
        });
        self.steps += dispatcher.steps() - steps_before;
        dispatcher.forget_events();
        performed?;
        if !damage.iter().chain([&*total_damage]).all(|sum| sum.is_finite()) {
            return Err(Diagnostic::new("SKILL_FAILED", "", 0, "the total damage is not finite"));
        }
        Ok(effects)
    }
}

/// The log keeps a digest of this text. Ten digits hide the last bits, in which platforms differ.
pub fn position(clock: f64, damage: f64) -> String {
    let rounded = |value: f64| format!("{value:.9e}").parse().unwrap_or(value);
    format!("clock {} damage {}", rounded(clock), rounded(damage))
}

/// Limits the total work of one query, which may evaluate many views and try many actions.
pub fn require_query_budget(steps: u64) -> Result<(), Diagnostic> {
    if steps <= MAX_QUERY_STEPS {
        return Ok(());
    }
    let message = format!("looking at the kit's skills took over {MAX_QUERY_STEPS} steps");
    Err(Diagnostic::new("BUDGET_EXCEEDED", "", 0, message))
}

/// The action was understood, so it is not malformed.
pub fn refusal(error: Diagnostic) -> Violation {
    Violation::new(error.reason, error.to_string())
}

fn not_ready(name: &str, time_left: f64) -> Violation {
    let why = if time_left > 0.0 {
        format!("{} ms left", time_left.ceil())
    } else {
        "it rejects the cast, and shows no cooldown to wait for".to_owned()
    };
    let message = format!("{} is not ready: {why}", Violation::quote(name));
    Violation::new("SKILL_NOT_READY", message).at([name])
}
