//! How long each buff was on. Cutting a wait into pieces would change the run, so this looks only
//! between plays.

use crate::{ComponentId, Diagnostic, Dispatcher, Kit, View};

pub(super) struct Uptime(Vec<Buff>);

struct Buff {
    skill: ComponentId,
    time_left: f64,
    time_on: f64,
}

impl Uptime {
    pub fn new(kit: &Kit, run: &mut Dispatcher) -> Result<Self, Diagnostic> {
        let buffs = kit.components().iter().filter(|skill| skill.gives_buff());
        let timed = buffs.filter(|skill| skill.has_view(View::Running));
        let buffs = timed.map(|skill| Buff { skill: skill.id(), time_left: 0.0, time_on: 0.0 });
        let mut uptime = Self(buffs.collect());
        uptime.add_play(run, 0.0).map(|()| uptime)
    }

    pub fn add_play(&mut self, run: &mut Dispatcher, elapsed: f64) -> Result<(), Diagnostic> {
        for buff in &mut self.0 {
            let time_left = run.view(buff.skill, View::Running)?;
            // Listeners run before the wait, so a buff that one has just started was on throughout.
            buff.time_on += if time_left > 0.0 { elapsed } else { buff.time_left.min(elapsed) };
            buff.time_left = time_left;
        }
        Ok(())
    }

    pub fn shares(&self, kit: &Kit, clock: f64) -> Vec<(String, f64)> {
        let share = |buff: &Buff| if clock > 0.0 { buff.time_on / clock } else { 0.0 };
        self.0.iter().map(|buff| (kit[buff.skill].name().to_owned(), share(buff))).collect()
    }
}
