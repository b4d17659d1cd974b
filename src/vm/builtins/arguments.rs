//! The arguments of a built-in function, read as it needs them.

use crate::values::state::State;
use crate::values::text::TextView;
use crate::values::value::Value;

/// One that the call left out is 0, an empty text or an empty vector.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    pub state: &'a State,
    pub values: &'a [Value],
}

impl<'a> Arguments<'a> {
    pub fn value(self, index: usize) -> Value {
        self.values.get(index).copied().unwrap_or_default()
    }

    pub fn number_or(self, index: usize, absent: f64) -> f64 {
        self.values.get(index).map_or(absent, |value| self.state.to_number(*value))
    }

    pub fn number(self, index: usize) -> f64 {
        self.number_or(index, 0.0)
    }

    pub fn text(self, index: usize) -> TextView<'a> {
        self.values.get(index).map(|value| self.state.to_text(*value)).unwrap_or_default()
    }

    pub fn cells(self, index: usize) -> &'a [Value] {
        self.state.cells(self.value(index)).unwrap_or_default()
    }
}
