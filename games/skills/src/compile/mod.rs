//! From text to a program.
//!
//! Each skill gets its own copy of its kind's code, with every call inlined and its parameters
//! folded in as constants. A block of stats becomes one operand for each stat. So the program has
//! only numbers in it, and a run looks up no name.

mod assembler;
mod calls;
mod components;
mod constants;
mod declarations;
mod entities;
mod expressions;
mod files;
mod links;
mod operators;
mod signatures;
mod statements;
mod value;

use std::collections::HashSet;

use self::assembler::{Assembler, Label};
use self::components::Instance;
use self::declarations::{Declarations, skills_in};
use self::value::{Entity, Operand, Value};
use crate::program::{CLOCK, Entry, Instruction, PAYLOAD, RESULT, Slot};
use crate::stats::Stat;
use crate::syntax::{Function, Item, Result, Span};
use crate::{Diagnostic, Kit, KitFile};

/// Inlining can double the work at each level, so the compiler has a limit too.
const MAX_COMPILE_STEPS: u32 = 2_000_000;
const MAX_DEPTH: u32 = 200;

impl Kit {
    /// Compiles a kit, followed by any files that change it.
    ///
    /// ```
    /// use teban_skills::{Kit, KitFile};
    ///
    /// let base = KitFile::new("example.kit", include_str!("../example.kit"));
    /// let kit = Kit::load(&[base, KitFile::new("gear.kit", "stats { power += 20 }")])?;
    /// assert!(kit.stats().eq([("power", 120.0)]));
    /// # Ok::<(), teban_skills::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `INVALID_KIT`, with the file and the line, if the files have a mistake or are too large.
    pub fn load(files: &[KitFile]) -> std::result::Result<Self, Diagnostic> {
        let (files, trees) = files::read(files)?;
        let mut kit = Self { files, ..Self::default() };
        match declare(&trees).and_then(|declared| Compiler::new(&declared).compile(&mut kit)) {
            Ok(()) => Ok(kit),
            Err(problem) => Err(files::diagnostic(&kit.files, "INVALID_KIT", problem)),
        }
    }
}

/// The settings that the files declare, in lower case. It takes no compiling.
pub fn setting_names(files: &[KitFile]) -> std::result::Result<HashSet<String>, Diagnostic> {
    let name = |item: Item| match item {
        Item::Setting(first, _) => Some(first.name.text.to_lowercase()),
        _ => None,
    };
    Ok(files::read(files)?.1.into_iter().flatten().filter_map(name).collect())
}

fn declare(trees: &[Vec<Item>]) -> Result<Declarations<'_>> {
    let mut declared = Declarations::gather(trees)?;
    let conditions: Vec<_> = skills_in(trees).map(|skill| skill.condition.as_ref()).collect();
    let truths = Compiler::new(&declared).evaluate_conditions(&conditions)?;
    declared.add_skills(skills_in(trees).zip(truths))?;
    Ok(declared)
}

struct Compiler<'a> {
    declared: &'a Declarations<'a>,
    asm: Assembler,
    stats: Vec<Stat>,
    settings: Vec<(String, f64)>,
    skills: Vec<Instance<'a>>,
    /// The functions being inlined, outermost first.
    frames: Vec<Frame<'a>>,
    /// What the code being compiled is for.
    purpose: Purpose,
    /// Where a failed `require` goes, and whether quietly; innermost last.
    catches: Vec<(Label, bool)>,
    /// A bit for each tag that the code so far can give.
    tags: u8,
    steps: u32,
    depth: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// A reducer of the skill with this index.
    Reducer(usize),
    /// A view, a formula or a constant.
    Query,
    Buff,
    Condition,
}

/// Whose parts a function sees by name.
#[derive(Clone, Default)]
enum Owner<'a> {
    #[default]
    Nobody,
    Skill(usize),
    Entity(Entity<'a>),
}

#[derive(Default)]
struct Frame<'a> {
    owner: Owner<'a>,
    /// The function, and how far up its owner's ancestry it was found.
    function: Option<(&'a Function, usize)>,
    locals: Vec<(&'a str, Value<'a>)>,
    /// The slot for the result of an early `return`, and the label that it jumps to.
    result: Option<Slot>,
    exit: Option<Label>,
    loops: Vec<statements::Loop>,
}

