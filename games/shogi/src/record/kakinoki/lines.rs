//! A file's lines, and what can be learnt by looking ahead in them.

use super::line::{Line, ki2_moves};
use crate::notation::take_japanese;
use crate::{Position, Square};

/// How many lines of a variation are tried to find its parent.
const TRIAL_LINES: usize = 200;

/// The lines of a file that remain to be read, and the number of the first.
#[derive(Clone)]
pub(super) struct Lines<'a>(std::str::Lines<'a>, u32);

impl<'a> Iterator for Lines<'a> {
    type Item = (u32, &'a str, Line<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.0.next()?;
        self.1 += 1;
        Some((self.1 - 1, text, Line::of(text)))
    }
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.lines(), 1)
    }

    /// How many moves of the variation that begins here are legal, and whether all are.
    pub fn try_moves(self, mut position: Position, mut previous: Option<Square>) -> (usize, bool) {
        let mut legal = 0;
        let mut play = |text| {
            let Some((description, _)) = take_japanese(text) else { return true };
            let resolved = description.resolve(&position, previous).ok();
            let played = resolved.filter(|&mv| position.perform(mv).is_ok());
            (legal, previous) = (legal + usize::from(played.is_some()), played.map(|mv| mv.to));
            played.is_some()
        };
        let all_legal = self
            .take(TRIAL_LINES)
            .map_while(|(_, _, line)| match line {
                Line::Numbered(_, text) => Some(play(text)),
                Line::Moves(text) => Some(ki2_moves(text).0.all(&mut play)),
                Line::Comment(_) | Line::Bookmark(_) | Line::Layout => Some(true),
                _ => None,
            })
            .all(|is_legal| is_legal);
        (legal, all_legal)
    }
}

/// A title may begin with a number or a side's mark too, but not as a move does.
pub(super) fn begins_body(line: Line) -> bool {
    match line {
        Line::Summary(_) | Line::Variation(_) | Line::Numbered(1, _) => true,
        Line::Moves(text) => text.chars().nth(1).is_some_and(|c| c.is_numeric()) || line.is_play(),
        _ => line.is_play(),
    }
}

#[derive(Default)]
pub(super) struct Lookahead {
    /// The line that last showed that a new game begins. The answer holds for every line above it,
    /// so that thousands of games need not each look that far.
    next_game_line: u32,
}

impl Lookahead {
    /// Whether these lines, which follow moves, are another game's head and not stray headers.
    pub fn begins_game(&mut self, lines: Lines, closed: bool) -> bool {
        if lines.1 <= self.next_game_line {
            return true;
        }
        let (mut has_header, mut last_player) = (false, 0);
        for (number, _, line) in lines {
            self.next_game_line = match line {
                Line::Header("手合割", _) | Line::Row(_) | Line::Numbered(1, _) => number,
                Line::Header("先手" | "後手" | "下手" | "上手" | "開始日時", _) => {
                    (has_header, last_player) = (true, number);
                    continue;
                }
                Line::Header(..) => {
                    has_header |= closed;
                    continue;
                }
                Line::Heading if has_header || closed => last_player,
                Line::Moves(_) if has_header && line.is_play() => last_player,
                _ if begins_body(line) => return false,
                _ => continue,
            };
            return true;
        }
        false
    }
}
