//! How long each buff was on. Cutting a wait into pieces would change the run, so this looks only
//! between plays.

use super::BuffSpan;
use crate::{ComponentId, Diagnostic, Dispatcher, Kit, View};

const MAX_SPANS: usize = 10_000;

pub(super) struct Uptime {
    buffs: Vec<Buff>,
    pub spans: Vec<BuffSpan>,
}

struct Buff {
    skill: ComponentId,
    time_left: f64,
    time_on: f64,
    /// The index of its span, while it has been on without a break.
    span: Option<usize>,
}

impl Uptime {
    pub fn new(kit: &Kit, run: &mut Dispatcher) -> Result<Self, Diagnostic> {
        let buffs = kit.components().iter().filter(|skill| skill.gives_buff());
        let timed = buffs.filter(|skill| skill.has_view(View::Running));
        let buffs =
            timed.map(|skill| Buff { skill: skill.id(), time_left: 0.0, time_on: 0.0, span: None });
        let mut uptime = Self { buffs: buffs.collect(), spans: Vec::new() };
        uptime.add_play(run, 0.0).map(|()| uptime)
    }

    pub fn add_play(&mut self, run: &mut Dispatcher, elapsed: f64) -> Result<(), Diagnostic> {
        let start = (run.clock() - elapsed).max(0.0);
        for buff in &mut self.buffs {
            let time_left = run.view(buff.skill, View::Running)?;
            // Listeners run before the wait, so a buff that one has just started was on throughout.
            let time_on = if time_left > 0.0 { elapsed } else { buff.time_left.min(elapsed) };
            (buff.time_on, buff.time_left) = (buff.time_on + time_on, time_left);
            if time_on > 0.0 && buff.span.is_none() && self.spans.len() < MAX_SPANS {
                buff.span = Some(self.spans.len());
                self.spans.push(BuffSpan { skill: buff.skill, start, end: start });
            }
            if let Some(span) = buff.span {
                self.spans[span].end = start + time_on;
                buff.span.take_if(|_| time_on < elapsed);
            }
        }
        Ok(())
    }

    pub fn shares(&self, kit: &Kit, clock: f64) -> Vec<(String, f64)> {
        let share = |buff: &Buff| if clock > 0.0 { buff.time_on / clock } else { 0.0 };
        self.buffs.iter().map(|buff| (kit[buff.skill].name().to_owned(), share(buff))).collect()
    }
}
