//! What the user's input and the passing of time do to a running scene.
//!
//! `route` decides where each input goes, and the other modules each handle one kind of thing that can take it.

mod aim;
mod answers;
pub mod assist;
mod controls;
mod cursor;
mod dragging;
mod fields;
mod handles;
mod keypad;
mod keys;
mod route;
mod scrolling;
mod spaces;
mod time;
mod variables;

pub use aim::aim;
pub use cursor::cursor;
pub use keys::takes_key;
pub use route::{input, takes_wheel};
pub use scrolling::follow_focus;
pub use time::{advance, has_animation, next_due, step_while_paused, tick};
