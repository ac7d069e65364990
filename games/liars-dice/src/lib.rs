//! Liar's Dice for two to six, and teban's example of a game with chance and secrets.
//!
//! Everyone rolls dice under a cup. Players bid in turn on how many dice on the whole table show
//! one face, until one calls the last bidder a liar. Whoever was wrong loses a die.
//!
//! ```
//! use teban_game::{Game, Seat, Setup};
//! use teban_liars_dice::LiarsDice;
//!
//! let mut setup = Setup::default();
//! setup.options.insert("dice".into(), 2.into());
//! let mut table = LiarsDice.start(&LiarsDice.resolve(&setup)?)?;
//!
//! // The game asks for four dice, and teban draws them.
//! assert_eq!(table.standing().chance, [6, 6, 6, 6]);
//! table.apply_chance(&[0, 3, 3, 5])?;
//! assert_eq!(table.standing().position, "14/46 0 -");
//! assert_eq!(table.picture(Some(Seat(1))).text, "??/46 0 -");
//!
//! table.apply(Seat(0), "2x4")?;
//! assert_eq!(table.apply(Seat(1), "liar")?["loser"], 1);
//! # Ok::<(), teban_game::Violation>(())
//! ```

mod bid;
mod bot;
mod picture;
mod state;
mod table;

use teban_game::{Game, GameInfo, OptionInfo, Setup, State, Variant, Violation};

use crate::table::Table;

const SEATS: [&str; 6] = ["red", "blue", "green", "yellow", "purple", "white"];
const VARIANTS: [&str; 5] = ["two", "three", "four", "five", "six"];

/// The rules.
pub struct LiarsDice;

impl Game for LiarsDice {
    fn info(&self) -> GameInfo {
        let variants = VARIANTS.into_iter().zip(2..).map(|(id, seats)| {
            let mut variant = Variant::new(id, &format!("{seats} players"), &SEATS[..seats]);
            variant.traits.chance = true;
            variant.traits.secrets = true;
            variant.traits.reveal_at_end = true;
            variant.traits.default_actions = true;
            variant
        });
        let mut info = GameInfo::new("liars_dice", "Liar's Dice", "1", variants.collect());
        let timeout = "Whether a seat that runs out of time leaves, or has a move played for it.";
        info.options = vec![
            OptionInfo::new(
                "dice",
                "The dice that each seat begins with.",
                &["5", "4", "3", "2", "1"],
            ),
            OptionInfo::new("timeout", timeout, &["forfeit", "play"]),
        ];
        info
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        // Everyone sees a setup, so it must never hold the dice.
        if !setup.start_position.is_empty() {
            return Err(Violation::malformed("INVALID_POSITION", "liars_dice has only one start"));
        }
        setup.with_defaults(&self.info())
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation> {
        let setup = self.resolve(setup)?;
        let seats = 2 + VARIANTS.iter().position(|&id| id == setup.variant).unwrap_or(0);
        let dice = setup.option("dice").and_then(|dice| dice.parse().ok()).unwrap_or(1);
        let plays_on_timeout = setup.option("timeout").is_some_and(|choice| choice == "play");
        Ok(Box::new(Table::new(seats, dice, plays_on_timeout)))
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        Some(Box::new(serde_json::from_slice(bytes).ok().filter(Table::is_valid)?))
    }
}
