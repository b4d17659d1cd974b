//! The code of the built-in functions. Each row of `escena_lang::builtin_table` names its function in these modules.

mod algebra;
mod blocks;
mod call;
mod colors;
pub mod files;
mod geometry;
mod items;
mod lists;
mod numbers;
mod player;
mod rotations;
mod sheet;
mod sorting;
mod spelling;
mod text;

use escena_lang::holds;
use escena_lang::scene::builtins::{Builtin, Cost};

use self::call::Call;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::context::Context;
use crate::values::number;
use crate::values::value::Value;

pub fn call(context: &mut Context, builtin: Builtin, values: &[Value]) -> Outcome<Value> {
    pay_for_arguments(context, builtin.row().cost, values)?;
    dispatch(&mut Call { context, values }, builtin)
}

fn pay_for_arguments(context: &mut Context, price: Cost, values: &[Value]) -> Outcome<()> {
    let state = &context.state;
    let (skipped, steps) = match price {
        Cost::Each(steps) => (0, steps as usize),
        Cost::SkipsFirst => (1, 1),
        Cost::SkipsAscii => (values.first().is_some_and(|first| state.is_ascii(*first)).into(), 1),
    };
    let size = |value: &Value| state.as_str(*value).map(str::len).or(state.cells(*value).map(<[_]>::len));
    let total = values.iter().skip(skipped).filter_map(size).fold(0, usize::saturating_add);
    let price = cost::ARGUMENTS.times(total.saturating_mul(steps));
    // Cheap work is charged without checking the budget, which saves a check in most calls.
    if steps > 1 {
        return context.pay(price);
    }
    context.budget.charge(price);
    Ok(())
}

/// Whether this build has the function with these names. A page cannot call one whose first name is marked as that of scene files.
const fn is_held(names: &str) -> bool {
    holds::SCENE_FILES || names.as_bytes()[0] != b'+'
}

macro_rules! declare_dispatch {
    (
        math $math:tt
        functions { $($topic:ident { $(
            $variant:ident $module:ident::$function:ident, $names:literal $parameters:literal
                -> $gives:ident, $effect:ident, $cost:expr, $meaning:literal;
        )* })* }
        requests $requests:tt
    ) => {
        fn dispatch(call: &mut Call, builtin: Builtin) -> Outcome<Value> {
            match builtin {
                Builtin::Math(function) => Ok(number::math(function, call.number_or(0, f64::NAN)).into()),
                Builtin::Method(method) => player::request(call, method),
                $($(Builtin::$variant if const { is_held($names) } => $module::$function(call),)*)*
                _ => Ok(f64::NAN.into()),
            }
        }
    };
}

escena_lang::builtin_table!(declare_dispatch);
