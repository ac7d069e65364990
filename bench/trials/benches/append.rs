//! Does appending slow down once a log that was analysed when tiny has grown to a million events?
//!
//! Two logs begin alike. One grows, with no new statistics and on the same connection, so it keeps
//! the plans that were made when it was tiny. Then the two take turns, so that noise cancels.

use std::time::{Duration, Instant};

use clap::Parser;
use sqlx::{Connection, PgConnection};
use teban_history::Config;
use teban_postgres::TestDatabase;
use teban_proto::game::v1::Action;
use teban_proto::history::v1::history_service_client::HistoryServiceClient;
use teban_proto::history::v1::{Append, AppendRequest, Mark};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{ActionAccepted, Event, MatchCreated, MatchStatus};
use teban_runtime::{Running, Secret, StartError, Upstream};
use uuid::Uuid;

type Result<T> = std::result::Result<T, StartError>;

const SECRET: &str = "a-secret-for-benchmarks";
const MATCHES: usize = 10_000;
const EVENTS_PER_MATCH: i32 = 100;
const ROUNDS: usize = 201;
const MAX_RATIO: f64 = 1.5;

struct Log {
    sql: PgConnection,
    client: HistoryServiceClient<Upstream>,
    matches: Vec<(Uuid, Mark)>,
    /// The match that moves next.
    turn: usize,
    _running: Running,
}

impl Log {
    async fn tiny_and_analysed() -> Result<Self> {
        let url = TestDatabase::create().await?.url();
        let flags = ["--listen=127.0.0.1:0", "--service-secret", SECRET, "--database-url", &url];
        let config = Config::try_parse_from(["teban-history"].into_iter().chain(flags))?;
        let running = teban_history::start(config).await?;
        let upstream = Upstream::new(&running.url().parse()?, &Secret::new(SECRET)?, None)?;
        let mut log = Self {
            sql: PgConnection::connect(&url).await?,
            client: HistoryServiceClient::new(upstream),
            matches: Vec::new(),
            turn: 0,
            _running: running,
        };
        log.create(2, 1).await?;
        let analyse = "ALTER TABLE events SET (autovacuum_enabled = off);
            ALTER TABLE matches SET (autovacuum_enabled = off);
            ANALYZE";
        sqlx::raw_sql(analyse).execute(&mut log.sql).await?;
        // Postgres settles on a plan after five runs.
        for _ in 0..10 {
            log.play(1, 1).await?;
        }
        log.create(64, 1).await?;
        Ok(log)
    }

    async fn create(&mut self, matches: usize, events: i32) -> Result<()> {
        self.turn = self.matches.len();
        self.matches.extend((0..matches).map(|_| (Uuid::new_v4(), Mark::default())));
        self.play(matches, events).await.map(drop)
    }

    /// Times one request, which adds events to each of the next matches.
    async fn play(&mut self, matches: usize, events: i32) -> Result<Duration> {
        let chosen: Vec<_> = (0..matches).map(|n| (self.turn + n) % self.matches.len()).collect();
        self.turn += matches;
        let appends = chosen.iter().map(|&index| append(self.matches[index], events)).collect();
        let start = Instant::now();
        let results = self
            .client
            .append(AppendRequest { appends, together: false })
            .await?
            .into_inner()
            .results;
        let time = start.elapsed();
        for (index, result) in chosen.into_iter().zip(results) {
            self.matches[index].1 = result.mark.ok_or_else(|| format!("not stored: {result:?}"))?;
        }
        Ok(time)
    }

    async fn number(&mut self, sql: &'static str) -> Result<i64> {
        Ok(sqlx::query_scalar(sql).fetch_one(&mut self.sql).await?)
    }

    async fn writer(&mut self) -> Result<i64> {
        let sql = "SELECT max(pid)::bigint FROM pg_stat_activity
            WHERE datname = current_database() AND query LIKE 'CALL%'";
        self.number(sql).await
    }
}

fn append((id, after): (Uuid, Mark), events: i32) -> Append {
    let event = |version| {
        let action = Some(Action { text: "a20,b20,b19,c19,c18".into(), detail: None });
        let kind = match version {
            1 => Kind::MatchCreated(MatchCreated::default()),
            _ => Kind::ActionAccepted(ActionAccepted { action, ..Default::default() }),
        };
        let (match_id, game) = (id.to_string(), "blokus".into());
        let status = MatchStatus::Active.into();
        Event { match_id, version, game, format: 1, status, kind: Some(kind), ..Event::default() }
    };
    Append {
        match_id: id.to_string(),
        after: Some(after),
        request_id: Uuid::new_v4().to_string(),
        events: (after.version + 1..=after.version + events).map(event).collect(),
        ..Append::default()
    }
}

fn median_micros(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}

#[tokio::main]
async fn main() -> Result<()> {
    let (mut small, mut grown) = (Log::tiny_and_analysed().await?, Log::tiny_and_analysed().await?);
    let writer = grown.writer().await?;
    for _ in 0..MATCHES / 100 {
        grown.create(100, EVENTS_PER_MATCH).await?;
    }
    println!("the grown log has {} events", grown.number("SELECT position FROM log_head").await?);

    let mut worst = 0f64;
    for batch in [1, 16, 64] {
        let (mut on_small, mut on_grown) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            on_small.push(small.play(batch, 1).await?);
            on_grown.push(grown.play(batch, 1).await?);
        }
        let (on_small, on_grown) = (median_micros(on_small), median_micros(on_grown));
        let ratio = on_grown / on_small;
        println!(
            "{batch:2} moves: small {on_small:.0} µs, grown {on_grown:.0} µs, ratio {ratio:.2}"
        );
        worst = worst.max(ratio);
    }

    let known = grown.number("SELECT reltuples::bigint FROM pg_class WHERE relname = 'events'");
    if known.await? != 2 || grown.writer().await? != writer {
        return Err("the grown log got new statistics or a new connection".into());
    }
    if worst > MAX_RATIO {
        return Err(format!("appending takes {worst:.2} times as long on the grown log").into());
    }
    Ok(())
}
