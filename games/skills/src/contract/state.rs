//! A fight as the contract's [`State`].

use serde_json::Value;
use teban_game::{
    Action, Attempt, Detail, LegalAction, Picture, Query, Seat, Standing, State, Violation,
};

use super::fight::{Fight, PLAYER, position, refusal};
use super::{action, bytes, legal, picture};

impl State for Fight {
    fn check(&self, attempt: &Attempt) -> Result<String, Violation> {
        require_player(attempt.seat)?;
        if self.outcome().is_some() {
            return Err(Violation::new("GAME_OVER", "the fight is over"));
        }
        let operation = action::read(&attempt.action, self.kit())?;
        self.clone().try_perform(operation)?;
        Ok(action::canonical(operation, self.kit()).to_string())
    }

    fn apply(&mut self, seat: Seat, text: &str) -> Result<Detail, Violation> {
        require_player(seat)?;
        let operation = action::read(&Action::Text(text.to_owned()), self.kit())?;
        let mut after = self.clone();
        let effects = after.perform(operation).map_err(refusal)?;
        *self = after;
        let damage = effects.damage.iter().map(|(&skill, &sum)| (self.kit()[skill].name(), sum));
        Ok(Detail::from_iter([
            ("damage_by_skill".to_owned(), Value::from_iter(damage)),
            ("elapsed".to_owned(), effects.elapsed.into()),
        ]))
    }

    fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
        require_player(seat)?;
        self.withdrawn = true;
        Ok(())
    }

    fn legal(&self, query: &Query) -> Result<Vec<LegalAction>, Violation> {
        require_player(query.seat.unwrap_or(PLAYER))?;
        if let Some(key) = query.filter.keys().next() {
            let message = format!("skills has no filter, and so no {}", Violation::quote(key));
            return Err(Violation::malformed("INVALID_FILTER", message));
        }
        let listed = legal::operations(self).map_err(refusal)?.into_iter().map(|operation| {
            let command = action::canonical(operation, self.kit());
            let detail = query.include_detail.then(|| action::detail(&command));
            LegalAction::new(command.to_string(), detail)
        });
        Ok(listed.collect())
    }

    fn standing(&self) -> Standing {
        let outcome = self.outcome();
        Standing::new(
            position(self.dispatcher.clock(), self.total_damage),
            outcome.is_none().then_some(PLAYER).into_iter().collect(),
            vec![self.total_damage],
            outcome,
        )
    }

    fn picture(&self, _viewer: Option<Seat>) -> Picture {
        picture::of(self)
    }

    fn encode(&self) -> Vec<u8> {
        bytes::encode(self)
    }
}

fn require_player(seat: Seat) -> Result<(), Violation> {
    if seat == PLAYER {
        return Ok(());
    }
    Err(Violation::malformed("INVALID_SEAT", format!("skills has only seat 0, not {seat}")))
}
