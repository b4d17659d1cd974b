//! A pupil's mark, as the scene's `score`, `max-score` and `finished` give it.

use escena_lang::diagnostic::{Diagnostic, Hint};
use escena_lang::scene::Unit;
use escena_vm::Outcome;
use serde::{Deserialize, Serialize};

use super::Stage;
use crate::words::PlayerMessage;

/// What a score is out of, in a scene that does not say.
const USUAL_MAX_SCORE: f64 = 100.0;

/// A pupil's mark. A number is `None` if the scene gives none, or gives one that is not finite, such as 0/0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    pub finished: bool,
}

impl Mark {
    /// Evaluates the mark. Every pass does so, even if nobody reads it, so that a scene has the same values in and out
    /// of a class.
    pub fn of(stage: &mut Stage) -> Outcome<Self> {
        let scene = stage.scene.clone();
        let marking = &scene.settings.marking;
        let score = marking.score.map_or(Ok(None), |unit| finite_number(stage, unit))?;
        let max_score = match marking.max_score {
            Some(unit) => finite_number(stage, unit)?,
            None => marking.score.map(|_| USUAL_MAX_SCORE),
        };
        Ok(Self { score, max_score, finished: marking.finished.is_some() && stage.vm.holds(marking.finished)? })
    }

    /// From 0 to 100, to two decimals.
    pub fn percent(&self) -> Option<f64> {
        let share = self.score? / self.max_score.filter(|most| *most > 0.0)?;
        // Adding zero turns -0 into 0.
        Some((share.clamp(0.0, 1.0) * 10_000.0).round() / 100.0 + 0.0)
    }
}

/// Evaluates a part of the mark. A text gets a warning, since a name like `score` often holds `'Score: ' + points`.
fn finite_number(stage: &mut Stage, unit: Unit) -> Outcome<Option<f64>> {
    let value = stage.vm.value(unit)?;
    let number = stage.vm.to_number(value);
    if number.is_nan() && stage.vm.as_str(value).is_some() {
        let warning = Diagnostic::warning(stage.scene.code.span(unit), PlayerMessage::MarkIsText);
        stage.vm.report(warning.hint(Hint::Write { example: "Scene score=points max-score=10" }));
    }
    Ok(number.is_finite().then_some(number))
}

#[cfg(test)]
mod tests {
    use super::Mark;

    #[test]
    fn a_percentage_stays_from_0_to_100() {
        let percent = |score, most| Mark { score: Some(score), max_score: Some(most), finished: false }.percent();
        assert_eq!(percent(1.0, 3.0), Some(33.33));
        assert_eq!(percent(12.0, 10.0), Some(100.0));
        assert_eq!(percent(-2.0, 10.0), Some(0.0));
        assert_eq!(percent(0.0, 0.0), None);
    }
}
