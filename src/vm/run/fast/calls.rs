//! Scene calls as native calls. The values that a call hides stay in its handler's locals, and no `Frame` is pushed. If the
//! callee then reaches an instruction that needs `slow`, each handler spills a frame as the native stack unwinds.

use std::hint::cold_path;

use super::dispatch::{run_from, stacked_handlers};
use super::handler::{Exit, Instruction, Operands, Running, Slots, Step, Then, put_back, take_fuel};
use crate::code::op::Address;
use crate::code::program::Callee;
use crate::context::Context;
use crate::context::recent_texts::Meaning;
use crate::stack::{Frame, Hidden};
use crate::values::value::{Slot, Value};

/// The most handlers on the native stack, supposing that no tail call became a jump. A deeper call goes through `slow`, which
/// unwinds the native stack and so resets the count.
pub const DEEPEST: usize = 3000;

/// What a handler keeps while the function that it called is running.
struct Open<const LIVE: usize, const COUNT: usize> {
    /// How many values were hidden before the call.
    mark: usize,
    temporaries: [Value; LIVE],
    /// The slot of each parameter, and the value that it hides.
    parameters: [(u16, Value); COUNT],
}

#[inline(always)]
fn may_call(running: &mut Running, callee: &Callee) -> bool {
    running.depth < running.depth_limit && take_fuel(running.context, callee.cost.0).is_some()
}

/// Hides the `live` temporaries, and tells how many values were hidden before them.
#[inline(always)]
fn hide_temporaries(running: &mut Running, slots: &Slots, live: u16) -> usize {
    let hidden = &mut running.context.stack.hidden;
    let mark = hidden.len();
    for slot in 0..live {
        hidden.push(Hidden { slot: slot.into(), value: slots[usize::from(slot)] });
    }
    mark
}

/// Runs the function that the first of `steps` calls, and then restores the values that the call hid.
#[inline(always)]
fn finish_call<const LIVE: usize, const COUNT: usize>(
    running: &mut Running,
    steps: &[Step],
    slots: &mut Slots,
    chain: u32,
    &Callee { entry, resets_domain, .. }: &Callee,
    Open { mark, temporaries, parameters }: Open<LIVE, COUNT>,
) -> Then {
    let (depth, d) = (running.depth, steps[0].operands.slots[0]);
    running.depth = depth + stacked_handlers(chain);
    let exit = run_from(running, entry, slots);
    running.depth = depth;
    let Some(result) = exit.result().map(|slot| slots[slot]) else {
        cold_path();
        spill_frame(running, steps.len(), d, mark, resets_domain, LIVE + COUNT);
        for (slot, value) in parameters.into_iter().rev() {
            spill_hidden(running, slot, value);
        }
        for slot in (0..LIVE).rev() {
            spill_hidden(running, slot as u16, temporaries[slot]);
        }
        return Then::Leave(exit);
    };
    if running.context.stack.hidden.len() > mark {
        put_back(&mut running.context.stack.hidden, slots, mark);
    }
    for (slot, value) in parameters.into_iter().rev() {
        slots[usize::from(slot)] = value;
    }
    slots[..LIVE].copy_from_slice(&temporaries);
    running.context.in_domain |= resets_domain;
    slots[usize::from(d)] = result;
    Then::Next
}

/// Pushes the `Frame` of a native call whose handler holds `held` hidden values in its locals.
///
/// Outer calls spill later, but their values belong underneath. So hidden values go to `reversed`, the latest first, and a
/// frame's mark counts from the top until `order_spilled_frames` runs.
#[inline(never)]
fn spill_frame(running: &mut Running, steps_left: usize, result: u16, mark: usize, resets_domain: bool, held: usize) {
    let stack = &mut running.context.stack;
    stack.reversed.extend(stack.hidden.drain(mark..).rev());
    stack.frames.push(Frame {
        back: (running.steps.len() - steps_left + 1) as Address,
        result: Slot::from(result),
        mark: (stack.reversed.len() + held) as u32,
        resets_domain,
    });
    running.spilled_frames += 1;
}

#[inline(never)]
fn spill_hidden(running: &mut Running, slot: u16, value: Value) {
    running.context.stack.reversed.push(Hidden { slot: slot.into(), value });
}

/// Reverses the frames and values that were spilled innermost first, giving the stack that `slow` would have built.
pub fn order_spilled_frames(running: &mut Running) {
    let stack = &mut running.context.stack;
    stack.hidden.extend(stack.reversed.drain(..).rev());
    let first = stack.frames.len() - running.spilled_frames;
    stack.frames[first..].reverse();
    for frame in &mut stack.frames[first..] {
        frame.mark = stack.hidden.len() as u32 - frame.mark;
    }
}

