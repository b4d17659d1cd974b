//! Entering and leaving calls, and undoing the effects of a call that a user typed.

use escena_lang::assets::own_page::Scalar;
use escena_lang::scene::builtins::function;
use escena_lang::syntax::Dialect;

use crate::bounds::fault::{Limit, Outcome};
use crate::bounds::{cost, limits};
use crate::builtins;
use crate::code::op::Address;
use crate::code::program::Callee;
use crate::context::Context;
use crate::stack::{Checkpoint, Frame, Hidden};
use crate::values::data::Data;
use crate::values::value::{Slot, Value};

/// Where a call is made from.
#[derive(Clone, Copy)]
pub struct Site {
    /// How many temporaries are in use. The arguments are the next ones.
    pub live: u16,
    pub result: Slot,
    /// The return address.
    pub back: Address,
}

/// Opens a frame, and gives the address of the callee's first instruction.
pub fn enter(context: &mut Context, callee: Callee, site: Site) -> Outcome<Address> {
    if context.stack.frames.len() >= limits::CALLS {
        return context.placed(Err(Limit::Calls));
    }
    context.pay(callee.cost)?;
    let Context { stack, state, .. } = context;
    let mark = stack.hidden.len() as u32;
    stack.frames.push(Frame { back: site.back, result: site.result, mark, resets_domain: callee.resets_domain });
    stack.hidden.extend((0..Slot::from(site.live)).map(|slot| Hidden { slot, value: state.slots[slot] }));
    Ok(callee.entry)
}

/// Calls one of the scene's functions with `count` arguments, and gives the address of the next instruction.
pub fn call(context: &mut Context, number: u32, count: u32, site: Site) -> Outcome<Address> {
    let callee = context.functions[number as usize];
    let mut arguments = context.state.slots.values[usize::from(site.live)..][..count as usize].to_vec();
    if count < callee.parameters {
        // Until start-up reaches the scene's own definition, the name means the built-in function, if there is one.
        let is_undefined = callee.parameters == Callee::UNDEFINED.parameters;
        let builtin =
            function(&context.program.function_names[number as usize], Dialect::Page).filter(|_| is_undefined);
        context.state.slots[site.result] = match builtin {
            Some(builtin) => builtins::call(context, builtin, &arguments)?,
            None if is_undefined => call_own_page(context, number, &arguments)?,
            None => Value::ZERO,
        };
        return Ok(site.back);
    }
    arguments.truncate(callee.parameters as usize);
    if callee.copies_vectors {
        for argument in &mut arguments {
            *argument = context.detach(*argument)?;
        }
    }
    let entry = enter(context, callee, site)?;
    for (index, &slot) in context.program.bindings[callee.bindings()].iter().enumerate() {
        context.stack.bind(&mut context.state.slots, slot, arguments.get(index).copied().unwrap_or_default());
    }
    Ok(entry)
}

/// Calls a function that the scene lacks, in case its page has it. Otherwise it gives 0.
fn call_own_page(context: &mut Context, number: u32, arguments: &[Value]) -> Outcome<Value> {
    let Some(page) = context.assets.own_page.clone() else { return Ok(Value::ZERO) };
    let scalar = |value: &Value| match context.state.to_data(*value) {
        Data::Text(text) => Scalar::Text(text.plain),
        other => Scalar::Number(other.number()),
    };
    let arguments: Vec<_> = arguments.iter().map(scalar).collect();
    match page.call(&context.program.function_names[number as usize], &arguments) {
        Some(Scalar::Number(number)) => context.value_of(&number.into()),
        Some(Scalar::Text(text)) => context.value_of(&text.as_str().into()),
        None => Ok(Value::ZERO),
    }
}

/// Closes the innermost frame, and gives the return address.
pub fn leave(context: &mut Context, result: Value) -> Address {
    let Some(frame) = context.stack.frames.pop() else { unreachable!("only functions return") };
    context.stack.restore_to(&mut context.state.slots, frame.mark as usize);
    context.state.slots[frame.result] = context.state.heap.pass_on(result);
    context.in_domain |= frame.resets_domain;
    frame.back
}

/// Closes every call after a fault, leaving each bound name as it was before.
pub fn unwind(context: &mut Context) {
    let outermost = context.stack.checkpoints.drain(..).next();
    if let Some(checkpoint) = outermost {
        return_to(context, checkpoint);
    }
    context.stack.restore_to(&mut context.state.slots, 0);
    context.stack.frames.clear();
    context.stack.arguments.clear();
}

pub fn checkpoint(context: &mut Context) -> Outcome<()> {
    context.pay(cost::CHECKPOINT_BYTES.times(context.state.bytes()))?;
    context.stack.checkpoints.push(Checkpoint {
        state: context.state.clone(),
        hidden: context.stack.hidden.len(),
        effects: context.effects.len(),
        log: context.log.len(),
    });
    Ok(())
}

/// Undoes everything since the last checkpoint, and copies `result` into the restored state.
pub fn roll_back(context: &mut Context, result: Value) -> Outcome<Value> {
    context.pay_for_cells(result, cost::REQUEST_CELLS)?;
    let result = context.state.to_data(result);
    if let Some(checkpoint) = context.stack.checkpoints.pop() {
        return_to(context, checkpoint);
    }
    context.value_of(&result)
}

/// Restores a checkpoint, except for the random generator. Otherwise every typed call would draw the same numbers.
fn return_to(context: &mut Context, mut checkpoint: Checkpoint) {
    checkpoint.state.random = context.state.random.clone();
    context.roll_back(checkpoint.state);
    context.stack.hidden.truncate(checkpoint.hidden);
    context.effects.truncate(checkpoint.effects);
    context.log.truncate(checkpoint.log);
}
