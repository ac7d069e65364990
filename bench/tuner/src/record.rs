//! A game of self-play, as one line of JSON.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Result;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub variant: String,
    /// Whether Blokus is scored without its bonus.
    pub basic_scoring: bool,
    pub plies: Vec<Ply>,
}

/// The best action, its value to the mover from 0 to 1, and the action played if it was another.
#[derive(Serialize, Deserialize)]
pub struct Ply(pub String, pub f32, pub Option<String>);

impl Ply {
    pub fn played(&self) -> &str {
        self.2.as_ref().unwrap_or(&self.0)
    }
}

/// Reads a file of JSON lines.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let named = |error: &dyn std::fmt::Display| format!("cannot read {}: {error}", path.display());
    let file = BufReader::new(File::open(path).map_err(|error| named(&error))?);
    let records = serde_json::Deserializer::from_reader(file).into_iter();
    Ok(records.collect::<Result<_, _>>().map_err(|error| named(&error))?)
}
