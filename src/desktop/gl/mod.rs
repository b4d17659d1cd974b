//! Display lists to pixels, with OpenGL 2.1. It knows nothing of scenes, and serves the window and pictures alike.
//!
//! The `Batcher` turns a list into triangles and jobs on textures, which are plain data. Only the `Renderer`, which
//! carries them out, and `context` and `shaders` touch OpenGL.

mod atlas;
mod batcher;
mod batches;
pub mod context;
mod glyphs;
mod mesh;
mod pictures;
mod renderer;
mod shaders;
mod textures;

pub use context::GlError;
pub use escena_media::Pixels;
pub use renderer::Renderer;
