//! Expressions: their operands, their operators, and conditions as jumps.

pub mod assignment;
mod call;

use escena_lang::diagnostic::Span;
use escena_lang::scene::builtins::Builtin;
use escena_lang::syntax::{Binary, Expr, Kind, Name, Unary};

use super::emitter::Emitter;
use super::typed;
use crate::code::op::{Address, Op};
use crate::code::program::Defined;
use crate::values::number;
use crate::values::value::Slot;

/// The deepest that inlined formulas may nest.
const MOST_INLINING: usize = 2;

/// How many chained operators are compiled at a time. Each operator nests several native calls, and a browser's stack is small.
const MOST_CHAINED: usize = 100;

/// The name that gives a new random number each time.
const RANDOM: &str = "rnd";

/// The language's two tests of truth: above 0, or other than 0.
#[derive(Clone, Copy)]
pub enum Truth {
    Positive,
    NotZero,
}

/// Folds arithmetic on literals to a number. A NaN result is not folded, so that its origin can be reported when it runs.
pub fn folded(out: &Emitter, tree: &Expr) -> Option<f64> {
    let result = match &tree.kind {
        Kind::Number(number) => return Some(number.0),
        Kind::Unary(Unary::Negate, inner) => folded(out, inner).map(|number| -number),
        Kind::Binary(operator, sides) if !operator.is_logic() && !operator.is_comparison() => {
            // A long sum leans to the left, so its right side gives the quicker refusal.
            let right = folded(out, &sides[1])?;
            let left = folded(out, &sides[0])?;
            Some(match operator {
                Binary::Power if !out.program.habits.odd_roots_have_no_powers => number::real_power(left, right),
                _ => number::arithmetic(*operator, left, right),
            })
        }
        Kind::Call(name, arguments) if arguments.len() == 1 => {
            match (folded(out, &arguments[0])?, out.builtin(name)?) {
                (argument, Builtin::Math(function)) => Some(number::math(function, argument)),
                _ => None,
            }
        }
        _ => None,
    };
    result.filter(|number| !number.is_nan())
}

/// Whether evaluating the tree could assign a variable.
fn may_assign(out: &Emitter, tree: &Expr) -> bool {
    tree.any(|node| match &node.kind {
        Kind::Assign(_) => true,
        Kind::Name(name) => {
            out.formula(name).or(name.strip_suffix(".long").and_then(|owner| out.formula(owner))).is_some()
        }
        Kind::Element(name, _) => out.indexes_formula(name),
        Kind::Call(name, _) => out.builtin(name).is_none_or(|own| own == Builtin::Eval || own.may_set_any_name()),
        _ => false,
    })
}

/// The slot of a name that can be an operand directly, with no instruction to read it.
fn plain_variable(out: &mut Emitter, name: &Name) -> Option<Slot> {
    if &**name == RANDOM || out.formula(name).is_some() {
        return None;
    }
    let slot = out.program.variable(name);
    (out.program.info(slot).length_of.is_none() || out.is_bound(slot)).then_some(slot)
}

/// A slot that holds the tree's value. A variable or a constant gives its own slot, and any other tree a reserved temporary.
pub fn operand(out: &mut Emitter, tree: &Expr) -> Slot {
    if let Some(slot) = out.slot_of(tree) {
        return slot;
    }
    if let Some(number) = folded(out, tree) {
        return out.number(number, tree.span);
    }
    match &tree.kind {
        Kind::Name(name) => plain_variable(out, name).unwrap_or_else(|| temporary(out, tree)),
        Kind::Text(text) => out.text(text, tree.span),
        _ => temporary(out, tree),
    }
}

/// Evaluates the tree into the first free temporary, and reserves that temporary.
pub fn temporary(out: &mut Emitter, tree: &Expr) -> Slot {
    put(out, tree, out.top);
    out.reserve()
}

/// Evaluates operands from left to right. A variable is copied if a later operand could assign it.
pub fn operand_list<'t>(out: &mut Emitter, trees: impl IntoIterator<Item = &'t Expr>) -> Vec<Slot> {
    let trees: Vec<_> = trees.into_iter().collect();
    let last_assigning = (1..trees.len()).rev().find(|index| may_assign(out, trees[*index])).unwrap_or(0);
    let mut slots = Vec::new();
    for (index, tree) in trees.iter().enumerate() {
        let must_copy = index < last_assigning && matches!(tree.kind, Kind::Name(_));
        slots.push(if must_copy { temporary(out, tree) } else { operand(out, tree) });
    }
    slots
}

pub fn operands<const N: usize>(out: &mut Emitter, trees: [&Expr; N]) -> [Slot; N] {
    let slots = operand_list(out, trees);
    std::array::from_fn(|index| slots[index])
}

