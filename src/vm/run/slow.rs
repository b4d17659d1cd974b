//! Runs one instruction at a time, on values of any kind. This is the definition of what each instruction does.

use std::cmp::Ordering;

use escena_lang::diagnostic::{Diagnostic, Hint, Message};
use escena_lang::scene::builtins::{Builtin, USUAL_ITERATIONS};
use escena_lang::scene::indexed_text;
use escena_lang::syntax::Binary;
use rand::RngExt;

use super::calls::{self, Site};
use super::eval;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::bounds::steps::Steps;
use crate::builtins;
use crate::code::op::{Address, LoopSlots, Op};
use crate::context::{Context, assign, figures, matrix, nan};
use crate::values::number::{self, Count};
use crate::values::value::{Slot, TEMPORARIES, Value, row};
use crate::words::{VmHint, VmMessage};

/// What is left to do once an instruction has been worked out.
enum Next {
    /// Put a value in a slot, and go on to the next instruction.
    Put(Slot, Value),
    GoOn,
    Jump(Address),
}

fn jump_if(is_taken: bool, to: Address) -> Next {
    if is_taken { Next::Jump(to) } else { Next::GoOn }
}

/// Runs the instruction at `address`, and gives the address of the next.
#[inline(never)]
pub fn step(context: &mut Context, address: Address) -> Outcome<Address> {
    context.budget.place = context.program.spans[address as usize];
    context.budget.address = Some(address);
    context.budget.charge(cost::DETOUR);
    context.collect_if_due()?;
    let op = context.program.code[address as usize];
    let next = match perform(context, op, address + 1)? {
        Next::Put(slot, value) => {
            if nan::is_nan(value) {
                nan::note_instruction(context, op);
            }
            context.state.slots[slot] = value;
            address + 1
        }
        Next::GoOn => address + 1,
        Next::Jump(to) => to,
    };
    context.budget.check(&context.stack.frames)?;
    Ok(next)
}

