use super::Span;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub at: Span,
}

#[derive(Debug)]
pub enum Item {
    Format(f64, Span),
    Kit(Name),
    Source(Name),
    Assumes(Name),
    Use(Name),
    Stat {
        names: Vec<Name>,
        stacking: Option<Name>,
    },
    /// What a plan's header must agree with: each field and its value.
    Assumptions(Vec<(Name, String)>),
    Setting(Assignment, Option<Range>),
    Stats(Vec<Assignment>),
    /// `stats = VALUE`.
    AllStats(Expr),
    Settings(Vec<Assignment>),
    Function(Function),
    Entity(Definition),
    Kind(Definition),
    Skill(Skill),
    Priority(Vec<(Name, Option<Expr>)>),
    Exclusive(Vec<Name>),
    Barred(Vec<Name>),
    Pinned(Vec<Name>),
    Items(Vec<Name>),
}

/// The whole numbers that a setting may be.
pub type Range = std::ops::RangeInclusive<f64>;

/// `name = value`, or with an operator such as `+=`.
#[derive(Debug)]
pub struct Assignment {
    pub name: Name,
    pub operator: Option<Operator>,
    pub value: Expr,
}

/// A kind, or a type of entity.
#[derive(Debug)]
pub struct Definition {
    pub name: Name,
    pub parent: Option<Name>,
    pub slots: Vec<Slot>,
    pub functions: Vec<Function>,
    pub ensures: Vec<(Expr, String)>,
}

/// A named part of a definition.
#[derive(Debug)]
pub struct Slot {
    pub name: Name,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Param { shape: Shape, default: Option<Expr> },
    Has { entity: Name, start: Option<Expr> },
    Bind { entity: Name },
    Number(Expr),
    Stats,
    List { entity: Name, capacity: Expr },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Number,
    Stats,
    List,
    Table,
}

#[derive(Debug)]
pub struct Function {
    pub role: Role,
    pub name: Name,
    pub params: Vec<Name>,
    /// `= EXPR` is read as a block that returns it.
    pub body: Vec<Statement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Reducer,
    View,
}

#[derive(Debug)]
pub struct Skill {
    pub name: Name,
    /// Absent where this changes a skill from earlier on.
    pub kind: Option<Name>,
    /// The kit has the skill only if this holds.
    pub condition: Option<Expr>,
    pub aliases: Vec<Name>,
    pub params: Vec<Assignment>,
    /// Each signature with its reducer.
    pub listening_actions: Vec<(Name, Name)>,
    /// Each local name with the skill and the entity that it stands for.
    pub binds: Vec<(Name, Name, Name)>,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub at: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Let(Name, Expr),
    Var(Name, Expr),
    Assign(Expr, Option<Operator>, Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    While(Expr, Vec<Statement>),
    Repeat(Expr, Vec<Statement>),
    For(Name, Expr, Vec<Statement>),
    Break,
    Drop,
    Require(Expr),
    Try { quietly: bool, body: Vec<Statement> },
    Return(Option<Expr>),
    Give(Expr),
    Call(Expr),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub at: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Number(f64),
    Text(String),
    Name(String),
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Call { receiver: Option<Box<Expr>>, name: Name, args: Vec<Expr> },
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    List(Vec<Expr>),
    Table(Vec<(Name, Expr)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Function {
    pub fn is_view(&self) -> bool {
        self.role == Role::View
    }
}
