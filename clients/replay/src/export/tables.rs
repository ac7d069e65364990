//! The tables of an export. Columns are only ever added, and at the end.

use std::collections::BTreeMap;

use prost_types::{Duration, Timestamp};
use teban_proto::Object;
use teban_proto::game::v1::Outcome;

use self::ColumnType::{Flag, Integer, Real, Text, Time};

pub static TABLES: [&TableSchema; 7] =
    [&EVENTS, &TAKEN_BACK, &MATCHES, &SEATS, &KEPT_RESULTS, &REMOVED, &ERASED];

pub struct TableSchema {
    pub name: &'static str,
    pub columns: &'static [(&'static str, ColumnType)],
}

#[derive(Clone, Copy)]
pub enum ColumnType {
    Text,
    Integer,
    Real,
    Flag,
    Time,
}

pub static EVENTS: TableSchema = TableSchema {
    name: "events",
    columns: &[
        ("match_id", Text),
        ("version", Integer),
        ("game", Text),
        ("time", Time),
        ("actor", Text),
        ("kind", Text),
        ("seat", Integer),
        ("action", Text),
        ("effects", Text),
        ("position_digest", Text),
        ("position", Text),
        ("reason", Text),
        ("copied", Flag),
        ("player_id", Text),
        ("bot_level", Integer),
        ("offer", Text),
        ("accepted", Flag),
        ("to_version", Integer),
        ("added_ms", Integer),
        ("status", Text),
        ("main_ms", Text),
        ("periods", Text),
        ("elapsed_ms", Integer),
        ("credited_ms", Integer),
        ("due_time", Time),
        ("public_text", Text),
        ("chance", Text),
        ("notes", Text),
        ("timed_out", Flag),
        ("feed_position", Integer),
        ("rules_version", Text),
        ("labels", Text),
    ],
};

pub static TAKEN_BACK: TableSchema = TableSchema {
    name: "taken_back",
    columns: &[("match_id", Text), ("version", Integer), ("takeback_version", Integer)],
};

pub static MATCHES: TableSchema = TableSchema {
    name: "matches",
    columns: &[
        ("match_id", Text),
        ("game", Text),
        ("variant", Text),
        ("origin", Text),
        ("fork_of", Text),
        ("fork_version", Integer),
        ("rematch_of", Text),
        ("visibility", Text),
        ("main_ms", Integer),
        ("increment_ms", Integer),
        ("byoyomi_ms", Integer),
        ("periods", Integer),
        ("days_per_move", Integer),
        ("lag_allowance_ms", Integer),
        ("create_time", Time),
        ("finished", Flag),
        ("end_time", Time),
        ("options", Text),
        ("start_position", Text),
        ("moves", Integer),
        ("opening", Text),
        ("outcome", Text),
        ("board_outcome", Text),
        ("stated_outcome", Text),
        ("creator", Text),
        ("rated", Flag),
        ("labels", Text),
        ("feed_position", Integer),
        ("rules_version", Text),
    ],
};

pub static SEATS: TableSchema = TableSchema {
    name: "seats",
    columns: &[
        ("match_id", Text),
        ("seat", Integer),
        ("player_id", Text),
        ("bot_level", Integer),
        ("score", Real),
        ("won", Flag),
        ("feed_position", Integer),
    ],
};

pub static KEPT_RESULTS: TableSchema = TableSchema {
    name: "kept_results",
    columns: &[
        ("match_id", Text),
        ("game", Text),
        ("variant", Text),
        ("end_time", Time),
        ("outcome", Text),
        ("seat", Integer),
        ("player_id", Text),
        ("score", Real),
        ("won", Flag),
        ("seats_ahead", Integer),
        ("feed_position", Integer),
    ],
};

pub static REMOVED: TableSchema = TableSchema {
    name: "removed",
    columns: &[("match_id", Text), ("time", Time), ("feed_position", Integer)],
};

pub static ERASED: TableSchema = TableSchema {
    name: "erased",
    columns: &[
        ("pseudonym", Text),
        ("match_id", Text),
        ("seat", Integer),
        ("version", Integer),
        ("done", Flag),
        ("time", Time),
        ("feed_position", Integer),
    ],
};

#[derive(Clone, Default)]
pub enum Cell {
    #[default]
    Null,
    Text(String),
    Integer(i64),
    Real(f64),
    Flag(bool),
    Time(Timestamp),
}

pub type Row = Vec<Cell>;
pub type Cells = Vec<(&'static str, Cell)>;

impl Cell {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A time counts in microseconds.
    pub fn integer(&self) -> Option<i64> {
        match self {
            Self::Integer(number) => Some(*number),
            Self::Time(time) => {
                time.seconds.checked_mul(1_000_000)?.checked_add((time.nanos / 1000).into())
            }
            _ => None,
        }
    }

    pub fn real(&self) -> Option<f64> {
        if let Self::Real(number) = self { Some(*number) } else { None }
    }

    pub fn flag(&self) -> Option<bool> {
        if let Self::Flag(flag) = self { Some(*flag) } else { None }
    }
}

impl TableSchema {
    /// A row with the cells named, and nulls for the rest.
    pub fn row(&self, cells: impl IntoIterator<Item = (&'static str, Cell)>) -> Row {
        let mut row = vec![Cell::Null; self.columns.len()];
        for (name, cell) in cells {
            row[self
                .columns
                .iter()
                .position(|column| column.0 == name)
                .expect("a column of this table")] = cell;
        }
        row
    }
}

/// A value of an enum, such as `played` for ORIGIN_PLAYED.
pub fn enum_name(constant: &str) -> Cell {
    text(&constant.rsplit('_').next().unwrap_or(constant).to_lowercase())
}

pub fn duration_ms(time: Option<Duration>) -> Cell {
    time.map_or(Cell::Null, |time| Cell::Integer(milliseconds(time)))
}

pub fn milliseconds(time: Duration) -> i64 {
    time.seconds.saturating_mul(1000).saturating_add((time.nanos / 1_000_000).into())
}

/// Protobuf's empty string means that there is none.
pub fn text(text: &str) -> Cell {
    if text.is_empty() { Cell::Null } else { Cell::Text(text.to_owned()) }
}

pub fn integer(number: i32) -> Cell {
    Cell::Integer(number.into())
}

/// Zero means that the field is not set.
pub fn positive(number: i32) -> Cell {
    if number > 0 { integer(number) } else { Cell::Null }
}

pub fn feed_position(position: i64) -> (&'static str, Cell) {
    ("feed_position", Cell::Integer(position))
}

pub fn labels(labels: &BTreeMap<String, String>) -> Cell {
    if labels.is_empty() { Cell::Null } else { Cell::Text(serde_json::json!(labels).to_string()) }
}

pub fn time(time: Option<Timestamp>) -> Cell {
    time.map_or(Cell::Null, Cell::Time)
}

pub fn json(fields: &Option<Object>) -> Cell {
    let json = fields.as_ref().map(Object::to_json).map(serde_json::Value::from);
    json.map_or(Cell::Null, |json| Cell::Text(json.to_string()))
}

pub fn reason(outcome: &Option<Outcome>) -> Cell {
    outcome.as_ref().map_or(Cell::Null, |outcome| text(&outcome.reason))
}
