//! Random games of one variant, with the contract checked at each move.

use std::collections::BTreeSet;

use fastrand::Rng;
use teban_proto::game::v1::step::Kind;
use teban_proto::game::v1::{Action, Game, Outcome, Setup, Step, Variant, Withdrawal};
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Point, Ruling, Standing, State, Verdict};
use teban_referee::{Seat, standing_fault};

use super::records::{Played, RoundTrip};
use super::service::{Checked, Fault, Service, require, require_accepted};

/// How many listed actions, and how many others, are judged at each move.
const SAMPLE_SIZE: usize = 12;
const NONSENSE: &str = "no such action ✗";

pub struct Checker<'a> {
    service: &'a Service,
    pub game: &'a Game,
    pub variant: &'a Variant,
    asked: Setup,
    rng: Rng,
    /// Every action listed so far. They are tried again in positions that do not list them.
    seen: BTreeSet<String>,
    /// The present game's setup and steps.
    line: Point,
    pub moves: usize,
    /// How many records were written and read back.
    pub records: usize,
    /// Why the first skipped record was skipped.
    pub skip_reason: Option<String>,
}

impl<'a> Checker<'a> {
    pub fn new(
        service: &'a Service,
        game: &'a Game,
        variant: &'a Variant,
        asked: Setup,
        seed: u64,
    ) -> Self {
        let line = Point { game: game.id.clone(), ..Point::default() };
        Self {
            service,
            game,
            variant,
            asked,
            rng: Rng::with_seed(seed),
            seen: BTreeSet::new(),
            line,
            moves: 0,
            records: 0,
            skip_reason: None,
        }
    }

    /// The steps of the last game.
    pub fn actions(&self) -> Vec<String> {
        let text = |step: &Step| match &step.kind {
            Some(Kind::Action(action)) => action.text.clone(),
            _ => format!("(seat {} withdraws)", step.seat),
        };
        self.line.steps.iter().map(text).collect()
    }

    /// Stops at the first fault.
    pub async fn play(&mut self, games: u32, max_moves: usize) -> Checked {
        for game in 0..games {
            self.play_one(max_moves, game % 2 == 0).await?;
        }
        Ok(())
    }

    /// If `has_leaver` and there are more than two seats, one withdraws early and the others play
    /// on.
    async fn play_one(&mut self, max_moves: usize, has_leaver: bool) -> Checked {
        let (setup, mut standing, state) = self.start().await?;
        let leaves_at = (has_leaver && self.variant.seats.len() > 2).then(|| self.rng.usize(..3));
        let (start, mut point, mut rulings) = (self.line.clone(), self.at(state), Vec::new());
        loop {
            self.require_valid(&standing, &self.line.steps)?;
            self.require_same_however_reached(&point, &standing).await?;
            let Some(&seat) = standing.seats_to_move.first() else { break };
            if rulings.len() == max_moves {
                break;
            }
            self.try_withdrawal(&point, seat).await?;
            let (step, (ruling, state)) = if leaves_at == Some(rulings.len()) {
                let leaver = self.rng.i32(0..self.variant.seats.len() as i32);
                (withdrawal(leaver), self.try_withdrawal(&point, leaver).await?)
            } else {
                let played = self.try_actions(&point, seat).await?;
                (act(seat, &played.0.text), played)
            };
            self.line.steps.push(step);
            (standing, point) = (ruling.standing.clone().unwrap_or_default(), self.at(state));
            rulings.push(ruling);
            self.moves += 1;
        }
        // Judge the whole game at once, as `replay verify` does.
        let again = self.service.judge(&start, vec![self.line.steps.clone()]).await?;
        require(again[0].rulings == rulings, "REBUILD_DIFFERS", || {
            "the whole game in one case gets other rulings than it did move by move".to_owned()
        })?;
        self.try_records(setup, standing.outcome).await
    }

    async fn try_records(&mut self, setup: Setup, outcome: Option<Outcome>) -> Checked {
        let steps = &self.line.steps;
        // A format may give a last withdrawal as the game's result instead.
        if steps.last().is_some_and(|step| *step == withdrawal(step.seat)) {
            return Ok(());
        }
        let (game, rules_version) = (&self.game.id, &self.line.rules_version);
        let played = Played { service: self.service, game, rules_version, setup, steps, outcome };
        for format in &self.game.record_formats {
            match played.round_trip(format).await? {
                RoundTrip::Whole => self.records += 1,
                RoundTrip::Skipped(why) => _ = self.skip_reason.get_or_insert(why),
            }
        }
        Ok(())
    }

    async fn start(&mut self) -> Checked<(Setup, Standing, Option<State>)> {
        self.line.steps.clear();
        let start = self.service.start(&self.game.id, self.asked.clone()).await?;
        require_accepted("Start", start.violation.as_ref())?;
        let setup = start.setup.unwrap_or_default();
        // A start position may decide the variant, as a handicap does in shogi.
        if !self.asked.start_position.is_empty() {
            let decided = self.game.variants.iter().find(|variant| variant.id == setup.variant);
            self.variant = decided.unwrap_or(self.variant);
        }
        let again = self.service.start(&self.game.id, setup.clone()).await?;
        let is_kept = setup.variant == self.variant.id && again.setup.as_ref() == Some(&setup);
        require(is_kept, "INVALID_ANSWER", || {
            "Start must give the setup back, with its variant, and take that unchanged".to_owned()
        })?;
        self.line.base = Some(Base::Setup(setup.clone()));
        self.line.rules_version = start.rules_version;
        Ok((setup, start.standing.unwrap_or_default(), start.state))
    }