fn perform(context: &mut Context, op: Op, next: Address) -> Outcome<Next> {
    use Next::{GoOn, Jump, Put};
    Ok(match op {
        Op::Move { d, a } => Put(d, context.at(a)),
        Op::Pass { d, a } => Put(d, passed_on(context, a)),
        Op::LateNumber { d, number } => Put(d, number.into()),
        Op::LateText { d, index } => Put(d, context.new_text(context.program.late_texts[index as usize].clone())?),
        Op::Add { d, a, b } => Put(d, binary(context, Binary::Add, a, b)?),
        Op::Subtract { d, a, b } => Put(d, binary(context, Binary::Subtract, a, b)?),
        Op::Multiply { d, a, b } => Put(d, binary(context, Binary::Multiply, a, b)?),
        Op::Divide { d, a, b } => Put(d, binary(context, Binary::Divide, a, b)?),
        Op::Modulo { d, a, b } => Put(d, binary(context, Binary::Modulo, a, b)?),
        Op::Power { d, a, b } => Put(d, binary(context, Binary::Power, a, b)?),
        Op::MultiplyAdd { d, a, b, c } => Put(d, product_first(context, Binary::Add, [a, b, c])?),
        Op::MultiplySubtract { d, a, b, c } => Put(d, product_first(context, Binary::Subtract, [a, b, c])?),
        Op::AddProduct { d, a, b, c } => Put(d, product_last(context, Binary::Add, [a, b, c])?),
        Op::SubtractProduct { d, a, b, c } => Put(d, product_last(context, Binary::Subtract, [a, b, c])?),
        Op::Negate { d, a } => match figures::operate(context, Binary::Multiply, context.at(a), Value(-1.0))? {
            Some(figure) => Put(d, figure),
            None => Put(d, (-number_at(context, a)).into()),
        },
        Op::Math { function, d, a } => Put(d, number::math(function, number_at(context, a)).into()),
        Op::Atan2 { d, a, b } => Put(d, number_at(context, a).atan2(number_at(context, b)).into()),
        Op::Min { d, a, b } => Put(d, builtins::call(context, Builtin::Min, &[context.at(a), context.at(b)])?),
        Op::Max { d, a, b } => Put(d, builtins::call(context, Builtin::Max, &[context.at(a), context.at(b)])?),
        Op::Random { d } => Put(d, Value(context.state.random.random())),
        Op::Less { d, a, b } => Put(d, order(context, a, b).is_some_and(Ordering::is_lt).into()),
        Op::AtMost { d, a, b } => Put(d, order(context, a, b).is_some_and(Ordering::is_le).into()),
        Op::Equal { when, d, a, b } => Put(d, (are_equal(context, a, b)? == when).into()),

        Op::Jump { to } => Jump(to),
        Op::IfLess { when, a, b, to } => jump_if(order(context, a, b).is_some_and(Ordering::is_lt) == when, to),
        Op::IfAtMost { when, a, b, to } => jump_if(order(context, a, b).is_some_and(Ordering::is_le) == when, to),
        Op::IfEqual { when, a, b, to } => jump_if(are_equal(context, a, b)? == when, to),
        Op::IfPositive { when, a, to } => jump_if((number_at(context, a) > 0.0) == when, to),
        Op::IfTruthy { when, a, to } => jump_if(context.state.is_truthy(context.at(a)) == when, to),
        Op::Loop { to, cost } => {
            pay_for_round(context, cost, to)?;
            Jump(to)
        }
        Op::Again { count, to, cost } => {
            pay_for_round(context, cost, to)?;
            jump_if(may_repeat(context, count), to)
        }
        Op::ForStart { counter, slots, to } => jump_if(!start_count(context, counter, slots), to),
        Op::ForNext { counter, slots, to, cost } => {
            pay_for_round(context, cost, to)?;
            jump_if(advance_count(context, counter, slots), to)
        }
        Op::ForNextExact { counter, slots, to, cost } => {
            pay_for_round(context, cost, to)?;
            jump_if(advance_exact_count(context, counter, slots), to)
        }

        Op::Get { d, vector, i } => {
            let index = number_at(context, i);
            Put(d, cell(&context.state.named_vectors[row(vector)], index))
        }
        Op::GetItem { d, vector, i } => {
            let index = number_at(context, i);
            if context.state.cells_of_name(vector).is_empty() {
                warn_if_text(context, vector);
            }
            Put(d, cell(context.state.cells_of_name(vector), index))
        }
        Op::Cell { d, a, i } => {
            let index = number_at(context, i);
            warn_if_text(context, a);
            Put(d, cell(context.state.cells(context.at(a)).unwrap_or_default(), index))
        }
        Op::Get2 { d, matrix, i, j } => {
            let (i, j) = (number_at(context, i), number_at(context, j));
            Put(d, context.state.matrix(matrix).get(i as usize).map_or(Value::ZERO, |column| cell(column, j)))
        }
        Op::Length { d, vector, otherwise } => match context.state.length(context.at(vector)) {
            Some(length) => Put(d, length),
            // A temporary holds a named vector that a formula or a call gave. `otherwise` is not that vector's `.long`, so
            // count the cells.
            None if vector < TEMPORARIES
                && let Some(cells) = context.state.cells(context.at(vector)) =>
            {
                Put(d, Value(cells.len() as f64))
            }
            None => Put(d, passed_on(context, otherwise)),
        },
        Op::Set { vector, i, a } => {
            let index = number_at(context, i);
            assign::set_named_cell(context, vector, index, context.at(a))?;
            GoOn
        }
        Op::SetItem { live, vector, i, a } => {
            let index = number_at(context, i);
            assign::set_item(context, vector, index, context.at(a), live.into())?;
            GoOn
        }
        Op::Set2 { matrix, i, j, a } => {
            let indices = [number_at(context, i), number_at(context, j)];
            matrix::set_cell(context, matrix, indices, context.at(a))?;
            GoOn
        }
        Op::StoreGuarded { d, a, .. } if refuses_assignment(context, d) => Put(a, Value::ZERO),
        Op::Store { copies, d, a } | Op::StoreGuarded { copies, d, a } => {
            assign::store(context, d, context.at(a), copies)?;
            GoOn
        }
        Op::Bind { d, a } => {
            let value = context.detach(context.at(a))?;
            context.stack.bind(&mut context.state.slots, d, value);
            GoOn
        }
        Op::Unbind { count } => {
            context.stack.restore_to(&mut context.state.slots, context.stack.hidden.len() - count as usize);
            GoOn
        }

        Op::Call { live, function, count, d } => {
            Jump(calls::call(context, function, count, Site { live, result: d, back: next })?)
        }
        Op::Formula { live, d, a } => Jump(read_formula(context, a, Site { live, result: d, back: next })?),
        Op::Inlined { a, definition, .. } if context.at(a).formula() == Some(definition) => GoOn,
        Op::Inlined { live, d, a, to, .. } => Jump(read_formula(context, a, Site { live, result: d, back: to })?),
        Op::Eval { is_pasted, live, d, a } => {
            Jump(eval::eval(context, context.at(a), is_pasted, Site { live, result: d, back: next })?)
        }
        Op::Return { a } => Jump(calls::leave(context, context.at(a))),
        Op::Domain { a } => {
            context.in_domain = context.state.is_truthy(context.at(a));
            GoOn
        }
        Op::Push { a } => {
            let value = passed_on(context, a);
            context.stack.arguments.push(value);
            GoOn
        }
        Op::Builtin { index, count, d } => Put(d, call_builtin(context, index, count)?),
        Op::Points { shape, d } => {
            let shape = context.program.shapes[shape as usize].clone();
            let first = context.stack.arguments.len() - shape.iter().sum::<u32>() as usize;
            let values = context.stack.arguments.split_off(first);
            Put(d, context.new_points(values, &shape)?)
        }
        Op::Checkpoint => {
            calls::checkpoint(context)?;
            GoOn
        }
        Op::RollBack { d, a } => Put(d, calls::roll_back(context, context.at(a))?),
        Op::Missing => {
            return Err(Diagnostic::warning(context.budget.place, Message::Abandoned).hint(Hint::CompleteIt).into());
        }
        Op::Halt => Jump(next - 1),
    })
}

