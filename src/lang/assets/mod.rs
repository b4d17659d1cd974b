//! Files, pictures and fonts. All that a scene reads comes through here, and is remembered for the watcher.
//!
//! Each player supplies a `Disk`, its `Typefaces` and a `Decoder` of pictures.

mod advances;
pub mod catalogue;
mod digest;
mod disk;
mod empty;
mod enclosures;
mod encoding;
mod film;
mod finder;
mod font;
pub mod header;
pub mod lists;
mod math_fonts;
mod missing;
mod names;
pub mod own_page;
mod picture;
mod shaping;
mod sheet;
mod sheet_rows;
mod sheet_style;
pub mod sound_format;
pub mod splitting;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub use digest::{hash_of, stable_digest};
pub use disk::{Disk, FileAccess, FileReader};
pub use encoding::{decode_for_editing, decode_text, decode_verbatim, encode_like, is_normalized, normalized};
pub use film::{Film, GifFrame, is_animated};
pub use font::{Family, Font};
pub use math_fonts::{Outline, PathStep};
pub use missing::Missing;
pub use names::{
    folded, has_ending, is_litter, is_meant_as_picture, is_picture_name, is_sound_name, is_workbook_name, may_be_text,
    without_accents,
};
pub use picture::{Decoder, Picture, PictureKind};
pub use shaping::{Face, FontFile, Fonts, Glyph, Shaped, Typefaces};
pub use sheet::{ends_a_field, table};
pub use sheet_style::{SheetCell, SheetStyle};

use self::finder::{Finder, Listing};
use self::lists::Importer;
use crate::diagnostic::{BUNDLED, Hint, Message};
use crate::holds;

pub const MOST_SCENE_MB: u64 = 16;
const MOST_TEXT_MB: u64 = 16;
/// The largest file of a picture or a sound, in megabytes.
pub const MOST_MEDIA_MB: u64 = 100;
/// The most entries in each cache of names, so that a scene cannot fill memory by asking for ever more.
const MOST_REMEMBERED: usize = 20_000;

/// The files that a player carries, each with its path. A scene names one with `escena:` before that.
pub type Bundle = &'static [(&'static str, &'static [u8])];

/// Something that a scene read while computing. A reload repeats the request, to learn whether the answer has changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AssetQuery {
    Text(String),
    List(String, lists::Request),
    Pictures(String),
    PictureSize(String),
    Folders(String),
    Exists(String),
}

/// A sound, as a player gets it.
pub enum Sound {
    Bytes(Vec<u8>),
    /// A file that the player cannot read whole, and leaves to its platform.
    Remote(PathBuf),
}

/// A picture, and the stamp that its file had when it was opened.
#[derive(Clone)]
struct Opened {
    stamp: u64,
    picture: Arc<Picture>,
}

/// What one version of a scene has read. A reload gets a new one from `renewed`.
pub struct Assets {
    pub disk: Rc<dyn Disk>,
    pub fonts: Rc<Fonts>,
    /// How the user's spreadsheet writes a table.
    pub sheet_style: SheetStyle,
    bundle: Bundle,
    /// The page, if the scene plays in a browser where its author wrote it.
    pub own_page: Option<Rc<dyn own_page::OwnPage>>,
    /// Reads the lists that are not plain tables. A pupil's player has none, and finds them read already in its pack.
    importer: Option<Importer>,
    lists: RefCell<lists::Known>,
    decoder: Rc<dyn Decoder>,
    finder: Finder,
    /// The texts that a page holds in place of files.
    embedded: RefCell<HashMap<String, Rc<str>>>,
    /// The result for each name that has been asked for as a picture.
    pictures: RefCell<HashMap<String, Result<Arc<Picture>, Missing>>>,
    /// The answer for each name that `exists` has been given.
    existing: RefCell<HashMap<String, bool>>,
    opened: RefCell<HashMap<PathBuf, Opened>>,
    texts_read: RefCell<HashSet<PathBuf>>,
    /// Whether any picture that has been opened is an animated GIF.
    has_film: std::cell::Cell<bool>,
    /// The pictures that the scene's previous version opened. Those whose files are unchanged are reused.
    inherited: HashMap<PathBuf, Opened>,
    /// For each name of a copy that `export_path` has returned, in this version or an earlier one, the file to copy.
    promised_copies: RefCell<HashMap<String, PathBuf>>,
}

