//! Turns the names that reach each use into the files that it takes, and notes the files that it may miss.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use escena_lang::assets::is_workbook_name;
use escena_lang::assets::lists::{Request, Shape};
use escena_lang::assets::{Assets, Missing, has_ending, is_meant_as_picture, is_sound_name};
use escena_lang::diagnostic::{BUNDLED, Diagnostic, Message, Span};
use escena_player::file_of;

use super::flow::{Flow, Purpose, Use};
use super::folders::Folders;
use super::pattern::Pattern;
use crate::words::{AuthorHint, AuthorMessage};

const VIDEO_ENDINGS: [&str; 7] = ["mp4", "m4v", "mov", "webm", "ogv", "avi", "wmv"];
/// The most partly unknown names of one use that are looked for, and the most files that are noted for each.
const MOST_DOUBTS: usize = 20;
/// The most missing files that get a warning. Each takes a search for the name that was meant.
const MOST_MISSING: usize = 100;

/// The address of a frame or a link.
pub struct Address {
    pub span: Span,
    /// The whole address, or as much of its start as is known.
    pub text: String,
}

/// What one scene can use.
#[derive(Default)]
pub struct Reached {
    pub files: BTreeSet<PathBuf>,
    /// The files that `exists` finds. Unless they are among `files` too, the scene never sees their contents.
    pub asked_about: BTreeSet<PathBuf>,
    /// The folders that the scene lists, or finds in a list.
    pub folders: BTreeSet<PathBuf>,
    /// The names of the `files` that a frame can show.
    pub framed: BTreeSet<String>,
    pub framed_sites: Vec<Address>,
    pub links: Vec<Address>,
    /// For each use whose name is partly unknown, the name and the path of some files that fit and were not taken.
    pub doubts: BTreeMap<Span, Vec<(String, PathBuf)>>,
    /// Warnings of missing files, and of names of which nothing is known.
    pub warnings: Vec<Diagnostic>,
}

struct Selection<'a> {
    flow: &'a Flow,
    folders: &'a Folders<'a>,
    assets: &'a Assets,
    /// The names that `exists` asks about, without which the scene can do.
    optional: HashSet<&'a Pattern>,
    reached: Reached,
}

/// `names` has the names that reach each of the flow's uses.
pub fn select(flow: &Flow, names: &[BTreeSet<Pattern>], folders: &Folders) -> Reached {
    let uses = || flow.uses.iter().zip(names);
    let optional = uses().filter(|(used, _)| used.purpose == Purpose::Existence).flat_map(|(_, names)| names).collect();
    let mut selection = Selection { flow, folders, assets: folders.assets, optional, reached: Reached::default() };
    for (used, names) in uses() {
        selection.add_known(used, names);
    }
    // Doubts are about the files that no use has taken.
    for (used, names) in uses().filter(|(used, _)| !matches!(used.purpose, Purpose::Link | Purpose::Existence)) {
        for name in names.iter().filter(|name| name.has_unknown_part()).take(MOST_DOUBTS) {
            selection.add_doubt(used, name);
        }
    }
    selection.reached
}

