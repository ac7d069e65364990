//! Queries. Each is one statement, and so one snapshot.

pub mod feed;
mod filters;
pub mod latest;
pub mod list;
pub mod missed;
pub mod notice;
pub mod one_match;
pub mod player;
pub mod removed;
pub mod short;
pub mod watch;

use sqlx::postgres::PgRow;
use sqlx::{Decode, Postgres, Row, Type};
use teban_proto::game::v1::RecordInfo;
use uuid::Uuid;

use crate::error::{Error, Result};

const DEFAULT_PAGE_SIZE: i32 = 50;
const MAX_PAGE_SIZE: i32 = 500;

/// A name as it is indexed and searched for. Postgres's `lower` would depend on its locale.
pub fn fold_name(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_lowercase()
}

pub fn match_id(text: &str) -> Result<Uuid> {
    Uuid::try_parse(text.trim()).map_err(|_| Error::InvalidMatchId)
}

pub fn page_size(asked: i32) -> Result<i32> {
    match asked {
        ..0 => Err(Error::InvalidPageSize(asked)),
        0 => Ok(DEFAULT_PAGE_SIZE),
        _ => Ok(asked.min(MAX_PAGE_SIZE)),
    }
}

pub fn filter_text(field: &str, text: String) -> Result<String> {
    if text.contains('\0') {
        return Err(Error::InvalidFilter(format!("{field} holds a NUL character")));
    }
    Ok(text)
}

/// The same choice as the SQL function `partition_of`.
pub fn partition_of(match_id: Uuid, partitions: u32) -> u32 {
    match_id.as_u128() as u32 % partitions
}

/// The items of an array, which is null if there are none.
pub fn column<T>(row: &PgRow, name: &str) -> Result<std::vec::IntoIter<T>>
where
    Vec<T>: for<'r> Decode<'r, Postgres> + Type<Postgres>,
{
    Ok(row.try_get::<Option<Vec<T>>, _>(name)?.unwrap_or_default().into_iter())
}

fn record_info(row: &PgRow) -> Result<Option<RecordInfo>> {
    let Some(format) = row.try_get("source_format")? else { return Ok(None) };
    let date: Option<String> = row.try_get("source_date")?;
    let player_names = row.try_get("source_names")?;
    Ok(Some(RecordInfo { format, player_names, date: date.unwrap_or_default() }))
}
