//! Saving, loading and exporting. All of it keeps to the folder of saves, unless the user points elsewhere.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use escena_lang::accents::composed;
use escena_lang::assets::{decode_text, has_ending};
use escena_lang::diagnostic::{Diagnostic, Hint, Message, Span};
use escena_lang::scene::Unit;
use escena_lang::scene::settings::Published;
use escena_vm::{Outcome, cost};

use crate::saved_game::SavedGame;
use crate::stage::Stage;
use crate::words::{Label, PlayerHint, PlayerMessage};

pub const MOST_BYTES: u64 = 64 << 20;
/// A scene can write no more than this many different files in one run.
const MOST_FILES: usize = 1000;
/// A saved game is charged for no more bytes than this, so that any that could be written can be loaded.
const MOST_CHARGED_BYTES: usize = 20_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Game,
    Export,
}

/// A file that is ready to be written.
pub struct NewFile {
    pub path: PathBuf,
    pub text: String,
    pub kind: FileKind,
    /// The call that asked for the file.
    pub span: Span,
}

/// A text file that has been read.
pub struct ReadFile {
    pub path: PathBuf,
    pub text: String,
}

/// A game whose values the stage has been given, and the name of its file.
pub struct Loaded {
    pub file: String,
    pub game: SavedGame,
}

/// A call that needs the user to choose a file.
#[derive(Clone)]
pub enum FileCall {
    /// `_Save_`.
    Save { text: String, span: Span },
    /// `_Open_`, with the function to call afterwards.
    Open { function: String, span: Span },
}

/// What the user is to be told about a save or a load.
pub enum Reply {
    Nothing,
    Done(Label),
    /// The save or load failed. This goes in a dialog, since the user's work is at stake.
    Refused(Box<Diagnostic>),
    /// The save waits for permission to replace a file.
    AskToReplace(NewFile),
}

fn refused(span: Span, message: impl Into<Message>, hint: impl Into<Option<Hint>>) -> Reply {
    Reply::Refused(Diagnostic::warning(span, message).hint(hint).into())
}

#[derive(Clone, Default)]
pub struct Saves {
    /// The files that this run has loaded or written, each with the last call that did so. They are replaced without
    /// asking.
    own_files: HashMap<PathBuf, Span>,
    /// A write has failed after the scene was told that it was done, so the scene's `unsaved` cannot be trusted.
    has_lost_write: bool,
    /// The call that waits, while the platform's dialog is open.
    pub waiting: Option<FileCall>,
}

impl Saves {
    /// Whether the scene marks its work as unsaved. A condition that fails counts as true.
    pub fn has_unsaved_work(&self, stage: &mut Stage) -> bool {
        let unsaved = stage.scene.settings.saving.unsaved;
        stage.vm.refuel();
        unsaved.is_some() && (self.has_lost_write || stage.vm.holds(unsaved).unwrap_or(true))
    }

    /// Charges for copying the game's values. Returns false, with a warning, if the scene has no game to save.
    pub fn pay_for_game(&self, stage: &mut Stage, span: Span) -> Outcome<bool> {
        let scene = stage.scene.clone();
        if !scene.has_a_game_to_save() {
            let hint = Hint::Write { example: "Scene saves=score,board" };
            stage.vm.report(Diagnostic::warning(span, PlayerMessage::NothingToSave).hint(hint));
        }
        for var in &scene.settings.saving.names {
            stage.vm.spend_on_cells(*var, cost::SAVED_CELLS, span)?;
        }
        Ok(scene.has_a_game_to_save())
    }

    pub fn save(&mut self, stage: &mut Stage, game: &SavedGame, name: &str, span: Span) -> Outcome<Reply> {
        if !stage.vm.holds(stage.scene.settings.saving.valid)? {
            return Ok(refused(span, PlayerMessage::InvalidGame, PlayerHint::EarlierSaveKept));
        }
        self.store(stage, name, game.to_text(), FileKind::Game, span)
    }

    pub fn export(&mut self, stage: &mut Stage, name: &str, text: String, span: Span) -> Outcome<Reply> {
        self.store(stage, name, text, FileKind::Export, span)
    }

    /// Writes in the folder of saves, but asks before replacing a file that this run has neither loaded nor written.
    fn store(&mut self, stage: &mut Stage, name: &str, text: String, kind: FileKind, span: Span) -> Outcome<Reply> {
        if !is_new_name(name.trim()) {
            return Ok(bad_name(name, span));
        }
        let path = match places(stage, name, span) {
            Ok(places) => places.into_iter().next(),
            Err(refusal) => return Ok(refusal),
        };
        let Some(path) = path else { return Ok(Reply::Nothing) };
        let is_free = self.own_files.contains_key(&path) || stage.vm.assets().disk.stamp(&path).is_none();
        let file = NewFile { path, text, kind, span };
        if is_free { self.write(stage, file) } else { Ok(Reply::AskToReplace(file)) }
    }

