//! Statements and expressions.

use super::Operator::*;
use super::lexer::Token;
use super::tokens::Tokens;
use super::*;

pub const BRACES: [&str; 2] = ["{", "}"];

/// The operators that group to the left, loosest first.
const LEVELS: [&[(&str, Operator)]; 3] = [
    &[("<", Less), ("<=", AtMost), (">", Greater), (">=", AtLeast), ("==", Equal), ("!=", Unequal)],
    &[("+", Add), ("-", Subtract)],
    &[("*", Multiply), ("/", Divide), ("//", FloorDivide), ("%", Remainder)],
];

pub fn block(tokens: &mut Tokens) -> Result<Vec<Statement>> {
    tokens.bracketed(BRACES, statement)
}

/// `Some(None)` for a plain `=`.
pub fn assignment_operator(tokens: &mut Tokens) -> Option<Option<Operator>> {
    let all = [
        ("=", None),
        ("+=", Some(Add)),
        ("-=", Some(Subtract)),
        ("*=", Some(Multiply)),
        ("/=", Some(Divide)),
    ];
    all.into_iter().find(|(symbol, _)| tokens.take(symbol)).map(|(_, operator)| operator)
}

fn statement(tokens: &mut Tokens) -> Result<Statement> {
    use StatementKind as Is;
    let at = tokens.at();
    let named = |tokens: &mut Tokens, link| -> Result<(Name, Expr)> {
        let name = tokens.word()?;
        tokens.expect(link)?;
        Ok((name, expr(tokens)?))
    };
    let kind = if tokens.take("let") {
        named(tokens, "=").map(|(name, value)| Is::Let(name, value))?
    } else if tokens.take("var") {
        named(tokens, "=").map(|(name, value)| Is::Var(name, value))?
    } else if tokens.take("if") {
        Is::If(expr(tokens)?, block(tokens)?, otherwise(tokens)?)
    } else if tokens.take("while") {
        Is::While(expr(tokens)?, block(tokens)?)
    } else if tokens.take("repeat") {
        Is::Repeat(expr(tokens)?, block(tokens)?)
    } else if tokens.take("for") {
        let (name, list) = named(tokens, "in")?;
        Is::For(name, list, block(tokens)?)
    } else if tokens.take("break") {
        Is::Break
    } else if tokens.take("drop") {
        Is::Drop
    } else if tokens.take("require") {
        Is::Require(expr(tokens)?)
    } else if tokens.take("try") {
        Is::Try { quietly: tokens.take("quietly"), body: block(tokens)? }
    } else if tokens.take("return") {
        let bare = matches!(tokens.peek(), Token::LineEnd | Token::Symbol("}" | ";"));
        Is::Return((!bare).then(|| expr(tokens)).transpose()?)
    } else if tokens.take("give") {
        Is::Give(expr(tokens)?)
    } else {
        let target = expr(tokens)?;
        match assignment_operator(tokens) {
            Some(operator) => Is::Assign(target, operator, expr(tokens)?),
            None if matches!(target.kind, ExprKind::Call { .. }) => Is::Call(target),
            None => return Err(tokens.expected("\"=\" or a call")),
        }
    };
    Ok(Statement { kind, at })
}

fn otherwise(tokens: &mut Tokens) -> Result<Vec<Statement>> {
    if !tokens.take_after_lines("else") {
        return Ok(Vec::new());
    }
    if tokens.is("if") { nested(tokens, statement).map(|inner| vec![inner]) } else { block(tokens) }
}

fn nested<T>(tokens: &mut Tokens, read: impl FnOnce(&mut Tokens) -> Result<T>) -> Result<T> {
    let depth = tokens.depth;
    tokens.nest()?;
    let read = read(tokens);
    tokens.depth = depth;
    read
}

pub fn expr(tokens: &mut Tokens) -> Result<Expr> {
    nested(tokens, |tokens| {
        let at = tokens.at();
        if !tokens.take("if") {
            return logical(tokens, "or");
        }
        let condition = expr(tokens)?.into();
        let mut branch = |keyword| {
            tokens.skip_lines();
            tokens.expect(keyword)?;
            expr(tokens).map(Box::new)
        };
        Ok(Expr { kind: ExprKind::If(condition, branch("then")?, branch("else")?), at })
    })
}

