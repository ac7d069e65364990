use teban_game::{RecordError, Violation};

use super::line::{Line, is_like_a_move, ki2_moves, move_count};
use super::lines::{Lines, Lookahead, begins_body};
use super::{recognise, start};
use crate::Color;
use crate::notation::take_japanese;
use crate::record::builder::Builder;
use crate::record::games::GameSink;
use crate::record::model::{Closing, Tree};
use crate::record::{closing, jkf, limits, malformed, time, unquoted};

const NO_MOVE: &str = "the line is not a move, comment or ending";

pub(in crate::record) fn read(text: &str, games: &mut GameSink) -> Result<(), RecordError> {
    let mut lines = Lines::new(text);
    let mut lookahead = Lookahead::default();
    while lines.clone().next().is_some() {
        games.check_limit()?;
        let mut reader = Reader::begin(&mut lines)?;
        reader.read_body(&mut lines, &mut lookahead)?;
        if recognise(&reader.source).is_none() {
            return Err(malformed(None, "the file has neither a start position nor a move"));
        }
        // With the lines above it dropped, a header may look like the start of JSON.
        if jkf::recognise(&reader.source) {
            reader.source.insert_str(0, "#\n");
        }
        games.push(reader.builder.finish(&reader.source));
    }
    Ok(())
}

struct Reader {
    builder: Builder,
    /// The lines that belong to the game.
    source: String,
    /// The number of the first move.
    first: usize,
    in_variation: bool,
    /// The error for a line of prose, which is returned if a move follows. Otherwise the line is a
    /// footer.
    pending_error: Option<RecordError>,
}

impl Reader {
    /// Reads what stands above the moves.
    fn begin(lines: &mut Lines) -> Result<Self, RecordError> {
        let (mut head, mut source) = (Vec::new(), String::with_capacity(4096));
        let (mut first, mut past_heading) = (None, false);
        let mut ahead = lines.clone();
        while let Some((number, text, line)) = ahead.next() {
            if begins_body(line)
                || (past_heading
                    && !matches!(line, Line::Layout | Line::Comment(_) | Line::Bookmark(_)))
            {
                first = Some(line);
                break;
            }
            past_heading |= line == Line::Heading;
            if !matches!(line, Line::Numbered(..) | Line::Moves(_)) {
                keep(&mut source, text, line);
            }
            if line != Line::Layout {
                head.push((number, line));
                limits::HEAD_LINES.check(Some(number), head.len())?;
            }
            *lines = ahead.clone();
        }
        let (start, first) = start::read(&head, first)?;
        let mut builder = Builder::new(start);
        let mut past_title = false;
        for (number, line) in head {
            match line {
                Line::Prose(text) | Line::Numbered(_, text) | Line::Moves(text) => {
                    if past_title {
                        builder.warn(skipped(number, text));
                    }
                    continue;
                }
                Line::Signature => continue,
                Line::Header(key, value) if key != "手合割" => builder.header(key, value)?,
                Line::Comment(text) => builder.comment(text),
                Line::Bookmark(name) => builder.bookmark(name),
                _ => {}
            }
            past_title = true;
        }
        Ok(Self { builder, source, first, in_variation: false, pending_error: None })
    }

    /// Reads up to the next game.
    fn read_body(
        &mut self,
        lines: &mut Lines,
        lookahead: &mut Lookahead,
    ) -> Result<(), RecordError> {
        // Looking ahead once for each run of lines between moves keeps the reading linear.
        let mut looked_ahead = false;
        loop {
            let here = lines.clone();
            let Some((number, text, line)) = lines.next() else { return Ok(()) };
            let closed = self.builder.is_closed();
            let is_next_game = match line {
                Line::Layout | Line::Comment(_) | Line::Bookmark(_) => false,
                Line::Numbered(1, _) if closed => line.is_play(),
                _ if begins_body(line) => {
                    looked_ahead = false;
                    false
                }
                Line::Prose(_) | Line::Numbered(..) | Line::Moves(_) if !closed => false,
                _ => {
                    !std::mem::replace(&mut looked_ahead, true)
                        && lookahead.begins_game(here.clone(), closed)
                }
            };
            if is_next_game {
                *lines = here;
                return Ok(());
            }
            if let Line::Prose(text) = line {
                self.skip_prose(number, text)?;
            } else {
                self.read_line(Some(number), text.trim(), line, lines)?;
                keep(&mut self.source, text, line);
            }
        }
    }

    fn skip_prose(&mut self, number: u32, text: &str) -> Result<(), RecordError> {
        if !text.contains(char::is_alphanumeric) {
            return Ok(());
        }
        if !self.builder.is_closed() {
            let pending_error = self.broken(Some(number), text, NO_MOVE);
            // A lost last move would go unnoticed.
            if is_like_a_move(text) {
                return Err(pending_error);
            }
            self.pending_error.get_or_insert(pending_error);
        }
        self.builder.warn(skipped(number, text));
        Ok(())
    }

    fn read_line(
        &mut self,
        at: Option<u32>,
        text: &str,
        line: Line,
        below: &Lines,
    ) -> Result<(), RecordError> {
        if matches!(line, Line::Numbered(..) | Line::Moves(_)) {
            self.pending_error.take().map_or(Ok(()), Err)?;
        }
        match line {
            Line::Numbered(number, text) => self.read_numbered(at, number, text)?,
            Line::Moves(text) => self.read_moves(at, text)?,
            Line::Comment(text) => self.builder.comment(text),
            Line::Bookmark(name) => self.builder.bookmark(name),
            Line::Header(key, value) if key != "手合割" => self.builder.header(key, value)?,
            Line::Summary(text) => self.read_summary(at, text),
            Line::Variation(number) => {
                let depth = move_count(number).and_then(|(count, _)| count.checked_sub(self.first));
                let broken = || malformed(at, format!("{} names no move", Violation::quote(text)));
                let trial = |position, previous| below.clone().try_moves(position, previous);
                self.builder.branch_where_legal(at, depth.ok_or_else(broken)?, &trial)?;
                (self.in_variation, self.pending_error) = (true, None);
            }
            Line::Layout | Line::Signature | Line::Heading => {}
            _ => return Err(self.broken(at, text, NO_MOVE)),
        }
        Ok(())
    }

