//! The filters of a list of matches.

use std::collections::BTreeMap;

use ring::digest::{SHA256, digest};
use teban_proto::history::v1::ListMatchesRequest;
use teban_proto::log::v1::MatchStatus;

use super::{filter_text, fold_name};
use crate::error::{Error, Result};

pub struct Filters {
    pub game: String,
    pub variant: String,
    pub status: MatchStatus,
    pub player_id: String,
    pub creator: String,
    pub mover: String,
    pub labels: BTreeMap<String, String>,
    pub folded_name: String,
    pub from_date: String,
    pub to_date: String,
}

impl Filters {
    pub fn of(request: ListMatchesRequest) -> Result<Self> {
        teban_referee::require_valid_labels(&request.labels)
            .map_err(|refusal| Error::InvalidFilter(refusal.to_string()))?;
        let unknown = |_| Error::InvalidFilter(format!("there is no status {}", request.status));
        Ok(Self {
            status: request.status.try_into().map_err(unknown)?,
            game: filter_text("game", request.game)?,
            variant: filter_text("variant", request.variant)?,
            player_id: filter_text("player_id", request.player_id)?,
            creator: filter_text("creator", request.creator)?,
            mover: filter_text("mover", request.mover)?,
            labels: request.labels,
            folded_name: fold_name(&filter_text("player_name", request.player_name)?),
            from_date: date("from_date", request.from_date)?,
            to_date: date("to_date", request.to_date)?,
        })
    }

    /// It covers the position too, so that a damaged token is refused.
    pub fn checksum(&self, position: i64) -> i64 {
        let Self { game, player_id, folded_name, from_date, to_date, .. } = self;
        let status = i32::from(self.status);
        let mut text = format!(
            "{position}\0{game}\0{status}\0{player_id}\0{folded_name}\0{from_date}\0{to_date}"
        );
        let others =
            [("variant", &self.variant), ("creator", &self.creator), ("mover", &self.mover)];
        for (name, value) in others.into_iter().filter(|(_, value)| !value.is_empty()) {
            text += &format!("\0{name}\0{value}");
        }
        self.labels.iter().for_each(|(key, value)| text += &format!("\0label\0{key}\0{value}"));
        let hash = digest(&SHA256, text.as_bytes());
        hash.as_ref().iter().take(8).fold(0, |word, &byte| word << 8 | i64::from(byte))
    }
}

fn date(field: &str, text: String) -> Result<String> {
    if text.is_empty() || is_date(&text) {
        return Ok(text);
    }
    Err(Error::InvalidFilter(format!("{field} is not a date as YYYY-MM-DD, such as 2024-03-09")))
}

fn is_date(text: &str) -> bool {
    let numbers: Vec<u32> = text.splitn(3, '-').map_while(|part| part.parse().ok()).collect();
    let [year @ ..=9999, month @ 1..=12, day] = numbers[..] else { return false };
    let days = match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (1..=days).contains(&day) && text == format!("{year:04}-{month:02}-{day:02}")
}
