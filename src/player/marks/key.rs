//! A scene's questions as they are now, and which replies are right.

use escena_lang::algebra::{self, Doubt, Form, Verdict};
use escena_lang::assets::stable_digest;
use escena_lang::scene::answer::are_same_words;
use serde::{Deserialize, Serialize};

use super::spelling::Spelling;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Key {
    pub questions: Vec<Question>,
    /// How many questions a try asks, in random order. With `None` it asks them all, in their order.
    pub count: Option<usize>,
    pub has_decimal_comma: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// What tells the question from others with the same text, such as its picture.
    pub detail: String,
    pub answer: Answer,
    /// The wrong answers that the pupil can choose.
    pub wrong: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    /// The scene gives a verdict with each reply.
    ByScene,
    /// Any of these texts.
    Words(Vec<String>),
    /// Whatever is equivalent to this text, in the form of that name if it is not empty.
    Maths { text: String, form: String },
}

/// What a pupil gave, with all that is needed to judge it again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Given {
    pub text: String,
    /// The verdict at the time.
    pub was_right: bool,
    /// The text was one of the question's choices at the time.
    pub was_offered: bool,
    /// Short digests of the other choices at the time, none of which can be this one reworded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<u16>,
    /// The numbers that the question had this time, by their names in its answer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<(String, f64)>,
}

impl Key {
    /// How many questions a try asks.
    pub fn asked_count(&self) -> usize {
        self.count.unwrap_or(usize::MAX).min(self.questions.len())
    }

    /// Judges a new reply to the question in `row`. `None` if it is unclear mathematics, which costs nothing.
    pub fn judge_first(&self, row: usize, given: Given) -> Option<Given> {
        let question = &self.questions[row];
        if let Answer::Maths { text, form } = &question.answer
            && self.verdict(text, form, &given).is_err_and(|doubt| doubt != Doubt::Empty)
        {
            return None;
        }
        let was_offered = question.choices().any(|choice| *choice == given.text);
        let others = question.choices().filter(|choice| was_offered && **choice != given.text);
        let given = Given { was_offered, others: others.map(|choice| short_digest(choice)).collect(), ..given };
        Some(Given { was_right: self.is_right(row, &given), ..given })
    }

    /// Whether a reply is right for the question in `row`, which may have been edited since.
    pub fn is_right(&self, row: usize, given: &Given) -> bool {
        let question = &self.questions[row];
        match &question.answer {
            Answer::ByScene => given.was_right,
            Answer::Maths { text, form } => self.verdict(text, form, given) == Ok(Verdict::Right),
            // Two choices may differ only in a capital or an accent.
            Answer::Words(right) if question.choices().any(|choice| *choice == given.text) => {
                right.contains(&given.text)
            }
            Answer::Words(right) if given.was_offered && !question.wrong.is_empty() => {
                match question.reworded_choice(given) {
                    Some(choice) => right.contains(choice),
                    // Choices that several questions share are groups, and the teacher has renamed this one.
                    None => given.was_right && self.shares_its_choices(row),
                }
            }
            Answer::Words(right) => right.iter().any(|right| {
                // A sheet gives its numbers as texts.
                let is_number =
                    right.contains(|own: char| own.is_ascii_digit()) && !right.contains(char::is_alphabetic);
                are_same_words(&given.text, right)
                    || (is_number && self.verdict(right, "", given) == Ok(Verdict::Right))
            }),
        }
    }

    fn verdict(&self, answer: &str, form: &str, given: &Given) -> Result<Verdict, Doubt> {
        let answer = with_values(answer, &given.values);
        algebra::Question::new(&answer, self.has_decimal_comma).mark(&given.text, Form::named(form))
    }

    /// Whether another question offers exactly the choices of the question in `row`.
    pub(super) fn shares_its_choices(&self, row: usize) -> bool {
        let own = &self.questions[row];
        let is_alike = |other: &Question| {
            other.choices().count() == own.choices().count()
                && other.choices().all(|choice| own.choices().any(|own| own == choice))
        };
        self.questions.iter().enumerate().any(|(other_row, other)| other_row != row && is_alike(other))
    }
}

impl Question {
    /// What the teacher knows the question by: its text, or else its picture.
    pub fn name(&self) -> &str {
        if self.text.is_empty() { &self.detail } else { &self.text }
    }

    /// The right and the wrong answers. A question with no wrong answers is typed, and offers none.
    pub(super) fn choices(&self) -> impl Iterator<Item = &String> {
        let right = match &self.answer {
            Answer::Words(right) if !self.wrong.is_empty() => &right[..],
            _ => &[],
        };
        right.iter().chain(&self.wrong)
    }

    /// The choice that is the chosen one with its spelling mended, or else the only one that says it in more or fewer words.
    fn reworded_choice(&self, chosen: &Given) -> Option<&String> {
        let spelling = Spelling::of(&chosen.text);
        let new = || self.choices().filter(|choice| !chosen.others.contains(&short_digest(choice)));
        let mended = new().filter_map(|choice| Some((Spelling::of(choice).mending(&spelling)?, choice)));
        let nearest = mended.min_by_key(|(mending, choice)| (*mending, strsim::osa_distance(choice, &chosen.text)));
        let mut restated = new().filter(|choice| Spelling::of(choice).restates(&spelling));
        nearest.map(|(_, choice)| choice).or_else(|| restated.next().filter(|_| restated.next().is_none()))
    }

    /// The right answer as a teacher reads it. It is empty if the scene judges.
    pub fn answer_text(&self, given: &Given) -> String {
        match &self.answer {
            Answer::ByScene => String::new(),
            Answer::Words(right) => right.join(" / "),
            Answer::Maths { text, .. } => with_values(text, &given.values),
        }
    }
}

fn short_digest(text: &str) -> u16 {
    stable_digest(text) as u16
}

/// A maths answer with each named number in place of its name. A name is a whole word, so `mx` has no `m`.
fn with_values(answer: &str, values: &[(String, f64)]) -> String {
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let mut result = String::new();
    let mut rest = answer;
    while let Some(start) = rest.find(char::is_alphabetic) {
        let (before, from_word) = rest.split_at(start);
        let (word, after) = from_word.split_at(from_word.find(|own| !is_in_name(own)).unwrap_or(from_word.len()));
        result += before;
        match values.iter().find(|(name, _)| name == word) {
            // The space keeps `0.5n` from being read as a recurring decimal.
            Some((_, number)) => result += &format!("( {})", algebra::computed_number(*number)),
            None => result += word,
        }
        rest = after;
    }
    result + rest
}