    /// Writes a file without asking. After a game, `on-save` runs.
    pub fn write(&mut self, stage: &mut Stage, file: NewFile) -> Outcome<Reply> {
        let NewFile { path, text, kind, span } = file;
        if text.len() as u64 > MOST_BYTES {
            let message = Message::FileTooBig { file: name_of(&path), megabytes: MOST_BYTES >> 20 };
            return Ok(refused(span, message, PlayerHint::EarlierSaveKept));
        }
        if self.own_files.len() >= MOST_FILES && !self.own_files.contains_key(&path) {
            return Ok(refused(span, PlayerMessage::TooManyFiles { limit: MOST_FILES }, PlayerHint::WriteFewerFiles));
        }
        stage
            .vm
            .spend(cost::WRITTEN_BYTES.times(text.len()), span)
            .map_err(|fault| fault.hint(PlayerHint::WriteFewerFiles))?;
        if kind == FileKind::Export
            && let Some(refusal) = enclose_pictures(stage, &path, &text, span)?
        {
            return Ok(refusal);
        }
        let disk = &stage.vm.assets().disk;
        let written = match kind {
            FileKind::Game => disk.write(&path, text.as_bytes()),
            FileKind::Export => disk.export(&path, marked_for_excel(&path, text).as_bytes()),
        };
        if let Err(error) = written {
            return Ok(unwritable(&path, &error, span));
        }
        let name = name_of(&path);
        let assets = stage.vm.assets();
        let notice = match path.parent().filter(|_| assets.disk.is_away_from_scene(&path, assets.folder())) {
            Some(folder) => Label::SavedIn { file: name.clone(), folder: folder.display().to_string() },
            None => Label::Saved { file: name.clone() },
        };
        self.own_files.insert(path, span);
        if kind == FileKind::Game {
            self.tell_scene(stage, &name, stage.scene.settings.saving.on_save)?;
        }
        Ok(Reply::Done(notice))
    }

    /// Handles a write that was held back while its version was on trial, and has now failed.
    pub fn write_failed(&mut self, path: &Path, error: &io::Error) -> Reply {
        self.has_lost_write = true;
        unwritable(path, error, self.own_files.remove(path).unwrap_or_default())
    }

    /// Reads a game, and gives the stage its values.
    pub fn load(&mut self, stage: &mut Stage, name: &str, span: Span) -> Outcome<Result<Loaded, Reply>> {
        let ReadFile { path, text } = match read_saved(stage, name, span) {
            Ok(file) => file,
            Err(refusal) => return Ok(Err(refusal)),
        };
        stage.vm.spend(cost::LOADED_BYTES.times(text.len().min(MOST_CHARGED_BYTES)), span)?;
        let file = name_of(&path);
        Ok(match SavedGame::parse(&text, &file).and_then(|game| game.restore(stage, &file).map(|()| game)) {
            Ok(game) => {
                self.own_files.insert(path, span);
                Ok(Loaded { file, game })
            }
            Err(message) => Err(refused(span, message, PlayerHint::GameUntouched)),
        })
    }

    /// Tells the scene that its game is now the one in this file.
    pub fn tell_scene(&mut self, stage: &mut Stage, name: &str, handler: Option<Unit>) -> Outcome<()> {
        self.has_lost_write = false;
        stage.publish_text(Published::SaveName, name);
        handler.map_or(Ok(()), |unit| stage.vm.run(unit))
    }
}

/// Copies beside an export the pictures that it names and could not otherwise reach. Returns the refusal if a copy
/// fails.
fn enclose_pictures(stage: &mut Stage, export: &Path, text: &str, span: Span) -> Outcome<Option<Reply>> {
    let assets = stage.vm.assets().clone();
    for enclosure in assets.enclosures(text) {
        let written = match enclosure {
            Ok(enclosure) => {
                stage.vm.spend(cost::COPIED_BYTES.times(enclosure.bytes.len()), span)?;
                assets.disk.write(&export.with_file_name("").join(enclosure.path), &enclosure.bytes)
            }
            Err(error) => Err(error),
        };
        if let Err(error) = written {
            return Ok(Some(unwritable(export, &error, span)));
        }
    }
    Ok(None)
}

/// The text of an export, with a byte-order mark if it is a sheet whose accents Excel would otherwise garble.
fn marked_for_excel(path: &Path, text: String) -> String {
    let needs_mark = has_ending(&name_of(path), &["csv", "tsv"]) && !text.is_ascii() && !text.starts_with('\u{feff}');
    if needs_mark { format!("\u{feff}{text}") } else { text }
}

