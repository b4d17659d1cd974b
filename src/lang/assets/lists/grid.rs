//! The rows and cells of a list, and how a text is cut into them.

use std::collections::HashMap;

use super::item::Shape;
use super::words::{ListFault, ListHint};
use crate::assets::sheet::{Commas, bars_part_cells, commas_of};
use crate::assets::{Missing, has_ending, sheet_rows};

#[derive(Clone)]
pub struct Row {
    /// As an editor or a spreadsheet counts, from 1.
    pub number: usize,
    /// Trimmed. Some may be empty, though not all.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &String> + Clone {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }
}

#[derive(Clone, Default)]
pub struct Grid {
    pub rows: Vec<Row>,
    /// What stands between the cells of a text. It is empty in a workbook.
    pub separator: &'static str,
    pub warning: Option<Missing>,
    /// The columns that a workbook hides.
    pub hidden: Vec<usize>,
    /// For each number that is shown with its thousands set apart, as `1,500` is, the same without that.
    pub ungrouped: HashMap<String, String>,
}

impl Grid {
    pub fn is_workbook(&self) -> bool {
        self.separator.is_empty()
    }
}

/// Whether a name is that of a bank of questions, which must not be taken for a table.
pub fn is_question_bank(file: &str) -> bool {
    has_ending(file, &["gift", "xml"])
}

/// Of the separators that part equally many lines, the earlier is meant. A comma or a dash may well be inside a cell.
const SEPARATORS: [&str; 6] = ["\t", ";", "|", " = ", " - ", ","];
/// Stands for the separator of a text whose lines are not cut.
const WHOLE_LINES: &str = "\0";
/// How many lines decide the separator.
const SAMPLE: usize = 200;

pub fn of_text(file: &str, text: &str, shape: Shape) -> Result<Grid, Missing> {
    let is_csv = has_ending(file, &["csv", "tsv"]);
    // A text from a web page has spaces that do not break, and some exports leave control characters.
    let text = &text.replace('\u{a0}', " ").replace(|own: char| own.is_control() && !own.is_whitespace(), "");
    // Excel takes a first line such as `sep=;` to name the separator. The line's end stays, so that rows keep their numbers.
    let named = SEPARATORS.iter().find_map(|own| Some((*own, text.strip_prefix("sep=")?.strip_prefix(own)?)));
    let (separator, text) = named.unwrap_or_else(|| (likeliest_separator(text, is_csv, shape), text));
    let mut rows = Vec::new();
    let (mut number, mut counted) = (1, 0);
    for row in cut(text, separator, is_csv) {
        number += text[counted..row.start].matches('\n').count();
        counted = row.start;
        if row.unclosed_quote.is_some() {
            return Err(Missing::new(
                ListFault::ListCellUnclosed { file: file.into(), row: number },
                ListHint::CloseTheQuote,
            ));
        }
        rows.push(Row { number, cells: row.cells });
    }
    drop_bullets(&mut rows);
    let is_ambiguous = separator == "," && commas_of(text) == Commas::Either;
    let warning = || Missing::new(ListFault::ListCommasAmbiguous { file: file.into() }, ListHint::UseSemicolons);
    Ok(Grid { rows, separator, warning: is_ambiguous.then(warning), ..Grid::default() })
}

/// The rows that are not empty. Quotes enclose a cell only where a spreadsheet could have written the text.
fn cut<'a>(text: &'a str, separator: &'a str, is_csv: bool) -> Box<dyn Iterator<Item = sheet_rows::SheetRow> + 'a> {
    if let [byte] = separator.as_bytes()
        && (is_csv || separator != WHOLE_LINES)
    {
        return Box::new(sheet_rows::rows(text, *byte));
    }
    let row = move |line: &str| {
        // A word processor makes a dash of a hyphen between spaces.
        let plain =
            if separator == " - " { line.replace(" – ", separator).replace(" — ", separator) } else { line.into() };
        let cells = plain.split(separator).map(|cell| cell.trim().into()).collect();
        sheet_rows::SheetRow { cells, start: line.as_ptr().addr() - text.as_ptr().addr(), unclosed_quote: None }
    };
    Box::new(text.lines().filter(|line| !line.trim().is_empty()).map(row))
}

fn likeliest_separator(text: &str, is_csv: bool, shape: Shape) -> &'static str {
    let parted = |separator| cut(text, separator, is_csv).take(SAMPLE).filter(|row| row.cells.len() > 1).count();
    let lines = |separator| cut(text, separator, is_csv).take(SAMPLE).count();
    let may_part = |separator: &&'static str| match *separator {
        "\t" => true,
        // A line to put in order is a sentence, with its own punctuation.
        _ if shape == Shape::Column => is_csv && separator.len() == 1 && parted(separator) == lines(separator),
        "|" => bars_part_cells(text),
        "," => commas_of(text) != Commas::Decimal,
        // A saved sheet has no such separators, and its sums, such as `7 - 3`, do.
        " = " | " - " => !is_csv || [",", ";", "\t"].iter().all(|other| 2 * parted(other) <= lines(other)),
        _ => true,
    };
    let best = SEPARATORS.into_iter().rev().filter(may_part).max_by_key(|own| parted(own));
    let agreed = best.filter(|best| 2 * parted(best) > lines(best));
    // No word has a tab or a semicolon in it, so even one of those shows that the other lines lack something.
    agreed.or_else(|| ["\t", ";"].into_iter().filter(may_part).find(|own| parted(own) > 0)).unwrap_or(WHOLE_LINES)
}

/// Takes off the bullets or the numbers of a list that was copied from a document, if every line has its own.
fn drop_bullets(rows: &mut [Row]) {
    let without_bullet = |index: usize, row: &Row| {
        let bullets = [format!("{}.", index + 1), format!("{})", index + 1), "•".into(), "-".into(), "*".into()];
        let rest = bullets.iter().find_map(|bullet| row.cell(0).strip_prefix(bullet.as_str()))?;
        let is_alone = rest.is_empty() && row.cells.len() > 1;
        (rest.starts_with(' ') || is_alone).then(|| rest.trim().to_owned())
    };
    let firsts: Option<Vec<_>> = rows.iter().enumerate().map(|(index, row)| without_bullet(index, row)).collect();
    for (row, first) in rows.iter_mut().zip(firsts.filter(|firsts| firsts.len() > 1).unwrap_or_default()) {
        row.cells[0] = first;
    }
}
