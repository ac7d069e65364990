use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use teban_game::{RecordError, Violation};

use super::schema::{Clock, Entry, Game, Place, Play, cause};
use super::start;
use crate::record::builder::Builder;
use crate::record::csa::codes;
use crate::record::games::GameSink;
use crate::record::limits::{self, MAX_NESTING};
use crate::record::malformed;
use crate::record::model::{Time, Tree};
use crate::{Color, Move, Source, Square};

/// A fork costs three levels of JSON; the game and a move's squares take the rest.
const MAX_JSON_DEPTH: usize = 3 * MAX_NESTING + 6;

pub fn recognise(text: &str) -> bool {
    let opens = |text: &str, marks: &str| {
        text.chars().filter(|c| !c.is_whitespace()).take(marks.len()).eq(marks.chars())
    };
    let has = |key, marks| text.split(key).skip(1).any(|rest| opens(rest, marks));
    (opens(text, "{") || opens(text, "[{"))
        && (has("\"moves\"", ":[{") || has("\"header\"", ":{") || has("\"preset\"", ":\"HIRATE\""))
}

pub fn read(text: &str, games: &mut GameSink) -> Result<(), RecordError> {
    let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32).collect();
    let file = File { text, line_ends };
    file.require_within_limits()?;
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| file.broken(text, &error))?;
        let list = if value.get().starts_with('[') { file.parse(value)? } else { vec![value] };
        for game in list {
            games.check_limit()?;
            games.push(file.game(game)?);
        }
    }
    Ok(())
}

struct File<'a> {
    text: &'a str,
    line_ends: Vec<u32>,
}

impl<'a> File<'a> {
    /// The line on which a slice of the text begins.
    fn line_of(&self, part: &str) -> u32 {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.line_ends.partition_point(|&end| (end as usize) < offset) as u32 + 1
    }

    /// The parser recurses, and its own limit is too low for an opening book. It also holds all
    /// of a game's entries at once, so they are counted first.
    fn require_within_limits(&self) -> Result<(), RecordError> {
        let (mut depth, mut in_string) = (0_usize, false);
        let (mut game_depth, mut items, mut is_item) = (0, 0, false);
        let mut bytes = self.text.bytes().enumerate();
        while let Some((offset, byte)) = bytes.next() {
            match byte {
                b'"' => in_string = !in_string,
                b'\\' => drop(bytes.next()),
                b'[' | b'{' if !in_string && depth == MAX_JSON_DEPTH => {
                    return Err(limits::nested_too_deep(Some(self.line_of(&self.text[offset..]))));
                }
                b'[' | b'{' if !in_string => {
                    if depth == 0 {
                        game_depth = usize::from(byte == b'[');
                    }
                    items = if depth <= game_depth { 0 } else { items + usize::from(is_item) };
                    if items > limits::JKF_ITEMS.max {
                        let line = self.line_of(&self.text[offset..]);
                        return Err(limits::JKF_ITEMS.refusal(Some(line)));
                    }
                    (depth, is_item) = (depth + 1, byte == b'[');
                }
                b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
                b',' => is_item = true,
                b':' => is_item = false,
                _ => {}
            }
        }
        Ok(())
    }

