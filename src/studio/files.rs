//! The files of the studio's folder.

use std::io::{Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use escena_author::Stop;
use escena_lang::assets::{MOST_MEDIA_MB, decode_for_editing, encode_like, has_ending, hash_of, is_litter};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::words::StudioLabel;
use crate::{Answer, Refusal, Studio};

/// A zip may unpack to no more bytes and files than these.
const MOST_UNZIPPED: u64 = 400 << 20;
const MOST_FILES: usize = 10_000;
const MOST_DEPTH: usize = 12;
/// A new text is written as if it replaced this one. Without the mark Excel garbles accents, and an old Notepad needs the line end.
const NEW_TEXT: &[u8] = "\u{feff}\r\n".as_bytes();

/// Whether a name is that of a hidden item, or of one that the system has left.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || is_litter(name) || name == "__MACOSX"
}

/// Joins two edits of one text, unless they change the same lines.
pub fn merged(base: &str, mine: &str, theirs: &str) -> Option<String> {
    // `diffy` takes changes to neighbouring lines for a conflict.
    let line_by_line = || {
        let [base, mine, theirs] = [base, mine, theirs].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let newer = |index: usize| match (mine[index], theirs[index]) {
            (same, other) | (other, same) if same == base[index] || same == other => Some(other),
            _ => None,
        };
        (base.len() == mine.len() && base.len() == theirs.len()).then(|| (0..base.len()).map(newer).collect())?
    };
    diffy::merge(base, mine, theirs).ok().or_else(line_by_line)
}

impl Studio {
    pub(crate) fn say(&self, label: StudioLabel) -> String {
        label.words(self.app.language)
    }

    pub(crate) fn refusal(&self, stop: Stop) -> Refusal {
        match stop {
            Stop::Reported => self.say(StudioLabel::MendFirst),
            Stop::Fault(fault) | Stop::Usage(fault) => fault.sentences(),
        }
    }

    /// The path of a file that the page names, which must lie in the folder and not be hidden.
    pub(crate) fn path_of(&self, name: &str) -> Answer<PathBuf> {
        let is_plain = |part| matches!(part, Component::Normal(own) if !own.to_string_lossy().starts_with('.'));
        let is_inside = !name.is_empty() && !name.contains(['\\', ':']) && Path::new(name).components().all(is_plain);
        is_inside
            .then(|| self.folder.join(name))
            .ok_or_else(|| self.say(StudioLabel::OutsideTheFolder { file: name.into() }))
    }

    /// What the page calls a file, if it is in the folder.
    pub(crate) fn name_of(&self, path: &Path) -> Option<String> {
        let inside = escena_author::pack::tidied(path).strip_prefix(&self.folder).ok()?.to_owned();
        Some(inside.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/"))
    }

    /// The first name that no file has, of `stem.ending`, `stem 2.ending` and so on.
    pub(crate) fn free_name(&self, stem: &str, ending: &str) -> String {
        let names =
            std::iter::once(format!("{stem}.{ending}")).chain((2..).map(|number| format!("{stem} {number}.{ending}")));
        names.into_iter().find(|name| self.app.disk.stamp(&self.folder.join(name)).is_none()).unwrap_or_default()
    }

    /// The names of all the files, those nearest the top first.
    pub(crate) fn all_files(&self) -> Vec<String> {
        let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
        for _ in 0..MOST_DEPTH {
            for folder in std::mem::take(&mut folders) {
                let mut items = self.app.disk.list(&self.folder.join(&folder)).unwrap_or_default();
                items.sort();
                for (name, is_folder) in
                    items.into_iter().filter(|(name, _)| !is_hidden(name)).take(MOST_FILES - files.len())
                {
                    if is_folder {
                        folders.push(format!("{folder}{name}/"))
                    } else {
                        files.push(format!("{folder}{name}"))
                    }
                }
            }
        }
        files
    }

    pub(crate) fn read(&self, name: &str) -> Answer<Vec<u8>> {
        let bytes = self.app.disk.read(&self.path_of(name)?, 4 * (MOST_MEDIA_MB << 20));
        bytes.map_err(|error| self.app.unreadable(Path::new(name), error).sentences())
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Answer<()> {
        self.app
            .disk
            .write(&self.path_of(name)?, bytes)
            .map_err(|error| self.refusal(self.app.unwritable(Path::new(name), error)))
    }

    pub(crate) fn read_text(&self, name: &str) -> Answer<String> {
        self.read(name).map(|bytes| decode_for_editing(&bytes))
    }

    /// Writes a text, unless its file no longer has the text `base`. Then it gives what the file has.
    pub(crate) fn write_text(&self, name: &str, text: &str, base: Option<&str>) -> Answer<Option<String>> {
        let is_new = self.app.disk.stamp(&self.path_of(name)?).is_none();
        let earlier = if is_new { NEW_TEXT.into() } else { self.read(name)? };
        let theirs = decode_for_editing(&earlier);
        if !is_new && base.is_some_and(|base| base != theirs) {
            return Ok(Some(theirs));
        }
        if is_new || theirs != text {
            self.write(name, &encode_like(&earlier, text))?;
        }
        Ok(None)
    }

    /// Writes a text beside the file `name`, as a version that could not be merged, and gives the copy's name.
    pub(crate) fn keep_copy(&self, name: &str, text: &str) -> Answer<String> {
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "txt"));
        let copy = self.free_name(&format!("{stem} ({})", self.say(StudioLabel::MyVersion)), ending);
        self.write_text(&copy, text, None)?;
        Ok(copy)
    }

