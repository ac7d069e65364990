//! The four services, with two gateways that each have a history replica of their own.

use std::time::Duration;

use clap::Parser;
use teban_client::Client;
use teban_gateway::Scope;
use teban_postgres::TestDatabase;
use teban_proto::Object;
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::feed_service_client::FeedServiceClient;
use teban_proto::gateway::v1::match_service_client::MatchServiceClient;
use teban_proto::gateway::v1::player_service_client::PlayerServiceClient;
use teban_proto::gateway::v1::simulation_service_client::SimulationServiceClient;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::{Event, Seat, event};
use teban_replay::{Job, Partition, Verified};
use teban_runtime::{Running, Secret};
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Request, Status};

pub const SERVICE_SECRET: &str = "the-services-own-secret";
pub const JWT_SECRET: &str = "the-secret-that-signs-tokens";
pub const PLAYERS: [&str; 4] = ["p0", "p1", "p2", "p3"];

pub struct Stack<D = TestDatabase> {
    pub database: D,
    pub rules: Running,
    pub simulation: Running,
    pub histories: Vec<Running>,
    pub gateways: Vec<Running>,
}

/// A service's configuration from flags; it listens on a free port unless they say otherwise.
pub fn config<C: Parser>(flags: &[&str]) -> C {
    let listen = if flags.contains(&"--listen") { &[][..] } else { &["--listen", "127.0.0.1:0"] };
    C::parse_from([&["test", "--service-secret", SERVICE_SECRET], listen, flags].concat())
}

/// A gateway with guests, and no limits on a player.
pub async fn gateway(rules: &str, history: &str, simulation: &str) -> Running {
    let lifted = teban_gateway::PLAYER_LIMITS.map(|(flag, _)| format!("--{flag}=0"));
    let flags: Vec<_> = lifted.iter().map(String::as_str).chain(["--guests"]).collect();
    gateway_with(rules, history, simulation, &flags).await
}

pub async fn gateway_with(rules: &str, history: &str, simulation: &str, flags: &[&str]) -> Running {
    let urls = ["--rules-url", rules, "--history-url", history, "--simulation-url", simulation];
    let flags = [&["--jwt-secret", JWT_SECRET], &urls[..], flags].concat();
    teban_gateway::start(config(&flags)).await.unwrap()
}

impl Stack {
    pub async fn start() -> Self {
        Self::on(TestDatabase::create().await.unwrap()).await
    }

    pub async fn on(database: TestDatabase) -> Self {
        Self::at(&database.url(), database).await
    }

    /// The tables in which `pg_dump` shows a text, as it is or among the hexadecimal digits of bytes.
    pub fn tables_with(&self, text: &str) -> Vec<String> {
        let mut pg_dump = std::process::Command::new(self.database.bin_dir().join("pg_dump"));
        let dump = pg_dump.args(["--data-only", &self.database.url()]).output().unwrap();
        assert!(dump.status.success(), "{}", String::from_utf8_lossy(&dump.stderr));
        let (dump, hex) = (
            String::from_utf8(dump.stdout).unwrap(),
            text.bytes().map(|byte| format!("{byte:02x}")),
        );
        let hex = String::from_iter(hex);
        let tables =
            dump.split("\nCOPY public.").filter(|rows| rows.contains(text) || rows.contains(&hex));
        tables.map(|rows| rows.split(' ').next().unwrap().to_owned()).collect()
    }

    pub async fn restart(self) -> Self {
        for service in self.gateways.into_iter().chain(self.histories) {
            service.stop().await;
        }
        Self::on(self.database).await
    }
}

impl<D> Stack<D> {
    /// `database` is whatever must live as long as the services do.
    pub async fn at(url: &str, database: D) -> Self {
        let rules = teban_rules::start(config(&[])).await.unwrap();
        let simulation = teban_simulation::start(config(&[])).await.unwrap();
        let (mut histories, mut gateways) = (Vec::new(), Vec::new());
        for _ in 0..2 {
            let history = teban_history::start(config(&["--database-url", url]));
            let history = history.await.unwrap();
            gateways.push(gateway(&rules.url(), &history.url(), &simulation.url()).await);
            histories.push(history);
        }
        Self { database, rules, simulation, histories, gateways }
    }

    pub fn player(&self, gateway: usize, player: &str) -> Caller {
        Caller::new(&self.gateways[gateway].url(), &token(player, &[]))
    }

