//! The rows of `kept_results`, `removed` and `erased`.

use teban_proto::log::v1::{KeptResult, MatchesRemoved, Notice, PlayerErased};

use super::tables::{
    Cell, Cells, ERASED, KEPT_RESULTS, REMOVED, Row, feed_position, integer, positive, reason,
    text, time,
};

/// A row for each seat.
pub fn kept_result(kept: &KeptResult) -> impl Iterator<Item = Row> {
    let winners = kept.outcome.as_ref().map_or(&[][..], |outcome| &outcome.winners);
    (0..).zip(&kept.player_ids).enumerate().map(move |(index, (seat, player))| {
        KEPT_RESULTS.row([
            ("match_id", text(&kept.match_id)),
            ("game", text(&kept.game)),
            ("variant", text(&kept.variant)),
            ("end_time", time(kept.end_time)),
            ("outcome", reason(&kept.outcome)),
            ("seat", integer(seat)),
            ("player_id", text(player)),
            ("score", kept.scores.get(index).copied().map_or(Cell::Null, Cell::Real)),
            ("won", Cell::Flag(winners.contains(&seat))),
            ("seats_ahead", kept.seats_ahead.get(index).copied().map_or(Cell::Null, integer)),
            feed_position(kept.position),
        ])
    })
}

pub fn removed(notice: &Notice, removed: &MatchesRemoved) -> impl Iterator<Item = Row> {
    removed.match_ids.iter().map(|id| {
        let when = ("time", time(notice.time));
        REMOVED.row([("match_id", text(id)), when, feed_position(notice.position)])
    })
}

/// A row for each seat of each mention, one for a mention with no seat, and one that ends the erasure.
pub fn erased(notice: &Notice, erased: &PlayerErased) -> Vec<Row> {
    let row = |is_done, cells: Cells| {
        let common = [
            ("pseudonym", text(&erased.pseudonym)),
            ("done", Cell::Flag(is_done)),
            ("time", time(notice.time)),
            feed_position(notice.position),
        ];
        ERASED.row(cells.into_iter().chain(common))
    };
    let mut rows = Vec::new();
    for mention in &erased.mentions {
        let no_seat = mention.seats.is_empty().then_some(Cell::Null);
        for seat in mention.seats.iter().copied().map(integer).chain(no_seat) {
            let (id, version) = (text(&mention.match_id), positive(mention.version));
            rows.push(row(false, vec![("match_id", id), ("seat", seat), ("version", version)]));
        }
    }
    rows.extend(erased.done.then(|| row(true, Vec::new())));
    rows
}
