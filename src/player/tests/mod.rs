//! Tests that need the machine, the stage and the painter together.

mod classroom;
mod drawings;
#[path = "../../vm/tests/forms.rs"]
mod forms;
mod quiz_model;
mod shortcuts;
