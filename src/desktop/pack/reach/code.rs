//! Makes the flow of a scene's expressions and statements.

use std::collections::{BTreeMap, HashMap, HashSet};

use escena_lang::diagnostic::Span;
use escena_lang::scene::auxiliary::AuxiliaryKind;
use escena_lang::scene::{Body, Scene};
use escena_lang::syntax::{Binary, Dialect, Expr, Kind, Name, Stmt};

use super::entries;
use super::flow::{Combination, Flow, Position, Purpose, Term, TermId, Use, Variable, VariableId};
use super::steps::Step;

/// A function, a formula or a unit of the scene's code. The functions and formulas come first, in the scene's order.
#[derive(Default)]
struct Routine {
    /// Its parameters and local variables.
    locals: Vec<(Name, VariableId)>,
    /// The routines that call it.
    callers: HashSet<usize>,
}

/// A name that a function uses and does not declare. Scope is dynamic, so it may be a caller's local variable.
struct OuterName {
    read: VariableId,
    written: VariableId,
}

pub struct Builder<'a> {
    pub scene: &'a Scene,
    pub flow: Flow,
    pub globals: BTreeMap<Name, VariableId>,
    /// The value of each of the scene's units.
    pub unit_values: Vec<TermId>,
    /// The texts from which `_ExecStr_` and its like set variables.
    pub blocks: Vec<TermId>,
    /// For the index of a menu, a list that `setOptions` gives it.
    pub menu_lists: Vec<(usize, TermId)>,
    constants: HashMap<&'a str, &'a Expr>,
    functions: HashMap<&'a str, Vec<usize>>,
    formulas: HashMap<&'a str, Vec<usize>>,
    routines: Vec<Routine>,
    outer_names: BTreeMap<(usize, Name), OuterName>,
    used: HashSet<(TermId, Purpose)>,

    // The routine that is being read.
    routine: usize,
    pub dialect: Dialect,
    in_scope: Vec<(Name, VariableId)>,
    returned: Vec<TermId>,
    /// The value that `Kind::Current` stands for.
    current: Option<TermId>,
}

pub fn flow_of(scene: &Scene) -> Flow {
    let mut builder = Builder::new(scene);
    for index in 0..scene.code.functions.len() {
        builder.read_function(index);
    }
    for index in 0..scene.code.units.len() {
        builder.read_unit(index);
    }
    builder.link_outer_names();
    entries::add(&mut builder);
    builder.flow
}

/// The expression of each constant that nothing else sets.
fn constants(scene: &Scene) -> HashMap<&str, &Expr> {
    let code = &scene.code;
    let mut changed: HashSet<&str> = code.scalars.iter().map(|name| &**name).collect();
    code.each_expr(&mut |tree, _| {
        tree.walk(&mut |node| {
            if let Kind::Assign(sides) = &node.kind {
                changed.extend(sides[0].assigned_name().map(|name| &**name));
            }
        });
    });
    let mut constants = HashMap::new();
    for auxiliary in &scene.auxiliaries {
        if let AuxiliaryKind::Constant { var, value } = auxiliary.kind
            && let Some(tree) = code.formula(value)
            && constants.insert(&**code.name(var), tree).is_some()
        {
            changed.insert(code.name(var));
        }
    }
    constants.retain(|name, _| !changed.contains(name));
    constants
}

