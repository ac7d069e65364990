//! Lays out instructions and slots.

use std::collections::HashMap;

use super::value::{Operand, ZERO};
use crate::engine::calculate;
use crate::program::{CLOCK, Instruction, Program, Slot};
use crate::syntax::{Operator, Result, Span};

const MAX_INSTRUCTIONS: usize = 200_000;

/// A jump target whose position is not known yet.
#[derive(Clone, Copy)]
pub struct Label(u32);

pub struct Assembler {
    pub program: Program,
    constants: HashMap<u64, Slot>,
    /// Scratch slots are shared by all pieces of code, which keeps the array small.
    scratch: Vec<Slot>,
    scratch_used: usize,
    labels: Vec<u32>,
    /// The position of the latest jump target. Code before it cannot be rewritten.
    last_target: u32,
}

impl Assembler {
    pub fn new() -> Self {
        let program = Program { memory: vec![0.0; usize::from(CLOCK) + 1], ..Program::default() };
        Self {
            program,
            constants: HashMap::new(),
            scratch: Vec::new(),
            scratch_used: 0,
            labels: Vec::new(),
            last_target: 0,
        }
    }

    pub fn begin(&mut self) -> u32 {
        self.scratch_used = 0;
        self.mark_target()
    }

    pub fn position(&self) -> u32 {
        self.program.code.len() as u32
    }

    /// Marks the next instruction as a jump target, and returns its position.
    pub fn mark_target(&mut self) -> u32 {
        self.last_target = self.position();
        self.last_target
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as u32 - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.mark_target();
    }

    pub fn emit(&mut self, instruction: Instruction, at: Span) -> Result<()> {
        if self.program.code.len() == MAX_INSTRUCTIONS {
            return Err(
                at.problem(format!("the kit compiles to over {MAX_INSTRUCTIONS} instructions"))
            );
        }
        self.program.code.push(instruction);
        self.program.spans.push(at);
        Ok(())
    }

    /// Reserves consecutive slots, and returns the first.
    pub fn reserve(&mut self, count: usize, at: Span) -> Result<Slot> {
        let first = self.program.memory.len();
        if count >= usize::from(Slot::MAX) - first {
            return Err(at.problem("the kit needs over 65,536 numbers"));
        }
        self.program.memory.resize(first + count, 0.0);
        Ok(first as Slot)
    }

    pub fn scratch(&mut self, at: Span) -> Result<Slot> {
        if self.scratch_used == self.scratch.len() {
            let slot = self.reserve(1, at)?;
            self.scratch.push(slot);
        }
        self.scratch_used += 1;
        Ok(self.scratch[self.scratch_used - 1])
    }

    pub fn slot(&mut self, operand: Operand, at: Span) -> Result<Slot> {
        let number = match operand {
            Operand::Constant(number) => number,
            Operand::Fresh(slot)
            | Operand::Held(slot)
            | Operand::Variable(slot)
            | Operand::State(slot) => {
                return Ok(slot);
            }
        };
        if let Some(&slot) = self.constants.get(&number.to_bits()) {
            return Ok(slot);
        }
        let slot = self.reserve(1, at)?;
        self.program.memory[usize::from(slot)] = number;
        self.constants.insert(number.to_bits(), slot);
        Ok(slot)
    }

    /// A block of stats for `Deal` or `Give`.
    pub fn block(&mut self, amounts: &[Operand], at: Span) -> Result<u32> {
        let given = (0..=u8::MAX).zip(amounts).filter(|(_, amount)| **amount != ZERO);
        let block = given
            .map(|(stat, &amount)| Ok((stat, self.slot(amount, at)?)))
            .collect::<Result<_>>()?;
        self.program.blocks.push(block);
        Ok(self.program.blocks.len() as u32 - 1)
    }

    pub fn store(&mut self, target: Slot, value: Operand, at: Span) -> Result<()> {
        use Instruction::{Add, Calculate, Multiply, Subtract};
        if let Some(
            Add { to, .. } | Subtract { to, .. } | Multiply { to, .. } | Calculate { to, .. },
        ) = self.rewritable()
            && value == Operand::Fresh(*to)
        {
            *to = target;
            return Ok(());
        }
        let from = self.slot(value, at)?;
        self.emit(Instruction::Copy { to: target, from }, at)
    }