/// Evaluates `tree` into `d`, which is written last and so may also be read by the tree.
pub fn put(out: &mut Emitter, tree: &Expr, d: Slot) {
    let top = out.top;
    if is_long_chain(out, tree) {
        put_long_chain(out, tree, d);
    } else if needs_undoing(out, tree) {
        out.emit(Op::Checkpoint, tree.span);
        put_with_effects(out, tree, top);
        out.emit(Op::RollBack { d, a: top }, tree.span);
    } else {
        put_with_effects(out, tree, d);
    }
    out.top = top;
}

/// The chain of operators from the tree down through each first operand, as far as the part that is already evaluated.
fn chain<'t>(out: &Emitter, tree: &'t Expr) -> impl Iterator<Item = &'t Expr> {
    let first_operand = |tree: &&'t Expr| match &tree.kind {
        Kind::Binary(_, sides) => Some(&sides[0]),
        Kind::Choice(parts) => Some(&parts[0]),
        _ => None,
    };
    std::iter::successors(Some(tree), first_operand)
        .take_while(move |link| first_operand(link).is_some() && out.slot_of(link).is_none())
}

fn is_long_chain(out: &Emitter, tree: &Expr) -> bool {
    chain(out, tree).nth(MOST_CHAINED).is_some()
}

/// Compiles a chain such as `a + b + c + …` in pieces, from left to right. Each piece starts from the value so far.
fn put_long_chain(out: &mut Emitter, tree: &Expr, d: Slot) {
    let mut ends: Vec<_> = chain(out, tree).step_by(MOST_CHAINED).skip(1).collect();
    let Some(first) = ends.pop() else { return };
    let so_far = temporary(out, first);
    let outer = out.evaluated.replace((first, so_far));
    for end in ends.into_iter().rev() {
        put(out, end, so_far);
        out.evaluated = Some((end, so_far));
    }
    put(out, tree, d);
    out.evaluated = outer;
}

/// Whether a user typed the name of a function or a formula that could change something.
fn needs_undoing(out: &Emitter, tree: &Expr) -> bool {
    match &tree.kind {
        Kind::Name(name) if out.is_typed(tree.span, name.len()) => {
            out.formula(name).is_some_and(|slot| !typed::is_harmless(out.program, Defined::Formula(slot)))
        }
        // A call's span may include brackets around it, so look at everything before the first argument.
        Kind::Call(name, arguments) => {
            let end = arguments.first().map_or(tree.span.end, |first| first.span.start);
            if !out.is_typed(tree.span, name.len().max(end.saturating_sub(tree.span.start) as usize)) {
                return false;
            }
            match out.program.function_numbers.get(name) {
                Some(number) => !typed::is_harmless(out.program, Defined::Function(*number)),
                None => out.builtin(name).is_some_and(Builtin::has_effects),
            }
        }
        _ => false,
    }
}

fn put_with_effects(out: &mut Emitter, tree: &Expr, d: Slot) {
    let span = tree.span;
    if let Some(number) = folded(out, tree) {
        let a = out.number(number, span);
        return put_constant(out, a, d, span);
    }
    match &tree.kind {
        Kind::Number(_) | Kind::Text(_) => {
            let a = operand(out, tree);
            put_constant(out, a, d, span);
        }
        Kind::Name(name) => put_name(out, name, d, span),
        // A missing operand in an index makes only this read give 0, and does not abandon the whole evaluation.
        Kind::Element(..) if tree.any(|node| matches!(node.kind, Kind::Missing)) => {
            put(out, &Expr::number(0.0, span), d)
        }
        Kind::Element(name, indices) if indices.len() == 1 && out.indexes_formula(name) => {
            put_cell(out, [&Expr::name(name, span), &indices[0]], d, span);
        }
        Kind::Element(name, indices) => put_element(out, name, indices, d, span),
        Kind::Index(parts) => put_cell(out, [&parts[0], &parts[1]], d, span),
        Kind::Unary(Unary::Length, inner) => {
            let (vector, otherwise) = (temporary(out, inner), out.number(0.0, span));
            out.emit(Op::Length { d, vector, otherwise }, span);
        }
        Kind::Call(name, arguments) => call::put(out, name, arguments, d, span),
        Kind::Unary(Unary::Negate, inner) => {
            let a = operand(out, inner);
            out.emit(Op::Negate { d, a }, span);
        }
        Kind::Binary(operator, sides) if !operator.is_logic() => {
            let op = with_product(out, *operator, sides, d).unwrap_or_else(|| {
                let [a, b] = operands(out, sides.each_ref());
                operation(*operator, d, a, b)
            });
            out.emit(op, span);
        }
        Kind::Unary(..) | Kind::Binary(..) | Kind::Comparisons(..) => put_truth(out, tree, Truth::Positive, d),
        Kind::Choice(parts) => choose(out, &parts[0], Truth::Positive, [&parts[1], &parts[2]], d),
        Kind::Assign(parts) => {
            let a = assignment::compile(out, &parts[0], &parts[1]);
            put_slot(out, a, d, span);
        }
        Kind::Points(points) => {
            for number in points.iter().flatten() {
                push(out, number);
            }
            let shape = out.program.shapes.len() as u32;
            out.program.shapes.push(points.iter().map(|point| point.len() as u32).collect());
            out.emit(Op::Points { shape, d }, span);
        }
        // The assignment that holds a `Current` reads its cell itself.
        Kind::Missing | Kind::Current => _ = out.emit(Op::Missing, span),
    }
}

