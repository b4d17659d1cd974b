//! How controls look. A pass evaluates each control's face, which can then be drawn any number of times.

mod advice;
mod button;
mod drawing;
mod evaluate;
mod face;
mod math_field;
mod parts;
mod shape;
mod sound;
mod themed;
mod track;

pub use advice::advice;
pub use drawing::{ControlView, placeholder};
pub use evaluate::update_face;
pub use face::{Details, Face};
pub use math_field::{MathView, bubble_room};
pub use shape::ControlShape;
pub use sound::share_of_sound;
pub use track::Track;
