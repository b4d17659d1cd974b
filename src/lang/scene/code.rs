//! Everything in a scene that is evaluated, gathered for the compiler. The rest of the scene holds only handles to it.

use std::collections::{HashMap, HashSet};

use super::Habits;
use super::builtins::{self, Builtin};
pub use super::method::Method;
use crate::assets::hash_of;
use crate::diagnostic::{Message, Span};
use crate::syntax::{Dialect, Expr, Kind, Name, Stmt};

/// A handle to a formula or a run of statements: an index in `Code::units`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit(pub u32);

/// A handle to a name that the player itself reads or writes: an index in `Code::vars`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Var(pub u32);

#[derive(Clone, Copy, Debug)]
pub struct FunctionId(pub u32);

/// What a name in the code refers to. A variable and a function may have the same name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// A scalar, a vector, a matrix or a formula.
    Variable(Name),
    Function(Name),
}

impl Symbol {
    pub fn name(&self) -> &Name {
        let (Self::Variable(name) | Self::Function(name)) = self;
        name
    }
}

#[derive(Clone, Hash)]
pub enum Body {
    Formula(Expr),
    Statements(Stmt),
}

impl Body {
    /// Visits the root of every expression.
    pub fn each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match self {
            Self::Formula(tree) => visit(tree),
            Self::Statements(block) => block.each_expr(visit),
        }
    }
}

pub struct Source {
    pub body: Body,
    pub dialect: Dialect,
    pub span: Span,
}

/// A function or a formula variable. A formula variable is a function that is called by its bare name.
pub struct Function {
    pub name: Name,
    pub is_formula: bool,
    pub parameters: Vec<Name>,
    pub locals: Vec<Name>,
    pub body: Stmt,
    pub result: Expr,
    pub domain: Option<Expr>,
    pub dialect: Dialect,
    /// The entry that defines the function.
    pub span: Span,
}

impl Function {
    pub fn formula(name: Name, result: Expr, dialect: Dialect) -> Self {
        Self {
            name,
            is_formula: true,
            parameters: Vec::new(),
            locals: Vec::new(),
            body: Stmt::Block(Vec::new()),
            span: result.span,
            result,
            domain: None,
            dialect,
        }
    }

    pub fn symbol(&self) -> Symbol {
        if self.is_formula { Symbol::Variable(self.name.clone()) } else { Symbol::Function(self.name.clone()) }
    }

    pub fn fingerprint(&self) -> u64 {
        hash_of((&self.parameters, &self.locals, &self.body, &self.result, &self.domain))
    }
}

/// The variables that other scenes may set.
#[derive(Default)]
pub struct SetFromOutside {
    pub names: Vec<String>,
    /// Prefixes: any name that starts with one of these may be set.
    pub starts: Vec<String>,
}

/// The roles of some of a scene's code, gathered for the lints, which can run only once all the entries have been read.
#[derive(Default)]
pub struct Uses {
    /// Where each name of an auxiliary or a control is declared.
    pub declarations: HashMap<Name, Span>,
    pub conditions: Vec<Unit>,
    /// The `[values]` of texts.
    pub shown: Vec<Unit>,
    /// The attributes that are often a text, such as `carries`. In these, a bare word that is never set stands for itself.
    pub texts: Vec<Unit>,
    /// The formulas that make up a whole attribute. The attribute's own quotes do not make such a formula a text.
    pub attributes: Vec<Unit>,
    /// Where a graphic indexes a name that is also its own variable.
    pub hidden_vectors: Vec<(Name, Span)>,
    pub from_frames: SetFromOutside,
    /// The `min` and the `max` of each control.
    pub ranges: Vec<[Unit; 2]>,
    /// Where an equation starts with `f(x) =`.
    pub graph_names: Vec<Span>,
    /// The variables that `saves`, `save-match` and `keeps` list.
    pub listed: Vec<(Name, Span)>,
}

#[derive(Default)]
pub struct Code {
    pub habits: Habits,
    pub units: Vec<Source>,
    pub functions: Vec<Function>,
    pub vars: Vec<Name>,
    pub methods: HashMap<Name, Method>,
    /// The names that are declared as matrices.
    pub matrices: HashSet<Name>,
    /// The names that are declared as vectors.
    pub vectors: HashSet<Name>,
    /// The vectors whose `.long` is always their number of cells.
    pub growing_vectors: HashSet<Name>,
    /// The names in which the player puts a number or a text.
    pub scalars: HashSet<Name>,
    /// Constants that hold a list of points, which assignments leave alone.
    pub point_lists: HashSet<Name>,
    /// The names that the scene's own entries declare.
    pub declared: HashSet<Name>,
    /// The units that should give a colour. An unset name in one is likely a misspelt colour.
    pub colors: Vec<Unit>,
    /// What else the lints need to know of the entries.
    pub uses: Uses,
    /// Whether the scene calculates with points, or has a graphic that only geometry needs. Its labels then place themselves.
    pub has_geometry: bool,
    /// Whether a text has a `\( … \)`.
    pub has_formulas: bool,
    /// The faults already reported in those typeset formulas, which are not reported again when the formulas are shown.
    pub formula_faults: HashSet<Message>,
    /// The names that stand between square brackets in typeset formulas.
    pub bracketed_in_formulas: Vec<(Name, Span)>,
    var_of: HashMap<Name, Var>,
}

