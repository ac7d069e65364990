//! The JSON as it is read. Writers put `null` for what is absent, so most fields are options.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::record::limits;
use crate::record::notes::Notes;

/// A header that is not a string is kept as compact JSON, or past this length as it is written.
const MAX_PARSED_HEADER: usize = 10_000;

#[derive(Deserialize)]
#[serde(expecting = "a game with header and moves")]
pub struct Game<'a> {
    pub header: Option<Headers>,
    pub initial: Option<Initial>,
    #[serde(borrow)]
    pub moves: Vec<Entry<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a start position with a preset")]
pub struct Initial {
    pub preset: Option<String>,
    pub data: Option<Diagram>,
}

#[derive(Deserialize)]
#[serde(expecting = "color, board and hands")]
pub struct Diagram {
    pub color: u8,
    pub board: Vec<Vec<Option<Cell>>>,
    pub hands: [BTreeMap<String, u8>; 2],
}

#[derive(Deserialize)]
#[serde(expecting = "a piece or {}")]
pub struct Cell {
    pub color: Option<u8>,
    pub kind: Option<String>,
}

/// A move and an ending stay raw, which tells their line and how they were written.
#[derive(Deserialize)]
#[serde(expecting = "an entry of moves")]
pub struct Entry<'a> {
    #[serde(borrow, rename = "move")]
    pub play: Option<&'a RawValue>,
    pub special: Option<&'a RawValue>,
    pub comments: Option<Comments>,
    pub time: Option<Times>,
    /// Boxed, so that a fork of one entry does not keep room for four.
    pub forks: Option<Vec<Box<[Entry<'a>]>>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a move")]
pub struct Play {
    pub from: Option<Place>,
    pub to: Option<Place>,
    pub piece: Option<String>,
    pub color: Option<u8>,
    pub promote: Option<bool>,
    pub same: Option<bool>,
    pub capture: Option<String>,
    pub relative: Option<String>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(expecting = "a square with x and y")]
pub struct Place {
    pub x: u8,
    pub y: u8,
}

#[derive(Deserialize)]
#[serde(expecting = "now and total")]
pub struct Times {
    pub now: Option<Clock>,
    pub total: Option<Clock>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a time with m and s")]
pub struct Clock {
    pub h: Option<u16>,
    pub m: Option<u32>,
    pub s: Option<f32>,
}

pub struct Comments(pub Notes);

impl<'de> Deserialize<'de> for Comments {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Notes::default()))
    }
}

impl<'de> Visitor<'de> for Comments {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(comment) = list.next_element::<String>()? {
            self.0.add_comment(&comment);
        }
        Ok(self)
    }
}

/// The headers in file order, which a map would lose. At most one more than the limit is kept.
pub struct Headers(pub Vec<(String, String)>);

impl<'de> Deserialize<'de> for Headers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Headers {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of headers")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            if self.0.len() <= limits::HEADERS.max {
                let text = header_text(value).map_err(|error| A::Error::custom(cause(&error)))?;
                self.0.extend(text.map(|text| (key, text)));
            }
        }
        Ok(self)
    }
}

fn header_text(value: &RawValue) -> serde_json::Result<Option<String>> {
    let json = value.get();
    // Parsed, a list of small objects takes a hundred times its length.
    if json.len() > MAX_PARSED_HEADER && !json.starts_with('"') {
        return Ok(Some(json.to_owned()));
    }
    Ok(match serde_json::from_str(json)? {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    })
}

/// The parser's message without its position, which counts from the part that it was given.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
    cause.chars().take(160).collect()
}
