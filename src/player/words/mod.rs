//! What both players say, in English and Spanish.

mod faults;
mod inspecting;
mod labels;

pub use faults::{PlayerHint, PlayerMessage};
pub use inspecting::Remark;
pub use labels::Label;
