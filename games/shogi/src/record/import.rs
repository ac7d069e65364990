//! From a tree to the main line that teban stores.

use teban_game::{Outcome, Record, Seat, Step};

use super::date;
use super::model::{Closing, Tree};
use crate::match_setup::setup_of;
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
    record.date = date::of_game(&tree, &mut record.warnings);
    record.source = tree.source;
    record
}

/// The game after the main line. If the game ends sooner, the error has the game at that point and
/// the number of moves played.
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
    let reason = match closing {
        Closing::Resign { .. } => "RESIGN",
        Closing::Mate { .. } => "CHECKMATE",
        Closing::TimeUp { .. } => "TIME_UP",
        Closing::Foul { .. } => "FOUL",
        Closing::Forfeit { .. } => "FORFEIT",
        Closing::Disconnection { .. } => "DISCONNECTION",
        Closing::Declaration { .. } => "DECLARATION",
        Closing::Repetition => "REPETITION",
        Closing::Impasse => "IMPASSE",
        Closing::Draw => "DRAW",
        Closing::MoveLimit => "MOVE_LIMIT",
        Closing::Interrupted | Closing::Sealed => "INTERRUPTED",
        Closing::NoMate => "NO_MATE",
        Closing::Other(_) => return None,
    };
    Some(Outcome::new(reason, closing.winner().map(seat)))
}

fn disagreement(closing: &Closing, mut game: Game) -> Option<String> {
    let stated = stated_outcome(closing)?;
    let winner = closing.winner();
    let board = match (game.outcome(), closing) {
        (Some(board), _) if board.winner == winner => return None,
        (Some(board), _) => {
            format!("the board shows {}", result(board.ending.reason(), board.winner))
        }
        (None, Closing::Mate { .. }) => "the side to move still has a legal move".to_owned(),
        (None, Closing::Repetition) => "the last position is not a fourfold repetition".to_owned(),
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
