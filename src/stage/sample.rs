//! The one way to evaluate an expression while its variables take a range of values.
