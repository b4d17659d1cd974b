//! Holds a flow while it is being made, and tells which variable each name in the code means.

use std::collections::{BTreeMap, HashMap, HashSet};

use escena_lang::diagnostic::Span;
use escena_lang::scene::Scene;
use escena_lang::scene::auxiliary::AuxiliaryKind;
use escena_lang::syntax::{Dialect, Expr, Kind, Name};

use super::flow::{Flow, Purpose, Term, TermId, Use, Variable, VariableId};

/// A function, a formula or a unit of the scene's code. The functions and formulas come first, in the scene's order.
#[derive(Default)]
struct Routine {
    /// The routine's parameters and local variables.
    locals: Vec<(Name, VariableId)>,
    /// The routines that call this one.
    callers: HashSet<usize>,
}

/// A name that a function uses and does not declare. Scope is dynamic, so it may be a caller's local variable.
#[derive(Clone, Copy)]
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
    pub in_scope: Vec<(Name, VariableId)>,
    pub returned: Vec<TermId>,
    /// The value that `Kind::Current` stands for.
    pub current: Option<TermId>,
}

/// The expression of each constant that nothing else sets.
fn constants(scene: &Scene) -> HashMap<&str, &Expr> {
    let code = &scene.code;
    let mut changed: HashSet<&str> =
        code.scalars.iter().chain(scene.name_use.assignments.keys()).map(|name| &**name).collect();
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

impl<'a> Builder<'a> {
    pub fn new(scene: &'a Scene) -> Self {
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
        builder.routines.extend(scene.code.units.iter().map(|_| Routine::default()));
        builder
    }

    /// Starts on the routine with this index, with only its parameters in scope.
    pub fn enter(&mut self, routine: usize, dialect: Dialect) {
        (self.routine, self.dialect) = (routine, dialect);
        self.in_scope = self.routines[routine].locals.clone();
        self.returned.clear();
    }

    /// The index of the function or the formula that is being read. `None` in a unit.
    fn function(&self) -> Option<usize> {
        Some(self.routine).filter(|index| *index < self.scene.code.functions.len())
    }

    pub fn global(&mut self, name: &str) -> VariableId {
        *self.globals.entry(name.into()).or_insert_with(|| self.flow.add_variable(Variable::default()))
    }

    pub fn declare(&mut self, name: &Name) -> VariableId {
        let variable = self.flow.add_variable(Variable { function: self.function(), ..Variable::default() });
        self.in_scope.push((name.clone(), variable));
        self.routines[self.routine].locals.push((name.clone(), variable));
        variable
    }

    fn local(&self, name: &str) -> Option<VariableId> {
        self.in_scope.iter().rfind(|(own, _)| **own == *name).map(|(_, variable)| *variable)
    }

    /// The variable that a name means here. `side` chooses between the two variables of an outer name.
    fn variable(&mut self, name: &Name, side: fn(OuterName) -> VariableId) -> VariableId {
        match self.local(name) {
            Some(local) => local,
            None if self.function().is_none() => self.global(name),
            None => side(*self.outer_names.entry((self.routine, name.clone())).or_insert_with(|| OuterName {
                read: self.flow.add_variable(Variable::default()),
                written: self.flow.add_variable(Variable::default()),
            })),
        }
    }

    pub fn read(&mut self, name: &Name) -> TermId {
        for &formula in self.formulas.get(&**name).into_iter().flatten() {
            self.routines[formula].callers.insert(self.routine);
        }
        let variable = self.variable(name, |outer| outer.read);
        self.flow.add(Term::Variable(variable))
    }

    pub fn write(&mut self, name: &Name, value: TermId) {
        let variable = self.variable(name, |outer| outer.written);
        self.flow.assign(variable, value);
    }

    /// Connects each outer name with the global variable, and with the local ones of the callers at any distance.
    pub fn link_outer_names(&mut self) {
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

    /// The expression of the constant that `tree` names, or else `tree` itself.
    pub fn settled(&self, tree: &'a Expr) -> &'a Expr {
        let value_of = |tree: &&'a Expr| match &tree.kind {
            Kind::Name(name) if self.local(name).is_none() => self.constants.get(&**name).copied(),
            _ => None,
        };
        // One constant may name another, or itself.
        std::iter::successors(Some(tree), value_of).take(8).last().unwrap_or(tree)
    }

    pub fn fixed_text(&self, tree: Option<&'a Expr>) -> Option<Name> {
        if let Kind::Text(text) = &self.settled(tree?).kind { Some(text.clone()) } else { None }
    }

    /// Notes a use of a file. Of several that take the same names, the first stands for all.
    pub fn add_use(&mut self, span: Span, purpose: Purpose, name: TermId) {
        if self.used.insert((name, purpose)) {
            self.flow.uses.push(Use { span, purpose, name });
        }
    }
}
