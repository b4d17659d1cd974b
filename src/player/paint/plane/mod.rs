//! Drawing in a flat space. `graphics` goes through a space's graphics, and hands each to the function for its kind.

mod branches;
mod constructions;
mod contour;
mod equations;
mod figures;
mod front;
mod graph;
mod graphics;
mod grid;
mod handles;
mod images;
mod implicit;
mod labels;
mod plates;

pub use front::{KeptGraphics, front, with_labels};
pub use graphics::{draw_shape, graphics, has_part_on};
pub use grid::{grid, readout};
pub use handles::{HandleArea, handles};
pub use images::background_picture;
