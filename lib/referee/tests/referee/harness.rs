//! Does for one match what a gateway does.

use std::ops::Range;
use std::time::Duration;

use teban_proto::game::v1::{Action, Setup, Step, Traits, Withdrawal, step};
use teban_proto::log::v1::{self as log, Event, TimeControl};
use teban_proto::rules::v1::{StartResponse, Verdict};
use teban_referee::*;

use crate::toy::Toy;

pub const HOST: &str = "host";
pub const DICE: Traits =
    Traits { chance: true, secrets: false, reveal_at_end: false, default_actions: false };
pub const CARDS: Traits = Traits { secrets: true, ..DICE };

pub struct Harness {
    pub state: Match,
    pub events: Vec<Event>,
    pub line: Line<Step>,
    pub time: Time,
    pub outages: Vec<Range<Time>>,
    /// When the next request arrived, if that was before `time`.
    pub arrival: Option<Time>,
    pub expected: Option<Version>,
    pub toy: Toy,
    pub refuses_withdrawals: bool,
}

pub fn caller(player: &str) -> Caller {
    let is_host = player == HOST;
    Caller { is_host, sees_all: is_host, ..Caller::player(PlayerId::new(player.into()).unwrap()) }
}

pub fn seconds(seconds: f64) -> Option<prost_types::Duration> {
    Duration::from_secs_f64(seconds).try_into().ok()
}

/// With no lag allowance.
pub fn control(main: f64, increment: f64, byoyomi: f64, periods: i32) -> TimeControl {
    let [main, increment, byoyomi, lag_allowance] = [main, increment, byoyomi, 0.0].map(seconds);
    TimeControl { main, increment, byoyomi, periods, lag_allowance, days_per_move: 0 }
}

pub fn terms(players: &[&str], time_control: Option<TimeControl>) -> Terms {
    let seats = players.iter().map(|&id| log::Seat { player_id: id.into(), ..Default::default() });
    Terms { seats: seats.collect(), time_control, allow_draws: true, ..Terms::default() }
}

pub fn act(text: &str) -> Command {
    Command::act(None, Action { text: text.into(), detail: None })
}

pub fn creation(maker: &str, toy: Toy, terms: Terms, seed: Seed) -> Creation {
    let (creator, standing) = (caller(maker), Some(toy.standing(&[])));
    Creation {
        id: MatchId::created_by(b"key", &uuid::Uuid::nil().into()),
        game: "toy".into(),
        creator: Some(creator),
        time: Time::default().plus(Duration::from_secs(1 << 30)),
        terms: terms.resolve().unwrap(),
        start: StartResponse { setup: Some(Setup::default()), standing, ..Default::default() },
        custom_options: false,
        traits: toy.traits,
        seed,
    }
}

impl Harness {
    pub fn new(terms: Terms, inheritance: &Inheritance) -> Self {
        Self::with_toy(terms, inheritance, false)
    }

    pub fn with_toy(terms: Terms, inheritance: &Inheritance, is_simultaneous: bool) -> Self {
        Self::playing(Toy { is_simultaneous, ..Toy::default() }, terms, inheritance)
    }

    pub fn with_traits(traits: Traits, players: &[&str]) -> Self {
        Self::playing(
            Toy { traits, ..Toy::default() },
            terms(players, None),
            &Inheritance::default(),
        )
    }

    /// A host creates it, and lets its players abort it and have bots play for them.
    pub fn playing(toy: Toy, terms: Terms, inheritance: &Inheritance) -> Self {
        let terms = Terms { allow_abort: true, allow_assistance: true, ..terms };
        Self::made_by(HOST, toy, terms, inheritance)
    }

    pub fn made_by(maker: &str, toy: Toy, terms: Terms, inheritance: &Inheritance) -> Self {
        let toy = Toy { seats: terms.seats.len(), ..toy };
        let creation =
            creation(maker, toy, terms, [if inheritance.has_copies() { 2 } else { 1 }; 32]);
        let time = creation.time;
        let mut events = creation.play(inheritance).unwrap();
        let (rest, state) = (events.split_off(1), Match::begin(&events[0]).unwrap());
        let mut harness = Self {
            line: state.new_line(),
            state,
            events,
            time,
            outages: vec![],
            arrival: None,
            expected: None,
            toy,
            refuses_withdrawals: false,
        };
        harness.store(rest);
        let maker = caller(maker).player;
        harness
            .settle(|state, moment, evidence| state.deal(Some(&maker), moment, evidence))
            .unwrap();
        harness
    }

    /// With the default terms, and no help for the players.
    pub fn by(maker: &str, terms: Terms) -> Self {
        Self::made_by(maker, Toy::default(), terms, &Inheritance::default())
    }

    pub fn of(players: &[&str]) -> Self {
        Self::new(terms(players, None), &Inheritance::default())
    }

    pub fn timed(control: TimeControl) -> Self {
        Self::new(terms(&["ann", "bob"], Some(control)), &Inheritance::default())
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        self.time = self.time.plus(Duration::from_micros((seconds * 1e6).round() as u64));
        self
    }

