use std::collections::BTreeSet;

use prost_reflect::{DescriptorPool, Kind, MessageDescriptor};
use teban_proto::gateway::v1::DESCRIPTORS;

use super::SAME_FOR_EVERY_VIEWER;

const MATCH_DATA: [&str; 6] = [
    "teban.log.v1.Event",
    "teban.game.v1.Setup",
    "teban.game.v1.Line",
    "teban.game.v1.Step",
    "teban.game.v1.Position",
    "teban.gateway.v1.Match",
];

fn holds_match_data(response: &str) -> bool {
    let pool = DescriptorPool::decode(DESCRIPTORS).unwrap();
    let mut unvisited =
        vec![pool.get_message_by_name(&format!("teban.gateway.v1.{response}")).unwrap()];
    let mut seen = BTreeSet::new();
    while let Some(message) = unvisited.pop() {
        if seen.insert(message.full_name().to_owned()) {
            unvisited.extend(message.fields().filter_map(|field| nested(field.kind())));
        }
    }
    MATCH_DATA.iter().any(|&name| seen.contains(name))
}

fn nested(kind: Kind) -> Option<MessageDescriptor> {
    kind.as_message().cloned()
}

#[test]
fn a_response_that_skips_the_projection_has_no_field_for_a_matchs_data() {
    assert!(holds_match_data("WatchPlayerResponse") && holds_match_data("GetMatchResponse"));
    for response in SAME_FOR_EVERY_VIEWER {
        assert!(!holds_match_data(response), "{response} must go through project()");
    }
}
