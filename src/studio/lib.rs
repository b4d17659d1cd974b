//! What the studio does for its page. In `studio.html` it runs in a worker, on files in memory, and under `escena edit` it
//! runs in the program, on the real ones. Either way the page sends requests, and shows their answers.
//!
//! | Module | Job |
//! |---|---|
//! | `requests` | The requests, and which function answers each |
//! | `files` | Reading and writing, merging two edits of a text, and zips |
//! | `starting` | From an example, a pasted list or dropped files to a scene |
//! | `cells` | A list as a grid |
//! | `playing` | What the playing scene is given, and the edits that pointing at it makes |
//! | `making` | Packs and worksheets |
//! | `browser` | What the worker and the frame of the playing scene call |

#[cfg(target_arch = "wasm32")]
mod browser;
mod cells;
mod files;
mod making;
mod playing;
mod requests;
mod starting;
#[cfg(test)]
mod tests;
mod words;

use std::path::PathBuf;
use std::rc::Rc;

use escena_author::pack::PhotoCache;
use escena_author::{App, MemoryDisk};
use escena_ide::Server;
use escena_lang::assets::{Assets, SheetStyle};

pub struct Studio {
    app: App,
    /// The page names files from here, and can reach no others.
    folder: PathBuf,
    server: Server,
    photos: PhotoCache,
    /// What the version that was last played has read, whose changes are watched.
    used: Vec<Rc<Assets>>,
}

impl Studio {
    pub fn new(app: App, folder: PathBuf) -> Self {
        Self { server: Server::new(app.clone()), app, folder, photos: PhotoCache::default(), used: Vec::new() }
    }

    /// A studio with an empty folder of its own.
    pub fn in_memory(locale: &str) -> Self {
        Self::new(App::new(locale, SheetStyle::of_locale(locale), Rc::new(MemoryDisk::default())), "/lesson".into())
    }
}

/// Why a request was not carried out, in words for the teacher.
type Refusal = String;
type Answer<T = serde_json::Value> = Result<T, Refusal>;
