use teban_game::{Attempt, Detail, LegalAction, Outcome, Picture};

use super::*;

macro_rules! not_needed_by_a_search {
    () => {
        fn check(&self, _: &Attempt) -> Result<String, Violation> {
            unreachable!("a search plays only listed actions")
        }

        fn withdraw(&mut self, _: Seat) -> Result<(), Violation> {
            unreachable!("a search never withdraws")
        }

        fn picture(&self, _: Option<Seat>) -> Picture {
            unreachable!("a search draws nothing")
        }

        fn encode(&self) -> Vec<u8> {
            unreachable!("the caller makes the copies")
        }
    };
}

/// Seats take turns to add to a total, and whoever brings it to `GOAL` wins. The action `roll`
/// adds a die of four faces.
#[derive(Clone)]
struct Race {
    total: u32,
    mover: u8,
    actions: &'static [&'static str],
    is_rolling: bool,
}

const GOAL: u32 = 20;

impl Race {
    fn at(total: u32, actions: &'static [&'static str]) -> Self {
        Self { total, mover: 0, actions, is_rolling: false }
    }

    fn add(&mut self, amount: u32) -> Result<Detail, Violation> {
        (self.total, self.mover, self.is_rolling) = (self.total + amount, 1 - self.mover, false);
        Ok(Detail::new())
    }

    fn choice(&self, level: u8, seed: u64) -> String {
        let (seat, limits) = (Seat(self.mover), SearchLimits::new(seed, u64::MAX));
        choose_by_search(|_| Ok(Box::new(self.clone())), seat, level, limits).unwrap().unwrap()
    }
}

impl State for Race {
    fn apply(&mut self, _: Seat, action: &str) -> Result<Detail, Violation> {
        self.is_rolling = action == "roll";
        action.parse().map_or(Ok(Detail::new()), |amount| self.add(amount))
    }

    fn apply_chance(&mut self, values: &[u32]) -> Result<Detail, Violation> {
        self.add(values[0] + 1)
    }

    fn legal(&self, _: &Query) -> Result<Vec<LegalAction>, Violation> {
        Ok(self.actions.iter().map(|&text| LegalAction::new(text, None)).collect())
    }

    fn standing(&self) -> Standing {
        if self.is_rolling {
            Standing::awaiting_chance("", vec![4], vec![])
        } else if self.total >= GOAL {
            Standing::new("", vec![], vec![], Some(Outcome::new("GOAL", [Seat(1 - self.mover)])))
        } else {
            Standing::new("", vec![Seat(self.mover)], vec![], None)
        }
    }

    not_needed_by_a_search!();
}

#[test]
fn level_3_beats_level_1_from_either_seat() {
    let wins = (0..100).filter(|&game| {
        let (strong, mut race) = (game as u8 % 2, Race::at(0, &["1", "2", "3"]));
        while race.total < GOAL {
            let level = if race.mover == strong { 3 } else { 1 };
            let action = race.choice(level, game * 100 + u64::from(race.total));
            race.apply(Seat(race.mover), &action).unwrap();
        }
        race.mover != strong
    });
    assert!(wins.count() >= 90);
}

#[test]
fn it_weighs_chance_and_does_not_count_on_one_roll() {
    // From 18, adding 1 loses for certain, and a roll wins three times in four.
    assert!((0..20).all(|seed| Race::at(18, &["1", "roll"]).choice(3, seed) == "roll"));
    // From 17, adding 3 wins for certain.
    assert!((0..20).all(|seed| Race::at(17, &["roll", "3"]).choice(3, seed) == "3"));
}

/// Both seats pick at once. Seat 0 wins unless seat 1 picks the same number, or it may take a draw.
#[derive(Default)]
struct Hide([String; 2]);

impl State for Hide {
    fn apply(&mut self, seat: Seat, action: &str) -> Result<Detail, Violation> {
        self.0[seat.index()] = action.to_owned();
        Ok(Detail::new())
    }

    fn legal(&self, _: &Query) -> Result<Vec<LegalAction>, Violation> {
        Ok(["1", "2", "3", "4", "5", "draw"].map(|text| LegalAction::new(text, None)).into())
    }

    fn standing(&self) -> Standing {
        let to_move: Vec<_> =
            (0..2).map(Seat).filter(|seat| self.0[seat.index()].is_empty()).collect();
        let winner = (self.0[0] != "draw").then(|| Seat((self.0[0] == self.0[1]).into()));
        let outcome = to_move.is_empty().then(|| Outcome::new("SHOWN", winner));
        Standing::new("", to_move, vec![], outcome)
    }

    not_needed_by_a_search!();
}

#[test]
fn it_does_not_expect_a_simultaneous_move_to_be_answered() {
    for seed in 0..10 {
        let limits = SearchLimits::new(seed, u64::MAX);
        let chosen = choose_by_search(|_| Ok(Box::new(Hide::default())), Seat(0), 4, limits);
        assert_ne!(chosen.unwrap().unwrap(), "draw");
    }
}

#[test]
fn a_seed_always_gives_one_choice() {
    let choices = || (0..50).map(|seed| Race::at(0, &["1", "2", "3"]).choice(1, seed));
    assert!(choices().eq(choices()));
    assert!(choices().any(|choice| choice == "1") && choices().any(|choice| choice == "3"));
}

#[test]
fn a_game_that_never_ends_still_gets_a_choice() {
    assert_eq!(Race::at(0, &["0"]).choice(2, 0), "0");
}

#[test]
fn a_search_that_is_stopped_at_once_chooses_nothing() {
    let limits = SearchLimits::new(0, u64::MAX).until(&|| true);
    let start = |_: &mut Rng| -> Result<Box<dyn State>, _> { unreachable!("it was stopped") };
    assert_eq!(choose_by_search(start, Seat(0), 5, limits), Ok(None));
}
