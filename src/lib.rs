//! escena compiles and plays plain-text interactive scenes in the style of Descartes, while they are being edited.
//!
//! The library exists to serve the program, and [`main`] is all that it promises. `docs/architecture.md` is the map.

#![cfg_attr(
    target_arch = "wasm32",
    allow(dead_code, unused_imports, reason = "the core also serves the desktop's commands")
)]

// The core, which has no clock, disk, window or codec.
mod algebra;
mod assets;
mod diagnostic;
mod paint;
mod player;
mod primitives;
mod raster;
mod scene;
mod shortcuts;
mod stage;
mod syntax;
mod vm;

// The desktop.
#[cfg(not(target_arch = "wasm32"))]
mod app;
#[cfg(not(target_arch = "wasm32"))]
mod gl;
#[cfg(not(target_arch = "wasm32"))]
mod media;

// The browser.
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(fuzzing)]
pub mod fuzzing;

#[cfg(not(target_arch = "wasm32"))]
pub use app::main;
