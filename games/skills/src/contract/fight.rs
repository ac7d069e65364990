use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;
use teban_game::{
    Action, Attempt, Detail, LegalAction, Outcome, Picture, Query, Seat, Standing, State, Violation,
};

use super::{KitHash, PLAYER, action, bytes, legal, picture};
use crate::{ComponentId, Diagnostic, Dispatcher, Kit, Method, Operation, Target, View};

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
struct Effects {
    damage: BTreeMap<ComponentId, f64>,
    elapsed: f64,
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

    fn perform(&mut self, operation: Operation) -> Result<Effects, Diagnostic> {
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

impl State for Fight {
    fn check(&self, attempt: &Attempt) -> Result<String, Violation> {
        require_player(attempt.seat)?;
        if self.outcome().is_some() {
            return Err(Violation::new("GAME_OVER", "the fight is over"));
        }
        let operation = action::read(&attempt.action, self.kit())?;
        self.clone().try_perform(operation)?;
        Ok(action::canonical(operation, self.kit()).to_string())
    }

    fn apply(&mut self, seat: Seat, text: &str) -> Result<Detail, Violation> {
        require_player(seat)?;
        let operation = action::read(&Action::Text(text.to_owned()), self.kit())?;
        let mut after = self.clone();
        let effects = after.perform(operation).map_err(refusal)?;
        *self = after;
        let damage = effects.damage.iter().map(|(&skill, &sum)| (self.kit()[skill].name(), sum));
        Ok(Detail::from_iter([
            ("damage_by_skill".to_owned(), Value::from_iter(damage)),
            ("elapsed".to_owned(), effects.elapsed.into()),
        ]))
    }

    fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
        require_player(seat)?;
        self.withdrawn = true;
        Ok(())
    }

    fn legal(&self, query: &Query) -> Result<Vec<LegalAction>, Violation> {
        require_player(query.seat.unwrap_or(PLAYER))?;
        if let Some(key) = query.filter.keys().next() {
            let message = format!("skills has no filter, and so no {}", Violation::quote(key));
            return Err(Violation::malformed("INVALID_FILTER", message));
        }
        let listed = legal::operations(self).map_err(refusal)?.into_iter().map(|operation| {
            let command = action::canonical(operation, self.kit());
            let detail = query.include_detail.then(|| action::detail(&command));
            LegalAction::new(command.to_string(), detail)
        });
        Ok(listed.collect())
    }

    fn standing(&self) -> Standing {
        let outcome = self.outcome();
        Standing::new(
            position(self.dispatcher.clock(), self.total_damage),
            outcome.is_none().then_some(PLAYER).into_iter().collect(),
            vec![self.total_damage],
            outcome,
        )
    }

    fn picture(&self, _viewer: Option<Seat>) -> Picture {
        picture::of(self)
    }

    fn encode(&self) -> Vec<u8> {
        bytes::encode(self)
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

fn require_player(seat: Seat) -> Result<(), Violation> {
    if seat == PLAYER {
        return Ok(());
    }
    Err(Violation::malformed("INVALID_SEAT", format!("skills has only seat 0, not {seat}")))
}

/// The action was understood, so it is not malformed.
fn refusal(error: Diagnostic) -> Violation {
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
