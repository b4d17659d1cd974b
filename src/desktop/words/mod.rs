//! What only the desktop says, in English and Spanish.

mod crash;
mod faults;
mod help;
mod labels;
mod sharing;

pub use crash::CrashNews;
pub use faults::{DesktopHint, DesktopMessage};
pub use help::spanish_help;
pub use labels::DesktopLabel;
pub use sharing::Phrase;