    fn parse<T: Deserialize<'a>>(&self, value: &'a RawValue) -> Result<T, RecordError> {
        let mut deserializer = serde_json::Deserializer::from_str(value.get());
        deserializer.disable_recursion_limit();
        T::deserialize(&mut deserializer).map_err(|error| self.broken(value.get(), &error))
    }

    fn broken(&self, part: &str, error: &serde_json::Error) -> RecordError {
        let line = self.line_of(part) + (error.line() as u32).saturating_sub(1);
        malformed(Some(line), format!("the JSON is not JKF: {}", cause(error)))
    }

    fn game(&self, value: &'a RawValue) -> Result<Tree, RecordError> {
        let game: Game = self.parse(value)?;
        let line = Some(self.line_of(value.get()));
        let headers = game.header.map(|headers| headers.0).unwrap_or_default();
        limits::HEADERS.check(line, headers.len())?;
        let (handicaps, headers): (Vec<_>, Vec<_>) =
            headers.into_iter().partition(|(key, _)| key.trim() == "手合割");
        let handicap = handicaps.iter().map(|(_, name)| name.trim()).find(|name| !name.is_empty());
        let mut builder = Builder::new(start::position(line, game.initial.as_ref(), handicap)?);
        headers.into_iter().try_for_each(|(key, value)| builder.header(&key, &value))?;

        let mut forks = self.line(&mut builder, line, &game.moves)?;
        while let Some(Fork { line, depth, entries }) = forks.pop() {
            builder.branch(line, depth)?;
            forks.extend(self.line(&mut builder, line, entries)?);
        }
        Ok(builder.finish(value.get()))
    }

    /// Reads a line of play and gives its forks, the next to be read last.
    fn line<'e>(
        &self,
        builder: &mut Builder,
        mut line: Option<u32>,
        entries: &'e [Entry<'a>],
    ) -> Result<Vec<Fork<'e>>, RecordError> {
        let mut forks = Vec::new();
        let mut last_mover = None;
        for (index, entry) in entries.iter().enumerate() {
            let depth = builder.legal_depth();
            let act = entry.play.or(entry.special);
            line = act.map(|act| self.line_of(act.get())).or(line);
            if act.is_none() && index > 0 && entry.comments.is_none() {
                let number = builder.position().ply();
                return Err(malformed(line, format!("move {number} has neither move nor special")));
            }
            if let Some(play) = entry.play {
                last_mover = add_move(builder, line, play.get())?;
            }
            if let Some(special) = entry.special {
                let word: String = self.parse(special)?;
                let word = word.strip_prefix('%').unwrap_or(&word);
                builder.close(line, codes::closing(word, builder, last_mover));
            }
            if let Some(times) = entry.time.as_ref().filter(|_| act.is_some())
                && let Some(now) = times.now
            {
                builder.time(Time { spent: duration(now), total: times.total.map(duration) });
            }
            if let Some(comments) = &entry.comments {
                builder.notes().append(&comments.0);
            }
            let own = entry.forks.iter().flatten().rev();
            forks.extend(own.map(|entries| Fork { line, depth, entries }));
        }
        Ok(forks)
    }
}

struct Fork<'e> {
    line: Option<u32>,
    depth: usize,
    entries: &'e [Entry<'e>],
}

fn duration(clock: Clock) -> Duration {
    let minutes = u64::from(clock.h.unwrap_or(0)) * 60 + u64::from(clock.m.unwrap_or(0));
    let milliseconds = (clock.s.unwrap_or(0.0) * 1000.0).round() as u32;
    Duration::from_secs(minutes * 60) + Duration::from_millis(milliseconds.into())
}

/// Gives the side that the move is marked with.
fn add_move(
    builder: &mut Builder,
    line: Option<u32>,
    json: &str,
) -> Result<Option<Color>, RecordError> {
    let broken = |why| Violation::malformed("MALFORMED_RECORD", why);
    let mut mover = None;
    let resolved =
        serde_json::from_str(json).map_err(|error| broken(cause(&error))).and_then(|play: Play| {
            mover = play.color.map(start::color).transpose().map_err(broken)?;
            mover.map_or(Ok(()), |mover| codes::require_turn(builder.position(), mover))?;
            resolve(builder, &play).map_err(broken)
        });
    // Without its quotes and spaces, most of a move fits in a message.
    builder.play(line, &json.replace(|c: char| c.is_whitespace() || c == '"', ""), resolved)?;
    Ok(mover)
}

fn resolve(builder: &Builder, play: &Play) -> Result<Move, String> {
    let square =
        |Place { x, y }| Square::new(x, y).ok_or_else(|| format!("x {x}, y {y} is not a square"));
    let to = match (play.to, play.same) {
        (Some(to), _) => square(to)?,
        (None, Some(true)) => {
            builder.previous().ok_or("it says same, but no move comes before it")?
        }
        (None, _) => return Err("it has no destination".to_owned()),
    };
    let named = play.piece.as_deref().map(start::kind).transpose()?;
    let promote = play.promote == Some(true);
    let Some(from) = play.from.filter(|from| (from.x, from.y) != (0, 0)) else {
        let relative = play.relative.as_deref().unwrap_or("");
        if !matches!(relative, "" | "H") || play.capture.is_some() {
            return Err("a move on the board needs from".to_owned());
        }
        let kind = named.ok_or("a drop needs piece")?;
        let promote = promote || kind.is_promoted();
        return Ok(Move { from: Source::Hand(kind.unpromoted()), to, promote });
    };
    let from = square(from)?;
    let kind_at = |square| builder.position().piece_at(square).map(|piece| piece.kind);
    if let Some((named, found)) = named.zip(kind_at(from)).filter(|kinds| kinds.0 != kinds.1) {
        return Err(format!("the piece on {from} is a {found}, not a {named}"));
    }
    if let Some(captured) = play.capture.as_deref().map(start::kind).transpose()?
        && kind_at(to).map(|kind| kind.unpromoted()) != Some(captured.unpromoted())
    {
        return Err(format!("there is no {captured} to capture on {to}"));
    }
    Ok(Move::board(from, to, promote))
}