// Routines and their names.
impl<'a> Builder<'a> {
    fn new(scene: &'a Scene) -> Self {
        let mut builder = Self {
            scene,
            flow: Flow::default(),
            globals: BTreeMap::new(),
            unit_values: Vec::new(),
            blocks: Vec::new(),
            menu_lists: Vec::new(),
            constants: constants(scene),
            functions: HashMap::new(),
            formulas: HashMap::new(),
            routines: Vec::new(),
            outer_names: BTreeMap::new(),
            used: HashSet::new(),
            routine: 0,
            dialect: scene.dialect,
            in_scope: Vec::new(),
            returned: Vec::new(),
            current: None,
        };
        for (index, function) in scene.code.functions.iter().enumerate() {
            let by_name = if function.is_formula { &mut builder.formulas } else { &mut builder.functions };
            by_name.entry(&function.name).or_default().push(index);
            let mut routine = Routine::default();
            for (place, name) in function.parameters.iter().enumerate() {
                let variable = Variable { function: Some(index), parameter: Some(place), ..Variable::default() };
                routine.locals.push((name.clone(), builder.flow.add_variable(variable)));
            }
            builder.routines.push(routine);
        }
        builder
    }

    fn read_function(&mut self, index: usize) {
        let function = &self.scene.code.functions[index];
        (self.routine, self.dialect) = (index, function.dialect);
        self.in_scope = self.routines[index].locals.clone();
        for name in function.locals.iter().filter(|name| !function.parameters.contains(name)) {
            self.declare(name);
        }
        self.returned.clear();
        // The result may use the local variables of the body, so the body's scope stays open.
        match &function.body {
            Stmt::Block(statements) => self.statements(statements),
            statement => self.statement(statement),
        }
        self.values(&function.domain);
        let last = self.value(&function.result);
        self.returned.push(last);
        let result = self.flow.add(Term::AnyOf(std::mem::take(&mut self.returned)));
        self.flow.results.push(result);
        if function.is_formula {
            let variable = self.global(&function.name);
            self.flow.assign(variable, result);
        }
    }

    fn read_unit(&mut self, index: usize) {
        let unit = &self.scene.code.units[index];
        (self.routine, self.dialect) = (self.routines.len(), unit.dialect);
        self.routines.push(Routine::default());
        self.in_scope.clear();
        let value = match &unit.body {
            Body::Formula(tree) => self.value(tree),
            Body::Statements(block) => {
                self.statement(block);
                self.flow.number()
            }
        };
        self.unit_values.push(value);
    }

    /// The index of the function or the formula that is being read. `None` in a unit.
    fn function(&self) -> Option<usize> {
        Some(self.routine).filter(|index| *index < self.scene.code.functions.len())
    }

    pub fn global(&mut self, name: &str) -> VariableId {
        *self.globals.entry(name.into()).or_insert_with(|| self.flow.add_variable(Variable::default()))
    }

    fn declare(&mut self, name: &Name) -> VariableId {
        let variable = self.flow.add_variable(Variable { function: self.function(), ..Variable::default() });
        self.in_scope.push((name.clone(), variable));
        self.routines[self.routine].locals.push((name.clone(), variable));
        variable
    }

    fn local(&self, name: &str) -> Option<VariableId> {
        self.in_scope.iter().rfind(|(own, _)| **own == *name).map(|(_, variable)| *variable)
    }

    fn outer_name(&mut self, name: &Name) -> &OuterName {
        self.outer_names.entry((self.routine, name.clone())).or_insert_with(|| OuterName {
            read: self.flow.add_variable(Variable::default()),
            written: self.flow.add_variable(Variable::default()),
        })
    }

    fn read(&mut self, name: &Name) -> TermId {
        for &formula in self.formulas.get(&**name).into_iter().flatten() {
            self.routines[formula].callers.insert(self.routine);
        }
        let variable = match self.local(name) {
            Some(local) => local,
            None if self.function().is_some() => self.outer_name(name).read,
            None => self.global(name),
        };
        self.flow.add(Term::Variable(variable))
    }

    fn write(&mut self, name: &Name, value: TermId) {
        let variable = match self.local(name) {
            Some(local) => local,
            None if self.function().is_some() => self.outer_name(name).written,
            None => self.global(name),
        };
        self.flow.assign(variable, value);
    }

