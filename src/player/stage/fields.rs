//! What is typed in a field, a text area or the editable strip, and what each of them shows.

use escena_lang::algebra::Doubt;
use escena_lang::holds;
use escena_lang::scene::control::Widget;
use escena_lang::scene::graphic::{Edited, classify};
use escena_vm::{Outcome, Text};

use super::answers::{RightNumbers, TypedNumber, is_unanswered, judge, number_answer, publish_verdict};
use super::controls::constrain;
use super::options::select_option;
use super::{Format, Stage, typed_number, words};

/// Stores what the user typed in a control's field.
pub fn commit_field(stage: &mut Stage, index: usize, typed: &str) -> Outcome<()> {
    let scene = stage.scene.clone();
    let control = &scene.controls[index];
    stage.controls[index].is_typed_in = true;
    if holds::SCENE_FILES && number_answer(control).is_some() && !scene.habits.strict_answers {
        return commit_number(stage, index, typed);
    }
    let is_number = !matches!(control.widget, Widget::Field { only_text: true, .. });
    let text = if is_number && !scene.habits.trusts_typed_text {
        typed_number::in_field(stage, typed, control.span)
    } else {
        typed_text(stage, typed)
    };
    stage.vm.set_text(control.var, text);
    constrain(stage, index, control)?;
    select_option(stage, index, stage.controls[index].chosen);
    judge(stage, index)
}

/// Stores and judges what was typed in a number field of a scene file, before any limit or rounding.
fn commit_number(stage: &mut Stage, index: usize, typed: &str) -> Outcome<()> {
    let scene = stage.scene.clone();
    let control = &scene.controls[index];
    let Some((field, alternatives)) = number_answer(control) else { return Ok(()) };
    let right = RightNumbers::of(&mut stage.vm, alternatives, false)?;
    let number = typed_number::for_answer(stage, typed, control.span, &|number| right.contain(number))?;
    match number {
        Ok(number) => stage.vm.set(control.var, number),
        Err(_) => stage.vm.set_text(control.var, ""),
    }
    constrain(stage, index, control)?;
    publish_verdict(&mut stage.vm, field, number.is_ok(), number.as_ref().is_ok_and(|number| right.contain(*number)));
    let state = &mut stage.controls[index];
    state.typed = Some(TypedNumber { text: typed.into(), outcome: number.map(|_| state.number) });
    Ok(())
}

/// What the user has typed, as a value.
fn typed_text(stage: &Stage, typed: &str) -> Text {
    if stage.scene.habits.trusts_typed_text { typed.into() } else { Text::typed(typed) }
}

/// Stores the whole text of a text area, as the user sees it. Line breaks are stored as markup.
pub fn set_area_text(stage: &mut Stage, index: usize, typed: &str) {
    let mut text = Text::default();
    for (number, line) in typed.split('\n').enumerate() {
        if number > 0 {
            text.push(&"\\n".into());
        }
        text.push(&typed_text(stage, line));
    }
    stage.vm.set_text(stage.scene.controls[index].var, text);
}

/// What a control's field or text area shows.
pub fn field_text(stage: &Stage, index: usize) -> String {
    let (control, state) = (&stage.scene.controls[index], &stage.controls[index]);
    match (&control.widget, stage.vm.as_str(stage.vm.raw(control.var))) {
        (Widget::Area { answer: Some(answer), .. }, _) if state.shows_answer => answer.replace("\\n", "\n"),
        (Widget::Area { .. }, Some(text)) => text.replace("\\n", "\n"),
        _ if let Some(typed) = &state.typed => typed.text.clone(),
        (Widget::Field { .. }, Some(text)) => text.into(),
        _ if is_unanswered(stage, index) => String::new(),
        _ => number_text(stage, index, state.number),
    }
}

/// Why the text that was last committed in a field has been sent back, if it has.
pub fn sent_back(stage: &Stage, index: usize) -> Option<&Doubt> {
    let state = &stage.controls[index];
    match &state.typed {
        Some(typed) => typed.outcome.as_ref().err(),
        None => state.judged.verdict.as_ref()?.as_ref().err(),
    }
}

pub fn number_text(stage: &Stage, index: usize, value: f64) -> String {
    let control = &stage.scene.controls[index];
    let format = Format { decimals: stage.controls[index].decimals, fixed: control.format.fixed };
    if control.widget.range().is_some_and(|range| range.exponential) && value != 0.0 && value.is_finite() {
        let exponent = value.abs().log10().floor();
        return format!("{}E{exponent}", words::number(stage, value / 10f64.powf(exponent), format));
    }
    words::number(stage, value, format)
}

/// Replaces the expression that a field of the editable strip shows. A typed assignment is refused.
pub fn edit_strip(stage: &mut Stage, index: usize, typed: &str) -> Outcome<()> {
    let scene = stage.scene.clone();
    let field = &scene.strip[index];
    let text = typed_text(stage, typed);
    let Some(tree) = stage.vm.parse(&text, field.span) else { return Ok(()) };
    stage.strip[index] = typed.into();
    match &field.edits {
        Edited::Equation(unit) => {
            let (form, tree) = classify(tree, ["x", "y"]);
            stage.retyped.insert(*unit, form);
            stage.vm.recompile(*unit, tree, &text)
        }
        Edited::Points(unit) => stage.vm.recompile(*unit, tree, &text),
        Edited::Formula(name) => stage.vm.redefine(name, tree, &text),
    }
}
