//! The scenes that the program carries inside it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use escena_lang::diagnostic::Language;
use include_dir::{Dir, include_dir};

/// The copy of `scenes` that the build script has made, with no saved games.
static SCENES: Dir = include_dir!("$OUT_DIR/scenes");

/// The language whose lists the bundled scenes name. Until it is set, they name the English ones.
static LANGUAGE: OnceLock<Language> = OnceLock::new();

/// The virtual folder in which the bundled scenes appear to be.
const ROOT: &str = "(escena)";

/// The names of the bundled scenes, in the gallery's order.
pub const NAMES: [&str; 12] = [
    "memory",
    "cube",
    "slide",
    "tiles",
    "quiz",
    "sorter",
    "hangman",
    "crossword",
    "breakout",
    "algebra",
    "plot",
    "triangle",
];

/// The other bundled scenes, which the gallery offers as activities for a list.
const OTHER_NAMES: [&str; 8] = ["flashcards", "match", "wordsearch", "alphabet", "order", "gaps", "label", "exercise"];

pub fn all_names() -> impl Iterator<Item = &'static str> {
    NAMES.into_iter().chain(OTHER_NAMES)
}

pub fn path_of(name: &str) -> PathBuf {
    Path::new(ROOT).join(name).join(format!("{name}.scene"))
}

/// The name of the bundled scene at `path`, or `None` for any other file.
pub fn name_of(path: &Path) -> Option<&'static str> {
    all_names().find(|name| path_of(name) == path)
}

/// Makes the bundled scenes name their lists in the teacher's language. The choice is written into a scene's text, so
/// that a copy or a pack gives every pupil the same questions.
pub fn choose_lists(language: Language) {
    LANGUAGE.get_or_init(|| language);
}

pub fn file(path: &Path) -> Option<Vec<u8>> {
    let file = SCENES.get_file(path.strip_prefix(ROOT).ok()?)?;
    let is_to_change = LANGUAGE.get() == Some(&Language::Spanish) && name_of(path).is_some();
    Some(match file.contents_utf8().filter(|_| is_to_change) {
        Some(text) => text.split_inclusive('\n').map(with_spanish_list).collect::<String>().into(),
        None => file.contents().into(),
    })
}

/// Swaps the two names of a line such as `file := 'a.csv'  # en español: 'b.csv'`. Any other line stays as it is.
fn with_spanish_list(line: &str) -> String {
    match line.split('\'').collect::<Vec<_>>()[..] {
        [start, english, between, spanish, end] if between.contains("# en español:") => {
            [start, spanish, &between.replace("en español", "in English"), english, end].join("'")
        }
        _ => line.into(),
    }
}

pub fn has_file(path: &Path) -> bool {
    path.strip_prefix(ROOT).is_ok_and(|path| SCENES.get_file(path).is_some())
}

pub fn list(folder: &Path) -> Option<Vec<(String, bool)>> {
    let entries = SCENES.get_dir(folder.strip_prefix(ROOT).ok()?)?.entries().iter();
    entries.map(|entry| Some((entry.path().file_name()?.to_str()?.into(), entry.as_dir().is_some()))).collect()
}

/// The paths of all the files in a bundled folder, at any depth.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let files_of = |(name, is_folder)| if is_folder { files_in(&folder.join(name)) } else { vec![folder.join(name)] };
    list(folder).into_iter().flatten().flat_map(files_of).collect()
}
