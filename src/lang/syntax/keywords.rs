//! Every spelling of every keyword, and the one name that the rest of the program knows it by.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::dialect::Dialect;

/// Ordinary spellings that scene files accept besides those of Descartes, and that the manual prefers.
const PREFERRED: &[(&str, &str)] =
    &[("expression", "expresion"), ("pause", "delay"), ("grid", "net"), ("grid10", "net10"), ("once", "only-once")];

/// The other spellings that only scene files accept.
const ALSO_ACCEPTED: &[(&str, &str)] = &[
    ("italic", "italics"),
    ("int-color", "int-colour"),
    ("title", "title"),
    ("título", "title"),
    ("math", "math"),
    ("matemáticas", "math"),
    ("form", "form"),
    ("forma", "form"),
    ("Escena", "Scene"),
    ("Scene", "Scene"),
    ("Pantalla", "Screen"),
    ("Screen", "Screen"),
    ("Papel", "Paper"),
    ("Paper", "Paper"),
    ("sticky", "sticky"),
    ("pegado", "sticky"),
    ("Actividad", "Activity"),
    ("Activity", "Activity"),
    ("key", "key"),
    ("tecla", "key"),
    ("circle", "circle"),
    ("círculo", "circle"),
    ("circunferencia", "circle"),
    ("line", "line"),
    ("recta", "line"),
    ("ray", "ray"),
    ("semirrecta", "ray"),
    ("angle", "angle"),
    ("ángulo", "angle"),
    ("angulo", "angle"),
    ("through", "through"),
    ("pasa_por", "through"),
    ("measure", "measure"),
    ("medida", "measure"),
    ("marks", "marks"),
    ("marcas", "marks"),
    ("snap", "snap"),
    ("imán", "snap"),
    ("iman", "snap"),
    ("directed", "directed"),
    ("orientado", "directed"),
    ("trazo", "lineDash"),
    ("rayas", "dash"),
    ("Theme", "Theme"),
    ("Tema", "Theme"),
    ("fluid", "fluid"),
    ("fluida", "fluid"),
    ("theme", "theme"),
    ("tema", "theme"),
    ("margin", "margin"),
    ("margen", "margin"),
    ("in", "in"),
    ("en", "in"),
    ("grow", "grow"),
    ("crece", "grow"),
    ("gap", "gap"),
    ("hueco", "gap"),
    ("aspect", "aspect"),
    ("proporción", "aspect"),
    ("span", "span"),
    ("abarca", "span"),
    ("row", "row"),
    ("fila", "row"),
    ("column", "column"),
    ("columna", "column"),
    ("wrap", "wrap"),
    ("renglones", "wrap"),
    ("from", "from"),
    ("desde", "from"),
    ("corners", "corners"),
    ("esquinas", "corners"),
    ("paper", "paper"),
    ("papel", "paper"),
    ("ink", "ink"),
    ("tinta", "ink"),
    ("quiet", "quiet"),
    ("tenue", "quiet"),
    ("accent", "accent"),
    ("acento", "accent"),
    ("highlight", "highlight"),
    ("resalte", "highlight"),
    ("wrong", "wrong"),
    ("fallo", "wrong"),
    ("rejilla", "grid"),
    ("deslizador", "slider"),
    ("fluido", "fluid"),
    ("acierto", "right"),
];

/// Each spelling that only scene files accept, with the English name of its keyword.
fn scene_spellings() -> impl Iterator<Item = (&'static str, &'static str)> {
    PREFERRED.iter().chain(ALSO_ACCEPTED).copied()
}

