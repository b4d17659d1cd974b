//! The parts of a scene: the scene itself, and each activity that it plays.

use super::text::Template;
use crate::diagnostic::{Hint, Span};
use crate::scene::code::{Unit, Var};
use crate::syntax::Name;

/// The number of the part that is the scene itself.
pub const ITSELF: usize = 0;

/// What each activity has of its own. Its entries are among the scene's, with its prefix on their names.
#[derive(Default)]
pub struct Part {
    /// Its file has a `Paper` line.
    pub has_paper_form: bool,
    /// Empty for the scene itself.
    pub id: Name,
    pub title: Option<Template>,
    /// A digest of its `Activity` entry's attributes, which stays the same when lines are added above it.
    pub written: u32,
    /// The `type` of its `Activity` entry.
    pub span: Span,
    /// The number of the screen that shows it, or `None` if all do.
    pub screen: Option<usize>,
    pub marking: Marking,
    pub on_key: Option<Unit>,
    pub on_key_up: Option<Unit>,
    /// Its share of a saved game, which is left out if the game differs in one of `must_match`.
    pub saves: Vec<Var>,
    pub must_match: Vec<Var>,
    /// For each of `RECORDED`, its variable, unless the part has no questions or has taken that name for itself.
    pub(crate) recorded: Vec<Option<Var>>,
}

impl Part {
    /// The variable in which to show something of the part's record.
    pub fn var(&self, recorded: Recorded) -> Option<Var> {
        self.recorded.get(recorded as usize).copied().flatten()
    }
}

/// How a part works out a pupil's mark.
#[derive(Default)]
pub struct Marking {
    /// The questions and their key. A part that has them has none of `score`, `max_score` and `finished`.
    pub questions: Option<Unit>,
    pub question_count: Option<Unit>,
    pub rule: Rule,
    pub score: Option<Unit>,
    pub max_score: Option<Unit>,
    pub finished: Option<Unit>,
}

impl Marking {
    /// Whether the part has questions that earn a mark.
    pub fn is_by_questions(&self) -> bool {
        self.questions.is_some() && self.rule != Rule::Unmarked
    }

    /// Whether the part has any result to report.
    pub fn is_declared(&self) -> bool {
        self.questions.is_some() || self.score.is_some() || self.finished.is_some()
    }
}

/// What the replies to a part's questions mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Rule {
    /// Each is judged by its own question's answer.
    #[default]
    Replies,
    /// Each is the place that the pupil gave to its row.
    Order,
    /// They are kept for the scene to read, and earn nothing.
    Unmarked,
}

pub const QUESTIONS_EXAMPLE: Hint = Hint::Write { example: "Scene questions=list('words.csv')" };

/// The first cell of the vector that `math_answer` gives, which tells it from a vector of alternative answers.
pub const MATH_ANSWER: &str = "#math";

/// The variables through which a part sees its record, in the order of `RECORDED`.
#[derive(Clone, Copy)]
pub enum Recorded {
    Given,
    Answered,
    Right,
    Solved,
    Order,
    Next,
    Last,
    Score,
    Max,
    Streak,
    Seed,
    Practising,
}

pub const RECORDED: [&str; 12] = [
    "record.given",
    "record.answered",
    "record.right",
    "record.solved",
    "record.order",
    "record.next",
    "record.last",
    "record.score",
    "record.max",
    "record.streak",
    "record.seed",
    "record.practising",
];