fn put_constant(out: &mut Emitter, a: Slot, d: Slot, span: Span) {
    if a != d {
        out.emit(Op::Move { d, a }, span);
    }
}

fn put_slot(out: &mut Emitter, a: Slot, d: Slot, span: Span) {
    if a != d {
        out.emit(if out.has_lists() { Op::Pass { d, a } } else { Op::Move { d, a } }, span);
    }
}

fn put_name(out: &mut Emitter, name: &Name, d: Slot, span: Span) {
    if let Some(a) = plain_variable(out, name) {
        return put_slot(out, a, d, span);
    }
    if &**name == RANDOM {
        out.emit(Op::Random { d }, span);
        return;
    }
    let slot = out.program.variable(name);
    match out.program.info(slot).length_of {
        Some(mut vector) if out.formula(name).is_none() => {
            if let Some(owner) = name.strip_suffix(".long").filter(|owner| out.indexes_formula(owner)) {
                vector = temporary(out, &Expr::name(owner, span));
            }
            out.emit(Op::Length { d, vector, otherwise: slot }, span);
        }
        _ => put_formula(out, name, d, span),
    }
}

/// Reads a formula. A short one is inlined, behind a check that the name still has that definition.
fn put_formula(out: &mut Emitter, name: &Name, d: Slot, span: Span) {
    let (live, a) = (out.top as u16, out.program.variable(name));
    match out.program.short_formulas.get(name).cloned() {
        Some(short) if short.dialect == out.source.dialect && out.inlining < MOST_INLINING => {
            let check = out.emit(Op::Inlined { live, d, a, definition: short.definition, to: 0 }, span);
            out.inlining += 1;
            put(out, &short.tree, d);
            out.inlining -= 1;
            out.land([check]);
        }
        _ => _ = out.emit(Op::Formula { live, d, a }, span),
    }
}

fn put_element(out: &mut Emitter, name: &Name, indices: &[Expr], d: Slot, span: Span) {
    let indices = operand_list(out, indices);
    let slot = out.program.variable(name);
    out.emit(element_read(out, slot, &indices, d), span);
}

fn put_cell(out: &mut Emitter, value_and_index: [&Expr; 2], d: Slot, span: Span) {
    let [a, i] = operands(out, value_and_index);
    out.emit(Op::Cell { d, a, i }, span);
}

/// The instruction that reads a cell of the vector or the matrix of a name.
fn element_read(out: &Emitter, slot: Slot, indices: &[Slot], d: Slot) -> Op {
    match *indices {
        [i, j] => Op::Get2 { d, matrix: slot, i, j },
        _ if out.may_index_list(slot) => Op::GetItem { d, vector: slot, i: indices[0] },
        _ => Op::Get { d, vector: slot, i: indices[0] },
    }
}

/// Puts 1 in `d` if the tree is true, and else 0.
fn put_truth(out: &mut Emitter, tree: &Expr, truth: Truth, d: Slot) {
    choose(out, tree, truth, [&Expr::number(1.0, tree.span), &Expr::number(0.0, tree.span)], d);
}

fn choose(out: &mut Emitter, condition: &Expr, truth: Truth, [then, otherwise]: [&Expr; 2], d: Slot) {
    let unmet = jump_if(out, condition, false, truth);
    put(out, then, d);
    let done = out.emit(Op::Jump { to: 0 }, condition.span);
    out.land(unmet);
    put(out, otherwise, d);
    out.land([done]);
}

/// Adds the tree's value to the list that the next `Builtin` or `Points` takes.
fn push(out: &mut Emitter, tree: &Expr) {
    let top = out.top;
    let a = operand(out, tree);
    out.emit(Op::Push { a }, tree.span);
    out.top = top;
}

/// The factors of a product that is not a constant.
fn factors<'t>(out: &Emitter, tree: &'t Expr) -> Option<&'t [Expr; 2]> {
    match &tree.kind {
        Kind::Binary(Binary::Multiply, factors) if out.slot_of(tree).is_none() && folded(out, tree).is_none() => {
            Some(factors)
        }
        _ => None,
    }
}

