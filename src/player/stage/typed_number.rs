//! The number that a pupil means by what they type in a plain field or a dialog.

use escena_lang::algebra::{self, Doubt};
use escena_lang::diagnostic::{Report, Span};
use escena_lang::scene::builtins::{self, Builtin};
use escena_lang::syntax::{self, Dialect, Expr, Kind, Snippet};
use escena_vm::{Outcome, Text, number};

use super::Stage;

/// The number in a text that may be written as at school, such as `2⁴`, `–3` or `12 500`. NaN if there is none.
pub fn in_dialog(stage: &Stage, typed: &str) -> f64 {
    algebra::number_in(typed, stage.has_decimal_comma()).unwrap_or_else(|| number::parse(typed))
}

/// What a number field with no answer is to evaluate, for what was typed in it. The scene's own names come first.
pub(super) fn in_field(stage: &Stage, typed: &str, span: Span) -> Text {
    let is_the_scenes = |node: &Expr| match &node.kind {
        Kind::Name(name) | Kind::Call(name, _) => stage.scene.code.declared.contains(name),
        _ => false,
    };
    let uses_the_scene = well_formed(typed, span).is_some_and(|tree| tree.any(is_the_scenes));
    match algebra::number_in(typed, stage.has_decimal_comma()) {
        _ if typed.trim().is_empty() => Text::default(),
        Some(number) if !uses_the_scene => Text::typed(&number.to_string()),
        _ => Text::typed(typed),
    }
}

/// The number that is typed in a field with an answer, which cannot read the scene's names.
pub(super) fn for_answer(
    stage: &mut Stage,
    typed: &str,
    span: Span,
    is_right: &dyn Fn(f64) -> bool,
) -> Outcome<Result<f64, Doubt>> {
    let at_school = algebra::number_for_answer(typed, stage.has_decimal_comma(), is_right);
    if at_school == Err(Doubt::NeedsNumber) && well_formed(typed, span).is_some_and(|tree| is_arithmetic(&tree)) {
        let number = stage.vm.evaluate_text(&Text::typed(typed), span)?.map(|value| value.number());
        return Ok(number.filter(|number| number.is_finite()).ok_or(Doubt::NeedsNumber));
    }
    Ok(at_school)
}

fn well_formed(text: &str, span: Span) -> Option<Expr> {
    let mut report = Report::default();
    let tree = syntax::formula(&Snippet::made_up(text, span), syntax::Notation::School, &mut report);
    (!report.has_errors()).then_some(tree)
}

/// Whether an expression has only numbers, and built-in functions of numbers such as `ent`.
fn is_arithmetic(tree: &Expr) -> bool {
    !tree.any(|node| match &node.kind {
        Kind::Number(_) | Kind::Unary(..) => false,
        Kind::Binary(operator, _) => operator.is_comparison() || operator.is_logic(),
        Kind::Call(name, arguments) => {
            let function = builtins::function(name, Dialect::Page);
            arguments.is_empty() || !matches!(function, Some(Builtin::Math(_) | Builtin::Min | Builtin::Max))
        }
        _ => true,
    })
}
