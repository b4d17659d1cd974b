//! What only the desktop says, in English and Spanish.

mod crash;
mod faults;
mod help;
mod importing;
mod labels;
mod new;
mod sharing;

pub use crash::CrashNews;
pub use faults::{DesktopHint, DesktopMessage};
pub use help::spanish_help;
pub use importing::{ImportFault, ImportHint};
pub use labels::DesktopLabel;
pub use new::NewLabel;
pub use sharing::Phrase;
