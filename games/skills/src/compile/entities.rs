//! Entities and their lists: where their fields live.

use std::rc::Rc;

use super::calls::require_count;
use super::statements::Loop;
use super::value::{Entities, Entity, Fields, Operand, Value, find};
use super::{Compiler, Frame, Purpose};
use crate::diagnostic::unknown;
use crate::program::{Instruction, Rows, Slot};
use crate::syntax::{Content, Name, Operator, Result, Span, Statement};

impl<'a> Compiler<'a> {
    /// Reserves consecutive slots for an entity, and sets their initial values.
    pub(super) fn allocate(&mut self, name: &'a Name, in_list: bool) -> Result<Entity<'a>> {
        let ancestry = self.declared.entity(name)?;
        let mut fields = Vec::new();
        for slot in ancestry.slots() {
            let at = slot.name.at;
            self.charge(1, at)?;
            let value = match &slot.content {
                Content::Number(first) => {
                    let first =
                        self.within(Frame::default(), |this| this.constant_number(first))?;
                    let slot = self.asm.reserve(1, at)?;
                    self.asm.program.memory[usize::from(slot)] = first;
                    Value::Number(Operand::State(slot))
                }
                Content::List { .. } if in_list => {
                    return Err(at.problem("an entity in a list cannot hold a list"));
                }
                Content::List { entity, capacity } => {
                    let capacity =
                        self.within(Frame::default(), |this| this.constant_number(capacity))?;
                    Value::Entities(self.allocate_list(entity, capacity, at)?)
                }
                _ => {
                    let first = self.asm.reserve(self.stats.len(), at)?;
                    Value::Stats((first..).take(self.stats.len()).map(Operand::State).collect())
                }
            };
            fields.push((&*slot.name.text, value));
        }
        Ok(Rc::new(Fields { ancestry, fields }))
    }

    /// Each field that a table names, with the value for it.
    pub(super) fn fields_in(
        &self,
        entity: &Entity<'a>,
        table: &Value<'a>,
        at: Span,
    ) -> Result<Vec<(Value<'a>, Value<'a>)>> {
        let Value::Table(entries) = table else {
            return Err(table.is_not("a table of fields", at));
        };
        let pair = |(name, value): &(&Name, Value<'a>)| {
            let known = entity.fields.iter().map(|(field, _)| *field);
            let missing = || name.at.problem(unknown("field", &name.text, known));
            Ok((find(&entity.fields, &name.text).ok_or_else(missing)?.clone(), value.clone()))
        };
        entries.iter().map(pair).collect()
    }

    pub(super) fn push(
        &mut self,
        list: &Entities<'a>,
        args: &[Value<'a>],
        at: Span,
    ) -> Result<Value<'a>> {
        self.require_reducer(at)?;
        require_count("push", 1, args.len(), at)?;
        // The same fields are set on every push, so the others keep their first values.
        let (row, entity) = self.allocate_row(list.element)?;
        for (field, value) in self.fields_in(&entity, &args[0], at)? {
            self.assign(&field, &value, at)?;
        }
        self.asm.emit(Instruction::Save { row, rows: list.rows, index: list.length }, at)?;
        self.increase(list.length, 1.0, at).map(|()| Value::Nothing)
    }

    /// Each item is copied out, visited, and copied back behind the last that was kept.
    pub(super) fn each_entity(
        &mut self,
        name: &'a Name,
        list: &Entities<'a>,
        body: &'a [Statement],
    ) -> Result<()> {
        let (at, rows) = (name.at, list.rows);
        if let Some(exit) = body.iter().find_map(leaves_early) {
            return Err(exit.problem("a loop over an entity's list must visit every item"));
        }
        let writes = matches!(self.purpose, Purpose::Reducer(_));
        let (row, entity) = self.allocate_row(list.element)?;
        let (read, kept) = (self.counter(at)?, self.counter(at)?);
        // A `require` in something that the body calls would leave the list half moved.
        let catches = std::mem::take(&mut self.catches);
        self.emit_loop(at, |this, end| {
            let more = this.asm.calculate(
                Operator::Less,
                Operand::Held(read),
                Operand::State(list.length),
                at,
            )?;
            this.asm.jump_if(more, false, end, at)?;
            this.asm.emit(Instruction::Load { row, rows, index: read }, at)?;
            this.increase(read, 1.0, at)?;
            let next = this.asm.label();
            this.loop_body(
                Loop { end, drop: Some(next) },
                Some((name, Value::Entity(entity))),
                body,
            )?;
            if writes {
                this.asm.emit(Instruction::Save { row, rows, index: kept }, at)?;
                this.increase(kept, 1.0, at)?;
            }
            this.asm.place(next);
            Ok(())
        })?;
        self.catches = catches;
        if writes { self.asm.store(list.length, Operand::Held(kept), at) } else { Ok(()) }
    }

    fn allocate_row(&mut self, element: &'a Name) -> Result<(Slot, Entity<'a>)> {
        let first = self.asm.reserve(0, element.at)?;
        Ok((first, self.allocate(element, true)?))
    }

    fn allocate_list(
        &mut self,
        element: &'a Name,
        capacity: f64,
        at: Span,
    ) -> Result<Rc<Entities<'a>>> {
        if !(1.0..=1000.0).contains(&capacity) {
            return Err(at.problem("a list holds from 1 to 1000 items"));
        }
        let (length, capacity) = (self.asm.reserve(1, at)?, capacity as u16);
        let (first, _) = self.allocate_row(element)?;
        let width = self.asm.reserve(0, at)? - first;
        self.asm.reserve(usize::from(width) * usize::from(capacity - 1), at)?;
        Ok(Rc::new(Entities { element, length, rows: Rows { first, width, capacity } }))
    }
}

/// Where a statement would leave the loop that it is in, if it would.
fn leaves_early(statement: &Statement) -> Option<Span> {
    fn search(statement: &Statement, breaks_count: bool) -> Option<Span> {
        use crate::syntax::StatementKind::*;
        let within = |body: &[Statement], breaks| body.iter().find_map(|line| search(line, breaks));
        match &statement.kind {
            Return(_) => Some(statement.at),
            Break if breaks_count => Some(statement.at),
            If(_, then, otherwise) => {
                within(then, breaks_count).or_else(|| within(otherwise, breaks_count))
            }
            Try { body, .. } => within(body, breaks_count),
            While(_, body) | Repeat(_, body) | For(_, _, body) => within(body, false),
            _ => None,
        }
    }
    search(statement, true)
}
