//! A teacher's list, read as items with a prompt and an answer, whatever file it is kept in.
//!
//! | Module | Job |
//! |---|---|
//! | `item` | The items, and what a scene asks of a list |
//! | `words` | What an author is told of a list |
//! | `grid` | A text to rows and cells |
//! | `headings` | What a heading says of its column, and which row has the headings |
//! | `columns` | Which column is what |
//! | `rows` | Rows to items |
//! | `groups` | A sheet with a column for each group, or with one column |
//! | `media` | The pictures and sounds that cells name, and a folder as a list |
//! | `packed` | A list as a pack holds it |

mod columns;
mod grid;
mod groups;
mod headings;
mod item;
mod media;
mod packed;
mod rows;
mod words;

use std::path::PathBuf;
use std::rc::Rc;

pub use self::grid::{Grid, Row};
pub use self::item::{ITEM_CELLS, ITEM_TAG, Item, List, Request, Shape};
pub use self::packed::text_of as packed_text;
pub use self::words::{ListFault, ListHint, ListNote};
use super::{Assets, Missing, decode_text, encoding, without_accents};
use crate::diagnostic::{Hint, Language, Message, suggest};

/// What an importer makes of a file.
pub enum Imported {
    /// The sheets of a workbook that are not hidden, each with its name.
    Sheets(Vec<(String, Grid)>),
    /// A bank of questions, which needs no headings.
    Questions(List),
}

/// Reads a file, given its name and its bytes. It gives `None` for one that is a plain table.
pub type Importer = Rc<dyn Fn(&str, &[u8]) -> Option<Result<Imported, Missing>>>;

/// What has been asked of one file, and what each request gave.
pub type Readings = Vec<(Request, Rc<List>)>;

/// The endings that are tried for a name that has none, since Windows hides them.
const HIDDEN_ENDINGS: [&str; 5] = ["xlsx", "ods", "xls", "csv", "txt"];

/// A list's file, as far as it can be read without knowing what is asked of it.
enum Source {
    Text(String),
    Imported(Imported),
    Packed(Vec<(Request, List)>),
}

struct Reading {
    file: String,
    request: Request,
    list: Rc<List>,
}

/// What has been read, so that a file is parsed once for all the activities that use it.
#[derive(Default)]
pub(super) struct Known {
    sources: Vec<(String, Rc<Source>)>,
    readings: Vec<Reading>,
}

/// No more files and readings than this are remembered, so that a scene cannot fill memory by asking for ever more.
const MOST_KNOWN: usize = 500;

impl Assets {
    /// The list in a file or a folder. The empty name gives an empty list.
    pub fn read_list(&self, name: &str, request: &Request) -> Result<Rc<List>, Missing> {
        let file = self.list_file(name.trim());
        let is_it = |own: &&Reading| own.file == file && own.request == *request;
        if let Some(known) = self.lists.borrow().readings.iter().find(is_it) {
            return Ok(known.list.clone());
        }
        let list = Rc::new(match self.is_list_folder(&file) {
            _ if file.is_empty() => return Ok(Rc::default()),
            true => media::of_folder(self, &file, request.shape)?,
            false => self.list_in_file(&file, request)?,
        });
        let readings = &mut self.lists.borrow_mut().readings;
        if readings.len() < MOST_KNOWN {
            readings.push(Reading { file, request: request.clone(), list: list.clone() });
        }
        Ok(list)
    }

    /// The name of a list's file or folder, with the ending that it may lack.
    pub fn list_file(&self, name: &str) -> String {
        let with_ending =
            || HIDDEN_ENDINGS.iter().map(|ending| format!("{name}.{ending}")).find(|file| self.exists(file));
        let lacks_ending = !name.is_empty() && !name.contains('.') && !self.exists(name);
        lacks_ending.then(with_ending).flatten().unwrap_or(name.into())
    }

    pub fn is_list_folder(&self, name: &str) -> bool {
        !self.is_embedded(name) && (self.locate_folder(name).is_some() || (!name.contains('.') && !self.exists(name)))
    }

    fn list_in_file(&self, file: &str, request: &Request) -> Result<List, Missing> {
        let mut list = match &*self.source_of(file)? {
            Source::Packed(readings) => return packed::reading(readings, file, request),
            Source::Text(text) => of_grid(&grid::of_text(file, text, request.shape)?, file, request)?,
            Source::Imported(Imported::Sheets(sheets)) => {
                let (name, grid) = chosen_sheet(sheets, file, &request.sheet)?;
                let has_several = sheets.iter().filter(|(_, grid)| !grid.rows.is_empty()).count() > 1;
                of_grid(grid, &if has_several { format!("{file} › {name}") } else { file.into() }, request)?
            }
            Source::Imported(Imported::Questions(list)) if request.shape == Shape::Groups => {
                groups::by_answers(list.clone())
            }
            Source::Imported(Imported::Questions(list)) => list.clone(),
        };
        if request.shape != Shape::Table {
            media::find_in_cells(self, file, &mut list);
        }
        if request.shape == Shape::Items {
            item::share_answers(&mut list.items);
        }
        Ok(list)
    }

