//! Values that are worked out when the kit is loaded: settings, stats and first values.

use super::Compiler;
use super::declarations::StatChange;
use super::value::{MAX_VALUE_SIZE, Operand, Value};
use crate::diagnostic::unknown;
use crate::stats::{Stacking, Stat};
use crate::syntax::{Assignment, Expr, Name, Operator, Result, Span};

const MAX_STATS: usize = 128;
const MAX_SETTINGS: usize = 256;

impl<'a> Compiler<'a> {
    /// Whether each condition holds under the settings. A missing condition counts as true.
    pub(super) fn evaluate_conditions(mut self, all: &[Option<&'a Expr>]) -> Result<Vec<bool>> {
        if all.iter().any(Option::is_some) {
            self.evaluate_settings()?;
        }
        let mut holds = |condition| self.constant_number(condition).map(|truth| truth != 0.0);
        all.iter().map(|condition| condition.map_or(Ok(true), &mut holds)).collect()
    }

    pub(super) fn evaluate_settings(&mut self) -> Result<()> {
        for &(assignment, is_first) in &self.declared.settings {
            let Name { text, at } = &assignment.name;
            let index =
                match self.settings.iter().position(|(name, _)| name.eq_ignore_ascii_case(text)) {
                    Some(index) => index,
                    None if !is_first => {
                        let known = self.settings.iter().map(|(name, _)| &**name);
                        return Err(at.problem(unknown("setting", text, known)));
                    }
                    None if self.settings.len() == MAX_SETTINGS => {
                        return Err(
                            at.problem(format!("a kit has at most {MAX_SETTINGS} settings"))
                        );
                    }
                    None => {
                        self.settings.push((text.clone(), 0.0));
                        self.settings.len() - 1
                    }
                };
            let value = self.changed_number(self.settings[index].1, assignment)?;
            if let Some(range) = self.declared.ranges.get(&text.to_ascii_lowercase())
                && (value.fract() != 0.0 || !range.contains(&value))
            {
                let (min, max) = (range.start(), range.end());
                let problem = format!("{text} is a whole number from {min} to {max}, not {value}");
                return Err(at.problem(problem));
            }
            self.settings[index].1 = value;
        }
        Ok(())
    }

    pub(super) fn evaluate_stats(&mut self) -> Result<()> {
        for &(name, rule) in &self.declared.stats {
            if self.stat(name).is_ok() {
                return Err(name.at.problem(format!("there is a stat {} already", name.text)));
            }
            if self.stats.len() == MAX_STATS {
                return Err(name.at.problem(format!("a kit has at most {MAX_STATS} stats")));
            }
            let stacking = rule.map_or(Ok(Stacking::Additive), |Name { text, at }| {
                let found = Stacking::NAMES.into_iter().find(|(known, _)| known == text);
                let known = Stacking::NAMES.map(|(name, _)| name);
                found.map(|(_, rule)| rule).ok_or_else(|| at.problem(unknown("rule", text, known)))
            })?;
            self.stats.push(Stat { name: name.text.clone(), stacking, character: 0.0 });
        }
        for &change in &self.declared.stat_changes {
            match change {
                StatChange::One(change) => {
                    let index = self.stat(&change.name)?;
                    self.stats[index].character =
                        self.changed_number(self.stats[index].character, change)?;
                }
                StatChange::All(expr) => {
                    let value = self.changed(None, expr)?;
                    let amounts = self.stats_of(&value, expr.at)?;
                    for (stat, &amount) in self.stats.iter_mut().zip(&*amounts) {
                        stat.character = number_of(&Value::Number(amount), expr.at)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// A value that must not depend on the store.
    pub(super) fn constant(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Value<'a>>,
        at: Span,
    ) -> Result<Value<'a>> {
        // The code emitted here never runs, so it must not reserve slots between an entity's fields.
        let (slots, before) = (self.asm.program.memory.len(), self.asm.position());
        let value = work(self)?;
        self.charge(value.size(MAX_VALUE_SIZE), at)?;
        let code = &self.asm.program.code[before as usize..];
        let is_idle = code.iter().all(|op| matches!(op, crate::program::Instruction::Jump { .. }));
        if !value.is_constant() || (!is_idle && self.asm.program.memory.len() > slots) {
            return Err(
                at.problem("this must be a finite value that is known when the kit is loaded")
            );
        }
        Ok(value)
    }

    pub(super) fn constant_number(&mut self, expr: &'a Expr) -> Result<f64> {
        self.changed(None, expr).and_then(|value| number_of(&value, expr.at))
    }

    /// Evaluates a constant, and combines it with an earlier value if there is an operator such as `+=`.
    pub(super) fn changed(
        &mut self,
        change: Option<(Operator, Value<'a>)>,
        expr: &'a Expr,
    ) -> Result<Value<'a>> {
        let work = |this: &mut Self| {
            let value = this.value(expr)?;
            change.map_or(Ok(value.clone()), |(operator, earlier)| {
                this.operate(operator, &earlier, &value, expr.at)
            })
        };
        self.constant(work, expr.at)
    }

    /// Sets the first value of an entity's field.
    pub(super) fn preset(&mut self, field: &Value<'a>, value: &Value<'a>, at: Span) -> Result<()> {
        let pairs = match field {
            Value::Stats(targets) => {
                targets.iter().copied().zip(self.stats_of(value, at)?.to_vec()).collect()
            }
            _ => vec![(field.number(at)?, value.number(at)?)],
        };
        for pair in pairs {
            if let (Operand::State(slot), Operand::Constant(number)) = pair {
                self.asm.program.memory[usize::from(slot)] = number;
            }
        }
        Ok(())
    }

    fn changed_number(&mut self, earlier: f64, change: &'a Assignment) -> Result<f64> {
        let earlier = change.operator.map(|operator| (operator, Value::constant(earlier)));
        self.changed(earlier, &change.value).and_then(|value| number_of(&value, change.value.at))
    }
}

fn number_of(constant: &Value, at: Span) -> Result<f64> {
    match constant {
        Value::Number(Operand::Constant(number)) => Ok(*number),
        other => Err(other.is_not("a number", at)),
    }
}