impl Code {
    pub fn var(&mut self, name: &str) -> Var {
        self.find_var(name).unwrap_or_else(|| {
            let var = Var(self.vars.len() as u32);
            self.vars.push(name.into());
            self.var_of.insert(self.vars[var.0 as usize].clone(), var);
            var
        })
    }

    pub fn find_var(&self, name: &str) -> Option<Var> {
        self.var_of.get(name).copied()
    }

    pub fn name(&self, var: Var) -> &Name {
        &self.vars[var.0 as usize]
    }

    /// Whether the scene defines this name as a formula, which stores nothing.
    pub fn is_formula(&self, var: Var) -> bool {
        self.functions.iter().any(|function| function.is_formula && function.name == *self.name(var))
    }

    pub fn add(&mut self, body: Body, dialect: Dialect, span: Span) -> Unit {
        self.units.push(Source { body, dialect, span });
        Unit(self.units.len() as u32 - 1)
    }

    pub fn define(&mut self, function: Function) -> FunctionId {
        self.functions.push(function);
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// The tree of a unit that is a formula.
    pub fn formula(&self, unit: Unit) -> Option<&Expr> {
        match &self.units[unit.0 as usize].body {
            Body::Formula(tree) => Some(tree),
            Body::Statements(_) => None,
        }
    }

    pub fn span(&self, unit: Unit) -> Span {
        self.units[unit.0 as usize].span
    }

    /// A digest of the units' trees, which spacing, comments and position do not change.
    pub fn fingerprint(&self, units: impl IntoIterator<Item = Unit>) -> u64 {
        hash_of(units.into_iter().map(|unit| &self.units[unit.0 as usize].body).collect::<Vec<_>>())
    }

    /// Visits the root of every expression, with its dialect.
    pub fn each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr, Dialect)) {
        for Source { body, dialect, .. } in &self.units {
            body.each_expr(&mut |tree| visit(tree, *dialect));
        }
        for function in &self.functions {
            function.body.each_expr(&mut |tree| visit(tree, function.dialect));
            for tree in function.domain.iter().chain([&function.result]) {
                visit(tree, function.dialect);
            }
        }
    }

    /// Calls `change` on the root of every expression.
    pub(super) fn each_expr_mut(&mut self, change: &mut dyn FnMut(&mut Expr)) {
        for source in &mut self.units {
            match &mut source.body {
                Body::Formula(tree) => change(tree),
                Body::Statements(block) => block.each_tree_mut(change),
            }
        }
        for function in &mut self.functions {
            function.body.each_tree_mut(change);
            function.domain.iter_mut().chain([&mut function.result]).for_each(&mut *change);
        }
    }

    /// Visits every node of every expression, with its dialect.
    pub fn each_node<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr, Dialect)) {
        self.each_expr(&mut |tree, dialect| tree.walk(&mut |node| visit(node, dialect)));
    }

    /// The built-in function that a call of `name` means in this dialect, unless the scene defines its own.
    pub fn builtin(&self, name: &str, dialect: Dialect) -> Option<Builtin> {
        let is_own = || self.functions.iter().any(|function| !function.is_formula && *function.name == *name);
        builtins::function(name, dialect).filter(|_| !is_own())
    }

    /// The arguments of each call of a built-in function.
    pub fn calls_of(&self, wanted: Builtin) -> Vec<&[Expr]> {
        let mut calls = Vec::new();
        self.each_node(&mut |node, dialect| {
            if let Kind::Call(name, arguments) = &node.kind
                && builtins::function(name, dialect) == Some(wanted)
                && self.builtin(name, dialect).is_some()
            {
                calls.push(&arguments[..]);
            }
        });
        calls
    }

    /// Every run of statements.
    pub fn blocks(&self) -> impl Iterator<Item = &Stmt> {
        let units = self.units.iter().filter_map(|unit| match &unit.body {
            Body::Statements(block) => Some(block),
            Body::Formula(_) => None,
        });
        units.chain(self.functions.iter().map(|function| &function.body))
    }
}
