//! `_Eval_`, which compiles a text while playing and calls it like a formula.

use std::ops::Range;

use super::calls::{self, Site};
use super::compile::{self, Typed};
use super::context::Context;
use super::fault::Outcome;
use super::op::Address;
use super::program::{Callee, Evaluation};
use super::value::Value;
use super::{cost, number};
use crate::diagnostic::{Diagnostic, FileId, Message, Report, Span};
use crate::syntax::{self, Dialect, Expr, Kind, Snippet, StatementRules};

/// Gives the address of the next instruction.
pub fn eval(context: &mut Context, source: Value, site: Site) -> Outcome<Address> {
    let result = match context.state.as_str(source) {
        Some(text) => match plain_number(text) {
            Some(number) => number.into(),
            None => {
                let cost = cost::EVALUATED_BYTES.times(text.len());
                let entry = compiled(context, source)?;
                return calls::enter(context, Callee { entry, cost, ..Callee::UNDEFINED }, site);
            }
        },
        None if context.state.is_truthy(source) => context.new_text("NaN")?,
        None => Value::ZERO,
    };
    context.state.slots[site.result] = result;
    Ok(site.back)
}

/// A text of digits alone is a number, which may have a decimal comma.
fn plain_number(text: &str) -> Option<f64> {
    let is_decimal = text.bytes().all(|byte| byte.is_ascii_digit() || b"-.,".contains(&byte));
    is_decimal.then(|| number::parse(&text.replacen(',', ".", 1))).filter(|number| !number.is_nan())
}

/// The address of the text's code, which is compiled the first time.
fn compiled(context: &mut Context, source: Value) -> Outcome<Address> {
    let text = context.state.to_text(source);
    let typed_parts = text.typed_parts();
    let known = context.program.evaluations.get(&*text.plain).into_iter().flatten();
    if let Some(evaluation) = known.into_iter().find(|evaluation| evaluation.typed_parts == typed_parts) {
        return Ok(evaluation.entry);
    }
    let text = text.plain.into_owned();
    context.pay(cost::COMPILED_BYTES.times(text.len()))?;
    let place = context.budget.place;
    let entry = syntax::with_deep_stack(|| {
        let mut report = Report::default();
        let mut tree = parse(&text, place, &mut report);
        let is_refused = !context.program.habits.evaluates_malformed_text && is_malformed(&tree, &mut report);
        if is_refused || has_typed_assignment(&tree, &text, &typed_parts) {
            tree = Expr::number(f64::NAN, place);
        }
        compile::evaluation(&mut context.program, &tree, Typed::Parts(&typed_parts), place)
    });
    context.add_new_slots();
    let entry = entry?;
    context.program.evaluations.entry(text).or_default().push(Evaluation { typed_parts, entry });
    Ok(entry)
}

/// Reads the text as a page would. Pieces between `;` make a list. The spans are offsets in the text.
fn parse(text: &str, place: Span, report: &mut Report) -> Expr {
    let mut trees = Vec::new();
    for piece in syntax::split_outside_brackets(&Snippet::whole(FileId::default(), text), ';') {
        if piece.contains(":=") {
            let statement = syntax::statement_pieces(&piece, StatementRules::PAGE, report).pop().flatten();
            trees.push(statement.unwrap_or(Expr::number(0.0, place)));
        } else if !piece.trim().is_empty() {
            trees.push(syntax::formula(&piece, Dialect::Page, report));
        }
    }
    match trees.len() {
        0 | 1 => trees.pop().unwrap_or(Expr::number(0.0, place)),
        _ => Expr { kind: Kind::Points(trees.into_iter().map(|tree| vec![tree]).collect()), span: place },
    }
}

/// Whether a text lacks a value, or has a part that means nothing. A bracket left open at its end does no harm.
fn is_malformed(tree: &Expr, report: &mut Report) -> bool {
    use Message::{Leftover, ListAsValue, MissingOperand, NotOurWord, StrayCharacter, TooDeep, UnclosedQuote};
    let is_defect = |fault: &Diagnostic| {
        matches!(
            fault.message,
            MissingOperand
                | Leftover { .. }
                | ListAsValue
                | NotOurWord { .. }
                | StrayCharacter { .. }
                | TooDeep { .. }
                | UnclosedQuote
        )
    };
    report.pending().iter().any(is_defect) || tree.any(|node| matches!(node.kind, Kind::Missing))
}

/// Whether a user typed the sign of an assignment, or the start of the name that it assigns. In `'y := ' + typed` the
/// assignment is the author's.
fn has_typed_assignment(tree: &Expr, text: &str, typed_parts: &[Range<usize>]) -> bool {
    let is_typed = |offset: usize| typed_parts.iter().any(|part| part.contains(&offset));
    tree.any(|node| {
        let Kind::Assign(parts) = &node.kind else { return false };
        let (start, end) = (parts[0].span.start as usize, parts[0].span.end as usize);
        let sign = text.get(end..).and_then(|rest| rest.find('=')).map_or(end, |offset| end + offset);
        is_typed(start) || is_typed(sign)
    })
}
