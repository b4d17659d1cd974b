//! What the rest of the player asks of the machine: evaluating units, and reading and setting variables.

use super::compile::Compiler;
use super::heap::Object;
use rand::RngExt;

use super::cost;
use super::steps::{Rate, Steps};
use super::value::{Data, Kind, Slot, Text, Value};
use super::{Chunk, Machine, Outcome, TEMPORARIES, number};
use crate::assets::Request;
use crate::diagnostic::{Report, Span};
use crate::scene::{Body, Function, FunctionId, Unit, Var};
use crate::syntax::{self, Dialect, Expr, Name, Snippet, with_deep_stack};

/// The numbers of a list of points, in one run.
#[derive(Default)]
pub struct Points {
    pub numbers: Vec<f64>,
    ends: Vec<usize>,
}

impl Points {
    pub fn iter(&self) -> impl Iterator<Item = &[f64]> {
        let starts = std::iter::once(0).chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, end)| &self.numbers[start..*end])
    }

    fn push(&mut self, numbers: impl Iterator<Item = f64>) {
        self.numbers.extend(numbers);
        self.ends.push(self.numbers.len());
    }
}

fn slot(var: Var) -> Slot {
    TEMPORARIES + var.0
}

impl Machine {
    #[inline]
    pub fn run(&mut self, unit: Unit) -> Outcome<()> {
        let Chunk { entry, cost, .. } = self.chunks[unit.0 as usize];
        if let Some(entry) = entry {
            self.fuel -= i64::from(cost);
            self.execute(entry)?;
        }
        if self.tracer.is_on() {
            self.chunks[unit.0 as usize].results.clone().iter().for_each(|result| self.trace_read(*result));
        }
        Ok(())
    }

    /// Charges for work done outside the machine, and stops the pass at `span` if its steps have run out.
    #[inline]
    pub fn spend(&mut self, steps: Steps, span: Span) -> Outcome<()> {
        self.fuel -= i64::from(steps.0);
        if self.fuel >= 0 {
            return Ok(());
        }
        self.place = span;
        self.check_grace()
    }

    /// Charges for going through all that a variable holds.
    pub fn spend_on_cells(&mut self, var: Var, rate: Rate, span: Span) -> Outcome<()> {
        self.place = span;
        self.pay_for(self.raw(var), rate)
    }

    /// A seed for another scene's random numbers. This scene's own do not move on.
    pub fn peek_seed(&self) -> u64 {
        self.random.clone().random()
    }

    pub fn as_str(&self, value: Value) -> Option<&str> {
        self.as_text(value).map(|text| &*text.plain)
    }

    /// Whether `set_data` can give the variable this value.
    pub fn can_hold(&self, var: Var, data: &Data) -> bool {
        !matches!(self.get_data(var), Data::List(_)) || matches!(data, Data::List(_))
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
        let chunk = &self.chunks[unit.0 as usize];
        match &chunk.shape {
            None => Ok(chunk.results.first().map_or(Value::ZERO, |result| self.at(*result))),
            Some(shape) => {
                let mut values = chunk.results.iter().map(|result| self.at(*result));
                let points = shape.iter().map(|count| values.by_ref().take(*count as usize).collect()).collect();
                let points = Value::of(Kind::Object(self.heap.add(Object::Points(std::rc::Rc::new(points)))));
                self.stack.push(points);
                self.tidy().map(|()| points).inspect(|_| self.stack.clear())
            }
        }
    }

