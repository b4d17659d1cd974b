//! One call of a built-in function, with helpers to read its arguments and to make its result.

use crate::bounds::fault::Outcome;
use crate::context::Context;
use crate::values::text::{Text, TextView};
use crate::values::value::Value;

/// A call's context and arguments. An omitted argument reads as 0, an empty text or an empty vector.
pub struct Call<'a> {
    pub context: &'a mut Context,
    pub values: &'a [Value],
}

impl Call<'_> {
    pub fn value(&self, index: usize) -> Value {
        self.values.get(index).copied().unwrap_or_default()
    }

    pub fn number_or(&self, index: usize, absent: f64) -> f64 {
        self.values.get(index).map_or(absent, |value| self.context.state.to_number(*value))
    }

    pub fn number(&self, index: usize) -> f64 {
        self.number_or(index, 0.0)
    }

    /// An argument as a number, with NaN read as 0, as in Descartes' functions of text.
    pub fn number_or_zero(&self, index: usize) -> f64 {
        Some(self.number(index)).filter(|number| !number.is_nan()).unwrap_or(0.0)
    }

    pub fn text(&self, index: usize) -> TextView<'_> {
        self.values.get(index).map(|value| self.context.state.to_text(*value)).unwrap_or_default()
    }

    pub fn cells(&self, index: usize) -> &[Value] {
        self.context.state.cells(self.value(index)).unwrap_or_default()
    }

    pub fn give_text(&mut self, text: impl Into<Text>) -> Outcome<Value> {
        self.context.new_text(text)
    }

    pub fn give_vector(&mut self, cells: Vec<Value>) -> Outcome<Value> {
        self.context.new_list(cells)
    }
}
