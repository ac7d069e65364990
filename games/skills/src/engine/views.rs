//! Read-only queries of the store.

use super::dispatcher::{Dispatcher, modifier};
use crate::program::{CLOCK, PAYLOAD, REMAINING, Tag, View};
use crate::{ComponentId, Diagnostic, Rule};

impl Dispatcher {
    /// The clock view, in milliseconds.
    pub fn clock(&self) -> f64 {
        self.machine.memory[usize::from(CLOCK)]
    }

    /// One component's view, never below 0.
    ///
    /// # Errors
    ///
    /// `SKILL_FAILED` if the kit's code fails, and `BUDGET_EXCEEDED` if it takes too many steps.
    #[inline]
    pub fn view(&mut self, component: ComponentId, view: View) -> Result<f64, Diagnostic> {
        let entry =
            self.kit.components.get(component.index()).and_then(|found| found.views[view as usize]);
        let Some(entry) = entry else { return Ok(0.0) };
        self.machine.renew_budget();
        Ok(self.machine.evaluate(&self.kit, entry, Some(component))?.max(0.0))
    }

    /// The buff view: each stat that the components add to now, with its amount.
    ///
    /// # Errors
    ///
    /// As for [`view`](Self::view).
    pub fn buff(&mut self) -> Result<impl Iterator<Item = (&str, f64)>, Diagnostic> {
        self.gather_buff()?;
        let amounts = self.kit.stats.iter().zip(&self.machine.buff);
        Ok(amounts
            .filter(|(_, amount)| **amount != 0.0)
            .map(|(stat, &amount)| (&*stat.name, amount)))
    }

    /// Whether the condition of one of this kit's rules holds, given the time left in the fight.
    pub(crate) fn allows(&mut self, rule: &Rule, remaining: f64) -> Result<bool, Diagnostic> {
        let Some(condition) = rule.condition else { return Ok(true) };
        self.machine.memory[usize::from(REMAINING)] = remaining;
        self.machine.renew_budget();
        Ok(self.machine.evaluate(&self.kit, condition, Some(rule.skill))? != 0.0)
    }

    /// Gives `each` the skill and the amount of every event of the last play that deals damage.
    /// The buff is read once, as it is after the play.
    ///
    /// # Errors
    ///
    /// As for [`view`](Self::view), and `SKILL_FAILED` if an amount is not finite.
    pub fn damage(&mut self, mut each: impl FnMut(ComponentId, f64)) -> Result<(), Diagnostic> {
        let mut buff_is_known = false;
        for index in 0..self.machine.events.len() {
            let event = self.machine.events[index];
            if !matches!(event.tag, Tag::Damage | Tag::Dot) || event.numbers.contains(&0.0) {
                continue;
            }
            if !std::mem::replace(&mut buff_is_known, true) {
                self.gather_buff()?;
                (0..self.kit.stats.len()).for_each(|stat| self.set_formula_stat(stat, 0.0));
            }
            let modified = 0..modifier(&self.machine.modifiers, &event).len();
            for index in modified.clone() {
                let (stat, amount) = modifier(&self.machine.modifiers, &event)[index];
                self.set_formula_stat(stat.into(), amount);
            }
            self.machine.memory[usize::from(PAYLOAD[0])..][..2].copy_from_slice(&event.numbers);
            let formula = self.kit.program.formulas[usize::from(event.tag == Tag::Dot)];
            let amount = self.machine.evaluate(&self.kit, formula, Some(event.name))?;
            if !amount.is_finite() {
                let message =
                    format!("skill \"{}\": its damage is {amount}", self.kit[event.name].name);
                return Err(Diagnostic::new("SKILL_FAILED", "", 0, message));
            }
            each(event.name, amount);
            for index in modified {
                self.set_formula_stat(
                    modifier(&self.machine.modifiers, &event)[index].0.into(),
                    0.0,
                );
            }
        }
        Ok(())
    }

    fn gather_buff(&mut self) -> Result<(), Diagnostic> {
        self.machine.buff.fill(0.0);
        self.machine.renew_budget();
        self.machine.evaluate(&self.kit, self.kit.program.buff, None).map(drop)
    }

    #[inline]
    fn set_formula_stat(&mut self, index: usize, modifier: f64) {
        let stat = &self.kit.stats[index];
        let added = stat.stacking.combine(self.machine.buff[index], modifier);
        let slot = usize::from(self.kit.program.formula_stats) + index;
        self.machine.memory[slot] = stat.stacking.combine(stat.character, added);
    }
}
