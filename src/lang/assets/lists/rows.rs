//! Reads each row of a list as an item.

use super::columns::{self, Columns};
use super::grid::{Grid, Row};
use super::headings::{self, Layout, plain};
use super::item::{Item, List, Request};
use super::words::{ListFault, ListHint, ListNote};
use crate::arrange::Arrange;
use crate::assets::Missing;

pub fn read(grid: &Grid, file: &str, request: &Request) -> Result<List, Missing> {
    read_layout(grid, &headings::find(grid, request, grid.is_workbook()), file, request)
}

pub fn read_layout(grid: &Grid, layout: &Layout, file: &str, request: &Request) -> Result<List, Missing> {
    check_widths(grid, layout, file)?;
    let columns = columns::choose(layout, file, request)?;
    // With only `answer=1`, the list has words, of which some have a clue after them.
    let needs_prompt = !(request.ask.is_empty() && request.answer.trim() == "1");
    let names_options_by_text = names_options_by_text(layout, &columns, file)?;
    let mut items = Vec::new();
    for row in layout.body {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let mut item = Item {
            picture: cell(columns.picture).into(),
            sound: cell(columns.sound).into(),
            explanation: cell(columns.explanation).into(),
            ..Item::new(cell(columns.prompt), row.cell(columns.answer), row.number)
        };
        let asks_nothing = [&item.prompt, &item.picture, &item.sound].iter().all(|own| own.is_empty());
        let has_choices = columns.wrong.iter().chain(&columns.options).any(|column| !row.cell(*column).is_empty());
        let lacks = |fault: ListFault| Err(Missing::new(fault, ListHint::FillOrDelete));
        match (asks_nothing, item.answer.is_empty()) {
            // A template numbers its rows before they are filled in.
            (true, true) if !has_choices => continue,
            (_, true) => return lacks(ListFault::ListRowLacksAnswer { file: file.into(), row: row.number }),
            (true, _) if needs_prompt && columns.prompt.or(columns.picture).or(columns.sound).is_some() => {
                return lacks(ListFault::ListRowLacksPrompt { file: file.into(), row: row.number });
            }
            (true, _) => item.prompt.clone_from(&item.answer),
            (false, false) => {}
        }
        if columns.options.is_empty() {
            add_wrong_answers(&mut item, row, &columns.wrong);
            item.answers.extend(grid.ungrouped.get(&item.answer).filter(|_| item.choices.is_empty()).cloned());
        } else {
            take_options(&mut item, row, &columns.options, names_options_by_text, file)?;
        }
        items.push(item);
    }
    let note = Some(note(layout, &columns, file, &items));
    let left_out = layout.columns_in_use().into_iter().filter(|column| !columns.uses(*column));
    let warnings = left_out.filter_map(|column| misspelt_heading(layout.heading(column), file)).collect();
    Ok(List { title: layout.title.into(), items, note, warnings })
}

fn misspelt_heading(heading: &str, file: &str) -> Option<Missing> {
    let hint = headings::meant_by(heading)?;
    Some(Missing::new(ListFault::ListColumnUnused { file: file.into(), name: heading.into() }, hint))
}

/// Refuses a line of a text that has more cells than the others, since a separator inside a cell would shift the rest.
pub fn check_widths(grid: &Grid, layout: &Layout, file: &str) -> Result<(), Missing> {
    let mut widths: Vec<_> = layout.body.iter().map(|row| row.cells.len()).filter(|width| *width > 1).collect();
    widths.arrange();
    let usual = layout.headings.map(|row| row.cells.len()).or(widths.get(widths.len().saturating_sub(1) / 2).copied());
    let is_too_wide = |row: &&Row| row.cells.iter().skip(usual.unwrap_or(1)).any(|cell| !cell.is_empty());
    let Some(row) = layout.body.iter().find(is_too_wide).filter(|_| !grid.is_workbook()) else { return Ok(()) };
    let separator = if grid.separator == "\t" { "Tab" } else { grid.separator.trim() }.into();
    let hint = if grid.separator.len() == 1 { ListHint::QuoteTheCell } else { ListHint::UseSemicolons };
    Err(Missing::new(ListFault::ListRowTooWide { file: file.into(), row: row.number, separator }, hint))
}

/// Gives an item its choices or, if it has no wrong answers, the alternatives of an answer such as `roof / ceiling`.
fn add_wrong_answers(item: &mut Item, row: &Row, columns: &[usize]) {
    for wrong in
        columns.iter().map(|column| row.cell(*column)).filter(|wrong| !wrong.is_empty() && **wrong != item.answer)
    {
        if item.choices.is_empty() {
            item.choices.push(item.answer.clone());
        }
        item.choices.extend((!item.choices.iter().any(|own| own == wrong)).then(|| wrong.to_owned()));
    }
    let is_mathematics = item.answer.contains(|own: char| own.is_ascii_digit() || own == '\\');
    if item.choices.is_empty() && item.answer.contains(" / ") && !is_mathematics {
        item.answers.splice(0..0, item.answer.split(" / ").map(|own| own.trim().to_owned()));
    }
}

