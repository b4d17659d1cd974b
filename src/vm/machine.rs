//! What the rest of the player asks of the machine: evaluating units, and reading and setting variables.

use std::collections::BTreeMap;
use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Diagnostic, Report, Sources, Span};
use escena_lang::scene::builtins::{NUMBERS, TEXTS};
use escena_lang::scene::keystroke::Key;
use escena_lang::scene::{Code, FunctionId, Unit, Var};
use escena_lang::syntax::{Name, Notation, with_deep_stack};
use rand::RngExt;

use super::builtins::files;
use super::compile;
use super::slices::{Run, Slices};
use crate::bounds::budget::Budget;
use crate::bounds::fault::Outcome;
use crate::bounds::steps::{Rate, Steps};
use crate::code::listing;
use crate::code::program::{Chunk, Defined};
use crate::run::context::{Context, Effect};
use crate::run::interpreter::Interpreter;
use crate::run::stack::Hidden;
use crate::run::{assign, calls, datafile, matrix, transfer};
use crate::values::data::Data;
use crate::values::digest::Digester;
use crate::values::points::Points;
use crate::values::state::State;
use crate::values::text::Text;
use crate::values::value::{Kind, Slot, TEMPORARIES, Value, row};
use crate::watching::trace::{Footprint, Rehearsal};

/// A scene's program and its state, and the interpreter that runs the one on the other.
pub struct Machine {
    pub(super) context: Context,
    pub(super) interpreter: Interpreter,
    /// The samples that are being taken, while they can be taken in slices.
    pub(super) slices: Option<Box<Slices>>,
}

/// Whatever holds the machine. It lets work that the machine directs use the rest of its caller's state.
pub trait HasMachine {
    fn machine(&mut self) -> &mut Machine;
}

impl HasMachine for Machine {
    #[inline]
    fn machine(&mut self) -> &mut Machine {
        self
    }
}

pub(super) fn slot(var: Var) -> Slot {
    TEMPORARIES + var.0
}

/// Starting, and the count of steps.
impl Machine {
    /// Compiles a scene's code. Nothing has run, and no function is defined yet.
    pub fn new(code: &Code, decimal_symbol: Name, assets: Rc<Assets>, seed: u64) -> Outcome<Self> {
        let program = with_deep_stack(|| compile::program(code))?;
        let context = Context::new(program, decimal_symbol, assets, seed);
        let mut machine = Self { context, interpreter: Interpreter::default(), slices: None };
        for &(name, number) in NUMBERS {
            machine.set_by_name(name, &number.into())?;
        }
        for &(name, text) in TEXTS {
            machine.set_by_name(name, &text.into())?;
        }
        Ok(machine)
    }

    /// The program as text.
    pub fn listing(&self, sources: &Sources) -> String {
        listing::listing(&self.context.program, sources)
    }

    /// Gives the next pass, with the action that leads to it, its steps.
    pub fn refuel(&mut self) {
        self.context.budget = Budget::default();
        self.interpreter.drop_excess_code(&mut self.context);
    }

    /// The steps that the present pass has taken.
    pub fn steps_used(&self) -> i64 {
        self.context.budget.used()
    }

    /// Gives up whatever a panic has interrupted, so that parameters and families no longer hide the scene's variables.
    pub fn abandon_work(&mut self) {
        calls::unwind(&mut self.context);
        let Context { stack, state, .. } = &mut self.context;
        for Hidden { slot, value } in stack.borrowed.drain(..).rev() {
            state.slots[slot] = value;
        }
        self.interpreter = Interpreter::default();
        self.slices = None;
        self.forbid_reuse();
        self.refuel();
    }

    /// Charges for work done outside the machine, and stops the pass if its steps have run out.
    #[inline]
    pub fn spend(&mut self, steps: Steps, place: Span) -> Outcome<()> {
        self.context.budget.place = place;
        self.context.pay(steps)
    }

