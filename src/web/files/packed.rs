//! The files that a pack holds in its page. Each is a `<script>` of base 64, which is decoded only when it is read.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use escena_lang::assets::hash_of;
use glam::{UVec2, uvec2};
use web_sys::Element;

use crate::dom;

/// A browser goes by the type, and not by the content, when a frame or a video shows a file.
const MEDIA_TYPES: [(&str, &str); 11] = [
    ("htm html", "text/html"),
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("jpg jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("mp4", "video/mp4"),
    ("webm", "video/webm"),
    ("ogg ogv", "video/ogg"),
    ("pdf", "application/pdf"),
    ("txt csv", "text/plain;charset=utf-8"),
];

#[derive(Default)]
pub struct Packed {
    files: RefCell<BTreeMap<String, Element>>,
    /// The folders that hold no packed file.
    folders: RefCell<Vec<String>>,
    /// The address that has been made for each file, by its path and stamp.
    addresses: RefCell<HashMap<(String, u64), String>>,
}

fn with_paths(selector: &str) -> impl Iterator<Item = (String, Element)> {
    dom::all(selector).into_iter().filter_map(|element| Some((element.get_attribute("data-path")?, element)))
}

impl Packed {
    /// `None` if the page is not a pack.
    pub fn of_page() -> Option<Self> {
        let packed = Self::default();
        packed.follow_page();
        let has_files = !packed.files.borrow().is_empty();
        has_files.then_some(packed)
    }

    /// Finds the files that the page holds now. `escena serve` replaces them at each save.
    pub fn follow_page(&self) {
        self.files.replace(with_paths("script[type='escena/file']").collect());
        self.folders.replace(with_paths("script[type='escena/folder']").map(|(path, _)| path + "/").collect());
    }

    fn element(&self, path: &str) -> Option<Element> {
        self.files.borrow().get(path).cloned()
    }

    /// A number that changes when the file does.
    pub fn stamp(&self, path: &str) -> Option<u64> {
        Some(hash_of(self.element(path)?.get_attribute("data-digest")))
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        data_url::forgiving_base64::decode_to_vec(self.element(path)?.text_content()?.as_bytes()).ok()
    }

    /// The size that a photo had before it was reduced, which is the one that a scene counts on.
    pub fn natural_size(&self, path: &str) -> Option<UVec2> {
        let size = self.element(path)?.get_attribute("data-size")?;
        let (width, height) = size.split_once('x')?;
        Some(uvec2(width.parse().ok()?, height.parse().ok()?))
    }

    /// The names of a folder's items, and whether each is a folder.
    pub fn list(&self, folder: &str) -> Option<Vec<(String, bool)>> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let (files, folders) = (self.files.borrow(), self.folders.borrow());
        let inside: Vec<_> = files.keys().chain(folders.iter()).filter_map(|path| path.strip_prefix(&start)).collect();
        let mut items = BTreeSet::new();
        for rest in &inside {
            let (name, is_folder) = rest.split_once('/').map_or((*rest, false), |(name, _)| (name, true));
            if !matches!(name, "" | "..") {
                items.insert((name.to_owned(), is_folder));
            }
        }
        (!inside.is_empty()).then(|| items.into_iter().collect())
    }

    pub fn address(&self, path: &str) -> Option<String> {
        let files = self.files.borrow();
        let (path, _) =
            files.get_key_value(path).or_else(|| files.iter().find(|(own, _)| own.eq_ignore_ascii_case(path)))?;
        let key = (path.clone(), self.stamp(path)?);
        if !self.addresses.borrow().contains_key(&key) {
            let ending = path.rsplit('.').next().unwrap_or_default().to_lowercase();
            let kind = MEDIA_TYPES.iter().find(|(endings, _)| endings.split(' ').any(|own| own == ending));
            let address = dom::address_of_bytes(&self.read(path)?, kind.map_or("", |(_, kind)| kind)).ok()?;
            self.addresses.borrow_mut().insert(key.clone(), address);
        }
        self.addresses.borrow().get(&key).cloned()
    }
}
