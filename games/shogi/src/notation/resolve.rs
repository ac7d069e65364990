//! Finds the move on the board that fits a description.

use teban_game::Violation;

use super::description::{Description, Direction, Flank, Origin, distinguish};
use crate::{Color, Kind, Move, Position, Source, Square};

impl Description {
    /// The one move that fits, legal or not.
    pub(crate) fn resolve(
        self,
        position: &Position,
        previous: Option<Square>,
    ) -> Result<Move, Violation> {
        let side = position.side_to_move();
        require_turn(position, self.side)?;
        let Some(to) = self.to.or(previous) else {
            let message = "同 means the last move's square, but no move has been made";
            return Err(Violation::malformed("MALFORMED_ACTION", message));
        };
        match self.origin {
            Origin::Hand => Ok(Move { from: Source::Hand(self.kind), to, promote: self.promote }),
            Origin::Square(from) => match position.piece_at(from) {
                Some(piece) if piece.color == side && piece.kind != self.kind => {
                    let message = format!("{from} holds a {}, not a {}", piece.kind, self.kind);
                    Err(Violation::new("BOARD_PIECE_DOES_NOT_EXIST", message).at([from]))
                }
                _ => Ok(Move::board(from, to, self.promote)),
            },
            Origin::Board | Origin::Unstated => self.search(position, previous, to),
        }
    }

    fn search(
        self,
        position: &Position,
        previous: Option<Square>,
        to: Square,
    ) -> Result<Move, Violation> {
        let mut fitting = position
            .reaching(self.kind, to)
            .filter(|&from| self.fits(position, from, to))
            .map(|from| Move::board(from, to, self.promote));
        match (fitting.next(), fitting.next()) {
            (None, _) => self.unreached(position, to),
            (Some(only), None) => Ok(only),
            (Some(first), Some(second)) => {
                let all = [first, second].into_iter().chain(fitting);
                let legal: Vec<Move> = all.filter(|&mv| position.validate(mv).is_ok()).collect();
                match legal[..] {
                    [] => Ok(first),
                    [only] => Ok(only),
                    _ => self.choose(position, previous, &legal),
                }
            }
        }
    }

    fn fits(self, position: &Position, from: Square, to: Square) -> bool {
        let side = position.side_to_move();
        let direction = Direction::of(side, from, to);
        let flank_fits = |flank| match (flank, self.kind) {
            (Flank::Straight, _) => from.file() == to.file() && direction == Direction::Forward,
            (_, Kind::Horse | Kind::Dragon) => position
                .reaching(self.kind, to)
                .all(|other| other == from || Flank::of(side, from, other) == flank),
            _ => Flank::of(side, from, to) == flank,
        };
        self.direction.is_none_or(|stated| stated == direction) && self.flank.is_none_or(flank_fits)
    }

    /// Some writers put 左 for 左上 when the other piece on the left would be written 引.
    fn choose(
        self,
        position: &Position,
        previous: Option<Square>,
        candidates: &[Move],
    ) -> Result<Move, Violation> {
        let origin = |mv: &Move| match mv.from {
            Source::Board(from) => Some(from),
            Source::Hand(_) => None,
        };
        let mut flanked = candidates.iter().filter(|mv| {
            origin(mv).is_some_and(|from| distinguish(position, self.kind, from, mv.to).0.is_some())
        });
        if let (Some(_), Some(&only), None) = (self.flank, flanked.next(), flanked.next()) {
            return Ok(only);
        }
        let named = |&mv: &Move| format!("{} ({mv})", super::japanese(position, previous, mv));
        let names: Vec<String> = candidates.iter().map(named).collect();
        let message = format!("the move could be {}", names.join(" or "));
        Err(Violation::new("AMBIGUOUS_MOVE", message).at(candidates.iter().filter_map(origin)))
    }

    /// No piece on the board makes the move, so it is a drop or a mistake.
    fn unreached(self, position: &Position, to: Square) -> Result<Move, Violation> {
        let (side, kind) = (position.side_to_move(), self.kind);
        let plain = self.flank.is_none() && self.direction.is_none();
        let held = self.origin == Origin::Unstated && plain && position.hand(side).count(kind) > 0;
        let own = |&square: &Square| {
            position.piece_at(square).is_some_and(|piece| piece.color == side && piece.kind == kind)
        };
        let drop = Move { from: Source::Hand(kind), to, promote: self.promote };
        if held && !self.promote {
            return Ok(drop);
        }
        match Square::all().filter(own).collect::<Vec<_>>()[..] {
            [] if held => Ok(drop),
            [] => {
                let message = format!("{side} has no {kind} on the board");
                Err(Violation::new("BOARD_PIECE_DOES_NOT_EXIST", message))
            }
            [only] if plain => Ok(Move::board(only, to, self.promote)),
            _ if position.piece_at(to).is_some_and(|piece| piece.color == side) => {
                let message = format!("{side} already has a piece on {to}");
                Err(Violation::new("FRIENDLY_PIECE_ALREADY_EXISTS", message).at([to]))
            }
            _ => {
                let how = if plain { "" } else { " in that way" };
                let message = format!("no {kind} of {side}'s can move to {to}{how}");
                Err(Violation::new("ILLEGAL_ATTACK", message).at([to]))
            }
        }
    }
}

/// Refuses a move that is marked as the other side's.
pub(super) fn require_turn(position: &Position, marked: Option<Color>) -> Result<(), Violation> {
    let side = position.side_to_move();
    if marked != Some(!side) {
        return Ok(());
    }
    let message = format!("the move is marked as {}'s, but it is {side}'s turn", !side);
    Err(Violation::new("INVALID_PIECE_COLOR", message))
}