fn number_at(context: &mut Context, slot: Slot) -> f64 {
    context.number(context.at(slot))
}

fn passed_on(context: &mut Context, slot: Slot) -> Value {
    let value = context.at(slot);
    context.state.heap.pass_on(value)
}

/// Warns if the value being indexed is a text. An empty text is allowed, since it often stands for "nothing yet".
fn warn_if_text(context: &mut Context, slot: Slot) {
    let is_text = context.state.as_str(context.at(slot)).is_some_and(|text| !text.is_empty());
    if is_text && !context.program.habits.ignores_likely_slips {
        context.report.push(indexed_text(context.budget.place));
    }
}

/// A cell that does not exist reads as 0, and a negative index counts as 0.
fn cell(cells: &[Value], index: f64) -> Value {
    cells.get(index as usize).copied().unwrap_or_default()
}

fn operate(context: &mut Context, operator: Binary, a: Value, b: Value) -> Outcome<Value> {
    if operator == Binary::Add && (a.is_text() || b.is_text()) {
        return context.join_texts(a, b);
    }
    if let Some(figure) = figures::operate(context, operator, a, b)? {
        return Ok(figure);
    }
    match matrix::operate(context, operator, a, b)? {
        Some(matrix) => Ok(matrix),
        None if operator == Binary::Power && !context.program.habits.odd_roots_have_no_powers => {
            Ok(number::real_power(context.number(a), context.number(b)).into())
        }
        None => Ok(number::arithmetic(operator, context.number(a), context.number(b)).into()),
    }
}

fn binary(context: &mut Context, operator: Binary, a: Slot, b: Slot) -> Outcome<Value> {
    operate(context, operator, context.at(a), context.at(b))
}

/// `a*b ± c`
fn product_first(context: &mut Context, operator: Binary, [a, b, c]: [Slot; 3]) -> Outcome<Value> {
    let product = binary(context, Binary::Multiply, a, b)?;
    operate(context, operator, product, context.at(c))
}

/// `a ± b*c`
fn product_last(context: &mut Context, operator: Binary, [a, b, c]: [Slot; 3]) -> Outcome<Value> {
    let product = binary(context, Binary::Multiply, b, c)?;
    operate(context, operator, context.at(a), product)
}

/// Two texts are ordered as in a browser, and anything else as numbers.
fn order(context: &mut Context, a: Slot, b: Slot) -> Option<Ordering> {
    if let (Some(a), Some(b)) = (context.state.as_str(context.at(a)), context.state.as_str(context.at(b))) {
        context.budget.charge(cost::READ_BYTES.times(2 * a.len().min(b.len())));
        return Some(a.encode_utf16().cmp(b.encode_utf16()));
    }
    number_at(context, a).partial_cmp(&number_at(context, b))
}

