//! A list as a grid. Its file stays a text, so an edit of cells is an edit of that text, and is undone as one.

use escena_ide::{Document, Edit};
use escena_lang::assets::Assets;
use escena_lang::assets::lists::Request;
use serde::Deserialize;
use serde_json::json;

use crate::words::StudioLabel;
use crate::{Answer, Studio};

type Rows = Vec<Vec<String>>;

/// What is typed in a cell, or pasted from there on. Rows and columns count from 0.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CellEdit {
    row: usize,
    column: usize,
    text: String,
    is_pasted: bool,
}

/// The cells of a text that stands for the file `name`, and what is between them.
fn rows_in(assets: &Assets, name: &str, text: &str) -> Option<(Rows, &'static str)> {
    let assets = assets.renewed();
    assets.embed(name, text);
    let grid = assets.grid_of(name, "")?;
    // Empty rows keep their places, or the cells below would move while one is being typed again.
    let (mut rows, mut next) = (Vec::new(), 1 + usize::from(text.starts_with("sep=")));
    for row in grid.rows {
        rows.resize(rows.len() + row.number.saturating_sub(next), Vec::new());
        next = row.number + 1 + row.cells.iter().map(|cell| cell.matches('\n').count()).sum::<usize>();
        rows.push(without_empty_end(row.cells));
    }
    Some((rows, grid.separator))
}

/// The first row with several cells, since a title may stand above it, or else the first.
fn headings_of(rows: &Rows) -> &[String] {
    rows.iter()
        .find(|row| row.iter().filter(|cell| !cell.is_empty()).count() > 1)
        .or(rows.first())
        .map_or(&[], Vec::as_slice)
}

fn without_empty_end(mut cells: Vec<String>) -> Vec<String> {
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}

/// The cells that a spreadsheet has put on the clipboard. It quotes only a cell with a line break, so other quotes are a cell's own.
pub fn pasted_rows(assets: &Assets, text: &str) -> Rows {
    let by_lines = || text.lines().map(|line| line.split('\t').map(|cell| cell.trim().into()).collect()).collect();
    let has_breaks_in_cells = text
        .lines()
        .any(|line| line.split('\t').any(|cell| cell.starts_with('"') && cell.matches('"').count() % 2 == 1));
    let quoted = has_breaks_in_cells.then(|| rows_in(assets, "pasted.tsv", &format!("sep=\t\n{text}"))).flatten();
    quoted.map_or_else(by_lines, |(rows, _)| rows)
}

fn joined(rows: &Rows, separator: &str) -> String {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cell = |cell: &str| {
        let needs_quotes = cell.contains(separator) || cell.contains('\n') || cell.starts_with('"');
        if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.into() }
    };
    let line = |row: &Vec<String>| {
        (0..width).map(|column| cell(row.get(column).map_or("", |own| own))).collect::<Vec<_>>().join(separator)
    };
    rows.iter().map(|row| line(row) + "\n").collect()
}

impl Studio {
    /// The text of a list, with its `usual` separator or the user's spreadsheet's if that reads back as the same cells.
    pub(crate) fn text_of_rows(&self, name: &str, rows: &Rows, usual: Option<&str>) -> String {
        let mut rows: Rows = rows.iter().cloned().map(without_empty_end).collect();
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        let (assets, regional) =
            (self.app.assets(&self.folder), if self.app.sheet_style.has_decimal_comma() { ";" } else { "," });
        let is_one_column = rows.iter().all(|row| row.len() <= 1);
        let separators = usual.filter(|own| is_one_column || *own != "\0").into_iter().chain([regional, ";"]);
        let mut texts = separators.map(|separator| joined(&rows, separator));
        let text = texts.find(|text| rows_in(&assets, name, text).is_some_and(|(read, _)| read == rows));
        text.unwrap_or_else(|| format!("sep=;\n{}", joined(&rows, ";")))
    }

    /// The rows of a text, or with none of a workbook's sheet, and the names of the sheets.
    pub(crate) fn cells(&self, name: &str, text: Option<&str>, sheet: &str) -> Answer {
        let (rows, sheets) = self.rows_of(name, text, sheet)?;
        Ok(json!({ "rows": rows, "sheets": sheets }))
    }

