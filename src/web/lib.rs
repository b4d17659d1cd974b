//! The browser player. `web/loader.js` makes one instance of this module for each scene of a page.
//!
//! | Module | Job |
//! |---|---|
//! | `api` | What the loader calls |
//! | `start` | Finds a scene's text, fetches the files that its start needs, and starts it |
//! | `events`, `keys`, `touch`, `mirror_events` | The browser's events to inputs |
//! | `access` | Unseen elements for screen readers, Tab and a phone's keyboard |
//! | `running` | The one scene of this instance: its clock, and when it is drawn |
//! | `view`, `draw` | The box and the canvas, and display lists on that |
//! | `embeds`, `messages` | Frames and videos, and calls to and from other pages |
//! | `own_page` | The functions, fonts and files that a page gives to its own scene |
//! | `files`, `host` | The core's `Disk` and `Host` |

#![cfg(target_arch = "wasm32")]

mod access;
mod api;
mod callbacks;
mod device;
mod dom;
mod draw;
mod embeds;
mod events;
mod files;
mod host;
mod keys;
mod messages;
mod mirror_events;
mod own_page;
mod pictures;
mod running;
mod saves_menu;
mod sounds;
mod start;
mod touch;
mod typefaces;
mod user_files;
mod view;
mod words;

pub use running::{Running, change, look};
