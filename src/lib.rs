//! escena compiles and plays plain-text interactive scenes in the style of Descartes, while they are being edited.
//!
//! The library exists to serve the program, and [`main`] is all that it promises. `docs/architecture.md` is the map.

mod app;
mod assets;
mod diagnostic;
#[cfg(fuzzing)]
pub mod fuzzing;
mod gl;
mod paint;
mod player;
mod primitives;
mod scene;
mod stage;
mod syntax;
mod vm;

pub use app::main;
