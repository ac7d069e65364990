//! What the check found, as text and as JSON.

use std::mem::take;

use serde_json::{Value, json};
use teban_proto::game::v1::{Game, Variant};

use super::service::Fault;
use super::trial::Trial;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::{BAD, GOOD, Text};

#[derive(Default)]
pub struct Report {
    variants: Vec<Value>,
    faults: Vec<Value>,
    text: Text,
}

impl Report {
    pub fn invalid_listing(&mut self, message: &str) {
        const REASON: &str = "INVALID_LISTING";
        self.text = take(&mut self.text).styled(BAD, REASON).line(format!(": {message}"));
        self.faults.push(json!({"reason": REASON, "message": message}));
    }

    pub fn untried(&mut self, game: &Game, variant: &Variant) {
        self.text = self.begin(game, variant, 0).line("not tried, as it needs options");
    }

    pub fn tried(&mut self, trial: &Trial, fault: Option<Fault>) {
        let text = self.begin(trial.game, trial.variant, trial.moves);
        let Some(Fault { reason, message }) = fault else {
            self.text = text.styled(GOOD, "ok").line(format!(", {} moves", trial.moves));
            return;
        };
        let actions = trial.actions();
        let after = if actions.is_empty() { "the start".to_owned() } else { actions.join(" ") };
        self.text =
            text.styled(BAD, reason).line(format!(": {message}")).line(format!("  after {after}"));
        self.faults.push(json!({
            "game": trial.game.id, "variant": trial.variant.id, "reason": reason,
            "message": message, "actions": actions,
        }));
    }

    pub fn finish(self, output: &Output) -> Result {
        let json = json!({"variants": self.variants, "faults": self.faults});
        if self.faults.is_empty() {
            return output.result(&json, &self.text);
        }
        output.note(&self.text);
        Err(Failure::new("BROKEN_CONTRACT", "the rules service breaks the contract").with(json))
    }

    /// Lists a variant, and gives the text with its line begun.
    fn begin(&mut self, game: &Game, variant: &Variant, moves: usize) -> Text {
        self.variants.push(json!({"game": game.id, "variant": variant.id, "moves": moves}));
        take(&mut self.text).plain(format!("{} {}: ", game.id, variant.id))
    }
}
