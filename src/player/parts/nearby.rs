//! Finds the scene that a local page holds, or only frames.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use escena_lang::assets::{Assets, has_ending};
use escena_lang::diagnostic::Report;
use escena_lang::syntax::{self, Snippet};

/// How many pages that hold only a frame may lead to a scene.
const MOST_WRAPPERS: usize = 4;
/// A page with more frames than this is not searched.
const MOST_FRAMES: usize = 6;

/// A file that holds a scene.
pub struct SceneFile {
    pub path: PathBuf,
    pub text: Rc<str>,
}

/// The file that an address names: without its query, and with its `%C3%B1` and the like as letters.
pub fn file_of(address: &str) -> String {
    let file = address.trim().split(['?', '#']).next().unwrap_or_default();
    percent_encoding::percent_decode_str(file).decode_utf8().map_or_else(|_| file.into(), Into::into)
}

fn holds_a_scene(text: &str) -> bool {
    let document = syntax::document(&Snippet::whole(Default::default(), text), &mut Report::default());
    !document.applets.is_empty()
}

/// The scene at an address near that of `assets`, which may be the one scene that a web page there frames.
pub fn scene_at(assets: &Assets, address: &str) -> Option<SceneFile> {
    find(assets, address, MOST_WRAPPERS)
}

/// The scene that a web page frames, if it has none of its own and frames just one. `assets` are those of its folder.
pub fn framed_scene(assets: &Assets, html: &str) -> Option<SceneFile> {
    only_scene_in_frames(assets, html, MOST_WRAPPERS).filter(|_| !holds_a_scene(html))
}

fn find(assets: &Assets, address: &str, wrappers_left: usize) -> Option<SceneFile> {
    let name = Some(file_of(address)).filter(|name| has_ending(name, &["htm", "html", "xhtml", "scene"]))?;
    let (path, text) = (assets.find_data(&name).ok()?, assets.text(&name).ok()?);
    if holds_a_scene(&text) {
        return Some(SceneFile { path, text });
    }
    let own_assets = assets.for_folder(path.parent().unwrap_or(Path::new("")));
    only_scene_in_frames(&own_assets, &text, wrappers_left.checked_sub(1)?)
}

fn only_scene_in_frames(assets: &Assets, html: &str, wrappers_left: usize) -> Option<SceneFile> {
    let addresses = syntax::loaded_by(&["iframe", "frame", "object", "embed"], html);
    if addresses.len() > MOST_FRAMES {
        return None;
    }
    let mut scenes = addresses.iter().filter_map(|address| find(assets, address, wrappers_left));
    scenes.next().filter(|_| scenes.next().is_none())
}