    /// Connects each outer name with the global variable, and with the local ones of the callers at any distance.
    fn link_outer_names(&mut self) {
        let local_names: HashSet<Name> =
            self.routines.iter().flat_map(|routine| &routine.locals).map(|(name, _)| name.clone()).collect();
        let outer_names = std::mem::take(&mut self.outer_names);
        for ((_, name), outer) in &outer_names {
            if !self.flow.variable(outer.written).assigned.is_empty() {
                self.global(name);
            }
        }
        for ((function, name), outer) in outer_names {
            let mut meanings =
                if local_names.contains(&name) { self.locals_of_callers(function, &name) } else { Vec::new() };
            // A global variable that nothing sets would count as any number.
            let is_global = self.globals.contains_key(&name) || self.scene.code.find_var(&name).is_some();
            if is_global || meanings.is_empty() {
                meanings.push(self.global(&name));
            }
            let written = self.flow.variable(outer.written).assigned.clone();
            for meaning in meanings {
                let value = self.flow.add(Term::Variable(meaning));
                self.flow.assign(outer.read, value);
                self.flow.variable_mut(meaning).assigned.extend(&written);
            }
        }
    }

    /// The nearest local variable of this name, along each chain of calls that leads to `function`.
    fn locals_of_callers(&self, function: usize, name: &Name) -> Vec<VariableId> {
        let (mut locals, mut seen) = (Vec::new(), HashSet::new());
        let mut waiting = vec![function];
        while let Some(callee) = waiting.pop() {
            for &caller in self.routines[callee].callers.iter().filter(|caller| seen.insert(**caller)) {
                let found_before = locals.len();
                let own = self.routines[caller].locals.iter().filter(|(own, _)| own == name);
                locals.extend(own.map(|(_, variable)| *variable));
                if locals.len() == found_before {
                    waiting.push(caller);
                }
            }
        }
        locals
    }

    /// The result of a call, if the scene has its own function of this name.
    pub fn call_own(&mut self, name: &str, arguments: &[TermId]) -> Option<TermId> {
        let mut results = Vec::new();
        for &function in self.functions.get(name)? {
            let routine = &mut self.routines[function];
            routine.callers.insert(self.routine);
            let parameters = &routine.locals[..self.scene.code.functions[function].parameters.len()];
            for ((_, parameter), argument) in parameters.iter().zip(arguments) {
                self.flow.variable_mut(*parameter).passed.push(*argument);
            }
            results.push(self.flow.add(Term::Call(function, arguments.into())));
        }
        Some(self.flow.add(Term::AnyOf(results)))
    }

    /// Notes a use of a file. Of several that take the same names, the first stands for all.
    pub fn add_use(&mut self, span: Span, purpose: Purpose, name: TermId) {
        if self.used.insert((name, purpose)) {
            self.flow.uses.push(Use { span, purpose, name });
        }
    }
}

