//! What the check finds: as text while it goes on, and as JSON at the end.

use serde_json::{Value, json};
use teban_proto::game::v1::{Game, Variant, Violation};

use super::checker::Checker;
use super::service::Fault;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::json;
use crate::render::text::{BAD, GOOD, Text, WARNING};

pub struct Report<'a> {
    output: &'a Output,
    variants: Vec<Value>,
    faults: Vec<Value>,
    warnings: Vec<Value>,
    /// Why each variant that was not tried could not begin.
    refusals: Vec<Violation>,
}

impl<'a> Report<'a> {
    pub fn new(output: &'a Output) -> Self {
        let (variants, faults, warnings, refusals) = Default::default();
        Self { output, variants, faults, warnings, refusals }
    }

    pub fn listing_fault(&mut self, reason: &str, message: &str) -> Result {
        self.faults.push(json!({"reason": reason, "message": message}));
        self.output.narrate(&Text::new().styled(BAD, reason).line(format!(": {message}")))
    }

    pub fn warning(
        &mut self,
        game: &Game,
        variant: &Variant,
        reason: &str,
        message: &str,
    ) -> Result {
        self.warnings.push(
            json!({"game": game.id, "variant": variant.id, "reason": reason, "message": message}),
        );
        self.output
            .narrate(&Text::new().plain("  ").styled(WARNING, reason).line(format!(": {message}")))
    }

    pub fn skipped(&mut self, game: &Game, variant: &Variant, refusal: Violation) -> Result {
        self.variants.push(row(game, variant, [0; 4], Some(&refusal)));
        let text = heading(game, variant).line(format!("not tried: {}", refusal.message));
        self.refusals.push(refusal);
        self.output.narrate(&text)
    }

    pub fn checked(&mut self, checker: &Checker, fault: Option<Fault>) -> Result {
        let Checker { game, variant, moves, draws, twins, records, .. } = *checker;
        self.variants.push(row(game, variant, [moves, draws, twins, records], None));
        let text = heading(game, variant);
        let Some(Fault { reason, message }) = fault else {
            let mut counts = format!(", {moves} moves");
            counts.extend(checker.traits().chance.then(|| format!(", {draws} draws")));
            counts.extend(checker.traits().secrets.then(|| format!(", no leak in {twins} twins")));
            if !game.record_formats.is_empty() {
                counts += &format!("; records read back: {records}");
                counts.extend(checker.skip_reason.as_ref().map(|why| format!(" (not all; {why})")));
            }
            return self.output.narrate(&text.styled(GOOD, "ok").line(counts));
        };
        let actions = checker.actions();
        let after = if actions.is_empty() { "the start".to_owned() } else { actions.join(" ") };
        let text =
            text.styled(BAD, reason).line(format!(": {message}")).line(format!("  after {after}"));
        self.faults.push(json!({
            "game": game.id, "variant": variant.id, "reason": reason,
            "message": message, "actions": actions,
        }));
        self.output.narrate(&text)
    }

    pub fn finish(self) -> Result {
        let json =
            json!({"variants": self.variants, "faults": self.faults, "warnings": self.warnings});
        if !self.faults.is_empty() {
            let message = "the rules service breaks the contract";
            return Err(Failure::new("BROKEN_CONTRACT", message).with(json));
        }
        match self.refusals.first() {
            Some(first) if self.refusals.len() == self.variants.len() => {
                let failure = Failure::new(&first.reason, &first.message);
                Err(failure
                    .at("no variant could begin with the --option and --position given")
                    .with(json))
            }
            _ => self.output.result(&json, &Text::new()),
        }
    }
}

fn row(
    game: &Game,
    variant: &Variant,
    [moves, draws, twins, records]: [usize; 4],
    refusal: Option<&Violation>,
) -> Value {
    json!({
        "game": game.id, "variant": variant.id, "moves": moves, "draws": draws, "twins": twins,
        "records": records, "violation": refusal.map(json::violation),
    })
}

fn heading(game: &Game, variant: &Variant) -> Text {
    Text::new().plain(format!("{} {}: ", game.id, variant.id))
}
