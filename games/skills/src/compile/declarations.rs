//! What a kit's files declare. Later files override earlier ones.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::Kit;
use crate::diagnostic::unknown;
use crate::kit::{Restrictions, folded, spaceless};
use crate::stats::OwnStats;
use crate::syntax::{
    Assignment, Definition, Expr, Function, Item, Name, Range, Result, Skill, Slot, Span,
};

const FORMAT: f64 = 1.0;
const MAX_SKILLS: usize = 256;
const MAX_PARTS: usize = 256;
const MAX_RULES: usize = 512;
const MAX_GROUPS: usize = 32;
const MAX_ANCESTORS: usize = 16;

#[derive(Default)]
pub struct Declarations<'a> {
    /// The top of the kit's own file.
    pub start: Span,
    header: [&'a str; 3],
    pub stats: Vec<(&'a Name, Option<&'a Name>)>,
    assumptions: BTreeMap<String, &'a str>,
    pub stat_changes: Vec<StatChange<'a>>,
    /// Each setting's first value or change, and whether it is the first.
    pub settings: Vec<(&'a Assignment, bool)>,
    pub ranges: BTreeMap<String, &'a Range>,
    pub functions: BTreeMap<&'a str, &'a Function>,
    pub entities: BTreeMap<&'a str, &'a Definition>,
    pub kinds: BTreeMap<&'a str, &'a Definition>,
    /// Each skill's declaration, then the changes to it.
    pub skills: Vec<Vec<&'a Skill>>,
    /// The index of the first skill with each name or alias, [`folded`] and [`spaceless`].
    skills_by_name: BTreeMap<String, usize>,
    /// The names and aliases of the skills whose conditions do not hold, [`folded`].
    absent: BTreeSet<String>,
    pub priority: &'a [(Name, Option<Expr>)],
    pub exclusive: Vec<&'a [Name]>,
    pub barred: &'a [Name],
    pub pinned: &'a [Name],
    items: &'a [Name],
}

#[derive(Clone, Copy)]
pub enum StatChange<'a> {
    One(&'a Assignment),
    All(&'a Expr),
}

pub fn skills_in(trees: &[Vec<Item>]) -> impl Iterator<Item = &Skill> {
    trees.iter().flatten().filter_map(|item| match item {
        Item::Skill(skill) => Some(skill),
        _ => None,
    })
}

impl<'a> Declarations<'a> {
    /// All but the skills, whose conditions need the settings.
    pub fn gather(trees: &'a [Vec<Item>]) -> Result<Self> {
        let mut all = Self { start: Span { file: 0, line: 1 }, ..Self::default() };
        for item in trees.iter().flatten() {
            match item {
                Item::Format(format, at) if *format != FORMAT => {
                    return Err(at.problem(format!(
                        "this is format {format}, and this build reads {FORMAT}"
                    )));
                }
                Item::Format(..) | Item::Use(_) | Item::Skill(_) => {}
                Item::Kit(name) => all.header[0] = &name.text,
                Item::Source(text) => all.header[1] = &text.text,
                Item::Assumes(text) => all.header[2] = &text.text,
                Item::Stat { names, stacking } => {
                    all.stats.extend(names.iter().map(|name| (name, stacking.as_ref())))
                }
                Item::Assumptions(fields) => {
                    let fields =
                        fields.iter().map(|(key, value)| (key.text.to_lowercase(), &**value));
                    all.assumptions.extend(fields)
                }
                Item::Stats(changes) => {
                    all.stat_changes.extend(changes.iter().map(StatChange::One))
                }
                Item::AllStats(value) => all.stat_changes.push(StatChange::All(value)),
                Item::Setting(first, range) => {
                    all.settings.push((first, true));
                    let name = first.name.text.to_ascii_lowercase();
                    all.ranges.extend(range.as_ref().map(|range| (name, range)));
                }
                Item::Settings(changes) => {
                    all.settings.extend(changes.iter().map(|change| (change, false)))
                }
                Item::Function(function) => define(&mut all.functions, function, |f| &f.name)?,
                Item::Entity(entity) => {
                    define(&mut all.entities, well_formed(entity)?, |item| &item.name)?
                }
                Item::Kind(kind) => define(&mut all.kinds, well_formed(kind)?, |item| &item.name)?,
                Item::Priority(rules) if rules.len() > MAX_RULES => {
                    let problem = format!("a priority list has at most {MAX_RULES} rules");
                    return Err(rules[MAX_RULES].0.at.problem(problem));
                }
                Item::Priority(rules) => all.priority = rules,
                Item::Exclusive(_) if all.exclusive.len() == MAX_GROUPS => {
                    let problem = format!("a kit has at most {MAX_GROUPS} exclusive groups");
                    return Err(all.start.problem(problem));
                }
                Item::Exclusive(group) => all.exclusive.push(group),
                Item::Barred(skills) => all.barred = skills,
                Item::Pinned(skills) => all.pinned = skills,
                Item::Items(skills) => all.items = skills,
            }
        }
        Ok(all)
    }

    /// Takes each skill with whether its condition holds.
    pub fn add_skills(&mut self, skills: impl Iterator<Item = (&'a Skill, bool)>) -> Result<()> {
        for (skill, is_present) in skills {
            if !is_present {
                self.absent.extend(names_of(&[skill]).map(|name| folded(&name.text)));
            } else if skill.kind.is_some() || !self.is_absent(&skill.name.text) {
                self.add_skill(skill)?;
            }
        }
        if self.skills.is_empty() {
            return Err(self.start.problem("the kit has no skill"));
        }
        Ok(())
    }

    /// Whether a skill's condition is false. Whatever names such a skill is left out too.
    pub fn is_absent(&self, name: &str) -> bool {
        let name = folded(name);
        self.absent.contains(&name) && !self.skills_by_name.contains_key(&name)
    }

    pub fn describe(&self, kit: &mut Kit) {
        [kit.name, kit.source, kit.assumes] = self.header.map(str::to_owned);
        kit.ranges =
            self.ranges.iter().map(|(name, &range)| (name.clone(), range.clone())).collect();
        let assumptions = self.assumptions.iter();
        kit.assumptions =
            assumptions.map(|(key, value)| (key.clone(), value.to_string())).collect();
        let is_own = |at: Span| at.file > 0 && !kit.files[usize::from(at.file)].is_library();
        let given = self.stat_changes.iter().map(|change| match change {
            StatChange::One(one) => usize::from(one.operator.is_none() && is_own(one.name.at)),
            StatChange::All(value) => usize::from(is_own(value.at)) * self.stats.len(),
        });
        kit.own_stats = match given.sum() {
            0 => OwnStats::None,
            count if count < self.stats.len() => OwnStats::Some,
            _ => OwnStats::All,
        };
    }

    pub fn restrictions(&self, kit: &Kit) -> Result<Restrictions> {
        let find =
            |name: &Name| kit.find(&name.text).map_err(|error| name.at.problem(error.message));
        let skills = |names: &[Name]| {
            let names = names.iter().filter(|name| !self.is_absent(&name.text));
            let skills = names.map(find).collect::<Result<BTreeSet<_>>>()?;
            Ok(Vec::from_iter(skills))
        };
        Ok(Restrictions {
            exclusive: self.exclusive.iter().map(|group| skills(group)).collect::<Result<_>>()?,
            barred: skills(self.barred)?,
            pinned: skills(self.pinned)?,
            items: skills(self.items)?,
        })
    }

    /// The index of the skill with a name or an alias.
    pub fn skill(&self, name: &str, at: Span) -> Result<usize> {
        let loosely = || self.skills_by_name.get(&spaceless(name));
        self.skills_by_name.get(&folded(name)).or_else(loosely).copied().ok_or_else(|| {
            let known = self.skills.iter().flat_map(|skill| names_of(skill));
            at.problem(unknown("skill", name, known.map(|known| &*known.text)))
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
        } else if self.skills.len() == MAX_SKILLS {
            return Err(at.problem(format!("a kit has at most {MAX_SKILLS} skills")));
        } else {
            self.skills.push(Vec::new());
            self.skills.len() - 1
        };
        self.skills[index].push(skill);
        for name in names_of(&[skill]) {
            self.skills_by_name.entry(folded(&name.text)).or_insert(index);
            self.skills_by_name.entry(spaceless(&name.text)).or_insert(index);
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
        Some(earlier) if earlier.at.file == name.at.file => Err(duplicate(name, earlier)),
        _ => Ok(()),
    }
}

fn well_formed(definition: &Definition) -> Result<&Definition> {
    if definition.slots.len() + definition.functions.len() > MAX_PARTS {
        return Err(definition
            .name
            .at
            .problem(format!("a kind or an entity has at most {MAX_PARTS} parts")));
    }
    require_distinct(definition.slots.iter().map(|slot| &slot.name))?;
    for views in [true, false] {
        let functions = definition.functions.iter().filter(|function| function.is_view() == views);
        require_distinct(functions.map(|function| &function.name))?;
    }
    Ok(definition)
}

pub fn require_distinct<'a>(names: impl Iterator<Item = &'a Name>) -> Result<()> {
    let mut seen = BTreeMap::new();
    for name in names {
        if let Some(earlier) = seen.insert(&name.text, name) {
            return Err(duplicate(name, earlier));
        }
    }
    Ok(())
}

fn duplicate(name: &Name, earlier: &Name) -> crate::syntax::Problem {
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
            if line.len() > MAX_ANCESTORS {
                return Err(at.problem(format!("a {what} has at most {MAX_ANCESTORS} ancestors")));
            }
            line.push(found);
            next = found.parent.as_ref();
        }
        Ok(Self(line))
    }

    pub fn name(&self) -> &'a str {
        &self.0[0].name.text
    }

    /// Its slots, the oldest ancestor's first. A slot that is declared again keeps its position.
    pub fn slots(&self) -> Vec<&'a Slot> {
        let mut slots: Vec<&Slot> = Vec::new();
        let mut indexes = HashMap::new();
        for slot in self.0.iter().rev().flat_map(|definition| &definition.slots) {
            let index = *indexes.entry(&slot.name.text).or_insert(slots.len());
            match slots.get_mut(index) {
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
            .flat_map(|(definition, level)| definition.functions.iter().map(move |f| (f, level)))
    }

    /// The nearest view (or, without `is_view`, function or reducer) at level `from` or above.
    pub fn function(
        &self,
        name: &str,
        is_view: bool,
        from: usize,
    ) -> Option<(&'a Function, usize)> {
        self.functions()
            .find(|&(f, level)| level >= from && f.is_view() == is_view && f.name.text == name)
    }
}
