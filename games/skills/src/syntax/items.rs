//! Declarations.

use super::code::{BRACES, assignment_operator, block, expr};
use super::lexer::{self, Token};
use super::tokens::Tokens;
use super::*;
use crate::diagnostic::unknown;

const ITEMS: [&str; 18] = [
    "format",
    "kit",
    "source",
    "assumes",
    "use",
    "stat",
    "setting",
    "stats",
    "settings",
    "fn",
    "entity",
    "kind",
    "skill",
    "priority",
    "exclusive",
    "barred",
    "pinned",
    "items",
];

pub fn parse(text: &str, file: u16) -> Result<Vec<Item>> {
    let mut tokens = Tokens::new(lexer::tokens(text, file)?);
    let mut items = Vec::new();
    tokens.separators();
    while tokens.peek() != Token::End {
        items.push(item(&mut tokens)?);
        if !tokens.separators() {
            return Err(tokens.expected("a new line"));
        }
    }
    Ok(items)
}

fn item(tokens: &mut Tokens) -> Result<Item> {
    let keyword = tokens.word()?;
    Ok(match &*keyword.text.to_ascii_lowercase() {
        "format" => Item::Format(tokens.number()?, keyword.at),
        "kit" => Item::Kit(tokens.text()?),
        "source" => Item::Source(tokens.text()?),
        "assumes" if tokens.is("{") => Item::Assumptions(tokens.bracketed(BRACES, assumption)?),
        "assumes" => Item::Assumes(tokens.text()?),
        "use" => Item::Use(tokens.word()?),
        "stat" => Item::Stat {
            names: several(tokens, Tokens::word)?,
            stacking: tokens.after(":", Tokens::word)?,
        },
        "setting" => Item::Setting(assignment(tokens)?, tokens.after("from", range)?),
        "stats" if tokens.take("=") => Item::AllStats(expr(tokens)?),
        "stats" => Item::Stats(tokens.bracketed(BRACES, assignment)?),
        "settings" => Item::Settings(tokens.bracketed(BRACES, assignment)?),
        "fn" => Item::Function(function(tokens, Role::Plain)?),
        "entity" => Item::Entity(definition(tokens, entity_member)?),
        "kind" => Item::Kind(definition(tokens, kind_member)?),
        "skill" => Item::Skill(skill(tokens)?),
        "priority" => Item::Priority(tokens.bracketed(BRACES, rule)?),
        "exclusive" => Item::Exclusive(tokens.bracketed(BRACES, Tokens::text)?),
        "barred" => Item::Barred(tokens.bracketed(BRACES, Tokens::text)?),
        "pinned" => Item::Pinned(tokens.bracketed(BRACES, Tokens::text)?),
        "items" => Item::Items(tokens.bracketed(BRACES, Tokens::text)?),
        _ => return Err(keyword.at.problem(unknown("declaration", &keyword.text, ITEMS))),
    })
}

fn several<'a, T>(
    tokens: &mut Tokens<'a>,
    mut one: impl FnMut(&mut Tokens<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut all = vec![one(tokens)?];
    while tokens.take(",") {
        tokens.skip_lines();
        all.push(one(tokens)?);
    }
    Ok(all)
}

fn assignment(tokens: &mut Tokens) -> Result<Assignment> {
    let name = tokens.word()?;
    let operator = if tokens.take(":") { Some(None) } else { assignment_operator(tokens) };
    Ok(Assignment {
        name,
        operator: operator.ok_or_else(|| tokens.expected("\"=\""))?,
        value: expr(tokens)?,
    })
}

fn rule(tokens: &mut Tokens) -> Result<(Name, Option<Expr>)> {
    Ok((tokens.text()?, tokens.after("if", expr)?))
}

fn assumption(tokens: &mut Tokens) -> Result<(Name, String)> {
    let field = tokens.word()?;
    tokens.expect(":")?;
    let value = match tokens.peek() {
        Token::Number(..) => tokens.number()?.to_string(),
        _ => tokens.text()?.text,
    };
    Ok((field, value))
}

fn range(tokens: &mut Tokens) -> Result<Range> {
    let min = tokens.number()?;
    tokens.expect("to")?;
    Ok(min..=tokens.number()?)
}

fn function(tokens: &mut Tokens, role: Role) -> Result<Function> {
    let name = tokens.word()?;
    let params =
        if tokens.is("(") { tokens.bracketed(["(", ")"], Tokens::word)? } else { Vec::new() };
    let body = if tokens.take("=") {
        tokens.skip_lines();
        vec![Statement { at: tokens.at(), kind: StatementKind::Return(Some(expr(tokens)?)) }]
    } else {
        block(tokens)?
    };
    Ok(Function { role, name, params, body })
}