/// The common call, specialised by size: `LIVE` temporaries are in use, and the callee has `COUNT` parameters and no locals.
pub struct SmallCall<const LIVE: usize, const COUNT: usize>;

impl<const LIVE: usize, const COUNT: usize> Instruction for SmallCall<LIVE, COUNT> {
    #[inline(always)]
    fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, chain: u32) -> Then {
        let Some(callee) = running.context.functions.get(steps[0].operands.others[0] as usize).copied() else {
            return Then::Slow;
        };
        let arguments: [Value; COUNT] = std::array::from_fn(|index| slots[LIVE + index]);
        let Some(names) = callee.small.filter(|_| callee.parameters as usize == COUNT) else { return Then::Slow };
        if arguments.iter().any(|argument| argument.is_named_vector()) || !may_call(running, &callee) {
            return Then::Slow;
        }
        let parameters: [_; COUNT] = std::array::from_fn(|index| {
            (names[index], std::mem::replace(&mut slots[usize::from(names[index])], arguments[index]))
        });
        let temporaries: [_; LIVE] = std::array::from_fn(|slot| slots[slot]);
        let open = Open { mark: running.context.stack.hidden.len(), temporaries, parameters };
        finish_call(running, steps, slots, chain, &callee, open)
    }
}

pub struct Call;

impl Instruction for Call {
    #[inline(always)]
    fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, chain: u32) -> Then {
        let Operands { slots: [_, live, count, _], others: [function, _] } = steps[0].operands;
        let has_its_arguments = |callee: &Callee| u32::from(count) >= callee.parameters;
        let Some(callee) = running.context.functions.get(function as usize).copied().filter(has_its_arguments) else {
            return Then::Slow;
        };
        let argument = |slots: &Slots, index: u32| slots[usize::from(live.wrapping_add(index as u16))];
        let copies = callee.copies_vectors && (0..count.into()).any(|index| argument(slots, index).is_named_vector());
        if copies || !may_call(running, &callee) {
            return Then::Slow;
        }
        let mark = hide_temporaries(running, slots, live);
        let Context { program, stack, .. } = &mut *running.context;
        for (index, &slot) in (0..).zip(&program.bindings[callee.bindings()]) {
            let value = if index < callee.parameters { argument(slots, index) } else { Value::ZERO };
            stack.hidden.push(Hidden { slot, value: std::mem::replace(&mut slots[usize::from(slot as u16)], value) });
        }
        finish_call(running, steps, slots, chain, &callee, Open { mark, temporaries: [], parameters: [] })
    }
}

/// Reads a name that may mean a formula.
pub struct Formula;

impl Instruction for Formula {
    #[inline(always)]
    fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, chain: u32) -> Then {
        let [d, live, a, _] = steps[0].operands.slots;
        let Some(definition) = slots[usize::from(a)].formula() else {
            slots[usize::from(d)] = running.context.state.heap.pass_on(slots[usize::from(a)]);
            return Then::Next;
        };
        let callee = running.context.program.definitions[definition as usize].callee;
        if !may_call(running, &callee) {
            return Then::Slow;
        }
        let mark = hide_temporaries(running, slots, live);
        finish_call(running, steps, slots, chain, &callee, Open { mark, temporaries: [], parameters: [] })
    }
}

/// `_Eval_` of a text that is in `RecentTexts`.
pub struct Eval;

impl Instruction for Eval {
    #[inline(always)]
    fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, chain: u32) -> Then {
        let [d, live, a, _] = steps[0].operands.slots;
        let Context { recent_texts, recorder, .. } = &*running.context;
        match recent_texts.meaning(slots[usize::from(a)], recorder.serial()) {
            Some(Meaning::Number(number)) => {
                slots[usize::from(d)] = Value(number);
                Then::Next
            }
            Some(Meaning::Code { entry, cost }) => {
                let callee = Callee { entry, cost, ..Callee::UNDEFINED };
                if !may_call(running, &callee) {
                    return Then::Slow;
                }
                let mark = hide_temporaries(running, slots, live);
                finish_call(running, steps, slots, chain, &callee, Open { mark, temporaries: [], parameters: [] })
            }
            None => Then::Slow,
        }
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
        pop_frame(running.context, slots, a).map_or(Then::Slow, Then::To)
    }
}

/// Returns from a call that has a frame.
#[inline(never)]
fn pop_frame(context: &mut Context, slots: &mut Slots, a: u16) -> Option<Address> {
    if context.program.has_far_slots() {
        return None;
    }
    let result = slots[usize::from(a)];
    let frame = context.stack.frames.pop()?;
    put_back(&mut context.stack.hidden, slots, frame.mark as usize);
    context.in_domain |= frame.resets_domain;
    slots[usize::from(frame.result as u16)] = result;
    Some(frame.back)
}
