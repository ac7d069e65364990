//! Results in a few words.

use std::time::Duration;

use teban_game::Standing;
use teban_proto::game::v1::Outcome;
use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{MatchStatus, RatingChange, RatingStatus};

use super::board::{board, data_board};
use super::names::Names;
use super::seats::Seats;
use super::text::{STRONG, Text};
use super::{clocks, events};

/// Such as `81-68-81-73`.
pub fn scores(scores: &[f64]) -> String {
    let score = |&score: &f64| if score < 0.0 { format!("({score})") } else { score.to_string() };
    scores.iter().map(score).collect::<Vec<_>>().join("-")
}

/// Such as `1 move` or `3 moves`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// Such as `62.5%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// The scores, and who has won or is to move.
pub fn standing(seats: Seats, standing: &Standing) -> String {
    let to_move: Vec<i32> = standing.seats_to_move.iter().map(|&seat| seat.into()).collect();
    state(seats, &standing.scores, standing.outcome.clone().map(Into::into).as_ref(), &to_move)
}

/// [`standing`], for a match.
pub fn match_standing(match_: &Match, seats: Seats) -> String {
    let play = || state(seats, &match_.scores, match_.outcome.as_ref(), &match_.seats_to_move);
    match match_.status() {
        MatchStatus::Open => "open, waiting for players".to_owned(),
        MatchStatus::Paused => format!("{}; paused", play()),
        _ => play(),
    }
}

/// Such as `active`.
pub fn status(status: MatchStatus) -> String {
    status.as_str_name().trim_start_matches("MATCH_STATUS_").to_lowercase()
}

/// Who sits at each seat: the names in an imported file, or else the players.
pub fn players(match_: &Match, names: &Names) -> String {
    let known = |name: &String| if name.is_empty() { "?".to_owned() } else { name.clone() };
    let players: Vec<_> = match &match_.record {
        Some(record) => record.player_names.iter().map(known).collect(),
        None => match_.seats.iter().map(|seat| names.seat(seat)).collect(),
    };
    players.join(", ")
}

/// A match with its board.
pub fn whole_match(match_: &Match, names: &Names) -> Text {
    let Match { match_id, game, variant, version, .. } = match_;
    let seats = names.seats(match_);
    let non_empty = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    let expiry = match_.due_time.filter(|_| match_.status() == MatchStatus::Open);
    let labels = match_.labels.iter().map(|(key, value)| format!("{key}={value}"));
    let terms = [
        ("players", Some(players(match_, names))),
        ("time", match_.time_control.as_ref().map(clocks::control)),
        ("draws", match_.allow_draws.then(|| "by agreement".to_owned())),
        ("takebacks", (!match_.allow_takebacks).then(|| "not allowed".to_owned())),
        ("rated", rated(match_)),
        ("labels", non_empty(&labels.collect::<Vec<_>>().join(", "))),
        (
            "fork of",
            match_.fork.as_ref().map(|fork| match &*fork.match_id {
                "" => "a private match".to_owned(),
                id => format!("{id}, version {}", fork.version),
            }),
        ),
        ("rematch of", non_empty(&match_.rematch_of)),
        ("invitation code", non_empty(&match_.invitation_code)),
        ("expires", expiry.map(|time| time.to_string())),
    ];
    Text::new()
        .styled(STRONG, match_id)
        .line(format!("  {game} {variant}, version {version}"))
        .append(labelled(terms))
        .append(match_board(match_))
        .append(labelled([("clocks", clocks::readings(match_, seats, Duration::ZERO))]))
        .append(match_state(match_, seats))
}

/// It says nothing where a rating was never in question.
fn rated(match_: &Match) -> Option<String> {
    let change = |RatingChange { player_id, before, after }: &RatingChange| {
        format!("; {player_id} {after:.0} ({:+.0})", after - before)
    };
    let answer = match match_.rating_status() {
        RatingStatus::Unspecified | RatingStatus::NoOpponent => return None,
        _ if match_.record.is_some() => return None,
        RatingStatus::Rated => "yes",
        RatingStatus::Pending => "once every player has joined or moved",
        RatingStatus::Casual => "no",
        RatingStatus::CustomStart => "no, its start or its options are not the standard ones",
        RatingStatus::Assisted => "no, analysis or bots may help its players",
        RatingStatus::Guest => "no, a guest holds a seat",
        RatingStatus::NoResult => "no, it was called off or a player never agreed to it",
    };
    Some(answer.to_owned() + &String::from_iter(match_.rating_changes.iter().map(change)))
}

/// Who has left, what is on offer, and who has won or is to move.
pub fn match_state(match_: &Match, seats: Seats) -> Text {
    let has_leavers = !match_.withdrawn_seats.is_empty() && match_.outcome.is_none();
    let leavers =
        labelled([("withdrawn", has_leavers.then(|| seats.names(&match_.withdrawn_seats)))]);
    let offer = match_.offer.iter().map(|offer| events::offer(offer, seats));
    offer.fold(leavers, Text::line).line(match_standing(match_, seats))
}

fn labelled<const N: usize>(facts: [(&str, Option<String>); N]) -> Text {
    let lines = facts.into_iter().filter_map(|(label, fact)| Some(format!("{label}: {}", fact?)));
    lines.fold(Text::new(), Text::line)
}

pub fn match_board(match_: &Match) -> Text {
    let Some(position) = &match_.position else { return Text::new() };
    position.board.as_ref().map_or_else(|| board(&match_.game, &position.diagram), data_board)
}

fn state(seats: Seats, points: &[f64], ending: Option<&Outcome>, to_move: &[i32]) -> String {
    let state = match (ending, to_move) {
        (Some(end), _) => seats.outcome(end),
        (None, []) => "a draw of chance comes next".to_owned(),
        (None, _) => format!("{} to move", seats.names(to_move)),
    };
    // An import's stated result has no points on the board.
    let has_no_points = ending.is_some_and(|outcome| !outcome.winners.is_empty())
        && points.iter().all(|&score| score == 0.0);
    if points.is_empty() || has_no_points { state } else { format!("{}, {state}", scores(points)) }
}
