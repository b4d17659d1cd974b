//! Turns input and elapsed time into passes, with no clock, disk or window of its own. A platform needs only `Player`, and
//! the helpers in `shell` and `script`.
//!
//! | Module | Job |
//! |---|---|
//! | `session` | `Player`, which keeps a scene playing through reloads, under its `overlay` of errors and notices |
//! | `inspector` | The panel that shows an author a version's values and graphics |
//! | `paper` | A scene as the pages of a worksheet |
//! | `reload` | Starts a new version on trial, and lets it take over |
//! | `interaction` | What each input, and the passing of time, does to a version |
//! | `outline` | What a version shows, as named items for a screen reader |
//! | `live` | One version: its start, its passes, and the `requests` that they make |
//! | `parts` | The state of a version: pointer, focus, pop-ups, playback, sounds, saves, scoring and frames |
//! | `saved_game`, `attempt` | A game as a file, and as a line that a platform keeps |
//! | `fingers` | Touches, turned into what a pointer would do |
//! | `outside` | The one way to the `host` and the disk, which holds back the effects of a version on trial |
//! | `paint` | Draw commands and hit areas, inside the boxes that the layout has given |
//! | `stage` | A version's machine, the values of its controls, and its `layout` |
//! | `lead` | What a teacher asks of a pupil's player: a pause, a step, accepted replies |
//! | `marks` | The key, a pupil's record of replies, and a class's register |
//!
//! Each imports only from those below it.

mod attempt;
pub mod check;
mod embeds;
mod fingers;
mod fling;
mod host;
mod input;
mod inspector;
mod interaction;
mod lead;
mod live;
pub mod marks;
pub mod outline;
mod outside;
mod overlay;
pub mod paint;
pub mod paper;
mod parts;
mod quiet;
pub mod raster;
mod reload;
mod requests;
pub mod saved_game;
mod saved_markup;
pub mod script;
mod session;
pub mod shell;
mod stage;
#[cfg(test)]
mod tests;
mod typing;
pub mod words;
mod world;

pub use attempt::files_in_attempt;
pub use embeds::{Content, Embed, Look};
pub use host::{Host, Link, Picked, Progress, SoundCommand, Venue};
pub use input::{Button, Cursor, Input, Touch, TouchPhase};
pub use lead::{Lead, LessonStep};
pub use live::LoadedScene;
pub use parts::frames::{Call, Recipient};
pub use parts::nearby::{file_of, framed_scene, scene_at};
pub use quiet::QuietHost;
pub use reload::IfUnsaved;
pub use session::{Audience, Event, Player, Pointed, Setup};
pub use stage::MOST_SIDE;
