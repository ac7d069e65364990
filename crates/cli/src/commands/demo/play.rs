//! Plays records through the gateway, as their players would have.

use serde_json::{Value, json};
use teban_client::Client;
use teban_game::{Outcome, Seat, Step};
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::{
    CheckActionRequest, CreateMatchRequest, ImportMatchRequest, Match, SubmitActionRequest,
};
use teban_proto::log::v1 as log;

use super::script::Script;
use crate::commands::matches::show::get;
use crate::connection::{DAY, mint_token};
use crate::data_dir::DataDir;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::position::actions_of;
use crate::render::seats::Seats;
use crate::render::text::{STRONG, Text, WARNING};
use crate::render::{json, summary};

/// A match as it stood before the restart.
pub struct Played {
    pub name: String,
    pub match_: Match,
    pub actions: usize,
    pub stated_outcome: Option<Outcome>,
}

impl Played {
    fn new(script: &Script, match_: Match) -> Self {
        Self {
            name: script.name.clone(),
            match_,
            actions: actions_of(&script.record.line).len(),
            stated_outcome: script.record.stated_outcome.clone(),
        }
    }

    pub fn to_json(&self) -> Value {
        json!({
            "name": self.name,
            "game": self.match_.game,
            "actions": self.actions,
            "scores": json::scores(&self.match_.scores),
            "outcome": json::outcome(self.match_.outcome.clone()),
            "stated_outcome": json::outcome(self.stated_outcome.clone()),
        })
    }
}

pub async fn play_all(
    host: &Client,
    dir: &DataDir,
    scripts: &[Script],
    output: &Output,
) -> Result<Vec<Played>> {
    let mut played: Vec<Played> = Vec::new();
    for script in scripts {
        let match_ =
            play(host, dir, script, output).await.map_err(|failure| failure.at(&script.name))?;
        // The same game imported twice is one match.
        if played.iter().all(|earlier| earlier.match_.match_id != match_.match_id) {
            played.push(Played::new(script, match_));
        }
    }
    output.narrate(&Text::new().end_line())?;
    Ok(played)
}

async fn play(host: &Client, dir: &DataDir, script: &Script, output: &Output) -> Result<Match> {
    let Script { name, game, record } = script;
    let title = Text::new().end_line().styled(STRONG, format!("Playing {name}"));
    output.narrate(&title.line(format!(" ({} {})", game.id, record.line.setup.variant)))?;
    record.warnings.iter().for_each(|warning| output.warn(warning));

    let moves = record.line.steps.iter().map(|step| match step {
        Step::Action { seat, text } => Some((*seat, text.as_str())),
        _ => None,
    });
    let match_id = match moves.collect::<Option<Vec<_>>>() {
        Some(moves) => LiveMatch::create(host, dir, script).await?.play(&moves, output).await?,
        None => import(host, script, output).await?,
    };

    let match_ = get(host, &match_id, None).await?;
    let seats = Seats::of(&match_.game, &match_.variant);
    let standing = summary::match_standing(&match_, seats);
    let result = match (&match_.outcome, record.stated_outcome.clone()) {
        (Some(_), _) => standing,
        (None, Some(stated)) => seats.stated_outcome(&stated.into()),
        (None, None) => format!("{standing}; the record ends here, unfinished"),
    };
    let text = Text::new().end_line().append(summary::match_board(&match_)).end_line();
    let text = text.plain("  ").styled(STRONG, result).end_line();
    output.narrate(&text)?;
    Ok(match_)
}

async fn import(host: &Client, script: &Script, output: &Output) -> Result<String> {
    let why =
        "  It has a step that no player may take, such as setting the position, so it is imported.";
    output.narrate(&Text::new().line(why))?;
    let content = script.record.source.clone().into_bytes();
    let imported = host
        .import_match(ImportMatchRequest {
            content,
            game: script.game.id.clone(),
            ..Default::default()
        })
        .await?;
    Ok(imported.matches.into_iter().next().unwrap_or_default().match_id)
}

