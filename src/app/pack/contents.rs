//! The files that go into a pack, and warnings of those that it may miss.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::path::{Component, Path, PathBuf};

use super::names::{self, Purpose, Shape};
use super::page;
use super::shown::Shown;
use super::texts;
use crate::app::context::App;
use crate::app::disk::folder_of;
use crate::app::{bundled, playing};
use crate::assets::{Assets, Missing, has_ending, is_litter};
use crate::diagnostic::{Hint, Message, Span, Worded};
use crate::player::{LoadedScene, Player, file_of, scene_at};
use crate::syntax::with_deep_stack;

/// The most folders that are searched for the files that one name could mean.
const MOST_FOLDERS: usize = 200;

/// The same path without `.` and `..`, and from the root.
pub fn tidied(path: &Path) -> PathBuf {
    let whole = if bundled::list(folder_of(path)).is_some() || bundled::list(path).is_some() {
        path.into()
    } else {
        std::path::absolute(path).unwrap_or(path.into())
    };
    let mut tidy = PathBuf::new();
    for part in whole.components() {
        match part {
            Component::ParentDir => _ = tidy.pop(),
            Component::CurDir => {}
            other => tidy.push(other),
        }
    }
    tidy
}

/// A name that is put together while playing. It is worth its warning only if a file that fits it stays behind.
struct Doubt {
    /// Each file that fits, with the warning to give for it.
    candidates: Vec<(PathBuf, Worded)>,
}

pub struct Contents<'a> {
    app: &'a App,
    /// All paths are tidied.
    pub files: BTreeSet<PathBuf>,
    /// The folders that a scene lists or finds in a list, though they may have no file in the pack.
    pub folders: BTreeSet<PathBuf>,
    pub shown: Shown,
    /// The files that frames show and that hold no scene.
    pub plain_pages: BTreeSet<PathBuf>,
    /// The warnings that only a web pack gives: of frames that show sites, and of links that do not.
    pub web_warnings: Vec<Worded>,
    /// Whether to add the scenes that links open, which only the desktop's player can do from a pack.
    pub follows_links: bool,
    /// The files that have been started as scenes, or tried.
    started: HashSet<PathBuf>,
    /// The files that frames may show.
    framed: Vec<PathBuf>,
    warnings: Vec<Worded>,
    doubts: Vec<Doubt>,
}

