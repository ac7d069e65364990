use super::assembler::Label;
use super::value::{Operand, Value, ZERO};
use super::{Compiler, Purpose};
use crate::program::{Instruction, Slot, Tag};
use crate::syntax::{Expr, Name, Operator, Result, Span, Statement, StatementKind};

#[derive(Clone, Copy)]
pub struct Loop {
    pub end: Label,
    /// Where `drop` goes, in a loop over an entity's list.
    pub drop: Option<Label>,
}

impl<'a> Compiler<'a> {
    pub(super) fn statement(&mut self, statement: &'a Statement) -> Result<()> {
        let at = statement.at;
        self.nested(at, |this| match &statement.kind {
            StatementKind::Let(name, value) => this.held(value).map(|value| this.bind(name, value)),
            StatementKind::Var(name, value) => {
                let slot = this.number(value).and_then(|first| this.variable(first, at))?;
                this.bind(name, Value::Number(Operand::Variable(slot)));
                Ok(())
            }
            StatementKind::Assign(place, operator, value) => {
                let (mut value, place) = (this.value(value)?, this.value(place)?);
                if let Some(operator) = operator {
                    value = this.operate(*operator, &place, &value, at)?;
                }
                this.assign(&place, &value, at)
            }
            StatementKind::If(condition, then, otherwise) => {
                this.branch(condition, then, otherwise)
            }
            StatementKind::While(condition, body) => this.emit_loop(at, |this, end| {
                this.jump_if(condition, false, end)?;
                this.loop_body(Loop { end, drop: None }, None, body)
            }),
            StatementKind::Repeat(count, body) => this.repeat(count, body),
            StatementKind::For(name, list, body) => this.each(name, list, body),
            StatementKind::Break => {
                let inner = this.frame().loops.last().copied();
                this.asm.jump(inner.ok_or_else(|| at.problem("break needs a loop"))?.end, at)
            }
            StatementKind::Drop => {
                this.require_reducer(at)?;
                let label = this.frame().loops.iter().rev().find_map(|labels| labels.drop);
                this.asm.jump(
                    label.ok_or_else(|| at.problem("drop needs a loop over an entity's list"))?,
                    at,
                )
            }
            StatementKind::Require(condition) => this.require(condition),
            StatementKind::Try { quietly, body } => {
                this.catching(*quietly, |this| this.block(body))
            }
            StatementKind::Return(value) => this.early_return(value.as_ref(), at),
            StatementKind::Give(_) if this.purpose != Purpose::Buff => {
                Err(at.problem("give belongs in view buff"))
            }
            StatementKind::Give(stats) => {
                let amounts = this.value(stats).and_then(|stats| this.stats_of(&stats, at))?;
                let block = this.asm.block(&amounts, at)?;
                this.asm.emit(Instruction::Give { block }, at)
            }
            StatementKind::Call(call) => this.value(call).map(drop),
        })
    }

    /// Compiles code that a failed `require` ends.
    pub(super) fn catching(
        &mut self,
        quietly: bool,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let end = self.asm.label();
        self.catches.push((end, quietly));
        body(self)?;
        self.catches.pop();
        self.asm.place(end);
        Ok(())
    }

    pub(super) fn variable(&mut self, first: Operand, at: Span) -> Result<Slot> {
        let slot = self.asm.scratch(at)?;
        self.asm.store(slot, first, at).map(|()| slot)
    }

    pub(super) fn increase(&mut self, slot: Slot, by: f64, at: Span) -> Result<()> {
        let sum =
            self.asm.calculate(Operator::Add, Operand::Held(slot), Operand::Constant(by), at)?;
        self.asm.store(slot, sum, at)
    }

    /// Emits a loop whose body repeats until it jumps to the label that it is given.
    pub(super) fn emit_loop(
        &mut self,
        at: Span,
        turn: impl FnOnce(&mut Self, Label) -> Result<()>,
    ) -> Result<()> {
        let (target, end) = (self.asm.mark_target(), self.asm.label());
        turn(self, end)?;
        self.asm.emit(Instruction::Repeat { target }, at)?;
        self.asm.place(end);
        Ok(())
    }

