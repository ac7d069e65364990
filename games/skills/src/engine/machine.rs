//! Executes instructions.

use crate::diagnostic::require_within;
use crate::program::{Entry, Event, Instruction, RESULT, Reducer, Rows, Slot, Tag};
use crate::syntax::Operator;
use crate::{ComponentId, Diagnostic, Kit};

// The limits of one play.
const MAX_EVENTS: usize = 200_000;
const MAX_MODIFIERS: usize = 1_000_000;
const MAX_STEPS: u64 = 20_000_000;

/// Copying this many slots is charged as one step.
const SLOTS_PER_STEP: u16 = 8;

#[derive(Clone, Debug)]
pub struct Machine {
    pub memory: Vec<f64>,
    pub events: Vec<Event>,
    /// The stats and amounts of this play's modifiers.
    pub modifiers: Vec<(u8, f64)>,
    /// What `give` has added up.
    pub buff: Vec<f64>,
    /// The instructions charged so far: the whole of each piece of code and of each loop's turn,
    /// and more for those that handle a row or a block of stats.
    pub steps: u64,
    /// The limit of the whole run. It is kept here, so that no loop over views can escape it.
    pub max_steps: u64,
    play_limit: u64,
}

enum Fault {
    Arithmetic(&'static str),
    NotFinite,
    OutsideList(f64, u16),
    NoSuchSkill,
    Steps,
    Events,
    Modifiers,
}

impl Machine {
    pub fn new(kit: &Kit) -> Self {
        let (memory, buff) = (kit.program.memory.clone(), vec![0.0; kit.stats.len()]);
        Self {
            memory,
            buff,
            events: Vec::new(),
            modifiers: Vec::new(),
            steps: 0,
            max_steps: u64::MAX,
            play_limit: 0,
        }
    }

    pub fn begin_play(&mut self) {
        self.events.clear();
        self.modifiers.clear();
        self.renew_budget();
    }

    pub fn renew_budget(&mut self) {
        self.play_limit = self.max_steps.min(self.steps + MAX_STEPS);
    }

    /// Runs a reducer, and adds its `accept` unless it rejected.
    #[inline]
    pub fn reduce(&mut self, kit: &Kit, reducer: &Reducer) -> Result<(), Diagnostic> {
        let accepted = Event::new(reducer.component, reducer.method, Tag::Accept, [0.0; 2]);
        match self.run(kit, reducer.entry, accepted) {
            Ok(true) => self.events.push(accepted),
            Ok(false) => {}
            Err(stop) => return Err(self.explain(kit, Some(reducer.component), stop)),
        }
        Ok(())
    }

    /// Runs code that gives no events, and gives its answer.
    #[inline]
    pub fn evaluate(
        &mut self,
        kit: &Kit,
        entry: Entry,
        about: Option<ComponentId>,
    ) -> Result<f64, Diagnostic> {
        let unused = Event::new(ComponentId(0), 0, Tag::Accept, [0.0; 2]);
        self.run(kit, entry, unused).map_err(|stop| self.explain(kit, about, stop))?;
        Ok(self.memory[usize::from(RESULT)])
    }

    /// Returns whether it ran without rejecting. Its events take their name and method from `like`.
    #[inline(always)]
    fn run(&mut self, kit: &Kit, entry: Entry, like: Event) -> Result<bool, (usize, Fault)> {
        use Instruction::*;
        let Self { memory, events, modifiers, buff, steps, play_limit, .. } = self;
        let (code, memory) = (&kit.program.code[..], &mut memory[..]);
        let mut next = entry.start as usize;
        let mut accepted = true;
        let mut charge = |cost: usize, events: &Vec<Event>| {
            *steps += cost as u64;
            match (*steps > *play_limit, events.len() > MAX_EVENTS) {
                (false, false) => Ok(()),
                (true, _) => Err(Fault::Steps),
                (_, true) => Err(Fault::Events),
            }
        };
        charge(entry.length as usize, events).map_err(|fault| (next, fault))?;
        macro_rules! at {
            ($slot:expr) => {
                memory[usize::from($slot)]
            };
        }
        loop {
            let here = next;
            let fail = |fault| (here, fault);
            let finite = |a: f64, b: f64| {
                if (a + b).is_finite() { Ok([a, b]) } else { Err(fail(Fault::NotFinite)) }
            };
            next += 1;
            let mut jump_if = |condition: bool, target: u32| {
                if condition {
                    next = target as usize;
                }
            };
            match code[here] {
                Copy { to, from } => at!(to) = at!(from),
                Add { to, a, b } => at!(to) = at!(a) + at!(b),
                Subtract { to, a, b } => at!(to) = at!(a) - at!(b),
                Multiply { to, a, b } => at!(to) = at!(a) * at!(b),
                Calculate { operator, to, a, b } => {
                    at!(to) = calculate(operator, at!(a), at!(b))
                        .map_err(|why| fail(Fault::Arithmetic(why)))?;
                }
                Jump { target } => jump_if(true, target),
                JumpIfLess { a, b, target } => jump_if(at!(a) < at!(b), target),
                JumpIfAtMost { a, b, target } => jump_if(at!(a) <= at!(b), target),
                JumpIfEqual { a, b, target } => jump_if(at!(a) == at!(b), target),
                JumpIfUnequal { a, b, target } => jump_if(at!(a) != at!(b), target),
                Repeat { target } => {
                    jump_if(true, target);
                    charge(here + 1 - target as usize, events).map_err(fail)?;
                }
                Load { row, rows, index } => {
                    charge(usize::from(rows.width / SLOTS_PER_STEP), events).map_err(fail)?;
                    let stored = row_start(rows, at!(index)).map_err(fail)?;
                    copy_row(memory, stored, row, rows.width);
                }
                Save { row, rows, index } => {
                    charge(usize::from(rows.width / SLOTS_PER_STEP), events).map_err(fail)?;
                    let stored = row_start(rows, at!(index)).map_err(fail)?;
                    copy_row(memory, row, stored, rows.width);
                }
                Emit { tag, a, b } => {
                    accepted &= tag != Tag::Reject;
                    events.push(Event { tag, numbers: finite(at!(a), at!(b))?, ..like });
                }
                Deal { damage, hit, block } => {
                    let (block, start) = (&kit.program.blocks[block as usize], modifiers.len());
                    charge(block.len(), events).map_err(fail)?;
                    let amounts = block.iter().map(|&(stat, slot)| (stat, at!(slot)));
                    modifiers.extend(amounts.filter(|&(_, amount)| amount != 0.0));
                    if modifiers.len() > MAX_MODIFIERS {
                        return Err(fail(Fault::Modifiers));
                    }
                    let modifier = ((modifiers.len() - start) as u8, start as u32);
                    let numbers = finite(at!(damage), at!(hit))?;
                    events.push(Event { tag: Tag::Damage, numbers, modifier, ..like });
                }
                Dot { name, damage, hit } => {
                    let skill =
                        kit.components.get(at!(name) as usize).ok_or(fail(Fault::NoSuchSkill))?;
                    let numbers = finite(at!(damage), at!(hit))?;
                    events.push(Event { name: skill.id, tag: Tag::Dot, numbers, ..like });
                }
                Give { block } => {
                    let block = &kit.program.blocks[block as usize];
                    charge(block.len(), events).map_err(fail)?;
                    for &(stat, slot) in block {
                        let stat = usize::from(stat);
                        buff[stat] = kit.stats[stat].stacking.combine(buff[stat], at!(slot));
                    }
                }
                Stop => return Ok(accepted),
            }
        }
    }