    fn source_of(&self, file: &str) -> Result<Rc<Source>, Missing> {
        if let Some((_, known)) = self.lists.borrow().sources.iter().find(|(own, _)| own == file) {
            return Ok(known.clone());
        }
        let bytes = if self.is_embedded(file) { self.text(file)?.as_bytes().into() } else { self.data(file)?.1 };
        let source = Rc::new(match packed::parse(&bytes) {
            Some(readings) => Source::Packed(readings),
            None => match self.importer.as_ref().and_then(|import| import(file, &bytes)) {
                Some(imported) => Source::Imported(imported?),
                None if encoding::is_document(&bytes) || grid::is_question_bank(file) => {
                    let hint = if self.importer.is_some() { ListHint::ListKinds.into() } else { Hint::PackForWeb };
                    return Err(Missing::new(Message::NotText { file: file.into() }, hint));
                }
                None => Source::Text(decode_text(&bytes)),
            },
        });
        let sources = &mut self.lists.borrow_mut().sources;
        if sources.len() < MOST_KNOWN {
            sources.push((file.into(), source.clone()));
        }
        Ok(source)
    }

    /// The names of a workbook's sheets that have any rows, with the lists of pupils last. Any other file has none.
    pub fn sheet_names(&self, file: &str) -> Vec<String> {
        let source = self.source_of(file);
        let Ok(Source::Imported(Imported::Sheets(sheets))) = source.as_deref() else { return Vec::new() };
        with_pupils_last(sheets).filter(|(_, grid)| !grid.rows.is_empty()).map(|(name, _)| name.clone()).collect()
    }

    /// The rows of a text or of a workbook's sheet, as they are cut for a list of items.
    pub fn grid_of(&self, file: &str, sheet: &str) -> Option<Grid> {
        match self.source_of(file).as_deref().ok()? {
            Source::Text(text) => grid::of_text(file, text, Shape::Items).ok(),
            Source::Imported(Imported::Sheets(sheets)) => Some(chosen_sheet(sheets, file, sheet).ok()?.1.clone()),
            _ => None,
        }
    }

    /// Whether a list's headings say that its columns are questions and answers, or the same words in several languages.
    pub fn has_usual_headings(&self, file: &str, sheet: &str) -> bool {
        self.grid_of(file, sheet)
            .is_some_and(|grid| headings::find(&grid, &Request::default(), false).headings.is_some())
    }

    /// How each list has been read, for its author.
    pub fn list_notes(&self, language: Language) -> Vec<String> {
        let mut notes = Vec::new();
        for note in self.lists.borrow().readings.iter().filter_map(|own| own.list.note.as_ref()) {
            let words = note.words(language);
            notes.extend((!notes.contains(&words)).then_some(words));
        }
        notes
    }

    /// Each file that has been read as a list, with all that was asked of it and could be given.
    pub fn lists_read(&self) -> Vec<(PathBuf, Readings)> {
        let known = self.lists.borrow();
        let of_file = |file: &String| {
            let readings = known
                .readings
                .iter()
                .filter(|own| own.file == *file)
                .map(|own| (own.request.clone(), own.list.clone()));
            Some((self.locate_file(file)?, readings.collect()))
        };
        known.sources.iter().filter_map(|(file, _)| of_file(file)).collect()
    }
}

fn of_grid(grid: &Grid, file: &str, request: &Request) -> Result<List, Missing> {
    let mut list = match request.shape {
        Shape::Items => rows::read(grid, file, request)?,
        Shape::Groups => groups::read(grid, file, request)?,
        Shape::Column => groups::one_column(grid, file, request)?,
        Shape::Table => {
            let item = |row: &Row| Item { choices: row.cells.clone(), ..Item::default() };
            List { items: grid.rows.iter().map(item).collect(), ..List::default() }
        }
    };
    list.warnings.extend(grid.warning.clone());
    if list.items.is_empty() && request.shape != Shape::Table {
        list.note = None;
        list.warnings.push(Missing::new(ListFault::ListIsEmpty { file: file.into() }, ListHint::AddRows));
    }
    Ok(list)
}

/// A workbook's sheets in the order in which they are tried. A teacher's marks must not be asked because a sheet was not named.
fn with_pupils_last(sheets: &[(String, Grid)]) -> impl Iterator<Item = &(String, Grid)> {
    let (of_pupils, others): (Vec<_>, Vec<_>) = sheets.iter().partition(|(_, grid)| headings::lists_pupils(grid));
    others.into_iter().chain(of_pupils)
}

/// The sheet with this name or number, or with neither the first that has a row below its headings, and so is no cover.
fn chosen_sheet<'a>(sheets: &'a [(String, Grid)], file: &str, wanted: &str) -> Result<&'a (String, Grid), Missing> {
    let plain = |name: &str| without_accents(name.trim()).to_lowercase();
    let found = match wanted.trim() {
        "" => {
            // A list that has just been emptied must not give way to the marks.
            let has_rows =
                |grid: &Grid, least| grid.rows.len() >= least && (least == 1 || !headings::lists_pupils(grid));
            let with_rows = |least: usize| with_pupils_last(sheets).find(|(_, grid)| has_rows(grid, least));
            with_rows(2).or(with_rows(1)).or(sheets.first())
        }
        wanted => {
            let by_number = || sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
            sheets.iter().find(|(name, _)| plain(name) == plain(wanted)).or_else(by_number)
        }
    };
    found.ok_or_else(|| {
        let names: Vec<_> = sheets.iter().map(|(name, _)| name.as_str()).collect();
        let hint = suggest(wanted, names.iter().copied()).unwrap_or(Hint::OneOf { choices: names.join(", ") });
        Missing::new(ListFault::ListLacksSheet { file: file.into(), name: wanted.into() }, hint)
    })
}
