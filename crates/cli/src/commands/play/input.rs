//! What the player types.

use std::io::{self, BufRead, Read};

use tokio::sync::mpsc;

const LONGEST_LINE: u64 = 64 << 10;

pub const HELP: &str = "\
Type a move, in any notation of the game, or one of these:
  move TEXT        play TEXT as a move, even if it is one of these words
  legal [K=V]...   list legal moves, narrowed by keys that the game documents
  board            draw the board again
  undo             take your last move back, if the others agree
  draw             offer a draw
  accept, decline  answer an offer; decline also calls your own off
  resign           give the game up
  abort            call the match off, before the first move
  rematch          play again once it is over, with the seats rotated
  quit             leave; the match is kept";

#[derive(Clone, Debug, PartialEq)]
pub enum Word {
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

impl Word {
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

/// The lines of standard input. The runtime's own reader would keep the program from ending.
pub fn words() -> mpsc::Receiver<Word> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(word) = next_word(&mut input)
            && sender.blocking_send(word).is_ok()
        {}
    });
    receiver
}

/// Input that cannot be read, as from a terminal that has hung up, is at its end.
fn next_word(input: &mut impl BufRead) -> Option<Word> {
    let mut line = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        return input.skip_until(b'\n').ok().map(|_| Word::TooLong);
    }
    (length > 0).then(|| Word::read(&String::from_utf8_lossy(&line)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn move_plays_an_action_that_is_named_as_one_of_the_words() {
        for (line, action) in
            [(" MOVE  draw\n", "draw"), ("move move  2", "move  2"), ("move", "move")]
        {
            assert_eq!(Word::read(line), Word::Move(action.to_owned()));
        }
    }

    #[test]
    fn a_line_that_is_too_long_or_not_utf8_spoils_no_other() {
        let input = [&[b'x'; 100_000][..], b"\n\xff\n Resign \r\ndraw 2"].concat();
        let mut input = input.as_slice();
        let words: Vec<_> = std::iter::from_fn(|| next_word(&mut input)).collect();
        let a_move = |text: &str| Word::Move(text.to_owned());
        assert_eq!(words, [Word::TooLong, a_move("\u{fffd}"), Word::Resign, a_move("draw 2")]);
    }
}
