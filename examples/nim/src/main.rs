//! Nim: take any number of stones from one heap, as in `b2`. Whoever takes the last stone wins.

use std::process::ExitCode;

use teban_game::{
    Action, Attempt, Detail, Game, GameInfo, Item, LegalAction, Outcome, Picture, Query, Seat,
    Section, Setup, Standing, State, Variant, Violation,
};
use teban_rules::Catalog;

const NAMES: [char; 3] = ['a', 'b', 'c'];

fn main() -> ExitCode {
    teban_rules::serve(Catalog::default().with(Nim))
}

/// The rules.
pub struct Nim;

impl Game for Nim {
    fn info(&self) -> GameInfo {
        let variant = Variant::new("standard", "Heaps of 3, 4 and 5", &["first", "second"]);
        GameInfo::new("nim", "Nim", "1", vec![variant])
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        if !setup.start_position.is_empty() {
            return Err(Violation::malformed("INVALID_POSITION", "nim has only one start"));
        }
        setup.with_defaults(&self.info())
    }

    fn start(&self, _: &Setup) -> Result<Box<dyn State>, Violation> {
        Ok(Box::new(Heaps { stones: [3, 4, 5], mover: 0, withdrawn: false }))
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        let &[a, b, c, mover @ (0 | 1), withdrawn] = bytes else { return None };
        Some(Box::new(Heaps { stones: [a, b, c], mover, withdrawn: withdrawn == 1 }))
    }
}

struct Heaps {
    stones: [u8; 3],
    /// Once the game is over, the loser.
    mover: u8,
    withdrawn: bool,
}

impl Heaps {
    fn outcome(&self) -> Option<Outcome> {
        let reason = if self.withdrawn { "WITHDRAWAL" } else { "LAST_STONE" };
        (self.withdrawn || self.stones == [0; 3])
            .then(|| Outcome::new(reason, [Seat(1 - self.mover)]))
    }

    /// The heap and the number of stones, if it has so many.
    fn read(&self, text: &str) -> Result<(usize, u8), Violation> {
        let text = text.trim().to_lowercase();
        let take = |(heap, name)| Some((heap, text.strip_prefix(name)?.parse::<u8>().ok()?));
        match NAMES.into_iter().enumerate().find_map(take) {
            Some((heap, count)) if (1..=self.stones[heap]).contains(&count) => Ok((heap, count)),
            Some((heap, _)) => {
                let message = format!("heap {} has {} stones", NAMES[heap], self.stones[heap]);
                Err(Violation::new("WRONG_COUNT", message))
            }
            None => Err(Violation::malformed("MALFORMED_ACTION", "a move is like b2")),
        }
    }
}

impl State for Heaps {
    fn check(&self, attempt: &Attempt) -> Result<String, Violation> {
        let Action::Text(text) = &attempt.action else {
            return Err(Violation::malformed("MALFORMED_ACTION", "a move is text, like b2"));
        };
        if self.outcome().is_some() {
            return Err(Violation::new("GAME_OVER", "the game is over"));
        }
        if attempt.seat != Seat(self.mover) && !attempt.ignore_turn {
            return Err(Violation::new("NOT_YOUR_TURN", "the other player is to move"));
        }
        self.read(text).map(|(heap, count)| format!("{}{count}", NAMES[heap]))
    }

    fn apply(&mut self, _: Seat, action: &str) -> Result<Detail, Violation> {
        let (heap, count) = self.read(action)?;
        self.stones[heap] -= count;
        self.mover = 1 - self.mover;
        Ok(Detail::new())
    }

    fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
        if seat.0 > 1 {
            return Err(Violation::malformed("INVALID_SEAT", "nim has seats 0 and 1"));
        }
        (self.mover, self.withdrawn) = (seat.0, true);
        Ok(())
    }

    fn legal(&self, query: &Query) -> Result<Vec<LegalAction>, Violation> {
        let is_in_turn = query.ignore_turn || query.seat.is_none_or(|seat| seat.0 == self.mover);
        let heaps = NAMES.into_iter().zip(self.stones).filter(|_| is_in_turn && !self.withdrawn);
        let texts =
            heaps.flat_map(|(name, stones)| (1..=stones).map(move |n| format!("{name}{n}")));
        Ok(texts.map(|text| LegalAction::new(text, None)).collect())
    }

    fn standing(&self) -> Standing {
        let ([a, b, c], outcome) = (self.stones, self.outcome());
        Standing::new(
            format!("{a} {b} {c} {}", self.mover),
            if outcome.is_some() { vec![] } else { vec![Seat(self.mover)] },
            [0, 1].map(|seat| f64::from(outcome.is_some() && seat != self.mover)).into(),
            outcome,
        )
    }

    fn picture(&self, _: Option<Seat>) -> Picture {
        // A click on a stone takes it and all those to its right.
        let heaps = NAMES.into_iter().zip(self.stones).map(|(name, stones)| {
            let stone = |count| Item::disc("").plays([format!("{name}{count}")]);
            Section::row(format!("heap {name}"), (1..=stones).rev().map(stone))
        });
        Picture::new(self.standing().position, "", Detail::new()).with_board(heaps)
    }

    fn encode(&self) -> Vec<u8> {
        [&self.stones[..], &[self.mover, self.withdrawn.into()]].concat()
    }
}
