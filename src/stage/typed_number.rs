//! The number that a pupil means by what they type in a plain field or a dialog.

use crate::algebra;
use crate::diagnostic::{Report, Span};
use crate::scene::builtins::{self, Builtin};
use crate::syntax::{self, Dialect, Expr, Kind, Snippet};
use crate::vm::{Text, number};

/// The number in a text that may be written as at school, such as `2⁴`, `–3` or `12 500`. NaN if there is none.
pub fn in_dialog(typed: &str) -> f64 {
    let plain = number::parse(&typed.replace(',', "."));
    if plain.is_nan() { algebra::number_in(typed).unwrap_or(plain) } else { plain }
}

/// What a number field is to evaluate, for what was typed in it. One that has an answer cannot read the scene's names,
/// and is emptied by anything that is not a number.
pub fn in_field(typed: &str, has_answer: bool, span: Span) -> Text {
    let tree = well_formed(typed, span);
    let means_the_same_to_a_scene = tree.is_some() && typed.is_ascii();
    let plain_number = Some(number::parse(&typed.replacen(',', ".", 1))).filter(|number| number.is_finite());
    let school_number = || algebra::number_in(typed).filter(|_| has_answer || !means_the_same_to_a_scene);
    if typed.trim().is_empty() {
        Text::default()
    } else if let Some(number) = plain_number.or_else(school_number) {
        Text::typed(&number.to_string())
    } else if !has_answer || tree.is_some_and(|tree| is_arithmetic(&tree)) {
        Text::typed(typed)
    } else {
        Text::default()
    }
}

fn well_formed(text: &str, span: Span) -> Option<Expr> {
    let mut report = Report::default();
    let tree = syntax::formula(&Snippet::made_up(text, span), Dialect::Scene, &mut report);
    (!report.has_errors()).then_some(tree)
}

/// Whether it has only numbers, and functions of numbers that every scene has, such as `ent`.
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
