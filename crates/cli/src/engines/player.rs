//! An engine that plays a series of games. Its process is restarted when needed.

use std::time::Duration;

use teban_engines::{Clock, Engine, Fault, Limits, Move, Program, Protocol, Reply, Turn, Verdict};
use teban_proto::gateway::v1::Match;

use crate::duration;
use crate::failure::{Failure, Result};

pub struct Player {
    program: Program,
    protocol: Protocol,
    move_time: Duration,
    limits: Limits,
    engine: Option<Engine>,
    /// The name that the engine reported. It is empty until the engine has started.
    pub name: String,
    pub seats: Vec<i32>,
    /// Why it forfeits the current game.
    pub fault: Option<Fault>,
    /// Its last reply, kept in case a pause or an outage stopped it from reaching the server.
    cached: Option<(Turn, Reply)>,
}

impl Player {
    pub(super) fn new(
        program: Program,
        protocol: Protocol,
        move_time: Duration,
        limits: Limits,
    ) -> Self {
        let (name, seats) = Default::default();
        Self {
            program,
            protocol,
            move_time,
            limits,
            engine: None,
            name,
            seats,
            fault: None,
            cached: None,
        }
    }

    /// Gets ready for a game, before any clock runs. An engine that cannot start has played no game,
    /// so that is an error and not a loss.
    pub async fn prepare(&mut self, variant: &str) -> Result {
        (self.fault, self.cached) = (None, None);
        if let Some(engine) = &mut self.engine
            && engine.begin(variant).await.is_err()
        {
            self.engine = None;
        }
        match self.running(variant).await {
            Ok(_) => Ok(()),
            Err(fault @ Fault::Unusable(_)) => Err(self.failure(&fault)),
            Err(fault) => Err(self.failure(&Fault::Unusable(format!("it did not start: {fault}")))),
        }
    }

    /// Its command, options and limits.
    pub fn settings(&self) -> String {
        let options = self.program.options.iter().map(|(name, value)| format!("{name}={value}"));
        let all =
            [self.program.argv.join(" ")].into_iter().chain(options).chain(self.limits.words());
        Vec::from_iter(all).join(", ")
    }

    /// Returns `None` if the engine forfeits. The future may be cancelled.
    pub async fn reply(&mut self, match_: &Match, line: (String, Vec<Move>)) -> Option<Reply> {
        let (clock, allowed) = self.clock(match_);
        let position =
            match_.position.as_ref().map(|position| position.text.clone()).unwrap_or_default();
        let limit = allowed.saturating_add(self.program.timeout);
        let turn =
            Turn { start: line.0, moves: line.1, position, clock, limits: self.limits, limit };
        let is_same = |old: &Turn| old.moves == turn.moves && old.position == turn.position;
        if self.cached.as_ref().is_none_or(|(asked, _)| !is_same(asked)) {
            let think = async { self.running(&match_.variant).await?.think(&turn).await };
            self.cached = match think.await {
                Ok(reply) => Some((turn, reply)),
                Err(fault) => {
                    self.forfeit(fault);
                    None
                }
            };
        }
        self.cached.as_ref().map(|(_, reply)| reply.clone())
    }

    pub(super) fn forfeit(&mut self, fault: Fault) {
        (self.fault, self.engine) = (Some(fault), None);
    }

    pub(super) async fn finish(&mut self, verdict: Verdict) {
        if let Some(engine) = &mut self.engine
            && engine.end(verdict).await.is_err()
        {
            self.engine = None;
        }
    }

    pub async fn quit(&mut self) {
        if let Some(engine) = self.engine.take() {
            engine.quit().await;
        }
    }

    pub fn failure(&self, fault: &Fault) -> Failure {
        let program = self.program.argv.first().map_or("the engine", String::as_str);
        Failure::new(fault.reason(), fault.to_string()).at(program)
    }

    /// Returns an idle engine. One whose search cannot be stopped is restarted, with no foul.
    async fn running(&mut self, variant: &str) -> std::result::Result<&mut Engine, Fault> {
        if let Some(mut engine) = self.engine.take()
            && engine.stop_search().await.is_ok()
        {
            return Ok(self.engine.insert(engine));
        }
        let mut engine = Engine::start(&self.program, self.protocol).await?;
        engine.name().clone_into(&mut self.name);
        engine.begin(variant).await?;
        Ok(self.engine.insert(engine))
    }

    /// Returns the clock to tell the engine, and the longest that the move can take.
    fn clock(&self, match_: &Match) -> (Clock, Duration) {
        let control = match_.time_control.filter(|control| control.days_per_move == 0);
        let (Some(control), Some(clocks)) = (control, &match_.clocks) else {
            return (Clock { byoyomi: self.move_time, ..Clock::default() }, self.move_time);
        };
        let mover = match_.seats_to_move.first().map_or(0, |&seat| seat as usize);
        let main_of =
            |seat: usize| duration::of(clocks.seats.get(seat).and_then(|clock| clock.main));
        let (lag, period) = (duration::of(control.lag_allowance), duration::of(control.byoyomi));
        let charged = duration::of(clocks.elapsed).saturating_sub(lag);
        let left = main_of(mover).saturating_sub(charged);
        let overtime = charged.saturating_sub(main_of(mover)).as_millis();
        let used = overtime.checked_rem(period.as_millis()).unwrap_or(0);
        let clock = Clock {
            main: [0, 1].map(|seat| if seat == mover { left } else { main_of(seat) }),
            increment: duration::of(control.increment),
            byoyomi: period.saturating_sub(Duration::from_millis(used as u64)),
        };
        let reserve = period.saturating_mul(control.periods.unsigned_abs().max(1));
        (clock, left.saturating_add(reserve).saturating_add(lag))
    }
}
