//! The values that a scene `keeps` from one run to the next, and their file in the folder of saves.
//!
//! The file is read and written without telling the user. Times are in milliseconds.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;

use escena_lang::assets::decode_text;
use escena_lang::diagnostic::Diagnostic;
use escena_lang::holds;
use escena_lang::scene::Var;
use escena_vm::Data;

use crate::host::{Host, Venue};
use crate::parts::saves::{MOST_BYTES, name_of};
use crate::saved_game::{KEPT_VALUES, SavedGame, scene_id};
use crate::stage::Stage;
use crate::words::PlayerMessage;

/// The shortest time between throttled writes, as in an animation or a drag. Each write waits for the disk.
const WRITE_INTERVAL: f64 = 500.0;
const MOST_NAME_CHARACTERS: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flush {
    Now,
    /// Waits until `WRITE_INTERVAL` has passed since the last write.
    Throttled,
}

#[derive(Clone, Default)]
pub struct Keeps {
    /// The latest values. Those in the file that the scene no longer lists are kept, so that a typo in `keeps` loses
    /// nothing.
    latest: SavedGame,
    /// Where the values are written. With `None` they last only for this run.
    path: Option<PathBuf>,
    /// The file's stamp and values when this run last read or wrote it.
    stamp: Option<u64>,
    in_file: BTreeMap<String, Data>,
    /// The earliest time at which the desktop looks at the file again.
    next_look: f64,
    is_unwritten: bool,
    /// A failure to write has been reported, which is done only once.
    has_failed: bool,
    /// The earliest time of the next throttled write.
    throttled_until: f64,
}

/// The file's name, which starts with a dot so that it is not listed among the saved games.
fn file_name(scene_id: &str) -> String {
    let plain = |character: char| if character.is_alphanumeric() || ".-".contains(character) { character } else { '_' };
    format!(".{}.kept", scene_id.chars().take(MOST_NAME_CHARACTERS).map(plain).collect::<String>())
}

impl Keeps {
    /// Reads the scene's file of kept values, unless an earlier version has read it. A damaged file counts as absent.
    pub fn open(&mut self, stage: &Stage, host: &dyn Host) {
        if !holds::SCENE_FILES {
            return;
        }
        let id = scene_id(&stage.scene);
        if stage.scene.settings.kept.is_empty() || self.latest.scene == id {
            return;
        }
        let name = file_name(&id);
        self.latest.scene = id;
        self.is_unwritten = true;
        if !host.keeps_values() {
            return;
        }
        let assets = stage.vm.assets();
        let paths: Vec<_> =
            assets.disk.saves_folders(assets.folder()).iter().map(|folder| folder.join(&name)).collect();
        self.path = paths.first().cloned();
        let mut reads = paths.iter().map(|path| assets.disk.read(path, MOST_BYTES).map_err(|error| error.kind()));
        let bytes = match reads.find(|read| matches!(read, Ok(_) | Err(ErrorKind::WouldBlock))) {
            Some(Ok(bytes)) => bytes,
            // The file is still being downloaded, and must not be overwritten.
            Some(Err(_)) => {
                self.path = None;
                return;
            }
            None => return,
        };
        match SavedGame::parse_as(KEPT_VALUES, &decode_text(&bytes), &name) {
            Ok(kept) => {
                self.stamp = self.path.as_ref().and_then(|path| assets.disk.stamp(path));
                self.in_file.clone_from(&kept.values);
                self.latest.values = kept.values;
                self.is_unwritten = false;
            }
            // A newer version of escena wrote the file, so leave it untouched.
            Err(PlayerMessage::NewerSave { .. }) => self.path = None,
            Err(_) => {}
        }
    }

    /// Gives the stage each value that another tab or window has changed in the file.
    pub fn catch_up(&mut self, stage: &mut Stage, host: &dyn Host, now: f64) {
        if !holds::SCENE_FILES {
            return;
        }
        let Some(path) = self.path.as_ref().filter(|_| now >= self.next_look || host.venue() != Venue::Desktop) else {
            return;
        };
        self.next_look = now + WRITE_INTERVAL;
        let disk = &stage.vm.assets().disk;
        let stamp = disk.stamp(path);
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return;
        }
        let text = decode_text(&disk.read(path, MOST_BYTES).unwrap_or_default());
        let Ok(SavedGame { values, .. }) = SavedGame::parse_as(KEPT_VALUES, &text, "") else { return };
        let scene = stage.scene.clone();
        stage.vm.refuel();
        for (name, value) in &values {
            if self.in_file.get(name).is_some_and(|known| is_same(known, value)) {
                continue;
            }
            self.latest.values.insert(name.clone(), value.clone());
            let var = scene.settings.kept.iter().find(|var| **scene.code.name(**var) == **name);
            if let Some(&var) = var.filter(|var| stage.vm.can_hold(**var, value)) {
                // The other run held this value within the same limits.
                _ = stage.vm.set_data(var, value);
            }
        }
        self.in_file = values;
    }

    /// What each variable of `keeps` is to start with, if an earlier run has left it anything.
    pub fn values_for(&self, stage: &Stage) -> Vec<(Var, Data)> {
        let value_of = |var: &Var| Some((*var, self.latest.values.get(&**stage.scene.code.name(*var))?.clone()));
        stage.scene.settings.kept.iter().filter_map(value_of).collect()
    }

    /// Records the values that the variables have now.
    pub fn note(&mut self, stage: &Stage) {
        for &var in &stage.scene.settings.kept {
            let (name, value) = (stage.scene.code.name(var), stage.vm.get_data(var));
            if !self.latest.values.get(&**name).is_some_and(|latest| is_same(latest, &value)) {
                self.latest.values.insert(name.to_string(), value);
                self.is_unwritten = true;
            }
        }
    }

    /// When values that are waiting will be written.
    pub fn due(&self) -> Option<f64> {
        (self.is_unwritten && self.path.is_some()).then_some(self.throttled_until)
    }

    /// Writes the values if they have changed. A browser is never throttled: its storage is quick, and its page may
    /// close with no warning.
    pub fn write(&mut self, stage: &Stage, host: &dyn Host, now: f64, flush: Flush) -> Result<(), Diagnostic> {
        let may_wait = flush == Flush::Throttled && now < self.throttled_until && host.venue() == Venue::Desktop;
        let Some(path) = self.path.as_ref().filter(|_| self.is_unwritten && !may_wait) else { return Ok(()) };
        self.is_unwritten = false;
        self.throttled_until = now + WRITE_INTERVAL;
        let disk = &stage.vm.assets().disk;
        let written = disk.write(path, self.latest.to_text_as(KEPT_VALUES).as_bytes());
        if written.is_ok() {
            (self.stamp, self.in_file) = (disk.stamp(path), self.latest.values.clone());
        }
        match written {
            Err(error) if !std::mem::replace(&mut self.has_failed, true) => {
                let message = PlayerMessage::Unwritable { file: name_of(path), cause: error.to_string() };
                Err(Diagnostic::warning(stage.scene.settings.span, message))
            }
            _ => Ok(()),
        }
    }
}

/// Like `==`, except that NaN equals NaN. A NaN would otherwise be written again after every pass.
fn is_same(a: &Data, b: &Data) -> bool {
    match (a, b) {
        (Data::Number(a), Data::Number(b)) => a == b || (a.is_nan() && b.is_nan()),
        (Data::List(a), Data::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        _ => a == b,
    }
}
