//! Parsed expressions and statements. Their hashes ignore spans, so that a reload can compare them by meaning.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::diagnostic::Span;

pub type Name = Rc<str>;

/// A float that can be hashed.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64);

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    /// `!`: 1 for 0, NaN and the empty string.
    Not,
    /// `not`: 1 unless above 0.
    NotWord,
    /// The `.long` of what is not a name.
    Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Differ,
    And,
    Or,
    AndWord,
    OrWord,
}

impl Binary {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Greater | Self::AtLeast | Self::Equal | Self::Differ)
    }

    pub fn is_logic(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::AndWord | Self::OrWord)
    }
}

/// An expression, and where it was written.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind.hash(state);
    }
}

#[derive(Clone, Debug, Hash)]
pub enum Kind {
    Number(Number),
    Text(Rc<str>),
    Name(Name),
    /// One index for a vector, two for a matrix.
    Element(Name, Vec<Expr>),
    /// A value that is not a name, and the position of one of its cells.
    Index(Box<[Expr; 2]>),
    Call(Name, Vec<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    /// Comparisons in a row, as in `1 < x < 3`, and their sides, of which there is one more.
    Comparisons(Vec<Binary>, Vec<Expr>),
    /// Condition, then, else.
    Choice(Box<[Expr; 3]>),
    /// A name, an element or a cell inside an element, and its new value.
    Assign(Box<[Expr; 2]>),
    /// What the cell that is being assigned holds. `v[i] += 1` is `v[i] = Current + 1`, so that `i` is worked out once.
    Current,
    Points(Vec<Vec<Expr>>),
    /// An operand that a page left out. Evaluating it abandons the pass.
    Missing,
}

impl Expr {
    pub fn number(value: f64, span: Span) -> Self {
        Self { kind: Kind::Number(Number(value)), span }
    }

    pub fn name(name: &str, span: Span) -> Self {
        Self { kind: Kind::Name(name.into()), span }
    }

    pub fn binary(operator: Binary, left: Expr, right: Expr) -> Self {
        Self { span: left.span.to(right.span), kind: Kind::Binary(operator, Box::new([left, right])) }
    }

    pub fn assign(target: Expr, value: Expr) -> Self {
        Self { span: target.span.to(value.span), kind: Kind::Assign(Box::new([target, value])) }
    }

    /// What a chain of indices starts from: the `grid[i]` of `grid[i][j][k]`. Any other tree is its own start.
    pub fn chain_start(&self) -> &Expr {
        let mut start = self;
        while let Kind::Index(parts) = &start.kind {
            start = &parts[0];
        }
        start
    }

    /// The name that changes when this tree is assigned, if it can be.
    pub fn assigned_name(&self) -> Option<&Name> {
        match (&self.kind, &self.chain_start().kind) {
            (Kind::Name(name), _) | (_, Kind::Element(name, _)) => Some(name),
            _ => None,
        }
    }

    /// The literal texts that this expression may give: itself, or the branches of its `?:`.
    pub fn possible_texts(&self) -> Vec<(&str, Span)> {
        match &self.kind {
            Kind::Text(text) => vec![(text, self.span)],
            Kind::Choice(parts) => parts[1..].iter().flat_map(Self::possible_texts).collect(),
            _ => Vec::new(),
        }
    }

    /// Calls `action` on each direct part, in source order.
    pub fn each_part<'a>(&'a self, mut action: impl FnMut(&'a Expr)) {
        match &self.kind {
            Kind::Number(_) | Kind::Text(_) | Kind::Name(_) | Kind::Current | Kind::Missing => {}
            Kind::Element(_, parts) | Kind::Call(_, parts) | Kind::Comparisons(_, parts) => {
                parts.iter().for_each(action)
            }
            Kind::Unary(_, part) => action(part),
            Kind::Binary(_, parts) | Kind::Index(parts) | Kind::Assign(parts) => parts.iter().for_each(action),
            Kind::Choice(parts) => parts.iter().for_each(action),
            Kind::Points(points) => points.iter().flatten().for_each(action),
        }
    }

    pub fn each_part_mut(&mut self, mut action: impl FnMut(&mut Expr)) {
        match &mut self.kind {
            Kind::Number(_) | Kind::Text(_) | Kind::Name(_) | Kind::Current | Kind::Missing => {}
            Kind::Element(_, parts) | Kind::Call(_, parts) | Kind::Comparisons(_, parts) => {
                parts.iter_mut().for_each(action)
            }
            Kind::Unary(_, part) => action(part),
            Kind::Binary(_, parts) | Kind::Index(parts) | Kind::Assign(parts) => parts.iter_mut().for_each(action),
            Kind::Choice(parts) => parts.iter_mut().for_each(action),
            Kind::Points(points) => points.iter_mut().flatten().for_each(action),
        }
    }

