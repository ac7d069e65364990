//! Seats move in turn, or all at once, and score a point a move. The action `mate` wins.
//! With chance, two dice are rolled at the start, after the action `roll`, and after a withdrawal.

use teban_proto::game::v1::{Note, Outcome, Step, Traits, step};
use teban_proto::rules::v1::{Ruling, Standing};

#[derive(Clone, Copy, Default)]
pub struct Toy {
    pub seats: usize,
    /// Each round, every seat moves once, in any order.
    pub is_simultaneous: bool,
    pub traits: Traits,
}

impl Toy {
    pub fn standing(self, line: &[Step]) -> Standing {
        let mut left: Vec<i32> = (0..self.seats as i32).collect();
        let (mut scores, mut outcome) = (vec![0.0; self.seats], None);
        let (mut dice, mut must_roll) = (Vec::new(), true);
        for Step { seat, kind } in line {
            if let Some(step::Kind::Chance(chance)) = kind {
                (dice, must_roll) = (chance.values.clone(), false);
            } else if let Some(step::Kind::Action(action)) = kind {
                must_roll = action.text == "roll";
                scores[*seat as usize] += 1.0;
                left.rotate_left(1);
                if action.text == "mate" {
                    outcome = Some(Outcome { reason: "MATE".into(), winners: vec![*seat] });
                }
            } else {
                must_roll = true;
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
        let mut chance = Vec::new();
        if self.traits.chance && must_roll && outcome.is_none() {
            (chance, seats_to_move) = (vec![6, 6], Vec::new());
        }
        Standing {
            position: format!("{scores:?} {left:?} {dice:?}"),
            seats_to_move,
            scores,
            outcome,
            chance,
        }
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
                // With secrets, `hide` is no public action, and `peek` tells its seat something.
                let is_public = self.traits.secrets && text != "hide";
                let public_text = if is_public { text.clone() } else { String::new() };
                let note = Note { seats: vec![step.seat], detail: None };
                let notes = Vec::from_iter((text == "peek").then_some(note));
                line.push(step);
                Ruling {
                    text,
                    public_text,
                    notes,
                    effects: None,
                    standing: Some(self.standing(&line)),
                }
            })
        };
        steps.into_iter().map_while(rule).collect()
    }
}