fn unwritable(path: &Path, error: &io::Error, span: Span) -> Reply {
    refused(
        span,
        PlayerMessage::Unwritable { file: name_of(path), cause: error.to_string() },
        PlayerHint::EarlierSaveKept,
    )
}

pub fn name_of(path: &Path) -> String {
    composed(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The name to offer in the dialog of `_Save_`: the name that the scene gave, unless it is not a valid file name.
pub fn offered_name(name: &str) -> &str {
    if is_new_name(name.trim()) { name.trim() } else { "escena.txt" }
}

fn bad_name(name: &str, span: Span) -> Reply {
    refused(
        span,
        PlayerMessage::BadSaveName { name: name.trim().chars().take(60).collect() },
        PlayerHint::PlainFileName,
    )
}

/// Where a file of this name would be, best first. A bad name is refused.
fn places(stage: &Stage, name: &str, span: Span) -> Result<Vec<PathBuf>, Reply> {
    let name = name.trim();
    if !is_plain_name(name) {
        return Err(bad_name(name, span));
    }
    let assets = stage.vm.assets();
    // A file that has come from a Mac may spell its accents in another way.
    let place_in = |folder: PathBuf| {
        let items = if name.is_ascii() { None } else { assets.disk.list(&folder) };
        let stored = items.into_iter().flatten().map(|(stored, _)| stored).filter(|stored| composed(stored) == name);
        folder.join(stored.min_by_key(|stored| stored != name).as_deref().unwrap_or(name))
    };
    Ok(assets.disk.saves_folders(assets.folder()).into_iter().map(place_in).collect())
}

/// Reads a file that the user has chosen.
pub fn read(stage: &Stage, path: PathBuf, span: Span) -> Result<ReadFile, Reply> {
    match stage.vm.assets().disk.read(&path, MOST_BYTES) {
        Ok(bytes) => Ok(ReadFile { path, text: decode_text(&bytes) }),
        Err(error) => {
            let message = Message::Unreadable { file: name_of(&path), cause: error.to_string() };
            Err(refused(span, message, PlayerHint::GameUntouched))
        }
    }
}

/// Reads a file from the folder of saves.
pub fn read_saved(stage: &Stage, name: &str, span: Span) -> Result<ReadFile, Reply> {
    let places = places(stage, name, span)?;
    if let Some(path) = places.iter().find(|path| stage.vm.assets().disk.stamp(path).is_some()) {
        return read(stage, path.clone(), span);
    }
    Err(match places.first() {
        Some(path) => refused(span, PlayerMessage::NoSuchSave { file: name_of(path) }, PlayerHint::GameUntouched),
        None => Reply::Nothing,
    })
}

/// Whether a name suits the folder of saves: no path, no device of Windows, and nothing that a double click would run.
fn is_plain_name(name: &str) -> bool {
    const DEVICES: &str = "con prn aux nul conin$ conout$";
    const PROGRAMS: &str =
        "bat cmd com exe dll scr pif lnk url scf ini reg msi hta js jse vbs vbe wsf ps1 jar py sh command desktop";
    let lower = name.to_lowercase();
    let stem = lower.split('.').next().unwrap_or_default().trim();
    let ending = lower.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_malformed = stem.is_empty()
        || name.len() > 150
        || name.starts_with('~')
        || name.ends_with('.')
        || name.contains(|character: char| character.is_control() || "/\\:*?|".contains(character));
    let is_port = (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.chars().count() == 4
        && stem.ends_with(char::is_numeric);
    let is_device = is_port || DEVICES.split(' ').any(|device| device == stem);
    let is_program = PROGRAMS.split(' ').any(|program| program == ending);
    !(is_malformed || is_device || is_program)
}

/// Whether a file may be written with this name, which must be valid on Windows too. Games on other systems may have
/// names that are not, and those still load.
fn is_new_name(name: &str) -> bool {
    is_plain_name(name) && !name.contains(['"', '<', '>'])
}

#[cfg(test)]
mod tests {
    use super::is_plain_name;

    #[test]
    fn a_saved_file_has_a_plain_name() {
        for name in ["noname.cub", "mi partida 2.txt", "a&b'c.tmx", "año", "compras.csv"] {
            assert!(is_plain_name(name), "{name}");
        }
        for name in
            ["", "..", "../a", "a/b", "a\\b", "C:a", ".hidden", "NUL", "com1.txt", "a.", "a.BAT", "a\n", "a.txt:b"]
        {
            assert!(!is_plain_name(name), "{name}");
        }
    }
}