/// `keywords.tsv`, by spelling.
#[derive(Default)]
struct Tables {
    words: HashMap<&'static str, &'static str>,
    /// The English name of each keyword, by its `loose` spellings.
    loose_words: HashMap<String, &'static str>,
    colors: HashMap<&'static str, u32>,
    css_colors: HashMap<&'static str, u32>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut tables = Tables::default();
    for row in escena_grammar::KEYWORDS.lines().filter(|row| !row.starts_with("# ")) {
        let first = row.split('\t').next().unwrap_or_default();
        match first.strip_prefix('#').and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(color) => tables.colors.extend(row.split('\t').map(|spelling| (spelling, color))),
            None => tables.words.extend(row.split('\t').map(|spelling| (spelling, first))),
        }
    }
    for (spelling, &name) in &tables.words {
        // Of two keywords that are spelled loosely alike, the first in the alphabet wins.
        let known = tables.loose_words.entry(loose(spelling)).or_insert(name);
        *known = name.min(known);
    }
    tables.colors.insert("grey", 0x808080);
    tables.css_colors =
        css_colors().filter_map(|(name, digits)| Some((name, u32::from_str_radix(digits, 16).ok()?))).collect();
    tables
});

/// The English name of the keyword that `spelling` spells.
pub fn keyword(spelling: &str, dialect: Dialect) -> Option<&'static str> {
    let exact = TABLES.words.get(spelling).copied();
    if exact.is_some() || dialect == Dialect::Page {
        return exact;
    }
    if let Some((_, name)) = scene_spellings().find(|(other, _)| *other == spelling) {
        return Some(name);
    }
    TABLES.loose_words.get(&loose(spelling)).copied()
}

/// A spelling without the differences between a space, a hyphen and an underscore, which scene files ignore.
fn loose(spelling: &str) -> String {
    // One spelling of `stretch` ends in a space.
    spelling.trim().replace([' ', '-'], "_")
}

/// The English name of a keyword. Any other word is its own name, in a scene file with hyphens for its underscores.
pub fn english_name(word: &str, dialect: Dialect) -> String {
    match (keyword(word, dialect), dialect) {
        (Some(name), _) => name.into(),
        (None, Dialect::Page) => word.into(),
        (None, Dialect::Scene) => word.replace('_', "-"),
    }
}

/// Every way to write the keyword `name`, for hints.
pub fn spellings(name: &str, dialect: Dialect) -> impl Iterator<Item = &str> {
    let ordinary = scene_spellings().filter(move |_| dialect == Dialect::Scene);
    let all = TABLES.words.iter().map(|(&spelling, &name)| (spelling, name)).chain(ordinary);
    all.filter(move |&(_, other)| other == name).map(|(spelling, _)| spelling).chain([name])
}

/// The spelling of `name` that the manual uses.
pub fn usual_spelling(name: &'static str) -> &'static str {
    PREFERRED.iter().find(|(_, other)| *other == name).map_or(name, |(spelling, _)| spelling)
}

/// The Spanish spelling of a keyword or a colour, if it has one.
pub fn spanish_spelling(name: &str) -> Option<&'static str> {
    let is_english = |spelling: &str| spelling == name || ["italic", "int-color"].contains(&spelling);
    let of_scenes = ALSO_ACCEPTED.iter().find(|(spelling, own)| *own == name && !is_english(spelling));
    let of_row = |row: &'static str| {
        let mut cells = row.split('\t').skip_while(|cell| cell.starts_with('#'));
        cells.next().filter(|english| *english == name).and(cells.next())
    };
    of_scenes.map(|(spelling, _)| *spelling).or_else(|| escena_grammar::KEYWORDS.lines().find_map(of_row))
}

/// The `rrggbb` of a colour's name.
pub fn named_color(name: &str) -> Option<u32> {
    TABLES.colors.get(name).copied()
}

pub fn color_names() -> impl Iterator<Item = &'static str> {
    TABLES.colors.keys().copied()
}

/// The name and the `rrggbb` of each colour of CSS.
pub fn css_colors() -> impl Iterator<Item = (&'static str, &'static str)> {
    escena_grammar::CSS_COLORS.lines().filter_map(|row| row.split_once('\t'))
}

/// The `rrggbb` of a name of CSS, in any letter case. Where Descartes has that name too, its own colour is given.
pub fn css_color(name: &str) -> Option<u32> {
    let name = name.to_ascii_lowercase();
    named_color(&name).or_else(|| TABLES.css_colors.get(&*name).copied())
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
