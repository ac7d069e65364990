use std::time::Duration;

use teban_game::{RecordError, Violation};

use super::start::{Start, square};
use super::{KEYS, codes};
use crate::record::builder::Builder;
use crate::record::games::GameSink;
use crate::record::model::{Time, Tree};
use crate::record::notes::Notes;
use crate::record::{limits, malformed, text};
use crate::{Color, Handicap, Move, Position, Source};

pub fn recognise(text: &str) -> bool {
    text.lines().any(|line| opens_game(line.trim()))
}

/// Whether a line can only be CSA.
fn opens_game(line: &str) -> bool {
    match line.split(',').next().unwrap_or(line).as_bytes() {
        [b'V' | b'v', b'2' | b'3'] | [b'V', b'1'..=b'3', b'.', b'0'..=b'9'] => true,
        [b'N', b'+' | b'-', ..] | [b'P', b'I'] | [b'p', b'i'] => true,
        [b'P', b'I' | b'+' | b'-', b'0'..=b'9', b'0'..=b'9', ..] => true,
        [b'P', b'1'..=b'9', row @ ..] => matches!(row.trim_ascii(), [b'*' | b'+' | b'-', _, _, ..]),
        [b'+' | b'-', b'0'..=b'9', b'0'..=b'9', _, _, code @ ..] => codes::kind(code).is_some(),
        _ => false,
    }
}

pub fn read(text: &str, games: &mut GameSink) -> Result<(), RecordError> {
    let mut reader = Reader::default();
    let (mut game_start, mut offset) = (0, 0);
    for (number, line) in (1..).zip(text::lines(text)) {
        if line.trim_ascii() == "/" {
            std::mem::take(&mut reader).finish(&text[game_start..offset], games)?;
            game_start = offset + line.len();
        } else {
            reader.line = Some(number);
            reader.read_line(line.trim())?;
        }
        offset += line.len();
    }
    reader.finish(&text[game_start..], games)?;
    if games.is_empty() { Err(malformed(None, "the file holds no game")) } else { Ok(()) }
}

#[derive(Default)]
struct Reader<'a> {
    line: Option<u32>,
    /// Whether anything but remarks and a title has come.
    begun: bool,
    title: Option<&'a str>,
    names: [&'a str; 2],
    headers: Vec<(&'a str, &'a str)>,
    opening_comments: Notes,
    start: Start,
    /// Present once the position is complete.
    builder: Option<Builder>,
    last_mover: Option<Color>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, mut line: &'a str) -> Result<(), RecordError> {
        if !self.begun && !line.is_empty() && !line.starts_with('\'') {
            self.begun = opens_game(line) || line.starts_with('$') || self.title.is_some();
            if !self.begun {
                self.title = Some(line);
                return Ok(());
            }
        }
        while !line.is_empty() {
            let runs_to_line_end = matches!(line.as_bytes()[0], b'\'' | b'N' | b'n' | b'$');
            let comma =
                if runs_to_line_end { None } else { line.bytes().position(|byte| byte == b',') };
            let (statement, rest) = comma.map_or((line, ""), |at| (&line[..at], &line[at + 1..]));
            self.read_statement(statement.trim_ascii_end())?;
            line = rest.trim_ascii_start();
        }
        Ok(())
    }

    fn read_statement(&mut self, text: &'a str) -> Result<(), RecordError> {
        let line = self.line;
        let refuse = |why: &str| malformed(line, format!("{}: {why}", Violation::quote(text)));
        let Some(first) = text.bytes().next() else { return Ok(()) };
        match (first.to_ascii_uppercase(), &mut self.builder) {
            (b'+' | b'-', _) => {
                let mover = if first == b'+' { Color::Black } else { Color::White };
                if self.builder.is_none() {
                    self.builder = Some(Builder::new(self.start.position(line, mover)?));
                    self.describe_game()?;
                    if text.len() == 1 {
                        return Ok(());
                    }
                }
                self.last_mover = Some(mover);
                if let Some(builder) = &mut self.builder {
                    builder.play(
                        line,
                        text,
                        resolve(builder.position(), mover, text.as_bytes()),
                    )?;
                }
            }
            (b'T', Some(builder)) => {
                let spent = seconds(&text[1..]).ok_or_else(|| refuse("a time is like T12"))?;
                builder.time(Time { spent, total: None });
            }
            (b'%', Some(builder)) if codes::is_word(&text[1..]) => {
                builder.close(line, codes::closing(&text[1..], builder, self.last_mover));
            }
            (b'\'', Some(builder)) => {
                builder.comment(text.strip_prefix("'*").unwrap_or(&text[1..]))
            }
            // A plain remark above the position is about the file, not the game.
            (b'\'', None) => {
                if let Some(comment) = text.strip_prefix("'*") {
                    self.opening_comments.add_comment(comment);
                }
            }
            (b'$', builder) => {
                let (key, value) =
                    text[1..].split_once(':').ok_or_else(|| refuse("a header is $KEY:value"))?;
                match builder {
                    Some(builder) => add_header(builder, key, value)?,
                    None => self.headers.push((key, value)),
                }
                limits::HEADERS.check(line, self.headers.len())?;
            }
            (b'N', None) => {
                let color = text.as_bytes().get(1).copied().and_then(codes::side);
                let color = color.ok_or_else(|| refuse("a name follows N+ or N-"))?;
                self.names[color as usize] = &text[2..];
            }
            (b'P', None) => self.start.read(line, text)?,
            (b'V', None) => {}
            (b'N' | b'P' | b'V', Some(_)) => {
                return Err(refuse("it comes after the position; a line with / begins a new game"));
            }
            (b'%', None) => return Err(refuse("no line with + or - has said who moves first")),
            _ => return Err(refuse("this is not a CSA statement")),
        }
        Ok(())
    }

    /// Gives the builder the names, headers and comments that came before the position.
    fn describe_game(&mut self) -> Result<(), RecordError> {
        let Some(builder) = &mut self.builder else { return Ok(()) };
        let handicap =
            Handicap::of(builder.position()).is_some_and(|start| start != Handicap::EVEN);
        for (color, name) in Color::ALL.into_iter().zip(self.names) {
            if !name.is_empty() {
                builder.header(Tree::name_keys(color)[usize::from(handicap)], name)?;
            }
        }
        self.headers.iter().try_for_each(|(key, value)| add_header(builder, key, value))?;
        builder.notes().append(&self.opening_comments);
        if let Some(title) = self.title {
            builder
                .warn(format!("The line {} is not CSA and is skipped.", Violation::quote(title)));
        }
        Ok(())
    }

    fn finish(self, source: &str, games: &mut GameSink) -> Result<(), RecordError> {
        match self.builder {
            Some(builder) => {
                games.check_limit()?;
                games.push(builder.finish(source));
                Ok(())
            }
            None if !self.begun && self.title.is_none() => Ok(()),
            None => {
                self.start.position(self.line, Color::Black)?;
                Err(malformed(self.line, "no line with + or - says who moves first"))
            }
        }
    }
}

