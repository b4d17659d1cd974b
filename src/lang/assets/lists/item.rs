//! The items of a list, and what a scene asks of one.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::words::ListNote;
use crate::assets::Missing;

/// The names of an item's cells, in the order that a scene gets them. `ITEM_TAG` comes after the last.
pub const ITEM_CELLS: [&str; 11] =
    ["prompt", "answer", "answers", "wrong", "choices", "picture", "sound", "explanation", "typed", "row", "title"];

/// The last cell of an item, which tells it from any other vector.
pub const ITEM_TAG: &str = "#item";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    /// It may be empty if there is a picture or a sound.
    pub prompt: String,
    /// The right answer, as it is shown.
    pub answer: String,
    /// All that counts as right.
    pub answers: Vec<String>,
    /// The right and the wrong answers in their written order, if the item has wrong ones.
    pub choices: Vec<String>,
    pub picture: String,
    pub sound: String,
    pub explanation: String,
    /// The answer is to be typed.
    pub typed: bool,
    /// The row in the file, from 1. A folder's items have 0.
    pub row: usize,
}

impl Item {
    /// An item with one right answer.
    pub fn new(prompt: &str, answer: &str, row: usize) -> Self {
        Self { prompt: prompt.into(), answer: answer.into(), answers: vec![answer.into()], row, ..Self::default() }
    }

    pub fn wrong(&self) -> impl Iterator<Item = &String> {
        self.choices.iter().filter(|choice| !self.answers.contains(choice))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct List {
    /// What stands above the headings.
    pub title: String,
    pub items: Vec<Item>,
    #[serde(skip)]
    pub note: Option<ListNote>,
    #[serde(skip)]
    pub warnings: Vec<Missing>,
}

/// What a scene takes a file for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    /// Each row is an item.
    #[default]
    Items,
    /// Each cell is an item, whose answer is its column's heading.
    Groups,
    /// Each row is an item that has only a prompt.
    Column,
    /// Each row, the headings too, is an item whose `choices` are its cells.
    Table,
}

/// `ask` and `answer` are a column's heading or number, and `sheet` a sheet's name or number. Each may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request {
    pub shape: Shape,
    pub ask: String,
    pub answer: String,
    pub sheet: String,
}

/// Makes the answer of each item right for the others that ask the same, as `bank` may be `banco` or `orilla`.
pub fn share_answers(items: &mut [Item]) {
    /// Many items that ask the same are a list of something else, such as the members of a group.
    const MOST_SHARED: usize = 12;
    let mut alike: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, item) in items.iter().enumerate().filter(|(_, item)| item.choices.is_empty()) {
        alike.entry([&*item.prompt, &item.picture, &item.sound].join("\n")).or_default().push(index);
    }
    for indexes in alike.values().filter(|indexes| (2..=MOST_SHARED).contains(&indexes.len())) {
        let all: Vec<_> = indexes.iter().flat_map(|index| items[*index].answers.clone()).collect();
        for (index, answer) in indexes.iter().flat_map(|index| all.iter().map(move |answer| (*index, answer))) {
            if !items[index].answers.contains(answer) {
                items[index].answers.push(answer.clone());
            }
        }
    }
}
