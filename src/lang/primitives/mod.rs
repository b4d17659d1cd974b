//! Colours and rectangles: the plain values that a scene, its painter and every renderer have in common.

mod color;
mod rect;

pub use color::Rgba;
pub use rect::Rect;