    /// Charges for going through all that a variable holds.
    pub fn spend_on_cells(&mut self, var: Var, rate: Rate, place: Span) -> Outcome<()> {
        self.context.budget.place = place;
        self.context.pay_for_cells(self.context.state.held_by(slot(var)), rate)
    }

    /// A seed for another scene's random numbers. This scene's own do not move on.
    pub fn peek_seed(&self) -> u64 {
        self.context.state.random.clone().random()
    }
}

/// What a run reads from outside, and what it leaves for the player.
impl Machine {
    pub fn assets(&self) -> &Rc<Assets> {
        &self.context.assets
    }

    /// The keys that the scene has been given and that are still down, in lower case.
    pub fn held_keys(&self) -> &[Key] {
        &self.context.held_keys
    }

    pub fn set_held_keys(&mut self, keys: Vec<Key>) {
        self.context.held_keys = keys;
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.context.report.push(diagnostic);
    }

    /// The warnings and errors that the player has not yet taken.
    pub fn diagnostics(&mut self) -> &mut Report {
        &mut self.context.report
    }

    /// The calls that the player must carry out.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.context.effects)
    }

    /// What `_Print_` has written since the last call.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.context.log)
    }
}

/// Evaluating the scene's units.
impl Machine {
    #[inline]
    fn chunk(&self, unit: Unit) -> &Chunk {
        &self.context.program.chunks[unit.0 as usize]
    }

    #[inline]
    pub fn run(&mut self, unit: Unit) -> Outcome<()> {
        if self.context.recorder.lacks(unit) {
            self.context.record_unit(unit);
        }
        let Chunk { entry, cost, .. } = *self.chunk(unit);
        if let Some(entry) = entry {
            if let Some(slices) = &mut self.slices {
                match slices.run(&mut self.context, unit)? {
                    Run::Done => return Ok(()),
                    Run::Plain => {}
                    Run::PlainForGood => self.slices = None,
                }
            }
            self.context.budget.charge(cost);
            self.interpreter.execute(&mut self.context, entry)?;
        }
        if self.context.trace.is_some() {
            self.trace_results(unit);
        }
        Ok(())
    }

    /// A result that is a variable is read by no instruction.
    #[cold]
    fn trace_results(&mut self, unit: Unit) {
        for &result in self.chunk(unit).results.clone().iter() {
            self.context.trace_read(result);
        }
    }

    /// Runs a handler, with the variable of its graphic's family set to the copy's value meanwhile.
    pub fn run_for_copy(&mut self, unit: Unit, copy: Option<(Var, f64)>) -> Outcome<()> {
        let Some((var, value)) = copy else { return self.run(unit) };
        self.borrow(&[var]);
        self.lend(var, value);
        let outcome = self.run(unit);
        self.take_back(&[var]);
        outcome
    }

    /// The value is good only until something else is evaluated.
    #[inline]
    pub fn value(&mut self, unit: Unit) -> Outcome<Value> {
        self.run(unit)?;
        let chunk = self.chunk(unit);
        if chunk.shape.is_some() {
            return self.results_as_points(unit);
        }
        Ok(chunk.results.first().map_or(Value::ZERO, |result| self.context.at(*result)))
    }

    fn results_as_points(&mut self, unit: Unit) -> Outcome<Value> {
        let Chunk { results, shape, span, .. } = self.chunk(unit).clone();
        self.context.budget.place = span;
        self.context.tidy()?;
        let values = results.iter().map(|result| self.context.at(*result)).collect();
        self.context.new_points(values, &shape.unwrap_or_default())
    }

    /// A list of points gives its first number.
    #[inline]
    pub fn number(&mut self, unit: Unit) -> Outcome<f64> {
        self.point::<1>(unit).map(|([number], _)| number)
    }

    /// The number, and whether the function that returned last was inside its domain.
    #[inline]
    pub fn number_with_domain(&mut self, unit: Unit) -> Outcome<(f64, bool)> {
        self.context.in_domain = true;
        Ok((self.number(unit)?, self.context.in_domain))
    }

