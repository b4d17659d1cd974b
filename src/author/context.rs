//! What every command shares: `App`, which reads files and words errors, and `Stop`, the ways that a command fails.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use escena_lang::assets::{Assets, Disk, Fonts, MOST_SCENE_MB, SheetStyle, decode_text};
use escena_lang::diagnostic::{Diagnostic, Hint, Language, Message, Sentence, Sources, Span, Worded, suggest};
use escena_media::{SystemDecoder, SystemTypefaces};
use escena_player::framed_scene;
use escena_player::script::Failure;
use escena_player::words::PlayerMessage;

use super::bundled;
use super::paths::{folder_of, is_web_page};
use crate::import::{self, Region};
use crate::words::AuthorHint;

/// Why a command ends without doing its job.
pub enum Stop {
    /// The scene or an `expect` is at fault, and the fault has already been printed.
    Reported,
    Fault(Box<Worded>),
    /// The command was given something that it cannot use.
    Usage(Box<Worded>),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Reported => Self::Reported,
            Failure::Fault(fault) => Self::Fault(fault),
        }
    }
}

pub type Done<T = ()> = Result<T, Stop>;

/// The user's language, and the files and fonts at hand.
#[derive(Clone)]
pub struct App {
    /// The user's locale, such as `es_MX`.
    pub locale: String,
    pub language: Language,
    pub sheet_style: SheetStyle,
    pub disk: Rc<dyn Disk>,
    pub fonts: Rc<Fonts>,
}

impl App {
    pub fn new(locale: &str, sheet_style: SheetStyle, disk: Rc<dyn Disk>) -> Self {
        Self {
            locale: locale.into(),
            language: Language::of_locale(locale),
            sheet_style,
            disk,
            fonts: Rc::new(Fonts::new(SystemTypefaces::default())),
        }
    }

    /// An error about a whole file. With an empty `path`, the error names no file.
    pub fn error(&self, path: &Path, message: impl Into<Message>, hint: impl Into<Option<Hint>>) -> Box<Worded> {
        self.word(path, &Diagnostic::error(Span::default(), message).hint(hint)).into()
    }

    /// A warning about a whole file.
    pub fn warning(&self, path: &Path, message: impl Into<Message>, hint: impl Into<Option<Hint>>) -> Worded {
        self.word(path, &Diagnostic::warning(Span::default(), message).hint(hint))
    }

    fn word(&self, path: &Path, diagnostic: &Diagnostic) -> Worded {
        let mut sources = Sources::default();
        sources.add(&path.to_string_lossy(), "");
        diagnostic.word(&sources, self.language)
    }

    pub fn unreadable(&self, path: &Path, cause: impl ToString) -> Box<Worded> {
        let message = Message::Unreadable { file: path.display().to_string(), cause: cause.to_string() };
        self.error(path, message, AuthorHint::CheckThePath)
    }

    pub fn unwritable(&self, path: &Path, cause: impl ToString) -> Stop {
        let message = PlayerMessage::Unwritable { file: path.display().to_string(), cause: cause.to_string() };
        Stop::Fault(self.error(path, message, AuthorHint::CheckThePath))
    }

    /// Writes a file that the user has named. A special file, such as a pipe, is written to instead of being replaced.
    pub fn write_output(&self, path: &Path, bytes: &[u8]) -> Done {
        let is_special = path.exists() && !path.is_file();
        let written = if is_special { std::fs::write(path, bytes) } else { self.disk.write(path, bytes) };
        written.map_err(|error| self.unwritable(path, error))
    }

    pub fn inform(&self, sentence: impl Sentence) {
        _ = writeln!(std::io::stderr(), "{}", sentence.words(self.language));
    }

    /// Reads the text of a scene or a script.
    pub fn read(&self, path: &Path) -> Result<String, Box<Worded>> {
        let file = path.display().to_string();
        self.disk.read(path, MOST_SCENE_MB << 20).map(|bytes| decode_text(&bytes)).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => {
                self.error(path, Message::FileTooBig { file, megabytes: MOST_SCENE_MB }, Hint::SplitItUp)
            }
            ErrorKind::NotFound => {
                let names = self.disk.list(folder_of(path)).unwrap_or_default();
                let nearest = suggest(
                    &path.file_name().unwrap_or_default().to_string_lossy(),
                    names.iter().map(|(name, _)| name.as_str()),
                );
                self.error(path, Message::MissingFile { file }, nearest.unwrap_or(AuthorHint::CheckThePath.into()))
            }
            _ => self.unreadable(path, error),
        })
    }

    /// Finds the file that a name on the command line stands for: the name itself, the name plus Notepad's `.txt`, the
    /// only scene in a folder, or a bundled scene. A web page that only frames a scene stands for that scene.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let scenes: Vec<_> =
            self.disk.list(path).into_iter().flatten().filter(|(name, _)| name.ends_with(".scene")).collect();
        let only = scenes.first().filter(|_| scenes.len() == 1).map(|(name, _)| path.join(name));
        let candidates =
            [Some(path.into()), Some(path.with_added_extension("txt")), only, path.to_str().map(bundled::path_of)];
        let file = candidates.into_iter().flatten().find(|path| self.disk.stamp(path).is_some()).unwrap_or(path.into());
        let html = if is_web_page(&file) { self.read(&file).unwrap_or_default() } else { String::new() };
        framed_scene(&self.assets(&file), &html).map_or(file, |scene| scene.path)
    }

    /// Access to the files that a scene names, relative to the scene's folder.
    pub fn assets(&self, scene: &Path) -> Assets {
        Assets::new(self.disk.clone(), self.fonts.clone(), Rc::new(SystemDecoder), folder_of(scene))
            .with_sheet_style(self.sheet_style)
            .with_bundle(escena_activities::FILES)
            .with_importer(import::importer(Region::of(&self.locale, self.sheet_style)))
    }
}
