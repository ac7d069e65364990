use teban_proto::history::v1::ReadFeedResponse;

use super::*;

/// The samples and their rows are described in the README of teban-proto's `tests/pinned`.
#[test]
fn the_pinned_events_keep_their_rows_and_are_read_back_whole() {
    let samples = ReadFeedResponse::decode(&include_bytes!("../../tests/pinned/events.binpb")[..]);
    let mut rows = Vec::new();
    for event in samples.unwrap().events.into_iter().filter(|event| event.kind.is_some()) {
        let columns = EventColumns::encode(Uuid::max(), event.clone()).unwrap();
        let EventColumns { version, game, kind, action, body, .. } = &columns;
        let body = String::from_iter(body.iter().map(|byte| format!("{byte:02x}")));
        rows.push(format!("{kind} {version} {game:?} {action:?} {body}"));
        assert_eq!(columns.decode().unwrap(), Event { match_id: Uuid::max().to_string(), ..event });
    }
    assert_eq!(rows, Vec::from_iter(include_str!("../../tests/pinned/rows.txt").lines()));
}
