//! The rows of `matches` and `seats`.

use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{MatchStatus, RatingStatus, Seat};

use super::tables::{
    Cell, Cells, MATCHES, Row, SEATS, duration_ms, enum_name, feed_position, integer, json, labels,
    positive, reason, text, time,
};
use crate::finished::Finished;

/// A match's row, and its seats' rows.
pub fn finished(finished: &Finished, position: i64) -> (Row, Vec<Row>) {
    let Finished { match_, ending, end_time, moves, opening } = finished;
    let created = match_.created();
    let listed = Match {
        match_id: match_.id().to_string(),
        game: match_.game().to_owned(),
        variant: finished.variant().to_owned(),
        status: MatchStatus::Finished.into(),
        origin: created.origin,
        create_time: Some(match_.create_time().into()),
        visibility: created.visibility,
        time_control: created.time_control,
        fork: created.fork.clone(),
        rematch_of: created.rematch_of.clone(),
        creator: match_.creator().to_owned(),
        rated: match_.rating_status() == RatingStatus::Rated,
        labels: created.labels.clone(),
        ..Match::default()
    };
    let setup = created.setup.clone().unwrap_or_default();
    let end = [
        ("end_time", time(*end_time)),
        ("options", json(&setup.options)),
        ("start_position", text(&setup.start_position)),
        ("moves", Cell::Integer(*moves as i64)),
        ("opening", opening.clone().map_or(Cell::Null, Cell::Text)),
        ("outcome", reason(&ending.outcome)),
        ("board_outcome", reason(&ending.board_outcome)),
        ("stated_outcome", reason(&ending.stated_outcome)),
        feed_position(position),
        ("rules_version", text(&created.rules_version)),
    ];
    let result = |seat: i32| {
        if finished.has_no_result() {
            return vec![feed_position(position)];
        }
        let score = ending.scores.get(seat as usize).copied().map_or(Cell::Null, Cell::Real);
        let won = Cell::Flag(finished.winners().contains(&seat));
        vec![("score", score), ("won", won), feed_position(position)]
    };
    let row = MATCHES.row(common_cells(&listed).into_iter().chain(end));
    (row, seats(&listed.match_id, match_.seats(), result))
}

pub fn unfinished(listed: &Match) -> (Row, Vec<Row>) {
    (MATCHES.row(common_cells(listed)), seats(&listed.match_id, &listed.seats, |_| Vec::new()))
}

fn common_cells(listed: &Match) -> Cells {
    let mut cells = vec![
        ("match_id", text(&listed.match_id)),
        ("game", text(&listed.game)),
        ("variant", text(&listed.variant)),
        ("origin", enum_name(listed.origin().as_str_name())),
        ("rematch_of", text(&listed.rematch_of)),
        ("visibility", enum_name(listed.visibility().as_str_name())),
        ("create_time", time(listed.create_time)),
        ("finished", Cell::Flag(listed.status() == MatchStatus::Finished)),
        ("creator", text(&listed.creator)),
        ("rated", Cell::Flag(listed.rated)),
        ("labels", labels(&listed.labels)),
    ];
    if let Some(fork) = listed.fork.as_ref().filter(|fork| !fork.match_id.is_empty()) {
        cells.extend([("fork_of", text(&fork.match_id)), ("fork_version", integer(fork.version))]);
    }
    if let Some(control) = &listed.time_control {
        cells.extend([
            ("main_ms", duration_ms(control.main)),
            ("increment_ms", duration_ms(control.increment)),
            ("byoyomi_ms", duration_ms(control.byoyomi)),
            ("periods", positive(control.periods)),
            ("days_per_move", positive(control.days_per_move)),
            ("lag_allowance_ms", duration_ms(control.lag_allowance)),
        ]);
    }
    cells
}

fn seats(id: &str, seats: &[Seat], result: impl Fn(i32) -> Cells) -> Vec<Row> {
    let row = |(number, seat): (i32, &Seat)| {
        let player = if seat.invited { Cell::Null } else { text(&seat.player_id) };
        let player_cells = [
            ("match_id", text(id)),
            ("seat", integer(number)),
            ("player_id", player),
            ("bot_level", integer(seat.bot_level)),
        ];
        SEATS.row(player_cells.into_iter().chain(result(number)))
    };
    (0..).zip(seats).map(row).collect()
}
