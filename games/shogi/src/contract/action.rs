//! Actions and filters in their structured forms.

use serde_json::{Value, json};
use teban_game::{Action, Detail, Violation, plain_text};

use crate::{Kind, Move, Position, Source, Square, notation};

/// The text of a declaration.
pub const DECLARE: &str = "win";

/// The last two are only ever output, but a listed action can be sent back whole.
const KEYS: [&str; 7] = ["from", "drop", "to", "promote", "declare", "japanese", "western"];

/// The move that an action names; `None` for a declaration.
pub fn read(
    action: &Action,
    position: &Position,
    previous: Option<Square>,
) -> Result<Option<Move>, Violation> {
    match action {
        Action::Text(text) if is_declaration(plain_text(text).trim()) => Ok(None),
        Action::Text(text) => notation::parse(position, previous, text).map(Some),
        Action::Detail(detail) => {
            from_detail(detail).map_err(|problem| Violation::malformed("MALFORMED_ACTION", problem))
        }
        _ => Err(Violation::malformed("MALFORMED_ACTION", "an action is text or detail")),
    }
}

fn is_declaration(text: &str) -> bool {
    [DECLARE, "%KACHI", "入玉勝ち"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn from_detail(detail: &Detail) -> Result<Option<Move>, String> {
    require_keys(detail, &KEYS)?;
    let to = field(detail, "to").map(|to| square(to, "to")).transpose()?;
    match (source(detail)?, to, flag(detail, "declare")?) {
        (Some(from), Some(to), false) => {
            Ok(Some(Move { from, to, promote: flag(detail, "promote")? }))
        }
        (None, None, true) => Ok(None),
        _ => Err("an action has `to` with `from` or `drop`, or else only `declare`".to_owned()),
    }
}

/// The square or the kind in hand that a filter narrows a list to.
pub fn filter(filter: &Detail) -> Result<Option<Source>, Violation> {
    let read = require_keys(filter, &KEYS[..2]).and_then(|()| source(filter));
    read.map_err(|problem| Violation::malformed("INVALID_FILTER", problem))
}

pub fn detail(position: &Position, previous: Option<Square>, chosen: Move) -> Detail {
    let from = match chosen.from {
        Source::Board(from) => ("from", json!(from.to_string())),
        Source::Hand(kind) => ("drop", json!(kind.usi())),
    };
    let fields = [from, ("to", json!(chosen.to.to_string())), ("promote", json!(chosen.promote))];
    let mut detail = notations(position, previous, chosen);
    detail.extend(fields.map(|(key, value)| (key.to_owned(), value)));
    detail
}

pub fn notations(position: &Position, previous: Option<Square>, chosen: Move) -> Detail {
    Detail::from_iter([
        ("japanese".to_owned(), notation::japanese(position, previous, chosen).into()),
        ("western".to_owned(), notation::western(position, chosen).into()),
    ])
}

/// Adds the rest of a move's effects to its notations.
pub fn add_consequences(effects: &mut Detail, captured: Option<Kind>, after: &Position) {
    effects.extend(captured.map(|kind| ("captured".to_owned(), kind.usi().into())));
    effects.extend(after.is_in_check().then(|| ("check".to_owned(), true.into())));
}

fn source(detail: &Detail) -> Result<Option<Source>, String> {
    match (field(detail, "from"), field(detail, "drop")) {
        (Some(_), Some(_)) => Err("give `from` or `drop`, not both".to_owned()),
        (Some(from), None) => Ok(Some(Source::Board(square(from, "from")?))),
        (None, Some(kind)) => {
            let kind = kind.as_str().and_then(Kind::from_usi);
            Ok(Some(Source::Hand(kind.ok_or("`drop` is one of P, L, N, S, G, B and R")?)))
        }
        (None, None) => Ok(None),
    }
}

fn square(value: &Value, key: &str) -> Result<Square, String> {
    let square = value.as_str().and_then(|name| name.parse().ok());
    square.ok_or_else(|| format!("`{key}` is a square from 1a to 9i"))
}

fn flag(detail: &Detail, key: &str) -> Result<bool, String> {
    field(detail, key)
        .map_or(Some(false), Value::as_bool)
        .ok_or_else(|| format!("`{key}` is true or false"))
}

fn field<'a>(detail: &'a Detail, key: &str) -> Option<&'a Value> {
    detail.get(key).filter(|value| !value.is_null())
}

fn require_keys(detail: &Detail, known: &[&str]) -> Result<(), String> {
    match detail.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(format!(
            "there is no field {}; there are {}",
            Violation::quote(key),
            known.join(", ")
        )),
        None => Ok(()),
    }
}