fn are_equal(context: &mut Context, a: Slot, b: Slot) -> Outcome<bool> {
    let (a, b) = (context.at(a), context.at(b));
    if let Some(are_equal) = figures::are_equal(context, a, b)? {
        return Ok(are_equal);
    }
    if a.is_vector() && b.is_vector() {
        context.pay_for_cells(a, cost::COMPARED_CELLS)?;
    } else if let (Some(a), Some(b)) = (context.state.as_str(a), context.state.as_str(b)) {
        context.budget.charge(cost::READ_BYTES.times(a.len().min(b.len())));
    }
    Ok(context.state.are_equal(a, b, context.program.tolerance))
}

fn pay_for_round(context: &mut Context, cost: Steps, start: Address) -> Outcome<()> {
    context.budget.pay_for_round(cost, start, &context.stack.frames)
}

/// Counts a round of a Descartes algorithm, and tells whether the iteration limit allows another.
fn may_repeat(context: &mut Context, count: Slot) -> bool {
    let stated = number_at(context, context.iteration_limit);
    let limit = if stated.abs() > 0.0 { stated } else { USUAL_ITERATIONS };
    context.state.slots[count].0 += 1.0;
    let goes_on = context.at(count).0 <= limit;
    if !goes_on {
        context.report.push(Diagnostic::warning(context.budget.place, VmMessage::LoopCutOff).hint(VmHint::CheckTheEnd));
    }
    goes_on
}

/// Starts a `for`, and tells whether it has a first round.
fn start_count(context: &mut Context, counter: Slot, slots: LoopSlots) -> bool {
    let [from, end, step] = [counter, slots.end(), slots.step()].map(|slot| number_at(context, slot));
    let limit = number::loop_limit(from, end, step);
    for (slot, number) in [(slots.limit(), limit), (slots.end(), end), (slots.step(), step)] {
        context.state.slots[slot] = number.into();
    }
    number::is_within(from, limit, step)
}

/// Advances the counter of a `for`, and tells whether there is another round.
fn advance_count(context: &mut Context, counter: Slot, slots: LoopSlots) -> bool {
    let step = context.at(slots.step()).0;
    let next = number_at(context, counter) + step;
    context.state.slots[counter] = next.into();
    number::is_within(next, context.at(slots.limit()).0, step)
}

fn advance_exact_count(context: &mut Context, counter: Slot, slots: LoopSlots) -> bool {
    let [first, rounds, step, end] =
        [slots.first(), slots.rounds(), slots.step(), slots.end()].map(|slot| context.at(slot).0);
    let mut count = Count { first, rounds, step, end };
    let next = count.next(number_at(context, counter));
    for (slot, number) in [(slots.first(), count.first), (slots.rounds(), count.rounds), (counter, count.shown(next))] {
        context.state.slots[slot] = number.into();
    }
    number::is_within(next, context.at(slots.limit()).0, step)
}

/// A name that holds a formula cannot be assigned, nor can a page's constant that holds a list of points.
fn refuses_assignment(context: &Context, slot: Slot) -> bool {
    let value = context.at(slot);
    value.formula().is_some() || context.state.as_points(value).is_some()
}

/// Calls the formula that a name means, or reads its value. Gives the address of the next instruction.
fn read_formula(context: &mut Context, name: Slot, site: Site) -> Outcome<Address> {
    match context.at(name).formula() {
        Some(definition) => calls::enter(context, context.program.definitions[definition as usize].callee, site),
        None => {
            context.state.slots[site.result] = passed_on(context, name);
            Ok(site.back)
        }
    }
}

fn call_builtin(context: &mut Context, index: u32, count: u32) -> Outcome<Value> {
    let mut arguments = std::mem::take(&mut context.stack.arguments);
    let first = arguments.len() - count as usize;
    let function = context.program.builtins[index as usize];
    let result = builtins::call(context, function, &arguments[first..]);
    if result.as_ref().is_ok_and(|result| nan::is_nan(*result)) {
        nan::note_call(context, function, &arguments[first..]);
    }
    arguments.truncate(first);
    context.stack.arguments = arguments;
    result
}
