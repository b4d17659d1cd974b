//! Whether a field holds its answer.

use super::Stage;
use crate::scene::answer::{Answer, Interval};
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
    let (exact, trimmed) =
        if scene.habits.strict_answers { (value, &*text) } else { (stage.controls[index].exact, text.trim()) };
    let is_right = match answer {
        Answer::Texts(alternatives) => {
            alternatives.iter().any(|parts| parts.iter().all(|part| part.matches(&text) || part.matches(trimmed)))
        }
        Answer::Numbers(alternatives) => {
            let mut is_inside = false;
            for intervals in alternatives {
                is_inside |= either_is_in_all(&mut stage.vm, [value, exact], intervals)?;
            }
            is_inside && !text.is_empty()
        }
    };
    stage.vm.set(*ok, f64::from(is_right));
    Ok(())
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
