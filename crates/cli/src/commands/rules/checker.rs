//! Random games of one variant, with the contract checked at each step.

use std::collections::BTreeSet;

use fastrand::Rng;
use teban_proto::game::v1::{Game, Setup, Step, Traits, Variant};
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Point, Ruling, Standing, State, Verdict};
use teban_referee::{MAX_DRAWS_IN_A_ROW, Seat, action_fault, standing_fault, step_fault};

use super::bots::try_bot;
use super::history::{History, act, chance, describe, withdrawal};
use super::leaks::LeakSearch;
use super::records::{Played, RoundTrip};
use super::service::{Checked, Fault, Service, require, require_accepted, require_no};
use super::undeclared::hidden_draw;

/// How many listed actions, and how many others, are judged at each move.
const SAMPLE_SIZE: usize = 12;
/// The bot is asked at every so many moves.
const BOT_INTERVAL: usize = 8;
/// In a variant without secrets, so many draws are looked for on the board.
const DRAWS_COMPARED: usize = 8;
const NONSENSE: &str = "no such action ✗";
const DISAGREE: &str = "LEGAL_DISAGREES";

type Judged = (Ruling, Option<State>);

pub struct Checker<'a> {
    service: &'a Service,
    pub game: &'a Game,
    pub variant: &'a Variant,
    asked: Setup,
    rng: Rng,
    /// Every action listed so far. They are tried again in positions that do not list them.
    seen: BTreeSet<String>,
    /// The present game.
    history: History,
    pub moves: usize,
    pub draws: usize,
    /// How many pairs of histories were compared for leaks.
    pub twins: usize,
    /// How many records were written and read back.
    pub records: usize,
    /// Why the first skipped record was skipped.
    pub skip_reason: Option<String>,
    /// The first thing that looked like a leak, but may be meant.
    pub doubt: Option<String>,
}

impl<'a> Checker<'a> {
    pub fn new(
        service: &'a Service,
        game: &'a Game,
        variant: &'a Variant,
        asked: Setup,
        seed: u64,
    ) -> Self {
        Self {
            service,
            game,
            variant,
            asked,
            rng: Rng::with_seed(seed),
            seen: BTreeSet::new(),
            history: History::default(),
            moves: 0,
            draws: 0,
            twins: 0,
            records: 0,
            skip_reason: None,
            doubt: None,
        }
    }

    /// The steps of the last game.
    pub fn actions(&self) -> Vec<String> {
        self.history.steps().iter().map(describe).collect()
    }

    pub fn traits(&self) -> Traits {
        self.variant.traits.unwrap_or_default()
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
        let (setup, seats) = (self.start().await?, self.variant.seats.len());
        let leaves_at = (has_leaver && seats > 2).then(|| self.rng.usize(..3));
        for moves in 0.. {
            self.draw_while_due().await?;
            let to_move = self.history.standing().seats_to_move.clone();
            let seat = match to_move[..] {
                _ if moves == max_moves => break,
                [] => break,
                [only] => only,
                _ => to_move[self.rng.usize(..to_move.len())],
            };
            self.try_withdrawal(seat).await?;
            let (step, judged) = if leaves_at == Some(moves) {
                let leaver = self.rng.i32(0..seats as i32);
                (withdrawal(leaver), self.try_withdrawal(leaver).await?)
            } else {
                let played = self.try_actions(seat).await?;
                (act(seat, &played.0.text), played)
            };
            self.history.push(step, judged);
            self.moves += 1;
        }
        // Judge the whole game at once, as `replay verify` does.
        let (start, steps) = (self.history.line_to(0), self.history.steps().to_vec());
        let again = self.service.judge(&start, vec![steps]).await?;
        require(again[0].rulings == self.history.rulings, "REBUILD_DIFFERS", || {
            "the whole game in one case gets other rulings than it did move by move".to_owned()
        })?;
        let traits = self.traits();
        if traits.secrets {
            let (service, rng, doubt) = (self.service, &mut self.rng, &mut self.doubt);
            self.twins +=
                LeakSearch { service, seats, traits, rng, doubt }.run(&self.history).await?;
        }
        self.try_records(setup).await
    }

    /// Checks the position, and each that follows from a draw.
    async fn draw_while_due(&mut self) -> Checked {
        for _ in 0..=MAX_DRAWS_IN_A_ROW {
            self.require_valid(self.history.standing(), None)?;
            self.require_same_however_reached().await?;
            let bounds = &self.history.standing().chance;
            if bounds.is_empty() {
                return Ok(());
            }
            let step = chance(bounds.iter().map(|&bound| self.rng.u32(..bound)).collect());
            let judged = self.judge_accepted("Judge of a draw", step.clone()).await?;
            require_no(step_fault(&judged.0, self.variant.seats.len(), self.traits()))?;
            self.history.push(step, judged);
            self.draws += 1;
            if !self.traits().secrets && self.doubt.is_none() && self.draws <= DRAWS_COMPARED {
                self.doubt = hidden_draw(self.service, &self.history).await?;
            }
        }
        require_no(Some("at most 256 draws may follow one another"))
    }

    async fn try_records(&mut self, setup: Setup) -> Checked {
        let (steps, outcome) = (self.history.steps(), self.history.standing().outcome.clone());
        // A format may give a last withdrawal as the game's result instead.
        if steps.last().is_some_and(|step| *step == withdrawal(step.seat)) {
            return Ok(());
        }
        let (game, rules_version) = (&self.game.id, &self.history.line.rules_version);
        let played = Played { service: self.service, game, rules_version, setup, steps, outcome };
        for format in &self.game.record_formats {
            match played.round_trip(format).await? {
                RoundTrip::Whole => self.records += 1,
                RoundTrip::Skipped(why) => _ = self.skip_reason.get_or_insert(why),
            }
        }
        Ok(())
    }

