//! Reading and setting the scene's variables from outside its code, and borrowing them for families and plots.

use escena_lang::scene::Var;

use super::{Machine, slot};
use crate::bounds::fault::Outcome;
use crate::context::{Context, assign};
use crate::stack::Hidden;
use crate::values::data::Data;
use crate::values::text::Text;
use crate::values::value::{Value, row};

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

    /// A copy of the variable's matrix, vector or scalar.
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

    /// Sets a variable to a number. Unlike an assignment in the scene, this also replaces a formula.
    pub fn set(&mut self, var: Var, number: f64) {
        self.context.set(slot(var), number.into());
    }

    pub fn set_text(&mut self, var: Var, text: impl Into<Text>) {
        let (text, value) = (text.into(), self.raw(var));
        if self.as_str(value) == Some(&text.plain) && self.to_text(value) == text {
            return self.context.trace_write(slot(var));
        }
        // A passed limit is ignored here. The next instruction that meets it reports it, with a place in the scene.
        if let Ok(value) = self.context.new_text(text) {
            self.context.set(slot(var), value);
            _ = self.context.collect_if_due();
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
        self.context.collect_if_due()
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

    /// Saves these variables' values until `take_back`, so that a family or a plot can set the variables meanwhile.
    pub fn borrow(&mut self, vars: &[Var]) {
        // Stop slicing, since the existing tapes would not see these variables change.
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
        stack.restore_borrowed(&mut state.slots, stack.borrowed.len() - vars.len());
    }
}