// Statements and expressions.
impl<'a> Builder<'a> {
    fn statements(&mut self, statements: &'a [Stmt]) {
        for statement in statements {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        let outer_scope = self.in_scope.len();
        match statement {
            Stmt::Expr(tree) => _ = self.value(tree),
            Stmt::Block(body) => self.statements(body),
            Stmt::If { arms, otherwise } => {
                self.values(arms.iter().map(|(condition, _)| condition));
                for body in arms.iter().map(|(_, body)| body).chain(otherwise.as_deref()) {
                    self.statement(body);
                }
            }
            Stmt::For { counter, from, to, by, body } => {
                self.values([from, to].into_iter().chain(by));
                let number = self.flow.number();
                self.declare_with(counter, number);
                self.statement(body);
            }
            Stmt::ForEach { item, items, body } => {
                let items = self.value(items);
                let cell = self.flow.add(Term::Cell(items, None));
                let character = self.flow.add(Term::Step(items, Step::Character));
                let either = self.flow.add(Term::AnyOf(vec![cell, character]));
                self.declare_with(item, either);
                self.statement(body);
            }
            Stmt::While { condition, body } | Stmt::Repeat { body, condition } => {
                self.value(condition);
                self.statement(body);
            }
            Stmt::Return(tree) => {
                let value = self.value(tree);
                self.returned.push(value);
            }
            Stmt::Local(name, tree) => {
                let value = self.value(tree);
                // The variable lasts until the end of the block round this statement.
                return self.declare_with(name, value);
            }
            Stmt::Break | Stmt::Continue => {}
        }
        self.in_scope.truncate(outer_scope);
    }

    fn declare_with(&mut self, name: &Expr, value: TermId) {
        if let Some(name) = name.assigned_name() {
            let variable = self.declare(name);
            self.flow.assign(variable, value);
        }
    }

    pub fn values(&mut self, trees: impl IntoIterator<Item = &'a Expr>) -> Vec<TermId> {
        trees.into_iter().map(|tree| self.value(tree)).collect()
    }

    fn value(&mut self, tree: &'a Expr) -> TermId {
        match &tree.kind {
            Kind::Text(text) => self.flow.text(text),
            Kind::Name(name) => self.read(name),
            Kind::Element(name, indices) => {
                let vector = self.read(name);
                indices.iter().fold(vector, |vector, index| self.cell(vector, index))
            }
            Kind::Index(parts) => {
                let vector = self.value(&parts[0]);
                self.cell(vector, &parts[1])
            }
            Kind::Call(name, arguments) => self.call(name, arguments, tree.span),
            Kind::Binary(Binary::Add, sides) => {
                let sides = [self.value(&sides[0]), self.value(&sides[1])];
                self.flow.add(Term::Combined(sides, Combination::Plus))
            }
            Kind::Choice(parts) => {
                let branches = self.values(&parts[..]).split_off(1);
                self.flow.add(Term::AnyOf(branches))
            }
            Kind::Assign(sides) => {
                let before = self.value(&sides[0]);
                let outer = self.current.replace(before);
                let value = self.value(&sides[1]);
                self.current = outer;
                self.store(&sides[0], value);
                value
            }
            Kind::Current => self.current.unwrap_or_else(|| self.flow.number()),
            Kind::Number(_)
            | Kind::Unary(..)
            | Kind::Binary(..)
            | Kind::Comparisons(..)
            | Kind::Points(_)
            | Kind::Missing => {
                tree.each_part(|part| _ = self.value(part));
                self.flow.number()
            }
        }
    }

    fn cell(&mut self, vector: TermId, index: &'a Expr) -> TermId {
        self.value(index);
        self.flow.add(Term::Cell(vector, position(index)))
    }

    fn holding(&mut self, cell: TermId, index: &'a Expr) -> TermId {
        self.flow.add(Term::Holding(cell, position(index)))
    }

    fn store(&mut self, target: &'a Expr, value: TermId) {
        match &target.kind {
            Kind::Name(name) => self.write(name, value),
            Kind::Element(name, indices) => {
                let vector = indices.iter().rfold(value, |cell, index| self.holding(cell, index));
                self.write(name, vector);
            }
            Kind::Index(parts) => {
                let vector = self.holding(value, &parts[1]);
                self.store(&parts[0], vector);
            }
            _ => {}
        }
    }

    /// The expression of the constant that `tree` names, or else `tree` itself.
    pub fn settled(&self, tree: &'a Expr) -> &'a Expr {
        match &tree.kind {
            Kind::Name(name) if self.local(name).is_none() => self.constants.get(&**name).copied().unwrap_or(tree),
            _ => tree,
        }
    }

    pub fn fixed_text(&self, tree: Option<&'a Expr>) -> Option<Name> {
        if let Kind::Text(text) = &self.settled(tree?).kind { Some(text.clone()) } else { None }
    }
}

/// Only a number that is written in place counts. A variable may change in ways that the search does not follow.
pub fn position(index: &Expr) -> Position {
    match index.kind {
        Kind::Number(number) if number.0 >= 0.0 => Some(number.0 as usize),
        _ => None,
    }
}
