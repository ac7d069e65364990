//! Seats move in turn, or all at once, and score a point a move. The action `mate` wins.

use teban_proto::game::v1::{Outcome, Step, step};
use teban_proto::rules::v1::{Ruling, Standing};

#[derive(Clone, Copy)]
pub struct Toy {
    pub seats: usize,
    /// Each round, every seat moves once, in any order.
    pub is_simultaneous: bool,
}

impl Toy {
    pub fn standing(self, line: &[Step]) -> Standing {
        let mut left: Vec<i32> = (0..self.seats as i32).collect();
        let (mut scores, mut outcome) = (vec![0.0; self.seats], None);
        for Step { seat, kind } in line {
            if let Some(step::Kind::Action(action)) = kind {
                scores[*seat as usize] += 1.0;
                left.rotate_left(1);
                if action.text == "mate" {
                    outcome = Some(Outcome { reason: "MATE".into(), winners: vec![*seat] });
                }
            } else {
                left.retain(|other| other != seat);
                if left.len() < 2 {
                    outcome = Some(Outcome { reason: "WITHDRAWAL".into(), winners: left.clone() });
                }
            }
        }
        let mut seats_to_move = if outcome.is_none() { left.clone() } else { vec![] };
        if self.is_simultaneous {
            let round = left.iter().map(|&seat| scores[seat as usize]).fold(f64::MAX, f64::min);
            seats_to_move.retain(|&seat| scores[seat as usize] == round);
            seats_to_move.sort();
        } else {
            seats_to_move.truncate(1);
        }
        Standing { position: format!("{scores:?} {left:?}"), seats_to_move, scores, outcome }
    }

    /// The rulings of steps that follow a line, up to the end of the game.
    pub fn rulings(self, line: &[Step], steps: impl IntoIterator<Item = Step>) -> Vec<Ruling> {
        let mut line = line.to_vec();
        let rule = |step: Step| {
            self.standing(&line).outcome.is_none().then(|| {
                let text = match &step.kind {
                    Some(step::Kind::Action(action)) => action.text.clone(),
                    _ => String::new(),
                };
                line.push(step);
                Ruling { text, effects: None, standing: Some(self.standing(&line)) }
            })
        };
        steps.into_iter().map_while(rule).collect()
    }
}
