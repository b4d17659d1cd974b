//! Whether a field holds its answer.

use super::Stage;
use crate::scene::answer::{Answer, Interval, Pattern};
use crate::scene::control::{Control, Widget};
use crate::vm::{Machine, Outcome};

/// How far past a closed end an answer may be.
const TOLERANCE: f64 = 1e-9;

/// Sets a text field's `ok`.
pub(super) fn judge(stage: &mut Stage, index: usize) -> Outcome<()> {
    let scene = stage.scene.clone();
    let Control { var, widget: Widget::Field { answer: Some((answer, ok)), .. }, .. } = &scene.controls[index] else {
        return Ok(());
    };
    let (value, text) = (stage.vm.get(*var), stage.vm.to_text(stage.vm.raw(*var)).plain);
    // A scene file forgives spaces round a text, and takes `1/3` for 1/3 whatever rounding makes of it.
    let is_strict = scene.habits.strict_answers;
    let exact = if is_strict { value } else { stage.controls[index].exact };
    let matches = |part: &Pattern| part.matches(&text) || (!is_strict && part.matches_loosely(&text));
    let is_right = match answer {
        Answer::Texts(alternatives) => alternatives.iter().any(|parts| parts.iter().all(matches)),
        Answer::Numbers(alternatives) => {
            let mut is_inside = false;
            for intervals in alternatives {
                is_inside |= either_is_in_all(&mut stage.vm, [value, exact], intervals)?;
            }
            is_inside && !text.is_empty() && !exact.is_nan() && !is_unanswered(stage, index)
        }
    };
    stage.vm.set(*ok, f64::from(is_right));
    Ok(())
}

/// Whether a number field with an answer holds 0 only because nothing has been put in it. It is then shown empty.
pub(super) fn is_unanswered(stage: &Stage, index: usize) -> bool {
    let control = &stage.scene.controls[index];
    matches!(control.widget, Widget::Field { answer: Some((Answer::Numbers(_), _)), .. })
        && !stage.scene.habits.strict_answers
        && control.value.is_none()
        && !stage.controls[index].is_typed_in
        && stage.vm.get(control.var) == 0.0
}

/// Every end is evaluated, once, because it may assign or use `rnd`.
fn either_is_in_all(vm: &mut Machine, values: [f64; 2], intervals: &[Interval]) -> Outcome<bool> {
    let mut candidates = values.to_vec();
    for interval in intervals {
        let (low, high) = (vm.number(interval.ends[0])?, vm.number(interval.ends[1])?);
        let [above_low, below_high] = interval.closed.map(|is_closed| if is_closed { -TOLERANCE } else { 0.0 });
        candidates.retain(|value| value - low > above_low && high - value > below_high);
    }
    Ok(!candidates.is_empty())
}
