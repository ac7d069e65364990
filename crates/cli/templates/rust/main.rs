//! My Game. It starts as tic-tac-toe: a move is a square, from `a1` to `c3`.

use std::process::ExitCode;

use teban_game::{
    Action, Attempt, Color, Detail, Game, GameInfo, Item, LegalAction, Outcome, Picture, Query,
    Seat, Section, Setup, Standing, State, Variant, Violation,
};
use teban_rules::Catalog;

const SQUARES: [&str; 9] = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"];
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const MARKS: [u8; 2] = *b"XO";
const EMPTY: u8 = b'.';

fn main() -> ExitCode {
    teban_rules::serve(Catalog::default().with(MyGame))
}

/// The rules, which all matches share.
struct MyGame;

impl Game for MyGame {
    fn info(&self) -> GameInfo {
        let variant = Variant::new("standard", "Standard", &["X", "O"]);
        // Change the version whenever a rule or `encode` changes.
        GameInfo::new("my_game", "My Game", "1", vec![variant])
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        if !setup.start_position.is_empty() {
            return Err(Violation::malformed("INVALID_POSITION", "there is only one start"));
        }
        setup.with_defaults(&self.info())
    }

    fn start(&self, _: &Setup) -> Result<Box<dyn State>, Violation> {
        Ok(Box::new(Grid { squares: [EMPTY; 9], leaver: None }))
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        let (&squares, rest) = bytes.split_first_chunk()?;
        Some(Box::new(Grid { squares, leaver: rest.first().map(|&seat| Seat(seat % 2)) }))
    }
}

/// The state of one match.
struct Grid {
    squares: [u8; 9],
    leaver: Option<Seat>,
}

impl Grid {
    fn mover(&self) -> Seat {
        Seat(self.squares.iter().filter(|&&mark| mark != EMPTY).count() as u8 % 2)
    }

    fn outcome(&self) -> Option<Outcome> {
        let has_line = |seat: &Seat| {
            LINES.iter().any(|line| line.iter().all(|&at| self.squares[at] == MARKS[seat.index()]))
        };
        if let Some(leaver) = self.leaver {
            Some(Outcome::new("WITHDRAWAL", [Seat(1 - leaver.0)]))
        } else if let Some(winner) = [Seat(0), Seat(1)].into_iter().find(has_line) {
            Some(Outcome::new("THREE_IN_A_ROW", [winner]))
        } else {
            (!self.squares.contains(&EMPTY)).then(|| Outcome::new("BOARD_FULL", []))
        }
    }
}

fn square(text: &str) -> Result<usize, Violation> {
    let found = SQUARES.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| Violation::malformed("MALFORMED_ACTION", "a move is a square, like b2"))
}

impl State for Grid {
    fn check(&self, attempt: &Attempt) -> Result<String, Violation> {
        let at = square(if let Action::Text(text) = &attempt.action { text } else { "" })?;
        if self.outcome().is_some() {
            Err(Violation::new("GAME_OVER", "the game is over"))
        } else if attempt.seat != self.mover() && !attempt.ignore_turn {
            Err(Violation::new("NOT_YOUR_TURN", "the other player is to move"))
        } else if self.squares[at] != EMPTY {
            Err(Violation::new("SQUARE_TAKEN", format!("{} is taken", SQUARES[at])))
        } else {
            Ok(SQUARES[at].to_owned())
        }
    }

    fn apply(&mut self, _: Seat, action: &str) -> Result<Detail, Violation> {
        self.squares[square(action)?] = MARKS[self.mover().index()];
        Ok(Detail::new())
    }

    fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
        if seat.0 > 1 {
            return Err(Violation::malformed("INVALID_SEAT", "the seats are 0 and 1"));
        }
        self.leaver = Some(seat);
        Ok(())
    }

    fn legal(&self, query: &Query) -> Result<Vec<LegalAction>, Violation> {
        let is_in_turn = query.ignore_turn || query.seat.is_none_or(|seat| seat == self.mover());
        let may_move = is_in_turn && self.outcome().is_none();
        let free = SQUARES.into_iter().zip(self.squares).filter(|&(_, at)| may_move && at == EMPTY);
        Ok(free.map(|(name, _)| LegalAction::new(name, None)).collect())
    }

    fn standing(&self) -> Standing {
        let outcome = self.outcome();
        let to_move = if outcome.is_some() { vec![] } else { vec![self.mover()] };
        Standing::new(String::from_utf8_lossy(&self.squares), to_move, vec![], outcome)
    }

    fn picture(&self, _: Option<Seat>) -> Picture {
        let cells = SQUARES.into_iter().zip(self.squares).map(|(name, mark)| match mark {
            b'X' => Item::cell("X").colored(Color::Red),
            b'O' => Item::cell("O").colored(Color::Blue),
            _ => Item::cell("").plays([name]),
        });
        let mut grid = Section::grid(3, cells);
        grid.column_labels = ["a", "b", "c"].map(String::from).into();
        grid.row_labels = ["3", "2", "1"].map(String::from).into();
        Picture::new(self.standing().position, "", Detail::new()).with_board([grid])
    }

    fn encode(&self) -> Vec<u8> {
        self.squares.into_iter().chain(self.leaver.map(|seat| seat.0)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> Result<Box<dyn State>, Violation> {
        let mut state = MyGame.start(&MyGame.resolve(&Setup::default())?)?;
        for (seat, typed) in [Seat(0), Seat(1)].into_iter().cycle().zip(moves.split(' ')) {
            let text = state.check(&Attempt::text(seat, typed))?;
            state.apply(seat, &text)?;
        }
        Ok(state)
    }

    #[test]
    fn three_in_a_row_win() {
        let outcome = after("a1 a2 b2 a3 c3").unwrap().standing().outcome;
        assert_eq!(outcome, Some(Outcome::new("THREE_IN_A_ROW", [Seat(0)])));
    }

    #[test]
    fn a_square_is_taken_only_once() {
        assert_eq!(after("b2 B2").err().unwrap().reason, "SQUARE_TAKEN");
    }
}
