//! Finds the names on the disk that fit a pattern. Each folder is listed and indexed once.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use escena_lang::assets::{Assets, folded};

use super::pattern::{NUMBER, Pattern, UNKNOWN, fitting_starts};

/// A longer number in a file's name is more likely a date or an identity card's than one that a scene counts up to.
const MOST_DIGITS: usize = 4;
/// A file that has only a number for a name is likely the scene's if that is at most this far above another's, or 0.
const LONGEST_GAP: u32 = 100;
/// The most folders that are searched for the files that a partly unknown name could mean.
const MOST_FOLDERS: usize = 200;
/// A longer text names no file.
const MOST_NAME_BYTES: usize = 1000;

/// The names that a pattern stands for. Some may name nothing.
#[derive(Default)]
pub struct Names {
    pub likely: Vec<String>,
    /// The names whose numbers look like those of a teacher's own files.
    pub unlikely: Vec<String>,
}

/// The folded names of a folder's items, by their `without_numbers`.
type Index = HashMap<String, Vec<String>>;
/// The name and the path of each file under a folder, by its folded name.
type Tree = BTreeMap<String, (String, PathBuf)>;

pub struct Folders<'a> {
    pub assets: &'a Assets,
    indexes: RefCell<HashMap<PathBuf, Rc<Index>>>,
    trees: RefCell<HashMap<String, Rc<Tree>>>,
}

/// A name without its numbers and its ending. `card1.png` and `card22.jpg` both give `card`.
fn without_numbers(name: &str) -> String {
    let is_digit = |character: char| character.is_ascii_digit() || character == NUMBER;
    let ending = name.match_indices('.').find(|(place, _)| !name[place + 1..].starts_with(is_digit));
    let stem = &name[..ending.map_or(name.len(), |(place, _)| place)];
    stem.replace(|character| is_digit(character) || matches!(character, '-' | '.'), "")
}

fn digits_in(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

fn is_only_an_ending(text: &str) -> bool {
    text.strip_prefix('.').is_some_and(|ending| ending.chars().all(|letter| letter.is_ascii_alphanumeric()))
}

/// Sorts out names such as `7.png`. With no word or folder to go by, only counting tells them from `2024.png`.
fn counted_from_zero(mut names: Vec<String>) -> Names {
    let number_of = |name: &str| name.rsplit_once('.').and_then(|(stem, _)| stem.parse::<u32>().ok());
    names.sort_by_key(|name| number_of(name));
    let mut highest = 0;
    let (likely, unlikely) = names.into_iter().partition(|name| {
        let next = number_of(name).filter(|number| number - highest <= LONGEST_GAP);
        highest = next.unwrap_or(highest);
        next.is_some()
    });
    Names { likely, unlikely }
}

impl<'a> Folders<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self { assets, indexes: RefCell::default(), trees: RefCell::default() }
    }

    /// Whether a name means a file, or a text that the page holds in place of one.
    pub fn has(&self, name: &str) -> bool {
        self.assets.is_embedded(name) || self.assets.locate_file(name).is_some()
    }

    /// The names that a pattern with no unknown part stands for, with the numbers that are on the disk.
    pub fn names_like(&self, pattern: &Pattern) -> Names {
        if pattern.as_str().len() > MOST_NAME_BYTES {
            return Names::default();
        }
        if pattern.is_exact() {
            return Names { likely: vec![pattern.as_str().into()], unlikely: Vec::new() };
        }
        let mut names = vec![String::new()];
        for step in pattern.as_str().trim().split_inclusive(['/', '\\']) {
            names = names.iter().flat_map(|folder| self.with_step(folder, step)).collect();
        }
        if pattern.as_str().trim().strip_prefix(NUMBER).is_some_and(is_only_an_ending) {
            return counted_from_zero(names);
        }
        let most_digits = digits_in(pattern.as_str()) + MOST_DIGITS * pattern.as_str().matches(NUMBER).count();
        let (likely, unlikely) = names.into_iter().partition(|name| digits_in(name) <= most_digits);
        Names { likely, unlikely }
    }

    /// Adds one step of a path to `folder`, which is empty or ends in a slash.
    fn with_step(&self, folder: &str, step: &str) -> Vec<String> {
        let Some(last_number) = step.rfind(NUMBER) else { return vec![format!("{folder}{step}")] };
        let Some(path) = self.assets.locate_folder(folder) else { return Vec::new() };
        // The end stays as the scene has it, and finding the file later forgives its spelling as playing does.
        let (start, end) = step.split_at(last_number + NUMBER.len_utf8());
        let start = folded(start);
        let mut names = Vec::new();
        let key = without_numbers(&folded(step.trim_end_matches(['/', '\\'])));
        for item in self.index(&path).get(&key).into_iter().flatten() {
            names.extend(
                fitting_starts(&start, item).into_iter().map(|length| format!("{folder}{}{end}", &item[..length])),
            );
        }
        names.sort();
        names.dedup();
        names
    }

    fn index(&self, folder: &Path) -> Rc<Index> {
        let mut indexes = self.indexes.borrow_mut();
        let index = indexes.entry(folder.into()).or_insert_with(|| {
            let listing = self.assets.list(folder);
            let mut index = Index::new();
            for item in listing.files.iter().chain(&listing.folders).map(|item| folded(item)) {
                index.entry(without_numbers(&item)).or_default().push(item);
            }
            index.into()
        });
        index.clone()
    }

    /// The first `count` wanted files, at any depth, whose names start as `pattern` does and have this end.
    pub fn files_between(
        &self,
        pattern: &Pattern,
        end: &str,
        count: usize,
        is_wanted: impl Fn(&str, &Path) -> bool,
    ) -> Vec<(String, PathBuf)> {
        let known = pattern.as_str().split(UNKNOWN).next().unwrap_or_default();
        let [start, known, end] = [pattern.start(), known, end].map(|part| part.replace('\\', "/"));
        let tree = self.tree(&start[..start.rfind('/').map_or(0, |slash| slash + 1)]);
        let [start, known, end] = [start, known, end].map(|part| folded(&part));
        let fitting = tree.range(start.clone()..).take_while(|(name, _)| name.starts_with(&start));
        let files = fitting
            .filter(|(name, _)| name.ends_with(&end) && !fitting_starts(&known, name).is_empty())
            .map(|(_, file)| file);
        files.filter(|(name, path)| is_wanted(name, path)).take(count).cloned().collect()
    }

    /// The files at any depth under `top`, which is empty or ends in a slash.
    fn tree(&self, top: &str) -> Rc<Tree> {
        let mut trees = self.trees.borrow_mut();
        let tree = trees.entry(top.into()).or_insert_with(|| {
            let mut tree = Tree::new();
            let mut waiting = VecDeque::from_iter(self.assets.locate_folder(top).map(|path| (top.to_owned(), path)));
            for _ in 0..MOST_FOLDERS {
                let Some((prefix, folder)) = waiting.pop_front() else { break };
                let listing = self.assets.list(&folder);
                waiting.extend(listing.folders.iter().map(|inner| (format!("{prefix}{inner}/"), folder.join(inner))));
                for file in listing.files {
                    let name = format!("{prefix}{file}");
                    tree.insert(folded(&name), (name, folder.join(file)));
                }
            }
            tree.into()
        });
        tree.clone()
    }
}