impl Selection<'_> {
    fn add_known(&mut self, used: &Use, patterns: &BTreeSet<Pattern>) {
        let mut has_found_any = false;
        let mut absent = Vec::new();
        for pattern in patterns {
            let address = || Address { span: used.span, text: pattern.start().into() };
            if used.purpose == Purpose::Frame && pattern.start().contains("//") {
                self.reached.framed_sites.push(address());
                continue;
            }
            if used.purpose == Purpose::Link && !pattern.is_exact() {
                self.reached.links.push(address());
            }
            let pattern = without_query(pattern, used.purpose);
            if pattern.has_unknown_part() {
                continue;
            }
            let names = self.folders.names_like(&pattern);
            let taken = names.likely.iter().filter(|name| self.take(used, name)).count();
            has_found_any |= taken > 0;
            if taken == 0 && pattern.is_exact() {
                absent.push(pattern);
            }
            let unlikely = names.unlikely.into_iter().filter(|_| used.purpose != Purpose::Existence);
            let candidates = unlikely.filter_map(|name| self.assets.locate_file(&name).map(|file| (name, file)));
            self.note_doubt(used, candidates.collect());
        }
        // A name that is put together may never arise in play, such as one made from a list's heading.
        absent.retain(|name| !self.optional.contains(name) && (!has_found_any || self.flow.has_text(name)));
        for name in absent {
            self.warn_if_missing(used, name.as_str());
        }
    }

    /// Takes what a name means for this use, and tells whether there was anything.
    fn take(&mut self, used: &Use, name: &str) -> bool {
        let assets = self.assets;
        match used.purpose {
            Purpose::Link => {
                self.reached.links.push(Address { span: used.span, text: name.into() });
                true
            }
            Purpose::Images | Purpose::Folders => self.take_folder(used.purpose, name),
            Purpose::List(_) if name.trim().is_empty() => true,
            // Reading a list is all that it takes, since a pack holds each reading in place of the file.
            Purpose::List(index) => {
                let list = assets.read_list(name, &self.flow.requests[index]);
                if let Some(list) = list.as_ref().ok().filter(|_| assets.locate_folder(name).is_some()) {
                    self.reached.folders.extend(assets.locate_folder(name));
                    self.reached.files.extend(list.items.iter().filter_map(|item| assets.locate_file(&item.picture)));
                }
                list.is_ok()
            }
            Purpose::Data if is_workbook_name(name) => {
                assets.read_list(name, &Request { shape: Shape::Table, ..Request::default() }).is_ok()
            }
            _ if name.starts_with(BUNDLED) => true,
            Purpose::Existence => {
                self.reached.asked_about.extend(assets.locate_file(name));
                self.reached.folders.extend(assets.locate_folder(name).filter(|_| !name.trim().is_empty()));
                true
            }
            _ if name.ends_with("vacio.gif") || assets.is_embedded(name) => true,
            purpose => {
                let file = self.file_for(purpose, name).or_else(|| match purpose {
                    // An address may have its accents as `%C3%B1` and the like.
                    Purpose::Frame => self.file_for(purpose, &file_of(name)),
                    _ => None,
                });
                if file.is_some() && purpose == Purpose::Frame {
                    self.reached.framed.insert(name.into());
                }
                if file.is_some() || purpose == Purpose::Video {
                    self.reached
                        .files
                        .extend(companions(name, purpose).iter().flat_map(|other| assets.locate_file(other)));
                }
                let is_found = file.is_some();
                self.reached.files.extend(file);
                is_found
            }
        }
    }

    /// The file of this name, if it is one that a use with this purpose would show, play or read.
    fn file_for(&self, purpose: Purpose, name: &str) -> Option<PathBuf> {
        let file = self.assets.locate_file(name)?;
        let is_media = is_media_for(purpose, &file.to_string_lossy());
        let is_usable = match purpose {
            Purpose::Picture | Purpose::Button => is_media || self.assets.picture(name).is_ok(),
            Purpose::Sound | Purpose::Video => is_media || self.assets.sound(name).is_ok(),
            _ => is_media || self.assets.find_data(name).is_ok(),
        };
        is_usable.then_some(file)
    }

    fn take_folder(&mut self, purpose: Purpose, name: &str) -> bool {
        let assets = self.assets;
        let Some(folder) = assets.locate_folder(name) else { return false };
        if purpose == Purpose::Folders {
            // The folders beside the scene may be the teacher's own, and even their names can be private.
            if !name.trim_matches(['.', '/', '\\', ' ']).is_empty() {
                self.reached.folders.extend(assets.folders_in(name).iter().flatten().map(|inner| folder.join(inner)));
            }
        } else if let Ok((pictures, _)) = assets.pictures_in(name) {
            self.reached.files.extend(pictures.iter().filter_map(|picture| assets.locate_file(picture)));
        }
        self.reached.folders.insert(folder);
        true
    }

    fn warn_if_missing(&mut self, used: &Use, name: &str) {
        if self.reached.warnings.len() >= MOST_MISSING || name.starts_with("data:") {
            return;
        }
        let found = match used.purpose {
            // A scene may take either a folder or a list under one name.
            Purpose::Images if !self.assets.is_list_folder(&self.assets.list_file(name)) => return,
            Purpose::Images | Purpose::Folders => self.assets.find_folder(name),
            Purpose::Requested if !name.trim().is_empty() && self.assets.locate_folder(name).is_some() => {
                Err(Missing::new(Message::MissingFile { file: name.into() }, AuthorHint::NameItInNeeds))
            }
            // A variable may hold other texts before it holds a name.
            _ if !looks_like_a_file(name) => return,
            Purpose::Data | Purpose::Frame | Purpose::List(_) => self.assets.find_data(name),
            _ => self.assets.find_file(name),
        };
        self.reached.warnings.extend(found.err().map(|missing| missing.at(used.span)));
    }

    fn add_doubt(&mut self, used: &Use, pattern: &Pattern) {
        let pattern = without_query(pattern, used.purpose);
        let lists = matches!(used.purpose, Purpose::Images | Purpose::Folders);
        let end = if lists { "" } else { pattern.end() };
        if !pattern.has_unknown_part() || pattern.start().starts_with("data:") || pattern.start().contains("//") {
            return;
        }
        if pattern.start().is_empty() && end.is_empty() {
            let warning = Diagnostic::warning(used.span, AuthorMessage::NameUnknown).hint(AuthorHint::NameItInNeeds);
            return self.reached.warnings.push(warning);
        }
        let takes_any_file =
            matches!(used.purpose, Purpose::Data | Purpose::List(_) | Purpose::Frame | Purpose::Requested);
        let is_left_out = |name: &str, file: &Path| {
            (takes_any_file || is_media_for(used.purpose, name)) && !self.reached.files.contains(file)
        };
        let candidates = self.folders.files_between(&pattern, end, MOST_DOUBTS, is_left_out);
        self.note_doubt(used, candidates);
    }

    /// Adds to the one doubt that each use may have.
    fn note_doubt(&mut self, used: &Use, candidates: Vec<(String, PathBuf)>) {
        if !candidates.is_empty() {
            let noted = self.reached.doubts.entry(used.span).or_default();
            noted.extend(candidates.into_iter().take(MOST_DOUBTS - noted.len()));
        }
    }
}

