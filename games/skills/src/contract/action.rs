//! Commands in their text and structured forms.

use serde_json::{Value, json};
use teban_game::{Action, Detail, Violation};

use crate::{Command, Kit, Operation};

const SHAPE: &str = "an action has `skill` with the `command` CAST (the default), USE, RESOLVE or \
    KEYDOWNSTOP, or else `time` of 0 or more with the `command` ELAPSE";

/// What an action names, which must be in the kit.
pub fn read(action: &Action, kit: &Kit) -> Result<Operation, Violation> {
    let malformed = |problem| Violation::malformed("MALFORMED_ACTION", problem);
    let command = match action {
        Action::Text(text) => Command::parse(text).map_err(|error| malformed(error.message))?,
        Action::Detail(detail) => from_detail(detail).map_err(malformed)?,
        _ => return Err(malformed(SHAPE.to_owned())),
    };
    if let Some(name) = command.skill() {
        kit.find(name)?;
    }
    Ok(Operation::new(&command, kit))
}

pub fn canonical(operation: Operation, kit: &Kit) -> Command {
    operation.command(kit, "")
}

fn from_detail(detail: &Detail) -> Result<Command, String> {
    const KEYS: [&str; 3] = ["command", "skill", "time"];
    if let Some(key) = detail.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(format!("there is no field {}; {SHAPE}", Violation::quote(key)));
    }
    let [keyword, skill, time] = KEYS.map(|key| detail.get(key).filter(|value| !value.is_null()));
    let keyword =
        keyword.map(|word| word.as_str().ok_or(SHAPE)).transpose()?.map(str::to_uppercase);
    match (keyword.as_deref(), skill, time) {
        (None | Some("CAST"), Some(Value::String(name)), None) => Ok(Command::Cast(name.clone())),
        (Some("USE"), Some(Value::String(name)), None) => Ok(Command::Use(name.clone())),
        (Some("RESOLVE"), Some(Value::String(name)), None) => Ok(Command::Resolve(name.clone())),
        (Some("KEYDOWNSTOP"), Some(Value::String(name)), None) => {
            Ok(Command::KeydownStop(name.clone()))
        }
        (None | Some("ELAPSE"), None, Some(time)) => {
            // Adding zero turns -0 into 0.
            Ok(Command::Elapse(time.as_f64().filter(|&time| time >= 0.0).ok_or(SHAPE)? + 0.0))
        }
        _ => Err(SHAPE.to_owned()),
    }
}

pub fn detail(command: &Command) -> Detail {
    let (keyword, key, value) = match command {
        Command::Cast(name) => ("CAST", "skill", json!(name)),
        Command::Use(name) => ("USE", "skill", json!(name)),
        Command::Resolve(name) => ("RESOLVE", "skill", json!(name)),
        Command::KeydownStop(name) => ("KEYDOWNSTOP", "skill", json!(name)),
        Command::Elapse(time) => ("ELAPSE", "time", json!(time)),
    };
    Detail::from_iter([("command".to_owned(), keyword.into()), (key.to_owned(), value)])
}
