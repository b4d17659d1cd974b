//! What a name means in the part that it is written in, where that can be told only once all the code has been read:
//! the part's record, its own functions, its own files, and the cells of its items.

use std::collections::HashSet;

use super::assigned::assigned_names;
use super::builtins::{self, Builtin};
use super::code::{Body, Code, Method};
use super::entries::screens;
use super::lint::names::bound_names;
use crate::assets::Assets;
use crate::assets::lists::ITEM_CELLS;
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Sources, Span, suggest};
use crate::syntax::{Dialect, Expr, Kind, Name, Unary};

/// The calls that act on the record of the part that makes them.
const RECORD_CALLS: [(&str, &Method); 4] = [
    ("record.reply", &Method::Reply),
    ("record.choose", &Method::Choose),
    ("record.new_try", &Method::NewTry),
    ("record.practise", &Method::Practise),
];

/// What the names and the files of a part mean.
#[derive(Default)]
pub struct Scope {
    /// What its names start with.
    pub prefix: String,
    /// What leads from the scene's folder to that of the part's file. It is empty, or ends in `/` or `:`.
    pub folder: String,
    /// The part moves among its own screens, so its `scene.screen` is a variable of its own.
    pub has_own_screens: bool,
    /// The names of the constants that have been gathered so far, as they are written.
    pub constants: Vec<Name>,
    /// The names of its items' cells, each with its position.
    pub cells: Vec<(Name, usize)>,
    /// Where it first reads a list, whose items have named cells too.
    pub list_call: Option<Span>,
}

impl Scope {
    /// The name by which the scene finds a file that lies beside the part's own, if `name` is one.
    pub fn own_file(&self, name: &str, assets: &Assets) -> Option<Name> {
        let path = format!("{}{name}", self.folder);
        (!self.folder.is_empty() && !name.trim().is_empty() && assets.exists(&path)).then(|| path.into())
    }

    /// Names a cell. That is an error if another item has a cell of that name elsewhere, since a name stands for one position.
    pub fn add_cell(&mut self, name: &str, position: usize, span: Span, report: &mut Report) {
        match self.position_of(name) {
            Some(known) if known != position => {
                report.push(
                    Diagnostic::error(span, Message::CellInTwoPlaces { name: name.into() }).hint(Hint::AnotherName),
                );
            }
            _ => self.cells.push((name.into(), position)),
        }
    }

    pub fn has_cell(&self, name: &str) -> bool {
        self.position_of(name).is_some()
    }

    fn position_of(&self, cell: &str) -> Option<usize> {
        self.cells.iter().find(|(name, _)| **name == *cell).map(|(_, position)| *position)
    }
}

pub fn settle(code: &mut Code, scopes: &mut [Scope], sources: &Sources, assets: &Assets, report: &mut Report) {
    for (part, scope) in scopes.iter().enumerate().skip(1) {
        for (name, method) in RECORD_CALLS {
            code.methods.insert(format!("{}{name}", scope.prefix).into(), Method::InPart(part, method));
        }
    }
    let functions: HashSet<_> =
        code.functions.iter().filter(|own| !own.is_formula).map(|own| own.name.clone()).collect();
    code.each_expr_mut(&mut |tree| {
        each_node_mut(tree, &mut |node| {
            give_to_part(node, &mut scopes[sources.owner_of(node.span).part], &functions, assets)
        });
    });
    for scope in scopes.iter_mut() {
        if let Some(call) = scope.list_call {
            ITEM_CELLS.iter().enumerate().for_each(|(position, name)| scope.add_cell(name, position, call, report));
        }
    }
    let mut cells = CellNames::new(code, scopes, sources, report);
    code.each_expr_mut(&mut |tree| each_node_mut(tree, &mut |node| cells.settle(node)));
}

/// Settles the cells that code from outside the scene names, such as a script's. They are those of the scene itself.
pub fn name_cells(body: &mut Body, code: &Code, scope: &Scope, report: &mut Report) {
    let (scopes, sources) = (std::slice::from_ref(scope), &Sources::default());
    let mut cells = CellNames::new(code, scopes, sources, report);
    let mut settle = |tree: &mut Expr| each_node_mut(tree, &mut |node| cells.settle(node));
    match body {
        Body::Formula(tree) => settle(tree),
        Body::Statements(block) => block.each_tree_mut(&mut settle),
    }
}

/// Visits the parts of a tree, and then its root.
fn each_node_mut(tree: &mut Expr, change: &mut dyn FnMut(&mut Expr)) {
    tree.each_part_mut(|part| each_node_mut(part, change));
    change(tree);
}

