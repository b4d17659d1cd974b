//! Every spelling of every keyword, and the one name that the rest of the program knows it by.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Dialect;

/// Ordinary spellings that scene files accept besides those of Descartes.
const ORDINARY: &[(&str, &str)] = &[
    ("expression", "expresion"),
    ("pause", "delay"),
    ("grid", "net"),
    ("grid10", "net10"),
    ("once", "only-once"),
    ("italic", "italics"),
    ("int-color", "int-colour"),
    ("title", "title"),
    ("título", "title"),
    ("Escena", "Scene"),
    ("Scene", "Scene"),
];

struct Tables {
    words: HashMap<&'static str, &'static str>,
    colors: HashMap<&'static str, u32>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut tables = Tables { words: HashMap::new(), colors: HashMap::new() };
    for row in include_str!("../../grammar/keywords.tsv").lines().filter(|row| !row.starts_with("# ")) {
        let first = row.split('\t').next().unwrap_or_default();
        match first.strip_prefix('#').and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(color) => tables.colors.extend(row.split('\t').map(|spelling| (spelling, color))),
            None => tables.words.extend(row.split('\t').map(|spelling| (spelling, first))),
        }
    }
    tables.colors.insert("grey", 0x808080);
    tables
});

/// The English name of the keyword that `spelling` spells.
pub fn keyword(spelling: &str, dialect: Dialect) -> Option<&'static str> {
    let exact = |spelling: &str| TABLES.words.get(spelling).copied();
    let ordinary = || ORDINARY.iter().find(|(other, _)| *other == spelling).map(|&(_, name)| name);
    match dialect {
        Dialect::Page => exact(spelling),
        Dialect::Scene => exact(spelling).or_else(ordinary).or_else(|| {
            // One spelling of `stretch` ends in a space, and some mix spaces with underscores.
            let loose = |text: &str| text.trim().replace([' ', '-'], "_");
            let wanted = loose(spelling);
            TABLES.words.iter().filter(|(other, _)| loose(other) == wanted).map(|(_, &name)| name).min()
        }),
    }
}

/// Every way to write the keyword `name`, for hints.
pub fn spellings(name: &str, dialect: Dialect) -> impl Iterator<Item = &str> {
    let ordinary = ORDINARY.iter().copied().filter(move |_| dialect == Dialect::Scene);
    let all = TABLES.words.iter().map(|(&spelling, &name)| (spelling, name)).chain(ordinary);
    all.filter(move |&(_, other)| other == name).map(|(spelling, _)| spelling).chain([name])
}

/// The spelling of `name` that the manual uses.
pub fn usual_spelling(name: &'static str) -> &'static str {
    ORDINARY[..5].iter().find(|(_, other)| *other == name).map_or(name, |(spelling, _)| spelling)
}

/// The `rrggbb` of a colour's name.
pub fn named_color(name: &str) -> Option<u32> {
    TABLES.colors.get(name).copied()
}

pub fn color_names() -> impl Iterator<Item = &'static str> {
    TABLES.colors.keys().copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn red_is_both_a_colour_and_the_grid() {
        assert_eq!(keyword("red", Dialect::Page), Some("net"));
        assert_eq!(named_color("red"), Some(0xff0000));
    }

    #[test]
    fn ordinary_spellings_are_for_scene_files_only() {
        assert_eq!(keyword("fuente_puntos", Dialect::Scene), Some("font_size"));
        assert_eq!(keyword("pause", Dialect::Scene), Some("delay"));
        assert_eq!(keyword("pause", Dialect::Page), None);
    }
}
