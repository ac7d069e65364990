//! One of the boards at which an arena's games are played, one after another.

use std::time::Duration;

use teban_client::Client;
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1 as api;
use teban_proto::log::v1::{Event, Seat, TimeControl};

use super::openings::Opening;
use super::report::Played;
use crate::commands::Login;
use crate::commands::matches::show::get;
use crate::engines::{MatchRunner, Player};
use crate::failure::Result;

/// How long to retry creating a match while the server is unavailable.
const RETRY_WINDOW: Duration = Duration::from_secs(60);

pub enum Side {
    Bot(i32),
    Engine(Box<Player>),
}

/// What all the games have in common.
pub struct Plan {
    pub game: String,
    pub variant: String,
    pub seats: i32,
    pub time_control: Option<TimeControl>,
    pub openings: Vec<Opening>,
}

pub struct Board<'a> {
    pub login: Login<'a>,
    pub sides: [Side; 2],
    pub unfinished: Option<String>,
}

impl Side {
    fn player(&mut self) -> Option<&mut Player> {
        match self {
            Self::Bot(_) => None,
            Self::Engine(player) => Some(player),
        }
    }
}

/// An engine has the name that it reports, with its settings if that alone does not tell it apart.
pub fn names(sides: &[Side; 2]) -> [String; 2] {
    let are_alike =
        matches!(sides, [Side::Engine(one), Side::Engine(other)] if one.name == other.name);
    sides.each_ref().map(|side| match side {
        Side::Bot(level) => format!("bot:{level}"),
        Side::Engine(player) if player.name.is_empty() => player.settings(),
        Side::Engine(player) if are_alike => format!("{} ({})", player.name, player.settings()),
        Side::Engine(player) => player.name.clone(),
    })
}

impl Board<'_> {
    /// Plays game number `index`, from 0. Each pair of games shares an opening and swaps the seats.
    pub async fn play(
        &mut self,
        plan: &Plan,
        index: usize,
        on_event: &dyn Fn(&Event),
    ) -> Result<Played> {
        let opening = &plan.openings[index / 2 % plan.openings.len()];
        let side_of = |seat: i32| (seat as usize + index) % 2;
        let seats = [0, 1]
            .map(|side| Vec::from_iter((0..plan.seats).filter(|&seat| side_of(seat) == side)));
        for (side, seats) in self.sides.iter_mut().zip(&seats) {
            if let Some(player) = side.player() {
                player.seats.clone_from(seats);
                player.prepare(&plan.variant).await?;
            }
        }
        let levels = (0..plan.seats).map(|seat| match self.sides[side_of(seat)] {
            Side::Bot(level) => level,
            Side::Engine(_) => 0,
        });
        let match_id = self.begin(plan, opening, &Vec::from_iter(levels)).await?;
        let names = names(&self.sides);
        let mut players: Vec<_> = self.sides.iter_mut().filter_map(Side::player).collect();
        let ended = MatchRunner::play(&mut self.login, &match_id, &mut players, on_event).await?;
        self.unfinished = None;
        let players = self.sides.each_mut().map(|side| side.player().map(|player| &*player));
        let fouls = [0, 1].map(|side| ended.foul(&seats[side], players[side]));
        // The log records a forfeit as a resignation.
        let forfeit = players.iter().flatten().find_map(|player| player.fault.as_ref());
        Ok(Played {
            number: index + 1,
            match_id,
            opening: opening.line,
            verdict: ended.verdict(&seats[0]),
            reason: forfeit.map_or(ended.reason(), |fault| fault.reason()).to_owned(),
            moves: ended.count_moves(),
            names,
            seats,
            fouls,
        })
    }

    /// Creates the match. Bots are seated after the opening, or they would play their own moves.
    async fn begin(&mut self, plan: &Plan, opening: &Opening, levels: &[i32]) -> Result<String> {
        let client = self.login.client.clone().with_patience(RETRY_WINDOW);
        let seat = |&bot_level: &i32| {
            if bot_level > 0 && opening.moves.is_empty() {
                Seat { bot_level, ..Seat::default() }
            } else {
                Seat { player_id: self.login.player.clone(), ..Seat::default() }
            }
        };
        let mut seats: Vec<_> = levels.iter().map(seat).collect();
        let first = std::mem::take(&mut seats[0]);
        let request = api::CreateMatchRequest {
            game: plan.game.clone(),
            variant: plan.variant.clone(),
            options: Some(opening.setup.options.clone().into()),
            start_position: opening.setup.start_position.clone(),
            seats,
            time_control: plan.time_control,
            ..Default::default()
        };
        let match_id = client.create_match(request).await?.r#match.unwrap_or_default().match_id;
        self.unfinished = Some(match_id.clone());
        start(&client, &match_id, first.bot_level).await?;
        for text in &opening.moves {
            let (match_id, action) =
                (match_id.clone(), Some(Action { text: text.clone(), detail: None }));
            client
                .submit_action(api::SubmitActionRequest { match_id, action, ..Default::default() })
                .await?;
        }
        let mut bots: Vec<_> = (0..).zip(levels).filter(|&(_, &level)| level > 0).collect();
        bots.sort_by_key(|&(seat, _)| seat == opening.seat_to_move);
        for (seat, &bot_level) in bots.into_iter().filter(|_| !opening.moves.is_empty()) {
            let (match_id, seat) = (match_id.clone(), Some(seat));
            client
                .seat_bot(api::SeatBotRequest { match_id, seat, bot_level, ..Default::default() })
                .await?;
        }
        Ok(match_id)
    }

    /// Stops the engines. If a game was cut short, it tries to end that match and returns its id.
    /// Only a host can adjudicate, so anyone else tries to abort.
    pub async fn close(mut self) -> Option<String> {
        for player in self.sides.iter_mut().filter_map(Side::player) {
            player.quit().await;
        }
        let match_id = self.unfinished?;
        let request =
            api::AdjudicateMatchRequest { match_id: match_id.clone(), ..Default::default() };
        // The report names the match, whether or not this ends it.
        if self.login.client.adjudicate_match(request).await.is_err() {
            let request =
                api::AbortMatchRequest { match_id: match_id.clone(), ..Default::default() };
            let _ = self.login.client.abort_match(request).await;
        }
        Some(match_id)
    }
}

/// Fills seat 0, which starts the clocks. The match is read first, because a fresh server is slow
/// to do that and the side to move must not be charged for it.
async fn start(client: &Client, match_id: &str, bot_level: i32) -> Result {
    let watch = api::WatchMatchRequest { match_id: match_id.to_owned(), ..Default::default() };
    client.watch_match(watch).receive().await?;
    get(client, match_id, None).await?;
    let (match_id, seat) = (match_id.to_owned(), Some(0));
    if bot_level > 0 {
        client
            .seat_bot(api::SeatBotRequest { match_id, seat, bot_level, ..Default::default() })
            .await?;
    } else {
        client.join_match(api::JoinMatchRequest { match_id, seat, ..Default::default() }).await?;
    }
    Ok(())
}