/// Puts the part's prefix on a name of its record or of its own function, and its folder on the name of its own file.
fn give_to_part(node: &mut Expr, scope: &mut Scope, functions: &HashSet<Name>, assets: &Assets) {
    let prefixed = |name: &str| Name::from(format!("{}{name}", scope.prefix));
    match &mut node.kind {
        Kind::Name(name) | Kind::Element(name, _) | Kind::Call(name, _)
            if name.starts_with("record.") || (scope.has_own_screens && &**name == screens::VARIABLE) =>
        {
            *name = prefixed(name);
        }
        Kind::Call(name, _) => match builtins::function(name, Dialect::Scene) {
            Some(_) if functions.contains(&prefixed(name)) => *name = prefixed(name),
            Some(Builtin::List | Builtin::Groups | Builtin::Column) => {
                scope.list_call = scope.list_call.or(Some(node.span))
            }
            _ => {}
        },
        Kind::Text(text)
            if text.contains(['/', '.']) && text.starts_with(char::is_alphanumeric) && text.len() < 200 =>
        {
            if let Some(path) = scope.own_file(text, assets) {
                *text = path;
            }
        }
        _ => {}
    }
}

/// Turns `card.word` and `deck[k].word` into the cells that they name.
struct CellNames<'a> {
    scopes: &'a [Scope],
    sources: &'a Sources,
    report: &'a mut Report,
    /// The names that may hold an item.
    variables: HashSet<Name>,
    /// The names that are whole as they stand, such as the `card.x` of a box.
    others: HashSet<Name>,
}

impl<'a> CellNames<'a> {
    fn new(code: &Code, scopes: &'a [Scope], sources: &'a Sources, report: &'a mut Report) -> Self {
        let mut names = Self { scopes, sources, report, variables: HashSet::new(), others: HashSet::new() };
        if scopes.iter().any(|scope| !scope.cells.is_empty()) {
            names.variables = assigned_names(code);
            names.variables.extend(code.declared.iter().cloned().chain(bound_names(code).into_iter().map(Name::from)));
            names.others = code.vars.iter().chain(&code.declared).cloned().collect();
        }
        names
    }

    fn settle(&mut self, node: &mut Expr) {
        let (scope, span) = (&self.scopes[self.sources.owner_of(node.span).part], node.span);
        match &mut node.kind {
            Kind::Index(parts)
                if let Kind::Name(name) = &parts[1].kind
                    && let Some(cell) = name.strip_prefix('.') =>
            {
                let position = scope.position_of(cell);
                if position.is_none() {
                    self.report.push(unknown_cell(cell, scope, parts[1].span));
                }
                parts[1] = Expr::number(position.unwrap_or_default() as f64, parts[1].span);
            }
            Kind::Name(name) if let Some(cell) = self.cell_named(name, scope, span) => *node = cell,
            Kind::Element(name, indices)
                if indices.len() == 1
                    && let Some(cell) = self.cell_named(name, scope, span) =>
            {
                node.kind = Kind::Index(Box::new([cell, indices.remove(0)]));
            }
            _ => {}
        }
    }

    /// What a name with points in it stands for, if it is a variable followed by cells, and perhaps by `.long`.
    fn cell_named(&mut self, name: &str, scope: &Scope, span: Span) -> Option<Expr> {
        let (owner, rest) = name.strip_prefix(&scope.prefix)?.split_once('.')?;
        let owner = Name::from(format!("{}{owner}", scope.prefix));
        let is_whole = self.others.contains(name.strip_suffix(".long").unwrap_or(name));
        if rest == "long" || is_whole || !self.variables.contains(&owner) {
            return None;
        }
        let mut tree = Expr::name(&owner, span);
        for cell in rest.split('.') {
            let kind = match (scope.position_of(cell), tree.kind.clone()) {
                (None, _) if cell == "long" => Kind::Unary(Unary::Length, Box::new(tree)),
                (Some(position), Kind::Name(name)) => Kind::Element(name, vec![Expr::number(position as f64, span)]),
                (Some(position), _) => Kind::Index(Box::new([tree, Expr::number(position as f64, span)])),
                // Any other name with a point is a variable of its own, unless it is unset and nearly a cell's.
                (None, _) => {
                    let fault = unknown_cell(cell, scope, span);
                    let is_slip = fault.hint.is_some() && !self.variables.contains(name);
                    return is_slip.then(|| self.report.push(fault)).map(|()| tree);
                }
            };
            tree = Expr { kind, span };
        }
        Some(tree)
    }
}

fn unknown_cell(cell: &str, scope: &Scope, span: Span) -> Diagnostic {
    let hint = suggest(cell, scope.cells.iter().map(|(name, _)| &**name));
    Diagnostic::error(span, Message::UnknownCell { name: cell.into() }).hint(hint)
}
