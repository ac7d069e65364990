//! Holds the fixtures to the contract, so that nothing can be stored that no later build is tested on.

use std::collections::BTreeSet;

use prost_reflect::{DynamicMessage, Kind, MessageDescriptor, ReflectMessage, Value};

use super::Release;
use super::upgraded::{Upgraded, event_descriptor};

/// What no feed can show, and why.
const NEVER_SHOWN: [(&str, &str); 4] = [
    ("teban.game.v1.Action.detail", "an action is stored as its canonical text alone"),
    ("teban.log.v1.ActionAccepted.secret", "the feed gives its fields in place of the public ones"),
    ("teban.log.v1.SecretAction.text", "the feed gives it as the action"),
    ("teban.log.v1.SecretAction.position_digest", "the feed gives it as the action's digest"),
];

/// Every field that a message can hold at any depth, and every enum value but the zero.
fn declared(message: &MessageDescriptor, names: &mut BTreeSet<String>) {
    for field in message.fields().filter(|field| field.full_name().starts_with("teban.")) {
        names.insert(field.full_name().to_owned());
        match field.kind() {
            Kind::Message(inner) if !inner.is_map_entry() => declared(&inner, names),
            Kind::Enum(values) => {
                let stored = values.values().filter(|value| value.number() != 0);
                names.extend(stored.map(|value| value.full_name().to_owned()));
            }
            _ => {}
        }
    }
}

fn used(message: &DynamicMessage, names: &mut BTreeSet<String>) {
    if !message.descriptor().full_name().starts_with("teban.") {
        return;
    }
    for (field, value) in message.fields() {
        names.insert(field.full_name().to_owned());
        for value in value.as_list().unwrap_or(std::slice::from_ref(value)) {
            match (value, field.kind()) {
                (Value::Message(inner), _) => used(inner, names),
                (&Value::EnumNumber(number), Kind::Enum(values)) => {
                    names.insert(values.get_value(number).unwrap().full_name().to_owned());
                }
                _ => {}
            }
        }
    }
}

/// Whether the changelog names it, as `Message.field`, among what has not been released.
fn is_unreleased(full_name: &str) -> bool {
    let mut sections = include_str!("../../../../../CHANGELOG.md").split("\n## ");
    let unreleased = sections.find(|section| section.starts_with("Unreleased")).unwrap_or_default();
    let name = full_name.splitn(4, '.').last().unwrap();
    unreleased.contains(&format!("`{name}`"))
}

#[tokio::test(flavor = "multi_thread")]
async fn every_field_and_enum_value_of_an_event_is_in_some_fixture() {
    let mut stored = BTreeSet::new();
    for release in Release::all() {
        let feed = Upgraded::start(&release).await.feed().await;
        // Any later event is this build's own.
        for event in &feed[..release.rows("events").len()] {
            used(event, &mut stored);
        }
    }
    let mut known = BTreeSet::new();
    declared(&event_descriptor(), &mut known);
    let missing = known.difference(&stored).map(String::as_str);
    let missing: BTreeSet<_> = missing.filter(|name| !is_unreleased(name)).collect();
    let excused = BTreeSet::from(NEVER_SHOWN.map(|(name, _reason)| name));
    assert_eq!(missing, excused, "add a fixture, as tests/releases/README.md says");
}