    pub fn host(&self, gateway: usize) -> Caller {
        Caller::new(&self.gateways[gateway].url(), &token("host", &[Scope::Host]))
    }

    /// Every event in the log.
    pub async fn log(&self) -> Vec<Event> {
        self.host(0).events_after("").await.unwrap().0
    }

    /// Runs the replay job over the whole log.
    pub async fn verify(&self) -> Result<Verified, teban_replay::Error> {
        let client = Client::new(&self.gateways[1].url(), &token("job", &[Scope::Feed])).unwrap();
        let (game, partition) = (String::new(), Partition::WHOLE);
        let job = Job { client: &client, game, partition, progress: &|_| {} };
        teban_replay::verify(&job, None, &|_| {}).await
    }
}

pub fn token(player: &str, scopes: &[Scope]) -> String {
    let secret = Secret::new(JWT_SECRET).unwrap();
    teban_gateway::issue_token(&secret, player, scopes, Duration::from_secs(3600)).unwrap()
}

#[derive(Clone)]
pub struct Bearer(String);

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if !self.0.is_empty() {
            let header = format!("Bearer {}", self.0).parse().unwrap();
            request.metadata_mut().insert("authorization", header);
        }
        Ok(request)
    }
}

pub type Connection = InterceptedService<Channel, Bearer>;

/// A plain gRPC client: it never retries, so a test sees each answer as it was given.
#[derive(Clone)]
pub struct Caller(pub Connection);

impl Caller {
    pub fn new(url: &str, token: &str) -> Self {
        let channel = Endpoint::from_shared(url.to_owned()).unwrap().connect_lazy();
        Self(InterceptedService::new(channel, Bearer(token.to_owned())))
    }

    pub fn matches(&self) -> MatchServiceClient<Connection> {
        MatchServiceClient::new(self.0.clone())
    }

    pub fn feed(&self) -> FeedServiceClient<Connection> {
        FeedServiceClient::new(self.0.clone())
    }

    pub fn players(&self) -> PlayerServiceClient<Connection> {
        PlayerServiceClient::new(self.0.clone())
    }

    pub fn simulation(&self) -> SimulationServiceClient<Connection> {
        SimulationServiceClient::new(self.0.clone())
    }

    /// The feed from a cursor to the head, and the cursor there.
    pub async fn events_after(&self, cursor: &str) -> Result<(Vec<Event>, String), Status> {
        let request = ReadFeedRequest { cursor: cursor.to_owned(), ..Default::default() };
        self.whole_feed(request).await.map(|whole| (whole.events, whole.cursor))
    }

    /// The responses of a feed that ends, merged into one.
    pub async fn whole_feed(&self, request: ReadFeedRequest) -> Result<ReadFeedResponse, Status> {
        let request = ReadFeedRequest { max_format: teban_proto::EVENT_FORMAT, ..request };
        let mut pages = self.feed().read_feed(request).await?.into_inner();
        let mut whole = ReadFeedResponse::default();
        while let Some(page) = pages.message().await? {
            whole.events.extend(page.events);
            whole.positions.extend(page.positions);
            whole.notices.extend(page.notices);
            whole.kept_results.extend(page.kept_results);
            (whole.missing, whole.cursor) = (whole.missing + page.missing, page.cursor);
        }
        Ok(whole)
    }

    /// Erases a player to the end.
    pub async fn erase(&self, player_id: &str) -> ErasePlayerResponse {
        let mut request =
            ErasePlayerRequest { player_id: player_id.to_owned(), ..Default::default() };
        loop {
            let progress = self.players().erase_player(request.clone()).await.unwrap().into_inner();
            if progress.done {
                return progress;
            }
            request.pseudonym = progress.pseudonym;
        }
    }

    /// Expires to the last page, by default whatever has ended. It gives the number of matches.
    pub async fn expire(&self, mut request: ExpireMatchesRequest) -> Result<i64, Status> {
        request.cutoff.get_or_insert(expire_matches_request::Cutoff::Age(Default::default()));
        // An event's time is a gateway's estimate of the database's, and may be a little ahead.
        tokio::time::sleep(Duration::from_millis(300)).await;
        let mut matches = 0;
        loop {
            let page = self.feed().expire_matches(request.clone()).await?.into_inner();
            (matches, request.page_token) = (matches + page.matches, page.next_page_token);
            if request.page_token.is_empty() {
                return Ok(matches);
            }
        }
    }

