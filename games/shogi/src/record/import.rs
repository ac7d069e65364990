//! From a tree to the main line that teban stores.

use teban_game::{Outcome, Record, Seat, Step};

use super::model::{Closing, Tree};
use crate::contract::setup_of;
use crate::notation::narrow;
use crate::{Color, Ending, Game, Rules};

pub(super) fn record(mut tree: Tree) -> Record {
    let mut record = Record::default();
    record.warnings = std::mem::take(&mut tree.warnings);
    record.warnings.extend(tree.start.irregularity().map(|problem| {
        format!(
            "No game could reach the start position ({problem}); it is read with irregular=allow."
        )
    }));
    let mut rules = Rules::default();
    let game = replay(&tree, rules).unwrap_or_else(|(_, moves)| {
        record.warnings.push(format!(
            "Play goes on past a fourfold repetition at move {moves}, so the game is read with \
             repetition=none."
        ));
        rules.repetition = false;
        replay(&tree, rules).unwrap_or_else(|(game, _)| *game)
    });
    let first = tree.start.side_to_move();
    let step = |(mv, side): (crate::Move, Color)| Step::Action { seat: seat(side), text: mv.usi() };
    record.line.setup = setup_of(&tree.start, rules);
    record.line.steps.reserve_exact(tree.main_line().len());
    record.line.steps.extend(tree.main_moves().zip([first, !first].into_iter().cycle()).map(step));
    record.stated_outcome = tree.closing().and_then(stated_outcome);
    record.warnings.extend(tree.closing().and_then(|closing| disagreement(closing, game)));
    record.player_names = Color::ALL.map(|side| tree.name(side).unwrap_or("").to_owned()).into();
    record.date = ["開始日時", "対局日", "終了日時"].iter().find_map(|key| date(tree.header(key)?));
    record.source = tree.source;
    record
}

/// The game after the main line or, if it ends sooner, as it then stands and after how many moves.
fn replay(tree: &Tree, rules: Rules) -> Result<Game, (Box<Game>, usize)> {
    let mut game = Game::with_rules(tree.start.clone(), rules);
    let mut moves = tree.main_moves();
    let played = game.perform_legal(&mut moves);
    if moves.next().is_some() { Err((Box::new(game), played)) } else { Ok(game) }
}

fn seat(side: Color) -> Seat {
    Seat(side as u8)
}

fn stated_outcome(closing: &Closing) -> Option<Outcome> {
    let (reason, winner) = match *closing {
        Closing::Resign { loser } => ("RESIGN", Some(!loser)),
        Closing::Mate { loser } => ("CHECKMATE", Some(!loser)),
        Closing::TimeUp { loser } => ("TIME_UP", Some(!loser)),
        Closing::Foul { loser } => ("FOUL", Some(!loser)),
        Closing::Forfeit { loser } => ("FORFEIT", Some(!loser)),
        Closing::Declaration { winner } => ("DECLARATION", Some(winner)),
        Closing::Repetition => ("REPETITION", None),
        Closing::Impasse => ("IMPASSE", None),
        Closing::Draw => ("DRAW", None),
        Closing::MoveLimit => ("MOVE_LIMIT", None),
        Closing::Interrupted | Closing::Sealed => ("INTERRUPTED", None),
        Closing::NoMate => ("NO_MATE", None),
        Closing::Other(_) => return None,
    };
    Some(Outcome::new(reason, winner.map(seat)))
}

fn disagreement(closing: &Closing, mut game: Game) -> Option<String> {
    let stated = stated_outcome(closing)?;
    let winner = stated.winners.first().map(|seat| Color::ALL[seat.index()]);
    let board = match (game.outcome(), closing) {
        (Some(board), _) if board.winner == winner => return None,
        (Some(board), _) => {
            format!("the board shows {}", result(board.ending.reason(), board.winner))
        }
        (None, Closing::Mate { .. }) => "the side to move still has a legal move".to_owned(),
        (None, Closing::Repetition) => "the last position is no fourfold repetition".to_owned(),
        (None, Closing::Declaration { .. }) => match game.declare() {
            Ok(board) if board.ending == Ending::DeclarationWin && board.winner == winner => {
                return None;
            }
            _ => "the position does not meet the 27-point rule".to_owned(),
        },
        (None, _) => return None,
    };
    Some(format!("The file states {}, but {board}.", result(&stated.reason, winner)))
}

fn result(reason: &str, winner: Option<Color>) -> String {
    winner.map_or_else(|| reason.to_owned(), |winner| format!("{reason}, won by {winner}"))
}

/// The day in text such as `2018/03/07 10:00`, `２０１８年３月７日` or `20180307`.
fn date(text: &str) -> Option<String> {
    let text: String = text.chars().map(narrow).collect();
    let mut numbers = text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let parts = match numbers.next()? {
        year if year.len() == 4 => [year, numbers.next()?, numbers.next()?],
        whole if whole.len() == 8 => [&whole[..4], &whole[4..6], &whole[6..]],
        _ => return None,
    };
    let [year, month, day] = parts.map(|part| part.parse::<u32>().unwrap_or(0));
    let days = match month {
        2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (year > 0 && (1..=days).contains(&day)).then(|| format!("{year:04}-{month:02}-{day:02}"))
}
