//! Reads a file's entries into a typed scene.
//!
//! Each module imports only from the rows above its own.
//!
//! | Modules | Job |
//! |---|---|
//! | `given`, `repeats`, `draft` | The attributes of one entry; what need not be parsed twice; the scene so far |
//! | `reader` | Attributes as flags, choices, names, formulas and statements |
//! | `file_name`, `color`, `text`, `answer`, `action` | The richer values that several classes of entry take |
//! | `include`, `library`, `auxiliary`, `macros` | Auxiliaries, and the files that bring in more entries |
//! | `space`, `frames`, `drawing` | Spaces, the names that their pages set, and what the things drawn in them share |
//! | `graphic`, `solid`, `control`, `command`, `screens`, `settings` | The other classes of entry |
//! | `banner`, `lesson` | The params with which a page gets a title banner, or becomes a lesson |
//! | `constants`, `activity`, `gather`, `steps` | The scenes that are played as parts, and the screen of each entry |
//! | `load` | The order in which a file's entries are read |
//!
//! Attributes are read in a fixed order, because it decides the numbers of the units and variables that they add.

mod action;
mod activity;
mod answer;
mod auxiliary;
mod banner;
mod color;
mod command;
mod constants;
mod control;
mod draft;
mod drawing;
mod file_name;
mod flow;
mod formula;
mod frames;
mod gather;
mod given;
mod graphic;
mod include;
mod labels;
mod lesson;
mod library;
mod load;
mod macros;
mod points;
mod reader;
mod repeats;
mod screens;
mod settings;
mod solid;
mod space;
mod steps;
mod text;
mod theme;

pub use control::is_interface;
pub use draft::Draft;
pub use formula::not_mathematics;
pub use lesson::{TEXT_PARAM, is_lesson};
pub use load::{OWN_PARAMS, load, load_for, read_alone};
pub use text::full_anchor_name;
