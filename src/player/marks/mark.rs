//! A score out of a maximum.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// A pupil's mark. A number is `None` if the scene gives none, or gives one that is not finite, such as 0/0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    pub finished: bool,
}

impl Mark {
    /// This mark with its score no higher than its maximum. With nothing to score, it is not finished.
    pub fn within_bounds(self) -> Self {
        let Some(most) = self.max_score else { return self };
        Self { score: self.score.map(|score| score.min(most)), finished: self.finished && most > 0.0, ..self }
    }

    /// From 0 to 100, to two decimals.
    pub fn percent(&self) -> Option<f64> {
        let share = self.score? / self.max_score.filter(|most| *most > 0.0)?;
        // Adding zero turns -0 into 0.
        Some((share.clamp(0.0, 1.0) * 10_000.0).round() / 100.0 + 0.0)
    }

    /// Orders marks by their percentage, and then by their score.
    pub fn compare(&self, other: &Self) -> Ordering {
        (self.percent(), self.score).partial_cmp(&(other.percent(), other.score)).unwrap_or(Ordering::Equal)
    }

    /// Whether a pupil who had `other` would lose something by getting this mark in its place.
    pub fn is_worse_than(&self, other: &Self) -> bool {
        self.percent() < other.percent()
            || (self.percent().is_none() && self.score < other.score)
            || (other.finished && !self.finished)
    }

    /// The mark of several parts together, which is finished if they all are.
    pub fn sum_of(marks: impl IntoIterator<Item = Self>) -> Option<Self> {
        let add = |one: Option<f64>, other: Option<f64>| one.into_iter().chain(other).reduce(|one, other| one + other);
        marks.into_iter().reduce(|sum, next| Self {
            score: add(sum.score, next.score),
            max_score: add(sum.max_score, next.max_score),
            finished: sum.finished && next.finished,
        })
    }

    /// The best of several tries' marks, which is finished if any of them is.
    pub fn best_of(marks: impl IntoIterator<Item = Self>) -> Option<Self> {
        marks.into_iter().reduce(|best, next| {
            let better = std::cmp::max_by(best, next, Self::compare);
            Self { finished: best.finished || next.finished, ..better }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Mark;

    fn mark(score: f64, most: f64) -> Mark {
        Mark { score: Some(score), max_score: Some(most), finished: true }
    }

    #[test]
    fn a_percentage_stays_from_0_to_100() {
        assert_eq!(mark(1.0, 3.0).percent(), Some(33.33));
        assert_eq!(mark(12.0, 10.0).percent(), Some(100.0));
        assert_eq!(mark(-2.0, 10.0).percent(), Some(0.0));
        assert_eq!(mark(0.0, 0.0).percent(), None);
    }

    #[test]
    fn a_score_is_never_above_its_maximum_and_nothing_to_do_is_never_finished() {
        assert_eq!(mark(9.0, 7.0).within_bounds(), mark(7.0, 7.0));
        assert!(!mark(0.0, 0.0).within_bounds().finished);
    }
}
