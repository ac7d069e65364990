//! Who plays a side of a match: teban's search, or an outside engine.

use std::time::{Duration, Instant};

use teban_engines::{Engine, Program, Protocol, Reply, Turn};
use teban_game::Line;
use teban_search::{Model, SearchLimits};

use crate::Result;
use crate::subject::Subject;

pub enum Player {
    Bot(Bot),
    Engine { engine: Box<Engine>, time: Duration },
}

pub struct Bot {
    /// With none, it plays the best move of an analysis.
    pub level: Option<u8>,
    pub model: Option<&'static Model>,
    pub time: Option<Duration>,
}

impl Player {
    pub async fn start(
        subject: Subject,
        program: &Program,
        time: Option<Duration>,
    ) -> Result<Self> {
        let (protocol, time) = match subject {
            Subject::Shogi => (Protocol::Usi, time.ok_or("a USI engine needs --millis")?),
            _ => (Protocol::Gtp, Duration::ZERO),
        };
        Ok(Self::Engine { engine: Box::new(Engine::start(program, protocol).await?), time })
    }

    pub async fn begin(&mut self, variant: &str) -> Result {
        if let Self::Engine { engine, .. } = self {
            engine.begin(variant).await?;
        }
        Ok(())
    }

    pub async fn reply(
        &mut self,
        subject: Subject,
        line: &Line,
        turn: &mut Turn,
        limits: SearchLimits<'_>,
    ) -> Result<Reply> {
        match self {
            Self::Bot(bot) => bot.reply(subject, line, limits),
            Self::Engine { engine, time } => {
                turn.clock.byoyomi = *time;
                Ok(engine.think(turn).await?)
            }
        }
    }
}

impl Bot {
    pub fn reply(&self, subject: Subject, line: &Line, limits: SearchLimits) -> Result<Reply> {
        let start = Instant::now();
        let stop = || self.time.is_some_and(|time| start.elapsed() >= time);
        let (search, limits) = (subject.search(line, self.model)?, limits.until(&stop));
        let best =
            || search.analyze(limits, 1, &mut |_| ()).candidates.pop()?.line.into_iter().next();
        let action = self.level.map_or_else(best, |level| search.choose(level, limits));
        Ok(action.map_or(Reply::Resign, Reply::Play))
    }
}
