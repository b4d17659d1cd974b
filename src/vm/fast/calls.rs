//! Calls, as calls of the processor's own: what a call hides waits in the handler's locals, and there is no `Frame`.
//! If the function then meets something for `slow`, each handler leaves its frame on the way out.

use std::hint::cold_path;

use super::instructions::{Instruction, Then};
use super::{CHAIN, Exit, Operands, Running, Slots, Step, run_from};
use crate::vm::Machine;
use crate::vm::calls::{Callee, Frame};
use crate::vm::op::Address;
use crate::vm::value::{Slot, Value};

/// How many handlers may be on the stack, if none of their calls were made a jump. A call past that goes to `slow`,
/// which starts the count again.
pub const DEEPEST: usize = 3000;

/// What a handler keeps while the function that it called is running.
struct Open<const LIVE: usize, const COUNT: usize> {
    /// How many values were saved before the call.
    mark: usize,
    temporaries: [Value; LIVE],
    parameters: [(u16, Value); COUNT],
}

impl Running<'_> {
    #[inline(always)]
    fn may_call(&mut self, callee: &Callee) -> bool {
        self.depth < self.deepest && self.vm.take_fuel(callee.cost).is_some()
    }

    /// Saves the `live` temporaries, and tells how many values were saved before them.
    #[inline(always)]
    fn save_temporaries(&mut self, slots: &Slots, live: u16) -> usize {
        let mark = self.vm.saved.len();
        (0..live).for_each(|slot| self.vm.saved.push((slot.into(), slots[usize::from(slot)])));
        mark
    }

    /// Runs the function that the first of `steps` calls, and puts back what the call hid.
    #[inline(always)]
    fn finish_call<const LIVE: usize, const COUNT: usize>(
        &mut self,
        steps: &[Step],
        slots: &mut Slots,
        chain: u32,
        &Callee { entry, resets_domain, .. }: &Callee,
        Open { mark, temporaries, parameters }: Open<LIVE, COUNT>,
    ) -> Option<Exit> {
        let (depth, d) = (self.depth, steps[0].operands.slots[0]);
        self.depth = depth + (CHAIN - chain) as usize;
        let exit = run_from(self, entry as usize, slots);
        self.depth = depth;
        let Some(result) = exit.result().map(|slot| slots[slot]) else {
            cold_path();
            self.leave_frame(steps.len(), d, mark, resets_domain, LIVE + COUNT);
            parameters.into_iter().rev().for_each(|(slot, value)| self.leave_saved(slot, value));
            (0..LIVE).rev().for_each(|slot| self.leave_saved(slot as u16, temporaries[slot]));
            return Some(exit);
        };
        if self.vm.saved.len() > mark {
            self.vm.put_back(slots, mark);
        }
        parameters.into_iter().rev().for_each(|(slot, value)| slots[usize::from(slot)] = value);
        slots[..LIVE].copy_from_slice(&temporaries);
        self.vm.in_domain |= resets_domain;
        slots[usize::from(d)] = result;
        None
    }

    /// Outer calls have yet to put their values underneath, so the saved ones are set aside, the latest first, and until
    /// `settle_frames` a mark counts from the top. The handler holds `held` more.
    #[inline(never)]
    fn leave_frame(&mut self, steps_left: usize, d: u16, mark: usize, resets_domain: bool, held: usize) {
        let vm = &mut *self.vm;
        vm.set_aside.extend(vm.saved.drain(mark..).rev());
        let (back, mark) = ((self.steps.len() - steps_left + 1) as Address, (vm.set_aside.len() + held) as u32);
        vm.frames.push(Frame { back, d: Slot::from(d), mark, resets_domain });
        self.frames_left += 1;
    }

    #[inline(never)]
    fn leave_saved(&mut self, slot: u16, value: Value) {
        self.vm.set_aside.push((slot.into(), value));
    }

    /// Makes what was left, innermost first, into what `slow` would have made.
    pub(super) fn settle_frames(&mut self) {
        let vm = &mut *self.vm;
        vm.saved.extend(vm.set_aside.drain(..).rev());
        let (first, top) = (vm.frames.len() - self.frames_left, vm.saved.len() as u32);
        let frames = &mut vm.frames[first..];
        frames.reverse();
        frames.iter_mut().for_each(|frame| frame.mark = top - frame.mark);
    }
}

