//! The random changes that each stage of the search tries.

use fastrand::Rng;

use super::player::Step;
use super::tactic::{Line, Override, Tactic};
use crate::{ComponentId, Kit, View};

const MAX_OVERRIDES: usize = 64;

/// The inputs of a random change.
pub struct Changes<'a> {
    pub kit: &'a Kit,
    pub skills: &'a [ComponentId],
    /// The fight as it goes before the change.
    pub steps: &'a [Step],
    pub rng: Rng,
}

impl Changes<'_> {
    /// Changes the order or a condition. `None` means that there was nothing to change.
    pub fn of_list(&mut self, tactic: &mut Tactic) -> Option<()> {
        let lines = &mut tactic.lines;
        let skill = *self.rng.choice(self.skills)?;
        let Some(index) = lines.iter().position(|line| line.skill == skill) else {
            lines.insert(self.rng.usize(..=lines.len()), Line::of(skill));
            return Some(());
        };
        let line = &mut lines[index];
        match self.rng.u8(..16) {
            0 | 1 => drop(lines.remove(index)),
            2 => *line = Line::of(skill),
            3 | 4 => line.from_ms = (self.time(120_000.0) / 1000.0).floor() * 1000.0,
            5 if self.kit[skill].has_view(View::Keydown) => line.holds_to_end ^= true,
            5 | 6 if self.kit[skill].has_view(View::Running) => {
                line.renew_ms = self.rng.choice([0.0, 1000.0, 3000.0, 15_000.0, f64::INFINITY])?;
            }
            7..=10 => {
                let max_wait = self.rng.choice([2, 5, 10, 20, 30, 45, 60, 90, 120])?;
                let partner = self.buff_cast()?.0;
                line.partner = (partner != skill).then_some((partner, f64::from(max_wait * 1000)));
            }
            _ => {
                let line = lines.remove(index);
                lines.insert(self.rng.usize(..=lines.len()), line);
            }
        }
        Some(())
    }

    /// Changes when one cast, or one burst of buffs, comes.
    pub fn of_timing(&mut self, tactic: &mut Tactic) -> Option<()> {
        let overrides = &mut tactic.overrides;
        let hold = |skill, from_ms: f64, to_ms| Override {
            skill,
            from_ms: from_ms - 2000.0,
            to_ms,
            is_urgent: false,
        };
        match self.rng.u8(..12) {
            0..=2 => return self.of_list(tactic),
            3 => drop(overrides.remove(self.rng.choice(0..overrides.len())?)),
            4 => {
                let index = self.rng.choice(0..overrides.len())?;
                overrides[index].to_ms += self.time(20_000.0) * self.rng.choice([-1.0, 1.0])?;
            }
            _ if overrides.len() >= MAX_OVERRIDES => return None,
            5 | 6 => {
                let (skill, clock) = self.any_cast()?;
                overrides.push(hold(skill, clock, clock + self.time(90_000.0)));
            }
            7 | 8 => {
                let ((skill, clock), (_, buffed)) = (self.any_cast()?, self.buff_cast()?);
                (buffed > clock).then(|| overrides.push(hold(skill, clock, buffed)))?;
            }
            9 => {
                let (start, reach) = (self.buff_cast()?.1, self.time(20_000.0));
                let end = start + self.time(120_000.0);
                let near = self.casts().filter(|(_, clock)| (clock - start).abs() <= reach);
                let buffs = near.filter(|&(skill, _)| self.kit[skill].gives_buff());
                overrides.extend(buffs.map(|(skill, clock)| hold(skill, clock, end)));
            }
            _ => {
                let (skill, clock) = self.any_cast()?;
                let from_ms = (clock - self.time(20_000.0)).max(0.0);
                overrides.push(Override { skill, from_ms, to_ms: clock, is_urgent: true });
            }
        }
        Some(())
    }

    /// Moves, drops, adds or shortens one cast.
    pub fn of_steps(&mut self) -> Option<Vec<Step>> {
        let mut steps = self.steps.to_vec();
        let index = if self.rng.u8(..5) == 0 {
            self.rng.choice(0..steps.len())?
        } else {
            self.any_index()?
        };
        let reach = self.rng.choice([1, 2, 4, 10, 40])?;
        let near = self.rng.usize(index.saturating_sub(reach)..steps.len().min(index + reach + 1));
        match (self.rng.u8(..12), &mut steps[index]) {
            (0, _) => drop(steps.remove(index)),
            (1, _) => steps.insert(near, Step::of(*self.rng.choice(self.skills)?)),
            (2, step) => *step = Step::of(*self.rng.choice(self.skills)?),
            (3 | 4, Step::Cast { skill, held_ms, .. })
                if self.kit[*skill].has_view(View::Keydown) =>
            {
                let change = self.time(5000.0) * self.rng.choice([-1.0, 1.0])?;
                *held_ms = if held_ms.is_finite() { *held_ms + change } else { change.abs() * 2.0 };
            }
            _ if near == index => return None,
            (5 | 6, _) => steps.swap(index, near),
            _ => {
                let step = steps.remove(index);
                steps.insert(near, step);
            }
        }
        Some(steps)
    }

    /// A random time up to `max`, with short times the likeliest.
    fn time(&mut self, max: f64) -> f64 {
        let share = self.rng.f64();
        (max * share * share).round()
    }

    fn casts(&self) -> impl Iterator<Item = (ComponentId, f64)> {
        self.steps.iter().filter_map(|step| step.cast())
    }

    /// Each skill is as likely as another, however often it is cast.
    fn any_index(&mut self) -> Option<usize> {
        let skill = *self.rng.choice(self.skills)?;
        let casts_skill =
            |index: &usize| self.steps[*index].cast().is_some_and(|cast| cast.0 == skill);
        self.rng.choice((0..self.steps.len()).filter(casts_skill).collect::<Vec<_>>())
    }

    fn any_cast(&mut self) -> Option<(ComponentId, f64)> {
        self.steps[self.any_index()?].cast()
    }

    fn buff_cast(&mut self) -> Option<(ComponentId, f64)> {
        let kit = self.kit;
        (0..16).find_map(|_| self.any_cast().filter(|cast| kit[cast.0].gives_buff()))
    }
}
