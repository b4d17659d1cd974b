//! The table of attributes, which validation, hints and the manual all read.

use std::sync::LazyLock;

use crate::syntax::Dialect;

pub struct Row {
    entries: &'static str,
    pub name: &'static str,
    /// The kind of value that it takes, in the manual's words.
    pub value: &'static str,
    pub is_extension: bool,
    /// Accepted for the sake of pages, and without effect, as in the reference player.
    pub is_inert: bool,
}

impl Row {
    pub fn applies(&self, entry: &str, dialect: Dialect) -> bool {
        self.entries.split(',').any(|own| own == entry) && (dialect == Dialect::Scene || !self.is_extension)
    }
}

pub static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let lines = include_str!("attributes.tsv").lines().filter(|line| !line.starts_with('#'));
    lines
        .filter_map(|line| {
            let mut cells = line.split('\t');
            let (entries, name) = (cells.next()?, cells.next()?);
            let (is_extension, is_inert) = (name.starts_with('+'), name.starts_with('-'));
            Some(Row {
                entries,
                name: name.trim_start_matches(['+', '-']),
                value: cells.next().unwrap_or_default(),
                is_extension,
                is_inert,
            })
        })
        .collect()
});

pub fn find(entry: &str, name: &str, dialect: Dialect) -> Option<&'static Row> {
    ROWS.iter().find(|row| row.name == name && row.applies(entry, dialect))
}
