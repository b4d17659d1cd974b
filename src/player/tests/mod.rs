//! Tests that need the machine, the stage and the painter together.

mod drawings;
#[path = "../../vm/tests/forms.rs"]
mod forms;
mod shortcuts;
