//! Evaluating the scene's units, and reading their results.

use escena_lang::scene::{Unit, Var};

use super::Machine;
use crate::bounds::fault::Outcome;
use crate::code::program::Chunk;
use crate::slices::Run;
use crate::values::data::Data;
use crate::values::points::Points;
use crate::values::text::Text;
use crate::values::value::Value;

impl Machine {
    #[inline]
    pub(super) fn chunk(&self, unit: Unit) -> &Chunk {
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
                    Run::StopSlicing => self.slices = None,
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

    /// Traces the unit's results as read, since no instruction reads a result that is a plain variable.
    #[cold]
    fn trace_results(&mut self, unit: Unit) {
        for &result in self.chunk(unit).results.clone().iter() {
            self.context.trace_read(result);
        }
    }

    /// Runs a graphic's handler. If the graphic is a family, its variable holds the value of this copy meanwhile.
    pub fn run_for_copy(&mut self, unit: Unit, copy: Option<(Var, f64)>) -> Outcome<()> {
        let Some((var, value)) = copy else { return self.run(unit) };
        self.borrow(&[var]);
        self.lend(var, value);
        let outcome = self.run(unit);
        self.take_back(&[var]);
        outcome
    }

    /// Evaluates a unit. The value is valid only until the next evaluation, which may collect it.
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
        self.context.collect_if_due()?;
        let values = results.iter().map(|result| self.context.at(*result)).collect();
        self.context.new_points(values, &shape.unwrap_or_default())
    }

    /// Evaluates a unit as a number. A list of points gives its first number.
    #[inline]
    pub fn number(&mut self, unit: Unit) -> Outcome<f64> {
        self.point::<1>(unit).map(|([number], _)| number)
    }

    /// Evaluates a unit as a number, and tells whether the function that returned last was inside its domain.
    #[inline]
    pub fn number_with_domain(&mut self, unit: Unit) -> Outcome<(f64, bool)> {
        self.context.in_domain = true;
        Ok((self.number(unit)?, self.context.in_domain))
    }

    /// Whether a condition is above 0. An absent condition holds.
    pub fn holds(&mut self, condition: Option<Unit>) -> Outcome<bool> {
        condition.map_or(Ok(true), |unit| Ok(self.number(unit)? > 0.0))
    }

    pub fn data(&mut self, unit: Unit) -> Outcome<Data> {
        self.value(unit).map(|value| self.to_data(value))
    }

    /// The unit's first N numbers, padded with 0, and the count of numbers that the unit gave.
    #[inline]
    pub fn point<const N: usize>(&mut self, unit: Unit) -> Outcome<([f64; N], usize)> {
        self.run(unit)?;
        let results = &self.chunk(unit).results;
        let numbers = std::array::from_fn(|index| results.get(index).map_or(0.0, |result| self.context.at(*result).0));
        if !numbers.iter().any(|number: &f64| number.is_nan()) {
            return Ok((numbers, results.len()));
        }
        let mut points = Points::default();
        self.read_points(unit, &mut points);
        Ok((std::array::from_fn(|index| points.numbers.get(index).copied().unwrap_or(0.0)), points.numbers.len()))
    }

    pub fn points(&mut self, unit: Unit, points: &mut Points) -> Outcome<()> {
        self.run(unit)?;
        self.read_points(unit, points);
        Ok(())
    }

    /// Reads the results of a unit that has just run.
    fn read_points(&self, unit: Unit, points: &mut Points) {
        let (chunk, state) = (self.chunk(unit), &self.context.state);
        let results = chunk.results.iter().map(|result| state.slots[*result]);
        points.read(state, results, chunk.shape.as_deref(), !self.context.program.habits.descartes_notation);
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

    /// The number of cells in a value, at any depth.
    pub fn weight(&self, value: Value) -> usize {
        self.context.state.weight(value)
    }
}
