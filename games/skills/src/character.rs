//! simaple's character files, as changes to a kit.

use serde_json::{Map, Value};
use teban_game::Violation;

use crate::{Diagnostic, KitFile};

/// A setting that simaple's files have, but that simaple never reads.
pub(crate) const UNUSED_SETTING: &str = "summon_duration";

impl KitFile {
    /// A file of changes, which is in the kit language or is a character in simaple's JSON.
    ///
    /// ```
    /// use teban_skills::KitFile;
    ///
    /// let file = KitFile::changes("me.json", r#"{"character_stat": {"power": 900}}"#)?;
    /// assert_eq!(file.text, "stats = {power: 900}\n");
    /// # Ok::<(), teban_skills::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `INVALID_KIT` if it is JSON, but no character.
    pub fn changes(name: &str, text: &str) -> Result<Self, Diagnostic> {
        let json = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if !json.starts_with('{') {
            return Ok(Self::new(name, text));
        }
        let invalid = |line, message| Diagnostic::new("INVALID_KIT", name, line, message);
        let character = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| invalid(error.line() as u32, format!("this is not JSON: {error}")))?;
        Ok(Self::new(name, as_changes(&character).map_err(|message| invalid(0, message))?))
    }
}

fn as_changes(file: &Map<String, Value>) -> Result<String, String> {
    // simaple's environment file holds the character, with further settings beside it.
    let character = file.get("character").and_then(Value::as_object).unwrap_or(file);
    // A file with only `stat` and `action_stat` describes a set of gear, not a whole character.
    let is_gear =
        !["character_stat", "active_buffs"].iter().any(|key| character.contains_key(*key));
    let stats = character.get("character_stat").or_else(|| character.get("stat"));
    let stats = numbers(stats.ok_or("a character needs \"stat\" or \"character_stat\"")?)?;
    let buffs = character.get("active_buffs").and_then(Value::as_object);
    if buffs.is_some_and(|buffs| !buffs.is_empty()) {
        return Err("\"active_buffs\" cannot be honoured; add them to \"stat\"".to_owned());
    }
    let stats: Vec<_> = stats.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    let innate = if is_gear { "stats_without_gear() + " } else { "" };
    let mut text = format!("stats = {innate}{{{}}}\n", stats.join(", "));
    let settings = character.get("action_stat").map(numbers).transpose()?.unwrap_or_default();
    for (name, value) in settings.into_iter().filter(|&(name, _)| name != UNUSED_SETTING) {
        let is_added = is_gear && name == "buff_duration";
        let innate = if is_added { "buff_duration_without_gear() + " } else { "" };
        text += &format!("settings {{ {name} = {innate}{value} }}\n");
    }
    for (name, value) in file.iter().filter(|(name, value)| is_name(name) && value.is_number()) {
        text += &format!("settings {{ {name} = {value} }}\n");
    }
    Ok(text)
}

/// An object's entries. They are pasted into kit code, so each name and value is checked.
fn numbers(object: &Value) -> Result<Vec<(&str, f64)>, String> {
    let object = object.as_object().ok_or("stats are an object such as {\"INT\": 4900}")?;
    let entries = object.iter().map(|(name, value)| match value.as_f64() {
        Some(number) if is_name(name) => Ok((&**name, number)),
        _ => Err(format!("{} is not a stat with a number", Violation::quote(name))),
    });
    entries.collect()
}

/// Whether the kit language takes the text as one name.
pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}