    /// Whether a condition is above 0. One that is not there holds.
    pub fn holds(&mut self, condition: Option<Unit>) -> Outcome<bool> {
        condition.map_or(Ok(true), |unit| Ok(self.number(unit)? > 0.0))
    }

    pub fn data(&mut self, unit: Unit) -> Outcome<Data> {
        self.value(unit).map(|value| self.to_data(value))
    }

    /// The unit's first N numbers, with 0 for those that it lacks, and how many it has.
    #[inline]
    pub fn point<const N: usize>(&mut self, unit: Unit) -> Outcome<([f64; N], usize)> {
        self.run(unit)?;
        let results = &self.chunk(unit).results;
        let numbers = std::array::from_fn(|index| results.get(index).map_or(0.0, |result| self.context.at(*result).0));
        if !numbers.iter().any(|number: &f64| number.is_nan()) {
            return Ok((numbers, results.len()));
        }
        let mut points = Points::default();
        points.read(self.chunk(unit), &self.context.state);
        Ok((std::array::from_fn(|index| points.numbers.get(index).copied().unwrap_or(0.0)), points.numbers.len()))
    }

    pub fn points(&mut self, unit: Unit, points: &mut Points) -> Outcome<()> {
        self.run(unit)?;
        points.read(self.chunk(unit), &self.context.state);
        Ok(())
    }
}

/// Reading a value that has just been evaluated.
impl Machine {
    #[inline]
    pub fn to_number(&self, value: Value) -> f64 {
        self.context.state.to_number(value)
    }

    pub fn to_text(&self, value: Value) -> Text {
        self.context.state.to_text(value).to_text()
    }

    pub fn to_data(&self, value: Value) -> Data {
        self.context.state.to_data(value)
    }

    pub fn as_str(&self, value: Value) -> Option<&str> {
        self.context.state.as_str(value)
    }

    pub fn cells(&self, value: Value) -> Option<&[Value]> {
        self.context.state.cells(value)
    }

    pub fn is_truthy(&self, value: Value) -> bool {
        self.context.state.is_truthy(value)
    }

    /// How many cells it has, with those inside them.
    pub fn weight(&self, value: Value) -> usize {
        self.context.state.weight(value)
    }
}

/// Variables.
impl Machine {
    /// The variable of any name, which is added if it is new.
    pub fn var(&mut self, name: &str) -> Var {
        Var(row(self.context.variable(name)) as u32)
    }

    #[inline]
    pub fn raw(&self, var: Var) -> Value {
        self.context.at(slot(var))
    }

    #[inline]
    pub fn get(&self, var: Var) -> f64 {
        self.to_number(self.raw(var))
    }

    /// Its matrix, vector or scalar.
    pub fn get_data(&self, var: Var) -> Data {
        self.to_data(self.context.value_of_name(slot(var)).unwrap_or_default())
    }

    pub fn has_value(&self, name: &str) -> bool {
        let Context { program, state, .. } = &self.context;
        let is_list = |owner: &str| program.find(owner).is_some_and(|slot| state.slots[slot].list().is_some());
        program.find(name).is_some_and(|slot| state.has_value(slot)) || name.strip_suffix(".long").is_some_and(is_list)
    }

    pub fn has_formula(&self, name: &str) -> bool {
        self.context.program.find(name).is_some_and(|slot| self.context.at(slot).formula().is_some())
    }

    /// The number that a name holds, if it holds one.
    pub fn stored_number(&self, name: &str) -> Option<f64> {
        let slot = self.context.program.find(name).filter(|slot| self.context.state.has_value(*slot))?;
        Some(self.context.state.held_by(slot).0).filter(|number| !number.is_nan())
    }

    /// Unlike an assignment, it replaces a formula.
    pub fn set(&mut self, var: Var, number: f64) {
        self.context.set(slot(var), number.into());
    }

