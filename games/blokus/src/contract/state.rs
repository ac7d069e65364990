use serde_json::json;
use teban_game::{Attempt, Detail, LegalAction, Picture, Query, Seat, Standing, State, Violation};

use super::{bytes, picture};
use crate::action::{ParsedAction, read_colour, read_piece};
use crate::judge::not_your_turn;
use crate::{Colour, Piece, Position, Variant, coord};

/// Implements [`State`], in which seats act rather than colours.
pub(crate) struct BlokusState(pub(crate) Position);

impl State for BlokusState {
    fn check(&self, attempt: &Attempt) -> Result<String, Violation> {
        let position = &self.0;
        position.require_seat(attempt.seat)?;
        let ParsedAction { colour, coords } =
            ParsedAction::read(&attempt.action, position.variant())?;
        position.require_unfinished(&coords)?;
        let colour = position
            .acting_colour(attempt.seat, colour, attempt.ignore_turn)
            .map_err(|cause| not_your_turn(&coords, &cause))?;
        let placement = coord::placement(&coords, position.variant())?;
        position.check(colour, placement)?;
        Ok(placement.to_string())
    }

    fn apply(&mut self, seat: Seat, action: &str) -> Result<Detail, Violation> {
        let before = self.0;
        let (colour, placement) = self.0.apply_move(seat, action)?;
        let mut effects = picture::fields([
            ("colour", json!(colour.number())),
            ("piece", json!(placement.piece().name())),
        ]);
        let colours = before.variant().colours();
        let blocked =
            colours.filter(|&other| self.0.is_blocked(other) && !before.is_blocked(other));
        let blocked: Vec<_> = blocked.map(Colour::number).collect();
        if !blocked.is_empty() {
            effects.insert("blocked".to_owned(), json!(blocked));
        }
        Ok(effects)
    }

    fn check_withdrawal(&self, seat: Seat) -> Result<(), Violation> {
        self.0.check_withdrawal(seat)
    }

    fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
        self.0.apply_withdrawal(seat)
    }

    fn set_position(&mut self, position: &str) -> Result<(), Violation> {
        self.0 = Position::parse(self.0.rules, position)?;
        Ok(())
    }

    fn legal(&self, query: &Query) -> Result<Vec<LegalAction>, Violation> {
        let position = &self.0;
        let filter = Filter::read(&query.filter, position.variant())?;
        query.seat.map_or(Ok(()), |seat| position.require_seat(seat))?;
        let seat = query.seat.or_else(|| position.player(filter.colour.or(position.turn)?));
        let colour = seat
            .and_then(|seat| position.acting_colour(seat, filter.colour, query.ignore_turn).ok());
        let Some(colour) = colour else { return Ok(Vec::new()) };
        let placements = position.placements(colour).into_iter();
        let wanted = placements.filter(|mv| filter.piece.is_none_or(|piece| piece == mv.piece()));
        let actions = wanted.map(|placement| {
            LegalAction::new(
                placement.to_string(),
                query.include_detail.then(|| picture::action(position, colour, placement)),
            )
        });
        Ok(actions.collect())
    }

    fn standing(&self) -> Standing {
        let position = &self.0;
        Standing::new(
            position.to_string(),
            position.turn.and_then(|turn| position.player(turn)).into_iter().collect(),
            position.variant().seats().map(|seat| position.score(seat).into()).collect(),
            position.outcome(),
        )
    }

    fn picture(&self, _viewer: Option<Seat>) -> Picture {
        let position = &self.0;
        let detail = picture::detail(position);
        Picture::new(position.to_string(), position.diagram(), detail)
    }

    fn encode(&self) -> Vec<u8> {
        bytes::encode(&self.0)
    }
}

impl Position {
    /// The colour with which a seat may act, or why it may not.
    fn acting_colour(
        &self,
        seat: Seat,
        named: Option<Colour>,
        ignore_turn: bool,
    ) -> Result<Colour, String> {
        let turn = self.turn.ok_or("the game is over")?;
        let colour = named.unwrap_or_else(|| self.next_colour_of(seat));
        if self.withdrawn[seat.index()] {
            Err(format!("seat {seat} has withdrawn"))
        } else if ignore_turn {
            Ok(colour)
        } else if colour != turn && (named.is_some() || self.variant().owner(turn).is_some()) {
            Err(format!("it is {}'s turn, not {}'s", self.name(turn), self.name(colour)))
        } else if self.player(turn) != Some(seat) {
            Err(format!("it is {}'s turn, and seat {seat} is not to play it", self.name(turn)))
        } else {
            Ok(colour)
        }
    }
}

/// What a list of legal actions is narrowed to.
#[derive(Default)]
struct Filter {
    colour: Option<Colour>,
    piece: Option<Piece>,
}

impl Filter {
    fn read(fields: &Detail, variant: Variant) -> Result<Self, Violation> {
        let invalid = |message| Violation::malformed("INVALID_FILTER", message);
        let renamed = |fault: Violation| invalid(fault.message);
        let mut filter = Self::default();
        for (key, value) in fields {
            match key.as_str() {
                "piece" | "colour" | "color" if value.is_null() => {}
                "piece" => filter.piece = Some(read_piece(value).map_err(renamed)?),
                "colour" | "color" => {
                    filter.colour = Some(read_colour(value, variant).map_err(renamed)?);
                }
                _ => {
                    let key = Violation::quote(key);
                    return Err(invalid(format!(
                        "blokus has no filter {key}; it has piece, colour"
                    )));
                }
            }
        }
        Ok(filter)
    }
}
