//! A game as far as it has been played, with what the rules said of each step.

use teban_proto::game::v1::step::Kind;
use teban_proto::game::v1::{Action, Chance, Step, Withdrawal};
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Point, Ruling, Standing, State};

use super::service::{Checked, Service};

#[derive(Default)]
pub struct History {
    /// The setup and all the steps.
    pub line: Point,
    pub rulings: Vec<Ruling>,
    /// At the start, and after each step.
    points: Vec<(Standing, Option<State>)>,
}

impl History {
    pub fn new(line: Point, standing: Standing, state: Option<State>) -> Self {
        Self { line, rulings: Vec::new(), points: vec![(standing, state)] }
    }

    pub fn push(&mut self, step: Step, (ruling, state): (Ruling, Option<State>)) {
        self.line.steps.push(step);
        self.points.push((ruling.standing.clone().unwrap_or_default(), state));
        self.rulings.push(ruling);
    }

    /// Takes a step if a gateway would pass it on, and the rules accept it.
    pub async fn try_step(&mut self, service: &Service, step: Step) -> Checked<bool> {
        let Standing { seats_to_move, chance: bounds, .. } = self.standing();
        let is_due = match &step.kind {
            Some(Kind::Chance(Chance { values })) => {
                values.len() == bounds.len()
                    && values.iter().zip(bounds).all(|(value, bound)| value < bound)
            }
            Some(Kind::Action(_)) => seats_to_move.contains(&step.seat),
            _ => !seats_to_move.is_empty(),
        };
        if !is_due {
            return Ok(false);
        }
        let mut verdict = service.judge(&self.point(), vec![vec![step.clone()]]).await?.remove(0);
        let Some(ruling) = verdict.rulings.pop() else { return Ok(false) };
        self.push(step, (ruling, verdict.state));
        Ok(true)
    }

    /// The game after so many of its steps.
    pub fn up_to(&self, steps: usize) -> Self {
        let (rulings, points) = (self.rulings[..steps].to_vec(), self.points[..=steps].to_vec());
        Self { line: self.line_to(steps), rulings, points }
    }

    pub fn steps(&self) -> &[Step] {
        &self.line.steps
    }

    pub fn withdrawn(&self) -> Vec<i32> {
        let left =
            self.steps().iter().filter(|step| matches!(step.kind, Some(Kind::Withdrawal(_))));
        left.map(|step| step.seat).collect()
    }

    pub fn ruling(&self, index: usize) -> &Ruling {
        &self.rulings[index]
    }

    pub fn standing(&self) -> &Standing {
        self.standing_at(self.rulings.len())
    }

    pub fn standing_at(&self, steps: usize) -> &Standing {
        &self.points[steps].0
    }

    /// The point that a gateway would send now.
    pub fn point(&self) -> Point {
        self.point_at(self.rulings.len())
    }

    pub fn point_at(&self, steps: usize) -> Point {
        self.points[steps].1.clone().map_or_else(|| self.line_to(steps), |state| self.at(state))
    }

    /// The point that a state stands for.
    pub fn at(&self, state: State) -> Point {
        Point { base: Some(Base::State(state)), ..self.line_to(0) }
    }

    pub fn line_to(&self, steps: usize) -> Point {
        let Point { game, base, rules_version, .. } = &self.line;
        let (game, base, rules_version) = (game.clone(), base.clone(), rules_version.clone());
        Point { game, base, steps: self.line.steps[..steps].to_vec(), rules_version }
    }
}

pub fn act(seat: i32, text: &str) -> Step {
    Step { seat, kind: Some(Kind::Action(Action { text: text.to_owned(), detail: None })) }
}

pub fn chance(values: Vec<u32>) -> Step {
    Step { seat: 0, kind: Some(Kind::Chance(Chance { values })) }
}

pub fn withdrawal(seat: i32) -> Step {
    Step { seat, kind: Some(Kind::Withdrawal(Withdrawal {})) }
}

pub fn describe(step: &Step) -> String {
    match &step.kind {
        Some(Kind::Action(action)) => action.text.clone(),
        Some(Kind::Chance(Chance { values })) => format!("(chance {values:?})"),
        _ => format!("(seat {} withdraws)", step.seat),
    }
}