    pub fn set_text(&mut self, var: Var, text: impl Into<Text>) {
        let (text, value) = (text.into(), self.raw(var));
        if self.as_str(value) == Some(&text.plain) && self.to_text(value) == text {
            return self.context.trace_write(slot(var));
        }
        // A limit is reported by the next instruction that meets it, which has a place.
        if let Ok(value) = self.context.new_text(text) {
            self.context.set(slot(var), value);
            _ = self.context.tidy();
        }
    }

    /// Whether `set_data` can give the variable this value. A matrix or a separate vector takes only a list.
    pub fn can_hold(&self, var: Var, data: &Data) -> bool {
        let variable = &self.context.state.variables[row(slot(var))];
        matches!(data, Data::List(_)) || !(variable.has_matrix || variable.has_named_vector)
    }

    pub fn set_data(&mut self, var: Var, data: &Data) -> Outcome<()> {
        let value = self.context.value_of(data)?;
        assign::set_variable(&mut self.context, slot(var), value)?;
        self.context.tidy()
    }

    pub fn set_by_name(&mut self, name: &str, data: &Data) -> Outcome<()> {
        let var = self.var(name);
        self.set_data(var, data)
    }

    /// Makes `set_by_name` take a list of lists as this name's columns.
    pub fn declare_matrix(&mut self, name: &str) {
        let slot = self.context.variable(name);
        self.context.state.variables[row(slot)].has_matrix = true;
    }

    /// Keeps these variables' values until `take_back`, so that a family or a plot can use them.
    pub fn borrow(&mut self, vars: &[Var]) {
        // Tapes that are under way would not know of their new values.
        self.slices = None;
        for &var in vars {
            self.context.record_use(slot(var));
        }
        let Context { stack, state, .. } = &mut self.context;
        stack.borrowed.extend(vars.iter().map(|var| Hidden { slot: slot(*var), value: state.slots[slot(*var)] }));
    }

    /// Sets a variable that has been borrowed.
    #[inline]
    pub fn lend(&mut self, var: Var, value: impl Into<Value>) {
        self.context.state.slots[slot(var)] = self.context.state.heap.share(value.into());
    }

    pub fn take_back(&mut self, vars: &[Var]) {
        let Context { stack, state, .. } = &mut self.context;
        for Hidden { slot, value } in stack.borrowed.drain(stack.borrowed.len() - vars.len()..).rev() {
            state.slots[slot] = value;
        }
    }
}

/// What auxiliaries do.
impl Machine {
    /// Evaluates a constant.
    pub fn assign(&mut self, var: Var, unit: Unit) -> Outcome<()> {
        self.context.record_use(slot(var));
        let value = self.value(unit)?;
        let Chunk { span, copies_vectors, .. } = *self.chunk(unit);
        self.context.budget.place = span;
        assign::store(&mut self.context, slot(var), value, copies_vectors)?;
        self.context.set(slot(var), self.raw(var));
        Ok(())
    }

    /// Makes a function or a formula known.
    pub fn define(&mut self, id: FunctionId) {
        let definition = &self.context.program.definitions[id.0 as usize];
        match definition.defines {
            Defined::Formula(slot) => {
                self.context.state.slots[slot] = Value::of(Kind::Formula(id.0));
                self.context.reaches.define_formula(slot, id.0);
            }
            Defined::Function(number) => self.context.functions[number as usize] = definition.callee,
        }
        self.context.reaches.forget();
    }

    pub fn create_vector(&mut self, var: Var, size: Unit) -> Outcome<()> {
        let count = self.number(size)?.abs();
        self.context.budget.place = self.chunk(size).span;
        let count = self.context.check_cells(count)?;
        assign::replace_vector(&mut self.context, slot(var), vec![Value::ZERO; count])?;
        self.context.tidy()
    }

