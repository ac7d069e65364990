//! Today's `teban up`, started on the folder that a release left behind.

use std::fs;
use std::time::{Duration, Instant};

use clap::Parser;
use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor};
use serde_json::Value;
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use teban_catalog::Catalog;
use teban_client::Client;
use teban_gateway::Scope;
use teban_postgres::Cluster;
use teban_proto::gateway::v1::{DESCRIPTORS, ReadFeedRequest};
use teban_runtime::{Running, Secret};

use super::nim::Nim;
use super::{Release, assert_keeps, copy_folder};
use crate::sandbox::{Process, Sandbox, string};

const RULES_SECRET: &str = "the-secret-of-an-own-game";
const TIMEOUT: Duration = Duration::from_secs(120);
const RETRY_PAUSE: Duration = Duration::from_millis(20);

pub struct Upgraded {
    url: String,
    jwt_secret: Secret,
    _up: Process,
    _nim: Running,
    pub sandbox: Sandbox,
}

impl Upgraded {
    pub async fn start(release: &Release) -> Self {
        let sandbox = Sandbox::new();
        restore_folder(release, &sandbox).await;

        let flags = ["nim", "--listen", "127.0.0.1:0", "--service-secret", RULES_SECRET];
        let catalog = Catalog::default().with(Nim);
        let nim = teban_rules::start_with(Parser::parse_from(flags), catalog).await.unwrap();
        let (up, announcement) = sandbox.up_with(&[
            ("TEBAN_EXTRA_RULES_URL", &nim.url()),
            ("TEBAN_EXTRA_RULES_SECRET", RULES_SECRET),
        ]);
        let deadline = Instant::now() + TIMEOUT;
        while !sandbox.text(0, &["games"]).0.contains("Nim") {
            assert!(Instant::now() < deadline, "nim is not on offer");
            tokio::time::sleep(RETRY_PAUSE).await;
        }

        let secret = fs::read_to_string(release.path("folder/jwt-secret")).unwrap();
        let (url, jwt_secret) = (string(&announcement["url"]), Secret::new(&secret).unwrap());
        Self { url, jwt_secret, _up: up, _nim: nim, sandbox }
    }

    /// Calls over plain HTTP, as the fixture's maker did, and again while the server is not ready.
    pub fn call(&self, caller: &str, method: &str, request: &Value) -> Value {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let (agent, deadline) = (config.build().new_agent(), Instant::now() + TIMEOUT);
        loop {
            let post = agent.post(format!("{}/teban.gateway.v1.{method}", self.url));
            let post = post.header("authorization", format!("Bearer {}", self.token(caller)));
            let mut reply =
                post.content_type("application/json").send(request.to_string()).unwrap();
            let body = reply.body_mut().read_to_string().unwrap();
            if reply.status() != 503 || Instant::now() > deadline {
                assert_eq!(reply.status(), 200, "{method} {request}: {body}");
                return serde_json::from_str(&body).unwrap();
            }
            std::thread::sleep(RETRY_PAUSE);
        }
    }

    /// Sends a call that the release answered.
    pub fn send(&self, exchange: &Value) -> Value {
        self.call(&string(&exchange["caller"]), &string(&exchange["method"]), &exchange["request"])
    }

    pub fn assert_same_answers(&self, exchanges: &[Value]) {
        for exchange in exchanges {
            let location = format!("{} {}: answer", exchange["method"], exchange["request"]);
            assert_keeps(&self.send(exchange), &exchange["answer"], &location);
        }
    }

    /// Goes on with every match that was waiting. After that, nothing falls due for minutes.
    pub fn play_on(&self, release: &Release) {
        for exchange in release.rows("next") {
            let answer = self.send(&exchange);
            let newest = answer["events"].as_array().unwrap().last().unwrap();
            assert_keeps(newest, &exchange["answer"], &exchange.to_string());
        }
    }

    /// Verifies the log, and gives the number of matches. Only those of the retired game may differ.
    pub fn verify(&self, release: &Release) -> Value {
        let is_retired = |event: &&Value| event["game"] == "raffle" && event["version"] == 1;
        let retired = release.rows("events").iter().filter(is_retired).count();
        let mut report = self.sandbox.json(i32::from(retired > 0), &["replay", "verify"]);
        let details = report["details"].as_array().unwrap();
        assert!(details.iter().all(|mismatch| mismatch["reason"] == "UNJUDGED"), "{report}");
        assert_eq!([&report["mismatches"], &report["missing_events"]], [retired, 0], "{report}");
        report["matches"].take()
    }

    pub async fn feed(&self) -> Vec<DynamicMessage> {
        let client = Client::new(&self.url, &self.token("auditor")).unwrap();
        let request =
            ReadFeedRequest { max_format: teban_proto::EVENT_FORMAT, ..Default::default() };
        let (mut pages, mut events) = (client.read_feed(request), Vec::new());
        let descriptor = event_descriptor();
        while let Some(page) = pages.receive().await.unwrap() {
            for event in page.events {
                let mut dynamic = DynamicMessage::new(descriptor.clone());
                dynamic.transcode_from(&event).unwrap();
                events.push(dynamic);
            }
        }
        events
    }

    fn token(&self, caller: &str) -> String {
        let scopes: &[_] = match caller {
            "host" => &[Scope::Host],
            "auditor" => &[Scope::Feed, Scope::Secrets],
            _ => &[],
        };
        teban_gateway::issue_token(&self.jwt_secret, caller, scopes, TIMEOUT).unwrap()
    }
}

pub fn event_descriptor() -> MessageDescriptor {
    let pool = DescriptorPool::decode(DESCRIPTORS).unwrap();
    pool.get_message_by_name("teban.log.v1.Event").unwrap()
}

/// A cluster's files are too large to keep and fit one Postgres only, so they are made afresh and
/// moved to where the release had them.
async fn restore_folder(release: &Release, sandbox: &Sandbox) {
    let password = fs::read_to_string(release.path("folder/postgres/password")).unwrap();
    let cluster = Cluster::start(&sandbox.path("scratch")).await.unwrap();
    let mut connection = PgConnection::connect(&cluster.url()).await.unwrap();
    let set_password = format!("ALTER ROLE teban PASSWORD '{}'", password.trim());
    for sql in [fs::read_to_string(release.path("log.sql")).unwrap(), set_password] {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
    }
    connection.close().await.unwrap();
    cluster.stop().await.unwrap();

    copy_folder(&release.path("folder"), &sandbox.path("data"));
    fs::rename(sandbox.path("scratch/data"), sandbox.path("data/postgres/data")).unwrap();
}
