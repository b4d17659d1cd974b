//! What the program and the studio both do for an author: reading workbooks, starting new scenes, and making packs and
//! worksheets. It reaches files only through a `Disk`, so it builds for a browser too. No pupil's player holds any of it.

pub mod bundled;
mod context;
mod import;
mod memory;
pub mod new;
pub mod pack;
pub mod paths;
pub mod playing;
pub mod print;
pub mod short_scene;
pub mod terminal;
pub mod words;

pub use context::{App, Done, Stop};
pub use memory::MemoryDisk;