    async fn start(&mut self) -> Checked<Setup> {
        self.history = History::default();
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
        let (game, base) = (self.game.id.clone(), Some(Base::Setup(setup.clone())));
        let line = Point { game, base, steps: Vec::new(), rules_version: start.rules_version };
        self.history = History::new(line, start.standing.unwrap_or_default(), start.state);
        Ok(setup)
    }

    /// The standing is the present one, or that after `leaver` withdraws.
    fn require_valid(&self, standing: &Standing, leaver: Option<i32>) -> Checked {
        let withdrawn: Vec<_> =
            self.history.withdrawn().into_iter().chain(leaver).map(Seat).collect();
        require_no(standing_fault(standing, self.variant.seats.len(), &withdrawn, self.traits()))
    }

    async fn require_same_however_reached(&self) -> Checked {
        let History { line, .. } = &self.history;
        let (point, standing) = (self.history.point(), self.history.standing());
        let rebuilt = self.service.rebuild(line).await?.map(|state| self.history.at(state));
        let states = [("Rebuild's state", rebuilt.as_ref()), ("the last state", Some(&point))];
        let states = states
            .into_iter()
            .filter_map(|(way, point)| Some((way, point.filter(|&point| point != line)?)));
        for (way, point) in [("the steps", line)].into_iter().chain(states) {
            let view = self.service.view(point, None).await?;
            require_accepted("View", view.violation.as_ref())?;
            let mut shown = view.standing.unwrap_or_default();
            // A view may leave out all that is secret.
            if self.traits().secrets {
                let Standing { seats_to_move, outcome, .. } = shown;
                shown = Standing { seats_to_move, outcome, ..standing.clone() };
            }
            require(shown == *standing, "REBUILD_DIFFERS", || {
                format!("View from {way} gives {shown:?}, but the last ruling gave {standing:?}")
            })?;
        }
        let Some(Base::State(state)) = point.base else { return Ok(()) };
        let foreign = State { revision: format!("not {}", state.revision), ..state };
        let refusal = self.service.view(&self.history.at(foreign), None).await?.violation;
        let is_refused = refusal.is_some_and(|refusal| refusal.reason == "UNKNOWN_STATE");
        require(is_refused, "INVALID_ANSWER", || {
            "a state of another revision must be refused as UNKNOWN_STATE".to_owned()
        })
    }

    async fn judge_accepted(&self, what: &str, step: Step) -> Checked<Judged> {
        let mut verdict =
            self.service.judge(&self.history.point(), vec![vec![step]]).await?.remove(0);
        require_accepted(what, verdict.violation.as_ref())?;
        Ok((verdict.rulings.remove(0), verdict.state))
    }

    /// A service must accept withdrawals, or no player could resign or lose on time.
    async fn try_withdrawal(&self, seat: i32) -> Checked<Judged> {
        let judged = self.judge_accepted("Judge of a withdrawal", withdrawal(seat)).await?;
        if self.traits() != Traits::default() {
            require_no(step_fault(&judged.0, self.variant.seats.len(), self.traits()))?;
        }
        self.require_valid(&judged.0.standing.clone().unwrap_or_default(), Some(seat))?;
        Ok(judged)
    }

    async fn list_actions(&self, seat: i32) -> Checked<Vec<String>> {
        let (point, line) = (self.history.point(), &self.history.line);
        // As a gateway does, it names no seat where only one can be meant.
        let is_plain =
            self.variant.traits.is_none() && self.history.standing().seats_to_move == [seat];
        let named = Some(seat).filter(|_| !is_plain);
        let listed = self.service.legal(&point, named).await?;
        require(!listed.actions.is_empty(), DISAGREE, || {
            format!("seat {seat} is to move, with no legal action")
        })?;
        let is_alike = point == *line || listed == self.service.legal(line, named).await?;
        require(is_alike, "REBUILD_DIFFERS", || {
            "the steps and the last state give other legal actions".to_owned()
        })?;
        if self.traits().default_actions && !listed.default_action.is_empty() {
            self.judge_accepted("Judge of a default action", act(seat, &listed.default_action))
                .await?;
        }
        Ok(listed.actions.into_iter().map(|action| action.text).collect())
    }

    /// Judges some listed actions and some others, and gives the ruling on one that is listed.
    async fn try_actions(&mut self, seat: i32) -> Checked<Judged> {
        let legal = self.list_actions(seat).await?;
        let has_bots = self.game.abilities.is_some_and(|able| able.bot_levels > 0);
        if has_bots && self.moves.is_multiple_of(BOT_INTERVAL) {
            try_bot(self.service, &self.history, self.traits(), seat, &legal).await?;
        }
        let listed: BTreeSet<_> = legal.iter().map(String::as_str).collect();
        let mut sample = self.rng.choose_multiple(listed.iter().copied(), SAMPLE_SIZE);
        self.rng.shuffle(&mut sample);
        if !self.game.accepts_unlisted {
            let others = self.seen.iter().map(String::as_str).filter(|text| !listed.contains(text));
            sample.extend(self.rng.choose_multiple(others, SAMPLE_SIZE));
        }
        sample.push(NONSENSE);

        let runs = sample.iter().map(|text| vec![act(seat, text)]).collect();
        let mut verdicts = self.service.judge(&self.history.point(), runs).await?;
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
        require_no(action_fault(&played.rulings[0], self.variant.seats.len(), self.traits()))?;
        self.seen.extend(legal);
        Ok((played.rulings.remove(0), played.state))
    }
}
