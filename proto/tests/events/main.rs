//! The names, encoding and JSON of events.
#![cfg(test)]

mod samples;

use prost_reflect::{DynamicMessage, SerializeOptions};
use samples::{FILLS, Fill};
use serde_json::{Value, json};
use teban_proto::gateway::v1::{ListMatchesResponse, ReadFeedResponse};
use teban_proto::json;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{ActionAccepted, Event};
use teban_proto::prost::Message;

#[track_caller]
fn assert_lines(actual: impl Iterator<Item = Value>, expected: &str) {
    let actual = Vec::from_iter(actual.map(|json| json.to_string()));
    assert_eq!(actual.len(), expected.lines().count());
    for (actual, expected) in actual.iter().zip(expected.lines()) {
        assert_eq!(actual, expected);
    }
}

#[test]
fn the_pinned_events_keep_their_json() {
    let page = ReadFeedResponse::decode(&include_bytes!("../pinned/events.binpb")[..]).unwrap();
    assert_lines(page.events.iter().map(json::event), include_str!("../pinned/events.jsonl"));
}

#[test]
fn the_pinned_matches_keep_their_json() {
    let page = ListMatchesResponse::decode(&include_bytes!("../pinned/matches.binpb")[..]).unwrap();
    let actual = page.matches.iter().map(|match_| json::message("teban.gateway.v1.Match", match_));
    assert_lines(actual, include_str!("../pinned/matches.jsonl"));
}

#[test]
fn every_kind_has_its_field_name_and_is_decoded_as_it_was_encoded() {
    let fields = samples::kinds();
    assert_eq!(Kind::NAMES, Vec::from_iter(fields.iter().map(|field| field.name())));
    for (field, fill) in fields.iter().flat_map(|field| FILLS.map(|fill| (field, fill))) {
        let kind = samples::event(field, fill).kind.unwrap();
        assert_eq!(kind.name(), field.name());
        let changes_seats = field.kind().as_message().unwrap().name() == "SeatChanged";
        assert_eq!(kind.seat_change().is_some(), changes_seats);
        assert_eq!(Kind::decode_message(kind.name(), &kind.encode_message()), Some(Ok(kind)));
    }
    assert_eq!(Kind::decode_message("match_begun", &[]), None);
}

/// Protobuf's own JSON mapping, except that whole numbers have no fraction.
fn standard_json(message: &DynamicMessage) -> Value {
    let options = SerializeOptions::new().use_proto_field_name(true);
    let json = message.serialize_with_options(serde_json::value::Serializer, &options).unwrap();
    teban_proto::Object::from(json.as_object().unwrap().clone()).to_json().into()
}

#[test]
fn every_kind_with_all_fields_set_prints_as_protobufs_json_does() {
    for field in samples::kinds() {
        let event = samples::event(&field, Fill::Full);
        let dynamic =
            DynamicMessage::decode(field.parent_message().clone(), &*event.encode_to_vec());
        let mut expected = standard_json(&dynamic.unwrap());
        expected.as_object_mut().unwrap().remove("format");
        assert_eq!(json::event(&event), expected);
        assert_eq!(json::kind_fields(&event.kind.unwrap()), expected[field.name()]);
    }
}

#[test]
fn effects_print_whole_at_any_depth_that_an_event_can_be_decoded_with() {
    let nested = std::iter::successors(Some(json!({})), |inner| Some(json!({"a": inner})));
    for effects in nested {
        let object = effects.as_object().unwrap().clone().into();
        let accepted = ActionAccepted { effects: Some(object), ..Default::default() };
        let event = Event { kind: Some(Kind::ActionAccepted(accepted)), ..Default::default() };
        let Ok(event) = Event::decode(&*event.encode_to_vec()) else { break };
        assert_eq!(json::event(&event)["action_accepted"]["effects"], effects);
    }
}
