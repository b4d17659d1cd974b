//! The files that go into a pack, and warnings of those that it may miss.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use escena_lang::assets::lists::{Readings, packed_text};
use escena_lang::assets::{Assets, has_ending};
use escena_lang::diagnostic::{Diagnostic, Span, Worded};
use escena_player::{LoadedScene, Player, file_of, scene_at};

use super::paths::tidied;
use super::reach::{self, Address};
use super::scales::PictureScales;
use crate::context::App;
use crate::playing;
use crate::words::{AuthorHint, AuthorMessage};

pub struct Contents<'a> {
    app: &'a App,
    /// The files that go in. Like every path in this struct, they have been `tidied`.
    pub files: BTreeSet<PathBuf>,
    /// The files that are read as lists, with what is asked of each.
    lists: BTreeMap<PathBuf, Readings>,
    /// The files that `exists` asks about.
    asked_about: BTreeSet<PathBuf>,
    /// The folders that a scene lists or finds in a list, though they may have no file in the pack.
    pub folders: BTreeSet<PathBuf>,
    pub picture_scales: PictureScales,
    /// Some scene uses what the small player lacks.
    pub needs_whole_player: bool,
    /// The files that frames show and that hold no scene.
    pub plain_pages: BTreeSet<PathBuf>,
    /// The warnings that only a web pack gives: of frames that show sites, and of links that do not.
    pub web_warnings: Vec<Worded>,
    /// Whether to add the scenes that links open, which only the desktop's player can do from a pack.
    pub follows_links: bool,
    /// The files that have already been started as scenes, whether or not they played.
    started: HashSet<PathBuf>,
    /// The files that frames may show.
    framed: Vec<PathBuf>,
    warnings: Vec<Worded>,
    /// For each file name that is only partly known, the files that fit it, each with the warning to give if that file
    /// is left out.
    doubts: Vec<Vec<(PathBuf, Worded)>>,
}

impl<'a> Contents<'a> {
    pub fn new(app: &'a App) -> Self {
        Self {
            app,
            files: BTreeSet::new(),
            lists: BTreeMap::new(),
            asked_about: BTreeSet::new(),
            folders: BTreeSet::new(),
            picture_scales: PictureScales::default(),
            needs_whole_player: false,
            plain_pages: BTreeSet::new(),
            web_warnings: Vec::new(),
            follows_links: false,
            started: HashSet::new(),
            framed: Vec::new(),
            warnings: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// Adds every scene of a file. `first` is playing the first of them.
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
        self.picture_scales.add_first_picture(&player);
        // The files used include macros and libraries. A browser needs even a faulty one, to show the same error.
        self.add_files(player.all_assets().iter().flat_map(|assets| assets.files_used()));
        for loaded in player.scenes() {
            self.add_reached(&loaded);
        }
        for (path, readings) in player.all_assets().iter().flat_map(|assets| assets.lists_read()) {
            self.lists.entry(tidied(&path)).or_default().extend(readings);
        }
    }

    fn add_files(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        self.files.extend(files.into_iter().map(|file| tidied(&file)));
    }

    fn add_reached(&mut self, LoadedScene { scene, assets }: &LoadedScene) {
        self.needs_whole_player |= super::players::needs_whole_player(scene);
        let reached = reach::search(scene, assets);
        let language = self.app.language;
        let warning = |span: Span, message, hint: AuthorHint| {
            Diagnostic::warning(span, message).hint(hint).word(&scene.sources, language)
        };
        let shortened = |address: &str| address.chars().take(80).collect();

        self.add_files(reached.files);
        self.asked_about.extend(reached.asked_about.iter().map(|file| tidied(file)));
        self.folders.extend(reached.folders.iter().map(|folder| tidied(folder)));
        self.warnings.extend(reached.warnings.iter().map(|warning| warning.word(&scene.sources, language)));
        for (span, candidates) in reached.doubts {
            let warned = candidates.into_iter().map(|(file, path)| {
                (tidied(&path), warning(span, AuthorMessage::MayBeMissed { file }, AuthorHint::NameItInNeeds))
            });
            self.doubts.push(warned.collect());
        }
        for name in reached.framed {
            self.framed.extend(assets.locate_file(&name));
            self.add_scene_at(assets, &name);
        }
        for Address { span, text } in reached.framed_sites {
            let message = AuthorMessage::FrameNeedsNetwork { address: shortened(&text) };
            self.web_warnings.push(warning(span, message, AuthorHint::LinkInstead));
        }
        for Address { span, text } in reached.links {
            if !text.is_empty() && !text.trim().to_lowercase().starts_with("http") {
                let message = AuthorMessage::LinkToNoSite { address: shortened(&text) };
                self.web_warnings.push(warning(span, message, AuthorHint::LinkToASite));
            }
            if self.follows_links {
                self.add_scene_at(assets, &text);
            }
        }
    }

    /// Adds the scene at an address, if there is one, and the page that frames it there.
    fn add_scene_at(&mut self, assets: &Assets, address: &str) {
        if let Some(scene) = scene_at(assets, address) {
            self.add_files(assets.locate_file(&file_of(address)).into_iter().chain([scene.path.clone()]));
            self.framed.push(scene.path);
        }
    }

    /// Leaves out the pack's own output file. If the scene named it, each pack would otherwise hold the one before.
    pub fn leave_out(&mut self, output: &Path) {
        self.files.remove(&tidied(output));
        self.asked_about.remove(&tidied(output));
    }

    /// The files that only `exists` asks about. Each goes in empty, so that the answer stays the same.
    pub fn names_only(&self) -> impl Iterator<Item = &PathBuf> {
        self.asked_about.difference(&self.files).filter(|path| !self.lists.contains_key(*path))
    }

    /// What goes in for each list: only the cells that are used. A text that a scene also reads whole goes in as it is.
    pub fn packed_lists(&self) -> impl Iterator<Item = (&PathBuf, String)> {
        let lists = self.lists.iter().filter(|(path, _)| !self.files.contains(*path));
        lists.map(|(path, readings)| (path, packed_text(readings)))
    }

    /// The scenes' own faults, and what the pack may miss. Each is given once.
    pub fn warnings(&self) -> Vec<Worded> {
        let missed = self.doubts.iter().filter_map(|doubt| {
            doubt
                .iter()
                .find(|(file, _)| !self.files.contains(file) && !self.lists.contains_key(file))
                .map(|(_, warning)| warning)
        });
        let mut seen = HashSet::new();
        let is_new = |warning: &&Worded| {
            let place = (!warning.is_about_a_file).then_some((warning.line, warning.column));
            seen.insert((tidied(Path::new(&warning.file)), warning.message.clone(), place))
        };
        self.warnings.iter().chain(missed).filter(is_new).cloned().collect()
    }
}
