//! The table of attributes, which validation, hints and the manual all read.

use std::sync::LazyLock;

use super::class::Class;
use crate::syntax::Dialect;
use crate::syntax::keywords::{english_name, keyword};

/// Declares [`ValueKind`] from rows of a variant and the manual's words for it.
macro_rules! value_kinds {
    ($($(#[$doc:meta])* $kind:ident $words:literal,)*) => {
        /// The kind of value that an attribute takes. `attributes.tsv` names these variants.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ValueKind { $($(#[$doc])* $kind),* }

        impl ValueKind {
            pub fn named(name: &str) -> Option<Self> {
                match name { $(stringify!($kind) => Some(Self::$kind),)* _ => None }
            }

            /// What the manual's tables call this kind.
            pub fn in_manual(self) -> &'static str {
                match self { $(Self::$kind => $words),* }
            }
        }
    };
}

value_kinds! {
    YesNo "yes/no", Number "number", Length "number or %", Angle "degrees", AngleOrPoint "degrees or point",
    Rotation "rotation", Point "point", Points "points", Size "(w,h)", Box "(x,y,w,h)", Interval "[a,b]", Vector "vector",
    Expression "expression", Condition "condition", Equation "equation", Pattern "pattern",
    Statements "statements", StatementsOrText "statements or text",
    Color "colour", ColorOrNo "colour or no", ColorOrYes "colour or yes",
    Text "text", File "file", Name "name", Names "names", Keys "keys", List "list",
    /// A word that is taken as it is written.
    Word "word",
    /// One of several keywords, in any of its spellings.
    Keyword "word",
    /// A point of a box, such as `a_top_left`.
    Anchor "word",
}

impl ValueKind {
    pub fn holds_statements(self) -> bool {
        matches!(self, Self::Statements | Self::StatementsOrText)
    }
}

const TABLE: &str = include_str!("attributes.tsv");

/// One line of `attributes.tsv`.
pub struct Row {
    pub classes: Vec<Class>,
    /// The attribute's English name.
    pub name: &'static str,
    /// `None` for an attribute that is accepted for the sake of pages and has no effect, as in the reference player.
    pub kind: Option<ValueKind>,
    /// Only scene files have the attribute.
    pub is_extension: bool,
    /// The manual's sentence, in English.
    pub meaning: &'static str,
}

impl Row {
    /// `None` if the line names an unknown class or kind.
    fn parse(line: &'static str) -> Option<Self> {
        let mut cells = line.split('\t');
        let classes = cells.next()?.split(',').map(Class::named).collect::<Option<_>>()?;
        let name = cells.next()?;
        let kind = if name.starts_with('-') { None } else { Some(ValueKind::named(cells.next()?)?) };
        let (is_extension, meaning) = (name.starts_with('+'), cells.next().unwrap_or_default());
        Some(Self { classes, name: name.trim_start_matches(['+', '-']), kind, is_extension, meaning })
    }
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| TABLE.lines().skip(1).filter_map(Row::parse).collect());

/// The attributes that an entry of this class may have in this spelling.
pub fn all(class: Class, dialect: Dialect) -> impl Iterator<Item = &'static Row> {
    ROWS.iter().filter(move |row| row.classes.contains(&class) && (dialect == Dialect::Scene || !row.is_extension))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_names_known_classes_and_a_known_kind() {
        for line in TABLE.lines().skip(1) {
            assert!(Row::parse(line).is_some(), "{line}");
        }
        assert!(Row::parse("G\tfill\tColour\tOf the inside.").is_none());
    }
}