fn add_header(builder: &mut Builder, key: &str, value: &str) -> Result<(), RecordError> {
    let known = KEYS.iter().find(|pair| pair.0.eq_ignore_ascii_case(key));
    match known {
        Some(("NOTE", key)) => {
            let mut note = String::new();
            for (index, part) in value.split(r"\\").enumerate() {
                note.extend([if index == 0 { "" } else { r"\" }, &part.replace(r"\n", "\n")]);
            }
            builder.header(key, &note)
        }
        Some((_, key)) => builder.header(key, value),
        None if key.trim() == "手合割" => Ok(()),
        None => builder.header(key, value),
    }
}

fn resolve(position: &Position, mover: Color, text: &[u8]) -> Result<Move, Violation> {
    let broken = |message: String| Violation::malformed("MALFORMED_RECORD", message);
    let parts = || {
        let [_, from_file, from_rank, file, rank, code @ ..] = text else { return None };
        let is_drop = [*from_file, *from_rank] == *b"00";
        let from = if is_drop { None } else { Some(square(*from_file, *from_rank)?) };
        Some((from, square(*file, *rank)?, codes::kind(code)?))
    };
    let (from, to, kind) = parts().ok_or_else(|| broken("a move is like +7776FU".to_owned()))?;
    codes::require_turn(position, mover)?;
    let Some(from) = from else {
        return Ok(Move { from: Source::Hand(kind.unpromoted()), to, promote: kind.is_promoted() });
    };
    match position.piece_at(from) {
        Some(piece) if piece.kind.promoted() == Some(kind) => Ok(Move::board(from, to, true)),
        Some(piece) if piece.kind != kind => {
            Err(broken(format!("the piece on {from} is a {}, not a {kind}", piece.kind)))
        }
        _ => Ok(Move::board(from, to, false)),
    }
}

fn seconds(text: &str) -> Option<Duration> {
    if let Ok(whole) = text.parse::<u32>() {
        return Some(Duration::from_secs(whole.into()));
    }
    let seconds =
        text.parse::<f64>().ok().filter(|secs| (0.0..=f64::from(u32::MAX)).contains(secs))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}
