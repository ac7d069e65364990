use super::description::{Description, Direction, Flank, Origin, distinguish};
use super::{declines_promotion, kanji, moving_kind, narrow};
use crate::{Kind, Move, Position, Source, Square};

/// A move as in KI2, without the side's mark: `７六歩`, `同　銀`, `５二金右`. `previous` is where
/// the last move went. A move from an empty square is given in USI.
pub fn japanese(position: &Position, previous: Option<Square>, mv: Move) -> String {
    let Some(kind) = moving_kind(position, mv) else { return mv.to_string() };
    let mut piece = kanji::name(kind).to_owned();
    match mv.from {
        Source::Board(from) => {
            let (flank, direction) = distinguish(position, kind, from, mv.to);
            piece.extend(flank.map(|flank| ['左', '右', '直'][flank as usize]));
            piece.extend(direction.map(|direction| ['上', '引', '寄'][direction as usize]));
        }
        Source::Hand(_) => piece.extend(position.reaching(kind, mv.to).next().map(|_| '打')),
    }
    if mv.promote {
        piece.push('成');
    } else if declines_promotion(position, kind, mv) {
        piece.push_str("不成");
    }
    let destination = destination(previous, mv.to);
    let padded = piece.chars().count() == 1;
    format!("{}{piece}", if padded { &destination } else { destination.trim_end() })
}

/// A move as in KIF: `７六歩(77)`, `４五角打`.
pub(crate) fn kif(position: &Position, previous: Option<Square>, mv: Move) -> String {
    let Some(kind) = moving_kind(position, mv) else { return mv.to_string() };
    let (to, piece) = (destination(previous, mv.to), kanji::name(kind));
    let promotion = if mv.promote { "成" } else { "" };
    match mv.from {
        Source::Board(from) => format!("{to}{piece}{promotion}({}{})", from.file(), from.rank()),
        Source::Hand(_) => format!("{to}{piece}打"),
    }
}

fn destination(previous: Option<Square>, to: Square) -> String {
    if previous == Some(to) {
        return "同　".to_owned();
    }
    let (file, rank) = (usize::from(to.file()), usize::from(to.rank()));
    String::from_iter([kanji::FILES[file - 1], kanji::NUMERALS[rank - 1]])
}

/// The KIF or KI2 move that `text` begins with, and the text after it.
pub(crate) fn take_japanese(text: &str) -> Option<(Description, &str)> {
    let mut text = Cursor(text);
    let side = text.take(kanji::side);
    // A selector says whether the mark is drawn as text or as an emoji.
    text.take(|c| matches!(c, '\u{fe0e}' | '\u{fe0f}').then_some(()));
    text.skip_spaces();
    let to = text.square();
    let same = text.take(|c| matches!(c, '同' | '仝').then_some(())).is_some();
    if to.is_none() && !same {
        return None;
    }
    text.skip_any(&["じく"]);
    text.skip_spaces();
    let kind = match text.skip_any(&["成り", "成"]) {
        true => text.take(kanji::kind)?.promoted()?,
        false => text.take(kanji::kind)?,
    };
    if kind == Kind::Tokin {
        text.skip_any(&["金"]);
    } else if kind == Kind::Rook {
        text.skip_any(&["車"]);
    }
    let flank = text.take(|c| match c {
        '左' => Some(Flank::Left),
        '右' => Some(Flank::Right),
        '直' => Some(Flank::Straight),
        _ => None,
    });
    let direction = text.take(|c| match c {
        '上' | '行' | '入' => Some(Direction::Forward),
        '引' | '下' => Some(Direction::Back),
        '寄' => Some(Direction::Sideways),
        _ => None,
    });
    if direction.is_some() || flank == Some(Flank::Straight) {
        text.skip_any(&["がる", "がり", "る", "り", "く", "き", "ぐ"]);
    }
    let declines = text.skip_any(&["不成り", "不成", "成らず", "ならず", "生"]);
    let promote = !declines && text.skip_any(&["成り", "成る", "成", "なり"]);
    let dropped = text.skip_any(&["打ち", "打つ", "打"]);
    let promote = promote || (dropped && text.skip_any(&["成"]));
    let origin = match text.source() {
        Some((0, 0)) => Origin::Hand,
        Some(_) if dropped => return None,
        Some((file, rank)) => Origin::Square(Square::new(file, rank)?),
        None if dropped => Origin::Hand,
        None if declines => Origin::Board,
        None => Origin::Unstated,
    };
    Some((Description { side, kind, origin, to, promote, flank, direction }, text.0))
}

/// Text that is consumed from the front. What fails consumes nothing.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    fn take<T>(&mut self, read: impl Fn(char) -> Option<T>) -> Option<T> {
        let mut characters = self.0.chars();
        let value = read(characters.next()?)?;
        self.0 = characters.as_str();
        Some(value)
    }

    /// Skips the first of the words that comes next.
    fn skip_any(&mut self, words: &[&str]) -> bool {
        let rest = words.iter().find_map(|word| self.0.strip_prefix(word));
        rest.map(|rest| self.0 = rest).is_some()
    }

    fn skip_spaces(&mut self) {
        self.0 = self.0.trim_start();
    }

    fn square(&mut self) -> Option<Square> {
        let mut ahead = *self;
        let square = Square::new(ahead.take(kanji::digit)?, ahead.take(kanji::digit)?)?;
        *self = ahead;
        Some(square)
    }

    /// The two digits of `(77)`.
    fn source(&mut self) -> Option<(u8, u8)> {
        let mut ahead = *self;
        ahead.skip_spaces();
        ahead.take(|c| (narrow(c) == '(').then_some(()))?;
        let digits = (ahead.take(kanji::digit)?, ahead.take(kanji::digit)?);
        ahead.take(|c| (narrow(c) == ')').then_some(()))?;
        *self = ahead;
        Some(digits)
    }
}