fn definition(
    tokens: &mut Tokens,
    member: fn(&mut Tokens, &mut Definition) -> Result<()>,
) -> Result<Definition> {
    let (name, parent) = (tokens.word()?, tokens.after("extends", Tokens::word)?);
    let mut definition =
        Definition { name, parent, slots: Vec::new(), functions: Vec::new(), ensures: Vec::new() };
    tokens.bracketed(BRACES, |tokens| member(tokens, &mut definition))?;
    Ok(definition)
}

fn entity_member(tokens: &mut Tokens, entity: &mut Definition) -> Result<()> {
    if tokens.take("fn") {
        entity.functions.push(function(tokens, Role::Plain)?);
        return Ok(());
    }
    let name = tokens.word()?;
    let content = if tokens.take("=") {
        Content::Number(expr(tokens)?)
    } else if !tokens.take(":") {
        return Err(tokens.expected("\"= NUMBER\", \": stats\" or \": list of COUNT ENTITY\""));
    } else if tokens.take("stats") {
        Content::Stats
    } else {
        tokens.expect("list")?;
        tokens.expect("of")?;
        Content::List { capacity: expr(tokens)?, entity: tokens.word()? }
    };
    entity.slots.push(Slot { name, content });
    Ok(())
}

fn kind_member(tokens: &mut Tokens, kind: &mut Definition) -> Result<()> {
    let keyword = tokens.word()?;
    match &*keyword.text {
        "param" => kind.slots.extend(several(tokens, param)?),
        "has" | "bind" => {
            let name = tokens.word()?;
            tokens.expect(":")?;
            let entity = tokens.word()?;
            let content = match &*keyword.text {
                "has" => Content::Has {
                    entity,
                    start: tokens.is("{").then(|| expr(tokens)).transpose()?,
                },
                _ => Content::Bind { entity },
            };
            kind.slots.push(Slot { name, content });
        }
        "ensure" => {
            let condition = expr(tokens)?;
            tokens.expect("else")?;
            kind.ensures.push((condition, tokens.text()?.text));
        }
        "fn" => kind.functions.push(function(tokens, Role::Plain)?),
        "on" => kind.functions.push(function(tokens, Role::Reducer)?),
        "view" => kind.functions.push(function(tokens, Role::View)?),
        other => {
            let parts = ["param", "has", "bind", "ensure", "fn", "on", "view"];
            return Err(keyword.at.problem(unknown("part of a kind", other, parts)));
        }
    }
    Ok(())
}

fn param(tokens: &mut Tokens) -> Result<Slot> {
    const SHAPES: [(&str, Shape); 4] = [
        ("number", Shape::Number),
        ("stats", Shape::Stats),
        ("list", Shape::List),
        ("table", Shape::Table),
    ];
    let name = tokens.word()?;
    let shape = match tokens.after(":", Tokens::word)? {
        None => Shape::Number,
        Some(written) => {
            let known = SHAPES.into_iter().find(|(name, _)| *name == written.text);
            known
                .ok_or_else(|| {
                    written.at.problem(unknown("type", &written.text, SHAPES.map(|shape| shape.0)))
                })?
                .1
        }
    };
    Ok(Slot { name, content: Content::Param { shape, default: tokens.after("=", expr)? } })
}

fn skill(tokens: &mut Tokens) -> Result<Skill> {
    let (name, kind) = (tokens.text()?, tokens.after(":", Tokens::word)?);
    let condition = if kind.is_some() { tokens.after("if", expr)? } else { None };
    let (mut aliases, mut params, mut listening_actions, mut binds) =
        (vec![], vec![], vec![], vec![]);
    tokens.bracketed(BRACES, |tokens| {
        if tokens.take("alias") {
            aliases.push(tokens.text()?);
        } else if tokens.take("listening_actions") {
            listening_actions.extend(tokens.bracketed(BRACES, listener)?);
        } else if tokens.take("binds") {
            binds.extend(tokens.bracketed(BRACES, bind)?);
        } else {
            params.push(assignment(tokens)?);
        }
        Ok(())
    })?;
    Ok(Skill { name, kind, condition, aliases, params, listening_actions, binds })
}

fn listener(tokens: &mut Tokens) -> Result<(Name, Name)> {
    let signature = tokens.text()?;
    tokens.expect(":")?;
    Ok((signature, tokens.word()?))
}

fn bind(tokens: &mut Tokens) -> Result<(Name, Name, Name)> {
    let local = tokens.word()?;
    tokens.expect(":")?;
    let skill = tokens.text()?;
    tokens.expect(".")?;
    Ok((local, skill, tokens.word()?))
}
