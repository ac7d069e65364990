use teban_game::{Export, Outcome, Seat, Step, TimeControl, Violation, Written};

use super::header::{ANY_START, BASIC_SCORING, name_id};
use super::{FORMAT, sgf};
use crate::arrangement::Arrangement;
use crate::setup::start_position;
use crate::{Colour, Position, Rules, Scoring, Start};

pub(crate) fn write(export: &Export) -> Result<Written, Violation> {
    let format = export.format.trim().trim_start_matches('.');
    if !format.is_empty() && !format.eq_ignore_ascii_case(FORMAT) {
        let message = format!("blokus has no format {}; it has {FORMAT}", Violation::quote(format));
        return Err(Violation::malformed("UNKNOWN_FORMAT", message));
    }
    let (text, warnings) = match &export.source {
        Some(source) => (source.clone(), Vec::new()),
        None => compose(export)?,
    };
    Ok(Written::new(FORMAT, text.into_bytes(), warnings))
}

fn compose(export: &Export) -> Result<(String, Vec<String>), Violation> {
    let first = start_position(&export.line.setup)?;
    let (mut position, mut nodes) = (first, String::new());
    for step in &export.line.steps {
        nodes += &format!(";{}\n", node(&mut position, step)?);
    }
    let mut root = header(export, first.rules);
    let mut warnings = Vec::new();
    if let Some(outcome) = &export.outcome {
        match result(outcome, &position) {
            Some(result) => root += &property("RE", [result]),
            None if position.turn.is_none() => {}
            None => {
                warnings.push(format!("The format cannot state the result {}.", outcome.reason))
            }
        }
    }
    if first != Position::new(first.rules) {
        root += &setup(&Position::new(first.rules), &first);
    }
    if position.withdrawn.contains(&true) {
        warnings.push("Withdrawals are written as OUT, which other programs skip.".to_owned());
    }
    Ok((format!("(\n;{root}\n{nodes})\n"), warnings))
}

fn header(export: &Export, rules: Rules) -> String {
    let Rules { variant, scoring, start } = rules;
    let mut root = property("GM", [variant.title()]) + "CA[UTF-8]";
    let options = [(scoring == Scoring::Basic, BASIC_SCORING), (start == Start::Any, ANY_START)];
    let options: Vec<_> = options.iter().filter(|option| option.0).map(|option| option.1).collect();
    root += &property("RU", (!options.is_empty()).then(|| options.join(" ")));
    for (seat, name) in variant.seats().zip(&export.player_names) {
        root += &property(&name_id(variant, seat), (!name.is_empty()).then_some(name));
    }
    root += &property("DT", &export.date);
    if let Some(control) = export.time_control {
        root += &property("TM", [control.main.as_secs_f64()]);
        root += &property("OT", overtime(control));
    }
    root
}

/// The value of `OT`, in the words of Go's servers.
fn overtime(control: TimeControl) -> Option<String> {
    let TimeControl { increment, byoyomi, periods, .. } = control;
    let parts = [
        (increment, format!("{} fischer", increment.as_secs_f64())),
        (byoyomi, format!("{}x{} byo-yomi", periods.max(1), byoyomi.as_secs_f64())),
    ];
    let parts: Vec<_> =
        parts.into_iter().filter_map(|(time, text)| (!time.is_zero()).then_some(text)).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// Carries out a step and gives its node.
fn node(position: &mut Position, step: &Step) -> Result<String, Violation> {
    match step {
        Step::Action { seat, text } => {
            let (colour, placement) = position.apply_move(*seat, text)?;
            Ok(property(position.variant().record_id(colour), [placement]))
        }
        Step::Withdrawal { seat } => {
            position.apply_withdrawal(*seat)?;
            Ok(property("OUT", [seat.0 + 1]))
        }
        Step::SetPosition { position: text } => {
            let before = std::mem::replace(position, Position::parse(position.rules, text)?);
            Ok(setup(&before, position))
        }
        _ => Err(Violation::malformed("MALFORMED_ACTION", "blokus has no such kind of step")),
    }
}

/// The properties that turn one position into another.
fn setup(before: &Position, after: &Position) -> String {
    let variant = after.variant();
    let (mut kept, new) = (Arrangement::of(before).pieces, Arrangement::of(after).pieces);
    // Only taking a piece off clears a colour's bonus for the monomino.
    let loses_bonus = |colour: Colour| {
        before.monomino_last[colour.index()] && !after.monomino_last[colour.index()]
    };
    let removed = kept.extract_if(.., |piece| !new.contains(piece) || loses_bonus(piece.0));
    let mut node = property("AE", removed.map(|(_, placement)| placement));
    for colour in variant.colours() {
        let added = after.placed(colour).filter(|&placement| !kept.contains(&(colour, placement)));
        node += &property(&format!("A{}", variant.record_id(colour)), added);
    }
    node += &property("PL", [variant.record_id(after.turn.unwrap_or(Colour::FIRST))]);
    let bonuses = variant.colours().filter(|colour| after.monomino_last[colour.index()]);
    node += &property("MONO", bonuses.map(|colour| variant.record_id(colour)));
    if after.withdrawn.contains(&true) {
        let out = variant.seats().filter(|seat| after.withdrawn[seat.index()]);
        node += &property("OUT", out.map(|seat| seat.0 + 1));
    } else if before.withdrawn.contains(&true) {
        node += "OUT[]";
    }
    node
}

/// The value of `RE`, which exists for two players only.
fn result(outcome: &Outcome, end: &Position) -> Option<String> {
    let winner = match (end.variant().seats().len(), outcome.winners.as_slice()) {
        (2, [Seat(0)]) => "B",
        (2, [_]) => "W",
        (2, [_, _]) => return Some("0".to_owned()),
        (2, []) if matches!(&*outcome.reason, "DRAW" | "ADJUDICATION") => {
            return Some("Draw".to_owned());
        }
        (2, []) => return Some("Void".to_owned()),
        _ => return None,
    };
    Some(match outcome.reason.as_str() {
        "ALL_BLOCKED" => format!("{winner}+{}", end.score(Seat(0)).abs_diff(end.score(Seat(1)))),
        "ADJUDICATION" => format!("{winner}+"),
        reason if reason.contains("TIME") => format!("{winner}+T"),
        _ => format!("{winner}+R"),
    })
}

/// A property with its values escaped, or nothing if it has none.
fn property(id: &str, values: impl IntoIterator<Item = impl ToString>) -> String {
    let escaped = values.into_iter().map(|value| format!("[{}]", sgf::escape(&value.to_string())));
    let values: String = escaped.collect();
    if values.is_empty() { values } else { format!("{id}{values}") }
}
