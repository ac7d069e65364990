//! What an expression is while it is being compiled.

use std::rc::Rc;

use super::declarations::Ancestry;
use crate::program::{Rows, Slot};
use crate::stats::Stat;
use crate::syntax::{Name, Problem, Result, Span};

pub const MAX_VALUE_SIZE: usize = 1000;

/// A number, or where one will be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Constant(f64),
    /// A result that nothing else refers to.
    Fresh(Slot),
    /// A slot that will not change while it is in scope.
    Held(Slot),
    /// A `var`.
    Variable(Slot),
    /// An entity's field.
    State(Slot),
}

pub const ZERO: Operand = Operand::Constant(0.0);

#[derive(Clone)]
pub enum Value<'a> {
    Nothing,
    Number(Operand),
    /// An operand for each of the kit's stats.
    Stats(Rc<[Operand]>),
    List(Rc<[Value<'a>]>),
    Table(Rc<[(&'a Name, Value<'a>)]>),
    Entity(Entity<'a>),
    Entities(Rc<Entities<'a>>),
    /// A skill by its index, in a condition.
    Skill(usize),
}

pub type Entity<'a> = Rc<Fields<'a>>;

pub struct Fields<'a> {
    pub ancestry: Ancestry<'a>,
    pub fields: Vec<(&'a str, Value<'a>)>,
}

/// An entity's list.
pub struct Entities<'a> {
    pub element: &'a Name,
    pub length: Slot,
    pub rows: Rows,
}

impl Value<'_> {
    pub fn constant(number: f64) -> Self {
        Self::Number(Operand::Constant(number))
    }

    pub fn number(&self, at: Span) -> Result<Operand> {
        match self {
            Self::Number(operand) => Ok(*operand),
            other => Err(other.is_not("a number", at)),
        }
    }

    pub fn is_not(&self, wanted: &str, at: Span) -> Problem {
        let found = match self {
            Self::Nothing => "nothing",
            Self::Number(_) => "a number",
            Self::Stats(_) => "stats",
            Self::List(_) => "a list",
            Self::Table(_) => "a table",
            Self::Entity(_) => "an entity",
            Self::Entities(_) => "an entity's list",
            Self::Skill(_) => "a skill",
        };
        at.problem(format!("expected {wanted}, but this is {found}"))
    }

    /// How many operands it has, and at least 1. It stops counting soon after `max`.
    pub fn size(&self, max: usize) -> usize {
        let sum = |values: &mut dyn Iterator<Item = &Self>| {
            let mut size = 1;
            while let Some(value) = values.next().filter(|_| size <= max) {
                size += value.size(max - size);
            }
            size
        };
        match self {
            Self::Stats(operands) => operands.len().max(1),
            Self::List(items) => sum(&mut items.iter()),
            Self::Table(entries) => sum(&mut entries.iter().map(|(_, value)| value)),
            _ => 1,
        }
    }

    /// Whether all of it is known when the kit is loaded.
    pub fn is_constant(&self) -> bool {
        let is_known = |operand: &Operand| matches!(operand, Operand::Constant(_));
        match self {
            Self::Number(operand) => is_known(operand),
            Self::Stats(amounts) => amounts.iter().all(is_known),
            Self::List(items) => items.iter().all(Self::is_constant),
            Self::Table(entries) => entries.iter().all(|(_, value)| value.is_constant()),
            _ => false,
        }
    }

    /// A constant as a kit would write it; `None` if it is not one.
    pub fn written(&self, stats: &[Stat]) -> Option<String> {
        let joined = |parts: Option<Vec<String>>| Some(parts?.join(", "));
        let entry = |name: &str, value: &Self| Some(format!("{name}: {}", value.written(stats)?));
        Some(match self {
            Self::Number(Operand::Constant(number)) => number.to_string(),
            Self::List(items) => {
                format!("[{}]", joined(items.iter().map(|item| item.written(stats)).collect())?)
            }
            Self::Table(entries) => {
                format!(
                    "{{{}}}",
                    joined(entries.iter().map(|(name, value)| entry(&name.text, value)).collect())?
                )
            }
            Self::Stats(amounts) => {
                let given = stats.iter().zip(&**amounts).filter(|(_, amount)| **amount != ZERO);
                let entries = given.map(|(stat, &amount)| entry(&stat.name, &Self::Number(amount)));
                format!("{{{}}}", joined(entries.collect())?)
            }
            _ => return None,
        })
    }
}

pub fn find<'v, 'a>(named: &'v [(&'a str, Value<'a>)], name: &str) -> Option<&'v Value<'a>> {
    named.iter().rev().find(|(known, _)| *known == name).map(|(_, value)| value)
}
