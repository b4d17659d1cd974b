//! Whether a plain field holds its answer.

use escena_lang::algebra::{self, Doubt};
use escena_lang::scene::answer::{Answer, Interval, Pattern};
use escena_lang::scene::control::{Control, FieldAnswer, Widget};
use escena_vm::{Machine, Outcome};

use super::Stage;

/// How far past a closed end an answer may be in Descartes.
const PAGE_TOLERANCE: f64 = 1e-9;

/// What was last committed in a number field with an answer. The field shows this text while its variable stays the same.
#[derive(Clone, Debug)]
pub struct TypedNumber {
    pub text: String,
    /// What the variable became, after limits and rounding, or why the text was sent back.
    pub outcome: Result<f64, Doubt>,
}

/// The right numbers of a field, with the ends of their intervals worked out.
pub(super) struct RightNumbers {
    /// A number is right if it is in all the intervals of one alternative.
    alternatives: Vec<Vec<[End; 2]>>,
    is_strict: bool,
}

struct End {
    number: f64,
    is_closed: bool,
}

impl RightNumbers {
    /// Every end is evaluated once, because it may assign or use `rnd`.
    pub fn of(vm: &mut Machine, written: &[Vec<Interval>], is_strict: bool) -> Outcome<Self> {
        let mut alternatives = Vec::new();
        for intervals in written {
            let mut all = Vec::new();
            for interval in intervals {
                let low = End { number: vm.number(interval.ends[0])?, is_closed: interval.closed[0] };
                let high = End { number: vm.number(interval.ends[1])?, is_closed: interval.closed[1] };
                all.push([low, high]);
            }
            alternatives.push(all);
        }
        Ok(Self { alternatives, is_strict })
    }

    pub fn contain(&self, number: f64) -> bool {
        let is_inside = |[low, high]: &[End; 2]| {
            self.admits(low, number, number - low.number) && self.admits(high, number, high.number - number)
        };
        self.alternatives.iter().any(|intervals| intervals.iter().all(is_inside))
    }

    /// Whether a number is on the inner side of an end. `inward` is how far inside the end it is.
    fn admits(&self, end: &End, number: f64, inward: f64) -> bool {
        if self.is_strict {
            return inward > if end.is_closed { -PAGE_TOLERANCE } else { 0.0 };
        }
        if is_same_number(number, end.number) { end.is_closed } else { inward > 0.0 }
    }
}

/// Whether a typed number is the one that the scene has worked out, but for the rounding of the scene's arithmetic.
fn is_same_number(typed: f64, right: f64) -> bool {
    // Nine digits must agree, and more in a large number, since 1000000001 is not 10^9.
    let tolerance = (1e-9 * typed.abs()).min((1e-14 * typed.abs()).max(1e-6));
    (typed - right).abs() <= tolerance || (typed == 0.0 && algebra::is_rounding_noise(right))
}

/// Sets a field's `ok` and `valid` by what its variable holds.
pub(super) fn judge(stage: &mut Stage, index: usize) -> Outcome<()> {
    let scene = stage.scene.clone();
    let Control { var, widget: Widget::Field { answer: Some(field), .. }, .. } = &scene.controls[index] else {
        return Ok(());
    };
    let text = stage.vm.to_text(stage.vm.raw(*var)).plain;
    let is_strict = scene.habits.strict_answers;
    let (is_valid, is_right) = match &field.answer {
        Answer::Texts(alternatives) => {
            let matches = |part: &Pattern| part.matches(&text) || (!is_strict && part.matches_loosely(&text));
            (!text.trim().is_empty(), alternatives.iter().any(|parts| parts.iter().all(matches)))
        }
        Answer::Numbers(alternatives) => {
            let number = if is_strict { stage.vm.get(*var) } else { stage.controls[index].exact };
            let is_inside = RightNumbers::of(&mut stage.vm, alternatives, is_strict)?.contain(number);
            let is_valid = !text.is_empty() && !number.is_nan() && !is_unanswered(stage, index);
            (is_valid, is_valid && is_inside)
        }
    };
    publish_verdict(&mut stage.vm, field, is_valid, is_right);
    Ok(())
}

pub(super) fn number_answer(control: &Control) -> Option<(&FieldAnswer, &[Vec<Interval>])> {
    let Widget::Field { answer: Some(field), .. } = &control.widget else { return None };
    if let Answer::Numbers(alternatives) = &field.answer { Some((field, alternatives)) } else { None }
}

/// A right answer of a field, as a teacher would write it, if the field has one.
pub fn right_answer(stage: &mut Stage, index: usize) -> Outcome<Option<String>> {
    let scene = stage.scene.clone();
    let Widget::Field { answer, math, .. } = &scene.controls[index].widget else { return Ok(None) };
    let text = match answer.as_ref().map(|field| &field.answer) {
        _ if math.is_some() => stage.controls[index].judged.answer.clone(),
        Some(Answer::Texts(alternatives)) => alternatives.iter().flatten().take(1).map(Pattern::example).collect(),
        Some(Answer::Numbers(alternatives)) => {
            let right = RightNumbers::of(&mut stage.vm, alternatives, false)?.alternatives;
            let written = |end: &End| algebra::computed_number(end.number).replace('.', &scene.settings.decimal_symbol);
            let range = |[low, high]: &[End; 2]| match low.number == high.number {
                true => written(low),
                false => format!("{} … {}", written(low), written(high)),
            };
            right.iter().flatten().take(1).map(range).collect()
        }
        None => String::new(),
    };
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// Sets a field's `ok`, `valid` and `equivalent`.
pub(super) fn publish_verdict(vm: &mut Machine, field: &FieldAnswer, is_valid: bool, is_right: bool) {
    vm.set(field.ok, f64::from(is_right));
    if let Some([valid, equivalent]) = field.valid_and_equivalent {
        vm.set(valid, f64::from(is_valid));
        vm.set(equivalent, f64::from(is_right));
    }
}

/// Forgets what was typed in a number field once the scene has given its variable another value.
pub(super) fn forget_replaced_text(stage: &mut Stage, index: usize) {
    let held = stage.vm.raw(stage.scene.controls[index].var);
    let number = stage.vm.as_str(held).is_none().then(|| stage.vm.to_number(held));
    stage.controls[index].typed.take_if(|typed| typed.outcome.clone().ok() != number);
}

/// Whether a number field with an answer holds 0 only because nothing has been put in it. Such a field is shown empty.
pub(super) fn is_unanswered(stage: &Stage, index: usize) -> bool {
    let control = &stage.scene.controls[index];
    number_answer(control).is_some()
        && !stage.scene.habits.strict_answers
        && control.value.is_none()
        && !stage.controls[index].is_typed_in
        && stage.vm.get(control.var) == 0.0
}
