use teban_game::Violation;

use crate::{Colour, Piece, Placement, Position, Rules};

/// The parts of a position, not yet known to fit together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrangement {
    pub(crate) pieces: Vec<(Colour, Placement)>,
    /// The first colour that may move; `None` claims that the game is over.
    pub(crate) turn: Option<Colour>,
    pub(crate) monomino_last: [bool; 4],
    pub(crate) withdrawn: [bool; 4],
}

impl Arrangement {
    pub(crate) fn of(position: &Position) -> Self {
        let colours = position.variant().colours();
        let pieces = colours
            .flat_map(|colour| position.placed(colour).map(move |placement| (colour, placement)));
        let Position { turn, monomino_last, withdrawn, .. } = *position;
        Self { pieces: pieces.collect(), turn, monomino_last, withdrawn }
    }

    /// The position that a user or a record sets up. Its pieces need not be joined to a start
    /// square, as in a puzzle, but those of one colour may not share an edge.
    pub(crate) fn set_up(&self, rules: Rules) -> Result<Position, Violation> {
        self.assemble(rules, |position, colour, placement| {
            position.require_possible(colour, placement)?;
            position.require_no_edge_contact(colour, placement)
        })
    }

    /// A position that stored moves led to. It is accepted even if the rules now forbid those
    /// moves.
    pub(crate) fn restore(&self, rules: Rules) -> Result<Position, Violation> {
        self.assemble(rules, Position::require_possible)
    }

    fn assemble(
        &self,
        rules: Rules,
        check: impl Fn(&Position, Colour, Placement) -> Result<(), Violation>,
    ) -> Result<Position, Violation> {
        let mut position = Position::new(rules);
        for &(colour, placement) in &self.pieces {
            check(&position, colour, placement).map_err(|fault| {
                let message =
                    format!("{} at {placement}: {}", position.name(colour), fault.message);
                invalid(message).at(fault.locations)
            })?;
            position.place(colour, placement);
        }
        position.monomino_last = self.monomino_last;
        position.withdrawn = self.withdrawn;
        require_earned_bonuses(&position)?;
        if position.seats_left().next().is_none() {
            return Err(invalid("every seat has withdrawn"));
        }
        position.pass_turn_to(self.turn.unwrap_or(Colour::FIRST));
        if let (None, Some(colour)) = (self.turn, position.turn) {
            let name = position.name(colour);
            return Err(invalid(format!("no colour is to move, yet {name} has a move")));
        }
        Ok(position)
    }
}

fn require_earned_bonuses(position: &Position) -> Result<(), Violation> {
    for colour in position.variant().colours() {
        if position.monomino_last[colour.index()] && !position.hand(colour).is_empty() {
            let (name, total) = (position.name(colour), Piece::all().count());
            return Err(invalid(format!(
                "{name} has the bonus for ending on the monomino, but not all {total} pieces placed"
            )));
        }
    }
    Ok(())
}

pub(crate) fn invalid(message: impl Into<String>) -> Violation {
    Violation::malformed("INVALID_POSITION", message)
}
