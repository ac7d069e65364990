//! A client that plays whole games and notes every answer.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use fastrand::Rng;
use teban_bench::{Script, token};
use teban_gateway::Scope;
use teban_proto::gateway::v1::match_service_client::MatchServiceClient;
use teban_proto::gateway::v1::simulation_service_client::SimulationServiceClient;
use teban_proto::gateway::v1::{
    CreateMatchRequest, ForkMatchRequest, GetMatchRequest, Match, RematchRequest,
    RunPlayoutsRequest, Subject,
};
use teban_proto::log::v1::{Seat, TimeControl};
use tonic::metadata::AsciiMetadataValue;
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Request, Response, Status};
use uuid::Uuid;

use crate::Result;
use crate::ledger::{Answer, Attempt, Digest, Ledger, rematch_request};
use crate::write::{Command, Write, definite_answer, signed};

/// A main time that no trial uses up.
pub const LONG_CLOCK: Duration = Duration::from_secs(24 * 3600);
pub const BYOYOMI: Duration = Duration::from_secs(2);

pub fn channels(gateways: &[String]) -> Result<Vec<Channel>> {
    gateways.iter().map(|url| Ok(Endpoint::from_shared(url.clone())?.connect_lazy())).collect()
}

/// It uses plain gRPC, so that it sees the answer to each attempt.
#[derive(Clone)]
pub struct Player {
    name: String,
    authorization: AsciiMetadataValue,
    gateways: Vec<Channel>,
    ledger: Arc<Ledger>,
    rng: Rng,
    requests: u64,
    /// Also sends illegal moves, competing moves and repeats, and abandons some requests.
    pub is_erratic: bool,
}

impl Player {
    pub fn new(
        name: String,
        gateways: Vec<Channel>,
        ledger: Arc<Ledger>,
        rng: Rng,
    ) -> Result<Self> {
        let authorization = format!("Bearer {}", token(&name, &[])?).parse()?;
        Ok(Self { name, authorization, gateways, ledger, rng, requests: 0, is_erratic: false })
    }

    /// A player with a fixed seed and its own connections, which close when it is dropped.
    pub fn connect(name: &str, gateways: &[String], ledger: Arc<Ledger>) -> Result<Self> {
        Self::new(name.to_owned(), channels(gateways)?, ledger, Rng::with_seed(0))
    }

    pub fn into_host(self) -> Result<Self> {
        let authorization = format!("Bearer {}", token(&self.name, &[Scope::Host])?).parse()?;
        Ok(Self { authorization, ..self })
    }

    pub fn seat(&self) -> Seat {
        Seat { player_id: self.name.clone(), ..Default::default() }
    }

    /// Creates a match in which it holds every seat. With a `main` time, it is sudden death.
    pub async fn create(&mut self, script: &Script, main: Option<Duration>) -> Result<Uuid> {
        let seats = vec![self.seat(); script.seats];
        Ok(self.create_with(script, seats, main.map(sudden_death)).await?.match_id.parse()?)
    }

    pub async fn create_with(
        &mut self,
        script: &Script,
        seats: Vec<Seat>,
        time_control: Option<TimeControl>,
    ) -> Result<Match> {
        let request = CreateMatchRequest {
            request_id: self.request_id(),
            game: script.game.to_owned(),
            options: Some(script.setup.options.clone().into()),
            seats,
            time_control,
            allow_draws: true,
            ..Default::default()
        };
        let send = |to, request| async { MatchServiceClient::new(to).create_match(request).await };
        let begun = self.retry(&request, send).await?.r#match;
        self.note_creation(request.request_id, begun)
    }

