//! Judges what a `type=math` control holds.

use super::Stage;
use crate::algebra::{self, Form, Statement, Verdict};
use crate::scene::control::MathField;
use crate::scene::not_mathematics;
use crate::scene::text::Part;
use crate::vm::{Data, Machine, Outcome, cost};

/// What a field was last judged on, and what came of it. Most passes change none of it.
#[derive(Clone, Debug, Default)]
pub struct Judged {
    text: String,
    /// With its values in.
    pub answer: String,
    form: Option<Form>,
    /// `None` if the text could not be read.
    verdict: Option<Verdict>,
}

/// Sets the field's `valid`, `equivalent` and `ok`.
pub(super) fn judge(stage: &mut Stage, index: usize, field: &MathField) -> Outcome<()> {
    let control = &stage.scene.controls[index];
    let vm = &mut stage.vm;
    let text = vm.to_text(vm.raw(control.var)).plain;
    let answer = vm.keeping_random_numbers(|vm| answer_text(vm, &field.answer))?;
    let form = field.form.map(|unit| vm.data(unit)).transpose()?.and_then(|name| Form::named(&name.text().plain));
    let judged = &mut stage.controls[index].judged;
    if (&text, &answer, form) != (&judged.text, &judged.answer, judged.form) {
        vm.spend(cost::JUDGED_BYTES.times(text.len() + answer.len()), control.span)?;
        let verdict = algebra::read(&text).ok().map(|given| match algebra::read(&answer) {
            Ok(wanted) => algebra::judge(&given, &wanted, form),
            Err(_) => {
                // With no values in it, that was said when the scene was read.
                if field.answer.iter().any(|part| matches!(part, Part::Value(_))) {
                    vm.report(not_mathematics(&answer, field.answer_span));
                }
                Verdict::Wrong
            }
        });
        *judged = Judged { text, answer, form, verdict };
    }
    vm.set(field.valid, f64::from(judged.verdict.is_some()));
    vm.set(field.equivalent, f64::from(matches!(judged.verdict, Some(Verdict::Right | Verdict::OtherForm))));
    vm.set(field.ok, f64::from(judged.verdict == Some(Verdict::Right)));
    Ok(())
}

/// An answer with its values in, each in brackets, so that `[a]^2` is a square whatever the sign of `a`.
fn answer_text(vm: &mut Machine, parts: &[Part]) -> Outcome<String> {
    let mut answer = String::new();
    for part in parts {
        match part {
            Part::Markup(text) => answer += text,
            Part::Value(unit) => match vm.data(*unit)? {
                Data::Text(text) if matches!(algebra::read(&text.plain), Ok(Statement::Expr(_))) => {
                    // Decimal commas would part a list, were these brackets all the answer.
                    answer += &format!("({})", text.plain.replace(',', "."));
                }
                Data::Text(text) => answer += &text.plain,
                other => answer += &format!("({})", algebra::computed_number(other.number())),
            },
            Part::Formula(..) => {}
        }
    }
    Ok(answer)
}
