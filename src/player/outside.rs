//! The one way from a scene to the host and the disk, which can hold back all that would change them.
//!
//! While a version is on trial, each change becomes an `OutsideChange` and is not carried out. The version still finds the
//! world as its effects would leave it: it can list and load a file that it has saved, and its sound is playing.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use escena_lang::assets::{Disk, FileAccess, FileReader, Sound, hash_of};
use escena_vm::Data;

use super::host::{Host, Link, Picked, Progress, SoundCommand, Venue};

/// A change to the world outside a scene.
pub enum OutsideChange {
    Write { path: PathBuf, bytes: Vec<u8>, is_export: bool },
    Sound { id: u64, command: SoundCommand },
    StopSounds,
    Copy(String),
    OpenLink(Link),
    OpenScene(PathBuf),
}

/// A write that was held back, and failed when it was carried out.
pub struct FailedWrite {
    pub path: PathBuf,
    pub error: io::Error,
}

pub struct Outside {
    host: Rc<dyn Host>,
    disk: Rc<dyn Disk>,
    /// The effects so far, oldest first, while they are being held back.
    held: RefCell<Option<Vec<OutsideChange>>>,
}

impl Outside {
    pub fn new(host: Rc<dyn Host>, disk: Rc<dyn Disk>) -> Self {
        Self { host, disk, held: RefCell::new(None) }
    }

    /// Runs `work` without letting it change anything, and gives the effects that it would have had.
    pub fn hold_effects(&self, work: impl FnOnce()) -> Vec<OutsideChange> {
        let outer = self.held.replace(Some(Vec::new()));
        work();
        self.held.replace(outer).unwrap_or_default()
    }

    /// Carries out effects that were held back, in order.
    pub fn carry_out(&self, effects: Vec<OutsideChange>) -> Vec<FailedWrite> {
        let mut failures = Vec::new();
        for effect in effects {
            match effect {
                OutsideChange::Write { path, bytes, is_export } => {
                    if let Err(error) = self.put(&path, &bytes, is_export) {
                        failures.push(FailedWrite { path, error });
                    }
                }
                OutsideChange::Sound { id, command } => self.host.sound(id, command),
                OutsideChange::StopSounds => self.host.stop_sounds(),
                OutsideChange::Copy(text) => self.host.copy(&text),
                OutsideChange::OpenLink(link) => self.host.open_link(link),
                OutsideChange::OpenScene(path) => self.host.open_scene(&path),
            }
        }
        failures
    }

    fn is_holding(&self) -> bool {
        self.held.borrow().is_some()
    }

    /// Writes or exports a file, or holds that back.
    fn put(&self, path: &Path, bytes: &[u8], is_export: bool) -> io::Result<()> {
        if self.is_holding() {
            self.hold_or_carry_out(OutsideChange::Write { path: path.into(), bytes: bytes.into(), is_export });
            return Ok(());
        }
        if is_export { self.disk.export(path, bytes) } else { self.disk.write(path, bytes) }
    }

    fn hold_or_carry_out(&self, effect: OutsideChange) {
        if let Some(held) = &mut *self.held.borrow_mut() {
            hold(held, effect);
            return;
        }
        self.carry_out(vec![effect]);
    }

    /// The result of `answer` for the most recent held effect for which it is not `None`.
    fn latest<T>(&self, answer: impl FnMut(&OutsideChange) -> Option<T>) -> Option<T> {
        self.held.borrow().as_ref()?.iter().rev().find_map(answer)
    }

    /// Applies `answer` to the bytes of the held write to a file, if there is such a write.
    fn held_file<T>(&self, wanted: &Path, answer: impl Fn(&[u8]) -> T) -> Option<T> {
        self.latest(|effect| match effect {
            OutsideChange::Write { path, bytes, .. } if path == wanted => Some(answer(bytes)),
            _ => None,
        })
    }
}

/// Adds an effect to those held back. A sound's bytes are kept once, however often a scene starts it and stops it.
fn hold(held: &mut Vec<OutsideChange>, mut effect: OutsideChange) {
    match &mut effect {
        OutsideChange::StopSounds => held.retain(|earlier| !matches!(earlier, OutsideChange::Sound { .. })),
        OutsideChange::Sound { id, command: SoundCommand::Stop } => {
            held.retain(|earlier| !matches!(earlier, OutsideChange::Sound { id: other, .. } if other == id));
        }
        OutsideChange::Sound { id, command: SoundCommand::Play { sound, .. } } => {
            let starts_it = |earlier: &OutsideChange| matches!(earlier, OutsideChange::Sound { id: other, command: SoundCommand::Play { .. } } if other == id);
            // The sound has been started before, so this effect only resumes it.
            if held.iter().any(starts_it) {
                *sound = Sound::Bytes(Vec::new());
            }
        }
        _ => {}
    }
    held.push(effect);
}

