//! Calls: functions are inlined, and the built-in ones become instructions.

use super::value::{Operand, Value};
use super::{Compiler, Frame, Owner};
use crate::diagnostic::unknown;
use crate::program::{Instruction, Tag};
use crate::syntax::{Expr, Function, Name, Operator, Result, Span, StatementKind};

/// Each built-in function, with its minimum and maximum number of arguments.
const BUILT_IN: [(&str, usize, usize); 10] = [
    ("min", 2, 2),
    ("max", 2, 2),
    ("floor", 1, 1),
    ("len", 1, 1),
    ("deal", 2, 3),
    ("delay", 1, 1),
    ("elapsed", 1, 1),
    ("keydown_end", 0, 0),
    ("afflict", 2, 2),
    ("dot", 3, 3),
];

impl<'a> Compiler<'a> {
    pub(super) fn call(
        &mut self,
        receiver: Option<&'a Expr>,
        name: &'a Name,
        args: &'a [Expr],
    ) -> Result<Value<'a>> {
        let Name { text, at } = name;
        let receiver = receiver.map(|receiver| self.value(receiver)).transpose()?;
        let args = args.iter().map(|arg| self.held(arg)).collect::<Result<Vec<_>>>()?;
        let owner = match &receiver {
            None => self.frame().owner.clone(),
            Some(Value::Entity(entity)) => Owner::Entity(entity.clone()),
            Some(Value::Entities(list)) if text == "push" => return self.push(list, &args, *at),
            Some(other) => return Err(other.is_not("an entity", *at)),
        };
        let ancestry = match &owner {
            Owner::Nobody => None,
            Owner::Skill(index) => Some(self.skills[*index].ancestry.clone()),
            Owner::Entity(entity) => Some(entity.ancestry.clone()),
        };
        if text == "super" && receiver.is_none() {
            let inherited =
                self.frame().function.zip(ancestry).and_then(|((current, level), ancestry)| {
                    ancestry.function(&current.name.text, current.is_view(), level + 1)
                });
            let inherited =
                inherited.ok_or_else(|| at.problem("no parent has a version of this to call"))?;
            return self.inline(owner, inherited, args, *at);
        }
        let definitions = ancestry.iter().flat_map(|ancestry| &ancestry.0);
        self.charge(definitions.map(|owner| owner.functions.len()).sum::<usize>() / 16, *at)?;
        if let Some(own) = ancestry.as_ref().and_then(|ancestry| ancestry.function(text, false, 0))
        {
            return self.inline(owner, own, args, *at);
        }
        let shared = receiver.is_none();
        if let Some(&function) = self.declared.functions.get(&**text).filter(|_| shared) {
            return self.inline(Owner::Nobody, (function, 0), args, *at);
        }
        if let Some(&(_, min, max)) = BUILT_IN.iter().find(|(known, ..)| known == text && shared) {
            require_count(text, args.len().clamp(min, max), args.len(), *at)?;
            return self.built_in(text, &args, *at);
        }
        let own = ancestry.iter().flat_map(|ancestry| ancestry.functions());
        let own = own.map(|(function, _)| &*function.name.text);
        let built_in = BUILT_IN.map(|(name, ..)| name);
        let others = self.declared.functions.keys().copied().chain(built_in).filter(|_| shared);
        Err(at.problem(unknown("function", text, own.chain(others))))
    }

    pub(super) fn inline(
        &mut self,
        owner: Owner<'a>,
        (function, level): (&'a Function, usize),
        args: Vec<Value<'a>>,
        at: Span,
    ) -> Result<Value<'a>> {
        let name = &function.name.text;
        require_count(name, function.params.len(), args.len(), at)?;
        let callers = || self.frames.iter().filter_map(|frame| Some(frame.function?.0));
        if let Some(start) = callers().position(|caller| std::ptr::eq(caller, function)) {
            let cycle: Vec<_> = callers().skip(start).map(|caller| &*caller.name.text).collect();
            return Err(at.problem(format!(
                "{name} calls itself ({} -> {name}); use a loop",
                cycle.join(" -> ")
            )));
        }
        let locals = function.params.iter().map(|param| &*param.text).zip(args).collect();
        let frame = Frame { owner, function: Some((function, level)), locals, ..Frame::default() };
        self.within(frame, |this| this.body(function))
    }

    /// A function whose only `return` is its last statement needs no jump, and may give any value.
    fn body(&mut self, function: &'a Function) -> Result<Value<'a>> {
        let at = function.name.at;
        let (statements, last) = match function.body.split_last() {
            Some((last, before)) if let StatementKind::Return(value) = &last.kind => {
                (before, value.as_ref())
            }
            _ => (&function.body[..], None),
        };
        statements.iter().try_for_each(|statement| self.statement(statement))?;
        let mut value = match last.map(|last| self.value(last)).transpose()? {
            Some(fresh @ Value::Number(Operand::Fresh(_))) => fresh,
            other => self.hold(other.unwrap_or(Value::Nothing), at)?,
        };
        if let Some(result) = self.frame().result {
            let number = last.map_or(Ok(Operand::Constant(0.0)), |last| value.number(last.at))?;
            self.asm.store(result, number, at)?;
            value = Value::Number(Operand::Held(result));
        } else if let (Some(last), Some(_)) = (last, self.frame().exit) {
            return Err(last.at.problem("this returns a value, but an earlier return does not"));
        }
        if let Some(exit) = self.frame().exit {
            self.asm.place(exit);
        }
        Ok(value)
    }

    fn built_in(&mut self, name: &str, args: &[Value<'a>], at: Span) -> Result<Value<'a>> {
        let tag = match (name, args) {
            ("min", [a, b]) => return self.operate(Operator::Min, a, b, at),
            ("max", [a, b]) => return self.operate(Operator::Max, a, b, at),
            ("floor", [a]) => {
                return self.operate(Operator::FloorDivide, a, &Value::constant(1.0), at);
            }
            ("len", [Value::List(items)]) => return Ok(Value::constant(items.len() as f64)),
            ("len", [Value::Entities(list)]) => {
                return self.hold(Value::Number(Operand::State(list.length)), at);
            }
            ("len", [other]) => return Err(other.is_not("a list", at)),
            ("deal", _) => Tag::Damage,
            ("dot", _) => Tag::Dot,
            ("delay", _) => Tag::Delay,
            ("elapsed", _) => Tag::Elapsed,
            ("afflict", _) => Tag::Mob,
            _ => Tag::KeydownEnd,
        };
        self.event(tag, args, at).map(|()| Value::Nothing)
    }

    pub(super) fn event(&mut self, tag: Tag, args: &[Value<'a>], at: Span) -> Result<()> {
        let skill = self.require_reducer(at)?;
        self.tags |= tag.bit();
        let mut slot = |index: usize| {
            let number =
                args.get(index).map_or(Ok(Operand::Constant(0.0)), |arg| arg.number(at))?;
            self.asm.slot(number, at)
        };
        let (a, b) = (slot(0)?, slot(1)?);
        let instruction = match tag {
            Tag::Dot => Instruction::Dot { name: a, damage: b, hit: slot(2)? },
            Tag::Damage => {
                let none = Value::Table([].into());
                let own = super::value::find(&self.skills[skill].parts, "modifier")
                    .unwrap_or(&none)
                    .clone();
                let extra = Value::Stats(self.stats_of(args.get(2).unwrap_or(&none), at)?);
                let modifier = self.operate(Operator::Add, &extra, &own, at)?;
                let amounts = self.stats_of(&modifier, at)?;
                Instruction::Deal { damage: a, hit: b, block: self.asm.block(&amounts, at)? }
            }
            _ => Instruction::Emit { tag, a, b },
        };
        self.asm.emit(instruction, at)
    }
}

pub fn require_count(name: &str, wanted: usize, given: usize, at: Span) -> Result<()> {
    if wanted == given {
        return Ok(());
    }
    Err(at.problem(format!(
        "{name} takes {wanted} value{}, not {given}",
        if wanted == 1 { "" } else { "s" }
    )))
}
