//! Points that have names: a graphic control's name is its point, and `P.x` is a coordinate of any other.
//!
//! Both can be told only once all the code has been read, since `ball.x` may as well be a variable of its own.

use std::collections::HashSet;

use super::assigned::assigned_names;
use super::builtins::{self, Builtin};
use super::code::{Body, Code};
use super::scopes::Scope;
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Sources, Span};
use crate::syntax::{Binary, Dialect, Expr, Kind, Name, Stmt};

/// Holds a point while it is given to the two variables of a graphic control.
const MOVED: &str = "#moved";

/// What a scene's names mean, as far as points go.
#[derive(Default)]
pub struct PointNames {
    /// The ids of the graphic controls.
    pub handles: HashSet<Name>,
    /// The names that are given a point, as far as the text shows.
    points: HashSet<Name>,
    /// Those of `points` that come from a graphic control or a construction.
    constructed: HashSet<Name>,
    /// The names that may hold a point.
    variables: HashSet<Name>,
    /// The names that are whole as they stand, such as the `card.x` of a box.
    whole: HashSet<Name>,
    /// The scene's own functions and methods.
    functions: HashSet<Name>,
}

fn is_construction(name: &str) -> bool {
    builtins::function(name, Dialect::Scene).is_some_and(Builtin::is_geometry)
}

fn call(name: &str, argument: Expr) -> Expr {
    Expr { span: argument.span, kind: Kind::Call(name.into(), vec![argument]) }
}

fn point(coordinates: [Expr; 2], span: Span) -> Expr {
    Expr { kind: Kind::Points(vec![coordinates.into()]), span }
}

const COORDINATES: [(&str, &str); 2] = [(".x", "#point_x"), (".y", "#point_y")];

impl PointNames {
    /// `constants` are the names and the formulas of the scene's constants.
    pub fn of<'a>(
        code: &'a Code,
        handles: HashSet<Name>,
        constants: impl Iterator<Item = (&'a Name, &'a Expr)>,
    ) -> Self {
        let assigned = assigned_names(code);
        let own_functions = code.functions.iter().filter(|function| !function.is_formula).map(|own| own.name.clone());
        let mut names = Self {
            handles,
            points: HashSet::new(),
            constructed: HashSet::new(),
            variables: assigned.iter().chain(&code.declared).cloned().collect(),
            whole: code.vars.iter().chain(&code.declared).chain(&assigned).cloned().collect(),
            functions: own_functions.chain(code.methods.keys().cloned()).collect(),
        };
        let formulas = code.functions.iter().filter(|function| function.is_formula).map(|own| (&own.name, &own.result));
        let mut values: Vec<_> = constants.chain(formulas).collect();
        for (name, _) in &values {
            names.handles.remove(*name);
        }
        code.each_node(&mut |node, _| {
            if let Kind::Assign(parts) = &node.kind
                && let Kind::Name(name) = &parts[0].kind
            {
                values.push((name, &parts[1]));
            }
        });
        for (name, value) in values {
            if names.gives_a_point(value) {
                names.points.insert(name.clone());
                names.constructed.extend(names.is_constructed(value).then(|| name.clone()));
            }
        }
        names
    }

    fn gives_a_point(&self, tree: &Expr) -> bool {
        match &tree.kind {
            Kind::Points(points) => matches!(&points[..], [only] if only.len() == 2),
            Kind::Name(name) => self.handles.contains(name) || self.points.contains(name),
            Kind::Call(name, _) => {
                let builtin = self.construction(name).and_then(|name| builtins::function(name, Dialect::Scene));
                builtin.is_some_and(|builtin| builtin.row().gives == builtins::Gives::Any)
            }
            Kind::Binary(Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide, sides) => {
                sides.iter().any(|side| self.gives_a_point(side))
            }
            _ => false,
        }
    }

    /// Whether a tree gives a point that comes from a graphic control or a construction, and not just from numbers.
    pub fn is_constructed(&self, tree: &Expr) -> bool {
        match &tree.kind {
            Kind::Name(name) => self.handles.contains(name) || self.constructed.contains(name),
            Kind::Call(..) => self.gives_a_point(tree),
            Kind::Binary(_, sides) => sides.iter().any(|side| self.is_constructed(side)),
            _ => false,
        }
    }

    /// The function of geometry that a call means, without the prefix of its macro or activity.
    fn construction<'n>(&self, name: &'n str) -> Option<&'n str> {
        name.rsplit('.').next().filter(|bare| is_construction(bare) && !self.functions.contains(name))
    }

    /// Rewrites the scene's code, notes whether it has any geometry, and if not warns of what looks like a decimal comma.
    pub fn settle(&self, code: &mut Code, scopes: &[Scope], sources: &Sources, report: &mut Report) {
        let has_cell_x = |span| scopes[sources.owner_of(span).part].has_cell("x");
        let mut rewriter = Rewriter::new(self, &has_cell_x);
        for source in code.units.iter_mut().filter(|source| source.dialect == Dialect::Scene) {
            rewriter.body(&mut source.body);
        }
        for function in code.functions.iter_mut().filter(|function| function.dialect == Dialect::Scene) {
            rewriter.bound = function.parameters.iter().chain(&function.locals).cloned().collect();
            rewriter.block(&mut function.body);
            function.domain.iter_mut().chain([&mut function.result]).for_each(|tree| rewriter.tree(tree));
        }
        code.has_geometry |= rewriter.has_geometry;
        for span in rewriter.lone_pairs.into_iter().filter(|_| !code.has_geometry) {
            report.push(Diagnostic::warning(span, Message::PairAsNumber).hint(Hint::DecimalPoint));
        }
    }

    /// Rewrites code from outside the scene's file, such as a script's.
    pub fn settle_body(&self, body: &mut Body, scope: &Scope) {
        Rewriter::new(self, &|_| scope.has_cell("x")).body(body);
    }
}

