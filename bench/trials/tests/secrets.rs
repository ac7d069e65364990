//! The four programs with their most verbose logs. `cargo test --workspace` builds them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jsonwebtoken::{EncodingKey, Header};
use serde_json::json;
use teban_gateway::{Scope, issue_token};
use teban_postgres::TestDatabase;
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::match_service_client::MatchServiceClient;
use teban_proto::gateway::v1::simulation_service_client::SimulationServiceClient;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::Seat;
use teban_runtime::{Secret, reason_of};
use tokio::process::{Child, Command};
use tonic::transport::Endpoint;
use tonic::{Request, Status};

const JWT_SECRET: &str = "the-secret-that-signs-tokens";
const SERVICE_SECRET: &str = "the-services-own-secret";
const URL_SECRET: &str = "the-key-in-a-providers-url";
const WRONG_PASSWORD: &str = "a-password-that-is-out-of-date";
const LEVELS: &str = "trace,h2=trace,hyper=trace,sqlx=trace,ureq=trace";

struct Program {
    child: Child,
    log: PathBuf,
}

impl Program {
    fn start(name: &str, log: PathBuf, variables: &[(&str, &str)]) -> Self {
        let path = Path::new(env!("CARGO_BIN_EXE_teban-trials")).with_file_name(name);
        let file = File::create(&log).unwrap();
        let child = (Command::new(path).env_clear().envs(variables.iter().copied()))
            .envs([("TEBAN_LISTEN", "127.0.0.1:0"), ("TEBAN_LOG", LEVELS)])
            .env("TEBAN_SERVICE_SECRET", SERVICE_SECRET)
            .stdout(file.try_clone().unwrap())
            .stderr(file)
            .kill_on_drop(true)
            .spawn();
        Self { child: child.expect(name), log }
    }

    /// The first line with all of `words`.
    async fn line_with(&self, words: &[&str]) -> String {
        for _ in 0..3000 {
            let log = fs::read_to_string(&self.log).unwrap();
            let mut lines = log.split_inclusive('\n').filter(|line| line.ends_with('\n'));
            if let Some(line) = lines.find(|line| words.iter().all(|word| line.contains(word))) {
                return line.to_owned();
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        panic!("no {words:?} in {}", fs::read_to_string(&self.log).unwrap());
    }

    async fn url(&self) -> String {
        let line = self.line_with(&["INFO", "serving", "127.0.0.1:"]).await;
        let port = line.split_once("127.0.0.1:").unwrap().1.chars();
        format!("http://127.0.0.1:{}", String::from_iter(port.take_while(char::is_ascii_digit)))
    }

    async fn into_log(mut self) -> String {
        self.child.kill().await.unwrap();
        String::from_utf8_lossy(&fs::read(&self.log).unwrap()).into_owned()
    }
}

/// A provider that refuses every fetch.
fn provider() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/keys?key={URL_SECRET}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            let head = BufReader::new(&socket).lines().map_while(Result::ok);
            head.take_while(|line| !line.is_empty()).for_each(drop);
            let _ = socket.write_all(b"HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n");
        }
    });
    url
}

/// Calls that reach every service.
async fn play(url: &str, token: &str) -> Result<(), Status> {
    let channel = Endpoint::from_shared(url.to_owned()).unwrap().connect_lazy();
    let bearer = |mut request: Request<()>| {
        request.metadata_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
        Ok(request)
    };
    let mut matches = MatchServiceClient::with_interceptor(channel.clone(), bearer);
    let seats =
        ["ann", "bo"].map(|id| Seat { player_id: id.to_owned(), ..Default::default() }).into();
    let new = CreateMatchRequest { game: "shogi".to_owned(), seats, ..Default::default() };
    let match_id = matches.create_match(new).await?.into_inner().r#match.unwrap().match_id;
    let subject = Some(Subject { match_id: match_id.clone(), ..Default::default() });
    let action = Some(Action { text: "7g7f".to_owned(), detail: None });
    matches.submit_action(SubmitActionRequest { match_id, action, ..Default::default() }).await?;
    let playouts = RunPlayoutsRequest { subject, playouts: 1, ..Default::default() };
    SimulationServiceClient::with_interceptor(channel, bearer)
        .run_playouts(playouts)
        .await
        .map(drop)
}

