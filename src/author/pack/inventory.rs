//! The list of what went into a pack, so that the teacher can see that nothing private did.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;

use escena_lang::diagnostic::Language;

use crate::context::App;
use crate::words::AuthorLabel;

pub struct InventoryItem {
    /// The path relative to the scene's folder. A folder's path ends in a slash.
    pub name: String,
    /// `None` for a folder of which the pack has only the name.
    bytes: Option<usize>,
}

impl InventoryItem {
    /// The item's size in words, or a note that it is an empty file or only a folder's name.
    pub fn note(&self, language: Language) -> String {
        match self.bytes {
            None => AuthorLabel::FolderName.words(language),
            Some(0) => AuthorLabel::EmptyFile.words(language),
            Some(bytes) => size_in_words(bytes, language),
        }
    }
}

fn size_in_words(bytes: usize, language: Language) -> String {
    let kilobytes = bytes.div_ceil(1000);
    if kilobytes < 1000 {
        return format!("{kilobytes} kB");
    }
    let megabytes = format!("{:.1} MB", bytes as f64 / 1e6);
    if language == Language::Spanish { megabytes.replace('.', ",") } else { megabytes }
}

#[derive(Clone)]
pub struct Inventory(Arc<[InventoryItem]>);

impl Inventory {
    /// `files` has each name and length. Of the `folders`, only those that hold none of the files are listed.
    pub fn new(files: impl Iterator<Item = (String, usize)>, folders: &[String]) -> Self {
        let mut items: Vec<_> = files.map(|(name, bytes)| InventoryItem { name, bytes: Some(bytes) }).collect();
        let with_files: HashSet<_> =
            items.iter().flat_map(|item| item.name.match_indices('/').map(|(end, _)| &item.name[..end])).collect();
        let bare = folders.iter().filter(|folder| !with_files.contains(folder.as_str()));
        let bare: Vec<_> = bare.map(|folder| InventoryItem { name: format!("{folder}/"), bytes: None }).collect();
        // The files beside the scene come first, since a private one would most likely be there.
        items.sort_by(|a, b| {
            a.name.contains('/').cmp(&b.name.contains('/')).then_with(|| natord::compare_ignore_case(&a.name, &b.name))
        });
        items.extend(bare);
        for item in &mut items {
            // A name must not be able to start a line of its own, or to send escape codes to the terminal.
            item.name = item.name.replace(char::is_control, "\u{fffd}");
        }
        Self(items.into())
    }

    pub fn items(&self) -> &[InventoryItem] {
        &self.0
    }

    pub fn has_the_names_of(&self, other: &Self) -> bool {
        self.0.iter().map(|item| &item.name).eq(other.0.iter().map(|item| &item.name))
    }

    /// The count and total size of the files, such as "It holds 14 files (52 kB)".
    pub fn summary(&self, language: Language) -> String {
        let sizes = || self.0.iter().filter_map(|item| item.bytes);
        let count = sizes().count();
        let holds = if count == 1 { AuthorLabel::HoldsOneFile } else { AuthorLabel::HoldsFiles { count } };
        format!("{} ({})", holds.words(language), size_in_words(sizes().sum(), language))
    }

    /// Prints the summary and the items on standard error.
    pub fn print(&self, app: &App) {
        let mut text = self.summary(app.language) + ":\n";
        for item in self.items() {
            text += &format!("  {} ({})\n", item.name, item.note(app.language));
        }
        _ = std::io::stderr().write_all(text.as_bytes());
    }
}