fn logical(tokens: &mut Tokens, keyword: &str) -> Result<Expr> {
    let operand = |tokens: &mut Tokens| {
        if keyword == "or" { logical(tokens, "and") } else { negation(tokens) }
    };
    let join = if keyword == "or" { ExprKind::Or } else { ExprKind::And };
    let mut left = operand(tokens)?;
    while tokens.take(keyword) {
        tokens.nest()?;
        tokens.skip_lines();
        left = Expr { at: left.at, kind: join(left.into(), operand(tokens)?.into()) };
    }
    Ok(left)
}

fn negation(tokens: &mut Tokens) -> Result<Expr> {
    let at = tokens.at();
    if tokens.take("not") {
        return Ok(Expr { kind: ExprKind::Not(nested(tokens, negation)?.into()), at });
    }
    binary(tokens, 0)
}

fn binary(tokens: &mut Tokens, level: usize) -> Result<Expr> {
    let Some(operators) = LEVELS.get(level) else { return signed(tokens) };
    let mut left = binary(tokens, level + 1)?;
    let mut links = 0;
    while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| tokens.take(symbol)) {
        links += 1;
        if level == 0 && links > 1 {
            return Err(left.at.problem("comparisons do not chain; join them with \"and\""));
        }
        tokens.nest()?;
        tokens.skip_lines();
        left = Expr {
            at: left.at,
            kind: ExprKind::Binary(operator, left.into(), binary(tokens, level + 1)?.into()),
        };
    }
    Ok(left)
}

fn signed(tokens: &mut Tokens) -> Result<Expr> {
    let at = tokens.at();
    let (operator, left) = if tokens.take("-") {
        (Subtract, Expr { kind: ExprKind::Number(0.0), at })
    } else {
        let base = suffixed(tokens)?;
        if !tokens.take("**") {
            return Ok(base);
        }
        (Power, base)
    };
    Ok(Expr { kind: ExprKind::Binary(operator, left.into(), nested(tokens, signed)?.into()), at })
}

fn suffixed(tokens: &mut Tokens) -> Result<Expr> {
    let depth = tokens.depth;
    let mut left = primary(tokens)?;
    while tokens.is(".") || tokens.is("[") {
        tokens.nest()?;
        let at = tokens.at();
        let kind = if tokens.take("[") {
            let index = expr(tokens)?;
            tokens.expect("]")?;
            ExprKind::Index(left.into(), index.into())
        } else {
            tokens.advance();
            match (tokens.word()?, arguments(tokens)?) {
                (name, Some(args)) => ExprKind::Call { receiver: Some(left.into()), name, args },
                (name, None) => ExprKind::Field(left.into(), name),
            }
        };
        left = Expr { kind, at };
    }
    tokens.depth = depth;
    Ok(left)
}

fn arguments(tokens: &mut Tokens) -> Result<Option<Vec<Expr>>> {
    tokens.is("(").then(|| tokens.bracketed(["(", ")"], expr)).transpose()
}

fn primary(tokens: &mut Tokens) -> Result<Expr> {
    let at = tokens.at();
    let kind = match tokens.peek() {
        Token::Number(..) => ExprKind::Number(tokens.number()?),
        Token::Text(_) => ExprKind::Text(tokens.text()?.text),
        Token::Word(_) => match (tokens.word()?, arguments(tokens)?) {
            (name, Some(args)) => ExprKind::Call { receiver: None, name, args },
            (name, None) => ExprKind::Name(name.text),
        },
        Token::Symbol("(") => {
            let inside = <[Expr; 1]>::try_from(tokens.bracketed(["(", ")"], expr)?);
            return inside.map(|[only]| only).map_err(|_| at.problem("brackets hold one value"));
        }
        Token::Symbol("[") => ExprKind::List(tokens.bracketed(["[", "]"], expr)?),
        Token::Symbol("{") => ExprKind::Table(tokens.bracketed(BRACES, |tokens| {
            let key = tokens.word()?;
            if !tokens.take("=") {
                tokens.expect(":")?;
            }
            Ok((key, expr(tokens)?))
        })?),
        _ => return Err(tokens.expected("a value")),
    };
    Ok(Expr { kind, at })
}
