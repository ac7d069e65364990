//! A shogi position's target is a chance of winning: the values of its own search and of the later
//! ones, each counting `lambda` times as much as the one before.

use teban_search::{MAX_SEATS, Model, SCORE_SCALE};
use teban_shogi::tuning::material_lead;
use teban_shogi::{Game, Move, Position};

use super::Example;
use crate::Result;
use crate::record::Record;

pub struct ShogiExample {
    position: Position,
    best: Move,
    /// `None` in check, where nothing is evaluated, and before a capture, which quiescence handles.
    target: Option<f32>,
}

impl Example for ShogiExample {
    type Position = Position;

    fn of_game(record: &Record, _: &Model, lambda: f32) -> Result<Vec<Self>> {
        let plies = &record.plies[..record.plies.iter().take_while(|ply| ply.0 != "win").count()];
        let (mut game, mut examples) = (Game::new(Position::even()), Vec::new());
        for ply in plies {
            let (position, best) = (game.position().clone(), ply.0.parse()?);
            game.validate(best)?;
            game.perform(ply.played().parse()?)?;
            examples.push(Self { position, best, target: None });
        }
        let mut later = None;
        for (example, ply) in examples.iter_mut().zip(plies).rev() {
            // What follows an exploring move says nothing about the position before it.
            let followed =
                later.filter(|_| ply.2.is_none()).map_or(ply.1, |later: f32| 1.0 - later);
            let target = *later.insert(ply.1 + lambda * (followed - ply.1));
            example.target =
                (example.is_quiet() && !example.position.is_in_check()).then_some(target);
        }
        Ok(examples)
    }

    fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    fn loss(&self, [own, other, ..]: [f32; MAX_SEATS]) -> Option<(f32, [f32; MAX_SEATS])> {
        let target = self.target?;
        let logit = material_lead(&self.position) as f32 / SCORE_SCALE + own - other;
        // These are the derivatives of the cross-entropy. The squared error is easier to read.
        let error = 1.0 / (1.0 + (-logit).exp()) - target;
        Some((error * error, [error, -error, 0.0, 0.0]))
    }

    fn choice(&self) -> Option<(Move, Vec<Move>)> {
        let mut others = self.is_quiet().then(|| self.position.legal_moves())?;
        others.retain(|&other| other != self.best && self.position.piece_at(other.to).is_none());
        Some((self.best, others))
    }
}

impl ShogiExample {
    fn is_quiet(&self) -> bool {
        self.position.piece_at(self.best.to).is_none()
    }
}