    #[cold]
    fn explain(
        &self,
        kit: &Kit,
        about: Option<ComponentId>,
        (instruction, fault): (usize, Fault),
    ) -> Diagnostic {
        if let Err(spent) = require_within(self.steps, self.max_steps, "steps") {
            return spent;
        }
        let advice = "is an interval zero, or the wait very long?";
        let (reason, problem) = match fault {
            Fault::Arithmetic(problem) => ("SKILL_FAILED", problem.to_owned()),
            Fault::NotFinite => {
                ("SKILL_FAILED", "this event's figures are not finite numbers".to_owned())
            }
            Fault::OutsideList(index, size) => {
                ("SKILL_FAILED", format!("a list of {size} has no place {index}"))
            }
            Fault::NoSuchSkill => {
                ("SKILL_FAILED", "dot needs the name from a mob event".to_owned())
            }
            Fault::Steps => {
                ("BUDGET_EXCEEDED", format!("one play took over {MAX_STEPS} steps; {advice}"))
            }
            Fault::Events => {
                ("BUDGET_EXCEEDED", format!("one play gave over {MAX_EVENTS} events; {advice}"))
            }
            Fault::Modifiers => (
                "BUDGET_EXCEEDED",
                format!("one play's hits carried over {MAX_MODIFIERS} stats; {advice}"),
            ),
        };
        let at = kit.program.spans[instruction];
        let skill = about.map(|id| format!("skill \"{}\": ", kit[id].name)).unwrap_or_default();
        Diagnostic::new(reason, &kit.files[usize::from(at.file)].name, at.line, skill + &problem)
    }
}

fn row_start(rows: Rows, index: f64) -> Result<Slot, Fault> {
    if (0.0..f64::from(rows.capacity)).contains(&index) {
        Ok(rows.first + index as u16 * rows.width)
    } else {
        Err(Fault::OutsideList(index, rows.capacity))
    }
}

fn copy_row(memory: &mut [f64], from: Slot, to: Slot, width: u16) {
    let from = usize::from(from);
    memory.copy_within(from..from + usize::from(width), to.into());
}

/// The one meaning of each operator, at run time and when constants are folded.
#[inline]
pub fn calculate(operator: Operator, a: f64, b: f64) -> Result<f64, &'static str> {
    use Operator::*;
    Ok(match operator {
        Divide | FloorDivide | Remainder if b == 0.0 => return Err("this divides by zero"),
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => a / b,
        // Through the remainder, which is exact: a / b may round up to a whole number.
        FloorDivide => ((a - remainder(a, b)) / b).round(),
        Remainder => remainder(a, b),
        Power => Some(a.powf(b))
            .filter(|power| power.is_finite())
            .ok_or("this power is not a finite number")?,
        Min => a.min(b),
        Max => a.max(b),
        Less => f64::from(a < b),
        AtMost => f64::from(a <= b),
        Greater => f64::from(a > b),
        AtLeast => f64::from(a >= b),
        Equal => f64::from(a == b),
        Unequal => f64::from(a != b),
    })
}

/// With the sign of the divisor.
fn remainder(a: f64, b: f64) -> f64 {
    let left = a % b;
    if left != 0.0 && (left < 0.0) != (b < 0.0) { left + b } else { left + 0.0 }
}
