//! The steps from a display list to pixels that need no platform.
//!
//! Both renderers place, simplify and flood alike. The browser's also has a `Rasterizer`, for what Canvas 2D cannot
//! do, which is the depth buffer, or does slowly, which is thousands of small shapes.

pub mod flood;
pub mod layers;
pub mod outline;
pub mod pictures;
mod placing;
pub mod software;

pub use placing::{PlacedImage, Placing, Quad, is_crisp};
