//! Messages as JSON. `teban_proto::json` derives it from their descriptors.

use serde_json::Value;
use teban_proto::game::v1::{Action, Outcome, Violation};
use teban_proto::gateway::v1::Match;
pub use teban_proto::json::event;
use teban_proto::{json, json_number};

use super::names::Names;

pub fn scores(scores: &[f64]) -> Value {
    scores.iter().copied().map(json_number).collect()
}

pub fn outcome(outcome: Option<impl Into<Outcome>>) -> Value {
    outcome.map(|outcome| json::message("teban.game.v1.Outcome", &outcome.into())).into()
}

pub fn violation(violation: &Violation) -> Value {
    json::message("teban.game.v1.Violation", violation)
}

pub fn action(action: Action) -> Value {
    json::message("teban.game.v1.Action", &action)
}

pub fn whole_match(match_: Match, names: &Names) -> Value {
    let mut fields = json::message("teban.gateway.v1.Match", &match_);
    fields["display_names"] = names.to_json(&match_.seats);
    fields
}
