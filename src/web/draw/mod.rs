//! Display lists to pixels, with Canvas 2D. It knows nothing of scenes.
//!
//! Everything is placed in the canvas's own pixels before the browser sees it, as in `gl`, so that it is sharp at any
//! scale. The `Renderer` goes through a list, and hands each command to `shapes`, `text`, `outlines` or `images`, or a
//! stretch of commands to the rasteriser. `groups`, `picture_cache` and the core's `LayerCopies` keep canvases from one
//! frame to the next.

mod groups;
mod images;
mod outlines;
mod picture_cache;
mod renderer;
mod shapes;
mod surface;
mod text;

pub use renderer::{Drawn, Renderer};
pub use surface::{Surface, css_color};
pub use text::with_direction;
