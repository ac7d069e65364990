//! What a kit's files declare, with later files laid over earlier ones.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::Kit;
use crate::diagnostic::unknown;
use crate::kit::folded;
use crate::playable::Restrictions;
use crate::syntax::{
    Assignment, Definition, Expr, Function, Item, Name, Result, Skill, Slot, Span,
};

const FORMAT: f64 = 1.0;
const MOST_SKILLS: usize = 256;
const MOST_PARTS: usize = 256;
const MOST_RULES: usize = 512;
const MOST_GROUPS: usize = 32;
const ANCESTORS: usize = 16;

#[derive(Default)]
pub struct Declarations<'a> {
    /// The top of the kit's own file.
    pub start: Span,
    header: [&'a str; 3],
    pub stats: Vec<(&'a Name, Option<&'a Name>)>,
    pub stat_changes: Vec<&'a Assignment>,
    /// Each setting's first value or change, and whether it is the first.
    pub settings: Vec<(&'a Assignment, bool)>,
    pub functions: BTreeMap<&'a str, &'a Function>,
    pub entities: BTreeMap<&'a str, &'a Definition>,
    pub kinds: BTreeMap<&'a str, &'a Definition>,
    /// Each skill's declaration, then the changes to it.
    pub skills: Vec<Vec<&'a Skill>>,
    /// The index of the first skill with each name or alias, [`folded`].
    skills_by_name: BTreeMap<String, usize>,
    pub priority: &'a [(Name, Option<Expr>)],
    pub exclusive: Vec<&'a [Name]>,
    pub barred: &'a [Name],
    pub pinned: &'a [Name],
}

impl<'a> Declarations<'a> {
    pub fn gather(trees: &'a [Vec<Item>]) -> Result<Self> {
        let mut all = Self { start: Span { file: 0, line: 1 }, ..Self::default() };
        for item in trees.iter().flatten() {
            match item {
                Item::Format(format, at) if *format != FORMAT => {
                    return Err(at.problem(format!(
                        "this is format {format}, and this build reads {FORMAT}"
                    )));
                }
                Item::Format(..) | Item::Use(_) => {}
                Item::Kit(name) => all.header[0] = &name.text,
                Item::Source(text) => all.header[1] = &text.text,
                Item::Assumes(text) => all.header[2] = &text.text,
                Item::Stat { names, stacking } => {
                    all.stats.extend(names.iter().map(|name| (name, stacking.as_ref())))
                }
                Item::Stats(changes) => all.stat_changes.extend(changes),
                Item::Setting(first) => all.settings.push((first, true)),
                Item::Settings(changes) => {
                    all.settings.extend(changes.iter().map(|change| (change, false)))
                }
                Item::Function(function) => define(&mut all.functions, function, |it| &it.name)?,
                Item::Entity(entity) => {
                    define(&mut all.entities, well_formed(entity)?, |it| &it.name)?
                }
                Item::Kind(kind) => define(&mut all.kinds, well_formed(kind)?, |it| &it.name)?,
                Item::Skill(skill) => all.add_skill(skill)?,
                Item::Priority(rules) if rules.len() > MOST_RULES => {
                    let problem = format!("a priority list has at most {MOST_RULES} rules");
                    return Err(rules[MOST_RULES].0.at.problem(problem));
                }
                Item::Priority(rules) => all.priority = rules,
                Item::Exclusive(_) if all.exclusive.len() == MOST_GROUPS => {
                    let problem = format!("a kit has at most {MOST_GROUPS} exclusive groups");
                    return Err(all.start.problem(problem));
                }
                Item::Exclusive(group) => all.exclusive.push(group),
                Item::Barred(skills) => all.barred = skills,
                Item::Pinned(skills) => all.pinned = skills,
            }
        }
        if all.skills.is_empty() {
            return Err(all.start.problem("the kit has no skill"));
        }
        Ok(all)
    }

    pub fn describe(&self, kit: &mut Kit) {
        [kit.name, kit.source, kit.assumes] = self.header.map(str::to_owned);
    }

    pub fn restrictions(&self, kit: &Kit) -> Result<Restrictions> {
        let find =
            |name: &Name| kit.find(&name.text).map_err(|error| name.at.problem(error.message));
        let skills = |names: &[Name]| {
            let skills = names.iter().map(find).collect::<Result<BTreeSet<_>>>()?;
            Ok(Vec::from_iter(skills))
        };
        Ok(Restrictions {
            exclusive: self.exclusive.iter().map(|group| skills(group)).collect::<Result<_>>()?,
            barred: skills(self.barred)?,
            pinned: skills(self.pinned)?,
        })
    }

    /// The index of the skill with a name or an alias.
    pub fn skill(&self, name: &str, at: Span) -> Result<usize> {
        self.skills_by_name.get(&folded(name)).copied().ok_or_else(|| {
            at.problem(unknown(
                "skill",
                name,
                self.skills.iter().flat_map(|it| names_of(it)).map(|it| &*it.text),
            ))
        })
    }

    pub fn kind(&self, name: &Name) -> Result<Ancestry<'a>> {
        Ancestry::of(&self.kinds, "kind", name)
    }

    pub fn entity(&self, name: &Name) -> Result<Ancestry<'a>> {
        Ancestry::of(&self.entities, "entity", name)
    }

    fn add_skill(&mut self, skill: &'a Skill) -> Result<()> {
        let Name { text, at } = &skill.name;
        let index = if skill.kind.is_none() {
            self.skill(text, *at)?
        } else if self.skills.len() == MOST_SKILLS {
            return Err(at.problem(format!("a kit has at most {MOST_SKILLS} skills")));
        } else {
            self.skills.push(Vec::new());
            self.skills.len() - 1
        };
        self.skills[index].push(skill);
        for name in names_of(&[skill]) {
            self.skills_by_name.entry(folded(&name.text)).or_insert(index);
        }
        Ok(())
    }
}