    /// Gives the names of the files that were written, and of those that were not because they would replace others.
    pub(crate) fn put(&self, name: &str, bytes: &[u8], unzips: bool, replaces: bool) -> Answer {
        let files = if unzips && has_ending(name, &["zip"]) {
            self.unzipped(name, bytes)?
        } else {
            vec![(name.into(), bytes.into())]
        };
        let (mut written, mut clashes) = (Vec::new(), Vec::new());
        for (name, bytes) in files.into_iter().filter(|(name, _)| !name.split('/').any(is_hidden)) {
            if !replaces && self.read(&name).is_ok_and(|earlier| earlier != bytes) {
                clashes.push(name);
            } else {
                self.write(&name, &bytes)?;
                written.push(name);
            }
        }
        Ok(json!({ "written": written, "clashes": clashes }))
    }

    /// The files of a zip, named as if it were unpacked where it lies.
    fn unzipped(&self, name: &str, bytes: &[u8]) -> Answer<Vec<(String, Vec<u8>)>> {
        let bad = |cause: &dyn ToString| self.say(StudioLabel::BadZip { file: name.into(), cause: cause.to_string() });
        let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| bad(&error))?;
        let (mut files, mut room) = (Vec::new(), MOST_UNZIPPED);
        for index in 0..archive.len() {
            let item = archive.by_index(index).map_err(|error| bad(&error))?;
            let own_name = item.enclosed_name().map(|path| path.to_string_lossy().replace('\\', "/"));
            let Some(own_name) = own_name.filter(|_| item.is_file()) else { continue };
            let mut contents = Vec::new();
            room -= item.take(room).read_to_end(&mut contents).map_err(|error| bad(&error))? as u64;
            if room == 0 || files.len() == MOST_FILES {
                return Err(self.say(StudioLabel::ZipTooBig { file: name.into() }));
            }
            files.push((format!("{folder}{own_name}"), contents));
        }
        Ok(files)
    }

    /// All the files, as they are.
    pub(crate) fn zip(&self) -> Answer<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for name in self.all_files() {
            writer.start_file(&name, SimpleFileOptions::default()).map_err(|error| error.to_string())?;
            writer.write_all(&self.read(&name)?).map_err(|error| error.to_string())?;
        }
        writer.finish().map(Cursor::into_inner).map_err(|error| error.to_string())
    }

    /// A word that changes when a scene's file does, or any that it has used.
    pub(crate) fn changes(&self, name: &str) -> Answer {
        let of_others: Vec<_> = self.used.iter().filter_map(|assets| assets.changes()).collect();
        Ok(hash_of((self.app.disk.stamp(&self.path_of(name)?), of_others)).to_string().into())
    }
}
