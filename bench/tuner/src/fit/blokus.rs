//! A Blokus position's target is each colour's points still to come: the model's own estimates of
//! the later positions, each counting `lambda` times as much as the one before, and then the end.

use teban_blokus::tuning::{POINTS_PER_OUTPUT, expected_points, shape, sides};
use teban_blokus::{Placement, Position, Rules, Scoring, Variant};
use teban_search::{Cpu, MAX_SEATS, Model, Node};

use super::Example;
use crate::Result;
use crate::record::Record;

pub struct BlokusExample {
    position: Position,
    best: Placement,
    /// By output. `None` before an exploring move, whose sequel says nothing about the position.
    target: Option<[f32; MAX_SEATS]>,
}

impl Example for BlokusExample {
    type Position = Position;

    fn of_game(record: &Record, model: &Model, lambda: f32) -> Result<Vec<Self>> {
        let variants = [Variant::Duo, Variant::ClassicTwo, Variant::Classic].into_iter();
        let mut served = variants.filter(|&variant| shape(variant) == model.shape);
        let variant = served.find(|variant| variant.id() == record.variant);
        let mut rules = Rules::from(variant.ok_or("it is a game for another model")?);
        rules.scoring = if record.basic_scoring { Scoring::Basic } else { Scoring::Advanced };
        let (mut position, mut examples) = (Position::new(rules), Vec::new());
        for ply in &record.plies {
            let best = ply.0.parse()?;
            position.clone().play(best)?;
            examples.push(Self { position, best, target: None });
            position.play(ply.played().parse()?)?;
        }
        let mut later = expected_points(&position, model, Cpu::best());
        for (example, ply) in examples.iter_mut().zip(&record.plies).rev() {
            let (position, mut target) = (&example.position, [0.0; MAX_SEATS]);
            for (target, colour) in target.iter_mut().zip(sides(position)) {
                let end = later[usize::from(colour.number() - 1)];
                *target = (end - position.points(colour) as f32) / POINTS_PER_OUTPUT;
            }
            example.target = ply.2.is_none().then_some(target);
            let own = expected_points(position, model, Cpu::best());
            let weight = if ply.2.is_none() { lambda } else { 0.0 };
            later = std::array::from_fn(|at| own[at] + weight * (later[at] - own[at]));
        }
        Ok(examples)
    }

    fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    fn loss(&self, outputs: [f32; MAX_SEATS]) -> Option<(f32, [f32; MAX_SEATS])> {
        let (target, count) = (self.target?, self.position.rules().variant.colours().len());
        let mut errors: [_; MAX_SEATS] = std::array::from_fn(|side| outputs[side] - target[side]);
        let mean = errors.iter().sum::<f32>() / count as f32;
        errors[..count].iter_mut().for_each(|error| *error -= mean);
        Some((errors.iter().map(|error| error * error).sum(), errors))
    }

    fn choice(&self) -> Option<(Placement, Vec<Placement>)> {
        let mut others = Vec::new();
        self.position.push_moves(&mut others);
        others.retain(|&other| other != self.best);
        Some((self.best, others))
    }
}
