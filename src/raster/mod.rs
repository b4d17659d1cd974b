//! The steps from a display list to pixels that need no platform.
//!
//! Both renderers place, simplify and flood alike. The browser's also has a `Rasterizer`, for what Canvas 2D cannot
//! do, which is the depth buffer, or does slowly, which is thousands of small shapes.

pub mod flood;
pub mod outline;
pub mod pictures;
mod placing;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod software;

#[cfg(target_arch = "wasm32")]
pub use placing::PlacedImage;
pub use placing::{Placing, Quad, is_crisp};
