//! Seats and results by the names that a variant gives its seats.

use std::sync::LazyLock;

use teban_catalog::Catalog;
use teban_game::{Game, GameInfo};
use teban_proto::game::v1::Outcome;

static GAMES: LazyLock<Vec<GameInfo>> =
    LazyLock::new(|| Catalog::standard().games().map(Game::info).collect());

/// Seats whose names are not known go by their numbers.
#[derive(Clone, Copy)]
pub struct Seats<'a>(pub &'a [String]);

impl Seats<'_> {
    /// The seats of a built-in game.
    pub fn of(game: &str, variant: &str) -> Self {
        let variants = GAMES.iter().filter(|info| info.id == game).flat_map(|info| &info.variants);
        let listed = variants.into_iter().find(|listed| listed.id == variant);
        Self(listed.map_or(&[], |variant| &variant.seats))
    }

    /// Such as `black`, or `blue, red and green`.
    pub fn names(self, seats: &[i32]) -> String {
        let name = |&seat: &i32| {
            let known = usize::try_from(seat).ok().and_then(|seat| self.0.get(seat));
            known.cloned().unwrap_or_else(|| format!("seat {seat}"))
        };
        match seats.iter().map(name).collect::<Vec<_>>().as_slice() {
            [] => "no seat".to_owned(),
            [only] => only.clone(),
            [others @ .., last] => format!("{} and {last}", others.join(", ")),
        }
    }

    /// Such as `blue and red share the win (ALL_BLOCKED)`.
    pub fn outcome(self, outcome: &Outcome) -> String {
        format!("{} ({})", self.winners(outcome), outcome.reason)
    }

    /// Such as `black wins by resignation, as the file states`.
    pub fn stated_outcome(self, outcome: &Outcome) -> String {
        let result = match &*outcome.reason {
            "RESIGN" => format!("{} by resignation", self.winners(outcome)),
            _ => self.outcome(outcome),
        };
        format!("{result}, as the file states")
    }

    fn winners(self, Outcome { winners, .. }: &Outcome) -> String {
        let names = self.names(winners);
        match winners.len() {
            0 => "no winner".to_owned(),
            // One seat may hold two colours.
            1 if names.contains(" and ") => format!("{names} win"),
            1 => format!("{names} wins"),
            _ => format!("{names} share the win"),
        }
    }
}
