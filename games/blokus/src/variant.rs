use teban_game::Seat;

use crate::{Cell, Colour};

const CORNERS: [Cell; 4] =
    [Cell { x: 0, y: 19 }, Cell { x: 19, y: 19 }, Cell { x: 19, y: 0 }, Cell { x: 0, y: 0 }];
const DUO_STARTS: [Cell; 2] = [Cell { x: 4, y: 9 }, Cell { x: 9, y: 4 }];

/// A board, its colours and who plays them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Four players with a colour each.
    #[default]
    Classic,
    /// Two players with two colours each.
    ClassicTwo,
    /// Three players, who take turns to play the fourth colour.
    ClassicThree,
    /// Two players on a board of 14 by 14.
    Duo,
}

impl Variant {
    pub(crate) const ALL: [Self; 4] =
        [Self::Classic, Self::ClassicTwo, Self::ClassicThree, Self::Duo];

    /// The id that clients use, such as `classic_2`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::ClassicTwo => "classic_2",
            Self::ClassicThree => "classic_3",
            Self::Duo => "duo",
        }
    }

    /// The name for people, which is also the `GM` value of a record.
    pub fn title(self) -> &'static str {
        match self {
            Self::Classic => "Blokus",
            Self::ClassicTwo => "Blokus Two-Player",
            Self::ClassicThree => "Blokus Three-Player",
            Self::Duo => "Blokus Duo",
        }
    }

    /// The number of cells along a side of the board.
    pub fn side(self) -> u8 {
        if self == Self::Duo { 14 } else { 20 }
    }

    /// Each colour's own start square, in order.
    pub fn start_squares(self) -> &'static [Cell] {
        if self == Self::Duo { &DUO_STARTS } else { &CORNERS }
    }

    /// The colours in the order of play.
    pub fn colours(self) -> impl ExactSizeIterator<Item = Colour> {
        (0..self.start_squares().len() as u8).map(Colour)
    }

    /// The seats in order.
    pub fn seats(self) -> impl ExactSizeIterator<Item = Seat> {
        (0..self.seat_names().len() as u8).map(Seat)
    }

    /// The seat that a colour scores for; `None` for the shared colour of a three-player game.
    pub fn owner(self, colour: Colour) -> Option<Seat> {
        let seat = if self == Self::ClassicTwo { colour.0 % 2 } else { colour.0 };
        self.seats().nth(seat.into())
    }

    /// A colour's name, such as `blue`.
    pub fn colour_name(self, colour: Colour) -> &'static str {
        match (self, colour.number()) {
            (Self::Duo, 1) => "purple",
            (Self::Duo, 2) => "orange",
            _ => ["blue", "yellow", "red", "green"][colour.index()],
        }
    }

    /// The colour with this number or name, or with the letter that records give it in Duo.
    pub(crate) fn parse_colour(self, name: &str) -> Option<Colour> {
        let name = name.trim();
        self.colours().find(|&colour| {
            name.parse() == Ok(colour.number())
                || name.eq_ignore_ascii_case(self.colour_name(colour))
                || name.eq_ignore_ascii_case(self.record_id(colour))
        })
    }

    /// How a record names a colour.
    pub(crate) fn record_id(self, colour: Colour) -> &'static str {
        match (self, colour.number()) {
            (Self::Duo, 1) => "B",
            (Self::Duo, 2) => "W",
            _ => ["1", "2", "3", "4"][colour.index()],
        }
    }

    pub(crate) fn seat_names(self) -> &'static [&'static str] {
        match self {
            Self::Classic => &["blue", "yellow", "red", "green"],
            Self::ClassicTwo => &["blue and red", "yellow and green"],
            Self::ClassicThree => &["blue", "yellow", "red"],
            Self::Duo => &["purple", "orange"],
        }
    }

    pub(crate) fn after(self, colour: Colour) -> Colour {
        if usize::from(colour.number()) < self.colours().len() {
            Colour(colour.0 + 1)
        } else {
            Colour::FIRST
        }
    }

    /// Every colour once, in the order of play from `first`.
    pub(crate) fn round_from(self, first: Colour) -> impl Iterator<Item = Colour> {
        std::iter::successors(Some(first), move |&colour| Some(self.after(colour)))
            .take(self.colours().len())
    }
}

/// How points are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// Squares placed, plus 15 for placing every piece, or 20 if the monomino came last.
    #[default]
    Advanced,
    /// Squares placed.
    Basic,
}

/// Where a colour's first piece goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Start {
    /// On its own start square.
    #[default]
    Fixed,
    /// On any free start square.
    Any,
}

/// A variant and its options.
///
/// ```
/// use teban_blokus::{Position, Rules, Start, Variant};
///
/// let mut rules = Rules::from(Variant::Classic);
/// rules.start = Start::Any;
/// assert!(Position::new(rules).play("t1".parse()?).is_ok());
/// assert!(Position::new(Variant::Classic).play("t1".parse()?).is_err());
/// # Ok::<(), teban_game::Violation>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The board, colours and seats.
    pub variant: Variant,
    /// How points are counted.
    pub scoring: Scoring,
    /// Where first pieces go.
    pub start: Start,
}

impl From<Variant> for Rules {
    fn from(variant: Variant) -> Self {
        Self { variant, ..Self::default() }
    }
}
