//! Input scripts: one step a line, played through the same input path as a window's events.

mod parse;
mod play;

pub use parse::{Script, window_size};
pub use play::{Console, Failure, Pause, Run, check, print_value};