/// As text, and as Rust prints bytes.
fn encodings(secret: &str) -> [String; 3] {
    let hex = secret.bytes().map(|byte| format!("{byte:02x}")).collect();
    [secret.to_owned(), hex, format!("{:?}", secret.as_bytes()).replace(['[', ']'], "")]
}

#[tokio::test]
async fn no_token_secret_or_password_reaches_a_log() {
    let (database, folder) = (TestDatabase::create().await.unwrap(), tempfile::tempdir().unwrap());
    let url = database.url();
    let password = url.split_once('@').unwrap().0.rsplit_once(':').unwrap().1;
    let log = |name| folder.path().join(name);
    let history = Program::start("teban-history", log("history"), &[("TEBAN_DATABASE_URL", &url)]);
    let wrong = [("TEBAN_DATABASE_URL", &*url.replace(password, WRONG_PASSWORD))];
    let locked_out = Program::start("teban-history", log("locked-out"), &wrong);
    let rules = Program::start("teban-rules", log("rules"), &[]);
    let simulation = Program::start("teban-simulation", log("simulation"), &[]);
    let settings = [
        ("TEBAN_RULES_URL", &*rules.url().await),
        ("TEBAN_HISTORY_URL", &*history.url().await),
        ("TEBAN_SIMULATION_URL", &*simulation.url().await),
        ("TEBAN_JWT_SECRET", JWT_SECRET),
        ("TEBAN_JWKS_URL", &*provider()),
        ("TEBAN_JWT_ISSUER", "provider"),
        ("TEBAN_JWT_AUDIENCE", "teban"),
    ];
    let gateway = Program::start("teban-gateway", log("gateway"), &settings);

    let [good, forged] = [JWT_SECRET, "some-other-servers-secret"].map(|secret| {
        let hour = Duration::from_secs(3600);
        issue_token(&Secret::new(secret).unwrap(), "ann", &[Scope::Host], hour).unwrap()
    });
    let key = EncodingKey::from_secret(JWT_SECRET.as_bytes()).unwrap();
    let claims = json!({"sub": "ann", "exp": 1});
    let expired = jsonwebtoken::encode(&Header::default(), &claims, &key).unwrap();
    let es256 = format!("eyJhbGciOiJFUzI1NiJ9.{}", good.split_once('.').unwrap().1);
    play(&gateway.url().await, &good).await.unwrap();
    for (program, token, reason) in [
        (&gateway, &*expired, "TOKEN_EXPIRED"),
        (&gateway, &forged, "TOKEN_INVALID"),
        (&gateway, SERVICE_SECRET, "TOKEN_INVALID"),
        (&gateway, &es256, "KEYS_UNAVAILABLE"),
        (&rules, &good, "INVALID_SERVICE_CREDENTIAL"),
    ] {
        let refusal = play(&program.url().await, token).await.unwrap_err();
        assert_eq!(reason_of(&refusal).as_deref(), Some(reason));
    }
    locked_out.line_with(&["password authentication failed"]).await;
    gateway.line_with(&["TRACE", "h2::"]).await;
    history.line_with(&["sqlx::query"]).await;

    let parts = [&good, &forged, &expired].into_iter().flat_map(|token| token.split('.').skip(1));
    let secrets = parts.chain([JWT_SECRET, SERVICE_SECRET, URL_SECRET, WRONG_PASSWORD, password]);
    let secrets: Vec<_> = secrets.flat_map(encodings).collect();
    for program in [gateway, rules, simulation, history, locked_out] {
        let log = program.into_log().await;
        let leak = log.lines().find(|line| secrets.iter().any(|secret| line.contains(secret)));
        assert_eq!(leak, None);
    }
}
