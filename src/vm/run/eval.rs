//! `_Eval_`, which compiles a text while playing and calls it like a formula.

use std::ops::Range;

use escena_lang::diagnostic::{Diagnostic, FileId, Message, Report, Span};
use escena_lang::syntax::{self, Expr, Kind, Notation, Snippet};

use super::calls::{self, Site};
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::code::op::Address;
use crate::code::program::{Callee, Evaluation};
use crate::compile::{self, Typed};
use crate::context::Context;
use crate::context::recent_texts::Meaning;
use crate::shortcuts;
use crate::values::number;
use crate::values::value::Value;

/// Starts an `_Eval_`, and gives the address of the next instruction. With `is_pasted`, the call is in a `<param>` line that
/// was pasted into a scene file, and the text is read in the notation of pages.
pub fn eval(context: &mut Context, source: Value, is_pasted: bool, site: Site) -> Outcome<Address> {
    if !source.is_text() {
        let result = if context.state.is_truthy(source) { context.new_text("NaN")? } else { Value::ZERO };
        context.state.slots[site.result] = result;
        return Ok(site.back);
    }
    let notation = if is_pasted { Notation::Page } else { context.program.habits.notation_of_texts() };
    let meaning = match known_meaning(context, source, notation) {
        Some(meaning) => meaning,
        None => compile_text(context, source, notation)?,
    };
    if shortcuts::are_on() && !is_pasted {
        context.recent_texts.insert(source, meaning, context.recorder.serial());
    }
    match meaning {
        Meaning::Number(number) => {
            context.state.slots[site.result] = number.into();
            Ok(site.back)
        }
        Meaning::Code { entry, cost } => {
            context.record_evaluation(entry);
            calls::enter(context, Callee { entry, cost, ..Callee::UNDEFINED }, site)
        }
    }
}

/// The meaning of a text, if the text is a plain number or has already been compiled.
pub fn known_meaning(context: &Context, source: Value, notation: Notation) -> Option<Meaning> {
    let text = context.state.as_str(source)?;
    if let Some(number) = plain_number(text) {
        return Some(Meaning::Number(number));
    }
    let typed_parts = context.state.to_text(source).typed_parts();
    let is_same = |known: &&Evaluation| known.typed_parts == typed_parts && known.notation == notation;
    let known = context.program.evaluations.get(text)?.iter().find(is_same)?;
    Some(Meaning::Code { entry: known.entry, cost: cost::EVALUATED_BYTES.times(text.len()) })
}

/// A text of digits alone is a number, which may have a decimal comma.
fn plain_number(text: &str) -> Option<f64> {
    let is_decimal = text.bytes().all(|byte| byte.is_ascii_digit() || b"-.,".contains(&byte));
    is_decimal.then(|| number::parse(&text.replacen(',', ".", 1))).filter(|number| !number.is_nan())
}

fn compile_text(context: &mut Context, source: Value, notation: Notation) -> Outcome<Meaning> {
    let text = context.state.to_text(source);
    let typed_parts = text.typed_parts();
    let text = text.plain.into_owned();
    context.pay(cost::COMPILED_BYTES.times(text.len()))?;
    let place = context.budget.place;
    let entry = syntax::with_deep_stack(|| {
        let mut report = Report::default();
        let mut tree = parse(&text, notation, place, &mut report);
        let is_refused = !context.program.habits.evaluates_malformed_text && is_malformed(&tree, &mut report);
        if is_refused || has_typed_assignment(&tree, &text, &typed_parts) {
            tree = Expr::number(f64::NAN, place);
        }
        compile::evaluation(&mut context.program, &tree, notation.dialect(), Typed::Parts(&typed_parts), place)
    });
    context.add_new_slots();
    let (entry, cost) = (entry?, cost::EVALUATED_BYTES.times(text.len()));
    context.program.evaluations.entry(text).or_default().push(Evaluation { typed_parts, notation, entry });
    Ok(Meaning::Code { entry, cost })
}

/// Parses the text of an `_Eval_`. Pieces between `;` make a list. The spans are offsets in the text.
fn parse(text: &str, notation: Notation, place: Span, report: &mut Report) -> Expr {
    let mut trees = Vec::new();
    for piece in syntax::split_outside_brackets(&Snippet::whole(FileId::default(), text), ';') {
        if piece.contains(":=") {
            let statement = syntax::statement_pieces(&piece, notation, report).pop().flatten();
            trees.push(statement.unwrap_or(Expr::number(0.0, place)));
        } else if !piece.trim().is_empty() {
            trees.push(syntax::formula(&piece, notation, report));
        }
    }
    match trees.len() {
        0 | 1 => trees.pop().unwrap_or(Expr::number(0.0, place)),
        _ => Expr { kind: Kind::Points(trees.into_iter().map(|tree| vec![tree]).collect()), span: place },
    }
}

/// Whether a text lacks a value, or has a part that means nothing. A bracket left open at its end does no harm.
fn is_malformed(tree: &Expr, report: &mut Report) -> bool {
    use Message::*;
    let is_defect = |fault: &Diagnostic| {
        matches!(
            fault.message,
            MissingOperand
                | Leftover { .. }
                | ListAsValue
                | NotOurWord { .. }
                | StrayCharacter { .. }
                | SurplusBracket { .. }
                | TooDeep { .. }
                | UnclosedQuote
                | UnopenedQuote
        )
    };
    let is_amiss = |node: &Expr| match &node.kind {
        Kind::Points(points) => points.iter().any(Vec::is_empty),
        // `2*(1,5)` has a decimal comma, and is no point.
        Kind::Binary(_, sides) => sides.iter().any(|side| matches!(side.kind, Kind::Points(_))),
        other => matches!(other, Kind::Missing),
    };
    report.pending().iter().any(is_defect) || tree.any(is_amiss)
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
