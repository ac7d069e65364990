//! The rule book: one check a rule, in the order in which they are reported.

use std::fmt::Display;

use teban_game::{Seat, Violation};

use crate::bitboard::Bitboard;
use crate::cell::list;
use crate::coord::out_of_bounds;
use crate::{Cell, Colour, Placement, Position};

type Verdict = Result<(), Violation>;

impl Position {
    /// Judges a placement as if it were this colour's turn.
    ///
    /// ```
    /// use teban_blokus::{Colour, Position, Variant};
    ///
    /// let position = Position::parse(Variant::Duo, "e10/j5 1")?;
    /// assert!(position.check(Colour::FIRST, "f9,g9".parse()?).is_ok());
    /// let refusal = position.check(Colour::FIRST, "f10,g10".parse()?).unwrap_err();
    /// assert_eq!((&*refusal.reason, &*refusal.locations[0]), ("EDGE_CONTACT", "f10"));
    /// # Ok::<(), teban_game::Violation>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first that applies of `OUT_OF_BOUNDS`, `PIECE_ALREADY_USED`, `OVERLAP`,
    /// `START_SQUARE_NOT_COVERED`, `EDGE_CONTACT` and `NO_CORNER_CONTACT`.
    pub fn check(&self, colour: Colour, placement: Placement) -> Verdict {
        self.require_possible(colour, placement)?;
        self.require_start_square(colour, placement)?;
        self.require_no_edge_contact(colour, placement)?;
        self.require_corner_contact(colour, placement)
    }

    /// The rules without which a piece could not be put down at all.
    pub(crate) fn require_possible(&self, colour: Colour, placement: Placement) -> Verdict {
        self.require_on_board(placement)?;
        self.require_unused(colour, placement)?;
        self.require_vacant(placement)
    }

    pub(crate) fn require_seat(&self, seat: Seat) -> Verdict {
        let seats = self.variant().seats().len();
        if seat.index() < seats {
            return Ok(());
        }
        let message = format!("there is no seat {seat}; the seats are 0 to {}", seats - 1);
        Err(Violation::malformed("INVALID_SEAT", message))
    }

    /// Gives the colour to move.
    pub(crate) fn require_unfinished(&self, cells: &[impl Display]) -> Result<Colour, Violation> {
        self.turn.ok_or_else(|| {
            let message = format!("{} cannot be played: the game is over", list(cells));
            Violation::new("GAME_OVER", message).at(cells)
        })
    }

    pub(crate) fn require_turn(&self, colour: Colour, cells: &[impl Display]) -> Verdict {
        let turn = self.require_unfinished(cells)?;
        if colour == turn {
            return Ok(());
        }
        let cause = format!("it is {}'s turn, not {}'s", self.name(turn), self.name(colour));
        Err(not_your_turn(cells, &cause))
    }

    fn require_on_board(&self, placement: Placement) -> Verdict {
        let side = self.variant().side();
        let outside: Vec<_> = placement.cells().filter(|cell| cell.x.max(cell.y) >= side).collect();
        if outside.is_empty() { Ok(()) } else { Err(out_of_bounds(&outside, self.variant())) }
    }

    fn require_unused(&self, colour: Colour, placement: Placement) -> Verdict {
        let piece = placement.piece();
        let Some(earlier) = self.placed(colour).find(|earlier| earlier.piece() == piece) else {
            return Ok(());
        };
        let name = self.name(colour);
        let message = format!("{placement} is piece {piece}, which {name} has played at {earlier}");
        Err(Violation::new("PIECE_ALREADY_USED", message).at(placement.cells()))
    }

    fn require_vacant(&self, placement: Placement) -> Verdict {
        let vacant = self.vacant();
        let taken: Vec<_> = placement.cells().filter(|&cell| !vacant.contains(cell)).collect();
        if taken.is_empty() {
            return Ok(());
        }
        let message = format!("the piece overlaps another at {}", list(&taken));
        Err(Violation::new("OVERLAP", message).at(taken))
    }

    fn require_start_square(&self, colour: Colour, placement: Placement) -> Verdict {
        if self.has_started(colour) || !covered(placement, self.anchors(colour)).is_empty() {
            return Ok(());
        }
        let squares: Vec<_> = self.start_squares(colour).map(|cell| cell.to_string()).collect();
        let wanted = if squares.is_empty() {
            "a free start square".to_owned()
        } else {
            squares.join(" or ")
        };
        let name = self.name(colour);
        let message = format!("{name}'s first piece must cover {wanted}, and {placement} does not");
        Err(Violation::new("START_SQUARE_NOT_COVERED", message).at(placement.cells()))
    }

    pub(crate) fn require_no_edge_contact(&self, colour: Colour, placement: Placement) -> Verdict {
        let touching = covered(placement, self.cells_of(colour).edges());
        if touching.is_empty() {
            return Ok(());
        }
        let (name, cells) = (self.name(colour), list(&touching));
        let message = format!("the piece shares an edge with another {name} piece at {cells}");
        Err(Violation::new("EDGE_CONTACT", message).at(touching))
    }

    fn require_corner_contact(&self, colour: Colour, placement: Placement) -> Verdict {
        if !self.has_started(colour) || !covered(placement, self.anchors(colour)).is_empty() {
            return Ok(());
        }
        let message = format!("{placement} touches no {} piece at a corner", self.name(colour));
        Err(Violation::new("NO_CORNER_CONTACT", message).at(placement.cells()))
    }

    pub(crate) fn name(&self, colour: Colour) -> &'static str {
        self.variant().colour_name(colour)
    }
}

pub(crate) fn not_your_turn(cells: &[impl Display], cause: &str) -> Violation {
    Violation::new("NOT_YOUR_TURN", format!("{} cannot be played: {cause}", list(cells))).at(cells)
}

fn covered(placement: Placement, cells: Bitboard) -> Vec<Cell> {
    placement.cells().filter(|&cell| cells.contains(cell)).collect()
}
