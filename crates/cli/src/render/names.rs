//! Display names of players, and the names of seats.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use teban_client::Client;
use teban_proto::game::v1::Game;
use teban_proto::gateway::v1::{GetPlayersRequest, Match};
use teban_proto::log::v1::Seat;

use super::seats::Seats;

const MAX_IDS_PER_CALL: usize = 500;

#[derive(Default)]
pub struct Names {
    /// Display names by player id.
    players: BTreeMap<String, String>,
    /// The server's games. They are fetched only to name the seats of a game that is not built in.
    games: Vec<Game>,
}

impl Names {
    /// Names are optional in a result, so those that cannot be fetched are left out.
    pub async fn fetch(client: &Client, matches: impl IntoIterator<Item = &Match> + Clone) -> Self {
        let mut names = Self::default();
        names
            .add_players(client, matches.clone().into_iter().flat_map(|match_| &match_.seats))
            .await;
        if matches.into_iter().any(|match_| names.seats(match_).0.is_empty()) {
            names.games = client.list_games().await.unwrap_or_default().games;
        }
        names
    }

    pub async fn add_players(&mut self, client: &Client, seats: impl IntoIterator<Item = &Seat>) {
        let ids = seats.into_iter().map(|seat| seat.player_id.clone()).filter(|id| !id.is_empty());
        let ids = Vec::from_iter(BTreeSet::from_iter(ids));
        let mut players = Vec::new();
        for ids in ids.chunks(MAX_IDS_PER_CALL) {
            let answer = client.get_players(GetPlayersRequest { player_ids: ids.to_vec() }).await;
            players.extend(answer.unwrap_or_default().players);
        }
        players.retain(|player| !player.display_name.is_empty());
        self.players
            .extend(players.into_iter().map(|player| (player.player_id, player.display_name)));
    }

    pub fn seats(&self, match_: &Match) -> Seats<'_> {
        let games = self.games.iter().filter(|game| game.id == match_.game);
        let listed =
            games.flat_map(|game| &game.variants).find(|variant| variant.id == match_.variant);
        listed.map_or(Seats::of(&match_.game, &match_.variant), |variant| Seats(&variant.seats))
    }

    /// Such as `Ann Lee (ann)`. The id is always there, since anyone may take any name.
    pub fn player(&self, id: &str) -> String {
        self.players.get(id).map_or_else(|| id.to_owned(), |name| format!("{name} ({id})"))
    }

    pub fn seat(&self, seat: &Seat) -> String {
        let level = seat.bot_level;
        match (&*seat.player_id, seat.invited) {
            ("", _) if level > 0 => format!("a level {level} bot"),
            (id, _) if level > 0 => format!("a level {level} bot for {}", self.player(id)),
            ("", _) => "(open)".to_owned(),
            (id, true) => format!("{} (invited)", self.player(id)),
            (id, false) => self.player(id),
        }
    }

    /// The names of those who sit at `seats`, by id.
    pub fn to_json(&self, seats: &[Seat]) -> Value {
        let named = seats.iter().filter_map(|seat| self.players.get_key_value(&seat.player_id));
        json!(named.collect::<BTreeMap<_, _>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::summary;

    #[test]
    fn a_name_from_a_careless_server_drives_no_terminal() {
        let players = [("ann".to_owned(), "\u{1b}[2J".to_owned())].into();
        let names = Names { players, games: Vec::new() };
        let seats = vec![
            Seat { player_id: "ann".to_owned(), invited: true, bot_level: 0 },
            Seat::default(),
        ];
        let text = summary::whole_match(&Match { seats, ..Default::default() }, &names).to_string();
        assert!(text.contains(r"players: \u{1b}[2J (ann) (invited), (open)"), "{text:?}");
    }
}
