//! A log under test: a database, and replicas that serve it.

use clap::Parser;
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use teban_history::Config;
use teban_postgres::TestDatabase;
use teban_proto::history::v1::history_service_client::HistoryServiceClient;
use teban_proto::history::v1::{Append, AppendRequest, AppendResult};
use teban_runtime::{Running, Secret, StartError, Upstream};

pub const SECRET: &str = "a-secret-for-tests";

pub struct Log(pub TestDatabase);

impl Log {
    pub async fn new() -> Self {
        Self(TestDatabase::create().await.unwrap())
    }

    pub async fn replica(&self) -> Replica {
        Replica::start(&self.0.url()).await.unwrap()
    }

    pub async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.0.url()).await.unwrap()
    }

    pub async fn execute(&self, sql: &str) -> sqlx::Result<()> {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connect().await).await.map(drop)
    }

    /// Stops the database's clock, so many milliseconds after the scripts' events.
    pub async fn set_time(&self, millis: i64) {
        let time = format!("from_micros((1700000000000 + {millis}) * 1000)");
        let clock =
            format!("CREATE OR REPLACE FUNCTION log_time() RETURNS timestamptz RETURN {time}");
        self.execute(&clock).await.unwrap();
    }

    pub async fn number(&self, sql: &'static str) -> i64 {
        sqlx::query_scalar(sql).fetch_one(&mut self.connect().await).await.unwrap()
    }
}

pub struct Replica {
    pub running: Running,
}

impl Replica {
    pub async fn start(database_url: &str) -> Result<Self, StartError> {
        let flags = ["--listen=127.0.0.1:0", "--service-secret", SECRET, "--database-url"];
        let arguments = ["teban-history"].into_iter().chain(flags).chain([database_url]);
        let running = teban_history::start(Config::parse_from(arguments)).await?;
        Ok(Self { running })
    }

    /// A client with a connection of its own.
    pub fn client(&self) -> HistoryServiceClient<Upstream> {
        let url = self.running.url().parse().unwrap();
        HistoryServiceClient::new(Upstream::new(&url, &Secret::new(SECRET).unwrap(), None).unwrap())
    }

    pub async fn append(&self, appends: Vec<Append>) -> Vec<AppendResult> {
        self.client()
            .append(AppendRequest { appends, together: false })
            .await
            .unwrap()
            .into_inner()
            .results
    }
}
