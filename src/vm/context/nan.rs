//! Remembers the operations that have made a NaN, so that the inspector can name the first cause of one.
//!
//! The inner loop leaves every such operation to `slow`, so noting them costs nothing while all is well.

use escena_lang::diagnostic::Span;
use escena_lang::geometry::Absence;
use escena_lang::scene::builtins::{self, Builtin};
use escena_lang::syntax::Dialect;
use rustc_hash::FxHashMap;

use super::Context;
use crate::code::op::Op;
use crate::values::data::Data;
use crate::values::value::{Kind, Value};

/// No more of a text is kept than this many characters.
const QUOTED_CHARACTERS: usize = 30;

#[derive(Clone, Copy)]
enum Operation {
    Sign(&'static str),
    Function(Builtin),
    /// Two operations in one instruction.
    Fused,
    /// A construction that has no result.
    Absent(Absence),
}

/// An operation that made a NaN out of operands that were not NaN.
#[derive(Clone)]
pub struct NanOrigin {
    pub span: Span,
    /// How many NaNs had been made before this one.
    pub order: u64,
    operation: Operation,
    operands: [Option<Data>; 2],
}

impl NanOrigin {
    /// The operation with its values, such as `sqrt(-5)`.
    pub fn written(&self) -> Option<String> {
        let operands: Vec<_> = self.operands.iter().flatten().map(|operand| operand.brief(60)).collect();
        match self.operation {
            Operation::Sign(sign) => Some(operands.join(sign)),
            Operation::Function(function) => {
                let (name, _) = builtins::functions(Dialect::Scene).find(|(_, known)| *known == function)?;
                Some(format!("{name}({})", operands.join(", ")))
            }
            Operation::Fused | Operation::Absent(_) => None,
        }
    }

    /// Why a construction has no result.
    pub fn absence(&self) -> Option<Absence> {
        if let Operation::Absent(absence) = self.operation { Some(absence) } else { None }
    }
}

/// The latest NaN that each operation in the source has made.
#[derive(Default)]
pub struct NanOrigins {
    by_span: FxHashMap<Span, NanOrigin>,
    pub count: u64,
}

impl NanOrigins {
    pub fn first_since(&self, count: u64) -> Option<&NanOrigin> {
        self.by_span.values().filter(|origin| origin.order >= count).min_by_key(|origin| origin.order)
    }

    pub fn latest_at(&self, span: Span) -> Option<&NanOrigin> {
        self.by_span.get(&span)
    }
}

pub fn is_nan(value: Value) -> bool {
    value.0.is_nan() && matches!(value.kind(), Kind::Number(_))
}

/// Notes an instruction whose result, a NaN, has yet to be stored.
#[cold]
pub fn note_instruction(context: &mut Context, op: Op) {
    let sign = |sign, a, b| (Operation::Sign(sign), [a, b, b], 2);
    let (operation, slots, count) = match op {
        Op::Add { a, b, .. } => sign(" + ", a, b),
        Op::Subtract { a, b, .. } => sign(" - ", a, b),
        Op::Multiply { a, b, .. } => sign(" * ", a, b),
        Op::Divide { a, b, .. } => sign(" / ", a, b),
        Op::Modulo { a, b, .. } => sign(" % ", a, b),
        Op::Power { a, b, .. } => sign(" ^ ", a, b),
        Op::Math { function, a, .. } => (Operation::Function(Builtin::Math(function)), [a; 3], 1),
        Op::Negate { a, .. } => (Operation::Fused, [a; 3], 1),
        Op::MultiplyAdd { a, b, c, .. }
        | Op::MultiplySubtract { a, b, c, .. }
        | Op::AddProduct { a, b, c, .. }
        | Op::SubtractProduct { a, b, c, .. } => (Operation::Fused, [a, b, c], 3),
        _ => return,
    };
    let values = slots.map(|slot| context.at(slot));
    note(context, operation, &values[..count]);
}

/// Notes a call of a built-in function that has given a NaN.
#[cold]
pub fn note_call(context: &mut Context, function: Builtin, arguments: &[Value]) {
    // A construction notes its own reason.
    if !function.is_geometry() {
        note(context, if arguments.len() <= 2 { Operation::Function(function) } else { Operation::Fused }, arguments);
    }
}

#[cold]
pub fn note_absence(context: &mut Context, absence: Absence) {
    note(context, Operation::Absent(absence), &[]);
}

fn note(context: &mut Context, operation: Operation, operands: &[Value]) {
    if operands.iter().any(|operand| is_nan(*operand)) {
        return;
    }
    let copy_of = |value: &Value| match context.state.as_str(*value) {
        Some(text) => Data::Text(text.chars().take(QUOTED_CHARACTERS).collect::<String>().into()),
        None if let Some([point]) = context.state.as_points(*value).map(Vec::as_slice) => {
            Data::List(point.iter().take(3).map(|cell| context.state.to_number(*cell).into()).collect())
        }
        None => Data::Number(context.state.to_number(*value)),
    };
    let operands = [0, 1].map(|index| operands.get(index).map(copy_of));
    let (span, origins) = (context.budget.place, &mut context.nan_origins);
    origins.by_span.insert(span, NanOrigin { span, order: origins.count, operation, operands });
    origins.count += 1;
}