impl Assets {
    /// `folder` holds the scene's file.
    pub fn new(disk: Rc<dyn Disk>, fonts: Rc<Fonts>, decoder: Rc<dyn Decoder>, folder: &Path) -> Self {
        Self {
            finder: Finder::new(disk.clone(), folder),
            disk,
            fonts,
            sheet_style: SheetStyle::default(),
            bundle: &[],
            own_page: None,
            importer: None,
            lists: RefCell::default(),
            decoder,
            embedded: RefCell::default(),
            pictures: RefCell::default(),
            existing: RefCell::default(),
            opened: RefCell::default(),
            texts_read: RefCell::default(),
            has_film: false.into(),
            inherited: HashMap::new(),
            promised_copies: RefCell::default(),
        }
    }

    /// Sets the style of exported tables.
    pub fn with_sheet_style(self, sheet_style: SheetStyle) -> Self {
        Self { sheet_style, ..self }
    }

    pub fn with_bundle(self, bundle: Bundle) -> Self {
        Self { bundle, ..self }
    }

    pub fn with_own_page(self, own_page: Option<Rc<dyn own_page::OwnPage>>) -> Self {
        Self { own_page, ..self }
    }

    pub fn with_importer(self, importer: Importer) -> Self {
        Self { importer: Some(importer), ..self }
    }

    /// Assets with no files or pictures, in whose fonts every character is half an em wide.
    pub fn without_files() -> Self {
        use empty::Empty;
        Self::new(Rc::new(Empty), Rc::new(Fonts::new(Empty)), Rc::new(Empty), Path::new(""))
    }

    /// The assets of another scene on the same disk, whose file is in `folder`.
    pub fn for_folder(&self, folder: &Path) -> Self {
        let assets = Self::new(self.disk.clone(), self.fonts.clone(), self.decoder.clone(), folder);
        Self {
            sheet_style: self.sheet_style,
            bundle: self.bundle,
            importer: self.importer.clone(),
            own_page: self.own_page.clone(),
            ..assets
        }
    }

    /// The assets of this scene's next version.
    pub fn renewed(&self) -> Self {
        Self {
            inherited: self.opened.borrow().clone(),
            promised_copies: self.promised_copies.clone(),
            ..self.for_folder(self.folder())
        }
    }

    pub fn folder(&self) -> &Path {
        self.finder.folder()
    }

    /// Makes `name` mean `text`, instead of a file.
    pub fn embed(&self, name: &str, text: &str) {
        self.embedded.borrow_mut().insert(name.into(), text.into());
    }

