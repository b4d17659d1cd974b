//! A lesson's pupils by its questions, with what each gave, as the teacher's page shows them.

use std::collections::HashMap;

use escena_player::marks::{Answer, Given, Key, Mark, MarkedRow, Pupil, Register, Standing};
use serde::{Deserialize, Serialize};

use super::lesson::local_time;
use super::plain;

/// A key with more questions than this shows only those that somebody has replied to.
const MOST_EMPTY_COLUMNS: usize = 60;

/// Which of a pupil's replies to a question is shown.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Shown {
    #[default]
    First,
    /// That of the best try, as in the sheet.
    Best,
}

#[derive(Serialize)]
pub struct Grid {
    questions: Vec<Column>,
    pupils: Vec<Row>,
    removed: Vec<(usize, String)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Column {
    /// Its place among the key's marked questions, from 0.
    index: usize,
    name: String,
    /// The name with no LaTeX.
    plain: String,
    text: String,
    detail: String,
    activity: String,
    /// The right answers, where the key has them.
    answers: Vec<String>,
    is_maths: bool,
    choices: Vec<String>,
    /// Each different reply, once.
    replies: Vec<Reply>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    given: Given,
    plain: String,
    is_right: bool,
    is_accepted: bool,
    /// Replies that say the same have the same group.
    group: usize,
    /// The right answer for the random numbers of this reply, if it had any.
    answer: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    number: usize,
    name: String,
    mark: Mark,
    first_mark: Mark,
    percent: Option<f64>,
    first_percent: Option<f64>,
    step: Option<String>,
    joined: String,
    finished: Option<String>,
    /// When the pupil finished, or else last replied. It settles ties on the podium.
    time: i64,
    /// The names of the pupils that have been made one with this.
    other_names: Vec<String>,
    /// The number of an earlier pupil who may be the same person.
    namesake: Option<usize>,
    /// For each column, the index of this pupil's reply.
    cells: Vec<Option<usize>>,
}

/// The groups that the replies to one question fall in.
#[derive(Default)]
struct Groups {
    /// The first reply of each group.
    examples: Vec<Given>,
    by_identity: HashMap<String, usize>,
}

/// A text that is the same for two replies only if they need not be told apart.
fn identity(given: &Given) -> String {
    format!("{} {:?} {}", given.was_offered, given.values, given.text)
}

impl Groups {
    fn group_of(&mut self, MarkedRow { key, row, .. }: MarkedRow, given: &Given) -> usize {
        *self.by_identity.entry(identity(given)).or_insert_with(|| {
            self.examples.iter().position(|example| key.are_alike(row, example, given)).unwrap_or_else(|| {
                self.examples.push(given.clone());
                self.examples.len() - 1
            })
        })
    }
}

/// Makes grids. It remembers which replies are alike, since comparing mathematics takes time.
#[derive(Default)]
pub struct GridMaker {
    key: Key,
    groups: HashMap<usize, Groups>,
}

impl GridMaker {
    pub fn grid(&mut self, register: &Register, shown: Shown) -> Grid {
        let key = register.key();
        if self.key != *key {
            *self = Self { key: key.clone(), groups: HashMap::new() };
        }
        let pupils = register.pupils();
        let standings_of = |index: usize| match shown {
            Shown::First => pupils[index].record.first_standings(key),
            Shown::Best => pupils[index].record.best_standings(key),
        };
        let standings: Vec<_> = (0..pupils.len()).map(standings_of).collect();
        let mut rows: Vec<_> = pupils.iter().map(|pupil| row_of(pupil, register)).collect();
        // The pupils are sorted by their plain names, so namesakes follow one another.
        for (index, pair) in pupils.windows(2).enumerate() {
            let may_be_one = !pair[1].is_distinct && pair[0].plain_name() == pair[1].plain_name();
            rows[index + 1].namesake = may_be_one.then_some(pair[0].number);
        }

        let shows_all = key.marked_rows().count() <= MOST_EMPTY_COLUMNS;
        let mut questions = Vec::new();
        for (index, place) in key.marked_rows().enumerate() {
            if shows_all || standings.iter().any(|own| own[index].is_some()) {
                let (replies, cells) = self.replies_to(index, place, standings.iter().map(|own| own[index]));
                rows.iter_mut().zip(cells).for_each(|(row, cell)| row.cells.push(cell));
                questions.push(column_of(index, place, replies));
            }
        }
        let removed = register.joined().filter(|pupil| pupil.is_removed && pupil.same_as.is_none());
        Grid { questions, pupils: rows, removed: removed.map(|pupil| (pupil.number, pupil.name.clone())).collect() }
    }

    /// The different replies to a question, and which of them each pupil gave.
    fn replies_to<'a>(
        &mut self,
        index: usize,
        place: MarkedRow,
        standings: impl Iterator<Item = Option<Standing<'a>>>,
    ) -> (Vec<Reply>, Vec<Option<usize>>) {
        let groups = self.groups.entry(index).or_default();
        let mut replies = Vec::new();
        let mut known = HashMap::new();
        let mut cell_of = |Standing { given, is_right, .. }: Standing| {
            *known.entry((is_right, identity(given))).or_insert_with(|| {
                replies.push(Reply {
                    given: Given { others: Vec::new(), ..given.clone() },
                    plain: plain::reply(place.question(), given),
                    is_right,
                    is_accepted: is_right && !given.was_right && place.key.is_accepted(place.row, given),
                    group: groups.group_of(place, given),
                    answer: (!given.values.is_empty()).then(|| place.question().answer_text(given)),
                });
                replies.len() - 1
            })
        };
        let cells = standings.map(|standing| standing.map(&mut cell_of)).collect();
        (replies, cells)
    }
}

fn column_of(index: usize, place: MarkedRow, replies: Vec<Reply>) -> Column {
    let question = place.question();
    let answers = match &question.answer {
        Answer::ByScene => Vec::new(),
        Answer::Words(right) => right.clone(),
        Answer::Maths { text, .. } => vec![text.clone()],
    };
    Column {
        index,
        name: question.name().into(),
        plain: plain::text(question.name()),
        text: question.text.clone(),
        detail: question.detail.clone(),
        activity: place.key.id.clone(),
        answers,
        is_maths: matches!(question.answer, Answer::Maths { .. }),
        choices: question.choices().cloned().collect(),
        replies,
    }
}

fn row_of(pupil: &Pupil, register: &Register) -> Row {
    let clock = |seconds| local_time(seconds, "%H:%M");
    let first_mark = pupil.record.first_mark(register.key()).unwrap_or(pupil.mark);
    let united = register.joined().filter(|other| other.same_as == Some(pupil.number));
    Row {
        number: pupil.number,
        name: pupil.name.clone(),
        mark: pupil.mark,
        first_mark,
        percent: pupil.mark.percent(),
        first_percent: first_mark.percent(),
        step: pupil.step.clone(),
        joined: clock(pupil.joined),
        finished: pupil.finished.map(clock),
        time: pupil.finished.unwrap_or(pupil.changed),
        other_names: united.map(|other| other.name.clone()).collect(),
        namesake: None,
        cells: Vec::new(),
    }
}