struct Rewriter<'a> {
    names: &'a PointNames,
    /// Whether the items of the part at this place have a cell called `x`, which `.x` then means unless it follows a sure point.
    has_cell_x: &'a dyn Fn(Span) -> bool,
    /// The parameters, locals and counters of the code at hand, which hide the scene's names.
    bound: HashSet<Name>,
    has_geometry: bool,
    /// Each `(1,5)` that is calculated with what seems no point.
    lone_pairs: Vec<Span>,
}

impl<'a> Rewriter<'a> {
    fn new(names: &'a PointNames, has_cell_x: &'a dyn Fn(Span) -> bool) -> Self {
        Self { names, has_cell_x, bound: HashSet::new(), has_geometry: false, lone_pairs: Vec::new() }
    }

    fn body(&mut self, body: &mut Body) {
        self.bound.clear();
        match body {
            Body::Formula(tree) => self.tree(tree),
            Body::Statements(block) => self.block(block),
        }
    }

    fn block(&mut self, block: &mut Stmt) {
        block.walk(&mut |statement| self.bound.extend(statement.bound_name().cloned()));
        block.each_tree_mut(&mut |tree| self.tree(tree));
    }

    fn is_handle(&self, name: &str) -> bool {
        self.names.handles.contains(name) && !self.bound.contains(name)
    }

    /// The point and the axis of a tree such as `P.x` or `midpoint(A, B).y`.
    fn as_coordinate(&self, tree: &Expr) -> Option<(Expr, usize)> {
        let axis_of = |name: &str| COORDINATES.iter().position(|(ending, _)| name.ends_with(ending));
        let (owner, axis) = match &tree.kind {
            Kind::Index(parts) if let Kind::Name(cell) = &parts[1].kind => {
                let axis = COORDINATES.iter().position(|(ending, _)| **cell == **ending)?;
                (parts[0].clone(), axis)
            }
            Kind::Name(name) if !self.bound.contains(name) => {
                let axis = axis_of(name)?;
                let (names, owner) = (self.names, &name[..name.len() - 2]);
                let is_sure = names.points.contains(owner) && !names.handles.contains(owner);
                let is_free = !names.whole.contains(&**name) || names.handles.contains(owner);
                let is_likely =
                    self.bound.contains(owner) || (names.variables.contains(owner) && !names.handles.contains(owner));
                (is_sure || (is_free && is_likely)).then(|| (Expr::name(owner, tree.span), axis))?
            }
            _ => return None,
        };
        (!(self.has_cell_x)(tree.span) || self.names.gives_a_point(&owner)).then_some((owner, axis))
    }

    fn tree(&mut self, tree: &mut Expr) {
        let span = tree.span;
        if let Some((mut owner, axis)) = self.as_coordinate(tree) {
            self.tree(&mut owner);
            self.has_geometry = true;
            *tree = Expr { span, ..call(COORDINATES[axis].1, owner) };
            return;
        }
        match &mut tree.kind {
            Kind::Name(name) if self.is_handle(name) => {
                self.has_geometry = true;
                *tree = point(COORDINATES.map(|(ending, _)| Expr::name(&format!("{name}{ending}"), span)), span);
                return;
            }
            Kind::Assign(parts) => {
                let [target, value] = &mut **parts;
                if let Some((owner, axis)) = self.as_coordinate(target) {
                    *value = with_coordinate(&owner, axis, value.clone());
                    *target = owner;
                }
                if let Kind::Name(name) = &target.kind
                    && self.is_handle(name)
                {
                    self.tree(value);
                    self.has_geometry = true;
                    *tree = moving(name, target.span, value.clone());
                    return;
                }
            }
            Kind::Call(name, _) if let Some(bare) = self.names.construction(name) => {
                self.has_geometry = true;
                *name = bare.into();
            }
            Kind::Binary(operator, sides) if !operator.is_logic() => {
                let is_pair = |side: &&Expr| matches!(side.kind, Kind::Points(_));
                match sides.iter().filter(is_pair).collect::<Vec<_>>()[..] {
                    [pair] if !sides.iter().any(|side| !is_pair(&side) && self.names.gives_a_point(side)) => {
                        self.lone_pairs.push(pair.span)
                    }
                    [] => self.has_geometry |= sides.iter().any(|side| self.names.gives_a_point(side)),
                    _ => self.has_geometry = true,
                }
            }
            _ => {}
        }
        tree.each_part_mut(|part| self.tree(part));
    }
}

/// The point that `P.x = value` leaves in `P`.
fn with_coordinate(owner: &Expr, axis: usize, mut value: Expr) -> Expr {
    // In `points[k].x += 1`, what is being assigned is now the whole point.
    if let Kind::Binary(_, sides) = &mut value.kind
        && matches!(sides[0].kind, Kind::Current)
    {
        sides[0] = call(COORDINATES[axis].1, owner.clone());
    }
    let (span, mut coordinates) = (value.span, COORDINATES.map(|(_, function)| call(function, owner.clone())));
    coordinates[axis] = value;
    point(coordinates, span)
}

/// What `A = value` does to a graphic control.
fn moving(handle: &str, span: Span, value: Expr) -> Expr {
    let [x, y] = COORDINATES.map(|(ending, function)| (Expr::name(&format!("{handle}{ending}"), span), function));
    let moved = Expr::name(MOVED, span);
    point([Expr::assign(x.0, call(x.1, Expr::assign(moved.clone(), value))), Expr::assign(y.0, call(y.1, moved))], span)
}