    /// The bytes of a file that the player carries.
    pub fn bundled(&self, name: &str) -> Option<&'static [u8]> {
        let wanted = name.strip_prefix(BUNDLED)?;
        self.bundle.iter().find(|(path, _)| *path == wanted).map(|(_, bytes)| *bytes)
    }

    pub fn is_embedded(&self, name: &str) -> bool {
        self.embedded.borrow().contains_key(name)
    }

    /// A digest of what has changed on disk since it was read, or `None` if nothing has.
    pub fn changes(&self) -> Option<u64> {
        self.finder.changes()
    }

    /// The files that have been read as texts or opened as pictures.
    pub fn files_used(&self) -> Vec<PathBuf> {
        self.texts_read.borrow().iter().chain(self.opened.borrow().keys()).cloned().collect()
    }

    /// The files that have been opened as pictures, each with its picture's id.
    pub fn pictures_opened(&self) -> Vec<(PathBuf, u64)> {
        self.opened.borrow().iter().map(|(path, opened)| (path.clone(), opened.picture.id)).collect()
    }

    /// The folders in which a change could matter.
    pub fn watched_folders(&self) -> Vec<PathBuf> {
        self.finder.watched_folders()
    }

    pub fn find_folder(&self, name: &str) -> Result<PathBuf, Missing> {
        self.finder.find_folder(name)
    }

    pub fn find_file(&self, name: &str) -> Result<PathBuf, Missing> {
        self.finder.find_file(name)
    }

    /// Like `find_folder`, but skips the search for a hint.
    pub fn locate_folder(&self, name: &str) -> Option<PathBuf> {
        self.finder.locate_folder(name)
    }

    /// Like `find_file`, but skips the search for a hint.
    pub fn locate_file(&self, name: &str) -> Option<PathBuf> {
        self.finder.locate_file(name)
    }

    pub fn list(&self, folder: &Path) -> Listing {
        self.finder.list(folder)
    }

    /// Whether a scene could use a file or a folder of this name. As with any look-up, the path is then watched for
    /// changes.
    pub fn exists(&self, name: &str) -> bool {
        if let Some(wanted) = name.strip_prefix(BUNDLED) {
            return self
                .bundle
                .iter()
                .any(|(path, _)| *path == wanted || (wanted.ends_with('/') && path.starts_with(wanted)));
        }
        if let Some(&known) = self.existing.borrow().get(name) {
            return known;
        }
        let is_named = !name.trim().is_empty();
        let exists = self.is_embedded(name)
            || (is_named && (self.locate_file(name).or_else(|| self.locate_folder(name)).is_some()));
        let mut existing = self.existing.borrow_mut();
        if existing.len() >= MOST_REMEMBERED {
            existing.clear();
        }
        existing.insert(name.into(), exists);
        exists
    }

    /// Whether `exists` can answer without going to the disk.
    pub fn knows_whether_exists(&self, name: &str) -> bool {
        self.existing.borrow().contains_key(name)
    }

    /// Finds a file that is to be read as text. Hidden files are refused, as are those outside the scene's folder that
    /// do not look like data.
    pub fn find_data(&self, name: &str) -> Result<PathBuf, Missing> {
        names::may_be_read_as_data(name)?;
        self.find_file(name)
    }

    fn read(&self, name: &str, path: &Path, megabytes: u64) -> Result<Vec<u8>, Missing> {
        self.disk.read(path, megabytes << 20).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                Missing::new(Message::FileTooBig { file: name.into(), megabytes }, Hint::MakeItSmaller)
            }
            _ => Missing::new(Message::Unreadable { file: name.into(), cause: error.to_string() }, None),
        })
    }

    /// The text of a data file, macro or library.
    pub fn text(&self, name: &str) -> Result<Rc<str>, Missing> {
        if let Some(text) = self.embedded.borrow().get(name) {
            return Ok(text.clone());
        }
        if let Some(bytes) = self.bundled(name) {
            return Ok(decode_text(bytes).into());
        }
        let (path, bytes) = self.data(name)?;
        if encoding::is_document(&bytes) {
            return Err(Missing::new(Message::NotText { file: name.into() }, Hint::SaveAsText));
        }
        let mut texts_read = self.texts_read.borrow_mut();
        if texts_read.len() < MOST_REMEMBERED {
            texts_read.insert(path);
        }
        Ok(decode_text(&bytes).into())
    }

    /// The path and the bytes of a data file.
    fn data(&self, name: &str) -> Result<(PathBuf, Vec<u8>), Missing> {
        if self.disk.reach() == FileAccess::NamedMedia {
            return Err(Missing::new(Message::BrowserCannotRead { file: name.into() }, Hint::PackForWeb));
        }
        let path = self.find_data(name)?;
        let bytes = self.read(name, &path, MOST_TEXT_MB);
        let is_unreadable = bytes.as_ref().is_err_and(|missing| matches!(missing.message, Message::Unreadable { .. }));
        if is_unreadable && self.disk.reach() == FileAccess::Everything {
            self.finder.watch_locked(&path);
        }
        Ok((path, bytes?))
    }

    pub fn sound(&self, name: &str) -> Result<Sound, Missing> {
        if let Some(bytes) = self.bundled(name) {
            return Ok(Sound::Bytes(bytes.into()));
        }
        let path = self.find_file(name)?;
        if self.disk.reach() != FileAccess::Everything {
            return Ok(Sound::Remote(path));
        }
        let bytes = self.read(name, &path, MOST_MEDIA_MB)?;
        sound_format::check(name, &bytes)?;
        Ok(Sound::Bytes(bytes))
    }

    /// Forgets which pictures and files were missing, so that the next request looks for them again.
    pub fn forget_missing_pictures(&self) {
        self.pictures.borrow_mut().retain(|_, picture| picture.is_ok());
        self.existing.borrow_mut().retain(|_, exists| *exists);
    }

    /// Whether any of the pictures that have been asked for is an animated GIF.
    pub fn has_film(&self) -> bool {
        self.has_film.get()
    }

    /// The faults of the animated GIFs that have been asked for, and are too big to move.
    pub fn films_too_big(&self) -> Vec<(String, Missing)> {
        let pictures = self.pictures.borrow();
        let too_big = pictures.iter().filter(|(_, picture)| picture.as_ref().is_ok_and(|own| own.is_too_big_to_move()));
        too_big.map(|(name, _)| (name.clone(), film::too_big(name))).collect()
    }

    /// Whether `picture` can answer without going to the disk.
    pub fn knows_picture(&self, name: &str) -> bool {
        self.pictures.borrow().contains_key(name)
    }

    pub fn picture(&self, name: &str) -> Result<Arc<Picture>, Missing> {
        if let Some(known) = self.pictures.borrow().get(name) {
            return known.clone();
        }
        let picture = self.load_picture(name);
        if picture.as_ref().is_ok_and(|picture| picture.film().is_some()) {
            self.has_film.set(true);
        }
        let mut pictures = self.pictures.borrow_mut();
        if pictures.len() >= MOST_REMEMBERED {
            pictures.clear();
        }
        pictures.insert(name.into(), picture.clone());
        picture
    }

    fn load_picture(&self, name: &str) -> Result<Arc<Picture>, Missing> {
        if let Some(bytes) = self.bundled(name) {
            return picture::open(&*self.decoder, name, bytes.into());
        }
        let embedded = self.embedded.borrow().get(name).cloned();
        let target = embedded.as_deref().unwrap_or(name).trim();
        if let Ok(url) = data_url::DataUrl::process(target)
            && let Ok((bytes, _)) = url.decode_to_vec()
        {
            let short_name: String = name.chars().take(40).collect();
            return picture::open(&*self.decoder, &short_name, bytes);
        }
        let path = self.find_file(target)?;
        let stamp = self.disk.stamp(&path).unwrap_or_default();
        let unread =
            self.opened_before(&path, stamp).or_else(|| picture::open_in_place(&*self.decoder, &*self.disk, &path));
        let picture = match unread {
            Some(picture) => picture,
            None => picture::open(&*self.decoder, name, self.read(name, &path, MOST_MEDIA_MB)?)?,
        };
        self.opened.borrow_mut().insert(path, Opened { stamp, picture: picture.clone() });
        Ok(picture)
    }

    /// The picture that this version or the one before made of a file, if the file is still the same.
    fn opened_before(&self, path: &Path, stamp: u64) -> Option<Arc<Picture>> {
        let opened = self.opened.borrow();
        let mut candidates = opened.get(path).into_iter().chain(self.inherited.get(path));
        candidates.find(|candidate| candidate.stamp == stamp).map(|same| same.picture.clone())
    }

    /// The paths of a folder's pictures in natural order, and the faults of the files that only look like pictures.
    pub fn pictures_in(&self, folder: &str) -> Result<(Vec<String>, Vec<Missing>), Missing> {
        let files = names::as_scenes_see_them(self.finder.list(&self.find_folder(folder)?).files);
        let prefix = folder.trim().trim_end_matches(['/', '\\']);
        let mut pictures = Vec::new();
        let mut faults = Vec::new();
        for name in files.into_iter().filter(|name| !names::is_other_kind(name)) {
            let path = if prefix.is_empty() { name } else { format!("{prefix}/{name}") };
            match self.picture(&path) {
                Ok(_) => pictures.push(path),
                Err(fault) if names::is_meant_as_picture(&path) || fault.hint == Some(Hint::ConvertHeic) => {
                    faults.push(fault);
                }
                Err(_) => {}
            }
        }
        Ok((pictures, faults))
    }

    /// The names of the folders in a folder, in natural order.
    pub fn folders_in(&self, folder: &str) -> Result<Vec<String>, Missing> {
        Ok(names::as_scenes_see_them(self.finder.list(&self.find_folder(folder)?).folders))
    }

    /// The names of the saved games and exports, in natural order.
    pub fn saves(&self) -> Vec<String> {
        let folders = self.disk.saves_folders(self.folder());
        let files = folders.iter().flat_map(|folder| self.finder.list_without_watching(folder).files);
        names::as_scenes_see_them(files.collect())
    }

    /// A digest of the answer to `request`.
    pub fn answer(&self, request: &AssetQuery) -> u64 {
        match request {
            AssetQuery::Text(name) => hash_of(self.text(name).ok()),
            AssetQuery::List(..) if !holds::SCENE_FILES => 0,
            AssetQuery::List(name, request) => {
                hash_of(self.read_list(name, request).ok().map(|list| hash_of((&list.title, &list.items))))
            }
            AssetQuery::Pictures(folder) => hash_of(self.pictures_in(folder).ok().map(|(pictures, _)| pictures)),
            AssetQuery::PictureSize(name) => hash_of(self.picture(name).ok().map(|own| own.natural_size().as_uvec2())),
            AssetQuery::Folders(folder) => hash_of(self.folders_in(folder).ok()),
            AssetQuery::Exists(name) => self.exists(name).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_can_be_drawn_from_its_runs_alone() {
        let shaped = Assets::without_files().fonts.shape("ab -\u{7}12", Font::plain(Family::Formula));
        let runs: Vec<_> = shaped
            .runs
            .iter()
            .map(|run| (&shaped.text[run.bytes.clone()], run.face.italic, (run.x * 10_000.0).round()))
            .collect();
        // The minus is centred in the 0.675 em that Descartes gives it.
        assert_eq!(runs, [("ab", true, 0.0), ("−", false, 15_875.0), ("12", false, 21_750.0)]);
        assert!(shaped.runs.iter().all(|run| run.face.family == Family::Serif));
        assert_eq!(shaped.letters, 5);
    }
}
