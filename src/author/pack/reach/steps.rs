//! What the built-in functions make of a text, and the values that are carried along the flow.

use escena_lang::assets::lists::{ITEM_CELLS, Item, Shape};
use escena_lang::assets::splitting::{BLOCK_SEPARATOR, filled_lines, lines_of_block, list_lines, stem};
use escena_lang::assets::{is_meant_as_picture, is_sound_name, is_workbook_name};
use escena_lang::assets::{table, without_accents};
use escena_lang::scene::control::option_parts;

use super::flow::{Position, Step};
use super::folders::Folders;
use super::pattern::{Pattern, UNKNOWN};

/// A text with more places at which to cut it has too many parts to try.
const MOST_CUTS: usize = 24;

/// One thing that an expression may give, or may hold in a vector.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Candidate {
    /// The positions that lead to the value through vectors, from the innermost. Empty if it is in no vector.
    pub cells: Vec<Position>,
    /// `None` for a number.
    pub text: Option<Pattern>,
}

impl Candidate {
    pub const NUMBER: Self = Self { cells: Vec::new(), text: None };

    pub fn of(text: Pattern) -> Self {
        Self { cells: Vec::new(), text: Some(text) }
    }

    pub fn unknown() -> Self {
        Self::of(Pattern::unknown())
    }

    fn exact(text: &str) -> Self {
        Self::of(Pattern::exact(text))
    }

    fn with_marks(text: &str) -> Self {
        Self::of(Pattern::with_marks(text))
    }

    /// A vector with this value at `position`.
    pub fn at(mut self, position: Position) -> Self {
        self.cells.push(position);
        self
    }
}

impl Step {
    /// Whether the step's text names a file or a folder.
    pub fn reads_the_disk(&self) -> bool {
        matches!(self, Self::Contents | Self::Images | Self::Folders | Self::List(_))
    }

    /// All that the step can give for a text, or for a number if `text` is `None`.
    pub fn apply(&self, text: Option<&Pattern>, folders: &Folders) -> Vec<Candidate> {
        match text {
            Some(text) => self.apply_to_text(text, folders),
            // The number is more likely a variable's first 0 than the name of a folder of photos such as `2024`.
            None if self.reads_the_disk() => {
                let could_be_a_name = !folders.names_like(&Pattern::number()).likely.is_empty();
                Vec::from_iter(could_be_a_name.then(Candidate::unknown))
            }
            None => self.apply_to_text(&Pattern::number(), folders),
        }
    }

    fn apply_to_text(&self, pattern: &Pattern, folders: &Folders) -> Vec<Candidate> {
        let text = pattern.as_str();
        let assets = folders.assets;
        match self {
            Self::Lower => vec![Candidate::with_marks(&text.to_lowercase())],
            Self::Upper => vec![Candidate::with_marks(&text.to_uppercase())],
            Self::Trim => vec![Candidate::with_marks(text.trim())],
            Self::WithoutAccents => vec![Candidate::with_marks(&without_accents(text))],
            Self::Stem => vec![Candidate::with_marks(stem(text))],
            Self::Character => characters(text).collect(),
            Self::MenuOption => {
                text.split(',').map(|option| Candidate::with_marks(option_parts(option, 0).0.trim())).collect()
            }
            Self::Split(separator) => split(text, separator.as_deref()),
            Self::Media { is_picture } => {
                let is_of_kind = if *is_picture { is_meant_as_picture(text) } else { is_sound_name(text) };
                Vec::from_iter(is_of_kind.then(|| Candidate::with_marks(text)))
            }
            _ if pattern.has_unknown_part() => vec![Candidate::unknown()],
            Self::Substring { .. } if !pattern.is_exact() => vec![Candidate::NUMBER, Candidate::unknown()],
            Self::Substring { from, to, may_be_one_character } => substrings(text, *from, *to, *may_be_one_character),
            Self::Contents => {
                let names = folders.names_like(pattern).likely.into_iter().filter(|name| folders.has(name));
                names.flat_map(|name| assets.text(&name)).map(|contents| Candidate::exact(&contents)).collect()
            }
            Self::Images | Self::Folders => {
                let names = folders.names_like(pattern).likely;
                let items =
                    names.iter().filter(|name| assets.locate_folder(name).is_some()).flat_map(|name| match self {
                        Self::Images => assets.pictures_in(name).map(|(pictures, _)| pictures),
                        _ => assets.folders_in(name),
                    });
                items.flatten().map(|item| Candidate::exact(&item).at(None)).collect()
            }
            Self::List(request) => {
                let is_read = |name: &String| request.shape != Shape::Table || is_workbook_name(name);
                let names = folders.names_like(pattern).likely.into_iter().filter(is_read);
                let lists: Vec<_> = names.filter_map(|name| assets.read_list(&name, request).ok()).collect();
                let items = lists.iter().flat_map(|list| &list.items);
                items.flat_map(|item| cells_of(item, request.shape)).map(|cell| cell.at(None)).collect()
            }
            Self::Lines => vector(list_lines(text).map(Candidate::exact)),
            Self::Table => {
                let rows = table(text).map(|table| table.rows).unwrap_or_default();
                grid(rows.iter().map(|row| vector(row.iter().map(|cell| Candidate::exact(cell)))))
            }
            Self::VectorFile => {
                filled_lines(text).map(str::trim).enumerate().map(|(place, line)| vector_line(line, place)).collect()
            }
            Self::MatrixFile { separator } => {
                grid(filled_lines(text).map(|line| vector(line.split(*separator).map(number_or_text))))
            }
            Self::ValueInBlock(name) => values_in_block(text, name),
        }
    }
}

