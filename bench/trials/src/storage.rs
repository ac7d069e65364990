//! Postgres itself, with no program in between.

use sqlx::{Connection, PgConnection};

use crate::Result;

pub async fn connect(database_url: &str) -> Result<PgConnection> {
    Ok(PgConnection::connect(database_url).await?)
}
