//! Likely slips in how a scene file calls built-in functions.

use super::builtins::Builtin;
use super::code::Code;
use super::keystroke::{self, Key};
use crate::diagnostic::{Diagnostic, Hint, Message, Report};
use crate::syntax::{Dialect, Expr, Kind, Stmt};

pub fn check(code: &Code, report: &mut Report) {
    check_dropped_copies(code, report);
    check_key_names(code, report);
}

/// Warns of each statement such as `sort(v)`, which would change `v` in other languages and here does nothing.
fn check_dropped_copies(code: &Code, report: &mut Report) {
    for block in code.blocks() {
        block.walk(&mut |statement| {
if let Stmt::Expr(Expr { kind: Kind::Call(name, arguments), span }) = statement
&& matches!(code.builtin(name, Dialect::Scene), Some(Builtin::List(function)) if function.gives_a_changed_copy())
&& !code.habits.ignores_likely_slips
{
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

/// Warns of each name that is written in a `key.down` and is no key's, even if that call has yet to run.
fn check_key_names(code: &Code, report: &mut Report) {
    for argument in code.calls_of(Builtin::KeyDown).into_iter().flatten() {
        let Kind::Text(list) = &argument.kind else { continue };
        for name in keystroke::listed_names(list).into_iter().filter(|name| Key::parse(name).is_none()) {
            report.push(keystroke::unknown_key(name, argument.span));
        }
    }
}
