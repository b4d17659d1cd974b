//! The open calls, and the values that their bindings hide.

use crate::code::op::Address;
use crate::values::state::{Slots, State};
use crate::values::value::{Slot, Value};

/// An open call.
pub struct Frame {
    /// The return address.
    pub back: Address,
    /// The slot that takes the call's result.
    pub result: Slot,
    /// How many values were hidden before the call.
    pub mark: u32,
    pub resets_domain: bool,
}

/// The saved value of a slot that a binding or a call is using for something else.
#[derive(Clone, Copy)]
pub struct Hidden {
    pub slot: Slot,
    pub value: Value,
}

/// All that is needed to undo a call that a user typed.
pub struct Checkpoint {
    pub state: State,
    /// How many values were hidden, and how many effects and printed lines were waiting.
    pub hidden: usize,
    pub effects: usize,
    pub log: usize,
}

#[derive(Default)]
pub struct Stack {
    pub frames: Vec<Frame>,
    /// The values hidden by parameters, locals, counters and the temporaries of calls, innermost last.
    pub hidden: Vec<Hidden>,
    /// The values hidden by the variables of families and plots, innermost last.
    pub borrowed: Vec<Hidden>,
    /// The arguments of the built-in functions that are about to be called.
    pub arguments: Vec<Value>,
    pub checkpoints: Vec<Checkpoint>,
    /// Scratch space for the inner loop, which spills the hidden values of its calls in reverse order.
    pub reversed: Vec<Hidden>,
}

impl Stack {
    /// Gives `slot` a value until `restore_to` is called with an earlier mark.
    pub fn bind(&mut self, slots: &mut Slots, slot: Slot, value: Value) {
        self.hidden.push(Hidden { slot, value: slots[slot] });
        slots[slot] = value;
    }

    /// Where in `hidden` the innermost binding of `slot` is.
    pub fn binding_of(&self, slot: Slot) -> Option<usize> {
        self.hidden.iter().rposition(|hidden| hidden.slot == slot)
    }

    pub fn is_bound(&self, slot: Slot) -> bool {
        self.binding_of(slot).is_some()
    }

    /// Where in `hidden` the bindings of the innermost call begin.
    pub fn innermost_mark(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.mark as usize)
    }

    /// Restores every hidden value but the first `mark`.
    pub fn restore_to(&mut self, slots: &mut Slots, mark: usize) {
        for Hidden { slot, value } in self.hidden.drain(mark..).rev() {
            slots[slot] = value;
        }
    }

    /// Restores every borrowed variable but the first `kept`.
    pub fn restore_borrowed(&mut self, slots: &mut Slots, kept: usize) {
        for Hidden { slot, value } in self.borrowed.drain(kept..).rev() {
            slots[slot] = value;
        }
    }

    /// Every hidden value, whether a call or a borrowed variable hides it.
    pub fn all_hidden(&self) -> impl Iterator<Item = &Hidden> {
        self.hidden.iter().chain(&self.borrowed)
    }

    /// Every value that the stack holds. These are roots for the collector, besides the state.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.all_hidden().map(|hidden| hidden.value).chain(self.arguments.iter().copied())
    }
}
