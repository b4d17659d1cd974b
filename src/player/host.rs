//! What the player asks of the outside world, other than files. Each method's default suits a run with no window.

use std::path::PathBuf;

/// How far a sound has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub is_playing: bool,
    /// In seconds.
    pub time: f64,
    pub duration: f64,
}

#[cfg_attr(all(target_os = "linux", not(feature = "sound")), expect(dead_code, reason = "nothing plays them"))]
pub enum SoundCommand {
    /// Starts the sound, or resumes it.
    Play {
        bytes: Vec<u8>,
        repeats: bool,
    },
    Pause,
    /// Stops it and rewinds it.
    Stop,
    /// Goes to this many seconds from its start.
    Seek(f64),
}

/// The outcome of the system's own dialog for files.
pub enum Picked {
    File(PathBuf),
    Cancelled,
    /// The player asks in its own window instead, and keeps to the folder of saves.
    NoDialog,
}

/// Sound, the clipboard, the browser and the system's dialogs. Each platform implements it.
pub trait Host {
    fn sound(&self, id: u64, command: SoundCommand);
    fn progress(&self, id: u64) -> Progress;
    fn stop_sounds(&self);
    fn copy(&self, text: &str);
    fn paste(&self) -> Option<String>;

    /// Opens a link in the browser. It is http(s), and the user has just clicked.
    fn open_link(&self, _link: &str) {}

    /// With a name to offer it asks where to save, and otherwise what to open.
    fn pick_file(&self, _save_as: Option<&str>) -> Picked {
        Picked::NoDialog
    }

    /// Marks the start of the painting that ends a pass, for whoever is timing it.
    fn painting_starts(&self) {}

    fn painting_ends(&self) {}
}
