//! Which column of a list is what.

use super::headings::{Layout, Role, plain, role_of};
use super::item::Request;
use super::words::{ListFault, ListHint};
use crate::assets::Missing;
use crate::diagnostic::{Hint, suggest};

/// Each column is an index into a row's cells.
#[derive(Default)]
pub struct Columns {
    /// `None` if the picture or the sound is all that is asked, or the list has only words.
    pub prompt: Option<usize>,
    pub answer: usize,
    pub wrong: Vec<usize>,
    /// If there are any, `answer` tells which of them is right.
    pub options: Vec<usize>,
    pub picture: Option<usize>,
    pub sound: Option<usize>,
    pub explanation: Option<usize>,
}

impl Columns {
    pub fn uses(&self, column: usize) -> bool {
        let single = [self.prompt, Some(self.answer), self.picture, self.sound, self.explanation];
        single.contains(&Some(column)) || self.wrong.contains(&column) || self.options.contains(&column)
    }
}

impl Layout<'_> {
    /// The columns that have anything in them.
    pub fn columns_in_use(&self) -> Vec<usize> {
        let rows = || self.headings.into_iter().chain(self.body);
        let width = rows().map(|row| row.cells.len()).max().unwrap_or_default();
        (0..width).filter(|column| rows().any(|row| !row.cell(*column).is_empty())).collect()
    }

    pub fn heading(&self, column: usize) -> &str {
        self.headings.map_or("", |row| row.cell(column))
    }

    /// What an author calls a column: its heading, or else its number.
    pub fn name_of(&self, column: usize) -> String {
        match self.heading(column).lines().next() {
            Some(heading) => format!("“{}”", heading.chars().take(30).collect::<String>()),
            None => (column + 1).to_string(),
        }
    }

    /// The column with this heading or this number, unless `wanted` is empty.
    pub fn column_named(&self, wanted: &str, file: &str) -> Result<Option<usize>, Missing> {
        let in_use = self.columns_in_use();
        if wanted.trim().is_empty() || in_use.is_empty() {
            return Ok(None);
        }
        let by_heading = in_use.iter().copied().find(|column| plain(self.heading(*column)) == plain(wanted));
        let by_number = || wanted.trim().parse::<usize>().ok()?.checked_sub(1).filter(|column| in_use.contains(column));
        by_heading.or_else(by_number).map(Some).ok_or_else(|| {
            // Where no row was taken for headings, the first may have them, and the name be misspelt.
            let row = self.headings.or(self.body.first());
            let names: Vec<_> = row.into_iter().flat_map(|row| row.filled()).map(String::as_str).take(12).collect();
            let hint = suggest(wanted, names.iter().copied()).unwrap_or(Hint::OneOf { choices: names.join(", ") });
            Missing::new(ListFault::ListLacksColumn { file: file.into(), name: wanted.into() }, hint)
        })
    }

    /// Whether a column only counts the rows, from 1.
    pub fn is_numbering(&self, column: usize) -> bool {
        let counts =
            |(index, row): (usize, &super::Row)| row.cell(column).trim_end_matches('.').parse() == Ok(index + 1);
        self.heading(column).is_empty() && self.body.iter().enumerate().all(counts)
    }
}

pub fn choose(layout: &Layout, file: &str, request: &Request) -> Result<Columns, Missing> {
    let (ask, answer) = (layout.column_named(&request.ask, file)?, layout.column_named(&request.answer, file)?);
    let mut free = layout.columns_in_use();
    if free.len() > 2 && layout.is_numbering(free[0]) {
        free.remove(0);
    }
    // A hidden column is private, unless its heading or the lack of any other says that the answers are hidden there.
    if free.iter().filter(|column| !layout.hidden.contains(column)).count() >= 2 {
        free.retain(|column| !layout.hidden.contains(column) || role_of(layout.heading(*column)).is_some());
    }
    free.retain(|column| ![ask, answer].contains(&Some(*column)));
    let with_role =
        |role| free.iter().copied().filter(|column| role_of(layout.heading(*column)) == Some(role)).collect();
    let only = |role| {
        let columns: Vec<usize> = with_role(role);
        let fault = |name: &str| ListFault::ListRepeatsColumn { file: file.into(), name: name.into() };
        match columns[..] {
            [_, second, ..] => Err(Missing::new(fault(layout.heading(second)), ListHint::NameTheColumns)),
            _ => Ok(columns.first().copied()),
        }
    };
    let first = |role| with_role(role).first().copied();
    let (picture, sound, explanation) = (first(Role::Picture), first(Role::Sound), first(Role::Explanation));
    let mut prompt = if ask.is_some() { ask } else { only(Role::Prompt)? };
    // The wrong answers go with the column that the list calls right, and with no other.
    let is_usual =
        |column| matches!(role_of(layout.heading(column)), Some(Role::Answer)) || first(Role::Answer).is_none();
    let has_usual_answer = answer.is_none_or(is_usual);
    let mut answer = if answer.is_some() { answer } else { only(Role::Answer)? };
    let (mut wrong, mut options): (Vec<_>, Vec<_>) = (with_role(Role::Wrong), with_role(Role::Option));
    // One heading may stand over several columns of wrong answers.
    if let Some(last) = wrong.last().copied() {
        wrong.extend((last + 1..).take_while(|column| free.contains(column) && layout.heading(*column).is_empty()));
    }
    if !has_usual_answer {
        (wrong, options) = Default::default();
    }
    if options.len() > 1 && answer.is_none() && (prompt.is_some() || options.len() > 2) {
        return Err(Missing::new(ListFault::ListLacksRightColumn { file: file.into() }, ListHint::AddRightColumn));
    }
    if options.len() < 2 || answer.is_none() {
        options.clear();
    }
    let is_spare = |column: &usize| match role_of(layout.heading(*column)) {
        None | Some(Role::Either(_) | Role::Option) => !options.contains(column) && !wrong.contains(column),
        Some(Role::Prompt | Role::Answer) => ![prompt, answer].contains(&Some(*column)),
        Some(_) => false,
    };
    let mut spare: Vec<_> = free.iter().copied().filter(is_spare).rev().collect();
    // Where two columns are named as languages, or as a word and its meaning, one between them is not the answer.
    let is_either = |column: &usize| matches!(role_of(layout.heading(*column)), Some(Role::Either(_)));
    if spare.iter().chain(&prompt).chain(&answer).filter(|column| is_either(column)).count() > 1 {
        spare.retain(is_either);
    }
    // Beside a picture and an answer, a column that the list does not call a question may be the teacher's own.
    let is_asked_by_media = picture.or(sound).is_some() && answer.is_some() && request.answer.is_empty();
    if prompt.is_none() && !is_asked_by_media && (answer.is_some() || spare.len() > 1) {
        prompt = spare.pop();
    }
    answer = answer.or_else(|| spare.pop()).or_else(|| prompt.take());
    Ok(Columns { prompt, answer: answer.unwrap_or_default(), wrong, options, picture, sound, explanation })
}
