//! A scene's questions as they are now, and which replies are right.

use escena_lang::algebra::values::with_values;
use escena_lang::algebra::{self, Doubt, Form, Verdict};
use escena_lang::assets::stable_digest;
use escena_lang::scene::answer::are_same_words;
use escena_lang::scene::part::Rule;
use serde::{Deserialize, Serialize};

use super::spelling::Spelling;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Key {
    pub questions: Vec<Question>,
    /// How many questions a try asks, in random order. With `None` it asks them all, in their order.
    pub count: Option<usize>,
    pub has_decimal_comma: bool,
    pub rule: Rule,
    /// The id of the activity whose key this is. It is empty for the scene's own.
    pub id: String,
    /// A digest of how that activity's line is written.
    pub written: u32,
    /// What a part that keeps its own score is out of, in a scene with activities.
    pub most: Option<f64>,
    /// The keys of the scene's activities.
    pub activities: Vec<Key>,
    /// The replies that the teacher has accepted, each with its question's row. `Accepted` fills them in.
    #[serde(skip)]
    pub accepted: Vec<(usize, Given)>,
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
    /// The verdict at the time, whatever the teacher had accepted.
    pub was_right: bool,
    /// The text was one of the question's choices at the time, or one that the scene offered.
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
        let others = others.map(|choice| short_digest(choice)).collect();
        let was_offered = was_offered || (given.was_offered && question.wrong.is_empty());
        let given = Given { was_offered, others, ..given };
        Some(Given { was_right: self.is_right_as_written(row, &given), ..given })
    }

    /// Whether a reply is right for the question in `row`, which may have been edited since.
    pub fn is_right(&self, row: usize, given: &Given) -> bool {
        self.is_right_as_written(row, given) || self.is_accepted(row, given)
    }

    pub fn is_accepted(&self, row: usize, given: &Given) -> bool {
        self.accepted.iter().any(|(own, accepted)| *own == row && self.are_alike(row, accepted, given))
    }

    /// Whether two replies to the question in `row` say the same. With other random numbers they answer another question.
    pub fn are_alike(&self, row: usize, one: &Given, other: &Given) -> bool {
        let gives = |one: &Given, other: &Given| {
            algebra::Question::new(&one.text, self.has_decimal_comma).mark(&other.text, None) == Ok(Verdict::Right)
        };
        let are_equivalent = || gives(one, other) && gives(other, one);
        match &self.questions[row].answer {
            _ if one.values != other.values => false,
            _ if one.text == other.text => true,
            Answer::Maths { .. } => are_equivalent(),
            Answer::Words(_) if !one.was_offered && !other.was_offered => {
                are_same_words(&one.text, &other.text)
                    || are_same_words(&other.text, &one.text)
                    || (is_number(&one.text) && is_number(&other.text) && are_equivalent())
            }
            _ => false,
        }
    }

    fn is_right_as_written(&self, row: usize, given: &Given) -> bool {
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
            // The scene has offered other rows' answers, which may differ as little.
            Answer::Words(right) if given.was_offered => right.contains(&given.text) || self.has_respelt(right, given),
            Answer::Words(all) => all.iter().any(|right| {
                are_same_words(&given.text, right)
                    || is_in_range(&given.text, right)
                    || (is_number(right) && !has_thousands_apart(right, all) && self.has_same_value(right, given))
            }),
        }
    }

    /// The sign of a currency may be left out.
    fn has_same_value(&self, number: &str, given: &Given) -> bool {
        let Some(sign) = number.chars().find(|own| "€$£".contains(*own)) else {
            return self.verdict(number, "", given) == Ok(Verdict::Right);
        };
        let bare = |text: &str| text.replace(sign, "").trim().to_owned();
        self.verdict(&bare(number), "", &Given { text: bare(&given.text), ..given.clone() }) == Ok(Verdict::Right)
    }

    /// Whether an answer that was right when it was chosen is now one of `right` in other letters, and no other row's.
    fn has_respelt(&self, right: &[String], chosen: &Given) -> bool {
        let is_its_answer =
            |other: &Question| matches!(&other.answer, Answer::Words(own) if own.contains(&chosen.text));
        let spelling = Spelling::of(&chosen.text);
        let mends = |own: Spelling| own.mending(&spelling).is_some() || own.restates(&spelling);
        chosen.was_right
            && right.iter().map(|own| Spelling::of(own)).any(mends)
            && !self.questions.iter().any(is_its_answer)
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
    pub fn choices(&self) -> impl Iterator<Item = &String> {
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

/// Whether a text is a number, as a sheet gives one.
fn is_number(text: &str) -> bool {
    text.contains(|own: char| own.is_ascii_digit()) && !text.contains(char::is_alphabetic)
}

/// Whether a right answer such as `1.500` is there as `1500` too, and so does not mean one and a half.
fn has_thousands_apart(number: &str, all: &[String]) -> bool {
    let is_there_without = |mark: char| number.contains(mark) && all.contains(&number.replace(mark, ""));
    is_there_without('.') || is_there_without(',')
}

/// Whether an answer is a range of numbers, such as `3.1..3.2`, and a reply is a number in it.
fn is_in_range(reply: &str, answer: &str) -> bool {
    let number = |text: &str| text.trim().replace(',', ".").replace('−', "-").parse::<f64>().ok();
    let ends = answer.split_once("..").and_then(|(low, high)| Some(number(low)?..=number(high)?));
    ends.zip(number(reply)).is_some_and(|(ends, reply)| ends.contains(&reply))
}

fn short_digest(text: &str) -> u16 {
    stable_digest(text) as u16
}