pub fn names_of<'a>(skill: &[&'a Skill]) -> impl Iterator<Item = &'a Name> {
    [&skill[0].name].into_iter().chain(skill.iter().flat_map(|part| &part.aliases))
}

fn define<'a, T>(
    all: &mut BTreeMap<&'a str, &'a T>,
    new: &'a T,
    name_of: fn(&T) -> &Name,
) -> Result<()> {
    let name = name_of(new);
    match all.insert(&name.text, new).map(name_of) {
        Some(earlier) if earlier.at.file == name.at.file => Err(twice(name, earlier)),
        _ => Ok(()),
    }
}

fn well_formed(definition: &Definition) -> Result<&Definition> {
    if definition.slots.len() + definition.functions.len() > MOST_PARTS {
        return Err(definition
            .name
            .at
            .problem(format!("a kind or an entity has at most {MOST_PARTS} parts")));
    }
    require_distinct(definition.slots.iter().map(|slot| &slot.name))?;
    for views in [true, false] {
        require_distinct(
            definition.functions.iter().filter(|it| it.is_view() == views).map(|it| &it.name),
        )?;
    }
    Ok(definition)
}

pub fn require_distinct<'a>(names: impl Iterator<Item = &'a Name>) -> Result<()> {
    let mut seen = BTreeMap::new();
    for name in names {
        if let Some(earlier) = seen.insert(&name.text, name) {
            return Err(twice(name, earlier));
        }
    }
    Ok(())
}

fn twice(name: &Name, earlier: &Name) -> crate::syntax::Problem {
    name.at.problem(format!("{} is given already, on line {}", name.text, earlier.at.line))
}

/// A definition, then its parent, and so on.
#[derive(Clone)]
pub struct Ancestry<'a>(pub Vec<&'a Definition>);

impl<'a> Ancestry<'a> {
    fn of(all: &BTreeMap<&'a str, &'a Definition>, what: &str, name: &Name) -> Result<Self> {
        let (mut line, mut next) = (Vec::<&Definition>::new(), Some(name));
        while let Some(Name { text, at }) = next {
            let found = all
                .get(&**text)
                .ok_or_else(|| at.problem(unknown(what, text, all.keys().copied())))?;
            if line.iter().any(|earlier| earlier.name.text == *text) {
                return Err(at.problem(format!("{what} {text} extends itself")));
            }
            if line.len() > ANCESTORS {
                return Err(at.problem(format!("a {what} has at most {ANCESTORS} ancestors")));
            }
            line.push(found);
            next = found.parent.as_ref();
        }
        Ok(Self(line))
    }

    pub fn name(&self) -> &'a str {
        &self.0[0].name.text
    }

    /// Its slots, the oldest ancestor's first. One that is declared again keeps its place.
    pub fn slots(&self) -> Vec<&'a Slot> {
        let mut slots: Vec<&Slot> = Vec::new();
        let mut places = HashMap::new();
        for slot in self.0.iter().rev().flat_map(|definition| &definition.slots) {
            let place = *places.entry(&slot.name.text).or_insert(slots.len());
            match slots.get_mut(place) {
                Some(earlier) => *earlier = slot,
                None => slots.push(slot),
            }
        }
        slots
    }

    /// Every function and the level that it is on, nearest first.
    pub fn functions(&self) -> impl Iterator<Item = (&'a Function, usize)> {
        self.0
            .iter()
            .zip(0..)
            .flat_map(|(definition, level)| definition.functions.iter().map(move |it| (it, level)))
    }

    /// The nearest view, or else function or reducer, from a level up.
    pub fn function(
        &self,
        name: &str,
        is_view: bool,
        from: usize,
    ) -> Option<(&'a Function, usize)> {
        self.functions()
            .find(|&(it, level)| level >= from && it.is_view() == is_view && it.name.text == name)
    }
}
