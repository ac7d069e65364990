//! What the player types.

use std::io::{self, BufRead, Read};

use tokio::sync::mpsc;

const MAX_LINE_BYTES: u64 = 64 << 10;

pub const HELP: &str = "\
Type a move, in any notation of the game, or one of these:
  move TEXT        play TEXT as a move, even if it is one of these commands
  legal [K=V]...   list legal moves, filtered by keys that the game documents
  board            draw the board again
  undo             take your last move back, if the others agree
  draw             offer a draw
  accept, decline  answer an offer; decline also withdraws your own
  resign           give the game up
  abort            cancel the match, before the first move
  rematch          play again once it is over, with the seats rotated
  quit             leave; the match is kept";

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Move(String),
    Legal(Vec<String>),
    Board,
    Undo,
    Draw,
    Answer { accept: bool },
    Resign,
    Abort,
    Rematch,
    Help,
    Quit,
    Nothing,
    TooLong,
}

impl Input {
    /// What to type for an action, which may have the name of a command.
    pub fn typed_for(action: &str) -> String {
        let is_plain = Self::read(action) == Self::Move(action.to_owned());
        if is_plain { action.to_owned() } else { format!("move {action}") }
    }

    fn read(line: &str) -> Self {
        let mut words = line.split_whitespace();
        let first = words.next().unwrap_or_default().to_ascii_lowercase();
        let rest: Vec<_> = words.map(str::to_owned).collect();
        match (&*first, rest.is_empty()) {
            ("", _) => Self::Nothing,
            ("move", false) => Self::Move(line.trim()["move".len()..].trim().to_owned()),
            ("legal", _) => Self::Legal(rest),
            ("board", true) => Self::Board,
            ("undo" | "takeback", true) => Self::Undo,
            ("draw", true) => Self::Draw,
            ("accept", true) => Self::Answer { accept: true },
            ("decline", true) => Self::Answer { accept: false },
            ("resign", true) => Self::Resign,
            ("abort", true) => Self::Abort,
            ("rematch", true) => Self::Rematch,
            ("help" | "?", true) => Self::Help,
            ("quit" | "exit", true) => Self::Quit,
            _ => Self::Move(line.trim().to_owned()),
        }
    }
}

/// Reads standard input on its own thread. Tokio's reader would keep the program from exiting.
pub fn read_stdin() -> mpsc::Receiver<Input> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Some(input) = next_input(&mut stdin)
            && sender.blocking_send(input).is_ok()
        {}
    });
    receiver
}

/// A read error, as from a terminal that has hung up, counts as the end of input.
fn next_input(reader: &mut impl BufRead) -> Option<Input> {
    let mut line = Vec::new();
    let length = reader.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        return reader.skip_until(b'\n').ok().map(|_| Input::TooLong);
    }
    (length > 0).then(|| Input::read(&String::from_utf8_lossy(&line)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn move_plays_an_action_that_has_the_name_of_a_command() {
        for (line, action) in
            [(" MOVE  draw\n", "draw"), ("move move  2", "move  2"), ("move", "move")]
        {
            assert_eq!(Input::read(line), Input::Move(action.to_owned()));
        }
        let typed = ["draw", "move 2", "draw 2", "4H"].map(Input::typed_for);
        assert_eq!(typed, ["move draw", "move move 2", "draw 2", "4H"]);
    }

    #[test]
    fn a_line_that_is_too_long_or_not_utf8_spoils_no_other() {
        let input = [&[b'x'; 100_000][..], b"\n\xff\n Resign \r\ndraw 2"].concat();
        let mut input = input.as_slice();
        let inputs: Vec<_> = std::iter::from_fn(|| next_input(&mut input)).collect();
        let a_move = |text: &str| Input::Move(text.to_owned());
        assert_eq!(inputs, [Input::TooLong, a_move("\u{fffd}"), Input::Resign, a_move("draw 2")]);
    }
}