/// The options that a cell such as `2`, `B` or `1, 3` points to, counted from 0.
fn places_in(cell: &str, count: usize) -> Option<Vec<usize>> {
    let place = |word: &str| match word.trim_matches([')', '.']).as_bytes() {
        [digit @ b'1'..=b'9'] => Some(usize::from(digit - b'1')),
        [letter @ b'a'..=b'i'] => Some(usize::from(letter - b'a')),
        _ => None,
    };
    // A spreadsheet may have taken `1,3` for a number, and so may show it with a point.
    let words = plain(cell).replace(['.', ',', ';'], " ");
    let words = words.split_whitespace().filter(|word| !matches!(*word, "and" | "y" | "option" | "opcion"));
    let places: Vec<_> = words.map(|word| place(word).filter(|place| *place < count)).collect::<Option<_>>()?;
    Some(places).filter(|places| !places.is_empty())
}

/// Whether the column of right answers repeats the options themselves, which may be numbers too, as `3` is for "1 + 2".
fn names_options_by_text(layout: &Layout, columns: &Columns, file: &str) -> Result<bool, Missing> {
    let mut rows = layout.body.iter().filter(|row| !row.cell(columns.answer).is_empty());
    let spelled = |row: &Row| columns.options.iter().position(|column| row.cell(*column) == row.cell(columns.answer));
    let pointed = |row: &Row| places_in(row.cell(columns.answer), columns.options.len());
    if !rows.clone().all(|row| spelled(row).is_some()) {
        return Ok(false);
    }
    if rows.clone().any(|row| pointed(row).is_none()) {
        return Ok(true);
    }
    // Both readings fit every row. Kahoot's and Blooket's headings, and others like them, say that a place is meant.
    let heading = plain(layout.heading(columns.answer));
    let means_a_place = ["(s)", "#", "option", "opcion", "num", "let"].iter().any(|sign| heading.contains(sign));
    match rows.find(|row| !means_a_place && pointed(row) != spelled(row).map(|place| vec![place])) {
        Some(row) => {
            let right = row.cell(columns.answer).into();
            let fault = ListFault::ListRightIsAmbiguous { file: file.into(), row: row.number, right };
            Err(Missing::new(fault, ListHint::SayWhatRightMeans))
        }
        None => Ok(false),
    }
}

fn take_options(item: &mut Item, row: &Row, columns: &[usize], by_text: bool, file: &str) -> Result<(), Missing> {
    let options: Vec<_> = columns.iter().map(|column| row.cell(*column)).collect();
    let spelled = || {
        options
            .iter()
            .position(|own| *own == item.answer)
            .or_else(|| options.iter().position(|own| plain(own) == plain(&item.answer)))
    };
    let places = places_in(&item.answer, options.len()).filter(|_| !by_text).or_else(|| Some(vec![spelled()?]));
    let Some(places) = places.filter(|places| places.iter().all(|place| !options[*place].is_empty())) else {
        // A row with no options at all has its answer written out.
        let fault = ListFault::ListRowLacksOption { file: file.into(), row: row.number, right: item.answer.clone() };
        let is_written_out =
            options.iter().all(|own| own.is_empty()) && places_in(&item.answer, options.len()).is_none();
        return if is_written_out { Ok(()) } else { Err(Missing::new(fault, None)) };
    };
    item.answers = places.iter().map(|place| options[*place].to_owned()).collect();
    item.answer.clone_from(&item.answers[0]);
    for option in options.into_iter().filter(|own| !own.is_empty()) {
        item.choices.extend((!item.choices.iter().any(|own| own == option)).then(|| option.to_owned()));
    }
    if item.wrong().next().is_none() {
        item.choices.clear();
    }
    Ok(())
}

fn note(layout: &Layout, columns: &Columns, file: &str, items: &[Item]) -> ListNote {
    let (file, count, answer) = (file.into(), items.len(), layout.name_of(columns.answer));
    let Some(prompt) = columns.prompt.or(columns.picture).or(columns.sound).map(|column| layout.name_of(column)) else {
        return ListNote::OneColumn { file, count, column: answer };
    };
    match items.iter().map(|item| item.choices.len()).max() {
        Some(choices @ 1..) => ListNote::Choices { file, count, prompt, answer, choices },
        _ => ListNote::Columns { file, count, prompt, answer },
    }
}
