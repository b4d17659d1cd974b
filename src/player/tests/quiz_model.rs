//! A quiz whose questions have numbers that no edit changes, so that its marks take only counting.

use crate::marks::Mark;

/// Each question as it was first typed, and as it is mended. Some differ from another by little more than a slip does.
const SPELLINGS: [[&str; 2]; 8] = [
    ["cual es la capital de peru", "¿Cuál es la capital de Perú?"],
    ["What is the capitl of Iran?", "What is the capital of Iran?"],
    ["What is the capital of Iraq", "What is the capital of Iraq?"],
    ["Waht is 12 + 3?", "What is 12 + 3?"],
    ["What is 13 + 2 ?", "What is 13 + 2?"],
    ["la puerat", "la puerta"],
    ["Which is the larjest planet?", "Which is the largest planet?"],
    ["Name this poligon", "Name this polygon"],
];
pub const QUESTION_COUNT: usize = SPELLINGS.len();
pub const CHOICE_COUNT: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub question: usize,
    pub is_mended: bool,
    pub right: usize,
}

/// The questions and choices of a try's replies, in their order.
pub type Replies = Vec<(usize, usize)>;

pub fn choice_text(question: usize, choice: usize) -> String {
    format!("{} {question}", ["red", "green", "blue"][choice])
}

pub fn scene_text(rows: &[Row]) -> String {
    let row_text = |row: &Row| {
        let choices = (0..CHOICE_COUNT).map(|step| choice_text(row.question, (row.right + step) % CHOICE_COUNT));
        let cells: Vec<_> = choices.collect();
        format!("vector('{}', '{}')", SPELLINGS[row.question][usize::from(row.is_mended)], cells.join("', '"))
    };
    let rows: Vec<_> = rows.iter().map(row_text).collect();
    format!("A_01 rows := vector({})\nScene id=quiz questions=rows", rows.join(", "))
}

/// The mark of the best of these tries, by these rows.
pub fn mark(rows: &[Row], tries: &[Replies]) -> Mark {
    let first_choice = |replies: &Replies, row: &Row| replies.iter().find(|own| own.0 == row.question).map(|own| own.1);
    let score = |replies| rows.iter().filter(|row| first_choice(replies, row) == Some(row.right)).count();
    let is_whole = |replies| !rows.is_empty() && rows.iter().all(|row| first_choice(replies, row).is_some());
    Mark {
        score: Some(tries.iter().map(score).max().unwrap_or(0) as f64),
        max_score: Some(rows.len() as f64),
        finished: tries.iter().any(is_whole),
    }
}
