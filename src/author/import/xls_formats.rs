//! The format of each number in an `.xls`, and its hidden columns. `calamine` gives only the values, by which `40%` would read as `0.4`.
//!
//! The workbook is a run of records, each with a kind and a length, as [MS-XLS] describes them.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use super::shown::Format;

const FORMULA: usize = 0x0006;
const COLUMNS: usize = 0x007d;
const SHEET: usize = 0x0085;
const SEVERAL_NUMBERS: usize = 0x00bd;
const STYLE: usize = 0x00e0;
const NUMBER: usize = 0x0203;
const SHORT_NUMBER: usize = 0x027e;
const FORMAT: usize = 0x041e;

#[derive(Default)]
pub struct Formats {
    codes: HashMap<usize, String>,
    /// The id of each style's format.
    styles: Vec<usize>,
    /// The style of each number, by its sheet, row and column.
    cells: HashMap<(usize, usize, usize), usize>,
    /// The sheet and the column of each that is hidden.
    hidden: Vec<(usize, usize)>,
}

impl Formats {
    pub fn hidden_columns(&self, sheet: usize) -> Vec<usize> {
        self.hidden.iter().filter(|(own, _)| *own == sheet).map(|(_, column)| *column).collect()
    }

    pub fn of_cell(&self, sheet: usize, row: usize, column: usize) -> Format {
        let id = self
            .cells
            .get(&(sheet, row, column))
            .and_then(|style| self.styles.get(*style))
            .copied()
            .unwrap_or_default();
        Format { id: id as u32, code: self.codes.get(&id).cloned().unwrap_or_default() }
    }
}

/// The number in two bytes.
fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

pub fn read(file: &[u8]) -> Option<Formats> {
    let mut stream = Vec::new();
    cfb::CompoundFile::open(Cursor::new(file)).ok()?.open_stream("Workbook").ok()?.read_to_end(&mut stream).ok()?;
    let mut formats = Formats::default();
    let (mut starts_of_sheets, mut sheet, mut at) = (Vec::new(), 0, 0);
    while let Some((kind, length)) = word(&stream, at).zip(word(&stream, at + 2)) {
        let record = stream.get(at + 4..at + 4 + length)?;
        sheet = starts_of_sheets.iter().position(|start| *start == at).unwrap_or(sheet);
        at += 4 + length;
        match kind {
            SHEET => starts_of_sheets.push(word(record, 0)? + (word(record, 2)? << 16)),
            // The first column and the last, their width and style, and flags of which the lowest hides them.
            COLUMNS if word(record, 8)? & 1 == 1 => {
                formats.hidden.extend((word(record, 0)?..=word(record, 2)?.min(255)).map(|column| (sheet, column)))
            }
            STYLE => formats.styles.push(word(record, 2)?),
            FORMAT => _ = formats.codes.insert(word(record, 0)?, text_in(record.get(4..)?)),
            NUMBER | SHORT_NUMBER | FORMULA => {
                _ = formats.cells.insert((sheet, word(record, 0)?, word(record, 2)?), word(record, 4)?)
            }
            // A row, its first column, and six bytes for each cell, which start with its style.
            SEVERAL_NUMBERS => {
                for index in 0..length.saturating_sub(6) / 6 {
                    formats
                        .cells
                        .insert((sheet, word(record, 0)?, word(record, 2)? + index), word(record, 4 + 6 * index)?);
                }
            }
            _ => {}
        }
    }
    Some(formats)
}

/// A text after a byte that tells whether its characters take two bytes or one.
fn text_in(bytes: &[u8]) -> String {
    match bytes {
        [1, rest @ ..] => {
            String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect::<Vec<_>>())
        }
        _ => bytes.iter().skip(1).copied().map(char::from).collect(),
    }
}
