use teban_game::{RecordError, Violation, plain_text};

use super::ending::{self, GameResult};
use super::tags::{Tags, is_one_of, side_named};
use super::tokens::{Token, Tokens, tag};
use crate::record::builder::Builder;
use crate::record::games::GameSink;
use crate::record::model::Closing;
use crate::record::{limits, malformed, text, time};
use crate::{Color, Move, notation};

/// With more lines above its tags, a record is only quoted by some other document.
const MAX_TITLE_LINES: usize = 10;

pub fn recognise(text: &str) -> bool {
    let (mut tokens, mut has_tag) = (past_title(text), false);
    while let Ok(Some((_, token))) = tokens.next() {
        match token {
            Token::Tag(key, _) if is_one_of(key, &["Sente", "Gote", "SFEN"]) => return true,
            Token::Tag(..) => has_tag = true,
            Token::Comment(_) => {}
            // PSN 2 has USI's moves, after their numbers.
            Token::Word(word)
                if has_tag && word.contains('.') && move_text(word).parse::<Move>().is_ok() =>
            {
                return true;
            }
            Token::Word(word) if move_text(word).is_empty() => {}
            Token::Word(word) => return notation::is_western(&plain_text(move_text(word))),
            Token::Brackets(_) => break,
        }
    }
    false
}

pub fn read(text: &str, games: &mut GameSink) -> Result<(), RecordError> {
    let mut tokens = past_title(text);
    while !tokens.rest.trim_start().is_empty() {
        games.check_limit()?;
        let start = tokens.rest;
        let builder = read_game(&mut tokens)?;
        let lines = start[..start.len() - tokens.rest.len()].lines().map(str::trim_end);
        let source: String =
            lines.filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect();
        if !recognise(&source) {
            return Err(malformed(Some(tokens.line), "a game has neither players nor a move"));
        }
        games.push(builder.finish(&source));
    }
    Ok(())
}

/// The text from its first tag, or all of it if no tag is near the top.
fn past_title(text: &str) -> Tokens<'_> {
    let (mut rest, mut titles) = (text, 0);
    for (line, whole) in (1..).zip(text::lines(text)) {
        let trimmed = whole.trim();
        if tag(trimmed).is_some() {
            return Tokens { rest, line };
        }
        titles += usize::from(!trimmed.is_empty());
        let has_move = trimmed.split(' ').take(2).any(|word| notation::is_western(move_text(word)));
        if titles > MAX_TITLE_LINES || has_move || trimmed.starts_with("```") {
            break;
        }
        rest = &rest[whole.len()..];
    }
    Tokens { rest: text, line: 1 }
}

/// A variation in brackets, which is read after the line that it is in.
struct Fork<'a> {
    depth: usize,
    tokens: Tokens<'a>,
}

fn read_game(tokens: &mut Tokens) -> Result<Builder, RecordError> {
    let tags = Tags::read(tokens)?;
    let mut reader =
        Reader { builder: tags.begin()?, forks: Vec::new(), result: None, named: None };
    let mut next_variation = reader.read_line(tokens)?;
    reader.state_result(&tags);
    reader.result = None;
    loop {
        while let Some(Fork { depth, mut tokens }) = reader.forks.pop() {
            reader.builder.branch(Some(tokens.line), depth)?;
            reader.read_line(&mut tokens)?;
            if !tokens.rest.trim_start().is_empty() {
                let message = "a variation in brackets holds only moves and comments";
                return Err(malformed(Some(tokens.line), message));
            }
        }
        let Some((line, number)) = next_variation else { return Ok(reader.builder) };
        let first = reader.builder.position().ply() as usize - reader.builder.legal_depth();
        // Most programs count from 1 whatever the SFEN's move number is.
        let depth = number.checked_sub(first).unwrap_or(number.saturating_sub(1));
        reader.builder.branch(Some(line), depth)?;
        next_variation = reader.read_line(tokens)?;
    }
}

struct Reader<'a> {
    builder: Builder,
    /// The next to be read is the last.
    forks: Vec<Fork<'a>>,
    /// A result that follows the moves.
    result: Option<GameResult>,
    /// The side that the last word named, as in `Black resigns`.
    named: Option<Color>,
}