    /// Creates a match that begins with a roll, and checks that a repeat shows the same dice.
    pub async fn create_twice(&mut self, request: CreateMatchRequest) -> Result<Match> {
        let request = CreateMatchRequest { request_id: self.request_id(), ..request };
        let send = |to, request| async { MatchServiceClient::new(to).create_match(request).await };
        let begun = self.retry(&request, send).await?.r#match;
        if self.retry(&request, send).await?.r#match != begun {
            self.ledger.note_error(format!("{} began two ways", request.request_id));
        }
        self.ledger.records().repeated_rolls += 1;
        self.note_creation(request.request_id, begun)
    }

    pub async fn fork(&mut self, of: Uuid, version: i32, seats: Vec<Seat>) -> Result<Match> {
        let request = ForkMatchRequest {
            request_id: self.request_id(),
            match_id: of.to_string(),
            version: Some(version),
            seats,
            time_control: Some(sudden_death(LONG_CLOCK)),
            allow_draws: true,
            ..Default::default()
        };
        let send = |to, request| async { MatchServiceClient::new(to).fork_match(request).await };
        let begun = self.retry(&request, send).await?.r#match;
        self.note_creation(request.request_id, begun)
    }

    pub async fn rematch(&mut self, of: Uuid) -> Result<Match> {
        let send = |to, request| async { MatchServiceClient::new(to).rematch(request).await };
        let begun = self
            .retry(&RematchRequest { match_id: of.to_string(), ..Default::default() }, send)
            .await?
            .r#match;
        self.note_creation(rematch_request(of), begun)
    }

    pub async fn get_match(&mut self, id: Uuid) -> Result<Match> {
        let request = GetMatchRequest { match_id: id.to_string(), ..Default::default() };
        let send = |to, request| async { MatchServiceClient::new(to).get_match(request).await };
        Ok(self.retry(&request, send).await?.r#match.unwrap_or_default())
    }

    /// Gets the move with this index stored, in a match where nothing else has happened.
    pub async fn play(&mut self, id: Uuid, index: usize, text: &str) -> Result {
        self.execute(id, index as i32 + 1, Command::Move(text)).await.map(drop)
    }

    /// Repeats one move on each gateway in turn until it is answered, and returns every attempt.
    pub async fn move_against_clock(
        &mut self,
        id: Uuid,
        version: i32,
        text: &str,
    ) -> Result<(Answer, Vec<Attempt>)> {
        let request = self.write(id, version, Command::Move(text));
        let (mut gateway, mut attempts) = (self.rng.usize(..self.gateways.len()), Vec::new());
        loop {
            attempts.push(Attempt { gateway, time: SystemTime::now() });
            let answer = self.attempt_on(self.gateways[gateway].clone(), &request).await?;
            if answer != Answer::Unknown {
                self.note_answer(request, &answer);
                return Ok((answer, attempts));
            }
            gateway = (gateway + 1) % self.gateways.len();
        }
    }

    /// Gets a command stored at a version, by whichever of its requests, and gives the new version.
    pub async fn execute(&mut self, id: Uuid, version: i32, command: Command<'_>) -> Result<i32> {
        if matches!(command, Command::Move(_)) && self.once_in(40) {
            let illegal = self.write(id, version, Command::Move("a1,t20"));
            if let Answer::Acknowledged(_) = self.send_and_record(illegal).await? {
                self.ledger
                    .note_error(format!("{id} accepted an illegal move at version {version}"));
            }
        }
        let mut may_be_overtaken = false;
        loop {
            let request = self.write(id, version, command);
            let rival =
                self.once_in(40).then(|| (self.write(id, version, command), self.duplicate()));
            may_be_overtaken |= rival.is_some();
            let race = async {
                let Some((rival, mut duplicate)) = rival else { return Ok(Answer::Unknown) };
                duplicate.send_and_record(rival).await
            };
            match tokio::try_join!(self.send_and_record(request.clone()), race)?.0 {
                Answer::Unknown => may_be_overtaken = true,
                Answer::Refused if may_be_overtaken => {
                    return Ok(self.get_match(id).await?.version);
                }
                Answer::Refused => {
                    return Err(format!("{id} refused {command:?} at version {version}").into());
                }
                first => {
                    let version = first.version().ok_or("an answer has no events")?;
                    return self.perhaps_repeat(request, first).await.map(|()| version);
                }
            }
        }
    }

    /// Waits until a game has been played out, which takes the simulation service.
    pub async fn simulate(&mut self) -> Result {
        let subject = Some(Subject { game: "blokus".to_owned(), ..Default::default() });
        let request = RunPlayoutsRequest { subject, playouts: 1, seed: 0 };
        let send =
            |to, request| async { SimulationServiceClient::new(to).run_playouts(request).await };
        self.retry(&request, send).await.map(drop)
    }

    /// Repeats a call until it is answered. A refusal is an error.
    async fn retry<M: Clone, T, F>(
        &mut self,
        message: &M,
        send: impl Fn(Channel, Request<M>) -> F,
    ) -> Result<T>
    where
        F: Future<Output = std::result::Result<Response<T>, Status>>,
    {
        loop {
            let call = send(self.gateway(), signed(message.clone(), &self.authorization));
            if let Some(answer) = definite_answer(call).await {
                return Ok(answer?);
            }
        }
    }

    fn note_creation(&self, request_id: String, begun: Option<Match>) -> Result<Match> {
        let begun = begun.unwrap_or_default();
        self.ledger.note(request_id, Answer::Created(begun.match_id.parse()?));
        Ok(begun)
    }

    async fn perhaps_repeat(&mut self, request: Write<'_>, first: Answer) -> Result {
        let has_rolled = matches!(request.command, Command::Move("liar"));
        if has_rolled || self.once_in(40) {
            let again = self.attempt(&request).await?;
            self.ledger.records().repeated_rolls +=
                u64::from(has_rolled && again != Answer::Unknown);
            if again != first && again != Answer::Unknown {
                self.ledger
                    .note_error(format!("{} got {first:?}, then {again:?}", request.request_id));
            }
        }
        Ok(())
    }

    /// Repeats a request until it is answered or abandoned, and records the result.
    async fn send_and_record(&mut self, request: Write<'_>) -> Result<Answer> {
        loop {
            let answer = self.attempt(&request).await?;
            if answer != Answer::Unknown || self.once_in(4) {
                self.note_answer(request, &answer);
                return Ok(answer);
            }
        }
    }

    fn note_answer(&self, request: Write<'_>, answer: &Answer) {
        if let (Command::Move(_), Answer::Acknowledged(_)) = (request.command, answer) {
            self.ledger.count_move();
        }
        self.ledger.note(request.request_id, answer.clone());
    }

    async fn attempt(&mut self, request: &Write<'_>) -> Result<Answer> {
        let gateway = self.gateway();
        self.attempt_on(gateway, request).await
    }

    async fn attempt_on(&self, gateway: Channel, request: &Write<'_>) -> Result<Answer> {
        match definite_answer(request.send(gateway, &self.authorization)).await {
            None => Ok(Answer::Unknown),
            Some(Ok(events)) => Ok(Answer::Acknowledged(events.iter().map(Digest::of).collect())),
            Some(Err(status)) => match status.code() {
                Code::Aborted | Code::FailedPrecondition | Code::InvalidArgument => {
                    Ok(Answer::Refused)
                }
                _ => Err(status.into()),
            },
        }
    }

    fn write<'a>(&mut self, match_id: Uuid, version: i32, command: Command<'a>) -> Write<'a> {
        Write { match_id, request_id: self.request_id(), version, command }
    }

    /// The same player on another device. It makes no request ids of its own.
    fn duplicate(&mut self) -> Self {
        Self { rng: self.rng.fork(), ..self.clone() }
    }

    fn request_id(&mut self) -> String {
        self.requests += 1;
        format!("{}-{}", self.name, self.requests)
    }

    fn gateway(&mut self) -> Channel {
        self.gateways[self.rng.usize(..self.gateways.len())].clone()
    }

    fn once_in(&mut self, times: u32) -> bool {
        self.is_erratic && self.rng.u32(..times) == 0
    }
}

pub fn short_byoyomi() -> TimeControl {
    TimeControl { byoyomi: BYOYOMI.try_into().ok(), ..TimeControl::default() }
}

pub fn sudden_death(main: Duration) -> TimeControl {
    TimeControl { main: main.try_into().ok(), ..TimeControl::default() }
}
