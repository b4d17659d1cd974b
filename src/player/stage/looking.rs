//! Evaluating without changing the stage, for the inspector: the scene's own values, and how long its auxiliaries take.

use std::collections::{BTreeMap, HashSet};

use escena_lang::diagnostic::Span;
use escena_lang::scene::auxiliary::AuxiliaryKind;
use escena_lang::scene::control::Widget;
use escena_lang::scene::{Body, Scene, builtins};
use escena_lang::syntax::{Expr, Name, with_deep_stack};
use escena_vm::Data;

use super::Stage;

/// Tells the time in milliseconds, from any start.
pub type Stopwatch = fn() -> f64;

/// What one of the scene's own names stands for just now.
#[derive(Clone)]
pub struct OwnValue {
    pub data: Data,
    pub is_formula: bool,
}

/// The names of a scene's own variables: those that it declares or assigns, and the places of its graphic controls.
fn own_names(scene: &Scene) -> HashSet<&Name> {
    let code = &scene.code;
    let is_the_players = |name: &Name| {
        let is_of_a_space = |var| scene.spaces.iter().any(|space| space.vars.has(var));
        builtins::is_predefined(name)
            || name.ends_with(".long")
            || code.find_var(name).is_some_and(|var| name.contains('.') || is_of_a_space(var))
    };
    let assigned = scene.name_use.assignments.keys().filter(|name| !is_the_players(name));
    let mut names: HashSet<_> = code.declared.iter().chain(assigned).collect();
    for control in &scene.controls {
        match &control.widget {
            Widget::Handle(handle) => {
                names.remove(&control.key.id);
                names.extend(handle.position.map(|var| code.name(var)));
            }
            Widget::Button(_) | Widget::Media(_) if !scene.name_use.assignments.contains_key(&control.key.id) => {
                names.remove(&control.key.id);
            }
            _ => {}
        }
    }
    names
}

impl Stage {
    /// Lets `work` evaluate, and then undoes its assignments, random numbers, requests, printing and warnings.
    pub fn look<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let checked = self.checked_formulas.clone();
        let snapshot = self.vm.snapshot();
        // Slices would not note where a NaN comes from.
        let result = with_deep_stack(|| escena_vm::shortcuts::without(|| work(self)));
        self.vm.restore(snapshot);
        self.checked_formulas = checked;
        result
    }

    /// The value of a name, or `None` after a fault. Call this inside `look`.
    pub fn value_of_name(&mut self, name: &str) -> Option<Data> {
        let (tree, dialect) = (Expr::name(name, Span::default()), self.scene.dialect);
        let is_harmless = self.vm.is_harmless(&tree, dialect);
        let read = |stage: &mut Self| {
            stage.vm.keeping_random_numbers(|vm| vm.evaluate(&Body::Formula(tree), dialect, Span::default())).ok()
        };
        // Reading one formula must not change what the next formula gives.
        if is_harmless { read(self) } else { self.look(read) }
    }

    /// The scene's own variables and formulas.
    pub fn own_values(&mut self) -> BTreeMap<Name, OwnValue> {
        let scene = self.scene.clone();
        let own = own_names(&scene);
        let stored = self.vm.dump().into_iter().filter(|(name, _)| own.contains(name));
        let mut values: BTreeMap<_, _> =
            stored.map(|(name, data)| (name, OwnValue { data, is_formula: false })).collect();
        self.look(|stage| {
            for formula in scene.code.functions.iter().filter(|function| function.is_formula) {
                if own.contains(&formula.name) && stage.vm.has_formula(&formula.name) {
                    let data = stage.value_of_name(&formula.name).unwrap_or(Data::Number(f64::NAN));
                    values.insert(formula.name.clone(), OwnValue { data, is_formula: true });
                }
            }
        });
        values
    }

    /// How many milliseconds the animation's step takes, and each auxiliary that a pass evaluates.
    pub fn time_auxiliaries(&mut self, stopwatch: Stopwatch) -> Vec<(Span, f64)> {
        let scene = self.scene.clone();
        self.look(|stage| {
            let mut times = Vec::new();
            for step in scene.animations.iter().filter_map(|animation| animation.step) {
                let started = stopwatch();
                _ = stage.vm.run(step);
                times.push((scene.code.span(step), stopwatch() - started));
            }
            for auxiliary in &scene.auxiliaries {
                let started = stopwatch();
                match auxiliary.kind {
                    AuxiliaryKind::Event { condition, .. } => _ = stage.vm.run(condition),
                    AuxiliaryKind::Definition(_) => continue,
                    _ if auxiliary.always => _ = stage.evaluate(auxiliary, false),
                    _ => continue,
                }
                times.push((auxiliary.span, stopwatch() - started));
            }
            times
        })
    }
}