    /// The next request arrives now, however much later it is judged.
    pub fn arrive(&mut self) -> &mut Self {
        self.arrival = Some(self.time);
        self
    }

    pub fn outage(&mut self, seconds: f64) -> &mut Self {
        let start = self.time.max(self.outages.last().map_or(self.time, |last| last.end));
        self.time = start;
        let end = self.wait(seconds).time;
        self.outages.push(start..end);
        self
    }

    pub fn ask(&mut self, player: &str, command: Command) -> Result<(), &'static str> {
        let (caller, expected) = (caller(player), self.expected.take());
        match self.settle(|state, moment, evidence| {
            state.decide(&caller, &command, expected, moment, evidence)
        }) {
            Ok(()) => Ok(()),
            Err(Halt::Refused(refusal)) => Err(refusal.reason()),
            Err(Halt::Overdue) => self.wake().ask(player, command),
            Err(halt) => panic!("{halt:?}"),
        }
    }

    #[track_caller]
    pub fn does(&mut self, player: &str, command: Command) -> &mut Self {
        self.ask(player, command).unwrap();
        self
    }

    #[track_caller]
    pub fn play(&mut self) -> &mut Self {
        self.does(HOST, act("move"))
    }

    pub fn play_as_bot(&mut self) -> &mut Self {
        let bot = Caller { player: PlayerId::bot(), ..caller(HOST) };
        let decided = self.settle(|state, moment, evidence| {
            state.decide(&bot, &act("move"), None, moment, evidence)
        });
        decided.unwrap();
        self
    }

    pub fn wake(&mut self) -> &mut Self {
        self.settle(Match::wake).unwrap();
        self
    }

    pub fn replay(&self) -> Replay {
        Replay::of(self.events.clone(), &[]).unwrap()
    }

    pub fn last(&self) -> &Event {
        self.events.last().unwrap()
    }

    /// The kinds of the events after a version.
    pub fn kinds_after(&self, version: usize) -> Vec<&'static str> {
        self.events[version..].iter().map(|event| event.kind.as_ref().unwrap().name()).collect()
    }

    /// A seat's main time in seconds, and its periods, as the last event has them.
    pub fn clock(&self, seat: usize) -> (f64, i32) {
        let clock = self.last().clocks.as_ref().unwrap().seats[seat];
        (Duration::try_from(clock.main.unwrap()).unwrap().as_secs_f64(), clock.periods)
    }

    pub fn result(&self) -> Option<(&str, &[i32])> {
        self.state.ending()?.outcome.as_ref().map(|outcome| (&*outcome.reason, &*outcome.winners))
    }

    /// The version at which verification finds a fault, if any.
    pub fn mismatch(&self) -> Option<i32> {
        let audit = Audit::open(self.events.clone()).unwrap();
        (0..audit.runs()).find_map(|run| {
            let case = audit.case(run);
            let line = case.point.unwrap().steps;
            let verdict =
                Verdict { rulings: self.toy.rulings(&line, case.steps), ..Verdict::default() };
            Some(audit.compare(run, &verdict, Some(&self.toy.standing(&line)))?.version)
        })
    }

    fn settle(
        &mut self,
        decide: impl Fn(&Match, Moment, Evidence) -> Result<Vec<Event>, Halt>,
    ) -> Result<(), Halt> {
        let arrival = self.arrival.take().unwrap_or(self.time);
        let moment = Moment { arrival, time: self.time, outages: &self.outages };
        let (mut answers, mut line) = (Vec::new(), self.line.to_vec());
        loop {
            match decide(&self.state, moment, Evidence::new(&answers)) {
                Err(Halt::Needs(need)) => answers.push(self.answer(need, &mut line)),
                decided => return decided.map(|events| self.store(events)),
            }
        }
    }

    /// `line` grows by each step that the rules accept. Only seat 0 and seat 1 have a default action.
    fn answer(&self, need: Need, line: &mut Vec<Step>) -> Answer {
        let step = match need {
            Need::Scores => return Answer::Scores(self.toy.standing(line).scores),
            Need::Replay => return Answer::Replay(Box::new(self.replay())),
            Need::Withdrawal(_) if self.refuses_withdrawals => return Answer::Ruling(None),
            Need::DefaultAction(Seat(2..)) => return Answer::Ruling(None),
            Need::Ruling(step) => step,
            Need::Withdrawal(Seat(seat)) => {
                Step { seat, kind: Some(step::Kind::Withdrawal(Withdrawal {})) }
            }
            Need::DefaultAction(Seat(seat)) => Step {
                seat,
                kind: Some(step::Kind::Action(Action { text: "pass".into(), detail: None })),
            },
        };
        let ruling = self.toy.rulings(line, [step.clone()]).pop();
        line.extend(ruling.is_some().then_some(step));
        Answer::Ruling(ruling)
    }

    fn store(&mut self, events: Vec<Event>) {
        for event in events {
            self.state.apply(&event).unwrap();
            self.line.apply(&event, |step| step);
            self.events.push(event);
        }
    }
}