    /// Visits this node and all below it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.each_part(|part| part.walk(visit));
    }

    /// Whether this node or any below it passes `test`.
    pub fn any(&self, test: impl Fn(&Expr) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |node| found |= test(node));
        found
    }
}

/// A statement.
#[derive(Clone, Debug, Hash)]
pub enum Stmt {
    Expr(Expr),
    /// Statements in a row. Its `local` names last until its end.
    Block(Vec<Stmt>),
    /// Conditions, each with what it runs.
    If {
        arms: Vec<(Expr, Stmt)>,
        otherwise: Option<Box<Stmt>>,
    },
    /// A counted loop. `counter` is a name, local to the loop.
    For {
        counter: Expr,
        from: Expr,
        to: Expr,
        by: Option<Expr>,
        body: Box<Stmt>,
    },
    /// A loop over the cells of a vector or the characters of a text. `item` is a name, local to the loop.
    ForEach {
        item: Expr,
        items: Expr,
        body: Box<Stmt>,
    },
    While {
        condition: Expr,
        body: Box<Stmt>,
    },
    /// A Descartes algorithm: at least once, and cut off at the iteration limit.
    Repeat {
        body: Box<Stmt>,
        condition: Expr,
    },
    Return(Expr),
    /// A name, and its first value.
    Local(Expr, Expr),
    Break,
    Continue,
}

impl Stmt {
    /// The counter or the local that this statement declares.
    pub fn bound_name(&self) -> Option<&Name> {
        match self {
            Stmt::For { counter: name, .. } | Stmt::ForEach { item: name, .. } | Stmt::Local(name, _) => {
                name.assigned_name()
            }
            _ => None,
        }
    }

    /// Visits this statement and all inside it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Stmt)) {
        visit(self);
        match self {
            Stmt::Block(body) => {
                for inner in body {
                    inner.walk(visit);
                }
            }
            Stmt::If { arms, otherwise } => {
                for inner in arms.iter().map(|(_, body)| body).chain(otherwise.as_deref()) {
                    inner.walk(visit);
                }
            }
            Stmt::For { body, .. }
            | Stmt::ForEach { body, .. }
            | Stmt::While { body, .. }
            | Stmt::Repeat { body, .. } => body.walk(visit),
            Stmt::Expr(_) | Stmt::Return(_) | Stmt::Local(..) | Stmt::Break | Stmt::Continue => {}
        }
    }

    /// Calls `change` on the root of every expression at any depth, and on the name of each counter and local.
    pub fn each_tree_mut(&mut self, change: &mut dyn FnMut(&mut Expr)) {
        let (trees, bodies): (Vec<&mut Expr>, Vec<&mut Stmt>) = match self {
            Stmt::Expr(value) | Stmt::Return(value) => (vec![value], vec![]),
            Stmt::Local(name, value) => (vec![name, value], vec![]),
            Stmt::Block(body) => (vec![], body.iter_mut().collect()),
            Stmt::If { arms, otherwise } => {
                let (conditions, mut bodies): (_, Vec<_>) = arms.iter_mut().map(|(test, body)| (test, body)).unzip();
                bodies.extend(otherwise.as_deref_mut());
                (conditions, bodies)
            }
            Stmt::For { counter, from, to, by, body } => {
                ([counter, from, to].into_iter().chain(by).collect(), vec![body])
            }
            Stmt::ForEach { item, items, body } => (vec![item, items], vec![body]),
            Stmt::While { condition, body } | Stmt::Repeat { condition, body } => (vec![condition], vec![body]),
            Stmt::Break | Stmt::Continue => (vec![], vec![]),
        };
        trees.into_iter().for_each(&mut *change);
        for body in bodies {
            body.each_tree_mut(change);
        }
    }

    /// Visits the root of every expression that is evaluated, at any depth.
    pub fn each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.walk(&mut |statement| match statement {
            Stmt::Expr(value) | Stmt::Return(value) | Stmt::Local(_, value) => visit(value),
            Stmt::ForEach { items, .. } => visit(items),
            Stmt::While { condition, .. } | Stmt::Repeat { condition, .. } => visit(condition),
            Stmt::If { arms, .. } => {
                for (condition, _) in arms {
                    visit(condition);
                }
            }
            Stmt::For { from, to, by, .. } => {
                for bound in [from, to].into_iter().chain(by) {
                    visit(bound);
                }
            }
            Stmt::Block(_) | Stmt::Break | Stmt::Continue => {}
        });
    }
}
