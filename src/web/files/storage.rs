//! Saved games in the browser's storage. Each is one item, whose text is that of the desktop's file.

use std::io;

use escena_lang::arrange::Arrange;
use escena_lang::diagnostic::Language;
use wasm_bindgen::JsCast;
use web_sys::DomException;

use crate::dom;
use crate::words::WebLabel;

/// How the key of each item starts. The number is the version of the rest: the place, a line end, and the name.
const KEY_START: &str = "escena.1:";

pub struct BrowserStorage {
    /// What the keys of this scene's games start with.
    prefix: String,
    language: Language,
}

/// The browser's storage, or `None` where the user or a sandbox forbids it.
fn items() -> Option<web_sys::Storage> {
    dom::window().local_storage().ok()?
}

impl BrowserStorage {
    /// `place` keeps this scene's games apart from others, as the scene's folder does on the desktop.
    pub fn new(place: &str, language: Language) -> Self {
        Self { prefix: format!("{KEY_START}{place}\n"), language }
    }

    pub fn names(&self) -> Vec<String> {
        let Some(items) = items() else { return Vec::new() };
        let keys = (0..items.length().unwrap_or(0)).filter_map(|index| items.key(index).ok()?);
        let mut names: Vec<_> = keys.filter_map(|key| key.strip_prefix(&self.prefix).map(String::from)).collect();
        names.arrange_by(|a, b| natord::compare_ignore_case(a, b));
        names
    }

    pub fn read(&self, name: &str) -> Option<String> {
        items()?.get_item(&format!("{}{name}", self.prefix)).ok()?
    }

    /// Stores the files that a platform has kept in the pupil's attempt. A saved game that is still here may be newer, so
    /// it stays. Kept values, whose names start with a dot, are replaced, since they may be another pupil's.
    pub fn put_back(&self, files: impl IntoIterator<Item = (String, String)>) {
        for (name, text) in files {
            if name.starts_with('.') || self.read(&name).is_none() {
                _ = self.write(&name, &text);
            }
        }
    }

    /// Stores a game. If that fails, an earlier game of the same name is still there.
    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let failure = |label: WebLabel| io::Error::other(label.words(self.language));
        let items = items().ok_or_else(|| failure(WebLabel::StorageForbidden))?;
        items.set_item(&format!("{}{name}", self.prefix), text).map_err(|error| {
            let is_full = error.dyn_ref::<DomException>().is_some_and(|error| error.name() == "QuotaExceededError");
            failure(if is_full { WebLabel::StorageFull } else { WebLabel::StorageForbidden })
        })
    }
}