/// Whether a name has the ending of a picture, a sound or a video that a use with this purpose takes.
fn is_media_for(purpose: Purpose, name: &str) -> bool {
    let is_picture = is_meant_as_picture(name) || has_ending(name, &["heic", "heif"]);
    let can_be_played = is_sound_name(name) || has_ending(name, &VIDEO_ENDINGS);
    match purpose {
        Purpose::Picture | Purpose::Button | Purpose::Images | Purpose::Folders => is_picture,
        Purpose::Sound | Purpose::Video => can_be_played,
        Purpose::Frame | Purpose::Requested => is_picture || can_be_played,
        Purpose::Data | Purpose::List(_) | Purpose::Link | Purpose::Existence => false,
    }
}

/// The names of the files that the player looks for beside one that is named.
fn companions(name: &str, purpose: Purpose) -> Vec<String> {
    let (stem, ending) = name.rsplit_once('.').filter(|(_, ending)| !ending.contains('/')).unwrap_or((name, ""));
    match purpose {
        Purpose::Button => ["over", "down"].map(|state| format!("{stem}_{state}.{ending}")).into(),
        Purpose::Video => ["mp4", "webm", "ogv", "ogg", "png"].map(|ending| format!("{stem}.{ending}")).into(),
        _ => Vec::new(),
    }
}

/// The part of a frame's address that names its file.
fn without_query(pattern: &Pattern, purpose: Purpose) -> Pattern {
    match pattern.as_str().split_once(['?', '#']) {
        Some((file, _)) if purpose == Purpose::Frame => Pattern::with_marks(file),
        _ => pattern.clone(),
    }
}

/// Whether a text has a stem and an ending.
fn looks_like_a_file(name: &str) -> bool {
    let Some((stem, ending)) = name.trim().rsplit_once('.') else { return false };
    let has_stem = !stem.is_empty() && !stem.ends_with(['/', '\\']);
    has_stem && (2..=5).contains(&ending.len()) && ending.chars().all(|letter| letter.is_ascii_alphanumeric())
}