    fn read_numbered(
        &mut self,
        at: Option<u32>,
        number: usize,
        text: &str,
    ) -> Result<(), RecordError> {
        let text = text.trim_end_matches('+').trim_end();
        let expected = self.first + self.builder.depth();
        let clock = if let Some((description, rest)) = take_japanese(text) {
            let written = &text[..text.len() - rest.len()];
            if number != expected {
                return Err(self.broken(at, written, &format!("it is numbered {number}")));
            }
            let resolved = description.resolve(self.builder.position(), self.builder.previous());
            self.builder.play(at, written, resolved)?;
            rest.trim_start()
        } else {
            let (word, clock) = text.split_at(text.find('(').unwrap_or(text.len()));
            let is_about_last_move =
                self.builder.is_after_foul() && closing::is_bare_foul(word.trim_end());
            let subject =
                if is_about_last_move { !self.builder.turn() } else { self.builder.turn() };
            let closing = closing::read_word(word.trim_end(), subject)
                .ok_or_else(|| self.broken(at, text, "it is not a move such as ７六歩(77)"))?;
            if self.builder.is_closed() {
                self.builder.close(at, closing);
                return Ok(());
            }
            // A lost last move would hand the win to the other side.
            if number != expected {
                return Err(self.broken(at, word.trim_end(), &format!("it is numbered {number}")));
            }
            self.close(at, closing);
            clock
        };
        if !clock.is_empty() {
            // Some programs write the time twice.
            let times = clock
                .split_inclusive(')')
                .map(|part| time::read(part.trim_start_matches([' ', '　', '+'])));
            let Some(time) = times.reduce(|first, next| next.and(first)).flatten() else {
                let (text, clock) = (unquoted(text), Violation::quote(clock));
                let problem = format!("{clock} is not a time such as ( 0:02/00:00:05)");
                return Err(malformed(at, format!("move {number}, {text}: {problem}")));
            };
            self.builder.time(time);
        }
        Ok(())
    }

    fn read_moves(&mut self, at: Option<u32>, text: &str) -> Result<(), RecordError> {
        let (moves, summary) = ki2_moves(text);
        for written in moves {
            let Some((description, "")) = take_japanese(written) else {
                return Err(self.broken(at, written, "it is not a move such as ▲７六歩"));
            };
            let resolved = description.resolve(self.builder.position(), self.builder.previous());
            self.builder.play(at, written, resolved)?;
        }
        if let Some(summary) = summary {
            self.read_summary(at, summary);
        }
        Ok(())
    }

    fn read_summary(&mut self, at: Option<u32>, text: &str) {
        let (count, words) =
            move_count(text).map_or((None, text), |(count, rest)| (Some(count), rest));
        let words = words.strip_prefix('で').unwrap_or(words).trim();
        let (depth, turn) = (self.builder.depth(), self.builder.turn());
        if self.builder.is_closed() {
            return self.compare_summary(words);
        }
        if let Some(count) =
            count.filter(|&count| !self.in_variation && count != self.first - 1 + depth)
        {
            self.builder
                .warn(format!("The summary counts {count} moves, but the file has {depth}."));
        }
        if let Some(closing) =
            closing::known(words, turn).or_else(|| closing::read_word(words, turn))
        {
            self.close(at, closing);
        } else if !words.is_empty() {
            self.builder.warn(skipped(at.unwrap_or(0), text));
        }
    }

    /// Checks a summary that names a winner against the closing word above it.
    fn compare_summary(&mut self, words: &str) {
        let names_a_side =
            Color::ALL.map(Tree::name_keys).as_flattened().iter().any(|name| words.contains(name));
        let stated = closing::known(words, self.builder.turn()).filter(|_| names_a_side);
        let Some(winner) = stated.and_then(|closing| closing.winner()) else { return };
        match self.builder.closing() {
            Some(word) if word.winner() == Some(winner) || self.in_variation => {}
            // Either side may lose its connection, which the word cannot say.
            Some(Closing::Disconnection { .. }) => {
                self.builder.overrule(Closing::Disconnection { loser: !winner });
            }
            _ => self.builder.warn(format!(
                "The summary names {winner} as the winner, but the closing word above it counts."
            )),
        }
    }

    fn close(&mut self, at: Option<u32>, closing: Closing) {
        if let (Closing::Other(word), false) = (&closing, self.in_variation) {
            let word = Violation::quote(word);
            self.builder.warn(format!("The ending {word} is not known, and states no result."));
        }
        self.builder.close(at, closing);
    }

    fn broken(&self, at: Option<u32>, text: &str, why: &str) -> RecordError {
        let number = self.first + self.builder.depth();
        malformed(at, format!("move {number}, {}: {why}", unquoted(text)))
    }
}

fn keep(source: &mut String, text: &str, line: Line) {
    let text = match line {
        Line::Comment(_) => text,
        Line::Signature | Line::Prose(_) => "",
        Line::Layout if text.trim_start().starts_with('#') => "",
        _ => text.trim_end(),
    };
    if !text.is_empty() {
        source.extend([text, "\n"]);
    }
}

fn skipped(number: u32, text: &str) -> String {
    format!("Line {number}, {}, is not understood and is left out.", Violation::quote(text))
}
