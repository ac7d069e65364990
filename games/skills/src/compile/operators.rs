//! Arithmetic and assignment, on numbers and on blocks of stats.

use std::rc::Rc;

use super::value::{Operand, Value, ZERO};
use super::{Compiler, Purpose};
use crate::diagnostic::unknown;
use crate::stats::Stacking;
use crate::syntax::{Name, Operator, Result, Span};

impl<'a> Compiler<'a> {
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        left: &Value<'a>,
        right: &Value<'a>,
        at: Span,
    ) -> Result<Value<'a>> {
        let amounts = match (operator, left, right) {
            (Operator::Add, Value::Stats(_) | Value::Table(_), _) => {
                let (left, right) = (self.stats_of(left, at)?, self.stats_of(right, at)?);
                (0..left.len())
                    .map(|stat| {
                        self.combine(self.stats[stat].stacking, left[stat], right[stat], at)
                    })
                    .collect()
            }
            (Operator::Multiply, block @ (Value::Stats(_) | Value::Table(_)), factor)
            | (Operator::Multiply, factor, block @ (Value::Stats(_) | Value::Table(_))) => {
                let factor = self.asm.hold(factor.number(at)?, at)?;
                self.stats_of(block, at)?
                    .iter()
                    .map(|&amount| self.kept(operator, amount, factor, at))
                    .collect()
            }
            _ => {
                return self
                    .asm
                    .calculate(operator, left.number(at)?, right.number(at)?, at)
                    .map(Value::Number);
            }
        };
        Result::<Rc<[Operand]>>::map(amounts, Value::Stats)
    }

    pub(super) fn stats_of(&mut self, value: &Value<'a>, at: Span) -> Result<Rc<[Operand]>> {
        self.charge(self.stats.len(), at)?;
        match value {
            Value::Stats(amounts) => Ok(amounts.clone()),
            Value::Table(entries) => {
                let mut amounts = vec![ZERO; self.stats.len()];
                for (name, amount) in entries.iter() {
                    amounts[self.stat(name)?] = amount.number(name.at)?;
                }
                Ok(amounts.into())
            }
            other => Err(other.is_not("stats, such as {NAME: 10}", at)),
        }
    }

    /// A stat's index, by its name in any letter case.
    pub(super) fn stat(&self, Name { text, at }: &Name) -> Result<usize> {
        let found = self.stats.iter().position(|stat| stat.name.eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            at.problem(unknown("stat", text, self.stats.iter().map(|stat| &*stat.name)))
        })
    }

    pub(super) fn assign(&mut self, place: &Value<'a>, value: &Value<'a>, at: Span) -> Result<()> {
        match place {
            Value::Number(place) => self.write(*place, value.number(at)?, at),
            Value::Stats(targets) => {
                let amounts = self.stats_of(value, at)?;
                targets
                    .iter()
                    .zip(&*amounts)
                    .try_for_each(|(&place, &amount)| self.write(place, amount, at))
            }
            other => Err(other.is_not("a var, or a field that holds a number or stats", at)),
        }
    }

    /// The skill whose reducer this is. Nothing else may change the store or give events.
    pub(super) fn require_reducer(&self, at: Span) -> Result<usize> {
        match self.purpose {
            Purpose::Reducer(skill) => Ok(skill),
            _ => Err(at.problem("only a reducer can change the store or give events")),
        }
    }

    fn write(&mut self, place: Operand, value: Operand, at: Span) -> Result<()> {
        match place {
            Operand::Variable(slot) => self.asm.store(slot, value, at),
            Operand::State(slot) => {
                self.require_reducer(at).and_then(|_| self.asm.store(slot, value, at))
            }
            _ => Err(at.problem("this cannot be changed; only a var or an entity's field can")),
        }
    }

    fn combine(&mut self, stacking: Stacking, a: Operand, b: Operand, at: Span) -> Result<Operand> {
        let sum = self.kept(Operator::Add, a, b, at)?;
        let operator = match stacking {
            Stacking::Additive => return Ok(sum),
            _ if a == ZERO || b == ZERO => return Ok(sum),
            Stacking::Compound => Operator::Add,
            Stacking::Diminishing => Operator::Subtract,
        };
        let share = self.kept(Operator::Multiply, Operand::Constant(0.01), a, at)?;
        let overlap = self.kept(Operator::Multiply, share, b, at)?;
        self.kept(operator, sum, overlap, at)
    }

    /// A result that may be read more than once.
    fn kept(&mut self, operator: Operator, a: Operand, b: Operand, at: Span) -> Result<Operand> {
        self.asm.calculate(operator, a, b, at).and_then(|result| self.asm.hold(result, at))
    }
}