impl<'a> Reader<'a> {
    /// Reads up to the next game, or past the next `Variation:N`, whose line and N it gives.
    fn read_line(&mut self, tokens: &mut Tokens<'a>) -> Result<Option<(u32, usize)>, RecordError> {
        let (first_fork, mut variation) = (self.forks.len(), None);
        let mut ahead = tokens.clone();
        while variation.is_none()
            && let Some((line, token)) = ahead.next()?
        {
            match token {
                Token::Tag(..) => break,
                Token::Comment(text) => self.builder.comment(text.trim()),
                Token::Brackets(text) => self.read_brackets(line, text)?,
                Token::Word(word) => match word.strip_prefix("Variation:").map(str::parse) {
                    Some(Ok(number)) => variation = Some((line, number)),
                    // Games without tags have only their results between them.
                    _ if self.result.is_some() && begins_moves(word, &ahead) => break,
                    _ if self.is_footer(word) => {
                        let text = Violation::quote(&format!("{word}{}", ahead.rest_of_line()));
                        self.builder.warn(format!("Line {line}, {text}, is left out."));
                    }
                    _ => self.read_word(line, word)?,
                },
            }
            *tokens = ahead.clone();
        }
        // Forks of one move keep their order.
        self.forks[first_fork..].reverse();
        self.forks[first_fork..].sort_by_key(|fork| fork.depth);
        Ok(variation)
    }

    fn read_brackets(&mut self, line: u32, text: &'a str) -> Result<(), RecordError> {
        if let Some(time) = time::read(text) {
            self.builder.time(time);
            return Ok(());
        }
        if ending::read_word(&text[1..text.len() - 1], Color::Black).is_some() {
            return self.read_word(line, &text[1..text.len() - 1]);
        }
        let depth = self.builder.depth() + usize::from(self.builder.is_closed());
        let depth = depth.checked_sub(1).map(|depth| depth.min(self.builder.legal_depth()));
        let depth = depth.ok_or_else(|| malformed(Some(line), "a variation follows no move"))?;
        self.forks.push(Fork { depth, tokens: Tokens { rest: &text[1..text.len() - 1], line } });
        limits::VARIATIONS.check(Some(line), self.forks.len())
    }

    fn read_word(&mut self, line: u32, word: &str) -> Result<(), RecordError> {
        let text = move_text(word);
        let subject = self.named.take().unwrap_or(self.builder.turn());
        // A lone 1 is a move's number.
        if let Some(stated) = GameResult::read(word).filter(|_| word != "1") {
            self.result = Some(stated);
        } else if let Some(closing) = ending::read_word(text, subject) {
            let fouler = !self.builder.turn();
            let is_about_last_move =
                self.builder.is_after_foul() && matches!(closing, Closing::Foul { .. });
            let closing =
                if is_about_last_move { Closing::Foul { loser: fouler } } else { closing };
            self.builder.close(Some(line), closing);
        } else if let Some(side) = side_named(text) {
            self.named = Some(side);
        } else if text.contains(char::is_alphanumeric) && !text.starts_with('$') {
            let resolved = notation::parse(self.builder.position(), self.builder.previous(), text);
            self.builder.play(Some(line), text, resolved)?;
        }
        Ok(())
    }

    /// Whether a word is prose after the game's end.
    fn is_footer(&self, word: &str) -> bool {
        let text = move_text(word);
        (self.result.is_some() || self.builder.is_closed())
            && text.starts_with(char::is_alphabetic)
            && GameResult::read(word).is_none()
            && ending::read_word(text, Color::Black).is_none()
            && !notation::is_western(text)
    }

    /// Ends the main line as the tags, or else its last word, say.
    fn state_result(&mut self, tags: &Tags) {
        let tagged = tags.result(&mut self.builder);
        let Some(stated) = tagged.or(self.result) else { return };
        if let Some(other) = self.result.filter(|&other| other != stated) {
            let (tag, other) = (Violation::quote(stated.text()), Violation::quote(other.text()));
            self.builder.warn(format!("The moves end in {other}, but the tag's {tag} counts."));
        }
        let turn = self.builder.turn();
        let implied = match () {
            () if self.builder.is_after_foul() => Some(Closing::Foul { loser: !turn }),
            () => tags.is_lost_on_time().then_some(Closing::TimeUp { loser: turn }),
        };
        let closing = stated.with_cause(self.builder.closing().or(implied.as_ref()));
        self.builder.overrule(closing);
    }
}

/// Whether a word is a move in Western notation, or the number before one.
fn begins_moves(word: &str, after: &Tokens) -> bool {
    let next = after.rest.split_whitespace().next().filter(|_| word == "1.");
    notation::is_western(move_text(next.unwrap_or(word)))
}

/// A move without its number, annotations such as `!?`, and a trailing comma.
fn move_text(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered =
        after_digits.starts_with(['.', '…']) || (after_digits.is_empty() && word.len() < 4);
    let text = if is_numbered { after_digits.trim_start_matches(['.', '…']) } else { word };
    text.trim_end_matches(['!', '?', ',', '#', '.'])
}