/// One instruction for a sum or a difference and the product on one of its sides, if it has one.
fn with_product(out: &mut Emitter, operator: Binary, [left, right]: &[Expr; 2], d: Slot) -> Option<Op> {
    let is_sum = match operator {
        Binary::Add => true,
        Binary::Subtract => false,
        _ => return None,
    };
    if let Some([b, c]) = factors(out, right) {
        let [a, b, c] = operands(out, [left, b, c]);
        return Some(if is_sum { Op::AddProduct { d, a, b, c } } else { Op::SubtractProduct { d, a, b, c } });
    }
    let [a, b] = factors(out, left).filter(|_| !may_assign(out, right))?;
    let [a, b, c] = operands(out, [a, b, right]);
    Some(if is_sum { Op::MultiplyAdd { d, a, b, c } } else { Op::MultiplySubtract { d, a, b, c } })
}

/// The instruction of an arithmetic operator or a comparison.
fn operation(operator: Binary, d: Slot, a: Slot, b: Slot) -> Op {
    match operator {
        Binary::Add => Op::Add { d, a, b },
        Binary::Subtract => Op::Subtract { d, a, b },
        Binary::Multiply => Op::Multiply { d, a, b },
        Binary::Divide => Op::Divide { d, a, b },
        Binary::Modulo => Op::Modulo { d, a, b },
        Binary::Power => Op::Power { d, a, b },
        Binary::Less => Op::Less { d, a, b },
        Binary::AtMost => Op::AtMost { d, a, b },
        Binary::Greater => Op::Less { d, a: b, b: a },
        Binary::AtLeast => Op::AtMost { d, a: b, b: a },
        _ => Op::Equal { when: operator == Binary::Equal, d, a, b },
    }
}

/// Emits jumps that are taken when the tree's truth is `when`. The caller sets their target with `Emitter::land`.
pub fn jump_if(out: &mut Emitter, tree: &Expr, when: bool, truth: Truth) -> Vec<Address> {
    let (top, to) = (out.top, 0);
    let needs_value = out.slot_of(tree).is_some() || is_long_chain(out, tree);
    let op = match &tree.kind {
        Kind::Unary(Unary::Not, inner) => return jump_if(out, inner, !when, Truth::NotZero),
        Kind::Unary(Unary::NotWord, inner) => return jump_if(out, inner, !when, Truth::Positive),
        Kind::Binary(operator, sides) if operator.is_logic() && !needs_value => {
            return jump_if_logic(out, *operator, sides, when);
        }
        Kind::Binary(operator, sides) if operator.is_comparison() && !needs_value => {
            let [a, b] = operands(out, [&sides[0], &sides[1]]);
            comparing_jump(*operator, when, a, b)
        }
        Kind::Comparisons(operators, sides) if !needs_value => return jump_if_all(out, operators, sides, when),
        _ => match (operand(out, tree), truth) {
            (a, Truth::Positive) => Op::IfPositive { when, a, to },
            (a, Truth::NotZero) => Op::IfTruthy { when, a, to },
        },
    };
    out.top = top;
    vec![out.emit(op, tree.span)]
}

/// The jump that is taken when the truth of a comparison is `when`.
fn comparing_jump(operator: Binary, when: bool, a: Slot, b: Slot) -> Op {
    let to = 0;
    match operator {
        Binary::Less => Op::IfLess { when, a, b, to },
        Binary::AtMost => Op::IfAtMost { when, a, b, to },
        Binary::Greater => Op::IfLess { when, a: b, b: a, to },
        Binary::AtLeast => Op::IfAtMost { when, a: b, b: a, to },
        _ => Op::IfEqual { when: when == (operator == Binary::Equal), a, b, to },
    }
}

/// `jump_if` for comparisons in a row. Each side is worked out once, since it may use `rnd`.
fn jump_if_all(out: &mut Emitter, operators: &[Binary], sides: &[Expr], when: bool) -> Vec<Address> {
    let top = out.top;
    let slots = operand_list(out, sides);
    out.top = top;
    let mut failures = Vec::new();
    for ((operator, pair), side) in operators.iter().zip(slots.windows(2)).zip(sides) {
        failures.push(out.emit(comparing_jump(*operator, false, pair[0], pair[1]), side.span));
    }
    if !when {
        return failures;
    }
    let success = out.emit(Op::Jump { to: 0 }, sides[0].span);
    out.land(failures);
    vec![success]
}

fn jump_if_logic(out: &mut Emitter, operator: Binary, [left, right]: &[Expr; 2], when: bool) -> Vec<Address> {
    let truth = if matches!(operator, Binary::And | Binary::Or) { Truth::NotZero } else { Truth::Positive };
    // The truth value of the left side that short-circuits the operator.
    let settles = matches!(operator, Binary::Or | Binary::OrWord);
    let mut early = jump_if(out, left, settles, truth);
    let late = jump_if(out, right, when, truth);
    if settles != when {
        out.land(early);
        return late;
    }
    early.extend(late);
    early
}
