//! All that a browser needs of a scene. A web pack, a SCORM package and the server each give out one of these.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use escena_lang::assets::{decode_text, hash_of, may_be_text};
use escena_lang::diagnostic::{Language, Message, Worded};
use escena_player::Player;
use glam::UVec2;
use html5gum::{Token, Tokenizer};

use super::contents::Contents;
use super::inventory::Inventory;
use super::media::{self, PhotoCache, Pictures};
use super::paths::{relative, tidied};
use super::players;
use crate::context::App;
use crate::paths::folder_of;
use crate::words::{AuthorHint, AuthorMessage};

/// A file of a bundle. Its name is relative to the scene's folder.
#[derive(Clone)]
pub struct BundleFile {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The picture's original size, if it has been reduced.
    pub natural_size: Option<UVec2>,
}

impl BundleFile {
    /// A digest, in hexadecimal, that changes when the file does.
    pub fn digest(&self) -> String {
        format!("{:016x}", hash_of((&self.bytes, self.natural_size)))
    }

    /// The natural size as a page gives it, such as `4000x3000`.
    pub fn size_text(&self) -> Option<String> {
        self.natural_size.map(|size| format!("{}x{}", size.x, size.y))
    }
}

pub struct Bundle {
    pub title: String,
    pub language: Language,
    /// The name of the scene's file.
    pub scene: String,
    /// The scene's index within that file.
    pub index: usize,
    /// The scene's `id`, if it has one.
    pub id: Option<String>,
    pub files: Vec<BundleFile>,
    pub folders: Vec<String>,
    /// The paths that the files were read from, including those of files that had to be left out.
    pub sources: BTreeSet<PathBuf>,
    /// The scene's own faults, and what the bundle may lack.
    pub warnings: Vec<Worded>,
    pub needs_whole_player: bool,
}

/// The first file that a page of HTML loads, such as a picture or a style sheet.
fn first_loaded(html: &str) -> Option<String> {
    Tokenizer::new(html).flatten().find_map(|token| {
        let Token::StartTag(tag) = token else { return None };
        let attribute: &[u8] = if tag.name == b"link" { b"href" } else { b"src" };
        let address = String::from_utf8_lossy(tag.attributes.get(attribute)?);
        (!address.starts_with("data:")).then(|| address.chars().take(80).collect())
    })
}

fn warnings_for_browser(app: &App, contents: &Contents) -> Vec<Worded> {
    let mut warnings = contents.warnings();
    // The scene was started on the desktop, whose warnings about browser-only features do not apply to a bundle.
    warnings.retain(|warning| warning.code != Message::NeedsBrowser { feature: String::new() }.code());
    warnings.extend(contents.web_warnings.iter().cloned());
    for path in &contents.plain_pages {
        if let Some(file) = first_loaded(&app.read(path).unwrap_or_default()) {
            warnings.push(app.warning(path, AuthorMessage::PageLoadsFiles { file }, AuthorHint::PutItInThePage));
        }
    }
    warnings
}

impl Bundle {
    /// Gathers the files of a scene that has just started, or has failed to.
    ///
    /// `output` is the file that the bundle will be written to, which must not go in.
    pub fn gather(app: &App, scene: &Path, started: Player, output: Option<&Path>, cache: &mut PhotoCache) -> Self {
        let settings = started.scene().map(|scene| &scene.settings);
        let language = settings.map_or(app.language, |settings| settings.language);
        let id = settings.and_then(|settings| settings.saving.id.as_deref().map(String::from));
        let (title, index) = (started.title(), started.index());

        let mut contents = Contents::new(app);
        contents.add_scene(scene, started);
        if let Some(output) = output {
            contents.leave_out(output);
        }
        let mut warnings = warnings_for_browser(app, &contents);

        let scene = tidied(scene);
        let name_of = |path: &Path| relative(folder_of(&scene), path);
        let files: Vec<_> = media::prepare(app, &contents, Pictures::ReducedForWeb, cache, &mut warnings)
            .into_iter()
            .map(|file| BundleFile { name: name_of(&file.path), bytes: file.bytes, natural_size: file.natural_size })
            .collect();
        let folders = contents.folders.iter().map(|path| name_of(path)).filter(|name| !name.is_empty()).collect();
        let name = name_of(&scene);
        let sources = contents.packed_lists().map(|(path, _)| path).chain(&contents.files).cloned().collect();
        let mut texts = files.iter().filter(|file| may_be_text(&file.name)).map(|file| decode_text(&file.bytes));
        let needs_whole_player = contents.needs_whole_player || texts.any(|text| players::may_have_formula(&text));
        Self { title, language, scene: name, index, id, files, folders, sources, warnings, needs_whole_player }
    }

    /// The key under which the browser stores the scene's saved games.
    pub fn saves_key(&self) -> &str {
        self.id.as_ref().unwrap_or(&self.scene)
    }

    pub fn inventory(&self) -> Inventory {
        Inventory::new(self.files.iter().map(|file| (file.name.clone(), file.bytes.len())), &self.folders)
    }
}
