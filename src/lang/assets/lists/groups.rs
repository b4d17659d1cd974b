//! Reads a sheet with a column for each group, and a list with one column.

use std::collections::{HashMap, HashSet};

use super::grid::Grid;
use super::headings::{self, Layout, Role, role_of};
use super::item::{Item, List, Request};
use super::rows;
use super::words::{ListFault, ListHint, ListNote};
use crate::assets::Missing;

/// With more answers than this, a list is not one of groups, and its items get no choices.
const MOST_GROUPS: usize = 40;

/// Each card is an item, with its group for an answer and all the groups for choices.
pub fn read(grid: &Grid, file: &str, request: &Request) -> Result<List, Missing> {
    let layout = headings::find(grid, request, true);
    let mut list = List { title: layout.title.into(), ..List::default() };
    let chosen = chosen_columns(&layout, file, request)?;
    let columns_are_named = chosen.is_none() && (!request.ask.is_empty() || !request.answer.is_empty());
    let columns = chosen.unwrap_or_else(|| columns_with_content(&layout));
    if columns_are_named {
        list = rows::read(grid, file, request)?;
    } else if let Some(column) = column_of_groups(&layout, &columns) {
        // A first row that names one of the groups is a card like the others.
        let has_headings = layout.body.iter().all(|row| row.cell(column) != layout.heading(column));
        let request = Request { answer: (column + 1).to_string(), ..request.clone() };
        list = rows::read_layout(grid, &headings::find(grid, &request, has_headings), file, &request)?;
    } else {
        rows::check_widths(grid, &layout, file)?;
        for (column, row) in columns.iter().flat_map(|column| layout.body.iter().map(move |row| (*column, row))) {
            match (row.cell(column), layout.heading(column)) {
                ("", _) => {}
                (_, "") => {
                    let fault = ListFault::ListRowLacksGroup { file: file.into(), row: row.number };
                    return Err(Missing::new(fault, ListHint::FillOrDelete));
                }
                (card, group) => list.items.push(Item::new(card, group, row.number)),
            }
        }
    }
    let mut list = by_answers(list);
    let names = list.items.first().map(|item| item.choices.join(", ")).unwrap_or_default();
    list.note = Some(ListNote::Groups { file: file.into(), count: list.items.len(), names });
    Ok(list)
}

/// The columns other than the teacher's notes, the rows' numbers and those that are hidden and hold no answers.
fn columns_with_content(layout: &Layout) -> Vec<usize> {
    let is_numbers =
        |column: usize| layout.body.iter().all(|row| row.cell(column).chars().all(|own| !own.is_alphabetic()));
    let has_content = |column: &usize| match role_of(layout.heading(*column)) {
        role if layout.hidden.contains(column) => role == Some(Role::Answer),
        Some(Role::Notes) => false,
        Some(Role::Unused) => !is_numbers(*column),
        _ => !layout.is_numbering(*column),
    };
    layout.columns_in_use().into_iter().filter(has_content).collect()
}

/// The groups that `ask` lists, as in `ask="Mammals, Birds"`.
fn chosen_columns(layout: &Layout, file: &str, request: &Request) -> Result<Option<Vec<usize>>, Missing> {
    if !request.ask.contains(',') || layout.column_named(&request.ask, file).is_ok() {
        return Ok(None);
    }
    request
        .ask
        .split(',')
        .filter_map(|name| layout.column_named(name, file).transpose())
        .collect::<Result<_, _>>()
        .map(Some)
}

/// The column that names each row's group, if the sheet has a row for each card. Its cells repeat, and cards seldom do.
fn column_of_groups(layout: &Layout, columns: &[usize]) -> Option<usize> {
    let repeats = |column: usize| {
        let cells: Vec<_> = layout.body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
        (cells.len() - cells.iter().collect::<HashSet<_>>().len(), cells.len())
    };
    let has_role = |column: usize, role| role_of(layout.heading(column)) == Some(role);
    let is_beside_cards =
        columns.iter().any(|column| has_role(*column, Role::Prompt) || has_role(*column, Role::Picture));
    columns.iter().copied().find(|column| {
        let (repeated, count) = repeats(*column);
        let is_headed = has_role(*column, Role::Answer) && (repeated > 0 || is_beside_cards);
        is_headed || (columns.len() == 2 && count == layout.body.len() && 3 * repeated >= count.max(3))
    })
}

/// Makes a group of each different answer. A card that is in two groups fits either.
pub fn by_answers(mut list: List) -> List {
    let mut groups: Vec<String> = Vec::new();
    let mut groups_of_card: HashMap<String, Vec<usize>> = HashMap::new();
    let card_of = |item: &Item| [&*item.prompt, &item.picture, &item.sound].join("\n");
    for item in &list.items {
        let group = groups.iter().position(|own| *own == item.answer).unwrap_or(groups.len());
        groups.extend((group == groups.len()).then(|| item.answer.clone()));
        let own = groups_of_card.entry(card_of(item)).or_default();
        own.extend((!own.contains(&group)).then_some(group));
        if groups.len() > MOST_GROUPS {
            list.items.iter_mut().for_each(|item| item.choices.clear());
            return list;
        }
    }
    for item in &mut list.items {
        item.answers = groups_of_card[&card_of(item)].iter().map(|group| groups[*group].clone()).collect();
        item.choices.clone_from(&groups);
    }
    list
}

/// Each cell of the first column with words, or of the one that `ask` names, is an item with no answer.
pub fn one_column(grid: &Grid, file: &str, request: &Request) -> Result<List, Missing> {
    let layout = headings::find(grid, request, grid.is_workbook());
    let in_use = layout.columns_in_use();
    // Beside events, their years would give the order away.
    let has_words = |column: &usize| layout.body.iter().any(|row| row.cell(*column).contains(char::is_alphabetic));
    let with_content = columns_with_content(&layout);
    let first = with_content.iter().copied().find(has_words).or(with_content.iter().chain(&in_use).next().copied());
    let named = if request.ask.is_empty() { &request.answer } else { &request.ask };
    let column = layout.column_named(named, file)?.or(first).unwrap_or_default();
    let rows = layout.body.iter().filter(|row| !row.cell(column).is_empty());
    let items: Vec<_> =
        rows.map(|row| Item { prompt: row.cell(column).into(), row: row.number, ..Item::default() }).collect();
    let is_a_title = layout.title.is_empty() && in_use.len() == 1 && role_of(layout.heading(column)).is_none();
    let title = if is_a_title { layout.heading(column) } else { layout.title };
    let note = ListNote::OneColumn { file: file.into(), count: items.len(), column: layout.name_of(column) };
    Ok(List { title: title.into(), items, note: Some(note), warnings: Vec::new() })
}
