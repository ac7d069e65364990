//! A game whose rules a test can break: each `step` is counted, and the one that reaches the goal wins.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use teban_catalog::Catalog;
use teban_game::*;

use crate::stack::{Stack, config, gateway};

#[derive(Clone, Copy, Default)]
pub struct Faults {
    /// Every case fails.
    pub is_broken: bool,
    /// Only this action does. `hop` is a `step` that is not listed, so no probe tries it.
    pub failing_action: &'static str,
    pub delay: Duration,
}

#[derive(Clone)]
pub struct Race {
    /// It is the rules' version too.
    goal: u8,
    faults: Arc<Mutex<Faults>>,
}

struct Track {
    race: Race,
    /// In this variant both seats move each round, in either order.
    together: bool,
    steps: [u8; 2],
    winner: Option<Seat>,
}

impl Race {
    pub fn to(goal: u8) -> Self {
        Self { goal, faults: Arc::default() }
    }

    pub fn inject(&self, faults: Faults) {
        *self.faults.lock().unwrap() = faults;
    }

    fn faults(&self) -> Faults {
        *self.faults.lock().unwrap()
    }

    pub async fn stack(&self) -> Stack {
        let mut stack = Stack::start().await;
        stack.serve(Catalog::default().with(self.clone())).await;
        stack
    }
}

impl Stack {
    /// Starts the gateways again, on other rules.
    pub async fn serve(&mut self, catalog: Catalog) {
        for gateway in self.gateways.drain(..) {
            gateway.stop().await;
        }
        self.rules = teban_rules::start_with(config(&[]), catalog).await.unwrap();
        for history in &self.histories {
            let (rules, simulation) = (self.rules.url(), self.simulation.url());
            self.gateways.push(gateway(&rules, &history.url(), &simulation).await);
        }
    }
}

impl Game for Race {
    fn info(&self) -> GameInfo {
        let variants = ["turns", "together"].map(|id| Variant::new(id, id, &["a", "b"]));
        GameInfo::new("race", "Race", &self.goal.to_string(), variants.into())
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        setup.with_defaults(&self.info())
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation> {
        if self.faults().is_broken {
            return Err(failed());
        }
        let (race, together) = (self.clone(), setup.variant == "together");
        Ok(Box::new(Track { race, together, steps: [0; 2], winner: None }))
    }

    fn decode(&self, _: &[u8]) -> Option<Box<dyn State>> {
        None
    }
}

fn failed() -> Violation {
    Violation::new("RULES_FAILED", "planted")
}

impl State for Track {
    fn check(&self, attempt: &Attempt) -> Result<String, Violation> {
        std::thread::sleep(self.race.faults().delay);
        let works = |text| text != self.race.faults().failing_action;
        match &attempt.action {
            Action::Text(text) if ["step", "hop"].contains(&&**text) && works(text) => {
                Ok("step".to_owned())
            }
            _ => Err(failed()),
        }
    }

    fn apply(&mut self, seat: Seat, _: &str) -> Result<Detail, Violation> {
        self.steps[seat.index()] += 1;
        self.winner = self.winner.or((self.steps[seat.index()] == self.race.goal).then_some(seat));
        Ok(Detail::new())
    }

    fn withdraw(&mut self, seat: Seat) -> Result<(), Violation> {
        self.winner = self.winner.or(Some(Seat(1 - seat.0)));
        Ok(())
    }

    fn legal(&self, _: &Query) -> Result<Vec<LegalAction>, Violation> {
        Ok(vec![LegalAction::new("step", None)])
    }

    fn standing(&self) -> Standing {
        let [a, b] = self.steps;
        let to_move = match self.winner {
            Some(_) => vec![],
            None if a == b && self.together => vec![Seat(0), Seat(1)],
            None => vec![Seat((a > b).into())],
        };
        let outcome = self.winner.map(|winner| Outcome::new("GOAL", [winner]));
        Standing::new(format!("{a} {b}"), to_move, vec![a.into(), b.into()], outcome)
    }

    fn picture(&self, _: Option<Seat>) -> Picture {
        Picture::new(self.standing().position, "", Detail::new())
    }

    fn encode(&self) -> Vec<u8> {
        Vec::new()
    }
}