struct LiveMatch {
    match_id: String,
    version: i32,
    /// One for each seat, with that seat's own token.
    players: Vec<Client>,
}

impl LiveMatch {
    async fn create(host: &Client, dir: &DataDir, script: &Script) -> Result<Self> {
        let setup = script.record.line.setup.clone();
        let variant = script.game.variants.iter().find(|variant| variant.id == setup.variant);
        let (mut seats, mut players) = (Vec::new(), Vec::new());
        for seat in 0..variant.map_or(0, |variant| variant.seats.len()) {
            let player_id = format!("player-{seat}");
            players.push(host.with_token(&mint_token(dir, &player_id, &[], DAY)?)?);
            seats.push(log::Seat { player_id, ..Default::default() });
        }
        let request = CreateMatchRequest {
            game: script.game.id.clone(),
            variant: setup.variant,
            options: Some(setup.options.into()),
            start_position: setup.start_position,
            seats,
            ..Default::default()
        };
        let created = host.create_match(request).await?.r#match.unwrap_or_default();
        Ok(Self { match_id: created.match_id, version: created.version, players })
    }

    async fn play(mut self, moves: &[(Seat, &str)], output: &Output) -> Result<String> {
        const SHOWN_AT_THE_START: usize = 3;
        let mut has_shown_a_refusal = false;
        for (index, &(seat, text)) in moves.iter().enumerate() {
            let number = index + 1;
            let line =
                |text: &str| Text::new().plain(format!("  {number:>3}. seat {seat}  {text:<22} "));
            let mut is_shown = index < SHOWN_AT_THE_START || number == moves.len();
            if !has_shown_a_refusal && index >= 2.min(moves.len() - 1).max(1) {
                let earlier = moves[index - 1].1;
                if let Some(refusal) = self.try_illegal(seat, earlier).await? {
                    output.narrate(
                        &line(earlier).styled(WARNING, "refused: ").line(refusal.to_string()),
                    )?;
                    (has_shown_a_refusal, is_shown) = (true, true);
                }
            }
            let submitted = self.submit(seat, text).await;
            self.version = submitted.map_err(|failure| failure.at(format!("move {number}")))?;
            if is_shown {
                output.narrate(&line(text).line("stored"))?;
            } else if index == SHOWN_AT_THE_START {
                output.narrate(&Text::new().line("    …"))?;
            }
        }
        Ok(self.match_id)
    }

    /// Submits an action that the rules say is illegal, and gives the gateway's refusal.
    async fn try_illegal(&self, seat: Seat, text: &str) -> Result<Option<Failure>> {
        let (match_id, action) = (self.match_id.clone(), action(text));
        let request = CheckActionRequest { match_id, action, ..Default::default() };
        let Some(violation) = self.player(seat)?.check_action(request).await?.violation else {
            return Ok(None);
        };
        match self.submit(seat, text).await {
            Err(refusal) if refusal.reason == violation.reason => Ok(Some(refusal)),
            Err(other) => Err(other),
            Ok(_) => Err(Failure::new("ILLEGAL_MOVE_STORED", violation.message)),
        }
    }

    async fn submit(&self, seat: Seat, text: &str) -> Result<i32> {
        let request = SubmitActionRequest {
            match_id: self.match_id.clone(),
            action: action(text),
            expected_version: Some(self.version),
            ..Default::default()
        };
        Ok(self.player(seat)?.submit_action(request).await?.version)
    }

    fn player(&self, seat: Seat) -> Result<&Client> {
        let player = self.players.get(seat.index());
        player.ok_or_else(|| Failure::new("INVALID_SEAT", format!("there is no seat {seat}")))
    }
}

fn action(text: &str) -> Option<Action> {
    Some(Action { text: text.to_owned(), detail: None })
}
