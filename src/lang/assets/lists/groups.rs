//! Reads a sheet with a column for each group, and a list with one column.

use std::collections::HashMap;

use super::grid::Grid;
use super::headings::{self, Role, role_of};
use super::item::{Item, List, Request};
use super::rows;
use super::words::{ListFault, ListHint, ListNote};
use crate::assets::Missing;

/// With more answers than this, a list is not one of groups, and its items get no choices.
const MOST_GROUPS: usize = 40;

/// Each card is an item, with its group for an answer and all the groups for choices.
pub fn read(grid: &Grid, file: &str, request: &Request) -> Result<List, Missing> {
    let layout = headings::find(grid, request, true);
    let columns = layout.columns_in_use();
    let has_column_of_groups = columns.iter().any(|column| role_of(layout.heading(*column)) == Some(Role::Answer));
    let columns_are_named = !request.ask.is_empty() || !request.answer.is_empty();
    let mut list = List { title: layout.title.into(), ..List::default() };
    if columns_are_named || (has_column_of_groups && headings::find(grid, request, false).headings.is_some()) {
        list = rows::read(grid, file, request)?;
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

/// Each cell of the first column, or of the one that `ask` names, is an item with no answer.
pub fn one_column(grid: &Grid, file: &str, request: &Request) -> Result<List, Missing> {
    let layout = headings::find(grid, request, grid.is_workbook());
    let in_use = layout.columns_in_use();
    let is_numbering =
        |column: usize| layout.is_numbering(column) || role_of(layout.heading(column)) == Some(Role::Unused);
    let first = in_use.iter().copied().find(|column| !is_numbering(*column)).or(in_use.first().copied());
    let column = layout.column_named(&request.ask, file)?.or(first).unwrap_or_default();
    let rows = layout.body.iter().filter(|row| !row.cell(column).is_empty());
    let items: Vec<_> =
        rows.map(|row| Item { prompt: row.cell(column).into(), row: row.number, ..Item::default() }).collect();
    let is_a_title = layout.title.is_empty() && in_use.len() == 1 && role_of(layout.heading(column)).is_none();
    let title = if is_a_title { layout.heading(column) } else { layout.title };
    let note = ListNote::OneColumn { file: file.into(), count: items.len(), column: layout.name_of(column) };
    Ok(List { title: title.into(), items, note: Some(note), warnings: Vec::new() })
}
