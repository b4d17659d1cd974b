//! Reads the lists that are not plain tables. A pack holds what they gave, so no pupil's player needs this code.
//!
//! | Module | Job |
//! |---|---|
//! | `shown` | A number as a spreadsheet shows it |
//! | `excel`, `ods` | A workbook to rows of texts, with `xls_formats` for the formats of the old kind |
//! | `zipped` | The XML inside the newer kinds |
//! | `bank` | What the banks of questions share |
//! | `gift`, `aiken`, `moodle` | A bank of questions to items |

mod aiken;
mod bank;
mod excel;
mod gift;
mod moodle;
mod ods;
mod shown;
mod xls_formats;
mod zipped;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use escena_lang::assets::lists::{Grid, Imported, Importer, Row};
use escena_lang::assets::{Missing, decode_text, has_ending, is_workbook_name, normalized};

pub use self::shown::Region;
use crate::words::{ImportFault, ImportHint};

pub fn importer(region: Region) -> Importer {
    Rc::new(move |file, bytes| import(file, bytes, region))
}

/// The bytes decide what a file is, since a workbook may have been saved under any ending. `None` for a plain table.
fn import(file: &str, bytes: &[u8], region: Region) -> Option<Result<Imported, Missing>> {
    let is_zip = bytes.starts_with(b"PK\x03\x04");
    if is_zip || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        let sheets = match is_zip {
            true if ods::is_one(bytes) => ods::sheets(bytes),
            true => excel::new_sheets(bytes, region),
            false => excel::old_sheets(bytes, region),
        };
        let fault =
            |cause| Missing::new(ImportFault::ListUnreadable { file: file.into(), cause }, ImportHint::SaveAgain);
        return (sheets.is_ok() || is_workbook_name(file)).then(|| sheets.map(Imported::Sheets).map_err(fault));
    }
    let text = decode_text(bytes);
    let bank = if text.trim_start().starts_with('<')
        && (text.contains("<quiz") || is_workbook_name(file) || has_ending(file, &["xml"]))
    {
        moodle::read(file, &text)
    } else if has_ending(file, &["csv", "tsv"]) {
        return None;
    } else if aiken::is_one(&text) {
        aiken::read(file, &text)
    } else if has_ending(file, &["gift"]) || gift::is_one(&text) {
        gift::read(file, &text)
    } else {
        return None;
    };
    Some(bank.map(Imported::Questions))
}

/// The sheets of a workbook that are not hidden, each with its name, or else why it cannot be read.
type Sheets = Result<Vec<(String, Grid)>, String>;

/// The cells of one sheet while it is being read, by row and column from 0.
#[derive(Default)]
struct Cells {
    rows: BTreeMap<usize, Vec<String>>,
    ungrouped: HashMap<String, String>,
}

impl Cells {
    /// A stray cell far to the right must not make every row that wide.
    const MOST_COLUMNS: usize = 200;

    fn set(&mut self, row: usize, column: usize, text: &str) {
        if column < Self::MOST_COLUMNS && !text.trim().is_empty() {
            let cells = self.rows.entry(row).or_default();
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = normalized(text).trim().into();
        }
    }

    /// Remembers how a number is written without the marks between its thousands, which a pupil need not type.
    fn note_number(&mut self, number: f64, text: &str) {
        if let Some(plain) = shown::ungrouped(number, text) {
            self.ungrouped.insert(normalized(text).trim().into(), plain);
        }
    }

    fn into_grid(self, hidden: Vec<usize>) -> Grid {
        let rows = self.rows.into_iter().map(|(row, cells)| Row { number: row + 1, cells }).collect();
        Grid { rows, hidden, ungrouped: self.ungrouped, ..Grid::default() }
    }
}
