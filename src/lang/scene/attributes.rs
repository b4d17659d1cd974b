//! The table of attributes, which validation, hints and the manual all read.

use std::sync::LazyLock;

use super::class::Class;
use crate::syntax::Dialect;
use crate::syntax::keywords::{english_name, keyword};

/// One line of `attributes.tsv`.
pub struct Row {
    classes: Vec<Class>,
    /// The attribute's English name.
    pub name: &'static str,
    /// The kind of value that it takes, in the manual's words.
    value: &'static str,
    /// Only scene files have it.
    pub is_extension: bool,
    /// It is accepted for the sake of pages, and has no effect, as in the reference player.
    pub is_inert: bool,
}

impl Row {
    fn parse(line: &'static str) -> Option<Self> {
        let mut cells = line.split('\t');
        let classes = cells.next()?.split(',').filter_map(Class::named).collect();
        let name = cells.next()?;
        Some(Self {
            classes,
            name: name.trim_start_matches(['+', '-']),
            value: cells.next().unwrap_or_default(),
            is_extension: name.starts_with('+'),
            is_inert: name.starts_with('-'),
        })
    }

    pub fn takes_yes_or_no(&self) -> bool {
        self.value.starts_with("yes/no")
    }

    pub fn takes_color(&self) -> bool {
        self.value.starts_with("colour")
    }
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    include_str!("attributes.tsv").lines().filter(|line| !line.starts_with('#')).filter_map(Row::parse).collect()
});

/// The attributes that an entry of this class may have in this spelling.
pub fn all(class: Class, dialect: Dialect) -> impl Iterator<Item = &'static Row> {
    ROWS.iter().filter(move |row| row.classes.contains(&class) && (dialect == Dialect::Scene || !row.is_extension))
}

/// Whether the attribute with this English name holds a condition.
pub fn takes_condition(name: &str) -> bool {
    static NAMES: LazyLock<Vec<&str>> =
        LazyLock::new(|| ROWS.iter().filter(|row| row.value == "condition").map(|row| row.name).collect());
    // The `range` of a sequence is an interval.
    name != "range" && NAMES.contains(&name)
}

pub fn find(class: Class, name: &str, dialect: Dialect) -> Option<&'static Row> {
    all(class, dialect).find(|row| row.name == name)
}

/// An attribute's name as an author wrote it, taken apart.
pub struct AttributeName<'a> {
    /// The `s.` of `s.steps`. Most attributes have none.
    pub owner: &'a str,
    /// The English name of the rest.
    pub word: String,
}

impl<'a> AttributeName<'a> {
    pub fn parse(written: &'a str, dialect: Dialect) -> Self {
        // A keyword such as `O.x` has a dot of its own.
        let owner_length = match written.rfind('.') {
            Some(dot) if keyword(written, dialect).is_none() => dot + 1,
            _ => 0,
        };
        let (owner, word) = written.split_at(owner_length);
        Self { owner, word: english_name(word, dialect) }
    }
}
