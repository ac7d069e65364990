//! Skills: their parameters, entities, reducers and views.

use teban_game::Violation;

use super::declarations::{Ancestry, names_of, require_distinct};
use super::files::diagnostic;
use super::links::Compiled;
use super::value::{Operand, Value, find};
use super::{Compiler, Frame, Owner, Purpose};
use crate::diagnostic::unknown;
use crate::kit::{folded, spaceless};
use crate::program::{Instruction, PAYLOAD, Tag, View};
use crate::syntax::{Content, Expr, Function, Name, Problem, Result, Role, Shape, Skill, Slot};
use crate::{Component, ComponentId, Kit, Rule};

/// A number of five characters, such as `1e308`, takes 309 when it is written out.
const MAX_PARAM_BYTES: usize = 1_000_000;
/// A match's log has a skill's name in every move.
const MAX_NAME_BYTES: usize = 1000;

pub struct Instance<'a> {
    pub ancestry: Ancestry<'a>,
    /// Its parameters, entities and binds.
    pub parts: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Compiler<'a> {
    pub(super) fn instantiate_skills(&mut self) -> Result<()> {
        for (index, skill) in self.declared.skills.iter().enumerate() {
            let kind = skill[0].kind.as_ref().unwrap_or(&skill[0].name);
            self.skills.push(Instance { ancestry: self.declared.kind(kind)?, parts: Vec::new() });
            let frame = Frame { owner: Owner::Skill(index), ..Frame::default() };
            self.within(frame, |this| this.instantiate(index, skill))?;
        }
        Ok(())
    }

    fn instantiate(&mut self, index: usize, skill: &[&'a Skill]) -> Result<()> {
        let (ancestry, Name { text: name, at }) =
            (self.skills[index].ancestry.clone(), &skill[0].name);
        let slots = ancestry.slots();
        self.charge(slots.len() * (1 + slots.len() / 16), *at)?;
        let params = || slots.iter().filter(|slot| matches!(slot.content, Content::Param { .. }));
        for part in skill {
            require_distinct(part.params.iter().map(|given| &given.name))?;
            let known = || params().map(|param| &*param.name.text);
            let mut given = part.params.iter().map(|given| &given.name);
            if let Some(extra) = given.find(|given| known().all(|name| name != given.text)) {
                let what = format!("parameter of {}", ancestry.name());
                return Err(extra.at.problem(unknown(&what, &extra.text, known())));
            }
        }
        for slot in params() {
            let value = self.param(slot, skill)?;
            self.skills[index].parts.push((&slot.name.text, value));
        }
        for (condition, message) in ancestry.0.iter().flat_map(|kind| &kind.ensures) {
            if self.constant_number(condition)? == 0.0 {
                return Err(skill[skill.len() - 1]
                    .name
                    .at
                    .problem(format!("skill \"{name}\": {message}")));
            }
        }
        for slot in &slots {
            let Content::Has { entity, start } = &slot.content else { continue };
            let entity = self.allocate(entity, false)?;
            if let Some(start) = start {
                let table = self.constant(|this| this.value(start), start.at)?;
                for (field, value) in self.fields_in(&entity, &table, start.at)? {
                    self.preset(&field, &value, start.at)?;
                }
            }
            self.skills[index].parts.push((&slot.name.text, Value::Entity(entity)));
        }
        Ok(())
    }

    fn param(&mut self, slot: &'a Slot, skill: &[&'a Skill]) -> Result<Value<'a>> {
        let Content::Param { shape, default } = &slot.content else { return Ok(Value::Nothing) };
        let mut value =
            default.as_ref().map(|default| self.shaped(*shape, None, default)).transpose()?;
        for given in skill
            .iter()
            .flat_map(|part| &part.params)
            .filter(|given| given.name.text == slot.name.text)
        {
            let nothing = || given.name.at.problem(format!("{} has no value yet", given.name.text));
            let change =
                given.operator.map(|operator| Ok((operator, value.take().ok_or_else(nothing)?)));
            value = Some(self.shaped(*shape, change.transpose()?, &given.value)?);
        }
        let Name { text, at } = &skill[0].name;
        value.ok_or_else(|| {
            at.problem(format!("skill \"{text}\" needs a value for {}", slot.name.text))
        })
    }

    fn shaped(
        &mut self,
        shape: Shape,
        change: Option<(crate::syntax::Operator, Value<'a>)>,
        expr: &'a Expr,
    ) -> Result<Value<'a>> {
        let value = self.changed(change, expr)?;
        match (shape, &value) {
            (Shape::Stats, _) => self.stats_of(&value, expr.at).map(Value::Stats),
            (Shape::Number, Value::Number(_))
            | (Shape::List, Value::List(_))
            | (Shape::Table, Value::Table(_)) => Ok(value),
            (Shape::Number, _) => Err(value.is_not("a number", expr.at)),
            (Shape::List, _) => Err(value.is_not("a list", expr.at)),
            (Shape::Table, _) => Err(value.is_not("a table", expr.at)),
        }
    }

    pub(super) fn resolve_binds(&mut self) -> Result<()> {
        let mut bound = Vec::new();
        for (index, skill) in self.declared.skills.iter().enumerate() {
            let slots = self.skills[index].ancestry.slots().into_iter();
            let wanted: Vec<_> = slots
                .filter_map(|slot| {
                    if let Content::Bind { entity } = &slot.content {
                        Some((&slot.name, entity))
                    } else {
                        None
                    }
                })
                .collect();
            let given = || skill.iter().flat_map(|part| &part.binds);
            let known = || wanted.iter().map(|(name, _)| &*name.text);
            if let Some((extra, ..)) = given().find(|bind| known().all(|name| name != bind.0.text))
            {
                return Err(extra.at.problem(unknown("bind", &extra.text, known())));
            }
            for (local, entity) in wanted {
                let Name { text, at } = &skill[0].name;
                let unbound = || {
                    at.problem(format!(
                        "skill \"{text}\" needs binds {{ {}: \"SKILL\".ENTITY }}",
                        local.text
                    ))
                };
                let (_, other, part) =
                    given().rfind(|bind| bind.0.text == local.text).ok_or_else(unbound)?;
                bound.push((index, &*local.text, self.entity_of(other, part, entity)?));
            }
        }
        bound
            .into_iter()
            .for_each(|(index, name, entity)| self.skills[index].parts.push((name, entity)));
        Ok(())
    }

    fn entity_of(&self, skill: &Name, part: &Name, wanted: &Name) -> Result<Value<'a>> {
        self.declared.entity(wanted)?;
        let parts = &self.skills[self.declared.skill(&skill.text, skill.at)?].parts;
        let Some(Value::Entity(entity)) = find(parts, &part.text) else {
            let entities = parts.iter().filter(|(_, value)| matches!(value, Value::Entity(_)));
            let (what, known) =
                (format!("entity of \"{}\"", skill.text), entities.map(|part| part.0));
            return Err(part.at.problem(unknown(&what, &part.text, known)));
        };
        if entity.ancestry.0.iter().all(|ancestor| ancestor.name.text != wanted.text) {
            return Err(part.at.problem(format!(
                "expected a {}, but this is a {}",
                wanted.text,
                entity.ancestry.name()
            )));
        }
        Ok(Value::Entity(entity.clone()))
    }

    /// Adds the components to the kit, and gives each one's reducers.
    pub(super) fn compile_components(&mut self, kit: &mut Kit) -> Result<Vec<Vec<Compiled<'a>>>> {
        let (mut all, mut budget) = (Vec::new(), MAX_PARAM_BYTES);
        for (index, skill) in self.declared.skills.iter().enumerate() {
            let id = ComponentId(index as u16);
            for name in names_of(skill) {
                if name.text.trim().is_empty()
                    || name.text.trim() == "*"
                    || kit.by_name.insert(folded(&name.text), id).is_some_and(|other| other != id)
                {
                    return Err(name.at.problem(format!("the name \"{}\" is taken", name.text)));
                }
                kit.by_name.insert(name.text.clone(), id);
                kit.by_name.entry(spaceless(&name.text)).or_insert(id);
                if let (None, Err(problem)) = (&kit.invalid_name, require_storable(name)) {
                    kit.invalid_name = Some(diagnostic(&kit.files, "INVALID_KIT", problem));
                }
            }
            let in_skill = |problem| in_skill(problem, &skill[0].name);
            let reducers = self.compile_reducers(index).map_err(in_skill)?;
            kit.components.push(Component {
                id,
                name: skill[0].name.text.clone(),
                aliases: names_of(skill).skip(1).map(|alias| alias.text.clone()).collect(),
                kind: self.skills[index].ancestry.name().to_owned(),
                params: self.written_params(index, &mut budget)?,
                reducers: reducers.iter().map(|own| own.function.name.text.clone()).collect(),
                views: self.compile_views(index).map_err(in_skill)?,
                gives_buff: false,
            });
            all.push(reducers);
        }
        self.asm.program.buff = self.entry(Purpose::Buff, self.declared.start, |this| {
            kit.components.iter_mut().try_for_each(|component| this.compile_buff(component))
        })?;
        Ok(all)
    }

    /// A skill's parameters as text. Their size is subtracted from `budget`.
    fn written_params(&self, index: usize, budget: &mut usize) -> Result<Vec<(String, String)>> {
        let too_long = || {
            let problem = format!("written out, the kit's parameters pass {MAX_PARAM_BYTES} bytes");
            self.declared.skills[index][0].name.at.problem(problem)
        };
        let mut params = Vec::new();
        for (name, value) in &self.skills[index].parts {
            let Some(text) = value.written(&self.stats) else { continue };
            *budget = budget.checked_sub(name.len() + text.len()).ok_or_else(too_long)?;
            params.push((name.to_string(), text));
        }
        Ok(params)
    }

    fn compile_reducers(&mut self, index: usize) -> Result<Vec<Compiled<'a>>> {
        let ancestry = self.skills[index].ancestry.clone();
        let mut reducers = Vec::new();
        for (function, level) in ancestry.functions().filter(|(f, _)| f.role == Role::Reducer) {
            let at = function.name.at;
            self.charge(16, at)?;
            if ancestry
                .function(&function.name.text, false, 0)
                .is_some_and(|(_, nearest)| nearest < level)
            {
                continue;
            }
            let payload = payload_of(function)?;
            let entry = self.entry(Purpose::Reducer(index), at, |this| {
                this.catching(false, |this| {
                    this.inline(Owner::Skill(index), (function, level), payload, at).map(drop)
                })
            })?;
            reducers.push(Compiled { function, entry, tags: self.tags | Tag::Accept.bit() });
        }
        Ok(reducers)
    }

    fn compile_views(
        &mut self,
        index: usize,
    ) -> Result<[Option<crate::program::Entry>; View::ALL.len()]> {
        let ancestry = self.skills[index].ancestry.clone();
        let known = || View::ALL.into_iter().map(View::name).chain(["buff"]);
        let views = ancestry.functions().filter(|(function, _)| function.is_view());
        let mut names = views.map(|(view, _)| &view.name);
        if let Some(extra) = names.find(|name| known().all(|known| known != name.text)) {
            return Err(extra.at.problem(unknown("view", &extra.text, known())));
        }
        let mut entries = [None; View::ALL.len()];
        for view in View::ALL {
            let Some(found) = ancestry.function(view.name(), true, 0) else { continue };
            let at = found.0.name.at;
            let body = |this: &mut Self| this.inline(Owner::Skill(index), found, Vec::new(), at);
            entries[view as usize] = Some(self.answer(Purpose::Query, at, body)?);
        }
        Ok(entries)
    }

    fn compile_buff(&mut self, component: &mut Component) -> Result<()> {
        let index = component.id.index();
        let Some(view) = self.skills[index].ancestry.function("buff", true, 0) else {
            return Ok(());
        };
        let (at, before) = (view.0.name.at, self.asm.program.blocks.len());
        let value = self.inline(Owner::Skill(index), view, Vec::new(), at);
        let value =
            value.map_err(|problem| in_skill(problem, &self.declared.skills[index][0].name))?;
        if !matches!(value, Value::Nothing) {
            let amounts = self.stats_of(&value, at)?;
            let block = self.asm.block(&amounts, at)?;
            self.asm.emit(Instruction::Give { block }, at)?;
        }
        component.gives_buff =
            self.asm.program.blocks[before..].iter().any(|block| !block.is_empty());
        Ok(())
    }

    pub(super) fn compile_priority(&mut self, kit: &mut Kit) -> Result<()> {
        for (Name { text, at }, condition) in self.declared.priority {
            if self.declared.is_absent(text) {
                continue;
            }
            let skill = kit.find(text).map_err(|error| at.problem(error.message))?;
            if !kit[skill].has_reducer("use") {
                return Err(at.problem(format!("skill \"{text}\" cannot be used")));
            }
            if !kit[skill].has_view(View::Usable) {
                let problem = format!(
                    "this rule can never fire: kind {} has no view usable",
                    kit[skill].kind
                );
                kit.warnings.push(diagnostic(&kit.files, "DEAD_RULE", at.problem(problem)));
            }
            let condition = condition
                .as_ref()
                .map(|expr| self.answer(Purpose::Condition, expr.at, |this| this.value(expr)));
            let file = kit.files[usize::from(at.file)].name.clone();
            kit.priority.push(Rule {
                skill,
                condition: condition.transpose()?,
                file,
                line: at.line,
            });
        }
        Ok(())
    }
}