impl Host for Outside {
    fn sound(&self, id: u64, command: SoundCommand) {
        self.hold_or_carry_out(OutsideChange::Sound { id, command });
    }

    fn progress(&self, id: u64) -> Progress {
        let real = self.host.progress(id);
        let expected = self.latest(|effect| match effect {
            OutsideChange::Sound { id: other, command } if *other == id => match command {
                SoundCommand::Play { .. } => Some(Progress { is_playing: true, ..real }),
                SoundCommand::Pause => Some(Progress { is_playing: false, ..real }),
                SoundCommand::Stop => Some(Progress::default()),
                SoundCommand::Seek(_) => None,
            },
            OutsideChange::StopSounds => Some(Progress::default()),
            _ => None,
        });
        expected.unwrap_or(real)
    }

    fn stop_sounds(&self) {
        self.hold_or_carry_out(OutsideChange::StopSounds);
    }

    fn copy(&self, text: &str) {
        self.hold_or_carry_out(OutsideChange::Copy(text.into()));
    }

    fn paste(&self) -> Option<String> {
        self.host.paste()
    }

    fn venue(&self) -> Venue {
        self.host.venue()
    }

    fn keeps_values(&self) -> bool {
        self.host.keeps_values()
    }

    fn wants_less_motion(&self) -> bool {
        self.host.wants_less_motion()
    }

    fn page_id(&self) -> u32 {
        self.host.page_id()
    }

    fn surroundings(&self) -> Vec<(String, Data)> {
        self.host.surroundings()
    }

    fn open_link(&self, link: Link) {
        self.hold_or_carry_out(OutsideChange::OpenLink(link));
    }

    fn open_scene(&self, path: &Path) {
        self.hold_or_carry_out(OutsideChange::OpenScene(path.into()));
    }

    fn pick_file(&self, save_as: Option<&str>) -> Picked {
        if self.is_holding() { Picked::NoDialog } else { self.host.pick_file(save_as) }
    }

    fn painting_starts(&self) {
        self.host.painting_starts();
    }

    fn painting_ends(&self) {
        self.host.painting_ends();
    }
}

impl Disk for Outside {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self.held_file(path, <[u8]>::to_vec) {
            Some(bytes) if bytes.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes),
            None => self.disk.read(path, limit),
        }
    }

    fn reader(&self, path: &Path) -> Option<FileReader> {
        let is_held = self.held_file(path, |_| ()).is_some();
        if is_held { None } else { self.disk.reader(path) }
    }

    fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>> {
        let mut listing = self.disk.list(folder);
        for effect in self.held.borrow().iter().flatten() {
            if let OutsideChange::Write { path, .. } = effect
                && path.parent() == Some(folder)
                && let Some(name) = path.file_name()
            {
                let item = (name.to_string_lossy().into_owned(), false);
                let items = listing.get_or_insert_default();
                if !items.contains(&item) {
                    items.push(item);
                }
            }
        }
        listing
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        self.held_file(path, |bytes| hash_of(bytes)).or_else(|| self.disk.stamp(path))
    }

    fn saves_folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.disk.saves_folders(folder)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.put(path, bytes, false)
    }

    fn export(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.put(path, bytes, true)
    }

    fn is_away_from_scene(&self, file: &Path, scene_folder: &Path) -> bool {
        self.disk.is_away_from_scene(file, scene_folder)
    }

    fn reach(&self) -> FileAccess {
        self.disk.reach()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_that_is_started_again_and_again_is_held_once() {
        let play = || SoundCommand::Play { sound: Sound::Bytes(vec![0; 100]), repeats: false };
        let mut held = Vec::new();
        for command in [play(), SoundCommand::Stop, play(), SoundCommand::Pause, play()] {
            hold(&mut held, OutsideChange::Sound { id: 1, command });
        }
        hold(&mut held, OutsideChange::Sound { id: 2, command: play() });
        let size = |effect: &OutsideChange| match effect {
            OutsideChange::Sound { command: SoundCommand::Play { sound: Sound::Bytes(bytes), .. }, .. } => bytes.len(),
            _ => 0,
        };
        assert_eq!(held.iter().map(size).collect::<Vec<_>>(), [0, 100, 0, 0, 100]);
    }
}
