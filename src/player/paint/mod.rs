//! Turns a stage into draw commands and hit areas.
//!
//! `Painter::paint_space` and `Painter::update_faces` end a pass: they evaluate the graphics and the controls' looks,
//! inside the boxes that `stage::layout` has given them. They move no box. `Painter::compose` and `Painter::target`
//! evaluate nothing, so hovering and taking a picture do not change the scene.
//!
//! A module imports only from its own group and those above it, and never in a circle.

// The display list, which is all that a renderer needs.
mod banner;
mod brush;
pub mod changes;
mod geometry;
mod list;
pub(crate) mod picking;
mod pile;

// What every kind of drawing shares.
mod areas;
mod canvas;
mod colors;
mod contents;
mod dashes;
mod pictures;
mod text;
mod weight;

// The user, and what the player draws over a scene.
pub mod editing;
pub(crate) mod notices;
pub(crate) mod popups;
mod ui;

// What a scene holds: 2D graphics, 3D graphics and controls.
mod plane;
mod space3d;
mod widgets;

// Spaces, and the whole scene.
mod compose;
mod dragging;
mod flow;
pub(crate) mod keypad;
mod painter;
mod space;

// What the inspector knows of the picture.
pub(crate) mod survey;

#[cfg(test)]
mod tests;

pub use areas::{Hit, Owner};
pub use brush::{Brush, Gradient};
pub use contents::PlacedGraphic;
pub use dragging::DragPiece;
pub use flow::ShownCopy;
pub use list::{Depth, Draw, Ends, GlyphEffect, Image, Layer, List, Nearness, Rule, Source, Text, Traced};
pub use painter::Painter;
pub use text::{Mark, Setting, Typesetter};
pub use ui::{Carried, Focus, GraphicId, Held, Part, Target, Ui};
pub use widgets::advice;
pub use widgets::share_of_sound;
