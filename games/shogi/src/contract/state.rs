use teban_game::{
    Attempt, Detail, LegalAction, Outcome, Picture, Query, Seat, Setup, Standing, State, Violation,
};

use super::action::{self, DECLARE};
use super::{bytes, color_of, picture, scores, seat_of};
use crate::match_setup::start_of;
use crate::{Ending, Game, Kind, Move, Position, Square};

/// Implements [`State`], in which seats act rather than colours.
pub struct ShogiState(pub Game);

impl ShogiState {
    pub fn start(setup: &Setup) -> Result<Self, Violation> {
        let (start, rules) = start_of(setup)?;
        Ok(Self(Game::with_rules(start, rules)))
    }

    fn previous(&self) -> Option<Square> {
        self.0.last_move().map(|last| last.to)
    }

    /// The position in which a seat would act.
    fn position_for(&self, seat: Seat, ignore_turn: bool) -> Result<Position, Violation> {
        let (color, position) = (color_of(seat)?, self.0.position());
        self.0.require_unfinished()?;
        if color != position.side_to_move() && !ignore_turn {
            return Err(Violation::new(
                "NOT_YOUR_TURN",
                format!("it is {}'s turn, not {color}'s", !color),
            ));
        }
        Ok(position.with_turn(color))
    }
}

/// A preview by the side that has just given check could otherwise take the king.
fn takes_king(position: &Position, chosen: Move) -> bool {
    position.piece_at(chosen.to).is_some_and(|piece| piece.kind == Kind::King)
}

impl State for ShogiState {
    fn check(&self, attempt: &Attempt) -> Result<String, Violation> {
        // In a start position that is already mate, say what is wrong with the move rather than
        // that the game is over.
        if self.0.last_move().is_none()
            && self.0.outcome().is_some_and(|outcome| outcome.ending == Ending::Checkmate)
            && let Some(chosen) = action::read(&attempt.action, self.0.position(), None)?
        {
            self.0.position().validate(chosen)?;
        }
        let position = self.position_for(attempt.seat, attempt.ignore_turn)?;
        let Some(chosen) = action::read(&attempt.action, &position, self.previous())? else {
            return Ok(DECLARE.to_owned());
        };
        position.validate(chosen)?;
        if takes_king(&position, chosen) {
            return Err(Violation::new("ILLEGAL_ATTACK", "a king cannot be taken").at([chosen.to]));
        }
        Ok(chosen.to_string())
    }

    fn apply(&mut self, _seat: Seat, text: &str) -> Result<Detail, Violation> {
        if text == DECLARE {
            self.0.outcome = Some(self.0.declaration());
            let points = self.0.position().declaration_points();
            return Ok(points
                .map(|points| ("points".to_owned(), points.into()))
                .into_iter()
                .collect());
        }
        let chosen = stored_move(self.0.position(), text)?;
        let mut effects = action::notations(self.0.position(), self.previous(), chosen);
        action::add_consequences(&mut effects, self.0.perform_unchecked(chosen), self.0.position());
        Ok(effects)
    }

    fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
        let color = color_of(seat)?;
        self.0.outcome = None;
        self.0.withdraw(color)?;
        Ok(())
    }

    fn legal(&self, query: &Query) -> Result<Vec<LegalAction>, Violation> {
        let from = action::filter(&query.filter)?;
        let mover = seat_of(self.0.position().side_to_move());
        let seat = query.seat.unwrap_or(mover);
        color_of(seat)?;
        let Ok(position) = self.position_for(seat, query.ignore_turn) else {
            return Ok(Vec::new());
        };
        let moves =
            from.map_or_else(|| position.legal_moves(), |from| position.legal_moves_from(from));
        let listed =
            moves.into_iter().filter(|&legal| !takes_king(&position, legal)).map(|legal| {
                LegalAction::new(
                    legal.to_string(),
                    query.include_detail.then(|| action::detail(&position, self.previous(), legal)),
                )
            });
        let mut actions: Vec<_> = listed.collect();
        actions.sort_unstable_by(|one, other| one.text.cmp(&other.text));
        if from.is_none()
            && seat == mover
            && self.0.declaration().ending != Ending::DeclarationFailed
        {
            let detail = query
                .include_detail
                .then(|| Detail::from_iter([("declare".to_owned(), true.into())]));
            actions.push(LegalAction::new(DECLARE.to_owned(), detail));
        }
        Ok(actions)
    }

    fn standing(&self) -> Standing {
        let outcome = self.0.outcome();
        let mover = Some(seat_of(self.0.position().side_to_move())).filter(|_| outcome.is_none());
        Standing::new(
            self.0.position().sfen(),
            mover.into_iter().collect(),
            scores(&self.0).to_vec(),
            outcome.map(|end| Outcome::new(end.ending.reason(), end.winner.map(seat_of))),
        )
    }

    fn picture(&self, _viewer: Option<Seat>) -> Picture {
        let text = self.0.position().to_string();
        Picture::new(text, picture::diagram(self.0.position()), picture::detail(&self.0))
    }

    fn encode(&self) -> Vec<u8> {
        bytes::encode(&self.0)
    }
}

/// Reads a stored move. It is not judged again, so it only needs a piece to move.
pub fn stored_move(position: &Position, text: &str) -> Result<Move, Violation> {
    let chosen = text.parse::<Move>();
    let chosen =
        chosen.map_err(|error| Violation::malformed("MALFORMED_ACTION", error.to_string()))?;
    position.require_own_piece(chosen.from)?;
    Ok(chosen)
}