fn require_storable(Name { text, at }: &Name) -> Result<()> {
    let fault = if text.len() > MAX_NAME_BYTES {
        format!("has {} bytes, and may have at most {MAX_NAME_BYTES}", text.len())
    } else if let Some(control) = text.chars().find(|c| c.is_control()) {
        format!("has the control character U+{:04X}; take it out", u32::from(control))
    } else {
        return Ok(());
    };
    Err(at.problem(format!("the skill name {} {fault}", Violation::quote(text))))
}

/// A kind's code is compiled for each skill, and may be wrong for only some.
fn in_skill(problem: Problem, skill: &Name) -> Problem {
    problem.at.problem(format!("{} (in skill \"{}\")", problem.message, skill.text))
}

fn payload_of<'a>(reducer: &Function) -> Result<Vec<Value<'a>>> {
    let fields = || Tag::ALL.into_iter().flat_map(|tag| tag.fields().iter().zip(PAYLOAD));
    let value = |Name { text, at }: &Name| {
        let found = fields()
            .find(|(field, _)| *field == text)
            .map(|(_, slot)| Value::Number(Operand::Held(slot)));
        found.ok_or_else(|| {
            at.problem(unknown("field of a payload", text, fields().map(|(field, _)| *field)))
        })
    };
    reducer.params.iter().map(value).collect()
}