    pub(super) fn loop_body(
        &mut self,
        labels: Loop,
        item: Option<(&'a Name, Value<'a>)>,
        body: &'a [Statement],
    ) -> Result<()> {
        let outer = self.frame().locals.len();
        self.frame().locals.extend(item.map(|(name, value)| (&*name.text, value)));
        self.frame().loops.push(labels);
        self.block(body)?;
        self.frame().loops.pop();
        self.frame().locals.truncate(outer);
        Ok(())
    }

    fn block(&mut self, statements: &'a [Statement]) -> Result<()> {
        let outer = self.frame().locals.len();
        statements.iter().try_for_each(|statement| self.statement(statement))?;
        self.frame().locals.truncate(outer);
        Ok(())
    }

    fn bind(&mut self, name: &'a Name, value: Value<'a>) {
        self.frame().locals.push((&name.text, value));
    }

    fn branch(
        &mut self,
        condition: &'a Expr,
        then: &'a [Statement],
        otherwise: &'a [Statement],
    ) -> Result<()> {
        let (second, end) = (self.asm.label(), self.asm.label());
        self.jump_if(condition, false, second)?;
        self.block(then)?;
        if !otherwise.is_empty() {
            self.asm.jump(end, condition.at)?;
        }
        self.asm.place(second);
        self.block(otherwise)?;
        self.asm.place(end);
        Ok(())
    }

    fn repeat(&mut self, count: &'a Expr, body: &'a [Statement]) -> Result<()> {
        let at = count.at;
        let left = self.number(count).and_then(|count| self.variable(count, at))?;
        self.emit_loop(at, |this, end| {
            let more = this.asm.calculate(
                Operator::AtLeast,
                Operand::Held(left),
                Operand::Constant(1.0),
                at,
            )?;
            this.asm.jump_if(more, false, end, at)?;
            this.increase(left, -1.0, at)?;
            this.loop_body(Loop { end, drop: None }, None, body)
        })
    }

    fn each(&mut self, name: &'a Name, list: &'a Expr, body: &'a [Statement]) -> Result<()> {
        let items = match self.value(list)? {
            Value::List(items) => items,
            Value::Entities(entities) => return self.each_entity(name, &entities, body),
            other => return Err(other.is_not("a list", list.at)),
        };
        let end = self.asm.label();
        for item in items.iter() {
            self.charge(1, list.at)?;
            self.loop_body(Loop { end, drop: None }, Some((name, item.clone())), body)?;
        }
        self.asm.place(end);
        Ok(())
    }

    fn require(&mut self, condition: &'a Expr) -> Result<()> {
        let at = condition.at;
        let outside = || at.problem("only a reducer can require something");
        let (end, quietly) = self.catches.last().copied().ok_or_else(outside)?;
        let met = self.asm.label();
        self.jump_if(condition, true, met)?;
        if !quietly {
            self.event(Tag::Reject, &[], at)?;
        }
        self.asm.jump(end, at)?;
        self.asm.place(met);
        Ok(())
    }

    fn early_return(&mut self, value: Option<&'a Expr>, at: Span) -> Result<()> {
        if self.frame().exit.is_some() && self.frame().result.is_some() != value.is_some() {
            return Err(at.problem("every return of a function gives a value, or none does"));
        }
        if let Some(value) = value {
            let number = self.number(value)?;
            let result = self.frame().result.map_or_else(|| self.asm.scratch(at), Ok)?;
            self.frame().result = Some(result);
            self.asm.store(result, number, at)?;
        }
        let exit = self.frame().exit.unwrap_or_else(|| self.asm.label());
        self.frame().exit = Some(exit);
        self.asm.jump(exit, at)
    }

    pub(super) fn counter(&mut self, at: Span) -> Result<Slot> {
        self.variable(ZERO, at)
    }
}