    pub async fn create(&self, request: CreateMatchRequest) -> Result<Match, Status> {
        Ok(self.matches().create_match(request).await?.into_inner().r#match.unwrap())
    }

    /// A new Classic match of the four players.
    pub async fn classic(&self) -> String {
        self.create(new_match("blokus", "classic", 4)).await.unwrap().match_id
    }

    pub async fn submit(
        &self,
        request: SubmitActionRequest,
    ) -> Result<SubmitActionResponse, Status> {
        Ok(self.matches().submit_action(request).await?.into_inner())
    }

    pub async fn play(&self, id: &str, text: &str) -> Result<SubmitActionResponse, Status> {
        self.submit(submission(id, "", text)).await
    }

    pub async fn get(&self, id: &str) -> Match {
        self.get_at(id, None).await.unwrap()
    }

    pub async fn get_at(&self, id: &str, version: Option<i32>) -> Result<Match, Status> {
        let request = GetMatchRequest { match_id: id.to_owned(), version, seat: None };
        Ok(self.matches().get_match(request).await?.into_inner().r#match.unwrap())
    }

    pub async fn legal(&self, id: &str) -> Vec<String> {
        let request = ListLegalActionsRequest { match_id: id.to_owned(), ..Default::default() };
        let actions =
            self.matches().list_legal_actions(request).await.unwrap().into_inner().actions;
        actions.into_iter().map(|action| action.text).collect()
    }

    /// Plays the first legal action until there is none.
    pub async fn play_out(&self, id: &str) {
        while let Some(action) = self.legal(id).await.first() {
            self.play(id, action).await.unwrap();
        }
    }

    pub async fn import(&self, file: impl AsRef<[u8]>) -> Result<Vec<ImportedMatch>, Status> {
        let request = ImportMatchRequest { content: file.as_ref().to_vec(), ..Default::default() };
        Ok(self.matches().import_match(request).await?.into_inner().matches)
    }

    pub async fn export(&self, id: &str, format: &str) -> Result<ExportMatchResponse, Status> {
        let request = ExportMatchRequest { match_id: id.to_owned(), format: format.to_owned() };
        Ok(self.matches().export_match(request).await?.into_inner())
    }
}

pub fn new_match(game: &str, variant: &str, seats: usize) -> CreateMatchRequest {
    CreateMatchRequest {
        game: game.to_owned(),
        variant: variant.to_owned(),
        seats: PLAYERS[..seats]
            .iter()
            .map(|&id| Seat { player_id: id.to_owned(), ..Default::default() })
            .collect(),
        ..Default::default()
    }
}

pub fn submission(id: &str, request_id: &str, text: &str) -> SubmitActionRequest {
    SubmitActionRequest {
        match_id: id.to_owned(),
        request_id: request_id.to_owned(),
        action: action(text),
        ..Default::default()
    }
}

pub fn action(text: &str) -> Option<Action> {
    Some(Action { text: text.to_owned(), detail: None })
}

pub fn object(json: serde_json::Value) -> Option<Object> {
    Some(json.as_object().unwrap().clone().into())
}

/// The canonical text of the moves among some events.
pub fn moves(events: &[Event]) -> Vec<String> {
    let text = |event: &Event| match &event.kind {
        Some(event::Kind::ActionAccepted(accepted)) => Some(accepted.action.clone()?.text),
        _ => None,
    };
    events.iter().filter_map(text).collect()
}

/// Repeats a call for as long as it fails with `code`.
pub async fn retry_while<T>(code: Code, call: impl AsyncFn() -> Result<T, Status>) -> T {
    let answer = async {
        loop {
            match call().await {
                Err(status) if status.code() == code => {}
                answer => return answer.unwrap(),
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(120), answer)
        .await
        .expect("the call never got through")
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(
    result: Result<T, Status>,
    code: Code,
    reason: &str,
) -> Status {
    let status = result.unwrap_err();
    let found = teban_runtime::reason_of(&status);
    assert_eq!((status.code(), found.as_deref()), (code, Some(reason)), "{}", status.message());
    status
}

/// The `teban` program, which cargo builds in the folder above a test's own.
pub fn teban_program() -> std::path::PathBuf {
    let program = std::env::current_exe().unwrap().parent().unwrap().with_file_name("teban");
    assert!(program.exists(), "{} is missing; run `cargo test --workspace`", program.display());
    program
}
