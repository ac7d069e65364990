//! Every event of a run, as JSON.

use serde_json::{Map, Value, json};

use crate::diagnostic::require_within;
use crate::{Action, Command, Diagnostic, Dispatcher, Event, Kit, Method, Payload};
use crate::{Tag, Target, View};

/// The most memory that one operation's object may take.
const MAX_OPERATION_BYTES: u64 = 128_000_000;
/// About what an event's object takes, and each stat of its modifier, apart from names.
const EVENT_BYTES: usize = 1000;
const STAT_BYTES: usize = 100;

pub(crate) struct Trace<'a> {
    each: &'a mut dyn FnMut(Value),
    plays: Vec<Value>,
    bytes: u64,
}

impl<'a> Trace<'a> {
    pub fn new(each: &'a mut dyn FnMut(Value)) -> Self {
        Self { each, plays: Vec::new(), bytes: 0 }
    }

    /// `unknown` is the name of the action's skill if the kit lacks it.
    pub fn add_play(
        &mut self,
        kit: &Kit,
        run: &mut Dispatcher,
        action: Action,
        unknown: &str,
    ) -> Result<(), Diagnostic> {
        for event in run.events() {
            let stats: usize = run.modifier_of(event).map(|stat| stat.0.len() + STAT_BYTES).sum();
            let names = 2 * kit[event.name].name().len() + run.method_of(event).len();
            self.bytes += (EVENT_BYTES + stats + names) as u64;
            require_within(self.bytes, MAX_OPERATION_BYTES, "bytes of trace for one operation")?;
        }
        let name = match action.name {
            Target::Component(skill) => kit[skill].name(),
            Target::All => "*",
            Target::Unknown => unknown,
        };
        let payload = (action.method == Method::Elapse).then_some(action.payload);
        let action = json!({"name": name, "method": action.method.name(), "payload": payload});
        let events = run.events().iter().map(|event| describe(kit, run, event)).collect();
        let buff = Value::Object(block(run.buff()?));
        let mut damage = Vec::new();
        run.damage(|skill, amount| damage.push(json!([kit[skill].name(), amount])))?;
        let mut usable = Vec::new();
        for component in kit.components() {
            if run.view(component.id(), View::Usable)? != 0.0 {
                usable.push(component.name());
            }
        }
        self.plays.push(object([
            ("action", action),
            ("clock", run.clock().into()),
            ("events", events),
            ("buff", buff),
            ("damage", damage.into()),
            ("usable", usable.into()),
        ]));
        Ok(())
    }

    pub fn end_operation(&mut self, command: &Command, clock: f64) {
        let text = match command {
            // As simaple writes it, with a point.
            Command::Elapse(time) => format!("ELAPSE {time:?}"),
            _ => command.to_string(),
        };
        let plays = std::mem::take(&mut self.plays);
        self.bytes = 0;
        (self.each)(object([
            ("op", text.into()),
            ("clock", clock.into()),
            ("plays", plays.into()),
        ]));
    }
}

fn describe(kit: &Kit, run: &Dispatcher, event: &Event) -> Value {
    let name = kit[event.name].name();
    let payload = match event.payload() {
        Payload::None => json!({}),
        Payload::Time(time) => json!({"time": time}),
        Payload::Damage { damage, hit } if event.tag == Tag::Dot => {
            json!({"damage": damage, "hit": hit})
        }
        Payload::Damage { damage, hit } => {
            let modifier = Some(block(run.modifier_of(event))).filter(|stats| !stats.is_empty());
            object([("damage", damage.into()), ("hit", hit.into()), ("modifier", modifier.into())])
        }
        Payload::Affliction { damage, lasting_time } => {
            json!({"name": name, "damage": damage, "lasting_time": lasting_time})
        }
    };
    Value::Array(vec![name.into(), run.method_of(event).into(), event.tag.name().into(), payload])
}

fn block<'a>(stats: impl Iterator<Item = (&'a str, f64)>) -> Map<String, Value> {
    stats.map(|(stat, amount)| (stat.to_owned(), amount.into())).collect()
}

/// Unlike `json!`, this does not copy the values.
fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    fields.into_iter().collect()
}