    fn rows_of(&self, name: &str, text: Option<&str>, sheet: &str) -> Answer<(Rows, Vec<String>)> {
        let assets = self.app.assets(&self.path_of(name)?);
        let file = name.rsplit('/').next().unwrap_or(name);
        let rows = match text {
            Some(text) => rows_in(&assets, file, text).map(|(rows, _)| rows),
            None => assets.grid_of(file, sheet).map(|grid| grid.rows.into_iter().map(|row| row.cells).collect()),
        };
        Ok((
            rows.ok_or_else(|| self.say(StudioLabel::NotAGrid))?,
            if text.is_none() { assets.sheet_names(file) } else { Vec::new() },
        ))
    }

    pub(crate) fn edit_cells(&self, name: &str, text: &str, edit: CellEdit) -> Answer<String> {
        let assets = self.app.assets(&self.folder);
        let (mut rows, separator) = rows_in(&assets, name, text).ok_or_else(|| self.say(StudioLabel::NotAGrid))?;
        let given = if edit.is_pasted { pasted_rows(&assets, &edit.text) } else { vec![vec![edit.text.trim().into()]] };
        let (top, left) = (edit.row.min(rows.len() + 100), edit.column.min(200));
        rows.resize(rows.len().max(top + given.len()), Vec::new());
        for (row, cells) in rows[top..].iter_mut().zip(given) {
            row.resize(row.len().max(left + cells.len()), String::new());
            row.splice(left..left + cells.len(), cells);
        }
        Ok(self.text_of_rows(name, &rows, Some(separator)))
    }

    /// A scene's text, with the list `copy` in place of a sheet of the workbook `name`.
    pub(crate) fn use_copy(&self, text: String, name: &str, sheet: &str, copy: &str) -> Answer<String> {
        let file = |name| Some(name).and_then(|name: &str| name.rsplit('/').next()).unwrap_or_default().to_owned();
        let (rows, sheets) = self.rows_of(name, None, sheet)?;
        let is_first = sheet.is_empty() || sheets.first().is_none_or(|first| first == sheet);
        let document = Document::new(text);
        let assets = self.app.assets(&self.path_of(name)?);
        let read = |name, request| {
            let list = assets.read_list(&file(name), &request).ok()?;
            Some(list.items.iter().map(|item| (item.prompt.clone(), item.answer.clone())).collect::<Vec<_>>())
        };
        // A workbook's first row is its headings, whatever they say. A copy's may have to be named for it to read the same.
        let original = read(name, Request { sheet: sheet.into(), ..Request::default() });
        let headings: Vec<_> =
            std::iter::once("").chain(headings_of(&rows).iter().take(6).map(String::as_str)).collect();
        let mut choices = headings.iter().flat_map(|ask| headings.iter().rev().map(|answer| [*ask, *answer]));
        let is_same = |[ask, answer]: &[&str; 2]| {
            read(copy, Request { ask: (*ask).into(), answer: (*answer).into(), ..Request::default() }) == original
        };
        let columns = Some(["", ""]).filter(is_same).or_else(|| choices.find(is_same)).unwrap_or_default();
        let edits = document.with_other_list(&file(name), sheet, is_first, &file(copy), &self.naming_columns(columns));
        Ok(Edit::apply(&edits, &document.text))
    }

    /// The attributes that name the columns to ask and to answer, each after a space.
    fn naming_columns(&self, columns: [&str; 2]) -> String {
        let named =
            [StudioLabel::Ask, StudioLabel::Answer].into_iter().zip(columns).filter(|(_, column)| !column.is_empty());
        named
            .map(|(name, column)| format!(" {}=\"{}\"", self.say(name), column.replace('"', "\"\"").replace('\n', " ")))
            .collect()
    }

    /// The attributes that make the first row of a list its headings, if it might be them and is not taken to be.
    pub(crate) fn taking_headings(&self, assets: &Assets, name: &str) -> Option<String> {
        let grid =
            assets.grid_of(name, "").filter(|grid| !grid.is_workbook() && !assets.has_usual_headings(name, ""))?;
        let mut cells = grid.rows.first()?.filled().filter(|cell| cell.parse::<f64>().is_err());
        Some(self.naming_columns([cells.next()?, cells.next().map_or("", String::as_str)]))
    }

    /// Writes a workbook's sheet as a list that can be edited here, and gives that list's name.
    pub(crate) fn copy_sheet(&self, name: &str, sheet: &str) -> Answer {
        let (rows, sheets) = self.rows_of(name, None, sheet)?;
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let plain_sheet: String = sheet.chars().filter(|own| own.is_alphanumeric()).collect();
        let copy = self.free_name(&if sheets.len() > 1 { format!("{stem}-{plain_sheet}") } else { stem.into() }, "csv");
        self.write_text(&copy, &self.text_of_rows(&copy, &rows, None), None)?;
        Ok(copy.into())
    }
}
