//! Controls as they look. A pass evaluates each one's face, which is then drawn as often as the pointer calls for.

mod button;
mod drawing;
mod evaluate;
mod face;
mod math_field;
mod parts;
mod track;

pub use drawing::{ControlView, placeholder};
pub use evaluate::update_face;
pub use face::{Details, Face};
pub use math_field::{MathView, advice, bubble_room};
pub use track::Track;
