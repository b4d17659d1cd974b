//! The steps from a display list to pixels that need no platform.
//!
//! Both renderers share the code that places, simplifies and flood-fills, and the cache of layers. The browser's also
//! uses a `Rasterizer`, because Canvas 2D has no depth buffer and draws thousands of small shapes slowly.

pub mod backgrounds;
pub mod flood;
pub mod layers;
pub mod outline;
pub mod pictures;
mod placing;
pub mod software;

pub use placing::{PlacedImage, Placing, Quad, is_crisp};
