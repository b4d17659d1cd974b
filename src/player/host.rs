//! What the player asks of the outside world, other than files. Each method's default suits a run with no window.

use std::path::{Path, PathBuf};

use escena_lang::assets::Sound;
use escena_vm::Data;
use glam::Vec2;

/// How far a sound has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub is_playing: bool,
    /// In seconds.
    pub time: f64,
    pub duration: f64,
}

pub enum SoundCommand {
    /// Starts the sound, or resumes it.
    Play {
        sound: Sound,
        repeats: bool,
    },
    Pause,
    /// Stops the sound and rewinds it.
    Stop,
    /// Goes to this many seconds from the sound's start.
    Seek(f64),
}

/// The outcome of the system's own dialog for files.
pub enum Picked {
    File(PathBuf),
    Cancelled,
    /// The player asks in its own window instead, and keeps to the folder of saves.
    NoDialog,
    /// The dialog stays open while the scene plays on. The platform then sends `Event::FilePicked` or `FileOpened`.
    Later,
}

/// A link that a scene may open.
pub struct Link {
    pub address: String,
    /// The browser's name for the window to open the link in.
    pub target: String,
    /// The size for that window, if it is to hold another scene.
    pub size: Option<Vec2>,
}

impl Link {
    pub fn in_new_window(address: &str) -> Self {
        Self { address: address.into(), target: "_blank".into(), size: None }
    }
}

/// Where a scene is being played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Venue {
    Desktop,
    /// In a browser, which can show HTML and video, and open a link to a file nearby.
    Browser,
    /// In the web page that holds the scene. The author could have written any script there, so the scene may open any
    /// link.
    OwnPage,
}

/// Sound, the clipboard, the browser and the system's dialogs. Each platform implements it.
pub trait Host {
    fn sound(&self, id: u64, command: SoundCommand);
    fn progress(&self, id: u64) -> Progress;
    fn stop_sounds(&self);
    fn copy(&self, text: &str);
    fn paste(&self) -> Option<String>;

    fn venue(&self) -> Venue {
        Venue::Desktop
    }

    /// Whether what a scene `keeps` is read from an earlier run, and written for the next.
    fn keeps_values(&self) -> bool {
        true
    }

    /// A new random number, which tells this player from others that play the same game, as in another tab.
    fn page_id(&self) -> u32 {
        1
    }

    /// Whether the user has asked their system for less motion.
    fn wants_less_motion(&self) -> bool {
        false
    }

    /// The variables that describe the device and the page's address, where they differ from a desktop's.
    fn surroundings(&self) -> Vec<(String, Data)> {
        Vec::new()
    }

    /// Opens a link that the venue allows.
    fn open_link(&self, _link: Link) {}

    /// Plays another scene's file in a window of its own.
    fn open_scene(&self, _path: &Path) {}

    /// Opens the system's file dialog: to save, offering the name `save_as`, or with `None` to open.
    fn pick_file(&self, _save_as: Option<&str>) -> Picked {
        Picked::NoDialog
    }

    /// Marks the start of the layout and painting that end a pass, for whoever is timing them.
    fn painting_starts(&self) {}

    fn painting_ends(&self) {}
}