/// The usual call, with its sizes known: of a function with `COUNT` parameters and no locals.
pub struct SmallCall<const LIVE: usize, const COUNT: usize>;

impl<const LIVE: usize, const COUNT: usize> Instruction for SmallCall<LIVE, COUNT> {
    #[inline(always)]
    fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, chain: u32) -> Then {
        let Some(callee) = running.vm.functions.get(steps[0].operands.others[0] as usize).copied() else {
            return Then::Slow;
        };
        let arguments: [Value; COUNT] = std::array::from_fn(|index| slots[LIVE + index]);
        let Some(names) = callee.small.filter(|_| callee.parameters as usize == COUNT) else { return Then::Slow };
        if arguments.iter().any(|argument| argument.is_vector()) || !running.may_call(&callee) {
            return Then::Slow;
        }
        let bind =
            |index: usize| (names[index], std::mem::replace(&mut slots[usize::from(names[index])], arguments[index]));
        let parameters: [_; COUNT] = std::array::from_fn(bind);
        let temporaries: [_; LIVE] = std::array::from_fn(|slot| slots[slot]);
        let open = Open { mark: running.vm.saved.len(), temporaries, parameters };
        running.finish_call(steps, slots, chain, &callee, open).map_or(Then::Next, Then::Leave)
    }
}

pub struct Call;

impl Instruction for Call {
    #[inline(always)]
    fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, chain: u32) -> Then {
        let Operands { slots: [_, live, count, _], others: [function, _] } = steps[0].operands;
        let enough = |callee: &Callee| u32::from(count) >= callee.parameters;
        let Some(callee) = running.vm.functions.get(function as usize).copied().filter(enough) else {
            return Then::Slow;
        };
        let argument = |slots: &Slots, index: u32| slots[usize::from(live.wrapping_add(index as u16))];
        let copies = callee.copies_vectors && (0..count.into()).any(|index| argument(slots, index).is_vector());
        if copies || !running.may_call(&callee) {
            return Then::Slow;
        }
        let mark = running.save_temporaries(slots, live);
        let vm = &mut *running.vm;
        for (index, &slot) in (0..).zip(&vm.bindings[callee.bindings[0] as usize..callee.bindings[1] as usize]) {
            let value = if index < callee.parameters { argument(slots, index) } else { Value::ZERO };
            vm.saved.push((slot, std::mem::replace(&mut slots[usize::from(slot as u16)], value)));
        }
        let open = Open { mark, temporaries: [], parameters: [] };
        running.finish_call(steps, slots, chain, &callee, open).map_or(Then::Next, Then::Leave)
    }
}

/// Reads a name that may mean a formula.
pub struct Formula;

impl Instruction for Formula {
    #[inline(always)]
    fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, chain: u32) -> Then {
        let [d, live, a, _] = steps[0].operands.slots;
        let Some(definition) = slots[usize::from(a)].formula() else {
            slots[usize::from(d)] = slots[usize::from(a)];
            return Then::Next;
        };
        let (callee, _) = running.vm.definitions[definition as usize];
        if !running.may_call(&callee) {
            return Then::Slow;
        }
        let open = Open { mark: running.save_temporaries(slots, live), temporaries: [], parameters: [] };
        running.finish_call(steps, slots, chain, &callee, open).map_or(Then::Next, Then::Leave)
    }
}

pub struct Return;

impl Instruction for Return {
    #[inline(always)]
    fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, _: u32) -> Then {
        let a = steps[0].operands.slots[0];
        if slots[usize::from(a)].is_vector() {
            return Then::Slow;
        }
        if running.depth > 0 {
            return Then::Leave(Exit::returning(a));
        }
        cold_path();
        running.vm.pop_frame(slots, a).map_or(Then::Slow, Then::To)
    }
}

impl Machine {
    /// Returns from a call that has a frame.
    #[inline(never)]
    fn pop_frame(&mut self, slots: &mut Slots, a: u16) -> Option<Address> {
        let result = self.has_plain_bindings().then_some(slots[usize::from(a)])?;
        let frame = self.frames.pop()?;
        self.put_back(slots, frame.mark as usize);
        self.in_domain |= frame.resets_domain;
        slots[usize::from(frame.d as u16)] = result;
        Some(frame.back)
    }
}
