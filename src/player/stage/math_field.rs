//! Judges what a `type=math` control holds.

use escena_lang::algebra::{self, Doubt, Form, Notation, Question, Statement, Verdict};
use escena_lang::scene::control::MathField;
use escena_lang::scene::text::Part;
use escena_lang::scene::{not_mathematics, unknown_form};
use escena_vm::{Data, Machine, Outcome, cost};

use super::Stage;

/// The inputs and the result of a field's last judging, cached because most passes do not change the inputs.
#[derive(Clone, Debug, Default)]
pub struct Judged {
    text: String,
    /// The answer, with its values put in.
    pub answer: String,
    form: Option<Form>,
    pub question: Question,
    /// `None` until the field has been judged.
    pub verdict: Option<Result<Verdict, Doubt>>,
}

/// Sets the field's `valid`, `equivalent` and `ok`.
pub(super) fn judge(stage: &mut Stage, index: usize, field: &MathField) -> Outcome<()> {
    let has_decimal_comma = stage.has_decimal_comma();
    let form = form_of(stage, field)?;
    let control = &stage.scene.controls[index];
    let vm = &mut stage.vm;
    let text = vm.to_text(vm.raw(control.var)).plain;
    let answer = vm.keeping_random_numbers(|vm| answer_text(vm, &field.answer))?;
    let judged = &mut stage.controls[index].judged;
    if judged.verdict.is_none() || (&text, &answer, form) != (&judged.text, &judged.answer, judged.form) {
        vm.spend(cost::JUDGED_BYTES.times(text.len() + answer.len()), control.span)?;
        let question = Question::new(&answer, has_decimal_comma);
        let verdict = question.mark(&text, form);
        // An answer without values was already checked when the scene was read.
        let has_values = field.answer.iter().any(|part| matches!(part, Part::Value(_)));
        if question.answer.is_none() && verdict.is_ok() && has_values {
            vm.report(not_mathematics(&answer, field.answer_span));
        }
        *judged = Judged { text, answer, form, question, verdict: Some(verdict) };
    }
    vm.set(field.valid, f64::from(matches!(judged.verdict, Some(Ok(_)))));
    vm.set(field.equivalent, f64::from(matches!(judged.verdict, Some(Ok(Verdict::Right | Verdict::OtherForm)))));
    vm.set(field.ok, f64::from(judged.verdict == Some(Ok(Verdict::Right))));
    Ok(())
}

/// The form that is required just now. The empty text requires none, and so does a name that holds no text yet.
fn form_of(stage: &mut Stage, field: &MathField) -> Outcome<Option<Form>> {
    let Some(unit) = field.form else { return Ok(None) };
    match stage.vm.data(unit)? {
        Data::Text(name) if !name.plain.trim().is_empty() => {
            let unknown = || unknown_form(&name.plain, stage.scene.code.span(unit)).into();
            Form::named(&name.plain).map(Some).ok_or_else(unknown)
        }
        _ => Ok(None),
    }
}

/// An answer with its values in, each in brackets, so that `[a]^2` is a square whatever the sign of `a`.
fn answer_text(vm: &mut Machine, parts: &[Part]) -> Outcome<String> {
    let is_blank = |part: &&Part| matches!(part, Part::Markup(text) if text.trim().is_empty());
    let is_one_value = parts.iter().filter(|part| !is_blank(part)).count() == 1;
    let is_expression = |text: &str| matches!(algebra::read(text, &Notation::of_author(true)), Ok(Statement::Expr(_)));
    let mut answer = String::new();
    for part in parts {
        // The space after each bracket keeps `0.5[n]` from being read as a recurring decimal.
        match part {
            Part::Markup(text) => answer += text,
            Part::Value(unit) => match &vm.data(*unit)? {
                // If these brackets were a whole side, decimal commas inside them would be read as separating a list.
                Data::Text(text) if !is_one_value && is_expression(&text.plain) => {
                    answer += &format!("( {})", text.plain.replace(',', "."));
                }
                Data::Text(text) => answer += &text.plain,
                other => answer += &format!("( {})", algebra::computed_number(other.number())),
            },
            Part::Formula(..) => {}
        }
    }
    Ok(answer)
}
