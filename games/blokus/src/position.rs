use teban_game::{Seat, Violation};

use crate::bitboard::Bitboard;
use crate::piece::{Hand, PIECES};
use crate::{Cell, Colour, Piece, Placement, Rules, Start, Variant};

/// A game at one moment. It is small, so copy it rather than undo a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) rules: Rules,
    pub(crate) turn: Option<Colour>,
    /// By seat.
    pub(crate) withdrawn: [bool; 4],
    /// By colour: it placed every piece, and the monomino last.
    pub(crate) monomino_last: [bool; 4],
    vacant: Bitboard,
    cells: [Bitboard; 4],
    hands: [Hand; 4],
    /// By colour and piece; meaningful only for a piece that has left the hand.
    placed: [[Placement; PIECES]; 4],
}

impl Position {
    /// The empty board, with the first colour to move.
    pub fn new(rules: impl Into<Rules>) -> Self {
        let rules = rules.into();
        Self {
            rules,
            turn: Some(Colour::FIRST),
            withdrawn: [false; 4],
            monomino_last: [false; 4],
            vacant: Bitboard::square(rules.variant.side()),
            cells: Default::default(),
            hands: [Hand::FULL; 4],
            placed: [[Placement::new(0, Cell::default()); PIECES]; 4],
        }
    }

    /// The variant and options in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The colour to move, which always has a move; `None` when the game is over.
    pub fn turn(&self) -> Option<Colour> {
        self.turn
    }

    /// The colour that covers a cell.
    pub fn colour_at(&self, cell: Cell) -> Option<Colour> {
        self.variant().colours().find(|&colour| self.cells_of(colour).contains(cell))
    }

    /// The pieces that a colour has yet to place, smallest first.
    pub fn pieces_left(&self, colour: Colour) -> impl Iterator<Item = Piece> + use<> {
        self.hand(colour).pieces()
    }

    /// A colour's pieces on the board, smallest first.
    pub fn placed(&self, colour: Colour) -> impl Iterator<Item = Placement> {
        self.hand(colour).placed().map(move |piece| self.placed[colour.index()][piece.index()])
    }

    /// The seat that places a colour's next piece; `None` if that seat has withdrawn.
    pub fn player(&self, colour: Colour) -> Option<Seat> {
        match self.variant().owner(colour) {
            Some(seat) => (!self.withdrawn[seat.index()]).then_some(seat),
            None => {
                let turns = self.hand(colour).placed_count();
                self.seats_left().nth(turns.checked_rem(self.seats_left().count())?)
            }
        }
    }

    /// The seats that have not withdrawn.
    pub fn seats_left(&self) -> impl Iterator<Item = Seat> {
        self.variant().seats().filter(|seat| !self.withdrawn[seat.index()])
    }

    /// Judges a placement for the colour to move, makes it, and passes the turn on.
    ///
    /// ```
    /// use teban_blokus::{Colour, Position, Variant};
    ///
    /// let mut position = Position::new(Variant::Classic);
    /// position.play("a20,b20".parse()?)?;
    /// assert_eq!((position.points(Colour::FIRST), position.turn()), (2, Colour::new(2)));
    /// # Ok::<(), teban_game::Violation>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `GAME_OVER`, or an error of [`check`](Self::check). The position is then unchanged.
    pub fn play(&mut self, placement: Placement) -> Result<(), Violation> {
        let colour = self.require_unfinished(&placement.cells().collect::<Vec<_>>())?;
        self.check(colour, placement)?;
        self.play_unchecked(colour, placement);
        Ok(())
    }

    /// Takes a seat out. Its pieces stay on the board, and it cannot win.
    ///
    /// ```
    /// use teban_blokus::{Position, Variant};
    /// use teban_game::{Outcome, Seat};
    ///
    /// let mut position = Position::new(Variant::Duo);
    /// position.withdraw(Seat(0))?;
    /// assert_eq!(position.outcome(), Some(Outcome::new("WITHDRAWAL", [Seat(1)])));
    /// # Ok::<(), teban_game::Violation>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `INVALID_SEAT`, `GAME_OVER` or `ALREADY_WITHDRAWN`.
    pub fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
        self.check_withdrawal(seat)?;
        self.apply_withdrawal(seat)
    }

    pub(crate) fn check_withdrawal(&self, seat: Seat) -> Result<(), Violation> {
        self.require_seat(seat)?;
        self.turn.ok_or_else(|| Violation::new("GAME_OVER", "the game is over"))?;
        if self.withdrawn[seat.index()] {
            return Err(Violation::new("ALREADY_WITHDRAWN", format!("seat {seat} has withdrawn")));
        }
        Ok(())
    }

    /// Makes a stored withdrawal without judging it.
    pub(crate) fn apply_withdrawal(&mut self, seat: Seat) -> Result<(), Violation> {
        self.require_seat(seat)?;
        // The last seat stays in, since it has won and a position needs at least one seat.
        self.withdrawn[seat.index()] |= self.seats_left().count() > 1;
        if let Some(turn) = self.turn {
            self.pass_turn_to(turn);
        }
        Ok(())
    }

    pub(crate) fn play_unchecked(&mut self, colour: Colour, placement: Placement) {
        self.place(colour, placement);
        self.pass_turn_to(self.variant().after(colour));
    }

    /// Puts a piece on the board and leaves the turn alone.
    #[inline(always)]
    pub(crate) fn place(&mut self, colour: Colour, placement: Placement) {
        let (index, piece) = (colour.index(), placement.piece());
        placement.cells().for_each(|cell| self.cells[index].insert(cell));
        self.vacant = self.vacant - self.cells[index];
        self.hands[index].remove(piece);
        self.placed[index][piece.index()] = placement;
        self.monomino_last[index] = piece == Piece::MONOMINO && self.hands[index].is_empty();
    }

    /// Gives the turn to the first colour from `first` on that can move, or ends the game.
    pub(crate) fn pass_turn_to(&mut self, first: Colour) {
        let contested = self.seats_left().count() > 1;
        self.turn = self
            .variant()
            .round_from(first)
            .find(|&colour| contested && self.player(colour).is_some() && !self.is_blocked(colour));
    }

    /// The cells of which a colour's next piece must cover one.
    #[inline(always)]
    pub(crate) fn anchors(&self, colour: Colour) -> Bitboard {
        if self.has_started(colour) {
            self.cells_of(colour).diagonals()
        } else {
            self.start_squares(colour).collect()
        }
    }

    /// The free squares on which a colour may start.
    pub(crate) fn start_squares(&self, colour: Colour) -> impl Iterator<Item = Cell> {
        let squares = self.variant().start_squares();
        let allowed = match self.rules.start {
            Start::Fixed => squares.get(colour.index()..=colour.index()),
            Start::Any => (colour.index() < squares.len()).then_some(squares),
        };
        allowed.unwrap_or_default().iter().copied().filter(|&cell| self.vacant.contains(cell))
    }

    pub(crate) fn has_started(&self, colour: Colour) -> bool {
        self.hand(colour) != Hand::FULL
    }

    pub(crate) fn variant(&self) -> Variant {
        self.rules.variant
    }

    pub(crate) fn vacant(&self) -> Bitboard {
        self.vacant
    }

    pub(crate) fn cells_of(&self, colour: Colour) -> &Bitboard {
        &self.cells[colour.index()]
    }

    pub(crate) fn hand(&self, colour: Colour) -> Hand {
        self.hands[colour.index()]
    }
}
