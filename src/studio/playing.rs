//! What the playing scene is given, and the edits that pointing at it makes.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use escena_author::pack::{Bundle, BundleFile};
use escena_author::playing;
use escena_ide::{Document, Lines};
use escena_lang::assets::{has_ending, is_workbook_name};
use glam::DVec2;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Answer, Studio};

/// What the teacher does to the scene, about something that its frame has found under the pointer.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Gesture {
    /// The place of its entry, as the Language Server Protocol gives one.
    position: Value,
    point: [f64; 2],
    scale: Option<f64>,
    picture_pixel: Option<[f64; 2]>,
    picture_shares: Option<[f64; 2]>,
    /// How far it has been dragged, in the scene's pixels. Without this, it has been clicked.
    step: Option<[f64; 2]>,
    /// A click puts a label on anything, and not only on the picture of an activity that takes labels.
    #[serde(default)]
    labels_anything: bool,
}

impl Studio {
    /// The files that a scene can reach, which are all that its frame ever gets. Those whose digests are `known` come without
    /// their bytes, and a scene with errors gets none. It also tells which texts and lists the scene has read.
    pub(crate) fn play(&mut self, name: &str, known: &[String]) -> Answer {
        let path = self.path_of(name)?;
        let text = self.read_text(name)?;
        let player = playing::read_only(&self.app, &path, &text, 0);
        self.used = player.all_assets();
        let lists: BTreeSet<_> = self
            .used
            .iter()
            .flat_map(|assets| assets.lists_read())
            .filter_map(|(path, _)| self.name_of(&path))
            .collect();
        let read = self.used.iter().flat_map(|assets| assets.files_used()).filter_map(|path| self.name_of(&path));
        let texts: BTreeSet<_> =
            read.filter(|own| has_ending(own, &["txt", "csv", "tsv", "scene"]) && own != name).collect();
        let tab = |own: &String| {
            let is_table = has_ending(own, &["csv", "tsv"]) || (lists.contains(own) && has_ending(own, &["txt"]));
            json!({ "path": own, "kind": if is_workbook_name(own) { "workbook" } else if is_table { "list" } else { "text" } })
        };
        let tabs: Vec<_> = lists.union(&texts).map(tab).collect();
        if player.scene().is_none() {
            return Ok(json!({ "tabs": tabs, "edition": null }));
        }
        let bundle = Bundle::gather(&self.app, &path, player, None, &mut self.photos);
        let listed = |file: &BundleFile| {
            let digest = file.digest();
            let data = (!known.contains(&digest)).then(|| BASE64_STANDARD.encode(&file.bytes));
            json!({ "path": file.name, "digest": digest, "size": file.size_text(), "data": data })
        };
        let files: Vec<_> = bundle.files.iter().map(listed).collect();
        let edition = json!({ "text": text, "title": bundle.title, "scene": bundle.scene, "files": files, "folders": bundle.folders });
        Ok(json!({ "tabs": tabs, "edition": edition }))
    }

    /// The edits of a gesture, and what to select once they are made.
    pub(crate) fn point(&self, text: String, gesture: Gesture) -> Value {
        let Gesture { position, point, scale, picture_pixel, picture_shares, step, labels_anything } = gesture;
        let document = Document::new(text);
        let lines = Lines::of(&document.text);
        let (offset, language) = (lines.offset(&position), self.app.language);
        if let Some(step) = step.map(DVec2::from) {
            let step = scale.map_or(step, |scale| DVec2::new(step.x, -step.y) / scale);
            let edits = document.moved(offset, step, scale.unwrap_or(1.0));
            return json!({ "edits": edits.iter().map(|edit| lines.edit(edit)).collect::<Vec<_>>() });
        }
        let label = match picture_pixel {
            Some(pixel) if document.takes_labels(offset) => document.label_on_picture(offset, pixel.into(), language),
            _ if labels_anything => {
                document.label_after(offset, point.into(), scale, picture_shares.map(DVec2::from), language)
            }
            _ => None,
        };
        let Some(label) = label else { return json!({ "edits": [] }) };
        let edited = escena_ide::Edit::apply(std::slice::from_ref(&label.edit), &document.text);
        json!({ "edits": [lines.edit(&label.edit)], "selection": Lines::of(&edited).range(&label.text) })
    }
}