    /// A list of points gives its first number.
    #[inline]
    pub fn number(&mut self, unit: Unit) -> Outcome<f64> {
        self.point::<1>(unit).map(|([number], _)| number)
    }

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
        let results = &self.chunks[unit.0 as usize].results;
        let numbers = std::array::from_fn(|index| results.get(index).map_or(0.0, |result| self.at(*result).0));
        if !numbers.iter().any(|number: &f64| number.is_nan()) {
            return Ok((numbers, results.len()));
        }
        let mut points = Points::default();
        self.read_points(unit, &mut points);
        Ok((std::array::from_fn(|index| points.numbers.get(index).copied().unwrap_or(0.0)), points.numbers.len()))
    }

    pub fn points(&mut self, unit: Unit, points: &mut Points) -> Outcome<()> {
        self.run(unit).map(|()| self.read_points(unit, points))
    }

    /// A vector is a point, and a vector of vectors a list of them.
    fn read_points(&self, unit: Unit, points: &mut Points) {
        points.numbers.clear();
        points.ends.clear();
        let chunk = &self.chunks[unit.0 as usize];
        let mut values = chunk.results.iter().map(|result| self.at(*result));
        let mut push = |cells: &mut dyn Iterator<Item = Value>| points.push(cells.map(|cell| self.to_number(cell)));
        if let Some(shape) = &chunk.shape {
            return shape.iter().for_each(|count| push(&mut values.by_ref().take(*count as usize)));
        }
        let value = values.next().unwrap_or_default();
        match (value.kind(), self.cells(value)) {
            (Kind::Object(index), _) => {
                if let Object::Points(grid) = self.object(index) {
                    grid.iter().for_each(|point| push(&mut point.iter().copied()));
                }
            }
            (_, Some(cells)) if cells.first().is_some_and(|cell| cell.is_vector()) => {
                cells.iter().for_each(|point| push(&mut self.cells(*point).unwrap_or_default().iter().copied()));
            }
            (_, Some(cells)) => push(&mut cells.iter().copied()),
            _ => push(&mut std::iter::once(value)),
        }
    }

    #[inline]
    pub fn raw(&self, var: Var) -> Value {
        self.at(slot(var))
    }

    /// Sets a variable that a family or a plot has borrowed.
    #[inline]
    pub fn lend(&mut self, var: Var, value: impl Into<Value>) {
        self.slots[slot(var) as usize] = value.into();
    }

    /// Keeps these variables' values until `take_back`.
    pub fn borrow(&mut self, vars: &[Var]) {
        self.lent.extend(vars.iter().map(|var| self.slots[slot(*var) as usize]));
    }

    pub fn take_back(&mut self, vars: &[Var]) {
        vars.iter().rev().for_each(|var| self.slots[slot(*var) as usize] = self.lent.pop().unwrap_or_default());
    }

    #[inline]
    pub fn get(&self, var: Var) -> f64 {
        self.to_number(self.raw(var))
    }

    /// Unlike an assignment, it replaces a formula.
    pub fn set(&mut self, var: Var, number: f64) {
        self.set_slot(slot(var), number.into());
    }

    pub fn set_text(&mut self, var: Var, text: impl Into<Text>) {
        let text = text.into();
        if self.as_text(self.raw(var)) != Some(&text) {
            let value = self.new_text(text);
            self.set_slot(slot(var), value);
            // Too much memory is reported by the next instruction that allocates, which has a place.
            _ = self.tidy();
        }
        self.trace_write(slot(var));
    }

    /// Its matrix, vector or scalar.
    pub fn get_data(&self, var: Var) -> Data {
        self.holding(slot(var)).unwrap_or(Data::Number(0.0))
    }

    pub fn set_data(&mut self, var: Var, data: &Data) -> Outcome<()> {
        self.put_data(slot(var), data)
    }

    /// Makes `set_by_name` take a list of lists as this name's columns.
    pub fn declare_matrix(&mut self, name: &str) {
        let slot = self.slot(name);
        self.about[slot as usize].is_matrix = true;
    }

    pub fn set_by_name(&mut self, name: &str, data: &Data) -> Outcome<()> {
        let slot = self.slot(name);
        self.put_data(slot, data)
    }

    fn put_data(&mut self, slot: Slot, data: &Data) -> Outcome<()> {
        let value = self.value_of(data)?;
        if let Some(columns) = self.cells(value).filter(|_| self.about[slot as usize].is_matrix) {
            let grid: Vec<_> = columns.iter().map(|column| self.cells(*column).unwrap_or_default().to_vec()).collect();
            self.publish_sides(slot, grid.len(), grid.first().map_or(0, Vec::len));
            self.replace_matrix(slot, grid);
            return Ok(());
        }
        self.set_slot(slot, Value::ZERO);
        self.store(slot, value, true).and_then(|()| self.tidy())
    }

    /// Evaluates a constant.
    pub fn assign(&mut self, var: Var, unit: Unit, copies: bool) -> Outcome<()> {
        let value = self.value(unit)?;
        self.place = self.chunks[unit.0 as usize].span;
        self.store(slot(var), value, copies)?;
        self.set_slot(slot(var), self.raw(var));
        Ok(())
    }

    /// Makes a function or a formula known. Returns its name as a footprint has it, and its fingerprint.
    pub fn define(&mut self, id: FunctionId, function: &Function) -> (Name, u64) {
        let (callee, name) = self.definitions[id.0 as usize];
        if function.is_formula {
            self.slots[name as usize] = Value::of(Kind::Formula(id.0));
            return (function.name.clone(), callee.fingerprint);
        }
        self.functions[name as usize] = callee;
        (format!("{}()", function.name).into(), callee.fingerprint)
    }

    pub fn create_vector(&mut self, var: Var, size: Unit) -> Outcome<()> {
        let size = self.number(size).inspect(|_| self.place = self.chunks[size.0 as usize].span)?;
        let count = self.check_cells(size.abs())?;
        self.replace_vector(slot(var), vec![Value::ZERO; count]).and_then(|()| self.tidy())
    }

    /// With `anew`, its cells are lost.
    pub fn create_matrix(&mut self, var: Var, columns: Unit, rows: Unit, anew: bool) -> Outcome<()> {
        self.place = self.chunks[rows.0 as usize].span;
        let (rows, columns) = (self.number(rows)?, self.number(columns)?);
        if anew {
            self.replace_matrix(slot(var), Vec::new());
        }
        self.widen_matrix(slot(var), columns, rows).and_then(|()| self.tidy())
    }

    /// A missing file is empty, and gets a warning.
    pub fn read_file(&mut self, name: &str, span: Span) -> std::rc::Rc<str> {
        self.trace_request(Request::Text(name.into()));
        let text = self.assets.text(name).unwrap_or_else(|missing| {
            self.report.push(missing.at(span));
            "".into()
        });
        self.fuel -= 2000 + text.len() as i64;
        text
    }

    /// One expression to a line. Tells whether the file had any.
    pub fn fill_vector(&mut self, var: Var, file: &str, span: Span) -> Outcome<bool> {
        let text = self.read_file(file, span);
        let mut cells = Vec::new();
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let number = number::parse(&line.replacen(&*self.decimal_symbol, ".", 1));
            let is_plain = number.is_finite() && !line.contains(char::is_alphabetic);
            cells.push(if is_plain { Data::Number(number) } else { self.evaluate_text(line, span)? });
        }
        let cells = cells.iter().map(|cell| self.value_of(cell)).collect::<Outcome<Vec<_>>>()?;
        if cells.is_empty() { Ok(false) } else { self.replace_vector(slot(var), cells).and(Ok(true)) }
    }

    pub fn fill_matrix(&mut self, var: Var, file: &str, span: Span) -> Outcome<bool> {
        let (text, symbol) = (self.read_file(file, span), self.decimal_symbol.clone());
        let mut cell = |cell: &str| match number::parse(&cell.replacen(&*symbol, ".", 1)) {
            number if number.is_finite() && !cell.trim().is_empty() => Value(number),
            _ => self.new_text(cell),
        };
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let grid: Vec<Vec<_>> =
            lines.map(|line| line.split(if &*symbol == "." { ',' } else { ';' }).map(&mut cell).collect()).collect();
        let Some(rows) = grid.first().map(Vec::len) else { return Ok(false) };
        self.publish_sides(slot(var), grid.len(), rows);
        self.replace_matrix(slot(var), grid);
        Ok(true)
    }

    /// Compiles and runs something that was not in the scene.
    pub fn evaluate(&mut self, body: &Body, dialect: Dialect, span: Span) -> Outcome<Data> {
        let chunk = with_deep_stack(|| Compiler::new(self, dialect, true).unit(body, span))?;
        self.chunks.push(chunk);
        let result = self.data(Unit(self.chunks.len() as u32 - 1));
        self.chunks.pop();
        result
    }

    /// Evaluates what a user typed, or a line of a file, with a page's leniency and without complaint.
    pub fn evaluate_text(&mut self, text: &str, span: Span) -> Outcome<Data> {
        self.spend(cost::COMPILED_BYTES.times(text.len()), span)?;
        let tree = syntax::formula(&Snippet::made_up(text, span), Dialect::Page, &mut Report::default());
        match self.evaluate(&Body::Formula(tree), Dialect::Page, span) {
            Err(fault) if !fault.is_error() => Ok(Data::Number(0.0)),
            result => result,
        }
    }

    /// Gives a unit a new formula.
    pub fn recompile(&mut self, unit: Unit, tree: Expr) -> Outcome<()> {
        let span = tree.span;
        self.chunks[unit.0 as usize] =
            with_deep_stack(|| Compiler::new(self, Dialect::Page, false).unit(&Body::Formula(tree), span))?;
        self.keep_late_code();
        Ok(())
    }

    /// Gives a formula variable a new formula.
    pub fn redefine(&mut self, name: &Name, tree: Expr) -> Outcome<()> {
        let function = Function::formula(name.clone(), tree, Dialect::Page);
        let definition = with_deep_stack(|| Compiler::new(self, Dialect::Page, false).function(&function))?;
        self.definitions.push(definition);
        self.define(FunctionId(self.definitions.len() as u32 - 1), &function);
        self.keep_late_code();
        Ok(())
    }
}