/// The texts of an item, each in its cell. A row of a table has only its own.
fn cells_of(item: &Item, shape: Shape) -> Vec<Candidate> {
    if shape == Shape::Table {
        return vector(item.choices.iter().map(|cell| Candidate::exact(cell)));
    }
    let place = |name: &str| ITEM_CELLS.iter().position(|own| *own == name);
    let texts =
        [("prompt", &item.prompt), ("answer", &item.answer), ("picture", &item.picture), ("sound", &item.sound)];
    let mut cells: Vec<_> = texts.iter().map(|(name, text)| Candidate::exact(text).at(place(name))).collect();
    for (name, texts) in [("answers", &item.answers), ("wrong", &item.choices), ("choices", &item.choices)] {
        cells.extend(texts.iter().map(|text| Candidate::exact(text).at(None).at(place(name))));
    }
    cells
}

fn vector(cells: impl Iterator<Item = Candidate>) -> Vec<Candidate> {
    cells.enumerate().map(|(place, cell)| cell.at(Some(place))).collect()
}

fn grid(rows: impl Iterator<Item = Vec<Candidate>>) -> Vec<Candidate> {
    rows.enumerate().flat_map(|(place, row)| row.into_iter().map(move |cell| cell.at(Some(place)))).collect()
}

fn characters(text: &str) -> impl Iterator<Item = Candidate> {
    text.split_inclusive(|_| true).map(Candidate::with_marks)
}

fn split(text: &str, separator: Option<&str>) -> Vec<Candidate> {
    let pieces: Vec<_> = match separator {
        None => text.split_whitespace().map(Candidate::with_marks).collect(),
        Some("") => return characters(text).map(|character| character.at(None)).collect(),
        Some(separator) => text.split(separator).map(Candidate::with_marks).collect(),
    };
    if text.contains(UNKNOWN) {
        // The unknown part may hold separators, and so move the pieces after it.
        return pieces.into_iter().map(|piece| piece.at(None)).collect();
    }
    vector(pieces.into_iter())
}

/// The parts of a text. An end that is worked out while playing is tried at the edges of words, and the rest is unknown.
fn substrings(text: &str, from: Position, to: Position, may_be_one_character: bool) -> Vec<Candidate> {
    let letters: Vec<_> = text.chars().collect();
    let part =
        |one: usize, other: usize| Candidate::exact(&String::from_iter(&letters[one.min(other)..one.max(other)]));
    let is_edge = |place: &usize| {
        *place == 0
            || *place == letters.len()
            || !letters[place - 1..=*place].iter().all(|letter| letter.is_alphanumeric())
    };
    let cuts = |position: Position| match position {
        Some(place) => vec![place.min(letters.len())],
        None => (0..=letters.len()).filter(is_edge).take(MOST_CUTS).collect(),
    };
    let ends = cuts(to);
    let mut parts: Vec<_> =
        cuts(from).into_iter().flat_map(|start| ends.iter().map(move |end| part(start, *end))).collect();
    if may_be_one_character {
        parts.extend(characters(text));
    } else if from.is_none() || to.is_none() {
        parts.push(Candidate::unknown());
    }
    parts
}

fn is_number(text: &str) -> bool {
    text.trim().replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
}

fn unquoted(text: &str) -> Option<&str> {
    text.trim().strip_prefix('\'')?.strip_suffix('\'').filter(|inside| !inside.contains('\''))
}

fn number_or_text(cell: &str) -> Candidate {
    if is_number(cell) { Candidate::NUMBER } else { Candidate::exact(unquoted(cell).unwrap_or(cell.trim())) }
}

/// Each line of a vector's file is an expression, which is nearly always a number or a quoted text.
fn vector_line(line: &str, place: usize) -> Candidate {
    let assigned = line.split_once('=').and_then(|(_, value)| unquoted(value));
    match (unquoted(line), assigned) {
        (Some(text), _) => Candidate::exact(text).at(Some(place)),
        (None, Some(text)) => Candidate::exact(text).at(None),
        _ if is_number(line) => Candidate::NUMBER.at(Some(place)),
        _ => Candidate::unknown().at(Some(place)),
    }
}

/// The values of `name=value`, and the cells between `<name>` and `</name>`, read as a vector and as a matrix.
fn values_in_block(text: &str, name: &str) -> Vec<Candidate> {
    let items = lines_of_block(text, "").into_iter().flat_map(|line| line.split(BLOCK_SEPARATOR));
    let assignments = items.filter_map(|item| item.split_once('=')).filter(|(own, _)| own.trim() == name);
    let lines = lines_of_block(text, name);
    let as_vector = vector(lines.iter().copied().map(number_or_text));
    let as_matrix = grid(lines.iter().map(|line| vector(line.split(BLOCK_SEPARATOR).map(number_or_text))));
    assignments.map(|(_, value)| number_or_text(value)).chain(as_vector).chain(as_matrix).collect()
}
