//! From a played match to a tree.

use std::time::Duration;

use teban_game::{Export, Outcome, Seat, Step, Violation};

use super::builder::Builder;
use super::model::{Closing, Time, Tree};
use super::time_control;
use crate::match_setup::start_of;
use crate::{Color, Ending, Game, Handicap, Move, Rules};

/// `format` only decides how the time control is worded.
pub(super) fn tree(export: &Export, format: &str) -> Result<Tree, Violation> {
    let (start, rules) = start_of(&export.line.setup)?;
    let mut builder = Builder::new(start.clone());
    if let Some(date) = &export.date {
        builder.header("開始日時", &date.replace('-', "/")).map_err(|error| error.violation)?;
    }
    let is_handicap = Handicap::of(&start).is_some_and(|start| start != Handicap::EVEN);
    for (side, name) in Color::ALL.into_iter().zip(&export.player_names) {
        if !name.is_empty() {
            builder
                .header(Tree::name_keys(side)[usize::from(is_handicap)], name)
                .map_err(|error| error.violation)?;
        }
    }
    if let Some(control) = export.time_control {
        let text = time_control::describe(control, format);
        builder.header("持ち時間", &text).map_err(|error| error.violation)?;
    }
    if (Rules { handicap_credit: None, ..rules }) != Rules::default() {
        builder.warn("A record cannot hold the match's rule options; they are left out.".into());
    }
    let mut game = Game::with_rules(start, rules);
    let mut withdrawal = None;
    let (mut totals, mut last_turn) = ([Duration::ZERO; 2], None);
    for (index, step) in export.line.steps.iter().enumerate() {
        let turn = builder.turn();
        let time = export.step_times.get(index).map(|&spent| {
            let total = &mut totals[turn as usize];
            *total = total.saturating_add(spent);
            // Few programs read fractions of a second.
            let whole = |time: Duration| Duration::from_secs(time.as_secs());
            Time { spent: whole(spent), total: Some(whole(*total)) }
        });
        match step {
            Step::Action { text, .. } => {
                // A later fix to a rule may refuse a stored move, which no format could then read.
                if let Err(fault) = play(&mut game, &mut builder, text) {
                    let (number, text) = (builder.depth() + 1, Violation::quote(text));
                    builder
                        .warn(format!("The record stops before move {number}, {text}: {fault}."));
                    return Ok(builder.finish(""));
                }
                match time {
                    Some(time) if text != "win" => builder.time(time),
                    _ => last_turn = time,
                }
            }
            Step::Withdrawal { seat } if withdrawal.is_none() => {
                withdrawal = Some(side(*seat)?);
                last_turn = time.filter(|_| withdrawal == Some(turn));
            }
            Step::Withdrawal { .. } => {}
            _ => {
                let message = "a shogi record holds only moves and an ending";
                return Err(Violation::malformed("MALFORMED_ACTION", message));
            }
        }
    }
    if let Some(closing) = closing(&game, withdrawal, export.outcome.as_ref()) {
        let is_adjudicated =
            export.outcome.as_ref().is_some_and(|end| end.reason == "ADJUDICATION");
        if is_adjudicated && closing != Closing::Draw {
            builder.warn(
                "A record has no word for an adjudication; it counts as a resignation.".into(),
            );
        }
        builder.close(None, closing);
        if let Some(time) = last_turn {
            builder.time(time);
        }
    }
    Ok(builder.finish(""))
}

fn play(game: &mut Game, builder: &mut Builder, text: &str) -> Result<(), Violation> {
    if text == "win" {
        game.declare()?;
        return Ok(());
    }
    let mv: Move = text.parse().map_err(|error: crate::ParseError| {
        Violation::malformed("MALFORMED_ACTION", error.to_string())
    })?;
    game.perform(mv)?;
    builder.play(None, text, Ok(mv)).map_err(|error| error.violation)
}

fn side(seat: Seat) -> Result<Color, Violation> {
    let missing = || Violation::malformed("INVALID_SEAT", format!("there is no seat {seat}"));
    Color::ALL.get(seat.index()).copied().ok_or_else(missing)
}

fn closing(game: &Game, withdrawal: Option<Color>, outcome: Option<&Outcome>) -> Option<Closing> {
    let Some(board) = game.outcome().filter(|_| withdrawal.is_none()) else {
        let winner = outcome.and_then(|outcome| match outcome.winners[..] {
            [winner] => side(winner).ok(),
            _ => None,
        });
        return match (withdrawal.or(winner.map(|winner| !winner)), outcome) {
            (Some(loser), Some(end)) if end.reason == "TIME_UP" => Some(Closing::TimeUp { loser }),
            (Some(loser), _) => Some(Closing::Resign { loser }),
            (None, Some(end)) if matches!(&*end.reason, "DRAW" | "ADJUDICATION") => {
                Some(Closing::Draw)
            }
            (None, outcome) => outcome.map(|_| Closing::Interrupted),
        };
    };
    Some(match (board.ending, board.winner) {
        (Ending::Checkmate | Ending::NoLegalMove, Some(winner)) => Closing::Mate { loser: !winner },
        (Ending::DeclarationWin, Some(winner)) => Closing::Declaration { winner },
        // Perpetual check, or a declaration that failed.
        (_, Some(winner)) => Closing::Foul { loser: !winner },
        (Ending::DeclarationDraw, None) => Closing::Impasse,
        (Ending::MoveLimit, None) => Closing::MoveLimit,
        (_, None) => Closing::Repetition,
    })
}