impl<'a> Compiler<'a> {
    fn new(declared: &'a Declarations<'a>) -> Self {
        Self {
            declared,
            asm: Assembler::new(),
            stats: Vec::new(),
            settings: Vec::new(),
            skills: Vec::new(),
            frames: vec![Frame::default()],
            purpose: Purpose::Query,
            catches: Vec::new(),
            tags: 0,
            steps: 0,
            depth: 0,
        }
    }

    fn compile(mut self, kit: &mut Kit) -> Result<()> {
        self.evaluate_settings()?;
        self.evaluate_stats()?;
        self.instantiate_skills()?;
        self.asm.program.state = CLOCK.into()..self.asm.program.memory.len();
        self.resolve_binds()?;
        let reducers = self.compile_components(kit)?;
        self.compile_formulas()?;
        self.compile_priority(kit)?;
        kit.restrictions = self.declared.restrictions(kit)?;
        links::link(self.declared, &reducers, kit)?;
        self.declared.describe(kit);
        (kit.stats, kit.settings, kit.program) = (self.stats, self.settings, self.asm.finish());
        Ok(())
    }

    fn compile_formulas(&mut self) -> Result<()> {
        let at = self.declared.start;
        let first = self.asm.reserve(self.stats.len(), at)?;
        self.asm.program.formula_stats = first;
        let stats = Value::Stats((first..).take(self.stats.len()).map(Operand::Held).collect());
        let find = |name| self.declared.functions.get(name).copied();
        let missing = || {
            at.problem(
                "a kit needs fn hit_damage(damage, hit, stats), of its own or from a library",
            )
        };
        let hit = find("hit_damage").ok_or_else(missing)?;
        for (index, formula) in [hit, find("dot_damage").unwrap_or(hit)].into_iter().enumerate() {
            let [damage, hit, _] = PAYLOAD.map(|slot| Value::Number(Operand::Held(slot)));
            let (args, at) = (vec![damage, hit, stats.clone()], formula.name.at);
            self.asm.program.formulas[index] = self.answer(Purpose::Query, at, |this| {
                this.inline(Owner::Nobody, (formula, 0), args, at)
            })?;
        }
        Ok(())
    }

    /// Compiles a piece of code that runs by itself.
    fn entry(
        &mut self,
        purpose: Purpose,
        at: Span,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Entry> {
        (self.purpose, self.tags) = (purpose, 0);
        let start = self.asm.begin();
        body(self)?;
        self.asm.emit(Instruction::Stop, at)?;
        Ok(Entry { start, length: self.asm.position() - start })
    }

    /// Compiles a piece of code that gives a number.
    fn answer(
        &mut self,
        purpose: Purpose,
        at: Span,
        body: impl FnOnce(&mut Self) -> Result<Value<'a>>,
    ) -> Result<Entry> {
        self.entry(purpose, at, |this| {
            let answer = body(this)?.number(at)?;
            this.asm.store(RESULT, answer, at)
        })
    }

    /// Compiles a child node of the tree, within the limits on depth and work.
    fn nested<T>(&mut self, at: Span, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.charge(1, at)?;
        if self.depth == MAX_DEPTH {
            return Err(
                at.problem(format!("with its calls, this is nested over {MAX_DEPTH} levels deep"))
            );
        }
        self.depth += 1;
        let done = work(self);
        self.depth -= 1;
        done
    }

    fn charge(&mut self, steps: usize, at: Span) -> Result<()> {
        self.steps = self.steps.saturating_add(steps as u32);
        if self.steps > MAX_COMPILE_STEPS {
            return Err(at.problem("the kit is too large once its calls are written out"));
        }
        Ok(())
    }

    fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("the outermost frame is never left")
    }

    fn within<T>(
        &mut self,
        frame: Frame<'a>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.frames.push(frame);
        let done = work(self);
        self.frames.pop();
        done
    }
}
