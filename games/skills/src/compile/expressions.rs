//! Names, fields, lists and conditions.

use super::assembler::Label;
use super::declarations::require_distinct;
use super::value::{MAX_VALUE_SIZE, Operand, Value, find};
use super::{Compiler, Owner, Purpose};
use crate::diagnostic::unknown;
use crate::program::{CLOCK, Instruction, REMAINING, Rows, View};
use crate::syntax::{Expr, ExprKind, Name, Operator, Result, Span};

impl<'a> Compiler<'a> {
    pub(super) fn value(&mut self, expr: &'a Expr) -> Result<Value<'a>> {
        let at = expr.at;
        self.nested(at, |this| match &expr.kind {
            ExprKind::Number(number) => Ok(Value::constant(*number)),
            ExprKind::Text(name) if this.purpose == Purpose::Condition => {
                this.charge(name.len(), at)?;
                this.declared.skill(name, at).map(Value::Skill)
            }
            ExprKind::Text(_) => {
                Err(at.problem("text is not a value here; numbers need no quotes"))
            }
            ExprKind::Name(name) => this.named(name, at),
            ExprKind::Field(whole, name) => {
                this.value(whole).and_then(|whole| this.field(whole, name))
            }
            ExprKind::Index(list, index) => this.item(list, index),
            ExprKind::Call { receiver, name, args } => this.call(receiver.as_deref(), name, args),
            ExprKind::Binary(operator, left, right) => {
                let left = if has_call(right) { this.held(left)? } else { this.value(left)? };
                let right = this.value(right)?;
                this.operate(*operator, &left, &right, at)
            }
            ExprKind::Not(inner) => {
                let inner = this.value(inner)?;
                this.operate(Operator::Equal, &inner, &Value::constant(0.0), at)
            }
            ExprKind::And(left, right) => this.logical(left, right, false),
            ExprKind::Or(left, right) => this.logical(left, right, true),
            ExprKind::If(condition, then, otherwise) => this.choice(condition, then, otherwise),
            ExprKind::List(items) => {
                let items = items.iter().map(|item| this.held(item)).collect::<Result<_>>()?;
                this.bounded(Value::List(items), at)
            }
            ExprKind::Table(entries) => {
                require_distinct(entries.iter().map(|(key, _)| key))?;
                let entries = entries
                    .iter()
                    .map(|(key, value)| Ok((key, this.held(value)?)))
                    .collect::<Result<_>>()?;
                this.bounded(Value::Table(entries), at)
            }
        })
    }

    pub(super) fn number(&mut self, expr: &'a Expr) -> Result<Operand> {
        self.value(expr)?.number(expr.at)
    }

    /// A value that later changes to the store leave as it is.
    pub(super) fn held(&mut self, expr: &'a Expr) -> Result<Value<'a>> {
        self.value(expr).and_then(|value| self.hold(value, expr.at))
    }

    pub(super) fn hold(&mut self, value: Value<'a>, at: Span) -> Result<Value<'a>> {
        Ok(match value {
            Value::Number(operand) => Value::Number(self.asm.hold(operand, at)?),
            Value::Stats(amounts) => {
                self.charge(amounts.len(), at)?;
                let held = amounts.iter().map(|&amount| self.asm.hold(amount, at));
                Value::Stats(held.collect::<Result<_>>()?)
            }
            other => other,
        })
    }

    /// Jumps if a condition's truth is `sense`. `and` and `or` short-circuit.
    pub(super) fn jump_if(&mut self, condition: &'a Expr, sense: bool, label: Label) -> Result<()> {
        self.nested(condition.at, |this| match (&condition.kind, sense) {
            (ExprKind::Not(inner), _) => this.jump_if(inner, !sense, label),
            (ExprKind::And(left, right), false) | (ExprKind::Or(left, right), true) => {
                this.jump_if(left, sense, label)?;
                this.jump_if(right, sense, label)
            }
            (ExprKind::And(left, right) | ExprKind::Or(left, right), _) => {
                let decided = this.asm.label();
                this.jump_if(left, !sense, decided)?;
                this.jump_if(right, sense, label)?;
                this.asm.place(decided);
                Ok(())
            }
            _ => this
                .number(condition)
                .and_then(|number| this.asm.jump_if(number, sense, label, condition.at)),
        })
    }

    fn bounded(&mut self, value: Value<'a>, at: Span) -> Result<Value<'a>> {
        let size = value.size(MAX_VALUE_SIZE);
        self.charge(size, at)?;
        if size > MAX_VALUE_SIZE {
            return Err(
                at.problem(format!("a list or a table holds at most {MAX_VALUE_SIZE} values"))
            );
        }
        Ok(value)
    }

    fn named(&mut self, name: &str, at: Span) -> Result<Value<'a>> {
        let frame = &self.frames[self.frames.len() - 1];
        let parts = match &frame.owner {
            Owner::Nobody => &[][..],
            Owner::Skill(index) => &self.skills[*index].parts,
            Owner::Entity(entity) => &entity.fields,
        };
        let search = frame.locals.len() + parts.len() + self.settings.len();
        let setting = || {
            let found = self.settings.iter().find(|(known, _)| known == name);
            found.map(|&(_, value)| Value::constant(value))
        };
        let built_in = || match name {
            "true" | "false" => Some(Value::constant(f64::from(name == "true"))),
            "clock" => Some(Value::Number(Operand::Held(CLOCK))),
            "character" => Some(Value::Stats(
                self.stats.iter().map(|stat| Operand::Constant(stat.character)).collect(),
            )),
            "remaining" if self.purpose == Purpose::Condition => {
                Some(Value::Number(Operand::Held(REMAINING)))
            }
            _ => None,
        };
        let found = find(&frame.locals, name)
            .or_else(|| find(parts, name))
            .cloned()
            .or_else(setting)
            .or_else(built_in);
        let found = found.ok_or_else(|| {
            let own = frame.locals.iter().chain(parts).map(|(name, _)| *name);
            let settings = self.settings.iter().map(|(setting, _)| &**setting);
            at.problem(unknown("value", name, own.chain(settings).chain(["clock", "character"])))
        })?;
        self.charge(search / 16, at)?;
        Ok(found)
    }

    fn field(&mut self, whole: Value<'a>, name: &Name) -> Result<Value<'a>> {
        let Name { text, at } = name;
        let missing =
            |known: &mut dyn Iterator<Item = &str>| at.problem(unknown("field", text, known));
        match whole {
            Value::Entity(entity) => find(&entity.fields, text)
                .cloned()
                .ok_or_else(|| missing(&mut entity.fields.iter().map(|field| field.0))),
            Value::Table(entries) => {
                let found = entries
                    .iter()
                    .find(|(key, _)| key.text == *text)
                    .map(|(_, value)| value.clone());
                found.ok_or_else(|| missing(&mut entries.iter().map(|(key, _)| &*key.text)))
            }
            Value::Stats(amounts) => Ok(Value::Number(amounts[self.stat(name)?])),
            Value::Skill(index) => {
                if !View::ALL.iter().any(|view| view.name() == text) {
                    return Err(at.problem(unknown("view", text, View::ALL.map(View::name))));
                }
                let kind = &self.skills[index].ancestry;
                let lacking = || at.problem(format!("kind {} has no view {text}", kind.name()));
                let view = kind.function(text, true, 0).ok_or_else(lacking)?;
                let number = self.inline(Owner::Skill(index), view, Vec::new(), *at)?;
                self.operate(Operator::Max, &number, &Value::constant(0.0), *at)
            }
            other => Err(other.is_not("something with fields", *at)),
        }
    }

    fn item(&mut self, list: &'a Expr, index: &'a Expr) -> Result<Value<'a>> {
        let at = index.at;
        let items = match self.value(list)? {
            Value::List(items) => items,
            other => return Err(other.is_not("a list", list.at)),
        };
        let index = self.number(index)?;
        if let Operand::Constant(place) = index {
            let item = items.get(place as usize).filter(|_| place >= 0.0).cloned();
            return item.ok_or_else(|| {
                at.problem(format!("a list of {} has no place {place}", items.len()))
            });
        }
        let rows = Rows {
            first: self.asm.reserve(items.len(), at)?,
            width: 1,
            capacity: items.len() as u16,
        };
        for (item, slot) in items.iter().zip(rows.first..) {
            match item.number(list.at)? {
                Operand::Constant(number) => self.asm.program.memory[usize::from(slot)] = number,
                operand => self.asm.store(slot, operand, at)?,
            }
        }
        let (row, index) = (self.asm.scratch(at)?, self.asm.slot(index, at)?);
        self.asm.emit(Instruction::Load { row, rows, index }, at)?;
        Ok(Value::Number(Operand::Held(row)))
    }

    /// `and` or `or` as a number. The left side settles it if its truth is `settles`.
    fn logical(&mut self, left: &'a Expr, right: &'a Expr, settles: bool) -> Result<Value<'a>> {
        let at = left.at;
        let left = self.held(left)?.number(at)?;
        let truth = |this: &mut Self| {
            let right = this.number(right)?;
            this.asm.calculate(Operator::Unequal, right, Operand::Constant(0.0), at)
        };
        let settled = Operand::Constant(f64::from(settles));
        match left {
            Operand::Constant(number) if (number != 0.0) == settles => {
                self.dead_code(at, truth).map(|_| settled)
            }
            Operand::Constant(_) => truth(self),
            _ => {
                let (result, end) = (self.asm.scratch(at)?, self.asm.label());
                self.asm.store(result, settled, at)?;
                self.asm.jump_if(left, settles, end, at)?;
                truth(self).and_then(|truth| self.asm.store(result, truth, at))?;
                self.asm.place(end);
                Ok(Operand::Held(result))
            }
        }
        .map(Value::Number)
    }

    /// Checks code that will not run.
    fn dead_code<T>(&mut self, at: Span, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let past = self.asm.label();
        self.asm.jump(past, at)?;
        let checked = work(self);
        self.asm.place(past);
        checked
    }

    fn choice(
        &mut self,
        condition: &'a Expr,
        then: &'a Expr,
        otherwise: &'a Expr,
    ) -> Result<Value<'a>> {
        let at = condition.at;
        let truth = self.number(condition)?;
        if let Operand::Constant(number) = truth {
            let (taken, other) = if number != 0.0 { (then, otherwise) } else { (otherwise, then) };
            self.dead_code(at, |this| this.value(other))?;
            return self.value(taken);
        }
        let (second, end) = (self.asm.label(), self.asm.label());
        self.asm.jump_if(truth, false, second, at)?;
        let first = self.value(then)?;
        let variable = |this: &mut Self| this.asm.scratch(at).map(Operand::Variable);
        let result = match first {
            Value::Number(_) => Value::Number(variable(self)?),
            _ => {
                Value::Stats((0..self.stats.len()).map(|_| variable(self)).collect::<Result<_>>()?)
            }
        };
        self.assign(&result, &first, then.at)?;
        self.asm.jump(end, at)?;
        self.asm.place(second);
        self.value(otherwise).and_then(|second| self.assign(&result, &second, otherwise.at))?;
        self.asm.place(end);
        Ok(result)
    }
}

/// A call may change what was read before it.
fn has_call(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Name(_) => false,
        ExprKind::Field(inner, _) | ExprKind::Not(inner) => has_call(inner),
        ExprKind::Binary(_, left, right) => has_call(left) || has_call(right),
        _ => true,
    }
}