    /// The point that a gateway would send.
    fn at(&self, state: Option<State>) -> Point {
        let from = |state| Point {
            base: Some(Base::State(state)),
            steps: Vec::new(),
            game: self.game.id.clone(),
            rules_version: self.line.rules_version.clone(),
        };
        state.map_or_else(|| self.line.clone(), from)
    }

    /// `steps` led to the standing.
    fn require_valid(&self, standing: &Standing, steps: &[Step]) -> Checked {
        let left = steps.iter().filter(|step| matches!(step.kind, Some(Kind::Withdrawal(_))));
        let withdrawn: Vec<_> = left.map(|step| Seat(step.seat)).collect();
        match standing_fault(standing, self.variant.seats.len(), &withdrawn) {
            Some(fault) => Err(Fault { reason: "INVALID_ANSWER", message: fault.to_owned() }),
            None => Ok(()),
        }
    }

    async fn require_same_however_reached(&self, point: &Point, standing: &Standing) -> Checked {
        let rebuilt = self.at(self.service.rebuild(&self.line).await?);
        let states = [("Rebuild's state", &rebuilt), ("the last state", point)];
        let states = states.into_iter().filter(|&(_, point)| *point != self.line);
        for (way, point) in [("the steps", &self.line)].into_iter().chain(states) {
            let view = self.service.view(point).await?;
            require_accepted("View", view.violation.as_ref())?;
            let shown = view.standing.unwrap_or_default();
            require(shown == *standing, "REBUILD_DIFFERS", || {
                format!("View from {way} gives {shown:?}, but the last ruling gave {standing:?}")
            })?;
        }
        let Some(Base::State(state)) = &point.base else { return Ok(()) };
        let foreign = State { revision: format!("not {}", state.revision), ..state.clone() };
        let refusal = self.service.view(&self.at(Some(foreign))).await?.violation;
        let is_refused = refusal.is_some_and(|refusal| refusal.reason == "UNKNOWN_STATE");
        require(is_refused, "INVALID_ANSWER", || {
            "a state of another revision must be refused as UNKNOWN_STATE".to_owned()
        })
    }

    /// A service must accept withdrawals, or no player could resign or lose on time.
    async fn try_withdrawal(&self, point: &Point, seat: i32) -> Checked<(Ruling, Option<State>)> {
        let mut verdict = self.service.judge(point, vec![vec![withdrawal(seat)]]).await?.remove(0);
        require_accepted("Judge of a withdrawal", verdict.violation.as_ref())?;
        let steps = [&self.line.steps[..], &[withdrawal(seat)]].concat();
        let ruling = verdict.rulings.remove(0);
        self.require_valid(&ruling.standing.clone().unwrap_or_default(), &steps)?;
        Ok((ruling, verdict.state))
    }

    /// Judges some listed actions and some others, and gives the ruling on one that is listed.
    async fn try_actions(&mut self, point: &Point, seat: i32) -> Checked<(Ruling, Option<State>)> {
        const DISAGREE: &str = "LEGAL_DISAGREES";
        let legal = self.service.legal(point).await?;
        require(!legal.is_empty(), DISAGREE, || {
            format!("seat {seat} is to move, with no legal action")
        })?;
        let is_alike = *point == self.line || legal == self.service.legal(&self.line).await?;
        require(is_alike, "REBUILD_DIFFERS", || {
            "the steps and the last state give other legal actions".to_owned()
        })?;
        let listed: BTreeSet<_> = legal.iter().map(String::as_str).collect();
        let mut sample = self.rng.choose_multiple(listed.iter().copied(), SAMPLE_SIZE);
        self.rng.shuffle(&mut sample);
        if !self.game.accepts_unlisted {
            let others = self.seen.iter().map(String::as_str).filter(|text| !listed.contains(text));
            sample.extend(self.rng.choose_multiple(others, SAMPLE_SIZE));
        }
        sample.push(NONSENSE);

        let runs = sample.iter().map(|text| vec![act(seat, text)]).collect();
        let mut verdicts = self.service.judge(point, runs).await?;
        for (&text, Verdict { rulings, violation, .. }) in sample.iter().zip(&verdicts) {
            let problem = match (listed.contains(text), violation) {
                (true, Some(refusal)) => {
                    format!("is listed, but refused: {} ({})", refusal.message, refusal.reason)
                }
                (true, None) if rulings[0].text != text => {
                    format!("is listed, but ruled as {:?}", rulings[0].text)
                }
                (false, None) if !listed.contains(&*rulings[0].text) => {
                    "is accepted, but not listed".to_owned()
                }
                _ => continue,
            };
            return Err(Fault { reason: DISAGREE, message: format!("{text:?} {problem}") });
        }
        let mut played = verdicts.swap_remove(0);
        self.seen.extend(legal);
        Ok((played.rulings.remove(0), played.state))
    }
}

fn act(seat: i32, text: &str) -> Step {
    Step { seat, kind: Some(Kind::Action(Action { text: text.to_owned(), detail: None })) }
}

fn withdrawal(seat: i32) -> Step {
    Step { seat, kind: Some(Kind::Withdrawal(Withdrawal {})) }
}
