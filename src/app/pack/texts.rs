//! Finds the files that a scene's texts name, wherever in its code those texts are.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use crate::assets::{Assets, has_ending, is_picture_name, is_sound_name};
use crate::scene::Scene;
use crate::scene::control::Widget;
use crate::syntax::{Binary, Expr, Kind, Name};

/// Whether it is the name of a picture or a sound, or of a video if the scene has a control to play one.
pub fn is_media(name: &str, scene: &Scene) -> bool {
    let plays_video =
        || scene.controls.iter().any(|control| matches!(&control.widget, Widget::Media(media) if media.is_video));
    is_picture_name(name) || is_sound_name(name) || (has_ending(name, &["mp4", "webm", "ogv"]) && plays_video())
}

fn starts_with_text(mut tree: &Expr) -> bool {
    while let Kind::Binary(Binary::Add, sides) = &tree.kind {
        tree = &sides[0];
    }
    matches!(&tree.kind, Kind::Text(text) if !text.trim_matches(['.', '/', '\\']).is_empty())
}

/// Every text of a scene that could be a file's name, or the start of one.
fn possible_names(scene: &Scene) -> BTreeSet<Name> {
    let mut texts: BTreeSet<_> = scene.files.iter().map(|(name, _)| name.clone()).collect();
    // The `'.jpg'` of `'card' + n + '.jpg'` says nothing that its start does not.
    let mut tails = HashSet::new();
    scene.code.each_expr(&mut |tree, _| {
        tree.walk(&mut |node| match &node.kind {
            Kind::Binary(Binary::Add, sides)
                if matches!(&sides[1].kind, Kind::Text(text) if text.starts_with('.'))
                    && starts_with_text(&sides[0]) =>
            {
                tails.insert(sides[1].span);
            }
            Kind::Text(text) if !tails.contains(&node.span) => {
                texts.insert(text.clone());
            }
            _ => {}
        })
    });
    texts.retain(|text| !text.trim().is_empty() && text.len() < 300);
    texts
}

/// The pictures, sounds and videos of a folder whose names have this start.
fn media_in(scene: &Scene, assets: &Assets, folder: &str, start: &str) -> Vec<PathBuf> {
    let Ok(folder) = assets.find_folder(folder) else { return Vec::new() };
    let mut files = Vec::new();
    for (name, is_folder) in assets.disk.list(&folder).unwrap_or_default() {
        if !is_folder && name.starts_with(start) && !name.starts_with('.') && is_media(&name, scene) {
            files.push(folder.join(name));
        }
    }
    files
}

/// The files that a scene may ask for. A name can be put together while playing, so these are each file that a text of
/// the scene names, and the pictures and sounds that start as a text does. The scene's folder may hold private things,
/// which stay behind.
pub fn reachable(scene: &Scene, assets: &Assets) -> Vec<PathBuf> {
    let names_a_folder = |text: &str| !text.trim_matches('.').is_empty();
    let mut files = Vec::new();
    for text in possible_names(scene) {
        files.extend(if is_media(&text, scene) { assets.find_file(&text) } else { assets.find_data(&text) });
        let (folder, start) = text.rsplit_once(['/', '\\']).unwrap_or(("", &text));
        let is_ending = start.starts_with('.') && is_media(start, scene);
        if names_a_folder(folder) || !start.is_empty() {
            files.extend(media_in(scene, assets, folder, if is_ending { "" } else { start }));
        }
        if names_a_folder(&text) {
            files.extend(media_in(scene, assets, &text, ""));
        }
    }
    files
}