    /// An operand that keeps the value that this one has now.
    pub fn hold(&mut self, operand: Operand, at: Span) -> Result<Operand> {
        Ok(match operand {
            Operand::Constant(_) | Operand::Held(_) => operand,
            Operand::Fresh(slot) => Operand::Held(slot),
            Operand::Variable(_) | Operand::State(_) => {
                let copy = self.scratch(at)?;
                self.store(copy, operand, at)?;
                Operand::Held(copy)
            }
        })
    }

    pub fn calculate(
        &mut self,
        operator: Operator,
        a: Operand,
        b: Operand,
        at: Span,
    ) -> Result<Operand> {
        use Operand::Constant;
        match (operator, a, b) {
            // A constant fault is left for run time, since its branch may never be taken.
            (_, Constant(a), Constant(b)) => {
                if let Some(number) = calculate(operator, a, b).ok().filter(|x| x.is_finite()) {
                    return Ok(Constant(number));
                }
            }
            (Operator::Add | Operator::Subtract, same, Constant(0.0))
            | (Operator::Add, Constant(0.0), same)
            | (Operator::Multiply, same, Constant(1.0)) => return self.hold(same, at),
            (Operator::Multiply, Constant(0.0), _) | (Operator::Multiply, _, Constant(0.0)) => {
                return Ok(ZERO);
            }
            _ => {}
        }
        let (to, a, b) = (self.scratch(at)?, self.slot(a, at)?, self.slot(b, at)?);
        let instruction = match operator {
            Operator::Add => Instruction::Add { to, a, b },
            Operator::Subtract => Instruction::Subtract { to, a, b },
            Operator::Multiply => Instruction::Multiply { to, a, b },
            _ => Instruction::Calculate { operator, to, a, b },
        };
        self.emit(instruction, at)?;
        Ok(Operand::Fresh(to))
    }

    pub fn jump(&mut self, label: Label, at: Span) -> Result<()> {
        self.emit(Instruction::Jump { target: label.0 }, at)
    }

    /// Jumps if a number's truth is `sense`. A comparison just made becomes part of the jump.
    pub fn jump_if(
        &mut self,
        condition: Operand,
        sense: bool,
        label: Label,
        at: Span,
    ) -> Result<()> {
        if let Operand::Constant(number) = condition {
            return if (number != 0.0) == sense { self.jump(label, at) } else { Ok(()) };
        }
        if let Some(last) = self.rewritable()
            && let Instruction::Calculate { operator, to, a, b } = *last
            && condition == Operand::Fresh(to)
            && let Some(jump) = comparing_jump(operator, sense, a, b, label.0)
        {
            *last = jump;
            return Ok(());
        }
        let (a, b, target) = (self.slot(condition, at)?, self.slot(ZERO, at)?, label.0);
        let jump = if sense {
            Instruction::JumpIfUnequal { a, b, target }
        } else {
            Instruction::JumpIfEqual { a, b, target }
        };
        self.emit(jump, at)
    }

    /// The program, with each label replaced by its position.
    pub fn finish(mut self) -> Program {
        use Instruction::{Jump, JumpIfAtMost, JumpIfEqual, JumpIfLess, JumpIfUnequal};
        for instruction in &mut self.program.code {
            if let Jump { target }
            | JumpIfLess { target, .. }
            | JumpIfAtMost { target, .. }
            | JumpIfEqual { target, .. }
            | JumpIfUnequal { target, .. } = instruction
            {
                *target = self.labels[*target as usize];
            }
        }
        self.program
    }

    fn rewritable(&mut self) -> Option<&mut Instruction> {
        let is_free = self.last_target < self.position();
        self.program.code.last_mut().filter(|_| is_free)
    }
}

fn comparing_jump(
    operator: Operator,
    sense: bool,
    a: Slot,
    b: Slot,
    target: u32,
) -> Option<Instruction> {
    use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    Some(match (operator, sense) {
        (Less, true) | (AtLeast, false) => Instruction::JumpIfLess { a, b, target },
        (AtMost, true) | (Greater, false) => Instruction::JumpIfAtMost { a, b, target },
        (Greater, true) | (AtMost, false) => Instruction::JumpIfLess { a: b, b: a, target },
        (AtLeast, true) | (Less, false) => Instruction::JumpIfAtMost { a: b, b: a, target },
        (Equal, true) | (Unequal, false) => Instruction::JumpIfEqual { a, b, target },
        (Unequal, true) | (Equal, false) => Instruction::JumpIfUnequal { a, b, target },
        _ => return None,
    })
}
