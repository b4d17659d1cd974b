//! Likely slips in how a scene file calls built-in functions.

use crate::algebra::Form;
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span, suggest};
use crate::scene::builtins::{Builtin, Gives};
use crate::scene::code::Code;
use crate::scene::entries::keystroke::{self, Key};
use crate::syntax::{Dialect, Expr, Kind, Stmt};

pub fn check(code: &Code, report: &mut Report) {
    check_dropped_copies(code, report);
    check_key_names(code, report);
    for form in code.calls_of(Builtin::Equivalent).into_iter().filter_map(|call| call.get(2)) {
        check_form_names(form, report);
    }
    for form in code.calls_of(Builtin::MathAnswer).into_iter().filter_map(|call| call.get(1)) {
        check_form_names(form, report);
    }
}

/// Reports each literal text that an expression may give and that is not the name of a form. The empty text means no form.
pub fn check_form_names(tree: &Expr, report: &mut Report) {
    for (name, span) in tree.possible_texts() {
        if !name.trim().is_empty() && Form::named(name).is_none() {
            report.push(unknown_form(name, span));
        }
    }
}

pub fn unknown_form(name: &str, span: Span) -> Diagnostic {
    let names = Form::NAMED.map(|(name, _)| name);
    let hint = suggest(name, names).unwrap_or(Hint::OneOf { choices: names.join(", ") });
    Diagnostic::error(span, Message::BadValue { name: "form".into(), value: name.chars().take(40).collect() })
        .hint(hint)
}

/// Warns of each statement such as `sort(v)`, which would change `v` in other languages and here does nothing.
fn check_dropped_copies(code: &Code, report: &mut Report) {
    for block in code.blocks() {
        block.walk(&mut |statement| {
            let Stmt::Expr(Expr { kind: Kind::Call(name, arguments), span }) = statement else { return };
            let Some(function) = code.builtin(name, Dialect::Scene) else { return };
            if function.row().gives == Gives::ChangedCopy && !code.habits.ignores_likely_slips {
                let vector = match arguments.first().map(|first| &first.kind) {
                    Some(Kind::Name(vector)) => vector,
                    _ => "v",
                };
                let rest = if arguments.len() > 1 { ", …" } else { "" };
                let hint = Hint::DidYouMean { name: format!("{vector} = {name}({vector}{rest})") };
                report.push(Diagnostic::warning(*span, Message::DroppedCopy { name: name.to_string() }).hint(hint));
            }
        });
    }
}

/// Warns of each unknown key name that is written in a `key.down`, even if the call never runs.
fn check_key_names(code: &Code, report: &mut Report) {
    for argument in code.calls_of(Builtin::KeyDown).into_iter().flatten() {
        let Kind::Text(list) = &argument.kind else { continue };
        for name in keystroke::listed_names(list).into_iter().filter(|name| Key::parse(name).is_none()) {
            report.push(keystroke::unknown_key(name, argument.span));
        }
    }
}
