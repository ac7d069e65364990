//! What a record's root says of its game.

use teban_game::{Outcome, Record, RecordError, Seat, Violation};

use super::malformed;
use super::sgf::{Tree, Value};
use crate::{Rules, Scoring, Start, Variant};

/// The words of `RU` for the options that are not the default.
pub(super) const BASIC_SCORING: &str = "scoring=basic";
pub(super) const ANY_START: &str = "start=any";

/// Fills in the names, date and stated result, and gives the rules.
pub(super) fn read(tree: &Tree, record: &mut Record) -> Result<Rules, RecordError> {
    let root = || tree.main_line.iter().take_while(|value| value.node == 0);
    let find = |id: &str| root().find(|value| value.is(id));
    let text = |id: &str| find(id).map(Value::text);
    let game = find("GM")
        .ok_or_else(|| malformed(tree.line, "the first node names no game, as GM[Blokus] does"))?;
    let mut rules = Rules::from(variant(game)?);
    let stated_rules = text("RU").unwrap_or_default().to_ascii_lowercase();
    if stated_rules.contains(BASIC_SCORING) {
        rules.scoring = Scoring::Basic;
    }
    if stated_rules.contains(ANY_START) {
        rules.start = Start::Any;
    }
    for seat in rules.variant.seats() {
        let name =
            text(&name_id(rules.variant, seat)).or_else(|| text(&format!("P{}", seat.0 + 1)));
        record.player_names.push(name.unwrap_or_default().trim().to_owned());
    }
    if let Some(stated) = text("DT").filter(|stated| !stated.trim().is_empty()) {
        record.date = date(&stated);
        if record.date.is_none() {
            let stated = Violation::quote(&stated);
            record.warnings.push(format!("The date {stated} is not YYYY-MM-DD, and was left out."));
        }
    }
    if rules.variant.seats().len() == 2 {
        record.stated_outcome = text("RE").and_then(|result| outcome(&result));
    }
    Ok(rules)
}

/// The property that holds a player's name.
pub(super) fn name_id(variant: Variant, seat: Seat) -> String {
    match (variant.seats().len(), seat.0) {
        (2, 0) => "PB".to_owned(),
        (2, _) => "PW".to_owned(),
        (_, seat) => format!("P{}", seat + 1),
    }
}

fn variant(game: &Value) -> Result<Variant, RecordError> {
    // The first 100 words are more than any title has, and more than a message shows.
    let name = game.text().split_whitespace().take(100).collect::<Vec<_>>().join(" ");
    Variant::ALL.into_iter().find(|known| known.title().eq_ignore_ascii_case(&name)).ok_or_else(
        || {
            let (name, known) =
                (Violation::quote(&name), Variant::ALL.map(Variant::title).join(", "));
            let message =
                format!("the record's game is {name}; those that can be read are {known}");
            let violation = Violation::malformed("UNSUPPORTED_VARIANT", message);
            RecordError::new(Some(game.line), violation)
        },
    )
}

/// The first day of a `DT`, which may list several.
fn date(stated: &str) -> Option<String> {
    let first = stated.trim().split([',', ' ', 'T']).next()?;
    let mut parts = first.split(['-', '/', '.']).map(|part| part.parse::<u16>().ok());
    let (year, month, day) = (parts.next()??, parts.next()??, parts.next()??);
    let days = match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => return None,
    };
    ((1000..=9999).contains(&year) && (1..=days).contains(&day))
        .then(|| format!("{year}-{month:02}-{day:02}"))
}

/// A two-player result: `B+3`, `W+R`, `0` for equal scores, or `Draw`.
fn outcome(result: &str) -> Option<Outcome> {
    let result = result.trim().to_ascii_uppercase();
    let (winner, margin) = match result.split_once('+') {
        Some(("B", margin)) => (Seat(0), margin),
        Some(("W", margin)) => (Seat(1), margin),
        None if result == "DRAW" => return Some(Outcome::new("DRAW", [])),
        None if result == "0" => {
            return Some(Outcome::new("ALL_BLOCKED", [Seat(0), Seat(1)]));
        }
        _ => return None,
    };
    let reason = match margin.chars().next() {
        None => "ADJUDICATION",
        Some('R' | 'T' | 'F') => "WITHDRAWAL",
        Some(_) => "ALL_BLOCKED",
    };
    Some(Outcome::new(reason, [winner]))
}
