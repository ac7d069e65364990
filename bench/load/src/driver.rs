//! The players of one match, who start another when it ends.

use std::sync::Arc;

use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::{
    CreateMatchRequest, CreateMatchResponse, GetMatchRequest, GetMatchResponse, SubmitActionRequest,
};
use teban_proto::log::v1::{Seat, Visibility};
use uuid::Uuid;

use crate::live::{self, LiveMatch};
use crate::{Answer, Call, Caller, Connection, Result, Script};

const CREATE: &str = "/teban.gateway.v1.MatchService/CreateMatch";
const SUBMIT: &str = "/teban.gateway.v1.MatchService/SubmitAction";
const GET: &str = "/teban.gateway.v1.MatchService/GetMatch";

/// Plays matches one after another, following the scripts in turn.
pub struct Driver {
    /// The creator, who holds every seat unless there is an opponent.
    caller: Caller,
    /// Present in the live workload.
    opponent: Option<Caller>,
    live: Option<LiveMatch>,
    scripts: Arc<[Script]>,
    script: usize,
    /// A connection to each gateway. They take a match's moves in turn.
    gateways: Arc<[Connection]>,
    /// The last one is being played.
    matches: Vec<Played>,
    /// Kept, since a refused move is sent again.
    next_move: Option<Call>,
}

struct Played {
    id: String,
    /// The moves that it had when the driver took it over.
    inherited: usize,
    moves: usize,
}

impl Driver {
    /// A driver with no match yet. Its first match will follow the script with index `first`.
    pub fn new(
        caller: Caller,
        scripts: Arc<[Script]>,
        first: usize,
        gateways: Arc<[Connection]>,
    ) -> Self {
        let script = first % scripts.len();
        let matches = Vec::new();
        Self {
            caller,
            opponent: None,
            live: None,
            scripts,
            script,
            gateways,
            matches,
            next_move: None,
        }
    }

    /// Plays with clocks against an opponent, and both players watch. The scripts must be for two.
    pub fn against(self, opponent: Caller) -> Self {
        Self { opponent: Some(opponent), ..self }
    }

    /// Resumes a stored match, which has the first `moves` moves of the first script.
    pub fn resume(self, id: String, moves: usize) -> Self {
        Self { matches: vec![Played { id, inherited: moves, moves }], ..self }
    }

    /// Creates a match, unless one is under way.
    pub(crate) async fn ensure_match(&mut self) -> Result {
        if let Some(last) = self.matches.last() {
            if last.moves < self.scripts[self.script].moves.len() {
                return Ok(());
            }
            self.script = (self.script + 1) % self.scripts.len();
        }
        self.settle().await?;
        let script = &self.scripts[self.script];
        let players = [&self.caller, self.opponent.as_ref().unwrap_or(&self.caller)];
        let seat =
            |caller: &&Caller| Seat { player_id: caller.player.clone(), ..Default::default() };
        let request = CreateMatchRequest {
            request_id: Uuid::new_v4().to_string(),
            game: script.game.to_owned(),
            options: Some(script.setup.options.clone().into()),
            seats: players.iter().cycle().take(script.seats).map(seat).collect(),
            time_control: self.opponent.is_some().then(live::time_control),
            // They stay out of the players' lists on a server that is in use.
            visibility: Visibility::Private.into(),
            ..Default::default()
        };
        let call = Call::new(CREATE, &request);
        let created: CreateMatchResponse = self.gateways[0].fetch(&self.caller, &call).await?;
        let id = created.r#match.ok_or("CreateMatch gave no match")?.match_id;
        if self.opponent.is_some() {
            self.live = Some(LiveMatch::watch(&id, players, &self.gateways).await?);
        }
        self.matches.push(Played { id, inherited: 0, moves: 0 });
        Ok(())
    }

    /// Sends the next move once, and tells whether it was stored.
    pub(crate) async fn play(&mut self) -> Result<bool> {
        let current = self.matches.last_mut().ok_or("the driver has no match")?;
        let version = current.moves + 1;
        let call = self.next_move.get_or_insert_with(|| {
            let text = self.scripts[self.script].moves[current.moves].clone();
            let request = SubmitActionRequest {
                match_id: current.id.clone(),
                request_id: Uuid::new_v4().to_string(),
                action: Some(Action { text, detail: None }),
                expected_version: Some(version as i32),
                ..Default::default()
            };
            Call::new(SUBMIT, &request)
        });
        let is_stored = match &mut self.live {
            Some(live) => {
                let seat = self.scripts[self.script].movers[current.moves] as usize;
                live.play(seat, call, version as i32 + 1).await?
            }
            None => {
                let gateway = &self.gateways[version % self.gateways.len()];
                matches!(gateway.call(&self.caller, call).await?, Answer::Done(_))
            }
        };
        if is_stored {
            (current.moves, self.next_move) = (version, None);
        }
        Ok(is_stored)
    }

    /// Waits for the answers to the moves that have only been seen so far.
    pub(crate) async fn settle(&mut self) -> Result {
        match &mut self.live {
            Some(live) => live.settle().await,
            None => Ok(()),
        }
    }

    pub(crate) fn acknowledged(&self) -> usize {
        self.matches.iter().map(|played| played.moves - played.inherited).sum()
    }

    /// Reads each match back, and counts this driver's moves in the log.
    pub(crate) async fn logged(&self) -> Result<usize> {
        let mut logged = 0;
        for Played { id, inherited, moves } in &self.matches {
            let call =
                Call::new(GET, &GetMatchRequest { match_id: id.clone(), ..Default::default() });
            let read: GetMatchResponse = self.gateways[0].fetch(&self.caller, &call).await?;
            let stored = read.r#match.unwrap_or_default();
            // The other events are the creation and the ending.
            let found = i64::from(stored.version) - 1 - i64::from(stored.outcome.is_some());
            if found != *moves as i64 {
                let claim = format!("{moves} moves of match {id} were acknowledged");
                return Err(format!("{claim}, but the log has {found}").into());
            }
            logged += found as usize - inherited;
        }
        Ok(logged)
    }
}