impl<'a> Contents<'a> {
    pub fn new(app: &'a App) -> Self {
        Self {
            app,
            files: BTreeSet::new(),
            folders: BTreeSet::new(),
            shown: Shown::default(),
            plain_pages: BTreeSet::new(),
            web_warnings: Vec::new(),
            follows_links: false,
            started: HashSet::new(),
            framed: Vec::new(),
            warnings: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// Adds every scene of a file, whose first is playing in `first`.
    pub fn add_page(&mut self, path: &Path, first: Player) {
        let count = first.scene().map_or(0, |scene| scene.siblings);
        self.add_scene(path, first);
        let text = self.app.read(path).unwrap_or_default();
        for index in 1..count {
            self.add_scene(path, playing::read_only(self.app, path, &text, index));
        }
    }

    /// Adds one scene that has just started, and the pages that its frames may show, now or later.
    pub fn add_scene(&mut self, path: &Path, player: Player) {
        self.files.insert(tidied(path));
        self.started.insert(tidied(path));
        self.add_player(player);
        while let Some(page) = self.framed.pop() {
            if !has_ending(&page.to_string_lossy(), &["htm", "html", "scene"]) || !self.started.insert(tidied(&page)) {
                continue;
            }
            let player = playing::read_only(self.app, &page, &self.app.read(&page).unwrap_or_default(), 0);
            if player.scene().is_some() {
                self.add_player(player);
            } else {
                self.plain_pages.insert(tidied(&page));
            }
        }
    }

    fn add_player(&mut self, mut player: Player) {
        self.warnings.extend(player.take_diagnostics());
        self.shown.add_first_picture(&player);
        if player.scene().is_none() {
            // A browser needs the library that is at fault, to show the same error.
            self.add_files(player.all_assets().iter().flat_map(|assets| assets.files_found()));
        }
        for loaded in player.scenes() {
            let LoadedScene { scene, assets } = &loaded;
            // Listing a folder's pictures tries its other files too, and those may be private.
            let mut found = assets.files_found();
            let failed = assets.failed_pictures();
            found.retain(|file| !failed.contains(file));
            self.add_files(found);
            with_deep_stack(|| {
                self.add_files(texts::reachable(scene, assets));
                let uses = names::uses(scene);
                let asked_about =
                    uses.iter().filter(|used| used.purpose == Purpose::Optional).flat_map(|used| &used.shapes);
                let optional: HashSet<_> = asked_about.map(Shape::start).collect();
                for used in &uses {
                    let place = Place { loaded: &loaded, span: used.span, purpose: used.purpose, optional: &optional };
                    for shape in &used.shapes {
                        self.add_shape(&place, shape);
                    }
                }
            });
        }
    }

    fn add_files(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        self.files.extend(files.into_iter().map(|file| tidied(&file)));
    }

    fn add_shape(&mut self, place: &Place, shape: &Shape) {
        let added = match (shape, place.purpose) {
            (Shape::Listed | Shape::Number, _) => Ok(()),
            (_, Purpose::Link) => {
                self.check_link(place, shape.start());
                self.add_linked_scene(place, shape.start());
                Ok(())
            }
            (Shape::Exact(name), Purpose::Optional) => {
                self.folders.extend(place.loaded.assets.find_folder(name).map(|folder| tidied(&folder)));
                self.add_named(place, name).or(Ok(()))
            }
            (Shape::Between { start, end }, Purpose::Optional) => self.add_fitting(place, start, end).or(Ok(())),
            (Shape::Exact(name), Purpose::Images | Purpose::Folders) => self.add_folder(place, name),
            (Shape::Exact(name), _) => self.add_named(place, name),
            (Shape::Between { start, end }, _) => self.add_fitting(place, start, end),
        };
        if let Err(missing) = added {
            self.warnings.push(self.word(place, missing));
        }
    }

    fn word(&self, place: &Place, missing: Missing) -> Worded {
        missing.at(place.span).word(&place.loaded.scene.sources, self.app.language)
    }

    /// `start` is as much of the address as is known.
    fn check_link(&mut self, place: &Place, start: &str) {
        if !start.is_empty() && !start.trim().to_lowercase().starts_with("http") {
            let message = Message::LinkToNoSite { address: start.chars().take(80).collect() };
            self.web_warnings.push(self.word(place, Missing::new(message, Hint::LinkToASite)));
        }
    }

    fn add_linked_scene(&mut self, place: &Place, address: &str) {
        let assets = &place.loaded.assets;
        if self.follows_links
            && let Some(scene) = scene_at(assets, address)
        {
            self.add_files(assets.find_file(&file_of(address)).into_iter().chain([scene.path.clone()]));
            self.framed.push(scene.path);
        }
    }

    fn add_folder(&mut self, place: &Place, name: &str) -> Result<(), Missing> {
        let assets = &place.loaded.assets;
        let folder = assets.find_folder(name)?;
        self.folders.insert(tidied(&folder));
        if place.purpose == Purpose::Folders {
            self.folders.extend(assets.folders_in(name)?.iter().map(|inner| tidied(&folder.join(inner))));
        } else {
            let (pictures, _) = assets.pictures_in(name)?;
            self.add_files(pictures.iter().filter_map(|picture| assets.find_file(picture).ok()));
        }
        Ok(())
    }

    fn add_named(&mut self, place: &Place, name: &str) -> Result<(), Missing> {
        let LoadedScene { scene, assets } = place.loaded;
        let is_frame = place.purpose == Purpose::Frame;
        if is_frame && name.contains("//") {
            let message = Message::FrameNeedsNetwork { address: name.chars().take(80).collect() };
            self.web_warnings.push(self.word(place, Missing::new(message, Hint::LinkInstead)));
            return Ok(());
        }
        let name = if is_frame { without_query(name) } else { name };
        if name.starts_with("data:") || name.ends_with("vacio.gif") || assets.is_embedded(name) {
            return Ok(());
        }
        self.add_files(companions(name, place.purpose).iter().flat_map(|other| assets.find_file(other)));
        let found = if texts::is_media(name, scene) { assets.find_file(name) } else { assets.find_data(name) };
        let file = match found {
            Ok(file) => file,
            // A variable may hold other texts before it holds a name.
            Err(_) if !looks_like_a_file(name) => return Ok(()),
            Err(_) if place.optional.contains(name) => return Ok(()),
            Err(missing) => return Err(missing),
        };
        if is_frame {
            self.framed.push(file.clone());
        }
        self.add_files([file]);
        Ok(())
    }

    /// Deals with a name of which only the start and the end are known.
    fn add_fitting(&mut self, place: &Place, start: &str, end: &str) -> Result<(), Missing> {
        let LoadedScene { scene, assets } = place.loaded;
        if start.starts_with("data:") {
            return Ok(());
        }
        if start.contains("://") || (place.purpose == Purpose::Frame && start.contains(['?', '#'])) {
            return self.add_named(place, start);
        }
        let lists = matches!(place.purpose, Purpose::Images | Purpose::Folders);
        let end = if lists { "" } else { without_query(end) };
        if start.is_empty() && end.is_empty() {
            return Err(Missing::new(Message::NameUnknown, Hint::NameItInAText));
        }
        let mut candidates = Vec::new();
        for (name, file) in files_between(assets, start, end)? {
            if place.purpose == Purpose::Frame && !start.is_empty() && self.holds_a_scene(&file) {
                self.framed.push(file.clone());
                self.add_files([file]);
            } else if !lists || texts::is_media(&name, scene) {
                let missing = Missing::new(Message::MayBeMissed { file: name }, Hint::NameItInAText);
                candidates.push((tidied(&file), self.word(place, missing)));
            }
        }
        self.doubts.push(Doubt { candidates });
        Ok(())
    }

    fn holds_a_scene(&self, file: &Path) -> bool {
        has_ending(&file.to_string_lossy(), &["htm", "html", "scene"])
            && self.app.read(file).is_ok_and(|text| {
                !page::is_pack(text.as_bytes()) && playing::read_only(self.app, file, &text, 0).scene().is_some()
            })
    }

    /// The scenes' own faults, and what the pack may miss. Each is given once.
    pub fn warnings(&self) -> Vec<Worded> {
        let missed = self.doubts.iter().filter_map(|doubt| {
            doubt.candidates.iter().find(|(file, _)| !self.files.contains(file)).map(|(_, warning)| warning)
        });
        let mut seen = HashSet::new();
        let is_new = |warning: &&Worded| {
            let place = (!warning.is_about_a_file).then_some((warning.line, warning.column));
            seen.insert((tidied(Path::new(&warning.file)), warning.message.clone(), place))
        };
        self.warnings.iter().chain(missed).filter(is_new).cloned().collect()
    }
}

/// Where a file is used.
struct Place<'a> {
    loaded: &'a LoadedScene,
    span: Span,
    purpose: Purpose,
    /// The names that `exists` asks about, without which the scene can do.
    optional: &'a HashSet<&'a str>,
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

fn without_query(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default()
}

/// Whether a text has a stem and an ending.
fn looks_like_a_file(name: &str) -> bool {
    let Some((stem, ending)) = name.trim().rsplit_once('.') else { return false };
    let has_stem = !stem.is_empty() && !stem.ends_with(['/', '\\']);
    has_stem && (2..=5).contains(&ending.len()) && ending.chars().all(|letter| letter.is_ascii_alphanumeric())
}

/// The name and the path of each file, at any depth, whose name has this start and this end.
fn files_between(assets: &Assets, start: &str, end: &str) -> Result<Vec<(String, PathBuf)>, Missing> {
    let start = start.replace('\\', "/");
    let (top, _) = start.rsplit_once('/').unwrap_or_default();
    let prefix = if start.contains('/') { format!("{top}/") } else { String::new() };
    let mut waiting = VecDeque::from([(prefix, assets.find_folder(top)?)]);
    let (start, end) = (start.to_lowercase(), end.replace('\\', "/").to_lowercase());
    let mut files = Vec::new();
    for _ in 0..MOST_FOLDERS {
        let Some((prefix, folder)) = waiting.pop_front() else { break };
        let mut items = assets.disk.list(&folder).unwrap_or_default();
        items.sort();
        for (item, is_folder) in items {
            let name = format!("{prefix}{item}");
            if is_litter(&item) || item == "saves" || !name.to_lowercase().starts_with(&start) {
                continue;
            }
            if is_folder {
                waiting.push_back((name + "/", folder.join(item)));
            } else if name.to_lowercase().ends_with(&end) {
                files.push((name, folder.join(item)));
            }
        }
    }
    Ok(files)
}