    /// With `anew`, its cells are lost.
    pub fn create_matrix(&mut self, var: Var, columns: Unit, rows: Unit, anew: bool) -> Outcome<()> {
        let (row_count, column_count) = (self.number(rows)?, self.number(columns)?);
        self.context.budget.place = self.chunk(rows).span;
        if anew {
            matrix::replace(&mut self.context, slot(var), Vec::new());
        }
        matrix::widen(&mut self.context, slot(var), column_count, row_count)?;
        self.context.tidy()
    }

    /// A missing file is empty, and gets a warning.
    pub fn read_file(&mut self, name: &str, place: Span) -> Rc<str> {
        self.forbid_reuse();
        files::read(&mut self.context, name, place)
    }

    /// Gives a vector the lines of a file, and tells whether it had any.
    pub fn fill_vector(&mut self, var: Var, file: &str, place: Span) -> Outcome<bool> {
        let text = self.read_file(file, place);
        let mut items = Vec::new();
        for line in datafile::lines(&text).map(str::trim) {
            items.push(match datafile::plain_number(line, &self.context.decimal_symbol) {
                Some(number) => Data::Number(number),
                None => self.evaluate_text_in(Notation::Page, &line.into(), place)?.unwrap_or(Data::Number(0.0)),
            });
        }
        if items.is_empty() {
            return Ok(false);
        }
        self.context.budget.place = place;
        let cells = items.iter().map(|item| self.context.value_of(item)).collect::<Outcome<_>>()?;
        assign::replace_vector(&mut self.context, slot(var), cells)?;
        Ok(true)
    }

    /// Gives a matrix the lines of a file as its columns, and tells whether it had any.
    pub fn fill_matrix(&mut self, var: Var, file: &str, place: Span) -> Outcome<bool> {
        let text = self.read_file(file, place);
        self.context.budget.place = place;
        let columns = datafile::columns(&mut self.context, &text)?;
        if columns.is_empty() {
            return Ok(false);
        }
        matrix::replace(&mut self.context, slot(var), columns);
        matrix::publish_size(&mut self.context, slot(var));
        Ok(true)
    }
}

/// The whole state, for `dump` and for the next version of the scene.
impl Machine {
    pub fn state(&self) -> &State {
        &self.context.state
    }

    /// Every stored scalar, vector and matrix.
    pub fn dump(&self) -> BTreeMap<Name, Data> {
        self.context.state.dump()
    }

    /// A digest of all that a name holds, as a footprint has it.
    pub fn digest(&self, name: &str) -> Option<u64> {
        Digester::new(&self.context.state).variable(&self.context.program, name)
    }

    /// Gives each wanted name what it holds in the state of another version, and takes that one's random numbers.
    pub fn take_values(&mut self, from: &State, is_wanted: impl Fn(&Name) -> bool) -> Outcome<()> {
        let copied = transfer::copy_values(&mut self.context, from, is_wanted);
        self.context.placed(copied)?;
        self.context.state.random = from.random.clone();
        self.context.collect()
    }

    /// Begins to record what is read, run and written.
    pub fn start_trace(&mut self) {
        self.interpreter.start_trace(&mut self.context);
    }

    pub fn end_trace(&mut self) -> Footprint {
        self.interpreter.end_trace(&mut self.context)
    }

    /// Notes all that `end_rehearsal` must put back. Meanwhile the random numbers are those that `earlier` drew.
    pub fn start_rehearsal(&mut self, earlier: &Footprint) -> Rehearsal {
        let context = &mut self.context;
        let rehearsal = Rehearsal::of(context);
        if let Some(random) = &earlier.random {
            context.state.random = random.clone();
        }
        rehearsal
    }

    /// Undoes all since `start_rehearsal`, other than its warnings.
    pub fn end_rehearsal(&mut self, rehearsal: Rehearsal) {
        let context = &mut self.context;
        context.roll_back(rehearsal.state);
        context.budget = rehearsal.budget;
        context.effects.truncate(rehearsal.effects);
        context.log.truncate(rehearsal.log);
    }
}
