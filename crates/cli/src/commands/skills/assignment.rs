//! `NAME=VALUE` on the command line, as a line of a file of changes.

use std::str::FromStr;

use teban_skills::Kit;

use crate::failure::Result;

/// Its parts are validated, so that the line it becomes holds exactly one declaration.
#[derive(Clone)]
pub struct Assignment {
    skill: Option<String>,
    name: String,
    operator: &'static str,
    value: String,
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let (left, value) =
            text.rsplit_once('=').ok_or("expected NAME=VALUE, such as power+=10")?;
        let compound =
            |operator: &'static str| Some((left.strip_suffix(&operator[..1])?, operator));
        let (target, operator) =
            ["+=", "-=", "*=", "/="].into_iter().find_map(compound).unwrap_or((left, "="));
        let (skill, name) = match target.rsplit_once('.') {
            Some((skill, name)) => (Some(skill.trim().trim_matches('"').to_owned()), name.trim()),
            None => (None, target.trim()),
        };
        if name.is_empty() || !name.chars().all(is_in_word) {
            return Err(format!("{name:?} is not the name of a stat, a setting or a parameter"));
        }
        Ok(Self { skill, name: name.to_owned(), operator, value: literal(value.trim())? })
    }
}

impl Assignment {
    /// A name that the kit lacks is left to the compiler, which suggests another.
    pub fn as_line(&self, kit: &Kit) -> Result<String> {
        let Self { skill, name, operator, value } = self;
        let Some(skill) = skill else {
            return Ok(format!("{} {{ {name} {operator} {value} }}\n", block_of(name, kit)));
        };
        let skill = kit.find(skill)?;
        let mut params = kit[skill].params().map(|(param, _)| param);
        let param = params.find(|param| param.eq_ignore_ascii_case(name)).unwrap_or(name);
        Ok(format!("skill \"{}\" {{ {param} {operator} {value} }}\n", kit[skill].name()))
    }
}

/// The block that has this name, or else the one with the most similar name.
fn block_of(name: &str, kit: &Kit) -> &'static str {
    let similarity = |(known, _): (&str, f64)| {
        strsim::normalized_damerau_levenshtein(&known.to_lowercase(), &name.to_lowercase())
    };
    let as_stat = kit.stats().map(similarity).fold(0.0, f64::max);
    let as_setting = kit.settings().map(similarity).fold(0.0, f64::max);
    if as_setting > as_stat { "settings" } else { "stats" }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn literal(value: &str) -> std::result::Result<String, String> {
    match value.replace('_', "").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number.to_string()),
        _ if matches!(value, "true" | "false") || is_one_list_or_table(value) => {
            Ok(value.to_owned())
        }
        _ => Err(format!(
            "{value:?} is not a value; give a number such as 1200.5, a list such as [1, 2] or a \
             table such as {{power: 20}}"
        )),
    }
}

/// Whether the first bracket is closed by the last character, with only plain values between.
fn is_one_list_or_table(value: &str) -> bool {
    let mut depth = 0;
    for (index, character) in value.char_indices() {
        match character {
            '[' | '{' => depth += 1,
            ']' | '}' if depth == 1 => return index + 1 == value.len(),
            _ if depth == 0 => return false,
            ']' | '}' => depth -= 1,
            ' ' | ',' | ':' | '.' | '-' => {}
            _ if is_in_word(character) => {}
            _ => return false,
        }
    }
    false
}
